//! The server's reading of the time.

use std::time::Duration;

use jiff::Timestamp;
use tokio::time::Instant;

use crate::clock::{Now, Uptime};

/// The clock is read four times a second, so a longer gap means that the process was not running.
const MAX_GAP: Duration = Duration::from_secs(1);

/// Its uptime leaves out any time for which the laptop slept or the process was suspended, so that
/// no deadline passes then.
pub struct Clock {
    uptime: Uptime,
    /// The last reading of tokio's clock, which a test can move.
    last: Instant,
    /// The last reading of the system's clock, which only a real gap can move.
    last_real: std::time::Instant,
}

impl Clock {
    pub fn start() -> Self {
        Self {
            uptime: Uptime::default(),
            last: Instant::now(),
            last_real: std::time::Instant::now(),
        }
    }

    pub fn read(&mut self) -> Now {
        let (now, real) = (Instant::now(), std::time::Instant::now());
        if real - self.last_real <= MAX_GAP {
            self.uptime = self.uptime + (now - self.last);
        }
        (self.last, self.last_real) = (now, real);
        Now { uptime: self.uptime, wall: Timestamp::now() }
    }
}
