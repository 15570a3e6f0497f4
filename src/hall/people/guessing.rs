//! Wrong codes, counted against the player whose name they were tried with.
//!
//! Nobody is ever locked out, since that could be aimed at a classmate.

use std::time::Duration;

use tracing::warn;

use crate::hall::output::broadcast;
use crate::hall::{Hall, saving};
use crate::ids::PlayerId;
use crate::protocol::{Code, Event, Notice, advised};
use crate::records::{Guesses, MAX_TARGETS, Profile};
use crate::secret::Secret;

/// A short code is one of over a billion, so this many tries find about one in ten thousand.
const MAX_SHORT_CODE_TRIES: u32 = 100_000;
/// After each this many wrong codes, a player is a target: one whom the teachers are told about.
const SUSPICIOUS_TRIES: u32 = 100;
/// A teacher who signs in is told about the targets of this long ago.
const REMEMBERED: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// Counts a wrong code against a player.
pub fn note_wrong_code(hall: &mut Hall, id: PlayerId) {
    let profile = hall.players.profile_mut(id);
    let count = profile.credentials.guesses.count.saturating_add(1);
    profile.credentials.guesses.count = count;
    if count >= MAX_SHORT_CODE_TRIES && profile.code.is_short_code() {
        profile.code = Secret::rejoin_code(&mut hall.secret_rng);
        profile.credentials.guesses.has_replaced_code = true;
        hall.slips_edition += 1;
        show_new_code(hall, id);
    }
    if count.is_multiple_of(SUSPICIOUS_TRIES) {
        hall.players.profile_mut(id).credentials.guesses.noticed_at = hall.now.wall;
        add_target(hall, id);
    }
    // An attack that lasts for days is reported a handful of times.
    if count >= SUSPICIOUS_TRIES && count == 10_u32.pow(count.ilog10()) {
        let profile = hall.players[id].profile();
        warn!(player_id = id.0, target = profile.name.as_str(), count, "wrong codes");
        let warning = warning(profile);
        broadcast::to_teachers(hall, &warning);
    }
    saving::update_profile(hall, id);
}

fn show_new_code(hall: &mut Hall, id: PlayerId) {
    let Profile { name, code, .. } = hall.players[id].profile();
    let screen = hall.connections.screen_of(id);
    screen
        .notice(Event::Guessing, "Someone has been guessing at your code, so you have a new one.");
    screen.show(&Code { name, rejoin_code: code.reveal() });
}

/// Notes a player whom teachers must hear about. A stored one then stays in memory.
fn add_target(hall: &mut Hall, id: PlayerId) {
    let mut targets = targets(hall);
    targets.retain(|&other| other != id);
    targets.insert(0, id);
    targets.truncate(MAX_TARGETS);
    hall.targets = targets;
}

pub(super) fn must_stay_in_memory(hall: &Hall, id: PlayerId) -> bool {
    hall.targets.contains(&id) && hall.players[id].is_stored && is_target(hall, id)
}

/// Tells a teacher who has just signed in whose codes have been guessed at.
pub(super) fn show_targets(hall: &mut Hall, teacher: PlayerId) {
    for id in targets(hall) {
        let warning = warning(hall.players[id].profile());
        hall.screen(teacher).show(&warning);
    }
}

fn targets(hall: &Hall) -> Vec<PlayerId> {
    hall.targets.iter().copied().filter(|&id| is_target(hall, id)).collect()
}

fn is_target(hall: &Hall, id: PlayerId) -> bool {
    let noticed_at =
        hall.players.get(id).map(|player| player.profile().credentials.guesses.noticed_at);
    noticed_at.is_some_and(|then| hall.now.wall.duration_since(then).unsigned_abs() < REMEMBERED)
}

fn warning(profile: &Profile) -> Notice {
    let Profile { id, name, code, .. } = profile;
    let Guesses { count, has_replaced_code, .. } = profile.credentials.guesses;
    let news = format!("Someone has tried {count} wrong rejoin codes for {name}.");
    let warning = if has_replaced_code {
        let news = format!("{news} That code was short, so they have been given a new one.");
        advised(news, format!("Type code #{id} to see it."))
    } else if code.is_short_code() {
        let news =
            format!("{news} That code is short, and stops working at {MAX_SHORT_CODE_TRIES}.");
        advised(news, format!("Type reset #{id} to give them a longer one."))
    } else {
        format!("{news} That code is too long to be guessed.").into()
    };
    Notice::new(Event::Guessing, warning)
}
