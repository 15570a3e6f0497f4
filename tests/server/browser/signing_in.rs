//! Who a tab is: shared computers, slips, reloads and the teacher's key.

use fantoccini::Locator;
use fantoccini::key::Key;

use super::support::*;
use crate::support::*;

impl Browser {
    /// Opens the play page in a new tab, and gives the tab that was in front.
    async fn open_tab(&self, server: &TestServer) -> fantoccini::wd::WindowHandle {
        let old = self.0.window().await.unwrap();
        self.0.switch_to_window(self.0.new_window(true).await.unwrap().handle).await.unwrap();
        self.open(server.web, "/").await;
        self.sees("Your name").await;
        old
    }
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_shared_computer_is_handed_over() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        let code = browser.rejoin_code().await;
        let first = browser.open_tab(&server).await;
        assert!(!browser.contents().await.contains("Ada"), "she did not ask to be remembered");

        browser.fill("name", "Ada").await;
        browser.click_button("Continue").await;
        browser.sees("Is that you?").await;
        browser.type_line(&code).await;
        browser.click_button("Sign out").await;
        browser.sees(&code).await;
        browser.click_button("Sign out").await;
        for tab in [browser.0.window().await.unwrap(), first] {
            browser.0.switch_to_window(tab).await.unwrap();
            browser.sees("Pick a name for me").await;
            let contents = browser.contents().await;
            assert!(!contents.contains(&code) && !contents.contains("Ada"), "{contents}");
        }

        browser.sign_in("Grace").await;
        let code = browser.rejoin_code().await;
        browser.type_line("quit").await;
        browser.sees("Pick a name for me").await;
        browser.fill("line", &Key::Up).await;
        assert!(!browser.contents().await.contains(&code));
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_remembered_player_moves_to_a_second_tab_and_the_first_does_not_fight_back() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.open(server.web, "/").await;
        browser.click(Locator::Css("input[name='remember']")).await;
        browser.sign_in("Ada").await;
        let first = browser.open_tab(&server).await;
        browser.click_button("Continue as Ada").await;
        browser.sees("Ada in the lobby").await;
        let second = browser.0.window().await.unwrap();
        browser.0.switch_to_window(first).await.unwrap();
        browser.sees("Play here instead").await;
        assert!(!browser.shown().await.contains("rejoin code"));
        browser.audit("goodbye").await;
        browser.click_button("Play here instead").await;
        browser.sees("Ada in the lobby").await;
        browser.0.switch_to_window(second).await.unwrap();
        browser.sees("Play here instead").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_reload_keeps_the_code_and_the_board() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        let code = browser.rejoin_code().await;
        browser.0.refresh().await.unwrap();
        assert_eq!(browser.rejoin_code().await, code);
        browser.click_button("Play Treasure Hunt").await;
        browser.click_cell("3").await;
        browser.sees("9 moves left").await;
        browser.0.refresh().await.unwrap();
        browser.sees("9 moves left").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_link_that_holds_a_code_fills_in_the_name_only() {
    let server = TestServer::start("").await;
    let mut jose = Client::bot(server.telnet, "José Díaz").await;
    let code = jose.ask("code").await.get("code").unwrap()["rejoin_code"].clone();
    let code = code.as_str().unwrap();
    in_chromium(async |browser| {
        browser.open(server.web, &format!("/#name=Jos%C3%A9%20D%C3%ADaz&code={code}")).await;
        browser.find(Locator::Css("input[value='José Díaz']")).await;
        browser.click_button("Continue").await;
        browser.sees("Is that you?").await;
        assert!(!browser.contents().await.contains(code));
        assert_eq!(browser.0.current_url().await.unwrap().fragment(), None);
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn the_key_is_never_shown_and_a_teacher_never_comes_back_as_a_student() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ms Lee").await;
        for line in [KEY.to_owned(), format!("taecher {KEY}"), format!("teacher {KEY}")] {
            browser.type_line(&line).await;
            browser.settle().await;
            browser.press(&Key::Up).await;
            assert!(!browser.contents().await.contains(KEY), "{line}");
        }
        browser.sees("Start a match").await;
        for typed in ["cdfgh-jkmnp-qrtwx-y3479", "techer secret"] {
            browser.fill("line", typed).await;
            browser.find(Locator::Css("#line[type='password']")).await;
        }
        browser.0.refresh().await.unwrap();
        browser.find(Locator::Css("input[name='key'][type='password']")).await;
        assert!(!browser.shown().await.contains("Ms Lee"));
        browser.fill("key", KEY).await;
        browser.click_button("Continue").await;
        browser.sees("Teacher in the lobby").await;
        assert!(!browser.contents().await.contains(KEY));
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_listed_student_signs_in_with_an_address_and_a_code() {
    let folder = tempfile::TempDir::new().unwrap();
    let list = "Name,Email\nAda Lovelace,ada@school.example\n";
    std::fs::write(folder.path().join("class.csv"), list).unwrap();
    run(folder.path(), "import class.csv").unwrap();
    let codes = run(folder.path(), "codes").unwrap();
    let server = Process::start(folder.path(), "");
    in_chromium(async |browser| {
        browser.open(server.web(), "/").await;
        browser.fill("name", "ada@school.example").await;
        browser.click_button("Continue").await;
        browser.fill("code", codes.trim_end().rsplit(',').next().unwrap()).await;
        browser.audit("code").await;
        browser.click_button("Continue").await;
        browser.sees("Ada Lovelace in the lobby").await;
        browser.0.refresh().await.unwrap();
        browser.sees("Ada Lovelace in the lobby").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_student_who_misspells_their_name_is_told_that_they_are_a_guest() {
    let folder = tempfile::TempDir::new().unwrap();
    std::fs::write(folder.path().join("class.csv"), "Name\nAda Lovelace\n").unwrap();
    run(folder.path(), "import class.csv").unwrap();
    let server = Process::start(folder.path(), "");
    let key = run(folder.path(), "key").unwrap();
    Client::bot(server.telnet, &format!("teacher {}", key.trim())).await.ask("unlock").await;
    in_chromium(async |browser| {
        browser.arrive(server.web(), "Ada Lovelase").await;
        browser.sees("That name is not on the class list, so you are a guest.").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_slips_link_fills_in_the_name_even_in_somebody_elses_tab() {
    let server = TestServer::start("").await;
    let _jose = Client::bot(server.telnet, "José Díaz").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        browser.open(server.web, "/#name=Jos%C3%A9+D%C3%ADaz").await;
        browser.find(Locator::Css("input[name='name'][value='José Díaz']")).await;
        browser.click_button("Continue").await;
        browser.sees("Is that you?").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_new_player_is_shown_their_code_until_they_have_it() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        let shown = format!("Your rejoin code is {}", browser.rejoin_code().await);
        browser.0.refresh().await.unwrap();
        browser.sees(&shown).await;
        browser.audit("new-code").await;
        browser.click_button("I have it").await;
        browser.stops_seeing(&shown).await;
        browser.0.refresh().await.unwrap();
        browser.sees("Ada in the lobby").await;
        assert!(!browser.shown().await.contains(&shown));
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_tab_that_was_sent_away_asks_for_the_code() {
    let server = TestServer::start("[limits]\nidle_timeout_seconds = 600").await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        let code = browser.rejoin_code().await;
        browser.click_button("Play Hurkle").await;
        browser.settle().await;
        browser.click_button("My code").await;
        let mut elsewhere = Client::greeted(server.telnet).await;
        elsewhere.say("Ada", "Rejoin code").await;
        elsewhere.say(&code, "Welcome back").await;
        browser.sees("See you soon").await;
        assert!(!browser.contents().await.contains(&code));
        browser.audit("goodbye-code").await;
        browser.fill("code", &code).await;
        browser.click_button("Play here instead").await;
        browser.sees("Ada in the lobby").await;

        jump(600).await;
        browser.sees("Nothing was typed").await;
        assert!(!browser.contents().await.contains(&code));
        browser.fill("code", "a guess\n").await;
        browser.sees("That is not the rejoin code").await;
        browser.0.refresh().await.unwrap();
        browser.click_button("Continue").await;
        browser.sees("Is that you?").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn that_is_not_me_asks_before_it_signs_out_a_playing_tab() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.open(server.web, "/").await;
        browser.click(Locator::Css("input[name='remember']")).await;
        browser.sign_in("Ada").await;
        let playing = browser.open_tab(&server).await;
        let asking = browser.0.window().await.unwrap();
        for (answer, outcome) in [("Cancel", "Ada in the lobby"), ("Forget", "Pick a name for me")]
        {
            browser.0.switch_to_window(asking.clone()).await.unwrap();
            browser.click_button("That is not me").await;
            browser.sees("Forget this player?").await;
            browser.click_button(answer).await;
            browser.0.switch_to_window(playing.clone()).await.unwrap();
            browser.0.refresh().await.unwrap();
            browser.sees(outcome).await;
        }
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn names_and_chat_stay_readable_and_a_command_as_a_name_gets_a_message() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        let is_hidden = async |name: &str, text: &str| {
            browser.fill(name, text).await;
            let input = browser.find(Locator::Css(&format!("input[name='{name}']"))).await;
            input.prop("type").await.unwrap().unwrap() == "password"
        };
        browser.open(server.web, "/").await;
        for name in ["Theresa Okafor", "Tracey Smith", "Thacher Lee", "Glynn-Smith", "Мария-Луиза"]
        {
            assert!(!is_hidden("name", name).await, "{name}");
        }
        for key in ["Teacher secret", "taecher secret", "cdfgh-jk"] {
            assert!(is_hidden("name", key).await, "{key}");
        }
        for word in ["Help", "json"] {
            browser.0.refresh().await.unwrap();
            browser.fill("name", &format!("{word}\n")).await;
            browser.sees("cannot be a name").await;
        }

        browser.sign_in("Ada").await;
        browser.click_button("Make a room").await;
        browser.click_button("Chat").await;
        assert!(!is_hidden("message", "teacher says we can start").await);
        for key in [&format!("teacher {KEY}"), "it is cdfgh-jkmnp"] {
            assert!(is_hidden("message", key).await, "{key}");
        }
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_code_that_is_typed_in_mid_game_is_not_what_play_again_sends() {
    let server = TestServer::start(ONE_CELL).await;
    let mut ada = Client::bot(server.telnet, "Ada").await;
    let code = ada.ask("code").await.get("code").unwrap()["rejoin_code"].clone();
    ada.ask("hurkle").await;
    in_chromium(async |browser| {
        browser.open(server.web, "/").await;
        browser.fill("name", "Ada\n").await;
        browser.fill("code", &format!("{}\n", code.as_str().unwrap())).await;
        browser.click_cell("0 0").await;
        browser.click_button("Play again").await;
        browser.find(Locator::Css("[data-line='0 0']")).await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn the_transcript_keeps_no_code_and_a_closed_tab_keeps_no_typed_line() {
    let server = TestServer::start("").await;
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        let code = browser.rejoin_code().await;
        browser.click_button("I have it").await;
        browser.type_line("history").await;
        browser.settle().await;
        assert!(!browser.shown().await.contains(&code));

        browser.fill("line", "say a secret").await;
        teacher.ask("kick Ada").await;
        browser.sees("See you soon").await;
        let line = browser.find(Locator::Id("line")).await;
        assert_eq!(line.prop("value").await.unwrap().unwrap(), "");
        line.send_keys(&Key::Up).await.unwrap();
        assert_eq!(line.prop("value").await.unwrap().unwrap(), "");
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_rename_keeps_an_unread_announcement() {
    let server = TestServer::start("").await;
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    in_chromium(async |browser| {
        browser.arrive(server.web, "Ada").await;
        teacher.ask("say Eyes up").await;
        browser.sees_in("#announcement", "Eyes up").await;
        teacher.ask("rename Ada to Ida").await;
        browser.sees_in("#whoami", "Ida").await;
        browser.reload().await;
        browser.sees_in("#announcement", "Eyes up").await;
    })
    .await;
}
