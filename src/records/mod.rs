//! What outlives a connection: the facts that the hall hands to the store, and asks it for.

mod change;
mod in_play;
mod query;
mod results;

pub use self::change::{Batch, Change};
pub use self::in_play::{
    SavedClock, SavedCountdown, SavedHall, SavedMatch, SavedMode, SavedPlay, SavedPlayer,
    SavedProgress, SavedRoom, SavedSeat, SavedServer, SavedSolo, SeatState,
};
pub use self::query::{Answer, Lookup, PastMatch, Query, Who};
pub use self::results::{Occasion, Profile, RANKED_BOARDS, Record, Tallies, Tally};
