//! What outlives a connection: the facts that the hall hands to the store, and asks it for.

use std::sync::Arc;

use jiff::Timestamp;
use serde::Serialize;

use crate::chance::Secret;
use crate::games::{self, Board, Ending, SavedBoard, Score};
use crate::name::{Name, NameKey};
use crate::text::Style;

/// Also the number that `who` shows, and that `#12` means.
pub type PlayerId = i64;
pub type MatchId = i64;

/// The all-time tables count this many of each player's latest ranked boards.
pub const RANKED_BOARDS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(into = "&str")]
pub enum Mode {
    Solo,
    Race,
    Turns,
    Swap,
}

impl Mode {
    pub const ALL: [Self; 4] = [Self::Solo, Self::Race, Self::Turns, Self::Swap];

    pub fn id(self) -> &'static str {
        self.into()
    }
}

impl From<Mode> for &str {
    fn from(mode: Mode) -> Self {
        match mode {
            Mode::Solo => "solo",
            Mode::Race => "race",
            Mode::Turns => "turns",
            Mode::Swap => "swap",
        }
    }
}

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
    pub fn restore(&self) -> Option<Box<dyn Board>> {
        games::find(&self.game)?.restore(&self.board)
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

#[derive(Clone, Debug)]
pub enum Query {
    Player(Who),
    /// The first of these names that is free.
    FreeName(Vec<Name>),
    /// A player's latest results, newest first.
    History {
        player: PlayerId,
        most: u32,
    },
    /// The head of each game's all-time table, and the reader's row.
    Scores {
        games: Vec<&'static str>,
        bots: bool,
        reader: PlayerId,
        most: u32,
    },
}

#[derive(Debug)]
pub enum Answer {
    Player(Owner),
    FreeName(Option<Name>),
    History(Vec<Record>),
    Scores(Vec<Vec<Ranked>>),
    /// The store could not be read, and has logged why.
    Unavailable,
}

#[derive(Debug)]
pub enum Owner {
    Nobody,
    /// The teacher renamed the name's owner, and nobody may have it again.
    Retired,
    Player(Profile),
}

/// A row of a table of points.
#[derive(Clone, Debug, Serialize)]
pub struct Ranked {
    pub rank: u32,
    pub name: Name,
    pub points: u32,
    pub boards: u32,
    #[serde(skip)]
    pub tiebreak: i32,
    #[serde(skip)]
    pub player: PlayerId,
}

/// Numbers rows that are in order. What is tied shares a rank: 1, 2, 2, 4.
pub fn number_ranks(rows: &mut [Ranked]) {
    let mut rank = 1;
    for tied in rows.chunk_by_mut(|a, b| (a.points, a.tiebreak) == (b.points, b.tiebreak)) {
        tied.iter_mut().for_each(|row| row.rank = rank);
        rank += tied.len() as u32;
    }
}
