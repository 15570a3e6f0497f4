//! The rows of assignments, and how far students have got with them.

use std::collections::BTreeMap;

use jiff::Timestamp;
use rusqlite::types::FromSql;
use rusqlite::{Connection, Row, params};

use super::rows::{self, Millis, all};
use crate::gradebook::sort_key;
use crate::ids::{HomeworkId, PlayerId};
use crate::matches::Solo;
use crate::protocol::Ending;
use crate::records::{Deadline, Deadlines, HomeworkDone, Record, SavedAssignment, is_past};

pub fn save(connection: &Connection, saved: &SavedAssignment) -> rusqlite::Result<usize> {
    let SavedAssignment { id, game, rules, boards, section, deadlines, is_withdrawn } = saved;
    connection.execute("DELETE FROM extensions WHERE homework_id = ?", [id])?;
    let mut insert = connection.prepare_cached("INSERT INTO extensions VALUES (?, ?, ?, ?)")?;
    for (player, own) in &deadlines.students {
        insert.execute(params![id, player, Millis(own.due), own.order])?;
    }
    connection.execute("DELETE FROM section_deadlines WHERE homework_id = ?", [id])?;
    for (section, own) in &deadlines.sections {
        let sql = "INSERT INTO section_deadlines VALUES (?, ?, ?, ?)";
        connection.execute(sql, params![id, section, Millis(own.due), own.order])?;
    }
    let Deadline { due, order } = deadlines.class;
    let set_at = Millis(deadlines.set_at);
    connection.execute(
        "REPLACE INTO assignments VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![id, game, rules, boards, Millis(due), is_withdrawn, section, order, set_at],
    )
}

/// Makes ordinary games of a player's boards of one homework.
pub fn redo(connection: &Connection, id: HomeworkId, player: PlayerId) -> rusqlite::Result<usize> {
    let sql = "UPDATE results SET homework_id = NULL WHERE player_id = ? AND homework_id = ?";
    connection.execute(sql, params![player, id])
}

pub fn load(connection: &Connection) -> rusqlite::Result<Vec<SavedAssignment>> {
    all(connection, "SELECT * FROM assignments", [], |row| {
        let id = row.get("id")?;
        let deadlines = Deadlines {
            set_at: row.get::<_, Millis>("set_at")?.0,
            class: deadline(row)?,
            sections: deadlines_in(connection, "section_deadlines", "section", id)?,
            students: deadlines_in(connection, "extensions", "player_id", id)?,
        };
        Ok(SavedAssignment {
            id,
            game: row.get("game")?,
            rules: row.get("rules")?,
            boards: row.get("boards")?,
            section: row.get("section")?,
            deadlines,
            is_withdrawn: row.get("is_withdrawn")?,
        })
    })
}

/// One homework's rows of a table of deadlines, by the column that says whose they are.
fn deadlines_in<Whose: FromSql + Ord>(
    connection: &Connection,
    table: &str,
    column: &str,
    id: HomeworkId,
) -> rusqlite::Result<BTreeMap<Whose, Deadline>> {
    let sql = format!("SELECT * FROM {table} WHERE homework_id = ?");
    let rows = all(connection, &sql, [id], |row| Ok((row.get(column)?, deadline(row)?)))?;
    Ok(rows.into_iter().collect())
}

fn deadline(row: &Row<'_>) -> rusqlite::Result<Deadline> {
    let Millis(due) = row.get("due")?;
    Ok(Deadline { due, order: row.get("due_order")? })
}

/// Every listed student, and anyone else who has begun it, by name.
pub fn progress(connection: &Connection, id: HomeworkId) -> rusqlite::Result<Vec<HomeworkDone>> {
    let sql = "SELECT profiles.*, count(results.id) AS boards,
                      coalesce(sum(careful), 0) AS careful, coalesce(sum(points), 0) AS points,
                      profiles.id IN (SELECT player_id FROM solo_games WHERE homework_id = ?1)
                          AS has_open_board
               FROM profiles LEFT JOIN results INDEXED BY results_by_homework
                   ON player_id = profiles.id AND homework_id = ?1
               WHERE profiles.id IN (
                   SELECT player_id FROM class_list
                   UNION SELECT player_id FROM solo_games WHERE homework_id = ?1
                   UNION SELECT player_id FROM results INDEXED BY results_by_homework
                         WHERE homework_id = ?1)
               GROUP BY profiles.id";
    let mut everyone = all(connection, sql, [id], |row| {
        Ok(HomeworkDone {
            player: rows::profile(row)?,
            boards: row.get("boards")?,
            careful: row.get("careful")?,
            points: row.get("points")?,
            has_open_board: row.get("has_open_board")?,
        })
    })?;
    everyone.sort_by_cached_key(|done| sort_key(done.player.name.as_str()));
    Ok(everyone)
}

/// The boards that were still open at their deadline, as results that were cut short then. They are
/// never stored as such, because the teacher may yet move the deadline.
pub fn overdue_boards(connection: &Connection, now: Timestamp) -> rusqlite::Result<Vec<Record>> {
    let sql = "SELECT * FROM solo_games JOIN profiles ON id = player_id
               WHERE homework_id = ?1 AND ?2 > (
                   SELECT count(*) FROM results
                   WHERE player_id = solo_games.player_id AND homework_id = ?1)";
    let mut records = Vec::new();
    for homework in load(connection)? {
        let boards = all(connection, sql, params![homework.id, homework.boards], |row| {
            let player = rows::profile(row)?;
            let due = homework.deadlines.for_player(&player);
            if !homework.is_withdrawn && !is_past(due, now) {
                return Ok(None);
            }
            let solo = Solo::restore(&rows::solo(row)?);
            Ok(solo.and_then(|solo| solo.result(player.id, Ending::CutShort, due)))
        })?;
        records.extend(boards.into_iter().flatten());
    }
    // A board that was only looked at is not work that was done.
    records.retain(|record| record.score.moves > 0);
    Ok(records)
}
