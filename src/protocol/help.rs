//! `help`: some commands in full, and the rest by name.

use serde::Serialize;

use super::screen::Message;
use crate::text::{Text, list};

#[derive(Serialize)]
#[serde(tag = "type", rename = "help")]
pub struct Help {
    /// How to play the game in hand.
    pub instructions: Option<String>,
    pub commands: Vec<HelpEntry>,
}

#[derive(Serialize)]
pub struct HelpEntry {
    pub usage: String,
    pub help: &'static str,
    #[serde(skip)]
    pub in_full: bool,
}

impl Message for Help {
    fn write(&self, text: &mut Text<'_>) {
        if let Some(instructions) = &self.instructions {
            instructions.lines().for_each(|paragraph| text.prose(paragraph));
        }
        let (full, brief): (Vec<&HelpEntry>, Vec<&HelpEntry>) =
            self.commands.iter().partition(|entry| entry.in_full);
        full.iter().for_each(|entry| text.entry(&entry.usage, entry.help));
        if !brief.is_empty() {
            text.wrap(
                None,
                "  ",
                format_args!("Also: {}.", list(brief.iter().map(|entry| &entry.usage))),
            );
        }
    }
}
