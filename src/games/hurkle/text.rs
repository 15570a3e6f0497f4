//! What a Hurkle player types and is shown.

use std::cmp::Ordering::{Equal, Greater, Less};

use serde::Serialize;

use super::map::{self, Mark};
use super::rules::{Bearing, Cell, Guess, Search, Settings, par};
use crate::input;
use crate::name::Name;
use crate::protocol::{ErrorCode, Message, Refusal};
use crate::text::{Ink, Text, count, shortened};

/// A narrower window may have only one row for a hint.
const MIN_WIDTH_FOR_WHOLE_HINT: usize = 60;

#[rustfmt::skip]
const HAPPY_HURKLE: [&str; 3] = [
    r"*  \ /  *",
    r"\ (^o^) /",
    r"  (   )",
];

impl Cell {
    /// The move that guesses it.
    pub fn typed(self) -> String {
        format!("{} {}", self.row, self.column)
    }
}

/// Reads a row and a column. Whether they are on the grid is for the rules to say.
pub fn parse_cell(line: &str, rules: &Settings) -> Result<Cell, Refusal> {
    let line = input::after_words(line, &["guess", "try", "hide", "at"]).to_lowercase();
    let inner = line.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(&line);
    let parts: Vec<&str> = inner.split([' ', ',', ';']).filter(|part| !part.is_empty()).collect();
    let is_number = |part: &str| {
        let digits = part.strip_prefix('-').unwrap_or(part);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let one_digit_each = rules.rows.max(rules.columns) <= 10;
    let pair = match parts[..] {
        [row, column] | ["row", row, "column" | "col", column] => Some((row, column)),
        [both] if one_digit_each && both.len() == 2 => both.split_at_checked(1),
        _ => None,
    };
    let Some((row, column)) = pair.filter(|(row, column)| is_number(row) && is_number(column))
    else {
        let example = Cell { row: rules.rows / 4, column: rules.columns * 3 / 4 }.typed();
        let message = format!("Type a row and then a column, like {example}.");
        return Err(Refusal::new(ErrorCode::Unreadable, message));
    };
    match (input::number(row), input::number(column)) {
        (Some(row), Some(column)) => Ok(Cell { row, column }),
        _ => Err(off_the_grid(rules)),
    }
}

/// Reads a guess. A hiding place that arrives after the time to hide must not use one up.
pub fn parse_guess(line: &str, rules: &Settings) -> Result<Cell, Refusal> {
    if input::after_words(line, &["hide"]) != line {
        let why = "This is no time to hide a Hurkle. That did not use a guess.";
        return Err(Refusal::new(ErrorCode::NotAllowed, why));
    }
    parse_cell(line, rules)
}

pub fn off_the_grid(rules: &Settings) -> Refusal {
    let row = rules.rows - 1;
    let column = rules.columns - 1;
    let message =
        format!("That is off the map. Rows go from 0 to {row}, columns from 0 to {column}.");
    Refusal::new(ErrorCode::OutOfRange, message)
}

/// "1,000,000".
pub fn with_commas(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

/// A hint's word, and its mark on the map. A guess that hits has no word.
pub fn compass(bearing: Bearing) -> (Option<&'static str>, &'static str) {
    match (bearing.row, bearing.column) {
        (Less, Equal) => (Some("north"), "N"),
        (Less, Greater) => (Some("northeast"), "NE"),
        (Equal, Greater) => (Some("east"), "E"),
        (Greater, Greater) => (Some("southeast"), "SE"),
        (Greater, Equal) => (Some("south"), "S"),
        (Greater, Less) => (Some("southwest"), "SW"),
        (Equal, Less) => (Some("west"), "W"),
        (Less, Less) => (Some("northwest"), "NW"),
        (Equal, Equal) => (None, "H"),
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Miss {
    #[serde(flatten)]
    cell: Cell,
    direction: &'static str,
    #[serde(skip)]
    label: &'static str,
    /// False for another player's guess on a shared board.
    own: bool,
}

impl Miss {
    fn ink(&self) -> Ink {
        if self.own { Ink::Cyan } else { Ink::Magenta }
    }

    fn highlight(&self) -> Ink {
        if self.own { Ink::OnCyan } else { Ink::OnMagenta }
    }
}

/// A miss whose hint the reader is not told.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SealedMiss {
    #[serde(flatten)]
    cell: Cell,
    /// Who made it, from 0.
    seat: usize,
    /// It is true only for a watcher, whose player made it.
    own: bool,
}

impl SealedMiss {
    fn mark(&self) -> (Ink, &'static str) {
        if self.own { (Ink::Cyan, "o") } else { (Ink::Magenta, "x") }
    }
}

/// Which hints a reader is told.
#[derive(Clone, Copy)]
pub enum Told {
    /// The board is over.
    All,
    AsSeeker,
    /// They could pass a hint on, so they get none that is private.
    AsWatcher,
}

impl Told {
    pub fn includes(self, search: &Search, seeker: usize, guess: &Guess) -> bool {
        match self {
            Self::All => true,
            Self::AsSeeker => search.tells(seeker, guess),
            Self::AsWatcher => !search.has_private_hints,
        }
    }
}

/// The grid and the guesses so far.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Grid {
    rows: usize,
    columns: usize,
    guesses: Vec<Miss>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rival_guesses: Vec<SealedMiss>,
}

impl Grid {
    pub fn empty(&Settings { rows, columns, .. }: &Settings) -> Self {
        Self { rows, columns, guesses: Vec::new(), rival_guesses: Vec::new() }
    }

    fn of(search: &Search, seeker: usize, told: Told) -> Self {
        let mut grid = Self::empty(&search.rules);
        for guess @ &Guess { seeker: seat, cell } in &search.guesses {
            let (Some(direction), label) = compass(cell.bearing_to(search.hurkle)) else {
                continue;
            };
            let own = seat == seeker;
            if told.includes(search, seeker, guess) {
                grid.guesses.push(Miss { cell, direction, label, own });
            } else {
                grid.rival_guesses.push(SealedMiss { cell, seat, own });
            }
        }
        grid
    }

    fn mark(&self, cell: Cell) -> Mark {
        let Some(miss) = self.guesses.iter().rfind(|miss| miss.cell == cell) else {
            return self.rival_guesses.iter().rfind(|miss| miss.cell == cell).map(SealedMiss::mark);
        };
        let is_latest = self.guesses.last().is_some_and(|latest| latest.cell == cell);
        Some((if is_latest { miss.highlight() } else { miss.ink() }, miss.label))
    }

    fn is_drawn(&self, text: &Text<'_>) -> bool {
        !text.in_words() && map::fits(text, self.rows, self.columns)
    }

    /// The latest hints in order, as many as fit beside the map, and what its other marks mean.
    fn notes(&self) -> Vec<(Ink, String)> {
        let mut key = Vec::new();
        for (own, meaning) in [(true, "this player's guess"), (false, "a rival's guess")] {
            let is_in_view = |miss: &&SealedMiss| {
                self.mark(miss.cell).is_some_and(|(_, mark)| mark == miss.mark().1)
            };
            let mut in_view = self.rival_guesses.iter().filter(is_in_view);
            if let Some(miss) = in_view.find(|miss| miss.own == own) {
                let (ink, mark) = miss.mark();
                key.push((ink, format!("{mark} is {meaning}")));
            }
        }
        if self.guesses.is_empty() {
            return key;
        }
        let mut notes = vec![(Ink::Bold, "Hints".to_owned())];
        let first = self.guesses.len().saturating_sub(self.rows.saturating_sub(key.len()).max(1));
        for miss in &self.guesses[first..] {
            let Cell { row, column } = miss.cell;
            let whose = if miss.own { "" } else { " (rival)" };
            notes.push((miss.ink(), format!("From {row} {column}, go {}{whose}", miss.direction)));
        }
        notes.extend(key);
        notes
    }

    pub fn write(&self, text: &mut Text<'_>) {
        if self.is_drawn(text) {
            map::narrow(text, self.rows, self.columns, |cell| self.mark(cell), &self.notes());
            return text.note_latest_move(|| self.latest_move());
        }
        let (row, column) = (self.rows - 1, self.columns - 1);
        if text.is_live() {
            text.end_line();
            let sides = [
                format!("Rows 0 (north) to {row} (south),"),
                format!("columns 0 (west) to {column} (east)"),
            ];
            text.phrases(Some(Ink::Green), "", &sides);
        } else {
            text.prose(format_args!(
                "Rows go from 0 in the north to {row} in the south, and columns from 0 in the west \
                 to {column} in the east."
            ));
        }
        self.list_guesses(text);
    }

    fn latest_move(&self) -> Option<usize> {
        let Cell { row, column } = self.guesses.iter().rfind(|miss| miss.own)?.cell;
        Some(row * self.columns + column)
    }

    fn list_guesses(&self, text: &mut Text<'_>) {
        for Miss { cell: Cell { row, column }, direction, .. } in &self.guesses {
            let direction = text.ink(Ink::Cyan, direction);
            text.line(format_args!("From row {row}, column {column}, go {direction}."));
        }
        for SealedMiss { cell: Cell { row, column }, own, .. } in &self.rival_guesses {
            let who = if *own { "This player" } else { "A rival" };
            text.line(format_args!("{who} tried row {row}, column {column}."));
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "board")]
pub struct View {
    game: &'static str,
    #[serde(flatten)]
    grid: Grid,
    guesses_left: usize,
    par: usize,
    #[serde(skip)]
    drawing: Drawing,
}

/// How much of a board a person is shown.
#[derive(Clone, Copy)]
pub enum Drawing {
    /// The handout's map, which takes the whole screen.
    Opening,
    /// The narrow map, or the hints in words.
    Whole,
    /// The narrow map, or nothing: in words, every hint after every guess would drown the news.
    Again,
}

impl View {
    pub fn of(search: &Search, seeker: usize, told: Told, drawing: Drawing) -> Self {
        Self {
            game: super::ABOUT.id,
            grid: Grid::of(search, seeker, told),
            guesses_left: search.guesses_left(seeker),
            drawing,
            par: par(&search.rules),
        }
    }
}

impl Message for View {
    fn write(&self, text: &mut Text<'_>) {
        let grid = &self.grid;
        match self.drawing {
            _ if text.is_live() || text.is_redraw() => grid.write(text),
            Drawing::Opening if grid.is_drawn(text) => map::opening(text, grid.rows, grid.columns),
            Drawing::Again if !grid.is_drawn(text) => {}
            _ => grid.write(text),
        }
    }

    fn is_board(&self) -> bool {
        true
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "hint")]
pub struct Hint {
    pub player: Name,
    #[serde(flatten)]
    pub cell: Cell,
    pub direction: &'static str,
    pub guesses_left: usize,
    #[serde(skip)]
    pub own: bool,
}

impl Message for Hint {
    fn write(&self, text: &mut Text<'_>) {
        let Cell { row, column } = self.cell;
        let ink = if self.own { Ink::OnCyan } else { Ink::OnMagenta };
        let direction = text.ink(ink, self.direction);
        let toward =
            if text.width() < MIN_WIDTH_FOR_WHOLE_HINT { "Go" } else { "The Hurkle is to the" };
        if self.own && !text.is_for_watcher() {
            text.line(format_args!("Not at {row} {column}. {toward} {direction}."));
        } else {
            let player = shortened(self.player.as_str(), 24);
            text.line(format_args!("{player} tried {row} {column}. {toward} {direction}."));
        }
    }
}

/// Another player's miss, whose hint is private.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "rival_guess")]
pub struct RivalGuess {
    pub player: Name,
    #[serde(flatten)]
    pub cell: Cell,
}

impl Message for RivalGuess {
    fn write(&self, text: &mut Text<'_>) {
        let Cell { row, column } = self.cell;
        let player = shortened(self.player.as_str(), 24);
        text.wrap(Ink::Magenta, "", format_args!("{player} tried {row} {column}, and missed."));
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reveal {
    /// By the reader.
    found: bool,
    /// The seat, from 0, of a rival who found it on a shared board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    finder: Option<usize>,
    #[serde(flatten)]
    hurkle: Cell,
    #[serde(flatten)]
    grid: Grid,
    guesses_made: usize,
    par: usize,
    /// Not when the board was shared, since any find then scores the same.
    #[serde(skip)]
    par_counts: bool,
}

impl Reveal {
    pub fn of(search: &Search, seeker: usize) -> Self {
        Self {
            found: search.finder() == Some(seeker),
            finder: search.finder().filter(|&finder| finder != seeker),
            hurkle: search.hurkle,
            grid: Grid::of(search, seeker, Told::All),
            guesses_made: search.guesses_made(seeker),
            par: par(&search.rules),
            par_counts: search.seekers == 1,
        }
    }
}

impl Message for Reveal {
    fn write(&self, text: &mut Text<'_>) {
        if self.grid.is_drawn(text) {
            text.end_line();
            let mark = |cell: Cell| {
                if cell == self.hurkle {
                    return Some((Ink::OnYellow, "H"));
                }
                let miss = self.grid.guesses.iter().rfind(|miss| miss.cell == cell)?;
                Some((miss.ink(), miss.label))
            };
            map::narrow(text, self.grid.rows, self.grid.columns, mark, &self.grid.notes());
        } else if !text.in_words() {
            text.end_line();
            self.grid.list_guesses(text);
        }
        let place = format!("row {}, column {}", self.hurkle.row, self.hurkle.column);
        if self.found && !text.is_for_watcher() {
            let guesses = count(self.guesses_made, "guess");
            let mut news = vec![format!("You found the Hurkle at {place}, in {guesses}!")];
            if self.par_counts {
                news.push(format!("Par (the target) is {}.", self.par));
            }
            text.cheer(Ink::Green, &HAPPY_HURKLE, "FOUND IT!");
            text.phrases(Some(Ink::Green), "", &news);
        } else {
            text.wrap(Ink::Yellow, "", format_args!("The Hurkle was hiding at {place}."));
        }
    }
}
