//! Changes on their way to the store. They stay here until it confirms them, so a failed write
//! loses nothing.

use std::collections::VecDeque;
use std::sync::Arc;

use tokio::sync::Notify;

use crate::message::Refusal;
use crate::records::Change;

/// With this many waiting, no new game starts. Those in play go on, and are kept too.
const MOST_UNSAVED: usize = 100_000;
const LARGEST_BATCH: usize = 2000;

/// Changes are numbered from 1, and saved in order.
pub type Ticket = u64;

pub struct Journal {
    unsaved: VecDeque<Change>,
    /// The latest change that is on disk.
    pub saved: Ticket,
    bell: Arc<Notify>,
}

pub struct Batch {
    pub changes: Vec<Change>,
}

impl Journal {
    pub fn new(bell: Arc<Notify>) -> Self {
        Self { unsaved: VecDeque::new(), saved: 0, bell }
    }

    pub fn add(&mut self, change: Change) -> Ticket {
        self.unsaved.push_back(change);
        self.bell.notify_one();
        self.saved + self.unsaved.len() as Ticket
    }

    pub fn len(&self) -> usize {
        self.unsaved.len()
    }

    pub fn check_room(&self) -> Result<(), Refusal> {
        if self.len() < MOST_UNSAVED {
            return Ok(());
        }
        Err(Refusal::new(
            "unavailable",
            "Too many results are waiting to be saved. Tell the teacher.",
        ))
    }

    pub fn batch(&self) -> Batch {
        Batch { changes: self.unsaved.iter().take(LARGEST_BATCH).cloned().collect() }
    }

    pub fn mark_saved(&mut self, batch: &Batch) {
        self.unsaved.drain(..batch.changes.len());
        self.saved += batch.changes.len() as Ticket;
    }
}
