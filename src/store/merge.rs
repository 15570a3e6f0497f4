//! Joining two players' rows, so that no match or homework counts twice.

use rusqlite::{Connection, params};

use super::rows::all;
use super::{daily, in_play, leavers, people};
use crate::ids::{MatchId, PlayerId};
use crate::records::Overlap;

/// The matches and homework in which both players have results.
pub fn overlap(
    connection: &Connection,
    from: PlayerId,
    into: PlayerId,
) -> rusqlite::Result<Overlap> {
    let mut matches = Vec::new();
    for (id, better) in shared_matches(connection, from, into)? {
        let sql = "SELECT count(DISTINCT coalesce(heir_id, player_id)) = 2
                   FROM results LEFT JOIN leavers USING (player_id)
                   WHERE match_id = ? AND coalesce(heir_id, player_id) IN (?, ?)";
        if connection.query_row(sql, params![id, from, into], |row| row.get(0))? {
            matches.push((id, better));
        }
    }
    let sql = "SELECT homework_id, count(*), boards
               FROM results JOIN assignments ON assignments.id = homework_id
               WHERE player_id IN (?, ?)
               GROUP BY homework_id HAVING count(DISTINCT player_id) = 2";
    let homework = all(connection, sql, [from, into], |row| row.try_into())?;
    Ok(Overlap { matches, homework })
}

/// Gives one player's results and seats to another, and erases the first. A board that no longer
/// counts for its match or homework stays, as an ordinary game.
pub fn apply(connection: &Connection, from: PlayerId, into: PlayerId) -> rusqlite::Result<usize> {
    for (id, better) in shared_matches(connection, from, into)? {
        let worse = if better == from { into } else { from };
        leave_match(connection, id, worse)?;
    }
    connection.execute("UPDATE seats SET name = '' WHERE player_id = ?", [from])?;
    for table in ["seats", "retired_spellings"] {
        let sql = format!("UPDATE {table} SET player_id = ? WHERE player_id = ?");
        connection.execute(&sql, [into, from])?;
    }
    let homework = "SELECT id FROM results WHERE player_id = ?1 AND homework_id IS NOT NULL";
    leavers::hand_over(connection, homework, from, into)?;
    keep_best_homework(connection, into)?;
    daily::merge(connection, from, into)?;
    leavers::add(connection, from, Some(into))?;
    people::erase(connection, from)
}

/// The matches in which both players have a seat, each with whose attempt is the better.
fn shared_matches(
    connection: &Connection,
    from: PlayerId,
    into: PlayerId,
) -> rusqlite::Result<Vec<(MatchId, PlayerId)>> {
    let sql = "SELECT match_id FROM seats WHERE player_id = ?
               INTERSECT SELECT match_id FROM seats WHERE player_id = ? ORDER BY 1";
    let mut shared = Vec::new();
    for id in all(connection, sql, [from, into], |row| row.get(0))? {
        if let Some(contest) = in_play::restore_match(connection, id)? {
            shared.push((id, contest.better_attempt(from, into)));
        }
    }
    Ok(shared)
}

fn leave_match(connection: &Connection, id: MatchId, player: PlayerId) -> rusqlite::Result<()> {
    for sql in [
        "UPDATE matches SET players = max(0, players - (
             SELECT count(*) FROM seats
             WHERE match_id = ?1 AND player_id = ?2 AND state != 'withdrawn'))
         WHERE id = ?1",
        "DELETE FROM seats WHERE match_id = ?1 AND player_id = ?2",
        // Some of their results may still be under the player of an earlier merge.
        "UPDATE results INDEXED BY results_by_match SET match_id = NULL
         WHERE match_id = ?1
           AND player_id IN (SELECT ?2 UNION SELECT player_id FROM leavers WHERE heir_id = ?2)",
    ] {
        connection.execute(sql, params![id, player])?;
    }
    Ok(())
}

/// Counts no more boards than were set: careful ones first, and then by points.
fn keep_best_homework(connection: &Connection, player: PlayerId) -> rusqlite::Result<usize> {
    let sql = "UPDATE results SET homework_id = NULL WHERE id IN (
                   SELECT id FROM (
                       SELECT id, homework_id, row_number() OVER (
                           PARTITION BY homework_id ORDER BY careful DESC, points DESC, id) AS place
                       FROM results WHERE player_id = ? AND homework_id IS NOT NULL)
                   WHERE place > (SELECT boards FROM assignments WHERE id = homework_id))";
    connection.execute(sql, [player])
}
