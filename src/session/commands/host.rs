//! The commands that run a room's match.

use super::command::misused;
use super::target::target;
use crate::hall::people::moderation;
use crate::hall::rooms::hosting;
use crate::ids::PlayerId;
use crate::matches::parse_time;
use crate::protocol::ErrorCode;
use crate::session::asking::Asking;
use crate::session::context::{Handled, refuse};

pub fn start(asking: Asking<'_>, me: PlayerId, words: &str) -> Handled {
    Ok(hosting::start(asking.done().hall, me, words)?)
}

pub fn pause(asking: Asking<'_>, me: PlayerId, _: &str) -> Handled {
    Ok(hosting::pause(asking.done().hall, me)?)
}

pub fn resume(asking: Asking<'_>, me: PlayerId, _: &str) -> Handled {
    Ok(hosting::resume(asking.done().hall, me)?)
}

/// Takes a time for the whole match, or a name and a time for one seat.
pub fn extend(mut asking: Asking<'_>, me: PlayerId, words: &str) -> Handled {
    if let Some(more) = parse_time(words) {
        return Ok(hosting::extend(asking.done().hall, me, more)?);
    }
    let (name, time) = words.rsplit_once(' ').unwrap_or_default();
    let Some(more) = parse_time(time) else {
        return misused(
            "Give a time such as 90s (seconds) or 2m (minutes), up to 24h. Try: extend 2m",
        );
    };
    if !asking.hall.players()[me].is_teacher() {
        return refuse(ErrorCode::NotAllowed, "Only the teacher can give one player more time.");
    }
    let player = target(&mut asking, name.trim())?;
    Ok(moderation::extend_seat(asking.done().hall, me, player, more)?)
}

pub fn end(asking: Asking<'_>, me: PlayerId, _: &str) -> Handled {
    Ok(hosting::end(asking.done().hall, me)?)
}

pub fn debrief(asking: Asking<'_>, me: PlayerId, _: &str) -> Handled {
    Ok(hosting::debrief(asking.done().hall, me)?)
}
