//! The teacher's controls.

use super::classroom::{Classroom, KEY};
use crate::ids::RoomCode;

const TEACHERS: [&str; 23] = [
    "section",
    "look Bob",
    "code Bob",
    "history Bob",
    "extend Bob 1m",
    "rename Bob to Rob",
    "rename Rob",
    "reset #4",
    "kick #4",
    "admit #4",
    "drop Bob",
    "kicked",
    "players Bob",
    "section all",
    "redo 1 for Bob",
    "forget #4",
    "lock",
    "unlock",
    "chat off",
    "assign hurkle 3 by friday",
    "due 1 friday",
    "unassign 1",
    "merge Ada into Host",
];
const HOSTS: [&str; 6] = ["start hurkle 3 5m", "pause", "resume", "extend 1m", "end", "debrief"];

#[test]
fn privileged_commands_are_refused_and_hidden() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let [student, host, guest] = class.students(["Ada", "Host", "Bob"]);
    class.gather(&[host, guest]);
    let mut help = |desk| -> Vec<String> {
        let commands = class.ask(desk, "help").one("help")["commands"].clone();
        commands
            .as_array()
            .unwrap()
            .iter()
            .map(|command| command["usage"].as_str().unwrap().to_owned())
            .collect()
    };
    let all = help(teacher);
    let hosts = help(host);
    let students = help(student);
    // So the two lists above cannot fall behind the table of commands.
    assert_eq!(all.len() - hosts.len(), TEACHERS.len());
    assert_eq!(hosts.len() - students.len(), HOSTS.len());

    for desk in [student, host, guest] {
        for line in TEACHERS {
            assert_eq!(class.refusal(desk, line), "not_allowed", "{line}");
        }
    }
    for desk in [student, guest] {
        for line in HOSTS {
            assert_eq!(class.refusal(desk, line), "not_allowed", "{line}");
        }
    }
    assert!(!class.say(student, "kik").contains("kick"));
    for line in HOSTS {
        assert_eq!(class.refusal(host, line), "", "{line}");
    }
    class.script(guest, &["create", "start hurkle 3 5m", "play"]);
    assert!(class.say(teacher, "drop Bob").contains("Bob is not on the class list"));
    assert_eq!(class.refusal(teacher, "redo 1 for Bob"), "no_homework");
    for line in TEACHERS.into_iter().filter(|line| !["drop Bob", "redo 1 for Bob"].contains(line)) {
        assert_eq!(class.refusal(teacher, line), "", "{line}");
    }
}

#[test]
fn authority_belongs_to_the_connection() {
    let mut class = Classroom::new();
    let first = class.teacher();
    let [ada, _] = class.students(["Ada", "Bob"]);
    class.say(first, "start hurkle");
    class.hang_up(first);
    let code = class.code(ada);
    class.say(ada, &format!("teacher {KEY}"));
    assert_eq!(class.refusal(ada, "play"), "not_allowed");
    let standings = class.ask(ada, "standings").one("standings");
    assert_eq!(standings["players"], 1);
    assert_eq!(standings["final"], false);
    assert_eq!(class.ask(ada, "hurkle").asks(), "guess");

    let again = class.arrive(&["json", "Ada", &code]);
    assert_eq!(class.refusal(again, "end"), "not_allowed");
}

#[test]
fn a_teacher_with_no_name_can_demonstrate_and_leaves_no_record() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    class.script(teacher, &["hurkle", "4 4", "menu"]);
    assert_eq!(class.ask(teacher, "replay").kinds(), "replay prompt");
    assert!(class.stored(&["player"]).is_empty());
}

#[test]
fn the_teacher_has_authority_over_every_room() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let [ada] = class.students(["Ada"]);
    class.script(ada, &["create", "start hurkle"]);
    class.script(teacher, &["chat off", "say Eyes front"]);
    assert_eq!(class.heard(ada).one("say")["teacher"], true);
    assert_eq!(class.refusal(ada, "say no"), "chat_off");
    class.say(teacher, &format!("join {}", class.room_codes()[1]));
    class.say(teacher, "pause");
    assert_eq!(class.refusal(ada, "resume"), "not_allowed");
    assert_eq!(class.refusal(teacher, "end"), "");
}

#[test]
fn a_pause_freezes_moves_and_clocks() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let [ada, bob] = class.students(["Ada", "Bob"]);
    class.say(teacher, "start hurkle turns 2m");
    class.say(bob, "play");
    class.say(ada, "play");
    class.wait(10);
    class.say(teacher, "pause");
    assert_eq!(class.heard(ada).asks(), "wait");
    class.jump(3000);
    assert_eq!(class.refusal(ada, "4 4"), "paused");
    class.say(teacher, "resume");
    class.wait(9);
    assert_eq!(class.heard(ada).kinds(), "resumed prompt");
    assert!(class.projection(RoomCode::Lobby).contains(r#""seconds_left":101"#));
}

#[test]
fn who_groups_the_class_by_state() {
    let mut class = Classroom::new();
    let teacher = class.arrive(&[&format!("teacher {KEY}")]);
    let [done, busy, away, _, dropped] =
        class.students(["José", "李明", "O'Neil", "Slow", "Dropped"]);
    class.say(teacher, "start hurkle 1");
    class.script(done, &["play", "00", "00", "00", "00", "00"]);
    class.script(busy, &["play", "44"]);
    class.script(away, &["play", "menu"]);
    class.hang_up(dropped);
    insta::assert_snapshot!(class.script(teacher, &["who", "look #3", "help"]));
}

#[test]
fn who_is_readable_with_200() {
    let mut class = Classroom::new();
    let teacher = class.arrive(&[&format!("teacher {KEY}")]);
    let desks: Vec<_> = (0..200).map(|_| class.arrive(&[""])).collect();
    class.say(teacher, "start hurkle");
    for &desk in &desks[5..] {
        class.say(desk, "play");
    }
    let who = class.say(teacher, "who");
    let lines: Vec<&str> = who.lines().collect();
    assert!(lines.len() < 24, "{who}");

    assert!(who.contains("5 not started:") && who.contains("195 playing"), "{who}");
}

#[test]
fn a_rename_retires_the_old_name_everywhere_and_for_good() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let [rude] = class.students(["Rude Word"]);
    class.say(teacher, "start hurkle");
    class.script(rude, &["play"]);
    class.script(rude, &["0 0"; 5]);
    class.script(teacher, &["end", "rename rude word"]);
    let welcome = class.heard(rude).one("welcome");
    let name = welcome["name"].as_str().unwrap();
    let projection = class.projection(RoomCode::Lobby);
    let screens = ["who", "standings", "scores bots"].map(|line| class.say(teacher, line));
    for shown in screens.iter().chain([&projection, &class.stored(&["player"])[0]]) {
        assert!(shown.contains(name) && !shown.contains("Rude"), "{shown}");
    }

    class.stop_for(7200);
    let desk = class.arrive(&["json"]);
    assert_eq!(class.refusal(desk, "RUDE W0RD"), "name_retired");
    class.say(desk, name);
    assert_eq!(class.ask(desk, welcome["rejoin_code"].as_str().unwrap()).asks(), "command");
}

#[test]
fn a_kick_keeps_results_survives_a_restart_and_can_be_undone() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let [eve] = class.students(["Eve"]);
    class.say(teacher, "start hurkle");
    class.script(eve, &["play", "0 0"]);
    class.say(teacher, "kick #2");
    assert_eq!(class.heard(eve).one("goodbye")["reason"], "kicked");
    assert_eq!(class.stored(&["player", "ending"]), ["Eve cut_short"]);

    class.stop_for(7200);
    let teacher = class.teacher();
    let eve = class.arrive(&["json"]);
    assert_eq!(class.refusal(eve, "Eve"), "kicked");
    assert_eq!(class.refusal(teacher, "kick Nobody"), "no_such_player");
    class.say(teacher, "admit #2");
    let code = class.ask(teacher, "code Eve").one("code")["rejoin_code"].clone();
    class.say(eve, "Eve");
    assert_eq!(class.ask(eve, code.as_str().unwrap()).asks(), "command");
}

#[test]
fn asking_a_locked_class_for_any_name_is_not_taken_for_a_misspelling() {
    let mut class = Classroom::new();
    assert!(class.import(b"Name\nAda Lovelace\n").is_ok());
    let desk = class.connect();
    let reply = class.say(desk, "");
    assert!(reply.contains("cannot pick a name"), "{reply}");
}

#[test]
fn a_lock_stops_new_names_even_after_a_restart() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let [ada] = class.students(["Ada"]);
    class.say(teacher, "lock");
    let code = class.code(ada);
    class.hang_up(ada);
    let desk = class.arrive(&["json"]);
    assert_eq!([class.refusal(desk, "Bob"), class.refusal(desk, "")], ["locked"; 2]);
    class.say(desk, "Ada");
    assert_eq!(class.ask(desk, &code).asks(), "command");

    class.stop_for(7200);
    let desk = class.arrive(&["json"]);
    assert_eq!(class.refusal(desk, "Bob"), "locked");
}

#[test]
fn a_player_is_found_in_the_same_ways_in_memory_and_on_disk() {
    let mut class = Classroom::with("[hurkle]\nrows = 1\ncolumns = 1", 1);
    class.import("Name,ID\n\"Núñez, Zoë\",7\n".as_bytes()).unwrap();
    let teacher = class.teacher();
    class.script(teacher, &["unlock", "rename Zoe to Kit Fox"]);
    let guest = class.arrive(&["json", "José-Luis Ruiz", "hurkle", "0 0"]);
    let code = class.code(guest);
    class.arrive(&["json bot", "José-Luis Ruiz", &code]);
    for is_in_memory in [true, false] {
        for (typed, expected) in [
            ("joseluis", Some("José-Luis Ruiz")),
            ("JOSÉ-LUIS RUIZ", Some("José-Luis Ruiz")),
            ("#1", Some("Kit Fox")),
            ("kit", Some("Kit Fox")),
            ("zoe", Some("Kit Fox")),
            ("nunez, zoe", Some("Kit Fox")),
            ("Ruiz", None),
            ("7", None),
        ] {
            if !is_in_memory {
                class.stop_for(86_400);
            }
            let teacher = class.teacher();
            let reply = class.ask(teacher, &format!("history {typed}"));
            let found = reply.all("history").next().map(|it| it["player"].as_str().unwrap());
            assert_eq!(found, expected, "{typed}");
        }
    }
}

#[test]
fn a_classmate_is_not_found_by_a_name_that_only_the_class_list_has() {
    let mut class = Classroom::new();
    class.import(b"Name,ID\nZoe Nunez,7\n").unwrap();
    let teacher = class.teacher();
    class.script(teacher, &["unlock", "rename Zoe to Kit Fox"]);
    super::class_list::sign_in(&mut class, "Kit Fox");
    let [guest] = class.students(["Gus"]);
    let refusals =
        ["Zoe", "Zoe Nunez", "kit"].map(|it| class.refusal(guest, &format!("challenge {it}")));
    assert_eq!(refusals, ["no_such_player", "no_such_player", ""]);
}
