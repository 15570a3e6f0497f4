//! The async shell: listeners, a task for each connection, a ticking clock and a writer.
//!
//! `docs/tour.md` follows one connection through it.

pub(crate) mod addresses;
mod connection;
mod disk;
mod limits;
mod listener;
mod ports;
mod shared;
mod ssh;
pub(crate) mod telnet;
mod transport;
mod web;

use std::fmt;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use jiff::tz::TimeZone;
use tokio::runtime::Handle;
use tokio::task::JoinHandle;
use tokio::time::{MissedTickBehavior, timeout};
use tracing::{debug, field, info};

use self::disk::queries::Queries;
use self::disk::writer;
use self::ports::Ports;
use self::shared::{Clock, Shared, blocking};
pub(crate) use self::ssh::Entrance;
use self::ssh::HostKey;
pub(crate) use self::web::Links;
use self::web::{Certificate, Teach, Tls};
use crate::config::{Config, ExtraPort};
use crate::error::{Error, Problem};
use crate::hall::saving::restart::{self, Restart};
use crate::hall::{Hall, Startup, Storage, deadlines, saving};
use crate::records::SavedHall;
use crate::rng;
use crate::store::{Progress, Snapshot, Store};

/// How often deadlines are looked at, and projectors redrawn.
const TICK: Duration = Duration::from_millis(250);
/// How long stopping waits for goodbyes to be written.
const GRACE: Duration = Duration::from_secs(3);

/// A running server. Dropping it starts the same shutdown as [`Server::stop`], without waiting.
pub struct Server {
    shared: Arc<Shared>,
    teach: Arc<Teach>,
    writer: JoinHandle<()>,
    progress: Progress,
    telnet: SocketAddr,
    ssh: Option<Entrance>,
    links: Option<Links>,
    database: PathBuf,
    database_is_new: bool,
    restart: Restart,
}

/// The database, and what a server reads from it as it starts.
struct Opened {
    store: Store,
    saved: SavedHall,
    sign_ins: Option<String>,
    own_certificate: Certificate,
    host_key: HostKey,
    queries: Queries,
}

impl Opened {
    fn at(path: &Path) -> Result<Self, Error> {
        let store = Store::open(path)?;
        let sign_ins = Snapshot::in_server(&store.path)?.sign_ins()?;
        let saved = store.load()?;
        let own_certificate = store.kept("web_certificate", Certificate::make_own)?;
        let own_certificate = Certificate::own(own_certificate, &store.path)?;
        let host_key = HostKey::read(&store.kept("ssh_host_key", HostKey::make)?)?;
        let queries = Queries::start(&store.path)?;
        Ok(Self { store, saved, sign_ins, own_certificate, host_key, queries })
    }
}

impl Server {
    /// Opens the ports and the database, and serves players in the background, on the current
    /// tokio runtime.
    ///
    /// # Errors
    /// When a port is taken, or the database or the files for HTTPS cannot be used.
    pub async fn start(mut config: Config) -> Result<Self, Error> {
        let tls_files = config.tls_files()?;
        let given_certificate = match &tls_files {
            Some(files) => Some(Certificate::load(files).await?),
            None => None,
        };
        let ports = Ports::open(&config)?;
        let public_url = config.public_url.clone();
        let path = config.database.clone();
        let Opened { store, saved, sign_ins, own_certificate, host_key, queries } =
            blocking(move || Opened::at(&path)).await?;

        let ssh_address = ports.ssh.as_ref().map(|port| port.address);
        let ssh =
            ssh_address.map(|address| Entrance { address, fingerprint: host_key.fingerprint() });
        // Replies name the port, so the hall is given the one that was opened.
        config.listen.ssh = ssh_address.map_or(ExtraPort::Off, |it| ExtraPort::Chosen(it.port()));

        let key = config.teacher_key.clone().unwrap_or_else(|| store.key.clone());
        let view_token = key.view_token(&store.key);
        let startup = Startup {
            key: key.clone(),
            time_zone: TimeZone::system(),
            board_rng: rng::new(config.seed),
            secret_rng: rng::new(None),
        };
        let mut clock = Clock::start();
        let (hall, restart) = restart::open(config, startup, saved, clock.read());
        let shared = Arc::new(Shared::new(hall, clock, queries));
        let teach =
            Arc::new(Teach::new(Arc::clone(&shared), key, store.path.clone(), sign_ins.as_deref()));
        let progress = store.writer.progress();
        let writer = tokio::spawn(writer::run(Arc::clone(&shared), store.writer));
        tokio::spawn(run_clock(Arc::clone(&shared)));

        let telnet = ports.telnet.address;
        let web = ports.web.as_ref().map(|port| port.address);
        let fingerprint = given_certificate.is_none().then(|| own_certificate.fingerprint());
        let links = web.map(|bound| Links { bound, public_url, fingerprint, view_token });
        let port = telnet::Port::new(Arc::clone(&shared), ssh.clone(), links.clone());
        let serve = move |stream, peer| Arc::clone(&port).serve(stream, peer);
        shared.tasks.spawn(listener::run(Arc::clone(&shared), ports.telnet, serve));
        if let Some(open) = ports.ssh {
            let port = ssh::Port::new(Arc::clone(&shared), host_key);
            let serve = move |stream, peer| Arc::clone(&port).serve(stream, peer);
            shared.tasks.spawn(listener::run(Arc::clone(&shared), open, serve));
        }
        if let Some((open, links)) = ports.web.zip(links.clone()) {
            let tls = Tls::new(given_certificate.unwrap_or(own_certificate));
            if let Some(files) = tls_files {
                tokio::spawn(Arc::clone(&tls).follow_renewals(Arc::clone(&shared), files));
            }
            let port = web::Port::new(
                Arc::clone(&shared),
                Arc::clone(&teach),
                tls,
                links,
                telnet,
                ssh.clone(),
            );
            let serve = move |stream, peer| Arc::clone(&port).serve(stream, peer);
            shared.tasks.spawn(listener::run(Arc::clone(&shared), open, serve));
        }
        let [web, ssh_address] = [web, ssh_address].map(|address| address.map(field::display));
        info!(%telnet, web, ssh = ssh_address, "listening");
        Ok(Self {
            shared,
            teach,
            writer,
            progress,
            telnet,
            ssh,
            links,
            database: store.path,
            database_is_new: store.is_new,
            restart,
        })
    }

    /// Where telnet and netcat players connect.
    pub fn telnet_address(&self) -> SocketAddr {
        self.telnet
    }

    /// Where SSH players connect, unless they cannot.
    pub fn ssh_address(&self) -> Option<SocketAddr> {
        self.ssh.as_ref().map(|ssh| ssh.address)
    }

    pub(crate) fn ssh(&self) -> Option<&Entrance> {
        self.ssh.as_ref()
    }

    /// Where the pages are served, unless they are not.
    pub fn web_address(&self) -> Option<SocketAddr> {
        self.links.as_ref().map(|links| links.bound)
    }

    /// The addresses of the pages, unless there are none.
    pub(crate) fn links(&self) -> Option<&Links> {
        self.links.as_ref()
    }

    pub(crate) fn teachers_page(&self) -> Option<String> {
        Some(format!("{}teach", self.links()?.for_this_machine()?))
    }

    /// A link to the teacher's page that signs in once, if it is followed soon.
    pub(crate) fn launch_link(&self) -> Option<String> {
        Some(format!("{}#launch={}", self.teachers_page()?, self.teach.new_launch_token()))
    }

    /// The database's full path, and whether this server created it.
    pub(crate) fn database(&self) -> (&Path, bool) {
        (&self.database, self.database_is_new)
    }

    /// What became of the players of the last run.
    pub(crate) fn restart(&self) -> Restart {
        self.restart
    }

    /// Tells the players, saves everything, and closes the database. Games and matches stay open,
    /// for a server that starts on the same database within an hour.
    ///
    /// It takes at most 5 seconds, unless the disk is still working through a backlog.
    ///
    /// # Errors
    /// When something could not be saved, or the database was deleted or replaced meanwhile.
    pub async fn stop(mut self) -> Result<(), Error> {
        self.shared.begin_shutdown();
        let goodbyes = timeout(GRACE, self.shared.tasks.wait());
        let saved = wait_while_progressing(&mut self.writer, &self.progress);
        // Whoever has not finished by then is not waited for. What matters is counted below.
        let _ = tokio::join!(goodbyes, saved);
        self.shared.with_hall(|hall| check_saved(hall)).unwrap_or(Ok(()))
    }
}

fn check_saved(hall: &Hall) -> Result<(), Error> {
    let waiting = hall.journal().len();
    // A changed game is not in the journal yet, so it has to be counted here.
    if waiting > 0 || saving::has_changes(hall) {
        return Err(Problem::Unsaved(waiting.max(1)).into());
    }
    let advice = match hall.journal().storage() {
        Storage::Displaced(Some(backup)) => {
            format!("Everything is in {backup}, so start the server with that file.")
        }
        Storage::Displaced(None) => "No backup could be written.".to_owned(),
        _ => return Ok(()),
    };
    Err(Problem::Displaced(advice).into())
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server")
            .field("telnet", &self.telnet)
            .field("web", &self.web_address())
            .finish_non_exhaustive()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.shared.begin_shutdown();
    }
}

/// Waits for the writer task to end, for as long as it is making progress.
async fn wait_while_progressing(writer: &mut JoinHandle<()>, progress: &Progress) {
    loop {
        let steps = progress.read();
        let ended = timeout(writer::MAX_FAILING * 2, &mut *writer).await;
        if ended.is_ok() || progress.read() == steps {
            return;
        }
    }
}

/// Runs until the last connection has gone, since a goodbye can be waiting on a deadline.
async fn run_clock(shared: Arc<Shared>) {
    let mut ticks = tokio::time::interval(TICK);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut logged = 0;
    while !(shared.tasks.is_closed() && shared.tasks.is_empty()) {
        tokio::select! {
            biased;
            _ = ticks.tick() => shared.with_hall(deadlines::tick),
            () = tokio::time::sleep(deadlines::REDRAW_INTERVAL) => {
                shared.with_hall(deadlines::refresh_screens)
            }
        };
        // A count that keeps growing shows a leak. The benchmark reads it from the log.
        let tasks = Handle::current().metrics().num_alive_tasks();
        if tasks != logged {
            debug!(tasks, "alive");
            logged = tasks;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::task::Waker;

    use super::*;
    use crate::hall::people::presence;
    use crate::hall::play;
    use crate::ids::ConnectionId;
    use crate::name::Name;

    #[tokio::test]
    async fn stopping_goes_on_while_a_backlog_is_being_written() {
        let folder = tempfile::TempDir::new().unwrap();
        let config = Config::from_toml("[server]\nbind = 'localhost'\nport = 0").unwrap();
        let database = folder.path().join("db");
        let server = Server::start(Config { database: database.clone(), ..config }).await.unwrap();
        server.shared.with_hall(|hall| {
            presence::connect(
                hall,
                ConnectionId(0),
                [127, 0, 0, 1].into(),
                Default::default(),
                Waker::noop().clone(),
            );
            let id = presence::sign_up(hall, ConnectionId(0), Some(Name::trusted("Ada")));
            let game = hall.config().games[0].about().id;
            for _ in 0..5000 {
                play::start_solo(hall, id, game, "").unwrap();
                play::leave_game(hall, id);
            }
        });
        // Each hundred steps take a second, so the backlog far outlasts the usual limit.
        let progress = server.progress.clone();
        let slow_disk = async {
            loop {
                let steps = progress.read() + 100;
                while progress.read() < steps {
                    tokio::task::yield_now().await;
                }
                tokio::time::pause();
                tokio::time::advance(Duration::from_secs(1)).await;
                tokio::time::resume();
            }
        };
        tokio::select! {
            stopped = server.stop() => stopped.unwrap(),
            () = slow_disk => {}
        }
        let stored = rusqlite::Connection::open(database).unwrap();
        assert_eq!(
            stored.query_row("SELECT count(*) FROM results", [], |row| row.get(0)),
            Ok(5000)
        );
    }
}
