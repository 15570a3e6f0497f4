//! The path that a hider is filling, which a live screen keeps above the prompt.

use serde::Serialize;

use super::headings::Layer;
use super::path::{self, Layout};
use super::rules::GameInfo;
use crate::protocol::Message;
use crate::text::{Ink, Text, count};

/// What a hider types, once all are hidden, in place of the groups of 0s that remain.
pub const DONE: &str = "done";

/// Programs and pages have these facts from the `placement` heading.
#[derive(Serialize)]
pub struct PathSoFar {
    #[serde(skip)]
    pub info: GameInfo,
    pub layer: Layer,
    /// How many positions of this layer have been answered for.
    pub answered: usize,
    pub left_to_hide: usize,
}

impl Message for PathSoFar {
    fn write(&self, text: &mut Text<'_>) {
        if !text.is_live() {
            return;
        }
        let Self { ref info, layer, answered, left_to_hide } = *self;
        let layout = Layout::grouped(text, info.path_length, info.group);
        path::draw_above(text, (1..=info.group).map(|offset| (answered + offset, 'v')), layout);
        path::draw(text, &path::so_far(info, answered), layout);
        let advice = if left_to_hide == 0 {
            format!("None left to hide. Type {DONE}.")
        } else {
            let places = count(info.path_length - answered, "place");
            format!("Hide {} in {places}.", count(left_to_hide, layer.noun()))
        };
        text.wrap(Ink::Bold, "", advice);
    }

    fn is_board(&self) -> bool {
        true
    }
}
