//! What a lesson looks like on a terminal of 80 by 24, and from any keyboard.

use super::classroom::{Classroom, KEY};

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
    let teacher = class.teacher();
    let desks: Vec<_> = (0..40)
        .map(|n| class.arrive(&[&format!("María Fernanda García López de Ortega {n}")]))
        .collect();
    class.say(teacher, "start hurkle");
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
fn a_new_player_is_reminded_of_their_code_once() {
    let mut class = Classroom::with("[hurkle]\nrows = 1\ncolumns = 1", 1);
    let ada = class.arrive(&["Ada"]);
    let (games, code) =
        (class.script(ada, &["hurkle", "0 0", "hurkle", "0 0"]), class.code_of("Ada"));
    assert_eq!(games.matches(&format!("Write down your rejoin code, {code}")).count(), 1);
}

#[test]
fn a_solo_player_is_not_told_of_the_matchs_pauses() {
    let mut class = Classroom::new();
    let (teacher, [ada, bob]) = (class.teacher(), class.students(["Ada", "Bob"]));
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
    let (ada, bob) = (class.arrive(&["Ada", "create"]), class.arrive(&["Bob"]));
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
    let (teacher, desks @ [ada, bob]) = (class.teacher(), class.students(["Ada", "Bob"]));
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
    let (teacher, desks @ [ada, _]) = (class.teacher(), class.students(["Ada", "Bob"]));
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
        desks.iter().for_each(|&desk| drop(class.script(desk, &["text", "play", "random"])));
        for _ in 0..21 {
            desks.iter().for_each(|&desk| drop(class.say(desk, "500000 7")));
        }
        assert!(class.say(teacher, "debrief").contains(r#""cut_short":0"#), "{mode}");
        assert!(class.say(ada, "replay").contains("500000"));
    }
    assert_eq!(class.stored(&["ranked"])[3..], ["false"; 6]);
}
