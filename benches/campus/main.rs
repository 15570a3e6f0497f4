//! The benchmark: the real binary, beside a bare line server. It reads `/proc`, so it needs Linux.
//!
//! `cargo bench` runs every part, and `cargo bench -- NAME` one of them.

mod crowd;
mod fairness;
mod floor;
mod games;
mod history;
mod process;

use std::time::{Duration, Instant};

use tokio_tungstenite::tungstenite;

use crate::crowd::Crowd;
use crate::games::{Hurkler, TreasureScript};
use crate::process::{KEY, Process};

const RUNS: usize = 5;
const RUN_TIME: Duration = Duration::from_secs(3);

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    if wanted == ["floor"] {
        return floor::serve();
    }
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|word| word == "--bench") {
        return;
    }
    let parts: [(&str, fn()); 7] = [
        ("trips", round_trips),
        ("memory", idle_memory),
        ("race", races),
        ("churn", churn),
        ("history", history::run),
        ("fairness", fairness::run),
        ("loops", fairness::reconnect_loops),
    ];
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}");
            part();
        }
    }
}

fn median(figures: impl IntoIterator<Item = f64>) -> f64 {
    let mut figures: Vec<f64> = figures.into_iter().collect();
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// Prints the medians of pairs of figures, and the median and range of their ratios.
fn compare(what: &str, against: &str, target: &str, pairs: &[(f64, f64)]) {
    let (ours, theirs) =
        (median(pairs.iter().map(|pair| pair.0)), median(pairs.iter().map(|pair| pair.1)));
    let ratios = pairs.iter().map(|(ours, theirs)| ours / theirs);
    let (least, most) =
        (ratios.clone().fold(f64::MAX, f64::min), ratios.clone().fold(0.0, f64::max));
    let ratio = median(ratios);
    println!(
        "  {what}: {ours:.1}; {against}: {theirs:.1}; ratio {ratio:.2} ({least:.2} to {most:.2}), target {target}"
    );
}

struct Trips {
    arrival_ms: f64,
    cpu_us: f64,
    per_second: f64,
}

/// Every player plays the handout's Treasure Hunt, over and over, as fast as it is answered.
fn trips(server: &Process, players: usize, script: &TreasureScript) -> Trips {
    let began = Instant::now();
    let mut crowd = Crowd::arrive(server.telnet, players);
    let arrival_ms = began.elapsed().as_secs_f64() * 1e3;
    crowd.all_say("");

    let (mut places, began, cpu) = (vec![None; players], Instant::now(), server.cpu());
    let trips = crowd.play(|player, reply| {
        let line = script.next(&mut places[player], server.is_hurklehall.then_some(reply));
        (began.elapsed() < RUN_TIME).then(|| line.to_owned())
    }) as f64;
    let cpu_us = (server.cpu() - cpu).as_secs_f64() * 1e6 / trips;
    Trips { arrival_ms, cpu_us, per_second: trips / began.elapsed().as_secs_f64() }
}

fn round_trips() {
    let script = TreasureScript::new();
    let run = |server: Process, players| trips(&server, players, &script);
    let runs: Vec<[Trips; 3]> = (0..RUNS)
        .map(|_| {
            [
                run(Process::floor(), 1000),
                run(Process::hurklehall(), 1000),
                run(Process::hurklehall(), 10_000),
            ]
        })
        .collect();
    let pairs = |ours: usize, figure: fn(&Trips) -> f64| -> Vec<_> {
        runs.iter().map(|run| (figure(&run[ours]), figure(&run[ours - 1]))).collect()
    };
    compare(
        "CPU µs per round trip, 1,000 players",
        "floor",
        "at most 2",
        &pairs(1, |run| run.cpu_us),
    );
    compare(
        "thousand round trips a second",
        "floor",
        "at least 0.6",
        &pairs(1, |run| run.per_second / 1e3),
    );
    compare(
        "CPU µs per round trip, 10,000 players",
        "1,000",
        "at most 1.5",
        &pairs(2, |run| run.cpu_us),
    );
    compare("ms to greet 1,000 arrivals", "floor", "at most 3", &pairs(1, |run| run.arrival_ms));
}

fn idle_memory() {
    let server = Process::hurklehall();
    let before = server.memory_kib();
    let mut crowd = Crowd::arrive(server.telnet, 10_000);
    crowd.all_say("");
    let each = (server.memory_kib() - before) / 10_000.0;
    println!(
        "  empty: {:.1} MiB; each of 10,000 named connections: {each:.2} KiB, target at most 4",
        before / 1024.0
    );

    let cpu = server.cpu();
    std::thread::sleep(RUN_TIME);
    println!(
        "  CPU while they are idle: {:.1}% of a core",
        100.0 * (server.cpu() - cpu).div_duration_f64(RUN_TIME)
    );
}

/// Server CPU for each move, in microseconds, over 20,000 boards.
fn race(players: usize) -> f64 {
    let server = Process::hurklehall();
    let (mut projector, _) =
        tungstenite::connect(format!("ws://{}/ws?board=lobby", server.web)).unwrap();
    let watcher = std::thread::spawn(move || std::iter::from_fn(|| projector.read().ok()).count());
    let (mut teacher, mut crowd) =
        (Crowd::arrive(server.telnet, 1), Crowd::arrive(server.telnet, players));
    teacher.all_say(&format!("teacher {KEY}"));
    crowd.all_say("");

    let (cpu, mut moves) = (server.cpu(), 0);
    for _ in 0..1000 / players {
        teacher.all_say("start hurkle race 20");
        crowd.all_read("type play to enter");
        let mut hurklers = vec![Hurkler::default(); players];
        moves += crowd.play(|player, reply| hurklers[player].next("play", reply)) - players;
        assert!(hurklers.iter().all(|hurkler| hurkler.found == 20));
        teacher.all_read("Final standings");
        crowd.all_read("Final standings");
    }
    let cpu_us = (server.cpu() - cpu).as_secs_f64() * 1e6 / moves as f64;
    drop(server);
    assert!(watcher.join().unwrap() > 2, "the projector was not redrawn");
    cpu_us
}

fn races() {
    let pairs: Vec<_> = (0..RUNS).map(|_| (race(1000), race(100))).collect();
    compare("CPU µs per move, race of 1,000", "race of 100", "at most 1.5", &pairs);
}

/// Sessions come in waves. Three in four win a Hurkle and leave; the fourth drops in mid-game.
fn churn() {
    const WAVE: usize = 1000;
    let server = Process::hurklehall_logging("info,hurklehall::server=debug");
    for sessions in (WAVE..=400_000).step_by(WAVE) {
        let mut crowd = Crowd::arrive(server.telnet, WAVE);
        crowd.all_say("");
        let mut hurklers = vec![Hurkler::default(); WAVE];
        crowd.play(|player, reply| {
            hurklers[player].next("hurkle", reply).filter(|_| player % 4 > 0 || reply.is_empty())
        });
        drop(crowd);
        if sessions % 50_000 == 0 {
            std::thread::sleep(Duration::from_secs(1));
            let (memory, tasks, descriptors) =
                (server.memory_kib() / 1024.0, server.tasks(), server.descriptors());
            println!(
                "  after {sessions:>6} sessions: {memory:.1} MiB, {tasks} tasks, {descriptors} descriptors"
            );
        }
    }
}
