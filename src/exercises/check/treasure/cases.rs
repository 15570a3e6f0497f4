//! The games that the checker types.
//!
//! No case leaves the handout: each number is a number, and each path allows the lives chosen.
//! A fault can derail a game, and hide what the rest of it would have shown. So a case that tries
//! several things has simpler ones to fall back on.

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
    /// They are played only if this one is derailed.
    pub fallbacks: Vec<Case>,
}

impl Case {
    fn new(row: Row, fallbacks: &[Row]) -> Self {
        let (answers, path, moves) = row;
        Self {
            answers: answers.to_owned(),
            path: path.to_owned(),
            moves: moves.to_vec(),
            is_example: EXAMPLES.contains(&row),
            fallbacks: fallbacks.iter().map(|&row| Self::new(row, &[])).collect(),
        }
    }
}

/// The answers, the path and the moves.
pub type Row = (&'static str, &'static str, &'static [i32]);

const MIXED: &str = "!$.&$.!";
/// Bombs end these games soon.
const SHORT: &str = "!&!$!..";

/// Between them these reach every rule, so they come first: a program that keeps running out of
/// time may be given no others.
pub const TOURS: &[Row] = &[
    ("V 3 20 5", MIXED, &[0, 21, 3, 3, 2, 2, 20, 4, 4, 1, 1]),
    ("A 0 -1 11 4 5 75 24 25 3 19 18", "!&!$!..", &[25, 26, 4]),
    ("# 10 70 52", "$$.$$.$$$&", &[70, 69, 61]),
    ("x 1 10 1", MIXED, &[10]),
];

/// For each tour, other games of its kind, so that one wrong limit does not leave that untried.
const TOURS_FALLBACKS: [&[Row]; TOURS.len()] = [
    &[],
    &[("V 3 65 10", SHORT, &[65, 66, 65, 4])],
    &[("V 10 20 10", SHORT, &[]), ("V 4 70 9", SHORT, &[]), ("V 5 50 6", MIXED, &[2, 2, 51, 50])],
    &[("V 1 20 10", SHORT, &[]), ("V 2 15 9", SHORT, &[4, 4, 16, 15])],
];

/// The limits of the path and of the moves, each with its fallbacks. 75% is rounded down.
const LIMITS: &[(Row, &[Row])] = &[
    (
        ("V 3 10 8 7", SHORT, &[4, 4, 11, 10]),
        &[("V 3 10 5", SHORT, &[4, 4, 11, 10]), ("V 3 10 8 7", SHORT, &[])],
    ),
    (("V 3 15 10", SHORT, &[15, 4, 4, 16]), &[("V 3 15 10", SHORT, &[15])]),
    (("V 3 70 10", SHORT, &[70, 70, 71, 33]), &[]),
    (("V 4 20 3 4", "$.", &[]), &[("V 4 20 4", SHORT, &[]), ("V 3 20 3", "$.", &[])]),
    (("V 3 20 15", SHORT, &[20, 11, 6, 20, 11, 20]), &[(PLAIN_SET_UP, SHORT, &[20, 11, 20, 11])]),
];

const PLAIN_SET_UP: &str = "V 3 20 10";

/// Each varies the way to the plain set-up, and then the play. Its fallback varies only the play.
const PAIRS: &[Row] = &[
    // The lives are refused. The game ends with the last life, or the last move.
    ("V 0 3 20 10", "&", &[]),
    ("V 11 3 20 10", "$.", &[]),
    // The path is refused. Each kind of position is dug once, or moves are off the path.
    ("V 3 5 20 10", SHORT, &[6, 4, 2, 20]),
    ("V 3 75 20 10", SHORT, &[0, -1]),
    ("V 3 11 24 69 0 20 10", SHORT, &[21, 70, 2, 21, 0, 99, 22]),
    // The rest each visit one kind of position twice. The limit of moves is refused.
    ("V 3 20 16 10", SHORT, &[6, 6]),
    // A question is repeated until it is answered.
    ("V 0 11 99 -5 12 3 -5 80 7 33 20 0 99 2 16 -1 10", SHORT, &[1, 1]),
    // The symbol can be a digit, or a percent sign.
    ("7 3 20 10", SHORT, &[4, 4]),
    ("% 3 20 10", SHORT, &[2, 2]),
];

/// The last life and the last move go at once.
const DOUBLE_ENDING: Row = ("V 3 20 3", "!", &[]);

const EXAMPLES: &[Row] = &[
    ("@ 0 11 3 9 71 19 35 2 27 10", "..$.!&$$!&&$!&!.&...&$!$.$.$!.!$&$&", &[]),
    ("V 0 11 3 9 41 19 20 2 16 10", "!$$!!!!...$$!!&!$$$$", &[0, 21, 8, 10, 1, 15, 20, 8, 3, 5]),
];

/// The seed chooses the random games.
pub fn all(part: Part, seed: u64) -> Vec<Case> {
    let has_play = part == Part::Two;
    let mut cases = Vec::new();
    for (&row, fallbacks) in TOURS.iter().zip(TOURS_FALLBACKS) {
        cases.push(Case::new(row, fallbacks));
    }
    cases.extend(LIMITS.iter().map(|&(row, fallbacks)| Case::new(row, fallbacks)));
    for &row @ (_, path, moves) in PAIRS {
        let fallback = has_play.then_some((PLAIN_SET_UP, path, moves));
        cases.push(Case::new(row, fallback.as_slice()));
    }
    if has_play {
        cases.push(Case::new(DOUBLE_ENDING, &[]));
    }
    cases.extend(EXAMPLES.iter().map(|&row| Case::new(row, &[])));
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
            fallbacks: Vec::new(),
        });
    }
    cases
}
