//! The teacher's page offers a button exactly when its command would be carried out.

use serde_json::Value;

use super::class_list::sign_in;
use super::classroom::{Classroom, Desk, KEY};
use crate::hall::people::class_list::Import;
use crate::protocol::Client;

/// Every kind of player, with Ada in a race that has a limit if `start` gives one.
fn class_of_every_kind(start: &str) -> (Classroom, Desk) {
    let mut class = Classroom::new();
    class.import(b"Name,ID\nAda,1\nBo,2\nCy,3\nDi,4\nEd,5\n").unwrap();
    let teacher = class.teacher();
    class.script(teacher, &["unlock", "drop Cy", "drop Di", "kick Ed"]);
    let newcomer = Import { new: vec!["4".into()], ..Import::default() };
    class.import_with(b"Name,ID\nFlo,4\n", newcomer).unwrap();
    // An import restarts the server.
    let teacher = class.teacher();
    class.say(teacher, "unlock");
    sign_in(&mut class, "Ada");
    class.say(teacher, start);
    class.students(["Guest"]);
    let [tutor] = class.students(["Tutor"]);
    class.say(tutor, &format!("teacher {KEY}"));
    (class, teacher)
}

/// The message of this type that the teacher's page gets for a line.
fn page_is_sent(class: &mut Classroom, line: &str, kind: &str) -> Value {
    let page = class.connect_as(Client::TeachersPage);
    let frames = class.say(page, line);
    let messages = frames.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let mut data = messages.map(|mut message| message["data"].take());
    data.rfind(|data| data["type"] == kind).unwrap_or_else(|| panic!("no {kind} in {frames}"))
}

fn is_carried_out(class: &mut Classroom, teacher: Desk, line: &str) -> bool {
    class.ask(teacher, line).all("error").next().is_none()
}

#[test]
fn a_players_buttons_are_the_commands_that_work() {
    const TIMED: &str = "start hurkle 1 5m";
    let cases = ["Ada", "Bo", "Cy", "Di", "Ed", "Guest", "Tutor"].map(|name| (TIMED, name));
    for (start, name) in cases.into_iter().chain([("start hurkle 1", "Ada")]) {
        let (mut class, teacher) = class_of_every_kind(start);
        let actions = page_is_sent(&mut class, &format!("history {name}"), "actions");
        let merges_into = |kind: &str| {
            Value::from(actions["merge_into"].as_array().unwrap().contains(&kind.into()))
        };
        for (is_offered, line) in [
            (&actions["extend"], format!("extend {name} 2m")),
            (&actions["kick"], format!("kick {name}")),
            (&actions["drop"], format!("drop {name}")),
            (&actions["admit"], format!("admit {name}")),
            (&actions["forget"], format!("forget {name} confirm")),
            (&merges_into("listed"), format!("merge {name} into Flo")),
        ] {
            if *is_offered == true {
                let (mut copy, teacher) = class_of_every_kind(start);
                assert!(is_carried_out(&mut copy, teacher, &line), "{line}");
            } else {
                assert!(!is_carried_out(&mut class, teacher, &line), "{line}");
            }
        }
        assert_eq!(actions["successor"] == "Flo", name == "Di");
        assert_eq!(actions["admit"], ["Cy", "Ed"].contains(&name));
    }
}

#[test]
fn a_mode_is_offered_when_the_lobby_has_its_players() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let [elsewhere] = class.students(["Away"]);
    class.say(elsewhere, "create");
    for newcomer in ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"] {
        let unplayable = page_is_sent(&mut class, "who", "switches")["unplayable"].to_string();
        for mode in ["race", "turns", "swap"] {
            let has_started = is_carried_out(&mut class, teacher, &format!("start hurkle {mode}"));
            assert_eq!(has_started, !unplayable.contains(mode), "{mode}, before {newcomer}");
            class.say(teacher, "end");
        }
        class.students([newcomer]);
    }
}
