//! The commands that only the teacher has.

use std::cmp::Reverse;

use super::command::misused;
use super::player::show_code;
use super::reports;
use super::target::{split_at, target, whole_name};
use crate::hall::people::moderation;
use crate::hall::{Policy, activity, teach_page};
use crate::ids::PlayerId;
use crate::name::NameKey;
use crate::protocol::{
    Client, ErrorCode, Event, KickedList, Messages, Notice, PlayerList, advised,
};
use crate::records::{Answer, Profile, Query, Record, Search};
use crate::session::asking::Asking;
use crate::session::context::{Handled, refuse};
use crate::text::{count, list};

/// As many names as fit on one screen.
const MAX_FOUND: usize = 20;

pub fn look(mut asking: Asking<'_>, _: PlayerId, name: &str) -> Handled {
    let id = target(&mut asking, name)?;
    let last = match asking.hall.players()[id].last_result.as_deref() {
        Some(last) => Some(Record::clone(last)),
        None => reports::latest(&asking, id, 1)?.pop(),
    };
    let name = asking.hall.players()[id].name();
    let mut out = Messages::default();
    if let Some((board, seeker)) = activity::board(asking.hall, id) {
        board.show(seeker, &mut out);
        let moves = board.moves(seeker);
        let moves = if moves.is_empty() { "none yet".to_owned() } else { list(moves) };
        out.notice(Event::Watching, format!("That is the board of {name}. Moves: {moves}."));
    } else if let Some(record) = last
        && let Some(board) = record.restore()
    {
        board.show_replay(record.seeker, &mut out);
        let news = format!("{name} is not playing now. That is the replay of their last game.");
        out.notice(Event::Watching, news);
    } else {
        return refuse(ErrorCode::NoBoard, format!("{name} is not playing now."));
    }
    asking.done().screen().print_all(&out);
    Ok(())
}

pub fn code(mut asking: Asking<'_>, _: PlayerId, name: &str) -> Handled {
    let player = target(&mut asking, name)?;
    show_code(&mut asking.done(), player);
    Ok(())
}

pub fn reset(mut asking: Asking<'_>, _: PlayerId, name: &str) -> Handled {
    let player = target(&mut asking, name)?;
    let mut context = asking.done();
    moderation::replace_code(context.hall, player);
    let news = "The old code no longer works, and any student who used it is disconnected.";
    context.screen().show_unless_json(&Notice::new(Event::Advice, news));
    show_code(&mut context, player);
    Ok(())
}

pub fn history(mut asking: Asking<'_>, _: PlayerId, name: &str) -> Handled {
    let player = target(&mut asking, name)?;
    let weeks = reports::weeks(&asking, player)?;
    if asking.client() != Client::TeachersPage {
        return reports::show_history(asking, player, Some(weeks));
    }
    // The page shows a player's history beside the buttons for them.
    let actions = teach_page::actions(asking.hall, player, successor(&asking, player)?);
    let show = |asking: Asking<'_>| reports::show_history(asking, player, Some(weeks));
    asking.done_after(show)?.screen().send_data(&actions);
    Ok(())
}

/// Takes a name alone, or `NAME to NEW`. After that, `for good` retires the old name.
pub fn rename(mut asking: Asking<'_>, me: PlayerId, words: &str) -> Handled {
    let is_one_name = !whole_name(&mut asking, words)?.is_empty();
    let Some((old, new)) = split_at(words, "to").filter(|_| !is_one_name) else {
        let player = target(&mut asking, words)?;
        let name = asking.free_name()?;
        moderation::rename(asking.done().hall, me, player, &name, true);
        return Ok(());
    };
    let player = target(&mut asking, old)?;
    let for_good = before_ending(new, "for good");
    let name = asking.new_name(for_good.unwrap_or(new))?;
    let owners = asking.search(Search::sign_in(name.as_str()))?.players;
    if let Some(owner) = owners.into_iter().find(|&id| id != player) {
        let why = advised(
            format!("Player #{owner} already signs in with that name."),
            format!("If they are one person, type merge #{player} into #{owner}."),
        );
        return refuse(ErrorCode::NameTaken, why);
    }
    moderation::rename(asking.done().hall, me, player, &name, for_good.is_some());
    Ok(())
}

pub fn merge(mut asking: Asking<'_>, me: PlayerId, words: &str) -> Handled {
    let Some((from, into)) = split_at(words, "into") else {
        return misused("Type it like this: merge Ada2 into Ada");
    };
    if into.contains(" into ") {
        let why = advised(
            "That could be read in two ways.",
            "Use the players' numbers: merge #12 into #3",
        );
        return refuse(ErrorCode::Ambiguous, why);
    }
    let from = target(&mut asking, from)?;
    let into = target(&mut asking, into)?;
    let overlap = asking.fetch(Query::Overlap { from, into }, Answer::try_as_overlap)?;
    Ok(moderation::merge(asking.done().hall, me, from, into, &overlap)?)
}

/// Takes a name, and then `confirm` to go ahead.
pub fn forget(mut asking: Asking<'_>, _: PlayerId, words: &str) -> Handled {
    let namesake = whole_name(&mut asking, words)?.pop();
    let id = match (before_ending(words, "confirm"), namesake) {
        (Some(name), None) => {
            let id = target(&mut asking, name)?;
            return Ok(moderation::forget(asking.done().hall, id)?);
        }
        // "Confirm" may be the end of a name. So this only warns, and gives a number to confirm by.
        _ => target(&mut asking, words)?,
    };
    let results = reports::weeks(&asking, id)?.iter().map(|week| week.boards as usize).sum();
    let has_bot = !asking.load_bots(id)?.is_empty();
    let profile = asking.hall.players()[id].profile();
    let mut erased = vec!["their name and code".to_owned()];
    if profile.student().is_some() {
        erased.push("their id, e-mail and section".to_owned());
    }
    erased.push(count(results, "result"));
    if has_bot {
        erased.push("their bot and its results".to_owned());
    }
    let warning = format!(
        "This would erase #{id} {} for good: {}. Logs and backups are not touched.",
        profile.name,
        list(erased)
    );
    let news = advised(warning, format!("To go ahead, type forget #{id} confirm"));
    asking.done().screen().notice(Event::Confirm, news);
    Ok(())
}

/// The words before `ending`, if they end with it.
fn before_ending<'a>(words: &'a str, ending: &str) -> Option<&'a str> {
    let (before, last) = words.split_at_checked(words.len().checked_sub(ending.len())?)?;
    let is_ending = before.ends_with(' ') && last.eq_ignore_ascii_case(ending);
    is_ending.then(|| before.trim())
}

/// Lists the players, here or not, whose names contain these letters.
pub fn players(asking: Asking<'_>, _: PlayerId, letters: &str) -> Handled {
    let part = NameKey::of(letters);
    let query = Query::NameContains { part: part.clone(), limit: MAX_FOUND as u32 + 1 };
    let stored = asking.fetch(query, Answer::try_as_name_contains)?;
    // Each is paired with whether the letters are their whole name.
    let mut found: Vec<(&Profile, bool)> =
        stored.iter().map(|profile| (profile, profile.name.key() == part)).collect();
    // Players with no result are not in the store.
    for (key, player) in asking.hall.players().with_keys() {
        if !player.is_teacher() && key.as_str().contains(part.as_str()) {
            found.push((player.profile(), *key == part));
        }
    }
    found.sort_by_key(|&(profile, is_whole)| Reverse((is_whole, profile.id)));
    found.dedup_by_key(|(profile, _)| profile.id);
    let more = found.len() > MAX_FOUND;
    let players = found.into_iter().take(MAX_FOUND).map(|(profile, _)| profile.for_teacher());
    let list = PlayerList { players: players.collect(), more };
    asking.done().screen().show(&list);
    Ok(())
}

pub fn kick(mut asking: Asking<'_>, me: PlayerId, name: &str) -> Handled {
    let player = target(&mut asking, name)?;
    Ok(moderation::kick(asking.done().hall, me, player)?)
}

pub fn drop_student(mut asking: Asking<'_>, me: PlayerId, name: &str) -> Handled {
    let player = target(&mut asking, name)?;
    Ok(moderation::drop_student(asking.done().hall, me, player)?)
}

pub fn admit(mut asking: Asking<'_>, me: PlayerId, name: &str) -> Handled {
    let player = target(&mut asking, name)?;
    let successor = successor(&asking, player)?;
    Ok(moderation::admit(asking.done().hall, me, player, successor.as_ref())?)
}

/// The listed student who has the id of this player, if they have been dropped.
fn successor(asking: &Asking<'_>, player: PlayerId) -> Handled<Option<Profile>> {
    if !asking.hall.players()[player].profile().is_dropped() {
        return Ok(None);
    }
    asking.fetch(Query::Successor(player), Answer::try_as_successor)
}

pub fn kicked(asking: Asking<'_>, _: PlayerId, _: &str) -> Handled {
    let profiles = asking.fetch(Query::Kicked { limit: 1000 }, Answer::try_as_kicked)?;
    let players = profiles.iter().map(Profile::for_teacher);
    asking.done().screen().show(&KickedList { players: players.collect() });
    Ok(())
}

pub fn lock(asking: Asking<'_>, _: PlayerId, _: &str) -> Handled {
    let mut context = asking.done();
    moderation::set_policy(context.hall, Policy { locked: true, ..context.hall.policy() });
    let news =
        "Locked: only players who have joined before, or are on the class list, can sign in.";
    context.screen().notice(Event::Locked, news);
    Ok(())
}

pub fn unlock(asking: Asking<'_>, _: PlayerId, _: &str) -> Handled {
    let mut context = asking.done();
    moderation::set_policy(context.hall, Policy { locked: false, ..context.hall.policy() });
    context.screen().notice(Event::Unlocked, "Unlocked: anyone can join.");
    Ok(())
}

pub fn chat(asking: Asking<'_>, _: PlayerId, setting: &str) -> Handled {
    let setting = setting.to_lowercase();
    if setting != "on" && setting != "off" {
        return misused("Type chat on, or chat off.");
    }
    let mut context = asking.done();
    moderation::set_policy(context.hall, Policy { chat: setting == "on", ..context.hall.policy() });
    context.screen().notice(Event::Chat, format!("Chat is {setting}."));
    Ok(())
}
