//! One message, several renderings: text, JSON, or both for a browser.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::text::{Style, Text, WIDTH};

/// Facts that a player may know. Its fields are its JSON, under a `type` tag.
pub trait Message: Serialize {
    /// Writes the message for a person to read.
    fn write(&self, text: &mut Text<'_>);

    /// The sentences of a message that is nothing more than sentences.
    fn wording(&self) -> Option<&Wording> {
        None
    }
}

/// A statement, and perhaps advice on what to type next. Text and JSON join the two. A page is sent
/// them apart, because it has buttons in place of the advice.
#[derive(Clone, Debug)]
pub struct Wording {
    pub statement: String,
    pub advice: Option<String>,
}

/// A statement that is followed by what to type.
pub fn advised(statement: impl Into<String>, advice: impl Into<String>) -> Wording {
    Wording { statement: statement.into(), advice: Some(advice.into()) }
}

impl<T: Into<String>> From<T> for Wording {
    fn from(statement: T) -> Self {
        Self { statement: statement.into(), advice: None }
    }
}

impl fmt::Display for Wording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.advice {
            Some(advice) => write!(f, "{} {advice}", self.statement),
            None => f.write_str(&self.statement),
        }
    }
}

impl Serialize for Wording {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The kind of program at the other end of a connection.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Client {
    /// Telnet, netcat, or a script.
    #[default]
    Telnet,
    PlayPage,
    /// It has signed in over HTTP, so its session is the teacher's from the start.
    TeachersPage,
}

impl Client {
    /// A page is sent each message as one JSON line, of `text` to print and `data` to draw.
    pub fn is_page(self) -> bool {
        matches!(self, Self::PlayPage | Self::TeachersPage)
    }
}

/// How one connection wants its messages.
#[derive(Clone, Copy, Debug, Default)]
pub struct Format {
    pub client: Client,
    pub style: Style,
    pub json: bool,
    /// What is being shown was made for another player, whom the reader is watching.
    pub is_watching: bool,
}

impl Format {
    /// People on a page are never bots, even while they read JSON.
    pub fn is_bot(self) -> bool {
        self.json && !self.client.is_page()
    }

    /// Whether the output is text for a person to read in a terminal.
    pub fn is_for_terminal(self) -> bool {
        !self.json && !self.client.is_page()
    }
}

/// Output for one reader, rendered as it is added.
#[derive(Default)]
pub struct Screen {
    pub format: Format,
    pub output: String,
}

impl Screen {
    pub fn new(format: Format) -> Self {
        Self { format, output: String::new() }
    }

    pub fn show(&mut self, message: &impl Message) {
        if self.format.client.is_page() {
            self.show_in_browser(message);
        } else {
            render(message, self.format, WIDTH, &mut self.output);
        }
    }

    fn show_in_browser(&mut self, message: &impl Message) {
        let render_in = |style: Style| {
            let mut text = String::new();
            // A browser wraps prose to its own width.
            render(message, Format { style, ..self.format }, usize::MAX, &mut text);
            text
        };
        let text = render_in(self.format.style);
        let words = render_in(Style::Words);
        let wording = message.wording();
        let line = ForBrowser {
            text: &text,
            words: (words != text).then_some(&words),
            statement: wording.map(|wording| wording.statement.as_str()),
            advice: wording.and_then(|wording| wording.advice.as_deref()),
            data: message,
        };
        json_line(&line, &mut self.output);
    }

    /// Shows people what a program can work out for itself, such as the board after a move.
    pub fn show_unless_json(&mut self, message: &impl Message) {
        if self.format.json {
            self.send_data(message);
        } else {
            self.show(message);
        }
    }

    /// Sends a page data to draw from, with no text to print. Other clients get nothing.
    pub fn send_data(&mut self, message: &impl Serialize) {
        if self.format.client.is_page() {
            let line =
                ForBrowser { text: "", words: None, statement: None, advice: None, data: message };
            json_line(&line, &mut self.output);
        }
    }
}

#[derive(Serialize)]
struct ForBrowser<'a, M> {
    text: &'a str,
    /// For screen readers and narrow screens, where it differs from `text`.
    words: Option<&'a str>,
    statement: Option<&'a str>,
    advice: Option<&'a str>,
    data: &'a M,
}

fn render(message: &impl Message, format: Format, width: usize, out: &mut String) {
    if format.json {
        json_line(message, out);
    } else {
        message.write(&mut Text::new(out, format.style, width).for_watcher(format.is_watching));
    }
}

fn json_line(message: &impl Serialize, out: &mut String) {
    out.push_str(&serde_json::to_string(message).expect("messages hold only plain data"));
    out.push('\n');
}
