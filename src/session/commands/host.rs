//! The commands that run a room's match.

use crate::hall::hosting;
use crate::ids::PlayerId;
use crate::matches::parse_time;
use crate::protocol::ErrorCode;
use crate::session::context::{CommandContext, Handled, refuse};

pub fn start(context: &mut CommandContext<'_>, me: PlayerId, words: &str) -> Handled {
    Ok(hosting::start(context.hall, me, words)?)
}

pub fn pause(context: &mut CommandContext<'_>, me: PlayerId, _: &str) -> Handled {
    Ok(hosting::pause(context.hall, me)?)
}

pub fn resume(context: &mut CommandContext<'_>, me: PlayerId, _: &str) -> Handled {
    Ok(hosting::resume(context.hall, me)?)
}

pub fn extend(context: &mut CommandContext<'_>, me: PlayerId, time: &str) -> Handled {
    match parse_time(time) {
        Some(more) => Ok(hosting::extend(context.hall, me, more)?),
        None => refuse(ErrorCode::Usage, "Give a time with its unit, up to 24h. Try: extend 2m"),
    }
}

pub fn end(context: &mut CommandContext<'_>, me: PlayerId, _: &str) -> Handled {
    Ok(hosting::end(context.hall, me)?)
}

pub fn debrief(context: &mut CommandContext<'_>, me: PlayerId, _: &str) -> Handled {
    Ok(hosting::debrief(context.hall, me)?)
}
