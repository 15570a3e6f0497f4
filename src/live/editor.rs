//! The line that is being typed, and the lines before it.

use std::collections::VecDeque;

use tui_input::InputRequest;

use super::keys::Arrow;
use crate::text::Cells;
use crate::text::invisible::{is_invisible, is_joiner};

const MAX_HISTORY: usize = 50;

#[derive(Default)]
pub struct Editor {
    line: tui_input::Input,
    /// The latest line first.
    history: VecDeque<String>,
    /// Which line of the history is shown, and what had been typed before it was.
    recalled: Option<(usize, String)>,
    /// The arrow keys filled in the line, and nothing has been typed since.
    is_aiming: bool,
}

impl Editor {
    pub fn line(&self) -> &str {
        self.line.value()
    }

    /// How many characters come before the cursor.
    pub fn cursor(&self) -> usize {
        self.line.cursor()
    }

    pub fn is_aiming(&self) -> bool {
        self.is_aiming
    }

    /// Typing replaces a move that the arrow keys filled in.
    pub fn insert(&mut self, character: char) {
        let character = if character.is_whitespace() { ' ' } else { character };
        if character.is_control() || (is_invisible(character) && !is_joiner(character)) {
            return;
        }
        self.stop_aiming();
        self.edit(InputRequest::InsertChar(character));
    }

    pub fn edit(&mut self, request: InputRequest) {
        self.is_aiming = false;
        self.line.handle(request);
    }

    pub fn before_cursor(&self) -> &str {
        let line = self.line();
        line.char_indices().nth(self.cursor()).map_or(line, |(end, _)| &line[..end])
    }

    pub fn replace_before_cursor(&mut self, text: &str) {
        let after = &self.line()[self.before_cursor().len()..];
        let line = tui_input::Input::new(format!("{text}{after}"));
        self.line = line.with_cursor(text.chars().count());
        self.is_aiming = false;
    }

    /// Cuts from the start of the word before the cursor.
    pub fn cut_word(&mut self) {
        let kept = self.before_cursor().trim_end().trim_end_matches(|character| character != ' ');
        let kept = kept.to_owned();
        self.replace_before_cursor(&kept);
    }

    fn replace(&mut self, line: String) {
        self.is_aiming = false;
        self.line = line.into();
    }

    /// Empties the line, and returns it.
    pub fn take(&mut self) -> String {
        self.is_aiming = false;
        self.recalled = None;
        std::mem::take(&mut self.line).into()
    }

    /// Empties the line if the arrow keys filled it in.
    pub fn stop_aiming(&mut self) {
        if self.is_aiming {
            self.take();
        }
    }

    /// Adds a line to the history.
    pub fn remember(&mut self, line: &str) {
        if !line.trim().is_empty() && self.history.front().is_none_or(|latest| latest != line) {
            self.history.push_front(line.to_owned());
            self.history.truncate(MAX_HISTORY);
        }
    }

    /// On a board with nothing typed, an arrow chooses a cell. Otherwise it does as in a shell.
    pub fn arrow(&mut self, arrow: Arrow, cells: Option<Cells>) {
        match (cells.filter(|_| self.is_aiming || self.line().is_empty()), arrow) {
            (Some(cells), _) => self.aim(arrow, cells),
            (None, Arrow::Up) => self.recall_earlier(),
            (None, Arrow::Down) => self.recall_later(),
            (None, Arrow::Left) => self.edit(InputRequest::GoToPrevChar),
            (None, Arrow::Right) => self.edit(InputRequest::GoToNextChar),
        }
    }

    pub fn recall_earlier(&mut self) {
        let index = self.recalled.as_ref().map_or(0, |(index, _)| index + 1);
        let Some(earlier) = self.history.get(index).cloned() else { return };
        let draft = self.recalled.take().map_or_else(|| self.line().to_owned(), |(_, draft)| draft);
        self.recalled = Some((index, draft));
        self.replace(earlier);
    }

    pub fn recall_later(&mut self) {
        match self.recalled.take() {
            None => {}
            Some((0, draft)) => self.replace(draft),
            Some((index, draft)) => {
                self.replace(self.history[index - 1].clone());
                self.recalled = Some((index - 1, draft));
            }
        }
    }

    fn aim(&mut self, arrow: Arrow, cells: Cells) {
        let cell = match cells.find(self.line()).or(cells.latest) {
            Some(cell) => step(cell, arrow, cells).unwrap_or(cell),
            // The middle would give the method away.
            None => 0,
        };
        self.replace(cells.name(cell));
        self.is_aiming = true;
    }
}

/// The next cell in this direction, unless that is off the board.
fn step(cell: usize, arrow: Arrow, cells: Cells) -> Option<usize> {
    let next = match arrow {
        Arrow::Left => cell.checked_sub(1)?,
        Arrow::Right => cell + 1,
        Arrow::Up => cell.checked_sub(cells.stride())?,
        Arrow::Down => cell + cells.stride(),
    };
    let is_sideways = matches!(arrow, Arrow::Left | Arrow::Right);
    let has_wrapped = is_sideways && cells.position(next).0 != cells.position(cell).0;
    (next < cells.count() && !has_wrapped).then_some(next)
}
