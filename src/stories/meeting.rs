//! Finding each other: challenges, invitations, rematches and the lobby.

use serde_json::json;

use super::classroom::{Classroom, Desk};
use crate::protocol::Ask;

/// The Hurkle can only be at 0 0, so one move ends a board.
const ONE_CELL: &str = "[hurkle]\nrows = 1\ncolumns = 1";

fn matches_running(class: &Classroom) -> usize {
    class.hall.rooms().iter().filter(|(_, room)| room.running_match().is_some()).count()
}

/// Plays `challenge NAME hurkle race 1` to its end.
fn play_a_challenge(class: &mut Classroom, [ann, ben]: [Desk; 2]) {
    class.say(ann, "challenge Ben hurkle race 1 5m");
    class.script(ben, &["accept", "0 0"]);
    class.say(ann, "0 0");
    assert_eq!(matches_running(class), 0);
}

#[test]
fn two_newcomers_are_on_a_board_after_one_line_each() {
    let mut class = Classroom::new();
    let ann = class.arrive(&["Ann"]);
    let ben = class.connect();
    let menu = class.say(ben, "Ben");
    assert!(menu.contains("Also here: Ann.") && menu.contains("challenge Ann"), "{menu}");
    assert!(class.news(ann).contains("Ben is here. Type challenge Ben to play."));

    class.say(ann, "challenge ben");
    assert!(class.news(ben).contains("Ann challenges you! Hurkle turns, 4 boards."));
    let reply = class.say(ben, "accept");
    assert!(!reply.contains("type play"), "{reply}");
    assert_eq!([class.asks(ann), class.asks(ben)], [Some(Ask::Guess), Some(Ask::Wait)]);
}

#[test]
fn a_program_gets_the_invitation_then_the_match_and_its_first_prompt() {
    let mut class = Classroom::new();
    let [ann, ben] = class.students(["Ann", "Ben"]);
    class.say(ann, "challenge Ben treasure race 3");
    assert_eq!(
        class.heard(ben).one("invitation"),
        json!({"type": "invitation", "from": "Ann", "kind": "challenge", "game": "treasure",
               "mode": "race", "boards": 3})
    );
    for heard in [class.ask(ben, "accept Ann"), class.heard(ann)] {
        assert_eq!(heard.one("match")["boards"], 3);
        assert_eq!(heard.asks(), "move");
    }
}

#[test]
fn two_who_challenge_each_other_or_anyone_get_one_match() {
    for [first, second] in [
        ["challenge Ben", "challenge Ann"],
        ["challenge anyone", "challenge anyone hurkle turns 4"],
        ["challenge anyone", "challenge Ann"],
    ] {
        let mut class = Classroom::new();
        let [ann, ben] = class.students(["Ann", "Ben"]);
        class.say(ann, first);
        assert_eq!(class.ask(ben, second).one("match")["game"], "hurkle");
        assert_eq!(matches_running(&class), 1);
        class.say(ann, "resign");
        assert_eq!(class.refusal(ann, "accept"), "no_invitation");
    }
}

#[test]
fn anyone_pairs_only_those_who_ask_for_the_same() {
    let mut class = Classroom::new();
    let [ann, ben, cy] = class.students(["Ann", "Ben", "Cy"]);
    class.script(ann, &["challenge anyone treasure", "challenge anyone treasure"]);
    class.say(ben, "challenge anyone");
    assert_eq!(matches_running(&class), 0);
    class.say(cy, "challenge anyone treasure race");
    assert_eq!([class.asks(ann), class.asks(ben)], [Some(Ask::Move), Some(Ask::Command)]);
}

#[test]
fn a_rival_is_found_by_any_name_that_means_one_player() {
    let mut class = Classroom::new();
    let names = ["Ann", "Sam Lee", "Sam Khan", "Zoë Treasure", "Computer"];
    let [ann, _, khan, zoe, namesake] = class.students(names);
    for (line, desk) in [
        ("challenge sam khan hurkle race", khan),
        ("challenge Zoë Treasure", zoe),
        ("challenge Zoë Treasure treasure", zoe),
        ("challenge Zoë hurkle swap", zoe),
        ("challenge #5", namesake),
    ] {
        assert_eq!(class.refusal(ann, line), "", "{line}");
        class.heard(desk).one("invitation");
    }
    for (line, code) in [
        ("challenge Sam", "ambiguous"),
        ("challenge Sam Smith", "no_such_player"),
        ("challenge Ann", "not_allowed"),
        ("challenge", "usage"),
    ] {
        assert_eq!(class.refusal(ann, line), code, "{line}");
    }
    assert!(class.say(ann, "challenge Zoë race").contains("Try: challenge Zoë Treasure hurkle"));
}

#[test]
fn a_player_has_one_invitation_out_and_it_lapses() {
    let mut class = Classroom::new();
    let [ann, ben, cy] = class.students(["Ann", "Ben", "Cy"]);
    class.script(ann, &["challenge Ben", "challenge Cy"]);
    assert_eq!(class.refusal(ben, "accept"), "no_invitation");
    class.jump(119);
    assert_eq!(class.news(ann), "");
    class.jump(1);
    assert_eq!(class.heard(ann).kinds(), "lapsed");
    assert_eq!(class.refusal(cy, "accept"), "no_invitation");

    class.say(ann, "challenge Ben");
    class.hang_up(ben);
    assert_eq!(class.heard(ann).kinds(), "lapsed");
    class.say(ann, "challenge Cy");
    class.hang_up(ann);
    assert_eq!(class.refusal(cy, "accept"), "no_invitation");
}

#[test]
fn after_a_no_or_three_asks_a_player_is_left_alone_for_a_minute() {
    let mut class = Classroom::new();
    let [ann, ben] = class.students(["Ann", "Ben"]);
    class.say(ann, "challenge Ben");
    class.say(ben, "decline");
    assert_eq!(class.heard(ann).kinds(), "declined");
    class.jump(59);
    class.say(ann, "create");
    for line in ["challenge Ben treasure", "invite Ben"] {
        assert_eq!(class.refusal(ann, line), "too_soon");
    }
    class.jump(1);
    let answers = [(); 4].map(|()| class.refusal(ann, "challenge Ben"));
    assert_eq!(answers, ["", "", "", "too_soon"]);
}

#[test]
fn an_invitation_waits_until_its_target_is_out_of_a_game() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let [ann, ben] = class.students(["Ann", "Ben"]);
    class.say(ben, "hurkle");
    class.script(ann, &["challenge Ben", "treasure quick", "1"]);
    class.wait(5);
    assert_eq!(class.news(ben), "");
    class.ask(ben, "0 0").one("invitation");
    class.say(ben, "accept");
    assert!(class.heard(ann).kinds().contains("set_aside"), "her own game waits for her");
    assert_eq!(class.asks(ann), Some(Ask::Guess));
}

#[test]
fn nothing_disturbs_the_teachers_match_or_gets_past_chat_off() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let teacher = class.teacher();
    let [ann, ben, cy] = class.students(["Ann", "Ben", "Cy"]);
    class.say(ann, "challenge Ben");
    class.say(teacher, "start hurkle 1");
    assert_eq!(class.refusal(ben, "accept"), "no_invitation");
    class.script(ann, &["play", "0 0"]);
    assert_eq!(class.refusal(ann, "challenge Ben"), "match_running");
    for line in ["challenge Ann", "challenge anyone"] {
        assert_eq!(class.refusal(ben, line), "match_running");
    }
    assert_eq!(class.refusal(teacher, "challenge Ann"), "not_allowed");

    class.script(cy, &["play", "0 0", "challenge Ann"]);
    class.say(teacher, "chat off");
    assert_eq!(class.refusal(ann, "accept"), "no_invitation");
    class.say(ann, "create");
    for line in ["challenge Cy", "challenge anyone", "invite Cy"] {
        assert_eq!(class.refusal(ann, line), "chat_off");
    }
}

#[test]
fn those_who_have_finished_a_challenge_get_seats_in_the_teachers_match() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let desks = class.students(["Ann", "Ben"]);
    play_a_challenge(&mut class, desks);
    let teacher = class.teacher();
    class.say(teacher, "start hurkle swap");
    assert_eq!(class.room_codes().len(), 1);
    assert_eq!(class.refusal(desks[0], "challenge computer"), "match_running");
    for desk in desks {
        assert_eq!(class.ask(desk, "play").asks(), "hide");
    }
}

#[test]
fn a_challenger_cannot_stop_the_match_whether_the_rival_is_there_or_not() {
    let mut class = Classroom::new();
    let [ann, ben] = class.students(["Ann", "Ben"]);
    class.say(ann, "challenge Ben");
    class.say(ben, "accept");
    for line in ["end", "pause"] {
        assert_eq!(class.refusal(ann, line), "not_allowed");
    }
    class.hang_up(ben);
    for line in ["end", "pause"] {
        assert_eq!(class.refusal(ann, line), "not_allowed");
    }
}

#[test]
fn an_invitation_to_a_room_needs_no_code() {
    let mut class = Classroom::new();
    let [ann, ben] = class.students(["Ann", "Ben"]);
    assert_eq!(class.refusal(ann, "invite Ben"), "not_allowed");
    class.script(ann, &["create", "invite Ben"]);
    let invitation = class.heard(ben).one("invitation");
    assert_eq!(invitation, json!({"type": "invitation", "from": "Ann", "kind": "room"}));
    assert_eq!(class.ask(ben, "accept").one("room")["host"], "Ann");

    class.say(ben, "leave");
    class.script(ann, &["invite Ben", "leave"]);
    assert_eq!(class.refusal(ben, "accept"), "no_invitation");
}

#[test]
fn a_challenge_is_played_again_when_both_ask_even_after_a_restart() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let desks = class.students(["Ann", "Ben"]);
    play_a_challenge(&mut class, desks);
    let rooms = class.room_codes();
    class.crash(1);
    let [ann, ben] = ["Ann", "Ben"].map(|name| class.arrive(&["json", name, &class.code_of(name)]));
    class.say(ann, "rematch");
    assert_eq!(matches_running(&class), 0);
    class.heard(ben).one("invitation");
    let again = class.ask(ben, "rematch").one("match");
    assert_eq!([&again["boards"], &again["seconds_left"]], [1, 300]);
    assert_eq!([class.asks(ann), class.asks(ben)], [Some(Ask::Guess); 2]);
    assert_eq!(class.room_codes(), rooms);
    assert_eq!(class.refusal(ann, "rematch"), "match_running");
}

#[test]
fn a_rematch_finds_a_rival_who_has_left_the_room_but_not_one_who_has_gone() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let [ann, ben] = class.students(["Ann", "Ben"]);
    play_a_challenge(&mut class, [ann, ben]);
    class.say(ben, "leave");
    class.say(ann, "rematch");
    class.script(ben, &["accept", "0 0"]);
    class.say(ann, "0 0");
    class.hang_up(ben);
    assert_eq!(class.refusal(ann, "rematch"), "no_such_player");
}

#[test]
fn in_a_room_the_host_starts_a_rematch_and_others_ask_for_it() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let desks @ [ann, ben] = ["Ann", "Ben"].map(|name| class.arrive(&[name]));
    class.gather(&desks);
    assert!(class.say(ann, "rematch").contains("no match here"));
    class.say(ann, "start hurkle 1");
    assert_eq!([class.asks(ann), class.asks(ben)], [Some(Ask::Guess), Some(Ask::Command)]);
    class.say(ann, "end");
    class.say(ben, "rematch");
    assert!(class.news(ann).contains("Ben would like a rematch"));
    assert_eq!(matches_running(&class), 0);
    assert!(class.say(ann, "rematch").contains("Hurkle race, 1 board"));
    assert_eq!(class.asks(ann), Some(Ask::Guess));
}

#[test]
fn who_in_the_lobby_shows_those_in_rooms_and_no_codes() {
    let mut class = Classroom::new();
    let [ann, ben, cy, dee] = class.students(["Ann", "Ben", "Cy", "Dee"]);
    class.say(ann, "challenge Ben");
    class.say(ben, "accept");
    class.say(cy, "create");
    assert_eq!(
        class.ask(dee, "who").one("who")["elsewhere"],
        json!([{"name": "Ann", "number": 1, "doing": "in a Hurkle match"},
               {"name": "Ben", "number": 2, "doing": "in a Hurkle match"},
               {"name": "Cy", "number": 3, "doing": "at the menu"}])
    );
    let text = class.script(dee, &["text", "who", "rooms", "join Cy"]);
    assert!(text.contains("#3 Cy (at the menu)") && text.contains("Type who to see"), "{text}");
    assert!(text.contains("challenge Cy"), "{text}");
    for code in &class.room_codes()[1..] {
        assert!(!text.contains(&code.to_string()), "{text}");
    }
}

#[test]
fn friends_talk_in_the_lobby_and_a_class_or_a_crowd_does_not() {
    let mut class = Classroom::new();
    let [ann, ben, cy] = class.students(["Ann", "Ben", "Cy"]);
    class.say(cy, "create");
    class.say(ben, "hurkle");
    class.say(ann, "say hi");
    assert_eq!(class.heard(ben).one("say")["text"], "hi");
    assert_eq!(class.news(cy), "");
    class.students(["Dee"]);
    assert_eq!([class.heard(ann).kinds(), class.news(ben)], ["arrived", ""]);

    let teacher = class.teacher();
    assert_eq!(class.news(ann), "");
    assert_eq!(class.refusal(ann, "say hi"), "not_allowed");
    class.say(teacher, "chat off");
    class.hang_up(teacher);
    assert_eq!(class.refusal(ann, "say hi"), "chat_off");
    class.students(["Eve"]);
    assert_eq!(class.news(ann), "");

    let mut class = Classroom::new();
    let crowd: Vec<_> = (0..12).map(|n| class.arrive(&["json", &format!("Guest {n}")])).collect();
    assert_eq!(class.refusal(crowd[0], "say hi"), "");
    class.students(["Thirteenth"]);
    assert_eq!(class.news(crowd[0]), "");
    assert_eq!(class.refusal(crowd[0], "say hi"), "not_allowed");

    let mut class = Classroom::new();
    class.import(b"Name,Student ID\nAda Lovelace,1001\n").unwrap();
    let ada = class.arrive(&["json", "Ada Lovelace", &class.code_of("Ada Lovelace")]);
    assert_eq!(class.refusal(ada, "say hi"), "not_allowed");
}

#[test]
fn a_loop_of_new_names_soon_stops_being_news() {
    let mut class = Classroom::new();
    let [ann] = class.students(["Ann"]);
    for n in 0..50 {
        let bot = class.arrive(&[&format!("Bot {n}")]);
        class.hang_up(bot);
    }
    assert_eq!(class.heard(ann).all("notice").count(), 30);
}

#[test]
fn a_stored_player_named_like_a_new_command_still_signs_in() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let ann = class.arrive(&["Ann", "hurkle", "0 0"]);
    let code = class.code_of("Ann");
    class.hang_up(ann);
    class.jump(1);
    let key = crate::name::NameKey::of("Watch");
    class.run_sql(&format!("UPDATE players SET name = 'Watch', name_key = '{}'", key.as_str()));
    let desk = class.arrive(&["json", "watch"]);
    assert_eq!(class.ask(desk, &code).one("welcome")["name"], "Watch");
}
