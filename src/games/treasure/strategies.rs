//! Reference strategies, for a student's program to be measured against. They use only the survey.

use rand::RngExt;

use super::odds::{self, Odds};
use super::rules::Hunt;
use crate::games::Strategy;

pub const ALL: &[Strategy<Hunt>] = &[
    ("treasure odds minus bomb odds", |hunt, _| {
        // A bomb costs no move while there are lives enough for every move that is left.
        let is_safe = hunt.players[0].lives >= hunt.moves_left(0);
        best(hunt, |odds| odds.treasure - if is_safe { 0.0 } else { odds.bomb })
    }),
    ("best treasure odds", |hunt, _| best(hunt, |odds| odds.treasure)),
    // A revisit costs nothing, so the same position can safely be drawn again.
    ("digging at random", |hunt, rng| rng.random_range(1..=hunt.info.path_length).to_string()),
];

/// An undug position in the group that `value` rates highest.
fn best(hunt: &Hunt, value: impl Fn(&Odds) -> f64) -> String {
    let visited: Vec<usize> = hunt.visited().collect();
    let groups = odds::of_groups(&hunt.info, &visited);
    let best = groups.iter().max_by(|a, b| value(a).total_cmp(&value(b)));
    let undug = best.and_then(|odds| (odds.group[0]..).find(|at| !visited.contains(at)));
    undug.expect("a board that is in play has an undug position").to_string()
}
