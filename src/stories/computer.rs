//! Playing against the computer. The conformance suite has it play every game and mode.

use super::classroom::{Classroom, Desk};
use crate::Config;
use crate::games::{Board, Rules};
use crate::ids::MatchId;
use crate::marks::{Filter, Table, WorkId};
use crate::protocol::{Ask, Skill};
use crate::rng::{self, Rng};

const ONE_CELL: &str = "[hurkle]\nrows = 1\ncolumns = 1";

fn play_out(board: &mut dyn Board, skill: Skill, rng: &mut Rng) -> u32 {
    while board.can_move(0) {
        board.play(0, &board.choose_move(0, skill, rng)).unwrap();
    }
    board.score(0).points
}

fn mean_points(rules: &dyn Rules, skill: Skill) -> f64 {
    let mut dealer = rng::new(Some(1));
    let mut chooser = rng::new(Some(2));
    let points = (0..200).map(|_| play_out(&mut *rules.deal(&mut dealer), skill, &mut chooser));
    f64::from(points.sum::<u32>()) / 200.0
}

fn rejoin(class: &mut Classroom, name: &str) -> Desk {
    class.arrive(&["json", name, &class.code_of(name)])
}

#[test]
fn hard_scores_what_the_best_reference_does_and_easy_less_than_a_beginner() {
    for rules in Config::default().games {
        let mut dealer = rng::new(Some(1));
        let mut chooser = rng::new(Some(2));
        let mut totals = [0.0; 2];
        for _ in 0..200 {
            let scores = rules.deal(&mut dealer).reference_scores(&mut chooser);
            totals[0] += f64::from(scores[0].1.points);
            // The second reference heeds what it is told, with no method.
            totals[1] += f64::from(scores[1].1.points);
        }
        let [best, beginner] = totals.map(|total| total / 200.0);
        let hard = mean_points(&*rules, Skill::Hard);
        assert!((hard - best).abs() <= 0.08 * best, "{hard} against {best}");
        let easy = mean_points(&*rules, Skill::Easy);
        assert!(easy > 0.0 && easy < 0.95 * beginner, "{easy} against {beginner}");
    }
}

#[test]
fn boards_that_look_alike_get_the_same_move_whatever_their_secrets() {
    let view = |board: &dyn Board| {
        let mut messages = crate::protocol::Messages::default();
        board.show(0, &mut messages);
        messages.as_json().next().unwrap().to_string()
    };
    let config = Config::from_toml(
        "[treasure]\ndealt_path = 10\ndealt_bombs = 3\ndealt_treasures = 3\ndealt_moves = 4",
    );
    for rules in config.unwrap().games {
        for skill in [Skill::Easy, Skill::Hard] {
            let mut dealer = rng::new(Some(1));
            let mut moves = std::collections::HashMap::new();
            let mut repeats = 0;
            for _ in 0..100 {
                let mut board = rules.deal(&mut dealer);
                for seed in 0..3 {
                    if !board.can_move(0) {
                        break;
                    }
                    let chosen = board.choose_move(0, skill, &mut rng::new(Some(seed)));
                    if let Some(earlier) = moves.insert((seed, view(&*board)), chosen.clone()) {
                        assert_eq!(earlier, chosen);
                        repeats += 1;
                    }
                    board.play(0, &chosen).unwrap();
                }
            }
            assert!(repeats > 50);
        }
    }
}

#[test]
fn it_starts_at_once_and_takes_a_moment_over_each_move() {
    let mut class = Classroom::new();
    let [ann] = class.students(["Ann"]);
    let reply = class.ask(ann, "challenge computer");
    assert_eq!([&reply.one("match")["game"], &reply.one("match")["mode"]], ["hurkle", "turns"]);
    assert_eq!(class.ask(ann, "0 0").asks(), "wait");
    class.wait(1);
    assert_eq!(class.news(ann), "");
    class.wait(2);
    assert_eq!(class.heard(ann).one("rival_guess")["player"], "Computer");
    assert_eq!(class.asks(ann), Some(Ask::Guess));
}

#[test]
fn it_is_in_the_standings_and_in_no_marks_scores_or_class_view() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let teacher = class.teacher();
    let [ann] = class.students(["Ann"]);
    class.say(ann, "challenge computer hard hurkle race 1");
    assert!(!class.say(teacher, "who all").contains("Computer"));
    // Nobody who has finished waits for it.
    let heard = class.ask(ann, "0 0");
    let rows = &heard.one("standings")["rows"];
    assert_eq!([&rows[0]["computer"], &rows[1]["computer"]], [false, true]);
    assert_eq!(rows[1]["points"], 2);

    assert_eq!(class.stored(&["player", "ranked"]), ["Ann false"]);
    let this_match = Filter::of(WorkId::Match(MatchId(1)));
    for filter in [Filter::default(), this_match] {
        let rows = class.export(Table::ByPlayer, filter);
        assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["player"])), ["Ann"]);
    }
    assert!(!class.script(teacher, &["scores", "scores bots"]).contains("Computer"));
    assert_eq!(class.ask(ann, "debrief").one("debrief")["boards"], 1);
}

#[test]
fn it_goes_on_after_a_restart_and_plays_a_rematch_at_the_same_level() {
    let mut class = Classroom::new();
    let [ann] = class.students(["Ann"]);
    class.say(ann, "challenge computer hard hurkle race 3");
    class.wait(4);
    class.crash(5);
    let mut ann = rejoin(&mut class, "Ann");
    for _ in 0..2 {
        class.wait(45);
        let rows = &class.ask(ann, "resign").one("standings")["rows"];
        assert_eq!((&rows[0]["computer"], &rows[0]["points"]), (&true.into(), &6.into()));
        class.crash(5);
        ann = rejoin(&mut class, "Ann");
        assert_eq!(class.ask(ann, "rematch").asks(), "guess");
    }
}

#[test]
fn a_match_that_is_walked_away_from_leaves_nothing_behind() {
    let mut class = Classroom::new();
    let [ann] = class.students(["Ann"]);
    for _ in 0..5 {
        class.script(ann, &["resign", "challenge computer treasure swap", "menu"]);
    }
    assert_eq!(class.room_codes().len(), 2);
    class.hang_up(ann);
    class.jump(1000);
    class.jump(1000);
    assert_eq!((class.room_codes().len(), class.census()), (1, [0, 0]));
}

#[test]
fn chat_off_allows_it_and_the_teachers_match_does_not() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let [ann, ben] = class.students(["Ann", "Ben"]);
    class.say(teacher, "chat off");
    assert_eq!(class.refusal(ann, "challenge computer"), "");
    class.say(teacher, "start hurkle");
    assert_eq!(class.refusal(ben, "challenge computer"), "match_running");
}
