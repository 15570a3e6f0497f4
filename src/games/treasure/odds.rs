//! What the survey says about the next dig: the odds in each group, and strategies that use them.

use std::cmp::Ordering;

use rand::RngExt;
use rand::seq::IteratorRandom;
use serde::Serialize;

use super::rules::{Dig, GameInfo, Hunt, Survey};
use crate::games::Strategy;
use crate::rng::Rng;

/// The chances of a dig at any undug position of one group, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Odds {
    /// The group's first and last positions.
    pub group: [usize; 2],
    pub treasure: f64,
    pub bomb: f64,
}

impl Odds {
    fn has_treasure(&self) -> bool {
        self.treasure > 0.0
    }

    /// A group with treasure beats one with none, however safe. Otherwise it must be at least as
    /// good on both chances, and better on one. Equal fractions divide to equal numbers, so the
    /// comparison is exact.
    fn beats(&self, other: &Self) -> bool {
        if self.has_treasure() != other.has_treasure() {
            return self.has_treasure();
        }
        self.treasure >= other.treasure
            && self.bomb <= other.bomb
            && (self.treasure > other.treasure || self.bomb < other.bomb)
    }

    /// The best of the groups that beat this one, if any does. No group beats that one.
    fn bettered_by(&self, groups: &[Self]) -> Option<Self> {
        let better = groups.iter().rev().filter(|odds| odds.beats(self));
        better.max_by_key(|odds| odds.worth(odds.treasure - odds.bomb)).copied()
    }

    /// A key to sort groups by: those with treasure come above the rest, and then by `value`.
    fn worth(&self, value: f64) -> (bool, i64) {
        // Rounding makes equal differences, such as 3/5 - 1/5 and 2/5, compare as equal.
        (self.has_treasure(), (value * 1e9).round() as i64)
    }

    fn covers(&self, position: usize) -> bool {
        (self.group[0]..=self.group[1]).contains(&position)
    }
}

/// The odds of every group that still has an undug position.
fn of_groups(info: &GameInfo, visited: &[usize]) -> Vec<Odds> {
    let odds = info.groups().filter_map(|group| {
        let undug = group.clone().filter(|position| !visited.contains(position)).count();
        let survey = info.survey(group.clone(), visited);
        (undug > 0).then(|| Odds {
            group: [group.start, group.end - 1],
            treasure: survey.treasures as f64 / undug as f64,
            bomb: survey.bombs as f64 / undug as f64,
        })
    });
    odds.collect()
}

/// One dig, and how good a choice it was.
pub struct Choice {
    pub dig: Dig,
    /// `None` on a path that its player laid out, which had no survey to judge by.
    pub odds: Option<Odds>,
    /// A group that beat the dig's own, which makes it a poor choice.
    pub better: Option<Odds>,
    /// What the dig's group still hid.
    pub survey: Survey,
}

/// Judges every dig, in order. `replay`, the debrief and the mark all go by this.
pub fn choices(hunt: &Hunt) -> Vec<Choice> {
    let mut visited = Vec::new();
    let mut choices = Vec::new();
    for dig in hunt.digs() {
        let groups = if hunt.typed { Vec::new() } else { of_groups(&hunt.info, &visited) };
        let odds = groups.iter().find(|odds| odds.covers(dig.position)).copied();
        let better = odds.and_then(|odds| odds.bettered_by(&groups));
        let survey = hunt.info.survey(hunt.info.group_of(dig.position), &visited);
        choices.push(Choice { dig, odds, better, survey });
        visited.push(dig.position);
    }
    choices
}

/// The digs for which another group was better.
pub fn poor_digs(hunt: &Hunt) -> impl Iterator<Item = Dig> {
    choices(hunt).into_iter().filter(|choice| choice.better.is_some()).map(|choice| choice.dig)
}

/// Reference strategies, best first, for a student's program to be measured against. They use only
/// the survey.
pub const STRATEGIES: &[Strategy<Hunt>] = &[
    ("treasure odds minus bomb odds", |hunt, seeker, _| mind_the_bombs(hunt, seeker).to_string()),
    ("best treasure odds", |hunt, _, _| {
        best(hunt, |a, b| a.treasure.total_cmp(&b.treasure)).to_string()
    }),
    // A revisit costs nothing, so the same position can safely be drawn again.
    ("digging at random", |hunt, _, rng| rng.random_range(1..=hunt.info.path_length).to_string()),
];

/// `hurklehall bot` states this rule in words. No other group ever beats the one that it chooses.
fn mind_the_bombs(hunt: &Hunt, seeker: usize) -> usize {
    // A bomb costs no move while there are lives enough for every move that is left.
    let is_safe = hunt.players[seeker].lives >= hunt.moves_left(seeker);
    let worth =
        |odds: &Odds| odds.worth(if is_safe { odds.treasure } else { odds.treasure - odds.bomb });
    best(hunt, |a, b| worth(a).cmp(&worth(b)).then(b.bomb.total_cmp(&a.bomb)))
}

/// Any undug position in the group that the best strategy chooses. If the computer always took the
/// first, a player who hides a path for it could put a bomb under each of its digs.
pub fn unguessable_best(hunt: &Hunt, seeker: usize, rng: &mut Rng) -> usize {
    let first = mind_the_bombs(hunt, seeker);
    let undug = hunt.info.group_of(first).filter(|&at| hunt.visited().all(|dug| dug != at));
    undug.choose(rng).unwrap_or(first)
}

/// The first undug position of the last group that is highest in this order.
fn best(hunt: &Hunt, order: impl Fn(&Odds, &Odds) -> Ordering) -> usize {
    let visited: Vec<usize> = hunt.visited().collect();
    let best = of_groups(&hunt.info, &visited).into_iter().max_by(order);
    let undug = best.and_then(|odds| (odds.group[0]..).find(|at| !visited.contains(at)));
    undug.expect("a board that is in play has an undug position")
}
