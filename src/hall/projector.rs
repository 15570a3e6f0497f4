//! What the teacher has asked the projectors to show.

use jiff::Timestamp;

use super::rooms::Room;
use crate::ids::MatchId;

/// It is not stored: each projector remembers for itself whether it shows names.
#[derive(Default)]
pub struct ProjectorSettings {
    /// `None` until the teacher has chosen.
    pub show_names: Option<bool>,
    /// The match in place of which the way to join is shown.
    pub join_over: Option<MatchId>,
    /// When each was last chosen. A projector's own keys can undo a choice, so it may be made again.
    pub names_chosen_at: Timestamp,
    pub join_chosen_at: Timestamp,
}

impl ProjectorSettings {
    pub fn shows_join(&self, room: Option<&Room>) -> bool {
        room.and_then(Room::latest_match).is_some_and(|it| Some(it.id()) == self.join_over)
    }
}
