//! What an SSH client may ask for: one session, with or without a terminal.
//!
//! The library refuses whatever has no method here, such as passwords and forwarding.

use russh::keys::HashAlg;
use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, Disconnect, Error, Pty};
use tokio::sync::oneshot;

use crate::input::SshKey;
use crate::live;
use crate::text::Window;

const ONLY_A_GAME: &str =
    "This server has no commands or files. To play, put nothing after its name.";

/// A client that has asked for a shell, and so is ready to play.
pub struct Shell {
    pub channel: Channel<Msg>,
    /// The key that it has proved to be its own.
    pub key: Option<SshKey>,
    /// `None` if it has no terminal.
    pub window: Option<Window>,
}

pub struct Handshake {
    key: Option<SshKey>,
    channel: Option<Channel<Msg>>,
    window: Option<Window>,
    /// `None` once the shell has been handed over.
    opened: Option<oneshot::Sender<Shell>>,
}

impl Handshake {
    pub fn new(opened: oneshot::Sender<Shell>) -> Self {
        Self { key: None, channel: None, window: None, opened: Some(opened) }
    }
}

impl Handler for Handshake {
    type Error = Error;

    async fn auth_publickey(&mut self, _: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        self.key = Some(SshKey::new(&key.public_key.fingerprint(HashAlg::Sha256).to_string()));
        Ok(Auth::Accept)
    }

    /// A client with no key comes in this way, and is asked nothing.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _user: &str,
        _submethods: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        Ok(Auth::Accept)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if self.opened.is_some() {
            self.channel = Some(channel);
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        terminal: &str,
        columns: u32,
        rows: u32,
        _pixel_width: u32,
        _pixel_height: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        // After a refusal, the client edits its own lines.
        if !live::suits(terminal) || self.opened.is_none() {
            return session.channel_failure(channel);
        }
        self.window = Window::new(columns as usize, rows as usize).or(Window::new(80, 24));
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        _name: &str,
        _value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        // Each request is also queued on the channel, and a full queue would stall the handshake.
        if let Some(unread) = &mut self.channel {
            unread.wait().await;
        }
        session.channel_failure(channel)
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        let Some((channel, opened)) = self.channel.take().zip(self.opened.take()) else {
            return session.channel_failure(id);
        };
        let shell = Shell { channel, key: self.key.take(), window: self.window };
        opened.send(shell).map_err(|_| Error::Disconnect)?;
        session.channel_success(id)
    }

    async fn exec_request(
        &mut self,
        _: ChannelId,
        _command: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        session.disconnect(Disconnect::ServiceNotAvailable, ONLY_A_GAME, "")
    }

    async fn subsystem_request(
        &mut self,
        _: ChannelId,
        _name: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.disconnect(Disconnect::ServiceNotAvailable, ONLY_A_GAME, "")
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _is_single: bool,
        _protocol: &str,
        _cookie: &str,
        _screen: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }
}
