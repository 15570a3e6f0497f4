//! One message, several renderings: text, JSON, or both for a browser.

use serde::Serialize;

use crate::text::{Style, Text, WIDTH};

/// Facts that a player may know. Its fields are its JSON, under a `type` tag.
pub trait Message: Serialize {
    /// Writes the message for a person to read.
    fn write(&self, text: &mut Text<'_>);
}

/// How one connection wants its messages.
#[derive(Clone, Copy, Debug, Default)]
pub struct Format {
    pub style: Style,
    pub json: bool,
    /// Each message goes as one JSON line of `text` to print and `data` to draw.
    pub browser: bool,
}

impl Format {
    /// People in a browser are never bots, even while they read JSON.
    pub fn is_bot(self) -> bool {
        self.json && !self.browser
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
        if self.format.browser {
            let [text, words] = [self.format.style, Style::Words].map(|style| {
                let mut text = String::new();
                // A browser wraps prose to its own width.
                render(message, Format { style, ..self.format }, usize::MAX, &mut text);
                text
            });
            let words = (words != text).then_some(&*words);
            json_line(&ForBrowser { text: &text, words, data: message }, &mut self.output);
        } else {
            render(message, self.format, WIDTH, &mut self.output);
        }
    }

    /// Shows people what a program can work out for itself, such as the board after a move.
    pub fn show_unless_json(&mut self, message: &impl Message) {
        if self.format.json {
            self.picture(message);
        } else {
            self.show(message);
        }
    }

    /// Updates a browser's picture or buttons, and prints nothing.
    pub fn picture(&mut self, message: &impl Serialize) {
        if self.format.browser {
            json_line(&ForBrowser { text: "", words: None, data: message }, &mut self.output);
        }
    }
}

#[derive(Serialize)]
struct ForBrowser<'a, M> {
    text: &'a str,
    /// For screen readers and narrow screens, where it differs from `text`.
    words: Option<&'a str>,
    data: &'a M,
}

fn render(message: &impl Message, format: Format, width: usize, out: &mut String) {
    if format.json {
        json_line(message, out);
    } else {
        // Most replies fit, and then the buffer never has to move.
        out.reserve(if out.is_empty() { 1000 } else { 0 });
        message.write(&mut Text::new(out, format.style, width));
    }
}

fn json_line(message: &impl Serialize, out: &mut String) {
    out.push_str(&serde_json::to_string(message).expect("messages hold only plain data"));
    out.push('\n');
}
