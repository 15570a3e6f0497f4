//! A class in three sections: whose lesson it is, and whose homework and deadlines.
//!
//! The classroom's first day is Tuesday 1 September 2026.

use serde_json::Value;

use super::class_list::{ONE_CELL, sign_in};
use super::classroom::{Classroom, Desk, KEY};
use crate::ids::{HomeworkId, MatchId};
use crate::marks::{Filter, Table, WorkId};

const LIST: &str = "Name,Student ID,Section
Ada Abe,1,Lab A
Al Ames,2,lab a
Bo Bell,3,Lab B
Cy Cruz,4,Section 3
Lab B,5,Section 3
";
const DAY: u64 = 86_400;

fn in_sections() -> (Classroom, Desk) {
    let mut class = Classroom::with(ONE_CELL, 1);
    class.import(LIST.as_bytes()).unwrap();
    let teacher = class.teacher();
    class.say(teacher, "unlock");
    (class, teacher)
}

fn student(class: &mut Classroom, name: &str) -> Desk {
    let desk = sign_in(class, name);
    class.say(desk, "json");
    desk
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|entry| entry["name"].as_str().unwrap()).collect()
}

fn exported(class: &Classroom, filter: Filter) -> Vec<String> {
    class.export(Table::ByPlayer, filter).iter().map(|row| row["player"].clone()).collect()
}

/// The day of the month on which homework 1 is due for each of these students.
fn days_due<const N: usize>(class: &mut Classroom, students: [&str; N]) -> [u32; N] {
    students.map(|name| {
        let desk = student(class, name);
        let list = class.ask(desk, "homework").one("homework");
        list["assignments"][0]["due"].as_str().unwrap()[8..10].parse().unwrap()
    })
}

#[test]
fn the_class_view_is_that_of_one_section_and_its_guests_across_a_restart() {
    let (mut class, teacher) = in_sections();
    assert_eq!(class.refusal(teacher, "section Lab Z"), "no_such_section");
    assert_eq!(class.refusal(teacher, "section LAB  a"), "");
    class.stop_for(DAY);
    let teacher = class.teacher();
    student(&mut class, "Ada Abe");
    student(&mut class, "Bo Bell");
    class.students(["Gus"]);
    let who = class.ask(teacher, "who").one("who");
    assert_eq!(names(&who["players"])[1..], ["Ada Abe", "Gus"]);
    assert_eq!(names(&who["absent"]), ["Al Ames"]);
    assert_eq!(who["other_sections"], 1);

    class.say(teacher, "section all");
    class.stop_for(DAY);
    let teacher = class.teacher();
    assert_eq!(names(&class.ask(teacher, "who").one("who")["absent"]).len(), 5);
}

#[test]
fn a_long_name_is_found_by_its_last_words_if_no_other_has_them() {
    let mut class = Classroom::new();
    let list = "Name,Student ID,Section\nAda Abe,1,Maths for All 1\nBo Bell,2,Maths for All 11\n\
                Cy Cruz,3,Art 11\n";
    class.import(list.as_bytes()).unwrap();
    let teacher = class.teacher();
    assert_eq!(class.refusal(teacher, "section 11"), "no_such_section");
    class.say(teacher, "section 1");
    assert_eq!(class.ask(teacher, "section").one("sections")["current"], "Maths for All 1");
    let set = class.ask(teacher, "assign hurkle 1 by friday for maths for all 11").one("homework");
    assert_eq!(set["assignments"][0]["section"], "Maths for All 11");
}

#[test]
fn the_teachers_match_seats_one_section_and_marks_no_other() {
    let (mut class, teacher) = in_sections();
    let ada = student(&mut class, "Ada Abe");
    let bo = student(&mut class, "Bo Bell");
    class.students(["Gus"]);
    let bots = ["Al Ames", "Cy Cruz"].map(|owner| {
        let code = class.code_of(owner);
        class.arrive(&["json bot", owner, &code])
    });
    class.wait(2);
    class.script(teacher, &["section Lab A", "start hurkle 2", "pause", "resume"]);
    assert_eq!(class.heard(ada).all("match").count(), 1);
    assert_eq!(class.news(bo), "");
    assert_eq!(bots.map(|bot| class.refusal(bot, "play")), ["", "no_seat"]);

    // The match keeps its section, whatever is chosen later.
    class.say(teacher, "section Lab B");
    class.crash(5);
    let late = ["Al Ames", "Bo Bell"].map(|name| student(&mut class, name));
    assert_eq!(late.map(|desk| class.refusal(desk, "play")), ["", "no_seat"]);
    let teacher = class.teacher();
    class.say(teacher, "end");
    let marks = exported(&class, Filter::of(WorkId::Match(MatchId(1))));
    assert_eq!(marks, ["Ada Abe", "Al Ames", "Al Ames's bot", "Gus"]);

    // Students' own matches are open to any section, and are listed as theirs.
    class.gather(&late);
    class.script(late[0], &["start hurkle 1", "end"]);
    let past = class.ask(teacher, "matches").one("matches")["matches"].clone();
    assert_eq!(past[0]["players"], 2);
    assert_eq!([&past[0]["by_teacher"], &past[1]["by_teacher"]], [false, true]);
    assert_eq!(past[1]["section"], "Lab A");
}

#[test]
fn other_sections_neither_see_a_sections_homework_nor_are_marked_on_it() {
    let (mut class, teacher) = in_sections();
    let bo = student(&mut class, "Bo Bell");
    assert_eq!(class.refusal(teacher, "assign hurkle 1 by friday for Lab Z"), "no_such_section");
    assert_eq!(class.refusal(teacher, "assign hurkle 1 by friday 3pm for lab a"), "");
    assert_eq!(class.news(bo), "");
    class.crash(5);
    let teacher = class.teacher();
    let desks = ["Ada Abe", "Al Ames", "Bo Bell"].map(|name| student(&mut class, name));
    assert_eq!(
        class.ask(desks[2], "homework").one("homework")["assignments"],
        Value::Array(vec![])
    );
    assert_eq!(desks.map(|desk| class.refusal(desk, "homework 1")), ["", "", "no_homework"]);
    for whom in ["Bo", "section Lab B"] {
        assert_eq!(class.refusal(teacher, &format!("due 1 monday for {whom}")), "not_allowed");
    }
    let progress = class.ask(teacher, "homework 1").one("homework_progress");
    assert_eq!(names(&progress["students"]), ["Ada Abe", "Al Ames"]);

    class.say(desks[0], "0 0");
    class.stop_for(7 * DAY);
    let filter = Filter::of(WorkId::Homework(HomeworkId(1)));
    assert_eq!(exported(&class, filter), ["Ada Abe", "Al Ames"]);
}

#[test]
fn an_own_deadline_gives_way_only_while_a_wider_one_set_after_it_is_later() {
    let (mut class, teacher) = in_sections();
    class.say(teacher, "assign hurkle 1 by 2026-09-10");
    for (line, expected) in [
        ("due 1 2026-09-15 for Ada", [15, 10, 10]),
        ("due 1 2026-09-08 for Lab A", [15, 8, 10]),
        ("due 1 2026-09-20", [20, 20, 20]),
        ("due 1 2026-09-05", [15, 8, 5]),
        ("due 1 2026-09-18 for section lab a", [18, 18, 5]),
        ("due 1 2026-09-03 for Ada", [3, 18, 5]),
    ] {
        let teacher = class.teacher();
        assert_eq!(class.refusal(teacher, line), "");
        class.crash(1);
        assert_eq!(days_due(&mut class, ["Ada Abe", "Al Ames", "Bo Bell"]), expected, "{line}");
    }
}

#[test]
fn a_player_comes_before_a_section_of_the_same_name() {
    let (mut class, teacher) = in_sections();
    class.script(teacher, &["assign hurkle 1 by 2026-09-10", "due 1 2026-09-11 for Lab B"]);
    assert_eq!(days_due(&mut class, ["Lab B", "Bo Bell", "Cy Cruz"]), [11, 10, 10]);
    class.say(teacher, "due 1 2026-09-12 for section Lab B");
    class.say(teacher, "due 1 2026-09-09 for Section 3");
    assert_eq!(days_due(&mut class, ["Lab B", "Bo Bell", "Cy Cruz"]), [11, 12, 9]);
    assert_eq!(class.refusal(teacher, "due 1 friday for Nobody"), "no_such_player");
}

#[test]
fn an_open_board_is_exported_at_its_own_sections_deadline() {
    let (mut class, teacher) = in_sections();
    class.say(teacher, "assign hurkle 1 100x100 by today");
    class.say(teacher, "due 1 friday for Lab A");
    for name in ["Ada Abe", "Bo Bell"] {
        let desk = student(&mut class, name);
        class.script(desk, &["homework 1", "0 0"]);
    }
    class.stop_for(DAY);
    assert_eq!(class.stored(&["player", "ending"]), ["Bo Bell cut_short"]);
}

#[test]
fn the_last_minute_of_a_day_is_in_time() {
    let (mut class, teacher) = in_sections();
    class.say(teacher, "assign hurkle 2 by 11:59 pm");
    class.stop_for(15 * 3600 - 1);
    let ada = student(&mut class, "Ada Abe");
    assert_eq!(class.refusal(ada, "homework 1"), "");
    class.wait(1);
    assert_eq!(class.refusal(ada, "0 0"), "past_due");
}

#[test]
fn the_teacher_reads_this() {
    let (mut class, _) = in_sections();
    student(&mut class, "Ada Abe");
    student(&mut class, "Bo Bell");
    let teacher = class.arrive(&[&format!("teacher {KEY}")]);
    let lines = [
        "section",
        "section Lab A",
        "who",
        "start hurkle 1",
        "end",
        "matches",
        "assign hurkle 100 1000000x1000000 by wed noon for Lab A",
        "assign hurkle 5 by friday midnight",
        "assign hurkle 5 by friday at 9:00",
        "due 2 mon 3pm for 3",
        "due 2 mon 3pm for Bo",
        "due 2 saturday",
        "homework 2",
        "players a",
    ];
    class.script(teacher, &lines);
    insta::assert_snapshot!(class.transcript(teacher).replace(KEY, "KEY"));
}
