//! The telnet port. It opens no negotiation until a client has shown that it is not netcat.

pub(crate) mod codec;
mod options;
mod pace;
mod transport;

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use tokio::net::TcpStream;
use tokio::time::{Instant, timeout};

use self::transport::Telnet;
use super::connection::{self, Cause, Transport};
use super::shared::Shared;
use super::web::Links;
use crate::protocol::Client;
use crate::session::Peer;

/// A browser speaks first, and can only read an HTTP reply that no greeting has gone before. So a
/// newcomer is listened to for this long before it is greeted.
const HEAD_START: Duration = Duration::from_millis(40);
/// Only this many arrivals after each lull get a head start, so a crowd is not kept waiting.
const HEAD_STARTS: usize = 6;
const LULL: Duration = Duration::from_millis(300);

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
            Cause::HttpRequest => Some(self.http_reply(telnet.stream())),
            Cause::SshClient => Some(ssh_reply()),
            _ => None,
        };
        if let Some(reply) = reply {
            // The connection closes next, whether or not this arrives.
            let _ = connection::send(&self.shared, &mut telnet, reply.into()).await;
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
