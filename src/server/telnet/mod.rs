//! The telnet port. It opens no negotiation, so netcat sees nothing but text.

pub(crate) mod codec;

use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use bytes::BytesMut;
use futures::{SinkExt, StreamExt};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout};
use tokio_util::codec::Framed;

use self::codec::{Codec, Decline, Event, READ_BYTES};
use super::connection::{self, Cause, Transport};
use super::shared::Shared;
use super::web::Links;
use crate::input::Input;
use crate::protocol::Client;
use crate::session::Peer;

/// A browser speaks first, and can only read an HTTP reply that no greeting has gone before. So a
/// newcomer is listened to for this long before it is greeted.
const HEAD_START: Duration = Duration::from_millis(40);
/// Only this many arrivals after each lull get a head start, so a crowd is not kept waiting.
const HEAD_STARTS: usize = 6;
const LULL: Duration = Duration::from_millis(300);
/// How long an interrupt's new prompt waits for a timing mark, which some clients never send.
const TIMING_MARK_TIMEOUT: Duration = Duration::from_millis(250);

/// What the port's connections share.
pub(super) struct Port {
    shared: Arc<Shared>,
    links: Option<Links>,
    arrivals: Mutex<Arrivals>,
}

struct Arrivals {
    latest: Instant,
    since_lull: usize,
}

impl Port {
    pub fn new(shared: Arc<Shared>, links: Option<Links>) -> Arc<Self> {
        let arrivals = Mutex::new(Arrivals { latest: Instant::now(), since_lull: 0 });
        Arc::new(Self { shared, links, arrivals })
    }

    /// The whole life of one connection.
    pub async fn serve(self: Arc<Self>, stream: TcpStream, address: SocketAddr) {
        let peer = Peer { address, client: Client::Telnet, is_private: address.ip().is_loopback() };
        let mut telnet = Telnet::new(stream, self.shared.limits.line_bytes);
        if self.gives_head_start() {
            telnet.early = timeout(HEAD_START, telnet.receive()).await.ok();
        }
        let cause = match telnet.early {
            Some(Err(cause @ (Cause::HttpRequest | Cause::SshClient))) => cause,
            _ => {
                let admission = self.shared.admit(peer.address.ip());
                connection::run(&self.shared, &mut telnet, peer, admission).await
            }
        };
        let reply = match cause {
            Cause::HttpRequest => Some(self.http_reply(telnet.framed.get_ref())),
            Cause::SshClient => Some(ssh_reply()),
            _ => None,
        };
        if let Some(reply) = reply {
            // The connection closes next, whether or not this arrives.
            let _ = connection::send(&self.shared, &mut telnet, reply).await;
        }
        connection::close(&self.shared, &mut telnet).await;
    }

    /// Counts an arrival, and says whether it is among the first since a lull.
    fn gives_head_start(&self) -> bool {
        let mut arrivals = self.arrivals.lock().unwrap_or_else(PoisonError::into_inner);
        if arrivals.latest.elapsed() > LULL {
            arrivals.since_lull = 0;
        }
        arrivals.latest = Instant::now();
        arrivals.since_lull += 1;
        arrivals.since_lull <= HEAD_STARTS
    }

    /// Tells a browser where the page is.
    fn http_reply(&self, stream: &TcpStream) -> String {
        let page = self.links.as_ref().and_then(|links| {
            let here = stream.local_addr().ok()?.ip().to_canonical();
            links.public_url.clone().or_else(|| links.at(here))
        });
        let advice = match page {
            Some(page) => format!("The page to play in is at {page}"),
            None => "This server has no web page running.".to_owned(),
        };
        format!(
            "HTTP/1.1 400 Bad Request\n\
             Content-Type: text/plain; charset=utf-8\n\
             Connection: close\n\n\
             This port of hurklehall is for telnet and netcat.\n{advice}\n"
        )
    }
}

/// Tells an SSH client that this is a telnet port. It shows its user no plain text, so the advice
/// goes in a "disconnect" packet (RFC 4253, sections 6 and 11.1).
fn ssh_reply() -> String {
    const ADVICE: &str = "This is a telnet port, not SSH. Connect with telnet or nc instead.";
    // The packet's length is 84, of which 4 is padding. It is message 1, for reason 7 ("service
    // not available"), with 66 bytes of text.
    const HEAD: &str = "\0\0\0\x54\x04\x01\0\0\0\x07\0\0\0\x42";
    // An empty language tag, and the padding.
    const TAIL: &str = "\0\0\0\0\0\0\0\0";
    format!("\n{ADVICE}\nSSH-2.0-hurklehall\n{HEAD}{ADVICE}{TAIL}")
}

struct Telnet {
    framed: Framed<TcpStream, Codec>,
    /// What came before the greeting was sent.
    early: Option<Result<Input, Cause>>,
    /// An interrupt is waiting for its timing mark.
    interrupted: bool,
}

impl Telnet {
    fn new(stream: TcpStream, line_bytes: usize) -> Self {
        let framed = Framed::with_capacity(stream, Codec::new(line_bytes), READ_BYTES);
        Self { framed, early: None, interrupted: false }
    }

    async fn next_event(&mut self) -> Result<Event, Cause> {
        let next = if self.interrupted {
            match timeout(TIMING_MARK_TIMEOUT, self.framed.next()).await {
                Ok(next) => next,
                Err(_) => return Ok(Event::Input(Input::Interrupt)),
            }
        } else {
            self.framed.next().await
        };
        Ok(next.ok_or(Cause::Closed)??)
    }
}

impl Transport for Telnet {
    async fn receive(&mut self) -> Result<Input, Cause> {
        if let Some(early) = self.early.take() {
            return early;
        }
        let input = loop {
            match self.next_event().await? {
                Event::Input(input) => break input,
                Event::Interrupt => self.interrupted = true,
                Event::Decline(Decline::TIMING_MARK) if self.interrupted => {
                    // It goes out in the same write as the new prompt.
                    self.framed.feed(Decline::TIMING_MARK).await?;
                    break Input::Interrupt;
                }
                Event::Decline(decline) => {
                    self.framed.send(decline).await?;
                    return Ok(Input::Heartbeat);
                }
                Event::Http => return Err(Cause::HttpRequest),
                Event::Ssh => return Err(Cause::SshClient),
            }
        };
        self.interrupted = false;
        Ok(input)
    }

    async fn send(&mut self, text: String) -> io::Result<()> {
        self.framed.send(text).await?;
        // The buffer would otherwise stay as large as the longest reply, until the player leaves.
        *self.framed.write_buffer_mut() = BytesMut::new();
        Ok(())
    }

    async fn close(&mut self) {
        let stream = self.framed.get_mut();
        if stream.shutdown().await.is_ok() {
            // However this ends, the connection is over.
            let _ = tokio::io::copy(stream, &mut tokio::io::sink()).await;
        }
    }
}
