//! Crashes, stops and faults, and what is there afterwards.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::classroom::{Classroom, Desk, KEY};
use crate::Config;
use crate::games::{About, Board, Rules, Setup};
use crate::hall::Storage;
use crate::hall::saving::{self, storage};
use crate::ids::RoomCode;
use crate::rng::Rng;

const ONE_CELL: &str = "[hurkle]\nrows = 1\ncolumns = 1";
const HOUR: u64 = 3600;

fn rejoin(class: &mut Classroom, name: &str) -> Desk {
    let desk = class.arrive(&["json", name]);
    let code = class.code_of(name);
    class.say(desk, &code);
    desk
}

#[test]
fn a_reply_waits_until_its_move_is_written() {
    let mut class = Classroom::new();
    let [ada] = class.students(["Ada"]);
    class.writer_is_busy = true;
    assert_eq!(class.say(ada, "hurkle"), "");
    class.writer_is_busy = false;
    class.settle();
    assert_eq!(class.heard(ada).kinds(), "board prompt");
}

#[test]
fn a_half_done_set_up_goes_on_and_its_player_is_told_why() {
    let mut class = Classroom::new();
    class.arrive(&["Ada", "treasure", "V", "3", "10", "5", "10011"]);
    let code = class.code_of("Ada");
    class.crash(HOUR);
    let ada = class.arrive(&["Ada"]);
    let reply = class.say(ada, &code);
    assert!(reply.contains("was restarted") && reply.ends_with("Positions [ 6-10]: "), "{reply}");
    assert!(class.script(ada, &["00000", "01000", "00000"]).contains("Bombs      : 1001100000"));
}

#[test]
fn a_match_comes_back_paused_with_the_time_that_it_had_left() {
    for is_clean in [true, false] {
        let mut class = Classroom::new();
        let desks @ [ada, bob] = class.students(["Ada", "Bob"]);
        class.gather(&desks);
        class.script(ada, &["start treasure turns 5m", "play"]);
        class.say(bob, "play");
        class.say(ada, "1");
        class.wait(20);
        if is_clean {
            class.stop_for(600)
        } else {
            class.crash(600)
        }

        let bob = class.arrive(&["json", "Bob"]);
        let reply = class.ask(bob, &class.code_of("Bob"));
        assert_eq!(reply.kinds(), "welcome restarted room order board paused prompt");
        assert_eq!(class.refusal(bob, "resume"), "not_allowed", "the host keeps the room");
        class.wait(100);
        let ada = rejoin(&mut class, "Ada");
        assert!(class.projection(class.room_codes()[1]).contains(r#""seconds_left":280"#));
        class.say(ada, "resume");
        class.wait(9);
        assert_eq!(class.heard(bob).asks(), "move");
        class.wait(1);
        assert_eq!(class.heard(bob).kinds(), "skipped prompt");
    }
}

#[test]
fn the_boards_still_to_come_are_the_same_with_or_without_a_crash() {
    for start in ["start treasure race 3", "start treasure turns 3", "start treasure swap"] {
        let paths = |crashes: bool| {
            let mut class = Classroom::with("[treasure]\ndealt_moves = 1", 1);
            let mut desks = class.students(["Ada", "Bob"]);
            class.gather(&desks);
            class.say(desks[0], start);
            for line in ["play", "random", "1", "2", "3", "4", "5", "6", "7", "8"] {
                for index in [0, 1] {
                    class.say(desks[index], line);
                    if crashes {
                        class.crash(1);
                        desks = ["Ada", "Bob"].map(|name| rejoin(&mut class, name));
                        class.say(desks[0], "resume");
                    }
                }
            }
            assert_eq!(class.ask(desks[0], "standings").one("standings")["final"], true);
            desks.map(|desk| class.say(desk, "replay"))
        };
        assert_eq!(paths(true), paths(false), "{start}");
    }
}

#[test]
fn after_a_long_gap_boards_are_cut_short_once_and_the_lock_and_chat_setting_stay() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let [ada, bob] = class.students(["Ada", "Bob"]);
    class.script(teacher, &["start hurkle", "lock", "chat off"]);
    class.script(ada, &["play", "0 0"]);
    class.script(bob, &["treasure quick", "1"]);
    let code = class.code(ada);
    for _ in 0..2 {
        class.crash(HOUR + 60);
        assert_eq!(
            class.stored(&["player", "mode", "ending", "finished_at"]),
            ["Ada race cut_short 2026-09-01T09:00:00Z", "Bob solo cut_short 2026-09-01T09:00:00Z"]
        );
    }
    assert!(class.projection(RoomCode::Lobby).contains(r#""match":null"#));
    let ada = class.arrive(&["json"]);
    assert_eq!(class.refusal(ada, "Cy"), "locked");
    class.script(ada, &["Ada", &code, "create"]);
    assert_eq!(class.refusal(ada, "say hello"), "chat_off");
}

#[test]
fn a_room_that_nobody_returns_to_is_closed_in_the_end() {
    let mut class = Classroom::new();
    class.arrive(&["Ada", "create", "start hurkle", "play", "0 0"]);
    class.crash(1);
    class.jump(900);
    class.wait(1);
    assert_eq!(class.census(), [0, 0]);
    assert_eq!(class.room_codes().len(), 1);
    assert_eq!(class.stored(&["ending"]), ["cut_short"]);
}

#[test]
fn numbers_are_never_used_twice() {
    let mut class = Classroom::with(ONE_CELL, 1);
    class.arrive(&["Ada", "create", "start hurkle 1", "play", "0 0", "start hurkle", "end"]);
    class.arrive(&["Bob", "quit"]);
    class.crash(2 * HOUR);
    class.run_sql(
        "DELETE FROM totals; DELETE FROM results; DELETE FROM players; DELETE FROM matches",
    );
    class.crash(1);
    let cy = class.arrive(&["json"]);
    assert_eq!(class.ask(cy, "Cy").one("welcome")["number"], 3);
    class.say(cy, "create");
    assert_eq!(class.ask(cy, "start hurkle").one("match")["id"], 3);
}

#[test]
fn past_matches_are_read_back_by_the_teacher_and_by_those_who_were_in_them() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let teacher = class.teacher();
    let [ada] = class.students(["Ada"]);
    let code = class.code(ada);
    let mut shown = Vec::new();
    for _ in 0..2 {
        class.say(teacher, "start hurkle 1");
        class.script(ada, &["play", "0 0"]);
        shown.push(class.script(teacher, &["standings", "debrief"]));
    }
    class.crash(24 * HOUR);

    let teacher = class.teacher();
    let [bob] = class.students(["Bob"]);
    let ada = class.arrive(&["json", "Ada", &code]);
    for desk in [teacher, ada] {
        let listed = &class.ask(desk, "matches").one("matches")["matches"];
        assert_eq!([&listed[0]["id"], &listed[1]["id"], &listed[1]["players"]], [2, 1, 1]);
        assert_eq!(listed[1]["started_at"], "2026-09-01T09:00:00Z");
        for (number, shown) in (1..).zip(&shown) {
            let lines = [&*format!("standings {number}"), &format!("debrief {number}")];
            assert_eq!(class.script(desk, &lines), *shown);
        }
    }
    assert_eq!(class.news(bob), "", "only the one who asked is shown it");
    assert_eq!(class.ask(ada, "matches 2").one("matches")["matches"][0]["id"], 1);
    assert!(class.say(bob, "matches").contains(r#""matches":[]"#));
    let refusals = ["standings 1", "debrief 2", "standings 9", "debrief x"]
        .map(|line| class.refusal(bob, line));
    assert_eq!(refusals, ["not_allowed", "not_allowed", "no_match", "usage"]);

    class.say(teacher, "start hurkle 1");
    assert_eq!(class.refusal(teacher, "debrief 3"), "match_running");
    class.script(ada, &["play", "0 0"]);
    class.say(teacher, "end");
    assert_eq!(class.ask(teacher, "debrief 3").one("debrief")["previous"]["mean"], 1.0);
}

#[test]
fn the_teacher_is_told_when_saving_stops_and_when_it_works_again() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let [ada] = class.students(["Ada"]);
    class.disk_works = false;
    assert_eq!(class.ask(ada, "hurkle").kinds(), "board prompt");
    assert_eq!(class.heard(teacher).kinds(), "storage_trouble");
    let late = class.arrive(&["json"]);
    assert!(class.say(late, &format!("teacher {KEY}")).contains("storage_trouble"));
    class.disk_works = true;
    class.settle();
    assert_eq!(class.heard(teacher).kinds(), "storage_restored");

    for storage in [Storage::Stalled, Storage::Working, Storage::Stalled] {
        storage::set(&mut class.hall, storage);
    }
    class.settle();
    assert_eq!(class.news(teacher), "", "a disk that keeps stalling is not reported each time");
}

#[test]
fn a_teachers_reports_say_when_the_store_is_behind() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let teacher = class.teacher();
    let [ada] = class.students(["Ada"]);
    class.say(teacher, "assign hurkle 2 by tomorrow");
    let reports = ["homework 1", "history Ada", "matches", "scores", "players a", "kicked"];
    class.disk_works = false;
    class.script(ada, &["homework 1", "0 0"]);
    for report in reports {
        assert!(class.say(teacher, report).contains("not_saved"), "{report}");
    }
    class.disk_works = true;
    class.settle();
    for report in reports {
        assert!(!class.say(teacher, report).contains("not_saved"), "{report}");
    }
}

/// Real rules, except that they panic after dealing one board, or when they are saved.
#[derive(Debug)]
struct Faulty {
    real: Arc<dyn Rules>,
    dealt: AtomicUsize,
    can_be_saved: bool,
}

fn with_faulty_hurkle(can_be_saved: bool) -> Classroom {
    let mut config = Config::default();
    let real = Arc::clone(&config.games[0]);
    config.games[0] = Arc::new(Faulty { real, dealt: AtomicUsize::new(0), can_be_saved });
    Classroom::configured(config, 1)
}

impl Rules for Faulty {
    fn about(&self) -> &'static About {
        self.real.about()
    }

    fn instructions(&self) -> String {
        self.real.instructions()
    }

    fn deal(&self, rng: &mut Rng) -> Box<dyn Board> {
        assert!(self.dealt.fetch_add(1, Ordering::Relaxed) < 1, "a fault in one game");
        self.real.deal(rng)
    }

    fn hide(&self) -> Option<Box<dyn Setup>> {
        self.real.hide()
    }

    fn save(&self) -> String {
        assert!(self.can_be_saved, "a fault in one game");
        self.real.save()
    }

    fn tiebreak_rule(&self) -> String {
        self.real.tiebreak_rule()
    }

    fn forfeit(&self) -> i32 {
        self.real.forfeit()
    }
}

#[test]
fn a_panic_in_one_matchs_tick_ends_only_that_match() {
    let mut class = with_faulty_hurkle(true);
    let desks @ [ada, _] = class.students(["Ada", "Bob"]);
    let silent = class.connect();
    class.gather(&desks);
    class.say(ada, "start hurkle swap");
    let cy = class.arrive(&["json", "Cy", "create", "start treasure 1 10m"]);
    class.wait(600);
    assert!(class.heard(ada).kinds().ends_with("fault hidden standings"), "the swap has ended");
    assert!(class.heard(cy).kinds().ends_with("time_warning standings"));
    assert!(!class.is_open(silent));
}

#[test]
fn a_panic_while_a_batch_is_taken_loses_no_other_move_or_result() {
    let mut class = with_faulty_hurkle(false);
    let [ada, bob, cy] = class.students(["Ada", "Bob", "Cy"]);
    class.say(bob, "treasure quick");
    class.say(cy, "treasure quick");
    class.writer_is_busy = true;
    class.say(ada, "hurkle");
    class.say(bob, "1");
    class.say(cy, "menu");
    assert!(catch_unwind(AssertUnwindSafe(|| saving::take_batch(&mut class.hall))).is_err());

    class.writer_is_busy = false;
    class.settle();
    assert_eq!(class.heard(cy).one("result")["saved"], true);
    class.crash(2 * HOUR);
    let stored = class.stored(&["player", "ending", "moves"]);
    assert_eq!(stored, ["Cy abandoned 0", "Bob cut_short 1"]);
}

#[test]
fn a_host_has_the_usual_time_from_when_the_room_begins_to_fill_again() {
    let mut class = Classroom::new();
    let [ada, bob] = class.students(["Ada", "Bob"]);
    class.gather(&[ada, bob]);
    class.say(ada, "start hurkle");
    class.crash(1);
    class.wait(150);
    rejoin(&mut class, "Bob");
    let ada = rejoin(&mut class, "Ada");
    assert!(class.say(ada, "resume").contains("resumed"));
}

#[test]
fn a_room_with_only_a_nameless_teacher_does_not_outlast_the_server() {
    let mut class = Classroom::new();
    class.arrive(&[&format!("teacher {KEY}"), "create"]);
    class.stop_for(1);
    assert_eq!(class.room_codes(), [RoomCode::Lobby]);
}

#[test]
fn a_stall_that_comes_soon_after_another_is_reported_if_it_lasts() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    class.writer_is_busy = true;
    for storage in [Storage::Stalled, Storage::Working, Storage::Stalled] {
        storage::set(&mut class.hall, storage);
    }
    class.settle();
    assert!(class.heard(teacher).kinds().ends_with("storage_restored"));
    class.wait(120);
    assert_eq!(class.heard(teacher).0.iter().filter(|it| it["type"] == "notice").count(), 1);
}
