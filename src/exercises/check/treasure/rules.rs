//! The handout's rules, and what each is worth.

use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use crate::exercises::check::report::Criterion;

/// Part 1 of the assignment is the set-up alone, and Part 2 the whole game.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    One = 1,
    Two = 2,
}

/// The game's rules are in the handout's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Rule {
    LivesRange,
    PathLength,
    MoveLimit,
    Placement,
    Summary,
    Symbol,
    Path,
    Rulers,
    MovePrompt,
    MoveRange,
    Revisit,
    Messages,
    Lives,
    Treasures,
    Moves,
    Ending,
    GameOver,
    Finishes,
    Wording,
    Structs,
    NamedLimits,
    Memory,
}

impl Rule {
    pub const OF_SOURCE: [Self; 3] = [Self::Structs, Self::NamedLimits, Self::Memory];

    pub fn of(part: Part) -> impl Iterator<Item = Self> {
        Self::iter().filter(move |rule| rule.weight(part) > 0)
    }

    pub fn criterion(self, part: Part) -> Criterion {
        Criterion { id: self.into(), statement: self.statement(), weight: self.weight(part) }
    }

    pub fn is_a_question(self) -> bool {
        matches!(self, Self::LivesRange | Self::PathLength | Self::MoveLimit)
    }

    fn statement(self) -> &'static str {
        match self {
            Self::LivesRange => "Lives are from 1 to 10",
            Self::PathLength => "The path is a multiple of 5, from 10 to 70",
            Self::MoveLimit => "Moves are from the lives to 75% of the path",
            Self::Placement => "Positions are set 5 at a time, to the end",
            Self::Summary => "The summary shows what was entered",
            Self::Symbol => "The player's symbol is over the latest move",
            Self::Path => "The path shows what has been found",
            Self::Rulers => "Both rulers are as long as the path",
            Self::MovePrompt => "The prompt for a move shows the path's range",
            Self::MoveRange => "A move is from 1 to the path length",
            Self::Revisit => "A second visit is reported, and costs nothing",
            Self::Messages => "Each find is reported with its symbol",
            Self::Lives => "Each bomb costs one of the lives entered",
            Self::Treasures => "Treasures are counted from 0",
            Self::Moves => "Each new position costs one of the moves",
            Self::Ending => "The game ends when lives or moves reach 0",
            Self::GameOver => "It says Game Over, and no false reason",
            Self::Finishes => "It never crashes, loops or runs out of time",
            Self::Wording => "Other text is as in the handout's example",
            Self::Structs => "PlayerInfo and GameInfo hold the game",
            Self::NamedLimits => "Each limit is named once, and not repeated",
            Self::Memory => "Nothing is read unset, or past an array",
        }
    }

    /// The weights of a part add up to 100. A rule that is not in the part has none.
    fn weight(self, part: Part) -> u32 {
        match part {
            Part::One => match self {
                Self::LivesRange | Self::PathLength | Self::MoveLimit => 15,
                Self::Structs => 12,
                Self::Placement | Self::Summary => 10,
                Self::Finishes => 9,
                Self::NamedLimits => 6,
                Self::Wording | Self::Memory => 4,
                _ => 0,
            },
            Part::Two => match self {
                Self::Ending => 10,
                Self::MoveRange | Self::Finishes | Self::Structs => 6,
                Self::MoveLimit | Self::Path | Self::Revisit | Self::Memory => 5,
                Self::GameOver | Self::Wording => 3,
                Self::MovePrompt => 2,
                _ => 4,
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_part_is_worth_100() {
        for part in [Part::One, Part::Two] {
            assert_eq!(Rule::of(part).map(|rule| rule.weight(part)).sum::<u32>(), 100);
        }
    }
}
