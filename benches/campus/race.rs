//! Hurkle races, with the projector and the teacher's page open.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tokio_tungstenite::tungstenite::{self, Message};

use crate::crowd::Crowd;
use crate::figures::{RUNS, compare, median, milliseconds};
use crate::games::Hurkler;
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
    let (mut http, mut reply) = (TcpStream::connect(&server.web).unwrap(), String::new());
    let length = KEY.len();
    write!(http, "POST /teach/sign-in HTTP/1.0\r\nContent-Length: {length}\r\n\r\n{KEY}").unwrap();
    http.read_to_string(&mut reply).unwrap();
    let body: serde_json::Value =
        serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap();
    let (mut page, _) = tungstenite::connect(format!("ws://{}/ws?teacher", server.web)).unwrap();
    page.send(Message::text(body["token"].as_str().unwrap())).unwrap();
    let mut ask = move |line: &str, kind: &str| {
        page.send(Message::text(line)).ok()?;
        let kind = format!(r#""type":"{kind}""#);
        std::iter::from_fn(|| page.read().ok())
            .find(|frame| frame.to_text().unwrap().contains(&kind))
    };
    thread::spawn(move || {
        let refresh = || ask("who all", "who").and(ask("kicked", "kicked"));
        std::iter::from_fn(refresh).inspect(|_| thread::sleep(REFRESH)).count()
    })
}

fn gather(server: &Process, players: usize) -> (Crowd, Crowd) {
    let (mut teacher, mut crowd) =
        (Crowd::arrive(server.telnet, 1), Crowd::arrive(server.telnet, players));
    teacher.all_say(&format!("teacher {KEY}"));
    crowd.all_say("");
    (teacher, crowd)
}

/// Server CPU for each move, in microseconds, over as many races as make 20,000 boards, or one.
fn race(players: usize, boards: usize) -> f64 {
    let server = Process::hurklehall();
    let pages = [open_projector(&server), open_teachers_page(&server)];
    let (mut teacher, mut crowd) = gather(&server, players);

    let (cpu, mut moves) = (server.cpu(), 0);
    for _ in 0..20_000_usize.div_ceil(players * boards) {
        teacher.all_say(&format!("start hurkle race {boards}"));
        crowd.all_read("type play to enter");
        let mut hurklers = vec![Hurkler::default(); players];
        moves += crowd.play(|player, reply| hurklers[player].next("play", reply)) - players;
        assert!(hurklers.iter().all(|hurkler| hurkler.found == boards));
        teacher.all_read("Final standings");
        crowd.all_read("Final standings");
    }
    let cpu_us = (server.cpu() - cpu).as_secs_f64() * 1e6 / moves as f64;
    drop(server);
    assert!(pages.into_iter().all(|page| page.join().unwrap() > 1), "a page was not redrawn");
    cpu_us
}

pub fn run() {
    for (players, boards) in [(1000, 20), (10_000, 5)] {
        let pairs: Vec<_> = (0..RUNS).map(|_| (race(players, boards), race(100, boards))).collect();
        let what = format!("CPU µs per move, race of {players} over {boards} boards");
        compare(&what, "race of 100", "at most 1.5", &pairs);
    }
}

/// From starting the program, after it was killed in a race of 10,000, until a player has their board.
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

    let times = (0..RUNS).map(|_| {
        let mut server = None;
        milliseconds(|| {
            let server = server.insert(Process::hurklehall_in(folder.clone(), "info"));
            let mut ada = Crowd::arrive(server.telnet, 1);
            ["Ada", &code].into_iter().for_each(|line| ada.all_say(line));
            ada.all_read("is paused, because the server was restarted");
        })
    });
    println!("  restart with a race of 10,000: {:.0} ms, target at most 1,000", median(times));
}
