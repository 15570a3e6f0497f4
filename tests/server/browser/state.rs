//! What a player must know stays on the play page for as long as it is true, and no longer.

use fantoccini::Locator;

use super::support::*;
use crate::support::*;

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn each_clock_is_labelled_and_a_turn_calls_its_player_from_the_menu() {
    let server = TestServer::start("[match]\nturn_seconds = 300").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        let mut tom = browser.visit(&server, "Tom").await;
        tom.ask("start treasure turns 1 20m").await;
        tom.ask("play").await;
        browser.click_button("Enter the match").await;
        browser.sees_in("#status [data-key=turn]", "Tom’s turn").await;
        browser.sees_in("#status [data-key=turn] .clock", "4:").await;
        browser.sees_in("#status [data-key=whole]", "Match ends in").await;
        browser.sees_in("#status [data-key=whole] .clock", "19:").await;

        browser.click_button("Step away").await;
        browser.sees_in("#match", "Tom’s turn").await;
        tom.ask("1").await;
        browser.sees_in("#calls", "It is your turn!").await;
        browser.audit("turn-call").await;
        browser.click_button("Take your turn").await;
        browser.sees("moves left").await;
        browser.stops_seeing("It is your turn!").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn the_teachers_match_is_offered_to_a_player_in_a_rooms_match() {
    let server = TestServer::start("").await;
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    let _in_the_lobby = Client::bot(server.telnet, "Ben").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        let _eve = browser.host(&server, "Eve").await;
        browser.start_match("hurkle", "race").await;
        teacher.ask("start treasure race").await;
        browser.sees("The teacher has started a match").await;
        browser.audit("teachers-call").await;
        browser.click_button("Go there").await;
        browser.sees("10 moves left").await;
        browser.sees("Ada in the lobby").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn whoever_finishes_first_and_reloads_sees_whom_it_waits_for_and_then_the_winner() {
    let server = TestServer::start(ONE_CELL).await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        let mut tom = browser.visit(&server, "Tom").await;
        tom.ask("start hurkle race 1 10m").await;
        browser.click_button("Enter the match").await;
        browser.click_cell("0 0").await;
        browser.sees("Waiting for Tom to finish").await;
        jump(545).await;
        browser.reload().await;
        browser.sees("Waiting for Tom to finish").await;
        assert!(!browser.shown().await.contains("Play again"));
        jump(60).await;
        browser.sees_in(".finale.won", "You won!").await;
        browser.sees("2 points to 0. Time ran out.").await;
        assert!(!browser.shown().await.contains("Match ends in"));
        browser.audit("match-won").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_player_is_told_that_the_server_hid_for_them_even_after_a_reload() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        let mut eve = browser.host(&server, "Eve").await;
        browser.start_match("treasure", "swap").await;
        eve.ask("play").await;
        browser.sees("Time to hide").await;
        jump(181).await;
        browser.sees("the server did your hiding").await;
        browser.reload().await;
        browser.sees("the server did your hiding").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_player_about_to_lose_their_seat_sees_a_clock_until_they_move() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        browser.click_button("Make a room").await;
        browser.start_match("treasure", "race").await;
        jump(14 * 60 + 5).await;
        browser.sees("Move, or you are out in").await;
        browser.click_cell("1").await;
        browser.stops_seeing("Move, or you are out in").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_result_that_is_not_saved_is_warned_of_until_it_is() {
    let server = TestServer::start(ONE_CELL).await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        browser.click_button("Play Hurkle").await;
        browser.settle().await;
        let other_program = rusqlite::Connection::open(&server.database).unwrap();
        other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
        browser.click_cell("0 0").await;
        browser.sees("This is not saved yet").await;
        browser.click_button("Menu").await;
        browser.sees("This is not saved yet").await;
        drop(other_program);
        browser.stops_seeing("This is not saved yet").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn the_pause_after_a_restart_is_explained_until_the_match_resumes() {
    let folder = tempfile::TempDir::new().unwrap();
    let mut server = Process::start(folder.path(), "");
    let mut ada = Client::bot(server.telnet, "Ada").await;
    let code = ada.ask("code").await.get("code").unwrap()["rejoin_code"].clone();
    for line in ["create", "start hurkle race", "play"] {
        ada.ask(line).await;
    }
    assert!(server.signal("TERM").await.success());
    let server = Process::start(folder.path(), "");
    in_chromium(async |browser| {
        browser.rejoin(server.web(), "Ada", code.as_str().unwrap()).await;
        let reason = "The server was restarted. Press Resume when the players are back.";
        browser.sees_in("#status", reason).await;
        browser.audit("restarted").await;
        browser.click_button("Step away").await;
        browser.sees_in("#match", reason).await;
        browser.click_button("Resume").await;
        browser.stops_seeing("Press Resume").await;
        browser.find(Locator::Css("[data-key=Pause]")).await;
    })
    .await;
}
