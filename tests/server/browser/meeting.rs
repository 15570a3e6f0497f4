//! The ways to meet, each by one click.

use fantoccini::Locator;

use super::support::*;
use crate::support::*;

impl Browser {
    /// Clicks one of several buttons that look alike, by its full name.
    pub async fn click_named(&self, label: &str) {
        self.click(Locator::Css(&format!("button[aria-label='{label}']"))).await;
    }
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_friend_is_seen_challenged_and_played_again() {
    let server = TestServer::start(ONE_CELL).await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        let mut ben = Client::bot(server.telnet, "Ben").await;
        browser.sees_in(".present", "Ready to play").await;
        ben.ask("hurkle").await;
        browser.sees_in(".present", "Playing alone").await;
        browser.click_named("Challenge Ben").await;
        browser.sees("Waiting for Ben to finish a game").await;
        ben.ask("0 0").await;
        browser.sees("Waiting for Ben to answer").await;
        ben.ask("accept").await;
        browser.click_cell("0 0").await;
        browser.sees("Ben’s turn").await;
        browser.sees("1st of 2").await;
        ben.ask("0 0").await;
        browser.click_cell("0 0").await;
        browser.sees("Board 4 of 4").await;
        ben.ask("0 0").await;
        browser.sees("You share the win!").await;

        ben.ask("rematch").await;
        browser.sees("Ben wants a rematch!").await;
        browser.click_button("Rematch").await;
        browser.sees("Board 1 of 4").await;
        browser.click_button("Resign").await;
        browser.click_button("Resign").await;
        browser.click_button("Back to the lobby").await;
        browser.sees("Ada in the lobby").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn invitations_are_declined_lapse_and_are_accepted() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        let mut ben = Client::bot(server.telnet, "Ben").await;
        ben.ask("challenge Ada treasure race").await;
        browser.sees("Ben challenges you!").await;
        browser.audit("challenged").await;
        browser.click_button("Decline").await;
        ben.read_until(|message| message["event"] == "declined").await;
        browser.stops_seeing("Ben challenges you!").await;

        let mut eve = Client::bot(server.telnet, "Eve").await;
        eve.ask("create").await;
        eve.ask("invite Ada").await;
        browser.sees("Eve invites you").await;
        jump(121).await;
        browser.stops_seeing("Eve invites you").await;
        eve.ask("invite Ada").await;
        browser.click_button("Accept").await;
        browser.sees_in(".members", "Eve").await;

        browser.click_named("Invite Ben").await;
        ben.read_until(|message| message["type"] == "invitation").await;
        ben.ask("accept").await;
        browser.sees_in(".members", "Ben").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn the_computer_and_anyone_are_each_one_click_away() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        browser.choose("challenge-game", "treasure").await;
        browser.click_button("Hard").await;
        browser.click_cell("1").await;
        browser.sees("Computer dug at").await;
        browser.click_button("Resign").await;
        browser.click_button("Resign").await;
        browser.click_button("Back to the lobby").await;

        browser.click_button("Find a rival").await;
        browser.sees("Finding a rival").await;
        let mut ben = Client::bot(server.telnet, "Ben").await;
        ben.ask("challenge anyone treasure turns").await;
        browser.sees_in("#contest", "Ben").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_rival_is_followed_beside_the_board_and_watched_and_wins() {
    let server = TestServer::start(ONE_CELL).await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        let mut tom = browser.visit(&server, "Tom").await;
        tom.ask("start hurkle race 3").await;
        browser.click_button("Enter the match").await;
        tom.ask("play").await;
        tom.ask("0 0").await;
        browser.sees_in(".runner:not(.own)", "board 2").await;
        browser.sees("2nd of 2").await;
        browser.audit("race").await;

        browser.click_button("Step away").await;
        tom.ask("end").await;
        browser.sees_in(".finale:not(.won)", "Tom won").await;
        browser.sees("2 points to 0. The match was ended early. You came 2nd of 2.").await;
        browser.audit("match-lost").await;

        tom.ask("start hurkle race 1").await;
        tom.ask("play").await;
        browser.click_button("Enter the match").await;
        browser.click_cell("0 0").await;
        browser.click_named("Watch Tom").await;
        browser.sees("Watching Tom").await;
        browser.audit("watching").await;
        browser.click_button("Stop watching").await;
        browser.click_button("Watch the match").await;
        browser.sees("Watching Tom").await;
        tom.ask("0 0").await;
        browser.sees("You share the win!").await;
        browser.sees_in(".verdict", "Tom found it!").await;
        browser.audit("watched").await;
    })
    .await;
}
