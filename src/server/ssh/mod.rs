//! The SSH port. Anyone may connect, and gets the same dialogue as on telnet.

mod handshake;
mod host_key;
pub(super) mod refusal;
mod transport;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use russh::server::{self, Config};
use russh::{MethodKind, SshId};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio_util::task::AbortOnDropHandle;
use tracing::debug;

use self::handshake::{Handshake, Shell};
pub(super) use self::host_key::HostKey;
use self::transport::Ssh;
use super::connection;
use super::shared::Shared;
use super::transport::{Peekable, close, linger};
use crate::input::Input;
use crate::protocol::{Client, CloseReason, Format, Goodbye};
use crate::session::Peer;

const VERSION: &str = "SSH-2.0-hurklehall";
/// A client can send this much before the session has read any of it.
const WINDOW_BYTES: u32 = 8 * 1024;
/// Long enough to check a fingerprint, and to type a key's passphrase.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(120);
/// A client tries each key that it has, and some kinds are always refused.
const MAX_AUTH_ATTEMPTS: usize = 30;

/// How to reach the port, as people are told it.
#[derive(Clone)]
pub struct Entrance {
    pub address: SocketAddr,
    /// That of the host key, as `ssh` shows it.
    pub fingerprint: String,
}

impl Entrance {
    pub fn command(&self, host: impl std::fmt::Display) -> String {
        format!("ssh -p {} {host}", self.address.port())
    }
}

/// What the port's connections share.
pub(super) struct Port {
    shared: Arc<Shared>,
    config: Arc<Config>,
}

impl Port {
    pub fn new(shared: Arc<Shared>, HostKey(key): HostKey) -> Arc<Self> {
        let mut config = Config::default();
        config.server_id = SshId::Standard(VERSION.into());
        config.keys = vec![key];
        // If the method `none` were accepted, a client would never offer its key.
        config.methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive][..].into();
        // There is no password to guess, so a refusal need not be slow.
        config.auth_rejection_time = Duration::ZERO;
        config.auth_rejection_time_initial = Some(Duration::ZERO);
        config.max_auth_attempts = MAX_AUTH_ATTEMPTS;
        // The time limits are the hall's.
        config.inactivity_timeout = None;
        config.max_channels = 1;
        config.window_size = WINDOW_BYTES;
        config.maximum_packet_size = WINDOW_BYTES;
        Arc::new(Self { shared, config: Arc::new(config) })
    }

    /// The whole life of one connection. It has a place, and a time limit, before its handshake.
    pub async fn serve(self: Arc<Self>, stream: TcpStream, address: SocketAddr) {
        let shared = &self.shared;
        let permit = match shared.admit(address.ip()) {
            Ok(permit) => permit,
            Err(reason) => return self.turn_away(stream, reason).await,
        };
        let (opened, shell) = oneshot::channel();
        let protocol = speak(Arc::clone(&self.config), stream, Handshake::new(opened));
        let protocol = AbortOnDropHandle::new(tokio::spawn(async move {
            if let Err(error) = protocol.await {
                debug!(peer = %address, %error, "SSH ended");
            }
        }));
        let shell = tokio::select! {
            shell = shell => shell.ok(),
            () = permit.displaced() => None,
            () = shared.wait(HANDSHAKE_TIMEOUT.min(shared.limits.name_timeout)) => None,
        };
        let Some(Shell { channel, key, window }) = shell else { return };

        let mut client =
            Peekable::new(Ssh::new(channel, window, protocol, shared.limits.line_bytes));
        client.peeked.push_back(Ok(Input::SshOpened { key, window }));
        let peer = Peer { address, client: Client::Ssh, is_private: true };
        connection::run(shared, &mut client, &peer, Ok(permit)).await;
        close(shared, &mut client.transport).await;
    }

    async fn turn_away(&self, mut stream: TcpStream, reason: CloseReason) {
        let goodbye = Format::default().render(&Goodbye::new(reason));
        refusal::send(&stream, goodbye.trim_end()).await;
        // Closing with input unread would reset the connection, and could take the reason with it.
        let closing = async {
            stream.shutdown().await?;
            tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
        };
        linger(&self.shared, closing).await;
    }
}

/// Runs the protocol, until the client disconnects.
async fn speak(
    config: Arc<Config>,
    stream: TcpStream,
    handshake: Handshake,
) -> Result<(), russh::Error> {
    let (_handle, session) = server::start_stream(config, stream, handshake).await?;
    session.await
}
