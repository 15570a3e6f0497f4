//! The play page behind a proxy, and on a network that fails.

use fantoccini::Locator;

use super::proxy::{Fault, Proxy};
use super::support::*;
use crate::support::*;

impl Browser {
    async fn arrive_through(&self, proxy: &Proxy) {
        self.open(proxy.address, "/hurkle/").await;
        self.sign_in("Ada").await;
    }

    /// Clicks a cell while the network loses something, and waits until that is noticed.
    async fn click_unanswered(&self, proxy: &Proxy, fault: Fault, line: &str) {
        self.settle().await;
        proxy.set(fault);
        self.click_cell(line).await;
        self.find(Locator::Css(&format!(".pending[data-line='{line}']"))).await;
    }

    async fn reconnect(&self, proxy: &Proxy, then: Fault) {
        proxy.set(Fault::Cut);
        self.sees("You are offline").await;
        proxy.set(then);
        self.stops_seeing("You are offline").await;
    }
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_move_is_neither_lost_in_silence_nor_doubled() {
    let server = TestServer::start("").await;
    let proxy = Proxy::to(server.web).await;
    in_chromium(async |browser| {
        browser.arrive_through(&proxy).await;
        browser.click_button("Play Treasure Hunt").await;
        browser.sees("10 moves left").await;
        browser.click_unanswered(&proxy, Fault::LosesLines, "3").await;
        browser.reconnect(&proxy, Fault::None).await;
        browser.sees("Try it again").await;
        browser.sees("10 moves left").await;

        browser.click_unanswered(&proxy, Fault::LosesReplies, "3").await;
        browser.reconnect(&proxy, Fault::None).await;
        browser.sees("9 moves left").await;
        assert!(!browser.shown().await.contains("Try it again"));

        // The first of these arrives, and the second is still waiting for its answer.
        browser.click_unanswered(&proxy, Fault::LosesReplies, "4").await;
        browser.click(Locator::Css("[data-line='5']")).await;
        browser.reconnect(&proxy, Fault::None).await;
        browser.sees("8 moves left").await;
        browser.sees("Try it again").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_button_that_is_lost_or_pressed_offline_says_so() {
    let server = TestServer::start("").await;
    let proxy = Proxy::to(server.web).await;
    in_chromium(async |browser| {
        browser.arrive_through(&proxy).await;
        proxy.set(Fault::LosesLines);
        browser.click_button("Play Hurkle").await;
        browser.reconnect(&proxy, Fault::None).await;
        browser.sees("Try it again").await;
        proxy.set(Fault::Cut);
        browser.sees("You are offline").await;
        browser.click_button("Play Hurkle").await;
        browser.sees("That was not sent").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_result_whose_reply_was_lost_is_shown_after_reconnecting() {
    let server = TestServer::start(ONE_CELL).await;
    let proxy = Proxy::to(server.web).await;
    in_chromium(async |browser| {
        browser.arrive_through(&proxy).await;
        browser.click_button("Play Hurkle").await;
        browser.sees("guesses left").await;
        browser.click_unanswered(&proxy, Fault::LosesReplies, "0 0").await;
        browser.reconnect(&proxy, Fault::None).await;
        // It comes from the server's memory if that still holds the player, or else from history.
        let is_outcome =
            |text: String| text.contains("You found it!") || text.contains("found in 1");
        browser.wait("the outcome", async || is_outcome(browser.shown().await).then_some(())).await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn after_a_reconnect_the_page_says_only_what_is_true() {
    let server = TestServer::start(ONE_CELL).await;
    let proxy = Proxy::to(server.web).await;
    in_chromium(async |browser| {
        browser.arrive_through(&proxy).await;
        browser.click_button("Play Hurkle").await;
        browser.click_cell("0 0").await;
        browser.click_button("Menu").await;
        browser.reconnect(&proxy, Fault::None).await;
        browser.settle().await;
        let shown = browser.shown().await;
        assert!(shown.contains("Play Hurkle") && !shown.contains("Result saved"), "{shown}");

        proxy.set(Fault::LosesReplies);
        browser.click_button("Make a room").await;
        let mut eve = Client::bot(server.telnet, "Eve").await;
        until(async || eve.ask("who").await.get("who")?["elsewhere"].get(0).cloned()).await;
        browser.reconnect(&proxy, Fault::None).await;
        browser.sees("in room").await;
        assert!(!browser.shown().await.contains("Try it again"));
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn the_page_and_the_log_name_a_proxy_that_drops_upgrade() {
    let folder = tempfile::TempDir::new().unwrap();
    let mut server = Process::start(folder.path(), "");
    let proxy = Proxy::to(server.web()).await;
    proxy.set(Fault::DropsUpgrade);
    in_chromium(async |browser| {
        browser.open(proxy.address, "/hurkle/").await;
        browser.sees("pass on the Upgrade header").await;
        proxy.set(Fault::None);
        browser.sign_in("Ada").await;
    })
    .await;
    assert!(server.signal("TERM").await.success());
    let log = std::fs::read_to_string(folder.path().join("log")).unwrap();
    assert_eq!(log.matches("pass on the Upgrade").count(), 1, "{log}");
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_page_reloads_after_an_upgrade_and_not_after_a_mere_drop() {
    let server = TestServer::start("").await;
    let proxy = Proxy::to(server.web).await;
    in_chromium(async |browser| {
        browser.arrive_through(&proxy).await;
        browser.run("document.body.append('Loaded before')").await;
        browser.reconnect(&proxy, Fault::None).await;
        browser.sees("Loaded before").await;
        browser.reconnect(&proxy, Fault::NewVersion).await;
        browser.stops_seeing("Loaded before").await;
        browser.sees("Ada in the lobby").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn continuing_as_a_remembered_player_drops_a_line_that_has_no_answer() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.open(server.web, "/").await;
        browser.click(Locator::Css("input[name='remember']")).await;
        browser.sign_in("Ada").await;
        browser.run("sessionStorage.clear()").await;
        browser.reload().await;
        let lose_the_next_line = "const send = WebSocket.prototype.send;
            WebSocket.prototype.send = () => { WebSocket.prototype.send = send; }";
        browser.run(lose_the_next_line).await;
        browser.fill("name", "Ben\n").await;
        browser.click_button("Continue as Ada").await;
        browser.click_button("Play Hurkle").await;
        browser.sees("5 guesses left").await;
    })
    .await;
}
