//! One SSH session as a transport: a live screen if it has a terminal, and otherwise plain lines.

use std::future::pending;
use std::io;
use std::pin::Pin;

use bytes::{Buf, BytesMut};
use russh::server::Msg;
use russh::{Channel, ChannelMsg, ChannelReadHalf, ChannelWriteHalf};
use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio_util::codec::{Decoder, Encoder};
use tokio_util::task::AbortOnDropHandle;

use crate::input::Input;
use crate::live::LiveScreen;
use crate::protocol::Output;
use crate::server::telnet::codec::{Codec, Event};
use crate::server::telnet::pace::Pace;
use crate::server::transport::{Cause, Transport};
use crate::text::Window;

pub struct Ssh {
    messages: ChannelReadHalf,
    control: ChannelWriteHalf<Msg>,
    writer: Pin<Box<dyn AsyncWrite + Send>>,
    /// The task that reads and writes the socket.
    protocol: AbortOnDropHandle<()>,
    screen: Screen,
    unread: BytesMut,
    unsent: BytesMut,
    /// The client will send no more, though some of what it sent may be unread.
    has_ended: bool,
}

enum Screen {
    Live(Box<LiveScreen>),
    Plain(Codec, Pace),
}

impl Ssh {
    pub fn new(
        channel: Channel<Msg>,
        window: Option<Window>,
        protocol: AbortOnDropHandle<()>,
        line_bytes: usize,
    ) -> Self {
        let (messages, control) = channel.split();
        let screen = match window {
            Some(window) => Screen::Live(Box::new(LiveScreen::new(window, line_bytes))),
            None => Screen::Plain(Codec::for_text_alone(line_bytes), Pace::default()),
        };
        Self {
            messages,
            writer: Box::pin(control.make_writer()),
            control,
            protocol,
            screen,
            unread: BytesMut::new(),
            unsent: BytesMut::new(),
            has_ended: false,
        }
    }

    /// Acts on what has been typed, or else waits for more. Returns an input if that makes one.
    async fn read(&mut self) -> Result<Option<Input>, Cause> {
        match &mut self.screen {
            Screen::Live(live) if live.wants_keys() && !self.unread.is_empty() => {
                live.push_byte(self.unread.get_u8());
                return Ok(None);
            }
            Screen::Live(live) => {
                let wants_keys = live.wants_keys();
                // Keys that came together are echoed together.
                self.flush().await?;
                if !wants_keys {
                    return pending().await;
                }
            }
            Screen::Plain(codec, _) => {
                let decode = if self.has_ended { Codec::decode_eof } else { Codec::decode };
                if let Some(Event::Input(input)) = decode(codec, &mut self.unread)? {
                    return Ok(Some(input));
                }
            }
        }
        if self.has_ended {
            return Err(Cause::Closed);
        }
        self.read_message().await
    }

    async fn read_message(&mut self) -> Result<Option<Input>, Cause> {
        match self.messages.wait().await.ok_or(Cause::ConnectionLost)? {
            ChannelMsg::Data { data } => self.unread = data[..].into(),
            ChannelMsg::Eof => self.has_ended = true,
            ChannelMsg::Close => return Err(Cause::Closed),
            ChannelMsg::WindowChange { col_width, row_height, .. } => {
                if let Screen::Live(live) = &mut self.screen
                    && let Some(window) = Window::new(col_width as usize, row_height as usize)
                {
                    live.resize(window);
                }
            }
            // Any other request counts toward the limit on lines.
            _ => return Ok(Some(Input::Heartbeat)),
        }
        Ok(None)
    }

    /// Sends all that is queued, and whatever has changed on a live screen.
    async fn flush(&mut self) -> io::Result<()> {
        if let Screen::Live(live) = &mut self.screen {
            self.unsent.extend_from_slice(live.take_bytes().as_bytes());
        }
        self.writer.write_all_buf(&mut self.unsent).await?;
        // The buffer would otherwise stay as large as the longest reply, until the player leaves.
        self.unsent = BytesMut::new();
        Ok(())
    }
}

impl Transport for Ssh {
    async fn receive(&mut self) -> Result<Input, Cause> {
        loop {
            if let Screen::Live(live) = &mut self.screen
                && let Some(input) = live.take_input()
            {
                return Ok(input);
            }
            if let Some(input) = self.read().await? {
                return Ok(input);
            }
        }
    }

    async fn send(&mut self, output: &mut Output) -> io::Result<()> {
        match &mut self.screen {
            Screen::Live(live) => live.show(std::mem::take(output)),
            Screen::Plain(codec, pace) => {
                pace.mend(output, || !self.unread.is_empty());
                codec.encode(output, &mut self.unsent)?;
            }
        }
        self.flush().await
    }

    async fn close(&mut self) {
        // These fail only if the client has gone already.
        let _ = self.control.exit_status(0).await;
        let _ = self.control.eof().await;
        let _ = self.control.close().await;
        while self.messages.wait().await.is_some() {}
        let _ = (&mut self.protocol).await;
    }

    fn is_live(&self) -> bool {
        matches!(self.screen, Screen::Live(_))
    }
}
