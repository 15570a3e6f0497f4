//! Writing for people: lines, wrapped prose, colour and tables. Lines end in LF here.

mod cells;
pub mod columns;
mod english;
mod ink;
pub mod invisible;

use std::fmt::{Display, Write};

use unicode_width::UnicodeWidthStr;

pub use self::cells::{Cells, Shape};
pub use self::english::{
    ago, capitalised, clock, count, list, list_with_and, ordinal, plural, time,
};
pub use self::ink::{Ink, Inked, Style};

/// The size of the terminal that every screen is made for.
pub const WIDTH: usize = 80;
pub const HEIGHT: usize = 24;
/// A live board shares its window with news, the status and the prompt.
const ROWS_AROUND_BOARD: usize = 5;

/// The size of a terminal that has said what it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub columns: usize,
    pub rows: usize,
}

impl Window {
    /// `None` for a size of 0, which means that there is no terminal. A size that nothing could be
    /// drawn in, or that no screen has, is taken as the nearest that works.
    pub fn new(columns: usize, rows: usize) -> Option<Self> {
        let window = Self { columns: columns.clamp(10, 1000), rows: rows.clamp(2, 200) };
        (columns > 0 && rows > 0).then_some(window)
    }
}

/// A column's heading, and the side that its cells keep to.
#[derive(Clone, Copy)]
pub enum Column<'a> {
    Left(&'a str),
    Right(&'a str),
}

impl Column<'_> {
    fn heading(&self) -> &str {
        let (Self::Left(heading) | Self::Right(heading)) = self;
        heading
    }
}

pub struct Text<'a> {
    out: &'a mut String,
    style: Style,
    width: usize,
    /// Only a live screen's is known.
    height: Option<usize>,
    is_for_watcher: bool,
    is_redraw: bool,
    cells: Option<Cells>,
}

impl<'a> Text<'a> {
    pub fn new(out: &'a mut String, style: Style, width: usize) -> Self {
        // Most messages take a line or two, which are written in many small pieces.
        out.reserve(2 * WIDTH);
        Self {
            out,
            style,
            width,
            height: None,
            is_for_watcher: false,
            is_redraw: false,
            cells: None,
        }
    }

    pub fn in_window(self, window: Option<Window>) -> Self {
        Self { height: window.filter(|_| self.is_live()).map(|window| window.rows), ..self }
    }

    /// Whether a board of this many rows fits. One that does not should leave out its frame.
    pub fn has_room_for(&self, rows: usize) -> bool {
        self.height.is_none_or(|height| rows + ROWS_AROUND_BOARD <= height)
    }

    pub fn for_watcher(self, is_for_watcher: bool) -> Self {
        Self { is_for_watcher, ..self }
    }

    /// Whether the reader is watching the player whom the message was made for.
    pub fn is_for_watcher(&self) -> bool {
        self.is_for_watcher
    }

    pub fn for_redraw(self, is_redraw: bool) -> Self {
        Self { is_redraw, ..self }
    }

    /// Whether a board is being printed again, only because it has scrolled out of view.
    pub fn is_redraw(&self) -> bool {
        self.is_redraw
    }

    pub fn is_live(&self) -> bool {
        self.style == Style::Live
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// Notes that a board's first cell is written next, and how wide each is.
    pub fn begin_cells(&mut self, shape: Shape, width: usize) {
        if self.is_live() {
            let row = self.out.matches('\n').count();
            let before = self.out.rsplit('\n').next().unwrap_or_default();
            let corner = (row, columns::width(before));
            self.cells = Some(Cells { shape, width, corner, latest: None });
        }
    }

    /// Notes the cell of the reader's latest move, once the cells have begun.
    pub fn note_latest_move(&mut self, cell: impl FnOnce() -> Option<usize>) {
        if let Some(cells) = &mut self.cells {
            cells.latest = cell();
        }
    }

    pub fn cells(&self) -> Option<Cells> {
        self.cells
    }

    pub fn in_words(&self) -> bool {
        self.style == Style::Words
    }

    pub fn ink<T: Display>(&self, ink: impl Into<Option<Ink>>, part: T) -> Inked<T> {
        Inked(ink.into().filter(|_| self.style.has_color()), part)
    }

    pub fn put(&mut self, part: impl Display) {
        // Writing to a String cannot fail.
        let _ = write!(self.out, "{part}");
    }

    /// As [`Text::put`], without the cost of formatting.
    pub fn put_str(&mut self, part: &str) {
        self.out.push_str(part);
    }

    /// A piece of a map or a path, which is drawn with every move.
    pub fn put_inked(&mut self, ink: Ink, part: &str) {
        if self.style.has_color() {
            self.put(ink.on(part));
        } else {
            self.out.push_str(part);
        }
    }

    pub fn put_char(&mut self, ink: Option<Ink>, c: char) {
        match ink.filter(|_| self.style.has_color()) {
            Some(ink) => self.put(ink.on(c)),
            None => self.out.push(c),
        }
    }

    pub fn put_marks(&mut self, marks: &str, ink: fn(char) -> Option<Ink>) {
        if !self.style.has_color() {
            return self.out.push_str(marks);
        }
        for mark in marks.chars() {
            self.put_char(ink(mark), mark);
        }
    }

    pub fn repeat(&mut self, c: char, times: usize) {
        self.out.extend(std::iter::repeat_n(c, times));
    }

    pub fn line(&mut self, line: impl Display) {
        self.put(line);
        self.end_line();
    }

    pub fn end_line(&mut self) {
        self.out.truncate(self.out.trim_end_matches(' ').len());
        self.out.push('\n');
    }

    pub fn prose(&mut self, prose: impl Display) {
        self.wrap(None, "", prose);
    }

    /// Wraps to the screen, with `hang` before each later line. Colour ends with each line.
    pub fn wrap(&mut self, ink: impl Into<Option<Ink>>, hang: &str, prose: impl Display) {
        let ink = ink.into();
        let prose = prose.to_string();
        let options = textwrap::Options::new(self.width)
            .subsequent_indent(hang)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        for line in textwrap::wrap(&prose, options) {
            self.line(self.ink(ink, line));
        }
    }

    /// As [`Text::wrap`], but a line breaks only between phrases, so none is cut at a bad place.
    pub fn phrases(&mut self, ink: Option<Ink>, hang: &str, phrases: &[String]) {
        let mut line = String::new();
        for phrase in phrases {
            if line.is_empty() {
                line.push_str(phrase);
            } else if line.width() + 1 + phrase.width() <= self.width {
                line = format!("{line} {phrase}");
            } else {
                self.wrap(ink, hang, &line);
                line = format!("{hang}{phrase}");
            }
        }
        self.wrap(ink, hang, &line);
    }

    /// Short facts side by side, each in brackets, on as few lines as will hold them.
    pub fn badges(&mut self, facts: &[(Ink, String)]) {
        let mut used = 0;
        for (ink, fact) in facts {
            let badge = format!("[ {fact} ]");
            if used > 0 && used + badge.width() > self.width {
                self.end_line();
                used = 0;
            }
            self.put(format_args!("{} ", self.ink(*ink, &badge)));
            used += badge.width() + 1;
        }
        self.end_line();
    }

    /// A small picture, with a cheer beside its middle line. It is only decoration, so it is left
    /// out in words.
    pub fn cheer(&mut self, ink: Ink, picture: &[&str], cheer: &str) {
        if self.in_words() {
            return;
        }
        let width = picture.iter().map(|line| line.len()).max().unwrap_or(0);
        let cheer = self.ink(Ink::OnGreen, format!("*** {cheer} ***"));
        if self.is_live() {
            return self.cheer_beside(ink, picture, width, &cheer.to_string());
        }
        for (index, line) in picture.iter().enumerate() {
            self.put(format_args!("  {}", self.ink(ink, line)));
            if index == (picture.len() - 1) / 2 {
                self.repeat(' ', width - line.len() + 4);
                self.put(&cheer);
            }
            self.end_line();
        }
    }

    /// Draws to the right of the last lines, and so pushes none off the screen. If there is no room
    /// for it there, the picture is left out, and the cheer gets a line of its own.
    fn cheer_beside(&mut self, ink: Ink, picture: &[&str], width: usize, cheer: &str) {
        const GAP: usize = 2;
        let last: Vec<&str> = self.out.split_inclusive('\n').rev().take(picture.len()).collect();
        let column = last.iter().map(|line| columns::width(line)).max().unwrap_or(0) + GAP;
        if last.len() < picture.len() || column + width > self.width {
            return self.line(cheer);
        }
        let cheer_fits = column + width + GAP + columns::width(cheer) <= self.width;
        let bytes: usize = last.iter().map(|line| line.len()).sum();
        let lines = self.out.split_off(self.out.len() - bytes);
        for (index, (line, part)) in lines.lines().zip(picture).enumerate() {
            self.put(line);
            self.repeat(' ', column - columns::width(line));
            self.put(ink.on(part));
            self.repeat(' ', width - part.len() + GAP);
            self.line(if cheer_fits && index == (picture.len() - 1) / 2 { cheer } else { "" });
        }
        if !cheer_fits {
            self.line(cheer);
        }
    }

    /// One line of a menu: what to type, and what that does.
    pub fn entry(&mut self, command: &str, does: &str) {
        const COLUMN: usize = 16;
        if self.in_words() {
            return self.prose(format_args!("{command}: {does}."));
        }
        self.put(format_args!("  {}", self.ink(Ink::Cyan, command)));
        if command.len() > COLUMN {
            self.put("\n  ");
            self.repeat(' ', COLUMN);
        }
        self.repeat(' ', COLUMN.saturating_sub(command.len()) + 1);
        self.line(does);
    }

    /// Lines cells up by their width on a terminal. The row numbered `own` is marked as the
    /// reader's.
    pub fn table(&mut self, columns: &[Column<'_>], rows: &[Vec<String>], own: Option<usize>) {
        if self.in_words() {
            for (index, row) in rows.iter().enumerate() {
                let cells = columns.iter().zip(row).filter(|(_, cell)| !cell.is_empty());
                let facts = cells.map(|(column, cell)| format!("{}: {cell}", column.heading()));
                let mark = if own == Some(index) { " That is you." } else { "" };
                self.prose(format_args!("{}.{mark}", facts.collect::<Vec<_>>().join(". ")));
            }
            return;
        }
        let headings: Vec<String> = columns.iter().map(|c| c.heading().to_owned()).collect();
        let widest = |index: usize| {
            let cells = rows.iter().chain([&headings]).map(|row| row[index].width());
            cells.max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..columns.len()).map(widest).collect();
        let mark_width = own.map_or(0, |_| "  <- you".len());
        let roomy_width = widths.iter().map(|width| width + 2).sum::<usize>() + mark_width;
        let is_cramped = self.width < roomy_width;
        let (space, mark) = if is_cramped { (" ", "<") } else { ("  ", "<- you") };
        let lay_out = |row: &[String]| {
            let mut line = String::new();
            for ((column, cell), width) in columns.iter().zip(row).zip(&widths) {
                let gap = " ".repeat(width - cell.width());
                match column {
                    Column::Left(_) => line += &format!("{space}{cell}{gap}"),
                    Column::Right(_) => line += &format!("{space}{gap}{cell}"),
                }
            }
            line
        };
        self.line(self.ink(Ink::Bold, lay_out(&headings).trim_end()));
        for (index, row) in rows.iter().enumerate() {
            if own == Some(index) {
                self.line(self.ink(Ink::Cyan, format_args!("{}{space}{mark}", lay_out(row))));
            } else {
                self.line(lay_out(row));
            }
        }
    }

    /// Sets short items in columns, on at most `max_lines` lines. Returns how many it has shown.
    pub fn columns(&mut self, items: &[String], max_lines: usize) -> usize {
        let mut rows = column_rows(items);
        rows.truncate(max_lines);
        let shown = rows.iter().map(|row| row.len()).sum();
        if self.in_words() {
            self.prose(format_args!("{}.", items[..shown].join("; ")));
            return shown;
        }
        let width = column_width(items);
        for row in rows {
            for item in row {
                // An unusually wide item takes several columns, so that it does not widen them all.
                self.put(format_args!("  {item}"));
                let used = item.width() + 2;
                self.repeat(' ', used.next_multiple_of(width) - used);
            }
            self.end_line();
        }
        shown
    }
}

/// The width of a column, with its gap: enough for all but the widest tenth of the items.
fn column_width(items: &[String]) -> usize {
    let mut widths: Vec<usize> = items.iter().map(|item| item.width() + 2).collect();
    widths.sort_unstable();
    widths.truncate(widths.len() - widths.len() / 10);
    widths.last().copied().unwrap_or(WIDTH)
}

fn column_rows(items: &[String]) -> Vec<&[String]> {
    let width = column_width(items);
    let mut rows = Vec::new();
    let mut start = 0;
    let mut used = 0;
    for (index, item) in items.iter().enumerate() {
        let needed = (item.width() + 2).next_multiple_of(width);
        if index > start && used + needed > WIDTH {
            rows.push(&items[start..index]);
            start = index;
            used = 0;
        }
        used += needed;
    }
    if start < items.len() {
        rows.push(&items[start..]);
    }
    rows
}

/// How many lines [`Text::columns`] needs for these items.
pub fn lines_for_columns(items: &[String]) -> usize {
    column_rows(items).len()
}

/// Text that is cut to a width, if need be. It loses its middle, since namesakes differ at the end.
pub fn shortened(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let cuts = || text.char_indices().map(|(at, _)| at);
    let tail = cuts().find(|&at| text[at..].width() <= width / 4).unwrap_or(text.len());
    let head = cuts()
        .rfind(|&at| text[..at].width() + "..".len() + text[tail..].width() <= width)
        .unwrap_or(0);
    format!("{}..{}", &text[..head], &text[tail..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(style: Style, write: impl FnOnce(&mut Text<'_>)) -> String {
        let mut out = String::new();
        write(&mut Text::new(&mut out, style, WIDTH));
        out
    }

    #[test]
    fn names_in_any_script_line_up() {
        let rows = ["José", "李明", "O'Neil"].map(|name| vec![name.to_owned(), "1".to_owned()]);
        let columns = [Column::Left("Who"), Column::Right("Points")];
        assert_eq!(
            written(Style::Plain, |text| text.table(&columns, &rows, None)),
            "  Who     Points\n  José         1\n  李明         1\n  O'Neil       1\n"
        );
    }

    #[test]
    fn wrapped_colour_is_reset_on_every_line() {
        let out = written(Style::Color, |text| text.wrap(Ink::Red, "  ", "word ".repeat(40)));
        assert_eq!(out.lines().count(), 3);
        assert!(out.lines().all(|line| line.starts_with("\x1b[31;") && line.ends_with("\x1b[0m")));
    }
}
