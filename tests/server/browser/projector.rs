//! The projector.

use super::support::*;
use crate::support::*;

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn the_projector_follows_a_match() {
    let server = TestServer::start("").await;
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    in_chromium(async |browser| {
        browser.open(server.web, "/board").await;
        browser.sees(&format!("telnet 127.0.0.1 {}", server.telnet.port())).await;
        let mut ada = Client::bot(server.telnet, "Ada").await;
        browser.sees("player has joined").await;
        assert_eq!(
            browser.run("return document.querySelector('.qr').naturalWidth > 0").await,
            true
        );

        teacher.ask("start hurkle race 2 8m").await;
        ada.ask("play").await;
        ada.find_hurkle().await;
        for text in ["Time left", "1 of 2 boards", "Ada"] {
            browser.sees(text).await;
        }
        browser.press("h").await;
        assert!(!browser.shown().await.contains("Ada"));
        browser.press("h").await;

        ada.find_hurkle().await;
        for text in ["The podium", "4 points", "perfect halving"] {
            browser.sees(text).await;
        }
    })
    .await;
}
