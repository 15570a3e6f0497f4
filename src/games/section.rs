//! A game's section of the configuration file.

use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use toml::Table;

/// A whole-number setting, and the values that it may take.
pub struct Setting {
    pub key: &'static str,
    pub range: RangeInclusive<i64>,
    /// Why the range ends where it does, if that is not obvious.
    pub reason: Option<&'static str>,
}

impl Setting {
    pub const fn new(key: &'static str, range: RangeInclusive<i64>) -> Self {
        Self { key, range, reason: None }
    }

    pub const fn because(self, reason: &'static str) -> Self {
        Self { reason: Some(reason), ..self }
    }
}

/// The user's values laid over the defaults. Each is within its [`Setting`]'s range.
pub struct Section<'a> {
    pub values: &'a Table,
    pub defaults: &'a Table,
}

impl Section<'_> {
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, String> {
        self.values.clone().try_into().map_err(|error: toml::de::Error| error.to_string())
    }

    /// A line that was copied from the defaults does not count as a change.
    pub fn is_changed(&self, key: &str) -> bool {
        self.values.get(key) != self.defaults.get(key)
    }
}
