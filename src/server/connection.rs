//! The task of one connection: it reads a line, gives it to the session, and sends the reply.

use std::convert::Infallible;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Poll, Wake, Waker};
use std::time::{Duration, Instant};

use strum::IntoStaticStr;
use tokio::sync::Notify;
use tokio::time::timeout;
use tracing::{Instrument, field, info, info_span};

use super::limits::connection_limit::Permit;
use super::shared::Shared;
use crate::hall::Hall;
use crate::hall::people::abuse;
use crate::ids::ConnectionId;
use crate::input::Input;
use crate::protocol::{Client, CloseReason, Format, Goodbye, Output};
use crate::session::{Peer, Session, Step};

/// A client that leaves one reply unread for this long is dropped.
const WRITE_TIMEOUT: Duration = Duration::from_secs(30);
/// How long a closing connection waits for the client to close its end.
const LINGER: Duration = Duration::from_secs(1);

/// A socket, seen as lines in and replies out.
pub trait Transport: Send {
    /// Must be safe to cancel: nothing may be lost if the future is dropped.
    fn receive(&mut self) -> impl Future<Output = Result<Input, Cause>> + Send;

    /// Shows keys as they are typed, while the last line is being answered. It never ends, and must
    /// be safe to cancel. Only a live screen has anything to do.
    fn echo(&mut self) -> impl Future<Output = Infallible> + Send {
        std::future::pending()
    }

    /// Sends it in one write. Its lines end in LF.
    fn send(&mut self, output: Output) -> impl Future<Output = io::Result<()>> + Send;

    /// Stops writing, and reads until the client closes. Closing with input unread would reset
    /// the connection, and could take the goodbye with it.
    fn close(&mut self) -> impl Future<Output = ()> + Send;
}

/// Why a connection ended.
#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Cause {
    /// The server said goodbye, for this reason.
    Goodbye(CloseReason),
    /// The client closed its end.
    Closed,
    ConnectionLost,
    NotReading,
    ServerFault,
    /// A browser came to the telnet port.
    HttpRequest,
    /// An SSH client came to the telnet port.
    SshClient,
    /// The teacher's page has no sign-in, or has lost it.
    SignedOut,
    /// A projector's page sent a line.
    ReadOnly,
    /// A projector's socket has been open for as long as one may.
    TimeLimit,
}

impl Cause {
    /// Its word in the log.
    pub fn word(self) -> &'static str {
        match self {
            Self::Goodbye(reason) => reason.into(),
            other => other.into(),
        }
    }
}

impl From<io::Error> for Cause {
    fn from(_: io::Error) -> Self {
        Self::ConnectionLost
    }
}

/// Holds one dialogue, from the greeting to the goodbye. All that it logs is in one span.
///
/// `admission` is what [`Shared::admit`] said. A client that was refused is told why.
pub fn run(
    shared: &Shared,
    transport: &mut impl Transport,
    peer: Peer,
    admission: Result<Permit, CloseReason>,
) -> impl Future<Output = Cause> {
    let id = shared.next_connection_id();
    let span = info_span!("session", id = id.0, peer = %peer.address, player = field::Empty);
    run_in_span(shared, transport, id, peer, admission).instrument(span)
}

async fn run_in_span(
    shared: &Shared,
    transport: &mut impl Transport,
    id: ConnectionId,
    peer: Peer,
    admission: Result<Permit, CloseReason>,
) -> Cause {
    let address = peer.address.ip();
    if shared.with_hall(|hall| abuse::is_worth_logging(hall, address)) == Some(true) {
        info!("connected");
    }
    let opened = Instant::now();
    let mut has_name = false;
    let ended = match &mut admission.and_then(|it| Connection::open(shared, id, peer, it)) {
        Ok(connection) => {
            let displaced = connection.permit.displaced();
            let ended = tokio::select! {
                Err(cause) = connection.converse(transport) => Ok(cause),
                () = displaced => Err(CloseReason::NoName),
            };
            has_name = connection.has_name;
            ended
        }
        Err(reason) => Err(*reason),
    };
    let cause = match ended {
        Ok(cause) => cause,
        Err(reason) => Box::pin(turn_away(transport, peer.client, reason)).await,
    };
    if has_name || shared.with_hall(|hall| abuse::note_nameless(hall, address)) == Some(true) {
        let duration_ms = opened.elapsed().as_millis() as u64;
        info!(cause = cause.word(), duration_ms, "disconnected");
    }
    cause
}

/// How the hall, which knows nothing of tokio, tells a task that it has output for it.
struct News(Notify);

impl Wake for News {
    fn wake(self: Arc<Self>) {
        self.0.notify_one();
    }
}

/// A session, and what its task keeps for it. It leaves the hall when it is dropped, however the
/// task ends.
struct Connection<'a> {
    shared: &'a Shared,
    session: Session,
    news: Arc<News>,
    /// The time that its commands have taken, and that it has yet to wait for.
    debt: Duration,
    permit: Permit,
    has_name: bool,
    was_asked_for_secret: bool,
}

impl<'a> Connection<'a> {
    fn open(
        shared: &'a Shared,
        id: ConnectionId,
        peer: Peer,
        permit: Permit,
    ) -> Result<Self, CloseReason> {
        let news = Arc::new(News(Notify::new()));
        let waker = Waker::from(Arc::clone(&news));
        let session = shared.with_hall(|hall| Session::open(hall, id, peer, waker));
        // After a fault, the client is told what a full server would tell it: to try again later.
        let session = session.ok_or(CloseReason::Full)?;
        Ok(Self {
            shared,
            session,
            news,
            debt: Duration::ZERO,
            permit,
            has_name: false,
            was_asked_for_secret: false,
        })
    }

    /// Sends what is due, and then waits for a line or for news, until something ends it. A line is
    /// read only once the last reply is written, so replies cannot pile up.
    async fn converse(&mut self, transport: &mut impl Transport) -> Result<Infallible, Cause> {
        let mut input = None;
        loop {
            // A task is as large as its largest await. The box keeps an idle connection small.
            Box::pin(self.reply(transport, input)).await?;
            input = tokio::select! {
                input = transport.receive() => Some(input?),
                () = self.news.0.notified() => None,
            };
        }
    }

    /// Sends the answer, and then waits out the time that it cost.
    async fn reply(
        &mut self,
        transport: &mut impl Transport,
        input: Option<Input>,
    ) -> Result<(), Cause> {
        if let Some(output) = while_echoing(transport, self.answer(input)).await? {
            send(self.shared, transport, output).await?;
        }
        while_echoing(transport, self.shared.wait_for_debt(&mut self.debt)).await;
        Ok(())
    }

    /// The reply to a line, and any news, once the database has what the reply says.
    async fn answer(&mut self, input: Option<Input>) -> Result<Option<Output>, Cause> {
        if let Some(input) = input {
            self.handle_input(input).await?;
        }
        loop {
            match self.with_hall(Session::poll_output)? {
                Poll::Pending => self.news.0.notified().await,
                Poll::Ready(output) => return Ok(output),
            }
        }
    }

    /// Gives the session a line, and asks the store for whatever that line needs.
    async fn handle_input(&mut self, input: Input) -> Result<(), Cause> {
        let mut answer = None;
        let mut work = Duration::ZERO;
        let (delay, is_metered) = loop {
            let step = self.with_hall(|session, hall| {
                let began = Instant::now();
                let step = session.handle_input(hall, &input, answer);
                work += began.elapsed();
                step
            })?;
            match step {
                Step::Reply { delay, is_metered } => break (delay, is_metered),
                Step::Fetch(query) => {
                    let (answered, took) = self.shared.queries.ask(query).await;
                    answer = Some(answered);
                    work += took;
                }
            }
        };
        if is_metered {
            self.debt += work;
        }
        self.shared.wait(delay).await;
        Ok(())
    }

    fn with_hall<T>(&mut self, act: impl FnOnce(&mut Session, &mut Hall) -> T) -> Result<T, Cause> {
        let outcome = self.shared.with_hall(|hall| {
            let outcome = act(&mut self.session, hall);
            if !self.has_name && self.session.has_player(hall) {
                self.has_name = true;
                self.permit.keep();
            } else if !self.was_asked_for_secret && self.session.awaits_secret() {
                self.was_asked_for_secret = true;
                self.permit.allow_typing();
            }
            outcome
        });
        outcome.ok_or(Cause::ServerFault)
    }
}

impl Drop for Connection<'_> {
    fn drop(&mut self) {
        self.shared.with_hall(|hall| self.session.close(hall));
    }
}

/// Says goodbye to a client that has no place, and so is not waited for.
async fn turn_away(transport: &mut impl Transport, client: Client, reason: CloseReason) -> Cause {
    let goodbye = Format { client, ..Format::default() }.render(&Goodbye::new(reason));
    let output = Output { close: Some(reason), ..goodbye.into() };
    let _ = timeout(LINGER, transport.send(output)).await;
    Cause::Goodbye(reason)
}

/// Waits for `work`. Meanwhile a player on a live screen sees what they type.
async fn while_echoing<T>(transport: &mut impl Transport, work: impl Future<Output = T>) -> T {
    tokio::select! {
        biased;
        done = work => done,
        never = transport.echo() => match never {},
    }
}

/// Fails after a goodbye. It gives up on a client that does not read, and much sooner once the
/// server is stopping.
pub async fn send(
    shared: &Shared,
    transport: &mut impl Transport,
    output: Output,
) -> Result<(), Cause> {
    let outcome = output.close.map_or(Ok(()), |reason| Err(Cause::Goodbye(reason)));
    let deadline = tokio::time::Instant::now() + WRITE_TIMEOUT;
    let mut sending = pin!(transport.send(output));
    loop {
        if let Ok(sent) = timeout(LINGER, &mut sending).await {
            sent?;
            return outcome;
        }
        if shared.stopping.is_cancelled() || tokio::time::Instant::now() >= deadline {
            return Err(Cause::NotReading);
        }
    }
}

pub async fn close(shared: &Shared, transport: &mut impl Transport) {
    linger(shared, transport.close()).await;
}

/// Gives a goodbye a moment to arrive, unless too many others are closing already.
pub async fn linger(shared: &Shared, closing: impl Future) {
    if let Ok(_permit) = shared.lingering.try_acquire() {
        let _ = timeout(LINGER, closing).await;
    }
}
