//! The teacher's page with a class that has sections, deadlines and names to put right.

use fantoccini::Locator;
use serde_json::json;
use tempfile::TempDir;

use super::support::*;
use crate::support::*;

const LIST: &str = "Name,Student ID,Section
Ada Abe,1,Lab A
Nora Newman,2,Lab A
Bo Bell,3,Lab B
";

/// A server in Tokyo with [`LIST`], which guests can join, and a teacher at a terminal.
struct School {
    server: Process,
    key: String,
    teacher: Client,
    _folder: TempDir,
}

impl School {
    async fn open() -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("list.csv"), LIST).unwrap();
        run(folder.path(), "import list.csv").unwrap();
        let key = run(folder.path(), "key").unwrap().trim().to_owned();
        let mut command = hurklehall(folder.path());
        let server = Process::spawn(command.args(["--web-port", "0"]).env("TZ", "JST-9"));
        let mut teacher = Client::bot(server.telnet, &format!("teacher {key}")).await;
        teacher.ask("unlock").await;
        Self { server, key, teacher, _folder: folder }
    }

    async fn sign_in(&mut self, name: &str) -> Client {
        let reply = self.teacher.ask(&format!("code {name}")).await;
        let code = reply.get("code").unwrap()["rejoin_code"].as_str().unwrap();
        let mut student = Client::greeted(self.server.telnet).await;
        for line in ["json", name, code] {
            student.ask(line).await;
        }
        student
    }

    /// The browser is in another zone than the server.
    async fn show(&self, browser: &Browser, tab: &str) {
        let zone = json!({ "timezoneId": "America/Los_Angeles" });
        browser.devtools("Emulation.setTimezoneOverride", zone).await;
        browser.open(self.server.web(), "/teach").await;
        browser.fill("key", &format!("{}\n", self.key)).await;
        browser.click_button(tab).await;
    }
}

async fn type_deadline(browser: &Browser, clock: &str) {
    let field = "[...document.querySelectorAll('[name=due]')].pop()";
    browser.run(&format!("{field}.value = '{clock}'")).await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_lesson_and_its_homework_are_for_one_section_in_the_servers_zone() {
    let mut school = School::open().await;
    in_chromium(async |browser| {
        school.show(browser, "Lesson").await;
        browser.sees("Absent 3").await;
        browser.choose("lesson", "Lab A").await;
        browser.sees("Absent 2").await;
        browser.audit("teach-section").await;

        browser.click_button("Homework").await;
        browser.find(Locator::Css("select[name=section]")).await;
        browser.sees("Due, in JST").await;
        type_deadline(browser, "2099-03-04T23:59").await;
        browser.fill("boards", "3\n").await;
        browser.sees("3 boards, for Lab A").await;
        browser.press("\n").await;
        browser.sees("Wed 4 Mar 2099, 23:59 JST").await;
        browser.sees("0 begun, 2 not begun").await;
        let reply = school.teacher.ask("homework").await;
        let set = reply.get("homework").unwrap()["assignments"].as_array().unwrap();
        assert_eq!(set.len(), 1, "Enter twice sets it once");
        assert_eq!(set[0]["due"], "2099-03-04T14:59:59Z");

        browser.choose("section", "").await;
        browser.click_button("Set the homework").await;
        browser.sees("Progress with homework 2").await;
        browser.sees("0 begun, 2 not begun").await;
        browser.choose("lesson", "Lab B").await;
        browser.stops_seeing("for Lab A").await;
        browser.sees("0 begun, 1 not begun").await;
        browser.choose("lesson", "").await;
        browser.sees("0 begun, 3 not begun").await;
        browser.click(Locator::Css("[data-key='section Lab B']")).await;
        type_deadline(browser, "2099-03-06T09:00").await;
        browser.click_button("Move the deadline").await;
        browser.sees("is now due for Lab B on Fri 6 Mar 2099, 09:00 JST").await;
        browser.audit("teach-section-homework").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_lesson_has_its_own_race_and_no_dropped_student() {
    let mut school = School::open().await;
    let mut ada = school.sign_in("Ada Abe").await;
    let _nora = school.sign_in("Nora Newman").await;
    for line in ["drop Bo", "section Lab A", "start hurkle 1"] {
        school.teacher.ask(line).await;
    }
    ada.ask("play").await;
    ada.find_hurkle().await;
    in_chromium(async |browser| {
        school.show(browser, "Lesson").await;
        browser.sees("1 of 2 players finished, 1 not started").await;
        assert!(!browser.shown().await.contains("Bo Bell"));
        browser.audit("teach-race-progress").await;
        browser.click(Locator::XPath("//button[bdi='Nora Newman']")).await;
        browser.sees("Print their slip").await;
        let shown = browser.shown().await;
        assert!(["Give 2", "Merge", "Forget"].iter().all(|it| !shown.contains(it)), "{shown}");
        browser.click_button("Close").await;

        browser.click_button("Class list").await;
        browser.choose("lesson", "").await;
        browser.click_button("Bo Bell").await;
        browser.click_button("Admit").await;
        browser.stops_seeing("Dropped from the class").await;
        school.teacher.ask("end").await;
        browser.click_button("Lesson").await;
        browser.sees("Show how it went").await;
        browser.choose("lesson", "Lab B").await;
        browser.stops_seeing("Show how it went").await;
        browser.sees("with at least 1 player in the lobby").await;
        let _bo = school.sign_in("Bo Bell").await;
        for line in ["start hurkle 1", "end"] {
            school.teacher.ask(line).await;
        }
        browser.choose("lesson", "Lab A").await;
        browser.sees("This class's last match").await;
        browser.click_button("Show how it went").await;
        browser.find(Locator::XPath("//*[@class='chart-row legend'][span='Lab A']")).await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_changed_list_shows_what_follows_and_homework_is_redone() {
    let mut school = School::open().await;
    let folder = TempDir::new().unwrap();
    let list = folder.path().join("list.csv");
    std::fs::write(&list, "Name,ID,Section\nNora Newman,2,Tuesday\nAda Abe,1,Lab B\n").unwrap();
    school.teacher.ask("assign hurkle 2 by friday for Lab A").await;
    let mut ada = school.sign_in("Ada Abe").await;
    ada.ask("homework 1").await;
    ada.find_hurkle().await;
    in_chromium(async |browser| {
        school.show(browser, "Class list").await;
        browser.upload("list", &list).await;
        browser.sees("deadlines and matches: 1").await;
        browser.sees("with no less time: 1").await;
        browser.audit("teach-renamed").await;
        browser.click_button("Import 2 students").await;
        browser.sees("Lab A is now Tuesday").await;

        browser.click_button("Homework").await;
        browser.sees("2 boards, for Tuesday").await;
        browser.sees("1 begun, 1 not begun").await;
        browser.audit("teach-redo").await;
        browser.click_button("Redo").await;
        browser.click_button("Let them redo it").await;
        browser.sees("0 begun, 2 not begun").await;
        browser.stops_seeing("Redo").await;
    })
    .await;
    let homework = ada.ask("homework").await;
    assert_eq!(homework.get("homework").unwrap()["assignments"][0]["done"], 0);
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn an_import_that_would_do_more_than_its_preview_is_shown_again() {
    let mut school = School::open().await;
    let folder = TempDir::new().unwrap();
    let list = folder.path().join("list.csv");
    std::fs::write(&list, "Name,ID,Section\nAda Abe,1,Lab A\nBo Bell,3,Lab B\n").unwrap();
    in_chromium(async |browser| {
        school.show(browser, "Class list").await;
        browser.upload("list", &list).await;
        browser.sees("Unchanged: 2 students").await;
        school.teacher.ask("drop Bo").await;
        browser.click_button("Import 2 students").await;
        browser.sees("Nothing was imported").await;
        browser.sees("Unchanged: 1 student").await;
        browser.click_button("Import 2 students").await;
        browser.sees("Imported: 0 new, 1 changed").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn one_slip_is_printed_alone() {
    let school = School::open().await;
    in_chromium(async |browser| {
        school.show(browser, "Class list").await;
        browser.click_button("Make the slips").await;
        browser.sees("Lab A · 2").await;
        browser.audit("teach-slip-details").await;
        browser.run("window.print = () => { document.title = 'printed' }").await;
        browser.click(Locator::Css("[aria-label='Print this one: Bo Bell']")).await;
        browser
            .wait("printing", async || (browser.0.title().await.ok()? == "printed").then_some(()))
            .await;
        browser.devtools("Emulation.setEmulatedMedia", json!({ "media": "print" })).await;
        let paper = browser.shown().await;
        assert!(paper.starts_with("Bo Bell") && !paper.contains("Ada"), "{paper}");

        browser.run("dispatchEvent(new Event('afterprint'))").await;
        let paper = browser.shown().await;
        assert!(paper.starts_with("Ada Abe") && !paper.contains("Print"), "{paper}");
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn slips_on_the_screen_follow_a_reset() {
    let mut school = School::open().await;
    in_chromium(async |browser| {
        school.show(browser, "Class list").await;
        browser.click_button("Make the slips").await;
        let old = school.teacher.ask("code Ada").await.get("code").unwrap().clone();
        browser.sees(old["rejoin_code"].as_str().unwrap()).await;
        let new = school.teacher.ask("reset Ada").await.get("code").unwrap().clone();
        browser.sees(new["rejoin_code"].as_str().unwrap()).await;
        assert!(!browser.shown().await.contains(old["rejoin_code"].as_str().unwrap()));
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_past_guest_is_found_behind_a_longer_name_and_merged() {
    let mut school = School::open().await;
    for name in ["Nora N", "Nora Again"] {
        let mut guest = Client::bot(school.server.telnet, name).await;
        guest.ask("hurkle").await;
        guest.find_hurkle().await;
        // This takes them out of the class view, as the end of the lesson would.
        school.teacher.ask(&format!("kick {name}")).await;
        school.teacher.ask(&format!("admit {name}")).await;
    }
    in_chromium(async |browser| {
        school.show(browser, "Lesson").await;
        browser.fill("find", "Nora A").await;
        browser.click_button("Nora Again").await;
        browser.click_button("Merge").await;
        browser.fill("whom", "nora n").await;
        browser.click(Locator::XPath("//option[.='Nora N']")).await;
        browser.audit("teach-merge").await;
        browser.click_button("Merge for good").await;
        browser.sees("Nora Again is gone, and Nora N has their results").await;

        browser.fill("find", "Nora N").await;
        browser.sees("Other players").await;
        browser.audit("teach-find").await;
        browser.click_button("Nora N").await;
        browser.click_button("Merge").await;
        browser.click(Locator::XPath("//option[.='Nora Newman']")).await;
        browser.click_button("Merge for good").await;
        browser.sees("Nora Newman has their results").await;
        browser.stops_seeing("Other players").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn the_page_says_whose_a_match_was_and_what_removing_and_renaming_do() {
    let mut school = School::open().await;
    let mut rude = Client::bot(school.server.telnet, "Rude").await;
    let _other = Client::bot(school.server.telnet, "Other").await;
    for line in ["create", "start hurkle 1", "end", "leave"] {
        rude.ask(line).await;
    }
    school.teacher.ask("start hurkle 2").await;
    rude.ask("play").await;
    rude.find_hurkle().await;
    in_chromium(async |browser| {
        school.show(browser, "Lesson").await;
        browser.click(Locator::XPath("//button[bdi='Rude']")).await;
        browser.click_button("Rename").await;
        browser.sees("Let nobody take the old name").await;
        browser.audit("teach-rename").await;
        browser.fill("to", "Ruth\n").await;
        browser.sees("Nobody can take the old name").await;

        browser.click(Locator::XPath("//button[bdi='Ruth']")).await;
        browser.click_button("Remove").await;
        browser.sees("ranks in past matches may rise").await;
        browser.click_button("Remove them").await;
        browser.sees("Removed 1").await;
        browser.click(Locator::XPath("//button[bdi='Ruth']")).await;
        browser.click_button("Admit").await;
        browser.sees("They can go on with match 2").await;

        school.teacher.ask("end").await;
        browser.sees("Start a match").await;
        browser.open(school.server.web(), "/teach").await;
        browser.click_button("Marks").await;
        browser.find(Locator::XPath("//tr[starts-with(td, '2:')][td='Yours']")).await;
        browser
            .find(Locator::XPath("//tr[starts-with(td, '1:')][contains(., 'own, in room')]"))
            .await;
        browser.audit("teach-past-matches").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_refused_name_stays_to_be_corrected_and_the_winner_is_renamed_too() {
    let mut school = School::open().await;
    let mut rude = Client::bot(school.server.telnet, "Rude").await;
    school.teacher.ask("start hurkle 1").await;
    rude.ask("play").await;
    rude.find_hurkle().await;
    let _other = Client::bot(school.server.telnet, "Other").await;
    in_chromium(async |browser| {
        school.show(browser, "Lesson").await;
        browser.click(Locator::XPath("//button[bdi='Rude']")).await;
        browser.click_button("Rename").await;
        browser.fill("to", "Other\n").await;
        browser.find(Locator::Css("#news.problem")).await;
        browser.fill("to", "Ruth\n").await;
        browser.sees("Ruth won").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn the_homework_form_follows_a_restart_in_another_zone() {
    let folder = TempDir::new().unwrap();
    let key = new_database(folder.path());
    let reserved = ReservedPort::new();
    let port = reserved.number.to_string();
    let start = |zone: &str| {
        Process::spawn(hurklehall(folder.path()).args(["--web-port", &port]).env("TZ", zone))
    };
    let server = start("EST5");
    let web = server.web();
    in_chromium(async |browser| {
        browser.open(web, "/teach").await;
        browser.sign_in_to_teach(key.trim()).await;
        browser.click_button("Homework").await;
        browser.sees("Due, in EST").await;
        drop(server);
        let _server = start("JST-9");
        browser.sees("Due, in JST").await;
        browser.click_button("Set the homework").await;
        browser.sees("It is set.").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn no_button_is_offered_that_would_be_refused() {
    let mut school = School::open().await;
    let _ada = school.sign_in("Ada Abe").await;
    school.teacher.ask("drop Bo").await;
    let folder = TempDir::new().unwrap();
    let list = folder.path().join("list.csv");
    std::fs::write(&list, "Name,ID,Section\nCy Cole,3,Lab A\nLee, Sam,4,Lab A\n").unwrap();
    in_chromium(async |browser| {
        school.show(browser, "Lesson").await;
        browser.sees("Start the match").await;
        browser.choose("mode", "turns").await;
        browser.sees("with 2 to 4 players in the lobby").await;
        assert!(!browser.shown().await.contains("Start the match"));
        let _nora = school.sign_in("Nora Newman").await;
        browser.sees("Start the match").await;

        browser.click_button("Class list").await;
        browser.upload("list", &list).await;
        browser.click_button("A newcomer").await;
        browser.sees("The missing cannot be dropped, because line 3").await;
        browser.click_button("Import 1 student").await;
        browser.sees("Imported: 1 new").await;
        browser.click_button("Bo Bell").await;
        browser.sees("cannot be admitted while Cy Cole has their id").await;
        assert!(!browser.shown().await.contains("Admit"));
        browser.audit("teach-no-admit").await;
        browser.click_button("Close").await;

        school.teacher.ask("assign hurkle 1 by friday").await;
        browser.click_button("Marks").await;
        browser.click_button("Homework 1").await;
        browser.sees("Nobody has a result yet").await;
        assert!(!browser.shown().await.contains("their bots"));
    })
    .await;
}
