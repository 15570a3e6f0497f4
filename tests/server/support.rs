//! Servers to test, in this process or in one of their own, and a client to talk to them.

use std::cell::RefCell;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use hurklehall::{Config, Server};
use serde_json::Value;
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};

pub const KEY: &str = "the-teachers-key";
/// So that a test is dealt the same boards on every run.
const SEED: u64 = 7;
pub const BINARY: &str = env!("CARGO_BIN_EXE_hurklehall");
pub const NO_RATE_LIMIT: &str = "[limits]\nlines_per_second = 0";
/// The only cell is the Hurkle's, so `0 0` wins.
pub const ONE_CELL: &str = "[hurkle]\nrows = 1\ncolumns = 1";

/// Turns a hang into a failure. Nothing is timed by it.
pub async fn soon<T>(future: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(60), future).await.expect("nothing happened")
}

/// Moves the clock of a server in this process.
pub async fn jump(seconds: u64) {
    tokio::time::pause();
    tokio::time::advance(Duration::from_secs(seconds)).await;
    tokio::time::resume();
}

pub struct TestServer {
    pub server: Server,
    pub telnet: SocketAddr,
    pub web: SocketAddr,
    pub database: PathBuf,
}

thread_local! {
    /// They outlive the runtime. A server whose folder went first would leave a rescued copy.
    static FOLDERS: RefCell<Vec<TempDir>> = RefCell::default();
}

impl TestServer {
    pub async fn start(settings: &str) -> Self {
        Self::start_with(settings, |config| config.with_seed(SEED)).await
    }

    /// Seeded boards are never ranked, so a test of the all-time tables must pass on any boards.
    pub async fn ranked() -> Self {
        Self::start_with("", |config| config).await
    }

    async fn start_with(settings: &str, adjust: fn(Config) -> Config) -> Self {
        let folder = TempDir::new().unwrap();
        let database = folder.path().join("test.db");
        let settings = format!(
            "{settings}\n[server]\nbind = '127.0.0.1'\nport = 0\ndatabase = '{}'",
            database.display()
        );
        let config = Config::from_toml(&settings).unwrap().with_teacher_key(KEY).unwrap();
        let server = Server::start(adjust(config)).await.unwrap();
        let telnet = server.telnet_address();
        let web = server.web_address().unwrap();
        FOLDERS.with_borrow_mut(|folders| folders.push(folder));
        Self { server, telnet, web, database }
    }

    /// As [`run`], on its database. The command may wait for the server, which shares this thread.
    pub async fn run(&self, arguments: &str) -> Result<String, String> {
        let folder = self.database.parent().unwrap().to_owned();
        let arguments = format!("--db test.db {arguments}");
        tokio::task::spawn_blocking(move || run(&folder, &arguments)).await.unwrap()
    }
}

/// The command, run in a folder and untouched by this process's environment.
pub fn hurklehall(folder: &Path) -> Command {
    in_folder(Command::new(BINARY), folder)
}

pub fn in_folder(mut command: Command, folder: &Path) -> Command {
    command.current_dir(folder).env_remove("HURKLEHALL_TEACHER_KEY").env_remove("RUST_LOG");
    command
}

/// Runs a command to its end, and gives its standard output, or else its standard error.
pub fn run(folder: &Path, arguments: &str) -> Result<String, String> {
    let output = hurklehall(folder).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

/// Has a server make a database in `folder`, and gives its key.
pub fn new_database(folder: &Path) -> String {
    drop(Process::start(folder, ""));
    run(folder, "key").unwrap()
}

pub const SERVE: &str = "serve --bind 127.0.0.1 --port 0";

pub fn telnet_address(banner: &str) -> SocketAddr {
    let line = banner.lines().find_map(|line| line.trim().strip_prefix("telnet ")).unwrap();
    line.replace(' ', ":").parse().unwrap()
}

/// A server in a process of its own, which is killed when this is dropped.
pub struct Process {
    pub child: Child,
    pub telnet: SocketAddr,
    pub banner: String,
    /// The server holds a lock on this while its database has all that it has answered.
    sync_file: PathBuf,
}

impl Process {
    /// Serves from `folder`, and logs to the file `log` there.
    pub fn start(folder: &Path, settings: &str) -> Self {
        std::fs::write(folder.join("settings.toml"), settings).unwrap();
        let log = File::create(folder.join("log")).unwrap();
        Self::spawn(hurklehall(folder).args(["--config", "settings.toml"]).stderr(log))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.args(SERVE.split(' ')).stdout(Stdio::piped()).spawn().unwrap();
        let mut screen = BufReader::new(child.stdout.as_mut().unwrap());
        let mut banner = String::new();
        while !banner.contains("Ctrl-C stops") {
            assert!(screen.read_line(&mut banner).unwrap() > 0, "the server did not start");
        }
        let sync_file = command.get_current_dir().unwrap().join("hurklehall.db.sync");
        Self { telnet: telnet_address(&banner), child, banner, sync_file }
    }

    pub fn web(&self) -> SocketAddr {
        let url = self.banner.lines().find_map(|line| line.trim().strip_prefix("http://")).unwrap();
        url.trim_end_matches('/').parse().unwrap()
    }

    #[cfg(unix)]
    pub fn send_signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Sends a signal, and waits for as long as the server promises to take.
    #[cfg(unix)]
    pub async fn signal(&mut self, name: &str) -> std::process::ExitStatus {
        self.send_signal(name);
        let exit = until(async || self.child.try_wait().unwrap());
        tokio::time::timeout(Duration::from_secs(5), exit)
            .await
            .expect("the server did not stop in 5 seconds")
    }
}

impl Drop for Process {
    /// On a busy machine a commit can seem to stall, and a move is then answered before it is
    /// saved. Only such a server is waited for.
    fn drop(&mut self) {
        for _ in 0..1000 {
            let is_running = self.child.try_wait().is_ok_and(|exit| exit.is_none());
            let is_behind =
                File::open(&self.sync_file).is_ok_and(|it| it.try_lock_shared().is_ok());
            if !(is_running && is_behind) {
                break;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Polls for something that another process does, and that nothing announces.
pub async fn until<T>(mut look: impl AsyncFnMut() -> Option<T>) -> T {
    let mut polls = tokio::time::interval(Duration::from_millis(20));
    soon(async {
        loop {
            polls.tick().await;
            if let Some(seen) = look().await {
                break seen;
            }
        }
    })
    .await
}

pub struct Client {
    pub stream: TcpStream,
    unread: Vec<u8>,
}

impl Client {
    /// Connects, and reads nothing.
    pub async fn open(address: SocketAddr) -> Self {
        Self::over(TcpStream::connect(address).await.unwrap())
    }

    pub fn over(stream: TcpStream) -> Self {
        stream.set_nodelay(true).unwrap();
        Self { stream, unread: Vec::new() }
    }

    pub async fn greeted(address: SocketAddr) -> Self {
        let mut client = Self::open(address).await;
        client.read_through(b"Your name: ").await;
        client
    }

    pub async fn named(address: SocketAddr, name: &str) -> Self {
        let mut client = Self::greeted(address).await;
        client.say(name, "lobby> ").await;
        client
    }

    /// In JSON mode, after a first line that is a name or `teacher KEY`.
    pub async fn bot(address: SocketAddr, first: &str) -> Self {
        let mut client = Self::greeted(address).await;
        client.ask("json").await;
        assert_eq!(client.ask(first).await.asks(), "command");
        client
    }

    pub async fn write(&mut self, bytes: &[u8]) {
        soon(self.stream.write_all(bytes)).await.unwrap();
    }

    pub async fn read_through(&mut self, end: &[u8]) -> Vec<u8> {
        loop {
            if let Some(at) = self.unread.windows(end.len()).position(|window| window == end) {
                return self.unread.drain(..at + end.len()).collect();
            }
            let read = soon(self.stream.read_buf(&mut self.unread)).await.unwrap();
            assert!(
                read > 0,
                "closed before {}: {}",
                end.escape_ascii(),
                self.unread.escape_ascii()
            );
        }
    }

    pub async fn read_to_close(&mut self) -> String {
        soon(self.stream.read_to_end(&mut self.unread)).await.unwrap();
        String::from_utf8(std::mem::take(&mut self.unread)).unwrap()
    }

    /// Types a line, and reads as far as `prompt`.
    pub async fn say(&mut self, line: &str, prompt: &str) -> String {
        self.write(format!("{line}\n").as_bytes()).await;
        String::from_utf8(self.read_through(prompt.as_bytes()).await).unwrap()
    }

    pub async fn ask(&mut self, line: &str) -> Reply {
        self.write(format!("{line}\n").as_bytes()).await;
        self.read_until(|message| message["reply"] == true).await
    }

    pub async fn read_until(&mut self, is_last: impl Fn(&Value) -> bool) -> Reply {
        let mut messages = Vec::new();
        while !messages.last().is_some_and(&is_last) {
            let line = self.read_through(b"\r\n").await;
            if line != b"\r\n" {
                messages.push(serde_json::from_slice(&line).unwrap());
            }
        }
        Reply(messages)
    }

    /// Plays the Hurkle in hand by halving, checks every hint against the end, and gives the last
    /// reply.
    pub async fn find_hurkle(&mut self) -> Reply {
        let mut halving = Halving::default();
        for _ in 0..4 {
            let (row, column) = halving.guess();
            let reply = self.ask(&format!("{row} {column}")).await;
            if let Some(result) = reply.get("result") {
                assert_eq!(
                    [&result["row"], &result["column"], &result["points"]],
                    [row, column, 2]
                );
                assert_eq!([&result["found"], &result["saved"]], [true, true]);
                return reply;
            }
            halving.learn(reply.get("hint").unwrap()["direction"].as_str().unwrap());
        }
        panic!("the hints led nowhere");
    }
}

pub struct Reply(pub Vec<Value>);

impl Reply {
    pub fn get(&self, kind: &str) -> Option<&Value> {
        self.0.iter().rfind(|message| message["type"] == kind)
    }

    pub fn asks(&self) -> &str {
        self.get("prompt").unwrap()["ask"].as_str().unwrap()
    }
}

/// Binary search on the default grid.
pub struct Halving {
    rows: Range<u64>,
    columns: Range<u64>,
}

impl Default for Halving {
    fn default() -> Self {
        Self { rows: 0..9, columns: 0..9 }
    }
}

impl Halving {
    pub fn guess(&self) -> (u64, u64) {
        (middle(&self.rows), middle(&self.columns))
    }

    pub fn learn(&mut self, direction: &str) {
        self.rows = narrowed(&self.rows, direction, "north", "south");
        self.columns = narrowed(&self.columns, direction, "west", "east");
    }
}

fn middle(span: &Range<u64>) -> u64 {
    span.start.midpoint(span.end - 1)
}

fn narrowed(span: &Range<u64>, direction: &str, less: &str, more: &str) -> Range<u64> {
    let middle = middle(span);
    if direction.contains(less) {
        span.start..middle
    } else if direction.contains(more) {
        middle + 1..span.end
    } else {
        middle..middle + 1
    }
}

/// Each transcript's name, what is typed, and what is printed.
pub fn transcripts() -> Vec<(String, String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/transcripts");
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| std::fs::read_to_string(path).unwrap();
    let pairs: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|extension| extension == "input"))
        .map(|path| {
            (path.display().to_string(), read(path.clone()), read(path.with_extension("expected")))
        })
        .collect();
    assert_eq!(pairs.len(), 8);
    pairs
}

/// A plain HTTP request. Gives the whole reply.
pub async fn get(address: SocketAddr, path: &str) -> String {
    let mut client = Client::open(address).await;
    client.write(format!("GET {path} HTTP/1.1\r\nHost: {address}\r\n\r\n").as_bytes()).await;
    client.read_to_close().await
}

pub async fn play_a_game(client: &mut Client) {
    assert_eq!(client.ask("hurkle").await.asks(), "guess");
    client.find_hurkle().await;
}

/// A client whose kernel holds little for it, so that not reading is felt at once.
pub async fn small_buffered(address: SocketAddr) -> Client {
    let socket = TcpSocket::new_v4().unwrap();
    socket.set_recv_buffer_size(2048).unwrap();
    Client::over(socket.connect(address).await.unwrap())
}
