//! Compass directions: reading them in any wording, and working out the true one.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex::Regex;

use crate::exercises::pattern;

/// Two numbers, in the order in which they are typed.
pub type Guess = [i32; 2];

/// Every guess whose numbers are in these ranges.
pub fn cells(firsts: &RangeInclusive<i32>, seconds: &RangeInclusive<i32>) -> Vec<Guess> {
    let row = |first: i32| seconds.clone().map(move |second| [first, second]);
    firsts.clone().flat_map(row).collect()
}

/// How often a text names north, south, west and east. "Northeast" names two of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mentions([usize; Self::POINTS]);

impl Mentions {
    pub const POINTS: usize = 4;

    pub fn of(text: &str) -> Self {
        static DIRECTION: LazyLock<Regex> = LazyLock::new(|| {
            let word = "(?:north|south|east|west)(?:wards?|ern|erly)?";
            let letters = r"[ns][ew]|(?-i:[NSEW])|[nsew][.!]?(?m:$)";
            pattern(&format!(r"(?-u:\b)(?:{word}(?:[- ]?{word})?|{letters})(?-u:\b)"))
        });
        let mut mentions = Self::default();
        for found in DIRECTION.find_iter(text) {
            let before = &text[..found.start()];
            // As in "IT'S" and "Y/N".
            if before.ends_with(['\'', '’']) || before.ends_with("Y/") {
                continue;
            }
            let is_reversed = says_where_the_guess_is(before, &text[found.end()..]);
            for point in points(found.as_str()) {
                // Opposite points are neighbours in the array.
                mentions.0[if is_reversed { point ^ 1 } else { point }] += 1;
            }
        }
        mentions
    }

    /// How many of the four are named a different number of times.
    pub fn differences(self, other: Self) -> usize {
        self.0.iter().zip(other.0).filter(|(own, other)| **own != *other).count()
    }

    /// What two texts both have, such as the compass of a map that is drawn again after each guess.
    pub fn shared_with(self, other: Self) -> Self {
        Self(std::array::from_fn(|point| self.0[point].min(other.0[point])))
    }

    /// The hint in a reply, given what every reply has.
    pub fn beyond(self, background: Self) -> Hint {
        Hint(std::array::from_fn(|point| self.0[point] > background.0[point]))
    }

    /// Whether north, south, west and east are each named at all.
    pub fn named(self) -> [bool; Self::POINTS] {
        self.0.map(|count| count > 0)
    }
}

pub const NAMES: [&str; Mentions::POINTS] = ["north", "south", "west", "east"];

/// The indexes in [`NAMES`] of the points in one direction, in words or in letters.
fn points(direction: &str) -> Vec<usize> {
    let direction = direction.to_lowercase();
    let is_named = |point: &usize| match direction.len() {
        ..=2 => direction.contains(&NAMES[*point][..1]),
        _ => direction.contains(NAMES[*point]),
    };
    (0..NAMES.len()).filter(is_named).collect()
}

/// "You are too far north" and "You are north of the Hurkle" both mean that it is to the south.
fn says_where_the_guess_is(before: &str, after: &str) -> bool {
    static TOO_FAR: LazyLock<Regex> = LazyLock::new(|| pattern(r"too far (?:to the )?$"));
    static OF_THE_HURKLE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^ of (?:the hurkle|me|him|her)(?-u:\b)"));
    TOO_FAR.is_match(before) || OF_THE_HURKLE.is_match(after)
}

/// Which of north, south, west and east a hint has. The Hurkle's own cell has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hint([bool; Mentions::POINTS]);

impl Hint {
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named: Vec<&str> =
            NAMES.into_iter().zip(self.0).filter(|it| it.1).map(|it| it.0).collect();
        let [north, south, west, east] = self.0;
        match named[..] {
            [] => f.write_str("no direction"),
            _ if (north && south) || (west && east) => f.write_str(&named.join(" and ")),
            _ => f.write_str(&named.concat()),
        }
    }
}

/// What the two numbers of a guess mean.
#[derive(Clone, Copy)]
pub struct Layout {
    is_row_first: bool,
    /// Rows are numbered from the north, as in the handout, and not as on a graph.
    is_numbered_from_north: bool,
}

impl Layout {
    /// Those that agree with what the program tells the player. The handout's comes first.
    pub fn possible(prompt: &str, is_numbered_from_the_top: Option<bool>) -> Vec<Self> {
        let both = |known: Option<bool>| known.map_or(vec![true, false], |known| vec![known]);
        let mut layouts = Vec::new();
        for is_row_first in both(asks_for_the_row_first(prompt)) {
            for is_numbered_from_north in both(is_numbered_from_the_top) {
                layouts.push(Self { is_row_first, is_numbered_from_north });
            }
        }
        layouts
    }

    pub fn row_and_column(self, [first, second]: Guess) -> (i32, i32) {
        if self.is_row_first { (first, second) } else { (second, first) }
    }

    pub fn name(self, cell: Guess) -> String {
        let (row, column) = self.row_and_column(cell);
        format!("row {row}, column {column}")
    }

    pub fn true_hint(self, guess: Guess, hurkle: Guess) -> Hint {
        let (row, column) = self.row_and_column(guess);
        let (its_row, its_column) = self.row_and_column(hurkle);
        let down = if self.is_numbered_from_north { its_row.cmp(&row) } else { row.cmp(&its_row) };
        let across = its_column.cmp(&column);
        Hint([down.is_lt(), down.is_gt(), across.is_lt(), across.is_gt()])
    }
}

/// `None` if the prompt does not say. `x` says nothing, since some students take it for the row.
fn asks_for_the_row_first(prompt: &str) -> Option<bool> {
    static AXIS: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(?:row|col|column)\b"));
    static ASIDE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\b(?:after|before|not|next|last|second)\b"));
    let is_row = |word: regex::Match<'_>| word.as_str().eq_ignore_ascii_case("row");
    match AXIS.find_iter(prompt).map(is_row).collect::<Vec<bool>>()[..] {
        _ if ASIDE.is_match(prompt) => None,
        [only] => Some(only),
        [first, second] if first != second => Some(first),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_is_read_in_any_wording() {
        for (reply, hint) in [
            ("Go north east.", "northeast"),
            ("The beast is North-East, at least", "northeast"),
            ("IT'S NE. Again (Y/N)?", "northeast"),
            ("Head south. Then head westward!", "southwest"),
            ("hint: w\nnext (e.g. 3 4): ", "west"),
            ("You are too far north, so go south", "south"),
            ("You are southeast of the Hurkle", "northwest"),
            ("The Hurkle is southeast of you", "southeast"),
            ("north or south", "north and south"),
            ("Best feast, guess(es)", "no direction"),
        ] {
            assert_eq!(
                Mentions::of(reply).beyond(Mentions::default()).to_string(),
                hint,
                "{reply}"
            );
        }
    }
}
