//! Homework. The classroom's first day is Tuesday 1 September 2026.

use super::class_list::{ONE_CELL, listed, sign_in};
use super::classroom::{Classroom, Desk, KEY};
use crate::ids::HomeworkId;
use crate::marks::{Filter, Table, WorkId};

const DAY: u64 = 86_400;

fn assigned(settings: &str, line: &str) -> (Classroom, Desk) {
    let mut class = listed(settings);
    let teacher = class.teacher();
    assert_eq!(class.refusal(teacher, line), "");
    let wulan = sign_in(&mut class, "Wulan");
    (class, wulan)
}

fn of_homework(id: i64) -> Filter {
    Filter::of(WorkId::Homework(HomeworkId(id)))
}

#[test]
fn the_teacher_and_a_student_read_this() {
    let mut class = listed(ONE_CELL);
    let teacher = class.arrive(&[&format!("teacher {KEY}"), "assign hurkle 2 by friday"]);
    let wulan = sign_in(&mut class, "Wulan");
    class.script(wulan, &["homework 1", "0 0", "homework 1", "0 0", "homework 1", "homework 2"]);
    class.script(teacher, &["homework 1", "due 1 2026-09-08 15:30 for Darla", "unassign 1"]);
    let screens = [teacher, wulan].map(|desk| class.transcript(desk)).join("\n\n");
    insta::assert_snapshot!(screens.replace(&class.code_of("Wulan"), "CODE").replace(KEY, "KEY"));
}

#[test]
fn a_day_alone_means_its_end_and_a_bad_line_sets_nothing() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    for line in [
        "chess 3 by friday",
        "hurkle 0 by friday",
        "hurkle 3",
        "hurkle 3 by soon",
        "hurkle 3 by 2026-08-31",
        "hurkle 3 1x1 by friday",
    ] {
        assert_ne!(class.refusal(teacher, &format!("assign {line}")), "", "{line}");
    }
    class.script(
        teacher,
        &["assign hurkle 10 by Friday", "assign hurkle 100x100 3 by 2026-09-20T08:00"],
    );
    let list = class.ask(teacher, "homework").one("homework")["assignments"].clone();
    assert_eq!(
        [&list[0]["due"], &list[1]["due"]],
        ["2026-09-04T23:59:59Z", "2026-09-20T08:00:00Z"]
    );
    assert_eq!(list[0]["id"], 1);
    assert_eq!(list[1]["size"], "100x100");
}

#[test]
fn an_open_board_waits_through_everything_and_is_exported_once_it_is_due() {
    let (mut class, mut wulan) = assigned("", "assign hurkle 3 100x100 by 2026-09-30");
    let board = |class: &mut Classroom, desk| {
        class.script(desk, &["menu", "json"]);
        class.ask(desk, "homework 1").one("board")
    };
    class.script(wulan, &["homework 1", "0 0"]);
    let first = board(&mut class, wulan);
    let interruptions: [fn(&mut Classroom); 4] = [
        |class| class.crash(5),
        |class| class.stop_for(7 * DAY),
        |class| {
            class.hang_up_everyone();
            class.jump(DAY);
            class.wait(2);
            assert_eq!(class.census(), [0, 0]);
        },
        |class| {
            let teacher = class.teacher();
            let wulan = sign_in(class, "Wulan");
            class.say(teacher, "start hurkle 1");
            class.say(wulan, "play");
            class.say(teacher, "end");
        },
    ];
    for interrupt in interruptions {
        interrupt(&mut class);
        assert!(class.export(Table::ByGame, of_homework(1)).is_empty());
        wulan = sign_in(&mut class, "Wulan");
        assert_eq!(board(&mut class, wulan), first);
    }
    class.stop_for(30 * DAY);
    let rows = class.export(Table::ByGame, of_homework(1));
    assert_eq!(rows.len(), 1);
    assert_eq!(rows[0]["ending"], "cut_short");
    assert_eq!(rows[0]["moves"], "1");
}

#[test]
fn a_deadline_moves_for_one_student_or_for_the_class() {
    let (mut class, _) = assigned(ONE_CELL, "assign hurkle 1 by friday");
    class.stop_for(5 * DAY);
    let teacher = class.teacher();
    let desks = ["Wulan", "Darla Okoye"].map(|name| sign_in(&mut class, name));
    let tries = |class: &mut Classroom| {
        desks.map(|desk| {
            class.script(desk, &["json", "menu"]);
            class.refusal(desk, "homework 1")
        })
    };
    assert_eq!(tries(&mut class), ["past_due", "past_due"]);
    class.say(teacher, "due 1 monday for wulan");
    assert_eq!(tries(&mut class), ["", "past_due"]);
    class.say(teacher, "due 1 tuesday");
    assert_eq!(tries(&mut class), ["", ""]);
    class.say(teacher, "due 1 2026-09-02");
    assert_eq!(class.refusal(desks[1], "0 0"), "past_due");
}

#[test]
fn homework_that_a_program_does_under_the_students_name_is_shown_as_such() {
    let (mut class, wulan) = assigned(ONE_CELL, "assign hurkle 3 by friday");
    class.script(wulan, &["homework 1", "0 0", "json", "homework 1", "0 0"]);
    let rows = class.export(Table::ByPlayer, of_homework(1));
    assert_eq!([&rows[5]["boards"], &rows[5]["bot_boards"]], ["2", "1"]);
}

#[test]
fn a_merge_keeps_an_open_board_and_never_more_boards_than_were_set() {
    let (mut class, wulan) = assigned(ONE_CELL, "assign hurkle 2 by friday");
    let teacher = class.teacher();
    class.say(teacher, "unlock");
    class.script(wulan, &["homework 1", "0 0", "homework 1"]);
    class.arrive(&["Wu", "homework 1", "0 0", "homework 1", "0 0"]);
    class.arrive(&["Dee", "homework 1"]);
    class.script(teacher, &["merge Wu into Wulan", "merge Dee into Darla"]);
    class.stop_for(7 * DAY);
    let rows = class.export(Table::ByGame, of_homework(1));
    let rows: Vec<_> =
        rows.iter().map(|row| format!("{} {}", row["player"], row["ending"])).collect();
    assert_eq!(rows, ["Wulan finished", "Wulan finished"], "a board with no move is not done");
    let teacher = class.teacher();
    let progress = class.ask(teacher, "homework 1").one("homework_progress");
    let students = progress["students"].as_array().unwrap();
    let darla = students.iter().find(|student| student["name"] == "Darla Okoye").unwrap();
    assert!(darla["has_open_board"] == true && darla["done"] == 0, "{darla}");
}

#[test]
fn a_student_is_told_what_a_careful_board_is_and_whether_each_was() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    class.say(teacher, "assign hurkle 1 100x100 by friday");
    let ada = class.arrive(&["Ada"]);
    let mut read = |lines: &[&str]| class.script(ada, lines).replace('\n', " ");
    assert!(read(&["homework 1"]).contains("careful if you find the Hurkle by guess 7"));
    assert!(read(&["help hurkle"]).contains("in 8 guesses"));
    let end = read(&["0 0"; 8]);
    assert!(end.contains("That board was not careful.") && !end.contains("Well done"), "{end}");
}
