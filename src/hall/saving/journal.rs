//! Changes on their way to the store, and how far the store has got with them.

use std::sync::Arc;
use std::task::{Poll, Waker};
use std::time::Duration;

use crate::clock::Uptime;
use crate::protocol::{ErrorCode, Refusal};
use crate::records::Change;

/// How long a disk that is in trouble is given to recover, before a change is called unsaved.
const RECOVERY_TIME: Duration = Duration::from_secs(2);

/// Batches are numbered from 1, and written in order. A change's ticket is its batch's number.
pub type Ticket = u64;

/// How writing to the database is going.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Storage {
    #[default]
    Working,
    /// A write is taking too long.
    Stalled,
    /// The last write failed.
    Failing,
    /// The database was deleted or replaced. Writes go to the backup of this name, if there is one,
    /// and no longer count as saved. This lasts until the server stops.
    Displaced(Option<Arc<str>>),
}

/// What a wait does while the disk is in trouble.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Patience {
    /// It ends at once, so that play goes on.
    #[default]
    None,
    /// It gives the disk a moment to recover, since its answer says whether something is saved.
    Brief,
}

/// The one way to wait for the disk. [`Journal::poll`] says when it is over.
#[derive(Clone, Copy, Default)]
pub struct Wait {
    pub ticket: Ticket,
    /// When a patient wait gives up on a disk that is in trouble.
    gives_up_at: Option<Uptime>,
}

impl Wait {
    /// Waits for this batch too.
    pub fn add(&mut self, ticket: Ticket, patience: Patience, now: Uptime) {
        self.ticket = self.ticket.max(ticket);
        if patience == Patience::Brief {
            self.gives_up_at.get_or_insert(now + RECOVERY_TIME);
        }
    }

    pub fn is_patient(self) -> bool {
        self.gives_up_at.is_some()
    }
}

/// At most one batch is being written at a time, while the next is gathered here.
#[derive(Default)]
pub struct Journal {
    /// With this many changes waiting, new work is refused.
    capacity: usize,
    gathered: Vec<Change>,
    /// The size of the batch that is being written, if there is one.
    in_flight: Option<usize>,
    /// The latest batch that the store has, so that queries see it.
    written: Ticket,
    /// Each task that is waiting, with the batch that it waits for.
    sleepers: Vec<(Ticket, Waker)>,
    storage: Storage,
}

impl Journal {
    pub(in crate::hall) fn new(capacity: usize) -> Self {
        Self { capacity, ..Self::default() }
    }

    pub fn storage(&self) -> &Storage {
        &self.storage
    }

    /// How many changes have not been written.
    pub fn len(&self) -> usize {
        self.gathered.len() + self.in_flight.unwrap_or(0)
    }

    /// The latest batch that the store has.
    pub fn written(&self) -> Ticket {
        self.written
    }

    /// Whether this batch is in the file that a teacher would copy.
    pub(in crate::hall) fn is_saved(&self, ticket: Ticket) -> bool {
        ticket <= self.written && !matches!(self.storage, Storage::Displaced(_))
    }

    /// Says whether the store has the batch, once the wait is over. Until then, `waker` is woken
    /// whenever it is worth asking again.
    pub(in crate::hall) fn poll(&mut self, wait: Wait, now: Uptime, waker: &Waker) -> Poll<bool> {
        if wait.ticket <= self.written {
            return Poll::Ready(true);
        }
        let has_patience = wait.gives_up_at.is_some_and(|end| now < end);
        if self.storage != Storage::Working && !has_patience {
            return Poll::Ready(false);
        }
        self.wake_when_written(wait.ticket, waker);
        Poll::Pending
    }

    pub(in crate::hall) fn wake_when_written(&mut self, ticket: Ticket, waker: &Waker) {
        if ticket > self.written {
            self.sleepers.push((ticket, waker.clone()));
        }
    }

    /// Wakes the tasks whose wait may be over. While the disk is in trouble, that is all of them.
    pub(in crate::hall) fn wake_sleepers(&mut self) {
        let is_in_trouble = self.storage != Storage::Working;
        let is_due = |(ticket, _): &mut (Ticket, Waker)| is_in_trouble || *ticket <= self.written;
        for (_, waker) in self.sleepers.extract_if(.., is_due) {
            waker.wake();
        }
    }

    /// The ticket of whatever changes now.
    pub(in crate::hall) fn next_ticket(&self) -> Ticket {
        if self.in_flight.is_some() { self.written + 2 } else { self.written + 1 }
    }

    pub(in crate::hall) fn has_gathered(&self) -> bool {
        !self.gathered.is_empty()
    }

    pub(in crate::hall) fn add(&mut self, change: Change) -> Ticket {
        self.gathered.push(change);
        self.next_ticket()
    }

    /// The next batch so far, for rows to be added to.
    pub(super) fn gathered(&mut self) -> &mut Vec<Change> {
        &mut self.gathered
    }

    /// Refuses new work while too many changes are waiting.
    pub(in crate::hall) fn check_capacity(&self) -> Result<(), Refusal> {
        if self.len() < self.capacity {
            return Ok(());
        }
        let why = "Too many results are waiting to be saved. Tell the teacher.";
        Err(Refusal::new(ErrorCode::Unavailable, why))
    }

    /// Takes the next batch. It must be marked as written before another is taken.
    pub(in crate::hall) fn take(&mut self) -> Vec<Change> {
        self.in_flight = Some(self.gathered.len());
        std::mem::take(&mut self.gathered)
    }

    pub(in crate::hall) fn mark_written(&mut self) {
        if self.in_flight.is_some() {
            self.in_flight = None;
            self.written += 1;
        }
        self.wake_sleepers();
    }

    /// Says whether that is a change. A stall does not hide a failure, and nothing hides a
    /// displacement.
    pub(in crate::hall) fn set_storage(&mut self, storage: Storage) -> bool {
        let is_news = match (&self.storage, &storage) {
            (old, new) if old == new => false,
            (_, Storage::Displaced(_)) => true,
            (Storage::Displaced(_), _) | (Storage::Failing, Storage::Stalled) => false,
            _ => true,
        };
        if is_news {
            self.storage = storage;
            self.wake_sleepers();
        }
        is_news
    }
}
