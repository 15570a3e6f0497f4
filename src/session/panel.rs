//! What a terminal is shown just above its prompt: the board, and the state of the match.

use std::time::Duration;

use crate::clock::Uptime;
use crate::hall::Hall;
use crate::hall::activity::{self, Activity};
use crate::hall::rooms::watching;
use crate::ids::PlayerId;
use crate::protocol::{Ask, Event, Format, KeptBoard, Notice, Panel, Prompt, Screen};
use crate::text::{HEIGHT, Style, columns};

/// Longer output is something to read, such as a report or a lost board. The board then waits, if
/// it would push that off the screen.
const MAX_ROWS_BESIDE_BOARD: usize = 11;
/// A live status is cut to its clock, if it would leave fewer rows than this for news.
const MIN_ROWS_FOR_NEWS: usize = 2;
/// The news of a move takes no more rows than this.
const MAX_ROWS_FOR_A_MOVE: usize = 4;
/// How long a watcher, whose hands are off the keys, is left with a result.
const WATCHERS_PAUSE: Duration = Duration::from_secs(4);

/// Keeps the board in view, without pushing off the screen what has yet to be read.
#[derive(Default)]
pub struct Scrolling {
    /// The rows from a printed board's top down to the prompt. `None` if it has yet to be printed.
    rows_from_board: Option<usize>,
    /// When a watcher's live board comes back.
    pause_ends: Uptime,
}

impl Scrolling {
    pub fn panel(&mut self, hall: &Hall, me: PlayerId, prompt: &Prompt, screen: &Screen) -> Panel {
        let format = screen.format;
        let followed = activity::followed_match(hall, me);
        let status = followed.and_then(|contest| contest.status(me, hall.now()));
        let render = |format: Format| status.as_ref().map_or(String::new(), |it| format.render(it));
        let mut panel =
            Panel { status: render(format), is_live: format.is_live(), ..Panel::default() };
        let is_current = |_: &_| is_at_board(hall, me, prompt, panel.is_live);
        let Some(board) = screen.board.as_ref().filter(is_current) else { return panel };
        if let Some(window) = format.window.filter(|_| panel.is_live)
            && let (drawn, cells) = board.draw(format, false)
            && drawn.lines().all(|row| columns::width(row) <= window.columns)
        {
            let room = window.rows.saturating_sub(rows(&drawn) + 1);
            if room < rows(&panel.status) + MIN_ROWS_FOR_NEWS {
                let without_rivals = render(Format { style: Style::Color, ..format });
                panel.status = without_rivals.split_inclusive('\n').take(1).collect();
            }
            panel.board = drawn;
            panel.cells = cells
                .filter(|_| matches!(prompt.ask, Ask::Guess | Ask::Move | Ask::Hide | Ask::Wait));
            let rows_for_news = room.saturating_sub(rows(&panel.status)).max(1);
            self.make_room(&mut panel, rows_for_news, prompt, screen, hall.now().uptime);
            self.rows_from_board = None;
        } else {
            panel.printed = self.print(board, prompt, screen, rows(&panel.status));
        }
        panel
    }

    /// Holds back a live board, if there is more to read than fits above it. What leads up to a new
    /// board need not be read, unless it is the last board's result.
    fn make_room(
        &mut self,
        panel: &mut Panel,
        room: usize,
        prompt: &Prompt,
        screen: &Screen,
        now: Uptime,
    ) {
        let to_read = rows(&screen.output);
        let is_watching = prompt.ask == Ask::Command;
        if to_read > room {
            if screen.result_start.is_some() {
                panel.fold = Some("Press any key for the next board.");
            } else if !screen.has_new_board() && (prompt.reply || to_read > MAX_ROWS_BESIDE_BOARD) {
                panel.fold = Some("Press any key to see the board.");
            } else if is_watching && !prompt.reply && to_read > MAX_ROWS_FOR_A_MOVE {
                self.pause_ends = now + WATCHERS_PAUSE;
            }
        }
        if is_watching && now < self.pause_ends {
            panel.board.clear();
        }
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
fn is_at_board(hall: &Hall, me: PlayerId, prompt: &Prompt, is_live: bool) -> bool {
    match activity::of(hall, me) {
        Activity::Menu => watching::has_board(hall, me),
        Activity::Match if matches!(prompt.ask, Ask::Setup(_)) => is_live,
        Activity::Solo | Activity::Match => {
            prompt.ask == Ask::Hide || activity::board(hall, me).is_some()
        }
    }
}

fn rows(output: &str) -> usize {
    output.bytes().filter(|&byte| byte == b'\n').count()
}
