//! The one loop that runs a dialogue, whatever carries it.
//!
//! A task takes the memory of its largest await, so the large ones that are rare are boxed.

use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use tokio::time::{Instant, timeout};
use tracing::{Instrument, field, info, info_span};

use super::shared::{Shared, timed};
use super::signal::Signal;
use crate::hall::Hall;
use crate::ids::ConnectionId;
use crate::input::Input;
use crate::protocol::{CloseReason, Format, Goodbye, Screen};
use crate::session::{Output, Session, Step};

/// A client that leaves one reply unread for this long is dropped.
const WRITE_TIMEOUT: Duration = Duration::from_secs(30);
/// How long a closing connection waits for the client to close its end.
const LINGER: Duration = Duration::from_secs(1);

/// Why a connection ended, for the log.
pub type Cause = &'static str;
pub const LOST: Cause = "connection_lost";
const FAULT: Cause = "server_fault";

/// A socket, seen as lines in and replies out.
pub trait Transport: Send {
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
pub async fn run(shared: &Shared, transport: &mut impl Transport, peer: SocketAddr) {
    let id = shared.next_connection_id();
    // Not `name`, which in a JSON log is the span's own.
    let span = info_span!("session", id = id.0, %peer, player = field::Empty);
    let serve = async {
        let opened = Instant::now();
        info!("connected");
        let cause = match shared.connection_limit.admit(peer.ip()) {
            Ok(_permit) => {
                let Err(cause) = run_session(shared, transport, id, peer.ip()).await;
                cause
            }
            Err(reason) => refuse_connection(shared, transport, reason).await,
        };
        info!(cause, duration_ms = opened.elapsed().as_millis() as u64, "disconnected");
    };
    serve.instrument(span).await;
    linger(shared, transport).await;
}

pub async fn linger(shared: &Shared, transport: &mut impl Transport) {
    if let Ok(_permit) = shared.lingering.try_acquire() {
        // Past the limit the socket is simply dropped.
        let _ = Box::pin(timeout(LINGER, transport.close())).await;
    }
}

/// Sends whatever is due, and then waits for a line or for news, until the connection ends.
async fn run_session<T: Transport>(
    shared: &Shared,
    transport: &mut T,
    id: ConnectionId,
    address: IpAddr,
) -> Result<Infallible, Cause> {
    let (signal, waker) = Signal::new();
    let session = shared.with_hall(|hall| Session::open(hall, id, address, T::BROWSER, waker));
    let mut guard = SessionGuard { shared, session: session.ok_or(FAULT)?, debt: Duration::ZERO };
    loop {
        match guard.with_hall(Session::poll_output)? {
            Output::Nothing => {}
            Output::Pending => {
                signal.notified().await;
                continue;
            }
            Output::Text(text) => send(shared, transport, text).await?,
            Output::Last(text, reason) => {
                send(shared, transport, text).await?;
                return Err(reason.into());
            }
        }
        shared.wait_off(&mut guard.debt).await;
        // A line is read only now that the last reply is written, so replies cannot pile up.
        let mut has_waited = false;
        let input = tokio::select! {
        biased;
        input = transport.receive() => input?,
        () = async { has_waited = true; signal.notified().await } => continue,
        };
        // A client that sends lines ahead would otherwise keep the thread to itself.
        if !has_waited {
            tokio::task::yield_now().await;
        }
        guard.handle_input(&input).await?;
    }
}

/// A session that leaves the hall when it is dropped, however its task ends.
struct SessionGuard<'a> {
    shared: &'a Shared,
    session: Session,
    /// The time that its commands have taken, and that it has yet to wait for.
    debt: Duration,
}

impl SessionGuard<'_> {
    fn with_hall<T>(&mut self, act: impl FnOnce(&mut Session, &mut Hall) -> T) -> Result<T, Cause> {
        self.shared.with_hall(|hall| act(&mut self.session, hall)).ok_or(FAULT)
    }

    async fn handle_input(&mut self, input: &Input) -> Result<(), Cause> {
        let (mut answer, mut work) = (None, Duration::ZERO);
        loop {
            match self.with_hall(|session, hall| {
                timed(&mut work, || session.handle_input(hall, input, answer.take()))
            })? {
                Step::Fetch(query) => {
                    let (answered, took) = Box::pin(self.shared.queries.ask(query)).await;
                    (answer, work) = (Some(answered), work + took);
                }
                Step::Reply { delay, is_metered } => {
                    if is_metered {
                        self.debt += work;
                    }
                    if !delay.is_zero() {
                        self.shared.wait(delay, Duration::ZERO).await;
                    }
                    return Ok(());
                }
            }
        }
    }
}

impl Drop for SessionGuard<'_> {
    fn drop(&mut self) {
        self.shared.with_hall(|hall| self.session.close(hall));
    }
}

pub async fn send(
    shared: &Shared,
    transport: &mut impl Transport,
    text: String,
) -> Result<(), Cause> {
    // In order, so that no timer is set for a write that goes through at once.
    tokio::select! {
        biased;
        sent = transport.send(text) => sent.map_err(|_| LOST),
        () = shared.wait(WRITE_TIMEOUT, LINGER) => Err("not_reading"),
    }
}

async fn refuse_connection<T: Transport>(
    shared: &Shared,
    transport: &mut T,
    reason: CloseReason,
) -> Cause {
    let mut screen = Screen::new(Format { browser: T::BROWSER, ..Format::default() });
    screen.show(&Goodbye::new(reason));
    send(shared, transport, screen.output).await.err().unwrap_or(reason.into())
}
