//! What the projector is sent.

use serde_json::{Value, json};

use super::classroom::Classroom;
use crate::hall::views;
use crate::ids::RoomCode;

const ONE_CELL: &str = "[hurkle]\nrows = 1\ncolumns = 1";

fn projected(class: &Classroom) -> Value {
    views::projection(&class.hall, RoomCode::Lobby, false).unwrap()
}

#[test]
fn with_a_class_list_no_name_is_sent_without_the_token() {
    let mut class = Classroom::with(ONE_CELL, 1);
    class.import(b"Name\nAda Lovelace\nBo Chen\n").unwrap();
    let teacher = class.teacher();
    let [ada, _] = ["Ada Lovelace", "Bo Chen"].map(|name| {
        let code = class.code_of(name);
        class.arrive(&[name, &code])
    });
    let check = |class: &Classroom| {
        let open = projected(class).to_string();
        assert!(!open.contains("Ada") && !open.contains("Bo "), "{open}");
        assert!(class.projection(RoomCode::Lobby).contains("Ada Lovelace"));
    };
    check(&class);
    for plan in ["race 2", "turns 2", "swap"] {
        class.say(teacher, &format!("start hurkle {plan}"));
        check(&class);
        class.script(ada, &["play", "0 0"]);
        check(&class);
        class.say(teacher, "end");
        check(&class);
    }
}

#[test]
fn it_names_who_has_come_and_who_is_still_hiding() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let [ada, bob, cy] = class.students(["Ada", "Bob", "Cy"]);
    assert_eq!(projected(&class)["arrivals"], json!(["Ada", "Bob", "Cy"]));
    class.say(teacher, "start hurkle swap");
    class.script(bob, &["play", "random"]);
    assert_eq!(projected(&class)["match"]["hiders"], json!(["Ada", "Cy"]));
    for desk in [ada, cy] {
        class.script(desk, &["play", "random"]);
    }
    assert!(projected(&class)["match"]["hiding"].is_null());
    class.script(teacher, &["end", "start hurkle swap", "end"]);
    assert!(projected(&class)["match"]["hiding"].is_null());
}

#[test]
fn a_treasure_moves_the_race_before_its_board_is_over() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let [ada] = class.students(["Ada"]);
    class.say(teacher, "start treasure race 1");
    class.say(ada, "play");
    for position in 1..=10 {
        class.say(ada, &position.to_string());
        let leader = &projected(&class)["match"]["top"][0];
        if !leader.is_null() {
            return assert_eq!([&leader["points"], &leader["boards"]], [1, 0]);
        }
    }
    panic!("no treasure was shown");
}

#[test]
fn a_large_tie_is_counted_in_full_and_named_in_part() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let teacher = class.teacher();
    let desks: Vec<_> = (0..60).map(|n| class.arrive(&[&format!("P{n}")])).collect();
    class.say(teacher, "start hurkle 1");
    for &desk in &desks[..50] {
        class.script(desk, &["play", "0 0"]);
    }
    let length = |list: &Value| list.as_array().unwrap().len();
    assert_eq!(length(&projected(&class)["match"]["top"]), 10);
    class.say(teacher, "end");
    let state = projected(&class);
    let podium = &state["match"]["podium"];
    assert_eq!([length(&state["arrivals"]), length(podium)], [40, 1]);
    assert_eq!(podium[0]["count"], 50);
    assert_eq!(length(&podium[0]["rows"]), 40);
}
