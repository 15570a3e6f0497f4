//! What the teacher's page does that no command does.

use serde::Serialize;

use super::Hall;
use super::people::moderation;
use super::play::homework;
use super::rooms::hosting;
use super::saving::storage;
use crate::ids::{MatchId, PlayerId, RoomCode};
use crate::input::when;
use crate::matches::players_needed;
use crate::name::Name;
use crate::protocol::{Mode, Notice, PlayerKind};
use crate::records::{Change, Profile};

/// The settings that the page shows, and that no message of the dialogue holds.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "switches")]
pub struct Switches {
    locked: bool,
    chat: bool,
    has_class_list: bool,
    section: Option<String>,
    /// The last ended match that this lesson's section took part in, which `debrief` shows.
    last_match: Option<MatchId>,
    /// Each mode that `start` would refuse, with the players that it needs.
    unplayable: Vec<(Mode, &'static str)>,
    can_assign: bool,
    /// The page shows every time in this zone, which is `utc_offset` seconds ahead just now.
    time_zone: String,
    utc_offset: i32,
    time_zone_warning: Option<&'static str>,
    slips_edition: u64,
    show_names: Option<bool>,
    show_join: bool,
    storage_warning: Option<Notice>,
}

pub fn switches(hall: &Hall) -> Switches {
    let lobby = hall.rooms.get(RoomCode::Lobby);
    let last_match = lobby.and_then(|lobby| lobby.last_summary(hall.section.as_deref()));
    let players = hosting::players_for(hall, RoomCode::Lobby, hall.section.as_deref()).len();
    let unplayable = [Mode::Race, Mode::Turns, Mode::Swap]
        .into_iter()
        .filter_map(|mode| Some((mode, players_needed(mode, players)?)));
    Switches {
        unplayable: unplayable.collect(),
        can_assign: homework::has_room_for_more(hall),
        locked: hall.policy.locked,
        chat: hall.policy.chat,
        has_class_list: hall.has_class_list,
        section: hall.section.clone(),
        last_match: last_match.map(|summary| summary.id),
        time_zone: when::describe_zone(hall.now.wall, &hall.time_zone),
        utc_offset: hall.time_zone.to_offset(hall.now.wall).seconds(),
        time_zone_warning: when::zone_warning(&hall.time_zone),
        slips_edition: hall.slips_edition,
        show_names: hall.projector.show_names,
        show_join: hall.projector.shows_join(lobby),
        storage_warning: storage::warning_for(hall.journal.storage()),
    }
}

/// Which commands about one player would be carried out, by those commands' own checks.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "actions")]
pub struct Actions {
    extend: bool,
    kick: bool,
    drop: bool,
    admit: bool,
    forget: bool,
    /// The kinds of player that they can be merged into.
    merge_into: &'static [PlayerKind],
    /// The student whose id keeps them from being admitted.
    successor: Option<Name>,
}

/// `successor` is as for [`moderation::check_admit`].
pub fn actions(hall: &Hall, id: PlayerId, successor: Option<Profile>) -> Actions {
    let is_removable = moderation::check_removable(hall, id).is_ok();
    let kind = (&hall.players[id].profile().kind).into();
    Actions {
        extend: moderation::check_extend_seat(hall, id).is_ok(),
        kick: moderation::check_kick(hall, id).is_ok(),
        drop: moderation::check_drop(hall, id).is_ok(),
        admit: moderation::check_admit(hall, id, successor.as_ref()).is_ok(),
        forget: is_removable,
        merge_into: if is_removable { moderation::heirs_of(kind) } else { &[] },
        successor: successor.map(|profile| profile.name),
    }
}

/// Shows or hides names, on the projectors of every room.
pub fn project_names(hall: &mut Hall, is_shown: bool) {
    hall.projector.show_names = Some(is_shown);
    hall.projector.names_chosen_at = hall.now.wall;
}

/// Shows how to join in place of the lobby's match, until another match starts.
pub fn project_join(hall: &mut Hall, is_shown: bool) {
    let latest = hall.rooms.latest_match(RoomCode::Lobby);
    hall.projector.join_over = latest.map(|contest| contest.id()).filter(|_| is_shown);
    hall.projector.join_chosen_at = hall.now.wall;
}

/// Queues the page's sign-ins for the store, in place of those that it has.
pub fn save_sign_ins(hall: &mut Hall, sign_ins: String) {
    hall.journal.add(Change::SignIns(sign_ins));
}
