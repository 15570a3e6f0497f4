//! Lists of what has been played: a player's history, and past matches.

use serde::Serialize;

use super::class::FoundPlayer;
use super::class::write_by_section;
use super::codes::{Ending, Mode};
use super::ranks::SCREEN_ROWS;
use super::screen::Message;
use crate::ids::{HomeworkId, MatchId, RoomCode};
use crate::name::Name;
use crate::text::Column::{Left, Right};
use crate::text::{Text, count, list, shortened};

/// With its heading and the prompt, a history of this many rows fits 24 lines.
const HISTORY_ROWS: usize = 21;
/// What the other columns of a list of matches leave of 80.
const RESULT_WIDTH: usize = 29;

/// Whom a match was against, and who won it.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MatchResult {
    /// In a match between two.
    pub opponent: Option<Name>,
    /// There is none after a draw, or a challenge that was stopped.
    pub winner: Option<Name>,
    /// Such as "You beat Ben". It is empty if there is nothing to say.
    pub result: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "history")]
pub struct History {
    /// Newest first.
    pub games: Vec<PastGame>,
    /// Only in the teacher's view of a player's history, as `about` and `weeks` are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<Name>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub about: Option<FoundPlayer>,
    /// The latest first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weeks: Option<Vec<WeekTotals>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WeekTotals {
    /// The date of its Monday.
    pub week: String,
    pub boards: u32,
    pub points: u32,
    pub mean_guesses: Option<f64>,
    pub ignored_hints: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PastGame {
    pub game: String,
    pub mode: Mode,
    pub match_id: Option<MatchId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub homework_id: Option<HomeworkId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<String>,
    pub ranked: bool,
    pub points: u32,
    pub ending: Ending,
    pub summary: String,
    #[serde(flatten)]
    pub result: MatchResult,
    pub finished_at: String,
    /// In words, with the server's time zone.
    pub local_finished_at: String,
    #[serde(skip)]
    pub ago: String,
}

impl PastGame {
    /// The row above a match's boards.
    fn row_of_match(&self) -> Option<Vec<String>> {
        let result = Some(&self.result.result).filter(|result| !result.is_empty())?;
        let result = shortened(result, RESULT_WIDTH);
        Some(vec![self.ago.clone(), self.game.clone(), "match".to_owned(), String::new(), result])
    }

    fn row(&self) -> Vec<String> {
        let mode = match self.homework_id {
            Some(id) => format!("hw {id}"),
            None => self.mode.to_string(),
        };
        let ending = match self.ending {
            Ending::Finished => "",
            Ending::Abandoned => "abandoned: ",
            Ending::CutShort => "stopped: ",
        };
        let outcome = format!("{ending}{}", self.summary);
        vec![self.ago.clone(), self.game.clone(), mode, self.points.to_string(), outcome]
    }
}

impl WeekTotals {
    fn row(&self) -> Vec<String> {
        let mean = self.mean_guesses.map(|mean| format!("{mean:.2}"));
        vec![
            self.week.clone(),
            self.boards.to_string(),
            self.points.to_string(),
            mean.unwrap_or_default(),
            self.ignored_hints.to_string(),
        ]
    }
}

impl Message for History {
    fn write(&self, text: &mut Text<'_>) {
        if self.games.is_empty() {
            return match &self.player {
                Some(name) => text.line(format_args!("{name} has no saved games yet.")),
                None => text.line("You have no saved games yet."),
            };
        }
        let columns = [Left("When"), Left("Game"), Left("Mode"), Right("Points"), Left("Outcome")];
        let mut games = Vec::new();
        for boards in self.games.chunk_by(|a, b| a.match_id == b.match_id) {
            games.extend(boards[0].row_of_match());
            games.extend(boards.iter().map(PastGame::row));
        }
        games.truncate(HISTORY_ROWS);
        let (Some(name), Some(weeks)) = (&self.player, &self.weeks) else {
            text.line("Your latest games:");
            return text.table(&columns, &games, None);
        };
        // The two tables share one screen, on which there is always room for a few games.
        let weeks: Vec<_> = weeks.iter().take(SCREEN_ROWS - 4).map(WeekTotals::row).collect();
        games.truncate(SCREEN_ROWS - weeks.len());
        text.line(format_args!("The latest games of {name}:"));
        text.table(&columns, &games, None);
        text.line("Totals by week:");
        let columns = [
            Left("Week of"),
            Right("Boards"),
            Right("Points"),
            Right("Average guesses"),
            Right("Ignored hints"),
        ];
        text.table(&columns, &weeks, None);
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "matches")]
pub struct MatchList {
    /// Newest first.
    pub matches: Vec<MatchListEntry>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MatchListEntry {
    pub id: MatchId,
    pub game: String,
    pub mode: Mode,
    pub boards: u32,
    pub players: u32,
    pub started_at: String,
    /// In words, with the server's time zone.
    pub local_started_at: String,
    /// A teacher started it.
    pub by_teacher: bool,
    /// The one section that it was for.
    pub section: Option<String>,
    pub room: Option<RoomCode>,
    pub practice: bool,
    #[serde(flatten)]
    pub result: MatchResult,
    #[serde(skip)]
    pub ago: String,
}

impl MatchListEntry {
    fn row(&self) -> Vec<String> {
        let practice = if self.practice { ", practice" } else { "" };
        let game = format!("{} {}{practice}", self.game, self.mode);
        let whose = if self.by_teacher { "*" } else { "" };
        let mut facts = Vec::new();
        facts.extend(Some(self.result.result.clone()).filter(|result| !result.is_empty()));
        if self.players != 2 {
            facts.push(count(self.players as usize, "player"));
        }
        let result = shortened(&list(facts), RESULT_WIDTH);
        vec![format!("{whose}{}", self.id), self.ago.clone(), game, result]
    }
}

impl Message for MatchList {
    fn write(&self, text: &mut Text<'_>) {
        let Some(newest) = self.matches.first() else {
            return text.line("There are no past matches to list.");
        };
        let (shown, rest) = self.matches.split_at(self.matches.len().min(SCREEN_ROWS - 1));
        let columns = [Right("Match"), Left("Started"), Left("Game"), Left("Result")];
        text.table(&columns, &shown.iter().map(MatchListEntry::row).collect::<Vec<_>>(), None);
        if shown.iter().any(|entry| entry.by_teacher) {
            text.line("* The teacher started it.");
        }
        write_by_section(shown.iter().map(|entry| (&entry.section, entry.id.0)), text);
        text.line(format_args!(
            "Type standings {0} for that match's results, or debrief {0} for a chart.",
            newest.id
        ));
        if let Some(last) = shown.last().filter(|_| !rest.is_empty()) {
            text.line(format_args!("Type matches {} for earlier ones.", last.id));
        }
    }
}
