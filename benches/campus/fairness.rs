//! One player's moves and sign-ins, while 200 connections loop each command in turn.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::crowd::{Bot, Crowd};
use crate::figures::{median, milliseconds, most};
use crate::history::with_many_results;
use crate::process::{KEY, Process};

const LOOPERS: usize = 200;
const RUN_TIME: Duration = Duration::from_millis(1500);

/// Every command that `help` lists for a teacher, with its blanks filled in, and whether a student
/// may use it. So a new command is measured without being added here.
fn commands(server: &Process) -> Vec<(String, bool)> {
    let become_teacher = format!("teacher {KEY}");
    let students = usages(server, "");
    let mut commands = Vec::new();
    for usage in usages(server, &become_teacher) {
        let words: Vec<&str> = usage.split(' ').filter_map(fill_in).collect();
        commands.push((words.join(" "), students.contains(&usage)));
    }
    // These do their real work only with words that their usage leaves optional.
    for line in ["challenge #2", "challenge anyone", "challenge computer\nresign", "watch #2"] {
        commands.push((line.to_owned(), true));
    }
    commands.push((become_teacher, true));
    commands
}

/// The commands that `help` lists in a room, after this first line.
pub fn usages(server: &Process, first: &str) -> Vec<String> {
    let mut asker = Crowd::arrive(server.telnet, 1);
    asker.all_say_each(&[first, "create"]);
    let reply = asker.reply_to("json\nhelp\ntext", "> ");
    let message = reply.lines().find(|line| line.contains("\"help\"")).unwrap();
    let help: serde_json::Value = serde_json::from_str(message).unwrap();
    let entries = help["commands"].as_array().unwrap();
    entries.iter().map(|entry| entry["usage"].as_str().unwrap().to_owned()).collect()
}

/// What to type for a word of a usage. Optional words are left out.
fn fill_in(word: &str) -> Option<&str> {
    match word {
        "N" | "BOARDS" => Some("1"),
        "NEW" => Some("Bea"),
        "WHEN" => Some("friday"),
        "NAME" | "OTHER" => Some("#2"),
        "CODE" => Some("lobby"),
        "TEXT" => Some("Are we there yet?"),
        "GAME" => Some("hurkle"),
        "TIME" => Some("1m"),
        "NAME|all" => Some("all"),
        "on|off" => Some("on"),
        "live|plain|color|words" => Some("color"),
        _ if word.starts_with('[') || word.ends_with(']') => None,
        _ => Some(word),
    }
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
                Ok(_) => {
                    // A write that times out is not tried again.
                    let _ = stream.write_all(line.as_bytes());
                }
                Err(_) => {}
            }
        }
    }
}

/// The times of moves and of sign-ins, in milliseconds.
fn measure(server: &Process, code: &str, line: &str, is_for_students: bool) -> [Vec<f64>; 2] {
    let mut host = Crowd::arrive(server.telnet, 1);
    // The database is the last command's, which may have been `lock`.
    host.all_say_each(&[&format!("teacher {KEY}"), "unlock"]);
    let (_, after_join) = host.reply_to("create", "> ").split_once("join ").unwrap();
    let room = &after_join[..4];
    // In JSON, the prompt that follows news cannot be mistaken for a reply.
    let mut player = Bot::arrive(server.telnet, &["", "hurkle"]);

    let name = if is_for_students { String::new() } else { format!("teacher {KEY}") };
    // Each looper has a result, so that it has a rank and something to replay.
    let opening = format!("{name}\nhurkle\nmenu\njoin {room}\n");
    let address = server.telnet;
    let is_done = AtomicBool::new(false);
    let line = format!("{line}\n");
    std::thread::scope(|scope| {
        for _ in 0..LOOPERS {
            scope.spawn(|| keep_sending(address, &opening, &line, &is_done));
        }
        let mut moves = Vec::new();
        let mut sign_ins = Vec::new();
        let began = Instant::now();
        while began.elapsed() < RUN_TIME {
            if moves.len() == 20 {
                host.all_say("start hurkle race 3 1h");
            }
            let mut reply = String::new();
            moves.push(milliseconds(|| reply = player.ask("0 0")));
            if reply.contains(r#""type":"result""#) {
                player.ask("hurkle");
            }
            let mut ada = Crowd::arrive(server.telnet, 1);
            sign_ins.push(milliseconds(|| ada.all_say_each(&["Ada", code])));
            std::thread::sleep(Duration::from_millis(5));
        }
        is_done.store(true, Ordering::Relaxed);
        [moves, sign_ins]
    })
}

pub fn run() {
    let (folder, code) = with_many_results();
    let start = || Process::hurklehall_in(folder.clone(), "info");
    println!("  ms, with 100,000 names stored: the median and the worst");
    println!("  {:32} {:>15} {:>15}", "200 connections loop", "move", "sign-in");
    let commands = commands(&start());
    for (line, is_for_students) in commands {
        let times = measure(&start(), &code, &line, is_for_students);
        let [moves, sign_ins] =
            times.map(|times| format!("{:7.2} {:7.1}", median(&times), most(&times)));
        println!("  {:32} {moves} {sign_ins}", line.replace(KEY, "KEY").replace("\n", "; "));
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
        let mut teacher = Crowd::arrive(server.telnet, 1);
        let mut student = Crowd::arrive(server.telnet, 1);
        teacher.all_say(&format!("teacher {KEY}"));
        student.all_say("Ada");
        teacher.all_say("start hurkle race 100");
        for _ in 0..60_000 / 500 {
            let mut crowd = Crowd::arrive(server.telnet, 500);
            crowd.all_say("");
            for line in lines.split(';') {
                crowd.all_say(line);
            }
        }
        println!("  {lines}: {:.1} MiB at most", server.peak_memory_kib() / 1024.0);
    }
}
