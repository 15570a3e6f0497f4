//! Drawing the grid, with its numbers and compass.

use super::rules::Cell;
use crate::text::{HEIGHT, Ink, Shape, Text, WIDTH};

/// What stands in a cell: at most two characters.
pub type Mark = Option<(Ink, &'static str)>;

/// A map leaves room for a caption and the prompt.
const MAX_HEIGHT: usize = HEIGHT - 2;
/// The most that the narrow map can hold within a terminal's width.
const MAX_COLUMNS: usize = 22;

/// The narrow map's column numbers, three characters to each. Its row numbers are cut from it too.
const NUMBERS: &str = "  0  1  2  3  4  5  6  7  8  9 10 11 12 13 14 15 16 17 18 19 20 21";

const DASHES: &str = "-----------------------------------";
/// The narrow map's cells where nothing stands.
const EMPTY: &str = "  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .";

/// Whether the narrow map fits a terminal. A grid whose map does not is described in words.
pub fn fits(text: &Text<'_>, rows: usize, columns: usize) -> bool {
    columns <= MAX_COLUMNS && rows + 3 <= MAX_HEIGHT && width(columns, "W") <= text.width()
}

/// The width within the narrow map's frame: a row's number and its cells, or else the top's word.
fn inside(columns: usize) -> usize {
    (3 + 3 * columns).max("- NORTH -".len())
}

/// The narrow map's width, with a word as long as `side` on each side.
fn width(columns: usize, side: &str) -> usize {
    inside(columns) + 2 * (side.len() + " |".len())
}

/// The handout's map of an empty grid where it fits a terminal, and else the narrow one.
pub fn opening(text: &mut Text<'_>, rows: usize, columns: usize) {
    const MARGIN: usize = "WEST 10 ".len();
    let width = 4 * columns + 1;
    if MARGIN + width + "  EAST".len() > WIDTH || 2 * rows + 4 > MAX_HEIGHT {
        return narrow(text, rows, columns, |_| None, &[]);
    }
    let compass = |text: &mut Text<'_>, word: &str| {
        text.repeat(' ', MARGIN + (width - word.len()) / 2);
        text.line(word);
    };
    let rule = format!("{:MARGIN$}{}\n", "", text.ink(Ink::Green, "-".repeat(width)));
    let cells = text.ink(Ink::Green, "|   ".repeat(columns) + "|").to_string();

    compass(text, "NORTH");
    text.repeat(' ', MARGIN - 1);
    for column in 0..columns {
        text.put_str(" ");
        text.put_inked(Ink::Bold, &NUMBERS[3 * column..3 * column + 3]);
    }
    text.end_line();
    text.put_str(&rule);
    for row in 0..rows {
        let (west, east) = if row == rows / 2 { ("WEST ", "  EAST\n") } else { ("     ", "\n") };
        text.put_str(west);
        text.put_inked(Ink::Bold, &NUMBERS[3 * row + 1..3 * row + 3]);
        for part in [" ", &cells, east, &rule] {
            text.put_str(part);
        }
    }
    compass(text, "SOUTH");
}

/// A map that is small enough to draw after every guess. `notes` go beside it, one to a line,
/// if there is room. The first is their heading.
pub fn narrow(
    text: &mut Text<'_>,
    rows: usize,
    columns: usize,
    mark: impl Fn(Cell) -> Mark,
    notes: &[(Ink, String)],
) {
    let is_roomy = width(columns, "WEST") <= text.width().min(WIDTH);
    let (west, east) = if is_roomy { ("WEST", "EAST") } else { ("W", "E") };
    let side = west.len();
    let used = 2 + 3 * columns;
    let inside = inside(columns);
    let widest_note = notes.iter().map(|(_, note)| note.len()).max().unwrap_or(0);
    let has_room = width(columns, west) + 4 + widest_note <= text.width();
    let mut notes = notes.iter().filter(|_| has_room);

    let edge = |text: &mut Text<'_>, title: &str| {
        if !text.has_room_for(rows + 3) {
            return;
        }
        let dashes = inside - title.len();
        text.repeat(' ', side + 1);
        for part in ["+", &DASHES[..dashes / 2], title, &DASHES[..dashes - dashes / 2], "+"] {
            text.put_inked(Ink::Green, part);
        }
        text.end_line();
    };
    let mut end_row = |text: &mut Text<'_>, east: &str| {
        text.repeat(' ', inside - used);
        text.put_inked(Ink::Green, "|");
        text.repeat(' ', 1);
        if east.is_empty() {
            text.repeat(' ', side);
        } else {
            text.put_inked(Ink::Green, east);
        }
        if let Some((ink, note)) = notes.next() {
            text.repeat(' ', 4);
            text.put_inked(*ink, note);
        }
        text.end_line();
    };

    edge(text, " NORTH ");
    text.repeat(' ', side + 1);
    text.put_inked(Ink::Green, "|");
    text.repeat(' ', 2);
    text.put_inked(Ink::Bold, &NUMBERS[..3 * columns]);
    end_row(text, "");
    for row in 0..rows {
        let is_middle = row == rows / 2;
        if is_middle {
            text.put_inked(Ink::Green, west);
        } else {
            text.repeat(' ', side);
        }
        text.repeat(' ', 1);
        text.put_inked(Ink::Green, "|");
        text.put_inked(Ink::Bold, &NUMBERS[3 * row + 1..3 * row + 3]);
        if row == 0 {
            text.begin_cells(Shape::Grid { rows, columns }, 3);
        }
        // Most cells are empty, so those between two marks are written as one.
        let mut drawn = 0;
        for column in 0..columns {
            if let Some((ink, label)) = mark(Cell { row, column }) {
                text.put_inked(Ink::Faint, &EMPTY[3 * drawn..3 * column + 3 - label.len()]);
                text.put_inked(ink, label);
                drawn = column + 1;
            }
        }
        text.put_inked(Ink::Faint, &EMPTY[3 * drawn..3 * columns]);
        end_row(text, if is_middle { east } else { "" });
    }
    edge(text, " SOUTH ");
}
