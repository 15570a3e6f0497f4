//! The commands that any signed-in player has.

use super::command::{Line, misused};
use super::target::connected;
use crate::hall::rooms::membership;
use crate::hall::{Role, play, views};
use crate::ids::{PlayerId, RoomCode};
use crate::protocol::{Code, ErrorCode, advised};
use crate::records::{Answer, Profile, Query};
use crate::session::asking::Asking;
use crate::session::context::{CommandContext, Handled, refuse};

/// A game's id, alone or followed by `quick` or a size.
pub fn solo(asking: Asking<'_>, me: PlayerId, line: &Line<'_>) -> Handled {
    Ok(play::start_solo(asking.done().hall, me, line.word, line.rest)?)
}

pub fn play(asking: Asking<'_>, me: PlayerId, _: &str) -> Handled {
    Ok(play::enter_match(asking.done().hall, me)?)
}

pub fn daily(asking: Asking<'_>, me: PlayerId, _: &str) -> Handled {
    let results = asking.daily_results(me)?;
    Ok(play::start_daily(asking.done().hall, me, results)?)
}

pub fn look(asking: Asking<'_>, me: PlayerId, _: &str) -> Handled {
    play::look(asking.done().hall, me);
    Ok(())
}

pub fn menu(asking: Asking<'_>, me: PlayerId, _: &str) -> Handled {
    play::leave_game(asking.done().hall, me);
    Ok(())
}

pub fn who(asking: Asking<'_>, me: PlayerId, words: &str) -> Handled {
    let in_full = words.eq_ignore_ascii_case("all");
    if !in_full && !words.is_empty() {
        return misused("Type who, or who all for a list that may not fit the screen.");
    }
    let roster = if !asking.hall.players()[me].is_teacher() {
        views::roster(asking.hall, me, in_full)
    } else if asking.hall.has_class_list() {
        let listed = asking.fetch(Query::ClassList, Answer::try_as_class_list)?;
        views::whole_class(asking.hall, listed, in_full)
    } else {
        views::whole_class(asking.hall, Vec::new(), in_full)
    };
    asking.done().screen().show(&roster);
    Ok(())
}

pub fn create(asking: Asking<'_>, me: PlayerId, _: &str) -> Handled {
    Ok(membership::create(asking.done().hall, me)?)
}

pub fn join(asking: Asking<'_>, me: PlayerId, typed: &str) -> Handled {
    let code = RoomCode::parse(typed);
    let is_room = code.is_some_and(|code| asking.hall.rooms().get(code).is_some());
    if !is_room && let Ok(friend) = connected(asking.hall, typed) {
        let friend = &asking.hall.players()[friend];
        let why = advised(
            format!("A room is joined by its code, and {} is a player.", friend.name()),
            format!("Type challenge {} to play, or ask them to invite you.", friend.handle()),
        );
        return refuse(ErrorCode::NoSuchRoom, why);
    }
    Ok(membership::join(asking.done().hall, me, code)?)
}

pub fn leave(asking: Asking<'_>, me: PlayerId, _: &str) -> Handled {
    Ok(membership::go_back(asking.done().hall, me)?)
}

pub fn say(asking: Asking<'_>, me: PlayerId, text: &str) -> Handled {
    let mut context = asking.done();
    context.check_key_shape(text)?;
    // A student's words are not compared with the key, or `say` would be a way to guess it.
    if context.hall.players()[me].is_teacher() {
        context.check_custom_key(text)?;
    }
    Ok(membership::say(context.hall, me, text)?)
}

pub fn code(asking: Asking<'_>, me: PlayerId, _: &str) -> Handled {
    if asking.hall.players()[me].role() == Role::NamelessTeacher {
        let why = advised(
            "You signed in with the teacher's key, so you have no rejoin code.",
            "Type code NAME to see a player's.",
        );
        return refuse(ErrorCode::NoCode, why);
    }
    show_code(&mut asking.done(), me);
    Ok(())
}

/// Shows a player's rejoin code on the connection that asked.
pub fn show_code(context: &mut CommandContext<'_>, player: PlayerId) {
    let Profile { name, code, .. } = context.hall.players()[player].profile().clone();
    context.screen().show(&Code { name: &name, rejoin_code: code.reveal() });
}
