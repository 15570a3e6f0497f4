//! Rooms, their hosts and their talk.

use super::classroom::Classroom;
use crate::ids::RoomCode;

#[test]
fn news_starts_on_a_fresh_line_and_ends_with_the_prompt() {
    let mut class = Classroom::new();
    let desks @ [ada, bob] = ["Ada", "Bob"].map(|name| class.arrive(&[name]));
    class.gather(&desks);
    class.script(ada, &["hurkle", "0 0"]);
    class.say(bob, "say hi\x1b[2J \u{202e}there");
    assert_eq!(class.news(ada), "\nBob says: hi there\nGuess 2 of 5 (row column): ");
}

#[test]
fn only_small_rooms_announce_arrivals() {
    let mut class = Classroom::new();
    // With a teacher here, the lobby announces nobody.
    class.teacher();
    let [ada, bob] = class.students(["Ada", "Bob"]);
    assert_eq!(class.news(ada), "");
    let join = format!(
        "join {}",
        class.ask(ada, "create").one("room")["code"].as_str().unwrap().to_lowercase()
    );
    class.say(bob, &join);
    assert_eq!(class.heard(ada).kinds(), "arrived");
    for _ in 0..30 {
        class.arrive(&["", &join]);
    }
    assert_eq!(class.heard(ada).all("notice").count(), 11);
}

#[test]
fn the_longest_present_player_hosts_when_the_host_goes() {
    let mut class = Classroom::new();
    let desks @ [ada, bob, cy] = class.students(["Ada", "Bob", "Cy"]);
    class.gather(&desks);
    class.say(ada, "leave");
    assert_eq!(class.refusal(cy, "start hurkle"), "not_allowed");
    assert_eq!(class.refusal(bob, "start hurkle"), "");
    class.hang_up(bob);
    class.wait(119);
    assert_eq!(class.refusal(cy, "end"), "not_allowed");
    class.wait(1);
    assert_eq!(class.refusal(cy, "end"), "");
}

#[test]
fn an_empty_room_disappears_and_its_match_is_cut_short() {
    let mut class = Classroom::new();
    let [ada] = class.students(["Ada"]);
    class.script(ada, &["create", "start hurkle", "play", "0 0", "leave"]);
    assert_eq!(class.room_codes(), [RoomCode::Lobby]);
    assert_eq!(class.stored(&["mode", "ending"]), ["race cut_short"]);
    assert_eq!(class.refusal(ada, "join XXXX"), "no_such_room");
    // With a teacher here, the lobby is no place for talk.
    class.teacher();
    assert_eq!(class.refusal(ada, "say hello"), "not_allowed");
}

#[test]
fn a_reader_who_falls_behind_loses_chat_but_not_the_result() {
    let mut class = Classroom::new();
    let desks @ [ada, bob] = class.students(["Ada", "Bob"]);
    class.gather(&desks);
    class.say(ada, "start hurkle");
    class.script(bob, &["play", "0 0"]);
    class.stall(bob, true);
    let shout = format!("say {}", "a".repeat(400));
    class.script(ada, &[shout.as_str(); 1000]);
    class.say(ada, "end");
    class.say(bob, "");
    class.stall(bob, false);
    let news = class.news(bob);
    assert!(news.len() < 20_000);
    assert!(
        super::classroom::Messages::of(&news)
            .kinds()
            .ends_with("say missed room result standings prompt")
    );
}

#[test]
fn a_command_with_two_forms_explains_its_first_when_neither_fits() {
    let mut class = Classroom::new();
    let host = class.arrive(&["Ada", "create"]);
    assert!(class.say(host, "extend").contains("Type it like this: extend TIME"));
}

#[test]
fn a_bots_account_has_a_bots_seat_even_in_text_mode() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let _owner = class.arrive(&["Ada"]);
    let code = class.code_of("Ada");
    class.arrive(&["json bot", "Ada", &code, "text"]);
    class.say(teacher, "start hurkle");
    let standings = class.ask(teacher, "standings").one("standings");
    let rows = standings["rows"].as_array().unwrap();
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["bot"])), [false, true]);
}
