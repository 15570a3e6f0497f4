//! Who beat whom, worked out from the stored matches.

use rusqlite::{Connection, Row, params};

use super::rows::{Json, all};
use crate::ids::{MatchId, PlayerId};
use crate::protocol::{HeadToHead, Rivalry};
use crate::records::{MatchOutcome, Opponents};

/// Whether a row of `matches` was a challenge, and not a room's match.
const IS_CHALLENGE: &str = r#"opponents != '"room"'"#;

/// Whether a row of `matches` has a result. A challenge that was stopped has none.
fn has_result() -> String {
    format!("progress IS NULL AND NOT ({IS_CHALLENGE} AND ended_by IS 'stopped')")
}

/// The sums of the challenges of player `?1` that have a result, as columns and their source.
fn sums() -> String {
    format!(
        "count(*) FILTER (WHERE winner = own.number) AS wins,
         count(*) FILTER (WHERE winner = rival.number) AS losses,
         count(*) FILTER (WHERE winner IS NULL) AS draws
         FROM seats AS own
         CROSS JOIN matches ON matches.id = own.match_id
         CROSS JOIN seats AS rival ON rival.match_id = own.match_id AND rival.player_id != ?1
         LEFT JOIN players ON players.id = rival.player_id
         WHERE own.player_id = ?1 AND {IS_CHALLENGE} AND {}",
        has_result()
    )
}

fn record(row: &Row<'_>) -> rusqlite::Result<HeadToHead> {
    Ok(HeadToHead { wins: row.get("wins")?, losses: row.get("losses")?, draws: row.get("draws")? })
}

/// A player's record against each opponent who is not kicked, the latest first.
pub fn latest(
    connection: &Connection,
    player: PlayerId,
    limit: u32,
) -> rusqlite::Result<Vec<Rivalry>> {
    let sql = format!(
        "SELECT rival.player_id, coalesce(players.name, rival.name), opponents, {}
             AND kicked IS NOT 1
         GROUP BY rival.player_id, opponents ORDER BY max(matches.id) DESC LIMIT ?2",
        sums()
    );
    all(connection, &sql, params![player, limit], |row| {
        let Json::<Opponents>(opponents) = row.get(2)?;
        Ok(Rivalry { name: opponents.name_of(row.get(0)?, &row.get(1)?), record: record(row)? })
    })
}

/// The record of the first of two players, in the matches below a number.
pub fn between(
    connection: &Connection,
    [player, rival]: [PlayerId; 2],
    opponents: Opponents,
    before: MatchId,
) -> rusqlite::Result<HeadToHead> {
    let sql = format!(
        "SELECT {} AND rival.player_id = ?2 AND opponents = ?3 AND matches.id < ?4",
        sums()
    );
    let values = params![player, rival, Json(opponents), before];
    connection.prepare_cached(&sql)?.query_row(values, record)
}

/// The record that a stored challenge began with.
pub fn before(
    connection: &Connection,
    id: MatchId,
    opponents: Opponents,
) -> rusqlite::Result<HeadToHead> {
    let sql = "SELECT player_id FROM seats WHERE match_id = ? ORDER BY number";
    match all(connection, sql, [id], |row| row.get(0))?.try_into() {
        Ok(players) => between(connection, players, opponents, id),
        Err(_) => Ok(HeadToHead::default()),
    }
}

/// Reads only the winner's seat, and both seats of a match between two. The teacher's match is
/// never one, since its loser may be a classmate on no points.
pub fn outcome(connection: &Connection, id: MatchId) -> rusqlite::Result<MatchOutcome> {
    let mut select = connection.prepare_cached(&format!(
        "SELECT player_id, coalesce(players.name, seats.name), opponents, number IS winner,
             is_pair, {}
         FROM (SELECT *, (players = 2 AND NOT is_teachers) OR {IS_CHALLENGE} AS is_pair
               FROM matches WHERE id = ?1)
         CROSS JOIN seats ON match_id = ?1
             AND number IN (winner, iif(is_pair, 0, NULL), iif(is_pair, 1, NULL))
         LEFT JOIN players ON players.id = player_id
         WHERE kicked IS NOT 1 AND state != 'withdrawn' ORDER BY number",
        has_result()
    ))?;
    let mut outcome = MatchOutcome::default();
    let mut rows = select.query([id])?;
    while let Some(row) = rows.next()? {
        let (player, name, Json::<Opponents>(opponents), has_won, is_pair, has_result) =
            row.try_into()?;
        let named = (player, opponents.name_of(player, &name));
        outcome.has_result = has_result;
        if has_won && has_result {
            outcome.winner = Some(named.clone());
        }
        if is_pair {
            outcome.pair.push(named);
        }
    }
    Ok(outcome)
}
