//! The handout's rules, and what each is worth.

use strum::{EnumIter, IntoStaticStr};

use crate::exercises::check::report::Criterion;

#[derive(Clone, Copy, PartialEq, Eq, Hash, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Rule {
    Hints,
    FiveGuesses,
    OffMap,
    Success,
    StaysPut,
    Random,
    Map,
    MapLoops,
    NoArrays,
    NoGlobals,
    Functions,
}

impl Rule {
    /// The weights add up to 100.
    pub fn criterion(self) -> Criterion {
        let (weight, statement) = match self {
            Self::Hints => (16, "Every hint is the true one of the eight"),
            Self::FiveGuesses => (10, "A player who misses gets five guesses"),
            Self::OffMap => (10, "A guess off the map is asked again, free"),
            Self::Success => (10, "A find is reported, and ends the game"),
            Self::StaysPut => (10, "The Hurkle does not move"),
            Self::Random => (10, "srand and rand can put it in any cell"),
            Self::Map => (10, "A map shows the numbers and the compass"),
            Self::MapLoops => (6, "Nested loops draw the map"),
            Self::NoArrays => (6, "It uses no arrays"),
            Self::NoGlobals => (6, "It uses no global variables"),
            Self::Functions => (6, "The work is divided among functions"),
        };
        Criterion { id: self.into(), statement, weight }
    }
}
