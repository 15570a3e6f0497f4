//! The live screen through real clients, each in a terminal that an emulator shows.

use std::num::NonZeroU16;
use std::process::Stdio;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, Command};

use crate::support::*;

/// A client under `script`, which gives it a terminal of 80 by 24.
pub struct Window {
    client: Child,
    emulator: vt100::Parser,
    /// An escape code has come, which only a live screen is sent.
    is_live: bool,
}

impl Window {
    pub fn open(command: &str) -> Self {
        let command = format!("stty rows 24 cols 80; exec env TERM=xterm {command}");
        let mut script = Command::new("script");
        script.args(["-qfc", &command, "/dev/null"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let [rows, columns] = [24, 80].map(|size| NonZeroU16::new(size).unwrap());
        let emulator = vt100::Parser::new(rows, columns, 0);
        Self { client: script.kill_on_drop(true).spawn().unwrap(), emulator, is_live: false }
    }

    /// Returns the screen, once it shows `until`.
    pub async fn press(&mut self, keys: &str, until: &str) -> String {
        self.client.stdin.as_mut().unwrap().write_all(keys.as_bytes()).await.unwrap();
        while !self.emulator.screen().contents().contains(until) {
            self.read().await;
        }
        self.emulator.screen().contents()
    }

    async fn read(&mut self) {
        let mut bytes = Vec::new();
        let reading = self.client.stdout.as_mut().unwrap().read_buf(&mut bytes);
        let read = tokio::time::timeout(Duration::from_secs(20), reading).await;
        assert!(
            matches!(read, Ok(Ok(1..))),
            "it stopped at:\n{}",
            self.emulator.screen().contents()
        );
        self.is_live |= bytes.contains(&0x1b);
        self.emulator.process(&bytes);
    }

    /// Signs in as Ada, and wins a challenge with the arrow keys, through news and a half-typed
    /// line. The server must have one cell to its grid.
    pub async fn finish_a_match(mut self, server: &TestServer) {
        let mut bob = Client::named(server.telnet, "Bob").await;
        self.press("", "Your name:").await;
        self.press("Ada\r", "lobby>").await;
        // Until the negotiation is over, the terminal would echo keys for itself.
        while !self.is_live {
            self.read().await;
        }
        self.press("chal\tb\thurkle race 2\r", "You have challenged Bob").await;
        bob.say("accept", "column): ").await;
        self.press("", "Bob [").await;
        self.press("say 李明 is here", "is here").await;
        for line in ["say hello", "0 0"] {
            bob.say(line, "column): ").await;
        }
        let screen = self.press("", "Bob [=====-----]").await;
        assert_eq!(screen.matches("NORTH").count(), 1, "{screen}");
        self.press("", "(row column): say 李明 is here").await;
        self.press("\r", "says: 李明 is here").await;
        bob.say("0 0", "> ").await;
        self.press("\x1b[C\r", "Board 2 of 2").await;
        self.press("\x1b[C\r", "Final standings").await;
        self.press("\x04", "Goodbye!").await;
        soon(self.client.wait()).await.unwrap();
    }
}

async fn finish_a_match(client: &str) {
    let server = TestServer::start(ONE_CELL).await;
    let window = Window::open(&client.replace("PORT", &server.telnet.port().to_string()));
    window.finish_a_match(&server).await;
}

#[tokio::test]
#[ignore = "needs telnet"]
async fn telnet_finishes_a_match() {
    finish_a_match("telnet 127.0.0.1 PORT").await;
}

#[tokio::test]
#[ignore = "needs busybox"]
async fn busybox_telnet_finishes_a_match() {
    finish_a_match("busybox telnet 127.0.0.1 PORT").await;
}

#[tokio::test]
#[ignore = "needs plink"]
async fn plink_finishes_a_match() {
    finish_a_match("plink -telnet -P PORT 127.0.0.1").await;
}
