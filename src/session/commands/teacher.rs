//! The commands that only the teacher has.

use super::player::show_code;
use crate::hall::{Policy, Role, activity, moderation};
use crate::ids::PlayerId;
use crate::name::Name;
use crate::protocol::{ErrorCode, Event, KickedList, KickedPlayer, Messages};
use crate::records::{Answer, Lookup, Query, Who};
use crate::session::context::{CommandContext, Handled, refuse};
use crate::text::list;

/// The player that the teacher means by `Ada` or `#12`.
fn target(context: &mut CommandContext<'_>, typed: &str) -> Handled<PlayerId> {
    let who = match typed.strip_prefix('#') {
        Some(number) => number.trim().parse().ok().map(|number| Who::Number(PlayerId(number))),
        None => Name::parse(typed).ok().map(|name| Who::Named(name.key())),
    };
    match who.map(|who| context.look_up(who)).transpose()? {
        Some(Lookup::Found(id)) if context.hall.players()[id].role() != Role::NamelessTeacher => {
            Ok(id)
        }
        _ => refuse(
            ErrorCode::NoSuchPlayer,
            "No player has that name or number. Type who for the list.",
        ),
    }
}

pub fn look(context: &mut CommandContext<'_>, _: PlayerId, name: &str) -> Handled {
    let id = target(context, name)?;
    let (player, mut out) = (&context.hall.players()[id], Messages::default());
    let name = player.name();
    if let Some((board, seeker)) = activity::board(context.hall, id) {
        board.show(seeker, &mut out);
        let moves = board.moves(seeker);
        let moves = if moves.is_empty() { "none yet".to_owned() } else { list(moves) };
        out.notice(Event::Watching, format!("That is the board of {name}. Moves: {moves}."));
    } else if let Some(record) = &player.last_result
        && let Some(board) = record.restore()
    {
        board.show_replay(record.seeker, &mut out);
        let news = format!("{name} has no board in play. That is their own replay of the last.");
        out.notice(Event::Watching, news);
    } else {
        return refuse(ErrorCode::NoBoard, format!("{name} has no board in play."));
    }
    context.screen().show_all(out);
    Ok(())
}

pub fn code(context: &mut CommandContext<'_>, _: PlayerId, name: &str) -> Handled {
    let player = target(context, name)?;
    show_code(context, player);
    Ok(())
}

pub fn rename(context: &mut CommandContext<'_>, me: PlayerId, name: &str) -> Handled {
    let player = target(context, name)?;
    let name = context.free_name()?;
    moderation::rename(context.hall, me, player, &name);
    Ok(())
}

pub fn kick(context: &mut CommandContext<'_>, me: PlayerId, name: &str) -> Handled {
    let player = target(context, name)?;
    Ok(moderation::kick(context.hall, me, player)?)
}

pub fn admit(context: &mut CommandContext<'_>, me: PlayerId, name: &str) -> Handled {
    let player = target(context, name)?;
    Ok(moderation::admit(context.hall, me, player)?)
}

pub fn kicked(context: &mut CommandContext<'_>, _: PlayerId, _: &str) -> Handled {
    let profiles = context.fetch(Query::Kicked { limit: 1000 }, |answer| match answer {
        Answer::Kicked(profiles) => Some(profiles),
        _ => None,
    })?;
    let players =
        profiles.into_iter().map(|profile| KickedPlayer { number: profile.id, name: profile.name });
    context.screen().show(&KickedList { players: players.collect() });
    Ok(())
}

pub fn lock(context: &mut CommandContext<'_>, _: PlayerId, _: &str) -> Handled {
    moderation::set_policy(context.hall, Policy { locked: true, ..context.hall.policy() });
    let news = "Locked: no new names. Players who are known can still rejoin.";
    context.screen().notice(Event::Locked, news);
    Ok(())
}

pub fn unlock(context: &mut CommandContext<'_>, _: PlayerId, _: &str) -> Handled {
    moderation::set_policy(context.hall, Policy { locked: false, ..context.hall.policy() });
    context.screen().notice(Event::Unlocked, "Unlocked: anyone can join.");
    Ok(())
}

pub fn chat(context: &mut CommandContext<'_>, _: PlayerId, setting: &str) -> Handled {
    let setting = setting.to_lowercase();
    if setting != "on" && setting != "off" {
        return refuse(ErrorCode::Usage, "Type chat on, or chat off.");
    }
    moderation::set_policy(context.hall, Policy { chat: setting == "on", ..context.hall.policy() });
    context.screen().notice(Event::Chat, format!("Chat is {setting}."));
    Ok(())
}
