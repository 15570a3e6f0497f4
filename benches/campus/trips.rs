//! The cost of a line and its reply, under full load and alone.

use std::time::Instant;

use crate::crowd::Crowd;
use crate::figures::{RUN_TIME, RUNS, compare, median, milliseconds};
use crate::games::{HurkleScript, Hurkler, Script, TreasureScript};
use crate::process::Process;

struct Trips {
    arrival_ms: f64,
    cpu_us: f64,
    thousands_a_second: f64,
}

/// Every player follows the script, over and over, as fast as it is answered.
fn trips(server: &Process, players: usize, script: &impl Script) -> Trips {
    let began = Instant::now();
    let mut crowd = Crowd::arrive(server.telnet, players);
    let arrival_ms = began.elapsed().as_secs_f64() * 1e3;
    crowd.all_say("");

    let (mut places, began, cpu) = (vec![None; players], Instant::now(), server.cpu());
    let trips = crowd.play(|player, reply| {
        let line = script.next(&mut places[player], server.is_hurklehall.then_some(reply));
        (began.elapsed() < RUN_TIME).then(|| line.to_owned())
    }) as f64;
    Trips {
        arrival_ms,
        cpu_us: (server.cpu() - cpu).as_secs_f64() * 1e6 / trips,
        thousands_a_second: trips / began.elapsed().as_secs_f64() / 1e3,
    }
}

pub fn under_load() {
    let treasure = TreasureScript::new();
    let run = |_| {
        let floor = trips(&Process::floor(), 1000, &treasure);
        let hunting = trips(&Process::hurklehall(), 1000, &treasure);
        let guessing = trips(&Process::hurklehall(), 1000, &HurkleScript);
        [floor, hunting, guessing, trips(&Process::hurklehall(), 10_000, &treasure)]
    };
    let runs: Vec<[Trips; 4]> = (0..RUNS).map(run).collect();
    let [floor, hunting, guessing, crowded] = [0, 1, 2, 3];
    let pairs = |ours: usize, theirs: usize, figure: fn(&Trips) -> f64| -> Vec<_> {
        runs.iter().map(|run| (figure(&run[ours]), figure(&run[theirs]))).collect()
    };
    for (game, ours, most_cpu, least_rate) in
        [("Treasure Hunt", hunting, 2.0, 0.55), ("Hurkle", guessing, 3.0, 0.4)]
    {
        let what = format!("CPU µs per round trip, 1,000 playing {game}");
        compare(
            &what,
            "floor",
            &format!("at most {most_cpu}"),
            &pairs(ours, floor, |it| it.cpu_us),
        );
        let rates = pairs(ours, floor, |it| it.thousands_a_second);
        compare(
            "thousand round trips a second",
            "floor",
            &format!("at least {least_rate}"),
            &rates,
        );
    }
    let costs = pairs(crowded, hunting, |it| it.cpu_us);
    compare("CPU µs per round trip, 10,000 playing", "1,000", "at most 1.5", &costs);
    let arrivals = pairs(hunting, floor, |it| it.arrival_ms);
    compare("ms to greet 1,000 arrivals", "floor", "at most 3", &arrivals);
}

/// One player's moves on an empty server, beside a bare commit of one row to the same disk.
pub fn alone() {
    let server = Process::hurklehall();
    let mut player = Crowd::arrive(server.telnet, 1);
    player.all_say("Ada");
    let (mut moves, mut last_moves) = (Vec::new(), Vec::new());
    for _ in 0..300 {
        let (mut hurkler, mut reply) =
            (Hurkler::default(), player.reply_to("hurkle", ": ").to_owned());
        while let Some(line) = hurkler.next("", &reply) {
            let took = milliseconds(|| player.all_say(&line));
            reply = player.latest().to_owned();
            if reply.contains("Result saved") { &mut last_moves } else { &mut moves }.push(took);
        }
    }
    let database = rusqlite::Connection::open(server.folder.path().join("bare.db")).unwrap();
    database.execute_batch("PRAGMA journal_mode = WAL; CREATE TABLE bare (value)").unwrap();
    for (what, times, level) in [("a move", moves, "NORMAL"), ("a last move", last_moves, "FULL")] {
        database.pragma_update(None, "synchronous", level).unwrap();
        let insert = || database.execute_batch("INSERT INTO bare VALUES (1)").unwrap();
        let (ours, commit) = (median(times), median((0..300).map(|_| milliseconds(insert))));
        println!(
            "  {what}: {ours:.2} ms; its kind of commit: {commit:.2} ms; target at most 2 more"
        );
    }
}
