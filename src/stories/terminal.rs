//! What a lesson looks like on a terminal of 80 by 24, and from any keyboard.

use super::classroom::{Classroom, KEY};
use crate::text::Ink;

/// What is left on the screen once a reply has been shown.
fn last_screen(reply: &str) -> String {
    let lines: Vec<&str> = reply.lines().collect();
    lines[lines.len().saturating_sub(24)..].join("\n")
}

#[test]
fn the_last_result_is_still_on_the_screen_under_the_next_board() {
    for (game, line, result) in [("hurkle", "0 0", "was hiding at"), ("treasure", "1", "You found")]
    {
        let mut class = Classroom::with("[hurkle]\nguesses = 1\n[treasure]\ndealt_moves = 1", 1);
        let ada = class.arrive(&["Ada", "create", &format!("start {game}"), "play"]);
        let screen = last_screen(&class.say(ada, line));
        assert!(
            [result, "Points: ", "Board 2 of"].iter().all(|part| screen.contains(part)),
            "{screen}"
        );
    }
}

#[test]
fn long_standings_keep_the_leaders_and_the_reader_on_the_screen() {
    let mut class = Classroom::new();
    let desks: Vec<_> = (0..40)
        .map(|n| class.arrive(&[&format!("María Fernanda García López de Ortega {n}")]))
        .collect();
    class.gather(&desks);
    class.say(desks[0], "start hurkle");
    let shown = class.say(desks[39], "standings");
    assert!(shown.lines().count() <= 24 && shown.contains("<- you"), "{shown}");
    assert!(class.say(desks[39], "standings all").lines().count() > 40);
}

#[test]
fn every_help_fits_the_screen_and_help_start_explains_the_modes() {
    let mut class = Classroom::new();
    for lines in [&["Ada"][..], &["Bob", "create"], &[&format!("teacher {KEY}")]] {
        let desk = class.arrive(lines);
        let help = class.say(desk, "help");
        assert!(help.lines().count() <= 24, "{help}");
    }
    let host = class.arrive(&["Cy", "create"]);
    let help = class.say(host, "help start");
    assert!(["In a race", "In turns", "In a swap"].iter().all(|mode| help.contains(mode)));
}

#[test]
fn a_new_player_is_told_to_write_down_their_code_once() {
    let mut class = Classroom::with("[hurkle]\nrows = 1\ncolumns = 1", 1);
    let ada = class.arrive(&["Ada", "hurkle", "0 0", "create", "start hurkle 1", "0 0"]);
    assert_eq!(class.transcript(ada).matches("Write ").count(), 1);
}

#[test]
fn a_solo_player_is_not_told_of_the_matchs_pauses() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let [ada, bob] = class.students(["Ada", "Bob"]);
    class.say(teacher, "start hurkle 5m");
    class.say(ada, "hurkle");
    class.script(teacher, &["pause", "resume", "extend 1m"]);
    assert_eq!(
        [class.heard(ada).kinds(), class.heard(bob).kinds()],
        ["", "match paused resumed extended"]
    );
}

#[test]
fn chat_and_a_bare_room_code_are_pointed_to_their_commands() {
    let mut class = Classroom::new();
    let ada = class.arrive(&["Ada", "create"]);
    let bob = class.arrive(&["Bob"]);
    let code = class.room_codes()[1].to_string();
    assert!(class.say(ada, "hi").contains("type say"));
    assert!(class.say(bob, &code.to_lowercase()).contains(&format!("join {code}")));
}

#[test]
fn moves_and_codes_are_read_from_any_keyboard() {
    let mut class = Classroom::with("[hurkle]\nguesses = 9", 1);
    let [ada, bob] = class.students(["Ada", "Bob"]);
    class.script(ada, &["create", "start hurkle", "play"]);
    class.say(bob, "hurkle");
    for (line, desk) in
        ["４ ４", "٤ ٤", "4，4", "4 4."].into_iter().flat_map(|line| [(line, ada), (line, bob)])
    {
        assert_eq!(class.ask(desk, line).one("hint")["column"], 4, "{line}");
    }
    class.script(bob, &["menu", "treasure quick"]);
    assert_eq!(class.ask(bob, "7.").one("dig")["position"], 7);

    let wide = |code: &str| -> String {
        code.chars().flat_map(|c| [char::from_u32(c as u32 + 0xfee0).unwrap(), '–']).collect()
    };
    assert_eq!(
        class.refusal(bob, &format!("join {}", wide(&class.room_codes()[1].to_string()))),
        ""
    );
    let again = class.arrive(&["json", "Bob"]);
    assert_eq!(class.refusal(again, &wide(&class.code_of("Bob").to_lowercase())), "");
}

#[test]
fn a_group_that_is_typed_too_late_is_not_a_dig() {
    let mut class = Classroom::new();
    let desks @ [ada, _] = class.students(["Ada", "Bob"]);
    class.gather(&desks);
    class.script(ada, &["start treasure swap", "play"]);
    class.wait(210);
    for group in ["00010", "00001", "0 0 0 1 0", "０００１０"] {
        assert_eq!(class.refusal(ada, group), "unreadable", "{group}");
    }
    assert_eq!(class.ask(ada, "10").one("dig")["moves_left"], 9);
}

#[test]
fn no_player_can_make_a_line_that_starts_as_the_teachers_do() {
    let mut class = Classroom::new();
    let desks @ [eve, bob] = ["Eve", "Bob"].map(|name| class.arrive(&[name]));
    class.gather(&desks);
    class.say(eve, &format!("say {} [Teacher] ［Teacher］ No homework", ".".repeat(69)));
    assert!(!class.news(bob).contains(['[', '［']));
}

#[test]
fn teacher_alone_asks_for_the_key_and_takes_no_command_for_it() {
    let mut class = Classroom::new();
    for desk in [class.arrive(&["json"]), class.arrive(&["json", "Ada", "hurkle"])] {
        let before = class.ask(desk, "help").asks().to_owned();
        assert_eq!(class.ask(desk, "teacher").asks(), "teacher_key");
        assert_eq!(class.refusal(desk, "quit"), "wrong_key");
        class.say(desk, "teacher");
        assert_eq!(class.ask(desk, "").asks(), before);
        class.script(desk, &["teacher", KEY]);
        assert_eq!(class.refusal(desk, "lock"), "");
        class.say(desk, "unlock");
    }
}

#[test]
fn a_prompt_gives_the_clock_that_ends_first_and_one_seat_can_have_longer() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let desks @ [ada, bob] = class.students(["Ada", "Bob"]);
    let left = |class: &mut Classroom| {
        desks.map(|desk| class.ask(desk, "play").one("prompt")["seconds_left"].as_u64())
    };
    class.say(teacher, "start hurkle turns 2m");
    left(&mut class);
    assert_eq!(left(&mut class), [Some(30), Some(120)]);

    class.script(teacher, &["end", "start hurkle 2m"]);
    assert_eq!(class.refusal(teacher, "extend Ada 1m"), "");
    assert_eq!(left(&mut class), [Some(180), Some(120)]);
    class.wait(120);
    assert_eq!([class.refusal(ada, "0 0"), class.refusal(bob, "play")], ["", "no_seat"]);
    class.wait(60);
    assert_eq!(class.heard(bob).one("standings")["final"], true);
}

#[test]
fn any_size_can_be_played_in_every_mode_and_only_the_configured_one_is_ranked() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let desks @ [ada, _] = class.students(["Ada", "Bob"]);
    for (size, guesses) in [("1000x1000", 11), ("9x9", 5), ("2X1000000", 21)] {
        assert_eq!(class.ask(ada, &format!("hurkle {size}")).one("board")["guesses_left"], guesses);
        while class.ask(ada, "0 0").asks() == "guess" {}
    }
    assert_eq!(
        class.stored(&["size", "ranked"]),
        ["1000x1000 false", "9x9 true", "2x1000000 false"]
    );
    assert_eq!(class.ask(ada, "history").one("sizes")["rows"].as_array().unwrap().len(), 3);
    assert_eq!(
        ["hurkle 1x5", "hurkle 1000001x2", "treasure 9x9"].map(|line| class.refusal(ada, line)),
        ["usage"; 3]
    );

    for mode in ["race", "turns", "swap"] {
        assert_eq!(class.refusal(teacher, &format!("start hurkle 1000000x1000000 {mode} 1")), "");
        for desk in desks {
            class.script(desk, &["text", "play", "random"]);
        }
        for _ in 0..21 {
            for desk in desks {
                class.say(desk, "500000 7");
            }
        }
        assert!(class.say(teacher, "debrief").contains(r#""cut_short":0"#), "{mode}");
        assert!(class.say(ada, "replay").contains("500000"));
    }
    assert_eq!(class.stored(&["ranked"])[3..], ["false"; 6]);
}

/// The line above the prompt.
fn status(reply: &str) -> &str {
    reply.lines().rev().nth(1).unwrap()
}

#[test]
fn the_map_and_its_hints_are_on_the_screen_whenever_a_guess_is_asked_for() {
    for size in ["9x9", "2x2", "19x22"] {
        for mode in ["alone", "race", "turns"] {
            let mut class = Classroom::with("[hurkle]\nguesses = 9", 1);
            let desks @ [ada, bob] = ["Ada", "Bob"].map(|name| class.arrive(&[name]));
            class.gather(&desks);
            if mode == "alone" {
                class.say(ada, &format!("hurkle {size}"));
            } else {
                class.say(ada, &format!("start hurkle {mode} {size}"));
                class.say(bob, "play");
            }
            let mut asked = 0;
            for line in ["", "99 99", "0 0", "help", "what", "who", "0 0", "look", "code"].repeat(2)
            {
                class.say(ada, line);
                class.script(bob, &["say hello", "0 0"]);
                let screen = last_screen(class.transcript(ada));
                if screen.ends_with("(row column): ") {
                    asked += 1;
                    let map = screen.split_once("  0  1").or(screen.split_once("  0   1"));
                    assert!(map.is_some_and(|(_, below)| below.contains("SOUTH")), "{screen}");
                }
            }
            assert!(asked > 2, "{size} {mode}");
        }
    }
}

#[test]
fn the_map_is_not_drawn_again_while_it_is_in_view_or_over_a_long_report() {
    let mut class = Classroom::new();
    let ada = class.arrive(&["Ada", "treasure quick", "1", "2", "menu", "hurkle"]);
    assert!(class.say(ada, "0 0").contains("From 0 0, go "));
    assert!(!class.say(ada, "code").contains("NORTH"));
    let report = class.say(ada, "help all");
    assert!(!report.contains("NORTH") && report.lines().count() > 12, "{report}");
    assert!(class.say(ada, "").contains("From 0 0, go "));
}

#[test]
fn each_reply_in_a_race_shows_the_time_the_place_and_the_nearest_rival() {
    let mut class = Classroom::with("[hurkle]\nrows = 1\ncolumns = 1", 1);
    let teacher = class.teacher();
    let desks @ [ada, bob, cy] = ["Ada", "Bob", "Cy"].map(|name| class.arrive(&[name]));
    class.say(teacher, "start hurkle 3 5m");
    for desk in desks {
        class.say(desk, "play");
    }
    class.script(ada, &["0 0"; 2]);
    class.say(bob, "0 0");
    class.wait(15);
    for (desk, expected) in [
        (ada, "[ 4:45 left ] [ You are 1st of 3 ] [ You 4, Bob 2 ]"),
        (bob, "[ 4:45 left ] [ You are 2nd of 3 ] [ You 2, Ada 4 ]"),
        (cy, "[ 4:45 left ] [ You are 3rd of 3 ] [ You 0, Bob 2 ]"),
    ] {
        assert_eq!(status(&class.say(desk, "nonsense")), expected);
    }
    assert!(status(&class.say(ada, "0 0")).starts_with("[ Waiting for Bob and Cy ] [ 4:45 left ]"));
    let spoken = class.say(bob, "display words");
    assert_eq!(status(&spoken), "4 minutes 45 seconds left. You are 2nd of 3. You 2, Ada 6.");
}

#[test]
fn the_place_counts_an_open_board_even_after_a_restart() {
    let mut class = Classroom::with("[treasure]\ndealt_treasures = 35\ndealt_bombs = 0", 1);
    let ada = class.arrive(&["Ada"]);
    let bob = class.arrive(&["Bob", "challenge Ada treasure turns"]);
    class.say(ada, "accept");
    class.say(bob, "1");
    class.wait(5);
    assert_eq!(status(&class.say(bob, "")), "[ Ada's turn, 0:25 at most ] [ You 1, Ada 0 ]");
    assert!(status(&class.say(ada, "")).starts_with("[ 0:25 for your turn ]"));
    class.crash(1);
    let ada = class.arrive(&["Ada", &class.code_of("Ada")]);
    assert_eq!(status(&class.say(ada, "")), "[ Paused ] [ You 0, Bob 1 ]");
}

#[test]
fn the_end_names_the_winner_and_offers_a_rematch_to_friends() {
    let mut class = Classroom::with("[hurkle]\nrows = 1\ncolumns = 1", 1);
    let ada = class.arrive(&["Ada"]);
    let bob = class.arrive(&["Bob", "challenge Ada hurkle turns 1"]);
    class.say(ada, "accept");
    let won = class.say(bob, "0 0");
    let lost = class.news(ada);
    for end in [&won, &lost] {
        assert!(end.contains("Bob wins the match with 2 points!\n"), "{end}");
        assert!(end.contains("\nType rematch"), "{end}");
    }
    assert!(won.contains("YOU WIN!") && !lost.contains("YOU WIN!"));
    class.say(ada, "json");
    assert_eq!(class.ask(ada, "standings").one("standings")["winners"], serde_json::json!(["Bob"]));
}

#[test]
fn students_are_shown_no_classmate_on_no_points_in_the_teachers_final_table() {
    let mut class = Classroom::with("[hurkle]\nrows = 1\ncolumns = 1", 1);
    let teacher = class.arrive(&[&format!("teacher {KEY}")]);
    let [ada, bob, cy, _] = ["Ada", "Bob", "Cy", "Di"].map(|name| class.arrive(&[name]));
    class.say(teacher, "start hurkle 1");
    for desk in [ada, bob] {
        class.script(desk, &["play", "0 0"]);
    }
    assert!(class.say(teacher, "end").contains("Di"));
    let mut tables = vec![class.news(cy), class.say(cy, "standings all")];
    class.say(teacher, "start hurkle 1");
    tables.push(class.say(cy, "standings 1"));
    for table in tables {
        assert!(table.contains("Ada and Bob share the win, with 2 points each!"), "{table}");
        assert!(table.contains("Cy") && !table.contains("Di") && !table.contains("rematch"));
    }
    class.say(teacher, "end");
    let table = class.news(cy);
    assert!(table.contains("Nobody scored") && !table.contains("Ada"), "{table}");
}

#[test]
fn a_move_may_follow_its_verb_except_in_the_handouts_game() {
    let mut class = Classroom::new();
    let [ada] = class.students(["Ada"]);
    class.say(ada, "treasure quick");
    assert_eq!(class.ask(ada, "dig 5").one("dig")["position"], 5);
    assert_eq!(class.ask(ada, "Dig at 6.").one("dig")["position"], 6);
    assert_eq!(
        ["dig", "dig 36"].map(|line| class.refusal(ada, line)),
        ["unreadable", "out_of_range"]
    );
    class.script(ada, &["menu", "hurkle"]);
    assert_eq!(class.ask(ada, "guess 0 1").one("hint")["column"], 1);
    class.script(ada, &["menu", "treasure", "V", "1", "10", "1"]);
    class.script(ada, &["00000"; 4]);
    assert!(class.say(ada, "dig 5").contains("Out of Range!!!"));
}

#[test]
fn too_many_bombs_are_refused_at_that_line_for_a_person_and_a_program_alike() {
    let mut class = Classroom::new();
    let desks @ [ada, bot] = [class.arrive(&["Ada"]), class.arrive(&["json", "Bot"])];
    class.gather(&desks);
    class.say(ada, "start treasure swap");
    for desk in desks {
        class.script(desk, &["play", "11111", "11111"]);
    }
    let reply = class.say(ada, "11111");
    assert!(reply.contains("would make 15 bombs") && reply.ends_with("[11-15]: "), "{reply}");
    assert!(class.say(ada, "11000").contains("12 of 12"));
    assert_eq!(["11111", "11000"].map(|line| class.refusal(bot, line)), ["too_many", ""]);
}

#[test]
fn a_beginners_help_leads_with_a_challenge_and_leaves_json_to_help_all() {
    let mut class = Classroom::new();
    let ada = class.arrive(&["Ada"]);
    let help = class.say(ada, "help");
    assert!(help.starts_with("  challenge") && !help.contains("json"), "{help}");
    let all = class.say(ada, "help all");
    assert!(all.lines().count() <= 24, "{all}");
    class.say(ada, "json");
    for command in class.ask(ada, "help").one("help")["commands"].as_array().unwrap() {
        let word = command["usage"].as_str().unwrap().split(' ').next().unwrap();
        assert!(all.contains(word), "{word}");
    }
}

#[test]
fn the_teachers_help_all_does_not_begin_with_also() {
    let mut class = Classroom::new();
    let teacher = class.arrive(&[&format!("teacher {KEY}")]);
    let all = class.say(teacher, "help all");
    assert!(all.starts_with("Commands: hurkle,"), "{all}");
}

#[test]
fn colour_is_one_word_away_or_the_servers_default() {
    let is_coloured = |reply: String| reply.contains('\x1b');
    let mut class = Classroom::new();
    let ada = class.arrive(&["Ada"]);
    assert!(class.say(ada, "look").contains("  display "));
    class.say(ada, "color");
    let bob = class.arrive(&["Colour", "Bob"]);
    assert!(is_coloured(class.say(ada, "look")) && is_coloured(class.say(bob, "look")));

    let mut class =
        Classroom::with("[server]\ndisplay = 'color'\n[hurkle]\nrows = 1\ncolumns = 1", 1);
    let ada = class.arrive(&["Ada"]);
    assert!(is_coloured(class.say(ada, "hurkle")));
    class.script(ada, &["0 0", "display plain"]);
    class.stop_for(7200);
    let ada = class.arrive(&["Ada", &class.code_of("Ada")]);
    assert!(!is_coloured(class.say(ada, "look")));
}

#[test]
fn a_player_who_was_stored_as_color_can_still_sign_in() {
    let mut class = Classroom::with("[hurkle]\nrows = 1\ncolumns = 1", 1);
    class.arrive(&["Ada", "hurkle", "0 0"]);
    let code = class.code_of("Ada");
    class.stop_for(7200);
    class.run_sql("UPDATE players SET name = 'Color', name_key = 'color'");
    let desk = class.arrive(&["Color"]);
    assert!(class.say(desk, &code).contains("Welcome back, Color!"));
}

#[test]
fn the_teachers_lists_fit_one_screen_above_the_status_of_their_match() {
    let mut class = Classroom::new();
    let teacher = class.arrive(&[&format!("teacher {KEY}")]);
    for number in 0..150 {
        class.arrive(&[&format!("Student {number}")]);
    }
    class.say(teacher, "start hurkle 5m");
    for line in ["help", "help all", "who", "standings"] {
        let reply = class.say(teacher, line);
        assert!(reply.contains("0 of 150 finished") && reply.lines().count() <= 24, "{reply}");
    }
}

#[test]
fn the_turn_clock_turns_red_and_a_missed_turn_is_told_to_its_player_as_theirs() {
    let mut class = Classroom::new();
    let [ada, bob] = ["Ada", "Bob"].map(|name| class.arrive(&[name, "color"]));
    class.say(ada, "challenge Bob");
    class.say(bob, "accept");
    class.wait(19);
    assert!(class.say(ada, "").contains(&Ink::Green.on("[ 0:11 for your turn ]").to_string()));
    class.wait(1);
    assert!(class.say(ada, "").contains(&Ink::Red.on("[ 0:10 for your turn ]").to_string()));
    class.wait(10);
    assert!(class.news(ada).contains("You ran out of time"));
    assert!(class.news(bob).contains("Ada ran out of time"));
}
