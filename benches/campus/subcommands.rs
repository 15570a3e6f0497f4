//! How long each subcommand takes, at the usual size and at ten times that.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::crowd::Bot;
use crate::figures::milliseconds;
use crate::history::{first_code, open};
use crate::process::{self, KEY, Process};
use crate::term::class_list;

const STUDENTS: usize = 200;
const SUBMISSIONS: usize = 30;
const BOARDS: usize = 500;
const PROGRAMS: [(&str, &str); 2] = [
    ("treasure", include_str!("../../tests/programs/treasure_hunt.c")),
    ("hurkle", include_str!("../../tests/programs/hurkle.c")),
];

/// Each student gets a hundred copies of the one real result, of which ten are homework.
const MULTIPLY: &str = "
    CREATE TEMP TABLE copies AS
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 100)
        SELECT results.*, players.id AS student, i FROM n, players, results;
    UPDATE copies SET id = NULL, player_id = student, board = i;
    UPDATE copies SET homework_id = NULL WHERE i > 10;
    ALTER TABLE copies DROP COLUMN student;
    ALTER TABLE copies DROP COLUMN i;
    DELETE FROM results;
    INSERT INTO results SELECT * FROM copies;";

pub fn run() {
    for scale in [1, 10] {
        let folder = process::folder();
        let students = STUDENTS * scale;
        fs::write(folder.path().join("class.csv"), class_list(students)).unwrap();
        time(&folder, &format!("{students} students"), "import class.csv");
        do_homework(Process::hurklehall_in(folder.clone(), "info"));
        open(&folder).execute_batch(MULTIPLY).unwrap();
        for line in [
            "export --output games.csv",
            "export --by player --output marks.xlsx",
            "export --homework 1 --into class.csv --column Homework --out-of 9 --output full.csv",
        ] {
            time(&folder, &format!("{} results", 100 * students), line);
        }
        bot(&folder, BOARDS * scale);
        for (game, source) in PROGRAMS {
            mark(&folder, game, source, SUBMISSIONS * scale);
        }
    }
}

fn time(folder: &TempDir, size: &str, line: &str) {
    let mut peak_kib = 0.0;
    let took = milliseconds(|| peak_kib = process::run(folder, line));
    println!("  {line:44.44} {size:>16} {took:8.0} ms {:6.1} MiB", peak_kib / 1024.0);
}

/// One student plays one board.
fn do_homework(server: Process) {
    let code = first_code(&server.folder, "players");
    Bot::arrive(server.telnet, &[&format!("teacher {KEY}"), "assign hurkle 10 by tomorrow"]);
    let mut student = Bot::arrive(server.telnet, &["100000", &code, "homework 1"]);
    while !student.ask("0 0").contains(r#""type":"result""#) {}
}

fn bot(folder: &TempDir, boards: usize) {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/hurkle.c");
    let compiled = Command::new("cc").args([source, "-o", "bot"]).current_dir(folder).status();
    assert!(compiled.unwrap().success());
    time(folder, &format!("{boards} boards"), &format!("bot hurkle --boards {boards} -- ./bot"));
}

/// Every submission is correct, and no two are the same.
fn mark(folder: &TempDir, game: &str, source: &str, submissions: usize) {
    fs::create_dir(folder.path().join(game)).unwrap();
    for number in 0..submissions {
        let own = format!("{source}\nint student_{number}(void);\n");
        fs::write(folder.path().join(format!("{game}/s{number}.c")), own).unwrap();
    }
    time(folder, "1 program", &format!("check {game} -- {game}/s0.c"));
    time(
        folder,
        &format!("{submissions} programs"),
        &format!("mark {game} {game} --output {game}.csv"),
    );
}
