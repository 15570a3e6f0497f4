//! One game in each of the other two browser engines.

use std::process::Stdio;

use futures::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::net::TcpStream;
use tokio::process::Command;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

use super::support::*;
use crate::support::*;

#[tokio::test]
#[ignore = "needs WebKitWebDriver and Xvfb"]
async fn a_hurkle_is_won_in_webkit() {
    let server = TestServer::start("").await;
    let mut xvfb = Command::new("Xvfb");
    xvfb.args(["-displayfd", "1", "-nolisten", "tcp"]).stdout(Stdio::piped());
    let mut xvfb = xvfb.kill_on_drop(true).spawn().unwrap();
    let mut lines = BufReader::new(xvfb.stdout.as_mut().unwrap()).lines();
    let display = soon(lines.next_line()).await.unwrap().unwrap();
    let mut webkit = Command::new("WebKitWebDriver");
    webkit.env("DISPLAY", format!(":{display}")).stderr(Stdio::null());
    let driver = Driver::start(webkit).await;
    driver
        .drive(json!({}), async |browser| {
            browser.arrive(server.web, "Ada").await;
            browser.click_button("Play Hurkle").await;
            browser.find_hurkle().await;
            browser.sees("You found it!").await;
        })
        .await;
}

/// Debian has no geckodriver, so Firefox is driven through its own WebDriver BiDi socket.
struct Firefox {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    tab: Value,
}

impl Firefox {
    async fn call(&mut self, method: &str, params: Value) -> Value {
        let command = json!({ "id": 1, "method": method, "params": params });
        self.socket.send(Message::text(command.to_string())).await.unwrap();
        let reply = soon(self.socket.next()).await.unwrap().unwrap();
        let mut reply: Value = serde_json::from_str(reply.to_text().unwrap()).unwrap();
        assert_eq!(reply["type"], "success", "{reply}");
        reply["result"].take()
    }

    /// Waits until an expression gives an element or a string.
    async fn wait_for(&mut self, expression: &str) -> Value {
        let target = json!({ "context": self.tab });
        let params = json!({ "expression": expression, "target": target, "awaitPromise": false });
        until(async || {
            let found = self.call("script.evaluate", params.clone()).await["result"].take();
            (found["type"] == "node" || found["type"] == "string").then_some(found)
        })
        .await
    }

    async fn click(&mut self, selector: &str) {
        let found = self.wait_for(&format!("document.querySelector(`{selector}`)")).await;
        let origin = json!({ "type": "element", "element": { "sharedId": found["sharedId"] } });
        let steps = json!([
            { "type": "pointerMove", "x": 0, "y": 0, "origin": origin },
            { "type": "pointerDown", "button": 0 },
            { "type": "pointerUp", "button": 0 },
        ]);
        let actions = json!([{ "type": "pointer", "id": "mouse", "actions": steps }]);
        self.call("input.performActions", json!({ "context": self.tab, "actions": actions })).await;
    }
}

#[tokio::test]
#[ignore = "needs firefox-esr"]
async fn a_hurkle_is_won_in_firefox() {
    let server = TestServer::start("").await;
    let home = tempfile::TempDir::new().unwrap();
    let mut process = Command::new("firefox-esr")
        .args(["--headless", "--remote-debugging-port=0", "--profile"])
        .arg(home.path())
        .env("HOME", home.path())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(process.stderr.as_mut().unwrap()).lines();
    let url = loop {
        let line = soon(lines.next_line()).await.unwrap().unwrap();
        if let Some((_, url)) = line.split_once("BiDi listening on ") {
            break format!("{url}/session");
        }
    };
    let socket = tokio_tungstenite::connect_async(url).await.unwrap().0;
    let mut firefox = Firefox { socket, tab: Value::Null };
    firefox.call("session.new", json!({ "capabilities": {} })).await;
    firefox.tab =
        firefox.call("browsingContext.create", json!({ "type": "tab" })).await["context"].take();
    let page = format!("http://{}/", server.web);
    let visit = json!({ "context": firefox.tab, "url": page, "wait": "complete" });
    firefox.call("browsingContext.navigate", visit).await;

    firefox.click("[data-key='Pick a name for me']").await;
    firefox.click("[data-key='Play Hurkle']").await;
    let mut halving = Halving::default();
    loop {
        let (row, column) = halving.guess();
        firefox.click(&format!("[data-line='{row} {column}']")).await;
        let cell = format!("document.querySelector(`[aria-label^='Row {row}, column {column}:']`)");
        let label = firefox.wait_for(&format!("{cell}?.getAttribute('aria-label')")).await;
        match label["value"].as_str().unwrap().split_once(": go ") {
            Some((_, direction)) => halving.learn(direction),
            None => break,
        }
    }
    let verdict = firefox.wait_for("document.querySelector('.verdict.won b')?.textContent").await;
    assert_eq!(verdict["value"], "You found it!");
}
