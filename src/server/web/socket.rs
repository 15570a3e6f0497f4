//! A WebSocket as a transport. A text frame is a line, and a binary one is a heartbeat.

use std::io;

use axum::extract::ws::{Message, WebSocket};
use bytes::Bytes;
use futures::SinkExt;

use crate::input::Input;
use crate::protocol::Output;
use crate::server::transport::{Cause, Transport};

pub struct Socket {
    socket: WebSocket,
    line_bytes: usize,
}

impl Socket {
    pub fn new(socket: WebSocket, line_bytes: usize) -> Self {
        Self { socket, line_bytes }
    }
}

impl Transport for Socket {
    async fn receive(&mut self) -> Result<Input, Cause> {
        let message = self.socket.recv().await.ok_or(Cause::Closed)?;
        let answered = match message.map_err(|_| Cause::ConnectionLost)? {
            Message::Text(line) if line.len() > self.line_bytes => return Ok(Input::TooLong),
            Message::Text(line) => return Ok(Input::line(line.as_bytes().to_vec())),
            Message::Close(_) => return Err(Cause::Closed),
            // A page cannot send a real ping, and needs one to notice a dead connection.
            Message::Binary(_) => self.socket.send(Message::Binary(Bytes::new())).await,
            // Waiting for the pong to go keeps a client that never reads from piling them up.
            Message::Ping(_) => self.socket.flush().await,
            Message::Pong(_) => Ok(()),
        };
        answered.map_err(|_| Cause::ConnectionLost)?;
        Ok(Input::Heartbeat)
    }

    async fn send(&mut self, output: &mut Output) -> io::Result<()> {
        let text = output.parts().concat();
        self.socket.send(Message::Text(text.into())).await.map_err(io::Error::other)
    }

    async fn close(&mut self) {
        // This fails if the client closed first, and then reading sends the reply to that.
        let _ = self.socket.send(Message::Close(None)).await;
        while let Some(Ok(_)) = self.socket.recv().await {}
    }
}
