//! Whom a player at the menu could play with, and who has asked whom.

use serde::Serialize;

use crate::clock;
use crate::hall::activity::{self, Activity};
use crate::hall::rooms::invitations::{self, Invitation, Offer};
use crate::hall::rooms::watching;
use crate::hall::{Hall, Role};
use crate::ids::{PlayerId, RoomCode};
use crate::name::Name;

/// Each list stops here, so that a page costs no more in a crowd than in a class.
const MAX_LISTED: usize = 40;
const MAX_INVITATIONS: usize = 3;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct People {
    /// Those in the player's room, the longest present first.
    here: Vec<Person>,
    /// Those in other rooms, whose codes it does not give away.
    elsewhere: Vec<Person>,
    /// How many are connected, listed or not.
    connected: usize,
    /// Why the player cannot challenge or invite anyone.
    closed: Option<String>,
    can_play_computer: bool,
    /// The latest invitations to the player, the oldest first.
    received: Vec<InvitationView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Person {
    number: PlayerId,
    name: Name,
    teacher: bool,
    doing: &'static str,
    /// Nothing on their side stops a challenge or an invitation.
    is_free: bool,
    /// They are in a match that the player could watch.
    can_watch: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct InvitationView {
    /// The other player. A challenge to anyone has none.
    number: Option<PlayerId>,
    name: Option<Name>,
    /// The other player is in a game, and is not shown an invitation until it ends.
    is_busy: bool,
    kind: &'static str,
    /// The match, in words.
    plan: Option<String>,
    seconds_left: u64,
}

pub fn people(hall: &Hall, me: PlayerId) -> People {
    let here = hall.rooms.room_of(me).present().take(MAX_LISTED);
    let mut received: Vec<InvitationView> = (hall.invitations.sent_to(me).rev())
        .take(MAX_INVITATIONS)
        .map(|invitation| describe(hall, invitation, Some(invitation.from)))
        .collect();
    received.reverse();
    People {
        here: here.map(|id| person(hall, me, id)).collect(),
        elsewhere: elsewhere(hall, me).into_iter().map(|id| person(hall, me, id)).collect(),
        connected: hall.connections.players().len(),
        closed: invitations::check(hall, me, None).err().map(|refusal| refusal.message.statement),
        can_play_computer: !hall.players[me].is_teacher()
            && !activity::is_in_teachers_match(hall, me),
        received,
    }
}

/// The invitation that the player has out.
pub fn offer(hall: &Hall, me: PlayerId) -> Option<InvitationView> {
    hall.invitations.sent_by(me).map(|invitation| describe(hall, invitation, invitation.to))
}

/// On a busy server, only the lobby is looked at.
fn elsewhere(hall: &Hall, me: PlayerId) -> Vec<PlayerId> {
    let connected = hall.connections.players();
    let mut ids: Vec<PlayerId> = if connected.len() <= MAX_LISTED {
        connected.collect()
    } else {
        let lobby = hall.rooms.get(RoomCode::Lobby).into_iter();
        lobby.flat_map(|room| room.present()).take(MAX_LISTED).collect()
    };
    let code = hall.rooms.code_of(me);
    ids.retain(|&id| hall.rooms.code_of(id) != code);
    ids.retain(|&id| hall.players[id].role() != Role::NamelessTeacher);
    ids.sort_unstable();
    ids
}

fn person(hall: &Hall, me: PlayerId, id: PlayerId) -> Person {
    let player = &hall.players[id];
    let doing = match activity::of(hall, id) {
        Activity::Menu if hall.watches.target_of(id).is_some() => "watching",
        Activity::Menu => "menu",
        Activity::Solo => "solo",
        Activity::Match => "match",
    };
    Person {
        number: id,
        name: player.name().clone(),
        teacher: player.is_teacher(),
        doing,
        is_free: !player.is_teacher() && !activity::is_in_teachers_match(hall, id),
        can_watch: watching::match_to_watch(hall, me, hall.rooms.code_of(id))
            .is_ok_and(|contest| contest.awaits(id)),
    }
}

fn describe(hall: &Hall, invitation: &Invitation, other: Option<PlayerId>) -> InvitationView {
    let (kind, plan) = match &invitation.offer {
        Offer::Challenge { plan, is_rematch: true } => ("rematch", Some(plan.to_string())),
        Offer::Challenge { plan, .. } => ("challenge", Some(plan.to_string())),
        Offer::Room(_) => ("room", None),
    };
    let name = other.map(|id| hall.players[id].name().clone());
    let is_busy = other.is_some_and(|id| activity::of(hall, id) != Activity::Menu);
    let seconds_left = clock::seconds_left(invitation.time_left(hall.now.uptime));
    InvitationView { number: other, name, is_busy, kind, plan, seconds_left }
}
