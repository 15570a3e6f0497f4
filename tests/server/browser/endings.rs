//! The end of a board and of a match, on a phone.

use fantoccini::Locator;
use serde_json::json;

use super::support::*;
use crate::support::*;

/// Makes the page's timers of this many milliseconds wait for `finishTimers()`.
fn stop_timers_of(least: u32, most: u32) -> String {
    format!(
        "const start = setTimeout;
        const stopped = [];
        window.finishTimers = () => stopped.splice(0).forEach((action) => action());
        window.setTimeout = (action, ms) =>
            ms >= {least} && ms <= {most} ? -stopped.push(action) : start(action, ms);"
    )
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_finished_board_is_held_until_a_moment_passes_or_a_tap_that_is_no_move() {
    let server = TestServer::start("[hurkle]\nguesses = 1").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        browser.run(&stop_timers_of(1800, 1800)).await;
        let mut eve = browser.visit(&server, "Eve").await;
        eve.ask("start hurkle race 4").await;
        browser.click_button("Enter the match").await;
        browser.click_cell("4 4").await;
        browser.find(Locator::Css(".held .cell.hurkle")).await;
        browser.audit("held").await;
        browser.click(Locator::Css(".held")).await;
        browser.sees_in(".runner.own", "board 2, 0 moves").await;

        browser.click_cell("4 4").await;
        browser.find(Locator::Css(".held")).await;
        browser.run("finishTimers()").await;
        let held = "return document.querySelectorAll('.held').length";
        assert_eq!(browser.run(held).await, 0);

        eve.ask("end").await;
        eve.ask("start hurkle race 2 15s").await;
        browser.click_button("Enter the match").await;
        browser.click_cell("4 4").await;
        browser.sees("Board 2 of 2").await;
        assert_eq!(browser.run(held).await, 0, "the last seconds are for playing");
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_phone_waits_for_the_projector_and_below_the_podium_shows_a_score() {
    let server = TestServer::start(ONE_CELL).await;
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    let mut others = Vec::new();
    for number in 0..30 {
        others.push(Client::bot(server.telnet, &format!("Player{number}")).await);
    }
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        teacher.ask("start hurkle race 2").await;
        for other in &mut others {
            for line in ["play", "0 0", "0 0"] {
                other.ask(line).await;
            }
        }
        browser.click_button("Enter the match").await;
        browser.click_cell("0 0").await;
        browser.sees("Board 2 of 2").await;
        browser.run(&stop_timers_of(5000, 6000)).await;
        teacher.ask("end").await;
        browser.sees("And the winner is…").await;
        let card = browser.find(Locator::Css("#match")).await.text().await.unwrap();
        assert!(!card.contains("Player") && !card.contains("Standings"), "{card}");
        browser.audit("drum-roll").await;

        browser.run("finishTimers()").await;
        browser.sees("30 players share first place").await;
        browser.sees("You scored 2 points").await;
        assert!(!browser.shown().await.contains("31st"));
        browser.audit("below-the-podium").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_phones_result_screen_shows_chat_and_refusals_and_marks_what_is_unread() {
    let server = TestServer::start(ONE_CELL).await;
    in_chromium(async |browser| {
        browser.resize(PHONE).await;
        browser.arrive(server.web, "Ada").await;
        let mut ben = Client::bot(server.telnet, "Ben").await;
        ben.ask("challenge Ada hurkle race 1").await;
        browser.click_button("Accept").await;
        browser.click_cell("0 0").await;
        browser.sees("You found it!").await;
        ben.ask("0 0").await;
        browser.sees("You share the win!").await;
        ben.ask("say well").await;
        ben.ask("say played").await;
        browser.sees_on_screen("#news", "Ben says: played").await;
        browser.reload().await;
        browser.find(Locator::Css("[aria-label='Chat, 2 unread']")).await;
        browser.audit("unread").await;
        browser.resize(PHONE).await;
        browser.click_button("Chat").await;
        ben.ask("say again?").await;
        browser.sees_in(".chat", "again?").await;
        browser.click_button("Close").await;
        assert_eq!(
            browser.run("return document.querySelector('[data-unread]')").await,
            json!(null)
        );

        browser.type_line("join NONE").await;
        browser.click_button("Transcript").await;
        browser.sees_on_screen("#news", "No room has that code").await;
    })
    .await;
}
