//! The routes behind the teacher's page, without a browser.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use futures::future::join_all;
use futures::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

use crate::support::*;

const GUARDED: [&str; 10] = [
    "address",
    "overview",
    "check",
    "projector?names=false",
    "class-list",
    "slips",
    "marks?by=game&format=csv",
    "gradebook",
    "backup",
    "sign-out",
];
const LIST: &str = "Name,Student ID,Section\nAda Lovelace,001,A\nBo Chen,002,B\n";

struct Answer {
    status: u16,
    body: Vec<u8>,
}

impl Answer {
    fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

/// `headers` are whole lines.
async fn post(web: SocketAddr, route: &str, headers: &str, body: &str) -> Answer {
    let mut client = Client::open(web).await;
    let mut reply = Vec::new();
    let head = format!("POST /teach/{route} HTTP/1.1\r\nHost: {web}\r\n{headers}");
    client.write(format!("{head}Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes()).await;
    soon(client.stream.read_to_end(&mut reply)).await.unwrap();
    let end = reply.windows(4).position(|gap| gap == b"\r\n\r\n").unwrap();
    let status = str::from_utf8(&reply[9..12]).unwrap().parse().unwrap();
    Answer { status, body: reply.split_off(end + 4) }
}

struct Page {
    web: SocketAddr,
    token: String,
}

impl Page {
    async fn sign_in(web: SocketAddr, key: &str) -> Self {
        let answer = post(web, "sign-in", "", key).await;
        Self { web, token: answer.json()["token"].as_str().unwrap().to_owned() }
    }

    async fn post(&self, route: &str, body: &str) -> Answer {
        post(self.web, route, &format!("X-Sign-In: {}\r\n", self.token), body).await
    }

    /// Opens the page's socket, unless the token is refused.
    async fn connect(&self) -> Option<Socket> {
        let url = format!("ws://{}/ws?teacher", self.web).parse().unwrap();
        let request = ClientRequestBuilder::new(url).with_sub_protocol("teacher");
        Some(connect_async(request.with_sub_protocol(&self.token)).await.ok()?.0)
    }
}

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// `None` once the socket has closed.
async fn frame(socket: &mut Socket) -> Option<String> {
    match soon(socket.next()).await {
        Some(Ok(Message::Text(text))) => Some(text.to_string()),
        _ => None,
    }
}

#[tokio::test]
async fn every_route_needs_a_sign_in_from_the_servers_own_page() {
    let server = TestServer::start("").await;
    let page = Page::sign_in(server.web, KEY).await;
    let foreign = format!("Origin: http://elsewhere.example\r\nX-Sign-In: {}\r\n", page.token);
    for route in GUARDED {
        assert_eq!(post(server.web, route, "", "").await.status, 401, "{route}");
        let with_key = format!("X-Sign-In: {KEY}\r\n");
        assert_eq!(post(server.web, route, &with_key, "").await.status, 401, "{route}");
        assert_eq!(post(server.web, route, &foreign, "").await.status, 403, "{route}");
        assert!(get(server.web, &format!("/teach/{route}")).await.starts_with("HTTP/1.1 40"));
    }
    assert_eq!(post(server.web, "sign-in", &foreign, KEY).await.status, 403);
    assert_eq!(post(server.web, "launch", "", "").await.status, 401);
    assert_eq!(page.post("check", "").await.status, 204);
}

#[tokio::test]
async fn a_wrong_key_is_slowed_and_holds_a_place() {
    let server = TestServer::start("[limits]\nconnections_per_address = 1").await;
    let began = Instant::now();
    let guess = || post(server.web, "sign-in", "", "a-wrong-guess");
    let (first, second) = tokio::join!(guess(), guess());
    assert!(began.elapsed() >= Duration::from_secs(1));
    assert_eq!([first.status.min(second.status), first.status.max(second.status)], [401, 503]);
}

#[tokio::test]
async fn the_socket_is_a_teachers_until_the_sign_out() {
    let server = TestServer::start("").await;
    let stranger = Page { web: server.web, token: "who".to_owned() };
    assert!(stranger.connect().await.is_none());

    let page = Page::sign_in(server.web, KEY).await;
    let other = Page::sign_in(server.web, KEY).await;
    let mut socket = page.connect().await.unwrap();
    let first = frame(&mut socket).await.unwrap();
    assert!(first.contains(r#""teacher":true"#) && !first.contains(KEY), "{first}");
    assert_eq!(page.post("sign-out", "").await.status, 204);
    assert_eq!(frame(&mut socket).await, None);
    assert_eq!(page.post("check", "").await.status, 401);
    assert_eq!(other.post("check", "").await.status, 204);
}

#[tokio::test]
async fn a_sign_in_survives_a_crash_but_not_a_new_key() {
    let folder = TempDir::new().unwrap();
    let key = new_database(folder.path());
    let server = Process::start(folder.path(), "");
    let mut page = Page::sign_in(server.web(), &key).await;
    let mut gone = Page::sign_in(server.web(), &key).await;
    gone.post("sign-out", "").await;
    let mut socket = page.connect().await.unwrap();
    frame(&mut socket).await.unwrap();
    socket.send(Message::text("kicked")).await.unwrap();
    frame(&mut socket).await.unwrap();
    let backup = page.post("backup", "").await.text();
    assert!(backup.starts_with("SQLite format 3") && !backup.contains(&page.token));
    let read = || std::fs::read_to_string(folder.path().join("log")).ok();
    let log = until(async || read().filter(|log| log.contains("backup"))).await;
    assert!(!log.contains(key.trim()) && !log.contains(&page.token) && !log.contains("kicked"));
    drop(server);

    let server = Process::start(folder.path(), "[server]\nopen = false");
    page.web = server.web();
    gone.web = server.web();
    assert_eq!(page.post("check", "").await.status, 204);
    assert_eq!(gone.post("check", "").await.status, 401);
    drop(server);

    run(folder.path(), "key --new").unwrap();
    let server = Process::start(folder.path(), "");
    page.web = server.web();
    assert_eq!(page.post("check", "").await.status, 401);
}

#[tokio::test]
async fn a_list_is_previewed_imported_and_marked() {
    let server = TestServer::start(ONE_CELL).await;
    let mut guest = Client::bot(server.telnet, "Ada Lovelace").await;
    guest.ask("hurkle").await;
    guest.ask("0 0").await;
    guest.write(b"quit\n").await;
    guest.read_to_close().await;

    let page = Page::sign_in(server.web, KEY).await;
    let outcomes = async |route| -> Value {
        let answer = page.post(route, LIST).await.json();
        answer["students"].as_array().unwrap().iter().map(|it| it["outcome"].clone()).collect()
    };
    assert_eq!(outcomes("class-list").await, json!(["takes_over", "added"]));
    assert_eq!(page.post("slips", "").await.json()["slips"], json!([]));
    assert_eq!(outcomes("class-list?import=true").await, json!(["takes_over", "added"]));
    assert_eq!(outcomes("class-list?import=true").await, json!(["listed", "listed"]));

    let reused = page.post("class-list?import=true", "Name,Student ID\nCy Young,002\n").await;
    assert!(reused.status == 422 && reused.text().contains("belongs to Bo Chen"));
    assert_eq!(reused.json()["conflicts"][0]["id"], "002");

    let slips = page.post("slips?section=B&page=https://school.example/hurkle/", "").await.json();
    let [slip] = &slips["slips"].as_array().unwrap()[..] else { panic!("{slips}") };
    let code = slip["code"].as_str().unwrap();
    assert_eq!(slip["link"], "https://school.example/hurkle/#name=Bo+Chen");
    let mut bo = Client::greeted(server.telnet).await;
    bo.say("Bo Chen", "Rejoin code").await;
    bo.say(code, "Welcome back").await;

    let marks = page.post("marks?by=player&format=csv&section=A", "").await.text();
    assert!(marks.contains(",Ada Lovelace,1,") && !marks.contains("Bo Chen"), "{marks}");
    assert!(page.post("marks?by=game&format=xlsx", "").await.body.starts_with(b"PK"));
    let gradebook = "Name,Student ID,Lab 1\nAda Lovelace,001,\nCy Young,003,\n";
    assert_eq!(page.post("gradebook", gradebook).await.json()["columns"], json!(["Lab 1"]));
    let filled = page.post("gradebook?column=Lab&mark=boards", gradebook).await.text();
    let (report, file) = filled.split_once('\n').unwrap();
    assert_eq!(file, gradebook.replace("001,", "001,1"));
    assert!(report.contains("Cy Young"), "{report}");

    // Bo is still connected, and Cy gets her number.
    let replacing = "Name,Student ID\nCy Young,002\n";
    assert_eq!(page.post("class-list?new=002", replacing).await.json()["in_other_sections"], 1);
    let plan = page.post("class-list?new=002&all_sections=true", replacing).await.json();
    assert_eq!(plan["disconnected"], json!(["Bo Chen"]));
    let missing = [("Ada Lovelace", false), ("Bo Chen", true)];
    let missing = missing.map(|(name, dropped)| json!({ "name": name, "dropped": dropped }));
    assert_eq!(plan["missing"], json!(missing));
    page.post("class-list?new=002&import=true", replacing).await;
    assert!(bo.read_to_close().await.contains("removed you"));
    assert!(!page.post("slips", "").await.text().contains("Bo Chen"));
}

#[tokio::test]
async fn a_long_list_goes_in_whole_and_is_reported_once() {
    let server = TestServer::start("").await;
    let page = Page::sign_in(server.web, KEY).await;
    let import = async |ids: std::ops::Range<u32>| {
        let rows: String = ids.map(|id| format!("Sam Lee,{id}\n")).collect();
        let list = format!("Name,Student ID\n{rows}");
        let report = page.post("class-list?import=true&drop_missing=true", &list).await.json();
        let students = report["students"].as_array().unwrap();
        students.iter().filter(|student| student["outcome"] == "added").count()
    };
    assert_eq!(import(1000..1600).await, 600);
    assert_eq!(import(1100..1700).await, 100);
    let codes = server.run("codes").await.unwrap();
    assert_eq!(codes.lines().count(), 1 + 600);
    assert!(codes.contains(",Sam Lee 700,1699,") && !codes.contains(",1099,"));
    let last_batch = page.post("slips?skip=599", "").await.json();
    assert_eq!([&last_batch["slips"][0]["id"], &last_batch["more"]], [&json!("1699"), &json!(0)]);
}

#[tokio::test]
async fn a_list_goes_in_while_a_bot_keeps_arriving_under_new_names() {
    let server = TestServer::start("").await;
    let page = Page::sign_in(server.web, KEY).await;
    let rows: String = (0..2000).map(|id| format!("Sam Lee,{id}\n")).collect();
    let list = format!("Name,Student ID\n{rows}");
    let arrivals = async {
        for number in 1.. {
            let mut bot = Client::greeted(server.telnet).await;
            bot.ask("json").await;
            bot.ask(&format!("Loop {number}")).await;
        }
    };
    tokio::select! {
        answer = page.post("class-list?import=true", &list) => {
            assert_eq!(answer.status, 200, "{}", answer.text());
        }
        () = arrivals => unreachable!(),
    }
}

#[tokio::test]
async fn nothing_stale_is_handed_out_while_the_database_is_locked() {
    let server = TestServer::start("").await;
    let page = Page::sign_in(server.web, KEY).await;
    page.post("class-list?import=true", LIST).await;
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    let intruder = rusqlite::Connection::open(&server.database).unwrap();
    intruder.execute_batch("BEGIN IMMEDIATE").unwrap();

    let reply = teacher.ask("reset Bo").await;
    assert!(reply.0.iter().any(|message| message["event"] == "not_saved"));
    let code = reply.get("code").unwrap()["rejoin_code"].as_str().unwrap();
    let routes = ["slips", "marks?by=game&format=csv", "backup", "class-list?import=true"];
    for answer in join_all(routes.map(|route| page.post(route, LIST))).await {
        assert!(answer.status == 503 && answer.text().contains("not saved yet"));
    }
    for line in ["codes", "export"] {
        assert!(server.run(line).await.unwrap_err().contains("not saved yet"), "{line}");
    }

    intruder.execute_batch("ROLLBACK").unwrap();
    teacher.read_until(|message| message["event"] == "saved").await;
    assert!(page.post("slips", "").await.text().contains(code));
    assert!(server.run("codes").await.unwrap().contains(code));
}

#[tokio::test]
async fn bad_input_is_refused_with_its_cause() {
    let server = TestServer::start("").await;
    let page = Page::sign_in(server.web, KEY).await;
    let unclear = "Wer,Nr\nAda Lovelace,1\nBo Chen,2\n";
    for (route, body, cause) in [
        ("class-list", "", "empty"),
        ("class-list", unclear, "Choose one"),
        ("class-list", &"x".repeat((10 << 20) + 1), "10 MB"),
        ("marks?by=game&format=csv&since=soon", "", "not a date"),
        ("marks?by=game&format=csv&match=7", "", "no match 7"),
    ] {
        let answer = page.post(route, body).await;
        assert!(answer.status == 422 && answer.text().contains(cause), "{}", answer.text());
    }
    let settled = page.post("class-list?name=Wer&id=Nr", unclear).await.json();
    assert_eq!(settled["students"][1]["id"], "2");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn downloads_leave_the_server_its_locks() {
    use std::os::unix::fs::MetadataExt;

    let folder = TempDir::new().unwrap();
    let key = new_database(folder.path());
    let server = Process::start(folder.path(), "");
    let inode = folder.path().join("hurklehall.db").metadata().unwrap().ino();
    let page = Page::sign_in(server.web(), &key).await;
    for route in ["class-list?import=true", "slips", "marks?by=game&format=csv", "backup"] {
        assert_eq!(page.post(route, LIST).await.status, 200, "{route}");
    }
    // A line is skipped if another process lets go of a lock while this file is being read.
    let is_ours = |lock: &str| lock.contains("POSIX") && lock.contains(&format!(":{inode} "));
    let locks = || std::fs::read_to_string("/proc/locks").unwrap();
    assert!((0..100).any(|_| locks().lines().any(is_ours)));
}

/// The server is given a terminal by `script`, and a stand-in for the desktop's browser.
#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "needs script, from util-linux"]
async fn a_server_started_at_a_desktop_opens_a_link_that_works_once() {
    use std::process::{Command, Stdio};

    let folder = TempDir::new().unwrap();
    let opened = folder.path().join("opened");
    std::fs::write(folder.path().join("opener"), "#!/bin/sh\necho \"$1\" >> opened\n").unwrap();
    // A file that this process wrote can still be open in another test's child, and so be busy.
    let mut install = in_folder(Command::new("install"), folder.path());
    assert!(install.args(["opener", "xdg-open"]).status().unwrap().success());
    let start = |flags: &str| {
        let mut command = in_folder(Command::new("sh"), folder.path());
        // The hang-up stops the server. Where that is ignored, as under nohup, the timeout does.
        let serve = format!("exec timeout --foreground 120 {BINARY} {flags} $*");
        let line = format!("PATH=.:$PATH exec script -qc \"{serve}\" /dev/null");
        command.args(["-c", &line, "sh"]).env("DISPLAY", ":0").env_remove("SSH_CONNECTION");
        Process::spawn(command.stdin(Stdio::piped()))
    };
    let quiet = start("--no-open --db quiet.db");
    assert!(get(quiet.web(), "/teach").await.starts_with("HTTP/1.1 200"));
    let server = start("");
    let read = async || std::fs::read_to_string(&opened).ok().filter(|it| it.ends_with('\n'));
    let link = until(read).await;
    let token = link.strip_prefix(&format!("http://{}/teach#launch=", server.web())).unwrap();
    assert_eq!(post(server.web(), "launch", "", token.trim()).await.status, 200);
    assert_eq!(post(server.web(), "launch", "", token.trim()).await.status, 401);
    assert_eq!(read().await.unwrap().lines().count(), 1);
}

#[tokio::test]
async fn a_public_url_is_shown_and_served_until_the_teacher_picks_another_address() {
    const URL: &str = "https://games.school.example/hurkle/";
    let folder = tempfile::TempDir::new().unwrap();
    let mut command = hurklehall(folder.path());
    let server =
        Process::spawn(command.env("HURKLEHALL_TEACHER_KEY", KEY).args(["--public-url", URL]));
    assert!(server.banner.contains(&format!("Projector: {URL}board")), "{}", server.banner);
    for path in ["/hurkle/", "/hurkle/teach", "/hurkle/version", "/board"] {
        assert!(get(server.web(), path).await.starts_with("HTTP/1.1 200"), "{path}");
    }
    let board = format!("ws://{}/hurkle/ws?board=lobby", server.web());
    let mut projector = tokio_tungstenite::connect_async(board).await.unwrap().0;
    assert!(frame(&mut projector).await.unwrap().contains(URL));

    let page = Page::sign_in(server.web(), KEY).await;
    let own = format!("http://{}/", server.web());
    assert_eq!(page.post("address?url=http://elsewhere.example/", "").await.status, 422);
    assert_eq!(page.post(&format!("address?url={own}"), "").await.json()["chosen"], own);
    assert!(frame(&mut projector).await.unwrap().contains(&own));
    assert_eq!(page.post("slips", "").await.json()["url"], own);
}
