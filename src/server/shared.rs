//! What every task of one server shares.

use std::future::poll_fn;
use std::net::IpAddr;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::Poll;
use std::time::Duration;

use jiff::Timestamp;
use tokio::sync::{Notify, Semaphore};
use tokio::time::{Instant, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::{error, info};

use super::disk::queries::Queries;
use super::limits::connection_limit::{Admitted, ConnectionLimit, Permit};
use super::limits::fair_share::FairShare;
use crate::clock::{Now, Uptime};
use crate::config::Limits;
use crate::hall::people::abuse;
use crate::hall::{Hall, Patience, deadlines, saving};
use crate::ids::ConnectionId;
use crate::protocol::CloseReason;

/// How many closing connections may wait for their goodbye to arrive. Others close at once.
const MAX_LINGERING: usize = 1024;
/// How many lines from connections with no name are handled at a time. Each may wait for the store,
/// and a crowd of them would leave the process larger for good.
const MAX_SIGNING_IN: usize = 64;
/// The clock is read four times a second, so a longer gap means that the process was not running.
const MAX_GAP: Duration = Duration::from_secs(1);

pub struct Shared {
    /// The clock is read under the same lock, so the hall never sees time go backwards.
    hall: Mutex<(Hall, Clock)>,
    last_connection_id: AtomicU64,
    pub queries: Queries,
    pub limits: Limits,
    pub connection_limit: Arc<ConnectionLimit>,
    fair_share: FairShare,
    pub lingering: Semaphore,
    pub signing_in: Semaphore,
    /// Wakes the writer task.
    pub has_changes: Notify,
    pub stopping: CancellationToken,
    pub tasks: TaskTracker,
}

impl Shared {
    pub fn new(hall: Hall, clock: Clock, queries: Queries) -> Self {
        let limits = hall.config().limits;
        Self {
            hall: Mutex::new((hall, clock)),
            queries,
            last_connection_id: AtomicU64::new(0),
            limits,
            connection_limit: ConnectionLimit::new(
                limits.connections,
                limits.connections_per_address,
            ),
            fair_share: FairShare::default(),
            lingering: Semaphore::new(MAX_LINGERING),
            signing_in: Semaphore::new(MAX_SIGNING_IN),
            has_changes: Notify::new(),
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
        }
    }

    /// The only way to the hall. A closure cannot await, so the lock is never held across one.
    ///
    /// `None` means that `act` panicked. That ends the one connection, and the hall goes on.
    pub fn with_hall<T>(&self, act: impl FnOnce(&mut Hall) -> T) -> Option<T> {
        let mut guard = self.hall.lock().unwrap_or_else(PoisonError::into_inner);
        let (hall, clock) = &mut *guard;
        hall.set_time(clock.read());
        let had_changes = saving::has_changes(hall);
        let outcome = catch_unwind(AssertUnwindSafe(|| act(hall)));
        if !had_changes && saving::has_changes(hall) {
            self.has_changes.notify_one();
        }
        if outcome.is_err() {
            hall.connections_mut().end_reply();
            error!("a fault in the server was contained; please report it");
        }
        outcome.ok()
    }

    /// Finds a newcomer a place, and tells the teachers if another connection had to give way.
    pub fn admit(&self, address: IpAddr) -> Result<Permit, CloseReason> {
        let Admitted { permit, taken_from } = self.connection_limit.admit(address)?;
        if let Some(address) = taken_from {
            self.with_hall(|hall| abuse::note_giving_way(hall, address));
        }
        Ok(permit)
    }

    pub fn next_connection_id(&self) -> ConnectionId {
        ConnectionId(self.last_connection_id.fetch_add(1, Ordering::Relaxed) + 1)
    }

    /// Sleeps for `span`, or until the server stops.
    pub async fn wait(&self, span: Duration) {
        // Even a sleep of no time lasts until the timer's next millisecond.
        if !span.is_zero() {
            // Few lines wait, so the box keeps the timer out of every connection's task.
            let _ = Box::pin(timeout(span, self.stopping.cancelled())).await;
        }
    }

    /// Waits for as long as a connection's expensive work has earned.
    pub async fn wait_for_debt(&self, debt: &mut Duration) {
        if let Some(penalty) = self.fair_share.collect(debt) {
            self.wait(penalty.wait).await;
        }
    }

    /// Waits as a reply does, and says whether the database has all that had happened before.
    pub async fn wait_for_disk(&self, patience: Patience) -> bool {
        let Some(wait) = self.with_hall(|hall| saving::wait_for_all(hall, patience)) else {
            return false;
        };
        poll_fn(|task| {
            let polled = self.with_hall(|hall| saving::poll(hall, wait, task.waker()));
            polled.unwrap_or(Poll::Ready(false))
        })
        .await
    }

    pub fn begin_shutdown(&self) {
        if !self.stopping.is_cancelled() {
            info!("stopping");
            self.with_hall(deadlines::shut_down);
            self.stopping.cancel();
            self.tasks.close();
        }
    }
}

/// Its uptime leaves out any time for which the laptop slept or the process was suspended, so that
/// no deadline passes then.
pub struct Clock {
    uptime: Uptime,
    /// The last reading of tokio's clock, which a test can move.
    last: Instant,
    /// The last reading of the system's clock, which only a real gap can move.
    last_wall: Timestamp,
}

impl Clock {
    pub fn start() -> Self {
        Self { uptime: Uptime::default(), last: Instant::now(), last_wall: Timestamp::now() }
    }

    pub fn read(&mut self) -> Now {
        let now = Instant::now();
        let wall = Timestamp::now();
        let gap = wall.duration_since(self.last_wall).unsigned_abs();
        let asleep = if gap > MAX_GAP { gap } else { Duration::ZERO };
        self.uptime = self.uptime + (now - self.last).saturating_sub(asleep);
        self.last = now;
        self.last_wall = wall;
        Now { uptime: self.uptime, wall }
    }
}

/// Runs work that blocks on a thread where that holds nobody up.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    match tokio::task::spawn_blocking(work).await {
        Ok(done) => done,
        Err(error) if error.is_panic() => resume_unwind(error.into_panic()),
        // The runtime is shutting down, and is about to drop this task too.
        Err(_) => std::future::pending().await,
    }
}

#[cfg(test)]
mod tests {
    use crate::{Config, Server};

    #[tokio::test]
    async fn a_panic_in_the_hall_does_not_take_it_down() {
        let folder = tempfile::TempDir::new().unwrap();
        let config = Config::from_toml("[server]\nbind = 'localhost'\nport = 0").unwrap();
        let server =
            Server::start(Config { database: folder.path().join("db"), ..config }).await.unwrap();
        assert_eq!(server.shared.with_hall(|_| panic!("a fault in one game")), None::<()>);
        assert_eq!(server.shared.with_hall(|hall| hall.journal().len()), Some(0));
        server.stop().await.unwrap();
    }
}
