//! Hiding a Hurkle for somebody else.

use serde::Serialize;

use super::rules::Search;
use super::text::{Grid, off_the_grid, parse_cell};
use crate::config::HurkleRules;
use crate::games::{Board, Setup};
use crate::message::{Message, Prompt, Refusal, Screen};
use crate::text::Text;

pub struct Hiding(pub HurkleRules);

#[derive(Serialize)]
#[serde(tag = "type", rename = "hiding")]
struct EmptyGrid {
    game: &'static str,
    #[serde(flatten)]
    grid: Grid,
}

impl Message for EmptyGrid {
    fn write(&self, text: &mut Text<'_>) {
        self.grid.write(text);
    }
}

impl Setup for Hiding {
    fn show(&self, screen: &mut Screen) {
        screen.show(&EmptyGrid { game: super::ABOUT.id, grid: Grid::empty(&self.0) });
    }

    fn prompt(&self) -> Prompt {
        Prompt::new("hide", "Hide your Hurkle (row column): ")
    }

    fn answer(
        &mut self,
        line: &str,
        screen: &mut Screen,
    ) -> Result<Option<Box<dyn Board>>, Refusal> {
        let cell = parse_cell(line, &self.0)?;
        if !cell.is_on(&self.0) {
            return Err(off_the_grid(&self.0));
        }
        let place = format!("Your Hurkle hides at row {}, column {}.", cell.row, cell.column);
        screen.notice("hidden", place);
        Ok(Some(Box::new(Search::new(self.0, cell))))
    }
}
