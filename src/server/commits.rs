//! Waiting for a batch to be written, without the hall's lock.

use std::sync::atomic::{AtomicU64, Ordering};

use tokio::sync::Notify;

use crate::hall::Ticket;

/// The writer publishes how far it has got, and replies wait for their own batch.
#[derive(Default)]
pub struct Commits {
    released: AtomicU64,
    /// One batch is being written while the next is gathered. Each has its own list, for odd or
    /// even tickets, so that a commit wakes only the tasks that it lets go on.
    waiting: [Notify; 2],
}

impl Commits {
    /// Lets go of all who wait for this batch or an earlier one.
    pub fn release(&self, ticket: Ticket) {
        let before = self.released.swap(ticket, Ordering::SeqCst);
        for passed in (before.saturating_add(1)..=ticket).take(self.waiting.len()) {
            self.waiting_for(passed).notify_waiters();
        }
    }

    pub async fn wait_for(&self, ticket: Ticket) {
        loop {
            // This is made before the check, so a release just after the check is not missed.
            let notified = self.waiting_for(ticket).notified();
            if self.released.load(Ordering::SeqCst) >= ticket {
                return;
            }
            notified.await;
        }
    }

    fn waiting_for(&self, ticket: Ticket) -> &Notify {
        &self.waiting[(ticket % 2) as usize]
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[test]
    fn a_wait_ends_with_its_own_batch_or_when_the_disk_is_given_up_on() {
        let commits = Commits::default();
        let mut waits = [1, 2, 3].map(|ticket| Box::pin(commits.wait_for(ticket).fuse()));
        let mut just_ended = || waits.each_mut().map(|wait| wait.now_or_never().is_some());
        assert_eq!(just_ended(), [false, false, false]);
        commits.release(1);
        assert_eq!(just_ended(), [true, false, false]);
        commits.release(Ticket::MAX);
        assert_eq!(just_ended(), [false, true, true]);
        commits.release(3);
        assert!(commits.wait_for(4).now_or_never().is_none());
    }
}
