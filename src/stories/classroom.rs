//! A hall, a real store and any number of sessions, driven by hand.

use std::path::PathBuf;
use std::task::{Poll, Waker};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

use crate::Config;
use crate::clock::{Now, Uptime};
use crate::gradebook::{self, Columns};
use crate::hall::people::class_list::{Conflicts, Import, Plan};
use crate::hall::saving::{erasures, restart, storage};
use crate::hall::{Hall, Startup, Storage, activity, deadlines, saving, views};
use crate::ids::{ConnectionId, RoomCode};
use crate::input::Input;
use crate::marks::{self, Exporter, Filter, Table};
use crate::name::Name;
use crate::protocol::{Ask, Client, Output};
use crate::records::{Answer, Query, Search, Wipe};
use crate::rng;
use crate::secret::Secret;
use crate::session::{Peer, Session, Step};
use crate::store::{self, Durability, Reader, Store};

pub const KEY: &str = "the-teachers-key";

/// One connection.
#[derive(Clone, Copy, PartialEq)]
pub struct Desk(usize);

impl Desk {
    pub fn id(self) -> ConnectionId {
        ConnectionId(self.0 as u64)
    }
}

#[derive(Default)]
struct Terminal {
    session: Option<Session>,
    unread: String,
    /// Everything shown, and everything typed.
    transcript: String,
    /// It has stopped reading, so nothing is taken from its outbox.
    stalled: bool,
    held: bool,
    /// A live screen takes its output whole, and not as text.
    outputs: Option<Vec<Output>>,
}

pub struct Classroom {
    pub hall: Hall,
    pub disk_works: bool,
    /// The writer has not got to the latest changes, though nothing is wrong.
    pub writer_is_busy: bool,
    /// The wait that the last line earned.
    pub delay: Duration,
    /// This is only `None` in the middle of a restart.
    store: Option<(Store, Reader)>,
    terminals: Vec<Terminal>,
    now: Now,
    folder: TempDir,
}

impl Classroom {
    pub fn new() -> Self {
        Self::with("", 1)
    }

    /// Boards follow `seed`, and are ranked all the same.
    pub fn with(settings: &str, seed: u64) -> Self {
        Self::configured(Config::from_toml(settings).unwrap(), seed)
    }

    pub fn configured(config: Config, seed: u64) -> Self {
        let now = Now { uptime: Uptime::default(), wall: "2026-09-01T09:00:00Z".parse().unwrap() };
        let folder = TempDir::new().unwrap();
        let (hall, store) = start(config, seed, &folder, now);

        let mut class = Self {
            hall,
            disk_works: true,
            writer_is_busy: false,
            delay: Duration::ZERO,
            store: Some(store),
            terminals: Vec::new(),
            now,
            folder,
        };
        class.settle();
        class
    }

    /// Stops cleanly, and starts again after this many seconds.
    pub fn stop_for(&mut self, seconds: u64) {
        deadlines::shut_down(&mut self.hall);
        self.write();
        self.settle();
        self.crash(seconds);
    }

    /// Loses all that is in memory, and every connection, and starts again after this many seconds.
    pub fn crash(&mut self, seconds: u64) {
        for terminal in &mut self.terminals {
            terminal.session = None;
        }
        self.store = None;
        self.now =
            Now { uptime: Uptime::default(), wall: self.now.wall + Duration::from_secs(seconds) };
        let (hall, store) = start(self.hall.config().clone(), 2, &self.folder, self.now);
        self.hall = hall;
        self.store = Some(store);
        self.settle();
    }

    /// Starts again on the database that this SQL makes, as if its server had only just stopped.
    pub fn start_on(&mut self, dump: &str) {
        self.store = None;
        self.folder = TempDir::new().unwrap();
        self.run_sql(dump);
        self.run_sql(&format!("UPDATE server SET wall = {}", self.now.wall.as_millisecond()));
        self.crash(0);
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().join("class.db")
    }

    fn write(&mut self) {
        let batch = saving::take_batch(&mut self.hall);
        let writer = &mut self.store.as_mut().unwrap().0.writer;
        writer.commit(&batch, Durability::Crash).unwrap();
        saving::mark_written(&mut self.hall);
        if batch.removes_players() {
            self.wipe();
        }
    }

    /// Takes one step toward wiping merged and forgotten players, as the writer does.
    pub fn wipe(&mut self) -> Wipe {
        let wipe = self.store.as_mut().unwrap().0.writer.wipe();
        erasures::report(&mut self.hall, wipe);
        wipe
    }

    pub fn connect(&mut self) -> Desk {
        self.connect_as(Client::Telnet)
    }

    pub fn connect_as(&mut self, client: Client) -> Desk {
        self.connect_from(Peer { address: ([192, 0, 2, 7], 1).into(), client, is_private: true })
    }

    pub fn connect_from(&mut self, peer: Peer) -> Desk {
        let desk = Desk(self.terminals.len());
        let session = Session::open(&mut self.hall, desk.id(), peer, Waker::noop().clone());
        self.terminals.push(Terminal { session: Some(session), ..Terminal::default() });
        self.settle();
        self.news(desk);
        desk
    }

    pub fn connect_live(&mut self) -> Desk {
        let desk = self.connect();
        self.terminals[desk.0].outputs = Some(Vec::new());
        desk
    }

    pub fn take_outputs(&mut self, desk: Desk) -> Vec<Output> {
        self.terminals[desk.0].outputs.replace(Vec::new()).unwrap()
    }

    /// Connects, and types these lines.
    pub fn arrive(&mut self, lines: &[&str]) -> Desk {
        let desk = self.connect();
        self.script(desk, lines);
        desk
    }

    pub fn teacher(&mut self) -> Desk {
        self.arrive(&["json", &format!("teacher {KEY}")])
    }

    /// Named players in JSON mode, in the lobby.
    pub fn students<const N: usize>(&mut self, names: [&str; N]) -> [Desk; N] {
        names.map(|name| self.arrive(&["json", name]))
    }

    /// The first desk creates a room, and the others join it.
    pub fn gather(&mut self, desks: &[Desk]) {
        let reply = self.say(desks[0], "create");
        let (_, after) =
            reply.split_once("join ").or_else(|| reply.split_once(r#""code":""#)).unwrap();
        for &desk in &desks[1..] {
            self.say(desk, &format!("join {}", &after[..4]));
        }
        for &desk in desks {
            self.news(desk);
        }
    }

    pub fn script(&mut self, desk: Desk, lines: &[&str]) -> String {
        lines.iter().map(|line| self.say(desk, line)).collect()
    }

    /// Types a line, and gives the reply. Any news that was unread is passed over.
    pub fn say(&mut self, desk: Desk, line: &str) -> String {
        self.send(desk, &Input::line(line.into()))
    }

    pub fn send(&mut self, desk: Desk, input: &Input) -> String {
        let terminal = &mut self.terminals[desk.0];
        assert!(!terminal.held, "a connection reads no line while its output is held");
        terminal.unread.clear();
        if let Input::Line(line) = input {
            terminal.transcript += &format!("{line}\n");
        }
        let session = terminal.session.as_mut().expect("that connection is closed");
        let mut answer = None;
        let mut tries = 0;
        self.delay = loop {
            tries += 1;
            assert!(tries <= 20, "a line asks the store without end");
            match session.handle_input(&mut self.hall, input, answer.take()) {
                Step::Fetch(query) => answer = Some(self.store.as_ref().unwrap().1.answer(*query)),
                Step::Reply { delay, .. } => break delay,
            }
        };
        self.settle();
        self.news(desk)
    }

    /// Asks the store.
    pub fn answer(&self, query: Query) -> Answer {
        self.store.as_ref().unwrap().1.answer(query)
    }

    /// As `say`, for a desk in JSON mode.
    pub fn ask(&mut self, desk: Desk, line: &str) -> Messages {
        Messages::of(&self.say(desk, line))
    }

    /// The code of the error that a line gets in JSON mode, or "" if it is accepted.
    pub fn refusal(&mut self, desk: Desk, line: &str) -> String {
        let reply = self.ask(desk, line);
        let code = reply.all("error").next().and_then(|error| error["code"].as_str());
        code.unwrap_or_default().to_owned()
    }

    pub fn code(&mut self, desk: Desk) -> String {
        self.ask(desk, "code").one("code")["rejoin_code"].as_str().unwrap().to_owned()
    }

    /// Looks behind the scenes, in memory and then in the store.
    pub fn code_of(&self, name: &str) -> String {
        let name = Name::trusted(name);
        let profile = match self.hall.players().named(&name) {
            Some(id) => self.hall.players()[id].profile().clone(),
            None => {
                match self.store.as_ref().unwrap().1.answer(Query::Players(Search::name(&name))) {
                    Answer::Players(mut found) => found.players.pop().unwrap().profile,
                    other => panic!("{other:?}"),
                }
            }
        };
        profile.code.reveal().to_owned()
    }

    /// Stops the server, imports a class list as the command does, and starts it again.
    pub fn import(&mut self, file: &[u8]) -> Result<Plan, Conflicts> {
        self.import_with(file, Import::default())
    }

    /// As [`Classroom::import`], with the flags in `choices`.
    pub fn import_with(&mut self, file: &[u8], choices: Import) -> Result<Plan, Conflicts> {
        self.stop_for(0);
        self.store = None;
        let students = gradebook::read_list(file, &Columns::default()).unwrap().students;
        let config = Config { database: self.path(), ..self.hall.config().clone() };
        let import = Import { students, now: self.now.wall, ..choices };
        let plan = marks::import::apply(config, &import).unwrap();
        self.crash(0);
        plan
    }

    pub fn exporter(&self) -> Exporter {
        Exporter::open(&self.path(), self.now.wall).unwrap()
    }

    pub fn run_sql(&self, sql: &str) {
        rusqlite::Connection::open(self.path()).unwrap().execute_batch(sql).unwrap();
    }

    /// What a desk has been sent since this was last asked.
    pub fn news(&mut self, desk: Desk) -> String {
        std::mem::take(&mut self.terminals[desk.0].unread)
    }

    pub fn heard(&mut self, desk: Desk) -> Messages {
        Messages::of(&self.news(desk))
    }

    pub fn transcript(&self, desk: Desk) -> &str {
        &self.terminals[desk.0].transcript
    }

    /// What the desk's prompt asks for, if it has a player.
    pub fn asks(&self, desk: Desk) -> Option<Ask> {
        let player = self.hall.connections().player_at(desk.id())?;
        Some(activity::prompt(&self.hall, player).ask)
    }

    /// How many connections and players are in memory.
    pub fn census(&self) -> [usize; 2] {
        [self.hall.connections().ids().len(), self.hall.players().iter().count()]
    }

    /// The lobby first.
    pub fn room_codes(&self) -> Vec<RoomCode> {
        let mut codes: Vec<RoomCode> = self.hall.rooms().iter().map(|(code, _)| code).collect();
        codes.sort();
        codes
    }

    /// What the projector is sent for a room, if it has the token.
    pub fn projection(&self, room: RoomCode) -> String {
        views::projection(&self.hall, room, true).unwrap().to_string()
    }

    pub fn is_open(&self, desk: Desk) -> bool {
        self.terminals[desk.0].session.is_some()
    }

    pub fn is_held(&self, desk: Desk) -> bool {
        self.terminals[desk.0].held
    }

    pub fn stall(&mut self, desk: Desk, stalled: bool) {
        self.terminals[desk.0].stalled = stalled;
        self.settle();
    }

    pub fn hang_up(&mut self, desk: Desk) {
        if let Some(session) = self.terminals[desk.0].session.take() {
            session.close(&mut self.hall);
        }
        self.settle();
    }

    pub fn hang_up_everyone(&mut self) {
        for desk in 0..self.terminals.len() {
            self.hang_up(Desk(desk));
        }
    }

    /// Lets time pass, a second at a time.
    pub fn wait(&mut self, seconds: u64) {
        for _ in 0..seconds {
            self.jump(1);
        }
    }

    pub fn jump(&mut self, seconds: u64) {
        let span = Duration::from_secs(seconds);
        self.now = Now { uptime: self.now.uptime + span, wall: self.now.wall + span };
        self.hall.set_time(self.now);
        deadlines::tick(&mut self.hall);
        self.settle();
    }

    /// Does what the writer and the connections would.
    pub fn settle(&mut self) {
        while self.write_and_send() {}
    }

    /// Says whether sending changed anything that is still to be written.
    fn write_and_send(&mut self) -> bool {
        let has_changes = saving::has_changes(&self.hall);
        let can_write = self.disk_works && !self.writer_is_busy;
        if can_write {
            storage::set(&mut self.hall, Storage::Working);
            if has_changes || saving::needs_heartbeat(&self.hall) {
                self.write();
            }
        } else if has_changes && !self.disk_works {
            storage::set(&mut self.hall, Storage::Failing);
        }
        for terminal in self.terminals.iter_mut().filter(|terminal| !terminal.stalled) {
            let Some(session) = &mut terminal.session else { continue };
            let output = session.poll_output(&mut self.hall);
            terminal.held = output.is_pending();
            let Poll::Ready(Some(output)) = output else { continue };
            let text = output.parts().concat();
            if output.close.is_some() {
                session.close(&mut self.hall);
                terminal.session = None;
            } else {
                assert!([": ", "> ", "}\n"].iter().any(|end| text.ends_with(end)), "{text}");
            }
            match &mut terminal.outputs {
                Some(outputs) => outputs.push(output),
                None => check_fit_for_a_terminal(&text),
            }
            terminal.unread += &text;
            terminal.transcript += &text;
        }
        can_write && saving::has_changes(&self.hall)
    }

    /// The export's rows, each by column name.
    pub fn export(
        &self,
        by: Table,
        filter: Filter,
    ) -> Vec<std::collections::HashMap<String, String>> {
        let mut csv = Vec::new();
        self.exporter().write_csv(by, &filter, &mut csv).unwrap();
        csv::Reader::from_reader(&*csv).deserialize().map(Result::unwrap).collect()
    }

    /// Some columns of every stored result, joined by spaces.
    pub fn stored(&self, columns: &[&str]) -> Vec<String> {
        let rows = self.export(Table::ByGame, Filter::default());
        rows.iter()
            .map(|row| columns.iter().map(|&column| &*row[column]).collect::<Vec<_>>().join(" "))
            .collect()
    }
}

fn start(config: Config, seed: u64, folder: &TempDir, now: Now) -> (Hall, (Store, Reader)) {
    let store = Store::open(&folder.path().join("class.db")).unwrap();
    let saved = store.load().unwrap();
    let reader = store::reader(&store.path).unwrap();
    let secret_rng = rng::new(Some(saved.server.last_player.0 as u64));
    let startup = Startup {
        key: Secret::new(KEY),
        time_zone: jiff::tz::TimeZone::UTC,
        board_rng: rng::new(Some(seed)),
        secret_rng,
    };
    (restart::open(config, startup, saved, now).0, (store, reader))
}

pub fn is_documented(word: &str) -> bool {
    include_str!("../../docs/bots.md").contains(&format!("`{word}`"))
}

/// Holds for everything that every test is ever sent.
fn check_fit_for_a_terminal(output: &str) {
    for line in output.split('\n') {
        assert!(!line.to_lowercase().contains(KEY), "the key is shown: {line}");
        if line.starts_with("{\"")
            && let Ok(message) = serde_json::from_str::<Value>(line)
        {
            for word in ["type", "ask"].iter().filter_map(|&field| message[field].as_str()) {
                assert!(is_documented(word), "docs/bots.md does not list `{word}`");
            }
            check_fit_for_a_page(&message);
            continue;
        }
        let mut parts = line.split("\x1b[");
        let mut visible = parts.next().unwrap().to_owned();
        let mut last_code = "0";
        for part in parts {
            let (code, rest) = part.split_once('m').unwrap();
            last_code = code;
            visible += rest;
        }
        assert_eq!(last_code, "0", "colour runs past the end of {line:?}");
        assert!(!visible.contains(char::is_control), "a control character in {line:?}");
        let is_handouts_summary =
            visible.starts_with("   Bombs      :") || visible.starts_with("   Treasure   :");
        assert!(visible.width() <= 80 || is_handouts_summary, "too wide: {line:?}");
    }
}

/// A page shows a message's statement, and has buttons in place of its advice. So no statement may
/// say which command to type. The page never shows a caption, or a notice that is all advice.
fn check_fit_for_a_page(line: &Value) {
    let Some(statement) = line["statement"].as_str() else { return };
    if ["advice", "caption"].iter().any(|event| line["data"]["event"] == *event) {
        return;
    }
    let lower = statement.to_lowercase();
    let words: Vec<&str> = lower.split_whitespace().collect();
    let is_about_a_command = |pair: &[&str]| match pair[0] {
        // A page has fields too, for such things as "your name" and "a position".
        "type" | "types" => !["a", "one", "your", "just", "the"].contains(&pair[1]),
        "try:" | "this:" => true,
        _ => pair == ["press", "enter"],
    };
    assert!(!words.windows(2).any(is_about_a_command), "a page would show: {statement}");
}

pub struct Messages(pub Vec<Value>);

impl Messages {
    pub fn of(output: &str) -> Self {
        let lines = output.lines().filter(|line| !line.is_empty());
        Self(lines.map(|line| serde_json::from_str(line).expect(line)).collect())
    }

    pub fn all<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Value> {
        self.0.iter().filter(move |message| message["type"] == kind)
    }

    pub fn one(&self, kind: &str) -> Value {
        let found: Vec<_> = self.all(kind).collect();
        assert_eq!(found.len(), 1, "one {kind} was expected in {:#?}", self.0);
        found[0].clone()
    }

    /// Each message's type, or a notice's event, joined by spaces.
    pub fn kinds(&self) -> String {
        let kinds = self
            .0
            .iter()
            .map(|message| message.get("event").unwrap_or(&message["type"]).as_str().unwrap());
        kinds.collect::<Vec<_>>().join(" ")
    }

    /// What the last prompt asks for.
    pub fn asks(&self) -> &str {
        self.all("prompt").last().and_then(|prompt| prompt["ask"].as_str()).unwrap_or_default()
    }
}
