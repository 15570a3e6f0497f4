//! Taps that come twice or late, and keys that are pressed by accident.

use fantoccini::Locator;
use fantoccini::key::Key;
use serde_json::json;

use super::support::*;
use crate::support::*;

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn typing_replaces_a_set_ups_symbol_and_a_slow_double_tap_skips_no_step() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.resize(PHONE).await;
        browser.arrive(server.web, "Ada").await;
        browser.click_button("Play the full game").await;
        let symbol = "return document.querySelector('[name=symbol]').value";
        browser.find(Locator::Css("[name=symbol]:focus")).await;
        browser.press("K").await;
        assert_eq!(browser.run(symbol).await, "K");
        browser.press(&format!("{}Q", Key::Home)).await;
        assert_eq!(browser.run(symbol).await, "Q");

        browser.click_button("Next").await;
        browser.click_cell("2").await;
        browser.click_button("Place the bombs").await;
        browser.click_button("Place the treasures").await;
        browser.sees("Go on with no treasures?").await;
        browser.audit("no-treasures").await;
        browser.click_button("Cancel").await;
        browser.sees("hide treasures: 0").await;
        browser.click_button("Place the treasures").await;
        browser.click_button("Go on").await;
        browser.sees("moves left").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn no_row_of_who_is_here_moves_when_people_come_go_or_change_rooms() {
    let server = TestServer::start("").await;
    let mut ben = Client::bot(server.telnet, "Ben").await;
    let mut cy = Client::bot(server.telnet, "Cy").await;
    let _di = Client::bot(server.telnet, "Di").await;
    in_chromium(async |browser| {
        browser.resize(PHONE).await;
        browser.arrive(server.web, "Ada").await;
        let rows = "return [...document.querySelectorAll('.present b')].slice(0, 3)
            .map((name) => [name.textContent, name.getBoundingClientRect().top])";
        let before = browser.run(rows).await;
        assert_eq!(before[2][0], "Di");
        ben.ask("create").await;
        cy.write(b"quit\n").await;
        browser.sees_in(".present", "Not here now").await;
        let _eve = Client::bot(server.telnet, "Eve").await;
        browser.sees_in(".present", "Eve").await;
        assert_eq!(browser.run(rows).await, before);
        browser.audit("who-is-here").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_stray_letter_opens_nothing_and_escape_closes_the_transcript() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        browser.click_button("Play Hurkle").await;
        browser.sees("guesses left").await;
        let pane = "return [document.getElementById('dialogue').hidden,
            document.getElementById('line').value]";
        browser.press("x").await;
        assert_eq!(browser.run(pane).await, json!([true, ""]));
        browser.press("/").await;
        browser.press("4").await;
        assert_eq!(browser.run(pane).await, json!([false, "4"]));
        browser.press(&Key::Escape).await;
        assert_eq!(browser.run(pane).await, json!([true, "4"]));
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn spaces_alone_are_not_sent_as_an_answer() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        browser.fill("room", &format!("  {}", Key::Enter)).await;
        browser.find(Locator::Css("[name=room]:invalid")).await;
        browser.click_button("Make a room").await;
        browser.click_button("Chat").await;
        browser.fill("message", &format!("  {}", Key::Enter)).await;
        browser.settle().await;
        assert!(!browser.contents().await.contains("like this"));
    })
    .await;
}
