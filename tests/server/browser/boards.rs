//! How boards are drawn, and that updating them loses no click, scroll, focus or typing.

use std::process::Stdio;
use std::time::Duration;

use fantoccini::Locator;
use fantoccini::actions::{InputSource, MOUSE_BUTTON_LEFT, MouseActions, PointerAction};
use fantoccini::key::Key;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::support::*;
use crate::support::*;

/// A path that can be dug from end to end.
const NO_BOMBS: &str = "[treasure]\ndealt_bombs = 0\ndealt_moves = 35";
/// A path with the same thing at every position.
const ALL_TREASURE: &str = "[treasure]\ndealt_bombs = 0\ndealt_treasures = 35\ndealt_moves = 2";
const ALL_BOMBS: &str = "[treasure]\ndealt_bombs = 35\ndealt_lives = 1";

/// A server whose seed keeps the Hurkle away from the cells that tests guess, and deals a path on
/// which 7 or 23 is a poor dig.
pub fn seeded(folder: &TempDir) -> Process {
    let mut command = hurklehall(folder.path());
    Process::spawn(command.args(["--seed", "7"]).stderr(Stdio::null()))
}

impl Browser {
    /// Delays every line that the page sends by 100 ms.
    async fn add_latency(&self) {
        self.run(
            "const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (line) {
                setTimeout(() => send.call(this, line), 100);
            }",
        )
        .await;
    }

    /// Clicks where these cells are now, one after another, without waiting for any reply.
    async fn click_quickly(&self, lines: &[&str]) {
        let mut mouse = MouseActions::new("mouse".to_owned());
        for line in lines {
            let cell = self.find(Locator::Css(&format!("[data-line='{line}']"))).await;
            let (left, top, width, height) = cell.rectangle().await.unwrap();
            let x = (left + width / 2.0).round();
            let y = (top + height / 2.0).round();
            // Replies arrive while the button is down, as well as between clicks.
            mouse = mouse
                .then(PointerAction::MoveTo { duration: Some(Duration::ZERO), x, y })
                .then(PointerAction::Down { button: MOUSE_BUTTON_LEFT })
                .pause(Duration::from_millis(60))
                .then(PointerAction::Up { button: MOUSE_BUTTON_LEFT });
        }
        self.0.perform_actions(mouse).await.unwrap();
    }

    /// The lines of the cells that match a selector, in order on the board.
    async fn cells(&self, selector: &str) -> Value {
        self.run(&format!(
            "return [...document.querySelectorAll(`#view .cell{selector}`)]
                .map((cell) => cell.dataset.line)"
        ))
        .await
    }

    async fn play_20_by_20(&self) {
        self.click_button("Other sizes").await;
        self.click_button("20 × 20").await;
        self.sees("guesses left").await;
    }
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn quick_clicks_under_latency_all_land_on_their_own_cells() {
    let server = TestServer::start(NO_BOMBS).await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        browser.click_button("Play Treasure Hunt").await;
        browser.sees("35 moves left").await;
        browser.add_latency().await;
        let lines = ["1", "2", "8", "15", "16", "23", "29", "35"];
        browser.click_quickly(&lines).await;
        browser.settle().await;
        assert_eq!(browser.cells(".own").await, json!(lines));
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_double_click_is_one_guess() {
    let folder = TempDir::new().unwrap();
    let server = seeded(&folder);
    in_chromium(async |browser| {
        browser.arrive(server.web(), "Ada").await;
        browser.click_button("Play Hurkle").await;
        browser.sees("5 guesses left").await;
        browser.add_latency().await;
        browser.click_quickly(&["8 8", "8 8", "8 7"]).await;
        browser.settle().await;
        browser.sees("3 guesses left").await;
        assert_eq!(browser.cells(":is(.hint, .latest)").await, json!(["8 7", "8 8"]));
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_board_has_one_size_and_place_from_its_first_drawing_and_takes_the_focus() {
    let folder = TempDir::new().unwrap();
    let server = seeded(&folder);
    in_chromium(async |browser| {
        browser.arrive(server.web(), "Ada").await;
        // It measures after each change to the page, before anything can be painted or clicked.
        browser
            .run(
                "window.boxes = new Set();
                new MutationObserver(() => queueMicrotask(() => {
                    const cell = document.querySelector(`[data-line='0 8']`);
                    if (cell) boxes.add(JSON.stringify(cell.getBoundingClientRect()));
                })).observe(document.body, { subtree: true, childList: true, attributes: true })",
            )
            .await;
        browser.click_button("Play Hurkle").await;
        browser.sees("5 guesses left").await;
        for key in [Key::Down, Key::Right, Key::Enter] {
            browser.press(&key).await;
        }
        browser.sees("4 guesses left").await;
        assert_eq!(browser.cells(".latest:focus").await, json!(["0 1"]));
        let boxes = browser.run("return [...boxes]").await;
        assert_eq!(boxes.as_array().unwrap().len(), 1, "{boxes}");
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn the_largest_drawn_grid_fits_a_phone_and_keeps_its_scroll_where_it_cannot() {
    let folder = TempDir::new().unwrap();
    let server = seeded(&folder);
    in_chromium(async |browser| {
        browser.arrive(server.web(), "Ada").await;
        browser.resize((360, 640)).await;
        browser.play_20_by_20().await;
        let frame = "const frame = document.querySelector('.frame');";
        let hidden = "return [frame.scrollWidth - frame.clientWidth,
            frame.scrollHeight - frame.clientHeight]";
        assert_eq!(browser.run(&format!("{frame} {hidden}")).await, json!([0, 0]));

        browser.resize((640, 240)).await;
        let scroll = format!("{frame} return frame.scrollTop");
        browser.run(&format!("{frame} frame.scrollTop = 1000")).await;
        let before = browser.run(&scroll).await;
        assert!(before.as_f64().unwrap() > 50.0);
        browser.click_quickly(&["18 3"]).await;
        browser.find(Locator::Css(".latest[data-line='18 3']")).await;
        assert_eq!(browser.run(&scroll).await, before);

        browser.click_button("Leave this game").await;
        browser.click_button("Leave it").await;
        browser.sees("You left this game").await;
        assert_eq!(browser.run(&scroll).await, before);
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn the_teachers_focus_stays_in_its_row_when_the_rows_change() {
    let server = TestServer::start(ONE_CELL).await;
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    for _ in 0..2 {
        teacher.ask("assign hurkle 2 by 2099-01-01").await;
    }
    let begin = async |name: &str| {
        let mut student = Client::named(server.telnet, name).await;
        student.say("homework 2\n0 0", "Points: 2").await;
        student
    };
    let _students = [begin("Mia").await, begin("Zed").await];
    in_chromium(async |browser| {
        browser.open(server.web, "/teach").await;
        browser.fill("key", &format!("{KEY}\n")).await;
        browser.click_button("Homework").await;
        let focus = async |path: &str| {
            let button = browser.find(Locator::XPath(path)).await;
            browser.0.execute("arguments[0].focus()", vec![json!(button)]).await.unwrap();
            button.element_id()
        };
        let focused = async || browser.0.active_element().await.unwrap().element_id();
        let row = "return document.activeElement.closest('tr').cells[0].textContent";

        let deadline = focus("//tr[.//bdi='Zed']//button").await;
        let _newcomer = begin("Abe").await;
        browser.sees("Abe").await;
        assert_eq!(focused().await, deadline);
        assert_eq!(browser.run(row).await, "Zed");

        // Every row of this table has a button with the same label.
        let withdraw = focus("//tr[td[1]='2']//button[.='Withdraw']").await;
        teacher.ask("assign hurkle 7 by 2099-01-01").await;
        browser.sees("7 boards").await;
        assert_eq!(focused().await, withdraw);
        assert_eq!(browser.run(row).await, "2");
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_set_up_loses_nothing_to_a_refusal_or_a_reload_and_the_next_begins_empty() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        browser.click_button("Play the full game").await;
        browser.fill("symbol", "Z").await;
        browser.fill("move_limit", "40").await;
        browser.click_button("Next").await;
        let refusal = "//small[@id='move_limit-note'][.='Value must be between 3 and 15']";
        browser.find(Locator::XPath(refusal)).await;
        browser.audit("set-up").await;
        browser.0.refresh().await.unwrap();
        browser.find(Locator::XPath(refusal)).await;
        let values = "return [...new FormData(document.querySelector('#view form')).values()]";
        assert_eq!(browser.run(values).await, json!(["Z", "3", "20", "40"]));
        browser.fill("path_length", "60").await;
        browser.click_button("Next").await;

        browser.click_cell("2").await;
        browser.click_cell("59").await;
        browser.0.refresh().await.unwrap();
        browser.sees("hide bombs: 2").await;
        browser.click_button("Place the bombs").await;
        browser.sees("hide treasures: 0").await;
        browser.click_cell("2").await;
        assert_eq!(browser.cells(".both").await, json!(["2"]));
        assert_eq!(browser.cells(".bomb").await, json!(["59"]));
        browser.audit("placing").await;
        browser.click_button("Place the treasures").await;
        browser.sees("40 moves left").await;
        browser.click_cell("7").await;
        browser.find(Locator::XPath("//button[@data-line='7']/b[.='Z']")).await;

        for _ in 0..2 {
            browser.click_button("Leave this game").await;
            browser.click_button("Leave it").await;
            browser.stops_seeing("Leave this game").await;
            browser.type_line("treasure").await;
            browser.click_button("Next").await;
            browser.sees("hide bombs: 0").await;
            browser.click_cell("3").await;
        }
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_win_and_a_loss_say_why_and_move_only_if_motion_is_welcome() {
    let lucky = TestServer::start(ALL_TREASURE).await;
    let unlucky = TestServer::start(ALL_BOMBS).await;
    in_chromium(async |browser| {
        let animation = "return getComputedStyle(document.querySelector('.cell .icon'))
            .animationName";
        browser.arrive(lucky.web, "Ada").await;
        browser.click_button("Play Treasure Hunt").await;
        browser.click_cell("1").await;
        browser.sees("1 move left").await;
        assert_eq!(browser.run(animation).await, "pop");
        let media =
            json!({ "features": [{ "name": "prefers-reduced-motion", "value": "reduce" }] });
        browser.devtools("Emulation.setEmulatedMedia", media).await;
        assert_eq!(browser.run(animation).await, "none");
        browser.click_cell("2").await;
        let won = browser.find(Locator::Css("#view .verdict.won")).await.text().await.unwrap();
        assert!(won.contains("Home safe with 2 treasures!\nNo moves are left."), "{won}");
        browser.audit("treasure-won").await;

        browser.arrive(unlucky.web, "Ada").await;
        browser.click_button("Play Treasure Hunt").await;
        browser.click_cell("1").await;
        let lost = browser.find(Locator::Css("#view .verdict.lost")).await.text().await.unwrap();
        assert!(lost.contains("Out of lives\nA bomb took the last one."), "{lost}");
        browser.audit("treasure-lost").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_shared_board_marks_the_readers_digs_and_names_the_finder() {
    let server = TestServer::start(&format!("{ONE_CELL}\n{ALL_TREASURE}")).await;
    let mut eve = Client::bot(server.telnet, "Eve").await;
    let room = eve.ask("create").await.get("room").unwrap()["code"].clone();
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        browser.fill("room", &format!("{}\n", room.as_str().unwrap())).await;
        browser.sees("in room").await;
        eve.ask("start treasure turns 1").await;
        eve.ask("play").await;
        browser.click_button("Enter the match").await;
        browser.sees("2 moves left").await;
        eve.ask("4").await;
        browser.sees("Your turn").await;
        browser.find(Locator::Css("[data-line='1'] .token.waiting")).await;
        let first = browser.run("return document.querySelector('.cell').textContent").await;
        assert_eq!(first, "1", "its label must hold all of its text");
        browser.click_cell("9").await;
        browser.sees("1 move left").await;
        eve.ask("5").await;
        browser.find(Locator::Css(".treasure[data-line='5'] .token.rival")).await;
        assert_eq!(browser.cells(".own").await, json!(["9"]));
        browser.click_cell("10").await;
        browser.sees("You share the win!").await;
        let dug = "return document.querySelectorAll('.cell:not(.missed)').length";
        assert_eq!(browser.run(dug).await, 4);
        browser.click_button("Menu").await;
        browser.click_button("Standings").await;
        browser.sees("Digs").await;
        browser.click_button("Close").await;

        eve.ask("start hurkle turns 1").await;
        eve.ask("play").await;
        browser.click_button("Enter the match").await;
        browser.sees("guesses left").await;
        eve.ask("0 0").await;
        browser.sees("Eve found it first").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn history_names_homework_and_sizes_and_a_replay_marks_poor_digs() {
    // Every group is as rich as the next, so the only poor choice is the one with the bomb.
    let one_bomb = "[treasure]\ndealt_bombs = 1\ndealt_treasures = 35\ndealt_moves = 2";
    let server = TestServer::start(&format!("{ONE_CELL}\n{one_bomb}")).await;
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    teacher.ask("assign hurkle 1 by 2099-01-01").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        browser.click_button("Begin").await;
        browser.click_cell("0 0").await;
        browser.click_button("Menu").await;
        browser.click_button("Play Treasure Hunt").await;
        for bombs in ["0 bombs", "1 bomb"] {
            let group = format!("(//div[p[contains(@aria-label, '{bombs}')]])[1]");
            browser.click(Locator::XPath(&format!("{group}/button"))).await;
            browser.settle().await;
        }
        browser.click_button("Replay").await;
        browser.sees("For 1 dig, marked in red").await;
        let marked = "return [...document.querySelectorAll('sup.poor, tr.poor td:first-child')]
            .map((number) => number.textContent)";
        assert_eq!(browser.run(marked).await, json!(["2", "2"]));
        let advice = browser.find(Locator::Css("tr.poor")).await.text().await.unwrap();
        let ringed = "const numbers = [...document.querySelectorAll('.better small')];
            return `${numbers[0].textContent} to ${numbers.pop().textContent}:`";
        assert!(advice.contains(browser.run(ringed).await.as_str().unwrap()), "{advice}");
        browser.sees("Better for dig 2").await;
        browser.audit("better-group").await;
        browser.click_button("Close").await;
        browser.click_button("Menu").await;
        browser.click_button("History").await;
        browser.sees("Hurkle 1 × 1, homework 1, found in 1 guess").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_large_grid_keeps_an_early_guess_in_view_while_it_bounds_the_hurkle() {
    let server = TestServer::start("").await;
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    teacher.ask("assign hurkle 2 100x100 by friday").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        browser.click_button("Begin").await;
        browser.sees("counts as careful if").await;
        // Each guess in the far corner is closer than the last, so only the latest is a bound.
        for (guess, left) in
            ["0 0", "99,99", "98 98", "97 97", "96 96"].into_iter().zip((3..8).rev())
        {
            browser.fill("row", "").await;
            browser.press(&format!("{guess}\n")).await;
            browser.sees(&format!("{left} guesses left")).await;
        }
        let drawn =
            "return [...document.querySelectorAll('.diagram g')].map((it) => it.dataset.key)";
        assert_eq!(browser.run(drawn).await, json!(["0", "4"]));
        browser.sees("From 96, 96 go northwest").await;
        browser.audit("large-grid").await;
    })
    .await;
}
