//! The rows that say who the players are: finding, saving, merging and erasing them.

use std::collections::BTreeSet;

use rusqlite::{Connection, OptionalExtension, params};

use super::credentials;
use super::rows::{self, Json, Millis, all};
use crate::gradebook::plain_id;
use crate::ids::PlayerId;
use crate::name::{Name, NameKey};
use crate::records::{Found, Key, Kind, Profile, Renaming, Search, StoredPlayer};

/// A search gives at most this many players for each thing that it looks for.
const MAX_FOUND: u32 = 100;

pub fn search(connection: &Connection, search: &Search) -> rusqlite::Result<Found<StoredPlayer>> {
    let _one_snapshot = connection.unchecked_transaction()?;
    let mut ids = BTreeSet::new();
    for key in &search.0 {
        ids.extend(holders(connection, key)?);
    }
    let mut players = Vec::new();
    for id in ids {
        if let Some(player) = load(connection, id)? {
            players.push(player);
        }
    }
    let is_retired = match search.name_key() {
        Some(name) => is_retired(connection, name)?,
        None => false,
    };
    Ok(Found { players, is_retired })
}

fn holders(connection: &Connection, key: &Key) -> rusqlite::Result<Vec<PlayerId>> {
    let select = |sql: &str, value: &dyn rusqlite::ToSql| {
        all(connection, &format!("{sql} LIMIT {MAX_FOUND}"), [value], |row| row.get(0))
    };
    match key {
        Key::Number(id) => Ok(vec![*id]),
        Key::Name(name) => select("SELECT id FROM players WHERE name_key = ?", &name.as_str()),
        Key::Owner(owner) => select("SELECT player_id FROM bots WHERE owner_id = ?", owner),
        _ => select("SELECT player_id FROM player_keys WHERE key = ?", &key_text(key)),
    }
}

/// A key as `player_keys` holds it. The others have columns of their own.
fn key_text(key: &Key) -> Option<String> {
    match key {
        Key::Number(_) | Key::Name(_) | Key::Owner(_) => None,
        Key::FirstName(name) => Some(format!("first:{name}")),
        Key::Spelling(name) => Some(format!("name:{name}")),
        Key::SchoolId(id) => Some(format!("id:{id}")),
    }
}

/// A player, with all that has to be in memory while they are.
pub fn load(connection: &Connection, id: PlayerId) -> rusqlite::Result<Option<StoredPlayer>> {
    let Some(profile) = profile(connection, id)? else { return Ok(None) };
    let done = "SELECT homework_id, count(*) FROM results
                WHERE player_id = ? AND homework_id IS NOT NULL GROUP BY 1";
    let games = "SELECT * FROM solo_games
                 WHERE player_id = ? AND (homework_id IS NOT NULL OR daily IS NOT NULL)";
    Ok(Some(StoredPlayer {
        profile,
        homework_done: all(connection, done, [id], |row| row.try_into())?,
        kept_games: all(connection, games, [id], |row| Ok((row.get("slot")?, rows::solo(row)?)))?,
    }))
}

fn is_retired(connection: &Connection, name: &NameKey) -> rusqlite::Result<bool> {
    let sql = "SELECT 1 FROM retired_spellings WHERE name_key = ?";
    connection.prepare_cached(sql)?.exists([name.as_str()])
}

/// The first of these names that nobody has, or has had retired.
pub fn first_free(connection: &Connection, names: &[Name]) -> rusqlite::Result<Option<Name>> {
    let _one_snapshot = connection.unchecked_transaction()?;
    let mut taken = connection.prepare_cached("SELECT 1 FROM players WHERE name_key = ?")?;
    for name in names {
        if !taken.exists([name.key().as_str()])? && !is_retired(connection, &name.key())? {
            return Ok(Some(name.clone()));
        }
    }
    Ok(None)
}

pub fn save(connection: &Connection, profile: &Profile) -> rusqlite::Result<usize> {
    let Profile { id, name, code, credentials, style, kicked, kind } = profile;
    let run = |sql: &str, values: &[&dyn rusqlite::ToSql]| {
        connection.prepare_cached(sql)?.execute(values)
    };
    let saved = run(
        "INSERT INTO players VALUES (?1, ?2, ?3, ?4, ?5, ?6)
         ON CONFLICT (id) DO UPDATE
         SET name = ?2, name_key = ?3, code = ?4, display = ?5, kicked = ?6",
        params![id, name.as_str(), name.key().as_str(), code.reveal(), style.id(), kicked],
    )?;
    credentials::save(connection, *id, credentials)?;
    match kind {
        Kind::Guest => {}
        Kind::Bot(owner) => {
            run("REPLACE INTO bots VALUES (?, ?)", params![id, owner])?;
        }
        Kind::Listed(student) | Kind::Dropped(student) => {
            let [student_id, login, other_id, email] = student.ids();
            run(
                "REPLACE INTO students VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                params![
                    id,
                    student.name,
                    student.listed,
                    student_id,
                    login,
                    other_id,
                    email,
                    student.section,
                    profile.is_dropped(),
                    Json(&student.former_names),
                    Millis(student.listed_at),
                    Json(rows::stored_sections(student)),
                ],
            )?;
        }
    }
    save_keys(connection, profile)?;
    Ok(saved)
}

/// Most changes to a profile leave its keys as they were, so it writes only those that differ.
fn save_keys(connection: &Connection, profile: &Profile) -> rusqlite::Result<()> {
    let sql = "SELECT key FROM player_keys WHERE player_id = ?";
    let old: Vec<String> = all(connection, sql, [profile.id], |row| row.get(0))?;
    let new: Vec<String> = Key::all_of(profile).iter().filter_map(key_text).collect();
    let mut delete =
        connection.prepare_cached("DELETE FROM player_keys WHERE key = ? AND player_id = ?")?;
    for key in old.iter().filter(|key| !new.contains(key)) {
        delete.execute(params![key, profile.id])?;
    }
    let mut insert = connection.prepare_cached("INSERT INTO player_keys VALUES (?, ?)")?;
    for key in new.iter().filter(|key| !old.contains(key)) {
        insert.execute(params![key, profile.id])?;
    }
    Ok(())
}

/// A listed student who has the student id of this dropped one.
pub fn successor(connection: &Connection, id: PlayerId) -> rusqlite::Result<Option<Profile>> {
    let unique_id = |profile: &Profile| profile.school_details()?.unique_id();
    let Some(dropped) = profile(connection, id)? else { return Ok(None) };
    let Some(wanted) = dropped.school_details().and_then(|it| it.student_id.as_deref()) else {
        return Ok(None);
    };
    let wanted = plain_id(wanted);
    let sql = "SELECT player_id, student_id FROM class_list WHERE student_id IS NOT NULL";
    let listed: Vec<(PlayerId, String)> = all(connection, sql, [], |row| row.try_into())?;
    for (other, _) in listed.into_iter().filter(|(_, id)| plain_id(id) == wanted) {
        let successor = profile(connection, other)?;
        if successor.as_ref().and_then(unique_id) == unique_id(&dropped) {
            return Ok(successor);
        }
    }
    Ok(None)
}

fn profile(connection: &Connection, id: PlayerId) -> rusqlite::Result<Option<Profile>> {
    let mut select = connection.prepare_cached("SELECT * FROM profiles WHERE id = ?")?;
    select.query_row([id], rows::profile).optional()
}

/// Every stored player, in order of number.
pub fn profiles(connection: &Connection) -> rusqlite::Result<Vec<Profile>> {
    all(connection, "SELECT * FROM profiles ORDER BY id", [], rows::profile)
}

/// Those of these players who are stored, and their bots.
pub fn load_with_bots(
    connection: &Connection,
    ids: impl Iterator<Item = PlayerId>,
) -> rusqlite::Result<Vec<StoredPlayer>> {
    let mut players = Vec::new();
    for id in ids {
        players.extend(load(connection, id)?);
        let sql = "SELECT player_id FROM bots WHERE owner_id = ?";
        for bot in all(connection, sql, [id], |row| row.get(0))? {
            players.extend(load(connection, bot)?);
        }
    }
    Ok(players)
}

/// Renames a section in the homework and the matches that were for it.
pub fn rename_section(connection: &Connection, renaming: &Renaming) -> rusqlite::Result<usize> {
    let mut renamed = 0;
    for table in ["assignments", "section_deadlines", "matches"] {
        let sql =
            format!("UPDATE OR REPLACE {table} SET section = ? WHERE section = ? COLLATE NOCASE");
        renamed += connection.execute(&sql, [&renaming.new, &renaming.old])?;
    }
    Ok(renamed)
}

/// Deletes every row of a player's, except their results, which `leavers` sees to.
pub fn erase(connection: &Connection, id: PlayerId) -> rusqlite::Result<usize> {
    // A visitor of the same name may have had a seat and no result. That seat shows the name too.
    let sql =
        "DELETE FROM seats WHERE name = (SELECT name FROM players WHERE id = ?) AND boards = 0
               AND player_id NOT IN (SELECT id FROM players)
               AND match_id IN (SELECT id FROM matches WHERE progress IS NULL)";
    connection.execute(sql, [id])?;
    for table in [
        "totals",
        "seats",
        "solo_games",
        "daily_results",
        "students",
        "player_keys",
        "bots",
        "wrong_codes",
        "ssh_keys",
        "link_offers",
        "extensions",
        "lockouts",
        "retired_spellings",
    ] {
        connection.execute(&format!("DELETE FROM {table} WHERE player_id = ?"), [id])?;
    }
    connection.execute("DELETE FROM open_players WHERE id = ?", [id])?;
    connection.execute("DELETE FROM players WHERE id = ?", [id])
}
