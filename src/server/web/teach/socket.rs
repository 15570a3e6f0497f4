//! The teacher's WebSocket, which lasts only as long as its sign-in.

use std::io;
use std::sync::Arc;

use axum::http::{HeaderMap, header};

use super::state::Teach;
use crate::input::Input;
use crate::protocol::Output;
use crate::server::transport::{Cause, Transport};
use crate::server::web::socket::Socket;

/// The right to open the teacher's socket.
pub struct SignIn {
    teach: Arc<Teach>,
    token: String,
}

impl SignIn {
    /// The page offers this subprotocol, and then its token as another. A browser lets it set no
    /// other header, and a token in the URL would reach a proxy's log.
    pub const PROTOCOL: &str = "teacher";

    pub fn check(teach: Arc<Teach>, headers: &HeaderMap) -> Option<Self> {
        let offered = headers.get(header::SEC_WEBSOCKET_PROTOCOL)?.to_str().ok()?;
        let token = offered.rsplit(',').next()?.trim().to_owned();
        teach.is_signed_in(&token).then_some(Self { teach, token })
    }
}

pub struct TeacherSocket {
    pub socket: Socket,
    pub sign_in: SignIn,
}

impl Transport for TeacherSocket {
    async fn receive(&mut self) -> Result<Input, Cause> {
        let SignIn { teach, token } = &self.sign_in;
        tokio::select! {
            biased;
            () = teach.signed_out(token) => Err(Cause::SignedOut),
            input = self.socket.receive() => input,
        }
    }

    async fn send(&mut self, output: &mut Output) -> io::Result<()> {
        self.socket.send(output).await
    }

    async fn close(&mut self) {
        self.socket.close().await;
    }
}
