//! Who owns a name, and getting back to where one was.

use std::time::Duration;

use super::classroom::Classroom;

fn is_taken(class: &mut Classroom, name: &str) -> bool {
    let desk = class.arrive(&["json"]);
    let is_taken = class.ask(desk, name).asks() == "rejoin_code";
    class.hang_up(desk);
    is_taken
}

#[test]
fn a_rejoin_goes_on_in_mid_set_up_and_closes_the_old_connection() {
    let mut class = Classroom::new();
    let old = class.arrive(&["Ada", "treasure", "V", "3", "10", "5", "10011"]);
    let code = class.code_of("Ada").to_lowercase();
    let new = class.arrive(&["ada"]);
    let reply = class.say(new, &code);
    assert!(
        reply.contains("BOMB Placement") && reply.ends_with("   Positions [ 6-10]: "),
        "{reply}"
    );
    assert!(class.news(old).contains("rejoined from somewhere else") && !class.is_open(old));
}

#[test]
fn a_rejoin_finds_the_same_board_in_a_match() {
    let mut class = Classroom::new();
    let [ada] = class.students(["Ada"]);
    class.script(ada, &["create", "start treasure", "play", "7"]);
    let board = class.ask(ada, "look").one("board");
    let code = class.code(ada);
    class.hang_up(ada);
    class.jump(899);
    let [ada] = class.students(["Ada"]);
    let reply = class.ask(ada, &code);
    assert_eq!(reply.kinds().as_str(), "welcome room board prompt");
    assert_eq!(reply.one("board"), board);
    class.wait(60);
    assert_eq!(class.refusal(ada, "8"), "");
}

#[test]
fn a_rejoin_brings_the_result_and_standings_that_were_missed() {
    let mut class = Classroom::new();
    let desks @ [ada, bob] = class.students(["Ada", "Bob"]);
    class.gather(&desks);
    class.say(ada, "start hurkle");
    class.script(bob, &["play", "0 0"]);
    let code = class.code(bob);
    class.hang_up(bob);
    class.say(ada, "end");
    let [bob] = class.students(["Bob"]);
    assert_eq!(class.ask(bob, &code).kinds(), "welcome room result standings prompt");
}

#[test]
fn a_name_is_held_only_while_something_is_at_stake() {
    let stakes: [(&[&str], &str); 5] =
        [(&[], ""), (&["treasure"], ""), (&["create"], ""), (&[], "start hurkle"), (&[], "lock")];
    for (index, (lines, teacher_types)) in stakes.into_iter().enumerate() {
        let mut class = Classroom::new();
        let teacher = class.teacher();
        let [ada] = class.students(["Ada"]);
        class.script(ada, lines);
        class.say(teacher, teacher_types);
        class.hang_up(ada);
        class.jump(899);
        assert_eq!(is_taken(&mut class, "Ada"), index > 0, "stake {index}");
        class.jump(1);
        assert!(!is_taken(&mut class, "Ada"), "stake {index}");
    }
}

#[test]
fn a_game_left_too_long_is_abandoned_and_keeps_the_name_across_restarts() {
    let mut class = Classroom::new();
    let [ada] = class.students(["Ada"]);
    let code = class.code(ada);
    class.script(ada, &["hurkle", "0 0", "quit"]);
    class.jump(900);
    assert_eq!(class.stored(&["player", "ending", "ranked"]), ["Ada abandoned true"]);

    class.stop_for(7200);
    let [ada, bob] = class.students(["ADA", "Bob"]);
    assert_eq!(class.ask(ada, &code).one("welcome")["name"], "Ada");
    assert_eq!(class.ask(ada, "replay").one("replay")["steps"][0]["possible"], 81);
    assert_eq!(class.ask(bob, "who").one("who")["players"][0]["number"], 2);
}

#[test]
fn a_stored_name_outlasts_a_new_command_word() {
    let mut class = Classroom::new();
    let ada = class.arrive(&["Ada", "hurkle", "menu"]);
    let code = class.code_of("Ada");
    class.hang_up(ada);
    class.run_sql(&format!(
        "UPDATE players SET name = 'Who', name_key = '{}'",
        crate::name::NameKey::of("Who").as_str()
    ));
    let desk = class.arrive(&["who"]);
    assert!(class.say(desk, &code).contains("Welcome back, Who!"));
}

#[test]
fn wrong_codes_and_keys_cost_a_second_and_five_close_the_connection() {
    for (first, wrong, error) in
        [("Ada", "CCCCCCCC", "wrong_code"), ("Eve", "teacher not-the-key", "wrong_key")]
    {
        let mut class = Classroom::new();
        let [ada, eve] = class.students(["Ada", first]);
        for _ in 0..5 {
            assert!(class.is_open(eve));
            assert_eq!(class.refusal(eve, wrong), error);
            assert_eq!(class.delay, Duration::from_secs(1));
        }
        assert!(!class.is_open(eve));
        let code = class.code(ada);
        let [again] = class.students(["Ada"]);
        assert_eq!(class.ask(again, &code).asks(), "command", "nobody is locked out");
    }
}

#[test]
fn a_pause_keeps_a_disconnected_players_seat() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let [ada] = class.students(["Ada"]);
    class.script(teacher, &["start hurkle", "pause"]);
    let code = class.code(ada);
    class.say(ada, "play");
    class.hang_up(ada);
    for _ in 0..3 {
        class.jump(900);
    }
    class.say(teacher, "resume");
    let [ada] = class.students(["Ada"]);
    assert_eq!(class.ask(ada, &code).asks(), "guess");
}

#[test]
fn a_rejoin_repeats_the_result_that_a_dead_connection_swallowed() {
    let mut class = Classroom::new();
    let [old] = class.students(["Ada"]);
    let code = class.code(old);
    class.script(old, &["hurkle", "menu"]);
    let [new] = class.students(["Ada"]);
    assert_eq!(class.ask(new, &code).kinds(), "welcome room result prompt");
}

/// Tries this many wrong codes, five to a connection.
fn guess_at(class: &mut Classroom, name: &str, count: u32) {
    for _ in 0..count / 5 {
        let guesser = class.arrive(&[name]);
        class.script(guesser, &["CD25HJ67"; 5]);
    }
}

#[test]
fn a_teacher_hears_whose_code_is_guessed_at_even_after_a_restart() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    class.arrive(&["Ada", "hurkle", "menu", "quit"]);
    guess_at(&mut class, "Ada", 95);
    class.stop_for(0);
    assert!(!class.transcript(teacher).contains("for Ada"));
    let teacher = class.teacher();
    guess_at(&mut class, "Ada", 5);
    assert!(class.news(teacher).contains("100 wrong rejoin codes for Ada"));

    let day = 24 * 60 * 60;
    for (days, is_told) in [(0, true), (6, true), (1, false)] {
        class.stop_for(days * day);
        class.wait(1);
        let teacher = class.teacher();
        assert_eq!(class.transcript(teacher).contains("codes for Ada"), is_told, "{days}");
    }
    assert_eq!(class.census(), [1, 1]);
}

#[test]
fn a_short_code_works_until_it_has_been_guessed_at_100_000_times() {
    let mut class = Classroom::new();
    class.arrive(&["Ada", "hurkle", "menu", "quit"]);
    class.stop_for(7200);
    class.run_sql(
        "UPDATE players SET code = 'CDFG3479'; INSERT INTO wrong_codes VALUES (1, 99990, 0, 0)",
    );
    guess_at(&mut class, "Ada", 5);
    class.crash(0);
    let [ada] = class.students(["Ada"]);
    assert_eq!(class.refusal(ada, "cdfg-3479"), "");
    guess_at(&mut class, "Ada", 5);
    let code = class.heard(ada).one("code")["rejoin_code"].as_str().unwrap().to_owned();

    class.crash(0);
    let [ada] = class.students(["Ada"]);
    assert_eq!([class.refusal(ada, "CDFG3479"), class.refusal(ada, &code)], ["wrong_code", ""]);
    let teacher = class.teacher();
    assert!(class.transcript(teacher).contains("they have been given a new one"));
    class.say(teacher, "reset Ada");
    let teacher = class.teacher();
    assert!(!class.transcript(teacher).contains("wrong rejoin codes"));
}

#[test]
fn the_goodbye_prints_a_code_only_on_the_screen_that_was_given_it() {
    let mut class = Classroom::new();
    let first = class.arrive(&["Ada", "hurkle"]);
    let code = class.code_of("Ada");
    assert!(class.say(first, "quit").contains(&code));
    let second = class.arrive(&["Ada", &code]);
    assert!(!class.say(second, "quit").contains(&code));
    let program = class.arrive(&["json", "Ada", &code]);
    assert_eq!(class.ask(program, "quit").one("goodbye")["rejoin_code"], code);
}
