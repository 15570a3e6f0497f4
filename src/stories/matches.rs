//! Whole matches, and their clocks.

use serde_json::json;

use super::classroom::{Classroom, Desk};
use crate::ids::RoomCode;
use crate::protocol::Ask;

/// Small boards keep the snapshots short enough to read.
const SMALL: &str = "[hurkle]\nrows = 3\ncolumns = 3\nguesses = 2\n\
    [treasure]\ndealt_path = 10\ndealt_bombs = 2\ndealt_treasures = 3\ndealt_moves = 2";

/// Plays a match in which each line is Ada's or Bob's, and snapshots both screens.
fn snapshot(start: &str, lines: &[(char, &str)]) {
    let mut class = Classroom::with(SMALL, 1);
    let desks @ [ada, bob] = ["Ada", "Bob"].map(|name| class.arrive(&[name]));
    class.gather(&desks);
    let seen = desks.map(|desk| class.transcript(desk).len());
    class.script(ada, &[start, "play"]);
    class.say(bob, "");
    for &(who, line) in lines {
        class.say(if who == 'A' { ada } else { bob }, line);
    }
    class.say(ada, "debrief");
    let [ada, bob] = [0, 1].map(|at| &class.transcript(desks[at])[seen[at]..]);
    assert!(ada.contains("Final standings"), "{ada}");
    insta::assert_snapshot!(
        start.replace(' ', "_"),
        format!("=== Ada ===\n{ada}\n\n=== Bob ===\n{bob}")
    );
}

#[test]
fn each_mode_of_each_game_reads_well() {
    let both = |lines: &[&'static str]| -> Vec<_> {
        lines.iter().flat_map(|&line| [('A', line), ('B', line)]).collect()
    };
    snapshot("start hurkle race 2", &both(&["11", "00", "11", "22"]));
    snapshot("start treasure race 1", &both(&["1", "6"]));
    snapshot(
        "start hurkle turns 1",
        &[('B', "11"), ('A', "11"), ('B', "00"), ('A', "22"), ('B', "02")],
    );
    snapshot(
        "start treasure turns 1",
        &[('A', "1"), ('B', "1"), ('B', "2"), ('A', "3"), ('B', "4")],
    );
    snapshot(
        "start hurkle swap",
        &[('A', "02"), ('A', "11"), ('B', "random"), ('B', "02"), ('A', "11"), ('A', "00")],
    );
    let hiding = ["11100", "00000", "11000", "00000", "00111", "00000"].map(|line| ('A', line));
    snapshot(
        "start treasure swap",
        &[&hiding[..], &[('B', "random")], &both(&["3", "4"])].concat(),
    );
}

/// A room of players who have all entered a match that the first one started.
fn in_match<const N: usize>(class: &mut Classroom, start: &str, names: [&str; N]) -> [Desk; N] {
    let desks = class.students(names);
    class.gather(&desks);
    assert_eq!(class.refusal(desks[0], start), "");
    for desk in desks {
        class.say(desk, "play");
    }
    for desk in desks {
        class.news(desk);
    }
    desks
}

#[test]
fn the_last_move_is_answered_with_hint_result_board_and_prompt() {
    let mut class = Classroom::new();
    let [ada] = in_match(&mut class, "start hurkle 2", ["Ada"]);
    class.script(ada, &["0 0"; 4]);
    assert_eq!(class.ask(ada, "0 0").kinds(), "hint result board prompt");
    class.script(ada, &["0 0"; 4]);
    let reply = class.ask(ada, "0 0");
    assert_eq!((reply.kinds().as_str(), reply.asks()), ("hint result standings prompt", "command"));
}

#[test]
fn starting_a_match_only_announces_it() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let [ada, bob] = class.students(["Ada", "Bob"]);
    class.say(ada, "hurkle");
    class.say(bob, "create");
    class.say(teacher, "start treasure");
    assert_eq!(
        (class.heard(ada).kinds(), class.heard(bob).kinds()),
        ("match".into(), "match".into())
    );
    assert_eq!(class.ask(ada, "4 4").kinds(), "hint prompt");
    assert_eq!(class.ask(ada, "").kinds(), "prompt");
    assert_eq!(class.ask(ada, "play").asks(), "move");
    assert_eq!(class.ask(bob, "play").kinds(), "room board prompt");
    assert!(class.stored(&["game"]).is_empty(), "play drops a solo game unrecorded");
}

#[test]
fn only_a_race_takes_latecomers() {
    for (start, refusal) in [
        ("start hurkle race", ""),
        ("start hurkle turns", "no_seat"),
        ("start hurkle swap", "no_seat"),
    ] {
        let mut class = Classroom::new();
        let teacher = class.teacher();
        class.students(["Ada", "Bob"]);
        class.say(teacher, start);
        let [cy] = class.students(["Cy"]);
        assert_eq!(class.refusal(cy, "play"), refusal);
    }
}

#[test]
fn racers_get_the_same_groups_in_their_own_order_and_never_a_fresh_board() {
    let mut class = Classroom::new();
    let [ada, bob] = in_match(&mut class, "start treasure", ["Ada", "Bob"]);
    let mut survey = |desk, line| -> Vec<String> {
        class.ask(desk, line).one("board")["survey"]
            .as_array()
            .unwrap()
            .iter()
            .map(|group| group.to_string())
            .collect()
    };
    let mut first = survey(ada, "look");
    let mut second = survey(bob, "look");
    assert_eq!(first, survey(ada, "play"));
    assert_ne!(first, second);
    first.sort();
    second.sort();
    assert_eq!(first, second);
}

#[test]
fn a_time_limit_warns_and_then_cuts_boards_short() {
    let mut class = Classroom::new();
    let [ada] = in_match(&mut class, "start treasure 3 5m", ["Ada"]);
    class.say(ada, "1");
    let treasures = class.ask(ada, "2").one("dig")["treasures"].as_u64().unwrap();
    class.wait(239);
    assert_eq!(class.news(ada), "");
    class.wait(1);
    assert_eq!(class.heard(ada).kinds(), "time_warning");
    class.say(ada, "extend 1m");
    class.wait(119);
    assert_eq!(class.heard(ada).kinds(), "time_warning");
    class.wait(1);
    let news = class.heard(ada);
    assert_eq!(news.kinds(), "result standings prompt");
    assert_eq!(
        (&news.one("result")["points"], &news.one("prompt")["reply"]),
        (&json!(treasures), &json!(false))
    );
    assert_eq!(class.refusal(ada, "start hurkle"), "", "the next match needs no rejoining");
}

#[test]
fn three_skipped_turns_put_a_player_out() {
    let mut class = Classroom::new();
    let [ada, bob] = in_match(&mut class, "start treasure turns", ["Ada", "Bob"]);
    for (skip, position) in [("skipped", "1"), ("skipped", "2"), ("out", "3")] {
        class.wait(29);
        assert_eq!(class.heard(ada).all("notice").last().unwrap()["event"], "turn_warning");
        assert_eq!(class.refusal(bob, position), "not_your_turn");
        class.wait(1);
        assert_eq!(class.heard(bob).kinds(), format!("{skip} your_turn prompt"));
        class.say(bob, position);
    }
    assert_eq!(class.refusal(ada, "play"), "no_seat");
    assert_eq!(class.ask(bob, "").asks(), "move");
}

#[test]
fn the_turn_clock_waits_for_everyone_and_ignores_a_visited_position() {
    let mut class = Classroom::new();
    let desks @ [ada, bob, _] = class.students(["Ada", "Bob", "Cy"]);
    class.gather(&desks);
    class.script(ada, &["start treasure turns", "play", "1"]);
    class.say(bob, "play");
    class.wait(59);
    assert_eq!(class.ask(bob, "1").one("dig")["found"], "visited");
    class.wait(1);
    assert_eq!(class.heard(bob).asks(), "wait");
}

#[test]
fn the_first_move_rotates_and_the_finder_scores() {
    let mut class = Classroom::with("[hurkle]\nrows = 1\ncolumns = 1", 1);
    let [ada, bob] = in_match(&mut class, "start hurkle turns 3", ["Ada", "Bob"]);
    for desk in [ada, bob, ada] {
        assert_eq!(class.ask(desk, "0 0").one("result")["found"], true);
    }
    assert_eq!(class.stored(&["player", "points", "ranked"])[..2], ["Ada 2 false", "Bob 0 false"]);
    let rows = &class.heard(bob).one("standings")["rows"];
    assert_eq!((&rows[0]["points"], &rows[1]["points"]), (&json!(4), &json!(2)));
}

#[test]
fn nobody_seeks_their_own_board() {
    for seed in 0..20 {
        let mut class = Classroom::with("[hurkle]\nguesses = 1", seed);
        let desks = in_match(&mut class, "start hurkle swap", ["Ada", "Bob", "Cy", "Di"]);
        for (row, desk) in desks.into_iter().enumerate() {
            class.say(desk, &format!("{row} 0"));
        }
        let mut rows =
            desks.map(|desk| class.ask(desk, "8 8").one("result")["row"].as_u64().unwrap());
        assert!(rows.iter().zip(0..).all(|(&sought, hidden)| sought != hidden));
        rows.sort_unstable();
        assert_eq!(rows, [0, 1, 2, 3]);
    }
}

#[test]
fn the_server_hides_for_the_slow() {
    let mut class = Classroom::new();
    let [ada, bob] = in_match(&mut class, "start hurkle swap", ["Ada", "Bob"]);
    assert_eq!(class.ask(ada, "3 3").asks(), "wait");
    class.wait(179);
    assert_eq!((class.news(ada).as_str(), class.heard(bob).kinds().as_str()), ("", "hide_warning"));
    class.wait(1);
    for desk in [ada, bob] {
        assert_eq!(class.heard(desk).asks(), "guess");
    }
}

#[test]
fn coming_and_going_cannot_hold_a_race_open() {
    let mut class = Classroom::new();
    let [ada, bob] = in_match(&mut class, "start hurkle 1", ["Ada", "Bob"]);
    class.script(ada, &["0 0"; 5]);
    for _ in 0..6 {
        class.jump(600);
        class.script(bob, &["menu", "play", "look"]);
    }
    assert_eq!(class.heard(ada).one("standings")["final"], true);
}

#[test]
fn a_hosts_pause_ends_by_itself() {
    let mut class = Classroom::new();
    let [ada, bob] = in_match(&mut class, "start hurkle", ["Ada", "Bob"]);
    class.say(ada, "pause");
    class.jump(899);
    assert_eq!(class.refusal(bob, "4 4"), "paused");
    class.jump(1);
    assert_eq!(class.heard(bob).kinds(), "resumed prompt");
}

#[test]
fn ties_share_a_rank_and_the_final_table_has_the_top_ten_and_the_reader() {
    let mut class = Classroom::with("[hurkle]\nrows = 1\ncolumns = 1", 1);
    let desks = in_match(
        &mut class,
        "start hurkle 2",
        ["A", "B", "C", "D", "E", "F", "G", "H", "J", "K", "M", "N"],
    );
    for desk in [desks[0], desks[0], desks[1], desks[2]] {
        class.say(desk, "0 0");
    }
    class.say(desks[0], "end");
    let rows = class.heard(desks[11]).one("standings")["rows"].as_array().unwrap().clone();
    let ranks: Vec<_> = rows.iter().map(|row| row["rank"].as_u64().unwrap()).collect();
    assert_eq!((ranks, &rows[10]["name"]), (vec![1, 2, 2, 4, 4, 4, 4, 4, 4, 4, 4], &json!("N")));
    assert_eq!(
        class.ask(desks[0], "standings").one("standings")["rows"].as_array().unwrap().len(),
        12
    );
}

/// If all that Bob, the teacher and the projector are sent is the same for two different
/// secrets, then none of it tells them anything.
#[test]
fn no_command_reveals_a_secret() {
    let seen = |start: &str, seed: u64, hiding: &[&str], mode: &str| {
        let mut class = Classroom::with(SMALL, seed);
        let teacher = class.teacher();
        let [ada, bob] = class.students(["Ada", "Bob"]);
        class.say(teacher, start);
        class.script(ada, &[&["play"], hiding].concat());
        class.script(bob, &[mode, "play", "random"]);
        let questions = [
            "look",
            "help",
            "who",
            "standings",
            "replay",
            "history",
            "scores",
            "code",
            "menu",
            "play",
        ];
        class.script(bob, &questions);
        class.script(teacher, &["look Bob", "who", "standings", "debrief"]);
        let projection = class.projection(RoomCode::Lobby);
        let all = [class.transcript(bob), class.transcript(teacher), &projection].concat();
        class.say(ada, "1 1");
        class.script(bob, &["1 1", "1"]);
        class.say(teacher, "end");
        (all, class.say(bob, "replay"))
    };
    let paths = [["11000", "00000", "00111", "00000"], ["00011", "00000", "11100", "00000"]];
    for mode in ["json", "text"] {
        for (one, other) in [
            (seen("start hurkle race", 1, &[], mode), seen("start hurkle race", 3, &[], mode)),
            (seen("start hurkle turns", 1, &[], mode), seen("start hurkle turns", 3, &[], mode)),
            (
                seen("start hurkle swap", 1, &["0 0"], mode),
                seen("start hurkle swap", 1, &["2 1"], mode),
            ),
            (
                seen("start treasure swap", 1, &paths[0], mode),
                seen("start treasure swap", 1, &paths[1], mode),
            ),
        ] {
            assert_eq!(one.0, other.0);
            assert_ne!(one.1, other.1, "the two secrets must differ");
        }
    }
}

#[test]
fn a_shared_board_is_no_result_for_someone_who_never_entered() {
    let mut class = Classroom::with("[hurkle]\nrows = 1\ncolumns = 1", 1);
    let desks @ [ada, bob] = class.students(["Ada", "Bob"]);
    class.gather(&desks);
    class.script(ada, &["start hurkle turns", "play", "0 0"]);
    class.script(bob, &["play", "0 0"]);
    assert_eq!(class.stored(&["player", "board", "points"]), ["Ada 1 2", "Ada 2 0", "Bob 2 2"]);
}

#[test]
fn a_shared_board_that_the_others_finish_is_in_the_debrief() {
    let mut class = Classroom::with(SMALL, 1);
    let teacher = class.teacher();
    let [ada, _] = in_match(&mut class, "start treasure turns 1", ["Ada", "Bob"]);
    class.say(teacher, "kick Bob");
    class.script(ada, &["1", "2"]);
    assert_eq!(class.ask(ada, "debrief").one("debrief")["boards"], 1);
}

#[test]
fn a_player_who_left_the_room_is_told_the_way_back_to_their_seat() {
    let mut class = Classroom::new();
    let [_, bob] = in_match(&mut class, "start hurkle turns", ["Ada", "Bob"]);
    let way_back = format!("join {}", class.room_codes()[1]);
    class.say(bob, "leave");
    assert!(class.say(bob, "play").contains(&way_back));
    class.say(bob, &way_back);
    assert_eq!(class.ask(bob, "play").asks(), "wait");
}

#[test]
fn the_end_of_a_solo_game_points_to_the_match_that_is_waiting() {
    let mut class = Classroom::with("[hurkle]\nrows = 1\ncolumns = 1", 1);
    let teacher = class.teacher();
    let ada = class.arrive(&["Ada", "hurkle"]);
    class.say(teacher, "start hurkle");
    assert!(class.say(ada, "0 0").ends_with("type play to enter.\nlobby> "));
}

#[test]
fn a_swap_leaves_out_whoever_has_not_entered_once_the_others_have_hidden() {
    let mut class = Classroom::with("[hurkle]\nguesses = 1", 1);
    let teacher = class.teacher();
    let [ada, bob] = ["Ada", "Bob"].map(|name| class.arrive(&[name]));
    let cy = class.arrive(&["json", "Cy", "hurkle"]);
    class.say(teacher, "start hurkle swap");
    class.say(bob, "play");
    let waiting = class.script(ada, &["play", "1 2"]);
    assert!(waiting.contains("Waiting for Bob to hide, 3:30 at most"), "{waiting}");
    class.wait(10);
    assert!(class.say(bob, "3 4").contains("Waiting for Cy to enter, 0:20 at most"));
    class.wait(19);
    assert_eq!(class.asks(ada), Some(Ask::Wait));
    class.wait(1);
    assert_eq!(class.heard(cy).kinds(), "match out");
    assert!(class.say(ada, "3 4").contains("You found the Hurkle"));
    assert!(class.say(bob, "1 2").contains("Final standings"));
}

#[test]
fn a_swap_waits_for_its_first_player_and_never_gives_them_their_own_board() {
    let mut class = Classroom::with("[hurkle]\nguesses = 1", 1);
    let teacher = class.teacher();
    let [ada, _] = class.students(["Ada", "Bob"]);
    class.say(teacher, "start hurkle swap");
    class.wait(60);
    class.say(ada, "play");
    assert_eq!(class.ask(ada, "3 3").asks(), "guess");
    assert_eq!(class.ask(ada, "3 3").one("result")["found"], false);
}

#[test]
fn extending_after_the_limit_says_that_the_class_stays_out() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let desks @ [ada, bob] = class.students(["Ada", "Bob"]);
    class.script(teacher, &["start hurkle 1m", "extend Ada 1m"]);
    for desk in desks {
        class.say(desk, "play");
    }
    class.wait(90);
    class.news(bob);
    assert!(class.say(teacher, "extend 2m").contains("the class is not back in"));
    assert_eq!(class.news(bob), "");
    assert_eq!(class.ask(ada, "").one("prompt")["seconds_left"], 150);
}
