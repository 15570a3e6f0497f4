//! Deciding what an input means: a command, or else whatever the connection's state expects.

use super::commands::{self, Access, Line};
use super::context::{CommandContext, Handled};
use super::login;
use super::state::State;
use crate::hall::rooms::watching;
use crate::hall::{activity, play};
use crate::ids::RoomCode;
use crate::input::Input;
use crate::protocol::{CloseReason, ErrorCode, Event, Refusal, advised, readable};

pub fn input(context: &mut CommandContext<'_>, input: &Input) -> Handled {
    match input {
        Input::Line(_) | Input::TooLong | Input::NotUtf8 => {
            let text = readable(input, context.hall.config().limits.line_bytes)?;
            return line(context, text);
        }
        Input::Interrupt => {
            context.break_line();
            context.screen().notice(
                Event::Interrupt,
                advised("That line is cancelled.", "To leave, type quit."),
            );
        }
        Input::AreYouThere => {
            context.break_line();
            context.screen().notice(Event::Here, "Yes, the server is here.");
        }
        Input::Quit => {
            context.break_line();
            context.close(CloseReason::Quit);
        }
        Input::SshOpened { key, window } => {
            context.screen().format.window = *window;
            return login::handle_ssh_key(context, key.as_ref());
        }
        Input::Garbled => context.close(CloseReason::Garbled),
        Input::Heartbeat | Input::Window(_) | Input::Complete(_) => {}
    }
    Ok(())
}

fn line(context: &mut CommandContext<'_>, text: &str) -> Handled {
    if let State::AwaitingKey(_) = context.state() {
        return login::handle_key(context, text);
    }
    let line = Line::split(text);
    if let Some(command) = commands::find(&line, context.hall.config()) {
        let applies = match context.state().player() {
            Some(me) => !activity::prompt(context.hall, me).claims(text),
            None => {
                command.works_before_sign_in(&line) && !login::is_meant_as_answer(context, text)?
            }
        };
        if applies {
            return commands::run(context, command, &line);
        }
    }
    let played = match context.state().clone() {
        State::AwaitingName(who) => return login::handle_name(context, who, text),
        State::AwaitingCode(who, name) => return login::handle_code(context, who, &name, text),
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
        State::Solo(me) if play::daily::is_playing(context.hall, me) => {
            let results = context.daily_results(me)?;
            play::move_in_daily(context.hall, me, text, results)
        }
        State::Solo(me) => play::move_solo(context.hall, me, text),
        State::Match(me) => play::move_in_match(context.hall, me, text),
        State::AwaitingKey(_) | State::Closing(_) => Ok(()),
    };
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
