//! The three messages that any line can get: a prompt, a refusal and a notice.

use std::borrow::Cow;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::codes::{Ask, ErrorCode, Event};
use super::screen::{Drawing, KeptBoard, Message, Screen, Wording};
use crate::input::Input;
use crate::text::{Ink, Text};

/// The open question. It is computed from state each time, never queued.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "prompt")]
pub struct Prompt {
    /// Whether this ends the answer to a line.
    pub reply: bool,
    pub ask: Ask,
    /// Ends in `: ` or `> `.
    pub text: Cow<'static, str>,
    /// On the turn, hiding or match clock that applies to the player and ends first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds_left: Option<u64>,
    /// Any single character answers the question, even one that is otherwise a command.
    #[serde(skip)]
    pub takes_any_character: bool,
}

impl Prompt {
    pub fn new(ask: Ask, text: impl Into<Cow<'static, str>>) -> Self {
        Self { reply: true, ask, text: text.into(), seconds_left: None, takes_any_character: false }
    }

    /// Whether `line` answers this question, whatever else it could mean.
    pub fn claims(&self, line: &str) -> bool {
        self.takes_any_character && line.chars().count() == 1
    }
}

impl Message for Prompt {
    fn write(&self, text: &mut Text<'_>) {
        text.put(&self.text);
    }
}

/// Why a line was not accepted.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "error")]
pub struct Refusal {
    pub code: ErrorCode,
    #[cfg_attr(test, ts(as = "String"))]
    pub message: Wording,
    /// A game's handout can fix how far each complaint is indented.
    #[serde(skip)]
    pub indent: usize,
}

impl Refusal {
    pub fn new(code: ErrorCode, message: impl Into<Wording>) -> Self {
        Self { code, message: message.into(), indent: 0 }
    }

    pub fn indented(self, indent: usize) -> Self {
        Self { indent, ..self }
    }
}

/// A line without its surrounding spaces, or the reason that it cannot be read.
pub fn readable(input: &Input, line_bytes: usize) -> Result<&str, Refusal> {
    match input {
        Input::Line(line) => Ok(line.trim()),
        Input::TooLong => {
            let message = format!("That line is too long: the most is {line_bytes} bytes.");
            Err(Refusal::new(ErrorCode::LineTooLong, message))
        }
        _ => {
            let message = "That line has unreadable characters. Use plain letters, or set your \
                           terminal to UTF-8.";
            Err(Refusal::new(ErrorCode::NotUtf8, message))
        }
    }
}

impl Message for Refusal {
    fn write(&self, text: &mut Text<'_>) {
        let indent = " ".repeat(self.indent);
        text.wrap(Ink::Red, &indent, format_args!("{indent}{}", self.message));
    }

    fn wording(&self) -> Option<&Wording> {
        Some(&self.message)
    }
}

/// A sentence or two, with a word that tells a program what it is about.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "notice")]
pub struct Notice {
    event: Event,
    #[cfg_attr(test, ts(as = "String"))]
    message: Wording,
}

impl Notice {
    pub fn new(event: Event, message: impl Into<Wording>) -> Self {
        Self { event, message: message.into() }
    }
}

impl Message for Notice {
    fn write(&self, text: &mut Text<'_>) {
        let ink = match self.event {
            Event::YourTurn => Some(Ink::OnGreen),
            Event::Found | Event::Order => Some(Ink::Magenta),
            Event::TimeWarning | Event::TurnWarning | Event::HideWarning | Event::SeatWarning => {
                Some(Ink::Red)
            }
            Event::Out | Event::Skipped | Event::Paused => Some(Ink::Yellow),
            _ => None,
        };
        text.wrap(ink, "", &self.message);
    }

    fn wording(&self) -> Option<&Wording> {
        Some(&self.message)
    }
}

/// Messages for one reader, not yet rendered. Games and matches return these, so that they need
/// not know who is connected, or in which format.
#[derive(Default)]
pub struct Messages(Vec<Queued>);

/// Each is named for the method of [`Screen`] that shows it.
enum Queued {
    Show(Arc<dyn AnyMessage>),
    ShowUnlessJson(Arc<dyn AnyMessage>),
}

/// A [`Message`] of any type. That trait cannot be boxed, because `Serialize` is generic.
trait AnyMessage: Drawing {
    fn is_board(&self) -> bool;
    fn show(&self, screen: &mut Screen);
    fn show_unless_json(&self, screen: &mut Screen);
    fn to_json(&self) -> Value;
}

impl<M: Message + Send + Sync> AnyMessage for M {
    fn is_board(&self) -> bool {
        Message::is_board(self)
    }

    fn show(&self, screen: &mut Screen) {
        screen.show(self);
    }

    fn show_unless_json(&self, screen: &mut Screen) {
        screen.show_unless_json(self);
    }

    fn to_json(&self) -> Value {
        json!(self)
    }
}

impl Messages {
    pub fn push(&mut self, message: impl Message + Send + Sync + 'static) {
        self.0.push(Queued::Show(Arc::new(message)));
    }

    /// Adds a message for [`Screen::show_unless_json`].
    pub fn push_unless_json(&mut self, message: impl Message + Send + Sync + 'static) {
        self.0.push(Queued::ShowUnlessJson(Arc::new(message)));
    }

    pub fn notice(&mut self, event: Event, message: impl Into<Wording>) {
        self.push(Notice::new(event, message));
    }

    /// The messages that a program would be sent.
    pub fn as_json(&self) -> impl Iterator<Item = Value> {
        self.0.iter().filter_map(|queued| match queued {
            Queued::Show(message) => Some(message.to_json()),
            Queued::ShowUnlessJson(_) => None,
        })
    }
}

impl Screen {
    pub fn notice(&mut self, event: Event, message: impl Into<Wording>) {
        self.show(&Notice::new(event, message));
    }

    pub fn show_all(&mut self, messages: &Messages) {
        for queued in &messages.0 {
            let (Queued::Show(message) | Queued::ShowUnlessJson(message)) = queued;
            if self.has_panel && message.is_board() {
                self.board = Some(KeptBoard::new(message.clone(), self.format));
                if !self.format.json {
                    continue;
                }
            }
            match queued {
                Queued::Show(message) => message.show(self),
                Queued::ShowUnlessJson(message) => message.show_unless_json(self),
            }
        }
    }

    /// As [`Screen::show_all`], for a board that is only looked at, and stays out of the panel.
    pub fn print_all(&mut self, messages: &Messages) {
        let mut copy = Self::new(self.format);
        copy.show_all(messages);
        self.output += &copy.output;
    }

    /// As [`Screen::show_all`], for messages that were made for a player whom the reader watches.
    pub fn show_watched(&mut self, messages: &Messages) {
        self.format.is_watching = true;
        self.show_all(messages);
        self.format.is_watching = false;
    }

    /// Shows at once the messages that `produce` adds, and passes on what it returns.
    pub fn show_from<T>(&mut self, produce: impl FnOnce(&mut Messages) -> T) -> T {
        let mut messages = Messages::default();
        let returned = produce(&mut messages);
        self.show_all(&messages);
        returned
    }
}
