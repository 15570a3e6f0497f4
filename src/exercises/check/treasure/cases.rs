//! The games that the checker types.
//!
//! No case leaves the handout: each number is a number, and each path allows the lives chosen.
//! Most keep the example's set-up and vary one thing, so that one fault hides no other rule.

use rand::RngExt;

use super::rules::Part;
use crate::rng;

const RANDOM_GAMES: usize = 6;

/// What is typed in one run of the program.
pub struct Case {
    /// The symbol, lives, path length and move limit, with the refused answers among them.
    pub answers: String,
    /// What each position holds, in the board's marks. They repeat to the end of the path.
    pub path: String,
    /// The first moves. After them, the game is played to its end from position 1.
    pub moves: Vec<i32>,
    /// An example of the handout can show a fault, but earns nothing: its output can be copied.
    pub is_example: bool,
}

/// The answers, the path and the moves.
pub type Row = (&'static str, &'static str, &'static [i32]);

const MIXED: &str = "!$.&$.!";
/// Bombs end these games soon.
const SHORT: &str = "!&!$!..";

/// Between them these reach every rule, so they come first: a program that keeps running out of
/// time is given no others.
pub const TOURS: &[Row] = &[
    ("V 3 20 5", MIXED, &[0, 21, 3, 3, 2, 2, 20, 4, 4, 1, 1]),
    ("A 0 -1 11 4 5 75 24 25 3 19 18", "!&!$!..", &[25, 26, 4]),
    ("# 10 70 52", "$$.$$.$$$&", &[70, 69, 61]),
    ("x 1 10 1", MIXED, &[10]),
];

const SET_UP: &[Row] = &[
    // The symbol can be a digit, or a percent sign.
    ("7 3 20 10", SHORT, &[]),
    ("% 3 20 10", SHORT, &[]),
    // The limits of the lives.
    ("V 0 3 20 10", SHORT, &[]),
    ("V 1 20 10", SHORT, &[]),
    ("V 10 20 10", SHORT, &[]),
    ("V 11 3 20 10", SHORT, &[]),
    // The limits of the path.
    ("V 3 5 20 10", SHORT, &[]),
    ("V 3 10 5", SHORT, &[4, 4, 11, 10]),
    ("V 3 15 10", SHORT, &[15]),
    ("V 3 70 10", SHORT, &[70, 71, 33]),
    ("V 3 75 20 10", SHORT, &[]),
    ("V 3 11 24 69 0 20 10", SHORT, &[]),
    // The limits of the moves. 75% is rounded down.
    ("V 4 20 3 10", SHORT, &[]),
    ("V 4 20 4", SHORT, &[]),
    ("V 3 20 15", SHORT, &[]),
    ("V 3 20 16 10", SHORT, &[]),
    ("V 3 10 8 7", SHORT, &[]),
    // A second game of each kind, so that one wrong limit does not leave that kind untried.
    ("V 3 65 10", SHORT, &[65, 66, 65, 4]),
    ("V 4 70 9", SHORT, &[]),
    ("V 2 15 9", SHORT, &[4, 4, 16, 15]),
    ("V 5 50 6", MIXED, &[2, 2, 51, 50]),
    // A question is repeated until it is answered.
    ("V 0 11 99 -5 12 3 -5 80 7 33 20 0 99 2 16 -1 10", SHORT, &[]),
];

const PLAY: &[Row] = &[
    // Each kind of position, and then a second visit to it.
    ("V 3 20 10", SHORT, &[6, 6]),
    ("V 3 20 10", SHORT, &[1, 1]),
    ("V 3 20 10", SHORT, &[4, 4]),
    ("V 3 20 10", SHORT, &[2, 2]),
    // Each kind of position with no second visit, and the ends of the path.
    ("V 3 20 10", SHORT, &[6, 4, 2, 20]),
    ("V 3 20 10", SHORT, &[20, 11, 6, 20, 11, 20]),
    ("V 3 20 10", SHORT, &[0, -1]),
    ("V 3 20 10", SHORT, &[21, 70, 2, 21, 0, 99, 22]),
    // The last life, the last move, and both at once.
    ("V 3 20 10", "&", &[]),
    ("V 3 20 3", "$.", &[]),
    ("V 3 20 10", "$.", &[]),
    ("V 3 20 3", "!", &[]),
];

const EXAMPLES: &[Row] = &[
    ("@ 0 11 3 9 71 19 35 2 27 10", "..$.!&$$!&&$!&!.&...&$!$.$.$!.!$&$&", &[]),
    ("V 0 11 3 9 41 19 20 2 16 10", "!$$!!!!...$$!!&!$$$$", &[0, 21, 8, 10, 1, 15, 20, 8, 3, 5]),
];

/// The seed chooses the random games.
pub fn all(part: Part, seed: u64) -> Vec<Case> {
    let play = if part == Part::Two { PLAY } else { &[] };
    let mut cases = Vec::new();
    for row in [TOURS, SET_UP, play, EXAMPLES].concat() {
        let (answers, path, moves) = row;
        cases.push(Case {
            answers: answers.to_owned(),
            path: path.to_owned(),
            moves: moves.to_vec(),
            is_example: EXAMPLES.contains(&row),
        });
    }
    let mut rng = rng::new(Some(seed));
    for _ in 0..RANDOM_GAMES {
        let length = 5 * rng.random_range(3..=14);
        let lives = rng.random_range(1..=10);
        let limit = rng.random_range(lives..=length * 3 / 4);
        let symbol = rng.random_range('A'..='Z');
        cases.push(Case {
            answers: format!("{symbol} {lives} {length} {limit}"),
            path: (0..length).map(|_| ['.', '$', '!', '&'][rng.random_range(..4usize)]).collect(),
            moves: (0..limit).map(|_| rng.random_range(0..=length + 1)).collect(),
            is_example: false,
        });
    }
    cases
}
