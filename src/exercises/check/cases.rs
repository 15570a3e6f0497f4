//! The checker's cases, each named for the rule that it tests.
//!
//! No case leaves the handout: each number is a number, and each path allows the lives chosen.

use rand::RngExt;

use crate::rng;

const RANDOM_GAMES: usize = 10;

/// What is typed in one run of the program.
pub struct Case {
    pub name: String,
    /// The symbol, lives, path length and move limit, with the refused answers among them.
    pub answers: String,
    /// What each position holds, in the board's marks. They repeat to the end of the path.
    pub path: String,
    /// The first moves. After them, the game is played to its end from position 1.
    pub moves: Vec<i32>,
}

/// A name, the answers, the path and the moves.
type Row = (&'static str, &'static str, &'static str, &'static [i32]);

const MIXED: &str = "!$.&$.!";

#[rustfmt::skip]
const SET_UP: &[Row] = &[
    ("the handout's Part 1 example", "@ 0 11 3 9 71 19 35 2 27 10", "..$.!&$$!&&$!&!.&...&$!$.$.$!.!$&$&", &[]),
    ("the handout's Part 2 example", "V 0 11 3 9 41 19 20 2 16 10", "!$$!!!!...$$!!&!$$$$", &[0, 21, 8, 10, 1, 15, 20, 8, 3, 5]),
    ("the symbol can be a digit", "7 3 20 5", MIXED, &[]),
    ("the symbol can be a percent sign", "% 3 20 5", MIXED, &[]),
    ("0 lives are refused", "V 0 3 20 5", MIXED, &[]),
    ("negative lives are refused", "V -1 3 20 5", MIXED, &[]),
    ("1 life is accepted", "V 1 20 5", MIXED, &[]),
    ("10 lives are accepted", "V 10 20 12", MIXED, &[]),
    ("11 lives are refused", "V 11 3 20 5", MIXED, &[]),
    ("a path of 5 is refused", "V 3 5 20 5", MIXED, &[]),
    ("a path of 10 is accepted", "V 3 10 5", MIXED, &[]),
    ("a path of 15 is accepted", "V 3 15 5", MIXED, &[]),
    ("a path of 70 is accepted", "V 3 70 5", MIXED, &[]),
    ("a path of 75 is refused", "V 3 75 20 5", MIXED, &[]),
    ("a path must be a multiple of 5", "V 3 11 24 69 20 5", MIXED, &[]),
    ("fewer moves than lives are refused", "V 4 20 3 5", MIXED, &[]),
    ("as many moves as lives are accepted", "V 4 20 4", MIXED, &[]),
    ("moves of 75% of the path are accepted", "V 3 20 15", MIXED, &[]),
    ("moves over 75% of the path are refused", "V 3 20 16 5", MIXED, &[]),
    ("75% of 10 rounds down to 7", "V 3 10 8 7", MIXED, &[]),
    ("75% of 25 rounds down to 18", "V 3 25 19 18", MIXED, &[]),
    ("questions repeat until answered", "V 0 11 99 -5 12 3 0 -5 80 7 33 20 0 99 2 16 -1 5", MIXED, &[]),
];

#[rustfmt::skip]
const PLAY: &[Row] = &[
    ("an empty position costs only a move", "V 2 10 3", ".", &[4]),
    ("a bomb costs a life", "V 2 10 3", "...!.", &[4]),
    ("a treasure is counted", "V 2 10 3", "...$.", &[4]),
    ("a bomb with a treasure does both", "V 2 10 3", "...&.", &[4]),
    ("position 0 is refused", "V 3 20 5", MIXED, &[0, -1]),
    ("position 1 is accepted", "V 3 20 5", MIXED, &[1]),
    ("the last position is accepted", "V 3 20 5", MIXED, &[20]),
    ("a position past the end is refused", "V 3 20 5", MIXED, &[21, 70, 2, 21, 0, 99, 22]),
    ("revisiting an empty position is free", "V 3 20 5", MIXED, &[3, 3]),
    ("revisiting a bomb costs no life", "V 3 20 5", MIXED, &[1, 1]),
    ("revisiting a treasure finds no more", "V 3 20 5", MIXED, &[2, 2]),
    ("revisiting a bomb with a treasure does nothing", "V 3 20 5", MIXED, &[4, 4]),
    ("the symbol moves to a revisited position", "V 3 20 5", MIXED, &[3, 12, 3]),
    ("the game ends with the last life", "V 2 10 7", "!", &[]),
    ("a treasure found with the last life counts", "V 1 10 7", "&", &[]),
    ("the game ends with the last move", "V 3 10 4", "$.", &[]),
    ("lives and moves can end together", "V 2 10 2", "!", &[]),
    ("the longest path can be played to its end", "V 10 70 53 52", "$$.$$.$$$&", &[70, 69, 61]),
];

/// Part 1 has no moves, so it leaves out the cases that differ only in those.
pub fn all(with_play: bool, seed: u64) -> Vec<Case> {
    let rows = SET_UP.iter().chain(if with_play { PLAY } else { &[] });
    let listed = rows.map(|&(name, answers, path, moves)| Case {
        name: name.to_owned(),
        answers: answers.to_owned(),
        path: path.to_owned(),
        moves: moves.to_vec(),
    });
    let mut rng = rng::new(Some(seed));
    let random = (1..=RANDOM_GAMES).map(|number| {
        let length = 5 * rng.random_range(3..=14);
        let lives = rng.random_range(1..=10);
        let limit = rng.random_range(lives..=length * 3 / 4);
        let symbol = rng.random_range('A'..='Z');
        Case {
            name: format!("random game {number}"),
            answers: format!("{symbol} {lives} {length} {limit}"),
            path: (0..length).map(|_| ['.', '$', '!', '&'][rng.random_range(..4usize)]).collect(),
            moves: (0..limit).map(|_| rng.random_range(0..=length + 1)).collect(),
        }
    });
    listed.chain(random).collect()
}
