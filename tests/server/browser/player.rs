//! What a student does on the play page.

use std::net::SocketAddr;

use fantoccini::Locator;
use fantoccini::key::Key;

use super::support::Browser;
use crate::support::*;

impl Browser {
    pub async fn arrive(&self, address: SocketAddr, name: &str) {
        self.open(address, "/").await;
        self.sign_in(name).await;
    }

    pub async fn sign_in(&self, name: &str) {
        self.fill("name", name).await;
        self.click_button("Continue").await;
        self.sees("in the lobby").await;
    }

    pub async fn rejoin(&self, address: SocketAddr, name: &str, code: &str) {
        self.open(address, "/").await;
        for (field, answer) in [("name", name), ("code", code)] {
            self.fill(field, &format!("{answer}{}", Key::Enter)).await;
        }
    }

    /// Waits until every line has been answered.
    pub async fn settle(&self) {
        self.find(Locator::Css("#stage[aria-busy='false']:not([data-ask=''])")).await;
    }

    pub async fn type_line(&self, line: &str) {
        self.settle().await;
        if self.run("return document.getElementById('dialogue').hidden").await == true {
            self.click_button("Transcript").await;
        }
        self.fill("line", &format!("{line}{}", Key::Enter)).await;
    }

    pub async fn click_cell(&self, line: &str) {
        self.settle().await;
        self.click(Locator::Css(&format!("[data-line='{line}']"))).await;
    }

    /// Clicks these cells so quickly that no reply can come between them.
    pub async fn click_cells_at_once(&self, lines: &[&str]) {
        self.settle().await;
        self.find(Locator::Css(&format!("[data-line='{}']", lines[0]))).await;
        let click = "document.querySelector(`[data-line='${line}']`).click()";
        let clicks = format!("for (const line of {lines:?}) {click}");
        self.run(&clicks).await;
        self.settle().await;
    }

    /// Waits until one part of the page has this text.
    pub async fn sees_in(&self, selector: &str, text: &str) {
        let script = format!("return document.querySelector({selector:?})?.innerText");
        let has_it = async || {
            let shown = self.0.execute(&script, Vec::new()).await.ok()?;
            shown.as_str()?.contains(text).then_some(())
        };
        self.wait(&format!("{text} in {selector}"), has_it).await;
    }

    /// As `sees_in`, and the whole of that part can be seen without scrolling.
    pub async fn sees_on_screen(&self, selector: &str, text: &str) {
        self.sees_in(selector, text).await;
        let script = format!(
            "const box = document.querySelector({selector:?}).getBoundingClientRect();
            return box.height > 0 && box.top >= 0 && box.bottom <= innerHeight"
        );
        assert_eq!(self.run(&script).await, true, "{selector} is off the screen");
    }

    pub async fn reload(&self) {
        self.0.refresh().await.unwrap();
        self.settle().await;
    }

    /// Plays the Hurkle in hand by halving, to the end of its board.
    pub async fn find_hurkle(&self) {
        let mut halving = Halving::default();
        loop {
            let (row, column) = halving.guess();
            self.click_cell(&format!("{row} {column}")).await;
            let cell = format!("[aria-label^='Row {row}, column {column}:']");
            let label = self.find(Locator::Css(&cell)).await.attr("aria-label").await.unwrap();
            match label.unwrap().split_once(": go ") {
                Some((_, direction)) => halving.learn(direction),
                None => return,
            }
        }
    }

    pub async fn rejoin_code(&self) -> String {
        self.click_button("My code").await;
        let code = self.find(Locator::Css(".rejoin-code")).await.text().await.unwrap();
        self.click_button("Close").await;
        code
    }

    /// Makes a room, and brings a terminal's player into it.
    pub async fn host(&self, server: &TestServer, guest: &str) -> Client {
        self.click_button("Make a room").await;
        let code = self.find(Locator::Css("#room code")).await.text().await.unwrap();
        let mut client = Client::bot(server.telnet, guest).await;
        client.ask(&format!("join {code}")).await;
        client
    }

    /// Goes to a room that a terminal's player has made.
    pub async fn visit(&self, server: &TestServer, host: &str) -> Client {
        let mut client = Client::bot(server.telnet, host).await;
        let room = client.ask("create").await.get("room").unwrap()["code"].clone();
        self.fill("room", room.as_str().unwrap()).await;
        self.click_button("Join").await;
        self.sees("in room").await;
        client
    }

    pub async fn start_match(&self, game: &str, mode: &str) {
        self.choose("game", game).await;
        self.choose("mode", mode).await;
        self.click_button("Start the match").await;
        self.click_button("Enter the match").await;
        self.sees("Step away").await;
    }

    /// Everything that the tab holds: its markup, its fields and its storage.
    pub async fn contents(&self) -> String {
        let script =
            "return document.body.outerHTML + JSON.stringify([localStorage, sessionStorage,
            location.href, [...document.querySelectorAll('input')].map((input) => input.value)])";
        self.run(script).await.as_str().unwrap().to_owned()
    }
}
