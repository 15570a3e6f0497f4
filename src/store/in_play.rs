//! The rows of everything that is in play: writing each one, and reading them all at start-up.

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, params};

use super::rows::{self, Day, Json, Millis, all, play_columns};
use super::{assignments, credentials, daily, people, rivals};
use crate::clock::{Now, Uptime};
use crate::ids::{MatchId, PlayerId, RoomCode};
use crate::matches::Match;
use crate::records::{
    Opponents, SavedHall, SavedMatch, SavedPlayer, SavedRoom, SavedSeat, SavedServer, SavedSolo,
    StoredPlayer,
};

type Written = rusqlite::Result<usize>;

pub fn write_server(connection: &Connection, server: &SavedServer) -> Written {
    let SavedServer { locked, chat, last_player, last_match, uptime, wall } = *server;
    connection
        .prepare_cached(
            "UPDATE server SET locked = ?, chat = ?, last_player = ?, last_match = ?,
                 uptime = ?, wall = ?",
        )?
        .execute(params![locked, chat, last_player, last_match, uptime as i64, Millis(wall)])
}

pub fn write_section(connection: &Connection, section: Option<&str>) -> Written {
    match section {
        Some(name) => connection.execute("REPLACE INTO settings VALUES ('section', ?)", [name]),
        None => connection.execute("DELETE FROM settings WHERE name = 'section'", []),
    }
}

pub fn write_player(
    connection: &Connection,
    id: PlayerId,
    player: Option<&SavedPlayer>,
) -> Written {
    let Some(SavedPlayer { profile, membership, entered, is_brief }) = player else {
        return connection.prepare_cached("DELETE FROM open_players WHERE id = ?")?.execute([id]);
    };
    let (room, arrival) = membership.map(|(room, arrival)| (room, arrival as i64)).unzip();
    let name = profile.name.as_str();
    let code = profile.code.reveal();
    let display = profile.style.id();
    connection
        .prepare_cached("REPLACE INTO open_players VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?
        .execute(params![id, name, code, display, room, arrival, entered, is_brief])
}

pub fn write_solo(
    connection: &Connection,
    player: PlayerId,
    slot: u32,
    solo: Option<&SavedSolo>,
) -> Written {
    let Some(solo) = solo else {
        let sql = "DELETE FROM solo_games WHERE player_id = ? AND slot = ?";
        return connection.prepare_cached(sql)?.execute(params![player, slot]);
    };
    let SavedSolo { game, rules, play, is_dealt, ranked, actor, homework, daily, is_current } =
        solo;
    let (stage, layout, moves) = play_columns(Some(play));
    let (homework, board) = homework.unzip();
    connection
        .prepare_cached(
            "REPLACE INTO solo_games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )?
        .execute(params![
            player,
            slot,
            game,
            rules,
            is_dealt,
            ranked,
            actor,
            is_current,
            homework,
            board,
            stage,
            layout,
            moves,
            daily.map(Day)
        ])
}

pub fn write_room(connection: &Connection, code: RoomCode, room: Option<&SavedRoom>) -> Written {
    let Some(SavedRoom { host, latest_match, ended_matches, rematch }) = room else {
        return connection.prepare_cached("DELETE FROM rooms WHERE code = ?")?.execute([code]);
    };
    let ended: Vec<i64> = ended_matches.iter().map(|id| id.0).collect();
    connection.prepare_cached("REPLACE INTO rooms VALUES (?, ?, ?, ?, ?)")?.execute(params![
        code,
        host,
        latest_match,
        Json(ended),
        rematch.as_ref().map(Json),
    ])
}

pub fn write_match(connection: &Connection, saved: &SavedMatch) -> Written {
    let sql = "REPLACE INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    connection.prepare_cached(sql)?.execute(params![
        saved.id,
        saved.room,
        saved.game,
        saved.rules,
        saved.mode,
        saved.boards,
        saved.practice,
        saved.ranked,
        Millis(saved.started_at),
        saved.players,
        Json(&saved.tallies),
        saved.previous.as_ref().map(Json),
        saved.progress.as_ref().map(Json),
        saved.section,
        saved.is_teachers,
        Json(saved.opponents),
        saved.end,
        saved.winner.map(|number| number as i64),
    ])
}

pub fn write_seat(
    connection: &Connection,
    id: MatchId,
    number: usize,
    seat: Option<&SavedSeat>,
) -> Written {
    let Some(seat) = seat else {
        let sql = "DELETE FROM seats WHERE match_id = ? AND number = ?";
        return connection.prepare_cached(sql)?.execute(params![id, number as i64]);
    };
    // An update leaves the index alone, which a replacement would rewrite with every move.
    let mut write = connection.prepare_cached(
        "INSERT INTO seats
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17,
                 ?18)
         ON CONFLICT DO UPDATE SET name = ?4, state = ?5, boards = ?6, passed = ?7, points = ?8,
             tiebreak = ?9, bot = ?10, actor = ?11, has_moved = ?12, extra_ms = ?13, stage = ?14,
             layout = ?15, moves = ?16, hidden_by = ?17, moves_made = ?18",
    )?;
    let (stage, layout, moves) = play_columns(seat.play.as_ref());
    write.execute(params![
        id,
        number as i64,
        seat.player,
        seat.name.as_str(),
        seat.state,
        seat.boards,
        seat.passed,
        seat.points,
        seat.tiebreak,
        seat.bot,
        seat.actor,
        seat.has_moved,
        seat.extra_time as i64,
        stage,
        layout,
        moves,
        seat.hidden_by.map(|number| number as i64),
        seat.moves,
    ])
}

/// Reads all that the last run left.
pub fn load(connection: &Connection) -> rusqlite::Result<SavedHall> {
    let rooms: Vec<(RoomCode, SavedRoom)> = all(connection, "SELECT * FROM rooms", [], |row| {
        let Json::<Vec<i64>>(ended) = row.get("ended_matches")?;
        let ended_matches = ended.into_iter().map(MatchId).collect();
        let host = row.get("host")?;
        let latest_match = row.get("latest_match")?;
        let rematch = row.get::<_, Option<Json<_>>>("rematch")?.map(|Json(rematch)| rematch);
        Ok((row.get("code")?, SavedRoom { host, latest_match, ended_matches, rematch }))
    })?;
    let mut matches = Vec::new();
    for (_, room) in &rooms {
        for &id in &room.ended_matches {
            if Some(id) != room.latest_match
                && let Some(saved) = read_match(connection, id)?
            {
                matches.push((saved, Vec::new()));
            }
        }
        if let Some(id) = room.latest_match
            && let Some(saved) = read_match(connection, id)?
        {
            matches.push((saved, read_seats(connection, id)?));
        }
    }
    let sql = "SELECT * FROM solo_games WHERE homework_id IS NULL AND daily IS NULL";
    let solo_games = all(connection, sql, [], |row| {
        Ok((row.get("player_id")?, row.get("slot")?, rows::solo(row)?))
    })?;
    let targets = credentials::targets(connection)?.into_iter();
    let targets = targets.filter_map(|id| people::load(connection, id).transpose());
    Ok(SavedHall {
        server: read_server(connection)?,
        players: read_players(connection)?,
        targets: targets.collect::<Result<_, _>>()?,
        has_class_list: connection.prepare("SELECT 1 FROM students")?.exists([])?,
        section: read_section(connection)?,
        assignments: assignments::load(connection)?,
        daily: daily::read_path(connection)?,
        solo_games,
        rooms,
        matches,
    })
}

/// A stored match, for its standings. `None` if there is none, or it cannot be read.
pub fn restore_match(connection: &Connection, id: MatchId) -> rusqlite::Result<Option<Match>> {
    let Some(saved) = read_match(connection, id)? else { return Ok(None) };
    let seats = read_seats(connection, id)?;
    // Ranks do not depend on the time.
    let now = Now { uptime: Uptime::default(), wall: Timestamp::UNIX_EPOCH };
    Ok(Match::restore(&saved, seats, 0, now))
}

pub fn read_match(connection: &Connection, id: MatchId) -> rusqlite::Result<Option<SavedMatch>> {
    let mut select = connection.prepare_cached("SELECT * FROM matches WHERE id = ?")?;
    let Some(mut saved) = select.query_row([id], rows::saved_match).optional()? else {
        return Ok(None);
    };
    if saved.opponents != Opponents::Room {
        saved.record = rivals::before(connection, id, saved.opponents)?;
    }
    Ok(Some(saved))
}

/// A match's seats, in order, under their players' present names.
pub fn read_seats(
    connection: &Connection,
    id: MatchId,
) -> rusqlite::Result<Vec<(usize, SavedSeat)>> {
    let mut select = connection.prepare_cached(
        "SELECT coalesce(players.name, seats.name) AS name, coalesce(kicked, 0) AS kicked, seats.*
         FROM seats LEFT JOIN players ON players.id = player_id WHERE match_id = ? ORDER BY number",
    )?;
    select
        .query_map([id], |row| Ok((row.get::<_, u32>("number")? as usize, rows::seat(row)?)))?
        .collect()
}

fn read_section(connection: &Connection) -> rusqlite::Result<Option<String>> {
    let sql = "SELECT value FROM settings WHERE name = 'section'";
    connection.query_row(sql, [], |row| row.get(0)).optional()
}

fn read_server(connection: &Connection) -> rusqlite::Result<SavedServer> {
    // Rows that were there before the counters, or that were added by hand, count too.
    let sql = "SELECT locked, chat, uptime, wall,
                      max(last_player, coalesce((SELECT max(id) FROM players), 0)) AS last_player,
                      max(last_match, coalesce((SELECT max(id) FROM matches), 0)) AS last_match
               FROM server";
    connection.query_row(sql, [], |row| {
        Ok(SavedServer {
            locked: row.get("locked")?,
            chat: row.get("chat")?,
            last_player: row.get("last_player")?,
            last_match: row.get("last_match")?,
            uptime: row.get::<_, i64>("uptime")?.unsigned_abs(),
            wall: row.get::<_, Millis>("wall")?.0,
        })
    })
}

fn read_players(
    connection: &Connection,
) -> rusqlite::Result<Vec<(SavedPlayer, Option<StoredPlayer>)>> {
    all(connection, "SELECT * FROM open_players", [], |row| {
        let arrival = row.get::<_, Option<i64>>("arrival")?.map(i64::unsigned_abs);
        let membership = row.get::<_, Option<RoomCode>>("room")?.zip(arrival);
        let player = SavedPlayer {
            profile: rows::guest(row)?,
            membership,
            entered: row.get("entered")?,
            is_brief: row.get("is_brief")?,
        };
        let stored = people::load(connection, player.profile.id)?;
        Ok((player, stored))
    })
}
