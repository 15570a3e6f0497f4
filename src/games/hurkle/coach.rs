//! `replay` for Hurkle: each guess, beside what halving would have done.

use serde::Serialize;

use super::halving::{self, Region, Span};
use super::map;
use super::rules::{Cell, Search, Settings, par};
use super::text::{compass, with_commas};
use crate::protocol::Message;
use crate::text::Column::{Left, Right};
use crate::text::{Ink, Text, WIDTH};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "replay")]
pub struct Replay {
    game: &'static str,
    rows: usize,
    columns: usize,
    #[serde(flatten)]
    hurkle: Cell,
    steps: Vec<Step>,
    par: usize,
    /// Whether the reader did as well as halving.
    careful: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Step {
    #[serde(flatten)]
    guess: Cell,
    /// False for another player's guess on a shared board.
    own: bool,
    /// `None` for the guess that hit.
    direction: Option<&'static str>,
    possible: u64,
    region: Region,
    halving: Cell,
    halved: bool,
    ruled_out: bool,
}

impl Replay {
    pub fn of(search: &Search, seeker: usize) -> Self {
        let steps = halving::steps(search).map(|(guess, region)| Step {
            guess: guess.cell,
            own: guess.seeker == seeker,
            direction: compass(guess.cell.bearing_to(search.hurkle)).0,
            possible: region.cells(),
            region,
            halving: region.middle(),
            halved: region.is_halved_by(guess.cell),
            ruled_out: !region.contains(guess.cell),
        });
        let Settings { rows, columns, .. } = search.rules;
        Self {
            game: super::ABOUT.id,
            rows,
            columns,
            hurkle: search.hurkle,
            steps: steps.collect(),
            par: par(&search.rules),
            careful: halving::is_careful(search, seeker),
        }
    }

    /// Draws a small map for each step, side by side.
    fn draw(&self, text: &mut Text<'_>) {
        let margin = (self.rows - 1).to_string().len();
        let map_width = |cell_width: usize| (cell_width * self.columns).max("Guess 99 ".len()) + 2;
        let room = text.width().min(WIDTH);
        let abreast = |cell_width: usize| (room + cell_width - margin) / map_width(cell_width);
        // Cells are spaced out only if every map still fits in one band.
        let cell_width = if self.steps.len() <= abreast(2) { 2 } else { 1 };
        let width = map_width(cell_width);
        let abreast = abreast(cell_width);
        let across = |text: &mut Text<'_>, mark: &dyn Fn(usize) -> (Option<Ink>, char)| {
            for (column, (ink, mark)) in (0..self.columns).map(mark).enumerate() {
                text.repeat(' ', if column == 0 { 1 } else { cell_width - 1 });
                text.put_char(ink, mark);
            }
            text.repeat(' ', width + cell_width - 2 - cell_width * self.columns);
        };
        for (band, steps) in self.steps.chunks(abreast).enumerate() {
            text.repeat(' ', margin);
            for index in 0..steps.len() {
                text.put(format_args!(" Guess {:<1$}", band * abreast + index + 1, width - 7));
            }
            text.end_line();
            text.repeat(' ', margin);
            for _ in steps {
                across(text, &|column| (None, char::from(b'0' + (column % 10) as u8)));
            }
            text.end_line();
            for row in 0..self.rows {
                text.put(format_args!("{row:>margin$}"));
                for step in steps {
                    across(text, &|column| step.mark(Cell { row, column }));
                }
                text.end_line();
            }
        }
        text.line("X the guess    + the middle (best guess)    o still possible    . ruled out");
    }

    /// The steps on a grid that is too large to draw, one to a row.
    fn tabulate(&self, text: &mut Text<'_>) {
        // Past this, the numbers are too long to leave room for the rows and columns.
        let has_spans = self.rows.max(self.columns) <= 1000;
        let mut columns = vec![Right("#"), Right("Possible")];
        if has_spans {
            columns.extend([Left("Rows"), Left("Columns")]);
        }
        columns.extend([Left("Guess"), Left("Hint"), Left("Middle"), Left("")]);

        let span = |Span { first, last }: Span| format!("{first}-{last}");
        let mut rows = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            let whose = if step.own { "" } else { "*" };
            let mut row = vec![format!("{whose}{}", index + 1), with_commas(step.possible)];
            if has_spans {
                row.extend([span(step.region.rows), span(step.region.columns)]);
            }
            let remark = if step.ruled_out {
                "ruled out!"
            } else if step.halved {
                "good"
            } else {
                ""
            };
            row.push(step.guess.typed());
            row.push(step.direction.unwrap_or("found it").to_owned());
            row.push(step.halving.typed());
            row.push(remark.to_owned());
            rows.push(row);
        }
        let rivals = if self.steps.iter().all(|step| step.own) { "" } else { " * is a rival's." };
        text.line(format_args!(
            "The best guess is the middle of the cells still possible.{rivals}"
        ));
        text.table(&columns, &rows, None);
    }
}

impl Step {
    fn mark(&self, cell: Cell) -> (Option<Ink>, char) {
        if cell == self.guess {
            (Some(if self.ruled_out { Ink::Red } else { Ink::Yellow }), 'X')
        } else if cell == self.halving && !self.halved {
            (Some(Ink::Green), '+')
        } else if self.region.contains(cell) {
            (Some(Ink::Cyan), 'o')
        } else {
            (Some(Ink::Faint), '.')
        }
    }

    /// Without a map, it also says which rows and columns were still possible.
    fn explain(&self, number: usize, has_map: bool, text: &mut Text<'_>) {
        let Region { rows, columns } = self.region;
        let noun = if self.possible == 1 { "cell" } else { "cells" };
        let mut possible = format!("{} {noun} possible", with_commas(self.possible));
        if !has_map {
            let span = |noun: &str, Span { first, last }: Span| {
                if first == last {
                    format!("{noun} {first}")
                } else {
                    format!("{noun}s {first} to {last}")
                }
            };
            possible += &format!(", in {} and {}", span("row", rows), span("column", columns));
        }
        let who = if self.own { "You" } else { "A rival" };
        let Cell { row, column } = self.guess;
        let hint = self.direction.unwrap_or("found it");
        let mut sentences =
            vec![format!("{number}. {possible}."), format!("{who} tried {row} {column}: {hint}.")];
        if self.ruled_out {
            sentences.push("Earlier hints had ruled that out!".to_owned());
        }
        sentences.push(if !self.halved {
            format!("Best was the middle one, {} {}.", self.halving.row, self.halving.column)
        } else if self.possible == 1 {
            "The only cell left.".to_owned()
        } else {
            "Good: that is the middle one!".to_owned()
        });
        let ink = self.ruled_out.then_some(Ink::Red);
        text.phrases(ink, if number < 10 { "   " } else { "    " }, &sentences);
    }
}

impl Message for Replay {
    fn write(&self, text: &mut Text<'_>) {
        let has_map = !text.in_words() && map::fits(text, self.rows, self.columns);
        if has_map && !self.steps.is_empty() {
            self.draw(text);
        }
        if has_map || text.in_words() {
            for (index, step) in self.steps.iter().enumerate() {
                step.explain(index + 1, has_map, text);
            }
        } else if !self.steps.is_empty() {
            self.tabulate(text);
        }
        let Cell { row, column } = self.hurkle;
        text.line(format_args!("The Hurkle was at row {row}, column {column}."));
        if self.careful {
            text.line("A careful board: as good as halving.");
        } else {
            let par = self.par;
            text.line(format_args!(
                "Not a careful board: find it by guess {par}, and ignore no hint."
            ));
        }
    }
}
