//! The routes and the WebSocket, without a browser.

use std::path::Path;

use futures::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};
use walkdir::WalkDir;

use crate::support::*;

struct Socket(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Socket {
    async fn open(
        server: &TestServer,
        path: &str,
        headers: &[(&'static str, &str)],
    ) -> Result<Self, Error> {
        let mut request = format!("ws://{}{path}", server.web).into_client_request()?;
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        Ok(Self(tokio_tungstenite::connect_async(request).await?.0))
    }

    async fn player(server: &TestServer) -> Self {
        let mut socket = Self::open(server, "/ws", &[]).await.unwrap();
        assert_eq!(socket.read().await.asks(), "name");
        socket
    }

    async fn frame(&mut self) -> String {
        soon(self.0.next()).await.unwrap().unwrap().into_text().unwrap().to_string()
    }

    async fn read(&mut self) -> Reply {
        Reply(
            self.frame()
                .await
                .lines()
                .map(|line| serde_json::from_str::<Value>(line).unwrap()["data"].take())
                .collect(),
        )
    }

    /// Gives the reply, passing over any news before it.
    async fn ask(&mut self, line: &str) -> Reply {
        self.0.send(Message::text(line)).await.unwrap();
        loop {
            let reply = self.read().await;
            if reply.get("prompt").unwrap()["reply"] == true {
                return reply;
            }
        }
    }

    async fn beat(&mut self) {
        self.0.send(Message::binary(Vec::new())).await.unwrap();
        assert!(soon(self.0.next()).await.unwrap().unwrap().is_binary());
    }

    async fn is_closed(&mut self) -> bool {
        matches!(soon(self.0.next()).await, None | Some(Err(_) | Ok(Message::Close(_))))
    }
}

#[tokio::test]
async fn a_websocket_player_and_a_tcp_player_finish_a_turns_match() {
    let server = TestServer::start("").await;
    let mut web = Socket::player(&server).await;
    let mut tcp = Client::bot(server.telnet, "Tcp").await;
    web.ask("Web").await;
    let room = web.ask("create").await.get("room").unwrap()["code"].clone();
    tcp.ask(&format!("join {}", room.as_str().unwrap())).await;
    web.ask("start hurkle turns 2").await;
    tcp.ask("play").await;
    web.ask("play").await;

    let mut points = [0, 0];
    for board in 0..2 {
        let mut halving = Halving::default();
        for mover in (board..).map(|turn| turn % 2) {
            let line = format!("{} {}", halving.guess().0, halving.guess().1);
            let reply = if mover == 0 { web.ask(&line).await } else { tcp.ask(&line).await };
            if reply.get("result").is_some_and(|result| result["found"] == true) {
                points[mover] += 2;
                break;
            }
            halving.learn(reply.get("hint").unwrap()["direction"].as_str().unwrap());
        }
    }
    let on_web = web.ask("standings").await;
    let on_tcp = tcp.ask("standings").await;
    let standings = on_web.get("standings").unwrap();
    assert_eq!(standings, on_tcp.get("standings").unwrap());
    assert_eq!(standings["final"], true);
    let row =
        standings["rows"].as_array().unwrap().iter().find(|row| row["name"] == "Web").unwrap();
    assert_eq!(row["points"], points[0]);
    let csv = server.run("export").await.unwrap();
    assert_eq!(csv.matches("Web,1,hurkle,turns,false,false").count(), 2, "{csv}");
    assert_eq!(csv.matches("Tcp,1,hurkle,turns,false,true").count(), 2, "{csv}");
}

#[tokio::test]
async fn every_page_and_script_is_built_in_and_has_a_strict_policy() {
    let server = TestServer::start("").await;
    let mut paths =
        ["/", "/teach", "/board", "/board?room=CDFG", "/health"].map(String::from).to_vec();
    let version = get(server.web, "/version").await;
    let assets = format!("/assets/{}", version.split_whitespace().last().unwrap());
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("web");
    let files = ["scripts", "styles"].into_iter().flat_map(|folder| WalkDir::new(web.join(folder)));
    for file in files.map(Result::unwrap).filter(|file| file.file_type().is_file()) {
        let path = file.path().strip_prefix(&web).unwrap().display().to_string();
        paths.push(format!("{assets}/{}", path.replace('\\', "/")));
    }
    for path in paths {
        let mut client = Client::open(server.web).await;
        client.write(format!("HEAD {path} HTTP/1.1\r\nHost: a\r\n\r\n").as_bytes()).await;
        let reply = String::from_utf8(client.read_through(b"\r\n\r\n").await).unwrap();
        assert!(reply.starts_with("HTTP/1.1 200"), "{path}");
        assert!(
            reply.contains(
                "content-security-policy: default-src 'none'; script-src 'self' 'sha256-"
            ),
            "{path}"
        );
    }
    assert!(get(server.web, "/../Cargo.toml").await.starts_with("HTTP/1.1 404"));
}

/// The value of a header in a reply.
fn header<'a>(reply: &'a str, name: &str) -> &'a str {
    reply.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap()
}

#[tokio::test]
async fn a_page_that_has_not_changed_is_not_sent_again() {
    let server = TestServer::start("").await;
    let page = get(server.web, "/").await;
    let tag = header(&page, "etag");
    for (kept, status) in [(tag, "304"), (&format!("W/{tag}"), "304"), ("\"older\"", "200")] {
        let mut client = Client::open(server.web).await;
        let request = format!("GET / HTTP/1.1\r\nHost: a\r\nIf-None-Match: {kept}\r\n\r\n");
        client.write(request.as_bytes()).await;
        assert!(client.read_to_close().await.starts_with(&format!("HTTP/1.1 {status}")), "{kept}");
    }
}

#[tokio::test]
async fn a_pages_files_share_a_connection_which_closes_when_its_time_is_up() {
    let server = TestServer::start("").await;
    let page = get(server.web, "/").await;
    let files: Vec<&str> = page.split('"').filter(|word| word.starts_with("assets/")).collect();
    assert!(files.len() > 2);
    let mut client = Client::open(server.web).await;
    for file in files {
        client.write(format!("HEAD /{file} HTTP/1.1\r\nHost: a\r\n\r\n").as_bytes()).await;
        let reply = String::from_utf8(client.read_through(b"\r\n\r\n").await).unwrap();
        assert!(header(&reply, "cache-control").contains("immutable"), "{reply}");
    }
    jump(10).await;
    assert_eq!(client.read_to_close().await, "");
    // Otherwise one release's file could be kept for ever under another's address.
    assert!(get(server.web, "/assets/older/styles/theme.css").await.starts_with("HTTP/1.1 404"));
}

#[tokio::test]
async fn a_websocket_from_another_origin_is_refused() {
    let server = TestServer::start("").await;
    let own = format!("http://{}", server.web);
    let other_port = format!("http://{}", server.telnet);
    for path in ["/ws", "/ws?board=lobby"] {
        for origin in ["https://elsewhere.example", "null", &other_port] {
            let refused = Socket::open(&server, path, &[("origin", origin)]).await;
            assert!(
                matches!(refused, Err(Error::Http(reply)) if reply.status() == 403),
                "{origin}"
            );
        }
        assert!(Socket::open(&server, path, &[("origin", &own)]).await.is_ok());
    }
}

#[tokio::test]
async fn behind_a_proxy_the_projector_shows_the_proxys_address() {
    let server = TestServer::start("").await;
    for host in ["host", "x-forwarded-host"] {
        let headers = [("origin", "https://games.school.example"), (host, "games.school.example")];
        let frame = Socket::open(&server, "/ws?board=lobby", &headers).await.unwrap().frame().await;
        assert!(frame.contains(r#""url":"https://games.school.example/""#), "{frame}");
    }
}

#[tokio::test]
async fn a_proxy_may_add_the_usual_port_to_the_host() {
    let server = TestServer::start("").await;
    for (origin, host, is_ours) in [
        ("https://school.example", "school.example:443", true),
        ("http://school.example", "school.example:80", true),
        ("http://school.example", "school.example:443", false),
        ("https://school.example", "school.example:8443", false),
    ] {
        let opened = Socket::open(&server, "/ws", &[("origin", origin), ("host", host)]).await;
        assert_eq!(opened.is_ok(), is_ours, "{origin} at {host}");
    }
}

#[tokio::test]
async fn the_pages_use_nothing_that_chrome_96_or_safari_15_lacks() {
    let server = TestServer::start("").await;
    let named = format!("connect-src 'self' ws://{0} wss://{0}", server.web);
    assert!(get(server.web, "/").await.contains(&named));
    // The scripts' library is checked by `web/tsconfig.json`.
    let newer = concat!(
        r"\d(cq|[dsl]v)[whib]|container|:has\(|@layer|color-mix|subgrid|",
        r"[{;] (rotate|scale|translate):"
    );
    let newer = regex::Regex::new(newer).unwrap();
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/web/styles")).unwrap();
    let sheets = files.map(|entry| entry.unwrap().path());
    for path in sheets.filter(|path| path.extension().is_some_and(|it| it == "css")) {
        let sheet = std::fs::read_to_string(&path).unwrap();
        assert_eq!(newer.find(&sheet), None, "{}", path.display());
    }
}

#[tokio::test]
async fn a_websocket_has_the_limits_of_telnet() {
    let server = TestServer::start("[limits]\nconnections = 2").await;
    let mut wordy = Socket::player(&server).await;
    let mut silent = Socket::player(&server).await;
    assert!(Client::open(server.telnet).await.read_to_close().await.contains("full"));
    assert!(Socket::open(&server, "/ws", &[]).await.unwrap().frame().await.contains("full"));
    assert!(get(server.web, "/health").await.starts_with("HTTP/1.1 503"));

    assert_eq!(wordy.ask(&"a".repeat(513)).await.get("error").unwrap()["code"], "line_too_long");
    assert_eq!(wordy.ask("A\x1b[2J\r\nda").await.get("welcome").unwrap()["name"], "A da");
    wordy.0.send(Message::text("a".repeat(10_000))).await.unwrap();
    assert!(wordy.is_closed().await);

    jump(600).await;
    assert_eq!(silent.read().await.get("goodbye").unwrap()["reason"], "no_name");
}

#[tokio::test]
async fn heartbeats_use_up_the_burst_as_lines_do() {
    let server = TestServer::start("[limits]\nlines_per_second = 10").await;
    let mut socket = Socket::player(&server).await;
    for _ in 0..500 {
        socket.beat().await;
    }
    for _ in 0..400 {
        if socket.ask("help").await.0.iter().any(|message| message["event"] == "slowed") {
            return;
        }
    }
    panic!("the heartbeats were free");
}

#[tokio::test]
async fn heartbeats_do_not_hold_off_the_idle_limit() {
    let server = TestServer::start("[limits]\nidle_timeout_seconds = 600").await;
    let mut socket = Socket::player(&server).await;
    socket.ask("Ada").await;
    jump(400).await;
    socket.beat().await;
    jump(200).await;
    assert_eq!(socket.read().await.get("goodbye").unwrap()["reason"], "idle");
}

#[tokio::test]
async fn a_plain_connection_that_never_finishes_its_request_is_closed() {
    let server = TestServer::start("").await;
    let mut slow = Client::open(server.web).await;
    slow.write(b"GET / HTTP/1.1\r\n").await;
    assert!(get(server.web, "/health").await.ends_with("ok\n"));
    jump(10).await;
    assert_eq!(slow.read_to_close().await, "");
}

#[tokio::test]
async fn the_projector_is_read_only_and_is_sent_at_most_four_frames_a_second() {
    let server = TestServer::start(NO_RATE_LIMIT).await;
    let began = tokio::time::Instant::now();
    let mut projector = Socket::open(&server, "/ws?board=lobby", &[]).await.unwrap();
    let mut players = Vec::new();
    for _ in 0..100 {
        players.push(Client::named(server.telnet, "").await);
    }
    let mut frames = 1;
    while !projector.frame().await.contains(r#""players":100"#) {
        frames += 1;
    }
    assert!(f64::from(frames) <= 1.0 + 4.0 * began.elapsed().as_secs_f64());

    let began = tokio::time::Instant::now();
    for _ in 0..3 {
        projector.beat().await;
    }
    assert!(began.elapsed().as_millis() >= 250, "a projector's heartbeats are paced too");
    projector.0.send(Message::text(format!("teacher {KEY}"))).await.unwrap();
    assert!(projector.is_closed().await);
}

#[cfg(unix)]
#[tokio::test]
async fn no_log_level_shows_what_a_browser_sends() {
    let folder = tempfile::TempDir::new().unwrap();
    let mut command = hurklehall(folder.path());
    command.env("RUST_LOG", "trace,tungstenite=trace").env("HURKLEHALL_TEACHER_KEY", KEY);
    let mut server = Process::spawn(command.args(["--log", "log"]));
    let mut socket = Socket(
        tokio_tungstenite::connect_async(format!("ws://{}/ws", server.web())).await.unwrap().0,
    );
    socket.read().await;
    let code = socket.ask("Ada").await.get("welcome").unwrap()["rejoin_code"].clone();
    socket.ask(&format!("teacher {KEY}")).await;
    drop(socket);
    assert!(server.signal("TERM").await.success());
    let log = std::fs::read_to_string(folder.path().join("log")).unwrap();
    assert!(log.contains("teacher action") && !log.contains("rame"), "{log}");
    assert!(!log.contains(KEY) && !log.contains(code.as_str().unwrap()), "{log}");
}

#[tokio::test]
async fn browsers_behind_a_proxy_each_have_their_own_address() {
    let folder = tempfile::TempDir::new().unwrap();
    let settings =
        "[limits]\nconnections_per_address = 1\n[server]\npublic_url = 'https://games.example/'";
    let server = Process::start(folder.path(), settings);
    let web = server.web();
    let mut sockets = Vec::new();
    for (client, is_let_in) in [("192.0.2.1", true), ("192.0.2.2", true), ("192.0.2.1", false)] {
        let mut request = format!("ws://{web}/ws").into_client_request().unwrap();
        request.headers_mut().insert("x-forwarded-for", client.parse().unwrap());
        let mut socket = Socket(tokio_tungstenite::connect_async(request).await.unwrap().0);
        assert_eq!(socket.read().await.get("goodbye").is_none(), is_let_in, "{client}");
        if is_let_in {
            socket.ask("").await;
        }
        sockets.push(socket);
    }
}
