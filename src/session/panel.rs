//! What a terminal is shown just above its prompt: the board, and the state of the match.

use crate::hall::Hall;
use crate::hall::activity::{self, Activity};
use crate::hall::rooms::watching;
use crate::ids::PlayerId;
use crate::protocol::{Ask, Event, Format, KeptBoard, Notice, Panel, Prompt, Screen};
use crate::text::{HEIGHT, Ink, Style, Window, columns};

/// Longer output is something to read, such as a report or a lost board. The board then waits, if
/// it would push that off the screen.
const MAX_ROWS_BESIDE_BOARD: usize = 11;
/// A live board leaves at least this many rows for news.
const MIN_ROWS_FOR_NEWS: usize = 2;
const ARROWS_ADVICE: &str =
    "Choose with the arrow keys and Enter, or type. Tab completes a command.";

/// Follows how far a board that was printed as lines has scrolled.
#[derive(Default)]
pub struct Scrolling {
    /// The rows from the board's top down to the prompt. `None` if it has yet to be printed.
    rows_from_board: Option<usize>,
}

impl Scrolling {
    pub fn panel(&mut self, hall: &Hall, me: PlayerId, prompt: &Prompt, screen: &Screen) -> Panel {
        let format = screen.format;
        let followed = activity::followed_match(hall, me);
        let status = followed.and_then(|contest| contest.status(me, hall.now()));
        let status = status.map(|status| format.render(&status));
        let status = status.unwrap_or_default();
        let mut panel = Panel { status, is_live: format.is_live(), ..Panel::default() };
        let Some(board) = screen.board.as_ref().filter(|_| is_at_board(hall, me, prompt)) else {
            return panel;
        };
        if let Some(window) = format.window.filter(|_| panel.is_live)
            && add_live_board(&mut panel, board, window, prompt, screen)
        {
            self.rows_from_board = None;
        } else {
            panel.printed = self.print(board, prompt, screen, rows(&panel.status));
        }
        panel
    }

    /// The board as lines, if it is new or has scrolled out of view.
    fn print(
        &mut self,
        board: &KeptBoard,
        prompt: &Prompt,
        screen: &Screen,
        status: usize,
    ) -> String {
        let format = screen.format;
        let height = format.window.map_or(HEIGHT, |window| window.rows);
        // A live screen's status and prompt are drawn in place, and scroll nothing.
        let last_prompt = if format.is_live() { usize::from(prompt.reply) } else { 1 + status };
        let scrolled = rows(&screen.output) + last_prompt;
        let rows_before = self.rows_from_board.filter(|_| !board.is_new);
        self.rows_from_board = rows_before.map(|rows| rows + scrolled);

        let is_redraw = rows_before.is_some();
        // The top row may go: it is a board's frame, or blank.
        let is_in_view = self.rows_from_board.is_some_and(|rows| rows <= height + 1);
        let is_asked_to_move = !matches!(prompt.ask, Ask::Wait | Ask::Command);
        let is_spoken = format.shown_style() == Style::Words;
        if is_redraw && (is_in_view || !is_asked_to_move || is_spoken || scrolled == 0) {
            return String::new();
        }
        let (drawn, _) = board.draw(format, is_redraw);
        let rows_to_prompt = rows(&drawn) + status + 1;
        if !is_spoken && would_hide_output(screen, rows_to_prompt, height) {
            return if is_redraw { String::new() } else { advice_to_see_board(format) };
        }
        self.rows_from_board = Some(rows_to_prompt);
        drawn
    }
}

/// Says whether the board fits the window. One that does not is printed as lines instead.
fn add_live_board(
    panel: &mut Panel,
    board: &KeptBoard,
    window: Window,
    prompt: &Prompt,
    screen: &Screen,
) -> bool {
    let (drawn, cells) = board.draw(screen.format, false);
    let rows_to_prompt = rows(&drawn) + rows(&panel.status) + 1;
    let spare_rows = window.rows.saturating_sub(rows_to_prompt);
    let is_too_wide = drawn.lines().any(|row| columns::width(row) > window.columns);
    if is_too_wide || spare_rows < MIN_ROWS_FOR_NEWS {
        return false;
    }
    panel.cells =
        cells.filter(|_| matches!(prompt.ask, Ask::Guess | Ask::Move | Ask::Hide | Ask::Wait));
    let has_room = spare_rows > 2 * MIN_ROWS_FOR_NEWS && ARROWS_ADVICE.len() <= window.columns;
    if panel.cells.is_some() && has_room {
        panel.status += &format!("{}\n", Ink::Faint.on(ARROWS_ADVICE));
    }
    panel.is_folded = would_hide_output(screen, rows_to_prompt + 1, window.rows);
    panel.board = drawn;
    true
}

/// Whether a board of this many rows would push something to read off the screen. What leads up to
/// a new board is not that, unless it is the last board's result.
fn would_hide_output(screen: &Screen, board_rows: usize, height: usize) -> bool {
    let to_read = match screen.result_start {
        Some(start) => rows(&screen.output[start..]),
        None if screen.has_new_board() => 0,
        None => rows(&screen.output),
    };
    to_read > MAX_ROWS_BESIDE_BOARD && to_read + board_rows > height
}

fn advice_to_see_board(format: Format) -> String {
    format.render(&Notice::new(Event::Advice, "Make your move, or press Enter to see the board."))
}

/// Whether the last board that the player was sent is still the one before them.
fn is_at_board(hall: &Hall, me: PlayerId, prompt: &Prompt) -> bool {
    match activity::of(hall, me) {
        Activity::Menu => watching::has_board(hall, me),
        Activity::Solo | Activity::Match => {
            prompt.ask == Ask::Hide || activity::board(hall, me).is_some()
        }
    }
}

fn rows(output: &str) -> usize {
    output.bytes().filter(|&byte| byte == b'\n').count()
}
