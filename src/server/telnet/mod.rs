//! The telnet port. It opens no negotiation, so netcat sees nothing but text.

pub(crate) mod codec;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use futures::{SinkExt, StreamExt};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout};
use tokio_util::codec::Framed;

use self::codec::{Codec, Decline, Event, READ_BYTES};
use super::connection::{self, Cause, LOST, Transport};
use super::listener::Listener;
use super::shared::Shared;
use crate::input::Input;

/// A browser speaks first, and can only read an HTTP reply that no greeting has gone before. So
/// the first few arrivals after a lull are listened to for a moment. A crowd is not kept waiting.
const HEAD_START: Duration = Duration::from_millis(40);
const HEAD_STARTS: usize = 6;
const LULL: Duration = Duration::from_millis(300);
/// How long an interrupt's new prompt waits for a timing mark, which some clients never send.
const TIMING_MARK_TIMEOUT: Duration = Duration::from_millis(250);

pub(super) async fn serve(shared: Arc<Shared>, mut listener: Listener, web_port: Option<u16>) {
    let (mut last_arrival, mut since_lull) = (Instant::now(), 0);
    while let Some((stream, peer)) = listener.accept(&shared.stopping).await {
        since_lull = if last_arrival.elapsed() > LULL { 1 } else { since_lull + 1 };
        last_arrival = Instant::now();
        let framed =
            Framed::with_capacity(stream, Codec::new(shared.limits.line_bytes), READ_BYTES);
        let mut transport = Telnet { framed, web_port, early: None, interrupted: false };
        let (tasks, shared) = (&shared.tasks, Arc::clone(&shared));
        tasks.spawn(async move {
            if since_lull <= HEAD_STARTS {
                transport.early = Box::pin(timeout(HEAD_START, transport.receive())).await.ok();
            }
            if transport.early == Some(Err(HTTP)) {
                connection::linger(&shared, &mut transport).await;
            } else {
                connection::run(&shared, &mut transport, peer).await;
            }
        });
    }
}

const HTTP: Cause = "http_request";

struct Telnet {
    framed: Framed<TcpStream, Codec>,
    web_port: Option<u16>,
    /// What came before the greeting was sent.
    early: Option<Result<Input, Cause>>,
    /// An interrupt is waiting for its timing mark.
    interrupted: bool,
}

impl Telnet {
    /// Tells a browser where the page is.
    fn http_reply(&self) -> String {
        let here = self.framed.get_ref().local_addr().ok().map(|here| here.ip().to_canonical());
        let advice = match here.zip(self.web_port) {
            Some(page) => format!("The page to play in is at http://{}/", SocketAddr::from(page)),
            None => "This server has no web page running.".to_owned(),
        };
        format!(
            "HTTP/1.1 400 Bad Request\nContent-Type: text/plain; charset=utf-8\nConnection: close\n\n\
             This port of hurklehall is for telnet and netcat.\n{advice}\n"
        )
    }

    async fn next_event(&mut self) -> Result<Option<Event>, Cause> {
        let next = if self.interrupted {
            // Boxed, so that every idle connection does not carry a timer.
            let Ok(next) = Box::pin(timeout(TIMING_MARK_TIMEOUT, self.framed.next())).await else {
                return Ok(None);
            };
            next
        } else {
            self.framed.next().await
        };
        next.ok_or("closed")?.map(Some).map_err(|_| LOST)
    }
}

impl Transport for Telnet {
    const BROWSER: bool = false;

    async fn receive(&mut self) -> Result<Input, Cause> {
        if let Some(early) = self.early.take() {
            return early;
        }
        loop {
            let input = match self.next_event().await? {
                None => Input::Interrupt,
                Some(Event::Input(input)) => input,
                Some(Event::Interrupt) => {
                    self.interrupted = true;
                    continue;
                }
                Some(Event::Decline(decline)) => {
                    // Into the buffer first, where a cancelled flush leaves it ahead of any text.
                    self.framed.write_buffer_mut().extend_from_slice(&decline.0);
                    if self.interrupted && decline == Decline::TIMING_MARK {
                        Input::Interrupt
                    } else {
                        self.framed.flush().await.map_err(|_| LOST)?;
                        return Ok(Input::Heartbeat);
                    }
                }
                Some(Event::Http) => {
                    self.early = Some(Err(HTTP));
                    Box::pin(self.send(self.http_reply())).await.map_err(|_| LOST)?;
                    return Err(HTTP);
                }
            };
            self.interrupted = false;
            return Ok(input);
        }
    }

    fn send(&mut self, text: String) -> impl Future<Output = io::Result<()>> {
        let encoded = self.framed.start_send_unpin(text.as_str());
        // Taken, so that an idle connection keeps no buffer. Written here, because `Framed`
        // would use a vectored write, which costs the kernel more.
        let bytes = std::mem::take(self.framed.write_buffer_mut());
        async move {
            encoded?;
            self.framed.get_mut().write_all(&bytes).await
        }
    }

    async fn close(&mut self) {
        let stream = self.framed.get_mut();
        if stream.shutdown().await.is_ok() {
            // However this ends, the connection is over.
            let _ = tokio::io::copy(stream, &mut tokio::io::sink()).await;
        }
    }
}
