//! `hurklehall bot` with no server: good programs, beginners' mistakes, and the starters.
#![cfg(unix)]

use std::process::{Command, Stdio};

use serde_json::json;

use crate::exercises_support::*;
use crate::support::until;

fn workspace() -> Workspace {
    Workspace::compile("tests/programs/bot.c")
}

#[test]
fn a_halving_program_equals_perfect_halving_at_any_size() {
    let workspace = workspace();
    let run = workspace.run("bot hurkle --seed 1 --json -- ./program hurkle").json();
    assert_eq!([&run["boards"], &run["found"]], [500, 500]);
    assert_eq!([&run["mean_points"], &run["margin"]], [2.0, 0.0]);
    assert_eq!(run["mean_guesses"], run["references"][0]["mean_guesses"]);
    assert!((run["mean_guesses"].as_f64().unwrap() - 265.0 / 81.0).abs() < 0.1, "{run}");

    let huge =
        workspace.run("bot hurkle --size 1000000x1000000 --boards 9 -- ./program hurkle logs");
    assert_eq!(huge.stderr, "1000000 1000000 21 found\n".repeat(9));
    assert_says(&huge.stdout, &["Nothing to improve", "your program 2.00 +/- 0.00"]);
    assert!(!huge.stdout.contains("worst game"), "{}", huge.stdout);
}

/// Such a program misses only the last row and column, which a large grid hardly ever uses.
#[test]
fn the_size_of_lesson_twos_race_shows_an_off_by_one() {
    assert!(include_str!("../../docs/teaching.md").contains("start hurkle race 20 7x7"));
    let arguments = "bot hurkle --size 7x7 --boards 20 --seed 1 -- ./program hurkle";
    let workspace = workspace();
    assert_says(&workspace.run(arguments).stdout, &["your program 2.00 +/- 0.00"]);
    let flawed = workspace.run(&format!("{arguments} off_by_one")).stdout;
    assert_says(&flawed, &["worst game", "your program 1."]);
}

#[test]
fn the_stated_rule_of_the_best_treasure_strategy_is_the_whole_rule() {
    let arguments = "bot treasure --seed 1 --boards 100 --json -- ./program treasure minds_bombs";
    let run = workspace().run(arguments).json();
    assert_eq!(run["mean_points"], run["references"][0]["mean_points"]);
    // That includes making no dig that `replay` would fault.
    assert_eq!(run["matches_the_best"], true);
    assert!(run["best_rule"].as_str().unwrap().contains("as many lives as moves"));
}

#[test]
#[ignore = "slow: plays 500 boards"]
fn a_treasure_program_is_set_beside_the_references_on_the_same_boards() {
    let workspace = workspace();
    let run = workspace.run("bot treasure --seed 1 --json -- ./program treasure").json();
    let mean = |index: usize| run["references"][index]["mean_points"].as_f64().unwrap();
    assert_eq!(run["mean_points"], mean(1), "the program is the same strategy");
    assert!(mean(0) > mean(1) + 0.4 && (mean(2) - 3.0).abs() < 0.25, "{run}");
    assert!((0.1..0.2).contains(&run["margin"].as_f64().unwrap()) && run.get("found").is_none());

    let report = |seed| {
        workspace
            .run(&format!("bot treasure --boards 20 --seed {seed} -- ./program treasure"))
            .stdout
    };
    assert_says(&report(5), &["worst game", "Better group", "--seed 5", "digging at random"]);
    assert_eq!(report(5), report(5));
    assert_ne!(report(5).replace("--seed 5", "--seed 6"), report(6));
}

#[test]
fn each_mistake_gets_the_dialogue_and_a_likely_cause() {
    let workspace = workspace();
    let mistakes: &[(&str, &str, &[&str])] = &[
        ("hurkle", "no_flush", &["no move for 3 seconds", "input 9 9 5", "fflush"]),
        ("hurkle", "no_newline", &["output 4 4", "does not end with \\n"]),
        ("hurkle", "crashes", &["output 4 4 input", "segmentation fault", "missing &"]),
        ("hurkle", "exits_early", &["exited before the game was over", "No loop"]),
        ("hurkle", "prompts", &["not a move", "output My guess: 4 4", "standard error"]),
        ("hurkle", "decimals", &["output 4.0 4.0", "decimal point", "//"]),
        ("hurkle", "tuple", &["output (4, 4)", "Brackets or a comma"]),
        ("hurkle", "off_the_map", &["Rows go from 0 to 8", "output 9 4"]),
        ("hurkle", "endless", &["prints without end"]),
        ("treasure", "same_place", &["already dug, 100 times", "from line"]),
        ("treasure", "off_the_path", &["from 1 to 35", "input 3 10 7", "path[0]"]),
    ];
    std::thread::scope(|scope| {
        for (game, mistake, phrases) in mistakes {
            let arguments = format!("bot {game} --seed 1 --json -- ./program {game} {mistake}");
            let workspace = &workspace;
            scope.spawn(move || {
                let run = workspace.run(&arguments);
                assert_says(&run.stderr, phrases);
                assert!(run.stderr.lines().count() < 20, "{}", run.stderr);
                assert_eq!((run.status, run.stdout.as_str()), (1, ""), "{mistake}");
            });
        }
    });
}

#[test]
fn a_program_that_outstays_its_game_is_ended_and_still_scores() {
    let workspace = workspace();
    for (game, flaw) in [("hurkle", "lingers"), ("treasure", "misses_the_end")] {
        let run =
            workspace.run(&format!("bot {game} --boards 9 --json -- ./program {game} {flaw}"));
        assert_eq!(run.json()["boards"], 9);
    }
}

#[test]
fn a_bad_command_line_is_explained() {
    let workspace = workspace();
    for (arguments, phrase) in [
        ("hurkle -- ./absent", "cannot run ./absent"),
        ("hurkle --size 1x9 -- ./program", "from 2 to 1,000,000"),
        ("hurkle --size big -- ./program", "ROWSxCOLUMNS"),
        ("treasure --size 9x9 -- ./program", "has no sizes"),
        ("hurkle --boards 0 -- ./program", "--boards"),
        ("hurkle --join 127.0.0.1:port --name Ada -- ./program", "HOST:PORT"),
        ("hurkle --join 127.0.0.1:0 --name Ada --code ABCD -- ./program", "unexpected argument"),
    ] {
        let run = workspace.run(&format!("bot {arguments}"));
        assert!(run.status != 0 && run.stderr.contains(phrase), "{arguments}: {}", run.stderr);
    }
}

#[test]
fn a_script_that_cannot_start_is_told_why() {
    let workspace = workspace();
    // A shell writes it: a file that this process had open could still be busy when it is run.
    let write = r"printf '#!/bin/sh\r\necho 4 4\r\n' > bot.py
        printf '#!/usr/bin/env python3\r\n' > env.py
        chmod +x bot.py env.py";
    let written = Command::new("sh").args(["-c", write]).current_dir(&workspace.0).status();
    assert!(written.unwrap().success());
    for (program, cause) in
        [("./bot.py", "CRLF"), ("./env.py", "CRLF"), ("python3 bot.py", "quotation marks")]
    {
        let output = workspace.command("bot hurkle --").arg(program).output().unwrap();
        assert_says(&Finished::from(output).stderr, &[cause]);
    }
}

/// The program's own child holds our standard error open until it ends.
#[tokio::test]
async fn a_programs_own_children_end_with_it_also_on_ctrl_c() {
    let workspace = workspace();
    let script = "sleep 40 & echo > started; wait";
    for (signal, status) in [("INT", 130), ("TERM", 130), ("0", 1)] {
        let mut command = workspace.command("bot hurkle -- sh -c");
        let child = command.arg(script).stderr(Stdio::piped()).spawn().unwrap();
        until(async || std::fs::remove_file(workspace.0.path().join("started")).ok()).await;
        let kill = format!("kill -{signal} {}", child.id());
        let start = std::time::Instant::now();
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(Finished::from(child.wait_with_output().unwrap()).status, status);
        assert!(start.elapsed().as_secs() < 30, "the child was left running");
    }
}

fn play_starter(workspace: &Workspace, game: &str, program: &[&str]) -> serde_json::Value {
    let mut command = workspace.command(&format!("bot {game} --boards 30 --seed 1 --json --"));
    let run = Finished::from(command.args(program).output().unwrap());
    assert_eq!(run.stderr, "");
    json!([run.json()["mean_points"], run.json()["references"][0]["mean_points"]])
}

#[test]
fn the_c_starters_are_legal_and_poor() {
    for game in ["hurkle", "treasure"] {
        let means =
            play_starter(&Workspace::compile(&format!("examples/{game}.c")), game, &["./program"]);
        assert!(means[0].as_f64().unwrap() < means[1].as_f64().unwrap() - 1.0, "{means}");
    }
}

#[test]
#[ignore = "needs python3"]
fn the_python_starters_play_as_the_c_ones_do() {
    for game in ["hurkle", "treasure"] {
        let workspace = Workspace::compile(&format!("examples/{game}.c"));
        let script = format!("{}/examples/{game}.py", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(
            play_starter(&workspace, game, &["python3", &script]),
            play_starter(&workspace, game, &["./program"])
        );
    }
}
