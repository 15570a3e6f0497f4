//! Loops that make thousands of names. They drive the hall directly, since that many
//! sessions would be slow.

use std::task::Waker;

use super::classroom::{Classroom, KEY};
use crate::config::{Bounds, Config};
use crate::hall::people::presence;
use crate::hall::rooms::{hosting, membership};
use crate::hall::{Hall, play};
use crate::ids::{ConnectionId, PlayerId, RoomCode};
use crate::name::Name;
use crate::protocol::{ErrorCode, Format};

const MAX_HELD: usize = 4000;

/// A classroom whose bounds are low enough to reach quickly.
fn bounded(settings: &str) -> Classroom {
    let bounds = Bounds { held: MAX_HELD, unsaved: 10_000 };
    Classroom::configured(Config { bounds, ..Config::from_toml(settings).unwrap() }, 1)
}

/// Connections that no desk has.
fn connection(number: u64) -> ConnectionId {
    ConnectionId(1_000_000 + number)
}

fn sign_up(hall: &mut Hall, number: u64) -> PlayerId {
    let address = [192, 0, 2, 7].into();
    let waker = Waker::noop().clone();
    presence::connect(hall, connection(number), address, Format::default(), waker);
    presence::sign_up(hall, connection(number), Some(Name::trusted(&format!("Bot {number}"))))
}

/// A bot takes a new name, does something and drops, this many times.
fn reconnect_loop(class: &mut Classroom, times: u64, act: impl Fn(&mut Hall, PlayerId)) {
    for number in 0..times {
        let id = sign_up(&mut class.hall, number);
        act(&mut class.hall, id);
        presence::disconnect(&mut class.hall, connection(number));
        if number % 1000 == 999 {
            class.settle();
            class.jump(0);
        }
    }
    class.settle();
}

#[test]
fn no_loop_costs_a_student_her_seat_or_fills_the_teachers_screen() {
    type Act = fn(&mut Hall, PlayerId);
    let acts: [Act; 3] = [
        |hall, id| play::start_solo(hall, id, "hurkle", "").unwrap(),
        |hall, id| play::enter_match(hall, id).unwrap(),
        |hall, id| {
            play::enter_match(hall, id).unwrap();
            play::move_in_match(hall, id, "0 0").unwrap();
        },
    ];
    for act in acts {
        let mut class = bounded("");
        let teacher = class.arrive(&[&format!("teacher {KEY}")]);
        let desks: Vec<_> =
            (0..30).map(|n| class.arrive(&["json", &format!("Student {n}")])).collect();
        class.say(teacher, "start hurkle");
        for &desk in &desks {
            class.script(desk, &["play", "0 0"]);
        }
        let code = class.code(desks[7]);
        class.hang_up(desks[7]);
        class.news(teacher);

        reconnect_loop(&mut class, MAX_HELD as u64 + 600, act);
        class.jump(0);
        assert!(class.census()[1] <= MAX_HELD + 31, "{:?}", class.census());
        assert!(
            class.hall.rooms().running_match(RoomCode::Lobby).unwrap().all_seats().count()
                <= MAX_HELD + 30
        );
        assert!(class.news(teacher).contains("192.0.2.7 keeps joining under new names"));
        let who = class.say(teacher, "who");
        assert!(who.lines().count() <= 23 && who.matches("Student").count() == 30, "{who}");
        let ada = class.arrive(&["json", "Student 7"]);
        assert_eq!(class.ask(ada, &code).one("board")["guesses_left"], 4);
        let [late] = class.students(["Late"]);
        assert_eq!(class.ask(late, "play").asks(), "guess");
    }
}

#[test]
fn a_person_who_has_been_here_a_while_outlasts_a_loop_with_as_much_at_stake() {
    let mut class = bounded("");
    let ada = class.arrive(&["Ada", "hurkle", "0 0"]);
    class.wait(30);
    class.hang_up(ada);
    reconnect_loop(&mut class, MAX_HELD as u64 + 600, |hall, id| {
        play::start_solo(hall, id, "hurkle", "").unwrap()
    });
    let released = class.stored(&["player", "ending"]);
    assert!(
        released.len() >= 600
            && released.iter().all(|row| row.starts_with("Bot") && row.ends_with("abandoned"))
    );
}

#[test]
fn rooms_that_a_loop_leaves_behind_are_bounded() {
    let mut class = bounded("");
    reconnect_loop(&mut class, 3000, |hall, id| {
        membership::create(hall, id).unwrap();
        hosting::start(hall, id, "treasure race 100").unwrap();
        play::enter_match(hall, id).unwrap();
    });
    assert!(class.room_codes().len() <= 2001);
}

#[test]
fn seats_that_were_left_without_a_move_do_not_hold_a_race_open_or_count_in_it() {
    let mut class = Classroom::with("[hurkle]\nrows = 1\ncolumns = 1", 1);
    let teacher = class.teacher();
    let [ada] = class.students(["Ada"]);
    class.say(teacher, "start hurkle 1");
    reconnect_loop(&mut class, 1000, |hall, id| play::enter_match(hall, id).unwrap());
    class.script(ada, &["play", "0 0"]);
    class.say(teacher, "pause");
    class.jump(600);
    class.say(teacher, "resume");
    class.jump(119);
    assert_eq!(class.ask(teacher, "standings").one("standings")["waiting_for_count"], 1000);
    class.jump(1);
    assert_eq!(class.heard(teacher).one("standings")["players"], 1);
    let debrief = class.ask(teacher, "debrief").one("debrief");
    assert_eq!([&debrief["boards"], &debrief["cut_short"]], [1, 0]);
    assert_eq!(class.stored(&["player"]), ["Ada"]);
}

#[test]
fn a_race_or_a_swap_holds_everyone_and_the_class_still_comes_first_in_who() {
    for start in ["start hurkle race", "start hurkle swap"] {
        let mut class = bounded("");
        let teacher = class.arrive(&[&format!("teacher {KEY}")]);
        for n in 0..30 {
            class.arrive(&[&format!("Student {n}")]);
        }
        for number in 0..3000 {
            sign_up(&mut class.hall, number);
        }
        assert!(class.say(teacher, start).contains("Match 1 is on"));
        let who = class.say(teacher, "who");
        let (list, _) = who.split_once("In all").unwrap();
        assert!(who.lines().count() <= 23 && list.matches("Student").count() == 30, "{who}");
        assert_eq!(class.say(teacher, "who all").matches('#').count(), 3031);
    }
}

#[test]
fn no_game_starts_while_too_many_results_wait_for_the_disk() {
    let hall = &mut bounded("[hurkle]\nrows = 1\ncolumns = 1").hall;
    let id = sign_up(hall, 0);
    let mut refusal = None;
    for _ in 0..=10_000 {
        refusal = play::start_solo(hall, id, "hurkle", "").err();
        play::leave_game(hall, id);
    }
    assert_eq!(refusal.unwrap().code, ErrorCode::Unavailable);
    assert_eq!(hall.journal().len(), 10_000);
}

#[test]
fn a_loops_names_are_still_told_from_the_class_after_a_crash() {
    let mut class = bounded("");
    class.arrive(&["Ada", "hurkle", "0 0"]);
    reconnect_loop(&mut class, 300, |hall, id| play::start_solo(hall, id, "hurkle", "").unwrap());
    class.crash(1);
    let teacher = class.teacher();
    let who = class.ask(teacher, "who").one("who");
    assert_eq!(who["brief_names"], 300);
    assert!(who["players"].to_string().contains("Ada"));
}
