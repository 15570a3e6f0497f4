//! What is typed at the name prompt, and must not become a name.

use super::classroom::{Classroom, KEY};
use crate::protocol::Client;
use crate::session::Peer;

#[test]
fn a_code_is_never_a_name_however_it_is_spelled() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let [ada] = class.students(["Ada"]);
    let code = class.code(ada);
    let (start, end) = code.split_at(4);
    let desk = class.arrive(&["json"]);
    for typed in [
        format!("{start}-{end}"),
        format!("{start} {end}").to_lowercase(),
        format!("Ada {start}.{end}"),
    ] {
        assert_eq!(class.refusal(desk, &typed), "bad_name", "{typed}");
        assert_eq!(class.refusal(teacher, &format!("rename Ada to {typed}")), "bad_name");
    }
    assert_eq!(class.refusal(desk, "Ty Wynn Jr"), "");
}

#[test]
fn a_locked_server_does_not_repeat_a_code_to_the_teacher() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    class.say(teacher, "lock");
    class.arrive(&["CDFG-HJKM", "Grace"]);
    let news = class.news(teacher);
    assert!(news.contains("Grace") && !news.contains("CDFG"), "{news}");
}

#[test]
fn a_command_in_a_pages_name_field_gets_a_message() {
    let mut class = Classroom::new();
    let page = class.connect_as(Client::PlayPage);
    for word in ["Help", "json", "Text", "quit", "color", "display", "Hurkle", "who"] {
        assert!(class.say(page, word).contains("cannot be a name"), "{word}");
    }
    assert!(class.say(page, "Display Name").contains("Welcome, Display Name!"));
}

#[test]
fn the_key_is_neither_asked_for_nor_taken_over_a_network_in_clear() {
    let mut class = Classroom::new();
    for client in [Client::Telnet, Client::PlayPage] {
        let address = ([192, 0, 2, 7], 1).into();
        let desk = class.connect_from(Peer { address, client, is_private: false });
        let unasked = class.say(desk, "teacher");
        assert!(unasked.contains("not encrypted") && unasked.contains("Your name: "), "{unasked}");
        let right = class.say(desk, &format!("teacher {KEY}"));
        assert!(right.contains("key --new"), "{right}");
        assert_eq!(right, class.say(desk, "teacher a-wrong-guess"));
    }
    assert_eq!(class.census()[1], 0);
}
