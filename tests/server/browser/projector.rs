//! The projector.

use fantoccini::Locator;
use serde_json::json;

use super::proxy::{Fault, Proxy};
use super::support::*;
use crate::support::*;

/// Whether any text of these elements spills out of its box, or a name breaks in mid-word.
const BREAKS: &str = r"
    const breaksAWord = (text) => [...text.data.matchAll(/\S+/g)].some((word) => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return range.getClientRects().length > 1;
    });
    const firstText = (box) => document.createTreeWalker(box, NodeFilter.SHOW_TEXT).nextNode();
    const spills = (box) =>
        box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight;
    return [...document.querySelectorAll('.fitted, .card')].some(spills)
        || [...document.querySelectorAll('.tags li')].map(firstText).some(breaksAWord)";

impl Browser {
    async fn skip_animations(&self) {
        self.run("for (const each of document.getAnimations()) each.finish()").await;
    }

    /// Checks a screen as it ends up, once all has stopped moving.
    async fn audit_wall(&self, name: &str) {
        self.skip_animations().await;
        self.audit(name).await;
        self.skip_animations().await;
        assert_eq!(self.run(BREAKS).await, false, "{name}");
    }
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn the_projector_follows_a_match() {
    let server = TestServer::start("").await;
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    in_chromium(async |browser| {
        browser.open(server.web, "/board").await;
        browser.sees(&format!("telnet 127.0.0.1 {}", server.telnet.port())).await;
        let mut players = Vec::new();
        for name in ["Alexandra", "Muhammad", "Oluwaseun"] {
            players.push(Client::bot(server.telnet, name).await);
        }
        let mut host = Client::bot(server.telnet, "Host").await;
        host.ask("create").await;
        for text in ["4 players have joined", "Oluwaseun", "Host"] {
            browser.sees(text).await;
        }
        let has_qr = browser.run("return document.querySelector('.qr').naturalWidth > 0").await;
        assert_eq!(has_qr, true);
        browser.audit_wall("projector-join").await;

        teacher.ask("start hurkle race 4 8m").await;
        for player in &mut players {
            player.ask("play").await;
            player.find_hurkle().await;
        }
        for text in ["Time left", "3 of 12 boards", "Alexandra"] {
            browser.sees(text).await;
        }
        browser.audit_wall("projector-race").await;
        // This is the H key on a Russian layout.
        let key = json!({ "type": "keyDown", "key": "р", "code": "KeyH" });
        browser.devtools("Input.dispatchKeyEvent", key).await;
        browser.0.refresh().await.unwrap();
        browser.sees("Time left").await;
        assert!(!browser.shown().await.contains("Alexandra"));
        browser.press("h").await;

        for player in &mut players {
            for _ in 0..3 {
                player.find_hurkle().await;
            }
        }
        browser.sees("8 points").await;
        assert!(!browser.shown().await.contains("The best method"), "the podium comes first");
        // Choosing the podium keeps it up, however long the audit takes.
        browser.press("cc").await;
        browser.audit_wall("projector-podium").await;
        browser.press("c").await;
        browser.sees("The best method").await;
        browser.audit_wall("projector-chart").await;
        browser.press("j").await;
        browser.sees("Scan to play").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_podium_shows_whole_names_and_the_tiebreak() {
    let server = TestServer::start("").await;
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    let mut players = Vec::new();
    for name in ["Alexandra", "Wolfeschlegelstein"] {
        players.push(Client::named(server.telnet, name).await);
    }
    // Both hide in the same cell, so each knows where to look, and one wastes a guess first.
    teacher.ask("start hurkle swap").await;
    for player in &mut players {
        player.say("play", "Hide your Hurkle").await;
        player.say("0 0", "hides at").await;
    }
    players[1].say("1 1", "Guess 2").await;
    for player in &mut players {
        player.say("0 0", "You found").await;
    }
    in_chromium(async |browser| {
        browser.open(server.web, "/board").await;
        for text in ["Alexandra wins!", "Tiebreak: 1", "Tiebreak: 2"] {
            browser.sees(text).await;
        }
        browser.audit_wall("projector-tiebreak").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_whole_class_hides_and_ties_and_every_winner_is_named() {
    let server = TestServer::start(ONE_CELL).await;
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    let mut players = Vec::new();
    for number in 1..=30 {
        players.push(Client::bot(server.telnet, &format!("Christopher Robin {number}")).await);
    }
    in_chromium(async |browser| {
        browser.open(server.web, "/board").await;
        browser.sees("30 players have joined").await;
        browser.audit_wall("projector-crowd").await;
        teacher.ask("start hurkle swap").await;
        for player in &mut players {
            player.ask("play").await;
        }
        for player in &mut players[1..] {
            player.ask("0 0").await;
        }
        browser.sees("29 of 30 boards").await;
        let hiders = browser.find(Locator::Css(".hiders")).await.text().await.unwrap();
        assert!(hiders.contains("Still hiding") && hiders.matches("Robin").count() <= 1);
        browser.sees("Christopher Robin 1").await;
        browser.audit_wall("projector-hiding").await;

        players[0].ask("0 0").await;
        for player in &mut players {
            player.ask("0 0").await;
        }
        browser.sees("30 players share the win!").await;
        assert_eq!(browser.shown().await.matches("Christopher Robin").count(), 30);
        browser.audit_wall("projector-tie").await;

        for (motion, is_revealed) in [("no-preference", true), ("reduce", false)] {
            let features = json!([{ "name": "prefers-reduced-motion", "value": motion }]);
            browser.devtools("Emulation.setEmulatedMedia", json!({ "features": features })).await;
            browser.0.refresh().await.unwrap();
            browser.sees("30 players share the win!").await;
            let moves = browser.run("return document.getAnimations().length > 0").await;
            assert_eq!(moves, is_revealed, "{motion}");
        }
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn once_a_class_list_is_imported_only_the_teachers_link_shows_names() {
    let server = TestServer::start("").await;
    let _guest = Client::bot(server.telnet, "Grace").await;
    let list = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&list, "Name\nAda Lovelace\n").unwrap();
    in_chromium(async |browser| {
        browser.open(server.web, "/board").await;
        browser.sees("Grace").await;
        let wall = browser.0.window().await.unwrap();

        let tab = browser.0.new_window(true).await.unwrap().handle;
        browser.0.switch_to_window(tab).await.unwrap();
        browser.open(server.web, "/teach").await;
        browser.sign_in_to_teach(KEY).await;
        let link = browser.find(Locator::LinkText("Open the projector")).await;
        let link = link.prop("href").await.unwrap().unwrap();
        browser.click_button("Class list").await;
        browser.upload("list", &list).await;
        browser.click_button("Import 1 student").await;
        browser.sees("Imported").await;

        browser.0.switch_to_window(wall).await.unwrap();
        browser.sees("on the teacher's page").await;
        assert!(!browser.contents().await.contains("Grace"));
        browser.audit_wall("projector-without-token").await;
        browser.0.goto(&link).await.unwrap();
        browser.sees("Grace").await;
        assert_eq!(browser.0.current_url().await.unwrap().fragment(), None);
        browser.0.refresh().await.unwrap();
        browser.sees("Grace").await;
        browser.open(server.web, "/board#view=older").await;
        browser.sees("This link is out of date").await;
        assert!(!browser.contents().await.contains("Grace"));
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn going_offline_moves_nothing_on_the_wall() {
    let server = TestServer::start(ONE_CELL).await;
    let proxy = Proxy::to(server.web).await;
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    let mut players = Vec::new();
    for number in 0..10 {
        players.push(Client::bot(server.telnet, &format!("Player{number}")).await);
    }
    teacher.ask("start hurkle race 2").await;
    for player in &mut players {
        player.ask("play").await;
        player.ask("0 0").await;
    }
    in_chromium(async |browser| {
        browser.open(proxy.address, "/hurkle/board").await;
        browser.sees("Player9").await;
        let card = "return document.querySelector('.track').getBoundingClientRect()";
        let before = browser.run(card).await;
        proxy.set(Fault::Cut);
        browser.sees("offline").await;
        assert_eq!(browser.run(card).await, before);
        browser.audit_wall("projector-offline").await;
    })
    .await;
}
