//! The limit on lines a second. A fast client is made to wait; none of its lines is dropped.

use std::time::Duration;

use crate::clock::Uptime;

/// Lines that may come at once before the limit is felt.
const BURST: u32 = 500;

pub struct RateLimit {
    /// When every line so far would have been due, at the permitted rate.
    paid_until: Uptime,
    has_delayed: bool,
}

impl RateLimit {
    pub fn new(now: Uptime) -> Self {
        Self { paid_until: now, has_delayed: false }
    }

    /// Counts `lines`, and gives the wait that they earn. A rate of 0 is no limit.
    pub fn charge(&mut self, lines: u32, per_second: u32, now: Uptime) -> Duration {
        let Some(each) = Duration::from_secs(1).checked_div(per_second) else {
            return Duration::ZERO;
        };
        self.paid_until = self.paid_until.max(now) + each * lines.min(BURST);
        (self.paid_until - now).saturating_sub(each * BURST)
    }

    pub fn is_first_delay(&mut self) -> bool {
        !std::mem::replace(&mut self.has_delayed, true)
    }
}
