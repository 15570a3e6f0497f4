//! The rules on the map: what it shows, and that nested loops draw it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::compass::{Mentions, NAMES};
use super::conversation::{Speech, shown};
use crate::exercises::check::report::Fault;
use crate::exercises::pattern;
use crate::text::list_with_and;

const SIDE: usize = 9;
/// This many numbers or lines in order are taken for a map's, although it may be the wrong size.
const MIN_RUN: usize = 6;
/// How many lines above and below the rows may hold the map's other parts, or a compass rose.
const MARGIN: usize = 8;
const MAP_HINT: &str = "Print the column numbers above the grid, each row's number beside it, and \
    North, South, West and East on their sides.";
const LOOPS_HINT: &str = "Use one loop for the rows and, inside it, another that prints each cell \
    of a row.";

/// The first map that a program prints, or as much of one as there is.
pub struct Map<'a> {
    speeches: &'a [Speech],
    /// The lines that are printed together with it.
    lines: Vec<&'a str>,
    /// The index of each row's line, and the row's number.
    rows: Vec<(usize, i32)>,
    /// The index of the line of column numbers, and those numbers.
    columns: Option<(usize, Vec<i32>)>,
    speech: Option<&'a Speech>,
}

impl<'a> Map<'a> {
    pub fn find(speeches: &'a [Speech]) -> Self {
        let read = |speech: &'a Speech| {
            let lines: Vec<&str> = speech.text.lines().collect();
            let mut numbered = lines.iter().enumerate();
            let columns = numbered.find_map(|(index, line)| Some((index, column_numbers(line)?)));
            Self { speeches, rows: rows(&lines), columns, lines, speech: Some(speech) }
        };
        let is_a_map = |map: &Self| {
            let grid = map.lines.iter().filter(|line| is_part_of_a_grid(line));
            map.has_rows() || map.columns.is_some() || grid.count() >= MIN_RUN
        };
        // A banner can look like a grid, so numbers come first.
        let maps: Vec<Self> = speeches.iter().map(read).filter(is_a_map).collect();
        let best = maps.into_iter().min_by_key(|map| (!map.has_rows(), map.columns.is_none()));
        best.unwrap_or(Self { speeches, lines: vec![], rows: vec![], columns: None, speech: None })
    }

    pub fn has_rows(&self) -> bool {
        !self.rows.is_empty()
    }

    pub fn is_numbered_from_the_top(&self) -> Option<bool> {
        Some(self.rows.first()?.1 < self.rows.last()?.1)
    }

    /// The lowest number of a row, or else of a column.
    pub fn first_number(&self) -> Option<i32> {
        let of_columns = || self.columns.as_ref()?.1.first().copied();
        self.rows.iter().map(|(_, number)| *number).min().or_else(of_columns)
    }

    pub fn first_fault(&self) -> Option<Fault> {
        let columns = self.columns.as_ref().map_or(0, |(_, numbers)| numbers.len());
        let problem = if self.speech.is_none() {
            "It shows no map.".to_owned()
        } else if !self.has_rows() {
            "The map's rows are not numbered.".to_owned()
        } else if columns == 0 && !self.has_numbered_cells() {
            "The map's columns are not numbered.".to_owned()
        } else if self.rows.len() != SIDE {
            format!("The map numbers {} rows, and should have {SIDE}.", self.rows.len())
        } else if columns != SIDE && columns != 0 {
            format!("The map numbers {columns} columns, and should have {SIDE}.")
        } else {
            self.compass_problem()?
        };
        Some(Fault::new(problem, MAP_HINT).showing(self.picture()))
    }

    /// Whether each cell shows its own row and column.
    fn has_numbered_cells(&self) -> bool {
        let has_all = |line: &str| ('1'..='8').all(|digit| line.contains(digit));
        self.rows.iter().all(|(index, _)| has_all(self.lines[*index]))
    }

    fn compass_problem(&self) -> Option<String> {
        // For each point, the line and the column of each place where it is named.
        let mut places: [Vec<(usize, usize)>; 4] = Default::default();
        for index in self.span(MARGIN).filter(|&index| is_a_label(self.lines[index])) {
            for word in WORD.find_iter(self.lines[index]) {
                let named = Mentions::of(&word.as_str().to_uppercase()).named();
                for point in (0..NAMES.len()).filter(|&point| named[point]) {
                    places[point].push((index, word.start()));
                }
            }
        }
        let missing: Vec<&str> =
            NAMES.into_iter().zip(&places).filter(|it| it.1.is_empty()).map(|it| it.0).collect();
        if !missing.is_empty() {
            return Some(format!("The map does not show {}.", list_with_and(&missing)));
        }
        match places.each_ref().map(Vec::as_slice) {
            [[north], [south], _, _] if north.0 > south.0 => Some("North is below South.".into()),
            [_, _, [west], [east]] if west.1 > east.1 + SIDE => {
                Some("West is right of East.".into())
            }
            _ => None,
        }
    }

    /// One loop must go round within each row, and another from row to row.
    pub fn without_nested_loops(&self) -> Option<Fault> {
        let is_nested = match self.speech {
            Some(speech) if self.has_rows() => has_nested_rounds(speech, self.span(1)),
            _ => self.speeches.iter().any(|speech| has_nested_rounds(speech, 0..usize::MAX)),
        };
        let problem = match self.speech {
            _ if is_nested => return None,
            Some(_) => "The map's cells are not printed by a loop inside another loop.",
            None => "No map is drawn, by nested loops or otherwise.",
        };
        Some(Fault::new(problem, LOOPS_HINT).showing(self.picture()))
    }

    /// The lines of the rows, and this many more on each side.
    fn span(&self, margin: usize) -> Range<usize> {
        match (self.rows.first(), self.rows.last()) {
            (Some((first, _)), Some((last, _))) => {
                first.saturating_sub(margin)..self.lines.len().min(last + margin + 1)
            }
            _ => 0..self.lines.len(),
        }
    }

    fn picture(&self) -> Vec<String> {
        let opening = self.speeches.first().map_or("", |speech| &speech.text);
        let lines = match self.speech {
            Some(_) => self.lines[self.span(3)].to_vec(),
            None => opening.lines().collect(),
        };
        lines.into_iter().filter(|line| !line.trim().is_empty()).take(25).map(shown).collect()
    }
}

static WORD: LazyLock<Regex> = LazyLock::new(|| pattern("[a-z]+"));
static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern("[0-9]+"));

fn has_nested_rounds(speech: &Speech, lines: Range<usize>) -> bool {
    let mut rounds: BTreeMap<u32, BTreeMap<usize, usize>> = BTreeMap::new();
    for (line, which) in speech.rounds.iter().filter(|(line, _)| lines.contains(line)) {
        *rounds.entry(*which).or_default().entry(*line).or_default() += 1;
    }
    let lines_with = |by_line: &BTreeMap<usize, usize>, least: usize| {
        by_line.values().filter(|&&count| count >= least).count()
    };
    let has_inner = rounds.values().any(|by_line| lines_with(by_line, MIN_RUN) >= MIN_RUN);
    let across_rows = rounds.values().filter(|by_line| lines_with(by_line, 1) >= MIN_RUN);
    has_inner && across_rows.count() >= 2
}

/// The numbers of a line that has nothing but a run of them, as `0 1 2 3 4 5 6 7 8` has.
fn column_numbers(line: &str) -> Option<Vec<i32>> {
    let mut numbers: Vec<&str> = NUMBER.find_iter(line).map(|number| number.as_str()).collect();
    if let [joined] = numbers[..] {
        numbers = joined.split_inclusive(|_| true).collect();
    }
    let numbers: Vec<i32> = numbers.iter().filter_map(|number| number.parse().ok()).collect();
    let is_a_run = numbers.iter().zip(numbers.first().copied()?..).all(|(own, next)| *own == next);
    (is_a_run && numbers.len() >= MIN_RUN).then_some(numbers)
}

/// The longest run of lines whose first numbers go up or down by one.
fn rows(lines: &[&str]) -> Vec<(usize, i32)> {
    let first_number = |line: &str| NUMBER.find(line)?.as_str().parse::<u8>().ok().map(i32::from);
    let numbered = lines
        .iter()
        .enumerate()
        .filter(|(_, line)| column_numbers(line).is_none() && other_words(line).len() <= 1);
    let numbered: Vec<(usize, i32)> =
        numbered.filter_map(|(index, line)| Some((index, first_number(line)?))).collect();
    let runs = [1, -1].map(|step| numbered.chunk_by(move |above, below| below.1 - above.1 == step));
    let longest = runs.into_iter().flatten().max_by_key(|run| run.len());
    longest.filter(|run| run.len() >= MIN_RUN).unwrap_or_default().to_vec()
}

/// The different words of a line that are neither compass points nor what a map is labelled with.
fn other_words(line: &str) -> BTreeSet<&str> {
    static LABEL: LazyLock<Regex> = LazyLock::new(|| {
        let points = "north|south|east|west|[ns][ew]";
        let legend =
            "rows?|col(?:umn)?s?|up|down|left|right|top|bottom|is|at|to|the|and|compass|map";
        pattern(&format!("^(?:.|{points}|{legend})$"))
    });
    WORD.find_iter(line).map(|word| word.as_str()).filter(|word| !LABEL.is_match(word)).collect()
}

/// Whether a line belongs to a map or its legend. A sentence about the hints does not.
fn is_a_label(line: &str) -> bool {
    static LIST: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?:north|south)[- ]?(?:east|west)|\b[ns][ew] ?[,=]"));
    let most = if is_part_of_a_grid(line) { usize::MAX } else { 1 };
    other_words(line).len() <= most && !LIST.is_match(line)
}

/// Whether a line is a row of cells, a border or the column numbers.
pub fn is_part_of_a_grid(line: &str) -> bool {
    let marks: Vec<char> = line.chars().filter(|c| !c.is_whitespace()).collect();
    let repeats = |mark: &char| marks.iter().filter(|other| *other == mark).count();
    let has_cells = marks.iter().take(20).any(|mark| repeats(mark) >= SIDE - 2);
    column_numbers(line).is_some() || (has_cells && other_words(line).len() <= 1)
}
