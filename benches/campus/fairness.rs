//! One player's moves and sign-ins, while 200 connections loop each command in turn.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::crowd::Crowd;
use crate::figures::{median, milliseconds};
use crate::history::with_many_results;
use crate::process::{KEY, Process};

const LOOPERS: usize = 200;
const RUN_TIME: Duration = Duration::from_millis(1500);

/// Every command that `help` lists for a teacher, with its blanks filled in, and whether a student
/// may use it. So a new command is measured without being added here.
fn commands(server: &Process) -> Vec<(String, bool)> {
    let usages = |first: &str| -> Vec<String> {
        let mut asker = Crowd::arrive(server.telnet, 1);
        asker.all_say(first);
        asker.all_say("create");
        let reply = asker.reply_to("json\r\nhelp\r\ntext", "> ");
        let help: serde_json::Value =
            serde_json::from_str(reply.lines().find(|line| line.contains("\"help\"")).unwrap())
                .unwrap();
        help["commands"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["usage"].as_str().unwrap().to_owned())
            .collect()
    };
    let (teachers, students) = (usages(&format!("teacher {KEY}")), usages(""));
    let fill = |word: &str| {
        match word {
            "N" | "BOARDS" => "1",
            "NEW" => "Bea",
            "WHEN" => "friday",
            "NAME" | "OTHER" => "#2",
            "CODE" => "lobby",
            "TEXT" => "Are we there yet?",
            "GAME" => "hurkle",
            "TIME" => "1m",
            "on|off" => "on",
            "plain|color|words" => "color",
            optional if optional.starts_with('[') || optional.ends_with(']') => "",
            other => other,
        }
        .to_owned()
    };
    let line =
        |usage: &String| usage.split(' ').map(fill).collect::<Vec<_>>().join(" ").trim().to_owned();
    let listed = teachers.iter().map(|usage| (line(usage), students.contains(usage)));
    listed.chain([(format!("teacher {KEY}"), true)]).collect()
}

/// Sends a line whenever anything arrives, and connects again if it is closed.
fn keep_sending(address: SocketAddr, opening: &str, line: &str, is_done: &AtomicBool) {
    let mut buffer = vec![0; 1 << 16];
    while !is_done.load(Ordering::Relaxed) {
        let mut stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
        stream.set_write_timeout(Some(Duration::from_millis(200))).unwrap();
        let mut is_open = stream.write_all(opening.as_bytes()).is_ok();
        while is_open && !is_done.load(Ordering::Relaxed) {
            match stream.read(&mut buffer) {
                Ok(0) => is_open = false,
                Ok(_) => _ = stream.write_all(line.as_bytes()),
                Err(_) => {}
            }
        }
    }
}

/// The times of moves and of sign-ins, in milliseconds.
fn measure(server: &Process, code: &str, line: &str, is_for_students: bool) -> [Vec<f64>; 2] {
    let mut host = Crowd::arrive(server.telnet, 1);
    host.all_say(&format!("teacher {KEY}"));
    let room = host.reply_to("create", "> ");
    let room = &room.split_once("join ").unwrap().1[..4];
    let mut player = Crowd::arrive(server.telnet, 1);
    ["", "treasure quick"].into_iter().for_each(|line| player.all_say(line));

    let name = if is_for_students { String::new() } else { format!("teacher {KEY}") };
    // Each looper has a result, so that it has a rank and something to replay.
    let opening = format!("{name}\nhurkle\nmenu\njoin {room}\n");
    let address = server.telnet;
    let (is_done, line) = (AtomicBool::new(false), format!("{line}\n"));
    std::thread::scope(|scope| {
        for _ in 0..LOOPERS {
            scope.spawn(|| keep_sending(address, &opening, &line, &is_done));
        }
        let (mut moves, mut sign_ins, began) = (Vec::new(), Vec::new(), Instant::now());
        while began.elapsed() < RUN_TIME {
            if moves.len() == 20 {
                host.all_say("start hurkle race 3 1h");
            }
            moves.push(milliseconds(|| player.all_say("1")));
            let mut ada = Crowd::arrive(server.telnet, 1);
            sign_ins.push(milliseconds(|| {
                ["Ada", code].into_iter().for_each(|line| ada.all_say(line))
            }));
            std::thread::sleep(Duration::from_millis(5));
        }
        is_done.store(true, Ordering::Relaxed);
        host.all_say("unlock");
        [moves, sign_ins]
    })
}

pub fn run() {
    let (folder, code) = with_many_results();
    let start = || Process::hurklehall_in(folder.clone(), "info");
    println!("  ms, with 100,000 names stored; targets: median at most 25, worst at most 250");
    println!("  {:32} {:>17} {:>17}", "200 connections loop", "move", "sign-in");
    let commands = commands(&start());
    for (line, is_for_students) in commands {
        let times = measure(&start(), &code, &line, is_for_students);
        let [moves, sign_ins] = times.map(|times| {
            let (middle, worst) = (median(times.clone()), times.into_iter().fold(0.0, f64::max));
            format!(
                "{middle:7.2} {worst:7.1} {}",
                if middle > 25.0 || worst > 250.0 { '!' } else { ' ' }
            )
        });
        println!("  {:32} {moves} {sign_ins}", line.replace(KEY, "KEY"));
    }
}

/// The most memory that a server takes while a bot makes 60,000 names, each of which types these
/// lines and drops.
pub fn reconnect_loops() {
    for lines in [
        "hurkle",
        "play",
        "play;4 4",
        "treasure quick;1;play;4 4;menu;hurkle",
        "create;start treasure race 100;play;1",
    ] {
        let server = Process::hurklehall();
        let (mut teacher, mut student) =
            (Crowd::arrive(server.telnet, 1), Crowd::arrive(server.telnet, 1));
        teacher.all_say(&format!("teacher {KEY}"));
        student.all_say("Ada");
        teacher.all_say("start hurkle race 100");
        for _ in 0..60_000 / 500 {
            let mut crowd = Crowd::arrive(server.telnet, 500);
            [""].into_iter().chain(lines.split(';')).for_each(|line| crowd.all_say(line));
        }
        println!("  {lines}: {:.1} MiB at most, target 100", server.peak_memory_kib() / 1024.0);
    }
}
