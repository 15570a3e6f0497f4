//! Players' names: what is allowed, which ones count as the same, and generated ones.

use std::fmt;
use std::sync::Arc;

use rand::RngExt;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;
use unicode_width::UnicodeWidthStr;

use crate::rng::Rng;

const MAX_WIDTH: usize = 24;
/// More than any script stacks on one letter, and too few to spill onto other lines.
const MAX_MARKS: usize = 4;

/// A name as its owner spells it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Name(Arc<str>);

/// What is left of a name without its case and look-alikes. Equal keys are the same name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NameKey(Box<str>);

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadName {
    #[error("A name can be at most {MAX_WIDTH} columns wide. Try a shorter one.")]
    TooWide,
    #[error("A name is made of letters, digits, spaces and ' - . _ only.")]
    Character,
    #[error("A name needs at least one letter or digit.")]
    NoLetter,
}

impl Name {
    /// Checks a line that has been through [`crate::input::clean`].
    pub fn parse(typed: &str) -> Result<Self, BadName> {
        let words: Vec<&str> = typed.split_whitespace().collect();
        // Phones type a curly apostrophe.
        let name: String = words.join(" ").replace('’', "'").nfc().collect();
        let mut marks = MAX_MARKS;
        for c in name.chars() {
            marks = if is_combining_mark(c) { marks + 1 } else { 0 };
            let allowed = marks > 0 || c.is_alphanumeric() || " '-._".contains(c);
            if !allowed || marks > MAX_MARKS {
                return Err(BadName::Character);
            }
        }
        if name.width() > MAX_WIDTH {
            Err(BadName::TooWide)
        } else if name.width() == 0 || !name.chars().any(char::is_alphanumeric) {
            Err(BadName::NoLetter)
        } else {
            Ok(Self(name.into()))
        }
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

impl NameKey {
    /// The database holds these keys, so a change here needs a migration that makes them again.
    pub fn of(name: &str) -> Self {
        let plain: String = name.nfkc().collect();
        let words: Vec<String> = plain.split(' ').map(fold).collect();
        Self(words.join(" ").into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Letters have different look-alikes in each case (I and l, Cyrillic В and B), so fold in both.
fn fold(word: &str) -> String {
    let look = |word: &str| skeleton(word).collect::<String>();
    // Greek ν passes for v among Latin letters, though its capital is N.
    let disguised = !word.is_ascii()
        && word.contains(|c: char| c.is_ascii_alphabetic())
        && look(word).is_ascii();
    let lower = if disguised { look(word) } else { word.to_owned() }.to_lowercase();
    // The capital of Turkish i keeps its dot.
    let capitals = lower.replace("i\u{307}", "i").to_uppercase();
    look(&look(&capitals).to_lowercase())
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
    "Alpaca", "Badger", "Bison", "Condor", "Crane", "Dolphin", "Eagle", "Falcon", "Finch", "Gazelle",
    "Gecko", "Hare", "Hawk", "Heron", "Ibis", "Jaguar", "Kestrel", "Koala", "Lark", "Lemur",
    "Llama", "Lynx", "Marten", "Moose", "Narwhal", "Newt", "Ocelot", "Orca", "Osprey", "Otter",
    "Owl", "Panda", "Penguin", "Puffin", "Raven", "Robin", "Tiger", "Toucan", "Wombat", "Zebra",
];

#[cfg(test)]
mod tests {
    use super::*;

    fn key(name: &str) -> NameKey {
        Name::parse(name).unwrap().key()
    }

    #[test]
    fn real_names_are_kept_as_typed() {
        for name in ["José", "李明", "O'Neil", "Anne-Marie J.", "प्रिया", "محمد", "Nguyễn", "bot_7"]
        {
            assert_eq!(Name::parse(name).unwrap().as_str(), name);
        }
        assert_eq!(Name::parse("  O’Neil   Jr ").unwrap().as_str(), "O'Neil Jr");
    }

    #[test]
    fn width_is_counted_in_columns() {
        assert!(Name::parse(&"李".repeat(12)).is_ok());
        assert_eq!(Name::parse(&"李".repeat(13)), Err(BadName::TooWide));
        assert_eq!(Name::parse(&"a".repeat(25)), Err(BadName::TooWide));
    }

    #[test]
    fn symbols_and_towers_of_accents_are_refused() {
        for name in ["=1+1", "#12", "<b>", "a😀", "\u{301}a", &format!("x{}", "\u{301}".repeat(9))]
        {
            assert_eq!(Name::parse(name), Err(BadName::Character), "{name}");
        }
        assert_eq!(Name::parse("..."), Err(BadName::NoLetter));
    }

    #[test]
    fn case_normalisation_and_look_alikes_make_no_new_name() {
        for (one, other) in [
            ("José", "JOSE\u{301}"),
            ("Alice", "\u{410}lice"),
            ("Bill", "BiII"),
            ("Bill", "BILL"),
            ("bob", "\u{412}OB"),
            ("Dave", "Da\u{3bd}e"),
            ("Tom", "T0M"),
            ("Ada", "Ａｄａ"),
            ("Strauß", "STRAUSS"),
            ("Strauß", "STRAUẞ"),
            ("Νίκος", "ΝΊΚΟΣ"),
            ("Иван", "иВАН"),
            ("İpek", "ipek"),
        ] {
            assert_eq!(key(one), key(other), "{one} and {other}");
        }
        for (one, other) in
            [("José", "Jose"), ("Ann", "Anna"), ("bot 1", "bot 7"), ("李明", "李朋")]
        {
            assert_ne!(key(one), key(other), "{one} and {other}");
        }
    }

    #[test]
    fn stored_keys_keep_their_spelling() {
        assert_eq!(key("Miriam O'Neil 10").as_str(), "rnlrlarn o'nell lo");
        assert_eq!(key("José 李明").as_str(), "jose\u{301} 李明");
    }

    #[test]
    fn the_longest_generated_name_is_a_valid_name() {
        let longest =
            |words: [&'static str; 40]| words.into_iter().max_by_key(|w| w.len()).unwrap();
        assert!(
            Name::parse(&format!("{} {} 999999", longest(ADJECTIVES), longest(ANIMALS))).is_ok()
        );
    }
}
