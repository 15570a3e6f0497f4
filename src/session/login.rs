//! Signing in with a name, and with a rejoin code if the name is taken.

use super::commands;
use super::context::{CommandContext, Handled, refuse};
use super::state::Transition;
use crate::ids::PlayerId;
use crate::keyboard;
use crate::name::Name;
use crate::protocol::{Ask, ErrorCode, Event, Prompt, Refusal};
use crate::records::{Lookup, Who};
use crate::secret::Secret;

pub fn name_prompt() -> Prompt {
    Prompt::new(Ask::Name, "Your name: ")
}

pub fn code_prompt() -> Prompt {
    let text =
        "An empty line chooses another name. The teacher can look your code up.\nRejoin code: ";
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

/// Takes the answer to [`name_prompt`].
pub fn handle_name(context: &mut CommandContext<'_>, line: &str) -> Handled {
    if line.is_empty() {
        check_unlocked(context)?;
        let name = context.free_name()?;
        context.sign_up(Some(name));
        return Ok(());
    }
    context.check_key_shape(line)?;
    let name =
        Name::parse(line).map_err(|bad| Refusal::new(ErrorCode::BadName, bad.to_string()))?;

    // The store is asked first, so that a stored name outlasts a new rule or command.
    if let Some(owner) = owner_of(context, &name)? {
        let taken = context.hall.players()[owner].name();
        let news = format!("{taken} is taken. If that is you, type your rejoin code.");
        context.screen().notice(Event::NameTaken, news);
        context.transition(Transition::NameTaken(name));
        return Ok(());
    }
    if commands::is_reserved(&name.key()) {
        let why = "That is a command, so it cannot be a name. Give your name first.";
        return refuse(ErrorCode::BadName, why);
    }
    if name.as_str().split(' ').any(Secret::could_be_rejoin_code) {
        let why = "That looks like a rejoin code. Type just your name, and the code next.";
        return refuse(ErrorCode::BadName, why);
    }
    check_unlocked(context)?;
    context.check_custom_key(line)?;
    context.sign_up(Some(name));
    Ok(())
}

/// Takes the answer to [`code_prompt`].
pub fn handle_code(context: &mut CommandContext<'_>, name: &Name, line: &str) -> Handled {
    if line.is_empty() {
        context.transition(Transition::CodeCancelled);
        return Ok(());
    }
    // The owner is looked up again, because they may have gone or been renamed since the question.
    let Some(owner) = owner_of(context, name)? else {
        check_unlocked(context)?;
        context.sign_up(Some(name.clone()));
        return Ok(());
    };
    let typed = keyboard::normalise_code(line);
    if !context.hall.players()[owner].profile().code.is(&typed) {
        return context
            .refuse_wrong_try(ErrorCode::WrongCode, "That is not the rejoin code for this name.");
    }
    context.rejoin(owner);
    Ok(())
}

/// The player who has a name, if anyone does. A name that nobody may use is refused.
fn owner_of(context: &mut CommandContext<'_>, name: &Name) -> Handled<Option<PlayerId>> {
    match context.look_up(Who::Named(name.key()))? {
        Lookup::Nobody => Ok(None),
        Lookup::Retired => refuse(
            ErrorCode::NameRetired,
            "That name cannot be used here. If it was yours, ask the teacher for your new one.",
        ),
        Lookup::Found(id) if context.hall.players()[id].profile().kicked => refuse(
            ErrorCode::Kicked,
            "The teacher has removed that player, and can admit them again.",
        ),
        Lookup::Found(id) => Ok(Some(id)),
    }
}

fn check_unlocked(context: &CommandContext<'_>) -> Handled {
    if context.hall.policy().locked {
        let why = "This server is locked to new names. If you have played here, type your name.";
        return refuse(ErrorCode::Locked, why);
    }
    Ok(())
}
