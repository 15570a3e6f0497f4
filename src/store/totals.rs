//! Keeping the all-time tables up to date.

use std::collections::BTreeSet;

use rusqlite::{Connection, params};

use crate::ids::PlayerId;
use crate::records::RANKED_BOARDS;

/// The totals that are out of date: a player's, in a game, among people or among bots.
#[derive(Default)]
pub struct Stale(BTreeSet<(PlayerId, String, bool)>);

impl Stale {
    /// Notes a ranked result. One that was handed over to a bot counts among people too.
    pub fn add(&mut self, player: PlayerId, game: &str, bot: bool, handed_over: bool) {
        self.0.insert((player, game.to_owned(), bot));
        if handed_over {
            self.0.insert((player, game.to_owned(), false));
        }
    }

    pub fn remove(&mut self, player: PlayerId) {
        self.0.retain(|total| total.0 != player);
    }

    pub fn update(self, connection: &Connection) -> rusqlite::Result<()> {
        for (player, game, bot) in self.0 {
            update(connection, player, &game, bot)?;
        }
        Ok(())
    }
}

/// Adds up a player's latest ranked boards again, for the all-time table.
fn update(
    connection: &Connection,
    player: PlayerId,
    game: &str,
    bot: bool,
) -> rusqlite::Result<usize> {
    // With `INSERT ... SELECT`, the table's trigger would make SQLite build a temporary table.
    let mut add_up = connection.prepare_cached(
        "SELECT sum(points), sum(tiebreak), count(*)
         FROM (SELECT id, points, tiebreak FROM results INDEXED BY results_ranked
               WHERE ranked AND player_id = ?1 AND game = ?2 AND bot = ?3
               UNION ALL
               SELECT id, 0, tiebreak FROM results INDEXED BY results_handed_over
               WHERE ranked AND handed_over AND player_id = ?1 AND game = ?2 AND NOT ?3
               ORDER BY id DESC LIMIT ?4)",
    )?;
    let (points, tiebreak, boards): (i64, i64, i64) =
        add_up.query_row(params![player, game, bot, RANKED_BOARDS as u32], |row| row.try_into())?;
    // A total is deleted and added, because a replacement would not update `total_counts`.
    let sql = "DELETE FROM totals WHERE player_id = ? AND game = ? AND bot = ?";
    connection.prepare_cached(sql)?.execute(params![player, game, bot])?;
    let mut insert = connection.prepare_cached("INSERT INTO totals VALUES (?, ?, ?, ?, ?, ?)")?;
    insert.execute(params![player, game, bot, points, tiebreak, boards])
}
