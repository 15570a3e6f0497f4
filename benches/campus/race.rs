//! Hurkle races, with the projector and the teacher's page open.

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tokio_tungstenite::tungstenite::{self, Message};

use crate::crowd::Crowd;
use crate::figures::{RUNS, compare, median, milliseconds_since};
use crate::games::Hurkler;
use crate::page::Page;
use crate::process::{KEY, Process};

/// How often the teacher's page asks who is here.
const REFRESH: Duration = Duration::from_millis(1500);

/// Counts the times that the projector is redrawn, until the server ends.
fn open_projector(server: &Process) -> JoinHandle<usize> {
    let (mut page, _) =
        tungstenite::connect(format!("ws://{}/ws?board=lobby", server.web)).unwrap();
    thread::spawn(move || std::iter::from_fn(|| page.read().ok()).count())
}

/// Does what the teacher's page does, and counts its lists of the class, until the server ends.
fn open_teachers_page(server: &Process) -> JoinHandle<usize> {
    let url = format!("ws://{}/ws?teacher", server.web).parse().unwrap();
    let request = tungstenite::ClientRequestBuilder::new(url).with_sub_protocol("teacher");
    let request = request.with_sub_protocol(Page::sign_in(server).token);
    let (mut page, _) = tungstenite::connect(request).unwrap();
    let mut ask = move |line: &str, kind: &str| {
        page.send(Message::text(line)).ok()?;
        let kind = format!(r#""type":"{kind}""#);
        std::iter::from_fn(|| page.read().ok())
            .find(|frame| frame.to_text().unwrap().contains(&kind))
    };
    thread::spawn(move || {
        let mut refreshes = 0;
        while ask("who all", "who").is_some() && ask("kicked", "kicked").is_some() {
            refreshes += 1;
            thread::sleep(REFRESH);
        }
        refreshes
    })
}

fn gather(server: &Process, players: usize) -> (Crowd, Crowd) {
    let mut teacher = Crowd::arrive(server.telnet, 1);
    let mut crowd = Crowd::arrive(server.telnet, players);
    teacher.all_say(&format!("teacher {KEY}"));
    crowd.all_say("");
    (teacher, crowd)
}

/// Server CPU for each move, in microseconds, over as many races as make 20,000 boards, or one.
fn race(players: usize, boards: usize) -> f64 {
    let server = Process::hurklehall();
    let pages = [open_projector(&server), open_teachers_page(&server)];
    let (mut teacher, mut crowd) = gather(&server, players);

    let cpu = server.cpu();
    let mut moves = 0;
    for _ in 0..20_000_usize.div_ceil(players * boards) {
        teacher.all_say(&format!("start hurkle race {boards}"));
        crowd.all_read("type play to enter");
        let mut hurklers = vec![Hurkler::default(); players];
        let trips = crowd.play(|player, reply| hurklers[player].next("play", reply));
        // Each player's `play` is no move.
        moves += trips - players;
        assert!(hurklers.iter().all(|hurkler| hurkler.found == boards));
        teacher.all_read("Final standings");
        crowd.all_read("Final standings");
    }
    let cpu_us = (server.cpu() - cpu).as_secs_f64() * 1e6 / moves as f64;
    drop(server);
    for page in pages {
        assert!(page.join().unwrap() > 1, "a page was not redrawn");
    }
    cpu_us
}

pub fn run() {
    for (players, boards) in [(1000, 20), (10_000, 5)] {
        let mut large = Vec::new();
        let mut small = Vec::new();
        for _ in 0..RUNS {
            large.push(race(players, boards));
            small.push(race(100, boards));
        }
        let what = format!("CPU µs per move, race of {players} over {boards} boards");
        compare(&what, &large, "race of 100", &small);
    }
}

/// From starting the program, after a kill in a race of 10,000, until a player has their board.
pub fn restart() {
    let server = Process::hurklehall();
    let mut ada = Crowd::arrive(server.telnet, 1);
    ada.all_say("Ada");
    let (mut teacher, mut crowd) = gather(&server, 9_999);
    teacher.all_say("start hurkle race 5");
    crowd.all_read("type play to enter");
    ada.all_read("type play to enter");
    for line in ["play", "0 0", "4 4"] {
        crowd.all_say(line);
        ada.all_say(line);
    }
    let folder = server.folder.clone();
    drop(server);
    let code = crate::history::first_code(&folder, "open_players");

    let mut times = Vec::new();
    for _ in 0..RUNS {
        let began = Instant::now();
        let server = Process::hurklehall_in(folder.clone(), "info");
        let mut ada = Crowd::arrive(server.telnet, 1);
        ada.all_say_each(&["Ada", &code]);
        ada.all_read("is paused, because the server was restarted");
        times.push(milliseconds_since(began));
    }
    println!("  restart with a race of 10,000: {:.0} ms", median(&times));
}
