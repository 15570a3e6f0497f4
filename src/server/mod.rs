//! The async shell: listeners, a task for each connection, a clock and a writer.

pub(crate) mod addresses;
mod connection;
mod connection_limit;
mod listener;
mod queries;
mod shared;
mod signal;
pub(crate) mod telnet;
mod web;
mod writer;

use std::fmt;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use tokio::runtime::Handle;

use tokio::task::JoinHandle;
use tokio::time::MissedTickBehavior;
use tracing::{debug, info};

use self::listener::Listeners;
use self::shared::Shared;
use self::signal::Signal;
use crate::clock::{Now, Uptime};
use crate::config::Config;
use crate::error::{Error, Problem};
use crate::hall::{Hall, Startup, deadlines};
use crate::rng;
use crate::store::Store;

/// How often deadlines are looked at, and projectors redrawn.
const TICK: Duration = Duration::from_millis(250);
/// How long stopping waits for goodbyes to be written and results to be saved.
const GRACE: Duration = Duration::from_secs(3);

/// A running server. Dropping it starts the same shutdown as [`Server::stop`], without waiting.
pub struct Server {
    shared: Arc<Shared>,
    writer: JoinHandle<()>,
    telnet: SocketAddr,
    web: Option<SocketAddr>,
    database: PathBuf,
    database_is_new: bool,
}

impl Server {
    /// Opens the ports and the database, and serves players in the background, on the current
    /// tokio runtime.
    ///
    /// # Errors
    /// When a port is taken, or the database cannot be used.
    pub async fn start(config: Config) -> Result<Self, Error> {
        let listeners = Listeners::bind(&config)?;
        let path = config.database.clone();
        let store = shared::blocking(move || Store::open(&path)).await?;

        let (has_changes, waker) = Signal::new();
        let startup = Startup {
            key: config.teacher_key.clone().unwrap_or(store.key),
            last_player: store.last_player,
            last_match: store.last_match,
            board_rng: rng::new(config.seed),
            secret_rng: rng::new(None),
            writer: waker,
        };
        let now = Now { uptime: Uptime::default(), wall: jiff::Timestamp::now() };
        let shared = Arc::new(Shared::new(Hall::new(config, startup, now), store.reader));
        let writer = tokio::spawn(writer::run(Arc::clone(&shared), store.writer, has_changes));
        tokio::spawn(run_clock(Arc::clone(&shared)));

        let telnet = listeners.telnet.address;
        let web = listeners.web.as_ref().map(|listener| listener.address);
        shared.tasks.spawn(telnet::serve(
            Arc::clone(&shared),
            listeners.telnet,
            web.map(|web| web.port()),
        ));
        if let Some(listener) = listeners.web {
            shared.tasks.spawn(web::serve(Arc::clone(&shared), listener, telnet));
        }
        info!(%telnet, web = web.map(tracing::field::display), "listening");
        Ok(Self {
            shared,
            writer,
            telnet,
            web,
            database: store.path,
            database_is_new: store.is_new,
        })
    }

    /// Where telnet and netcat players connect.
    pub fn telnet_address(&self) -> SocketAddr {
        self.telnet
    }

    /// Where the pages are served, unless they are not.
    pub fn web_address(&self) -> Option<SocketAddr> {
        self.web
    }

    /// The database's full path, and whether this server created it.
    pub(crate) fn database(&self) -> (&Path, bool) {
        (&self.database, self.database_is_new)
    }

    /// Records unfinished boards, tells the players, and closes the database, within 5 seconds.
    ///
    /// # Errors
    /// When some results could not be saved in that time.
    pub async fn stop(mut self) -> Result<(), Error> {
        self.shared.begin_shutdown();
        let goodbyes = tokio::time::timeout(GRACE, self.shared.tasks.wait());
        let saved = tokio::time::timeout(GRACE + Duration::from_secs(1), &mut self.writer);
        // Whoever has not finished by then is not waited for. What matters is counted below.
        let _ = tokio::join!(goodbyes, saved);
        match self.shared.with_hall(|hall| hall.journal().len()) {
            Some(unsaved @ 1..) => Err(Problem::Unsaved(unsaved).into()),
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server")
            .field("telnet", &self.telnet)
            .field("web", &self.web)
            .finish_non_exhaustive()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.shared.begin_shutdown();
    }
}

/// Runs until the last connection has gone, since a goodbye can be waiting on a deadline.
async fn run_clock(shared: Arc<Shared>) {
    let mut ticks = tokio::time::interval(TICK);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut logged = 0;
    while !(shared.tasks.is_closed() && shared.tasks.is_empty()) {
        ticks.tick().await;
        shared.with_hall(deadlines::tick);
        let tasks = Handle::current().metrics().num_alive_tasks();
        if std::mem::replace(&mut logged, tasks) != tasks {
            debug!(tasks, "alive");
        }
    }
}
