//! `help`: the commands that matter most to its reader in full, and the rest by name, on one
//! screen.

use serde::Serialize;

use super::call::{Call, Outcome};
use super::commands::{self, Access, Typed};
use crate::games::{self, CATALOGUE};
use crate::message::Message;
use crate::text::{Text, list};

#[derive(Serialize)]
#[serde(tag = "type", rename = "help")]
struct Help {
    /// How to play the game in hand.
    instructions: Option<String>,
    commands: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    usage: String,
    help: &'static str,
    #[serde(skip)]
    in_full: bool,
}

pub fn help(call: &mut Call<'_>, typed: &Typed<'_>) -> Outcome {
    let access = call.access();
    let playing = call.me().and_then(|me| call.hall.game_of(me));
    let is_relevant = |word: &str, level: Access| match (playing, access) {
        (Some(_), _) => ["look", "menu", "quit"].contains(&word) && level <= Access::Player,
        (None, Access::Host | Access::Teacher) => {
            level >= Access::Host || ["who", "say", "standings"].contains(&word)
        }
        (None, _) => word != "help" && word != "text",
    };
    let solo =
        CATALOGUE.iter().flat_map(|game| game.about().menu).filter(|_| access > Access::Anyone);
    let solo = solo.map(|&(line, help)| Entry {
        usage: line.to_owned(),
        help,
        in_full: is_relevant(line, Access::Player),
    });
    let others = commands::visible(access).map(|command| Entry {
        usage: command.usage(),
        help: command.help,
        in_full: is_relevant(command.word, command.access),
    });
    let mut commands: Vec<Entry> = solo.chain(others).collect();

    let topic = Typed::split(typed.rest).word;
    let is_topic = |entry: &Entry| Typed::split(&entry.usage).word.eq_ignore_ascii_case(topic);
    if commands.iter().any(is_topic) {
        commands.retain(is_topic);
        commands.iter_mut().for_each(|entry| entry.in_full = true);
    }
    let instructions =
        games::find(topic).or(playing).map(|game| game.instructions(&call.hall.config.rules));
    call.screen().show(&Help { instructions, commands });
    Ok(())
}

impl Message for Help {
    fn write(&self, text: &mut Text<'_>) {
        if let Some(instructions) = &self.instructions {
            text.prose(instructions);
        }
        let (full, brief): (Vec<&Entry>, Vec<&Entry>) =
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
