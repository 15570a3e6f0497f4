//! Signing in: with a name, and with a rejoin code if that name is somebody's, or by an SSH key.
//!
//! A locked class list is hidden: every name gets the same replies, until its code is right.

use super::context::{CommandContext, Handled, refuse};
use super::state::{SignInAs, Transition};
use super::{checks, commands};
use crate::hall::Hall;
use crate::hall::people::{abuse, guessing, presence, ssh_keys};
use crate::ids::PlayerId;
use crate::input::SshKey;
use crate::protocol::{Ask, ErrorCode, Event, Greeting, Prompt};
use crate::records::{Profile, Search};

pub fn greet(context: &mut CommandContext<'_>) {
    let titles = context.hall.config().games.iter().map(|rules| rules.about().title).collect();
    context.screen().show(&Greeting::new(titles));
}

/// Signs in the player whose SSH key this is. Anyone else is greeted, and asked for a name.
pub fn handle_ssh_key(context: &mut CommandContext<'_>, key: Option<&SshKey>) -> Handled {
    let connection = context.connection;
    context.hall.connections_mut().set_ssh_key(connection, key.cloned());
    if let Some(key) = key
        && let Some(player) = context.linked_player(key)?
    {
        admit(context, player)?;
        let news = "Your SSH key signed you in. Not you? Type unlink, and connect again.";
        context.screen().notice(Event::Link, news);
        return Ok(());
    }
    greet(context);
    Ok(())
}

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
    let commands::Line { word, rest, .. } = commands::Line::split(line);
    if context.screen().format.client.is_page() && !word.eq_ignore_ascii_case("teacher") {
        return Ok(true);
    }
    if word.eq_ignore_ascii_case("color") {
        return Ok(!context.search(Search::sign_in(line))?.players.is_empty());
    }
    if !context.hall.has_class_list() || line.starts_with(|c: char| !c.is_uppercase()) {
        return Ok(false);
    }
    let takes_words = ["teacher", "json", "display"].iter().any(|it| it.eq_ignore_ascii_case(word));
    if is_list_hidden(context.hall) && !rest.is_empty() && !takes_words {
        return Ok(true);
    }
    let found = context.search(Search::sign_in(line))?;
    Ok(found.players.iter().any(|&id| context.hall.players()[id].profile().student().is_some()))
}

/// Takes the answer to [`name_prompt`].
pub fn handle_name(context: &mut CommandContext<'_>, sign_in_as: SignInAs, line: &str) -> Handled {
    context.check_key_shape(line)?;
    if line.is_empty() {
        return sign_up(context, sign_in_as, line);
    }
    // The store is asked first, so that a stored name outlasts a new rule or command.
    let owners = owners_of(context, line)?;
    let owner = owners.first().map(|&id| context.hall.players()[id].profile());
    let news = match owner {
        _ if is_list_hidden(context.hall) => {
            if owners.is_empty() {
                abuse::report_turned_away(context.hall, context.connection, line);
            }
            "This server has a class list. Type the rejoin code that the teacher gave you.".into()
        }
        None => return sign_up(context, sign_in_as, line),
        // Naming the student would tell anyone whose number or address they had typed.
        Some(owner) if owner.school_details().is_some() => {
            "You are on the class list. Type the rejoin code that the teacher gave you.".into()
        }
        Some(owner) => format!("Hello again, {}! Type your rejoin code to carry on.", owner.name),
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
    let is_hidden = is_list_hidden(context.hall);
    if line.is_empty() {
        context.transition(Transition::CodeCancelled);
        let why = "This server is locked, so you need your name as it is on the class list, and \
                   its code.";
        return if is_hidden { refuse(ErrorCode::Locked, why) } else { Ok(()) };
    }
    // They are looked up again, because they may have gone or been renamed since the question.
    let owners = owners_of(context, name)?;
    if owners.is_empty() && !is_hidden {
        return sign_up(context, sign_in_as, name);
    }
    let players = context.hall.players();
    let Some(&owner) = owners.iter().find(|&&id| players[id].profile().code.is_code(line)) else {
        for owner in owners {
            guessing::note_wrong_code(context.hall, owner);
        }
        let why = if is_hidden {
            "That name and that rejoin code do not go together. Check the spelling of both."
        } else {
            "That is not the rejoin code for this name."
        };
        return context.refuse_wrong_try(ErrorCode::WrongCode, why);
    };
    if is_removed(players[owner].profile()) {
        return refuse_kicked();
    }
    let is_bot_wanted = sign_in_as == SignInAs::Bot && players[owner].profile().owner().is_none();
    let player = if is_bot_wanted { bot_of(context, owner)? } else { owner };
    admit(context, player)
}

/// Signs in a player who has proved who they are, unless the teacher has removed them.
fn admit(context: &mut CommandContext<'_>, player: PlayerId) -> Handled {
    if is_removed(context.hall.players()[player].profile()) || has_dropped_owner(context, player)? {
        return refuse_kicked();
    }
    context.rejoin(player);
    ssh_keys::offer_link(context.hall, context.connection, player);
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
        let why = if context.hall.has_class_list() {
            "This server is locked, so it cannot pick a name for you. Give your own name, as it is \
             on the class list."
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
    let player = context.sign_up(Some(name));
    ssh_keys::offer_link(context.hall, context.connection, player);
    Ok(())
}

/// The players whom a line could mean. A name that nobody may use is refused, unless that would
/// tell a stranger about the class.
fn owners_of(context: &mut CommandContext<'_>, line: &str) -> Handled<Vec<PlayerId>> {
    let found = context.search(Search::sign_in(line))?;
    let hall = &*context.hall;
    if found.players.is_empty() && found.is_retired && !is_list_hidden(hall) {
        let why =
            "That name cannot be used here. If it was yours, ask the teacher for your new one.";
        return refuse(ErrorCode::NameRetired, why);
    }
    let is_kicked = found.players.iter().any(|&id| is_removed(hall.players()[id].profile()));
    if is_kicked && !hall.has_class_list() { refuse_kicked() } else { Ok(found.players) }
}

fn is_list_hidden(hall: &Hall) -> bool {
    hall.policy().locked && hall.has_class_list()
}

fn is_removed(profile: &Profile) -> bool {
    profile.kicked || profile.is_dropped()
}

fn refuse_kicked<T>() -> Handled<T> {
    refuse(ErrorCode::Kicked, "The teacher has removed that player, and can let them back in.")
}
