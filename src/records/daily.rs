//! The daily path, and how its players have done.

use jiff::civil::Date;

use crate::games::SavedBoard;
use crate::protocol::Ranked;

/// The board of which each player's is a shuffled copy. Only the latest day's is kept.
#[derive(Clone, Debug)]
pub struct SavedDaily {
    pub date: Date,
    pub game: String,
    pub rules: String,
    pub board: SavedBoard,
}

/// One day's results, as they concern one player. Those who are kicked are left out.
#[derive(Clone, Debug, Default)]
pub struct DailyResults {
    /// The best of the others, in order.
    pub leaders: Vec<Ranked>,
    /// Each score of the others, as points and a tiebreak, and how many of them have it.
    pub counts: Vec<((u32, i32), u32)>,
    /// The player's own score, if they have one that day.
    pub own: Option<(u32, i32)>,
    /// The days in a row, up to the day before, on which the player has a score.
    pub earlier_streak: u32,
}
