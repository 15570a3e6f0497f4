//! `hurklehall check treasure`, on a correct C program and on the mistakes that students make.
#![cfg(unix)]

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

use crate::exercises_support::*;
use crate::support::BINARY;

/// A mistake, the rules that it breaks, and what the report says of it.
type Mistake = (&'static str, &'static str, &'static str);

/// The mistakes of a group break different rules, so one run can show that none hides another.
const GROUPS: &[&[Mistake]] = &[
    &[
        ("refuses_ten_lives", "lives_range", "10 is allowed as the number of lives"),
        ("allows_path_of_five", "path_length", "5 is not allowed as the path length"),
        ("rounds_up", "move_limit", "75% of 10 is 7.5, which is rounded down"),
        ("prompt_of_20", "move_prompt", "range as 1 to 20, but it is 1 to 10"),
        ("symbol_one_off", "symbol", "over position 10, but is over position 11"),
        ("charges_revisit", "revisit", "Moves Remaining was 4, and is now 3. It should be 4."),
        ("misspells", "wording", "the handout has \"a\", and this has \"s\""),
    ],
    &[
        ("asks_only_once", "lives_range", "0 is not allowed as the number of lives"),
        ("limit_of_3_to_15", "move_limit", "is allowed as the limit of moves"),
        ("note_of_35", "placement", "there are 35 to set"),
        ("always_v", "symbol", "but the board shows V"),
        ("ruler_in_tens", "rulers", "should have 15 positions, but has 20"),
        ("no_payout", "treasures", "Treasures was 0, and is now 0. It should be 1."),
        ("always_no_lives", "game_over", "the lives have run out, but they have not"),
        ("debugs", "wording", "> lives: "),
    ],
    &[
        ("says_15", "move_limit", "range as 3 to 15, but it is 3 to 7"),
        ("summary_of_ones", "summary", "should give \"Bombs\" as"),
        ("revisit_blanks", "path", "but has \".\""),
        ("ten_moves", "moves", "Moves Remaining should start at"),
        ("both_as_bomb", "messages", "should have [&]"),
        ("no_last_board", "ending", "without showing the board"),
        ("zero_width", "wording", "a zero-width space (U+200B)"),
    ],
    &[
        ("refuses_last_position", "move_range", "is on the path, but it is refused"),
        ("bomb_explodes_again", "revisit", "Lives was 2, and is now 1. It should be 2."),
        ("silent_nothing", "messages", "should have [.]"),
        ("ignores_moves", "ending", "it asks for another move"),
        ("silent_last_life", "wording", "does not say that the lives have run out"),
    ],
    &[
        ("needs_a_spare_move", "move_limit", "is allowed as the limit of moves"),
        ("long_ruler", "rulers", "positions, but has"),
        ("charges_refusal", "move_range", "should have been free"),
        ("no_history", "revisit", "was visited before"),
        ("no_game_over", "game_over", "does not say \"Game Over\""),
        ("crashes", "finishes", "(SIGSEGV)) after the prompt \"Next Move [1-70]:\""),
    ],
    &[
        ("allows_one_past", "move_range", "11 is off the path"),
        ("harmless_bombs", "lives", "Lives was 3, and is now 3. It should be 2."),
    ],
    &[
        ("index_one_off", "path messages lives treasures", "Positions are off by one"),
        ("two_last_boards", "wording", "not a message for the player"),
    ],
];

fn workspace() -> Workspace {
    Workspace::compile("tests/programs/treasure_hunt.c")
}

/// The ids in the rows of the report's table that have this verdict.
fn rules_with<'a>(verdict: &str, report: &'a str) -> BTreeSet<&'a str> {
    let rows = report.lines().filter_map(|line| line.strip_prefix(&format!("  {verdict} ")));
    rows.filter_map(|row| row.split_whitespace().next()).collect()
}

fn score(report: &str) -> u32 {
    let last_line = report.lines().last().unwrap();
    last_line.strip_prefix("Score: ").unwrap().strip_suffix(" of 100").unwrap().parse().unwrap()
}

#[track_caller]
fn check_mistakes(workspace: &Workspace, mistakes: &[Mistake]) -> String {
    let names: Vec<&str> = mistakes.iter().map(|mistake| mistake.0).collect();
    let check = workspace.run(&format!("check treasure -- ./program {}", names.join(" ")));
    let rules: BTreeSet<&str> = mistakes.iter().flat_map(|mistake| mistake.1.split(' ')).collect();
    assert_eq!(rules_with("FAIL", &check.stdout), rules, "{names:?}\n{}", check.stdout);
    assert_eq!(rules_with("?", &check.stdout), BTreeSet::new(), "{names:?}\n{}", check.stdout);
    assert_eq!(check.status, 1);
    check.stdout
}

#[test]
#[ignore = "slow: checks seven programs"]
fn each_mistake_costs_only_the_rules_that_it_breaks() {
    let workspace = workspace();
    for &group in GROUPS {
        let phrases: Vec<&str> = group.iter().map(|mistake| mistake.2).collect();
        assert_says(&check_mistakes(&workspace, group), &phrases);
    }
}

#[test]
#[ignore = "takes half a minute"]
fn each_mistake_alone_leaves_a_score_from_75_to_97() {
    let workspace = workspace();
    for mistake in GROUPS.concat() {
        let score = score(&check_mistakes(&workspace, &[mistake]));
        assert!((75..=97).contains(&score), "{}: {score}", mistake.0);
    }
}

/// The score of the program with these mistakes.
fn score_with(workspace: &Workspace, mistakes: &[&str]) -> u32 {
    score(&workspace.run(&format!("check treasure -- ./program {}", mistakes.join(" "))).stdout)
}

#[test]
fn refusing_the_games_that_it_gets_wrong_earns_a_program_nothing() {
    let workspace = workspace();
    let report = workspace.run("check treasure -- ./program board_of_20").stdout;
    assert_says(&report, &["One slip is likely", "on a path of 20, as in the example"]);
    assert!(score_with(&workspace, &["board_of_20", "only_path_20"]) < score(&report));
    let crashing = score_with(&workspace, &["crashes"]);
    for refusal in ["refuses_longest_path", "refuses_last_position"] {
        assert!(score_with(&workspace, &["crashes", refusal]) <= crashing, "{refusal}");
    }
}

#[test]
#[ignore = "slow: checks a hundred programs"]
fn another_mistake_never_raises_a_score() {
    let workspace = workspace();
    let mut names: Vec<&str> = GROUPS.concat().iter().map(|mistake| mistake.0).collect();
    names.extend(["board_of_20", "only_path_20", "refuses_longest_path", "divides_first"]);
    names.push("twenty_treasures");
    let config =
        Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(50) };
    proptest!(config, |(mistakes in subsequence(names.clone(), 1..=3), another in select(names))| {
        let before = score_with(&workspace, &mistakes);
        let after = score_with(&workspace, &[&mistakes[..], &[another]].concat());
        prop_assert!(after <= before, "{after} from {before}");
    });
}

#[test]
fn a_fault_in_the_set_up_hides_none_in_the_play_that_follows_it() {
    // Only the game that starts by refusing 0 lives has a bomb and a treasure in every position.
    let source = edited(
        &treasure_hunt("asks_only_once"),
        &[("    game.moves--;", "game.moves -= 1 + (game.length == 20 && at == 0 && kind == 3);")],
    );
    Checked::of("treasure", &source).assert("lives_range moves", "Moves Remaining was 10");
}

#[test]
#[ignore = "slow: many games run out of time"]
fn a_loop_hides_no_other_rule_even_if_the_first_games_all_meet_it() {
    let looping = "for (volatile int loops = latest == game.length; loops;) {} dig();";
    let source = edited(&treasure_hunt(""), &[("dig();", looping)]);
    Checked::of("treasure", &source).assert("finishes", "\"cases_not_run\":0");
}

#[test]
#[ignore = "slow: four games run out of time"]
fn a_program_that_is_slow_to_stop_is_not_waited_for_in_every_game() {
    let workspace = Workspace::empty();
    workspace.write("loop.sh", "while :; do :; done");
    let report = workspace.run("check treasure -- sh loop.sh").stdout;
    assert_says(&report, &["Not played, because it keeps running out of time"]);
}

#[test]
fn a_game_that_does_not_end_costs_clearly_more_than_a_slip_in_a_prompt() {
    let workspace = workspace();
    let endless = score_with(&workspace, &["ignores_moves"]);
    assert!(endless + 8 <= score_with(&workspace, &["prompt_of_20"]), "{endless}");
}

#[test]
fn a_program_that_plays_only_the_examples_path_does_not_pass_the_boards_rules() {
    let report = workspace().run("check treasure -- ./program twenty_treasures").stdout;
    assert_says(&report, &["more positions than the path has"]);
    assert_eq!(rules_with("FAIL", &report), BTreeSet::from(["placement"]));
    assert!(rules_with("?", &report).contains("rulers"), "{report}");
}

#[test]
fn a_program_that_stops_after_the_set_up_is_told_of_part_1() {
    let report = workspace().run("check treasure -- ./program part_one").stdout;
    assert_says(&report, &["If this is Part 1, add --part 1."]);
}

#[test]
fn whatever_the_handout_allows_scores_100() {
    let workspace = workspace();
    let own_game = format!("--part 1 --exact -- {BINARY} play treasure");
    for arguments in [
        "--exact -- ./program one_mark silent_last_move",
        "--seed 7 -- ./program own_spacing own_messages decorated",
        &own_game,
    ] {
        let check = workspace.run(&format!("check treasure {arguments}"));
        assert_eq!(score(&check.stdout), 100, "{arguments}\n{}", check.stdout);
        assert_eq!(check.status, 0);
    }
}

#[test]
#[ignore = "slow: checks three programs"]
fn other_prompts_and_exact_spacing_cost_only_the_wording() {
    let workspace = workspace();
    for (arguments, phrase) in [
        ("-- ./program own_prompts", "> How many lives?"),
        ("--part 1 --exact -- ./program part_one own_spacing", "has a line break, and this has a"),
        ("--part 1 --exact -- ./program part_one decorated", "a byte order mark (U+FEFF)"),
    ] {
        let check = workspace.run(&format!("check treasure {arguments}"));
        assert_says(&check.stdout, &[phrase]);
        assert_eq!(rules_with("FAIL", &check.stdout), BTreeSet::from(["wording"]));
    }
}

#[test]
fn a_rule_that_is_not_reached_does_not_pass() {
    let workspace = workspace();
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/transcripts/handout_part2.expected");
    let copied = workspace.run(&format!("check treasure -- cat {example}")).stdout;
    assert!(score(&copied) < 30, "{copied}");
    assert!(rules_with("?", &copied).contains("path"), "{copied}");

    let crashed = workspace.run("check treasure --part 1 -- ./program no_ampersand").stdout;
    assert_eq!(score(&crashed), 0);
    if cfg!(target_os = "linux") {
        assert_says(&crashed, &["after the prompt \"Set the number of lives:\"", "missing &"]);
    }
}

#[test]
#[ignore = "slow: every game prints up to the limit"]
fn asking_on_after_a_wrong_refusal_is_not_a_second_fault() {
    let report = workspace().run("check treasure --part 1 -- ./program divides_first").stdout;
    assert_eq!(rules_with("FAIL", &report), BTreeSet::from(["move_limit"]), "{report}");
}

#[test]
fn a_source_file_is_compiled_and_the_verdicts_can_be_json() {
    let workspace = workspace();
    // Visual Studio can save UTF-16.
    let source = format!("\u{feff}{}", treasure_hunt("rounds_up"));
    let bytes: Vec<u8> = source.encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(workspace.0.path().join("w5p1.c"), bytes).unwrap();
    let check = workspace.run("check treasure --part 1 --json -- w5p1.c");
    let report: Value = serde_json::from_str(&check.stdout).unwrap();
    assert_eq!(check.status, 1);
    assert_eq!(report["score"], 85);
    let rule = &report["rules"][2];
    assert_eq!(rule["id"], "move_limit");
    assert_eq!(rule["passed"], false);
    assert_eq!(rule["weight"], 15);
    assert!(rule["rule"].as_str().unwrap().contains("75%"));
}

#[test]
fn a_program_that_cannot_be_compiled_or_run_gives_status_2() {
    let workspace = workspace();
    std::fs::write(workspace.0.path().join("bad.c"), "int main(void) { return oops; }").unwrap();
    workspace.write("w5p2.c.txt", "");
    workspace.write("conio.c", "#include <conio.h>\nint main(void) {}");
    workspace.write("secure.c", "int main(void) { int n; scanf_s(\"%d\", &n); }");
    let warnings = "printf(\"error: %d\", 1.5);\n".repeat(40);
    workspace.write("warns.c", &format!("#include <stdio.h>\nint main() {{\n{warnings}oops; }}"));
    for (program, advice) in [
        ("w5p2.cpp", "is named as C++"),
        ("w5p2.c.txt", "has had .txt added"),
        ("w5p2.c", "w5p2.c.txt has had .txt added"),
        ("conio.c", "Only Windows has conio.h"),
        ("secure.c", "Only Visual Studio has scanf_s"),
        ("warns.c", "oops"),
        ("./absent", "Check its name"),
        ("program", "write ./program"),
        ("absent.c", "cannot read absent.c"),
        ("bad.c", "oops"),
        ("bad.c bad.c", "hurklehall mark"),
        (".", "hurklehall mark"),
    ] {
        let check = workspace.run(&format!("check treasure -- {program}"));
        assert!(check.stderr.contains(advice), "{program}: {}", check.stderr);
        assert_eq!((check.status, check.stdout.as_str()), (2, ""));
    }
    let mut command = workspace.command("check treasure -- bad.c");
    let check = Finished::from(command.env("CC", "no-such-compiler").output().unwrap());
    assert!(check.status == 2 && check.stderr.contains("cannot compile with no-such-compiler"));
}

#[test]
fn several_programs_at_once_are_pointed_to_mark() {
    let check = workspace().run("check treasure --part 1 -- ./program ./program");
    assert_says(&check.stderr, &["Only ./program was checked", "hurklehall mark"]);
}
