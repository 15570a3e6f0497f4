//! Reading the facts of a board out of the lines that a program printed after a move.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::exercises::pattern;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Counters {
    pub lives: i64,
    pub treasures: i64,
    pub moves: i64,
}

/// Where each part of the first board is, as an index into the lines. Any may be missing.
pub struct Board<'a> {
    lines: &'a [String],
    /// The lines before this one are the summary of the set-up.
    start: usize,
    pub symbol: Option<usize>,
    pub path: Option<usize>,
    pub major_ruler: Option<usize>,
    pub minor_ruler: Option<usize>,
    pub counters_line: Option<usize>,
    pub counters: Option<Counters>,
}

/// How many of these lines are the summary. It ends with the banner that says "Get ready".
pub fn summary_length(lines: &[String]) -> usize {
    let Some(banner) = lines.iter().rposition(|line| line.to_lowercase().contains("ready")) else {
        return 0;
    };
    let is_underlined = lines.get(banner + 1).is_some_and(|line| line.contains("===="));
    if is_underlined { banner + 2 } else { banner + 1 }
}

impl<'a> Board<'a> {
    /// Reads the lines from `start` on. `symbol` is the player's.
    pub fn read(lines: &'a [String], start: usize, symbol: &str) -> Self {
        let trimmed = |index: usize| lines[index].trim();
        let all = start..lines.len();
        let major_ruler = all.clone().find(|&index| is_major_ruler(trimmed(index)));
        let minor_ruler = all.clone().find(|&index| is_minor_ruler(trimmed(index)));

        let first_ruler = major_ruler.or(minor_ruler);
        let above_rulers = start..first_ruler.unwrap_or(start);
        let path = above_rulers
            .clone()
            .rfind(|&index| is_path(trimmed(index)))
            .or_else(|| {
                above_rulers.clone().next_back().filter(|&index| is_one_word(trimmed(index)))
            })
            .or_else(|| all.clone().find(|&index| is_path(trimmed(index))));

        // A lone digit is more likely a debugging line than a wrong symbol.
        let is_lone = |line: &str| line.chars().count() == 1 && line.parse::<u8>().is_err();
        let above_path = start..path.or(first_ruler).unwrap_or(start);
        let symbol = above_path
            .clone()
            .rfind(|&index| trimmed(index) == symbol)
            .or_else(|| above_path.clone().rfind(|&index| is_lone(trimmed(index))));

        let found = read_counters(lines, start, first_ruler.or(path));
        let (counters_line, counters) = found.unzip();
        Self { lines, start, symbol, path, major_ruler, minor_ruler, counters_line, counters }
    }

    pub fn is_missing(&self) -> bool {
        self.major_ruler.is_none() && self.minor_ruler.is_none() && self.counters.is_none()
    }

    /// A line without its margins, or nothing if it is missing.
    pub fn row(&self, index: Option<usize>) -> &str {
        index.map_or("", |index| self.lines[index].trim())
    }

    /// The position that the symbol stands over, counted from 1.
    pub fn symbol_position(&self) -> Option<i64> {
        let symbol = &self.lines[self.symbol?];
        let path = &self.lines[self.path.or(self.major_ruler)?];
        Some(indent(symbol) - indent(path) + 1)
    }

    /// The board's lines, from the symbol to the bottom of the box around the counters.
    fn span(&self) -> Range<usize> {
        let parts =
            [self.symbol, self.path, self.major_ruler, self.minor_ruler, self.counters_line];
        let Some(first) = parts.into_iter().flatten().min() else { return 0..0 };
        let last = parts.into_iter().flatten().max().unwrap_or(first);
        let below = (last + 1..self.lines.len()).find(|&index| !self.row(Some(index)).is_empty());
        let bottom = below.filter(|&index| self.lines[index].contains("---"));
        first..bottom.unwrap_or(last) + 1
    }

    /// The lines among the board's that are neither the symbol, the path nor a ruler.
    pub fn frame(&self) -> Vec<(usize, &'a str)> {
        let rows = [self.symbol, self.path, self.major_ruler, self.minor_ruler];
        let others = self.span().filter(|&index| !rows.contains(&Some(index)));
        others.map(|index| (index, self.lines[index].as_str())).collect()
    }

    /// The lines before and after the board that are not blank.
    pub fn messages(&self) -> Vec<(usize, &'a str)> {
        let span = self.span();
        let outside = (self.start..self.lines.len()).filter(|index| !span.contains(index));
        let lines = outside.map(|index| (index, self.lines[index].trim()));
        lines.filter(|(_, line)| !line.is_empty()).collect()
    }
}

pub fn is_major_ruler(line: &str) -> bool {
    line.contains("||||")
}

fn is_minor_ruler(line: &str) -> bool {
    line.bytes().take_while(u8::is_ascii_digit).count() >= 8
}

/// A path is mostly made of its marks. So is the box around the counters, which starts with `+`.
fn is_path(line: &str) -> bool {
    let marks = line.chars().filter(|&c| "-.!$&".contains(c)).count();
    marks >= 5 && 2 * marks > line.len() && !line.starts_with(['+', '['])
}

/// A path that has the wrong marks is still one long word.
fn is_one_word(line: &str) -> bool {
    line.len() >= 5 && !line.contains(' ')
}

fn indent(line: &str) -> i64 {
    let mut column = 0;
    for c in line.chars().take_while(|c| c.is_whitespace()) {
        column = if c == '\t' { column / 8 * 8 + 8 } else { column + 1 };
    }
    column
}

/// Finds three numbers between bars, as in the handout, or else three labelled ones under a row of
/// the board. Gives the line on which they end.
fn read_counters(lines: &[String], start: usize, row: Option<usize>) -> Option<(usize, Counters)> {
    static BARRED: LazyLock<Regex> =
        LazyLock::new(|| pattern(r": *(-?[0-9]+) *\|[^:\n]*: *(-?[0-9]+) *\|[^:\n]*: *(-?[0-9]+)"));
    static LABELLED: LazyLock<Regex> = LazyLock::new(|| {
        let number = "[^0-9]*?(-?[0-9]+)";
        pattern(&format!("li[fv]e{number}[^0-9]*?tre{number}[^0-9]*?mov{number}"))
    });
    let from = row.unwrap_or(start);
    let text = lines[from..].concat();
    let found = match BARRED.captures(&text) {
        Some(found) => found,
        None if row.is_some() => LABELLED.captures(&text)?,
        None => return None,
    };
    let number = |group: usize| found[group].parse::<i32>().ok().map(i64::from);
    let counters = Counters { lives: number(1)?, treasures: number(2)?, moves: number(3)? };
    let line = from + text[..found.get(0)?.end()].matches('\n').count();
    Some((line, counters))
}
