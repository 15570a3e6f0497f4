//! Signing in: with a name, and with a rejoin code if that name is somebody's, or by an SSH key.
//!
//! A locked class list is hidden: every name gets the same replies, until its code is right.

use super::asking::Asking;
use super::context::{CommandContext, Handled, Interrupt, refuse};
use super::state::{SignInAs, Transition};
use super::{checks, commands};
use crate::hall::Hall;
use crate::hall::people::{abuse, guessing, presence, ssh_keys};
use crate::ids::PlayerId;
use crate::input::SshKey;
use crate::name::Name;
use crate::protocol::{Ask, ErrorCode, Event, Greeting, Prompt, advised};
use crate::records::Search;
use crate::text::Window;

pub fn greet(context: &mut CommandContext<'_>) {
    let titles = context.hall.config().games.iter().map(|rules| rules.about().title).collect();
    context.screen().show(&Greeting::new(titles));
}

/// Signs in the player whose SSH key this is. Anyone else is greeted, and asked for a name.
pub fn open_ssh(mut asking: Asking<'_>, key: Option<&SshKey>, window: Option<Window>) -> Handled {
    let linked = match key.map(|key| admitted_by_key(&mut asking, key)) {
        Some(Err(Interrupt::Needs(query))) => return Err(Interrupt::Needs(query)),
        linked => linked.unwrap_or(Ok(None)),
    };
    // Someone whose key is refused can still give a name, and needs these as much as anyone.
    let mut context = asking.done();
    context.hall.connections_mut().set_window(context.connection, window);
    context.hall.connections_mut().set_ssh_key(context.connection, key.cloned());
    let Some(player) = linked? else {
        greet(&mut context);
        return Ok(());
    };
    admit(&mut context, player);
    let news = "Your SSH key signed you in. Not you? Type unlink, and connect again.";
    context.screen().notice(Event::Link, news);
    Ok(())
}

fn admitted_by_key(asking: &mut Asking<'_>, key: &SshKey) -> Handled<Option<PlayerId>> {
    let Some(player) = asking.linked_player(key)? else { return Ok(None) };
    check_not_removed(asking, player)?;
    Ok(Some(player))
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
pub fn is_meant_as_answer(asking: &mut Asking<'_>, line: &str) -> Handled<bool> {
    let commands::Line { word, rest, .. } = commands::Line::split(line);
    if asking.client().is_page() && !word.eq_ignore_ascii_case("teacher") {
        return Ok(true);
    }
    if word.eq_ignore_ascii_case("color") {
        return Ok(!asking.search(Search::sign_in(line))?.players.is_empty());
    }
    if !asking.hall.has_class_list() || line.starts_with(|c: char| !c.is_uppercase()) {
        return Ok(false);
    }
    let takes_words = ["teacher", "json", "display"].iter().any(|it| it.eq_ignore_ascii_case(word));
    if is_list_hidden(asking.hall) && !rest.is_empty() && !takes_words {
        return Ok(true);
    }
    let found = asking.search(Search::sign_in(line))?;
    Ok(found.players.iter().any(|&id| asking.hall.players()[id].profile().student().is_some()))
}

/// Takes the answer to [`name_prompt`].
pub fn handle_name(mut asking: Asking<'_>, sign_in_as: SignInAs, line: &str) -> Handled {
    asking.check_key_shape(line)?;
    if line.is_empty() {
        return sign_up(asking, sign_in_as, line);
    }
    // The store is asked first, so that a stored name outlasts a new rule or command.
    let owners = owners_of(&mut asking, line)?;
    let is_hidden = is_list_hidden(asking.hall);
    if owners.is_empty() && !is_hidden {
        return sign_up(asking, sign_in_as, line);
    }
    let mut context = asking.done();
    if owners.is_empty() {
        abuse::report_turned_away(context.hall, context.connection, line);
    }
    let owner = owners.first().filter(|_| !is_hidden);
    let news = match owner.map(|&id| context.hall.players()[id].profile()) {
        None => {
            "This server has a class list. Type the rejoin code that the teacher gave you.".into()
        }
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
    mut asking: Asking<'_>,
    sign_in_as: SignInAs,
    name: &str,
    line: &str,
) -> Handled {
    let is_hidden = is_list_hidden(asking.hall);
    if line.is_empty() {
        asking.done().transition(Transition::CodeCancelled);
        let why = "This server is locked, so you need your name as it is on the class list, and \
                   its code.";
        return if is_hidden { refuse(ErrorCode::Locked, why) } else { Ok(()) };
    }
    // They are looked up again, because they may have gone or been renamed since the question.
    let owners = owners_of(&mut asking, name)?;
    if owners.is_empty() && !is_hidden {
        return sign_up(asking, sign_in_as, name);
    }
    let players = asking.hall.players();
    let Some(&owner) = owners.iter().find(|&&id| players[id].profile().code.is_code(line)) else {
        let mut context = asking.done();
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
    check_not_removed(&mut asking, owner)?;
    let is_bot = asking.hall.players()[owner].profile().owner().is_some();
    if sign_in_as == SignInAs::Bot && !is_bot {
        return admit_bot(asking, owner);
    }
    admit(&mut asking.done(), owner);
    Ok(())
}

/// Signs in a player who has proved who they are.
fn admit(context: &mut CommandContext<'_>, player: PlayerId) {
    context.rejoin(player);
    ssh_keys::offer_link(context.hall, context.connection, player);
}

/// Signs in a player's bot, which is made the first time that it is wanted.
fn admit_bot(mut asking: Asking<'_>, owner: PlayerId) -> Handled {
    if let Some(&bot) = asking.load_bots(owner)?.first() {
        check_not_removed(&mut asking, bot)?;
        admit(&mut asking.done(), bot);
        return Ok(());
    }
    let name = free_name_for_bot(&mut asking, owner)?;
    let mut context = asking.done();
    let bot = presence::add_bot(context.hall, owner, name);
    admit(&mut context, bot);
    Ok(())
}

fn free_name_for_bot(asking: &mut Asking<'_>, owner: PlayerId) -> Handled<Name> {
    let plain = asking.hall.players()[owner].name().of_bot();
    let is_free = asking.search(Search::name(&plain))?.players.is_empty();
    Ok(if is_free { plain } else { asking.free_name()?.of_bot() })
}

/// Refuses a player whom the teacher has removed, and the bot of a student who was dropped.
fn check_not_removed(asking: &mut Asking<'_>, player: PlayerId) -> Handled {
    let profile = asking.hall.players()[player].profile();
    if profile.is_removed() {
        return refuse_kicked();
    }
    let Some(owner) = profile.owner() else { return Ok(()) };
    let found = asking.search(Search::number(owner))?.players;
    let is_dropped = found.iter().any(|&id| asking.hall.players()[id].profile().is_dropped());
    if is_dropped { refuse_kicked() } else { Ok(()) }
}

fn sign_up(mut asking: Asking<'_>, sign_in_as: SignInAs, line: &str) -> Handled {
    // This comes first, since a locked server tells the teacher which names it turns away.
    checks::check_code_shape(line)?;
    if sign_in_as == SignInAs::Bot {
        let why = "No player has that name. A bot signs in with its owner's name, so play under \
                   it yourself first.";
        return refuse(ErrorCode::NoSuchPlayer, why);
    }
    if asking.hall.policy().locked {
        let context = asking.done();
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
    let name = if line.is_empty() { asking.free_name()? } else { asking.new_name(line)? };
    let is_guest = asking.hall.has_class_list();
    // Everyone would see a mistyped student number as a name.
    if is_guest && !name.as_str().contains(char::is_alphabetic) {
        return refuse(
            ErrorCode::BadName,
            "That number is not on the class list. Check it, or type your name.",
        );
    }
    let mut context = asking.done();
    context.check_custom_key(line)?;
    if is_guest {
        let news = advised(
            "That name is not on the class list, so you are a guest. If you are in the class, sign \
             in again with your full name.",
            "Type quit to do that.",
        );
        context.screen().notice(Event::Guest, news);
    }
    let player = context.sign_up(Some(name));
    ssh_keys::offer_link(context.hall, context.connection, player);
    Ok(())
}

/// The players whom a line could mean. A name that nobody may use is refused, unless that would
/// tell a stranger about the class.
fn owners_of(asking: &mut Asking<'_>, line: &str) -> Handled<Vec<PlayerId>> {
    let found = asking.search(Search::sign_in(line))?;
    let hall = &*asking.hall;
    if found.players.is_empty() && found.is_retired && !is_list_hidden(hall) {
        let why =
            "That name cannot be used here. If it was yours, ask the teacher for your new one.";
        return refuse(ErrorCode::NameRetired, why);
    }
    let is_kicked = found.players.iter().any(|&id| hall.players()[id].profile().is_removed());
    if is_kicked && !hall.has_class_list() { refuse_kicked() } else { Ok(found.players) }
}

fn is_list_hidden(hall: &Hall) -> bool {
    hall.policy().locked && hall.has_class_list()
}

fn refuse_kicked<T>() -> Handled<T> {
    refuse(ErrorCode::Kicked, "The teacher has removed that player, and can let them back in.")
}
