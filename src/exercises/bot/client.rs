//! A client of a server's JSON mode, over any stream.

use std::time::Duration;

use anyhow::{Context, bail, ensure};
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::time::timeout;

use crate::exercises::program::excerpt;
use crate::name::Name;
use crate::text::time;

/// How long a server may take to answer a line. Waiting for other players has no limit.
const REPLY_TIMEOUT: Duration = Duration::from_secs(15);
const MAX_MESSAGE_BYTES: u64 = 1 << 20;
/// How many names are tried before giving up.
const MAX_NAMES: usize = 10;

pub struct SignedIn {
    /// The name that the server welcomed.
    pub name: String,
    /// The name that was asked for is another player's, so this one has a number added.
    pub is_taken: bool,
}

pub struct Client<S> {
    stream: BufReader<S>,
    /// While a line is unanswered, any prompt is out of date.
    awaits_reply: bool,
}

impl<S: AsyncRead + AsyncWrite + Unpin> Client<S> {
    pub fn new(stream: S) -> Self {
        Self { stream: BufReader::new(stream), awaits_reply: false }
    }

    /// Signs in as the bot of the player with this code, or else as a new player.
    pub async fn sign_in(&mut self, name: &Name, code: Option<&str>) -> anyhow::Result<SignedIn> {
        let mut names_tried = 0;
        let mut is_taken = false;
        self.send(if code.is_some() { "json bot" } else { "json" }).await?;
        loop {
            let message = self.receive().await?;
            match (message["type"].as_str(), message["ask"].as_str()) {
                (Some("welcome"), _) => {
                    return Ok(SignedIn { name: words(&message["name"]), is_taken });
                }
                (Some("error"), _) if code.is_none() && message["code"] == "name_retired" => {}
                // The server takes no new player in place of that name.
                (Some("error"), _) if is_taken => bail!(
                    "this server needs the rejoin code of {name}. Type it when asked, or set \
                     HURKLEHALL_CODE."
                ),
                (Some("error"), _) => bail!("cannot sign in: {}", words(&message["message"])),
                (_, Some("name")) => {
                    let most = if code.is_some() { 1 } else { MAX_NAMES };
                    ensure!(names_tried < most, "cannot sign in with that name");
                    let line = if names_tried == 0 { name.to_string() } else { numbered(name) };
                    names_tried += 1;
                    self.send(&line).await?;
                }
                (_, Some("rejoin_code")) => {
                    is_taken = code.is_none();
                    // An empty line goes back to choose another name.
                    self.send(code.unwrap_or_default()).await?;
                }
                _ => {}
            }
        }
    }

    /// It does not matter how the connection ends, so nothing here is an error.
    pub async fn quit(mut self) {
        if self.send("quit").await.is_ok() {
            while self.receive().await.is_ok() && self.awaits_reply {}
        }
    }

    pub async fn send(&mut self, line: &str) -> anyhow::Result<()> {
        self.awaits_reply = true;
        let line = format!("{line}\n");
        self.stream.write_all(line.as_bytes()).await.context("the connection to the server broke")
    }

    /// The next message, skipping prompts that are out of date. A `goodbye` is an error.
    pub async fn receive(&mut self) -> anyhow::Result<Value> {
        let limit = if self.awaits_reply { REPLY_TIMEOUT } else { Duration::MAX };
        let silence = || format!("the server sent no answer in JSON for {}", time(limit));
        timeout(limit, self.read_message()).await.ok().with_context(silence)?
    }

    async fn read_message(&mut self) -> anyhow::Result<Value> {
        // A server that turns a connection away says why in text, as it does its greeting.
        let mut last_text = String::new();
        loop {
            let mut line = Vec::new();
            let mut stream = (&mut self.stream).take(MAX_MESSAGE_BYTES);
            if stream.read_until(b'\n', &mut line).await.unwrap_or(0) == 0 {
                bail!("the server closed the connection{last_text}");
            }
            let Some(message) = serde_json::from_slice(&line).ok().filter(Value::is_object) else {
                if !line.trim_ascii().is_empty() {
                    last_text =
                        format!(": {}", excerpt(String::from_utf8_lossy(&line).trim(), 200));
                }
                continue;
            };
            ensure!(
                message["type"] != "goodbye",
                "the server said goodbye: {}",
                words(&message["message"])
            );
            if message["reply"] == true {
                self.awaits_reply = false;
            }
            let is_out_of_date = self.awaits_reply && message["type"] == "prompt";
            if !is_out_of_date {
                return Ok(message);
            }
        }
    }
}

/// The name with a random number after it.
fn numbered(name: &Name) -> String {
    // A name has 40 columns. The number needs 7, and a letter that is not ASCII can take two.
    let letters = if name.as_str().is_ascii() { 33 } else { 16 };
    let stem: String = name.as_str().chars().take(letters).collect();
    format!("{stem} {}", rand::random_range(2..1_000_000))
}

/// A server's text, made safe to show on a terminal.
pub fn words(field: &Value) -> String {
    excerpt(field.as_str().unwrap_or_default(), 300)
}
