//! Changes on their way to the store. They stay here until it confirms them, so a failed write
//! loses nothing.

use std::collections::VecDeque;
use std::task::Waker;

use crate::protocol::{ErrorCode, Refusal};
use crate::records::Change;

/// With this many waiting, no new game starts. Those in play go on, and are kept too.
const MAX_UNSAVED: usize = 100_000;
const MAX_BATCH: usize = 2000;

/// Changes are numbered from 1, and saved in order.
pub type Ticket = u64;

pub struct Journal {
    unsaved: VecDeque<Change>,
    /// The latest change that is on disk.
    saved: Ticket,
    writer: Waker,
}

pub struct Batch {
    pub changes: Vec<Change>,
}

impl Journal {
    pub fn new(writer: Waker) -> Self {
        Self { unsaved: VecDeque::new(), saved: 0, writer }
    }

    pub fn add(&mut self, change: Change) -> Ticket {
        self.unsaved.push_back(change);
        self.writer.wake_by_ref();
        self.saved + self.unsaved.len() as Ticket
    }

    /// The latest change that is on disk.
    pub fn saved(&self) -> Ticket {
        self.saved
    }

    pub fn len(&self) -> usize {
        self.unsaved.len()
    }

    /// Refuses new work while too many changes are waiting.
    pub fn check_capacity(&self) -> Result<(), Refusal> {
        if self.len() < MAX_UNSAVED {
            return Ok(());
        }
        Err(Refusal::new(
            ErrorCode::Unavailable,
            "Too many results are waiting to be saved. Tell the teacher.",
        ))
    }

    pub fn batch(&self) -> Batch {
        Batch { changes: self.unsaved.iter().take(MAX_BATCH).cloned().collect() }
    }

    pub fn mark_saved(&mut self, batch: &Batch) {
        self.unsaved.drain(..batch.changes.len());
        self.saved += batch.changes.len() as Ticket;
    }
}
