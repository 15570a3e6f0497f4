//! Challenges on the play page: what a rival may see, every way to end one, and coming back.

use fantoccini::Locator;

use super::support::*;
use crate::support::*;

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_rivals_guess_is_marked_with_no_hint_and_can_be_tried_again() {
    let folder = tempfile::TempDir::new().unwrap();
    let server = Process::spawn(hurklehall(folder.path()).args(["--seed", "1"]));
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
