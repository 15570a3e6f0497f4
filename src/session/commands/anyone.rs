//! The commands that work before a name has been given, as well as after.

use super::command::misused;
use crate::config::ExtraPort;
use crate::hall::people::presence;
use crate::protocol::{CloseReason, ErrorCode, Event, advised};
use crate::session::context::{CommandContext, Handled, refuse};
use crate::session::state::Transition;
use crate::text::Style;

pub fn display(context: &mut CommandContext<'_>, style: &str) -> Handled {
    let Some(style) = Style::parse(style) else {
        return misused("Type display and then live, plain, color or words.");
    };
    let can_be_live = context.screen().format.window.is_some();
    if style == Style::Live && !can_be_live {
        let why = "This connection sends whole lines, so it cannot be live. Use telnet or SSH.";
        return refuse(ErrorCode::NotAllowed, why);
    }
    match context.state().player() {
        Some(me) => presence::set_style(context.hall, me, style),
        None => context.screen().format.style = style,
    }
    let news = format!("The display is now {}.", style.id());
    let wording = match style {
        Style::Live => news.into(),
        _ if can_be_live => advised(news, "To go back, type display live."),
        Style::Color => advised(news, "To go back, type display plain."),
        Style::Plain | Style::Words => news.into(),
    };
    context.screen().notice(Event::Display, wording);
    Ok(())
}

pub fn color(context: &mut CommandContext<'_>, _: &str) -> Handled {
    if context.screen().format.is_live() {
        context.screen().notice(Event::Display, "Colour is on already.");
        return Ok(());
    }
    display(context, "color")
}

pub fn json(context: &mut CommandContext<'_>, words: &str) -> Handled {
    if !words.is_empty() {
        if !words.eq_ignore_ascii_case("bot") || context.state().player().is_some() {
            return misused(
                "Type json. Or, before giving a name, type json bot to sign in as your own bot.",
            );
        }
        context.transition(Transition::BotWanted);
    }
    context.break_line();
    context.screen().format.json = true;
    Ok(())
}

pub fn text(context: &mut CommandContext<'_>, _: &str) -> Handled {
    context.screen().format.json = false;
    Ok(())
}

pub fn quit(context: &mut CommandContext<'_>, _: &str) -> Handled {
    context.close(CloseReason::Quit);
    Ok(())
}

pub fn teacher(context: &mut CommandContext<'_>, key: &str) -> Handled {
    if !context.is_private {
        return refuse_in_clear(key, context.hall.config().listen.ssh);
    }
    if key.is_empty() {
        context.transition(Transition::KeyWanted);
        return Ok(());
    }
    if !context.hall.key().is_key(key) {
        return context.refuse_wrong_try(ErrorCode::WrongKey, "That is not the teacher's key.");
    }
    context.become_teacher();
    Ok(())
}

/// The key is not even compared, so the reply is the same for a right one and a wrong one.
fn refuse_in_clear(key: &str, ssh: ExtraPort) -> Handled {
    let ssh = match ssh {
        ExtraPort::Off => String::new(),
        ExtraPort::Default(port) | ExtraPort::Chosen(port) => format!("ssh -p {port}, "),
    };
    let mut why = format!(
        "This connection is not encrypted, so the teacher's key is not taken here. Use {ssh}the \
         teacher's page (/teach), or the server's own computer."
    );
    if !key.is_empty() {
        why += " If you typed the real key, others may have read it: hurklehall key --new \
                replaces it.";
    }
    refuse(ErrorCode::NotAllowed, why)
}
