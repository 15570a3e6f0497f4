//! Time, as the core sees it. The core never reads a clock: the caller passes the time in.

use std::ops::{Add, Sub};
use std::time::Duration;

use jiff::Timestamp;

/// A moment, measured by how long the server has been running. It never goes backwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Uptime(pub Duration);

impl Add<Duration> for Uptime {
    type Output = Self;

    fn add(self, span: Duration) -> Self {
        Self(self.0 + span)
    }
}

impl Sub for Uptime {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

/// One moment on both clocks. Deadlines use `uptime`, and results are dated by `wall`.
#[derive(Clone, Copy)]
pub struct Now {
    pub uptime: Uptime,
    pub wall: Timestamp,
}
