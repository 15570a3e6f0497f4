//! The commands that any signed-in player has.

use super::command::Line;
use super::meeting::connected;
use crate::hall::rooms::membership;
use crate::hall::{Role, play, views};
use crate::ids::{PlayerId, RoomCode};
use crate::protocol::{Code, ErrorCode, advised};
use crate::records::{Answer, Profile, Query};
use crate::session::context::{CommandContext, Handled, refuse};

/// A game's id, alone or followed by `quick` or a size.
pub fn solo(context: &mut CommandContext<'_>, me: PlayerId, line: &Line<'_>) -> Handled {
    Ok(play::start_solo(context.hall, me, line.word, line.rest)?)
}

pub fn play(context: &mut CommandContext<'_>, me: PlayerId, _: &str) -> Handled {
    Ok(play::enter_match(context.hall, me)?)
}

pub fn daily(context: &mut CommandContext<'_>, me: PlayerId, _: &str) -> Handled {
    let results = context.daily_results(me)?;
    Ok(play::start_daily(context.hall, me, results)?)
}

pub fn look(context: &mut CommandContext<'_>, me: PlayerId, _: &str) -> Handled {
    play::look(context.hall, me);
    Ok(())
}

pub fn menu(context: &mut CommandContext<'_>, me: PlayerId, _: &str) -> Handled {
    play::leave_game(context.hall, me);
    Ok(())
}

pub fn who(context: &mut CommandContext<'_>, me: PlayerId, words: &str) -> Handled {
    let in_full = words.eq_ignore_ascii_case("all");
    if !in_full && !words.is_empty() {
        return refuse(
            ErrorCode::Usage,
            "Type who, or who all for a list that may not fit the screen.",
        );
    }
    let roster = if !context.hall.players()[me].is_teacher() {
        views::roster(context.hall, me, in_full)
    } else if context.hall.has_class_list() {
        let listed = context.fetch(Query::ClassList, Answer::try_as_class_list)?;
        views::whole_class(context.hall, listed, in_full)
    } else {
        views::whole_class(context.hall, Vec::new(), in_full)
    };
    context.screen().show(&roster);
    Ok(())
}

pub fn create(context: &mut CommandContext<'_>, me: PlayerId, _: &str) -> Handled {
    Ok(membership::create(context.hall, me)?)
}

pub fn join(context: &mut CommandContext<'_>, me: PlayerId, typed: &str) -> Handled {
    let code = RoomCode::parse(typed);
    let is_room = code.is_some_and(|code| context.hall.rooms().get(code).is_some());
    if !is_room && let Ok(friend) = connected(context.hall, typed) {
        let friend = &context.hall.players()[friend];
        let why = advised(
            format!("A room is joined by its code, and {} is a player.", friend.name()),
            format!("Type challenge {} to play, or ask them to invite you.", friend.handle()),
        );
        return refuse(ErrorCode::NoSuchRoom, why);
    }
    Ok(membership::join(context.hall, me, code)?)
}

pub fn leave(context: &mut CommandContext<'_>, me: PlayerId, _: &str) -> Handled {
    Ok(membership::go_back(context.hall, me)?)
}

pub fn say(context: &mut CommandContext<'_>, me: PlayerId, text: &str) -> Handled {
    context.check_key_shape(text)?;
    // What a player's say does must not depend on the key, or it could be used to guess that.
    if context.hall.players()[me].is_teacher() {
        context.check_custom_key(text)?;
    }
    Ok(membership::say(context.hall, me, text)?)
}

pub fn code(context: &mut CommandContext<'_>, me: PlayerId, _: &str) -> Handled {
    if context.hall.players()[me].role() == Role::NamelessTeacher {
        let why = advised(
            "You signed in with the teacher's key, so you have no rejoin code.",
            "Type code NAME to see a player's.",
        );
        return refuse(ErrorCode::NoCode, why);
    }
    show_code(context, me);
    Ok(())
}

/// Shows a player's rejoin code on the connection that asked.
pub fn show_code(context: &mut CommandContext<'_>, player: PlayerId) {
    let Profile { name, code, .. } = context.hall.players()[player].profile().clone();
    context.screen().show(&Code { name: &name, rejoin_code: code.reveal() });
}
