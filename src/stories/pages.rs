//! What pages are sent unasked, and what that costs in a crowd.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::{Wake, Waker};

use serde_json::Value;

use super::classroom::{Classroom, Desk};
use crate::ids::ConnectionId;
use crate::input::Input;
use crate::protocol::Client;
use crate::session::{Peer, Session, Step};

#[derive(Default)]
struct WakeCount(AtomicUsize);

impl Wake for WakeCount {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

impl WakeCount {
    fn take(&self) -> usize {
        self.0.swap(0, Ordering::Relaxed)
    }
}

pub fn open_page(class: &mut Classroom, name: &str) -> Desk {
    let desk = class.connect_as(Client::PlayPage);
    class.say(desk, name);
    desk
}

/// The state in the last of these frames.
pub fn page_in(frames: &str) -> Value {
    let messages = frames.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let mut data = messages.map(|mut message| message["data"].take());
    data.rfind(|data| data["type"] == "page").expect("no frame was sent")
}

#[test]
fn a_page_is_sent_a_frame_when_its_state_changes_and_a_program_is_not() {
    let mut class = Classroom::new();
    let ada = open_page(&mut class, "Ada");
    let [ben, cy] = class.students(["Ben", "Cy"]);
    class.news(ada);
    class.news(ben);
    class.wait(30);
    assert_eq!(class.news(ada), "");

    class.say(cy, "hurkle");
    assert_eq!(page_in(&class.news(ada))["people"]["here"][2]["doing"], "solo");
    assert_eq!(class.news(ben), "");
}

#[test]
fn a_running_clock_is_not_a_frame_each_second() {
    let mut class = Classroom::new();
    let ada = open_page(&mut class, "Ada");
    class.script(ada, &["create", "start hurkle race 5 10m", "play"]);
    class.wait(60);
    let frames = class.news(ada).matches(r#""type":"page""#).count();
    assert_eq!(frames, 4);
}

#[test]
fn in_a_crowd_a_move_wakes_no_page_and_each_tick_wakes_the_next_fifty() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let [ada] = class.students(["Ada"]);
    let counts: Vec<Arc<WakeCount>> = (0..150).map(|_| Arc::default()).collect();
    for (number, count) in (1000..).zip(&counts) {
        let waker = Waker::from(Arc::clone(count));
        let address = ([192, 0, 2, 7], 1).into();
        let peer = Peer { address, client: Client::PlayPage, is_private: false };
        let mut session = Session::open(&mut class.hall, ConnectionId(number), peer, waker);
        let name = Input::line(format!("Pupil {number}").into());
        let mut answer = None;
        while let Step::Fetch(query) = session.handle_input(&mut class.hall, &name, answer) {
            answer = Some(class.answer(*query));
        }
    }
    class.say(teacher, "start treasure race");
    class.say(ada, "play");
    assert!(counts.iter().all(|count| count.take() > 0), "the match was not announced");

    class.say(ada, "1");
    assert!(counts.iter().all(|count| count.take() == 0));
    class.wait(1);
    assert_eq!(counts.iter().filter(|count| count.0.load(Ordering::Relaxed) > 0).count(), 50);
    class.wait(2);
    assert!(counts.iter().all(|count| count.take() == 1));
}

#[test]
fn a_page_in_a_class_names_a_few_leaders_and_no_classmate_without_points() {
    let mut class = Classroom::with("[hurkle]\nrows = 1\ncolumns = 1", 1);
    let teacher = class.teacher();
    let pupils: Vec<Desk> = (0..50).map(|at| class.arrive(&[&format!("Pupil {at}")])).collect();
    let ada = open_page(&mut class, "Ada");
    let people = page_in(&class.say(ada, "look"))["people"].take();
    assert_eq!(people["here"].as_array().unwrap().len(), 40);
    assert_eq!(people["connected"], 52);

    class.say(teacher, "start hurkle race 2");
    let rows = |class: &mut Classroom| {
        let page = page_in(&class.say(ada, "play"));
        page["match"]["scoreboard"]["rows"].as_array().unwrap().clone()
    };
    assert_eq!(rows(&mut class).len(), 1);
    for &pupil in &pupils[..8] {
        class.script(pupil, &["play", "0 0"]);
    }
    let ranks: Vec<Value> = rows(&mut class).iter().map(|row| row["rank"].clone()).collect();
    assert_eq!(ranks, [1, 1, 1, 1, 1, 9]);

    class.say(teacher, "end");
    let top = page_in(&class.news(ada))["match"]["scoreboard"]["rows"].take();
    assert_eq!(top.as_array().unwrap().len(), 9);
}

#[test]
fn a_page_and_a_terminal_break_a_tie_alike_in_mid_match() {
    let mut class = Classroom::with("[hurkle]\nrows = 1\ncolumns = 2", 1);
    let teacher = class.teacher();
    let ada = open_page(&mut class, "Ada");
    let [ben, cy] = class.students(["Ben", "Cy"]);
    class.say(teacher, "start hurkle swap");
    for desk in [ada, ben, cy] {
        class.script(desk, &["play", "hide 0 0"]);
    }
    class.say(ada, "0 1");
    class.say(ben, "0 0");
    let frame = class.say(ada, "0 0");
    let rows = page_in(&frame)["match"]["scoreboard"]["rows"].take();
    assert_eq!(rows[0]["points"], rows[1]["points"]);
    assert_eq!(rows[1]["name"], "Ada");
    assert_eq!(rows[1]["rank"], 2);
    class.say(ben, "text");
    let seen = class.say(ben, "look");
    assert!(seen.contains("You are 1st of 3"), "{seen}");
}

#[test]
fn a_match_of_over_a_thousand_names_its_winner_on_the_page() {
    let mut class = Classroom::with("[hurkle]\nrows = 1\ncolumns = 1", 1);
    let teacher = class.teacher();
    let pupils: Vec<Desk> = (0..1000).map(|at| class.arrive(&[&format!("Pupil {at}")])).collect();
    let ada = open_page(&mut class, "Ada");
    class.say(teacher, "start hurkle race 1");
    class.script(pupils[700], &["play", "0 0"]);
    class.say(teacher, "end");
    let rows = page_in(&class.news(ada))["match"]["scoreboard"]["rows"].take();
    assert_eq!(rows[0]["name"], "Pupil 700");
    assert_eq!(rows[0]["sharing"], 1);
    assert_eq!(rows[1]["name"], "Ada");
    assert_eq!([&rows[1]["rank"], &rows[1]["sharing"]], [2, 1000]);
}

/// The classroom checks the wording of all that a page is sent. This puts every command through it.
#[test]
fn no_command_tells_a_page_what_to_type() {
    #[rustfmt::skip]
    const WORDS: [&str; 12] = [
        "", "?!", "1", "Ben", "Ben 2m", "Ben to Ann", "Ben into Ann", "1 for Ben", "1 never",
        "hurkle ?!", "hurkle 0 by today", "hurkle 1 by friday for nobody",
    ];
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let help = class.ask(teacher, "help all").one("help");
    let usages = help["commands"].as_array().unwrap().iter();
    let mut commands: Vec<&str> =
        usages.filter_map(|entry| entry["usage"].as_str()?.split(' ').next()).collect();
    commands.retain(|command| *command != "quit");
    assert!(commands.len() > 50);

    let mut refusals = 0;
    for first_line in ["create", "challenge computer hurkle swap", "assign hurkle 1 by friday"] {
        let mut class = Classroom::new();
        class.students(["Ben"]);
        let desk = if first_line.starts_with("assign") {
            class.connect_as(Client::TeachersPage)
        } else {
            open_page(&mut class, "Ann")
        };
        class.say(desk, first_line);
        for command in &commands {
            for words in WORDS {
                let reply = class.say(desk, &format!("{command} {words}"));
                refusals += usize::from(reply.contains(r#""type":"error""#));
            }
        }
    }
    assert!(refusals > 1000, "{refusals}");
}
