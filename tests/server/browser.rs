//! Both pages, in real headless Chromium.
#![cfg(unix)]

use std::os::unix::fs::MetadataExt;
use std::panic::AssertUnwindSafe;
use std::process::Stdio;

use fantoccini::key::Key;
use fantoccini::{ClientBuilder, Locator};
use futures::FutureExt;
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::json;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::Command;

use crate::support::*;

struct Browser(fantoccini::Client);

/// Runs a test in a browser of its own, and closes that however the test ends.
async fn in_chromium(test: impl AsyncFnOnce(&Browser)) {
    let mut driver = Command::new("chromedriver")
        .arg("--port=0")
        .stdout(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines();
    let port = loop {
        if let Some((_, port)) =
            soon(lines.next_line()).await.unwrap().unwrap().split_once("successfully on port ")
        {
            break port.trim_end_matches('.').to_owned();
        }
    };
    let profile = tempfile::TempDir::new().unwrap();
    let mut flags = vec![
        "--headless",
        "--window-size=1280,860",
        "--disable-background-networking",
        "--disable-component-update",
    ];
    // Chromium will not start as root with its sandbox on.
    flags.extend((profile.path().metadata().unwrap().uid() == 0).then_some("--no-sandbox"));
    let capabilities =
        json!({ "goog:chromeOptions": { "args": flags } }).as_object().unwrap().clone();
    let mut builder = ClientBuilder::new(HttpConnector::new());
    let browser = Browser(
        builder
            .capabilities(capabilities)
            .connect(&format!("http://127.0.0.1:{port}"))
            .await
            .unwrap(),
    );

    let outcome = AssertUnwindSafe(test(&browser)).catch_unwind().await;
    browser.0.close().await.unwrap();
    outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
}

impl Browser {
    async fn open(&self, server: &TestServer, path: &str) {
        self.0.goto(&format!("http://{}{path}", server.web)).await.unwrap();
    }

    async fn run(&self, script: &str) -> serde_json::Value {
        self.0.execute(script, Vec::new()).await.unwrap()
    }

    async fn shown(&self) -> String {
        self.run("return document.body.innerText").await.as_str().unwrap().to_owned()
    }

    async fn sees(&self, text: &str) {
        until(async || self.shown().await.contains(text).then_some(())).await;
    }

    /// The page redraws itself, so an element is looked for again until the click lands.
    async fn click(&self, locator: Locator<'_>) {
        until(async || self.0.find(locator).await.ok()?.click().await.ok()).await;
    }

    async fn press(&self, keys: &str) {
        self.0.active_element().await.unwrap().send_keys(keys).await.unwrap();
    }

    async fn type_line(&self, line: &str) {
        self.click(Locator::Id("line")).await;
        self.press(&format!("{line}{}", Key::Enter)).await;
    }

    async fn arrive(&self, server: &TestServer, name: &str) {
        self.open(server, "/").await;
        self.sees("Your name:").await;
        self.type_line(name).await;
        self.sees("in the lobby").await;
    }

    /// Clicks a cell, and gives what its label then says is there.
    async fn guess(&self, (row, column): (u64, u64)) -> String {
        let cell = format!("[data-line='{row} {column}']");
        self.click(Locator::Css(&format!("{cell}[aria-disabled='false']"))).await;
        let script = format!(r#"return document.querySelector("{cell}").ariaLabel.split(": ")[1]"#);
        until(async || self.run(&script).await.as_str().map(str::to_owned)).await
    }
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_hurkle_is_won_by_clicking_across_a_reload() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(&server, "José").await;
        // A game that the first click wins has no middle to reload in.
        let (mut halving, mut seen) = (Halving::default(), String::from("the Hurkle"));
        while seen == "the Hurkle" {
            browser.click(Locator::XPath("//button[.='Play Hurkle']")).await;
            seen = browser.guess(halving.guess()).await;
        }
        let second_click = "document.querySelector('.cell').dispatchEvent(new MouseEvent('click', {bubbles: true, detail: 2}))";
        browser.run(second_click).await;
        browser.0.refresh().await.unwrap();
        browser.sees("Welcome back, José!").await;
        browser.sees("4 guesses left").await;
        while seen != "the Hurkle" {
            halving.learn(&seen);
            seen = browser.guess(halving.guess()).await;
        }
        browser.sees("Points: 2. Result saved.").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_path_is_dug_by_keyboard_alone() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(&server, "Ada").await;
        browser.type_line("treasure quick").await;
        browser.sees("10 moves left").await;
        browser.press(&Key::Up).await;
        assert_eq!(browser.run("return document.activeElement.value").await, "treasure quick");
        until(async || {
            browser.press(&format!("{}{}", Key::Shift, Key::Tab)).await;
            browser
                .run("return document.activeElement.dataset.line")
                .await
                .is_string()
                .then_some(())
        })
        .await;
        for key in [Key::Right, Key::Down, Key::Enter] {
            browser.press(&key).await;
        }
        browser.sees("You dug at 7").await;
        assert_eq!(browser.run("return document.activeElement.dataset.line").await, "7");
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn markup_arrives_as_plain_text() {
    let server = TestServer::start("").await;
    let mut eve = Client::bot(server.telnet, "Eve").await;
    let room = eve.ask("create").await.get("room").unwrap()["code"].clone();
    in_chromium(async |browser| {
        browser.arrive(&server, "Ada").await;
        browser.type_line(&format!("join {}", room.as_str().unwrap())).await;
        browser.sees("which Eve hosts").await;
        eve.ask("say <img src=x onerror=alert(1)>").await;
        browser.sees("Eve says: <img src=x onerror=alert(1)>").await;
        assert_eq!(
            browser.run("return document.querySelectorAll('#transcript img').length").await,
            0
        );
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_second_tab_takes_over_and_the_first_does_not_fight_back() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(&server, "Ada").await;
        let (first, second) =
            (browser.0.window().await.unwrap(), browser.0.new_window(true).await.unwrap().handle);
        browser.0.switch_to_window(second.clone()).await.unwrap();
        browser.open(&server, "/").await;
        browser.click(Locator::XPath("//button[.='Continue as Ada']")).await;
        browser.sees("Welcome back, Ada!").await;

        browser.0.switch_to_window(first).await.unwrap();
        browser.sees("Play here instead").await;
        browser.0.switch_to_window(second).await.unwrap();
        browser.type_line("who").await;
        browser.sees("1 player in the lobby").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn the_page_says_when_it_is_offline_and_rejoins_by_itself() {
    let server = TestServer::start("").await;
    // A relay stands in for the Wi-Fi: it is cut by dropping its connections.
    let relay = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let carry = async || {
        let mut connections = tokio::task::JoinSet::new();
        loop {
            let (mut near, mut far) =
                (relay.accept().await.unwrap().0, Client::open(server.web).await.stream);
            connections
                .spawn(async move { tokio::io::copy_bidirectional(&mut near, &mut far).await });
        }
    };
    let through_relay = async |steps: std::pin::Pin<&mut dyn Future<Output = ()>>| tokio::select! { () = steps => {}, _ = carry() => {} };
    in_chromium(async |browser| {
        through_relay(std::pin::pin!(async {
            browser.0.goto(&format!("http://{}/", relay.local_addr().unwrap())).await.unwrap();
            browser.click(Locator::XPath("//button[.='Pick a name for me']")).await;
            browser.click(Locator::XPath("//button[.='Play Treasure Hunt']")).await;
            browser.click(Locator::Css("[data-line='3'][aria-disabled='false']")).await;
            browser.sees("9 moves left").await;
        }))
        .await;
        browser.sees("You are offline").await;
        through_relay(std::pin::pin!(async {
            browser.click(Locator::Css("[data-line='4'][aria-disabled='false']")).await;
            browser.sees("8 moves left").await;
            assert!(!browser.shown().await.contains("You are offline"));
        }))
        .await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn the_projector_follows_a_match() {
    let server = TestServer::start("").await;
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    in_chromium(async |browser| {
        browser.open(&server, "/board").await;
        browser.sees(&format!("telnet 127.0.0.1 {}", server.telnet.port())).await;
        let mut ada = Client::bot(server.telnet, "Ada").await;
        browser.sees("player has joined").await;
        assert_eq!(
            browser.run("return document.querySelector('.qr').naturalWidth > 0").await,
            true
        );

        teacher.ask("start hurkle race 2 8m").await;
        ada.ask("play").await;
        ada.find_hurkle().await;
        for text in ["Time left", "1 of 2 boards", "Ada"] {
            browser.sees(text).await;
        }
        browser.press("h").await;
        assert!(!browser.shown().await.contains("Ada"));
        browser.press("h").await;

        ada.find_hurkle().await;
        for text in ["The podium", "4 points", "perfect halving"] {
            browser.sees(text).await;
        }
    })
    .await;
}
