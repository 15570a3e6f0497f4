//! One player's moves, and the server's memory, during each thing that a teacher can do.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use rusqlite::Connection;

use crate::crowd::Bot;
use crate::fairness::usages;
use crate::figures::{milliseconds_since, most};
use crate::history::open;
use crate::page::Page;
use crate::process::{self, KEY, Process};
use crate::term::{self, STUDENTS, class_list};

const MAX_MOVE_MS: f64 = 250.0;
const MAX_MEMORY_MIB: f64 = 100.0;
/// For a file at the limits, which the manual gives.
const MAX_MEMORY_AT_LIMITS_MIB: f64 = 150.0;
/// A whole school.
const LARGE_LIST: usize = 10_000;
const BETWEEN_MOVES: Duration = Duration::from_millis(5);
/// The player goes on for this long after each action, to meet any work that it leaves behind.
const AFTERWARDS: Duration = Duration::from_millis(100);

/// Player 2 has 100,000 results, and so has player 3.
const COMMANDS: &[&str] = &[
    "who all",
    "look #2",
    "code #2",
    "history #2",
    "players son",
    "matches",
    "standings 500 all",
    "debrief 500",
    "homework 2",
    "section",
    "section Lab 1",
    "section all",
    "assign hurkle 10 by friday",
    "due 3 monday for #5",
    "redo 2 for #5",
    "unassign 3",
    "say Eyes front",
    "start hurkle race 3 10m",
    "pause",
    "resume",
    "extend 1m",
    "end",
    "rename #2 to Bea",
    "reset #2",
    "kick #2",
    "kicked",
    "admit #2",
    "drop #6",
    "admit #6",
    "lock",
    "unlock",
    "chat off",
    "merge #7 into #8",
    "forget #2",
];

/// Each with the least that its reply can weigh, in bytes.
const DOWNLOADS: &[(&str, u64)] = &[
    ("slips", 2_000_000),
    ("marks?by=player&format=csv", 2_000_000),
    ("marks?by=player&format=xlsx", 1_000_000),
    ("marks?by=player&format=csv&match=500", 5_000),
    ("marks?by=game&format=csv&homework=1", 250),
    ("marks?by=game&format=csv", 50_000_000),
    ("marks?by=game&format=xlsx", 10_000_000),
    ("overview", 20),
    ("backup", 100_000_000),
];

const SUBCOMMANDS: &[&str] = &[
    "codes",
    "export --output marks.csv",
    "export --by player --output marks.xlsx",
    "export --into class.csv --column Homework --mark points --output filled.csv --force",
    "import class.csv --dry-run",
    "backup copy.db",
];

/// Plays Hurkle in a room of their own, and looks in the database as soon as a move is answered.
struct Mover {
    bot: Bot,
    database: Connection,
}

#[derive(Default)]
struct Moves {
    times: Vec<f64>,
    not_stored: usize,
}

impl Mover {
    fn arrive(server: &Process) -> Self {
        let bot = Bot::arrive(server.telnet, &["Mover", "create", "hurkle"]);
        Self { bot, database: open(&server.folder) }
    }

    /// Their latest result, and the moves of their open board. Every move changes one of those.
    fn stored(&self) -> (Option<i64>, Option<String>) {
        let sql = "SELECT (SELECT max(id) FROM results WHERE player_id = me.id),
                          (SELECT moves FROM solo_games WHERE player_id = me.id)
                   FROM open_players AS me WHERE name = 'Mover'";
        self.database.query_row(sql, [], |row| row.try_into()).unwrap()
    }

    fn play_until(&mut self, is_done: &AtomicBool) -> Moves {
        let mut moves = Moves::default();
        while !is_done.load(Ordering::Relaxed) {
            let before = self.stored();
            let reply = self.timed("0 0", &mut moves);
            if self.stored() == before {
                moves.not_stored += 1;
            }
            if reply.contains(r#""type":"result""#) {
                self.timed("hurkle", &mut moves);
            }
            thread::sleep(BETWEEN_MOVES);
        }
        moves
    }

    fn timed(&mut self, line: &str, moves: &mut Moves) -> String {
        let began = Instant::now();
        let reply = self.bot.ask(line);
        moves.times.push(milliseconds_since(began));
        reply
    }
}

/// Stops the player when it is dropped, so that a failed action ends the benchmark.
struct Stop<'a>(&'a AtomicBool);

impl Drop for Stop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

struct Table<'a> {
    server: &'a Process,
    mover: Mover,
    moves: usize,
    not_stored: usize,
    missed: usize,
    max_memory: f64,
}

impl Table<'_> {
    /// Prints one row.
    fn measure<T>(&mut self, what: &str, act: impl FnOnce() -> T) -> T {
        self.server.reset_peak_memory();
        let is_done = AtomicBool::new(false);
        let (returned, seconds, moves) = thread::scope(|scope| {
            let playing = scope.spawn(|| self.mover.play_until(&is_done));
            let stop = Stop(&is_done);
            let began = Instant::now();
            let returned = act();
            let seconds = began.elapsed().as_secs_f64();
            thread::sleep(AFTERWARDS);
            drop(stop);
            (returned, seconds, playing.join().unwrap())
        });
        let worst = most(&moves.times);
        let memory = self.server.peak_memory_kib() / 1024.0;
        let is_missed = worst > MAX_MOVE_MS || memory >= self.max_memory || moves.not_stored > 0;
        let verdict = if is_missed { "  missed" } else { "" };
        let Moves { times, not_stored } = moves;
        println!("  {what:44.44} {worst:8.1} {seconds:8.2} {memory:8.1} {not_stored:8}{verdict}");
        self.moves += times.len();
        self.not_stored += not_stored;
        self.missed += usize::from(is_missed);
        returned
    }
}

pub fn run() {
    let server = Process::hurklehall_in(term::database(), "info");
    let size = fs::metadata(server.folder.path().join("hurklehall.db")).unwrap().len() >> 20;
    check_that_every_command_is_measured(&server);
    println!("  a million results, 100,000 players, 2,000 students, 1,000 matches: {size} MiB");
    println!("  {:44} {:>8} {:>8} {:>8} {:>8}", "", "worst", "took,", "peak,", "moves");
    println!("  {:44} {:>8} {:>8} {:>8} {:>8}", "during", "move, ms", "seconds", "MiB", "unstored");
    let mover = Mover::arrive(&server);
    let mut table = Table {
        server: &server,
        mover,
        moves: 0,
        not_stored: 0,
        missed: 0,
        max_memory: MAX_MEMORY_MIB,
    };
    // A match needs somebody in the lobby.
    let _student = Bot::arrive(server.telnet, &["Ada"]);
    let mut teacher = Bot::arrive(server.telnet, &[&format!("teacher {KEY}")]);
    let page = Page::sign_in(&server);

    for line in COMMANDS {
        table.measure(line, || teacher.ask(line));
    }
    for &(route, least) in DOWNLOADS {
        let (_, length) = table.measure(route, || page.post(route, ""));
        assert!(length >= least, "{route} gave only {length} bytes");
    }
    for line in SUBCOMMANDS {
        let own =
            table.measure(&format!("hurklehall {line}"), || process::run(&server.folder, line));
        println!("    which itself took {:.1} MiB", own / 1024.0);
    }
    uploads(&mut table, &page);
    removals(&mut table, &mut teacher);
    at_the_limits(&mut table, &page);

    let Table { moves, not_stored, missed, .. } = table;
    println!("  {missed} rows missed {MAX_MOVE_MS} ms or their memory, in {moves} moves");
    assert_eq!(not_stored, 0, "moves were answered before they were stored");
}

fn check_that_every_command_is_measured(server: &Process) {
    let students = usages(server, "");
    for usage in usages(server, &format!("teacher {KEY}")) {
        let word = usage.split(' ').next();
        let is_measured = COMMANDS.iter().any(|line| line.split(' ').next() == word);
        assert!(is_measured || students.contains(&usage), "`{usage}` is not measured");
    }
}

fn uploads(table: &mut Table<'_>, page: &Page) {
    const DROPPING: &str = "class-list?import=true&drop_missing=true&all_sections=true";
    let large = class_list(LARGE_LIST);
    let usual = class_list(STUDENTS);
    for (what, route, file) in [
        ("fill a gradebook of 2,000", "gradebook?column=Homework&homework=2&out_of=10", &usual),
        ("preview a list of 10,000", "class-list", &large),
        ("import it", "class-list?import=true", &large),
        ("import it again", "class-list?import=true", &large),
        ("fill a gradebook of 10,000", "gradebook?column=Homework&mark=points", &large),
        ("import 2,000, and drop the rest", DROPPING, &usual),
    ] {
        table.measure(what, || page.post(route, file));
    }
}

/// Each upload is sent twice at once.
fn at_the_limits(table: &mut Table<'_>, page: &Page) {
    table.max_memory = MAX_MEMORY_AT_LIMITS_MIB;
    let file = largest_workbook("Lab");
    let moved = largest_workbook("Set");
    for (what, route, file) in [
        ("import the largest workbook, twice", "class-list?import=true", &file),
        ("fill it, twice", "gradebook?column=Homework&mark=points", &file),
        ("change all its students, twice", "class-list?import=true", &moved),
    ] {
        table.measure(what, || {
            thread::scope(|scope| {
                scope.spawn(|| page.post(route, file));
                page.post(route, file);
            });
        });
    }
    println!("    after which the server keeps {:.1} MiB", table.server.memory_kib() / 1024.0);
}

/// It has the most rows and cells that a file may, and nearly the most bytes of details.
fn largest_workbook(section: &str) -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["Name", "Student ID", "Email", "Section", "Homework"]).unwrap();
    sheet.write_row(0, 5, (1..=15).map(|number| format!("Quiz {number}"))).unwrap();
    let long = "x".repeat(65);
    for row in 1..21_000 {
        let name = format!("Large {row} {long}");
        let id = (500_000 + row).to_string();
        let email = format!("{long}{row}@school.example");
        sheet
            .write_row(row, 0, [name, id, email, format!("{section} {}", 1000 + row / 100)])
            .unwrap();
        sheet.write_row(row, 4, [7; 16]).unwrap();
    }
    book.save_to_buffer().unwrap()
}

/// Each is timed until the database has no more to do for it.
fn removals(table: &mut Table<'_>, teacher: &mut Bot) {
    const ERASED: &str = "is erased";
    let database = open(&table.server.folder);
    table.measure("merge 100,000 results", || {
        teacher.ask("merge #3 into #4");
        let mut left = database.prepare("SELECT 1 FROM results WHERE player_id = 3").unwrap();
        while left.exists([]).unwrap() {
            thread::sleep(AFTERWARDS);
        }
    });
    for (what, player) in [("forget a student", 9), ("forget 100,000 results", 2)] {
        table.measure(what, || {
            if !teacher.ask(&format!("forget #{player} confirm")).contains(ERASED) {
                teacher.read_through(ERASED);
            }
        });
    }
    table.measure("forget while another program reads", || {
        database.execute_batch("BEGIN; SELECT count(*) FROM players").unwrap();
        assert!(!teacher.ask("forget #10 confirm").contains(ERASED));
        thread::sleep(Duration::from_secs(2));
        database.execute_batch("ROLLBACK").unwrap();
        teacher.read_through(ERASED);
    });
}
