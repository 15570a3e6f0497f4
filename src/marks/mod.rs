//! What the stored results mean for a class: who has earned what, and who should get 0.
//!
//! An [`Exporter`] reads one moment of the database. `totals` adds up the results that a [`Filter`]
//! chooses, and `work` says who was expected to have some. From those, `tables` makes a file of its
//! own, `fill` fills a column of the teacher's gradebook, and `overview` shows every default mark.

mod error;
mod fill;
pub mod import;
mod overview;
mod tables;
mod totals;
mod work;

use std::path::Path;

use jiff::Timestamp;

pub use self::error::ExportError;
pub use self::fill::{Fill, Filled};
#[cfg(test)]
pub use self::overview::Overview;
pub use self::tables::{FileType, Table};
pub use self::totals::Filter;
pub use crate::store::WorkId;

use crate::error::Error;
use crate::hall::saving::restart;
use crate::ids::PlayerId;
use crate::records::Profile;
use crate::store::{self, Lockouts, Played, Snapshot};

/// The results as they were when this was opened.
pub struct Exporter {
    snapshot: Snapshot,
    now: Timestamp,
    /// In order of number.
    players: Vec<Profile>,
    lockouts: Lockouts,
    /// Homework boards that were open at their deadline. They count, but are not stored as results,
    /// because the teacher may yet move the deadline.
    overdue: Vec<Played>,
}

impl Exporter {
    /// For a process that is not the database's server. Boards that a stopped server left open
    /// count as cut short, though they can still be resumed.
    pub fn open(path: &Path, now: Timestamp) -> Result<Self, Error> {
        let mut snapshot = Snapshot::open(path)?;
        if !store::is_in_use(path) {
            let left_open = snapshot.in_play()?;
            if !left_open.players.is_empty() {
                snapshot = snapshot.after(&restart::closing_batch(left_open))?;
            }
        }
        Self::of(snapshot, now)
    }

    /// For the database's own server.
    pub fn in_server(path: &Path, now: Timestamp) -> Result<Self, Error> {
        Self::of(Snapshot::in_server(path)?, now)
    }

    fn of(snapshot: Snapshot, now: Timestamp) -> Result<Self, Error> {
        let players = snapshot.profiles()?;
        let overdue = snapshot.overdue_boards(now)?;
        let lockouts = snapshot.lockouts()?;
        Ok(Self { snapshot, now, players, lockouts, overdue })
    }

    fn player(&self, id: PlayerId) -> Option<&Profile> {
        let at = self.players.binary_search_by_key(&id, |profile| profile.id).ok()?;
        Some(&self.players[at])
    }
}
