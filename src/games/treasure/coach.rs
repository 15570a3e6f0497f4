//! `replay` for Treasure Hunt: the whole path, and the odds that the survey gave each dig.

use serde::Serialize;

use super::odds::{self, Choice, Odds};
use super::rules::{Dig, Found, Hunt, Survey};
use super::text::Reveal;
use crate::protocol::Message;
use crate::text::Column::{Left, Right};
use crate::text::{Text, count};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "replay")]
pub struct Replay {
    game: &'static str,
    #[serde(flatten)]
    board: Reveal,
    steps: Vec<Step>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Step {
    position: usize,
    /// False for another player's dig on a shared board.
    own: bool,
    found: Found,
    /// The first and last positions of the dig's group.
    group: [usize; 2],
    survey: Survey,
    /// `None` on a path that its player laid out, which had no survey to judge by.
    odds: Option<Odds>,
    /// A group that would have been a better choice.
    better: Option<Odds>,
}

impl Replay {
    pub fn of(hunt: &Hunt, reader: usize) -> Self {
        let mut steps = Vec::new();
        for Choice { dig, odds, better, survey } in odds::choices(hunt) {
            let Dig { seeker, position, found } = dig;
            let group = hunt.info.group_of(position);
            steps.push(Step {
                position,
                own: seeker == reader,
                found,
                group: [group.start, group.end - 1],
                survey,
                odds,
                better,
            });
        }
        Self { game: super::ABOUT.id, board: Reveal::of(hunt, reader), steps }
    }

    fn write_verdict(&self, text: &mut Text<'_>) {
        let own = self.steps.iter().filter(|step| step.own);
        let digs = own.clone().count();
        let poor = own.filter(|step| step.better.is_some()).count();
        if poor > 0 {
            text.prose(format_args!(
                "For {poor} of your {}, another group was better: it had treasure where yours had \
                 none, or one better chance and no worse one. What each dig found was luck.",
                count(digs, "dig")
            ));
        } else if digs > 0 {
            text.prose(
                "You chose well: no other group ever had better chances than the one you dug in.",
            );
        }
    }
}

fn span([first, last]: [usize; 2]) -> String {
    format!("{first} to {last}")
}

fn percent(chance: f64) -> String {
    format!("{:.0}%", 100.0 * chance)
}

impl Step {
    fn cells(&self, number: usize, in_words: bool) -> Vec<String> {
        let found = match self.found {
            Found::Both if !in_words => "both",
            found => found.words(),
        };
        let who = if self.own { "you" } else { "a rival" };
        let mut cells = vec![number.to_string(), who.to_owned(), self.position.to_string()];
        cells.push(found.to_owned());
        if let Some(Odds { group, treasure, bomb }) = self.odds {
            let better = self.better.map(|Odds { group, treasure, bomb }| {
                let group = span(group);
                let treasure = percent(treasure);
                let bomb = percent(bomb);
                if in_words {
                    format!("{group}, with treasure {treasure} and bomb {bomb}")
                } else {
                    format!("{group} ({treasure}, {bomb})")
                }
            });
            cells.extend([
                span(group),
                percent(treasure),
                percent(bomb),
                better.unwrap_or_default(),
            ]);
        }
        cells
    }
}

impl Message for Replay {
    fn write(&self, text: &mut Text<'_>) {
        self.board.write_path(text);
        let Some(first) = self.steps.first() else { return };
        let mut columns = vec![Right("Dig"), Left("By"), Right("At"), Left("Found")];
        if first.odds.is_some() {
            columns.extend([Left("Group"), Right("Treasure"), Right("Bomb"), Left("Better group")]);
            text.line("\nEach dig, with the chances of a treasure and of a bomb in its group:");
        } else {
            text.line("\nYou laid out this path, so there are no chances to show. Each dig:");
        }
        let rows = self.steps.iter().zip(1..).map(|(step, n)| step.cells(n, text.in_words()));
        let rows: Vec<_> = rows.collect();
        text.table(&columns, &rows, None);
        if first.odds.is_some() {
            self.write_verdict(text);
        }
    }
}
