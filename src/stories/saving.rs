//! The teacher's heavier changes: what is said of them is true of the database's files.

use std::fs;

use rusqlite::Connection;

use super::class_list::{ONE_CELL, listed, marks, sign_in};
use super::classroom::{Classroom, Desk};
use crate::ids::MatchId;
use crate::marks::{Filter, Table, WorkId};
use crate::records::Wipe;

/// All the bytes of all the database's files, in small letters.
fn on_disk(class: &Classroom) -> String {
    let files = fs::read_dir(class.path().parent().unwrap()).unwrap();
    let bytes: Vec<u8> = files.flat_map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
    String::from_utf8_lossy(&bytes).to_lowercase()
}

/// Another program, in the middle of reading.
fn reader(class: &Classroom) -> Connection {
    let reader = Connection::open(class.path()).unwrap();
    reader.execute_batch("BEGIN; SELECT count(*) FROM players").unwrap();
    reader
}

fn stored_results(class: &Classroom) -> u32 {
    let connection = Connection::open(class.path()).unwrap();
    connection.query_row("SELECT count(*) FROM results", [], |row| row.get(0)).unwrap()
}

/// Ada, Bob and Cy each win one board, and have so many copies of it that they take turns on
/// every page. Gives the teacher's desk.
fn each_with_results(class: &mut Classroom, results: usize) -> Desk {
    for desk in class.students(["Ada", "Bob", "Cy"]) {
        class.script(desk, &["hurkle", "0 0"]);
    }
    class.run_sql(&format!(
        "CREATE TEMP TABLE copies AS
             WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < {results})
             SELECT results.* FROM n CROSS JOIN results;
         UPDATE copies SET id = NULL;
         INSERT INTO results SELECT * FROM copies;
         PRAGMA wal_checkpoint(TRUNCATE)"
    ));
    class.teacher()
}

fn finish_wipe(class: &mut Classroom) {
    while class.wipe() == Wipe::UnderWay {}
    class.settle();
}

fn boards(class: &Classroom) -> Vec<String> {
    marks(class, Filter::default(), &["player", "boards"])
}

#[test]
fn nobody_is_said_to_be_erased_while_another_program_keeps_them_in_the_files() {
    let mut class = listed(ONE_CELL);
    let teacher = class.teacher();
    let wulan = sign_in(&mut class, "Wulan");
    let reader = reader(&class);
    assert_eq!(class.ask(teacher, "forget Darla confirm").kinds(), "wiping prompt");
    assert!(class.script(wulan, &["hurkle", "0 0"]).contains("Result saved"));
    assert_eq!(class.wipe(), Wipe::Blocked);
    class.settle();
    assert_eq!(class.news(teacher), "");

    drop(reader);
    finish_wipe(&mut class);
    assert_eq!(class.heard(teacher).kinds(), "forgotten");
    assert!(!on_disk(&class).contains("okoye"));
}

/// SQLite moves rows between pages as its trees grow and shrink, and older versions left copies.
#[test]
fn a_large_class_keeps_no_copy_of_a_forgotten_name() {
    let mut class = Classroom::new();
    let letters = |number: usize| -> String {
        let scattered = number * 7919 % 17_576;
        [1, 26, 676].map(|place| char::from(b'a' + (scattered / place % 26) as u8)).iter().collect()
    };
    let surname = |number: usize| if number.is_multiple_of(2) { "Kept" } else { "Quixley" };
    let rows: String =
        (1..=400).map(|it| format!("X{} {},{it}\n", letters(it), surname(it))).collect();
    class.import(format!("Name,Student ID\n{rows}").as_bytes()).unwrap();
    let teacher = class.teacher();
    assert!(on_disk(&class).contains("quixley"));
    for number in (1..=400).step_by(2) {
        let reply = class.ask(teacher, &format!("forget #{number} confirm"));
        assert_eq!(reply.kinds(), "forgotten prompt");
    }
    assert!(!on_disk(&class).contains("quixley"));
}

#[test]
fn many_results_are_forgotten_in_slices_that_take_little_room() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let teacher = each_with_results(&mut class, 5000);
    assert_eq!(class.ask(teacher, "forget Bob confirm").kinds(), "wiping prompt");
    assert_eq!(boards(&class), ["Ada|5000", "Cy|5000"]);
    assert!(stored_results(&class) > 10_000);

    let size = |ending: &str| fs::metadata(class.path().with_extension(ending)).unwrap().len();
    let database = size("db");
    let log = class.path().with_extension("db-wal");
    while class.wipe() == Wipe::UnderWay {
        assert!(fs::metadata(&log).unwrap().len() < database / 2);
    }
    class.settle();
    assert_eq!(class.heard(teacher).kinds(), "forgotten");
    assert_eq!(stored_results(&class), 10_000);
}

#[test]
fn marks_are_right_all_through_a_long_merge_and_a_crash() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let teacher = each_with_results(&mut class, 1600);
    class.say(teacher, "merge Bob into Ada");
    assert_eq!(boards(&class), ["Ada|3200", "Cy|1600"]);
    class.say(teacher, "merge Ada into Cy");
    assert_eq!(boards(&class), ["Cy|4800"]);

    class.crash(1);
    assert_eq!(class.wipe(), Wipe::UnderWay);
    finish_wipe(&mut class);
    assert_eq!(boards(&class), ["Cy|4800"]);
    let teacher = class.teacher();
    assert!(class.say(teacher, "forget Cy").contains("4800 results"));
}

#[test]
fn a_second_merge_moves_only_a_slice_and_still_counts_a_shared_match_once() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let [bob, cy] = class.students(["Bob", "Cy"]);
    let teacher = class.teacher();
    class.say(teacher, "start hurkle race 1");
    for desk in [bob, cy] {
        class.script(desk, &["play", "0 0"]);
    }
    let [ada] = class.students(["Ada"]);
    class.script(ada, &["hurkle", "0 0"]);
    // Bob's board in the match is his oldest, and so the last to be moved.
    class.run_sql(
        "CREATE TEMP TABLE copies AS
             WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000)
             SELECT results.* FROM n CROSS JOIN results WHERE id = 1;
         UPDATE copies SET id = NULL, match_id = NULL;
         INSERT INTO results SELECT * FROM copies",
    );
    class.say(teacher, "merge Bob into Ada");
    assert!(class.say(teacher, "merge Ada into Cy").contains("match 1"));

    let sql = "SELECT count(*) FROM results WHERE player_id NOT IN (SELECT id FROM players)";
    let connection = Connection::open(class.path()).unwrap();
    let unmoved: u32 = connection.query_row(sql, [], |row| row.get(0)).unwrap();
    assert!(unmoved >= 3000, "one commit moved so many that play had to go on unsaved");
    let in_match = Filter::of(WorkId::Match(MatchId(1)));
    assert_eq!(marks(&class, in_match, &["player", "boards"]), ["Cy|1"]);
    assert_eq!(boards(&class), ["Cy|5003"]);
}

#[test]
fn forgetting_an_heir_erases_what_a_merge_still_owed_them() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let teacher = each_with_results(&mut class, 1600);
    class.script(teacher, &["merge Bob into Ada", "forget Ada confirm"]);
    assert_eq!(boards(&class), ["Cy|1600"]);
    finish_wipe(&mut class);
    assert_eq!(stored_results(&class), 1600);
}

#[test]
fn each_change_of_the_teachers_says_when_it_is_not_saved_yet() {
    let mut class = listed(ONE_CELL);
    let teacher = class.teacher();
    for line in [
        "reset Wulan",
        "rename Wulan to Wu",
        "kick Wu",
        "admit Wu",
        "drop Wu",
        "unlock",
        "lock",
        "chat off",
        "section all",
        "assign hurkle 3 by friday",
        "due 1 monday",
        "unassign 1",
        "merge Wu into Darla",
        "forget Darla confirm",
    ] {
        class.disk_works = false;
        assert_eq!(class.say(teacher, line), "", "{line}");
        class.wait(2);
        let reply = class.heard(teacher).kinds();
        assert!(reply.contains("not_saved") && !reply.contains("forgotten"), "{line}: {reply}");
        class.disk_works = true;
        class.wait(1);
        assert!(class.heard(teacher).kinds().split(' ').any(|kind| kind == "saved"), "{line}");
    }
}

#[test]
fn more_rows_than_a_sheet_holds_are_refused_before_any_is_written() {
    let mut class = Classroom::with(ONE_CELL, 1);
    each_with_results(&mut class, 4);
    let export = |max_rows: usize, file: &mut Vec<u8>| {
        class.exporter().write_workbook(Table::ByGame, &Filter::default(), max_rows, file)
    };
    let mut file = Vec::new();
    assert!(export(11, &mut file).unwrap_err().to_string().contains("that is 12 rows"));
    assert!(file.is_empty());
    assert_eq!(export(12, &mut file).unwrap(), 12);
}
