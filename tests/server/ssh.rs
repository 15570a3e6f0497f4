//! The SSH port, through a client in this process.

use std::net::SocketAddr;
use std::sync::Arc;

use russh::client::{self, Handle, KeyboardInteractiveAuthResponse, Msg};
use russh::keys::{Algorithm, PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};

use crate::support::*;

struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

fn address(server: &TestServer) -> SocketAddr {
    server.server.ssh_address().unwrap()
}

async fn authenticate(server: &TestServer, key: Option<&PrivateKey>) -> Handle<Trusting> {
    let mut ssh = soon(client::connect(Arc::default(), address(server), Trusting)).await.unwrap();
    assert!(!ssh.authenticate_none("ada").await.unwrap().success());
    if let Some(key) = key {
        let key = PrivateKeyWithHashAlg::new(Arc::new(key.clone()), None);
        assert!(ssh.authenticate_publickey("ada", key).await.unwrap().success());
    } else {
        let reply = ssh.authenticate_keyboard_interactive_start("ada", None).await.unwrap();
        assert!(matches!(reply, KeyboardInteractiveAuthResponse::Success));
    }
    ssh
}

/// Sends these bytes with no terminal, as a pipe does, and gives all that comes back.
async fn pipe(server: &TestServer, key: Option<&PrivateKey>, typed: &[u8]) -> String {
    let ssh = authenticate(server, key).await;
    let mut channel = ssh.channel_open_session().await.unwrap();
    // More requests than a channel's queue holds.
    for number in 0..150 {
        channel.set_env(false, format!("LC_{number}"), "C").await.unwrap();
    }
    channel.request_shell(true).await.unwrap();
    channel.data(typed).await.unwrap();
    channel.eof().await.unwrap();
    let mut shown = Vec::new();
    while let Some(message) = soon(channel.wait()).await {
        if let ChannelMsg::Data { data } = message {
            shown.extend(data);
        }
    }
    String::from_utf8(shown).unwrap()
}

struct Terminal {
    channel: Channel<Msg>,
    emulator: vt100::Parser,
    _ssh: Handle<Trusting>,
}

impl Terminal {
    async fn open(server: &TestServer, key: Option<&PrivateKey>) -> Self {
        let ssh = authenticate(server, key).await;
        let channel = ssh.channel_open_session().await.unwrap();
        channel.request_pty(true, "xterm", 80, 24, 0, 0, &[]).await.unwrap();
        channel.request_shell(true).await.unwrap();
        Self { channel, emulator: emulator(24, 80), _ssh: ssh }
    }

    /// Presses keys, and gives the screen once it shows `until`.
    async fn press(&mut self, keys: &str, until: &str) -> String {
        self.channel.data(keys.as_bytes()).await.unwrap();
        while !self.emulator.screen().contents().contains(until) {
            match soon(self.channel.wait()).await {
                Some(ChannelMsg::Data { data }) => self.emulator.process(&data),
                Some(_) => {}
                None => panic!("closed before {until}:\n{}", self.emulator.screen().contents()),
            }
        }
        self.emulator.screen().contents()
    }
}

fn emulator(rows: u16, columns: u16) -> vt100::Parser {
    vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0)
}

fn new_key() -> PrivateKey {
    PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519).unwrap()
}

#[tokio::test]
async fn a_pipe_gets_plain_lines_and_every_line_is_answered() {
    let server = TestServer::start(ONE_CELL).await;
    let mut typed = b"Ada\nhurkle\n\xff\xfd\x01\n".to_vec();
    typed.extend(b"x".repeat(50_000));
    typed.extend(b"\n0 0");
    let shown = pipe(&server, None, &typed).await;
    for part in ["Your name: ", "Welcome, Ada!", "UTF-8", "too long", "You found the Hurkle"] {
        assert!(shown.contains(part), "{part}: {shown}");
    }
    assert!(!shown.contains('\x1b') && !shown.contains("link"), "{shown}");
    let shown = pipe(&server, None, format!("teacher {KEY}\n").as_bytes()).await;
    assert!(shown.contains("You are the teacher"), "{shown}");
}

#[tokio::test]
async fn a_linked_key_signs_straight_in_and_no_other_does() {
    let server = TestServer::start("").await;
    let key = new_key();
    assert!(pipe(&server, Some(&key), b"Ada\nhurkle\n").await.contains("Type link"));
    let unlinked = pipe(&server, Some(&key), b"Bob\nlink\n").await;
    assert!(unlinked.contains("Welcome, Bob!") && unlinked.contains("now signs in as Bob"));

    let screen = Terminal::open(&server, Some(&key)).await.press("", "lobby>").await;
    assert!(screen.starts_with("Welcome back, Bob!") && !screen.contains("name:"), "{screen}");
    assert!(screen.contains("Not you? Type unlink"), "{screen}");
    assert!(pipe(&server, Some(&new_key()), b"").await.ends_with("Your name: "));
}

#[tokio::test]
async fn a_terminal_is_live_hides_the_key_and_follows_its_window() {
    let server = TestServer::start("").await;
    let mut ada = Terminal::open(&server, None).await;
    ada.press("", "Your name:").await;
    ada.press("Ada\rhurkle\r", "NORTH").await;
    let mut teacher = Terminal::open(&server, None).await;
    let screen = teacher.press(&format!("teacher {KEY}\r"), "You are the teacher").await;
    assert!(!screen.contains(KEY), "{screen}");

    ada.press("say half", "say half").await;
    teacher.press("say Good luck\r", "Good luck").await;
    let screen = ada.press("", "Good luck").await;
    assert!(screen.trim_end().ends_with("say half"), "{screen}");
    assert_eq!(screen.matches("NORTH").count(), 1, "{screen}");

    ada.channel.window_change(40, 30, 0, 0).await.unwrap();
    ada.emulator = emulator(30, 40);
    let screen = ada.press(&format!(" {}!", "a".repeat(50)), "a!").await;
    let last_rows = ada.emulator.screen().rows(0, 40).filter(|row| row.contains("aaaa"));
    assert_eq!(last_rows.count(), 1, "a long line must scroll within its row: {screen}");
    ada.press("\x03\x04", "Goodbye!").await;
}

#[tokio::test]
async fn there_is_no_password_command_file_transfer_forwarding_or_second_session() {
    let server = TestServer::start("").await;
    let mut ssh = soon(client::connect(Arc::default(), address(&server), Trusting)).await.unwrap();
    assert!(!ssh.authenticate_password("ada", "secret").await.unwrap().success());

    let ssh = authenticate(&server, None).await;
    let port = u32::from(server.telnet.port());
    assert!(ssh.channel_open_direct_tcpip("127.0.0.1", port, "127.0.0.1", 1).await.is_err());
    assert!(ssh.tcpip_forward("127.0.0.1", 0).await.is_err());
    let channel = ssh.channel_open_session().await.unwrap();
    assert!(ssh.channel_open_session().await.is_err());
    channel.request_subsystem(true, "sftp").await.unwrap();
    until(async || ssh.is_closed().then_some(())).await;

    let ssh = authenticate(&server, None).await;
    ssh.channel_open_session().await.unwrap().exec(true, "true").await.unwrap();
    until(async || ssh.is_closed().then_some(())).await;
}

#[tokio::test]
async fn the_limits_apply_before_the_handshake() {
    let settings = "[limits]\nconnections_per_address = 2";
    let server = TestServer::start(settings).await;
    let mut silent = Client::open(address(&server)).await;
    silent.read_through(b"SSH-2.0-hurklehall\r\n").await;
    let with_no_shell = authenticate(&server, None).await;
    jump(5).await;
    let _ada = Client::named(server.telnet, "Ada").await;
    assert_eq!(silent.read_to_close().await, "");

    jump(115).await;
    until(async || with_no_shell.is_closed().then_some(())).await;
    let _bob = Client::named(server.telnet, "Bob").await;
    let refusal = Client::open(address(&server)).await.read_to_close().await;
    assert!(refusal.contains("too many connections from your address"), "{refusal}");
}

#[tokio::test]
async fn a_stop_says_goodbye_and_waits_for_no_handshake() {
    let server = TestServer::start("").await;
    let mut ada = Terminal::open(&server, None).await;
    ada.press("Ada\r", "lobby>").await;
    let mut silent = Client::open(address(&server)).await;
    silent.read_through(b"\r\n").await;
    server.server.stop().await.unwrap();
    ada.press("", "shutting down").await;
    assert_eq!(silent.read_to_close().await, "");
}
