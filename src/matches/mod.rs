//! Solo games and matches, for any game. Nothing here knows about rooms or connections.

mod clock;
mod debrief;
mod event;
mod game_match;
mod modes;
mod plan;
mod seats;
mod solo;
mod standings;
mod state;

pub use self::debrief::{Tally, debrief};
pub use self::event::MatchEvent;
pub use self::game_match::Match;
pub use self::plan::{Plan, parse_time};
pub use self::seats::{Actor, Seat, SeatState};
pub use self::solo::Solo;
pub use self::standings::standings;
pub use self::state::Terms;
