//! Start-up, `history` and `scores`, with a million stored results.

use std::time::Instant;

use crate::crowd::Crowd;
use crate::process::Process;
use crate::{RUNS, median};

/// One real result is copied for 100,000 players. Its owner keeps a tenth of the copies and has
/// the worst total, which is the most work for both commands.
const MULTIPLY: &str = "
    BEGIN;
    CREATE TEMP TABLE n AS WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n LIMIT 999999) SELECT i FROM n;
    INSERT INTO players SELECT i, 'Player ' || i, 'player ' || i, code, display, 0 FROM n, players WHERE i <= 100000;
    INSERT INTO results
        SELECT i, iif(i % 10 = 0, 1, 1 + i / 10), game, i / 1000, board, mode, ranked, bot, ending, points,
               tiebreak, moves_made, guesses, ignored_hints, seeker, layout, moves, finished_at
        FROM n, (SELECT * FROM results LIMIT 1);
    INSERT INTO totals SELECT i, 'hurkle', 0, 1 + i % 20, -30 - i % 17, 10 FROM n WHERE i <= 100000;
    COMMIT;";

fn milliseconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64() * 1e3
}

pub fn run() {
    let server = Process::hurklehall();
    let mut ada = Crowd::arrive(server.telnet, 1);
    ["Ada", "hurkle", "menu"].into_iter().for_each(|line| ada.all_say(line));
    let folder = server.folder.clone();
    drop(server);
    let database = rusqlite::Connection::open(folder.path().join("hurklehall.db")).unwrap();
    database.execute_batch(MULTIPLY).unwrap();
    let ask = |sql| database.query_row(sql, [], |row| row.get::<_, String>(0)).unwrap();
    let (results, code) =
        (ask("SELECT count(*) || '' FROM results"), ask("SELECT code FROM players"));
    drop(database);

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
        "  {results} results: start-up {start_up:.1} ms, history {history:.1} ms, scores {scores:.1} ms, target under 100"
    );

    let mut bob = Crowd::arrive(server.telnet, 1);
    ["Bob", "treasure quick"].into_iter().for_each(|line| bob.all_say(line));
    let mut moves: Vec<f64> = std::thread::scope(|scope| {
        let asker = scope.spawn(|| (0..200).for_each(|_| ada.all_say("scores")));
        std::iter::from_fn(|| (!asker.is_finished()).then(|| milliseconds(|| bob.all_say("1"))))
            .collect()
    });
    moves.sort_by(f64::total_cmp);
    let (middle, high) = (moves[moves.len() / 2], moves[moves.len() * 99 / 100]);
    println!(
        "  another player's move while scores runs in a loop: median {middle:.2} ms, 99th percentile {high:.2} ms"
    );
}
