//! Whole visits to the play page, made by clicking. Each screen on the way is audited.

use fantoccini::Locator;
use fantoccini::key::Key;
use tempfile::TempDir;

use super::boards::seeded;
use super::support::*;
use crate::support::*;

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_newcomer_wins_a_hurkle_and_looks_back_on_it() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.open(server.web, "/").await;
        browser.sees("Your name").await;
        browser.audit("sign-in").await;
        browser.sign_in("José").await;
        browser.audit("menu").await;
        browser.click_button("Play Hurkle").await;
        browser.sees("5 guesses left").await;
        browser.audit("hurkle").await;
        for (screen, least) in SCREENS.into_iter().zip([35, 32, 44]) {
            browser.resize(screen).await;
            let last = browser.find(Locator::Css("[data-line='8 8']")).await;
            let (_, top, width, height) = last.rectangle().await.unwrap();
            assert!(width >= f64::from(least) && top + height <= f64::from(screen.1), "{screen:?}");
        }
        browser.find_hurkle().await;
        browser.sees("You found it!").await;
        browser.audit("hurkle-result").await;
        browser.click_button("Replay").await;
        browser.sees("The Hurkle was at row").await;
        browser.audit("hurkle-replay").await;
        browser.click_button("Close").await;
        browser.click_button("Menu").await;
        for (label, text) in [
            ("History", "found in"),
            ("Scores", "All-time scores: Hurkle"),
            ("Past matches", "not been in a match"),
            ("Homework", "You have no homework"),
            ("Help", "Replay explains each of your moves"),
        ] {
            browser.click_button(label).await;
            browser.sees(text).await;
            browser.click_button("Close").await;
        }
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_huge_grid_has_a_picture_of_its_own() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        browser.click_button("Play Hurkle").await;
        browser.find_hurkle().await;
        browser.click_button("Menu").await;
        browser.click_button("Other sizes").await;
        browser.fill("rows", "2").await;
        browser.fill("columns", "2").await;
        browser.click_button("Play").await;
        for cell in ["0 0", "0 1", "1 0"] {
            browser.settle().await;
            if !browser.shown().await.contains("Result saved") {
                browser.click_cell(cell).await;
            }
        }
        browser.click_button("Menu").await;
        browser.click_button("Other sizes").await;
        browser.click_button("1000000 × 1000000").await;
        for (row, column) in [("499999", "499999"), ("249999", "750000"), ("3", "625000")] {
            browser.fill("row", row).await;
            browser.fill("column", column).await;
            browser.click_button("Guess").await;
            browser.sees(&format!("From {row}, {column} go")).await;
        }
        let elements = browser.run("return document.querySelectorAll('#view *').length").await;
        assert!(elements.as_u64().unwrap() < 200);
        browser.audit("huge").await;
        browser.click_button("Leave this game").await;
        browser.click_button("Leave it").await;
        browser.click_button("Replay").await;
        browser.sees("1,000,000,000,000").await;
        browser.click_button("Close").await;
        browser.click_button("Menu").await;
        browser.click_button("History").await;
        browser.sees("solo, left: not found").await;
        browser.sees("Average guesses, by size").await;
        browser.audit("history").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_path_is_dug_by_keyboard_alone_and_its_replay_gives_the_odds() {
    let folder = TempDir::new().unwrap();
    let server = seeded(&folder);
    in_chromium(async |browser| {
        browser.arrive(server.web(), "Ada").await;
        browser.type_line("treasure quick").await;
        browser.sees("10 moves left").await;
        browser.press(&Key::Up).await;
        assert_eq!(browser.run("return document.activeElement.value").await, "treasure quick");
        let focused = "return document.activeElement.dataset.line";
        while !browser.run(focused).await.is_string() {
            browser.press(&format!("{}{}", Key::Shift, Key::Tab)).await;
        }
        for key in [Key::Right, Key::Down, Key::Enter] {
            browser.press(&key).await;
        }
        browser.sees("You dug at 7").await;
        assert_eq!(browser.run(focused).await, "7");
        browser.audit("transcript").await;
        browser.click_button("Transcript").await;
        browser.click_cell("23").await;
        browser.sees("8 moves left").await;
        browser.audit("treasure").await;
        browser.click_button("Leave this game").await;
        browser.click_button("Leave it").await;
        browser.click_button("Replay").await;
        browser.sees("A better group").await;
        let second = browser.find(Locator::Css(".replay [aria-label^='Position 23'] sup")).await;
        assert_eq!(second.text().await.unwrap(), "2");
        browser.audit("treasure-replay").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn the_full_treasure_hunt_is_laid_out_by_tapping() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        browser.click_button("Play the full game").await;
        for (name, answer) in [("lives", "1"), ("path_length", "10"), ("move_limit", "2")] {
            browser.fill(name, answer).await;
        }
        browser.click_button("Next").await;
        browser.click_cell("2").await;
        browser.click_cell("9").await;
        browser.sees("hide bombs: 2").await;
        browser.click_button("Undo").await;
        browser.sees("hide bombs: 1").await;
        browser.click_button("Place the bombs").await;
        browser.sees("hide treasures: 0").await;
        browser.click_cell("9").await;
        browser.click_button("Place the treasures").await;
        browser.sees("2 moves left").await;
        browser.click_cell("9").await;
        browser.sees("found a treasure").await;
        browser.click_cell("2").await;
        browser.sees("Out of lives").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn friends_chat_and_take_turns_in_a_room() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        let mut eve = browser.visit(&server, "Eve").await;
        browser.click_button("Chat").await;
        browser.fill("message", "hello").await;
        browser.click_button("Say").await;
        eve.read_until(|message| message["text"] == "hello").await;
        eve.ask("say <img src=x onerror=alert(1)>").await;
        browser.sees("Eve <img src=x onerror=alert(1)>").await;
        assert_eq!(browser.run("return document.querySelectorAll('[src=x]').length").await, 0);
        browser.audit("chat").await;
        browser.click_button("Close").await;

        eve.ask("start treasure turns 1 5m").await;
        eve.ask("play").await;
        browser.click_button("Enter the match").await;
        browser.sees("Eve’s turn").await;
        eve.ask("1").await;
        browser.sees("Your turn").await;
        let time = async || browser.find(Locator::Css("#status .clock")).await.text().await.ok();
        let first = time().await;
        browser.wait("the clock to run", async || (time().await != first).then_some(())).await;
        browser.audit("turns").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_host_runs_a_swap_and_sees_who_won() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        let mut eve = browser.host(&server, "Eve").await;
        browser.audit("room").await;
        browser.start_match("treasure", "swap").await;
        // The hiding clock starts when the last player enters.
        eve.ask("play").await;
        browser.find(Locator::Css("#status .clock:not([hidden])")).await;
        browser.click_cell("4").await;
        browser.sees("1 of 12").await;
        browser.resize((360, 640)).await;
        let side = browser.run("return document.querySelector('.cell').offsetWidth").await;
        assert!(side.as_u64().unwrap() >= 36, "a cell is {side} pixels wide");
        browser.audit("hide-path").await;
        browser.click_button("End the match").await;
        browser.audit("confirm").await;
        browser.click_button("End it").await;
        browser.sees("The match is over").await;
        assert!(!browser.shown().await.contains("Tap to hide"));

        browser.start_match("hurkle", "swap").await;
        browser.click_cell("hide 0 0").await;
        browser.sees("Hidden!").await;
        for line in ["play", "4 4", "1 1", "1 2", "1 3", "1 4", "1 5"] {
            eve.ask(line).await;
        }
        browser.sees("5 guesses left").await;
        browser.click_cell("4 4").await;
        browser.sees("You won!").await;
        browser.click_button("Menu").await;
        browser.audit("standings").await;
        browser.click_button("How it went").await;
        browser.sees("This room").await;
        browser.audit("debrief").await;
        browser.click_button("Close").await;
        browser.click_button("Past matches").await;
        browser.sees_in(".dialog", "Hurkle swap").await;
        browser.click_button("Standings").await;
        browser.sees("Final standings in match").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn homework_is_begun_left_and_finished() {
    let server = TestServer::start("").await;
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        teacher.ask("assign hurkle 2 by friday").await;
        browser.sees("0 of 2 boards").await;
        browser.audit("homework").await;
        browser.click_button("Begin").await;
        browser.click_button("Step away").await;
        browser.click_button("Go on").await;
        browser.find_hurkle().await;
        browser.sees("That board was careful").await;
        browser.click_button("Next board").await;
        browser.sees("board 2 of 2").await;
        browser.find_hurkle().await;
        assert!(!browser.shown().await.contains("Next board"));
        browser.click_button("Menu").await;
        browser.sees("2 of 2 boards").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_path_is_hidden_by_tapping_exactly_as_many_as_are_wanted() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        let mut eve = browser.host(&server, "Eve").await;
        browser.start_match("treasure", "swap").await;
        // Otherwise a slow run would begin the match without her.
        eve.ask("play").await;
        for (layer, positions) in [("bombs", 1..=12), ("treasures", 22..=35)] {
            browser.sees(&format!("hide {layer}: 0 of")).await;
            for position in positions {
                browser.find(Locator::Css(".beside .primary:disabled")).await;
                browser.click_cell(&position.to_string()).await;
            }
            browser.click_cell("15").await;
            browser.sees(&format!("Too many {layer}: take 1 back")).await;
            browser.click_button("Undo").await;
            browser.click_button(&format!("Place the {layer}")).await;
        }
        browser.sees("Hidden!").await;
        browser.audit("hidden").await;
        eve.ask("random").await;
        assert_eq!(eve.ask("12").await.get("dig").unwrap()["found"], "bomb");
        assert_eq!(eve.ask("22").await.get("dig").unwrap()["found"], "treasure");
    })
    .await;
}
