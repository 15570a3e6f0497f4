//! The order of a match's seats. It is kept up to date as they score, so that reading a place costs
//! no more in a crowd than in a class.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// What a seat is placed by. The fields are compared in order, and the higher is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    /// It is false for a player who gave up a challenge.
    pub has_stayed: bool,
    pub points: u32,
    pub tiebreak: i32,
}

/// The numbers of the seats that share a rank.
pub type Level = BTreeSet<usize>;

#[derive(Default)]
pub struct Ranking {
    levels: BTreeMap<Reverse<Merit>, Level>,
    merits: HashMap<usize, Merit>,
}

impl Ranking {
    /// Moves a seat to its place. With no merit, it is left out.
    pub fn place(&mut self, seat: usize, merit: Option<Merit>) {
        if let Some(old) = self.merits.remove(&seat)
            && let Some(level) = self.levels.get_mut(&Reverse(old))
        {
            level.remove(&seat);
            if level.is_empty() {
                self.levels.remove(&Reverse(old));
            }
        }
        if let Some(merit) = merit {
            self.merits.insert(seat, merit);
            self.levels.entry(Reverse(merit)).or_default().insert(seat);
        }
    }

    pub fn len(&self) -> usize {
        self.merits.len()
    }

    /// Each level with its rank, the best first. Ranks go 1, 2, 2, 4.
    pub fn levels(&self) -> impl Iterator<Item = (u32, &Level)> {
        self.levels.values().scan(1, |next, level| {
            let rank = *next;
            *next += level.len() as u32;
            Some((rank, level))
        })
    }
}
