//! What the teacher has asked the projectors to show.

use super::rooms::Room;
use crate::ids::MatchId;

/// It is not stored: each projector remembers for itself whether it shows names.
#[derive(Default)]
pub struct ProjectorSettings {
    /// `None` until the teacher has chosen.
    pub show_names: Option<bool>,
    /// The match in place of which the way to join is shown.
    pub join_over: Option<MatchId>,
}

impl ProjectorSettings {
    pub fn shows_join(&self, room: Option<&Room>) -> bool {
        room.and_then(Room::latest_match).is_some_and(|it| Some(it.id()) == self.join_over)
    }
}
