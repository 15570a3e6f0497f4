//! The one loop that runs a dialogue, whatever carries it.

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{Instant, timeout};
use tracing::{Instrument, field, info, info_span};

use super::shared::Shared;
use crate::hall::{Farewell, Goodbye, Hall, LinkId};
use crate::input::Input;
use crate::message::{Format, Screen};
use crate::session::{Output, Session, Step};

/// A client that leaves one reply unread for this long is dropped.
const WRITE_PATIENCE: Duration = Duration::from_secs(30);
/// How long a closing connection waits for the client to close its end.
const LINGER: Duration = Duration::from_secs(1);

/// After this many bytes, others get a turn before the next line that is already waiting.
const LARGE_REPLY: usize = 4096;

/// Why a connection ended, for the log.
pub type Cause = &'static str;
pub const LOST: Cause = "connection_lost";
const FAULT: Cause = "server_fault";

/// A socket, seen as lines in and replies out.
pub trait Wire: Send {
    const BROWSER: bool;

    /// Must be safe to cancel: nothing may be lost if the future is dropped.
    fn receive(&mut self) -> impl Future<Output = Result<Input, Cause>> + Send;

    /// Sends text whose lines end in LF, in one write.
    fn send(&mut self, text: String) -> impl Future<Output = io::Result<()>> + Send;

    /// Stops writing, and reads until the client closes. Closing with input unread would reset
    /// the connection, and could take the goodbye with it.
    fn close(&mut self) -> impl Future<Output = ()> + Send;
}

/// Serves one connection, from the greeting to the close.
pub async fn run(shared: &Shared, wire: &mut impl Wire, peer: SocketAddr) {
    let link = shared.next_link();
    // Not `name`, which in a JSON log is the span's own.
    let span = info_span!("session", id = link, %peer, player = field::Empty);
    let serve = async {
        let opened = Instant::now();
        info!("connected");
        let cause = match shared.gate.admit(peer.ip()) {
            Ok(_pass) => {
                let Err(cause) = converse(shared, wire, link).await;
                cause
            }
            Err(farewell) => turn_away(shared, wire, farewell).await,
        };
        info!(cause, duration_ms = opened.elapsed().as_millis() as u64, "disconnected");
    };
    serve.instrument(span).await;
    linger(shared, wire).await;
}

pub async fn linger(shared: &Shared, wire: &mut impl Wire) {
    if let Ok(_permit) = shared.lingering.try_acquire() {
        // Past the limit the socket is simply dropped.
        let _ = timeout(LINGER, wire.close()).await;
    }
}

async fn converse<W: Wire>(
    shared: &Shared,
    wire: &mut W,
    link: LinkId,
) -> Result<Infallible, Cause> {
    let bell = Arc::new(Notify::new());
    let session = shared.with_hall(|hall| Session::open(hall, link, W::BROWSER, Arc::clone(&bell)));
    let mut visit = Visit { shared, session: session.ok_or(FAULT)? };
    loop {
        match visit.with_hall(Session::take_output)? {
            Output::Nothing => {}
            Output::Held => {
                bell.notified().await;
                continue;
            }
            Output::Text(text) => {
                let was_costly = text.len() > LARGE_REPLY;
                send(shared, wire, text).await?;
                if was_costly {
                    tokio::task::yield_now().await;
                }
            }
            Output::Last(text, farewell) => {
                send(shared, wire, text).await?;
                return Err(farewell.into());
            }
        }
        // A line is read only now that the last reply is written, so replies cannot pile up.
        let input = tokio::select! {
            input = wire.receive() => input?,
            () = bell.notified() => continue,
        };
        visit.hear(&input).await?;
    }
}

/// A session that leaves the hall when it is dropped, however its task ends.
struct Visit<'a> {
    shared: &'a Shared,
    session: Session,
}

impl Visit<'_> {
    fn with_hall<T>(&mut self, act: impl FnOnce(&mut Session, &mut Hall) -> T) -> Result<T, Cause> {
        self.shared.with_hall(|hall| act(&mut self.session, hall)).ok_or(FAULT)
    }

    async fn hear(&mut self, input: &Input) -> Result<(), Cause> {
        let mut answer = None;
        loop {
            match self.with_hall(|session, hall| session.hear(hall, input, answer.take()))? {
                Step::Fetch(query) => answer = Some(self.shared.queries.ask(query).await),
                Step::Reply(Duration::ZERO) => return Ok(()),
                Step::Reply(delay) => {
                    self.shared.wait(delay, Duration::ZERO).await;
                    return Ok(());
                }
            }
        }
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        self.shared.with_hall(|hall| self.session.close(hall));
    }
}

pub async fn send(shared: &Shared, wire: &mut impl Wire, text: String) -> Result<(), Cause> {
    // In order, so that no timer is set for a write that goes through at once.
    tokio::select! {
        biased;
        sent = wire.send(text) => sent.map_err(|_| LOST),
        () = shared.wait(WRITE_PATIENCE, LINGER) => Err("not_reading"),
    }
}

async fn turn_away<W: Wire>(shared: &Shared, wire: &mut W, farewell: Farewell) -> Cause {
    let mut screen = Screen::new(Format { browser: W::BROWSER, ..Format::default() });
    screen.show(&Goodbye::new(farewell));
    send(shared, wire, screen.output).await.err().unwrap_or(farewell.into())
}
