//! Which marks go into a gradebook, over a whole term. The first day is Tuesday 1 September 2026.

use super::class_list::{ONE_CELL, marks, sign_in};
use super::classroom::{Classroom, Desk};
use crate::gradebook::FillOptions;
use crate::hall::people::class_list::Import;
use crate::ids::{HomeworkId, MatchId};
use crate::marks::{ExportError, Fill, Filled, Filter, Table, WorkId};

const DAY: u64 = 86_400;
const CLASS: &[u8] = include_bytes!("../../tests/class-lists/failing/class.csv");
const POINTS: Fill<'_> = Fill {
    column: "Hurkle",
    mark: Some("points"),
    options: FillOptions { full_marks: None, out_of: None, keep: false },
};

const DEFAULT: Fill<'_> = Fill { mark: None, ..POINTS };

fn of_homework(id: i64) -> Filter {
    Filter::of(WorkId::Homework(HomeworkId(id)))
}

fn of_match(id: i64) -> Filter {
    Filter::of(WorkId::Match(MatchId(id)))
}

fn out_of(full_marks: f64, fill: Fill<'_>) -> Fill<'_> {
    Fill { options: FillOptions { full_marks: Some(full_marks), ..fill.options }, ..fill }
}

/// One column of a filled file, below its header, with a bar between the cells.
fn cells(filled: &Filled, column: usize) -> String {
    let mut reader = csv::Reader::from_reader(&filled.bytes[..]);
    let cells: Vec<String> = reader.records().map(|row| row.unwrap()[column].to_owned()).collect();
    cells.join("|")
}

/// The Hurkle column of `CLASS`, filled with points: its maximum, and then Ada, Ben, Cy and Dee.
fn filled(class: &Classroom, filter: &Filter) -> String {
    cells(&class.exporter().fill(CLASS, POINTS, filter).unwrap(), 5)
}

fn four_students(settings: &str) -> (Classroom, Desk) {
    let mut class = Classroom::with(settings, 1);
    class.import(CLASS).unwrap();
    let teacher = class.teacher();
    (class, teacher)
}

fn do_homework(class: &mut Classroom, name: &str, homework: usize, boards: usize) {
    let desk = sign_in(class, name);
    for _ in 0..boards {
        class.script(desk, &[&format!("homework {homework}"), "0 0"]);
    }
    class.hang_up(desk);
}

#[test]
fn each_troublesome_gradebook_is_filled_rightly_or_refused() {
    let (mut class, teacher) = four_students(ONE_CELL);
    class.say(teacher, "assign hurkle 10 by friday");
    do_homework(&mut class, "Ada Quill", 1, 10);
    do_homework(&mut class, "Ben Roe", 1, 3);
    let exporter = class.exporter();
    let fill = |file: &str, fill: Fill<'_>| {
        let path = format!("{}/tests/class-lists/failing/{file}", env!("CARGO_MANIFEST_DIR"));
        exporter.fill(&std::fs::read(path).unwrap(), fill, &Filter::default())
    };
    let scaled = out_of(20.0, POINTS);
    let homework_1 = Fill { column: "Homework 1", ..scaled };
    for (file, choices, column, expected) in [
        ("class.csv", scaled, 5, "10.00|10|3|0|0"),
        ("excused.csv", scaled, 5, "10.00|10|3|EX|9.50"),
        ("hw1-and-10.csv", homework_1, 5, "10.00|8.00|7.00"),
        ("hw1-and-10.csv", homework_1, 6, "10.00|10|3"),
        ("ids-swapped.csv", POINTS, 2, "|"),
        ("zeros-lost.csv", POINTS, 2, "20|6"),
    ] {
        assert_eq!(cells(&fill(file, choices).unwrap(), column), expected, "{file}");
    }
    for (file, choices, cause) in [
        ("class.csv", POINTS, "--full-marks"),
        ("class.csv", Fill { column: "Current Score", ..scaled }, "read only"),
        ("hw10.csv", homework_1, "no column called"),
    ] {
        let refusal = fill(file, choices).err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    let swapped = fill("ids-swapped.csv", POINTS).unwrap();
    assert_eq!(swapped.plan.report("", false).concat().matches("conflicts").count(), 2);
}

#[test]
fn the_default_mark_is_the_share_of_careful_boards_and_more_play_cannot_raise_it() {
    let (mut class, teacher) = four_students(ONE_CELL);
    class.say(teacher, "assign hurkle 4 by friday");
    do_homework(&mut class, "Ada Quill", 1, 4);
    do_homework(&mut class, "Ben Roe", 1, 1);
    let ben = sign_in(&mut class, "Ben Roe");
    for _ in 0..10 {
        class.script(ben, &["hurkle", "0 0"]);
    }
    class.say(teacher, "start hurkle race 3");
    class.script(ben, &["play", "0 0", "0 0"]);
    class.stop_for(7 * DAY);

    let exporter = class.exporter();
    let homework = exporter.fill(CLASS, DEFAULT, &of_homework(1)).unwrap();
    assert_eq!(cells(&homework, 5), "10.00|10|2.5|0|0");
    assert_eq!(
        homework.plan.report(&homework.counted, false)[0],
        "Counted careful boards in homework 1 (4 boards of Hurkle 1x1), out of 4, and scaled that \
         to 10."
    );
    assert_eq!(cells(&exporter.fill(CLASS, DEFAULT, &of_match(1)).unwrap(), 5), "10.00|0|6.67||");

    let lenient = exporter.fill(CLASS, out_of(2.0, DEFAULT), &of_homework(1)).unwrap();
    assert_eq!(cells(&lenient, 5), "10.00|10|5|0|0");
    let in_points = exporter.fill(CLASS, out_of(8.0, DEFAULT), &of_homework(1));
    assert!(in_points.err().unwrap().to_string().contains("has 4 boards"));

    let no_maximum = b"Name,ID,Hurkle\nBen Roe,12346,\n";
    let refusal = exporter.fill(no_maximum, DEFAULT, &of_homework(1)).err().unwrap();
    assert!(refusal.to_string().contains("--out-of"));
    let options = FillOptions { out_of: Some(20.0), ..DEFAULT.options };
    let given = exporter.fill(no_maximum, Fill { options, ..DEFAULT }, &of_homework(1)).unwrap();
    assert_eq!(cells(&given, 2), "5");
}

#[test]
fn a_student_who_has_begun_and_still_has_time_gets_no_default_mark_yet() {
    let (mut class, teacher) = four_students(ONE_CELL);
    class.script(teacher, &["assign hurkle 2 by friday", "due 1 2026-09-30 for Ben"]);
    do_homework(&mut class, "Ada Quill", 1, 1);
    do_homework(&mut class, "Ben Roe", 1, 1);
    class.stop_for(7 * DAY);
    let filled = class.exporter().fill(CLASS, DEFAULT, &of_homework(1)).unwrap();
    assert_eq!(cells(&filled, 5), "10.00|5||0|0");
    assert_eq!(filled.plan.left[0].why(), "Ben Roe: 1 of 2 done, and they still have time");

    let teacher = class.teacher();
    class.say(teacher, "unassign 1");
    let filled = class.exporter().fill(CLASS, DEFAULT, &of_homework(1)).unwrap();
    assert_eq!(filled.plan.left[1].why(), "Ben Roe: 1 of 2 done, and the homework was withdrawn");
}

#[test]
fn with_no_mark_a_fill_needs_a_homework_or_a_race_and_lists_them() {
    let (mut class, teacher) = four_students(ONE_CELL);
    let ada = sign_in(&mut class, "Ada Quill");
    class.script(teacher, &["assign hurkle 4 by friday for Lab A", "start hurkle race 1", "end"]);
    class.script(ada, &["challenge computer", "0 0"]);
    let refusal = |filter: &Filter| class.exporter().fill(CLASS, DEFAULT, filter).err().unwrap();
    assert!(refusal(&of_match(2)).to_string().starts_with("match 2 was not a race"));
    let ExportError::NoWork(offers) = refusal(&Filter::default()) else { panic!("no offers") };
    let offered: Vec<String> = offers.iter().map(|(work, _)| work.to_string()).collect();
    assert_eq!(offered, ["homework 1", "match 1"]);
    assert!(offers[0].1.starts_with("4 boards of Hurkle 1x1, for Lab A, "), "{offers:?}");
}

#[test]
fn the_overview_has_each_students_default_marks_and_says_why_one_is_missing() {
    let (mut class, teacher) = four_students(ONE_CELL);
    class.script(teacher, &["assign hurkle 2 by friday for Lab A", "unlock"]);
    do_homework(&mut class, "Ada Quill", 1, 2);
    let cy = sign_in(&mut class, "Cy Núñez");
    let guest = class.arrive(&["Benny"]);
    class.say(teacher, "start hurkle race 1");
    for desk in [cy, guest] {
        class.script(desk, &["play", "0 0"]);
    }
    let overview = |section: Option<&str>| -> Vec<String> {
        let exporter = class.exporter();
        let table = serde_json::json!(exporter.overview(section.map(str::to_owned)).unwrap());
        let rows = table["rows"].as_array().unwrap().iter();
        rows.map(|row| format!("{} {}", row["name"].as_str().unwrap(), row["marks"])).collect()
    };
    let lab_a = ["Ada Quill [2]", r#"Ben Roe ["no result, and they still have time"]"#];
    assert_eq!(overview(Some("lab a")), lab_a);
    assert_eq!(overview(Some("Lab B")), ["Cy Núñez [1]", "Dee Okoro [0]"]);
    assert_eq!(overview(None)[4], r#"Benny ["no result, and it was not theirs to play",1]"#);
}

#[test]
fn homework_gives_0_only_to_those_whose_time_is_over() {
    let (mut class, teacher) = four_students(ONE_CELL);
    class.script(teacher, &["assign hurkle 1 by friday", "due 1 2026-09-30 for Cy", "drop Dee"]);
    let refusal = class.exporter().fill(CLASS, POINTS, &of_homework(1));
    assert!(refusal.err().unwrap().to_string().contains("no result fits"));
    let offers_a_fill = |class: &Classroom| {
        serde_json::json!(class.exporter().overview(None).unwrap())["columns"][0]["has_results"]
            == true
    };
    assert!(!offers_a_fill(&class));
    do_homework(&mut class, "Ada Quill", 1, 1);
    assert!(offers_a_fill(&class));
    assert_eq!(filled(&class, &of_homework(1)), "10.00|2|||");
    class.stop_for(7 * DAY);
    assert_eq!(filled(&class, &of_homework(1)), "10.00|2|0||");
    assert_eq!(filled(&class, &Filter::default()), "10.00|2|0|0|");
}

#[test]
fn a_match_gives_0_only_to_those_whose_lesson_it_was() {
    let (mut class, teacher) = four_students(ONE_CELL);
    let [ada, _only_connected] = ["Ada Quill", "Cy Núñez"].map(|name| sign_in(&mut class, name));
    class.say(teacher, "start hurkle race 2");
    class.script(ada, &["play", "0 0"]);
    assert_eq!(filled(&class, &of_match(1)), "10.00|2|||", "it is still running");
    class.say(teacher, "end");
    assert_eq!(filled(&class, &of_match(1)), "10.00|2|0||", "Lab B had no lesson");
    class.script(ada, &["create", "start hurkle race 1", "play", "0 0"]);
    assert_eq!(filled(&class, &of_match(2)), "10.00|2|||", "it was Ada's own match");
}

#[test]
fn a_student_who_changes_section_brings_no_0_for_its_earlier_work() {
    let (mut class, teacher) = four_students(ONE_CELL);
    class.script(teacher, &["assign hurkle 1 by friday for Lab B", "assign hurkle 1 by friday"]);
    do_homework(&mut class, "Cy Núñez", 1, 1);
    do_homework(&mut class, "Cy Núñez", 2, 1);
    let cy = sign_in(&mut class, "Cy Núñez");
    class.say(teacher, "start hurkle race 1");
    class.script(cy, &["play", "0 0"]);
    class.stop_for(7 * DAY);
    class.import(b"Name,ID,Section\nAda Quill,12345,Lab B\n").unwrap();
    assert_eq!(filled(&class, &of_homework(1)), "10.00|||2|0");
    assert_eq!(filled(&class, &of_match(1)), "10.00|||2|0");
    assert_eq!(filled(&class, &of_homework(2)), "10.00|0|0|2|0", "it was the whole class's");
    class.import(b"Name,ID,Section\nCy Nunez,12347,Lab A\n").unwrap();
    assert_eq!(filled(&class, &of_match(1)), "10.00|||2|0", "it was never Ben's lesson");
}

#[test]
fn a_match_is_filtered_by_the_sections_of_the_time_and_homework_follows_the_student() {
    let (mut class, teacher) = four_students(ONE_CELL);
    let [ada, cy] = ["Ada Quill", "Cy Núñez"].map(|name| sign_in(&mut class, name));
    class.script(teacher, &["assign hurkle 1 by friday", "start hurkle race 1"]);
    for desk in [ada, cy] {
        class.script(desk, &["play", "0 0", "homework 1", "0 0"]);
    }
    class.stop_for(7 * DAY);
    let moves = "Name,ID,Section\nAda Quill,12345,Lab B\nBen Roe,12346,Lab A\n\
                 Cy Nunez,12347,Lab B\nDee Okoro,12348,Lab A\nEve Late,12349,Lab A\n";
    class.import(moves.as_bytes()).unwrap();

    let in_lab_a = |filter: Filter| Filter { section: Some("Lab A".to_owned()), ..filter };
    let rows = marks(&class, in_lab_a(of_match(1)), &["player", "points"]);
    assert_eq!(rows, ["Ada Quill|2", "Ben Roe|0"]);
    let boards = class.export(Table::ByGame, in_lab_a(of_match(1)));
    assert_eq!(boards.iter().map(|row| &row["player"]).collect::<Vec<_>>(), ["Ada Quill"]);
    let race = class.exporter().fill(CLASS, DEFAULT, &in_lab_a(of_match(1))).unwrap();
    assert_eq!(cells(&race, 5), "10.00|10|0||");
    let left: Vec<String> = race.plan.left.iter().map(|left| left.why()).collect();
    assert_eq!(left, ["Dee Okoro: they were not listed in this section at the time"]);

    assert_eq!(filled(&class, &in_lab_a(of_homework(1))), "10.00|2|0||0");

    let exporter = class.exporter();
    let table = serde_json::json!(exporter.overview(Some("Lab A".to_owned())).unwrap());
    let rows = table["rows"].as_array().unwrap().iter();
    let in_race = rows.filter(|row| row["marks"][1].is_number()).map(|row| &row["name"]);
    assert_eq!(in_race.collect::<Vec<_>>(), ["Ben Roe", "Ada Quill"], "as in the download");
}

#[test]
fn a_kick_or_a_drop_excuses_only_the_work_that_it_kept_a_student_from() {
    let (mut class, teacher) = four_students(ONE_CELL);
    class.script(teacher, &["assign hurkle 2 by tomorrow", "assign hurkle 2 by 2026-09-10"]);
    for homework in [1, 2] {
        do_homework(&mut class, "Ada Quill", homework, 2);
    }
    do_homework(&mut class, "Cy Núñez", 2, 1);
    class.stop_for(7 * DAY);
    let teacher = class.teacher();
    let [ada, _ben] = ["Ada Quill", "Ben Roe"].map(|name| sign_in(&mut class, name));
    class.say(teacher, "start hurkle race 1");
    class.script(ada, &["play", "0 0"]);
    class.wait(60);
    class.script(teacher, &["kick Ben", "drop Cy", "kick Dee"]);
    class.wait(60);
    class.say(teacher, "admit Dee");
    class.stop_for(7 * DAY);
    let teacher = class.teacher();
    class.script(teacher, &["admit Ben", "admit Cy"]);

    let fill = |class: &Classroom, filter| class.exporter().fill(CLASS, DEFAULT, &filter).unwrap();
    assert_eq!(cells(&fill(&class, of_homework(1)), 5), "10.00|10|0||0", "Ben was kicked later");
    assert_eq!(cells(&fill(&class, of_match(1)), 5), "10.00|10|||");
    let second = fill(&class, of_homework(2));
    assert_eq!(cells(&second, 5), "10.00|10|||0");
    let left: Vec<&str> = second.plan.left.iter().map(|left| left.reason.as_str()).collect();
    assert_eq!(
        left,
        [
            "no result, and they were kicked or dropped at the time",
            "1 of 2 done, and they were kicked or dropped at the time"
        ]
    );

    // Given more time, they have no excuse.
    class.say(teacher, "due 2 tomorrow");
    class.stop_for(7 * DAY);
    assert_eq!(cells(&fill(&class, of_homework(2)), 5), "10.00|10|0|5|0");
}

#[test]
fn a_student_who_comes_back_gets_no_0_for_the_work_in_between() {
    let (mut class, teacher) = four_students(ONE_CELL);
    class.script(teacher, &["drop Ben", "drop Dee", "assign hurkle 1 by friday"]);
    do_homework(&mut class, "Ada Quill", 1, 1);
    let ada = sign_in(&mut class, "Ada Quill");
    class.say(teacher, "start hurkle race 1");
    class.script(ada, &["play", "0 0"]);
    class.stop_for(7 * DAY);
    let teacher = class.teacher();
    assert_eq!(class.refusal(teacher, "admit Ben"), "");
    class.import(CLASS).unwrap();
    assert_eq!(filled(&class, &of_homework(1)), "10.00|2||0|");
    assert_eq!(filled(&class, &of_match(1)), "10.00|2|||");
}

#[test]
fn a_row_with_only_a_name_must_fit_a_present_name_and_the_section() {
    let mut class = Classroom::with(ONE_CELL, 1);
    class.import(WEEK_1.as_bytes()).unwrap();
    class.import(b"Name,Student ID,Login\nBen Stone,02,broe\n").unwrap();
    for name in ["Sam Lee 2", "Ada Quill", "Ben Stone", "Cy Park", "Dee Okoro"] {
        let desk = sign_in(&mut class, name);
        class.script(desk, &["hurkle", "0 0"]);
    }
    class.import(b"Name,Student ID,Section\nSam Lee,04,C\n").unwrap();
    let teacher = class.teacher();
    class.say(teacher, "drop Dee");
    let file = "Name,Section,Hurkle\nSam Lee,c,\nSam Lee,B,\nAda Quill,B,\nCy Park,Year 9,\n\
        Ben Roe,A,\nDee Okoro,C,\n";
    let filled = class.exporter().fill(file.as_bytes(), POINTS, &Filter::default()).unwrap();
    assert_eq!(cells(&filled, 2), "2|0||2||");
    assert_eq!(filled.plan.left.len(), 3);
}

#[test]
fn a_mark_where_lower_is_better_is_not_scaled() {
    let (class, _) = four_students(ONE_CELL);
    for mark in ["ignored_hints", "Mean_Guesses", "rank"] {
        let fill = out_of(5.0, Fill { mark: Some(mark), ..POINTS });
        let refusal = class.exporter().fill(CLASS, fill, &Filter::default());
        assert!(refusal.err().unwrap().to_string().contains("reward the worst"), "{mark}");
    }
}

#[test]
fn the_results_of_guests_and_bots_are_named_and_never_become_0() {
    let (mut class, teacher) = four_students(ONE_CELL);
    class.say(teacher, "unlock");
    let code = class.code_of("Ada Quill");
    let bot = class.arrive(&["json bot", "Ada Quill", &code]);
    let guest = class.arrive(&["Benny"]);
    class.say(teacher, "start hurkle race 1");
    for desk in [bot, guest] {
        class.script(desk, &["play", "0 0"]);
    }
    let own = class.exporter().fill(CLASS, POINTS, &of_match(1)).unwrap();
    assert_eq!((own.guests[0].as_str(), own.only_bots[0].as_str()), ("Benny", "Ada Quill"));
    assert_eq!(cells(&own, 5), "10.00||0||");
    let of_bots = Filter { bots: true, ..of_match(1) };
    assert_eq!(filled(&class, &of_bots), "10.00|2|0||");
    assert_eq!(marks(&class, of_bots, &["player", "points", "rank"])[0], "Ada Quill|2|1");
}

#[test]
fn a_careful_board_is_a_matter_of_method_and_not_of_luck() {
    let (mut class, _) = four_students("[hurkle]\nrows = 1\ncolumns = 22\nguesses = 2");
    for (name, lines) in [
        // Nobody finds it. Ada halves, and Ben only keeps to what the hint allows.
        ("Ada Quill", &["hurkle", "0 10", "0 4"][..]),
        ("Ben Roe", &["hurkle", "0 0", "0 1"]),
        ("Cy Núñez", &["hurkle", "0 0", "menu"]),
    ] {
        let desk = sign_in(&mut class, name);
        class.script(desk, lines);
    }
    let rows = marks(&class, Filter::default(), &["boards", "points", "careful_boards"]);
    assert_eq!(rows[..3], ["1|0|1", "1|0|0", "1|0|0"]);
}

#[test]
fn a_dig_is_careless_exactly_when_replay_shows_a_better_group() {
    let mut class = Classroom::new();
    let mut expected = Vec::new();
    for name in ["A", "B", "C", "D", "E", "F"] {
        let [desk] = class.students([&format!("Digger {name}")]);
        let mut board = class.ask(desk, "treasure quick").one("board");
        // Half of them dig from the left. The others dig where the survey's margin is best.
        let is_methodical = name < "D";
        loop {
            let path: Vec<char> = board["path"].as_str().unwrap().chars().collect();
            let group = board["group"].as_u64().unwrap() as usize;
            let margin = |at: &usize| {
                let survey = &board["survey"][at / group];
                let undug = path.chunks(group).nth(at / group).unwrap();
                let undug = undug.iter().filter(|&&mark| mark == '-').count() as i64;
                let gain =
                    survey["treasures"].as_i64().unwrap() - survey["bombs"].as_i64().unwrap();
                (survey["treasures"] != 0, gain * 60 / undug)
            };
            let mut undug = (0..path.len()).filter(|&at| path[at] == '-');
            let at = if is_methodical { undug.max_by_key(margin) } else { undug.next() };
            if class.say(desk, &(at.unwrap() + 1).to_string()).contains(r#""type":"result""#) {
                break;
            }
            board = class.ask(desk, "look").one("board");
        }
        let replay = class.ask(desk, "replay").one("replay");
        let is_careful =
            replay["steps"].as_array().unwrap().iter().all(|it| it["better"].is_null());
        assert_eq!(is_careful, is_methodical);
        expected.push(if is_careful { "1" } else { "0" });
    }
    assert_eq!(marks(&class, Filter::default(), &["careful_boards"]), expected);
}

const WEEK_1: &str = "Name,Student ID,Login,Section
Ada Quill,01,aquill,A
Ben Roe,02,broe,A
Sam Lee,03,slee,B
Sam Lee,04,slee2,B
Cy Park,05,cpark,C
Dee Okoro,06,dokoro,C
";

/// Ben has a new name, Dee has left and Eve has her number, and one Sam has moved to section C.
const WEEK_3: &str = "Name,Student ID,Login,Section
Eve Hart,6,ehart,A
Sam Lee,4,slee2,C
Sam Lee,3,slee,B
Ben Stone,2,broe,A
Ada Quill,1,aquill,A
Cy Park,5,cpark,C
";

const GRADEBOOK: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Hurkle (9),Homework 1 (1),\
Homework 10 (10)
    Points Possible,,,,,50.00,6.00,6.00
\"Quill, Ada\",101,01,aquill,A,12.00,,
\"Stone, Ben\",102,02,broe,A,,EX,
\"Lee, Sam\",103,03,slee,B,,4.50,
\"Lee, Sam\",104,04,slee2,C,,,
\"Park, Cy\",105,05,cpark,C,EX,,5.00
\"Hart, Eve\",107,06,ehart,A,,,
";

#[test]
fn a_whole_term_of_three_sections_goes_back_into_the_gradebook() {
    let mut class = Classroom::with(ONE_CELL, 1);
    class.import(WEEK_1.as_bytes()).unwrap();
    // Each student's section, and how many of each week's three boards they do. Cy never comes.
    let mut students = vec![
        ("Ada Quill", "A", 3),
        ("Ben Roe", "A", 2),
        ("Sam Lee 1", "B", 0),
        ("Sam Lee 2", "B", 1),
        ("Dee Okoro", "C", 3),
    ];
    for week in 1..=10 {
        if week == 3 {
            assert!(class.import(WEEK_3.as_bytes()).is_err());
            let choices = Import { new: vec!["6".into()], ..Import::default() };
            class.import_with(WEEK_3.as_bytes(), choices).unwrap();
            students[1].0 = "Ben Stone";
            students[3].1 = "C";
            students[4] = ("Eve Hart", "A", 1);
        }
        let teacher = class.teacher();
        for section in ["A", "B", "C"] {
            class.say(teacher, &format!("section {section}"));
            let present = students.iter().filter(|student| student.1 == section);
            let desks: Vec<Desk> = present.map(|student| sign_in(&mut class, student.0)).collect();
            assert_eq!(class.refusal(teacher, "start hurkle race 1"), "");
            for desk in desks {
                class.script(desk, &["play", "0 0", "quit"]);
            }
            class.say(teacher, "end");
        }
        let whose = if week == 10 { " for A" } else { "" };
        class.say(teacher, &format!("assign hurkle 3 by friday{whose}"));
        class.crash(DAY);
        for &(name, _, boards) in &students {
            do_homework(&mut class, name, week, boards);
        }
        class.stop_for(6 * DAY);
    }

    let exporter = class.exporter();
    let fill = |fill, filter: Filter| exporter.fill(GRADEBOOK.as_bytes(), fill, &filter).unwrap();
    // Ada has 20 points from races and 60 from homework. None of Dee's go to Eve.
    let term = fill(out_of(80.0, POINTS), Filter::default());
    assert_eq!(cells(&term, 5), "50.00|50|37.5|12.5|23.75|EX|20");
    assert!(
        term.plan.report("", false).contains(&"  Line 3, Ada Quill: 12.00 becomes 50".to_owned())
    );

    let careful = |column| Fill { column, ..DEFAULT };
    assert_eq!(cells(&fill(careful("Homework 1"), of_homework(1)), 6), "6.00|6|EX|4.50|2|0|");
    assert_eq!(cells(&fill(careful("Homework 10"), of_homework(10)), 7), "6.00|6|4|||5.00|2");
    // Match 11 was section B's in week 4.
    assert_eq!(cells(&fill(POINTS, of_match(11)), 5), "50.00|12.00||2||EX|");
}

#[test]
fn what_an_upgrade_could_not_know_costs_no_mark_and_hides_no_result() {
    let (mut class, teacher) = four_students(ONE_CELL);
    let ada = sign_in(&mut class, "Ada Quill");
    class.say(teacher, "start hurkle race 1");
    class.script(ada, &["play", "0 0"]);
    class.stop_for(DAY);
    class.import(b"Name,ID,Section\nAda Quill,12345,Lab C\nCy Nunez,12347,Lab C\n").unwrap();
    class.run_sql(
        "UPDATE students SET former_sections = json_replace(former_sections, '$[0].section', NULL);
         INSERT INTO lockouts SELECT id, 0, unixepoch('2099-01-01') * 1000 FROM players
         WHERE name = 'Dee Okoro'",
    );
    let race = class.exporter().fill(CLASS, DEFAULT, &of_match(1)).unwrap();
    assert_eq!(cells(&race, 5), "10.00|10|||");
    assert!(race.plan.left[2].why().contains("may have been kicked or dropped"));
    let in_lab_c = Filter { section: Some("Lab C".to_owned()), ..of_match(1) };
    assert_eq!(filled(&class, &in_lab_c), "10.00|2|||");
}
