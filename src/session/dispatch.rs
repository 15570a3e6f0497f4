//! Deciding what an input means: a command, or else whatever the connection's state expects.

use super::asking::Asking;
use super::commands::{self, Access, Line};
use super::context::{CommandContext, Handled};
use super::login;
use super::state::State;
use crate::hall::rooms::watching;
use crate::hall::{activity, play};
use crate::ids::RoomCode;
use crate::input::Input;
use crate::protocol::{CloseReason, ErrorCode, Event, Refusal, advised, readable};

pub fn input(asking: Asking<'_>, input: &Input) -> Handled {
    match input {
        Input::Line(_) | Input::TooLong | Input::NotUtf8 => {
            let text = readable(input, asking.hall.config().limits.line_bytes)?;
            line(asking, text)
        }
        Input::SshOpened { key, window } => login::open_ssh(asking, key.as_ref(), *window),
        _ => {
            signal(&mut asking.done(), input);
            Ok(())
        }
    }
}

/// Acts on an input that is no line, such as Ctrl-C.
fn signal(context: &mut CommandContext<'_>, input: &Input) {
    match input {
        Input::Interrupt => {
            context.break_line();
            // A live screen clears its own line, and passes on only a Ctrl-C that finds none.
            let news = match context.screen().format.window {
                Some(_) => advised("There is nothing to cancel.", "To leave, press Ctrl-D."),
                None => advised("That line is cancelled.", "To leave, type quit."),
            };
            context.screen().notice(Event::Interrupt, news);
        }
        Input::AreYouThere => {
            context.break_line();
            context.screen().notice(Event::Here, "Yes, the server is here.");
        }
        Input::Quit => {
            context.break_line();
            context.close(CloseReason::Quit);
        }
        Input::Garbled => context.close(CloseReason::Garbled),
        _ => {}
    }
}

fn line(mut asking: Asking<'_>, text: &str) -> Handled {
    if let State::AwaitingKey(_) = asking.state() {
        return login::handle_key(&mut asking.done(), text);
    }
    let line = Line::split(text);
    if let Some(command) = commands::find(&line, asking.hall.config()) {
        let applies = match asking.state().player() {
            Some(me) => !activity::prompt(asking.hall, me).claims(text),
            None => {
                command.works_before_sign_in(&line)
                    && !login::is_meant_as_answer(&mut asking, text)?
            }
        };
        if applies {
            return commands::run(asking, command, &line);
        }
    }
    match asking.state().clone() {
        State::AwaitingName(who) => login::handle_name(asking, who, text),
        State::AwaitingCode(who, name) => login::handle_code(asking, who, &name, text),
        State::Solo(me) if !text.is_empty() && play::daily::is_playing(asking.hall, me) => {
            // The last move on a daily path is answered with the day's table.
            let results = asking.daily_results(me)?;
            let context = asking.done();
            let played = play::move_in_daily(context.hall, me, text, results);
            Ok(played.map_err(|refusal| with_advice(&context, refusal, text))?)
        }
        _ => make_move(&mut asking.done(), text),
    }
}

/// Takes a line from a player that is no command.
fn make_move(context: &mut CommandContext<'_>, text: &str) -> Handled {
    let played = match *context.state() {
        State::Menu(me) if text.is_empty() => {
            // An empty line stops a watch, or else enters the match if there is one to enter.
            if !watching::stop(context.hall, me) {
                let _ = play::enter_match(context.hall, me);
            }
            Ok(())
        }
        State::Menu(_) if text.starts_with(|c: char| c.is_ascii_digit()) => Err(Refusal::new(
            ErrorCode::UnknownCommand,
            "You are not in a game, so that is not a move.",
        )),
        State::Menu(_) => Err(Refusal::new(ErrorCode::UnknownCommand, "That is not a command.")),
        State::Solo(_) | State::Match(_) if text.is_empty() => Ok(()),
        State::Solo(me) => play::move_solo(context.hall, me, text),
        State::Match(me) => play::move_in_match(context.hall, me, text),
        _ => Ok(()),
    };
    if played.is_err() {
        context.check_key_shape(text)?;
    }
    Ok(played.map_err(|refusal| with_advice(context, refusal, text))?)
}

/// Adds what a refused line may have been meant as.
fn with_advice(context: &CommandContext<'_>, refusal: Refusal, text: &str) -> Refusal {
    let hall = &*context.hall;
    let word = Line::split(text).word;
    // This goes by shape, since a faster answer than `join` gives could be used to find rooms.
    let room = RoomCode::parse(text).filter(RoomCode::is_well_formed);
    let player = context.state().player();
    let can_talk = player.is_some_and(|me| activity::check_may_talk(hall, me).is_ok());
    let advice = if let Some(room) = room {
        format!("To go to that room, type join {room}.")
    } else if ["room", "rooms"].iter().any(|asked| word.eq_ignore_ascii_case(asked)) {
        "Type who to see the people in rooms, and challenge to play one of them. For a room of \
         your own, type create."
            .to_owned()
    } else if let Some(word) = commands::nearest(word, Access::of(context), hall.config()) {
        format!("Did you mean {word}?")
    } else if refusal.code != ErrorCode::UnknownCommand {
        return refusal;
    } else if can_talk {
        "To talk, type say and your words. Or type help.".to_owned()
    } else {
        "Type help to see what you can do. To talk, join a room and use say.".to_owned()
    };
    let advice = match refusal.message.advice {
        Some(earlier) => format!("{earlier} {advice}"),
        None => advice,
    };
    Refusal { message: advised(refusal.message.statement, advice), ..refusal }
}
