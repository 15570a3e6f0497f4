//! What telnet, SSH and a WebSocket have in common: lines in, and replies out.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::future::pending;
use std::io;
use std::time::Duration;

use strum::IntoStaticStr;
use tokio::time::{sleep, timeout};

use super::shared::Shared;
use crate::input::Input;
use crate::protocol::{CloseReason, Output};

/// A client that leaves one reply unread for this long is dropped.
const WRITE_TIMEOUT: Duration = Duration::from_secs(30);
/// How long a closing connection waits for its client.
pub const LINGER: Duration = Duration::from_secs(1);
/// A live screen hands over one line at a time, but each change of its size is an input too.
const MAX_PEEKED: usize = 16;

/// A socket, seen as lines in and replies out.
pub trait Transport: Send {
    /// Must be safe to cancel: nothing may be lost if the future is dropped.
    fn receive(&mut self) -> impl Future<Output = Result<Input, Cause>> + Send;

    /// Sends it in one write, and may leave it empty. Its lines end in LF.
    fn send(&mut self, output: &mut Output) -> impl Future<Output = io::Result<()>> + Send;

    /// Stops writing, and reads until the client closes. Closing with input unread would reset
    /// the connection, and could take the goodbye with it.
    fn close(&mut self) -> impl Future<Output = ()> + Send;

    /// Whether the client sees what it types only while [`Transport::receive`] is running.
    fn is_live(&self) -> bool {
        false
    }
}

/// Why a connection ended.
#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Cause {
    /// The server said goodbye, for this reason.
    Goodbye(CloseReason),
    /// The client got no place, or lost it to a newcomer.
    TurnedAway(CloseReason),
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
            Self::Goodbye(reason) | Self::TurnedAway(reason) => reason.into(),
            other => other.into(),
        }
    }
}

impl From<io::Error> for Cause {
    fn from(_: io::Error) -> Self {
        Self::ConnectionLost
    }
}

/// A transport that can be read ahead of its session.
pub struct Peekable<T> {
    pub transport: T,
    /// What has been read, and not yet received. The oldest is first.
    pub peeked: VecDeque<Result<Input, Cause>>,
}

impl<T: Transport> Peekable<T> {
    pub fn new(transport: T) -> Self {
        Self { transport, peeked: VecDeque::new() }
    }

    /// It is safe to cancel.
    pub async fn receive(&mut self) -> Result<Input, Cause> {
        if let Some(peeked) = self.peeked.pop_front() {
            return peeked;
        }
        self.transport.receive().await
    }

    /// Reads one more input, and keeps it for [`Peekable::receive`].
    pub async fn peek(&mut self) {
        let input = self.transport.receive().await;
        self.peeked.push_back(input);
    }

    /// Waits for `work`. Meanwhile a player on a live screen sees what they type.
    pub async fn echo_during<R>(&mut self, work: impl Future<Output = R>) -> R {
        tokio::select! {
            biased;
            done = work => done,
            never = self.echo() => match never {},
        }
    }

    async fn echo(&mut self) -> Infallible {
        while self.transport.is_live()
            && self.peeked.len() < MAX_PEEKED
            && self.peeked.back().is_none_or(Result::is_ok)
        {
            // The box keeps a plain connection's task small.
            Box::pin(self.peek()).await;
        }
        pending().await
    }
}

/// Fails after a goodbye. It gives up on a client that does not read, and much sooner once the
/// server is stopping.
pub async fn send(
    shared: &Shared,
    transport: &mut impl Transport,
    output: &mut Output,
) -> Result<(), Cause> {
    let outcome = output.close.map_or(Ok(()), |reason| Err(Cause::Goodbye(reason)));
    let patience = async {
        shared.wait(WRITE_TIMEOUT - LINGER).await;
        Box::pin(sleep(LINGER)).await;
    };
    tokio::select! {
        biased;
        sent = transport.send(output) => sent?,
        () = patience => return Err(Cause::NotReading),
    }
    outcome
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

#[cfg(test)]
mod tests {
    use super::*;

    /// It gives the lines "1", "2" and so on, and is closed after the last.
    struct Counting {
        read: usize,
        last: usize,
        is_live: bool,
    }

    impl Transport for Counting {
        async fn receive(&mut self) -> Result<Input, Cause> {
            self.read += 1;
            let line = Input::Line(self.read.to_string());
            if self.read <= self.last { Ok(line) } else { Err(Cause::Closed) }
        }

        async fn send(&mut self, _: &mut Output) -> io::Result<()> {
            Ok(())
        }

        async fn close(&mut self) {}

        fn is_live(&self) -> bool {
            self.is_live
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_live_screen_is_read_during_a_wait_up_to_a_bound_and_nothing_is_lost() {
        for (is_live, last, read_ahead) in [(true, 3, 4), (true, 99, MAX_PEEKED), (false, 3, 0)] {
            let mut client = Peekable::new(Counting { read: 0, last, is_live });
            client.echo_during(sleep(LINGER)).await;
            assert_eq!(client.transport.read, read_ahead);
            for number in 1..=last {
                assert_eq!(client.receive().await, Ok(Input::Line(number.to_string())));
            }
            assert_eq!(client.receive().await, Err(Cause::Closed));
        }
    }
}
