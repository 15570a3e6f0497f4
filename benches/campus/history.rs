//! Start-up, `history` and `scores`, with a million stored results.

use std::rc::Rc;

use tempfile::TempDir;

use crate::crowd::Crowd;
use crate::figures::{RUNS, median, milliseconds};
use crate::process::Process;

/// One real result is copied for 100,000 players. Its owner keeps a tenth of the copies and has
/// the worst total, which is the most work for both commands.
const MULTIPLY: &str = "
    BEGIN;
    CREATE TEMP TABLE n AS WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n LIMIT 999999) SELECT i FROM n;
    INSERT INTO players SELECT i, 'Player ' || i, 'player ' || i, code, display, 0 FROM n, players WHERE i <= 100000;
    INSERT INTO results
        SELECT i, iif(i % 10 = 0, 1, 1 + i / 10), game, i / 1000, board, mode, ranked, bot, ending, points,
               tiebreak, moves_made, guesses, ignored_hints, seeker, layout, moves, finished_at,
               size, NULL, 0
        FROM n, (SELECT * FROM results LIMIT 1);
    INSERT INTO totals SELECT i, 'hurkle', 0, 1 + i % 20, -30 - i % 17, 10 FROM n WHERE i <= 100000;
    COMMIT;";

fn open(folder: &TempDir) -> rusqlite::Connection {
    rusqlite::Connection::open(folder.path().join("hurklehall.db")).unwrap()
}

/// The rejoin code of the first player in a table.
pub fn first_code(folder: &TempDir, table: &str) -> String {
    open(folder).query_row(&format!("SELECT code FROM {table}"), [], |row| row.get(0)).unwrap()
}

/// A folder whose database has a million results, and the rejoin code of Ada there.
pub fn with_many_results() -> (Rc<TempDir>, String) {
    let server = Process::hurklehall();
    let mut ada = Crowd::arrive(server.telnet, 1);
    ["Ada", "hurkle", "menu"].into_iter().for_each(|line| ada.all_say(line));
    let folder = server.folder.clone();
    drop(server);
    open(&folder).execute_batch(MULTIPLY).unwrap();
    let code = first_code(&folder, "players");
    (folder, code)
}

pub fn run() {
    let (folder, code) = with_many_results();
    let start = || Process::hurklehall_in(folder.clone(), "info");
    let start_up = median((0..RUNS).map(|_| milliseconds(|| drop(start()))));
    let server = start();
    let mut ada = Crowd::arrive(server.telnet, 1);
    ["Ada", &code].into_iter().for_each(|line| ada.all_say(line));
    let [history, scores] =
        [("history", "Your latest games"), ("scores", "100000  Ada")].map(|(line, expected)| {
            let slowest = (0..RUNS).map(|_| milliseconds(|| ada.all_say(line))).fold(0.0, f64::max);
            ada.all_read(expected);
            slowest
        });
    println!(
        "  A million results: start-up {start_up:.1} ms, history {history:.1} ms, scores {scores:.1} ms, target under 100"
    );
}
