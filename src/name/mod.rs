//! Players' names: what is allowed, which ones count as the same, and generated ones.

mod key;

use std::fmt;
use std::sync::Arc;

use rand::RngExt;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::rng::Rng;
use crate::text::invisible::{is_invisible, is_joiner, joins};
use key::{APOSTROPHES, HYPHENS, MIDDLE_DOTS};
pub use key::{NameKey, unaccented};

const MAX_WIDTH: usize = 40;
/// A name is cut to this in a status or a prompt, so that the line seldom wraps.
pub const SHORT_NAME_WIDTH: usize = 16;
/// More than any script stacks on one letter, and too few to spill onto other lines.
const MAX_MARKS: usize = 4;
/// Full stops, abbreviation signs, and the marks that end a Tibetan or Ethiopic syllable or word.
const STOPS: &str = "._．॰״་།፡꞉";

/// A name as its owner spells it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Name(Arc<str>);

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadName {
    #[error(
        "A name can be at most {MAX_WIDTH} letters long, or fewer if they are wide. Try a shorter \
         one."
    )]
    TooWide,
    #[error("A name is made of letters, digits, spaces and punctuation such as ' - . _ only.")]
    Character,
    #[error("A name needs at least one letter or digit.")]
    NoLetter,
}

impl Name {
    /// Checks a line that has been through [`crate::input::clean`].
    pub fn parse(typed: &str) -> Result<Self, BadName> {
        let name = normalise(typed);
        if !checked(&name).all(|(_, allowed)| allowed) {
            return Err(BadName::Character);
        }
        if name.width() > MAX_WIDTH {
            Err(BadName::TooWide)
        } else if name.width() == 0 || !name.chars().any(char::is_alphanumeric) {
            Err(BadName::NoLetter)
        } else {
            Ok(Self(name.into()))
        }
    }

    /// The nearest valid name to what a class list says, because nobody listed may be refused.
    pub fn from_list(text: &str) -> Self {
        let name = normalise(&text.replace(|c| is_invisible(c) && !is_joiner(c), ""));
        let mut safe = String::new();
        for (c, allowed) in checked(&name) {
            if allowed {
                safe.push(c);
            } else if !is_combining_mark(c) && !is_joiner(c) {
                safe.push(' ');
            }
        }
        Self::shortened(&normalise(&safe), MAX_WIDTH)
    }

    /// Tells namesakes apart, as in "Sam Lee 2". The name is shortened if the number needs room.
    pub fn with_number(&self, number: usize) -> Self {
        let suffix = format!(" {number}");
        Self::trusted(&format!("{}{suffix}", Self::shortened(&self.0, MAX_WIDTH - suffix.len())))
    }

    /// The name of this player's bot.
    pub fn of_bot(&self) -> Self {
        const SUFFIX: &str = "'s bot";
        Self::trusted(&format!("{}{SUFFIX}", Self::shortened(&self.0, MAX_WIDTH - SUFFIX.len())))
    }

    /// The longest start of `name` that fits and is valid.
    fn shortened(name: &str, width: usize) -> Self {
        let ends = name.char_indices().map(|(at, c)| at + c.len_utf8());
        let ends: Vec<usize> = ends.take(width * (MAX_MARKS + 1)).collect();
        let starts = ends.into_iter().rev().map(|end| &name[..end]);
        let mut valid = starts.filter(|start| start.width() <= width).flat_map(Self::parse);
        valid.next().unwrap_or_else(|| Self::trusted("Student"))
    }

    /// Takes a name from the database or the source as it is: tighter rules must not disown it.
    pub fn trusted(name: &str) -> Self {
        Self(name.into())
    }

    /// Names to choose from, the plain ones first, then with ever longer numbers.
    pub fn candidates(rng: &mut Rng) -> Vec<Self> {
        let generate = |below: u32| {
            let adjective = ADJECTIVES[rng.random_range(..ADJECTIVES.len())];
            let animal = ANIMALS[rng.random_range(..ANIMALS.len())];
            Self::trusted(&match below {
                0 => format!("{adjective} {animal}"),
                _ => format!("{adjective} {animal} {}", rng.random_range(2..below)),
            })
        };
        [0, 0, 0, 0, 100, 10_000, 1_000_000].map(generate).into()
    }

    pub fn key(&self) -> NameKey {
        NameKey::of(&self.0)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn normalise(typed: &str) -> String {
    let words: Vec<&str> = typed.split_whitespace().collect();
    // Phones type a curly apostrophe.
    words.join(" ").replace('’', "'").nfc().collect()
}

/// Each character, and whether a name may have it in that place.
fn checked(name: &str) -> impl Iterator<Item = (char, bool)> {
    // Counting from the limit refuses a name that starts with a mark.
    let mut marks = MAX_MARKS;
    name.char_indices().map(move |(at, c)| {
        let before = name[..at].chars().next_back();
        let after = name[at + c.len_utf8()..].chars().next();
        marks = if c.width() == Some(0) { marks + 1 } else { 0 };
        let allowed = match c {
            _ if is_combining_mark(c) => before.is_some(),
            _ if is_joiner(c) => joins(before, after),
            // As in "Ravi s/o Kumar".
            '/' => is_initial(name[..at].chars().rev()) && is_initial(name[at + 1..].chars()),
            // As in "ジャン＝ポール".
            '＝' => [before, after].iter().all(|side| side.is_some_and(char::is_alphabetic)),
            ',' | '،' => before.is_some_and(|before| !before.is_numeric()),
            _ if c == ' ' || c.is_alphanumeric() => true,
            _ => [APOSTROPHES, HYPHENS, MIDDLE_DOTS, STOPS].iter().any(|set| set.contains(c)),
        };
        (c, allowed && marks <= MAX_MARKS)
    })
}

/// Whether the text starts with a letter that stands alone.
fn is_initial(text: impl Iterator<Item = char>) -> bool {
    text.take(2).take_while(|c| c.is_alphabetic()).count() == 1
}

#[rustfmt::skip]
const ADJECTIVES: [&str; 40] = [
    "Agile", "Amber", "Bold", "Brave", "Breezy", "Bright", "Calm", "Cheery", "Clever", "Cosmic",
    "Curious", "Daring", "Eager", "Fair", "Gentle", "Glad", "Golden", "Happy", "Hardy", "Honest",
    "Jolly", "Keen", "Kind", "Lively", "Loyal", "Lucky", "Merry", "Mighty", "Nimble", "Noble",
    "Patient", "Plucky", "Quick", "Quiet", "Silver", "Steady", "Sunny", "Swift", "Wise", "Witty",
];

#[rustfmt::skip]
const ANIMALS: [&str; 40] = [
    "Alpaca", "Badger", "Bison", "Condor", "Crane", "Dolphin", "Eagle", "Falcon", "Finch",
    "Gazelle", "Gecko", "Hare", "Hawk", "Heron", "Ibis", "Jaguar", "Kestrel", "Koala", "Lark",
    "Lemur", "Llama", "Lynx", "Marten", "Moose", "Narwhal", "Newt", "Ocelot", "Orca", "Osprey",
    "Otter", "Owl", "Panda", "Penguin", "Puffin", "Raven", "Robin", "Tiger", "Toucan", "Wombat",
    "Zebra",
];

#[cfg(test)]
mod tests;
