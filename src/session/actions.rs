//! The commands that have words to read, or more to do than one call to the hall.

use super::call::{Call, Outcome, refuse};
use super::commands::Typed;
use crate::games;
use crate::hall::Farewell;
use crate::matches::parse_time;
use crate::records::PlayerId;
use crate::text::Style;

pub fn solo(call: &mut Call<'_>, me: PlayerId, typed: &Typed<'_>) -> Outcome {
    let quick = typed.rest.eq_ignore_ascii_case("quick");
    match games::find(typed.word).filter(|_| quick || typed.rest.is_empty()) {
        Some(game) => Ok(call.hall.start_solo(me, game, quick)?),
        None => {
            let id = typed.word.to_lowercase();
            refuse(
                "usage",
                format!(
                    "To play alone, type {id} or {id} quick. A host types start {id} for a match."
                ),
            )
        }
    }
}

pub fn look(call: &mut Call<'_>, me: PlayerId, _: &Typed<'_>) -> Outcome {
    call.hall.look(me);
    Ok(())
}

pub fn menu(call: &mut Call<'_>, me: PlayerId, _: &Typed<'_>) -> Outcome {
    call.hall.menu(me);
    Ok(())
}

pub fn who(call: &mut Call<'_>, me: PlayerId, _: &Typed<'_>) -> Outcome {
    call.hall.who(me);
    Ok(())
}

pub fn say(call: &mut Call<'_>, me: PlayerId, typed: &Typed<'_>) -> Outcome {
    call.check_for_key(typed.rest)?;
    Ok(call.hall.say(me, typed.rest)?)
}

pub fn own_code(call: &mut Call<'_>, me: PlayerId, _: &Typed<'_>) -> Outcome {
    if call.hall.player(me).is_nameless {
        return refuse(
            "no_code",
            "You came in with the key, so you have no rejoin code. code NAME shows a player's.",
        );
    }
    call.hall.show_code(me, me);
    Ok(())
}

pub fn display(call: &mut Call<'_>, typed: &Typed<'_>) -> Outcome {
    let Some(style) = Style::parse(typed.rest) else {
        return refuse("usage", "Type display plain, display color or display words.");
    };
    match call.me() {
        Some(me) => call.hall.set_style(me, style),
        None => call.screen().format.style = style,
    }
    call.screen().notice("display", format!("The display is now {}.", style.id()));
    Ok(())
}

pub fn json(call: &mut Call<'_>, _: &Typed<'_>) -> Outcome {
    call.break_line();
    call.screen().format.json = true;
    Ok(())
}

pub fn text(call: &mut Call<'_>, _: &Typed<'_>) -> Outcome {
    call.screen().format.json = false;
    Ok(())
}

pub fn quit(call: &mut Call<'_>, _: &Typed<'_>) -> Outcome {
    call.dismiss(Farewell::Quit);
    Ok(())
}

pub fn extend(call: &mut Call<'_>, me: PlayerId, typed: &Typed<'_>) -> Outcome {
    match parse_time(typed.rest) {
        Some(more) => Ok(call.hall.extend(me, more)?),
        None => refuse("usage", "Give a time with its unit, up to 24h. Try: extend 2m"),
    }
}

pub fn watch(call: &mut Call<'_>, me: PlayerId, typed: &Typed<'_>) -> Outcome {
    let player = call.target(typed.rest)?;
    Ok(call.hall.watch(me, player)?)
}

pub fn their_code(call: &mut Call<'_>, me: PlayerId, typed: &Typed<'_>) -> Outcome {
    let player = call.target(typed.rest)?;
    call.hall.show_code(me, player);
    Ok(())
}

pub fn rename(call: &mut Call<'_>, me: PlayerId, typed: &Typed<'_>) -> Outcome {
    let player = call.target(typed.rest)?;
    let name = call.free_name()?;
    call.hall.rename(me, player, &name);
    Ok(())
}

pub fn kick(call: &mut Call<'_>, me: PlayerId, typed: &Typed<'_>) -> Outcome {
    let player = call.target(typed.rest)?;
    Ok(call.hall.kick(me, player)?)
}

pub fn admit(call: &mut Call<'_>, me: PlayerId, typed: &Typed<'_>) -> Outcome {
    let player = call.target(typed.rest)?;
    Ok(call.hall.admit(me, player)?)
}

pub fn set_lock(call: &mut Call<'_>, locked: bool) -> Outcome {
    call.hall.locked = locked;
    if locked {
        call.screen()
            .notice("locked", "Locked: no new names. Players who are known can still rejoin.");
    } else {
        call.screen().notice("unlocked", "Unlocked: anyone can join.");
    }
    Ok(())
}

pub fn chat(call: &mut Call<'_>, _: PlayerId, typed: &Typed<'_>) -> Outcome {
    let setting = typed.rest.to_lowercase();
    if setting != "on" && setting != "off" {
        return refuse("usage", "Type chat on, or chat off.");
    }
    call.hall.chat = setting == "on";
    call.screen().notice("chat", format!("Chat is {setting}."));
    Ok(())
}
