//! When each player was kicked or dropped, so that they get no 0 for work that they could not do.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use jiff::Timestamp;
use rusqlite::{Connection, params};

use super::rows::{Millis, all};
use crate::ids::PlayerId;
use crate::records::Profile;

/// The times for which each player was kept out. One that still lasts has no end.
pub type Lockouts = BTreeMap<PlayerId, Vec<RangeInclusive<Timestamp>>>;

/// Begins or ends a lockout, if this profile has been kicked, dropped or admitted.
pub fn follow(
    connection: &Connection,
    profile: &Profile,
    now: Timestamp,
) -> rusqlite::Result<usize> {
    let sql = if profile.kicked || profile.is_dropped() {
        // A kick in the middle of a match spoils all of it, so it counts from that one's start.
        "INSERT INTO lockouts (player_id, since)
         SELECT ?1, coalesce((SELECT min(started_at) FROM seats JOIN matches ON id = match_id
                              WHERE player_id = ?1 AND progress IS NOT NULL), ?2)
         WHERE NOT EXISTS (SELECT 1 FROM lockouts WHERE player_id = ?1 AND until IS NULL)"
    } else {
        "UPDATE lockouts SET until = ?2 WHERE player_id = ?1 AND until IS NULL"
    };
    connection.prepare_cached(sql)?.execute(params![profile.id, Millis(now)])
}

pub fn load(connection: &Connection) -> rusqlite::Result<Lockouts> {
    let sql = "SELECT player_id, since, until FROM lockouts";
    let rows: Vec<(_, Millis, Option<Millis>)> = all(connection, sql, [], |row| row.try_into())?;
    let mut lockouts = Lockouts::new();
    for (player, Millis(since), until) in rows {
        let until = until.map_or(Timestamp::MAX, |Millis(until)| until);
        lockouts.entry(player).or_default().push(since..=until);
    }
    Ok(lockouts)
}
