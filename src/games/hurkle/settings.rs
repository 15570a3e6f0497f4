//! The `[hurkle]` section of the configuration.

use serde::Deserialize;

use crate::games::Setting;

pub const RANGES: &[Setting] = &[
    Setting::new("rows", 1..=100),
    Setting::new("columns", 1..=22).because("the board must fit 80 columns"),
    Setting::new("guesses", 1..=99),
];

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Settings {
    pub rows: usize,
    pub columns: usize,
    pub guesses: usize,
}

impl Settings {
    pub fn cells(&self) -> u64 {
        self.rows as u64 * self.columns as u64
    }
}
