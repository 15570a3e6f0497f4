//! What only the teacher can do. The caller has checked the teacher's authority, and has loaded
//! the bots of any player that it names, since what happens to a player happens to their bots.

use std::sync::Arc;
use std::time::Duration;

use tracing::info;

use super::{guessing, presence};
use crate::hall::rooms::match_events::{with_match, with_matches_of};
use crate::hall::rooms::membership;
use crate::hall::saving::{erasures, storage};
use crate::hall::{Hall, Policy, Room, activity, saving};
use crate::ids::{PlayerId, RoomCode};
use crate::name::Name;
use crate::protocol::{CloseReason, ErrorCode, Event, PlayerKind, Refusal, Wording, advised};
use crate::records::{Change, Guesses, Kind, Overlap, Profile};
use crate::secret::Secret;
use crate::text::{list, time};

/// Gives a player's connection the teacher's authority, in place of any seat.
pub fn promote(hall: &mut Hall, id: PlayerId) {
    hall.players.set_teacher(id, true);
    remove_from_matches(hall, id);
    let news = advised("You are the teacher, on this connection.", "Type help for your commands.");
    hall.screen(id).notice(Event::Teacher, news);
    membership::show_room(hall, id);
    if let Some(section) = &hall.section {
        let news =
            advised(format!("This lesson is for {section}."), "Type section for the others.");
        hall.screen(id).notice(Event::Section, news);
    }
    membership::mention_closed_match(hall, id);
    presence::explain_restart_pause(hall, id);
    guessing::show_targets(hall, id);
    if let Some(warning) = storage::warning_for(hall.journal.storage()) {
        hall.storage_notice.is_open = true;
        hall.screen(id).show(&warning);
    }
}

/// Changes the lock, or the chat setting.
pub fn set_policy(hall: &mut Hall, policy: Policy) {
    hall.policy = policy;
}

/// Gives a player a name that is free. If the old one is `retired`, nobody may take it again.
pub fn rename(hall: &mut Hall, teacher: PlayerId, id: PlayerId, name: &Name, retired: bool) {
    let old = hall.players[id].name().key();
    // A change of capitals leaves no old name.
    let is_new_name = old != name.key();
    let fate = match (is_new_name, retired) {
        (false, _) => "",
        (true, true) => " Nobody can take the old name.",
        (true, false) => " The old name is not reserved.",
    };
    if is_new_name && retired {
        hall.players.retire(old.clone(), id);
        hall.journal.add(Change::Retired(old, id));
    }
    set_name(hall, id, name);
    hall.screen(teacher).notice(Event::Renamed, format!("#{id} is now {name}.{fate}"));
}

/// Gives a player a name that is free, names their bots after it, and tells them.
pub(super) fn set_name(hall: &mut Hall, id: PlayerId, name: &Name) {
    hall.players.rename(id, name);
    for bot in hall.players.bots_of(id) {
        // A name that ends in the bot's own number is very unlikely to be taken in the store.
        let name = name.of_bot().with_number(bot.0.unsigned_abs() as usize);
        if hall.players.named(&name).is_none() {
            hall.players.rename(bot, &name);
            save_everywhere(hall, bot);
            presence::welcome(hall, bot, false);
        }
    }
    info!(player_id = id.0, name = name.as_str(), "renamed");
    hall.screen(id).notice(Event::Renamed, "The teacher has given you a new name.");
    presence::welcome(hall, id, false);
    save_everywhere(hall, id);
}

pub fn check_kick(hall: &Hall, id: PlayerId) -> Result<(), Refusal> {
    check_not_teacher(hall, id)?;
    if hall.players[id].profile().kicked {
        let why = format!("{} has been removed already.", hall.players[id].name());
        return Err(Refusal::new(ErrorCode::Kicked, advised(why, how_to_admit(id))));
    }
    Ok(())
}

fn how_to_admit(id: PlayerId) -> String {
    format!("Type admit #{id} to let them back in.")
}

/// Removes a player, and keeps their results.
pub fn kick(hall: &mut Hall, teacher: PlayerId, id: PlayerId) -> Result<(), Refusal> {
    check_kick(hall, id)?;
    let name = hall.players[id].name().clone();
    for id in with_bots(hall, id) {
        hall.players.profile_mut(id).kicked = true;
        send_away(hall, id);
    }
    let news = format!(
        "{name} is removed. Their results are kept, but are left out of all standings until you \
         admit them, so others' ranks in past matches may rise."
    );
    let news = advised(news, how_to_admit(id));
    hall.screen(teacher).notice(Event::Kicked, news);
    Ok(())
}

pub fn check_drop(hall: &Hall, id: PlayerId) -> Result<(), Refusal> {
    let name = hall.players[id].name();
    check_not_teacher(hall, id)?;
    if hall.players[id].profile().is_dropped() {
        let why = advised(format!("{name} has been dropped already."), how_to_admit(id));
        return Err(Refusal::new(ErrorCode::Kicked, why));
    }
    if hall.players[id].profile().student().is_none() {
        let why = format!("{name} is not on the class list.");
        let advice = format!("Type kick #{id} to remove them from the server.");
        return Err(Refusal::new(ErrorCode::NotAllowed, advised(why, advice)));
    }
    Ok(())
}

/// Takes a student off the class list, and keeps their results.
pub fn drop_student(hall: &mut Hall, teacher: PlayerId, id: PlayerId) -> Result<(), Refusal> {
    check_drop(hall, id)?;
    let name = hall.players[id].name().clone();
    take_off_list(hall, id);
    let news = format!("{name} is off the class list, and cannot sign in. Their results are kept.");
    hall.screen(teacher).notice(Event::Kicked, advised(news, how_to_admit(id)));
    Ok(())
}

/// Drops a listed student, and sends them and their bots away.
pub(super) fn take_off_list(hall: &mut Hall, id: PlayerId) {
    let Kind::Listed(student) = hall.players[id].profile().kind.clone() else { return };
    hall.players.set_kind(id, Kind::Dropped(student));
    for id in with_bots(hall, id) {
        send_away(hall, id);
    }
}

/// Saves a player who may no longer sign in, and ends whatever they are doing.
fn send_away(hall: &mut Hall, id: PlayerId) {
    save_everywhere(hall, id);
    if !hall.players[id].is_teacher() {
        remove_from_matches(hall, id);
        disconnect(hall, id, CloseReason::Kicked);
        presence::release(hall, id);
    }
}

/// `successor` is the listed student who has the id of this dropped one, if any does.
pub fn check_admit(hall: &Hall, id: PlayerId, successor: Option<&Profile>) -> Result<(), Refusal> {
    let name = hall.players[id].name();
    if !hall.players[id].profile().is_removed() {
        let why = format!("{name} was not kicked or dropped.");
        return Err(Refusal::new(ErrorCode::NotKicked, why));
    }
    if let Some(other) = successor {
        let why = advised(
            format!("{} now has the student id that {name} had.", other.name),
            format!("Type drop #{} first, or import a list that gives each their own.", other.id),
        );
        return Err(Refusal::new(ErrorCode::NotAllowed, why));
    }
    Ok(())
}

/// Undoes a kick, and a drop. `successor` is as for [`check_admit`].
pub fn admit(
    hall: &mut Hall,
    teacher: PlayerId,
    id: PlayerId,
    successor: Option<&Profile>,
) -> Result<(), Refusal> {
    check_admit(hall, id, successor)?;
    let name = hall.players[id].name().clone();
    let profile = hall.players[id].profile();
    if let Kind::Dropped(mut student) = profile.kind.clone() {
        Arc::make_mut(&mut student).listed_at = hall.now.wall;
        hall.players.set_kind(id, Kind::Listed(student));
    }
    for id in with_bots(hall, id) {
        hall.players.profile_mut(id).kicked = false;
        save_everywhere(hall, id);
        for code in rooms_with_seat(hall, id) {
            with_match(hall, code, |contest, _| contest.readmit(id));
        }
    }
    let mut news = format!("{name} may rejoin.");
    for code in rooms_with_seat(hall, id) {
        let Some(contest) = hall.rooms.running_match(code) else { continue };
        let verdict = if contest.admits(id).is_ok() { "can" } else { "cannot" };
        news += &format!(" They {verdict} go on with match {}.", contest.id());
    }
    let advice = format!("Type code #{id} to see the code that they need.");
    hall.screen(teacher).notice(Event::Admitted, advised(news, advice));
    Ok(())
}

/// Gives a player a new rejoin code, and disconnects whoever came in with the old one. Their SSH
/// keys go too, since whoever had the code could have linked one.
pub fn replace_code(hall: &mut Hall, id: PlayerId) {
    for id in with_bots(hall, id) {
        let profile = hall.players.profile_mut(id);
        profile.code = Secret::rejoin_code(&mut hall.secret_rng);
        profile.credentials.guesses = Guesses::default();
        profile.credentials.ssh_keys.clear();
        save_everywhere(hall, id);
        if !hall.players[id].is_teacher() {
            disconnect(hall, id, CloseReason::Reset);
        }
    }
}

/// The room of the match in which a player can be given more time.
pub fn check_extend_seat(hall: &Hall, id: PlayerId) -> Result<RoomCode, Refusal> {
    let seated = activity::seated_matches(hall, id).filter(|(_, contest)| contest.awaits(id));
    let Some((code, contest)) = seated.max_by_key(|(_, contest)| contest.id()) else {
        let why = format!("{} has no boards left to play in a match.", hall.players[id].name());
        return Err(Refusal::new(ErrorCode::NoSeat, why));
    };
    if !contest.is_timed_for(id) {
        return Err(Refusal::new(ErrorCode::NoLimit, "That player has no time limit to extend."));
    }
    Ok(code)
}

/// Gives a player's seat in a running match more time.
pub fn extend_seat(
    hall: &mut Hall,
    teacher: PlayerId,
    id: PlayerId,
    more: Duration,
) -> Result<(), Refusal> {
    let code = check_extend_seat(hall, id)?;
    let name = hall.players[id].name().clone();
    with_match(hall, code, |contest, now| contest.extend_seat(id, more, now));
    let more = time(more);
    hall.screen(id).notice(Event::Extended, format!("The teacher has given you {more} more."));
    hall.screen(teacher).notice(Event::Extended, format!("{name} has {more} more."));
    Ok(())
}

/// The kinds of player that one of this kind can be merged into. Nobody loses their place on the
/// class list by a merge, or their details from it.
pub fn heirs_of(kind: PlayerKind) -> &'static [PlayerKind] {
    match kind {
        PlayerKind::Guest => &[PlayerKind::Guest, PlayerKind::Listed, PlayerKind::Dropped],
        PlayerKind::Dropped => &[PlayerKind::Listed, PlayerKind::Dropped],
        PlayerKind::Listed => &[PlayerKind::Listed],
        PlayerKind::Bot => &[PlayerKind::Bot],
    }
}

/// Why the kinds of these two players forbid a merge.
fn why_no_heir(old: &Profile, new: &Profile) -> Wording {
    let (from, into) = (old.id, new.id);
    if old.owner().is_some() || new.owner().is_some() {
        "A student and a student's bot cannot be merged.".into()
    } else if new.is_dropped() {
        advised(
            format!(
                "{} was dropped, so that would take {} off the class list.",
                new.name, old.name
            ),
            format!("Type merge #{into} into #{from}, or first admit #{into}."),
        )
    } else {
        advised(
            format!("{} is from the class list, and {} is a guest.", old.name, new.name),
            format!("Type merge #{into} into #{from} to join them."),
        )
    }
}

/// Moves one player's results to another, and removes the first. The store settles what they both
/// played, and `overlap` is for telling the teacher how.
pub fn merge(
    hall: &mut Hall,
    teacher: PlayerId,
    from: PlayerId,
    into: PlayerId,
    overlap: &Overlap,
) -> Result<(), Refusal> {
    let old = hall.players[from].profile().clone();
    let new = hall.players[into].name().clone();
    if from == into {
        return Err(Refusal::new(
            ErrorCode::Usage,
            "Those are the same player. Name two different ones.",
        ));
    }
    let heir = hall.players[into].profile();
    if !heirs_of((&old.kind).into()).contains(&(&heir.kind).into()) {
        return Err(Refusal::new(ErrorCode::NotAllowed, why_no_heir(&old, heir)));
    }
    check_removable(hall, from)?;
    let mut news = vec![format!("{} is gone, and {new} has their results.", old.name)];
    news.extend(describe_overlap(overlap, [(from, &old.name), (into, &new)]));
    // With two bots, a student would have two attempts at a match.
    let bots = hall.players.bots_of(from);
    if let Some(&heirs_bot) = hall.players.bots_of(into).first()
        && !bots.is_empty()
    {
        for bot in bots {
            hand_over(hall, bot, heirs_bot);
        }
        news.push("Their bots are merged in the same way.".to_owned());
    }
    hand_over(hall, from, into);
    hall.screen(teacher).notice(Event::Merged, news.join(" "));
    Ok(())
}

/// Gives all that one player has to another, and erases the first.
fn hand_over(hall: &mut Hall, from: PlayerId, into: PlayerId) {
    let done = std::mem::take(&mut hall.players.get_mut(from).homework_done);
    for (homework, boards) in done {
        hall.players.get_mut(into).add_homework_done(homework, boards);
    }
    for bot in hall.players.bots_of(from) {
        hall.players.set_kind(bot, Kind::Bot(into));
        saving::save_profile(hall, bot);
    }
    saving::save_profile(hall, into);
    let heir = hall.players[into].profile().clone();
    for code in rooms_with_seat(hall, from) {
        // If both have a seat, the store keeps the better, and needs the latest scores for that.
        let unsaved = with_match(hall, code, |contest, _| contest.take_changes(code));
        for change in unsaved.unwrap_or_default() {
            hall.journal.add(change);
        }
        with_match(hall, code, |contest, _| contest.give_seat(from, &heir));
    }
    hall.players.get_mut(into).last_result = None;
    erase(hall, from, CloseReason::Merged, Change::Merged { from, into });
}

fn describe_overlap(overlap: &Overlap, players: [(PlayerId, &Name); 2]) -> Vec<String> {
    let mut sentences = Vec::new();
    for (player, name) in players {
        let won = overlap.matches.iter().filter(|(_, better)| *better == player);
        let matches: Vec<String> = won.map(|(id, _)| format!("match {id}")).collect();
        if !matches.is_empty() {
            let matches = list(matches);
            sentences.push(format!("Both played {matches}, where the attempt of {name} counts."));
        }
    }
    for &(id, done, set) in &overlap.homework {
        sentences.push(if done > set {
            format!("For homework {id}, the best {set} of their {done} boards count.")
        } else {
            format!("For homework {id}, all {done} of their boards count.")
        });
    }
    sentences
}

/// Erases a player and their bots, with every result.
pub fn forget(hall: &mut Hall, id: PlayerId) -> Result<(), Refusal> {
    check_removable(hall, id)?;
    for id in with_bots(hall, id) {
        for code in rooms_with_seat(hall, id) {
            with_match(hall, code, |contest, _| contest.drop_seat(id));
        }
        erase(hall, id, CloseReason::Forgotten, Change::Forgotten(id));
    }
    erasures::begin(hall, id);
    Ok(())
}

/// Refuses to merge or forget a teacher, or a player whose seat a running match still needs. Their
/// bots count too.
pub fn check_removable(hall: &Hall, id: PlayerId) -> Result<(), Refusal> {
    for id in with_bots(hall, id) {
        check_not_teacher(hall, id)?;
        for code in rooms_with_seat(hall, id) {
            if let Some(contest) = hall.rooms.running_match(code) {
                let why = format!(
                    "{} is playing in match {}, in {}. Try again when that has ended.",
                    hall.players[id].name(),
                    contest.id(),
                    code.described()
                );
                return Err(Refusal::new(ErrorCode::MatchRunning, why));
            }
        }
    }
    Ok(())
}

fn check_not_teacher(hall: &Hall, id: PlayerId) -> Result<(), Refusal> {
    if hall.players[id].is_teacher() {
        return Err(Refusal::new(ErrorCode::NotAllowed, "That cannot be done to a teacher."));
    }
    Ok(())
}

/// Takes a player out of the hall for good. `change` says what becomes of their rows.
fn erase(hall: &mut Hall, id: PlayerId, reason: CloseReason, change: Change) {
    // A player with unsaved changes stays in memory, which the steps below rely on.
    saving::save_profile(hall, id);
    disconnect(hall, id, reason);
    presence::release(hall, id);
    let heir = if let Change::Merged { into, .. } = change { Some(into) } else { None };
    match heir {
        Some(heir) => hall.solo_games.give_kept_games(id, heir),
        None => hall.solo_games.unload(id),
    }
    hall.players.erase(id);
    hall.slips_edition += 1;
    for assignment in hall.assignments.iter_mut() {
        let students = &mut assignment.deadlines.students;
        let Some(deadline) = students.remove(&id) else { continue };
        if let Some(heir) = heir
            && students.get(&heir).is_none_or(|own| own.due < deadline.due)
        {
            students.insert(heir, deadline);
        }
        hall.journal.add(assignment.save(false));
    }
    hall.journal.add(change);
}

fn with_bots(hall: &Hall, id: PlayerId) -> Vec<PlayerId> {
    let mut everyone = vec![id];
    everyone.extend(hall.players.bots_of(id));
    everyone
}

fn disconnect(hall: &mut Hall, id: PlayerId, reason: CloseReason) {
    if let Some(connection) = hall.connections.of_player(id) {
        presence::close(hall, connection, reason);
    }
}

fn remove_from_matches(hall: &mut Hall, id: PlayerId) {
    with_matches_of(hall, id, |contest, now| contest.remove(id, now));
    with_matches_of(hall, id, |contest, _| contest.withdraw(id));
}

/// It looks in every room, since a player who was loaded from the store remembers no seats.
fn rooms_with_seat(hall: &Hall, id: PlayerId) -> Vec<RoomCode> {
    let has_seat = |room: &Room| room.latest_match().and_then(|contest| contest.seat(id)).is_some();
    hall.rooms.iter().filter(|(_, room)| has_seat(room)).map(|(code, _)| code).collect()
}

/// Saves a changed profile, and brings the standings into line with it.
fn save_everywhere(hall: &mut Hall, id: PlayerId) {
    let profile = hall.players[id].profile().clone();
    for code in rooms_with_seat(hall, id) {
        with_match(hall, code, |contest, _| contest.update_player(&profile));
    }
    hall.slips_edition += 1;
    saving::save_profile(hall, id);
}
