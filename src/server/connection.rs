//! The task of one connection: it reads a line, gives it to the session, and sends the reply.
//!
//! A task is as large as its largest await, and most connections are idle. So the few large things
//! that are awaited, or held across an await, are boxed.

use std::convert::Infallible;
use std::sync::Arc;
use std::task::{Poll, Wake, Waker};
use std::time::{Duration, Instant};

use tokio::sync::Notify;
use tokio::time::timeout;
use tracing::{Instrument, field, info, info_span};

use super::limits::connection_limit::Permit;
use super::shared::Shared;
use super::transport::{self, Cause, LINGER, Peekable, Transport};
use crate::hall::Hall;
use crate::hall::people::abuse;
use crate::ids::ConnectionId;
use crate::input::Input;
use crate::protocol::{Client, CloseReason, Format, Goodbye, Output};
use crate::session::{Peer, Session, Step};

/// Holds one dialogue, from the greeting to the goodbye. All that it logs is in one span.
///
/// `admission` is what [`Shared::admit`] said. A client that was refused is told why.
pub fn run(
    shared: &Shared,
    client: &mut Peekable<impl Transport>,
    peer: &Peer,
    admission: Result<Permit, CloseReason>,
) -> impl Future<Output = Cause> {
    let id = shared.next_connection_id();
    let span = info_span!("session", id = id.0, peer = %peer.address, player = field::Empty);
    run_in_span(shared, client, id, peer, admission).instrument(span)
}

async fn run_in_span(
    shared: &Shared,
    client: &mut Peekable<impl Transport>,
    id: ConnectionId,
    peer: &Peer,
    admission: Result<Permit, CloseReason>,
) -> Cause {
    if shared.with_hall(|hall| abuse::is_worth_logging(hall, peer.address.ip())) == Some(true) {
        info!("connected");
    }
    let opened = Instant::now();
    let mut has_name = false;
    let cause = match &mut admission.and_then(|it| Connection::open(shared, id, *peer, it)) {
        Ok(connection) => {
            let Err(cause) = connection.converse(client).await;
            has_name = connection.has_name;
            cause
        }
        Err(reason) => Cause::TurnedAway(*reason),
    };
    if let Cause::TurnedAway(reason) = cause {
        turn_away(&mut client.transport, peer.client, reason).await;
    }
    let note_nameless = |hall: &mut Hall| abuse::note_nameless(hall, peer.address.ip());
    if has_name || shared.with_hall(note_nameless) == Some(true) {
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

    /// Takes turns until something ends it. Until it has a name, a newcomer can take its place.
    async fn converse(
        &mut self,
        client: &mut Peekable<impl Transport>,
    ) -> Result<Infallible, Cause> {
        while !self.has_name {
            tokio::select! {
                biased;
                () = self.permit.displaced() => return Err(Cause::TurnedAway(CloseReason::NoName)),
                turn = self.take_turn(client) => turn?,
            }
        }
        loop {
            self.take_turn(client).await?;
        }
    }

    /// Sends what is due, and then waits for a line or for news. A line is read only once the last
    /// reply is written, so replies cannot pile up.
    async fn take_turn(&mut self, client: &mut Peekable<impl Transport>) -> Result<(), Cause> {
        self.reply(client).await?;
        let input = tokio::select! {
            input = client.receive() => input?,
            () = self.news.0.notified() => return Ok(()),
        };
        client.echo_during(self.handle_input(&input)).await
    }

    /// Sends the output, and then waits out the time that it cost.
    async fn reply(&mut self, client: &mut Peekable<impl Transport>) -> Result<(), Cause> {
        if let Some(mut output) = client.echo_during(self.output()).await? {
            transport::send(self.shared, &mut client.transport, &mut output).await?;
        }
        client.echo_during(self.shared.wait_for_debt(&mut self.debt)).await;
        Ok(())
    }

    /// The reply to the last line, and any news, once the database has what they say.
    async fn output(&mut self) -> Result<Option<Box<Output>>, Cause> {
        loop {
            if let Poll::Ready(output) = self.with_hall(Session::poll_output)? {
                return Ok(output.map(Box::new));
            }
            self.news.0.notified().await;
        }
    }

    /// Gives the session a line, and asks the store for whatever that line needs.
    async fn handle_input(&mut self, input: &Input) -> Result<(), Cause> {
        // A crowd signs in a few at a time.
        let place_in_queue = if self.has_name {
            None
        } else {
            Box::pin(self.shared.signing_in.acquire()).await.ok()
        };
        let mut answer = None;
        let mut work = Duration::ZERO;
        let (delay, is_metered) = loop {
            let step = self.with_hall(|session, hall| {
                let began = Instant::now();
                let step = session.handle_input(hall, input, answer);
                work += began.elapsed();
                step
            })?;
            match step {
                Step::Reply { delay, is_metered } => break (delay, is_metered),
                Step::Fetch(query) => {
                    let (answered, took) = Box::pin(self.shared.queries.ask(query)).await;
                    answer = Some(answered);
                    work += took;
                }
            }
        };
        drop(place_in_queue);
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
async fn turn_away(transport: &mut impl Transport, client: Client, reason: CloseReason) {
    let goodbye = Format { client, ..Format::default() }.render(&Goodbye::new(reason));
    let mut output = Output { close: Some(reason), ..goodbye.into() };
    let _ = timeout(LINGER, transport.send(&mut output)).await;
}
