//! What outlives a connection: the facts that the hall hands to the store, and asks it for.

use std::sync::Arc;

use jiff::Timestamp;

use crate::games::{self, Board, SavedBoard, Score};
use crate::ids::{MatchId, PlayerId};
use crate::name::{Name, NameKey};
use crate::protocol::{Ending, Messages, Mode, Ranked, Verdict};
use crate::secret::Secret;
use crate::text::Style;

/// The all-time tables count this many of each player's latest ranked boards.
pub const RANKED_BOARDS: usize = 10;

/// Who a player is.
#[derive(Clone, Debug)]
pub struct Profile {
    pub id: PlayerId,
    pub name: Name,
    pub code: Secret,
    pub style: Style,
    pub kicked: bool,
}

/// How a board came to be played.
#[derive(Clone, Copy, Debug)]
pub struct Occasion {
    pub match_id: Option<MatchId>,
    /// Which of the match's boards it was, from 1.
    pub number: u32,
    pub mode: Mode,
    pub ranked: bool,
    pub bot: bool,
}

/// One player's result on one board.
#[derive(Clone, Debug)]
pub struct Record {
    pub player: PlayerId,
    pub game: String,
    pub occasion: Occasion,
    pub ending: Ending,
    pub score: Score,
    pub seeker: usize,
    pub board: SavedBoard,
    pub finished_at: Timestamp,
}

impl Record {
    /// Adds the `result` message, which reveals the board's secret.
    pub fn show_result(&self, saved: bool, out: &mut Messages) {
        if let Some(board) = self.restore() {
            board.show_result(self.seeker, Verdict { ending: self.ending, saved }, out);
        }
    }

    /// The board as it ended, or `None` if its stored form cannot be read.
    pub fn restore(&self) -> Option<Box<dyn Board>> {
        games::find(&self.game)?.restore_board(&self.board)
    }
}

/// Something to be written.
#[derive(Clone, Debug)]
pub enum Change {
    Player(Profile),
    Result(Arc<Record>),
    Retired(NameKey),
}

/// A way of pointing at a player.
#[derive(Clone, Debug)]
pub enum Who {
    Number(PlayerId),
    Named(NameKey),
}

/// A question for the store.
#[derive(Clone, Debug)]
pub enum Query {
    Player(Who),
    /// The first of these names that is free.
    FreeName(Vec<Name>),
    /// A player's latest results, newest first.
    History {
        player: PlayerId,
        limit: u32,
    },
    /// The head of each game's all-time table, and the reader's row.
    Scores {
        games: Vec<&'static str>,
        bots: bool,
        reader: PlayerId,
        limit: u32,
    },
}

/// The reply to the [`Query`] of the same name.
#[derive(Debug)]
pub enum Answer {
    Player(Lookup<Profile>),
    FreeName(Option<Name>),
    History(Vec<Record>),
    Scores(Vec<Vec<Ranked>>),
    /// The store could not be read, and has logged why.
    Unavailable,
}

/// Whose a name or number is.
#[derive(Clone, Copy, Debug)]
pub enum Lookup<Player> {
    Nobody,
    /// The teacher renamed the name's owner, and nobody may have it again.
    Retired,
    Found(Player),
}
