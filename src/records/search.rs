//! The one rule for finding players: a search finds those who have any of its keys.
//!
//! The hall and the store each index a player by [`Key::all_of`], and look up nothing else but
//! their number.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use super::results::Profile;
use crate::ids::PlayerId;
use crate::input;
use crate::name::{Name, NameKey, unaccented};

/// Something that a player can be found by. The database holds these, so a change in how they are
/// made needs a migration.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Number(PlayerId),
    /// The name that they are shown under.
    Name(NameKey),
    /// The player whose bot they are.
    Owner(PlayerId),
    FirstName(Box<str>),
    /// Any of a student's names, whatever its case, accents and punctuation.
    Spelling(Box<str>),
    /// A student's number, login name or e-mail address.
    SchoolId(Box<str>),
}

impl Key {
    /// All but their number, which needs no index.
    pub fn all_of(profile: &Profile) -> Vec<Self> {
        let shown = profile.name.as_str();
        let mut keys = vec![Self::Name(profile.name.key())];
        keys.push(match profile.owner() {
            // A bot is not found by its first name, which is its owner's.
            Some(owner) => Self::Owner(owner),
            None => Self::first_name(shown),
        });
        if let Some(student) = profile.school_details() {
            if student.name != shown {
                keys.push(Self::first_name(&student.name));
            }
            let mut names = BTreeSet::from([shown, &student.name, &student.listed]);
            names.extend(student.former_names.iter().map(String::as_str));
            keys.extend(names.into_iter().map(Self::spelling));
            // `other_id` is left out, because it could be the same as another student's number.
            let ids = [&student.student_id, &student.login, &student.email].into_iter().flatten();
            keys.extend(ids.map(|id| Self::school_id(id)));
        }
        keys.retain(|key| !key.is_blank());
        keys.sort();
        keys.dedup();
        keys
    }

    pub fn first_name(name: &str) -> Self {
        let first_word = name.split(' ').next().unwrap_or_default();
        Self::FirstName(unaccented(first_word).replace(' ', "").into())
    }

    fn spelling(name: &str) -> Self {
        Self::Spelling(NameKey::loose(name).as_str().into())
    }

    fn school_id(id: &str) -> Self {
        Self::SchoolId(folded_id(id).into())
    }

    fn is_blank(&self) -> bool {
        match self {
            Self::FirstName(text) | Self::Spelling(text) | Self::SchoolId(text) => text.is_empty(),
            Self::Number(_) | Self::Name(_) | Self::Owner(_) => false,
        }
    }
}

/// A student's number, login name or address, without its case or a `#` in front.
pub fn folded_id(id: &str) -> String {
    let lower =
        if id.is_ascii() { id.to_lowercase() } else { String::from_iter(id.nfkc()).to_lowercase() };
    lower.trim().trim_start_matches('#').into()
}

/// Finds the players who have any of its keys.
#[derive(Clone, Debug, PartialEq)]
pub struct Search(pub Vec<Key>);

impl Search {
    pub fn number(id: PlayerId) -> Self {
        Self(vec![Key::Number(id)])
    }

    pub fn name(name: &Name) -> Self {
        Self(vec![Key::Name(name.key())])
    }

    pub fn bots_of(owner: PlayerId) -> Self {
        Self(vec![Key::Owner(owner)])
    }

    /// A player's name, or a listed student's name in any spelling, id, login name or e-mail.
    pub fn sign_in(typed: &str) -> Self {
        Self(vec![shown_name(typed), Key::spelling(typed), Key::school_id(typed)])
    }

    /// The ways to read `#12` or a whole name in a command. The first that finds anyone is meant.
    pub fn whole_name(typed: &str) -> Vec<Self> {
        if typed.starts_with('#') {
            return input::id(typed).map(|id| Self::number(PlayerId(id))).into_iter().collect();
        }
        vec![Self(vec![shown_name(typed)]), Self(vec![Key::spelling(typed)])]
    }

    /// As [`Search::whole_name`], and then as a first name.
    pub fn any_name(typed: &str) -> Vec<Self> {
        let mut searches = Self::whole_name(typed);
        if !typed.contains([' ', '#']) {
            searches.push(Self(vec![Key::first_name(typed)]));
        }
        searches
    }

    /// Whether it finds a player by what every other player can see of them.
    pub fn finds_in_public(&self, id: PlayerId, name: &Name) -> bool {
        self.0.iter().any(|key| match key {
            Key::Number(number) => *number == id,
            Key::Name(key) => *key == name.key(),
            Key::FirstName(_) => !key.is_blank() && *key == Key::first_name(name.as_str()),
            Key::Owner(_) | Key::Spelling(_) | Key::SchoolId(_) => false,
        })
    }

    /// Whether it could find a second player. Without a class list, there are no students to find.
    pub fn may_find_several(&self, has_class_list: bool) -> bool {
        self.0.iter().any(|key| match key {
            Key::Number(_) | Key::Name(_) => false,
            Key::Owner(_) | Key::FirstName(_) => true,
            Key::Spelling(_) | Key::SchoolId(_) => has_class_list,
        })
    }

    /// The name that it looks for, which may be one that the teacher has retired.
    pub fn name_key(&self) -> Option<&NameKey> {
        self.0.iter().find_map(|key| if let Key::Name(name) = key { Some(name) } else { None })
    }
}

fn shown_name(typed: &str) -> Key {
    // A stored name may be one that today's rules would refuse.
    Key::Name(Name::parse(typed).unwrap_or_else(|_| Name::trusted(typed)).key())
}

/// What a [`Search`] found.
#[derive(Clone, Debug)]
pub struct Found<Player> {
    pub players: Vec<Player>,
    /// The name that was looked for is one that the teacher has retired.
    pub is_retired: bool,
}
