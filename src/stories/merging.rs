//! One student under two names, and the teacher's other corrections.

use super::class_list::ONE_CELL;
use super::classroom::{Classroom, Desk};
use crate::ids::{HomeworkId, MatchId};
use crate::marks::{Filter, Table, WorkId};

fn totals(class: &Classroom, filter: Filter) -> Vec<String> {
    let rows = class.export(Table::ByPlayer, filter);
    rows.iter()
        .map(|row| format!("{} {} {}", row["player"], row["boards"], row["points"]))
        .collect()
}

fn match_1() -> Filter {
    Filter::of(WorkId::Match(MatchId(1)))
}

/// In a race of three boards, Ada wins one, Bob two and Ada2 all three.
fn race_under_two_names(class: &mut Classroom) -> Desk {
    let teacher = class.teacher();
    let desks = class.students(["Ada", "Bob", "Ada2"]);
    class.say(teacher, "start hurkle 3");
    for (desk, boards) in desks.into_iter().zip(1..) {
        class.say(desk, "play");
        class.script(desk, &vec!["0 0"; boards]);
    }
    class.say(teacher, "end");
    teacher
}

fn standings(class: &mut Classroom, teacher: Desk) -> Vec<String> {
    let rows = class.ask(teacher, "standings 1").one("standings")["rows"].clone();
    let rows = rows.as_array().unwrap().iter();
    rows.map(|row| format!("{} {}", row["name"].as_str().unwrap(), row["points"])).collect()
}

#[test]
fn a_merged_student_has_the_better_of_two_attempts_at_a_match() {
    for (line, heir) in [("merge Ada2 into Ada", "Ada"), ("merge Ada into Ada2", "Ada2")] {
        for is_in_memory in [true, false] {
            let mut class = Classroom::with(ONE_CELL, 1);
            let mut teacher = race_under_two_names(&mut class);
            if !is_in_memory {
                class.stop_for(7200);
                teacher = class.teacher();
            }
            let reply = class.say(teacher, line);
            assert!(reply.contains("match 1, where the attempt of Ada2 counts"), "{reply}");
            assert_eq!(standings(&mut class, teacher), [format!("{heir} 6"), "Bob 4".into()]);
            assert_eq!(totals(&class, match_1()), [format!("{heir} 3 6"), "Bob 2 4".into()]);
            assert_eq!(class.ask(teacher, "matches").one("matches")["matches"][0]["players"], 2);
            assert_eq!(class.stored(&["player"]).len(), 6, "no board is erased");
        }
    }
}

#[test]
fn a_merged_student_has_the_best_homework_boards_and_careful_ones_first() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let teacher = class.teacher();
    class.say(teacher, "assign hurkle 3 by friday");
    for name in ["Ada", "Ada2"] {
        let desk = class.arrive(&[name]);
        class.script(desk, &["homework 1", "0 0"].repeat(3));
    }
    // Each board's `guesses` tells it apart below.
    class.run_sql(
        "UPDATE results SET guesses = id, careful = id IN (2, 6),
                            points = CASE id WHEN 5 THEN 2 WHEN 1 THEN 1 ELSE 0 END",
    );
    let reply = class.say(teacher, "merge Ada2 into Ada");
    assert!(reply.contains("the best 3 of their 6 boards"), "{reply}");
    let filter = Filter::of(WorkId::Homework(HomeworkId(1)));
    let rows = class.export(Table::ByGame, filter);
    let kept: Vec<&str> = rows.iter().map(|row| &*row["guesses"]).collect();
    assert_eq!(kept, ["2", "5", "6"]);
}

#[test]
fn a_merged_student_keeps_the_later_of_two_own_deadlines() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let [ada, _] = class.students(["Ada", "Ada2"]);
    class.say(teacher, "assign hurkle 1 by today");
    class.script(teacher, &["due 1 2026-09-05 for Ada", "due 1 2026-09-09 for Ada2"]);
    class.say(teacher, "merge Ada2 into Ada");
    let list = class.ask(ada, "homework").one("homework");
    assert_eq!(list["assignments"][0]["due"], "2026-09-09T23:59:59Z");
}

#[test]
fn any_past_player_is_found_by_part_of_their_name() {
    let mut class = Classroom::with(ONE_CELL, 1);
    class.arrive(&["Nora N", "hurkle", "0 0"]);
    class.stop_for(7200);
    let teacher = class.teacher();
    class.students(["Nora Newman", "Bob"]);
    let found = class.ask(teacher, "players nora n").one("players")["players"].clone();
    let names: Vec<_> = found.as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!(names, ["Nora N", "Nora Newman"]);
}

#[test]
fn forget_erases_nobody_when_confirm_could_be_part_of_a_name() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let desks = class.students(["Ann", "Ann confirm"]);
    let reply = class.say(teacher, "forget Ann confirm");
    assert!(reply.contains("forget #3 confirm"), "{reply}");
    assert_eq!(desks.map(|desk| class.is_open(desk)), [true, true]);
    class.say(teacher, "forget #2 confirm");
    assert_eq!(desks.map(|desk| class.is_open(desk)), [false, true]);
}

#[test]
fn a_typed_rename_retires_the_old_name_if_it_is_for_good() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    class.students(["Rude", "Typo", "eve"]);
    class.say(teacher, "rename Rude to Ruth for good");
    class.say(teacher, "rename Typo to Tyra");
    class.say(teacher, "rename eve to Eve for good");
    let refusals = ["Rude", "Typo", "Eve"].map(|name| {
        let desk = class.arrive(&["json"]);
        class.refusal(desk, name)
    });
    assert_eq!(refusals, ["name_retired", "", ""]);
    assert_eq!(class.refusal(teacher, "code Ruth"), "");
}

#[test]
fn a_student_who_is_admitted_again_goes_on_with_the_race() {
    for wait in [0, 5] {
        let mut class = Classroom::with(ONE_CELL, 1);
        let teacher = class.teacher();
        let [eve, _] = class.students(["Eve", "Bob"]);
        let code = class.code(eve);
        class.say(teacher, "start hurkle 3");
        class.script(eve, &["play", "0 0"]);
        assert!(class.say(teacher, "kick Eve").contains("ranks in past matches"));
        class.wait(wait);
        assert!(class.say(teacher, "admit Eve").contains("can go on with match 1"));
        class.wait(wait);
        class.arrive(&["Eve", &code, "play", "0 0", "0 0"]);
        assert_eq!(standings(&mut class, teacher), ["Eve 6", "Bob 0"]);
    }
}

#[test]
fn the_bots_of_a_merged_student_have_one_attempt_at_a_match() {
    for is_in_memory in [true, false] {
        let mut class = Classroom::with(ONE_CELL, 1);
        let mut teacher = class.teacher();
        let mut bots = Vec::new();
        for name in ["Ada", "Ada2"] {
            let [desk] = class.students([name]);
            let code = class.code(desk);
            bots.push(class.arrive(&["json bot", name, &code]));
        }
        class.say(teacher, "start hurkle 3");
        for (bot, boards) in bots.into_iter().zip(2..) {
            class.say(bot, "play");
            class.script(bot, &vec!["0 0"; boards]);
        }
        class.say(teacher, "end");
        if !is_in_memory {
            class.stop_for(7200);
            teacher = class.teacher();
        }
        let reply = class.say(teacher, "merge Ada2 into Ada");
        assert!(reply.contains("bots are merged"), "{reply}");
        assert_eq!(totals(&class, Filter { bots: true, ..match_1() }), ["Ada 3 6"]);
    }
}

#[test]
fn a_listed_student_is_not_merged_into_a_dropped_one() {
    let mut class = Classroom::new();
    class.import(b"Cy Park\nDee Okoro\n").unwrap();
    let teacher = class.teacher();
    class.say(teacher, "drop Cy");
    assert_eq!(class.refusal(teacher, "merge Dee into Cy"), "not_allowed");
    assert_eq!(class.refusal(teacher, "merge Cy into Dee"), "");
}
