//! The daily path, and every way that we could think of to get a second attempt at it.

use serde_json::{Value, json};

use super::classroom::{Classroom, Desk, Messages};
use super::pages::{open_page, page_in};
use crate::protocol::Ask;

/// The classroom's clock starts at 09:00.
const TO_MIDNIGHT: u64 = 15 * 60 * 60;
const DAY: u64 = 24 * 60 * 60;

fn rejoin(class: &mut Classroom, name: &str) -> Desk {
    class.arrive(&["json", name, &class.code_of(name)])
}

fn board(class: &mut Classroom, desk: Desk) -> Value {
    class.ask(desk, "daily").one("board")
}

/// Digs along the path to its end, and gives the last reply.
fn finish(class: &mut Classroom, desk: Desk) -> Messages {
    let mut reply = class.say(desk, "daily");
    for position in 1.. {
        if class.asks(desk) != Some(Ask::Move) {
            break;
        }
        reply = class.say(desk, &position.to_string());
    }
    Messages::of(&reply)
}

/// The path's groups, in an order that does not depend on the shuffle.
fn groups(board: &Value) -> Vec<String> {
    let mut groups =
        Vec::from_iter(board["survey"].as_array().unwrap().iter().map(Value::to_string));
    groups.sort();
    groups
}

#[test]
fn everyone_gets_the_same_path_shuffled_until_midnight_even_across_a_restart() {
    let mut class = Classroom::new();
    let [ann] = class.students(["Ann"]);
    let first = board(&mut class, ann);
    class.stop_for(TO_MIDNIGHT - 60);
    let [ben, cy] = class.students(["Ben", "Cy"]);
    let second = board(&mut class, ben);
    assert_eq!(groups(&first), groups(&second));
    assert_ne!(first["survey"], second["survey"]);
    class.jump(60);
    assert_ne!(groups(&board(&mut class, cy)), groups(&first));
}

#[test]
fn it_ends_with_the_table_and_a_line_to_share_and_counts_for_nothing_else() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    class.say(teacher, "assign treasure 1 by friday");
    let names: Vec<String> = (0..14).map(|n| format!("Player {n}")).collect();
    let mut scores = Vec::new();
    for name in &names {
        let desk = class.arrive(&["json", name]);
        let reply = finish(&mut class, desk);
        let (result, daily) = (reply.one("result"), reply.one("daily"));
        let score = ["points", "lives"].map(|field| result[field].as_u64());
        scores.push(score);
        let rank = 1 + scores.iter().filter(|&&other| other > score).count();
        let own = json!({"rank": rank, "name": name, "points": result["points"]});
        assert!(daily["rows"].as_array().unwrap().contains(&own), "{daily}");
        assert_eq!((&daily["players"], &result["saved"]), (&json!(scores.len()), &json!(true)));
        let share = daily["share"].as_str().unwrap();
        assert!(
            share.starts_with("hurklehall daily 2026-09-01: ") && share.ends_with("1-day streak")
        );

        assert_eq!(class.ask(desk, "daily").one("daily"), daily);
        assert_eq!(class.ask(desk, "replay").one("replay")["game"], "treasure");
        assert_eq!(class.ask(desk, "homework").one("homework")["assignments"][0]["done"], 0);
        assert_eq!(class.ask(desk, "history").one("history")["games"], json!([]));
    }
    assert_eq!(class.ask(teacher, "scores treasure").one("scores")["rows"], json!([]));
    assert_eq!(class.stored(&["player"]), [""; 0]);
}

#[test]
fn an_attempt_is_neither_escaped_nor_lost() {
    let escapes: [fn(&mut Classroom, Desk); 6] = [
        |class, ann| drop(class.script(ann, &["menu", "treasure quick", "1", "menu"])),
        |class, ann| drop(class.script(ann, &["challenge computer", "resign"])),
        |class, _| class.crash(1),
        |class, _| class.stop_for(3 * 60 * 60),
        |class, ann| {
            class.hang_up(ann);
            class.jump(1000);
            class.jump(1000);
            assert_eq!(class.census(), [0, 0]);
        },
        |class, ann| {
            let teacher = class.teacher();
            class.say(teacher, "start treasure");
            class.say(ann, "play");
            class.say(teacher, "end");
        },
    ];
    for escape in escapes {
        for digs in [&[][..], &["7"]] {
            let mut class = Classroom::new();
            let ann = class.arrive(&["json", "Ann", "daily"]);
            class.script(ann, digs);
            let before = board(&mut class, ann);
            escape(&mut class, ann);
            let ann = rejoin(&mut class, "Ann");
            assert_eq!(board(&mut class, ann), before);

            let points = finish(&mut class, ann).one("daily")["points"].take();
            escape(&mut class, ann);
            let ann = rejoin(&mut class, "Ann");
            assert_eq!(class.ask(ann, "daily").one("daily")["points"], points);
        }
    }
}

#[test]
fn a_failing_disk_a_bot_a_watcher_and_replay_give_no_second_look() {
    let mut class = Classroom::new();
    let [ann, ben] = class.students(["Ann", "Ben"]);
    class.script(ann, &["daily", "1"]);
    assert_eq!(class.refusal(ann, "replay"), "no_game");
    assert_eq!(class.refusal(ben, "watch Ann"), "no_match");
    let bot = class.arrive(&["json bot", "Ann", &class.code_of("Ann")]);
    assert_eq!(class.refusal(bot, "daily"), "not_allowed");

    class.disk_works = false;
    for position in 2..=10 {
        class.say(ann, &position.to_string());
        class.wait(3);
    }
    assert_eq!(class.ask(ann, "daily").one("daily")["rows"][0]["name"], "Ann");
}

#[test]
fn a_score_under_a_new_name_never_replaces_a_players_own_attempt() {
    for has_finished in [true, false] {
        let mut class = Classroom::new();
        let teacher = class.teacher();
        let [ann, again] = class.students(["Ann", "Again"]);
        board(&mut class, ann);
        if has_finished {
            finish(&mut class, ann);
        }
        let own = class.say(ann, "daily");
        finish(&mut class, again);
        class.say(again, "quit");
        assert_eq!(class.refusal(teacher, "merge Again into Ann"), "");
        assert_eq!(class.say(ann, "daily"), own);
    }
}

#[test]
fn a_merge_keeps_a_streak_and_a_kicked_or_forgotten_player_leaves_the_table() {
    let mut class = Classroom::new();
    let [old] = class.students(["Old"]);
    finish(&mut class, old);
    class.stop_for(DAY);
    let teacher = class.teacher();
    let desks = class.students(["Ann", "Ben", "Cy"]);
    for desk in desks {
        finish(&mut class, desk);
    }
    class.script(teacher, &["merge Old into Ann", "kick Ben", "forget Cy confirm"]);
    let daily = class.ask(desks[0], "daily").one("daily");
    assert_eq!([&daily["streak"], &daily["players"]], [2, 1]);
}

#[test]
fn a_streak_needs_a_finish_before_each_midnight() {
    let mut class = Classroom::new();
    class.stop_for(TO_MIDNIGHT - 60);
    let mut ann = class.arrive(&["json", "Ann"]);
    for streak in 1..=3 {
        assert_eq!(finish(&mut class, ann).one("daily")["streak"], streak);
        class.stop_for(DAY);
        ann = rejoin(&mut class, "Ann");
    }
    class.script(ann, &["daily", "1"]);
    class.jump(60);
    assert_eq!(class.refusal(ann, "2"), "past_due");
    assert_eq!(board(&mut class, ann)["dug"], json!([]));
    let daily = finish(&mut class, ann).one("daily");
    assert_eq!((&daily["date"], &daily["streak"]), (&json!("2026-09-05"), &json!(1)));
}

#[test]
fn the_menu_and_the_page_offer_it() {
    let mut class = Classroom::with("[treasure]\ndealt_moves = 1", 1);
    let ben = class.arrive(&["Ben"]);
    assert!(class.say(ben, "look").contains("Dig today's path"));
    let ann = open_page(&mut class, "Ann");
    let states = ["look", "daily", "1"].map(|line| page_in(&class.say(ann, line))["daily"].take());
    assert_eq!(states, ["new", "open", "done"]);
    assert_eq!(page_in(&class.say(ann, "look"))["set_aside"], json!([]));
}
