//! What the hall asks the store to write.

use std::sync::Arc;

use jiff::civil::Date;

use super::daily::SavedDaily;
use super::in_play::{
    SavedAssignment, SavedMatch, SavedPlayer, SavedRoom, SavedSeat, SavedServer, SavedSolo,
};
use super::results::{Profile, Record};
use super::student::Renaming;
use crate::ids::{HomeworkId, MatchId, PlayerId, RoomCode};
use crate::name::NameKey;

/// One thing to write. Where the value is an `Option`, `None` deletes the row.
#[derive(Debug)]
pub enum Change {
    Profile(Profile),
    Result(Arc<Record>),
    DailyPath(Box<SavedDaily>),
    DailyResult(Date, Arc<Record>),
    /// A name that this player had, and that nobody may take again.
    Retired(NameKey, PlayerId),
    Merged {
        from: PlayerId,
        into: PlayerId,
    },
    Forgotten(PlayerId),
    /// All the sign-ins of the teacher's page, in a form that only the web server reads.
    SignIns(String),
    /// Whose lesson it is. `None` is everyone's.
    Section(Option<String>),
    /// It renames the section in homework and matches. Its students are saved one by one.
    SectionRenamed(Renaming),
    Assignment(Box<SavedAssignment>),
    /// This player's results so far no longer count for this homework.
    Redo(HomeworkId, PlayerId),
    Player(PlayerId, Option<Box<SavedPlayer>>),
    /// The number is the game's slot among that player's games.
    Solo(PlayerId, u32, Option<Box<SavedSolo>>),
    Room(RoomCode, Option<SavedRoom>),
    Match(Box<SavedMatch>),
    /// The number is the seat's.
    Seat(MatchId, usize, Option<Box<SavedSeat>>),
}

/// Everything that changed up to one moment. It is written whole or not at all, so the database
/// always holds a state that the hall was really in.
#[derive(Debug)]
pub struct Batch {
    pub server: SavedServer,
    pub changes: Vec<Change>,
}

impl Batch {
    /// Whether it merges or forgets anyone.
    pub fn removes_players(&self) -> bool {
        self.changes.iter().any(|it| matches!(it, Change::Merged { .. } | Change::Forgotten(_)))
    }

    /// Whether it holds anything that is shown as saved, and so has to survive a power cut.
    pub fn needs_sync(&self) -> bool {
        self.changes.iter().any(|change| {
            !matches!(
                change,
                Change::Player(..)
                    | Change::Solo(..)
                    | Change::Room(..)
                    | Change::Match(_)
                    | Change::Seat(..)
            )
        })
    }
}

/// How far the store has got with removing the last traces of the players that it has forgotten.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wipe {
    /// Nothing of them is in the database's files.
    Done,
    UnderWay,
    /// Something is reading the database, or it cannot be written.
    Blocked,
}
