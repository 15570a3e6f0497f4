//! Solo games and matches, for any game. Nothing here knows about rooms or connections.

mod debrief;
mod game_match;
mod modes;
mod plan;
mod ranking;
mod seats;
mod solo;
mod state;
mod timer;

pub use self::debrief::Summary;
pub use self::game_match::{Background, Extension, Match, Pause, Reader};
pub use self::plan::{Plan, parse_time, players_needed};
pub use self::seats::Seat;
pub use self::solo::Solo;
pub use self::state::{MatchEvent, Terms};
