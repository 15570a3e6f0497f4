//! A class that changes in mid-term: students move, sections are renamed, and homework is redone.
//!
//! The classroom's first day is Tuesday 1 September 2026.

use super::class_list::{ONE_CELL, marks, sign_in};
use super::classroom::{Classroom, Desk, KEY};
use crate::gradebook::FillOptions;
use crate::hall::people::class_list::{Conflicts, Import, Outcome, Plan};
use crate::ids::{HomeworkId, MatchId};
use crate::marks::{Fill, Filter, WorkId};

const DAY: u64 = 86_400;
const NAMES: [&str; 4] = ["Ada Abe", "Al Ames", "Bo Bell", "Bea Bond"];

/// A list of [`NAMES`] in these sections. A student with none is left out.
fn list(sections: [&str; 4]) -> Vec<u8> {
    let mut file = "Name,Student ID,Section,Lab /10\n".to_owned();
    for (id, (name, section)) in (1..).zip(NAMES.into_iter().zip(sections)) {
        if !section.is_empty() {
            file += &format!("{name},{id},{section},\n");
        }
    }
    file.into_bytes()
}

fn two_labs(lines: &[&str]) -> Classroom {
    let mut class = Classroom::with(ONE_CELL, 1);
    class.import(&list(["Lab A", "Lab A", "Lab B", "Lab B"])).unwrap();
    teach(&mut class, lines);
    class
}

fn teach(class: &mut Classroom, lines: &[&str]) {
    class.wait(1);
    let teacher = class.teacher();
    for line in lines {
        assert_eq!(class.refusal(teacher, line), "", "{line}");
    }
    class.wait(1);
}

fn student(class: &mut Classroom, name: &str) -> Desk {
    let desk = sign_in(class, name);
    class.say(desk, "json");
    desk
}

/// Each homework that a student is shown, as its number, boards done, and day of the month due.
fn homework_of(class: &mut Classroom, name: &str) -> Vec<String> {
    let desk = student(class, name);
    let list = class.ask(desk, "homework").one("homework");
    let entries = list["assignments"].as_array().unwrap().iter();
    entries
        .map(|it| {
            format!("{}: {} by {}", it["id"], it["done"], &it["due"].as_str().unwrap()[8..10])
        })
        .collect()
}

/// The default marks of [`NAMES`], out of 10.
fn filled(class: &Classroom, homework: i64) -> String {
    let fill = Fill { column: "Lab", mark: None, options: FillOptions::default() };
    let filter = Filter::of(WorkId::Homework(HomeworkId(homework)));
    let filled = class.exporter().fill(&list(["-"; 4]), fill, &filter).unwrap();
    let text = String::from_utf8(filled.bytes).unwrap();
    let cells: Vec<&str> =
        text.lines().skip(1).map(|row| row.rsplit(',').next().unwrap()).collect();
    cells.join("|")
}

fn play(class: &mut Classroom, name: &str, lines: &[&str]) {
    let desk = student(class, name);
    for line in lines {
        assert_eq!(class.refusal(desk, line), "", "{name}: {line}");
    }
}

fn renamings(plan: &Plan) -> Vec<String> {
    plan.renamings.iter().map(|it| format!("{}>{}", it.old, it.new)).collect()
}

#[test]
fn a_student_who_moves_keeps_their_homework_and_owes_none_that_was_set_without_them() {
    let mut class =
        two_labs(&["assign hurkle 2 by friday for Lab A", "assign hurkle 2 by thu for Lab B"]);
    play(&mut class, "Ada Abe", &["homework 1", "0 0"]);
    let plan = class.import(&list(["Lab B", "Lab A", "Lab B", "Lab B"])).unwrap();
    assert!(matches!(&plan.movers[..], [ada] if ada.keeps == [HomeworkId(1)]), "{plan:?}");
    assert_eq!(homework_of(&mut class, "Ada Abe"), ["1: 1 by 04", "2: 0 by 03"]);
    play(&mut class, "Ada Abe", &["homework 1", "0 0"]);
    play(&mut class, "Bo Bell", &["homework 2", "0 0"]);

    // What is set for her old section from now on is not hers.
    teach(&mut class, &["assign hurkle 1 by friday for Lab A", "due 1 saturday for Ada"]);
    assert_eq!(homework_of(&mut class, "Ada Abe"), ["1: 2 by 05", "2: 0 by 03"]);
    class.stop_for(7 * DAY);
    assert_eq!([filled(&class, 1), filled(&class, 2)], ["10|0||", "||5|0"]);
}

#[test]
fn moving_is_no_way_out_of_homework() {
    let mut class = two_labs(&["assign hurkle 1 by friday for Lab A"]);
    play(&mut class, "Al Ames", &["homework 1", "0 0"]);
    class.import(&list(["Lab B", "Lab A", "Lab B", "Lab B"])).unwrap();
    let teacher = class.teacher();
    let progress = class.ask(teacher, "homework 1").one("homework_progress");
    assert_eq!(progress["students"].as_array().unwrap().len(), 2);
    class.stop_for(7 * DAY);
    assert_eq!(filled(&class, 1), "0|10||");
    let teacher = class.teacher();
    class.say(teacher, "drop Al");
    let progress = class.ask(teacher, "homework 1").one("homework_progress");
    assert_eq!(progress["students"].as_array().unwrap().len(), 1);
}

#[test]
fn homework_that_closed_before_a_student_came_is_theirs_only_if_they_are_given_time() {
    let mut class = two_labs(&["assign hurkle 1 by today for Lab B"]);
    class.stop_for(DAY);
    class.import(&list(["Lab B", "Lab A", "Lab B", "Lab B"])).unwrap();
    assert_eq!(homework_of(&mut class, "Ada Abe"), [""; 0]);
    teach(&mut class, &["due 1 friday for Ada"]);
    assert_eq!(homework_of(&mut class, "Ada Abe"), ["1: 0 by 04"]);
}

#[test]
fn the_first_sections_of_a_class_hold_for_its_earlier_races() {
    let mut class = Classroom::with(ONE_CELL, 1);
    class.import(b"Name,Student ID\nAda Abe,1\nBo Bell,3\n").unwrap();
    let ada = student(&mut class, "Ada Abe");
    teach(&mut class, &["start hurkle 1"]);
    class.script(ada, &["play", "0 0"]);
    class.import(&list(["Lab A", "", "Lab B", ""])).unwrap();
    let filter = Filter { section: Some("Lab A".into()), ..Filter::of(WorkId::Match(MatchId(1))) };
    assert_eq!(marks(&class, filter, &["player", "points"]), ["Ada Abe|2"]);
}

#[test]
fn a_move_never_costs_time() {
    let mut class = two_labs(&["assign hurkle 1 by today", "due 1 friday for Lab A"]);
    class.stop_for(DAY);
    for sections in [["Lab B", "Lab A", "Lab A", "Lab B"], ["Lab C", "Lab A", "Lab B", "Lab B"]] {
        class.import(&list(sections)).unwrap();
        let days = NAMES.map(|name| homework_of(&mut class, name).remove(0));
        assert_eq!(days, ["1: 0 by 04", "1: 0 by 04", "1: 0 by 04", "1: 0 by 01"]);
    }
}

#[test]
fn a_renamed_section_keeps_its_homework_its_extension_its_matches_and_the_lesson() {
    let mut class = two_labs(&[
        "assign hurkle 1 by wednesday for Lab A",
        "assign hurkle 1 by today",
        "due 2 friday for Lab A",
        "section Lab A",
    ]);
    let ada = student(&mut class, "Ada Abe");
    teach(&mut class, &["start hurkle 1"]);
    class.script(ada, &["play", "0 0"]);

    // Al is missing from a list of the whole class, and follows all the same.
    let renamed = list(["Lab A (Tue)", "", "Lab B", "Lab B"]);
    let whole_class = Import { all_sections: true, ..Import::default() };
    let plan = class.import_with(&renamed, whole_class).unwrap();
    assert_eq!(renamings(&plan), ["Lab A>Lab A (Tue)"]);
    assert!(plan.entries.iter().all(|entry| matches!(entry.outcome, Outcome::Unchanged(_))));
    for name in ["Ada Abe", "Al Ames"] {
        assert_eq!(homework_of(&mut class, name), ["1: 0 by 02", "2: 0 by 04"]);
    }
    let teacher = class.teacher();
    let sections = class.ask(teacher, "section").one("sections");
    assert_eq!(sections["current"], "Lab A (Tue)");
    assert_eq!(sections["sections"].as_array().unwrap().len(), 2);
    assert_eq!(class.ask(teacher, "debrief").one("debrief")["section"], "Lab A (Tue)");
    let of_match = Filter::of(WorkId::Match(MatchId(1)));
    let filter = Filter { section: Some("Lab A (Tue)".into()), ..of_match };
    assert_eq!(marks(&class, filter, &["player", "points"]), ["Ada Abe|2", "Al Ames|0"]);
    assert_eq!(renamings(&class.import(&renamed).unwrap()), [""; 0]);
}

#[test]
fn only_a_whole_section_under_a_new_name_is_a_renaming() {
    for (sections, expected) in [
        (["A", "A", "B", "B"], &["Lab A>A", "Lab B>B"][..]),
        (["A", "Lab B", "Lab B", "Lab B"], &["Lab A>A"]),
        (["lab a", "lab a", "Lab B", "Lab B"], &[]),
        (["Lab B", "Lab B", "Lab A", "Lab A"], &[]),
        (["Lab C", "Lab A", "Lab B", "Lab B"], &[]),
        (["Lab C", "", "", ""], &[]),
        (["A1", "A2", "Lab B", "Lab B"], &[]),
        (["AB", "AB", "AB", "AB"], &[]),
    ] {
        let plan = two_labs(&[]).import(&list(sections)).unwrap();
        assert_eq!(renamings(&plan), expected, "{sections:?}");
    }
}

#[test]
fn one_sections_file_drops_only_from_that_section() {
    for (file, all_sections, dropped) in [
        (list(["Lab A", "", "", ""]), false, &["Al Ames"][..]),
        (list(["Lab C", "", "", ""]), false, &[]),
        (list(["Lab A", "Lab B", "", ""]), false, &[]),
        (b"Ada Abe".to_vec(), false, &["Al Ames"]),
        (list(["Lab A", "", "", ""]), true, &NAMES[1..]),
    ] {
        let choices = Import { drop_missing: true, all_sections, ..Import::default() };
        let mut class = two_labs(&[]);
        let plan = class.import_with(&file, choices).unwrap();
        assert_eq!(plan.in_other_sections, 4 - plan.entries.len() - dropped.len());
        let teacher = class.teacher();
        let kicked = class.ask(teacher, "kicked").one("kicked");
        let names = kicked["players"].as_array().unwrap().iter().rev().map(|it| &it["name"]);
        assert_eq!(names.collect::<Vec<_>>(), dropped);
    }
}

#[test]
fn a_namesake_in_another_section_is_a_conflict() {
    const YEAR_9: &[u8] = b"Name,ID,Section\nSam Lee,1001,Year 9\nAda Abe,1002,Year 9\n";
    for (year_7, id) in [
        (&b"Name,Email,Section\nSam Lee,sam@x.org,Year 7\n"[..], "sam@x.org"),
        (b"Name,Email,Section\nSam Lee,sam@x.org,Year 7\nAda Abe,a@x.org,Year 9\n", "sam@x.org"),
        (b"Name,Section\nSam Lee,Year 7\nBo Bell,Year 7\n", "Sam Lee"),
    ] {
        for is_same in [true, false] {
            let mut class = Classroom::new();
            class.import(YEAR_9).unwrap();
            let Err(Conflicts::Rows(rows)) = class.import(year_7) else { panic!("no conflict") };
            assert!(matches!(&rows[..], [row] if row.id.as_deref() == Some(id)), "{rows:?}");

            let (same, new) =
                if is_same { (vec![id.into()], vec![]) } else { (vec![], vec![id.into()]) };
            let choices = Import { same, new, ..Import::default() };
            let plan = class.import_with(year_7, choices.clone()).unwrap();
            assert_eq!(plan.entries[0].outcome == Outcome::Added, !is_same);
            assert!(plan.missing.iter().all(|student| !student.is_dropped));
            let again = class.import_with(year_7, choices).unwrap();
            assert!(matches!(again.entries[0].outcome, Outcome::Unchanged(_)));
        }
    }
}

#[test]
fn a_namesake_in_the_list_of_another_class_is_a_conflict_whatever_its_headers() {
    let imports = |first: &str, second: &str| {
        let mut class = Classroom::new();
        class.import(first.as_bytes()).unwrap();
        class.import(second.as_bytes()).is_ok()
    };
    let year_7 = "Name,Email,Year\nSam Lee,s@x.org,Year 7\nBo Bell,b@x.org,Year 7";
    assert!(!imports("Name,ID,Year\nSam Lee,1001,Year 9", year_7));
    let year_9 = "Name,ID\nSam Lee,1\nAda Abe,2\nAl Ames,3";
    assert!(!imports(year_9, "Name,Email\nSam Lee,s@x.org\nBo Bell,b@x.org\nCy Cole,c@x.org"));
    assert!(!imports(year_9, "Sam Lee\nBo Bell\nCy Cole"));
    assert!(imports(year_9, "Name,Email\nSam Lee,s@x.org\nAda Abe,a@x.org\nCy Cole,c@x.org"));
    assert!(imports(year_9, "Sam Lee\nAda Abe\nBo Bell\nCy Cole\nDi Dunn"), "the class has grown");
}

#[test]
fn a_whole_list_of_names_can_move_a_student() {
    let mut class = two_labs(&[]);
    let file = b"Name,Section\nAda Abe,Lab B\nAl Ames,Lab A\nBo Bell,Lab B\nBea Bond,Lab B\n";
    assert!(matches!(class.import(file).unwrap().entries[0].outcome, Outcome::Changed(_)));
}

#[test]
fn spoilt_homework_can_be_done_again_and_its_boards_stay_as_games() {
    let mut class = two_labs(&["assign hurkle 2 100x100 by friday"]);
    let thief = student(&mut class, "Ada Abe");
    class.say(thief, "homework 1");
    for _ in 0..8 {
        class.say(thief, "0 0");
    }
    class.script(thief, &["homework 1", "0 0"]);
    let teacher = class.teacher();
    assert_eq!(class.refusal(teacher, "redo 1"), "usage");
    assert_eq!(class.refusal(teacher, "redo 2 for Ada"), "no_homework");
    assert_eq!(class.refusal(thief, "redo 1 for Ada"), "not_allowed");
    assert_eq!(class.refusal(teacher, "redo 1 for Ada"), "");
    assert_eq!(class.refusal(teacher, "redo 1 for Ada"), "no_game");
    assert_eq!(class.refusal(thief, "0 0"), "unknown_command");

    class.crash(1);
    assert_eq!(class.stored(&["homework_id", "moves"]), [" 8", " 1"]);
    assert_eq!(homework_of(&mut class, "Ada Abe"), ["1: 0 by 04"]);
    let ada = student(&mut class, "Ada Abe");
    assert_eq!(class.ask(ada, "homework 1").one("board")["guesses_left"], 8);
}

#[test]
fn redoing_homework_that_is_past_due_gives_a_week_to_that_student_alone() {
    let mut class = two_labs(&["assign hurkle 2 by today"]);
    play(&mut class, "Ada Abe", &["homework 1", "0 0"]);
    play(&mut class, "Al Ames", &["homework 1", "0 0"]);
    class.stop_for(2 * DAY);
    teach(&mut class, &["redo 1 for Ada"]);
    assert_eq!(filled(&class, 1), "|5|0|0");
    assert_eq!(homework_of(&mut class, "Ada Abe"), ["1: 0 by 10"]);
    assert_eq!(homework_of(&mut class, "Al Ames"), ["1: 1 by 01"]);
    play(&mut class, "Ada Abe", &["homework 1", "0 0", "homework 1", "0 0"]);
    assert_eq!(filled(&class, 1), "10|5|0|0");
}

#[test]
fn a_debrief_and_the_standings_are_of_the_section_whose_lesson_it_is() {
    let mut class = two_labs(&[]);
    for (section, name, boards) in [("Lab A", "Ada Abe", 1), ("Lab B", "Bo Bell", 2)] {
        let desk = student(&mut class, name);
        teach(&mut class, &[&format!("section {section}"), &format!("start hurkle {boards}")]);
        class.script(desk, &["play", "0 0", "0 0"]);
    }
    class.crash(1);
    let [ada, bo] = ["Ada Abe", "Bo Bell"].map(|name| student(&mut class, name));
    let teacher = class.teacher();
    let of_b = class.ask(teacher, "debrief").one("debrief");
    assert!(of_b["section"] == "Lab B" && of_b["boards"] == 2 && of_b["previous"].is_null());
    assert_eq!([ada, bo].map(|desk| class.heard(desk).all("debrief").count()), [0, 1]);

    class.say(teacher, "section Lab A");
    let of_a = class.ask(teacher, "debrief").one("debrief");
    assert!(of_a["section"] == "Lab A" && of_a["boards"] == 1, "{of_a}");
    assert_eq!(class.ask(teacher, "standings").one("standings")["rows"][0]["name"], "Ada Abe");
    class.say(teacher, "start hurkle 3");
    class.script(ada, &["play", "0 0", "0 0", "0 0"]);
    assert_eq!(class.ask(teacher, "debrief").one("debrief")["previous"]["boards_finished"], 1);
}

#[test]
fn the_progress_of_a_whole_classs_homework_is_of_the_section_whose_lesson_it_is() {
    let mut class = two_labs(&["assign hurkle 2 by friday", "section Lab B"]);
    play(&mut class, "Bo Bell", &["homework 1", "0 0"]);
    let teacher = class.arrive(&[&format!("teacher {KEY}")]);
    let progress = class.say(teacher, "homework 1");
    assert!(progress.contains("Bo Bell (1/2, 1 careful)") && progress.contains("Bea Bond"));
    assert!(!progress.contains("Ada Abe"), "{progress}");
}
