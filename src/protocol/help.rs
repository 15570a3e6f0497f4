//! `help`: some commands in full, and others by name.

use serde::Serialize;

use super::screen::{Message, Wording};
use crate::text::{Ink, Text};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "help")]
pub struct Help {
    /// How to play the game in hand, or what else there is to say before the list.
    pub instructions: Option<String>,
    pub commands: Vec<HelpEntry>,
    /// The same instructions, for someone who taps.
    #[serde(skip)]
    pub for_a_page: Option<Wording>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HelpEntry {
    pub usage: String,
    pub help: &'static str,
    #[serde(skip)]
    pub detail: Detail,
}

/// How much the text says of a command. JSON has every one in full.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Explained,
    Named,
    LeftOut,
}

impl Help {
    fn with(&self, detail: Detail) -> impl Iterator<Item = &HelpEntry> {
        self.commands.iter().filter(move |entry| entry.detail == detail)
    }
}

impl Message for Help {
    fn write(&self, text: &mut Text<'_>) {
        if let Some(instructions) = &self.instructions {
            for paragraph in instructions.lines() {
                text.prose(paragraph);
            }
        }
        for entry in self.with(Detail::Explained) {
            text.entry(&entry.usage, entry.help);
        }
        let mut named: Vec<String> =
            self.with(Detail::Named).map(|entry| format!("{},", entry.usage)).collect();
        if let Some(last) = named.last_mut() {
            last.replace_range(last.len() - 1.., ".");
            let is_whole_list = self.with(Detail::Explained).next().is_none();
            named.insert(0, if is_whole_list { "Commands:" } else { "Also:" }.to_owned());
            text.phrases(None, "  ", &named);
        }
        if self.with(Detail::LeftOut).next().is_some() {
            let all = text.ink(Ink::Cyan, "help all");
            text.line(format_args!(
                "Type {all} for every command, or help and a command's name for more about it."
            ));
        } else if !named.is_empty() {
            text.line("Type help and a command's name for more about it.");
        }
    }

    fn wording(&self) -> Option<&Wording> {
        self.for_a_page.as_ref()
    }
}
