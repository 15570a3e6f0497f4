//! Signing in: with a name, and with a rejoin code if that name is somebody's.

use super::context::{CommandContext, Handled, refuse};
use super::state::{SignInAs, Transition};
use super::{checks, commands};
use crate::hall::people::{abuse, presence};
use crate::ids::PlayerId;
use crate::input::keyboard;
use crate::protocol::{Ask, ErrorCode, Event, Prompt};
use crate::records::Search;

pub fn name_prompt() -> Prompt {
    Prompt::new(Ask::Name, "Your name: ")
}

pub fn code_prompt() -> Prompt {
    let text = "Not you? Press Enter to choose another name. Lost the code? Ask the teacher.\n\
                Rejoin code: ";
    Prompt::new(Ask::RejoinCode, text)
}

pub fn key_prompt() -> Prompt {
    Prompt::new(Ask::TeacherKey, "The teacher's key (an empty line goes back): ")
}

/// Takes the answer to [`key_prompt`].
pub fn handle_key(context: &mut CommandContext<'_>, line: &str) -> Handled {
    context.transition(Transition::KeyGiven);
    if line.is_empty() { Ok(()) } else { commands::become_teacher(context, line) }
}

/// Whether a line that reads as a command answers the open question instead.
///
/// - On a page it always does, unless it is `teacher`, because the page asks with a form.
/// - `color` does if a player has that name, which an older database can hold.
/// - The name of a listed student, such as "Text Tan", does if it starts with a capital. In small
///   letters it stays a command, so that no student's name can break a bot.
pub fn is_meant_as_answer(context: &mut CommandContext<'_>, line: &str) -> Handled<bool> {
    let word = commands::Line::split(line).word;
    if context.screen().format.client.is_page() && !word.eq_ignore_ascii_case("teacher") {
        return Ok(true);
    }
    if word.eq_ignore_ascii_case("color") {
        return Ok(!context.search(Search::sign_in(line))?.players.is_empty());
    }
    if !context.hall.has_class_list() || line.starts_with(|c: char| !c.is_uppercase()) {
        return Ok(false);
    }
    let found = context.search(Search::sign_in(line))?;
    Ok(found.players.iter().any(|&id| context.hall.players()[id].profile().student().is_some()))
}

/// Takes the answer to [`name_prompt`].
pub fn handle_name(context: &mut CommandContext<'_>, sign_in_as: SignInAs, line: &str) -> Handled {
    context.check_key_shape(line)?;
    // The store is asked first, so that a stored name outlasts a new rule or command.
    let owners = if line.is_empty() { Vec::new() } else { owners_of(context, line)? };
    let Some(&owner) = owners.first() else { return sign_up(context, sign_in_as, line) };
    let owner = &context.hall.players()[owner];
    let news = match owner.profile().student() {
        // Naming the student would tell anyone whose number or address they had typed.
        Some(_) => {
            "You are on the class list. Type the rejoin code that the teacher gave you.".to_owned()
        }
        None => format!("Hello again, {}! Type your rejoin code to carry on.", owner.name()),
    };
    context.screen().notice(Event::NameTaken, news);
    context.transition(Transition::NameTaken(line.into()));
    Ok(())
}

/// Takes the answer to [`code_prompt`]. `name` is what was typed before it.
pub fn handle_code(
    context: &mut CommandContext<'_>,
    sign_in_as: SignInAs,
    name: &str,
    line: &str,
) -> Handled {
    if line.is_empty() {
        context.transition(Transition::CodeCancelled);
        return Ok(());
    }
    // They are looked up again, because they may have gone or been renamed since the question.
    let owners = owners_of(context, name)?;
    if owners.is_empty() {
        return sign_up(context, sign_in_as, name);
    }
    let typed = keyboard::normalise_code(line);
    let players = context.hall.players();
    let Some(owner) = owners.into_iter().find(|&id| players[id].profile().code.is(&typed)) else {
        return context
            .refuse_wrong_try(ErrorCode::WrongCode, "That is not the rejoin code for this name.");
    };
    let is_bot_wanted = sign_in_as == SignInAs::Bot && players[owner].profile().owner().is_none();
    let player = if is_bot_wanted { bot_of(context, owner)? } else { owner };
    if context.hall.players()[player].profile().kicked || has_dropped_owner(context, player)? {
        return refuse_kicked();
    }
    context.rejoin(player);
    Ok(())
}

/// A bot can sign in under its own name, but only for as long as its owner could.
fn has_dropped_owner(context: &mut CommandContext<'_>, player: PlayerId) -> Handled<bool> {
    let Some(owner) = context.hall.players()[player].profile().owner() else { return Ok(false) };
    let found = context.search(Search::number(owner))?.players;
    Ok(found.iter().any(|&id| context.hall.players()[id].profile().is_dropped()))
}

/// A player's bot, which is made the first time that it is wanted.
fn bot_of(context: &mut CommandContext<'_>, owner: PlayerId) -> Handled<PlayerId> {
    if let Some(&bot) = context.load_bots(owner)?.first() {
        return Ok(bot);
    }
    let plain = context.hall.players()[owner].name().of_bot();
    let is_free = context.search(Search::name(&plain))?.players.is_empty();
    let name = if is_free { plain } else { context.free_name()?.of_bot() };
    Ok(presence::add_bot(context.hall, owner, name))
}

fn sign_up(context: &mut CommandContext<'_>, sign_in_as: SignInAs, line: &str) -> Handled {
    // This comes first, since a locked server tells the teacher which names it turns away.
    checks::check_code_shape(line)?;
    if sign_in_as == SignInAs::Bot {
        let why = "No player has that name. A bot signs in with its owner's name, so play under \
                   it yourself first.";
        return refuse(ErrorCode::NoSuchPlayer, why);
    }
    if context.hall.policy().locked {
        abuse::report_turned_away(context.hall, context.connection, line);
        let why = if context.hall.has_class_list() && line.is_empty() {
            "This server is locked, so it cannot pick a name for you. Give your own name, as it is \
             on the class list."
        } else if context.hall.has_class_list() {
            "That is not on the class list, and this server is locked. Check your spelling, or \
             ask the teacher."
        } else {
            "This server is locked, so new players cannot join. If you have played here, type your \
             name. If not, ask the teacher."
        };
        return refuse(ErrorCode::Locked, why);
    }
    let name = if line.is_empty() { context.free_name()? } else { context.new_name(line)? };
    let is_guest = context.hall.has_class_list();
    // Everyone would see a mistyped student number as a name.
    if is_guest && !name.as_str().contains(char::is_alphabetic) {
        return refuse(
            ErrorCode::BadName,
            "That number is not on the class list. Check it, or type your name.",
        );
    }
    context.check_custom_key(line)?;
    if is_guest {
        let news = "That name is not on the class list, so you are a guest. If you are in the \
                    class, type quit, and come back with your full name.";
        context.screen().notice(Event::Advice, news);
    }
    context.sign_up(Some(name));
    Ok(())
}

/// The players whom a line could mean, kicked and dropped ones aside. A name that nobody may use
/// is refused.
fn owners_of(context: &mut CommandContext<'_>, line: &str) -> Handled<Vec<PlayerId>> {
    let mut found = context.search(Search::sign_in(line))?;
    if found.players.is_empty() && found.is_retired {
        let why =
            "That name cannot be used here. If it was yours, ask the teacher for your new one.";
        return refuse(ErrorCode::NameRetired, why);
    }
    let count = found.players.len();
    found.players.retain(|&id| {
        let profile = context.hall.players()[id].profile();
        !profile.kicked && !profile.is_dropped()
    });
    if count > 0 && found.players.is_empty() { refuse_kicked() } else { Ok(found.players) }
}

fn refuse_kicked<T>() -> Handled<T> {
    refuse(ErrorCode::Kicked, "The teacher has removed that player, and can let them back in.")
}
