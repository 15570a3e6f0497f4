//! Turning an SSH client away before any handshake.
//!
//! It shows its user no plain text, so the reason goes in a "disconnect" packet (RFC 4253, sections
//! 6 and 11.1).

use bytes::BufMut;
use tokio::net::TcpStream;

use super::VERSION;

const DISCONNECT: u8 = 1;
const SERVICE_NOT_AVAILABLE: u32 = 7;
/// A packet fills whole blocks, with at least this much padding.
const BLOCK_BYTES: usize = 8;
const MIN_PADDING: usize = 4;
/// The packet's length, and its padding's.
const HEAD_BYTES: usize = 5;

/// The caller must close the connection next, whether or not this arrives.
pub async fn send(stream: &TcpStream, reason: &str) {
    // A client skips any lines before the version. The first here ends a telnet prompt.
    let mut reply = format!("\r\n{reason}\r\n{VERSION}\r\n").into_bytes();
    reply.extend(disconnect_packet(reason));
    // So little has been sent that the socket has room for it all.
    if stream.writable().await.is_ok() {
        let _ = stream.try_write(&reply);
    }
}

fn disconnect_packet(reason: &str) -> Vec<u8> {
    let mut message = vec![DISCONNECT];
    message.put_u32(SERVICE_NOT_AVAILABLE);
    let language = "";
    for text in [reason, language] {
        message.put_u32(text.len() as u32);
        message.put_slice(text.as_bytes());
    }
    let unpadded = HEAD_BYTES + message.len();
    let padding = (unpadded + MIN_PADDING).next_multiple_of(BLOCK_BYTES) - unpadded;
    let mut packet = Vec::new();
    packet.put_u32((1 + message.len() + padding) as u32);
    packet.put_u8(padding as u8);
    packet.put_slice(&message);
    packet.put_bytes(0, padding);
    packet
}
