//! Bringing back what the last run left.

use std::collections::HashMap;

use jiff::tz::TimeZone;
use tracing::{info, warn};

use super::IDLE_HEARTBEAT;
use crate::clock::{Now, Uptime};
use crate::config::Config;
use crate::hall::people::players::{Presence, Role};
use crate::hall::people::presence;
use crate::hall::people::presence::MAX_DOWNTIME;
use crate::hall::play::assignments::Assignments;
use crate::hall::rooms::match_events::{note_seat, with_match};
use crate::hall::rooms::membership;
use crate::hall::{Hall, Startup, play, saving};
use crate::ids::{MatchId, PlayerId, RoomCode};
use crate::matches::{Match, Solo, Summary};
use crate::protocol::Ending;
use crate::records::{Batch, Change, SavedHall, SavedMatch, SavedRoom, SavedSeat};
use crate::rng;
use crate::secret::Secret;

/// What became of the last run's players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Restart {
    /// There were none.
    Empty,
    /// This many can rejoin, and this many matches wait for `resume`.
    Restored { players: usize, matches: usize },
    /// The gap was too long.
    Closed,
}

/// A hall that goes on from `saved`. Nobody is connected, and every match is paused.
pub fn open(config: Config, startup: Startup, saved: SavedHall, now: Now) -> (Hall, Restart) {
    // The last moment that was recorded can be a little before the real stop.
    let downtime = now.wall.duration_since(saved.server.wall).unsigned_abs();
    let is_recent = downtime <= MAX_DOWNTIME + IDLE_HEARTBEAT;
    let mut hall = restore(config, startup, saved, now.uptime);
    let players = hall.players.held_count();
    let matches = hall.rooms.playing().len();
    let restart = match players + matches {
        0 => Restart::Empty,
        _ if is_recent => Restart::Restored { players, matches },
        _ => Restart::Closed,
    };
    if !is_recent {
        close_everything(&mut hall);
    }
    if restart != Restart::Empty {
        info!(players, matches, closed = !is_recent, "picked up from the last run");
    }
    hall.set_time(now);
    (hall, restart)
}

/// A hall in which no time has passed since the last run, for a command that has no server.
pub fn as_it_stopped(config: Config, saved: SavedHall) -> Hall {
    let mut secret_rng = rng::new(None);
    let startup = Startup {
        key: Secret::teacher_key(&mut secret_rng),
        time_zone: TimeZone::UTC,
        board_rng: rng::new(None),
        secret_rng,
    };
    restore(config, startup, saved, Uptime::default())
}

/// The changes that would close every open board in `saved`, as a start after a long gap does.
pub fn closing_batch(saved: SavedHall) -> Batch {
    let mut hall = as_it_stopped(Config::default(), saved);
    close_everything(&mut hall);
    saving::take_batch(&mut hall)
}

/// The hall's date is left at the last run's end, which is when any board was cut short.
fn restore(config: Config, startup: Startup, saved: SavedHall, uptime: Uptime) -> Hall {
    let mut hall =
        Hall::new(config, startup, &saved.server, Now { uptime, wall: saved.server.wall });
    let mut matches: HashMap<_, _> =
        saved.matches.into_iter().map(|saved| (saved.0.id, saved)).collect();
    hall.assignments = Assignments::restore(saved.assignments);
    hall.has_class_list = saved.has_class_list;
    hall.section = saved.section;
    hall.daily = saved.daily;
    for (player, stored) in saved.players {
        let id = player.profile.id;
        match stored {
            Some(stored) => presence::load(&mut hall, stored),
            None => hall.players.add(player.profile, Role::Student, false),
        }
        hall.players.set_entered(id, player.entered);
        if let Some((code, arrival)) = player.membership {
            hall.players.set_presence(id, Presence::Held(uptime));
            let restored = hall.players.get_mut(id);
            restored.unread.restart = true;
            restored.is_brief = player.is_brief;
            hall.rooms.restore_member(id, code, arrival);
        }
    }
    for target in saved.targets {
        hall.targets.push(target.profile.id);
        presence::load(&mut hall, target);
    }
    // The players' rows are as they were, and need not be written again.
    hall.players.take_changed();
    for (id, slot, solo) in saved.solo_games {
        match Solo::restore(&solo).filter(|_| hall.players.get(id).is_some()) {
            Some(restored) => hall.solo_games.restore(id, slot, solo.is_current, restored),
            None => {
                warn!(player_id = id.0, "a stored game could not be read, and is dropped");
                hall.journal.add(Change::Solo(id, slot, None));
            }
        }
    }
    for (code, room) in saved.rooms {
        restore_room(&mut hall, code, room, &mut matches, saved.server.uptime);
    }
    hall
}

type SavedMatches = HashMap<MatchId, (SavedMatch, Vec<(usize, SavedSeat)>)>;

fn restore_room(
    hall: &mut Hall,
    code: RoomCode,
    room: SavedRoom,
    matches: &mut SavedMatches,
    stopped_at: u64,
) {
    let ended =
        room.ended_matches.iter().filter_map(|id| Summary::restore(&matches.get(id)?.0)).collect();
    let saved = room.latest_match.and_then(|id| matches.remove(&id));
    let latest = saved.and_then(|(saved, seats)| {
        let restored = Match::restore(&saved, seats, stopped_at, hall.now);
        if restored.is_none() {
            warn!(match_id = saved.id.0, "a stored match could not be read, and is dropped");
        }
        restored
    });
    let seated: Vec<PlayerId> =
        latest.iter().flat_map(Match::all_seats).map(|seat| seat.player).collect();
    let is_finished_challenge =
        latest.as_ref().is_some_and(|contest| contest.is_challenge() && !contest.is_running());
    hall.rooms.restore(code, room, latest, ended);
    for id in seated {
        if hall.players.get(id).is_some() {
            note_seat(hall, id, code);
            if is_finished_challenge && hall.rooms.code_of(id) == code {
                hall.players.get_mut(id).unread.standings = Some(code);
            }
        }
    }
    // A teacher with no name is not stored, and may have been the only member.
    membership::close_if_empty(hall, code);
}

/// Records every open board as cut short, and lets every player go.
fn close_everything(hall: &mut Hall) {
    for code in hall.rooms.playing() {
        with_match(hall, code, |contest, now| contest.end_after_a_stop(now));
    }
    let mut players: Vec<PlayerId> = hall.players.iter().map(|player| player.id()).collect();
    players.sort_unstable();
    for id in players {
        play::close_all_solo(hall, id, Ending::CutShort);
        presence::release(hall, id);
    }
    // The projector should show how to join, and not the last lesson's podium.
    saving::replace_match(hall, RoomCode::Lobby, None);
}
