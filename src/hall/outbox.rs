//! The one route by which anything reaches a connection.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use super::journal::Ticket;
use super::messages::Farewell;
use crate::message::{Format, Screen};

/// Past this, news that nobody asked for is dropped, and a fresh view is sent later instead.
const MOST_BYTES: usize = 16 * 1024;
/// How long output waits for the disk.
const SAVE_PATIENCE: Duration = Duration::from_secs(2);

pub struct Outbox {
    pub screen: Screen,
    /// Set once the goodbye is in.
    pub closing: Option<Farewell>,
    bell: Arc<Notify>,
    claims: Vec<SavedClaim>,
    /// The latest change that the reader was told is not saved yet.
    owed: Option<Ticket>,
    missed: bool,
}

/// A stretch of output that says a change is saved, and what to send instead if it is not.
struct SavedClaim {
    ticket: Ticket,
    span: Range<usize>,
    otherwise: String,
    until: Instant,
}

impl Outbox {
    pub(super) fn new(format: Format, bell: Arc<Notify>) -> Self {
        let screen = Screen::new(format);
        Self { screen, closing: None, bell, claims: Vec::new(), owed: None, missed: false }
    }

    /// Whether there is room for news. Either way the connection is woken.
    pub(super) fn admits_news(&mut self) -> bool {
        self.ring();
        self.missed |= self.screen.output.len() > MOST_BYTES;
        !self.missed
    }

    pub(super) fn ring(&self) {
        self.bell.notify_one();
    }

    pub(super) fn has_missed(&self) -> bool {
        self.missed
    }

    pub(super) fn take_missed(&mut self) -> bool {
        std::mem::take(&mut self.missed)
    }

    /// Shows something that depends on whether a change is saved, and holds all output until
    /// that is known.
    pub(super) fn show_when_saved(
        &mut self,
        ticket: Ticket,
        now: Instant,
        show: impl Fn(&mut Screen, bool),
    ) {
        let start = self.screen.output.len();
        show(&mut self.screen, true);
        let mut otherwise = Screen::new(self.screen.format);
        show(&mut otherwise, false);
        otherwise.notice("not_saved", "This is not saved yet. The server will keep trying.");
        self.claims.push(SavedClaim {
            ticket,
            span: start..self.screen.output.len(),
            otherwise: otherwise.output,
            until: now + SAVE_PATIENCE,
        });
    }

    fn is_held(&self, saved: Ticket, now: Instant) -> bool {
        self.claims.iter().find(|claim| claim.ticket > saved).is_some_and(|claim| now < claim.until)
    }

    /// Wakes the connection if the disk no longer holds it up. Says whether to be asked again.
    pub(super) fn release(&mut self, saved: Ticket, now: Instant) -> bool {
        if self.owed.take_if(|owed| *owed <= saved).is_some() && self.closing.is_none() {
            self.screen.notice("saved", "Everything that was waiting is saved now.");
            self.ring();
        }
        if !self.claims.is_empty() && !self.is_held(saved, now) {
            self.ring();
        }
        self.owed.is_some() || self.claims.last().is_some_and(|claim| claim.ticket > saved)
    }

    /// Makes the output true, or gives `None` if it must wait.
    pub(super) fn settle(&mut self, saved: Ticket, now: Instant) -> Option<()> {
        if self.is_held(saved, now) {
            return None;
        }
        let claims = std::mem::take(&mut self.claims);
        for claim in claims.into_iter().rev().filter(|claim| claim.ticket > saved) {
            self.screen.output.replace_range(claim.span, &claim.otherwise);
            self.owed = self.owed.max(Some(claim.ticket));
        }
        Some(())
    }

    /// Takes the buffer too, so that an idle connection holds none.
    pub(super) fn take(&mut self) -> Screen {
        Screen { format: self.screen.format, output: std::mem::take(&mut self.screen.output) }
    }
}
