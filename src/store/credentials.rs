//! Players' SSH keys, and the wrong codes that have been tried for them.

use rusqlite::{Connection, OptionalExtension, ToSql, params};

use super::rows::{Millis, all};
use crate::ids::PlayerId;
use crate::input::SshKey;
use crate::records::{Credentials, Guesses, MAX_TARGETS};

pub fn save(connection: &Connection, id: PlayerId, saved: &Credentials) -> rusqlite::Result<()> {
    let run = |sql: &str, values: &[&dyn ToSql]| connection.prepare_cached(sql)?.execute(values);
    let Guesses { count, noticed_at, has_replaced_code } = saved.guesses;
    if count > 0 {
        let values = params![id, count, Millis(noticed_at), has_replaced_code];
        run("REPLACE INTO wrong_codes VALUES (?, ?, ?, ?)", values)?;
    } else {
        run("DELETE FROM wrong_codes WHERE player_id = ?", params![id])?;
    }
    run("DELETE FROM ssh_keys WHERE player_id = ?", params![id])?;
    for key in &saved.ssh_keys {
        run("REPLACE INTO ssh_keys VALUES (?, ?)", params![key.as_str(), id])?;
    }
    if saved.was_offered_link {
        run("REPLACE INTO link_offers VALUES (?)", params![id])?;
    }
    Ok(())
}

/// The player whom this key signs in.
pub fn linked_to(connection: &Connection, key: &SshKey) -> rusqlite::Result<Option<PlayerId>> {
    let sql = "SELECT player_id FROM ssh_keys WHERE fingerprint = ?";
    connection.prepare_cached(sql)?.query_row([key.as_str()], |row| row.get(0)).optional()
}

/// The players whose codes have most lately been under attack.
pub fn targets(connection: &Connection) -> rusqlite::Result<Vec<PlayerId>> {
    let sql = "SELECT player_id FROM wrong_codes WHERE noticed_at > 0
               ORDER BY noticed_at DESC LIMIT ?";
    all(connection, sql, [MAX_TARGETS as i64], |row| row.get(0))
}
