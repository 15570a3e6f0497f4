//! The live screen: keys and output go in, and finished lines and bytes come out.
//!
//! It serves a terminal that sends each key as it is typed, over telnet or SSH. The session behind
//! it still holds a dialogue of lines.

mod editor;
mod keys;
mod layout;
mod painter;

use std::collections::VecDeque;

use tui_input::InputRequest;

use self::editor::Editor;
use self::keys::{Key, KeyParser, UNREADABLE};
use self::painter::Painter;
use crate::input::Input;
use crate::protocol::{Ask, Completion, Output, Panel};
use crate::secret::holds_half_a_key;
use crate::text::{Cells, Window};

/// The command that the teacher's key may follow on the same line.
const KEY_COMMAND: &str = "teacher";
/// This many bytes of keys count as one line, against the limit on lines a second.
const BYTES_TO_A_LINE: usize = 128;
/// The tip about the arrow keys goes when they are used, or after this many moves without them.
const MOVES_WITH_TIP: u8 = 3;

/// Parts of the types of terminals with no cursor to move, and of MUD clients, which edit their own
/// lines and hide them while a server echoes.
const NOT_LIVE: [&str; 8] =
    ["dumb", "unknown", "network", "mud", "mush", "tintin", "fugue", "blowtorch"];

/// Whether a terminal of this type can have a live screen.
pub fn suits(terminal_type: &str) -> bool {
    let name = terminal_type.to_lowercase();
    !NOT_LIVE.iter().any(|part| name.contains(part))
}

/// Give it keys with [`LiveScreen::push_byte`] while [`LiveScreen::wants_keys`], and output with
/// [`LiveScreen::show`]. After either, send the terminal [`LiveScreen::take_bytes`]. Whenever the
/// session is ready for a line, ask for [`LiveScreen::take_input`].
pub struct LiveScreen {
    parser: KeyParser,
    editor: Editor,
    painter: Painter,
    line_bytes: usize,
    /// Keys that wait for the session's answer to an earlier one.
    keys: VecDeque<Key>,
    /// What the session has yet to take.
    input: Option<Input>,
    /// How many have come since the session last took an input.
    uncounted_bytes: usize,
    /// A change of size that the session has yet to hear of.
    is_resized: bool,
    turn: Turn,
    /// Lines that have yet to be painted.
    lines: String,
    /// `None` for a display that never redraws.
    panel: Option<Panel>,
    /// What Tab has offered. It goes with the next key.
    choices: String,
    tips_left: u8,
    prompt: String,
    ask: Option<Ask>,
}

#[derive(Clone, Copy, PartialEq)]
enum Turn {
    Player,
    /// A line has been entered. The next can be typed, and not entered yet.
    Session,
    /// No key is shown until the session answers: it may complete the line, or ask for a secret.
    SessionAlone,
}

impl LiveScreen {
    /// For a terminal that has been plain until now, and shows a prompt.
    pub fn after_a_prompt(window: Window, line_bytes: usize) -> Self {
        let mut screen = Self::new(window, line_bytes);
        // What that prompt says does not matter: the first output replaces it, or leaves its row.
        screen.prompt = " ".to_owned();
        screen.painter.edit_row(&screen.prompt, screen.prompt.len());
        screen.painter.take_bytes();
        screen
    }

    pub fn new(window: Window, line_bytes: usize) -> Self {
        Self {
            parser: KeyParser::default(),
            editor: Editor::default(),
            painter: Painter::new(window),
            line_bytes,
            keys: VecDeque::new(),
            input: None,
            uncounted_bytes: 0,
            is_resized: true,
            turn: Turn::SessionAlone,
            lines: String::new(),
            panel: None,
            choices: String::new(),
            tips_left: MOVES_WITH_TIP,
            prompt: String::new(),
            ask: None,
        }
    }

    /// While it is false, leave the keys unread. That bounds what a long paste can pile up here.
    pub fn wants_keys(&self) -> bool {
        self.keys.is_empty() && self.uncounted_bytes < BYTES_TO_A_LINE
    }

    pub fn push_byte(&mut self, byte: u8) {
        self.uncounted_bytes += 1;
        self.parser.push(byte, &mut self.keys);
        self.press_keys();
    }

    pub fn resize(&mut self, window: Window) {
        self.painter.resize(window);
        // Some terminals wrap a row that no longer fits, and others cut it. So the panel's top can
        // no longer be found, and only the top of the window can.
        if self.panel.is_some() && !self.painter.fits() {
            self.redraw_all();
        }
        self.is_resized = true;
    }

    /// The next thing that the session must hear of.
    pub fn take_input(&mut self) -> Option<Input> {
        if std::mem::take(&mut self.is_resized) {
            return Some(Input::Window(Some(self.painter.window())));
        }
        let is_count_due = self.uncounted_bytes >= BYTES_TO_A_LINE;
        let input = self.input.take().or(is_count_due.then_some(Input::Heartbeat))?;
        self.uncounted_bytes = 0;
        Some(input)
    }

    pub fn show(&mut self, output: Output) {
        let Output { lines, panel, prompt, ask, is_reply, completed, close, .. } = output;
        // Only the prompt's last line is edited on. Any before it introduce the question.
        let (introduction, prompt) = prompt.split_at(prompt.rfind('\n').map_or(0, |end| end + 1));
        self.lines += &lines;
        self.lines += &panel.printed;
        // Tab and a change of size bring no news, and must not have the status read out again.
        if !panel.is_live && (is_reply || !lines.is_empty() || !panel.printed.is_empty()) {
            self.lines += &panel.status;
        }
        if is_reply {
            self.lines += introduction;
        }
        if !panel.is_live && self.panel.is_some() {
            self.painter.erase_panel();
        }
        if panel.fold.is_some() || panel.cells.is_none() {
            self.editor.stop_aiming();
        }
        // Only a key brings back a board that is folded.
        let fold = panel.fold.or(self.panel.as_ref().and_then(|last| last.fold));
        let fold = fold.filter(|_| !panel.board.is_empty());
        self.panel = panel.is_live.then_some(Panel { fold, ..panel });
        self.prompt = prompt.to_owned();
        let was_secret = self.asks_for_secret();
        let is_first = std::mem::replace(&mut self.ask, ask).is_none();
        if is_first && self.panel.is_some() {
            self.painter.erase_panel();
        } else if is_first {
            self.painter.leave_row();
        }

        if close.is_some() || (was_secret && !self.asks_for_secret()) {
            self.editor.take();
        }
        if close.is_some() {
            self.turn = Turn::SessionAlone;
        } else if is_reply || is_first || completed.is_some() {
            self.turn = Turn::Player;
        }
        if let Some(Completion { line, choices }) = completed {
            self.editor.replace_before_cursor(&line);
            match self.panel {
                Some(_) => self.choices = choices,
                None => self.lines += &choices,
            }
        }
        self.press_keys();
    }

    /// What to send to bring the terminal up to date.
    pub fn take_bytes(&mut self) -> String {
        self.draw();
        self.painter.take_bytes()
    }

    /// What to send to a terminal that goes back to plain lines.
    pub fn into_plain(mut self) -> String {
        self.painter.erase_panel();
        self.painter.take_bytes()
    }

    fn draw(&mut self) {
        let lines = std::mem::take(&mut self.lines);
        if self.panel.is_none() && !lines.is_empty() {
            self.painter.leave_row();
        }
        let typed = self.shown_line();
        self.painter.paint(&lines, &self.panel_rows(&typed));
        let before_cursor: usize =
            typed.chars().take(self.editor.cursor()).map(char::len_utf8).sum();
        let row = format!("{}{typed}", self.prompt);
        self.painter.edit_row(&row, self.prompt.len() + before_cursor);
    }

    fn redraw_all(&mut self) {
        let in_view = self.painter.erase_all();
        self.lines.insert_str(0, &in_view);
    }

    fn press_keys(&mut self) {
        while let Some(&key) = self.keys.front() {
            let needs_session = matches!(key, Key::Enter | Key::Tab | Key::EndOfInput);
            if self.turn == Turn::SessionAlone || (self.turn == Turn::Session && needs_session) {
                return;
            }
            self.keys.pop_front();
            self.press(key);
        }
    }

    fn press(&mut self, key: Key) {
        let was_folded = self.panel.as_mut().and_then(|panel| panel.fold.take()).is_some();
        self.choices.clear();
        let is_empty = self.editor.line().is_empty();
        let has_typed = !is_empty && !self.editor.is_aiming();
        match key {
            Key::Enter | Key::Character(' ') if was_folded && is_empty => {}
            Key::Enter => self.enter(),
            // One character too many is kept, so that the line is refused and not cut short.
            Key::Character(_) if self.editor.line().len() > self.line_bytes => {}
            Key::Character(character) => self.editor.insert(character),
            Key::WordMove(request, _) if has_typed => self.editor.edit(request),
            Key::WordMove(_, letter) => self.editor.insert(letter),
            Key::Edit(request) => self.editor.edit(request),
            Key::CutWord => self.editor.cut_word(),
            Key::Arrow(arrow) => self.editor.arrow(arrow, self.cells()),
            Key::Escape => self.editor.stop_aiming(),
            Key::Earlier => self.editor.recall_earlier(),
            Key::Later => self.editor.recall_later(),
            // A pasted tab must part the key from its command, or the key would be shown.
            Key::Tab if self.holds_secret() => self.editor.insert(' '),
            Key::Tab if self.editor.is_aiming() => {}
            Key::Tab => {
                let begun = self.editor.before_cursor().to_owned();
                self.hand_over(Input::Complete(begun), Turn::SessionAlone);
            }
            Key::Cancel if is_empty && self.turn == Turn::Player => {
                self.hand_over(Input::Interrupt, Turn::Session);
            }
            Key::Cancel => drop(self.editor.take()),
            Key::EndOfInput if !has_typed => self.hand_over(Input::Quit, Turn::SessionAlone),
            Key::EndOfInput => self.editor.edit(InputRequest::DeleteNextChar),
            Key::Redraw if self.panel.is_some() => {
                self.redraw_all();
                self.painter.erase_window();
            }
            Key::Redraw => {}
        }
        if self.editor.is_aiming() {
            self.tips_left = 0;
        }
    }

    fn enter(&mut self) {
        if self.panel.is_some() {
            self.lines += &format!("{}{}\n", self.prompt, self.shown_line());
        } else {
            // The line stays where it was typed, and the next prompt comes with the reply.
            self.editor.edit(InputRequest::GoToEnd);
            self.draw();
            self.painter.leave_row();
            self.prompt.clear();
        }
        let is_signing_in = self.ask == Some(Ask::Name) || self.holds_secret();
        let line = self.editor.take();
        if !is_signing_in {
            self.editor.remember(&line);
        }
        if self.cells().is_some_and(|cells| cells.find(&line).is_some()) {
            self.tips_left = self.tips_left.saturating_sub(1);
        }
        let input = if line.len() > self.line_bytes {
            Input::TooLong
        } else if line.contains(UNREADABLE) {
            Input::NotUtf8
        } else {
            Input::line(line.into_bytes())
        };
        self.hand_over(input, if is_signing_in { Turn::SessionAlone } else { Turn::Session });
    }

    fn hand_over(&mut self, input: Input, turn: Turn) {
        self.input = Some(input);
        self.turn = turn;
    }

    fn cells(&self) -> Option<Cells> {
        self.panel.as_ref()?.cells
    }

    fn asks_for_secret(&self) -> bool {
        matches!(self.ask, Some(Ask::RejoinCode | Ask::TeacherKey))
    }

    fn holds_secret(&self) -> bool {
        self.secret_start().is_some()
    }

    /// Where in the line a code or the teacher's key begins, or would begin.
    fn secret_start(&self) -> Option<usize> {
        if self.asks_for_secret() {
            return Some(0);
        }
        let line = self.editor.line();
        let words = line.trim_start_matches([' ', '/']);
        let word = words.split(' ').next()?;
        let start = line.len() - words.len() + word.len() + 1;
        if word.eq_ignore_ascii_case(KEY_COMMAND) {
            return Some(start.min(line.len()));
        }
        holds_half_a_key(line).then_some(0)
    }

    /// The line, with a star for each character of a secret.
    fn shown_line(&self) -> String {
        // Esc must be seen to work before the next key confirms it.
        if self.editor.is_aiming() && self.parser.is_after_escape() {
            return String::new();
        }
        let line = self.editor.line();
        let (open, secret) = line.split_at(self.secret_start().unwrap_or(line.len()));
        open.to_owned() + &"*".repeat(secret.chars().count())
    }

    fn panel_rows(&self, typed: &str) -> Vec<String> {
        let Some(panel) = &self.panel else { return Vec::new() };
        // The tip keeps its row between turns, so that the board stays still.
        let tip = if self.ask == Some(Ask::Wait) { "" } else { layout::ARROWS_TIP };
        let tip = (self.tips_left > 0).then_some(tip);
        layout::rows(panel, typed, &self.choices, tip, self.painter.window())
    }
}
