//! Changing what a terminal shows, as a progress bar does.
//!
//! No mode of the terminal is ever set, and each row ends with its colour off. So the terminal is
//! left as it was found, even if the connection is cut.

use std::collections::VecDeque;
use std::fmt::Write;

use unicode_width::UnicodeWidthChar;

use crate::text::{Window, columns};

const BACKSPACE: char = '\x08';
/// Erases the cursor's row and all below it. It first writes a space, because tmux copies the whole
/// window to its scrollback if the erasing starts in the top corner.
const ERASE_BELOW: &str = "\r \x1b[J\r";

/// From the top of the screen come lines that scroll, the panel, and the row with the prompt. The
/// cursor is always in that row, which never wraps.
pub struct Painter {
    window: Window,
    /// What the terminal has yet to be sent.
    bytes: String,
    /// The scrolling lines that are still in the window.
    recent: VecDeque<String>,
    panel: Vec<String>,
    row: String,
    column: usize,
}

impl Painter {
    pub fn new(window: Window) -> Self {
        Self {
            window,
            bytes: String::new(),
            recent: VecDeque::new(),
            panel: Vec::new(),
            row: String::new(),
            column: 0,
        }
    }

    pub fn window(&self) -> Window {
        self.window
    }

    pub fn take_bytes(&mut self) -> String {
        std::mem::take(&mut self.bytes)
    }

    /// Adds lines above the panel, and changes the panel. If either is drawn, the prompt's row is
    /// left empty.
    pub fn paint(&mut self, lines: &str, panel: &[String]) {
        let first_in_view = panel.len().saturating_sub(self.window.rows - 1);
        let clip = |row: &String| columns::clipped(row, self.window.columns);
        let panel: Vec<String> = panel[first_in_view..].iter().map(clip).collect();
        if lines.is_empty() && panel == self.panel {
            return;
        }
        let same = self.panel.iter().zip(&panel).take_while(|(old, new)| old == new).count();
        let kept = if lines.is_empty() { same } else { 0 };
        self.erase(self.panel.len() - kept);
        for line in lines.lines() {
            // A path and its rulers have no words, and stay in step if the terminal breaks them.
            if columns::width(line) <= self.window.columns || !line.trim_start().contains(' ') {
                self.scroll(line);
            } else {
                // The terminal would break it in the middle of a word.
                textwrap::wrap(line, self.window.columns).iter().for_each(|row| self.scroll(row));
            }
        }
        for row in &panel[kept..] {
            self.print(row);
        }
        self.panel = panel;
        self.forget_scrolled();
    }

    /// Moves below the prompt's row without erasing it, for a display that never redraws.
    pub fn leave_row(&mut self) {
        if !self.row.is_empty() {
            let row = std::mem::take(&mut self.row);
            self.recent.push_back(row);
            self.print("");
            self.column = 0;
            self.forget_scrolled();
        }
    }

    /// Shows this in the prompt's row, with the cursor after `cursor` bytes of it. Text that is too
    /// long scrolls sideways. Only backspaces are used, which every terminal understands.
    pub fn edit_row(&mut self, text: &str, cursor: usize) {
        let (row, column) = self.in_view(text, cursor);
        let old_row = std::mem::take(&mut self.row);
        let old = cells(&old_row);
        let new = cells(&row);
        let same = old.iter().zip(&new).take_while(|(old, new)| old == new).count();

        let start = same.min(self.column).min(column);
        let end = if old == new { column } else { old.len().max(new.len()).max(column) };
        self.repeat(BACKSPACE, self.column - start);
        for at in start..end {
            self.bytes += new.get(at).unwrap_or(&" ");
        }
        self.repeat(BACKSPACE, end - column);
        self.row = row;
        self.column = column;
    }

    pub fn resize(&mut self, window: Window) {
        self.window = window;
        self.forget_scrolled();
    }

    /// Whether the panel and the prompt's row, as they are drawn, fit the window.
    pub fn fits(&self) -> bool {
        let window = self.window;
        let mut drawn = self.panel.iter().chain([&self.row]);
        self.panel.len() < window.rows && drawn.all(|row| columns::width(row) < window.columns)
    }

    /// Erases the panel and the prompt's row.
    pub fn erase_panel(&mut self) {
        self.erase(self.panel.len());
        self.panel.clear();
    }

    /// Erases all that is known to be in the window, and returns its lines.
    pub fn erase_all(&mut self) -> String {
        self.erase(self.rows_above_prompt());
        self.panel.clear();
        self.recent.drain(..).map(|line| line + "\n").collect()
    }

    /// Erases the whole window, with whatever something else has written there.
    pub fn erase_window(&mut self) {
        self.erase(self.window.rows - 1);
    }

    /// The part of `text` that fits the row, and the cursor's column in it.
    fn in_view(&self, text: &str, cursor: usize) -> (String, usize) {
        // The last column is left empty, because terminals differ on what follows it.
        let room = self.window.columns - 1;
        let column = cells(&text[..cursor]).len();
        let start = column.saturating_sub(room).next_multiple_of(room / 2);
        let all = cells(text);
        let end = all.len().min(start + room);
        let mut shown = all[start..end].to_vec();
        // A mark stands at each cut. It hides all of a wide character, since half cannot be drawn.
        if start > 0 {
            shown[0] = "<";
            if shown.get(1) == Some(&"") {
                shown[1] = " ";
            }
        }
        if end < all.len() {
            if shown[room - 1].is_empty() {
                shown[room - 2] = " ";
            }
            shown[room - 1] = ">";
        }
        (shown.concat(), column - start)
    }

    /// How many rows of the window a scrolling line takes.
    fn rows_for(&self, line: &str) -> usize {
        columns::width(line).div_ceil(self.window.columns).max(1)
    }

    fn rows_above_prompt(&self) -> usize {
        self.recent.iter().map(|line| self.rows_for(line)).sum::<usize>() + self.panel.len()
    }

    /// Keeps only the lines that are still in the window, whole or in part.
    fn forget_scrolled(&mut self) {
        let mut rows = self.rows_above_prompt();
        while let Some(oldest) = self.recent.front()
            && rows - self.rows_for(oldest) >= self.window.rows - 1
        {
            rows -= self.rows_for(oldest);
            self.recent.pop_front();
        }
    }

    /// Erases the prompt's row, and this many above it.
    fn erase(&mut self, rows: usize) {
        if rows > 0 {
            // Writing to a String cannot fail.
            let _ = write!(self.bytes, "\x1b[{rows}A");
        }
        if rows > 0 || !self.row.is_empty() {
            self.bytes += ERASE_BELOW;
        }
        self.row.clear();
        self.column = 0;
    }

    fn scroll(&mut self, line: &str) {
        self.print(line);
        self.recent.push_back(line.to_owned());
    }

    fn print(&mut self, line: &str) {
        self.bytes += line;
        self.bytes += "\r\n";
    }

    fn repeat(&mut self, character: char, times: usize) {
        self.bytes.extend(std::iter::repeat_n(character, times));
    }
}

/// What stands in each column. The second column of a wide character is empty, and an accent is in
/// its letter's.
fn cells(text: &str) -> Vec<&str> {
    let mut cells = Vec::new();
    let width = |character: char| character.width().unwrap_or(0);
    let mut starts = text.char_indices().filter(|&(_, it)| width(it) > 0).peekable();
    while let Some((start, character)) = starts.next() {
        let end = starts.peek().map_or(text.len(), |&(next, _)| next);
        cells.push(&text[start..end]);
        cells.extend(std::iter::repeat_n("", width(character) - 1));
    }
    cells
}
