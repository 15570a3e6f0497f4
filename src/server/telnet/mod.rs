//! The telnet port. It opens no negotiation until a client has shown that it is not netcat.

pub(crate) mod codec;
mod options;
pub(super) mod pace;
mod transport;

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use tokio::net::TcpStream;
use tokio::time::{Instant, timeout};

use self::transport::Telnet;
use super::addresses;
use super::connection;
use super::shared::Shared;
use super::ssh::{self, Entrance};
use super::transport::{Cause, Peekable, close, send};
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
    ssh: Option<Entrance>,
    links: Option<Links>,
    arrivals: Mutex<Arrivals>,
}

struct Arrivals {
    latest: Instant,
    since_lull: usize,
}

impl Port {
    pub fn new(shared: Arc<Shared>, ssh: Option<Entrance>, links: Option<Links>) -> Arc<Self> {
        let arrivals = Mutex::new(Arrivals { latest: Instant::now(), since_lull: 0 });
        Arc::new(Self { shared, ssh, links, arrivals })
    }

    /// The whole life of one connection.
    pub fn serve(
        self: Arc<Self>,
        stream: TcpStream,
        address: SocketAddr,
    ) -> impl Future<Output = ()> {
        let here = stream.local_addr();
        let is_private = here.is_ok_and(|here| addresses::is_local(address.ip(), here.ip()));
        let peer = Peer { address, client: Client::Telnet, is_private };
        let mut client = Peekable::new(Telnet::new(stream, self.shared.limits.line_bytes));
        // The task keeps only what this block uses.
        async move {
            if self.gives_head_start() {
                let _ = timeout(HEAD_START, client.peek()).await;
            }
            let cause = match client.peeked.front() {
                Some(&Err(cause @ (Cause::HttpRequest | Cause::SshClient))) => cause,
                _ => {
                    let admission = self.shared.admit(peer.address.ip());
                    connection::run(&self.shared, &mut client, &peer, admission).await
                }
            };
            self.part(&mut client.transport, cause).await;
        }
    }

    /// Tells a client that came to the wrong port where to go, and closes.
    async fn part(&self, telnet: &mut Telnet, cause: Cause) {
        if cause == Cause::SshClient {
            ssh::refusal::send(telnet.stream(), &self.ssh_reply()).await;
        } else if cause == Cause::HttpRequest {
            let reply = self.http_reply(telnet.stream());
            // The connection closes next, whether or not this arrives.
            let _ = send(&self.shared, telnet, &mut reply.into()).await;
        }
        close(&self.shared, telnet).await;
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

    /// Tells an SSH client where its own port is.
    fn ssh_reply(&self) -> String {
        match &self.ssh {
            Some(ssh) => {
                format!("This is a telnet port. Use ssh -p {} instead.", ssh.address.port())
            }
            None => "This is a telnet port, not SSH. Connect with telnet or nc instead.".to_owned(),
        }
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
