//! Small conversions between a match's own values and their stored forms.

use std::sync::Arc;
use std::time::Duration;

use crate::games::{self, Board, Rules, SavedBoard};

pub fn millis(span: Duration) -> u64 {
    span.as_millis() as u64
}

pub fn rules(game: &str, saved: &str) -> Option<Arc<dyn Rules>> {
    games::find(game)?.restore_rules(saved)
}

pub fn board(rules: &dyn Rules, saved: &SavedBoard) -> Option<Box<dyn Board>> {
    games::find(rules.about().id)?.restore_board(saved)
}
