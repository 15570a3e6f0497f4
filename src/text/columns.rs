//! Measuring and cutting a row that may hold colour, by the columns that it takes on a terminal.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

const RESET: &str = "\x1b[0m";
const REVERSE: &str = "\x1b[7m";

/// The characters that are shown, each with its place in the row's bytes.
fn shown(row: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_in_code = false;
    row.char_indices().filter(move |&(_, character)| {
        let is_code = is_in_code || character == '\x1b';
        is_in_code = is_code && character != 'm';
        !is_code
    })
}

pub fn width(row: &str) -> usize {
    shown(row).filter_map(|(_, character)| character.width()).sum()
}

/// Splits a row before the first character that would not fit in this many columns.
fn split_at(row: &str, columns: usize) -> (&str, &str) {
    let mut used = 0;
    let first_outside = shown(row).find(|&(_, character)| {
        used += character.width().unwrap_or(0);
        used > columns
    });
    row.split_at(first_outside.map_or(row.len(), |(at, _)| at))
}

/// As much of a row as fits in this many columns.
pub fn clipped(row: &str, columns: usize) -> String {
    match split_at(row, columns) {
        (whole, "") => whole.to_owned(),
        (start, _) => format!("{start}{RESET}"),
    }
}

/// A row with these columns in reverse video.
pub fn highlighted(row: &str, columns: Range<usize>) -> String {
    let (before, rest) = split_at(row, columns.start);
    let (inside, after) = split_at(rest, columns.len());
    let cell: String = shown(inside).map(|(_, character)| character).collect();
    // The rest of the row goes on in the colour of the last code before it.
    let so_far = &row[..row.len() - after.len()];
    let from_last_code = so_far.rfind('\x1b').map_or("", |start| &so_far[start..]);
    let code = from_last_code.split_inclusive('m').next().unwrap_or_default();
    format!("{before}{RESET}{REVERSE}{cell}{RESET}{code}{after}")
}
