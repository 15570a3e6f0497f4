//! Names, commands, displays and limits, as one player meets them.

use std::time::Duration;

use super::classroom::Classroom;
use crate::input::Input;

#[test]
fn a_newcomer_is_playing_after_two_lines() {
    let mut class = Classroom::new();
    let ada = class
        .arrive(&["", "hurkle", "hlep", "9 9", "4,4", "help", "menu", "tresure", "help", "quit"]);
    insta::assert_snapshot!(class.transcript(ada));
    assert!(!class.is_open(ada));
}

#[test]
fn commands_ignore_case_spaces_and_a_slash() {
    let mut class = Classroom::new();
    let [ada] = class.students(["Ada"]);
    assert_eq!(class.ask(ada, "  /Treasure   QUICK ").kinds(), "board prompt");
}

#[test]
fn a_command_word_or_a_rejoin_code_is_not_a_name() {
    let mut class = Classroom::new();
    let desk = class.arrive(&["json"]);
    for name in
        ["hurkle", "Who", "kick", "he1p", "treasure quick", "CD25-HJ67-KM89", "Ada cd25hj67", "a=b"]
    {
        assert_eq!(class.refusal(desk, name), "bad_name", "{name}");
    }
    assert_eq!(class.ask(desk, "Help Desk").one("welcome")["name"], "Help Desk");
}

#[test]
fn a_look_alike_of_a_taken_name_is_asked_for_its_code() {
    let mut class = Classroom::new();
    class.arrive(&["José"]);
    let other = class.connect();
    let reply = class.say(other, "J\u{41e}SE\u{301}");
    assert!(
        reply.contains("Press Enter")
            && reply.contains("teacher")
            && reply.ends_with("Rejoin code: ")
    );
    assert_eq!(class.say(other, ""), "Your name: ");
}

#[test]
fn generated_names_take_numbers_when_they_run_short() {
    let mut class = Classroom::new();
    let names: std::collections::HashSet<String> = (0..1700)
        .map(|_| {
            let desk = class.arrive(&["json"]);
            let name = class.ask(desk, "").one("welcome")["name"].to_string();
            class.stall(desk, true);
            name
        })
        .collect();
    assert_eq!(names.len(), 1700);
}

#[test]
fn every_command_works_in_set_up_and_one_character_is_the_symbol() {
    let mut class = Classroom::new();
    let [ada] = class.students(["Ada"]);
    assert_eq!(class.ask(ada, "treasure").asks(), "symbol");
    assert_eq!(class.ask(ada, "who").kinds(), "who prompt");
    assert_eq!(class.refusal(ada, "hurkle"), "in_game");
    assert_eq!(class.ask(ada, "?").asks(), "lives");
    assert_eq!(class.ask(ada, "?").kinds(), "help prompt");
    assert_eq!(class.ask(ada, "").kinds(), "prompt");
}

#[test]
fn bad_input_never_costs_a_move() {
    let mut class = Classroom::new();
    let ada = class.arrive(&["Ada", "hurkle"]);
    for input in [Input::TooLong, Input::NotUtf8, Input::Interrupt, Input::line("1 2 3".into())] {
        let reply = class.send(ada, &input);
        assert!(
            reply.contains(".\n") && reply.ends_with("\nGuess 1 of 5 (row column): "),
            "{reply}"
        );
    }
}

#[test]
fn json_mode_follows_the_interface() {
    let mut class = Classroom::new();
    let bot = class.connect();
    assert!(class.say(bot, "json").starts_with("\n{"));
    let lines = [
        "Bot",
        "hurkle",
        "9 9",
        "4 4",
        "look",
        "menu",
        "treasure quick",
        "1",
        "1",
        "menu",
        "scores bots",
    ];
    insta::assert_snapshot!(class.script(bot, &lines));
    assert_eq!(class.say(bot, "text"), "lobby> ");
}

#[test]
fn every_limit_comes_from_the_settings() {
    let settings = "[hurkle]\nrows = 15\ncolumns = 20\nguesses = 6\n\
                    [treasure]\ngroup = 4\nmin_path = 8\nmax_path = 24\nmax_lives = 4\n\
                    move_percent = 50";
    let mut class = Classroom::with(settings, 1);
    let ada = class.arrive(&["Ada"]);
    let hurkle = ["hurkle", "15 0", "44", "14 19", "look", "menu"];
    let treasure = [
        "treasure",
        "V",
        "5",
        "2",
        "10",
        "12",
        "7",
        "6",
        "10011",
        "1001",
        "menu",
        "treasure quick",
    ];
    insta::assert_snapshot!(class.script(ada, &hurkle) + &class.script(ada, &treasure));
}

const TOUR: [&str; 14] = [
    "hurkle",
    "4 4",
    "look",
    "menu",
    "replay",
    "treasure quick",
    "3",
    "look",
    "menu",
    "replay",
    "history",
    "scores",
    "who",
    "help",
];

fn without_colour(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    let mut plain = parts.next().unwrap().to_owned();
    for part in parts {
        let (_code, rest) = part.split_once('m').unwrap();
        plain += rest;
    }
    plain
}

#[test]
fn colour_is_never_the_only_sign_of_anything() {
    let tour = |display: &str| {
        let mut class = Classroom::new();
        let ada = class.arrive(&["Ada", display]);
        class.script(ada, &TOUR)
    };
    let coloured = tour("display color");
    let stripped = without_colour(&coloured);
    assert_ne!(coloured, stripped);
    let offer = "  display STYLE    Choose color, or words to read aloud\n";
    assert_eq!(stripped.replace(offer, ""), tour("display plain").replace(offer, ""));
}

#[test]
fn words_draws_no_art_and_is_remembered() {
    let mut class = Classroom::new();
    let ada = class.arrive(&["Ada", "display words"]);
    let typed_path = ["treasure", "V", "1", "10", "1", "10000", "00000", "01000", "00000", "2"];
    let tour = class.script(ada, &TOUR) + &class.script(ada, &typed_path);
    for art in ["---", "===", "|||", "###", " . . ", "1234567890"] {
        assert!(!tour.contains(art), "{art} in {tour}");
    }
    let code = class.code_of("Ada");
    class.stop_for(7200);
    let ada = class.arrive(&["Ada", &code]);
    assert!(class.say(ada, "hurkle").contains("\nRows go from 0"));
}

#[test]
fn a_flood_is_told_once_and_slowed_to_the_limit() {
    let mut class = Classroom::new();
    let ada = class.arrive(&["Ada"]);
    class.wait(1);
    class.script(ada, &[""; 500]);
    assert_eq!(class.delay, Duration::ZERO);
    assert_eq!(class.script(ada, &[""; 100]).matches("very fast").count(), 1);
    assert_eq!(class.delay, Duration::from_secs(1));

    let mut class = Classroom::with("[limits]\nlines_per_second = 0", 1);
    let ada = class.arrive(&["Ada"]);
    class.script(ada, &[""; 600]);
    assert_eq!(class.delay, Duration::ZERO);
}

#[test]
fn silence_closes_a_connection_and_says_why() {
    let mut class = Classroom::new();
    let nameless = class.connect();
    let ada = class.arrive(&["Ada"]);
    class.jump(599);
    class.say(nameless, "not/a/name");
    class.jump(1);
    assert!(class.news(nameless).contains("No name was given") && !class.is_open(nameless));
    class.say(ada, "");
    class.jump(7199);
    assert!(class.is_open(ada));
    class.jump(1);
    assert!(class.news(ada).contains("Nothing was typed") && !class.is_open(ada));
}
