//! Time, as the core sees it. The core never reads a clock: the caller passes the time in.

use std::ops::{Add, Sub};
use std::time::Duration;

use jiff::Timestamp;

/// A moment, measured by how long the server has been running. It never goes backwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Uptime {
    /// Half the size of a `Duration`, and enough for 500 years.
    nanoseconds: u64,
}

impl Uptime {
    pub fn as_millis(self) -> u64 {
        self.nanoseconds / 1_000_000
    }
}

impl Add<Duration> for Uptime {
    type Output = Self;

    fn add(self, span: Duration) -> Self {
        let span = u64::try_from(span.as_nanos()).unwrap_or(u64::MAX);
        Self { nanoseconds: self.nanoseconds.saturating_add(span) }
    }
}

impl Sub for Uptime {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        Duration::from_nanos(self.nanoseconds.saturating_sub(earlier.nanoseconds))
    }
}

/// Whole seconds, as every countdown shows them: it reads 0 only when the time is up.
pub fn seconds_left(left: Duration) -> u64 {
    left.as_millis().div_ceil(1000) as u64
}

/// One moment on both clocks. Deadlines use `uptime`, and results are dated by `wall`.
#[derive(Clone, Copy)]
pub struct Now {
    pub uptime: Uptime,
    pub wall: Timestamp,
}
