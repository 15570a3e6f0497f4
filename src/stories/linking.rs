//! SSH keys that sign players in, and what the teacher's commands do to them.

use super::classroom::{Classroom, Desk, KEY};
use crate::input::{Input, SshKey};
use crate::protocol::Client;

/// Connects with this key, and gives what is shown first.
fn ssh(class: &mut Classroom, key: &str) -> (Desk, String) {
    let desk = class.connect_as(Client::Ssh);
    let shown = class.send(desk, &Input::SshOpened { key: Some(SshKey::new(key)), window: None });
    (desk, shown)
}

/// Whom each key signs in, with "-" for nobody.
fn signed_in(class: &mut Classroom, keys: &[&str]) -> String {
    let mut name = |key: &&str| {
        let (desk, shown) = ssh(class, key);
        class.hang_up(desk);
        let welcome = shown.strip_prefix("Welcome back, ").and_then(|it| it.split_once('!'));
        welcome.map_or("-", |(name, _)| name).to_owned()
    };
    keys.iter().map(&mut name).collect::<Vec<_>>().join(" ")
}

/// Ada has linked her laptop and her phone, and Bob his desk.
fn linked() -> Classroom {
    let mut class = Classroom::new();
    for (key, name) in [("laptop", "Ada"), ("desk", "Bob")] {
        let (desk, _) = ssh(&mut class, key);
        class.script(desk, &[name, "link", "link", "quit"]);
    }
    let code = class.code_of("Ada");
    let (desk, _) = ssh(&mut class, "phone");
    class.script(desk, &["Ada", &code, "link", "quit"]);
    class.stop_for(7200);
    class
}

#[test]
fn link_is_offered_once_and_is_never_automatic() {
    let mut class = Classroom::new();
    let (desk, _) = ssh(&mut class, "lab");
    assert_eq!(class.script(desk, &["Ada", "hurkle", "menu"]).matches("Type link").count(), 1);
    class.crash(0);
    let code = class.code_of("Ada");
    let (desk, shown) = ssh(&mut class, "lab");
    assert!(shown.ends_with("Your name: "), "{shown}");
    assert!(!class.script(desk, &["Ada", &code]).contains("Type link"));
}

#[test]
fn each_of_the_teachers_commands_does_the_right_thing_with_keys() {
    for (lines, expected) in [
        (&[][..], "Ada Ada Bob"),
        (&["rename Ada to Eve"], "Eve Eve Bob"),
        (&["reset Ada"], "- - Bob"),
        (&["kick Ada"], "- - Bob"),
        (&["kick Ada", "admit Ada"], "Ada Ada Bob"),
        // Whoever played as Ada has not shown that they are Bob.
        (&["merge Ada into Bob"], "- - Bob"),
        (&["merge Bob into Ada"], "Ada Ada -"),
        (&["forget Ada confirm"], "- - Bob"),
    ] {
        let mut class = linked();
        let teacher = class.teacher();
        class.script(teacher, lines);
        for _ in 0..2 {
            assert_eq!(signed_in(&mut class, &["laptop", "phone", "desk"]), expected, "{lines:?}");
            class.crash(0);
        }
    }
}

#[test]
fn a_guests_key_does_not_open_a_listed_students_account_nor_a_dropped_ones() {
    let mut class = linked();
    class.import(b"Name,ID\nAda,1001\n").unwrap();
    assert_eq!(signed_in(&mut class, &["laptop", "desk"]), "- Bob");
    let code = class.code_of("Ada");
    let (desk, _) = ssh(&mut class, "laptop");
    class.script(desk, &["1001", &code, "link"]);
    let teacher = class.teacher();
    for (command, expected) in [("drop Ada", "-"), ("admit Ada", "Ada")] {
        class.say(teacher, command);
        assert_eq!(signed_in(&mut class, &["laptop"]), expected);
    }
}

#[test]
fn unlink_stops_every_key_and_a_key_has_one_player() {
    let mut class = linked();
    let [(cy, _), (di, _)] = [ssh(&mut class, "lab"), ssh(&mut class, "lab")];
    class.script(cy, &["Cy", "link"]);
    class.script(di, &["Di", "link"]);
    assert!(class.say(cy, "unlink").contains("No SSH key"));
    let (ada, _) = ssh(&mut class, "phone");
    assert!(class.say(ada, "unlink").contains("2 SSH keys"));
    assert_eq!(signed_in(&mut class, &["laptop", "phone", "desk", "lab"]), "- - Bob Di");
}

#[test]
fn a_key_never_stands_for_the_teacher_and_telnet_has_none() {
    let mut class = Classroom::new();
    let (teacher, _) = ssh(&mut class, "laptop");
    class.script(teacher, &["json", &format!("teacher {KEY}")]);
    let [ada] = class.students(["Ada"]);
    assert_eq!([teacher, ada].map(|desk| class.refusal(desk, "link")), ["not_allowed"; 2]);
}
