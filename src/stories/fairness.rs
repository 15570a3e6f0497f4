//! Nobody can improve their own results, or spoil a classmate's, except by playing.

use std::time::Duration;

use super::classroom::{Classroom, KEY};
use crate::ids::RoomCode;

const ONE_CELL: &str = "[hurkle]\nrows = 1\ncolumns = 1";

#[test]
fn a_board_that_has_been_moved_on_cannot_be_thrown_away() {
    let mut class = Classroom::new();
    let [ada] = class.students(["Ada"]);
    class.script(ada, &["create", "start hurkle practice", "hurkle", "0 0"]);
    let board = class.ask(ada, "look").one("board");
    for _ in 0..3 {
        assert_eq!(class.ask(ada, "play").kinds(), "set_aside board prompt");
        class.script(ada, &["menu", "treasure quick", "menu"]);
        let reply = class.ask(ada, "hurkle");
        assert_eq!(reply.kinds(), "taken_up board prompt");
        assert_eq!(reply.one("board"), board);
    }
    class.script(ada, &["play", "quit"]);
    class.jump(900);
    assert_eq!(
        class.stored(&["game", "ending", "ranked", "moves"])[3..],
        ["hurkle abandoned true 1"]
    );
}

#[test]
fn only_solo_games_and_the_teachers_races_are_ranked() {
    let mut class = Classroom::with("[hurkle]\nguesses = 2", 1);
    let teacher = class.teacher();
    let desks @ [eve, ada] = class.students(["Eve", "Ada"]);
    class.say(teacher, "start hurkle 2");
    class.script(ada, &["play", "0 0", "0 0", "0 0"]);
    class.say(teacher, "end");
    class.gather(&desks);
    for _ in 0..10 {
        class.say(eve, "start hurkle");
        class.say(ada, "play");
        class.say(eve, "end");
    }
    class.say(eve, "start hurkle 1");
    class.script(ada, &["play", "0 0", "0 0", "hurkle", "0 0"]);
    class.stop_for(7200);
    assert_eq!(
        class.stored(&["match_id", "ending", "ranked"]),
        ["1 finished true", "1 cut_short true", "12 finished false", " cut_short false"]
    );
}

#[test]
fn leaving_a_bad_path_unfinished_in_the_teachers_race_gains_nothing() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let ada = class.arrive(&["Ada"]);
    class.say(teacher, "start treasure race 1");
    class.script(ada, &["play", "1", "menu"]);
    class.say(teacher, "end");
    assert_eq!(class.stored(&["ending", "ranked"]), ["cut_short true"]);
    let table = class.ask(teacher, "scores treasure").one("scores");
    assert_eq!(table["rows"][0]["boards"], 1, "it takes one of her ten places");
}

#[test]
fn bots_are_marked_and_counted_apart() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let teacher = class.teacher();
    let ada = class.arrive(&["Ada"]);
    let [bot] = class.students(["Robo"]);
    class.say(teacher, "start hurkle 2");
    class.script(ada, &["play", "0 0"]);
    class.script(bot, &["play", "0 0", "0 0"]);
    let table = class.say(ada, "standings");
    assert!(table.contains("Robo (bot)") && !table.contains("Ada (bot)"), "{table}");
    let projection: serde_json::Value =
        serde_json::from_str(&class.projection(RoomCode::Lobby)).unwrap();
    let leader = &projection["match"]["top"][0];
    assert_eq!(leader["name"], "Robo");
    assert_eq!([&leader["points"], &leader["boards"]], [4, 2]);
    assert_eq!(leader["bot"], true);
    class.say(teacher, "end");
    let debrief = class.ask(teacher, "debrief").one("debrief");
    assert_eq!([&debrief["boards"], &debrief["bots"]["boards_finished"]], [1, 2]);

    class.say(teacher, "start hurkle 2");
    class.script(bot, &["play", "0 0", "0 0"]);
    class.say(teacher, "end");
    let debrief = class.ask(teacher, "debrief").one("debrief");
    assert_eq!(debrief["describes"], "bots");
    assert_eq!(debrief["previous"]["boards_finished"], 2);
}

#[test]
fn a_debrief_compares_only_matches_of_one_mode() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let desks @ [ada, _] = class.students(["Ada", "Bob"]);
    class.gather(&desks);
    let compared = ["race", "turns", "race"].map(|mode| {
        class.script(ada, &[&format!("start hurkle {mode} 1"), "play", "0 0", "end"]);
        !class.ask(ada, "debrief").one("debrief")["previous"].is_null()
    });
    assert_eq!(compared, [false, false, true]);
}

#[test]
fn a_host_who_is_back_within_two_minutes_is_still_the_host() {
    let mut class = Classroom::new();
    let desks @ [ada, bob] = class.students(["Ada", "Bob"]);
    class.gather(&desks);
    let code = class.code(ada);
    class.hang_up(ada);
    class.wait(119);
    let ada = class.arrive(&["json", "Ada", &code]);
    class.wait(200);
    assert_eq!(
        [class.refusal(bob, "start hurkle"), class.refusal(ada, "start hurkle")],
        ["not_allowed", ""]
    );
}

#[test]
fn whom_a_match_waits_for_can_be_seen_and_a_latecomer_is_told_of_it() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let teacher = class.teacher();
    let [ada, bob, _] = class.students(["Ada", "Bob", "Cy"]);
    class.say(teacher, "start hurkle 1");
    class.say(bob, "play");
    assert!(class.script(ada, &["play", "0 0"]).contains("Waiting for Cy and Bob."));
    class.script(teacher, &["end", "start hurkle swap"]);
    class.script(ada, &["play", "random"]);
    assert_eq!(
        class.ask(teacher, "standings").one("standings")["waiting_for"].to_string(),
        r#"["Bob","Cy"]"#
    );
    let late = class.connect();
    assert!(class.say(late, "Di").contains("Match 2 is running in the lobby"));
}

#[test]
fn a_kicked_name_leaves_every_table_until_it_is_admitted() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let teacher = class.teacher();
    let desks @ [_, ada] = class.students(["Rude", "Ada"]);
    class.say(teacher, "start hurkle 1");
    for desk in desks {
        class.script(desk, &["play", "0 0"]);
    }
    let code = class.code(ada);
    class.say(teacher, "kick Rude");
    class.crash(1);
    let teacher = class.teacher();
    let ada = class.arrive(&["json", "Ada", &code]);
    let mentions = |class: &mut Classroom| {
        let shown = class.script(ada, &["standings", "standings 1", "scores bots"]);
        (shown + &class.projection(RoomCode::Lobby)).matches("Rude").count()
    };
    assert_eq!(mentions(&mut class), 0);
    assert_eq!(class.ask(teacher, "kicked").one("kicked")["players"][0]["name"], "Rude");
    class.say(teacher, "admit Rude");
    // Each of the two standings names a winner twice.
    assert_eq!(mentions(&mut class), 6);
}

#[test]
fn a_rank_below_the_top_ten_follows_results_and_kicks() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let teacher = class.teacher();
    for n in 0..12 {
        class.arrive(&[&format!("P{n}"), "hurkle", "0 0", "hurkle", "0 0"]);
    }
    let ada = class.arrive(&["Ada", "hurkle", "0 0", "json"]);
    let ranks = ["who", "kick P3", "admit P3"].map(|line| {
        class.say(teacher, line);
        class.ask(ada, "scores hurkle").one("scores")["rows"][10]["rank"].clone()
    });
    assert_eq!(ranks, [13, 12, 13]);
}

#[test]
fn say_counts_for_more_in_a_larger_room() {
    let lines_before_slowing = |size: usize| {
        let mut class = Classroom::new();
        let desks: Vec<_> = (0..size).map(|_| class.arrive(&[""])).collect();
        class.gather(&desks);
        class.wait(10);
        (0..).take_while(|_| !class.say(desks[0], "say hi").contains("very fast")).count()
    };
    assert_eq!([lines_before_slowing(1), lines_before_slowing(81)], [25, 5]);
}

#[test]
fn what_a_players_say_does_never_depends_on_the_key() {
    let mut class = Classroom::new();
    let desks @ [eve, bob] = class.students(["Eve", "Bob"]);
    class.gather(&desks);
    // No test may be shown the key, so neither reads, and the sender's outbox is emptied by hand.
    class.stall(bob, true);
    class.stall(eve, true);
    let said = [KEY, "the-teachers-kez"].map(|guess| {
        class.say(eve, &format!("say {guess}"));
        (
            std::mem::take(&mut class.hall.connections_mut().screen(eve.id()).output)
                .replace(guess, "?"),
            class.delay,
        )
    });
    assert_eq!(said[0], said[1]);
}

#[test]
fn a_pasted_key_is_never_a_name_or_said_and_each_comparison_costs_a_second() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let desk = class.arrive(&["json"]);
    for (name, refusal, delay) in [
        ("cdfgh-jkmnp-qrtwx-y3479", "holds_key", 0),
        (KEY, "holds_key", 1),
        ("the-teachers-kez", "", 1),
    ] {
        assert_eq!(class.refusal(desk, name), refusal);
        assert_eq!(class.delay, Duration::from_secs(delay));
    }
    class.say(desk, "create");
    assert_eq!(class.refusal(desk, "say it is CDFGH JKMNP QRTWX Y3479!"), "holds_key");
    assert_eq!(class.refusal(teacher, &format!("say try {}", KEY.to_uppercase())), "holds_key");
    assert_eq!(class.refusal(desk, &format!("teachr {KEY}")), "unknown_command");
}

#[test]
fn the_teacher_is_told_of_an_address_that_keeps_guessing() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    for _ in 0..100 {
        class.arrive(&["teacher a-wrong-guess"]);
    }
    assert!(class.news(teacher).contains("100 wrong codes or keys"));
}

#[test]
fn a_bad_start_cannot_be_handed_to_the_bots_table() {
    let mut class = Classroom::with("[hurkle]\nrows = 1\ncolumns = 20", 1);
    let teacher = class.teacher();
    let ada = class.arrive(&["Ada", "hurkle", "0 0", "json", "look"]);
    class.say(teacher, "start hurkle race 1");
    let code = class.code_of("Ada");
    assert!(class.is_open(ada));
    class.crash(1);
    let teacher = class.teacher();
    class.say(teacher, "resume");
    let ada = class.arrive(&["Ada", &code, "menu", "play", "0 19", "json"]);
    class.script(ada, &["0 19"; 4]);
    assert_eq!(class.stored(&["mode", "bot"]), ["solo true", "race true"]);
    let rows = class.ask(ada, "scores hurkle").one("scores")["rows"].to_string();
    assert_eq!(rows, r#"[{"boards":2,"name":"Ada","points":0,"rank":1,"tiebreak":12}]"#);
}

#[test]
fn a_student_who_comes_to_host_cannot_stop_the_teachers_match() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let [ada, bob] = class.students(["Ada", "Bob"]);
    class.gather(&[teacher, ada, bob]);
    class.say(teacher, "start hurkle race 3 5m");
    class.hang_up(teacher);
    for line in ["pause", "extend 1m", "end"] {
        assert_eq!(class.refusal(ada, line), "not_allowed", "{line}");
    }
}

#[test]
fn a_ranked_path_that_has_been_seen_comes_back_however_it_was_left() {
    let detours: [&[&str]; 2] =
        [&["play", "menu"], &["challenge computer", "menu", "end", "leave"]];
    for (detour, hosts_a_match) in detours.into_iter().zip([true, false]) {
        let mut class = Classroom::new();
        let [ada] = class.students(["Ada"]);
        if hosts_a_match {
            class.script(ada, &["create", "start hurkle"]);
        }
        let path = class.ask(ada, "treasure quick").one("board");
        for _ in 0..3 {
            assert!(class.script(ada, detour).contains("set_aside"), "{detour:?}");
            let reply = class.ask(ada, "treasure quick");
            assert!(reply.kinds().contains("taken_up"), "{detour:?}: {}", reply.kinds());
            assert_eq!(reply.one("board"), path);
        }
    }
}

#[test]
fn a_path_that_is_set_aside_outlasts_a_crash_and_counts_if_its_player_never_comes_back() {
    let mut class = Classroom::new();
    let [ada] = class.students(["Ada"]);
    let code = class.code(ada);
    class.script(ada, &["create", "start hurkle"]);
    let path = class.ask(ada, "treasure quick").one("board");
    class.script(ada, &["play", "menu"]);
    class.crash(1);
    let ada = class.arrive(&["json", "Ada", &code]);
    assert_eq!(class.ask(ada, "treasure quick").one("board"), path);
    class.script(ada, &["play", "quit"]);
    class.jump(900);
    assert_eq!(class.stored(&["game", "ending", "ranked"]), ["treasure abandoned true"]);
}

#[test]
fn a_grid_with_no_guess_tells_nothing_and_so_costs_nothing_to_leave_for_a_match() {
    let mut class = Classroom::new();
    let [ada] = class.students(["Ada"]);
    class.script(ada, &["create", "start hurkle", "hurkle", "play", "quit"]);
    class.jump(900);
    assert_eq!(class.stored(&["game"]), [""; 0]);
}

#[test]
fn a_path_that_has_been_seen_cannot_be_handed_to_the_bots_table() {
    let mut class = Classroom::new();
    let ada = class.arrive(&["Ada", "treasure quick", "json", "look", "menu"]);
    let [bot] = class.students(["Robo"]);
    class.script(bot, &["treasure quick", "menu"]);
    let scores = class.ask(ada, "scores treasure").one("scores");
    let [row] = &scores["rows"].as_array().unwrap()[..] else { panic!("{scores}") };
    assert_eq!(row["name"], "Ada");
    assert_eq!([&row["boards"], &row["points"]], [1, 0]);
}
