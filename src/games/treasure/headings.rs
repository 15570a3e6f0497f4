//! The text between the set-up questions. The handout fixes its wording to the byte.

use serde::Serialize;

use super::form::Field;
use super::rules::GameInfo;
use crate::protocol::Message;
use crate::text::{Ink, Text, count, list};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename_all = "snake_case"))]
#[serde(into = "&str")]
pub enum Layer {
    Bombs,
    Treasures,
}

impl Layer {
    pub fn id(self) -> &'static str {
        self.into()
    }

    pub fn noun(self) -> &'static str {
        self.id().trim_end_matches('s')
    }
}

impl From<Layer> for &str {
    fn from(layer: Layer) -> Self {
        match layer {
            Layer::Bombs => "bombs",
            Layer::Treasures => "treasures",
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Heading {
    #[serde(rename = "player_setup")]
    Player {
        form: Vec<Field>,
    },
    #[serde(rename = "player_setup_done")]
    PlayerDone,
    #[serde(rename = "game_setup")]
    Game {
        form: Vec<Field>,
    },
    Placement {
        layer: Layer,
        path_length: usize,
        group: usize,
        /// How many a hider must place.
        total: Option<usize>,
        /// The groups given so far, as 0s and 1s.
        placed: String,
        /// The bombs as 0s and 1s, once it is the treasures' turn.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        bombs: Option<String>,
    },
    PlacementDone {
        layer: Layer,
    },
}

impl Message for Heading {
    fn write(&self, text: &mut Text<'_>) {
        match *self {
            Self::Player { .. } => {
                banner(text, '=', 32, "         Treasure Hunt!");
                underlined(text, "PLAYER Configuration");
            }
            Self::PlayerDone => text.line("Player configuration set-up is complete"),
            Self::Game { .. } => underlined(text, "GAME Configuration"),
            Self::Placement { layer, path_length, group, total, .. } => {
                let (title, things, capitals) = match layer {
                    Layer::Bombs => ("BOMB Placement", "bomb positions", "BOMB"),
                    Layer::Treasures => ("TREASURE Placement", "treasure placements", "TREASURE"),
                };
                underlined(text, title);
                let example: Vec<&str> =
                    ["1", "0", "0", "1", "1"].into_iter().cycle().take(group).collect();
                text.line(format_args!(
                    "Enter the {things} in sets of {group} where a value\n\
                     of 1={capitals}, and 0=NO {capitals}. Space-delimit your input.\n\
                     (Example: {}) NOTE: there are {path_length} to set!",
                    example.join(" "),
                ));
                if let Some(total) = total {
                    text.line(format_args!("Hide exactly {} in all.", count(total, layer.noun())));
                }
            }
            Self::PlacementDone { layer: Layer::Bombs } => text.line("BOMB placement set"),
            Self::PlacementDone { layer: Layer::Treasures } => text.line("TREASURE placement set"),
        }
    }
}

/// Lists every position, so it goes only to the one who typed them.
#[derive(Serialize)]
#[serde(tag = "type", rename = "summary")]
pub struct Summary {
    /// A hider has none.
    symbol: Option<char>,
    lives: usize,
    path_length: usize,
    bombs: String,
    treasures: String,
}

impl Summary {
    pub fn of(info: &GameInfo, symbol: Option<char>, lives: usize) -> Self {
        let bombs = digits(&info.bombs);
        let treasures = digits(&info.treasures);
        Self { symbol, lives, path_length: info.path_length, bombs, treasures }
    }
}

impl Message for Summary {
    fn write(&self, text: &mut Text<'_>) {
        let Self { symbol, lives, path_length, bombs, treasures } = self;
        text.line("\nGAME configuration set-up is complete...\n");
        banner(text, '-', 36, "TREASURE HUNT Configuration Settings");
        if let Some(symbol) = symbol {
            text.line(format_args!(
                "Player:\n   Symbol     : {symbol}\n   Lives      : {lives}\n   \
                 Treasure   : [ready for gameplay]\n   History    : [ready for gameplay]\n"
            ));
        }
        text.line(format_args!("Game:\n   Path Length: {path_length}"));
        if text.in_words() {
            for (things, digits) in [("bombs", bombs), ("treasure", treasures)] {
                let positions = list(digits.match_indices('1').map(|(index, _)| index + 1));
                let positions = if positions.is_empty() { "none" } else { &positions };
                text.prose(format_args!("Positions with {things}: {positions}."));
            }
        } else {
            text.line(format_args!("   Bombs      : {bombs}\n   Treasure   : {treasures}"));
        }
        if symbol.is_some() {
            text.end_line();
            banner(text, '=', 36, "~ Get ready to play TREASURE HUNT! ~");
        }
    }
}

pub fn digits(cells: &[bool]) -> String {
    cells.iter().map(|&set| if set { '1' } else { '0' }).collect()
}

fn rule(text: &mut Text<'_>, stroke: char, width: usize) {
    if !text.in_words() {
        text.repeat(stroke, width);
        text.end_line();
    }
}

fn banner(text: &mut Text<'_>, stroke: char, width: usize, title: &str) {
    rule(text, stroke, width);
    text.line(text.ink(Ink::Bold, title));
    rule(text, stroke, width);
}

fn underlined(text: &mut Text<'_>, title: &str) {
    text.end_line();
    text.line(text.ink(Ink::Bold, title));
    rule(text, '-', title.len());
}
