//! Watching: who may, what they see, and what they must not.

use serde_json::json;

use super::classroom::{Classroom, Desk, Messages};
use crate::protocol::Ask;

/// Any two different guesses end a board.
const TWO_CELLS: &str = "[hurkle]\nrows = 1\ncolumns = 2";

fn room(settings: &str, start: &str) -> (Classroom, [Desk; 3]) {
    let mut class = Classroom::with(settings, 1);
    let desks = class.students(["Ann", "Ben", "Cy"]);
    class.gather(&desks);
    class.say(desks[0], start);
    for desk in desks {
        class.say(desk, "play");
    }
    (class, desks)
}

/// Plays until the desk has no board, and gives all that it was sent.
fn finish(class: &mut Classroom, desk: Desk) -> Messages {
    let mut output = String::new();
    for guess in ["0 0", "0 1"].iter().cycle() {
        if class.asks(desk) != Some(Ask::Guess) {
            break;
        }
        output += &class.say(desk, guess);
    }
    Messages::of(&output)
}

#[test]
fn a_watcher_gets_each_board_move_and_result_that_the_player_gets() {
    let (mut class, [ann, ben, _]) = room(TWO_CELLS, "start hurkle race 6");
    assert_eq!(class.refusal(ann, "watch Ben"), "not_allowed");
    finish(&mut class, ann);
    let board = class.ask(ben, "look").one("board");
    assert_eq!(class.ask(ann, "watch Ben").one("board"), board);

    let played = finish(&mut class, ben);
    let seen = class.heard(ann);
    assert!(played.all("hint").count() > 0);
    for kind in ["board", "hint"] {
        assert_eq!(Vec::from_iter(seen.all(kind)), Vec::from_iter(played.all(kind)));
    }
    assert_eq!([seen.all("watched_result").count(), seen.all("result").count()], [6, 0]);
    for (watched, own) in seen.all("watched_result").zip(played.all("result")) {
        let mut expected = own.clone();
        expected["type"] = "watched_result".into();
        expected["player"] = "Ben".into();
        expected["saved"] = false.into();
        assert_eq!(*watched, expected);
    }
    class.jump(1);
    assert!(class.say(ann, "text").ends_with("> ") && !class.say(ann, "").contains("watching"));
}

#[test]
fn an_empty_line_stops_and_a_watcher_who_reads_nothing_holds_up_nobody() {
    let (mut class, [ann, ben, cy]) = room(TWO_CELLS, "start hurkle race 100");
    finish(&mut class, ann);
    assert!(class.script(ann, &["text", "watch Cy"]).ends_with("watching Cy> "));
    assert!(class.say(ann, "").contains("stopped watching Cy"));
    class.say(cy, "0 0");
    assert_eq!(class.news(ann), "");

    class.say(ann, "watch Ben");
    class.stall(ann, true);
    finish(&mut class, ben);
    assert!(finish(&mut class, cy).one("standings")["final"] == true);
    class.stall(ann, false);
    assert!(class.news(ann).len() < 20_000);
}

#[test]
fn in_a_swap_a_watcher_sees_no_hiding_and_then_their_own_board_being_searched() {
    let (mut class, [ann, ben, cy]) = room("", "start hurkle swap");
    let [late] = class.students(["Late"]);
    class.say(late, &format!("join {}", class.room_codes()[1]));
    assert_eq!(class.ask(late, "watch Ann").all("board").count(), 0);
    class.say(ann, "1 7");
    class.say(ben, "2 2");
    class.wait(1);
    assert_eq!(class.news(late), "");
    class.say(cy, "3 3");
    class.wait(1);
    class.heard(late).one("board");

    for guess in ["0 0", "0 0", "0 0", "0 0", "0 0"] {
        class.say(ann, guess);
    }
    class.crash(1);
    let [ann, ben, cy] =
        ["Ann", "Ben", "Cy"].map(|name| class.arrive(&["json", name, &class.code_of(name)]));
    class.say(ann, "resume");
    assert!(class.say(ann, "watch").contains("the board that you hid"));
    for desk in [ben, cy] {
        class.say(desk, "1 7");
    }
    assert_eq!(class.heard(ann).one("watched_result")["found"], true);
}

#[test]
fn a_student_sees_nothing_outside_their_rooms_match() {
    let (mut class, [ann, ben, _]) = room(TWO_CELLS, "start hurkle race 1");
    let [outsider] = class.students(["Out"]);
    assert_eq!(class.refusal(outsider, "watch Ben"), "no_match");
    finish(&mut class, ann);
    assert_eq!(class.refusal(ann, "watch Out"), "no_match");
    class.say(ann, "watch Ben");
    class.script(ben, &["menu", "treasure quick", "1", "2", "menu"]);
    class.wait(1);
    assert_eq!(class.news(ann), "");

    class.say(ann, "leave");
    class.say(ben, "play");
    finish(&mut class, ben);
    assert_eq!(class.news(ann), "");
}

#[test]
fn the_teacher_follows_anyone_from_game_to_game_but_sees_no_set_up() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let [ann] = class.students(["Ann"]);
    class.say(ann, "create");
    assert_eq!(class.ask(teacher, "watch Ann").kinds(), "watching prompt");
    class.script(ann, &["treasure", "@", "3"]);
    class.wait(1);
    assert_eq!(class.news(teacher), "");
    class.script(ann, &["menu", "treasure quick"]);
    class.wait(1);
    class.script(ann, &["7", "menu"]);
    assert_eq!(class.heard(teacher).kinds(), "board dig watched_result");

    class.script(ann, &["hurkle", "start treasure 1", "play"]);
    let seen = class.heard(teacher);
    assert_eq!(
        Vec::from_iter(seen.all("board").map(|board| &board["game"])),
        ["hurkle", "treasure"]
    );

    class.script(ann, &["leave", "quit"]);
    class.wait(1);
    assert_eq!(class.heard(teacher).kinds(), "watching");
}

#[test]
fn a_watcher_is_told_whose_move_it_was() {
    for (game, line, told) in
        [("hurkle", "0 0", "Ben tried 0 0."), ("treasure", "7", "Ben dug at 7")]
    {
        let (mut class, [_, ben, _]) = room("", &format!("start {game} race"));
        let join = format!("join {}", class.room_codes()[1]);
        let fans = ["plain", "words"]
            .map(|style| class.arrive(&["", &format!("display {style}"), &join, "watch Ben"]));
        class.say(ben, line);
        for fan in fans {
            let seen = class.news(fan);
            assert!(seen.contains(told), "{seen}");
        }
    }
}

#[test]
fn only_so_many_watch_one_board() {
    let (mut class, _) = room("", "start hurkle turns");
    let join = format!("join {}", class.room_codes()[1]);
    let refusals: Vec<String> = (0..51)
        .map(|n| {
            let desk = class.arrive(&["json", &format!("Fan {n}"), &join]);
            class.refusal(desk, "watch Ann")
        })
        .collect();
    assert_eq!(refusals[49..], ["", "unavailable"]);
}

#[test]
fn on_a_shared_grid_only_its_guesser_and_the_teacher_are_told_a_hint_until_the_board_ends() {
    let (mut class, [ann, ben, _]) = room("[hurkle]\nrows = 99\nguesses = 1", "start hurkle turns");
    let join = format!("join {}", class.room_codes()[1]);
    let fan = class.arrive(&["json", "Fan", &join, "watch Ann"]);
    let reader = class.arrive(&["Reader", &join, "watch Ann"]);
    let teacher = class.teacher();
    class.say(teacher, "watch Ann");

    let hint = class.ask(ann, "0 0").one("hint");
    assert_eq!(class.heard(teacher).one("hint"), hint);
    let direction = hint["direction"].as_str().unwrap();
    for desk in [ben, fan] {
        let expected = json!({"type": "rival_guess", "player": "Ann", "row": 0, "column": 0});
        let heard = class.heard(desk);
        assert_eq!((heard.one("rival_guess"), heard.all("hint").count()), (expected, 0));
        let board = class.ask(desk, "look").one("board");
        assert_eq!(
            (&board["guesses"], &board["rival_guesses"][0]["seat"]),
            (&json!([]), &json!(0))
        );
    }
    let text = class.news(reader) + &class.say(reader, "look");
    assert!(text.contains("Ann tried 0 0") && !text.contains(&format!("go {direction}")), "{text}");

    class.crash(1);
    let [ann, ben, cy] =
        ["Ann", "Ben", "Cy"].map(|name| class.arrive(&["json", name, &class.code_of(name)]));
    class.say(ann, "resume");
    assert_eq!(class.ask(ben, "look").one("board")["guesses"], json!([]));
    class.say(ben, "0 1");
    let result = class.ask(cy, "0 2").one("result");
    assert_eq!(result["guesses"][0]["direction"], direction);
}
