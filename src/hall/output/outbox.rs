//! The one route by which anything reaches a connection.

use std::mem;
use std::sync::Arc;
use std::task::{Poll, Waker, ready};

use crate::clock::Uptime;
use crate::hall::saving::journal::{Journal, Storage, Ticket, Wait};
use crate::protocol::{CloseReason, Event, Format, Goodbye, Screen};
use crate::records::Record;

/// Past this, news is dropped, and a fresh view is sent later instead.
const MAX_BYTES: usize = 16 * 1024;

/// Output that a connection has not taken yet. It never says that something is saved before it is.
pub struct Outbox {
    pub screen: Screen,
    /// This is set once the goodbye has been written.
    pub close_reason: Option<CloseReason>,
    /// No output can be taken until this is over.
    pub wait: Wait,
    /// Tells the connection's task that there is something to send.
    waker: Waker,
    /// A result says whether it is saved, so it is written only after the wait. Each is kept here
    /// with the output that came before it.
    results: Vec<(String, Arc<Record>)>,
    /// The latest change that the reader was told is not saved yet.
    reported_unsaved: Option<Ticket>,
    has_missed_news: bool,
}

impl Outbox {
    pub fn new(format: Format, waker: Waker) -> Self {
        Self {
            screen: Screen { has_panel: !format.client.is_page(), ..Screen::new(format) },
            close_reason: None,
            wait: Wait::default(),
            waker,
            results: Vec::new(),
            reported_unsaved: None,
            has_missed_news: false,
        }
    }

    /// Whether there is room for news. Either way the connection is woken.
    pub fn admits_news(&mut self) -> bool {
        self.wake();
        let earlier: usize = self.results.iter().map(|(output, _)| output.len()).sum();
        self.has_missed_news |= earlier + self.screen.output.len() > MAX_BYTES;
        !self.has_missed_news
    }

    /// Wakes the connection's task, which then looks for something to send.
    pub fn wake(&self) {
        self.waker.wake_by_ref();
    }

    pub fn has_missed_news(&self) -> bool {
        self.has_missed_news
    }

    pub fn take_missed_news(&mut self) -> bool {
        mem::take(&mut self.has_missed_news)
    }

    /// Adds the goodbye, after which the connection closes.
    pub fn close(&mut self, goodbye: &Goodbye, reason: CloseReason) {
        self.screen.show(goodbye);
        self.close_reason = Some(reason);
        self.wake();
    }

    pub fn add_result(&mut self, record: Arc<Record>) {
        self.results.push((mem::take(&mut self.screen.output), record));
    }

    /// Once the wait is over, writes all that depends on how it went.
    pub fn poll_disk(&mut self, journal: &mut Journal, now: Uptime) -> Poll<()> {
        ready!(journal.poll(self.wait, now, &self.waker));
        let wait = mem::take(&mut self.wait);
        let is_saved = journal.is_saved(wait.ticket);
        self.write_results(is_saved);
        if wait.is_patient() && !is_saved {
            self.report_unsaved(journal.storage());
            self.reported_unsaved = Some(wait.ticket);
        }
        self.report_recovery(journal);
        Poll::Ready(())
    }

    fn write_results(&mut self, is_saved: bool) {
        if self.results.is_empty() {
            return;
        }
        let latest = mem::take(&mut self.screen.output);
        for (earlier, record) in mem::take(&mut self.results) {
            self.screen.output += &earlier;
            self.screen.result_start = Some(self.screen.output.len());
            self.screen.show_from(|out| record.show_result(is_saved, out));
        }
        self.screen.output += &latest;
    }

    fn report_unsaved(&mut self, storage: &Storage) {
        let news = match storage {
            Storage::Displaced(_) => {
                "This is not saved: the server's database has gone. Tell the teacher."
            }
            _ => "This is not saved yet. The server will keep trying.",
        };
        self.screen.notice(Event::NotSaved, news);
    }

    /// Follows up a change that was reported as unsaved.
    fn report_recovery(&mut self, journal: &mut Journal) {
        let Some(ticket) = self.reported_unsaved else { return };
        if journal.is_saved(ticket) {
            self.reported_unsaved = None;
            self.screen.notice(Event::Saved, "Everything that was waiting is saved now.");
        } else {
            journal.wake_when_written(ticket, &self.waker);
        }
    }
}
