//! Finding someone to play with: challenges, invitations to a room, and rematches.
//!
//! A challenge is a match in a room of its players' own. Finding a [`Pairing`] changes nothing, so
//! the store can be asked for the record between the two before [`begin`] is called.

use super::invitations::{self, Invitation, LIFETIME, Offer};
use super::match_events::with_match;
use super::{Room, hosting, membership, watching};
use crate::hall::Hall;
use crate::hall::activity::{self, Activity};
use crate::ids::{PlayerId, RoomCode};
use crate::matches::{Match, Plan};
use crate::protocol::{ErrorCode, Event, HeadToHead, Refusal, Skill, advised};
use crate::records::Opponents;
use crate::text::time;

/// Two who have agreed to a match.
pub struct Pairing {
    /// The first of them asked for it. The second may be the computer.
    pub players: [PlayerId; 2],
    pub opponents: Opponents,
    plan: Plan,
}

/// A match that one player asks for.
pub struct Challenge {
    pub rival: Rival,
    pub plan: Plan,
    pub is_rematch: bool,
}

#[derive(Clone, Copy)]
pub enum Rival {
    /// One who is connected.
    Player(PlayerId),
    /// Whoever has waited longest for the same match, or asks for it next.
    Anyone,
    Computer(Skill),
}

/// Checks a challenge. It gives a pairing if the rival has asked for the same match already, or is
/// the computer.
pub fn pair(hall: &Hall, me: PlayerId, challenge: &Challenge) -> Result<Option<Pairing>, Refusal> {
    activity::check_not_teacher(hall, me)?;
    check_not_at_match(hall, me)?;
    let plan = challenge.plan.clone();
    let is_answered = |theirs: &&Invitation| answers(hall, theirs, me, &plan);
    let answered = match challenge.rival {
        Rival::Computer(skill) => {
            activity::check_not_in_teachers_match(hall, me)?;
            let players = [me, PlayerId::COMPUTER];
            return Ok(Some(Pairing { players, opponents: Opponents::Computer(skill), plan }));
        }
        Rival::Anyone => {
            invitations::check(hall, me, None)?;
            let open = |theirs: &&Invitation| theirs.to.is_none() && theirs.from != me;
            hall.invitations.iter().filter(open).find(is_answered)
        }
        Rival::Player(rival) if rival == me => {
            let why = advised("You cannot challenge yourself.", "Try challenge computer.");
            return Err(Refusal::new(ErrorCode::NotAllowed, why));
        }
        Rival::Player(rival) => {
            activity::check_not_teacher(hall, rival)?;
            invitations::check(hall, me, Some(rival))?;
            hall.invitations.sent_by(rival).filter(is_answered)
        }
    };
    Ok(answered.and_then(|theirs| pairing_of(theirs, me)))
}

/// Checks that a player can say yes to an invitation, and gives a pairing if it is a challenge.
pub fn pair_with_sender(
    hall: &Hall,
    me: PlayerId,
    from: PlayerId,
) -> Result<Option<Pairing>, Refusal> {
    check_not_at_match(hall, me)?;
    Ok(hall.invitations.sent_by(from).and_then(|theirs| pairing_of(theirs, me)))
}

fn pairing_of(theirs: &Invitation, me: PlayerId) -> Option<Pairing> {
    let Offer::Challenge { plan, .. } = theirs.offer.clone() else { return None };
    Some(Pairing { players: [theirs.from, me], opponents: Opponents::Challenge, plan })
}

/// Sends a challenge that [`pair`] has checked, and has found no pairing for.
pub fn send_challenge(hall: &mut Hall, me: PlayerId, challenge: Challenge) -> Result<(), Refusal> {
    let Challenge { rival, plan, is_rematch } = challenge;
    let to = if let Rival::Player(rival) = rival { Some(rival) } else { None };
    let asked = match to.map(|rival| hall.players[rival].name()) {
        Some(name) if is_rematch => format!("You have asked {name} for a rematch."),
        Some(name) => format!("You have challenged {name}: {plan}."),
        None => format!("You will play the next player who asks for the same: {plan}."),
    };
    send(hall, me, to, Offer::Challenge { plan, is_rematch }, &asked)?;
    // Someone may have asked for another match, which is still there to be answered.
    invitations::show_again(hall, me);
    Ok(())
}

/// Asks a connected player into the room.
pub fn invite(hall: &mut Hall, me: PlayerId, guest: PlayerId) -> Result<(), Refusal> {
    let code = hall.rooms.code_of(me);
    let name = hall.players[guest].name();
    if code == RoomCode::Lobby {
        let advice = format!("Type create for a room of your own, or challenge {name} to play.");
        return Err(Refusal::new(ErrorCode::NotAllowed, advised("You are in the lobby.", advice)));
    }
    if hall.rooms.code_of(guest) == code {
        return Err(Refusal::new(ErrorCode::AlreadyThere, format!("{name} is here already.")));
    }
    invitations::check(hall, me, Some(guest))?;
    let asked = format!("You have invited {name} to this room.");
    send(hall, me, Some(guest), Offer::Room(code), &asked)
}

/// Says yes to an invitation to a room, which is the one that its sender is in.
pub fn accept_room(hall: &mut Hall, me: PlayerId, from: PlayerId) -> Result<(), Refusal> {
    invitations::accept(hall, from, me);
    membership::join(hall, me, Some(hall.rooms.code_of(from)))
}

/// Withdraws a player's invitation, and their request for a rematch.
pub fn cancel(hall: &mut Hall, me: PlayerId) -> Result<(), Refusal> {
    let had_asked_host = hall.rooms.set_asking_for_rematch(me, false);
    let news = match activity::awaited_by(hall, me) {
        Some(to) => format!("You are no longer waiting for {to}."),
        None if had_asked_host => "You are no longer asking for a rematch.".to_owned(),
        None => return Err(Refusal::new(ErrorCode::NoInvitation, "You have nothing to cancel.")),
    };
    invitations::withdraw(hall, me);
    hall.screen(me).notice(Event::Cancelled, news);
    Ok(())
}

/// Ends the player's challenge, which their rival wins.
pub fn resign(hall: &mut Hall, me: PlayerId) -> Result<(), Refusal> {
    if activity::unfinished_challenge(hall, me).is_none() {
        return Err(Refusal::new(ErrorCode::NoMatch, "You have no challenge to give up."));
    }
    with_match(hall, hall.rooms.code_of(me), |contest, now| contest.resign(me, now));
    Ok(())
}

/// Lets the challenge in a player's room go on, now that they are back after a restart.
pub(in crate::hall) fn go_on_after_restart(hall: &mut Hall, me: PlayerId) {
    let challenge = hall.rooms.room_of(me).running_challenge();
    let Some(contest) = challenge.filter(|contest| contest.is_paused()) else { return };
    let mut awaited = contest.first_players().into_iter().filter(|&id| contest.awaits(id));
    let are_all_back = awaited.all(|id| hall.connections.is_connected(id));
    with_match(hall, hall.rooms.code_of(me), |contest, now| {
        contest.go_on_after_restart(are_all_back, now);
    });
}

/// The challenge that would repeat the last one in a player's room. There is none if the room's
/// last match was no challenge.
pub fn rematch(hall: &Hall, me: PlayerId) -> Result<Option<Challenge>, Refusal> {
    let (last, words) = hosting::match_to_repeat(hall, me)?;
    let players = last.first_players();
    let rival = match last.opponents() {
        Opponents::Room => return Ok(None),
        _ if !players.contains(&me) => {
            let why =
                advised("That was a challenge between others.", "Type challenge for your own.");
            return Err(Refusal::new(ErrorCode::NoSeat, why));
        }
        Opponents::Computer(skill) => Rival::Computer(skill),
        Opponents::Challenge => {
            let is_rival = |&id: &PlayerId| id != me && hall.connections.is_connected(id);
            let Some(rival) = players.into_iter().find(is_rival) else {
                let advice = "Type who to find another, or challenge computer.";
                return Err(Refusal::new(
                    ErrorCode::NoSuchPlayer,
                    advised("Your rival has gone.", advice),
                ));
            };
            Rival::Player(rival)
        }
    };
    let plan = Plan::parse(&words, "challenge anyone", 2, &hall.config)?;
    Ok(Some(Challenge { rival, plan, is_rematch: true }))
}

/// A solo game is no obstacle, since it is set aside.
fn check_not_at_match(hall: &Hall, me: PlayerId) -> Result<(), Refusal> {
    activity::check_no_challenge(hall, me)?;
    if activity::of(hall, me) == Activity::Match {
        let why = advised("You are in a match.", "Finish it, or type menu to leave it first.");
        return Err(Refusal::new(ErrorCode::InGame, why));
    }
    Ok(())
}

/// Whether asking for `plan` is as good as saying yes to someone's invitation.
fn answers(hall: &Hall, theirs: &Invitation, me: PlayerId, plan: &Plan) -> bool {
    let Offer::Challenge { plan: offered, .. } = &theirs.offer else { return false };
    theirs.to.is_none_or(|to| to == me)
        && offered.words() == plan.words()
        && invitations::reason_to_lapse(hall, theirs).is_none()
}

/// Sends an invitation, and tells its sender what happens next. `asked` says what was sent.
fn send(
    hall: &mut Hall,
    me: PlayerId,
    to: Option<PlayerId>,
    offer: Offer,
    asked: &str,
) -> Result<(), Refusal> {
    invitations::send(hall, me, to, offer)?;
    let lifetime = time(LIFETIME);
    let next = match to {
        Some(to) if activity::of(hall, to) != Activity::Menu => {
            let name = hall.players[to].name();
            format!("{name} is in a game, and is asked when it ends, if that is within {lifetime}.")
        }
        _ => format!("That stands for {lifetime}, and you can play alone meanwhile."),
    };
    hall.screen(me)
        .notice(Event::Invited, advised(format!("{asked} {next}"), "Type cancel to withdraw it."));
    Ok(())
}

/// Starts a challenge, and takes its players to their boards. `stored` is the store's record of the
/// first against the second.
pub fn begin(hall: &mut Hall, pairing: Pairing, stored: HeadToHead) -> Result<(), Refusal> {
    let Pairing { players: pair @ [first, second], opponents, plan } = pairing;
    let players = if second == PlayerId::COMPUTER { &pair[..1] } else { &pair[..] };
    hall.journal.check_capacity()?;
    let record = latest_record(hall, pair, opponents, stored);
    let mut own_rooms = players.iter().map(|&id| hall.rooms.code_of(id));
    let code = match own_rooms.find(|&code| is_theirs_to_play_in(hall, code, players)) {
        Some(code) => code,
        None => membership::new_room(hall, first)?,
    };
    invitations::accept(hall, first, second);
    for &id in players {
        invitations::withdraw(hall, id);
        membership::move_for_challenge(hall, id, code);
    }
    hosting::open_match(hall, first, players, plan, opponents, record, players)?;
    watching::note_rematch(hall, code);
    Ok(())
}

/// The store may not have a challenge that has only just ended.
fn latest_record(
    hall: &Hall,
    [first, second]: [PlayerId; 2],
    opponents: Opponents,
    stored: HeadToHead,
) -> HeadToHead {
    let is_theirs = |last: &&Match| last.opponents() == opponents && last.seat(second).is_some();
    let last = hall.rooms.room_of(first).latest_match().filter(is_theirs);
    let known = last.and_then(|last| last.rivalry(first)).map(|rivalry| rivalry.record);
    known.filter(|known| known.matches() > stored.matches()).unwrap_or(stored)
}

/// Whether a challenge can be played in a room that exists: one that would close if these players
/// left it, or where they have just played each other.
fn is_theirs_to_play_in(hall: &Hall, code: RoomCode, players: &[PlayerId]) -> bool {
    let is_free = |room: &&Room| code != RoomCode::Lobby && room.running_match().is_none();
    let Some(room) = hall.rooms.get(code).filter(is_free) else { return false };
    let here = players.iter().filter(|&&id| hall.rooms.code_of(id) == code).count();
    let last = room.latest_match().map(Match::first_players).unwrap_or_default();
    let is_rematch = room.has_finished_challenge()
        && last.len() == players.len()
        && players.iter().all(|id| last.contains(id));
    room.members == here || is_rematch
}
