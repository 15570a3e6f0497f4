//! The teacher's page.

use std::path::Path;

use fantoccini::Locator;
use serde_json::json;
use tempfile::TempDir;

use super::proxy::Proxy;
use super::support::*;
use crate::support::*;

const CANVAS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/class-lists/canvas.csv");

impl Browser {
    pub async fn sign_in_to_teach(&self, key: &str) {
        self.fill("key", key).await;
        self.click_button("Sign in").await;
        self.sees("Start a match").await;
    }

    pub async fn upload(&self, name: &str, path: impl AsRef<Path>) {
        let input = self.find(Locator::Css(&format!("input[name='{name}']"))).await;
        input.send_keys(path.as_ref().to_str().unwrap()).await.unwrap();
    }

    /// Clicks a button, and gives the file that it saves.
    async fn download(&self, label: &str) -> Vec<u8> {
        let folder = TempDir::new().unwrap();
        let behaviour = json!({ "behavior": "allow", "downloadPath": folder.path() });
        self.devtools("Browser.setDownloadBehavior", behaviour).await;
        self.click_button(label).await;
        self.wait("a download", async || {
            let path = folder.path().read_dir().ok()?.next()?.ok()?.path();
            let is_whole = ["csv", "xlsx", "db"].contains(&path.extension()?.to_str()?);
            std::fs::read(path).ok().filter(|bytes| is_whole && !bytes.is_empty())
        })
        .await
    }

    async fn open_student(&self, name: &str) {
        self.click(Locator::XPath(&format!(r#"//button[bdi="{name}"]"#))).await;
    }

    async fn text_of(&self, selector: &str) -> String {
        self.find(Locator::Css(selector)).await.text().await.unwrap()
    }
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_teacher_runs_a_lesson_by_clicking() {
    let server = TestServer::start("").await;
    in_chromium(async |browser| {
        browser.open(server.web, "/teach").await;
        browser.fill("key", "not-the-key\n").await;
        browser.sees("not the teacher's key").await;
        assert!(!browser.shown().await.contains("not encrypted"));
        browser.audit("teach-sign-in").await;
        browser.sign_in_to_teach(KEY).await;
        browser.0.refresh().await.unwrap();
        browser.sees("Nobody has joined yet").await;
        let kept = "return JSON.stringify([localStorage, sessionStorage, location.href])";
        assert!(!browser.run(kept).await.to_string().contains(KEY));
        browser.audit("teach-empty").await;

        browser.click_button("Class list").await;
        browser.upload("list", CANVAS).await;
        browser.sees("0012348").await;
        browser.audit("teach-preview").await;
        browser.click_button("Import 6 students").await;
        browser.sees("Imported: 6 new").await;
        browser.click_button("Make the slips").await;
        let slip = browser.find(Locator::XPath("//div[@class='slip'][.//bdi='Wulan']")).await;
        let link = slip.attr("data-link").await.unwrap().unwrap();
        let code = slip.find(Locator::Css("code")).await.unwrap().text().await.unwrap();
        browser.audit("teach-slips").await;

        browser.click_button("Lesson").await;
        browser.sees("Absent 6").await;
        let mut wulan = Client::greeted(server.telnet).await;
        wulan.ask("json").await;
        wulan.ask("Wulan").await;
        wulan.ask(&code).await;
        browser.fill("boards", "2").await;
        browser.fill("minutes", "8").await;
        browser.click_button("Start the match").await;
        browser.sees("Not started 1").await;
        wulan.ask("play").await;
        wulan.find_hurkle().await;
        browser.sees("1/2").await;
        browser.double_click("Pause").await;
        browser.sees("The match is paused").await;
        assert_eq!(wulan.ask("0 0").await.get("error").unwrap()["code"], "paused");
        browser.click_button("Resume").await;
        browser.fill("text", "Two minutes left\n").await;
        wulan.read_until(|message| message["text"] == "Two minutes left").await;
        wulan.ask("0 0").await;
        browser.click_button("End the match").await;
        browser.click_button("End it").await;
        browser.sees("Final standings").await;
        browser.click_button("Close").await;
        browser.sees("Wulan won").await;
        browser.click_button("Show how it went").await;
        wulan.read_until(|message| message["type"] == "debrief").await;
        browser.sees("How the match went").await;
        browser.click_button("Close").await;

        browser.click_button("Homework").await;
        for side in ["rows", "columns"] {
            browser.find(Locator::Css(&format!("[name={side}][value='100']"))).await;
            browser.fill(side, "9").await;
        }
        browser.click_button("Set the homework").await;
        browser.sees("0 begun, 6 not begun").await;
        wulan.ask("homework 1").await;
        wulan.find_hurkle().await;
        browser.sees("1 of 10").await;
        browser.click_button("Set").await;
        let field = "[...document.querySelectorAll('[name=due]')].pop().value";
        browser.run(&format!("{field} = '2099-03-04T05:06'")).await;
        browser.click_button("Move the deadline").await;
        browser.sees("is now due for Wulan").await;
        browser.click(Locator::XPath("//button[contains(., '2099')]")).await;
        browser.sees("A deadline for Wulan").await;
        assert_eq!(browser.run(&format!("return {field}")).await, "2099-03-04T05:06");
        browser.click_button("Move the deadline").await;
        browser.stops_seeing("A deadline for Wulan").await;
        browser.audit("teach-homework").await;

        browser.click_button("Marks").await;
        browser.find(Locator::XPath("//tr[td='Wulan'][td='Lab A'][td[last()]>0]")).await;
        browser.audit("teach-marks").await;
        assert!(browser.download("Download a backup").await.starts_with(b"SQLite"));
        browser.click_button("Race 1").await;
        let marks = String::from_utf8(browser.download("Download CSV").await).unwrap();
        assert!(marks.contains(",Wulan,2,"), "{marks}");
        assert!(browser.download("Download .xlsx").await.starts_with(b"PK"));
        browser.upload("gradebook", CANVAS).await;
        browser.choose("mark", "boards").await;
        assert!(!browser.shown().await.contains("will go into"), "no column is chosen at first");
        browser.choose("column", "Hurkle (4321)").await;
        browser.sees("New marks: 6").await;
        let gradebook = browser.download("Download the filled gradebook").await;
        let gradebook = String::from_utf8(gradebook).unwrap();
        assert!(gradebook.contains("wulan,Lab A,2,"), "{gradebook}");
        browser.click_button("Close").await;
        browser.click_button("Standings").await;
        browser.sees("Final standings in match 1").await;
        browser.click_button("Close").await;

        browser.click_button("Sign out").await;
        browser.sees("Sign in to teach").await;
        browser.0.goto(&link).await.unwrap();
        browser.click_button("Continue").await;
        browser.fill("code", &format!("{code}\n")).await;
        browser.sees("Wulan").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_teacher_imports_a_changed_list_and_fills_a_column_that_holds_marks() {
    let server = TestServer::start(ONE_CELL).await;
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    let folder = TempDir::new().unwrap();
    let file = |name: &str, text: &str| {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        path
    };
    let first = file("1.csv", "Name,ID,Login\nBen Roe,2,br\nCy Park,3,cp\nSam Lee,4,sl\n");
    let second = file("2.csv", "Name,ID,Login\nBen Stone,2,br\nSam Khan,4,sk\n");
    let gradebook = file("3.csv", "Name,ID,Lab /3\nBen Stone,2,1.5\nSam Khan,4,EX\n");
    in_chromium(async |browser| {
        browser.open(server.web, "/teach").await;
        browser.sign_in_to_teach(KEY).await;
        browser.click_button("Class list").await;
        browser.upload("list", &first).await;
        browser.click_button("Import 3 students").await;
        browser.sees("Imported: 3 new").await;
        teacher.ask("assign hurkle 2 by friday").await;
        let mut students = Vec::new();
        for name in ["Ben Roe", "Cy Park"] {
            let code = teacher.ask(&format!("code {name}")).await;
            let code = code.get("code").unwrap()["rejoin_code"].as_str().unwrap();
            let mut student = Client::greeted(server.telnet).await;
            student.say(&format!("{name}\n{code}"), "lobby> ").await;
            students.push(student);
        }
        students[0].say("homework 1\n0 0", "lobby> ").await;

        browser.upload("list", &second).await;
        browser.sees("its id belongs to Sam Lee").await;
        browser.audit("teach-conflict").await;
        browser.click_button("A newcomer: drop Sam Lee").await;
        browser.sees("Stays on the list").await;
        browser.find(Locator::Css("[name=drop_missing]")).await.click().await.unwrap();
        browser.sees("About to be disconnected: Cy Park").await;
        browser.audit("teach-changed-list").await;
        browser.click_button("Import 2 students").await;
        browser.sees("Imported: 1 new, 1 changed, 2 dropped").await;
        assert!(students[1].read_to_close().await.contains("removed you"));

        browser.click_button("Marks").await;
        browser.click_button("Homework 1").await;
        browser.upload("gradebook", &gradebook).await;
        browser.choose("column", "Lab /3").await;
        browser.sees("Counted careful boards in homework 1").await;
        browser.sees("1 of 2 done, and they still have time").await;

        // The preview is out of date once Ben does his second board.
        students[0].say("homework 1\n0 0", "lobby> ").await;
        browser.click_button("Download the filled gradebook").await;
        browser.sees("the marks have changed").await;
        browser.sees("Marks that are replaced: 1").await;
        browser.audit("teach-fill").await;
        let filled = browser.download("Download the filled gradebook").await;
        assert_eq!(filled, b"Name,ID,Lab /3\nBen Stone,2,3\nSam Khan,4,EX\n");
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn a_teacher_looks_after_one_student_among_300() {
    let server = TestServer::start("").await;
    let mut other = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    let given = "Ada Bo Chidi Dara Emil Farah Gus Hana Ivo Jun Kofi Lena Mateo \
                 Noor Omar Priya Quinn Rosa Sven Tariq";
    let family = "Abe Bell Cruz Diaz Egan Frey Gill Haas Ito Jain Khan Lund Mori Nash Ortiz";
    let mut class = Vec::new();
    for first in given.split(' ') {
        for last in family.split(' ') {
            class.push(Client::bot(server.telnet, &format!("{first} {last}")).await);
        }
    }
    in_chromium(async |browser| {
        browser.open(server.web, "/teach").await;
        browser.sign_in_to_teach(KEY).await;
        other.ask("start hurkle race 3 10m").await;
        for (number, student) in class.iter_mut().enumerate().take(290) {
            student.ask("play").await;
            for _ in 0..[0, 1, 2, 3, 1, 2, 1][number % 7] {
                student.find_hurkle().await;
            }
        }
        // Two guesses in one corner ignore the first hint, unless the Hurkle is there.
        for at in [0, 7, 14] {
            class[at].ask("0 0").await;
            class[at].ask("0 0").await;
        }
        class.drain(11..13);
        browser.sees("Disconnected 2").await;
        browser.sees("Ignoring hints").await;
        browser.audit("teach-class").await;
        browser.click_button("Disconnected 2").await;
        assert_eq!(browser.run("return document.querySelectorAll('.tile').length").await, 2);
        browser.click_button("Everyone 300").await;

        class.last_mut().unwrap().ask("treasure quick").await;
        browser.open_student("Tariq Ortiz").await;
        browser.find(Locator::Css(".student .path")).await;
        browser.audit("teach-treasure").await;
        browser.click_button("Close").await;

        browser.open_student("Ada Cruz").await;
        browser.sees("Average guesses").await;
        browser.find(Locator::Css(".student .picture")).await;
        assert!(!browser.shown().await.contains("Rejoin code"));
        browser.click_button("Show the code").await;
        let code = browser.text_of(".rejoin-code").await;
        assert_eq!(class[2].ask("code").await.get("code").unwrap()["rejoin_code"], code);
        browser.click_button("Give 2 more minutes").await;
        browser.sees("Ada Cruz has 2 minutes more").await;
        browser.audit("teach-student").await;
        browser.click_button("Reset the code").await;
        browser.click_button("Replace the code").await;
        browser.stops_seeing(&code).await;
        browser.click_button("Rename").await;
        browser.fill("to", "Zoe Cruz\n").await;

        browser.fill("find", "zoe").await;
        browser.open_student("Zoe Cruz").await;
        browser.click_button("Remove").await;
        browser.click_button("Remove them").await;
        browser.sees("Removed 1").await;
        browser.open_student("Zoe Cruz").await;
        browser.click_button("Admit").await;
        browser.stops_seeing("Removed 1").await;

        other.ask("end").await;
        browser.fill("find", "Ada B").await;
        browser.open_student("Ada Bell").await;
        browser.click_button("Merge").await;
        browser.click(Locator::XPath("//option[.='Ada Diaz']")).await;
        browser.click_button("Merge for good").await;
        browser.sees("Nobody here fits that").await;
        browser.fill("find", "Zoe Cruz").await;
        browser.click_button("Zoe Cruz").await;
        browser.click_button("Forget").await;
        browser.sees("This would erase").await;
        browser.click_button("Erase for good").await;
        browser.stops_seeing("Show the code").await;
        assert!(other.ask("code Zoe Cruz").await.get("error").is_some());
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn the_page_controls_the_projector() {
    let server = TestServer::start("").await;
    let mut ada = Client::bot(server.telnet, "Ada").await;
    in_chromium(async |browser| {
        browser.open(server.web, "/teach").await;
        browser.sign_in_to_teach(KEY).await;
        browser.click_button("Start the match").await;
        browser.sees("A match is on").await;
        ada.ask("play").await;
        ada.find_hurkle().await;
        for (label, shown, has_names) in [
            ("Hide names", "Played so far", false),
            ("Show how to join", "Scan to play", false),
            ("Show the match", "Played so far", false),
            ("Show names", "In the lead", true),
            ("Show names", "In the lead", true),
        ] {
            browser.run("performance.clearResourceTimings()").await;
            browser.click_button(label).await;
            let answered =
                "return performance.getEntries().some(({name}) => name.includes('projector?'))";
            browser.wait(label, async || (browser.run(answered).await == true).then_some(())).await;
            let pressed = format!("//button[@aria-pressed='true'][.='{label}']");
            browser.find(Locator::XPath(&pressed)).await;
            browser.open(server.web, "/board").await;
            browser.sees(shown).await;
            assert_eq!(browser.shown().await.contains("Ada"), has_names, "{label}");
            // The same choice must work again, after the projector's own key has undone it.
            if has_names {
                browser.press("h").await;
                browser.stops_seeing("Ada").await;
            }
            browser.open(server.web, "/teach").await;
        }
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn an_open_page_outlasts_a_restart_but_not_a_new_key() {
    let folder = TempDir::new().unwrap();
    let key = new_database(folder.path());
    let reserved = ReservedPort::new();
    let port = reserved.number.to_string();
    let start = || Process::spawn(hurklehall(folder.path()).args(["--web-port", &port]));
    let server = start();
    let web = server.web();
    in_chromium(async |browser| {
        browser.open(web, "/teach#launch=used").await;
        browser.sees("That link has been used").await;
        browser.sign_in_to_teach(key.trim()).await;
        drop(server);
        browser.sees("offline").await;
        let server = start();
        let _ada = Client::bot(server.telnet, "Ada").await;
        browser.sees("1 student here").await;
        drop(server);
        run(folder.path(), "key --new").unwrap();
        let _server = start();
        browser.sees("Sign in to teach").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn the_page_works_under_a_proxys_path_but_asks_for_no_key_over_plain_http() {
    let server = TestServer::start("").await;
    let proxy = Proxy::to(server.web).await;
    let site = format!("http://school.test:{}/hurkle/", proxy.address.port());
    let own = format!("http://{}/hurkle/teach", proxy.address);
    let folder = TempDir::new().unwrap();
    let list = folder.path().join("list.csv");
    std::fs::write(&list, "Wer,Nr\nAda Lovelace,1\nBo Chen,2\n").unwrap();
    in_chromium(async |browser| {
        browser.0.goto(&format!("{site}teach")).await.unwrap();
        browser.sees("This connection is not encrypted").await;
        assert!(!browser.shown().await.contains("The teacher's key"));
        browser.0.goto(&own).await.unwrap();
        browser.sign_in_to_teach(KEY).await;
        browser.click_button("Class list").await;
        browser.upload("list", &list).await;
        browser.sees("No column is recognisable").await;
        browser.choose("name", "Wer").await;
        browser.click_button("Import 2 students").await;
        browser.click_button("Make the slips").await;
        let link = browser.find(Locator::Css(".slip")).await.attr("data-link").await.unwrap();
        assert!(link.unwrap().starts_with(&format!("http://{}/#name=", server.web)));
        browser.devtools("Emulation.setEmulatedMedia", json!({ "media": "print" })).await;
        let printed = browser.shown().await;
        assert!(printed.contains("Bo Chen") && !printed.contains("Import"), "{printed}");

        // Another page of the host finds no sign-in in the storage, nor by opening this one.
        let storage = browser.run("return JSON.stringify([localStorage, sessionStorage])").await;
        assert!(!storage.to_string().contains("teacher"), "{storage}");
        browser.0.goto(&own.replace("teach", "board")).await.unwrap();
        browser.run("window.opened = open('teach')").await;
        let is_cut_off = async || (browser.run("return opened.closed").await == true).then_some(());
        browser.wait("the opened page to be out of reach", is_cut_off).await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn the_teacher_picks_the_address_that_students_are_shown() {
    let folder = TempDir::new().unwrap();
    let key = new_database(folder.path());
    let server = Process::start(folder.path(), "[server]\npublic_url = 'https://school.example/h'");
    let own = format!("http://{}/", server.web());
    in_chromium(async |browser| {
        browser.open(server.web(), "/h/board").await;
        browser.sees("https://school.example/h/").await;
        browser.open(server.web(), "/h/teach").await;
        browser.sign_in_to_teach(key.trim()).await;
        browser.sees("Address for students").await;
        browser.choose("address", &own).await;
        let sent = "return performance.getEntries().some(({name}) => name.includes('address?url'))";
        browser.wait("the choice", async || (browser.run(sent).await == true).then_some(())).await;
        browser.open(server.web(), "/board").await;
        browser.sees(&own).await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver"]
async fn another_computer_is_sent_to_https_and_students_are_still_shown_plain_http() {
    let server = TestServer::start("").await;
    let site = format!("http://school.test:{}/", server.web.port());
    in_chromium(async |browser| {
        browser.devtools("Security.setIgnoreCertificateErrors", json!({ "ignore": true })).await;
        browser.0.goto(&format!("{site}teach")).await.unwrap();
        browser.sign_in_to_teach(KEY).await;
        browser.sees("Start a match").await;
        assert_eq!(browser.0.current_url().await.unwrap().scheme(), "https");
        browser.0.goto(&format!("{}board", site.replace("http:", "https:"))).await.unwrap();
        browser.sees(&site).await;
    })
    .await;
}
