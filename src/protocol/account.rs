//! Arriving and leaving: the greeting, the welcome, the rejoin code and the goodbye.

use std::time::Duration;

use serde::Serialize;

use super::codes::CloseReason;
use super::screen::{Message, Wording};
use crate::ids::PlayerId;
use crate::name::Name;
use crate::text::{Ink, Text, time};

/// The banner is read by programs too, before they ask for JSON. So no line may start with `{`, or
/// hold what ends a prompt.
#[rustfmt::skip]
const CREATURE: [&str; 4] = [
    r"  \ /",
    r" (o o)",
    r"/(   )\",
    r"  ^ ^",
];
#[rustfmt::skip]
const LETTERS: [&str; 4] = [
    r"",
    r"|_        _  |   |   _   |_    _   |  |",
    r"| |  |_| |   |<  |  (/_  | |  (_|  |  |",
    r"",
];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "greeting")]
pub struct Greeting {
    version: &'static str,
    #[serde(skip)]
    titles: Vec<&'static str>,
}

impl Greeting {
    /// `titles` are those of the games on offer.
    pub fn new(titles: Vec<&'static str>) -> Self {
        Self { version: env!("CARGO_PKG_VERSION"), titles }
    }
}

impl Message for Greeting {
    fn write(&self, text: &mut Text<'_>) {
        if !text.in_words() {
            for (creature, letters) in CREATURE.iter().zip(LETTERS) {
                text.put(format_args!("  {}", text.ink(Ink::Green, creature)));
                if !letters.is_empty() {
                    text.repeat(' ', 11 - creature.len());
                    text.put(text.ink(Ink::Yellow, letters));
                }
                text.end_line();
            }
        }
        let games = self.titles.join(" and ");
        text.wrap(Ink::Bold, "", format_args!("Welcome to hurklehall, home of {games}!"));
        text.line("Type a name, or just press Enter to be given one.");
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "welcome")]
pub struct Welcome<'a> {
    pub name: &'a Name,
    pub rejoin_code: &'a str,
    pub number: PlayerId,
    pub rejoined: bool,
}

impl Message for Welcome<'_> {
    fn write(&self, text: &mut Text<'_>) {
        let name = self.name;
        let code = text.ink(Ink::OnYellow, self.rejoin_code);
        if self.rejoined {
            text.line(format_args!("Welcome back, {name}!"));
        } else {
            let phrases = [format!("Welcome, {name}!"), format!("Your rejoin code is {code}.")];
            text.phrases(None, "", &phrases);
            text.prose("Write it down and keep it private: with your name, it gets you back in.");
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "code")]
pub struct Code<'a> {
    pub name: &'a Name,
    pub rejoin_code: &'a str,
}

impl Message for Code<'_> {
    fn write(&self, text: &mut Text<'_>) {
        let name = self.name;
        let code = text.ink(Ink::OnYellow, self.rejoin_code);
        text.line(format_args!("The rejoin code for {name} is {code}."));
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "goodbye")]
pub struct Goodbye {
    reason: CloseReason,
    /// The rejoin code is in the advice, so the statement can stay on a screen that others see.
    #[cfg_attr(test, ts(as = "String"))]
    message: Wording,
    rejoin_code: Option<String>,
}

/// For how long the place of a player who leaves is kept.
pub enum Held {
    AtMost(Duration),
    InChallenge(Duration),
    OverRestart(Duration),
}

impl Goodbye {
    pub fn new(reason: CloseReason) -> Self {
        let message = match reason {
            CloseReason::Quit => "Goodbye!",
            CloseReason::Replaced => {
                "You have rejoined from somewhere else, so this connection is closing."
            }
            CloseReason::Kicked => "The teacher has removed you from this server.",
            CloseReason::Reset => "This player has a new rejoin code. Ask the teacher for it.",
            CloseReason::Merged => {
                "The teacher has moved your results to your other name. Sign in with that one."
            }
            CloseReason::Forgotten => "The teacher has erased this player from the server.",
            CloseReason::Idle => {
                "Nothing was typed for a long time, so this connection is closing."
            }
            CloseReason::NoName => "No name was given in time, so this connection is closing.",
            CloseReason::WrongTries => {
                "That is too many wrong tries, so this connection is closing."
            }
            CloseReason::Garbled => {
                "Your program sent too much that this server cannot read. Goodbye."
            }
            CloseReason::Full => "Sorry, this server is full. Try again in a little while.",
            CloseReason::AddressFull => {
                "Sorry, this server is full: there are too many connections from your address."
            }
            CloseReason::Shutdown => "The server is shutting down. Goodbye!",
        };
        Self { reason, message: message.into(), rejoin_code: None }
    }

    /// Says how to rejoin, and for how long the player's place is held, if it is.
    pub fn add_rejoin_details(
        &mut self,
        name: &Name,
        code: &str,
        shows_code: bool,
        held: Option<Held>,
    ) {
        let mut advice = if shows_code {
            format!("You are {name}, and your rejoin code is {code}.")
        } else {
            format!("You are {name}.")
        };
        advice += &match held {
            Some(Held::OverRestart(span)) => {
                format!(" Your place is kept if the server is back within {}.", time(span))
            }
            Some(Held::InChallenge(span)) => {
                format!(" Your rival wins if you keep them waiting for {}.", time(span))
            }
            Some(Held::AtMost(span)) => format!(" Your place is kept for up to {}.", time(span)),
            None => String::new(),
        };
        self.message.advice = Some(advice);
        self.rejoin_code = Some(code.to_owned());
    }
}

impl Message for Goodbye {
    fn write(&self, text: &mut Text<'_>) {
        text.prose(&self.message);
    }

    fn wording(&self) -> Option<&Wording> {
        Some(&self.message)
    }
}
