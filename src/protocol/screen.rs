//! One message, several renderings: text, JSON, or both for a browser.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::text::{Cells, Style, Text, WIDTH, Window};

/// Prose is hard to read in longer lines, however wide the window is.
const MAX_WIDTH: usize = 100;
/// A plain board of the usual size fits in this.
const BOARD_BYTES: usize = 1000;

/// Facts that a player may know. Its fields are its JSON, under a `type` tag.
pub trait Message: Serialize {
    /// Writes the message for a person to read.
    fn write(&self, text: &mut Text<'_>);

    /// The sentences of a message that is nothing more than sentences.
    fn wording(&self) -> Option<&Wording> {
        None
    }

    /// Whether it draws an open board, which a terminal keeps just above its prompt.
    fn is_board(&self) -> bool {
        false
    }
}

/// The text of a [`Message`] of any type. That trait cannot be boxed: `Serialize` is generic.
pub(super) trait Drawing: Send + Sync {
    fn draw(&self, text: &mut Text<'_>);
}

impl<M: Message + Send + Sync> Drawing for M {
    fn draw(&self, text: &mut Text<'_>) {
        self.write(text);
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
    /// It is greeted only once it has said which key it has, since that may sign it in.
    Ssh,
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
    /// What the player has chosen.
    pub style: Style,
    /// What is shown in place of [`Style::Live`] where there is no `window`.
    pub fallback: Style,
    /// Only a terminal that sends each key has one.
    pub window: Option<Window>,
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

    pub fn is_live(self) -> bool {
        self.is_for_terminal() && self.shown_style() == Style::Live
    }

    pub fn shown_style(self) -> Style {
        if self.style == Style::Live && self.window.is_none() { self.fallback } else { self.style }
    }

    /// One message on its own, as a screen of this format would show it.
    pub fn render(self, message: &impl Message) -> String {
        let mut screen = Screen::new(self);
        screen.show(message);
        screen.output
    }

    fn width(self) -> usize {
        self.window.map_or(WIDTH, |window| window.columns.min(MAX_WIDTH))
    }
}

/// Output for one reader, rendered as it is added.
#[derive(Default)]
pub struct Screen {
    pub format: Format,
    pub output: String,
    /// Boards are kept in `board`, and not written to the output.
    pub has_panel: bool,
    pub board: Option<KeptBoard>,
    /// Where the latest result begins in the output.
    pub result_start: Option<usize>,
}

/// The latest board that a reader was sent, which can be drawn again in any style and size.
#[derive(Clone)]
pub struct KeptBoard {
    drawing: Arc<dyn Drawing>,
    is_watched: bool,
    /// It has come since the output was last taken.
    pub is_new: bool,
}

impl KeptBoard {
    pub(super) fn new(drawing: Arc<dyn Drawing>, format: Format) -> Self {
        Self { drawing, is_watched: format.is_watching, is_new: true }
    }

    pub fn draw(&self, format: Format, is_redraw: bool) -> (String, Option<Cells>) {
        let mut drawn = String::with_capacity(BOARD_BYTES);
        let text = Text::new(&mut drawn, format.shown_style(), format.width());
        let mut text =
            text.in_window(format.window).for_watcher(self.is_watched).for_redraw(is_redraw);
        self.drawing.draw(&mut text);
        let cells = text.cells();
        (drawn, cells)
    }
}

impl Screen {
    pub fn new(format: Format) -> Self {
        Self { format, ..Self::default() }
    }

    pub fn has_new_board(&self) -> bool {
        self.board.as_ref().is_some_and(|board| board.is_new)
    }

    /// All that has been added since the last time, and the board.
    pub fn take(&mut self) -> Self {
        let taken = Self {
            format: self.format,
            output: std::mem::take(&mut self.output),
            has_panel: self.has_panel,
            board: self.board.clone(),
            result_start: self.result_start.take(),
        };
        if let Some(board) = &mut self.board {
            board.is_new = false;
        }
        taken
    }

    pub fn show(&mut self, message: &impl Message) {
        if self.format.client.is_page() {
            self.show_in_browser(message);
        } else {
            render(message, self.format, self.format.width(), &mut self.output);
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
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ForBrowser<'a, M> {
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
        let text = Text::new(out, format.shown_style(), width);
        message.write(&mut text.in_window(format.window).for_watcher(format.is_watching));
    }
}

fn json_line(message: &impl Serialize, out: &mut String) {
    out.push_str(&serde_json::to_string(message).expect("messages hold only plain data"));
    out.push('\n');
}
