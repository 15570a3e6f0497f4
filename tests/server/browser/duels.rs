//! Challenges on the play page: what a rival may see, every way to end one, and coming back.

use fantoccini::Locator;
use serde_json::json;

use super::support::*;
use crate::support::*;

impl Browser {
    /// Signs in as Ada, and accepts this challenge from Ben.
    async fn duel(&self, server: &TestServer, plan: &str) -> Client {
        self.arrive(server.web, "Ada").await;
        let mut ben = Client::bot(server.telnet, "Ben").await;
        ben.ask(&format!("challenge Ada {plan}")).await;
        self.click_button("Accept").await;
        self.sees("Resign").await;
        ben
    }
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_rivals_guess_is_marked_with_no_hint_and_can_be_tried_again() {
    let folder = tempfile::TempDir::new().unwrap();
    let server = Process::spawn(hurklehall(folder.path()).args(["--seed", "1", "--log", "log"]));
    in_chromium(async |browser| {
        browser.arrive(server.web(), "Ada").await;
        let mut ben = Client::bot(server.telnet, "Ben").await;
        ben.ask("challenge Ada hurkle turns").await;
        browser.click_button("Accept").await;
        ben.read_until(|message| message["ask"] == "guess").await;
        assert!(ben.ask("0 0").await.get("hint").is_some());
        browser.sees("Ben tried 0 0, and missed.").await;
        browser.reload().await;
        browser.find(Locator::Css("[aria-label='Row 0, column 0: Ben missed here']")).await;
        let contents = browser.contents().await;
        assert!(!contents.contains(": go ") && !contents.contains("arrow"));
        browser.click_cell("0 0").await;
        browser.find(Locator::Css("[aria-label^='Row 0, column 0: go'] .tried")).await;
        ben.ask("2 3").await;
        browser.sees("Ben tried 2 3").await;
        browser.audit("private-hints").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn resigning_ends_a_challenge_and_the_record_names_the_rival() {
    let server = TestServer::start(ONE_CELL).await;
    in_chromium(async |browser| {
        let mut ben = browser.duel(&server, "hurkle race 2").await;
        ben.ask("resign").await;
        browser.sees_in(".finale.won", "Ben resigned").await;
        browser.sees("You lead Ben 1 to 0.").await;
        browser.double_click("Rematch").await;
        browser.sees("Waiting for Ben to answer").await;
        browser.audit("rival-resigned").await;
        ben.ask("rematch").await;

        browser.click_cell("0 0").await;
        browser.double_click("Resign").await;
        browser.sees("Ben wins this match").await;
        browser.click_button("Resign").await;
        browser.sees("Ben won").await;
        browser.reload().await;
        browser.sees("You and Ben are level at 1 to 1.").await;
        browser.click_button("Back to the lobby").await;
        for (button, text) in [("Rivals", "Ben\t1\t1\t0"), ("Past matches", "You beat Ben")] {
            browser.click_button(button).await;
            browser.sees_in(".dialog", text).await;
            browser.audit(button).await;
            browser.click_button("Close").await;
        }
        browser.click_button("History").await;
        browser.sees_in(".dialog", "Ben").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn nothing_forfeits_a_challenge_without_asking() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        let mut ben = browser.duel(&server, "hurkle race").await;
        browser.click_button("Step away").await;
        browser.sees_in("#match", "Go back, or you lose in").await;
        browser.double_click("Easy").await;
        browser.sees("Resign from your match first?").await;
        browser.click_button("Cancel").await;
        assert_eq!(ben.ask("standings").await.get("standings").unwrap()["final"], false);

        browser.click_button("Play Hurkle").await;
        browser.sees_in("#calls", "Go back, or you lose in").await;
        browser.audit("called-back").await;
        browser.click_button("Go back").await;
        browser.click_button("Step away").await;
        browser.click_button("Easy").await;
        browser.click_button("Resign").await;
        browser.sees_in("#contest", "Computer").await;
        ben.read_until(|message| message["winners"] == json!(["Ben"])).await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn an_absent_rival_is_counted_down_even_from_the_lobby() {
    let server = TestServer::start(ONE_CELL).await;
    in_chromium(async |browser| {
        let ben = browser.duel(&server, "hurkle race 1").await;
        browser.click_cell("0 0").await;
        browser.sees("You found it!").await;
        drop(ben);
        browser.sees_in("#status", "Ben is away, and loses in").await;
        browser.audit("rival-away").await;
        browser.click_button("Back to the lobby").await;
        browser.sees("in the lobby").await;
        browser.reload().await;
        browser.sees_in("#calls", "Ben is away, and loses in 1:").await;
        browser.audit("rival-away-lobby").await;
        jump(120).await;
        browser.sees_in(".dialog", "You lead Ben 1 to 0.").await;
        browser.audit("walkover").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn an_offer_stays_in_view_during_a_game_until_it_is_cancelled() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.resize(PHONE).await;
        browser.arrive(server.web, "Ada").await;
        browser.double_click("Find a rival").await;
        browser.sees_on_screen("#calls", "Finding a rival").await;
        browser.click_button("Play Hurkle").await;
        browser.sees("guesses left").await;
        browser.sees_on_screen("#calls", "Finding a rival").await;
        browser.audit("offer").await;
        browser.double_click("Cancel").await;
        browser.stops_seeing("Finding a rival").await;
        let mut ben = Client::bot(server.telnet, "Ben").await;
        assert_eq!(ben.ask("challenge anyone hurkle turns").await.asks(), "command");
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_request_for_a_rematch_stays_on_a_phone_until_it_is_answered() {
    let server = TestServer::start(ONE_CELL).await;
    in_chromium(async |browser| {
        browser.resize(PHONE).await;
        browser.arrive(server.web, "Ada").await;
        let mut eve = browser.host(&server, "Eve").await;
        browser.start_match("hurkle", "turns").await;
        eve.ask("play").await;
        browser.click_cell("0 0").await;
        browser.click_button("End the match").await;
        browser.click_button("End it").await;
        browser.sees("You won!").await;
        eve.ask("rematch").await;
        browser.sees_on_screen("#calls", "Eve would like a rematch!").await;
        eve.ask("cancel").await;
        browser.stops_seeing("would like a rematch").await;
        jump(30).await;
        eve.ask("rematch").await;
        jump(60).await;
        browser.reload().await;
        browser.sees_on_screen("#calls", "Eve would like a rematch!").await;
        browser.audit("rematch-asked").await;
        browser.click_button("Not now").await;
        browser.stops_seeing("would like a rematch").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_challenge_is_watched_from_the_lobby_through_a_reload_and_a_rematch() {
    let server = TestServer::start(ONE_CELL).await;
    let mut ben = Client::bot(server.telnet, "Ben").await;
    let mut cy = Client::bot(server.telnet, "Cy").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        ben.ask("challenge Cy hurkle turns 2").await;
        cy.ask("accept").await;
        browser.click_named("Watch Ben").await;
        browser.sees_in("#status", "Ben’s turn").await;
        browser.reload().await;
        browser.sees_in("#status .clock", "0:").await;
        ben.ask("0 0").await;
        browser.sees("Ben found it!").await;
        browser.sees_in("#status", "Cy’s turn").await;
        browser.audit("watching-a-duel").await;
        cy.ask("0 0").await;
        browser.sees("share first place").await;
        browser.audit("watched-a-duel").await;
        ben.ask("rematch").await;
        cy.ask("rematch").await;
        browser.sees_in("#status", "’s turn").await;
        browser.double_click("Stop watching").await;
        browser.sees("Play someone").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn the_daily_path_is_left_taken_up_finished_and_shared() {
    let server = TestServer::start("[treasure]\ndealt_moves = 2").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        browser.audit("daily-offered").await;
        browser.double_click("Play today's path").await;
        browser.click_cell("1").await;
        browser.sees("1 move left").await;
        browser.click_button("Step away").await;
        browser.reload().await;
        browser.click_button("Go on with today's").await;
        browser.click_cell("2").await;
        browser.sees_in(".dialog", "Your streak is 1 day.").await;
        browser.click_button("Copy").await;
        browser.sees("Copied.").await;
        browser.audit("daily-table").await;
        browser.click_button("Close").await;
        assert!(!browser.shown().await.contains("Play again"));
        browser.click_button("Menu").await;
        browser.click_button("Today's table").await;
        browser.sees_in(".share", "hurklehall daily").await;
    })
    .await;
}
