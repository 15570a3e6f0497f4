//! Hiding a Hurkle for somebody else.

use serde::Serialize;

use super::rules::{Search, Settings};
use super::text::{Grid, off_the_grid, parse_cell};
use crate::games::{Board, Setup};
use crate::protocol::{Ask, Event, Message, Messages, Prompt, Refusal};
use crate::text::Text;

pub struct Hiding(pub Settings);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "hiding")]
pub struct EmptyGrid {
    game: &'static str,
    #[serde(flatten)]
    grid: Grid,
}

impl Message for EmptyGrid {
    fn write(&self, text: &mut Text<'_>) {
        self.grid.write(text);
    }

    fn is_board(&self) -> bool {
        true
    }
}

impl Setup for Hiding {
    fn show(&self, out: &mut Messages) {
        out.push(EmptyGrid { game: super::ABOUT.id, grid: Grid::empty(&self.0) });
    }

    fn prompt(&self) -> Prompt {
        Prompt::new(Ask::Hide, "Hide your Hurkle (row column): ")
    }

    /// There is one question, so there is never an answer to keep.
    fn save(&self) -> String {
        "{}".to_owned()
    }

    fn answer(
        &mut self,
        line: &str,
        out: &mut Messages,
    ) -> Result<Option<Box<dyn Board>>, Refusal> {
        let cell = parse_cell(line, &self.0)?;
        if !cell.is_on(&self.0) {
            return Err(off_the_grid(&self.0));
        }
        let place = format!("Your Hurkle hides at row {}, column {}.", cell.row, cell.column);
        out.notice(Event::Hidden, place);
        Ok(Some(Box::new(Search::new(self.0, cell))))
    }
}
