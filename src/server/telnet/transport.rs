//! One telnet connection as a transport: plain lines, until the client proves that it can be live.

use std::future::pending;
use std::io;
use std::time::Duration;

use bytes::BytesMut;
use futures::{FutureExt, SinkExt, StreamExt};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_util::codec::Framed;

use super::codec::{Codec, Decline, Event, READ_BYTES};
use super::options::{self, Outcome};
use super::pace::Pace;
use crate::input::Input;
use crate::live::LiveScreen;
use crate::protocol::Output;
use crate::server::transport::{Cause, Transport};

/// How long an interrupt's new prompt waits for a timing mark, which some clients never send.
const TIMING_MARK_TIMEOUT: Duration = Duration::from_millis(250);

pub struct Telnet {
    framed: Framed<TcpStream, Codec>,
    line_bytes: usize,
    /// An interrupt is waiting for its timing mark.
    interrupted: bool,
    pace: Pace,
    /// It is boxed, so that a plain connection stays small.
    live: Option<Box<LiveScreen>>,
}

impl Telnet {
    pub fn new(stream: TcpStream, line_bytes: usize) -> Self {
        let framed = Framed::with_capacity(stream, Codec::new(line_bytes), READ_BYTES);
        let pace = Pace::default();
        Self { framed, line_bytes, interrupted: false, pace, live: None }
    }

    pub fn stream(&self) -> &TcpStream {
        self.framed.get_ref()
    }

    /// Acts on the next event. Returns an input if that is one.
    async fn read(&mut self) -> Result<Option<Input>, Cause> {
        let input = match self.next_event().await? {
            Event::Input(input) => input,
            Event::Key(byte) => {
                self.live.iter_mut().for_each(|live| live.push_byte(byte));
                return Ok(None);
            }
            Event::Interrupt => {
                self.interrupted = true;
                return Ok(None);
            }
            Event::Decline(decline) => {
                self.queue(&decline.0);
                if decline != Decline::TIMING_MARK || !self.interrupted {
                    return Ok(Some(Input::Heartbeat));
                }
                Input::Interrupt
            }
            Event::Negotiated(outcome) => self.follow(outcome),
            Event::Http => return Err(Cause::HttpRequest),
            Event::Ssh => return Err(Cause::SshClient),
        };
        self.interrupted = false;
        Ok(Some(input))
    }

    /// Sends whatever is due before it waits.
    async fn next_event(&mut self) -> Result<Event, Cause> {
        let wants_keys = self.live.as_ref().map(|live| live.wants_keys());
        // Keys that came together are echoed together.
        if wants_keys == Some(true)
            && let Some(next) = self.framed.next().now_or_never()
        {
            return Ok(next.ok_or(Cause::Closed)??);
        }
        self.flush().await?;
        let next = if wants_keys == Some(false) {
            pending().await
        } else if self.interrupted {
            match timeout(TIMING_MARK_TIMEOUT, self.framed.next()).await {
                Ok(next) => next,
                Err(_) => return Ok(Event::Input(Input::Interrupt)),
            }
        } else {
            self.framed.next().await
        };
        Ok(next.ok_or(Cause::Closed)??)
    }

    /// Does what a step of the negotiation calls for.
    fn follow(&mut self, outcome: Outcome) -> Input {
        match (outcome, &mut self.live) {
            (Outcome::Send(bytes), _) => self.queue(bytes),
            (Outcome::Live(window), Some(live)) => live.resize(window),
            (Outcome::Live(window), None) => {
                self.queue(options::START_KEYS);
                let mut live = LiveScreen::after_a_prompt(window, self.line_bytes);
                for byte in self.framed.codec_mut().take_partial_line() {
                    live.push_byte(byte);
                }
                self.live = Some(Box::new(live));
            }
            (Outcome::Plain, live) => {
                let erasure = live.take().map(|live| live.into_plain());
                self.queue(options::STOP_KEYS);
                self.queue(erasure.unwrap_or_default().as_bytes());
                return Input::Window(None);
            }
        }
        Input::Heartbeat
    }

    fn queue(&mut self, bytes: &[u8]) {
        self.framed.write_buffer_mut().extend_from_slice(bytes);
    }

    /// Sends all that is queued, and whatever has changed on a live screen.
    async fn flush(&mut self) -> io::Result<()> {
        if let Some(live) = &mut self.live {
            let bytes = live.take_bytes();
            self.queue(bytes.as_bytes());
        }
        SinkExt::<&Output>::flush(&mut self.framed).await?;
        // The buffer would otherwise stay as large as the longest reply, until the player leaves.
        *self.framed.write_buffer_mut() = BytesMut::new();
        Ok(())
    }

    async fn queue_plain(&mut self, output: &mut Output) -> io::Result<()> {
        let was_typed = self.pace.mend(output, || has_more_input(&self.framed));
        // A script that sends its lines ahead of their prompts is not asked.
        if was_typed && self.framed.codec_mut().begin_negotiation() {
            self.queue(options::QUESTIONS);
        }
        self.framed.feed(output).await
    }
}

/// Whether the client has begun another line.
fn has_more_input(framed: &Framed<TcpStream, Codec>) -> bool {
    let mut unread = [0; 2];
    let peeked = framed.get_ref().peek(&mut unread).now_or_never().and_then(Result::ok);
    let mut waiting = framed.read_buffer().iter().chain(&unread[..peeked.unwrap_or(0)]);
    let first = waiting.find(|byte| !matches!(byte, b'\n' | 0));
    first.is_some_and(|&byte| byte != options::IAC)
}

impl Transport for Telnet {
    async fn receive(&mut self) -> Result<Input, Cause> {
        loop {
            if let Some(input) = self.live.as_mut().and_then(|live| live.take_input()) {
                return Ok(input);
            }
            if let Some(input) = self.read().await? {
                return Ok(input);
            }
        }
    }

    async fn send(&mut self, output: &mut Output) -> io::Result<()> {
        match &mut self.live {
            Some(live) => live.show(std::mem::take(output)),
            None => self.queue_plain(output).await?,
        }
        self.flush().await
    }

    async fn close(&mut self) {
        let stream = self.framed.get_mut();
        if stream.shutdown().await.is_ok() {
            // However this ends, the connection is over.
            let _ = tokio::io::copy(stream, &mut tokio::io::sink()).await;
        }
    }

    fn is_live(&self) -> bool {
        self.live.is_some()
    }
}
