//! What a connection is sent: lines that scroll, a panel, and the prompt.

use super::codes::{Ask, CloseReason};
use crate::text::Cells;

/// A plain connection prints its [`Output::parts`] in turn. A live one prints the lines, and draws
/// the panel and the prompt in place of the last.
#[derive(Default)]
pub struct Output {
    pub lines: String,
    pub panel: Panel,
    pub prompt: String,
    pub ask: Option<Ask>,
    /// It answers a line. Anything else is news.
    pub is_reply: bool,
    /// It is text for a person, and not JSON.
    pub is_for_terminal: bool,
    /// A game's handout fixes it to the byte.
    pub is_verbatim: bool,
    pub completed: Option<Completion>,
    /// The connection closes once it is sent.
    pub close: Option<CloseReason>,
}

/// What a terminal shows just above its prompt.
#[derive(Default)]
pub struct Panel {
    /// A board that is printed as lines, when it is new or has scrolled out of view.
    pub printed: String,
    /// A board that stays in place.
    pub board: String,
    pub status: String,
    /// The status and the prompt are drawn in place of the last ones.
    pub is_live: bool,
    /// What stands in for the board until a key is pressed, so that the lines can be read.
    pub fold: Option<&'static str>,
    pub cells: Option<Cells>,
}

/// What Tab has made of the line that is being typed.
pub struct Completion {
    pub line: String,
    /// Lines that list what could follow, if the line could not be made any longer.
    pub choices: String,
}

impl Output {
    pub fn parts(&self) -> [&str; 4] {
        [&self.lines, &self.panel.printed, &self.panel.status, &self.prompt]
    }

    /// Makes it begin on a line of its own, though the cursor may be after a prompt.
    pub fn break_line(&mut self) {
        let first = self.parts().into_iter().find(|part| !part.is_empty());
        if first.is_some_and(|first| !first.starts_with('\n')) {
            self.lines.insert(0, '\n');
        }
    }
}

impl From<String> for Output {
    fn from(lines: String) -> Self {
        Self { lines, ..Self::default() }
    }
}
