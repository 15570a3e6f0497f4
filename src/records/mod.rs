//! What outlives a connection: the facts that the hall hands to the store, and asks it for.

mod actor;
mod change;
pub mod changed;
mod daily;
mod deadlines;
mod in_play;
mod query;
mod results;
mod search;
mod student;

pub use self::actor::Actor;
pub use self::change::{Batch, Change, Wipe};
pub use self::daily::{DailyResults, SavedDaily};
pub use self::deadlines::{Deadline, Deadlines, Whose, is_past};
pub use self::in_play::{
    End, Opponents, Rematch, SavedAssignment, SavedClock, SavedCountdown, SavedHall, SavedMatch,
    SavedMode, SavedPlay, SavedPlayer, SavedProgress, SavedRoom, SavedSeat, SavedServer, SavedSolo,
    SeatState, StoredPlayer,
};
pub use self::query::{
    Answer, GuessesAtSize, HomeworkDone, ListedStudent, MatchOutcome, Overlap, PastMatch, Query,
    Week,
};
pub use self::results::{
    Credentials, Guesses, Kind, MAX_TARGETS, Occasion, Profile, RANKED_BOARDS, Record, Tallies,
    Tally,
};
pub use self::search::{Found, Key, Search, folded_id};
pub use self::student::{FormerSection, Renaming, Student, is_same_section};
