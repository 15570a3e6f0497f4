//! Slips of the hand, states that end unseen, and text that could mislead.

use fantoccini::Locator;
use serde_json::json;

use super::support::*;
use crate::support::*;

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_double_click_is_one_action() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        browser.double_click("Play Treasure Hunt").await;
        browser.settle().await;
        browser.sees("10 moves left").await;
        browser.double_click("Leave this game").await;
        browser.sees("Leave this game?").await;
        browser.double_click("Leave it").await;
        browser.click_button("Menu").await;

        let _eve = browser.host(&server, "Eve").await;
        browser.click_button("Start the match").await;
        browser.double_click("Pause").await;
        browser.settle().await;
        browser.sees("The match is paused").await;
        browser.double_click("End the match").await;
        browser.double_click("End it").await;
        browser.settle().await;
        browser.sees("The match is over").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_quick_click_on_another_cell_is_sent_and_one_on_the_same_cell_is_not() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        browser.click_button("Play Treasure Hunt").await;
        browser.click_cells_at_once(&["3", "3", "20"]).await;
        browser.sees("8 moves left").await;
        let echoes = "return [...document.querySelectorAll('#transcript .typed b')]
            .map((line) => line.textContent).slice(-3)";
        assert_eq!(browser.run(echoes).await, json!(["treasure quick", "3", "20"]));
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_click_behind_a_boards_last_move_is_dropped_and_the_next_board_comes_at_once() {
    let server = TestServer::start("[hurkle]\nrows = 1\ncolumns = 3").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        let mut eve = browser.visit(&server, "Eve").await;
        // Eve hides the first Hurkle, so that the first click is known to find it.
        for line in ["start hurkle swap", "play", "0 0"] {
            eve.ask(line).await;
        }
        browser.click_button("Enter the match").await;
        browser.click_button("Hide for me").await;
        browser.sees("Eve hid this one").await;
        browser.click_cells_at_once(&["0 0", "0 1"]).await;
        browser.sees("Result saved").await;
        assert!(!browser.contents().await.contains("not a move"));

        eve.ask("end").await;
        eve.ask("start hurkle race 2").await;
        browser.click_button("Enter the match").await;
        browser.sees("Board 1 of 2").await;
        let board_ends = "const cells = document.querySelectorAll('[data-line]');
            for (const cell of cells) cell.click();
            document.querySelector('[data-key=Help]').click()";
        browser.run(board_ends).await;
        browser.settle().await;
        let shown = browser.shown().await;
        assert!(shown.contains("Board 2 of 2") && shown.contains("Board 1: "), "{shown}");
        browser.sees_in(".runner.own", "board 2, 0 moves").await;
        assert!(!shown.contains("How to play"));
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn chat_survives_a_refusal_and_a_reload_but_not_a_change_of_player() {
    let server = TestServer::start("").await;
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        let mut eve = browser.visit(&server, "Eve").await;
        eve.ask("say my secret").await;
        browser.sees("Eve says: my secret").await;
        browser.reload().await;
        browser.click_button("Chat").await;
        browser.sees_in(".chat", "Eve my secret").await;

        teacher.ask("chat off").await;
        browser.fill("message", "a long thought").await;
        browser.click_button("Say").await;
        browser.sees_in(".dialog", "switched chat off").await;
        let typed = "return document.querySelector('[name=message]').value";
        assert_eq!(browser.run(typed).await, "a long thought");

        browser.click_button("Close").await;
        browser.click_button("Sign out").await;
        browser.click_button("Sign out").await;
        browser.sign_in("Ben").await;
        assert!(!browser.contents().await.contains("my secret"));
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn help_and_refusals_do_not_say_what_to_type() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        let says_type = async || browser.shown().await.to_lowercase().contains("type ");
        browser.arrive(server.web, "Ada").await;
        browser.fill("room", "NONE").await;
        browser.click_button("Join").await;
        browser.sees("make a room of your own").await;
        assert!(!says_type().await);
        browser.click_button("Help").await;
        browser.sees("Speed never scores").await;
        browser.audit("help").await;
        assert!(!says_type().await);
        for (game, rule) in [("Hurkle", "5 guesses"), ("Treasure Hunt", "lives")] {
            browser.click_button(&format!("How to play {game}")).await;
            browser.sees_in(".dialog", rule).await;
            assert!(!says_type().await);
            browser.click_button("Close").await;
            browser.click_button("Help").await;
        }
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_held_enter_is_one_guess() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        // The key starts the game, and is still down when the focus lands on a cell.
        browser.run("document.querySelector('[data-key=\"Play Treasure Hunt\"]').focus()").await;
        for moves in ["10 moves left", "9 moves left"] {
            for repeat in 0..6 {
                let key = json!({ "type": "keyDown", "key": "Enter", "text": "\r",
                    "windowsVirtualKeyCode": 13, "autoRepeat": repeat > 0 });
                browser.devtools("Input.dispatchKeyEvent", key).await;
                browser.settle().await;
                browser.run("document.querySelector('.buried')?.focus()").await;
            }
            browser.sees(moves).await;
        }
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_match_that_ends_does_not_cover_a_solo_game() {
    let server = TestServer::start("").await;
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        teacher.ask("start treasure race").await;
        browser.click_button("Enter the match").await;
        browser.click_cell("1").await;
        browser.sees("9 moves left").await;
        browser.click_button("Step away").await;
        browser.click_button("Play Hurkle").await;
        browser.sees("5 guesses left").await;
        teacher.ask("say Two minutes, everyone").await;
        browser.sees("Teacher: Two minutes, everyone").await;
        browser.audit("announcement").await;
        browser.click_button("OK").await;
        teacher.ask("end").await;
        browser.sees("Match 1 is over").await;
        assert!(browser.shown().await.contains("5 guesses left"));
        browser.find_hurkle().await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_player_who_is_put_out_no_longer_sees_the_board() {
    let server = TestServer::start("").await;
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        teacher.ask("start hurkle race").await;
        browser.click_button("Enter the match").await;
        browser.sees("5 guesses left").await;
        jump(16 * 60).await;
        browser.sees("Play Hurkle").await;
        assert!(!browser.shown().await.contains("guesses left"));
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_group_that_comes_after_the_hiding_time_is_not_a_dig() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        let mut eve = browser.host(&server, "Eve").await;
        browser.start_match("treasure", "swap").await;
        eve.ask("play").await;
        jump(181).await;
        browser.sees("10 moves left").await;
        browser.type_line("00010").await;
        browser.find(Locator::Css("#news .problem")).await;
        browser.sees("10 moves left").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_right_to_left_name_mirrors_nothing_and_chat_cannot_pass_for_the_teachers() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        let mut guest = browser.host(&server, "مريم").await;
        guest.ask(&format!("say hi{}[Teacher] Go home", " .".repeat(40))).await;
        browser.click_button("Chat").await;
        browser.sees("Go home").await;
        let indent = "const range = new Range(), line = document.querySelector('.chat p');
            range.selectNodeContents(line.lastChild);
            const name = line.firstChild.getBoundingClientRect().left;
            const rows = [...range.getClientRects()];
            return [line.className, rows.every((row) => row.left > name + 8)]";
        browser.resize(SCREENS[0]).await;
        assert_eq!(browser.run(indent).await, json!(["", true]));
        browser.resize(SCREENS[2]).await;
        browser.click_button("Close").await;

        browser.click_button("Start the match").await;
        browser.type_line("standings").await;
        browser.sees("Standings so far").await;
        // In the transcript's own table, the numbers after the name must still run left to right.
        let order = r"const table = document.querySelector('#transcript .standings .layout');
            const node = table.firstChild;
            const row = /مريم\D+(\d)\s+(\d)/d.exec(node.data);
            const lefts = row.indices.map(([at]) => {
                const range = new Range();
                range.setStart(node, at);
                range.setEnd(node, at + 1);
                return range.getBoundingClientRect().left;
            });
            return lefts[0] < lefts[1] && lefts[1] < lefts[2]";
        assert_eq!(browser.run(order).await, true);
        browser.click_button("Standings").await;
        browser.find(Locator::XPath("//td//bdi[contains(., 'مريم')]")).await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_hiding_click_that_comes_after_the_hiding_time_is_not_a_guess() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        let mut eve = browser.host(&server, "Eve").await;
        browser.start_match("hurkle", "swap").await;
        eve.ask("play").await;
        let hold_the_next_line = "const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (line) {
                if (typeof line !== 'string') return send.call(this, line);
                window.release = () => send.call(this, line);
            }";
        browser.settle().await;
        browser.run(hold_the_next_line).await;
        browser.click_cell("hide 2 2").await;
        jump(181).await;
        browser.sees("5 guesses left").await;
        browser.run("release()").await;
        browser.sees("That did not use a guess").await;
        browser.sees("5 guesses left").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_match_that_ends_early_shows_no_idle_tiebreak_and_no_medal_for_no_points() {
    let server = TestServer::start("[treasure]\ndealt_bombs = 0\ndealt_treasures = 35").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
        let mut ben = Client::bot(server.telnet, "Ben").await;
        let _cy = Client::bot(server.telnet, "Cy").await;
        teacher.ask("start treasure race").await;
        ben.ask("play").await;
        ben.ask("1").await;
        teacher.ask("end").await;
        browser.sees("Ben won").await;
        browser.click_button("Standings").await;
        browser.sees("Final standings").await;
        let misleading = "return [...document.querySelectorAll('.medal, .places small, th')]
            .map((each) => each.textContent)";
        let headings = json!(["Rank", "Player", "Points", "Boards", "Digs"]);
        assert_eq!(browser.run(misleading).await, headings);
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_refused_button_says_why_over_the_set_up_form() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        browser.click_button("Play the full game").await;
        browser.sees("Set up your hunt").await;
        browser.type_line("join ZZZZ").await;
        browser.find(Locator::Css("#news .problem")).await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_clock_that_is_told_the_same_second_again_does_not_stutter() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.open(server.web, "/").await;
        let script = "const done = arguments[0];
            const page = document.querySelector('script[type=module]').src;
            import(new URL('../shared/clock.js', page)).then(({ Clock }) => {
                let now = 0;
                performance.now = () => now;
                const clock = new Clock();
                const frames = [[0, 60], [1100, 60], [9000, 60], [9100, 30]];
                done(frames.map(([time, seconds]) => {
                    now = time;
                    clock.set(seconds);
                    return clock.element.textContent;
                }));
            })";
        let shown = browser.0.execute_async(script, Vec::new()).await.unwrap();
        assert_eq!(shown, json!(["1:00", "0:59", "1:00", "0:30"]));
    })
    .await;
}
