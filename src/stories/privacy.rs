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
    class.arrive(&["CD25-HJ67-KM89", "Grace"]);
    let news = class.news(teacher);
    assert!(news.contains("Grace") && !news.contains("CD25"), "{news}");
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

#[test]
fn a_locked_class_list_gives_every_name_the_same_replies_until_the_code_is_right() {
    let mut class = Classroom::new();
    let list = "Name,ID\nAda Byron,1001\nBob Kahn,1002\nCy Young,1003\nText Tan,1004\n";
    class.import(list.as_bytes()).unwrap();
    let teacher = class.teacher();
    class.script(teacher, &["unlock"]);
    class.students(["Guest", "Rude"]);
    class.script(teacher, &["lock", "kick Bob Kahn", "drop Cy Young", "rename Rude"]);
    let known = ["Ada Byron", "1001", "Bob Kahn", "1003", "Text Tan", "Guest", "Rude"];
    let unknown = ["1009", "Text Ten", "zed@school.example", "C2567892"];
    for first in ["text", "json", "json bot"] {
        let mut replies = |name: &str| {
            let desk = class.arrive(&[first]);
            let replies = class.script(desk, &[name, "CD25-HJ67-KM89"]);
            (replies, class.delay, class.say(desk, ""))
        };
        let strangers = replies("Zed Zero");
        for name in known.into_iter().chain(unknown) {
            assert_eq!(replies(name), strangers, "{name}");
        }
    }
    assert!(class.news(teacher).contains("Zed Zero"));
    for (name, refusal) in [("Ada Byron", ""), ("Bob Kahn", "kicked"), ("Cy Young", "kicked")] {
        let code = class.code_of(name);
        let desk = class.arrive(&["json", name]);
        assert_eq!(class.refusal(desk, &code), refusal);
    }
}
