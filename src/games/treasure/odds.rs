//! What the survey says about the next dig: the odds in each group.

use serde::Serialize;

use super::rules::GameInfo;

/// The chances of a dig at any undug position of one group, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Odds {
    /// The group's first and last positions.
    pub group: [usize; 2],
    pub treasure: f64,
    pub bomb: f64,
}

impl Odds {
    /// At least as good on both chances, and better on one. Equal fractions divide to equal
    /// numbers, so the comparison is exact.
    fn beats(&self, other: &Self) -> bool {
        self.treasure >= other.treasure
            && self.bomb <= other.bomb
            && (self.treasure > other.treasure || self.bomb < other.bomb)
    }

    /// The best of the groups that beat this one, if any does.
    pub fn bettered_by(&self, groups: &[Self]) -> Option<Self> {
        let margin = |odds: &&Self| odds.treasure - odds.bomb;
        let better = groups.iter().rev().filter(|odds| odds.beats(self));
        better.max_by(|a, b| margin(a).total_cmp(&margin(b))).copied()
    }

    pub fn covers(&self, position: usize) -> bool {
        (self.group[0]..=self.group[1]).contains(&position)
    }
}

/// The odds of every group that still has an undug position.
pub fn of_groups(info: &GameInfo, visited: &[usize]) -> Vec<Odds> {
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
