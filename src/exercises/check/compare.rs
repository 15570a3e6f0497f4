//! Finding the first place where a program's output differs from the script.

use super::script::{Kind, Line};
use crate::exercises::program::excerpt;

/// How many lines, blank ones included, a program may print where its wording is free.
const MAX_FREE_LINES: usize = 10;
/// Free wording must not hide a move too many.
const SIGNS_OF_PLAY: [&str; 3] = ["Next Move", "been here before", "|||||||||1"];
/// This leaves room on an 80-column line for a label and quotation marks.
const MAX_SHOWN: usize = 66;

pub struct Difference {
    /// The line of the script, or the number of its lines if the output goes on past them.
    pub index: usize,
    pub expected: String,
    pub actual: String,
    /// The output is right as far as it goes, but stops too soon.
    pub at_the_end: bool,
}

pub struct Comparison<'a> {
    pub lines: &'a [Line],
    pub output: &'a str,
    /// Otherwise spaces and line breaks count only in the board's four lines.
    pub exact: bool,
}

impl Comparison<'_> {
    pub fn difference(&self) -> Option<Difference> {
        self.from(0, 0).err()
    }

    /// Compares the lines from number `first` on with the output from byte `at` on.
    fn from(&self, first: usize, mut at: usize) -> Result<(), Difference> {
        // The number of the latest line that matched, and where it starts in the output.
        let mut previous: Option<(usize, usize)> = None;
        for (index, line) in self.lines.iter().enumerate().skip(first) {
            if line.kind == Kind::Free {
                return self.after_free_wording(index + 1, at);
            }
            if !self.exact && line.text.trim().is_empty() {
                continue;
            }
            let start = self.skip_spacing(at);
            let is_placed = line.kind == Kind::Text || self.before(start).trim().is_empty();
            let Some(end) = self.end_of(line, start).filter(|_| is_placed) else {
                return Err(self.differ(index, start, previous));
            };
            if let Some((symbol, symbol_start)) = previous {
                self.check_symbol(symbol, symbol_start, start)?;
            }
            (previous, at) = (Some((index, start)), end);
        }
        match self.skip_spacing(at) {
            end if end == self.output.len() => Ok(()),
            extra => Err(self.differ(self.lines.len(), extra, previous)),
        }
    }

    /// Tries skipping each number of lines. If none works, reports the try that got furthest.
    fn after_free_wording(&self, next: usize, at: usize) -> Result<(), Difference> {
        let Err(mut furthest) = self.from(next, at) else { return Ok(()) };
        let mut end = at;
        for free in self.output[at..].split_inclusive('\n').take(MAX_FREE_LINES) {
            if SIGNS_OF_PLAY.iter().any(|sign| free.contains(sign)) {
                break;
            }
            end += free.len();
            let Err(difference) = self.from(next, end) else { return Ok(()) };
            if difference.index > furthest.index {
                furthest = difference;
            }
        }
        Err(furthest)
    }

    fn skip_spacing(&self, at: usize) -> usize {
        if self.exact { at } else { self.output.len() - self.output[at..].trim_start().len() }
    }

    /// The output from the start of its line to byte `at`.
    fn before(&self, at: usize) -> &str {
        self.output[..at].rsplit('\n').next().unwrap_or_default()
    }

    /// Where `line` ends in the output, if it starts at `start`.
    fn end_of(&self, line: &Line, start: usize) -> Option<usize> {
        let mut wanted = line.text.chars().filter(|c| self.exact || !c.is_whitespace());
        wanted.try_fold(start, |at, c| {
            let at = if line.kind == Kind::Text { self.skip_spacing(at) } else { at };
            self.output[at..].starts_with(c).then_some(at + c.len_utf8())
        })
    }

    /// If line `index` is the symbol, checks its place over the path that starts at `path_start`.
    fn check_symbol(
        &self,
        index: usize,
        start: usize,
        path_start: usize,
    ) -> Result<(), Difference> {
        if self.exact || self.lines[index].kind != Kind::Symbol {
            return Ok(());
        }
        let indent = |line: &str| {
            let spacing = line.chars().take_while(|c| c.is_whitespace());
            spacing
                .fold(0, |column: isize, c| if c == '\t' { column / 8 * 8 + 8 } else { column + 1 })
        };
        let (symbol, path) = (&self.lines[index].text, &self.lines[index + 1].text);
        let expected = indent(symbol) - indent(path) + 1;
        let actual = indent(self.before(start)) - indent(self.before(path_start)) + 1;
        let place = |position| match position {
            1.. => format!("{} over position {position}", symbol.trim()),
            _ => format!("{} to the left of the path", symbol.trim()),
        };
        if expected == actual {
            return Ok(());
        }
        Err(Difference {
            index,
            expected: place(expected),
            actual: place(actual),
            at_the_end: false,
        })
    }

    /// Describes a mismatch at line `index`, unless the line before it is what ran on too far.
    fn differ(&self, index: usize, start: usize, previous: Option<(usize, usize)>) -> Difference {
        let overran = previous.filter(|&(line, from)| {
            let ends_a_line = self.lines[line].text.ends_with('\n');
            ends_a_line && start < self.output.len() && !self.output[from..start].contains('\n')
        });
        let (index, start) = overran.unwrap_or((index, start));
        let expected = self.lines.get(index).map(|line| line.text.as_str());
        let actual = self.output[start..].split_inclusive('\n').next();
        // In a long line, the part that differs must stay in view.
        let same = match (expected.map(|line| self.trimmed(line)), actual) {
            (Some(a), Some(b)) => a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count(),
            _ => 0,
        };
        let hidden = if same + 10 > MAX_SHOWN { same - MAX_SHOWN / 2 } else { 0 };
        let show = |line: Option<&str>| {
            let Some(line) = line else { return "the end of the output".to_owned() };
            let dots = if hidden > 0 { "..." } else { "" };
            let rest: String =
                dots.chars().chain(self.trimmed(line).chars().skip(hidden)).collect();
            format!("\"{}\"", excerpt(&rest, MAX_SHOWN))
        };
        let rest = self.trimmed(&self.output[start..]);
        let at_the_end = expected.is_some_and(|line| self.trimmed(line).starts_with(rest));
        Difference { index, expected: show(expected), actual: show(actual), at_the_end }
    }

    fn trimmed<'a>(&self, line: &'a str) -> &'a str {
        if self.exact { line } else { line.trim() }
    }
}
