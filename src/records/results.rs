//! What is kept for good: players, their results, and the sums of a match.

use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::student::Student;
use crate::games::{self, Board, Sample, SavedBoard, Score};
use crate::ids::{HomeworkId, MatchId, PlayerId};
use crate::input::SshKey;
use crate::name::Name;
use crate::protocol::{Ending, FoundPlayer, Messages, Mode, PlayerKind, Verdict};
use crate::secret::Secret;
use crate::text::Style;

/// The all-time tables count this many of each player's latest ranked boards.
pub const RANKED_BOARDS: usize = 10;
/// The teacher is told about this many of the players whose codes are being guessed at.
pub const MAX_TARGETS: usize = 10;

/// Who a player is.
#[derive(Clone, Debug)]
pub struct Profile {
    pub id: PlayerId,
    pub name: Name,
    pub code: Secret,
    pub credentials: Credentials,
    pub style: Style,
    pub kicked: bool,
    pub kind: Kind,
}

/// What is known of the ways into a player's account, apart from the code itself.
#[derive(Clone, Debug, Default)]
pub struct Credentials {
    pub guesses: Guesses,
    /// Each of these signs the player in.
    pub ssh_keys: Vec<SshKey>,
    pub was_offered_link: bool,
}

/// The wrong codes that have been tried for a player since their last `reset`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Guesses {
    pub count: u32,
    /// When they last looked like an attack.
    pub noticed_at: Timestamp,
    /// They have worn out a short code, which has been replaced.
    pub has_replaced_code: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// Someone who typed a name of their own.
    Guest,
    /// A student on the class list.
    Listed(Arc<Student>),
    /// A student who has been taken off the class list, and cannot sign in.
    Dropped(Arc<Student>),
    /// The bot of this player.
    Bot(PlayerId),
}

impl From<&Kind> for PlayerKind {
    fn from(kind: &Kind) -> Self {
        match kind {
            Kind::Guest => Self::Guest,
            Kind::Listed(_) => Self::Listed,
            Kind::Dropped(_) => Self::Dropped,
            Kind::Bot(_) => Self::Bot,
        }
    }
}

impl Profile {
    /// Their entry on the class list, if they are on it now.
    pub fn student(&self) -> Option<&Student> {
        if let Kind::Listed(student) = &self.kind { Some(student) } else { None }
    }

    /// As [`Profile::student`], for a dropped student too.
    pub fn school_details(&self) -> Option<&Student> {
        match &self.kind {
            Kind::Listed(student) | Kind::Dropped(student) => Some(student),
            Kind::Guest | Kind::Bot(_) => None,
        }
    }

    pub fn is_dropped(&self) -> bool {
        matches!(self.kind, Kind::Dropped(_))
    }

    /// Whether the teacher has kicked or dropped them, so that they cannot sign in.
    pub fn is_removed(&self) -> bool {
        self.kicked || self.is_dropped()
    }

    pub fn for_teacher(&self) -> FoundPlayer {
        FoundPlayer {
            number: self.id,
            name: self.name.clone(),
            listed: self.student().is_some(),
            kind: PlayerKind::from(&self.kind),
            kicked: self.kicked,
            section: self.school_details().and_then(|student| student.section.clone()),
        }
    }

    pub fn owner(&self) -> Option<PlayerId> {
        if let Kind::Bot(owner) = self.kind { Some(owner) } else { None }
    }
}

/// How a board came to be played.
#[derive(Clone, Copy, Debug)]
pub struct Occasion {
    pub match_id: Option<MatchId>,
    pub homework: Option<HomeworkId>,
    /// Which of the match's or the homework's boards it was, from 1.
    pub number: u32,
    pub mode: Mode,
    pub ranked: bool,
    pub bot: bool,
    /// A person began it, and a bot took it over.
    pub handed_over: bool,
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
    /// In a game that has sizes.
    pub size: Option<String>,
    pub finished_at: Timestamp,
}

impl Record {
    /// Adds the `result` message, which reveals the board's secret.
    pub fn show_result(&self, saved: bool, out: &mut Messages) {
        if let Some(board) = self.restore() {
            board.show_result(self.seeker, Verdict { ending: self.ending, saved }, out);
        }
    }

    /// Whether it counts in `careful_boards`. In a swap, another player chose the board.
    pub fn is_careful(&self) -> bool {
        self.ending == Ending::Finished
            && self.occasion.mode != Mode::Swap
            && self.score.moves > 0
            && self.restore().is_some_and(|board| board.is_careful(self.seeker))
    }

    /// The board as it ended, or `None` if its stored form cannot be read.
    pub fn restore(&self) -> Option<Box<dyn Board>> {
        games::find(&self.game)?.restore_board(&self.board)
    }
}

/// The boards of one match, added up for its debrief. It is stored as JSON.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tallies {
    pub people: Tally,
    pub bots: Tally,
}

impl Tallies {
    pub fn add(&mut self, sample: &Sample, ending: Ending, is_bot: bool) {
        let tally = if is_bot { &mut self.bots } else { &mut self.people };
        tally.add(sample, ending);
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    /// How many boards ended with each value.
    pub counts: Vec<usize>,
    pub missed: usize,
    /// The sum of the finished boards' values, the missed ones too.
    pub total: usize,
    pub cut_short: usize,
    pub moves: usize,
    pub careless: usize,
}

impl Tally {
    fn add(&mut self, sample: &Sample, ending: Ending) {
        self.moves += sample.moves;
        self.careless += sample.careless;
        if ending != Ending::Finished {
            self.cut_short += 1;
            return;
        }
        self.total += sample.value;
        // The chart has a bar for every value up to this one. A miss has no bar of its own.
        let bars = if sample.missed { sample.value } else { sample.value + 1 };
        if self.counts.len() < bars {
            self.counts.resize(bars, 0);
        }
        if sample.missed {
            self.missed += 1;
        } else {
            self.counts[sample.value] += 1;
        }
    }

    /// How many boards were played to their end.
    pub fn finished(&self) -> usize {
        self.counts.iter().sum::<usize>() + self.missed
    }
}
