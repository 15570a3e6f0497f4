//! Games through the real telnet, nc and plink, each in a terminal, and through the example bot.
#![cfg(target_os = "linux")]

pub mod live;

use std::process::Stdio;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, Command};

use crate::support::*;

/// A program under `script`, which gives it a terminal, so that Ctrl-C is the real thing.
struct Terminal(Child);

impl Terminal {
    fn open(command: &str) -> Self {
        let mut script = Command::new("script");
        // Tests that a shell runs in the background ignore Ctrl-C, and would pass that on.
        script.args(["-qfc", &format!("exec env --default-signal=INT {command}"), "/dev/null"]);
        Self(
            script.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap(),
        )
    }

    async fn connect(server: &TestServer, client: &str) -> Self {
        let mut terminal = Self::open(&client.replace("PORT", &server.telnet.port().to_string()));
        terminal.press("", "Your name: ").await;
        terminal
    }

    async fn press(&mut self, keys: &str, until: &str) -> String {
        self.0.stdin.as_mut().unwrap().write_all(keys.as_bytes()).await.unwrap();
        let mut shown = Vec::new();
        while !String::from_utf8_lossy(&shown).contains(until) {
            let read = soon(self.0.stdout.as_mut().unwrap().read_buf(&mut shown)).await.unwrap();
            assert!(read > 0, "the client ended before {until}: {}", shown.escape_ascii());
        }
        String::from_utf8(shown).expect("telnet commands reached the screen")
    }

    async fn win(&mut self) {
        assert!(self.press("0 0\r", "lobby> ").await.contains("You found the Hurkle"));
    }
}

#[tokio::test]
#[ignore = "needs telnet"]
async fn telnet_plays_on_after_ctrl_c_and_leaves_with_ctrl_d() {
    let server = TestServer::start(ONE_CELL).await;
    let mut telnet = Terminal::connect(&server, "telnet 127.0.0.1 PORT").await;
    telnet.press("José\r", "Welcome, José!").await;
    telnet.press("hurkle\r", "(row column): ").await;
    for _ in 0..2 {
        telnet.press("oops\x03", "type quit.").await;
    }
    telnet.win().await;
    telnet.press("\x04", "Goodbye! You are José").await;
    soon(telnet.0.wait()).await.unwrap();
}

async fn rejoin_after_ctrl_c(client: &str) {
    let server = TestServer::start(ONE_CELL).await;
    let mut first = Terminal::connect(&server, client).await;
    let welcome = first.press("李明\r", "lobby> ").await;
    let code = &welcome.split_once("code is ").unwrap().1[..14];
    first.press("hurkle\r", "(row column): ").await;
    first.press("\x03", "").await;
    soon(first.0.wait()).await.unwrap();

    let mut second = Terminal::connect(&server, client).await;
    second.press("李明\r", "Rejoin code: ").await;
    second.press(&format!("{code}\r"), "(row column): ").await;
    second.win().await;
    second.press("quit\r", "Goodbye! You are 李明").await;
}

#[tokio::test]
#[ignore = "needs nc"]
async fn netcat_rejoins_after_ctrl_c() {
    rejoin_after_ctrl_c("nc 127.0.0.1 PORT").await;
}

#[tokio::test]
#[ignore = "needs plink"]
async fn plink_rejoins_after_ctrl_c() {
    rejoin_after_ctrl_c("plink -telnet -P PORT 127.0.0.1").await;
    rejoin_after_ctrl_c("plink -raw -P PORT 127.0.0.1").await;
}

#[tokio::test]
#[ignore = "needs script"]
async fn closing_the_servers_own_terminal_is_a_clean_stop() {
    let folder = tempfile::TempDir::new().unwrap();
    let database = folder.path().join("hurklehall.db");
    let mut window = Terminal::open(&format!("'{BINARY}' {SERVE} --db '{}'", database.display()));
    let banner = window.press("", "Ctrl-C stops").await;
    let mut ada = Client::named(telnet_address(&banner), "Ada").await;
    ada.say("hurkle", "column): ").await;
    drop(window);
    assert!(ada.read_to_close().await.contains("shutting down"));
    // The goodbye comes before the exit, and a server's open boards are exported only after it.
    let lock = folder.path().join("hurklehall.db.lock");
    until(async || std::fs::File::open(&lock).unwrap().try_lock().ok()).await;
    let export = until(async || run(folder.path(), "export").ok()).await;
    assert!(export.contains("cut_short"), "{export}");
}

#[tokio::test]
#[ignore = "needs script"]
async fn the_way_to_join_follows_the_log_on_the_servers_own_terminal() {
    let folder = tempfile::TempDir::new().unwrap();
    let database = folder.path().join("hurklehall.db");
    let command = format!("env TERM=xterm '{BINARY}' {SERVE} --db '{}'", database.display());
    let mut window = Terminal::open(&command);
    let address = telnet_address(&window.press("", "Ctrl-C stops").await);
    let _ada = Client::named(address, "Ada").await;
    let footer = format!("or   curl telnet://{address} -N");
    let mut shown = String::new();
    while !shown.split_once("Ada").is_some_and(|(_, below)| below.contains(&footer)) {
        shown += &window.press("", &footer).await;
    }
}

#[tokio::test]
#[ignore = "needs python3"]
async fn the_example_bot_plays_alone_and_in_a_match() {
    let server = TestServer::ranked().await;
    let games_played = async || {
        let bot = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/bot.py");
        let port = server.telnet.port().to_string();
        let output =
            soon(Command::new("python3").args([bot, "127.0.0.1", &port]).output()).await.unwrap();
        assert!(output.status.success(), "{}", output.stderr.escape_ascii());
        String::from_utf8(output.stdout).unwrap().matches(", points ").count()
    };
    assert_eq!(tokio::join!(games_played(), games_played()), (5, 5));

    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    let _ada = Client::named(server.telnet, "Ada").await;
    teacher.ask("start hurkle race 7").await;
    assert_eq!(games_played().await, 7);
    assert_eq!(
        teacher.ask("scores hurkle bots").await.get("scores").unwrap()["rows"]
            .as_array()
            .unwrap()
            .len(),
        3
    );
}
