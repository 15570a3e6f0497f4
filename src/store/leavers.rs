//! The results of merged and forgotten players, which are moved or deleted a slice at a time.
//!
//! A bot that loops can have 100,000 of them. One transaction would hold up every move for seconds,
//! and need as much free disk as the whole table takes. An export reads the `leavers` table, so
//! marks are right in the meantime.

use rusqlite::{Connection, params};

use super::rows::all;
use super::totals;
use crate::ids::PlayerId;

/// Few, because each result can be on a different page of the file, which must be rewritten.
const SLICE_ROWS: u32 = 500;

/// Gives a player's results to `heir`, or deletes them. The latest go at once, and for most players
/// that is all of them.
pub fn add(connection: &Connection, id: PlayerId, heir: Option<PlayerId>) -> rusqlite::Result<()> {
    connection.execute("UPDATE leavers SET heir_id = ? WHERE heir_id = ?", params![heir, id])?;
    connection.execute("REPLACE INTO leavers VALUES (?, ?)", params![id, heir])?;
    settle_slice(connection, id, heir)
}

pub fn any(connection: &Connection) -> rusqlite::Result<bool> {
    connection.prepare_cached("SELECT 1 FROM leavers")?.exists([])
}

/// Moves or deletes one more slice, if there is one.
pub fn settle_next(connection: &Connection) -> rusqlite::Result<()> {
    let sql = "SELECT player_id, heir_id FROM leavers LIMIT 1";
    for (id, heir) in all(connection, sql, [], |row| row.try_into())? {
        settle_slice(connection, id, heir)?;
    }
    Ok(())
}

fn settle_slice(
    connection: &Connection,
    id: PlayerId,
    heir: Option<PlayerId>,
) -> rusqlite::Result<()> {
    let slice =
        format!("SELECT id FROM results WHERE player_id = ?1 ORDER BY id DESC LIMIT {SLICE_ROWS}");
    match heir {
        Some(heir) => hand_over(connection, &slice, id, heir)?,
        None => {
            connection.execute(&format!("DELETE FROM results WHERE id IN ({slice})"), [id])?;
        }
    }
    let has_more = connection.prepare("SELECT 1 FROM results WHERE player_id = ?")?.exists([id])?;
    if !has_more {
        connection.execute("DELETE FROM leavers WHERE player_id = ?", [id])?;
    }
    Ok(())
}

/// Gives `heir` the results that the query `chosen` finds for a player, who is its `?1`.
pub fn hand_over(
    connection: &Connection,
    chosen: &str,
    id: PlayerId,
    heir: PlayerId,
) -> rusqlite::Result<()> {
    let sql = format!(
        "UPDATE results SET player_id = ?2 WHERE id IN ({chosen})
         RETURNING game, ranked, bot, handed_over"
    );
    let moved: Vec<(String, bool, bool, bool)> =
        all(connection, &sql, [id, heir], |row| row.try_into())?;
    let mut stale_totals = totals::Stale::default();
    for (game, ranked, bot, handed_over) in moved {
        if ranked {
            stale_totals.add(heir, &game, bot, handed_over);
        }
    }
    stale_totals.update(connection)
}
