//! `hurklehall check treasure`, on a correct C program and on its typical mistakes.
#![cfg(unix)]

use crate::exercises_support::*;
use crate::support::BINARY;

fn workspace() -> Workspace {
    Workspace::compile("tests/programs/treasure_hunt.c")
}

#[test]
fn whatever_the_handout_allows_passes() {
    let workspace = workspace();
    let own_game = format!("--exact -- {BINARY} play treasure");
    for (arguments, cases) in [
        ("--exact -- ./program", 50),
        (&own_game, 50),
        ("-- ./program own_spacing", 50),
        ("--exact -- ./program silent_last_move", 50),
        ("--exact -- ./program own_last_move", 50),
        ("--seed 7 -- ./program own_last_move", 50),
        ("--part 1 --exact -- ./program part_one", 32),
        ("--part 1 -- ./program charges_revisit", 32),
    ] {
        let check = workspace.run(&format!("check treasure {arguments}"));
        assert_eq!(check.stdout, format!("{cases} of {cases} cases pass\n"), "{arguments}");
        assert_eq!(check.status, 0);
    }
}

#[test]
fn each_typical_mistake_is_shown_with_its_input_lines_and_rule() {
    let workspace = workspace();
    let mistakes: &[(&str, &[&str])] = &[
        ("rounds_up", &["move limit 2 Expected", "3 and 26\"", "3 and 27\"", "rounded down"]),
        (
            "refuses_ten_lives",
            &["FAIL: 10 lives are accepted", "lives 10 Expected", "kept printing"],
        ),
        ("allows_path_of_five", &["FAIL: a path of 5 is refused", "from 10 to 70", "49 of 50"]),
        ("needs_a_spare_move", &["FAIL: as many moves as lives are accepted"]),
        ("misspells", &["Actual: \"Set the numer of lives:", "0 of 50"]),
        (
            "charges_revisit",
            &["20, 8 Expected", "Remaining: 5\"", "Remaining: 4\"", "costs nothing"],
        ),
        ("symbol_one_off", &["Expected: @ over position 1 Actual: @ over position 2"]),
        ("no_payout", &["Treasures: 2", "a treasure adds one"]),
        (
            "refuses_last_position",
            &["Actual: \"Out of Range!!!\"", "the last position is accepted"],
        ),
        ("ignores_moves", &["Actual: \"Next Move", "ends when lives or moves reach 0"]),
        ("asks_once_more", &["Actual: \"Next Move", "ends when lives or moves reach 0"]),
        ("silent_last_life", &["Expected: \"No more LIVES remaining!\""]),
        ("long_ruler", &["3||||||\"", "as long as the path"]),
        ("joins_rows", &["a line of its own"]),
        ("part_one", &["Actual: the end of the output"]),
        ("crashes", &["FAIL: a path of 70 is accepted", "segmentation fault", "outside its array"]),
    ];
    for (mistake, phrases) in mistakes {
        let check = workspace.run(&format!("check treasure -- ./program {mistake}"));
        assert_says(&check.stdout, phrases);
        assert!(check.status == 1 && check.stdout.ends_with(" of 50 cases pass\n"), "{mistake}");
    }
}

#[test]
fn part_one_tests_the_set_up_and_exact_tests_the_spacing() {
    let workspace = workspace();
    for (arguments, phrase) in [
        ("--part 1 -- ./program rounds_up", "rounded down"),
        ("--exact -- ./program own_spacing", "where a value\\n\""),
    ] {
        let check = workspace.run(&format!("check treasure {arguments}"));
        assert_says(&check.stdout, &[phrase]);
        assert_eq!(check.status, 1);
    }
}

#[test]
fn a_program_that_always_hangs_is_not_waited_for_fifty_times() {
    let check = workspace().run("check treasure -- ./program hangs");
    assert_says(
        &check.stdout,
        &["still running after 3 seconds", "timing out: 47 cases", "0 of 50"],
    );
    assert!(check.status == 1 && check.stdout.lines().count() < 24);
}

#[test]
fn a_program_that_cannot_be_run_gives_status_2() {
    let workspace = workspace();
    for (program, advice) in
        [("./absent", "Check its name"), ("program", "write ./program"), ("w5p2.c", "Compile it")]
    {
        let check = workspace.run(&format!("check treasure -- {program}"));
        assert_says(&check.stderr, &["cannot run", advice]);
        assert_eq!((check.status, check.stdout.as_str()), (2, ""));
    }
}
