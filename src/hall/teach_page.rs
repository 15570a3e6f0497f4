//! What the teacher's page does that no command does.

use serde::Serialize;

use super::Hall;
use super::saving::storage;
use crate::ids::{MatchId, RoomCode};
use crate::input::when;
use crate::protocol::Notice;
use crate::records::Change;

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
    Switches {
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
