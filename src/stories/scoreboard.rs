//! One scoreboard: every way of showing a match's scores agrees, and its figures are real.

use serde_json::Value;

use super::classroom::{Classroom, Desk};
use super::pages::{open_page, page_in};
use crate::games;
use crate::hall::activity;
use crate::ids::RoomCode;
use crate::protocol::Ask;

fn places(rows: &Value) -> Vec<String> {
    let place = |row: &Value| format!("{} {} {}", row["rank"], row["name"], row["points"]);
    rows.as_array().unwrap().iter().map(place).collect()
}

#[test]
fn text_json_a_page_and_the_projector_agree_in_mid_race_and_shame_nobody() {
    // Every position holds a treasure.
    let mut class = Classroom::with("[treasure]\ndealt_bombs = 0\ndealt_treasures = 35", 1);
    let teacher = class.teacher();
    let ada = open_page(&mut class, "Ada");
    let [ben, zed] = class.students(["Ben", "Zed"]);
    class.say(teacher, "start treasure 1");
    class.say(zed, "play");
    class.script(ben, &["play", "1", "2", "3"]);
    class.script(ada, &["play", "1"]);

    let expected = [r#"1 "Ben" 3"#, r#"2 "Ada" 1"#];
    let projection: Value = serde_json::from_str(&class.projection(RoomCode::Lobby)).unwrap();
    assert_eq!(places(&projection["match"]["top"]), expected);
    assert_eq!(places(&class.ask(ben, "standings").one("standings")["rows"]), expected);
    let frame = class.say(ada, "standings all");
    assert_eq!(places(&page_in(&frame)["match"]["scoreboard"]["rows"]), expected);
    assert!(!frame.contains(r#""rank":3"#), "{frame}");
    let who = class.ask(ben, "who").one("who");
    assert!(!who.to_string().contains(r#""points":0"#), "{who}");
    let text = class.say(ben, "text");
    assert!(text.contains("You are 1st of 3") && text.contains("You 3, Ada 1"), "{text}");

    for reader in [teacher, zed] {
        let rows = class.ask(reader, "standings").one("standings")["rows"].take();
        assert_eq!(places(&rows)[2], r#"3 "Zed" 0"#);
    }
    class.say(teacher, "kick Ada");
    let text = class.say(ben, "look");
    assert!(text.contains("You have 3 points") && !text.contains("Zed"), "{text}");
}

fn play(class: &mut Classroom, desk: Desk, guesses: &[&str]) {
    for guess in guesses {
        assert_eq!(class.asks(desk), Some(Ask::Guess));
        class.say(desk, guess);
    }
}

#[test]
fn the_table_has_the_guesses_really_made_and_a_tie_is_explained_even_after_a_restart() {
    let mut class = Classroom::new();
    let desks @ [ann, ben, cy] = class.students(["Ann", "Ben", "Cy"]);
    class.gather(&desks);
    class.say(ann, "start hurkle swap");
    for desk in desks {
        class.script(desk, &["play", "hide 0 0"]);
    }
    play(&mut class, ann, &["1 1", "0 0"]);
    play(&mut class, ben, &["2 2", "1 1", "0 0"]);
    play(&mut class, cy, &["5 5"]);
    class.say(ann, "end");
    class.crash(1);

    let ben = class.arrive(&["json", "Ben", &class.code_of("Ben")]);
    let standings = class.ask(ben, "standings").one("standings");
    let rows = standings["rows"].as_array().unwrap();
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row["moves"].clone())), [2, 3, 1]);
    assert_eq!(
        standings["tie"],
        "Level on 2 points, Ann beats Ben with fewer guesses: 2 against 3."
    );
}

#[test]
fn a_tie_that_the_table_does_not_explain_names_the_penalty() {
    let mut class = Classroom::with("[hurkle]\nrows = 1\ncolumns = 2\nguesses = 2", 1);
    let desks @ [ann, ben] = class.students(["Ann", "Ben"]);
    class.gather(&desks);
    class.say(ann, "start hurkle race 2");
    for (desk, wanted) in [(ann, 1), (ben, 2)] {
        class.say(desk, "play");
        let mut cells = ["0 0", "0 1"];
        let player = class.hall.connections().player_at(desk.id()).unwrap();
        let (board, _) = activity::board(&class.hall, player).unwrap();
        let mut copy = games::find("hurkle").unwrap().restore_board(&board.save()).unwrap();
        copy.play(0, cells[0]).unwrap();
        if copy.can_move(0) {
            cells.reverse();
        }
        // The Hurkle is in the first cell, and is to be found with the last guess.
        for cell in cells[..wanted].iter().rev() {
            class.say(desk, cell);
        }
    }
    assert_eq!(
        class.ask(ann, "end").one("standings")["tie"],
        "Level on 2 points, Ann beats Ben with fewer guesses, counting 3 for each Hurkle not \
         found: 4 against 5."
    );
    let table = class.script(ann, &["text", "standings"]);
    let ben = table.lines().find(|line| line.contains("2  Ben")).unwrap();
    assert!(table.contains("Guesses  Tiebreak") && ben.ends_with(" 5"), "{table}");

    let teacher = class.teacher();
    class.say(teacher, &format!("rename Ben to {}", "Benjamin".repeat(5)));
    let table = class.say(ann, "standings");
    assert!(table.contains("BenjaminBen") && table.lines().all(|it| it.len() <= 80), "{table}");
}

#[test]
fn the_teacher_has_the_clock_and_the_count_of_their_own_match() {
    let mut class = Classroom::with("[hurkle]\nrows = 1\ncolumns = 1", 1);
    let teacher = class.teacher();
    let [ann, _, _] = class.students(["Ann", "Ben", "Cy"]);
    class.script(teacher, &["text", "start hurkle 1 3m"]);
    class.script(ann, &["play", "0 0"]);
    class.wait(8);
    for line in ["standings", "watch Ben"] {
        let reply = class.say(teacher, line);
        assert!(reply.contains("[ 2:52 left ] [ 1 of 3 finished ]"), "{reply}");
    }
    assert!(class.say(teacher, "pause").contains("[ Paused ]"));
}
