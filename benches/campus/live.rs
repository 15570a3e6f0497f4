//! How soon a key is echoed, with many players on live screens over telnet and over SSH.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use russh::client;
use russh::keys::PublicKeyOrCertificate;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout_at};

use crate::figures::{median, most, percentile};
use crate::history::open;
use crate::process::Process;

const PLAYERS: usize = 1000;
const KEY_INTERVAL: Duration = Duration::from_millis(250);
const GUESSES: usize = 5;
/// Each key of a guess, with its echo. No reply holds a full-width character, so none can be taken
/// for an echo.
const KEYS: [(&str, &str); 4] = [("１", "１"), ("，", "，"), ("２", "２"), ("\r", "\n")];
/// A client says that it is an xterm of 80 by 24.
const ANSWERS: &[u8] =
    b"\xff\xfb\x18\xff\xfb\x1f\xff\xfa\x1f\0\x50\0\x18\xff\xf0\xff\xfa\x18\0XTERM\xff\xf0";

trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send> Stream for T {}

struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

struct Player {
    stream: Box<dyn Stream>,
    /// What has come since the last key.
    received: Vec<u8>,
    _ssh: Option<client::Handle<Trusting>>,
}

impl Player {
    async fn over_telnet(address: SocketAddr) -> Self {
        let stream = TcpStream::connect(address).await.unwrap();
        stream.set_nodelay(true).unwrap();
        let mut player = Self { stream: Box::new(stream), received: Vec::new(), _ssh: None };
        player.press(b"", "name: ").await;
        player.press(b"\r\n", "lobby> ").await;
        player.press(ANSWERS, "\x1b[J").await;
        player
    }

    async fn over_ssh(address: SocketAddr) -> Self {
        let mut config = client::Config::default();
        config.nodelay = true;
        let mut ssh = client::connect(Arc::new(config), address, Trusting).await.unwrap();
        ssh.authenticate_keyboard_interactive_start("player", None).await.unwrap();
        let channel = ssh.channel_open_session().await.unwrap();
        channel.request_pty(false, "xterm", 80, 24, 0, 0, &[]).await.unwrap();
        channel.request_shell(false).await.unwrap();
        let stream = Box::new(channel.into_stream());
        let mut player = Self { stream, received: Vec::new(), _ssh: Some(ssh) };
        player.press(b"", "name: ").await;
        player.press(b"\r", "lobby> ").await;
        player
    }

    async fn press(&mut self, keys: &[u8], until: &str) {
        self.received.clear();
        self.stream.write_all(keys).await.unwrap();
        while !self.received.windows(until.len()).any(|bytes| bytes == until.as_bytes()) {
            self.read().await;
        }
    }

    async fn read(&mut self) {
        assert!(self.stream.read_buf(&mut self.received).await.unwrap() > 0, "the server hung up");
    }

    /// Types guesses, and gives the milliseconds that each key took to be echoed.
    async fn guess(&mut self, mut due: Instant) -> Vec<f64> {
        let mut times = Vec::new();
        for (key, echo) in KEYS.repeat(GUESSES) {
            while timeout_at(due, self.read()).await.is_ok() {}
            let pressed = Instant::now();
            self.press(key.as_bytes(), echo).await;
            times.push(pressed.elapsed().as_secs_f64() * 1e3);
            due += KEY_INTERVAL;
        }
        times
    }
}

/// Everyone plays a race, with its clock running, and types four keys a second.
pub fn run() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    for transport in ["telnet", "SSH"] {
        let server = Process::hurklehall();
        runtime.block_on(measure(&server, transport));
    }
}

async fn measure(server: &Process, transport: &str) {
    let mut players = Vec::new();
    for _ in 0..PLAYERS {
        players.push(match transport {
            "SSH" => Player::over_ssh(server.ssh).await,
            _ => Player::over_telnet(server.telnet).await,
        });
    }
    server.tell_as_teacher("start hurkle race 50 30m");
    for player in &mut players {
        player.press(b"", "type play").await;
        player.press(b"play\r", "column): ").await;
    }
    let database = open(&server.folder);
    for (disk, sql) in [("working", ""), ("stalled", "BEGIN IMMEDIATE")] {
        database.execute_batch(sql).unwrap();
        let start = Instant::now();
        let mut playing = JoinSet::new();
        for (index, mut player) in (0..).zip(players.drain(..)) {
            let due = start + KEY_INTERVAL * 4 * index / PLAYERS as u32;
            playing.spawn(async move { (player.guess(due).await, player) });
        }
        let mut times = Vec::new();
        for (own, player) in playing.join_all().await {
            times.extend(own);
            players.push(player);
        }
        // An Enter is held until the line before it is answered.
        let keys = KEYS.iter().cycle().zip(&times);
        let typed: Vec<f64> = keys.filter(|(key, _)| key.0 != "\r").map(|(_, &ms)| ms).collect();
        println!(
            "  {transport}, disk {disk}, ms to echo {} keys: median {:.2}, 99th percentile {:.2}, \
             worst {:.2}, worst but for Enter {:.2}; peak {:.0} MiB",
            times.len(),
            median(&times),
            percentile(&times, 99),
            most(&times),
            most(&typed),
            server.peak_memory_kib() / 1024.0,
        );
    }
}
