//! Whether a match rewards skill: in each game and mode, the best method must beat careless ones.
//!
//! The methods here read only the `board` message, as a player would.

use std::time::Duration;

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::Value;

use crate::Config;
use crate::clock::{Now, Uptime};
use crate::games::Board;
use crate::ids::{MatchId, PlayerId};
use crate::matches::{Background, Match, Plan, Reader, Terms};
use crate::name::Name;
use crate::protocol::{Ask, Messages, Skill};
use crate::records::{Actor, Opponents};
use crate::rng::{self, Rng};

const MATCHES: u64 = 200;
const MODES: [&str; 3] = ["race", "turns", "swap"];

#[derive(Clone, Copy)]
enum Method {
    Computer(Skill),
    Person(fn(&Value, &mut Rng) -> String),
}

use Method::{Computer, Person};

impl Method {
    fn choose(self, board: &dyn Board, seeker: usize, rng: &mut Rng) -> String {
        match self {
            Computer(skill) => board.choose_move(seeker, skill, rng),
            Person(choose) => {
                let mut messages = Messages::default();
                board.show(seeker, &mut messages);
                choose(&messages.as_json().next().unwrap(), rng)
            }
        }
    }
}

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

/// The first and last row, and column, that the hints leave possible.
fn possible(board: &Value) -> [[i64; 2]; 2] {
    let axes = [("rows", "row", "north", "south"), ("columns", "column", "west", "east")];
    axes.map(|(size, axis, lower, higher)| {
        let [mut first, mut last] = [0, number(&board[size]) - 1];
        for guess in board["guesses"].as_array().unwrap() {
            let at = number(&guess[axis]);
            match guess["direction"].as_str().unwrap() {
                direction if direction.contains(lower) => last = last.min(at - 1),
                direction if direction.contains(higher) => first = first.max(at + 1),
                _ => [first, last] = [at, at],
            }
        }
        [first, last]
    })
}

fn guess(board: &Value, mut pick: impl FnMut(i64, i64) -> i64) -> String {
    let [row, column] = possible(board).map(|[first, last]| pick(first, last));
    format!("{row} {column}")
}

const HALVING: Method = Person(|board, _| guess(board, i64::midpoint));
const ANY_POSSIBLE_CELL: Method =
    Person(|board, rng| guess(board, |first, last| rng.random_range(first..=last)));
const CORNER: Method = Person(|board, _| guess(board, |first, _| first));
const ANY_CELL: Method = Person(|board, rng| guess(board, |_, _| rng.random_range(0..9)));

fn undug(board: &Value) -> Vec<usize> {
    let marks = board["path"].as_str().unwrap().chars().zip(1..);
    marks.filter(|&(mark, _)| mark == '-').map(|(_, position)| position).collect()
}

/// An undug position in the group whose survey is worth most.
fn dig_by(board: &Value, worth: fn(&Value) -> i64) -> String {
    let group = number(&board["group"]) as usize;
    let best = undug(board).into_iter().max_by_key(|at| worth(&board["survey"][(at - 1) / group]));
    best.unwrap().to_string()
}

const IN_ORDER: Method = Person(|board, _| undug(board)[0].to_string());
const ANYWHERE: Method = Person(|board, rng| undug(board).choose(rng).unwrap().to_string());
const FEWEST_BOMBS: Method = Person(|board, _| dig_by(board, |group| -number(&group["bombs"])));
const MOST_TREASURE: Method = Person(|board, _| dig_by(board, |group| number(&group["treasures"])));

/// Plays a match with the usual number of boards, and gives the ranks of the two methods.
fn play(plan: &Plan, methods: [Method; 2], seed: u64) -> [u32; 2] {
    let now = Now { uptime: Uptime::default(), wall: jiff::Timestamp::UNIX_EPOCH };
    let minute = Duration::from_secs(60);
    let terms = Terms {
        ranked: false,
        is_teachers: false,
        opponents: Opponents::Room,
        turn_timeout: minute,
        hide_timeout: minute,
        seat_timeout: minute,
    };
    let players = [PlayerId(0), PlayerId(1)];
    let name = Name::trusted("Player");
    let mut seats = players.map(|id| (id, name.clone(), Actor::Person));
    seats.rotate_left(seed as usize % 2);
    let dealer = rng::new(Some(seed));
    let mut contest = Match::start(
        MatchId(1),
        plan.clone(),
        terms,
        seats.into(),
        Background::default(),
        dealer,
        now,
    );
    for id in players {
        contest.enter(id, &name, Actor::Person, now);
    }
    let mut chooser = rng::new(Some(seed + MATCHES));
    while contest.is_running() {
        for (id, method) in players.into_iter().zip(methods) {
            if contest.prompt(id, now).is_some_and(|prompt| prompt.ask != Ask::Wait) {
                let line = match contest.board(id) {
                    Some((board, seeker)) => method.choose(board, seeker, &mut chooser),
                    None => "random".to_owned(),
                };
                contest.play(id, &line, Actor::Person, now).unwrap();
            }
        }
    }
    players.map(|id| contest.scoreboard(Reader::Player(id), 0).rows[0].rank)
}

/// How many matches each of two methods wins.
fn wins(game: &str, mode: &str, methods: [Method; 2]) -> [usize; 2] {
    let plan = Plan::parse(&format!("{game} {mode}"), "start", 2, &Config::default()).unwrap();
    let ranks: Vec<[u32; 2]> = (0..MATCHES).map(|seed| play(&plan, methods, seed)).collect();
    [[1, 2], [2, 1]].map(|outcome| ranks.iter().filter(|&&ranks| ranks == outcome).count())
}

/// In every mode, `better` must win at least three matches for each two that it loses.
fn assert_beats(game: &str, better: Method, others: &[(&str, Method)]) {
    for mode in MODES {
        for &(name, other) in others {
            let [won, lost] = wins(game, mode, [better, other]);
            println!("{game} {mode}, against {name}: won {won} and lost {lost} of {MATCHES}");
            assert!(won > 0 && 2 * won >= 3 * lost, "{game} {mode}, {name}: {won} to {lost}");
        }
    }
}

#[test]
fn in_hurkle_halving_and_the_hard_computer_beat_each_careless_method() {
    let careless =
        [("any possible cell", ANY_POSSIBLE_CELL), ("the corner", CORNER), ("any cell", ANY_CELL)];
    assert_beats("hurkle", HALVING, &careless);
    assert_beats("hurkle", Computer(Skill::Hard), &careless);
}

#[test]
fn in_hurkle_the_hard_computer_is_even_with_halving() {
    for mode in MODES {
        let [won, lost] = wins("hurkle", mode, [Computer(Skill::Hard), HALVING]);
        assert!(4 * won >= 3 * lost, "{mode}: {won} to {lost}");
    }
}

/// The best method that is known is the one that the hard computer plays.
#[test]
fn in_treasure_hunt_the_best_method_beats_each_careless_one() {
    let careless = [
        ("digging in order", IN_ORDER),
        ("digging anywhere", ANYWHERE),
        ("the fewest bombs", FEWEST_BOMBS),
        ("the most treasure", MOST_TREASURE),
    ];
    assert_beats("treasure", Computer(Skill::Hard), &careless);
}

#[test]
fn a_beginner_who_follows_the_hints_beats_the_easy_computer() {
    let easy = [("the easy computer", Computer(Skill::Easy))];
    assert_beats("hurkle", ANY_POSSIBLE_CELL, &easy);
    assert_beats("treasure", MOST_TREASURE, &easy);
}

#[test]
fn a_path_cannot_be_laid_so_that_the_hard_computer_digs_only_bombs() {
    let rules = Config::from_toml("[treasure]\ndealt_bombs = 21").unwrap().games.remove(1);
    let mut points = 0;
    for seed in 0..20 {
        let mut setup = rules.hide().unwrap();
        let mut groups = [["11100"; 7], ["00011"; 7]].into_iter().flatten();
        let answer = |group| setup.answer(group, &mut Messages::default()).unwrap();
        let mut board = groups.find_map(answer).unwrap();
        let mut chooser = rng::new(Some(seed));
        while board.can_move(0) {
            board.play(0, &board.choose_move(0, Skill::Hard, &mut chooser)).unwrap();
        }
        points += board.score(0).points;
    }
    assert!(points >= 20, "{points}");
}
