//! The commands. `table.rs` lists them all, and the other files hold their handlers, by who may
//! use them or by their subject.

mod anyone;
mod command;
mod help;
mod homework;
mod host;
mod link;
mod meeting;
mod past_matches;
mod player;
mod reports;
mod section;
mod table;
mod target;
mod teacher;

use tracing::info;

pub use self::anyone::teacher as become_teacher;
pub use self::command::{Access, Line};
pub use self::table::{find, is_reserved, nearest, takes, words};

use self::command::{Command, Cost, Handler, Log};
use super::asking::Asking;
use super::context::{CommandContext, Handled, refuse};
use crate::hall::{Patience, saving};
use crate::protocol::{Client, ErrorCode, Event};

/// Checks that the connection may use a command and has typed it rightly, and then runs it.
pub fn run(mut asking: Asking<'_>, command: &Command, line: &Line<'_>) -> Handled {
    let access = Access::of(&asking);
    command.check(access, line)?;
    asking.charges().is_metered = command.cost != Cost::Play;
    asking.charges().is_broadcast = command.cost == Cost::Broadcast && access != Access::Teacher;
    let has_asked = asking.has_answers();
    let mut context =
        asking.done_after(|asking| match (command.handler, asking.state().player()) {
            (Handler::Help, _) => help::show(&mut asking.done(), line.rest),
            (Handler::Connection(handle), _) => handle(&mut asking.done(), line.rest),
            (Handler::Player(handle), Some(me)) => handle(asking, me, line.rest),
            (Handler::SoloGame, Some(me)) => player::solo(asking, me, line),
            (_, None) => refuse(ErrorCode::NotAllowed, "Give your name first."),
        })?;
    if access == Access::Teacher {
        account_for(&mut context, command, line, has_asked);
    }
    Ok(())
}

/// Logs a teacher's command that has worked, and sees that they hear if the disk is behind.
fn account_for(
    context: &mut CommandContext<'_>,
    command: &Command,
    line: &Line<'_>,
    has_asked: bool,
) {
    // The teacher's page asks for reports again and again, and has a banner about the disk.
    let is_polling = context.screen().format.client == Client::TeachersPage;
    if command.log != Log::Nothing && !(command.is_report && is_polling) {
        let words = if command.log == Log::Line { line.rest } else { "" };
        info!(command = command.word, words, "teacher action");
    }
    if command.access == Access::Teacher && !command.is_report {
        context.charges.patience = Patience::Brief;
    } else if !is_polling && has_asked && saving::is_store_behind(context.hall) {
        let news = "This may be out of date, because the latest changes are not saved yet.";
        context.screen().notice(Event::NotSaved, news);
    }
}
