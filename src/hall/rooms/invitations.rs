//! The invitations that are out, and the rules that keep them from disturbing anyone.
//!
//! They are not stored: a restart disconnects both sides, and so would end them anyway.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::Duration;

use crate::clock::Uptime;
use crate::hall::Hall;
use crate::hall::activity::{self, Activity};
use crate::ids::{PlayerId, RoomCode};
use crate::matches::Plan;
use crate::protocol::{self, ErrorCode, Event, InvitationKind, Refusal, advised};
use crate::text::time;

pub(super) const LIFETIME: Duration = Duration::from_secs(120);
/// How long a player must wait to ask again, after a no or after asking too often.
const REST: Duration = Duration::from_secs(60);
/// Asking one player this many times, with no answer, earns that wait.
const MAX_ASKS: u32 = 3;

#[derive(Clone)]
pub enum Offer {
    Challenge { plan: Plan, is_rematch: bool },
    Room(RoomCode),
}

#[derive(Clone)]
pub struct Invitation {
    pub from: PlayerId,
    /// `None` is a challenge to anyone who asks for the same match.
    pub to: Option<PlayerId>,
    pub offer: Offer,
    sent: Uptime,
    /// Its target has been told of it.
    is_shown: bool,
}

impl Invitation {
    pub fn time_left(&self, now: Uptime) -> Duration {
        self.sent + LIFETIME - now
    }
}

/// How often one player has asked another lately.
struct Asks {
    count: u32,
    latest: Uptime,
}

/// Invitations are numbered in the order that they were sent.
type Number = u64;

/// A player has at most one invitation out.
#[derive(Default)]
pub struct Invitations {
    by_number: BTreeMap<Number, Invitation>,
    by_sender: HashMap<PlayerId, Number>,
    by_target: BTreeSet<(PlayerId, Number)>,
    /// The key is a sender and a target.
    asks: HashMap<(PlayerId, PlayerId), Asks>,
    last_number: Number,
}

impl Invitations {
    pub fn sent_by(&self, sender: PlayerId) -> Option<&Invitation> {
        self.by_number.get(self.by_sender.get(&sender)?)
    }

    /// Those that name this player, the oldest first.
    pub fn sent_to(&self, target: PlayerId) -> impl DoubleEndedIterator<Item = &Invitation> {
        let numbers = self.by_target.range((target, 0)..=(target, Number::MAX));
        numbers.map(|(_, number)| &self.by_number[number])
    }

    fn senders_to(&self, target: PlayerId) -> Vec<PlayerId> {
        self.sent_to(target).map(|invitation| invitation.from).collect()
    }

    /// The oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Invitation> {
        self.by_number.values()
    }

    /// Adds an invitation from a player who has none out.
    fn add(&mut self, invitation: Invitation) {
        self.last_number += 1;
        self.by_sender.insert(invitation.from, self.last_number);
        if let Some(target) = invitation.to {
            self.by_target.insert((target, self.last_number));
        }
        self.by_number.insert(self.last_number, invitation);
    }

    fn remove(&mut self, sender: PlayerId) -> Option<Invitation> {
        let number = self.by_sender.remove(&sender)?;
        let invitation = self.by_number.remove(&number)?;
        if let Some(target) = invitation.to {
            self.by_target.remove(&(target, number));
        }
        Some(invitation)
    }

    /// Marks a player's invitations as shown or not, and gives those for which that is a change.
    fn set_shown(&mut self, target: PlayerId, is_shown: bool) -> Vec<Invitation> {
        let mut changed = Vec::new();
        for (_, number) in self.by_target.range((target, 0)..=(target, Number::MAX)) {
            if let Some(invitation) = self.by_number.get_mut(number)
                && invitation.is_shown != is_shown
            {
                invitation.is_shown = is_shown;
                changed.push(invitation.clone());
            }
        }
        changed
    }

    /// How long a player must still wait before asking another.
    fn rest_left(&self, from: PlayerId, to: PlayerId, now: Uptime) -> Duration {
        match self.asks.get(&(from, to)) {
            Some(asks) if asks.count >= MAX_ASKS => asks.latest + REST - now,
            _ => Duration::ZERO,
        }
    }
}

/// Refuses an invitation that would disturb a class. It is checked again until it is answered.
pub(in crate::hall) fn check(
    hall: &Hall,
    from: PlayerId,
    to: Option<PlayerId>,
) -> Result<(), Refusal> {
    if !hall.policy.chat {
        let why = "The teacher has switched chat off, and that stops invitations too.";
        return Err(Refusal::new(ErrorCode::ChatOff, why));
    }
    activity::check_not_in_teachers_match(hall, from)?;
    if let Some(to) = to
        && activity::is_in_teachers_match(hall, to)
    {
        let why = format!("{} has not finished the teacher's match.", hall.players[to].name());
        return Err(Refusal::new(ErrorCode::MatchRunning, why));
    }
    Ok(())
}

/// Sends an invitation that has passed [`check`], in place of any that its sender has out.
pub(super) fn send(
    hall: &mut Hall,
    from: PlayerId,
    to: Option<PlayerId>,
    offer: Offer,
) -> Result<(), Refusal> {
    let now = hall.now.uptime;
    if let Some(to) = to {
        let left = hall.invitations.rest_left(from, to, now);
        if !left.is_zero() {
            let why = format!("You can ask {} again in {}.", hall.players[to].name(), time(left));
            return Err(Refusal::new(ErrorCode::TooSoon, why));
        }
        let asks =
            hall.invitations.asks.entry((from, to)).or_insert(Asks { count: 0, latest: now });
        asks.count += 1;
        asks.latest = now;
    }
    withdraw(hall, from);
    hall.invitations.add(Invitation { from, to, offer, sent: now, is_shown: false });
    if let Some(to) = to {
        show_waiting(hall, to);
    }
    Ok(())
}

/// Who sent the latest invitation to a player that still stands. With `named`, only theirs will do.
pub fn find_sender(
    hall: &Hall,
    me: PlayerId,
    named: Option<PlayerId>,
) -> Result<PlayerId, Refusal> {
    let is_meant = |invitation: &&Invitation| {
        named.is_none_or(|named| invitation.from == named)
            && reason_to_lapse(hall, invitation).is_none()
    };
    if let Some(invitation) = hall.invitations.sent_to(me).rfind(is_meant) {
        return Ok(invitation.from);
    }
    let why = match named {
        Some(named) => format!("You have no invitation from {}.", hall.players[named].name()),
        None => "You have no invitation.".to_owned(),
    };
    Err(Refusal::new(ErrorCode::NoInvitation, advised(why, "Type challenge to send one.")))
}

/// Takes away an invitation that has been accepted.
pub(super) fn accept(hall: &mut Hall, from: PlayerId, by: PlayerId) {
    hall.invitations.remove(from);
    hall.invitations.asks.remove(&(from, by));
}

pub fn decline(hall: &mut Hall, from: PlayerId, by: PlayerId) {
    hall.invitations.remove(from);
    hall.invitations.asks.insert((from, by), Asks { count: MAX_ASKS, latest: hall.now.uptime });
    let news = format!("{} says no, for now.", hall.players[by].name());
    hall.screen(from).notice(Event::Declined, news);
    let news = format!("You have said no to {}.", hall.players[from].name());
    hall.screen(by).notice(Event::Declined, news);
}

/// Shows a player who is in no game the invitations that they have not seen.
pub(in crate::hall) fn show_waiting(hall: &mut Hall, id: PlayerId) {
    if hall.invitations.sent_to(id).all(|invitation| invitation.is_shown)
        || activity::of(hall, id) != Activity::Menu
    {
        return;
    }
    for from in hall.invitations.senders_to(id) {
        lapse_if_stale(hall, from);
    }
    for invitation in hall.invitations.set_shown(id, true) {
        let message = describe(hall, &invitation);
        hall.screen(id).show(&message);
    }
}

/// Makes [`show_waiting`] show a player's invitations once more.
pub(in crate::hall) fn show_again(hall: &mut Hall, id: PlayerId) {
    hall.invitations.set_shown(id, false);
}

fn describe(hall: &Hall, invitation: &Invitation) -> protocol::Invitation {
    let kind = match &invitation.offer {
        Offer::Room(_) => InvitationKind::Room,
        Offer::Challenge { plan, is_rematch } => InvitationKind::Challenge {
            game: plan.rules.about().id,
            mode: plan.mode,
            boards: plan.boards,
            description: plan.to_string(),
            is_rematch: *is_rematch,
        },
    };
    protocol::Invitation { from: hall.players[invitation.from].name().clone(), kind }
}

/// Takes back a player's invitation, if they have one out. A target who saw it is told, unless they
/// are in a game.
pub(super) fn withdraw(hall: &mut Hall, from: PlayerId) {
    if let Some(invitation) = hall.invitations.remove(from)
        && let Some(to) = invitation.to
        && invitation.is_shown
        && activity::of(hall, to) == Activity::Menu
    {
        let news = format!("The invitation from {} has ended.", hall.players[from].name());
        hall.screen(to).notice(Event::Lapsed, news);
    }
}

/// A rematch is offered in a room, so whoever leaves that takes the offer back.
pub(super) fn withdraw_rematch(hall: &mut Hall, from: PlayerId) {
    let offer = hall.invitations.sent_by(from).map(|invitation| &invitation.offer);
    if matches!(offer, Some(Offer::Challenge { is_rematch: true, .. })) {
        withdraw(hall, from);
    }
}

/// Warns a player who is starting a solo game that their challenge can take them out of it.
pub(in crate::hall) fn remind_sender(hall: &mut Hall, from: PlayerId) {
    let offer = hall.invitations.sent_by(from).map(|invitation| &invitation.offer);
    if let (Some(Offer::Challenge { .. }), Some(to)) = (offer, activity::awaited_by(hall, from)) {
        let news = format!("Your challenge to {to} is still open, and starts if it is accepted.");
        hall.screen(from).notice(Event::Invited, advised(news, "Type cancel to withdraw it."));
    }
}

/// Ends the invitations to and from a player who is disconnecting.
pub(in crate::hall) fn end_all_of(hall: &mut Hall, id: PlayerId) {
    withdraw(hall, id);
    for from in hall.invitations.senders_to(id) {
        hall.invitations.remove(from);
        let why = format!("{} has left.", hall.players[id].name());
        tell_of_end(hall, from, &why);
    }
}

/// Ends the invitations that no longer stand, and forgets old asks.
pub(in crate::hall) fn tick(hall: &mut Hall) {
    let now = hall.now.uptime;
    hall.invitations.asks.retain(|_, asks| now - asks.latest < REST);
    let senders: Vec<PlayerId> =
        hall.invitations.iter().map(|invitation| invitation.from).collect();
    for from in senders {
        lapse_if_stale(hall, from);
    }
}

fn lapse_if_stale(hall: &mut Hall, from: PlayerId) {
    let Some(invitation) = hall.invitations.sent_by(from) else { return };
    if let Some(why) = reason_to_lapse(hall, invitation) {
        withdraw(hall, from);
        tell_of_end(hall, from, &why);
    }
}

fn tell_of_end(hall: &mut Hall, sender: PlayerId, why: &str) {
    hall.screen(sender).notice(Event::Lapsed, format!("Your invitation has ended. {why}"));
}

/// `None` if the invitation still stands.
pub(super) fn reason_to_lapse(hall: &Hall, invitation: &Invitation) -> Option<String> {
    let Invitation { from, to, .. } = *invitation;
    if let Err(refusal) = check(hall, from, to) {
        return Some(refusal.message.statement);
    }
    let is_teacher = |id: PlayerId| hall.players[id].is_teacher();
    let why = match invitation.offer {
        _ if hall.now.uptime - invitation.sent >= LIFETIME => "There was no answer.",
        Offer::Room(code) if hall.rooms.code_of(from) != code => "You have left that room.",
        Offer::Room(code) if to.is_some_and(|to| hall.rooms.code_of(to) == code) => {
            "They are here already."
        }
        Offer::Challenge { .. } if is_teacher(from) || to.is_some_and(is_teacher) => {
            "One of you is the teacher now."
        }
        Offer::Challenge { .. } if activity::of(hall, from) == Activity::Match => {
            "You are in another match."
        }
        _ => return None,
    };
    Some(why.to_owned())
}
