//! The daily path's rows. Its results have a table of their own, so no mark can count them.

use jiff::civil::Date;
use rusqlite::{Connection, OptionalExtension, params};

use super::rows::{self, Day, all};
use crate::games::SavedBoard;
use crate::ids::PlayerId;
use crate::records::{DailyResults, Record, SavedDaily};

const LEADERS: u32 = 10;

pub fn write_path(connection: &Connection, saved: &SavedDaily) -> rusqlite::Result<usize> {
    let SavedDaily { date, game, rules, board } = saved;
    connection.execute("DELETE FROM daily_path", [])?;
    let values = params![Day(*date), game, rules, board.layout, board.moves];
    connection.execute("INSERT INTO daily_path VALUES (?, ?, ?, ?, ?)", values)
}

pub fn read_path(connection: &Connection) -> rusqlite::Result<Option<SavedDaily>> {
    let saved = connection.query_row("SELECT * FROM daily_path", [], |row| {
        let (Day(date), game, rules, layout, moves) = row.try_into()?;
        Ok(SavedDaily { date, game, rules, board: SavedBoard { layout, moves } })
    });
    saved.optional()
}

pub fn write_result(
    connection: &Connection,
    date: Date,
    record: &Record,
) -> rusqlite::Result<usize> {
    let mut write = connection.prepare_cached("REPLACE INTO daily_results VALUES (?, ?, ?, ?)")?;
    write.execute(params![record.player, Day(date), record.score.points, record.score.tiebreak])
}

/// Gives one player's results to another, except for a day on which that one made an attempt.
pub fn merge(connection: &Connection, from: PlayerId, into: PlayerId) -> rusqlite::Result<usize> {
    let sql = "UPDATE OR IGNORE daily_results SET player_id = ?2 WHERE player_id = ?1
               AND NOT EXISTS (SELECT 1 FROM solo_games WHERE player_id = ?2 AND daily = date)";
    connection.execute(sql, [from, into])
}

pub fn results(
    connection: &Connection,
    date: Date,
    player: PlayerId,
) -> rusqlite::Result<DailyResults> {
    const OTHERS: &str = "FROM daily_results CROSS JOIN players ON id = player_id
                          WHERE date = ?1 AND player_id != ?2 AND NOT kicked";
    let _one_snapshot = connection.unchecked_transaction()?;
    let keys = params![Day(date), player];
    let leaders = format!(
        "SELECT player_id, name, points, tiebreak, 1 AS boards {OTHERS}
         ORDER BY points DESC, tiebreak DESC LIMIT {LEADERS}"
    );
    let counts = format!("SELECT points, tiebreak, count(*) {OTHERS} GROUP BY 1, 2");
    let own = "SELECT points, tiebreak FROM daily_results WHERE date = ? AND player_id = ?";
    Ok(DailyResults {
        leaders: all(connection, &leaders, keys, rows::ranked)?,
        counts: all(connection, &counts, keys, |row| {
            Ok(((row.get(0)?, row.get(1)?), row.get(2)?))
        })?,
        own: all(connection, own, keys, |row| row.try_into())?.pop(),
        earlier_streak: streak_before(connection, date, player)?,
    })
}

fn streak_before(connection: &Connection, date: Date, player: PlayerId) -> rusqlite::Result<u32> {
    let mut select = connection
        .prepare_cached("SELECT 1 FROM daily_results WHERE player_id = ? AND date = ?")?;
    let mut streak = 0;
    let mut day = date;
    while let Ok(earlier) = day.yesterday()
        && select.exists(params![player, Day(earlier)])?
    {
        streak += 1;
        day = earlier;
    }
    Ok(streak)
}
