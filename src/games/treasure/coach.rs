//! `replay` for Treasure Hunt: the whole path, and what the survey said before each dig.

use serde::Serialize;

use super::rules::{Dig, Found, Hunt, Survey};
use super::text::Reveal;
use crate::protocol::Message;
use crate::text::Column::{Left, Right};
use crate::text::Text;

#[derive(Serialize)]
#[serde(tag = "type", rename = "replay")]
pub struct Replay {
    game: &'static str,
    #[serde(flatten)]
    board: Reveal,
    steps: Vec<Step>,
}

#[derive(Serialize)]
struct Step {
    position: usize,
    /// False for another player's dig on a shared board.
    own: bool,
    found: Found,
    /// The first and last positions of the dig's group.
    group: [usize; 2],
    survey: Survey,
}

impl Replay {
    pub fn of(hunt: &Hunt, reader: usize) -> Self {
        let steps = hunt.surveyed_digs().map(|(Dig { seeker, position, found }, survey)| {
            let group = hunt.info.group_of(position);
            Step {
                position,
                own: seeker == reader,
                found,
                group: [group.start, group.end - 1],
                survey,
            }
        });
        Self { game: super::ABOUT.id, board: Reveal::of(hunt, reader), steps: steps.collect() }
    }
}

impl Message for Replay {
    fn write(&self, text: &mut Text<'_>) {
        self.board.write_path(text);
        if self.steps.is_empty() {
            return;
        }
        text.line("\nEach dig, and what its group still hid just before it:");
        let row = |(index, step): (usize, &Step)| {
            vec![
                (index + 1).to_string(),
                if step.own { "you" } else { "a rival" }.to_owned(),
                step.position.to_string(),
                format!("{} to {}", step.group[0], step.group[1]),
                step.survey.bombs.to_string(),
                step.survey.treasures.to_string(),
                step.found.words().to_owned(),
            ]
        };
        let columns = [
            Right("Dig"),
            Left("By"),
            Right("At"),
            Left("Group"),
            Right("Bombs"),
            Right("Treasures"),
            Left("Found"),
        ];
        text.table(&columns, &self.steps.iter().enumerate().map(row).collect::<Vec<_>>(), None);
    }
}
