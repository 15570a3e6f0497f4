//! The line above a terminal's prompt in a match: the clocks, and how the player is doing.

use std::time::Duration;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::screen::Message;
use super::standings::{Scoreboard, Standing, Waiting};
use crate::ids::PlayerId;
use crate::name::{Name, SHORT_NAME_WIDTH};
use crate::text::{Ink, Text, clock, count, list, ordinal, shortened, time};

/// As many as can share one board with the reader.
const MAX_RIVALS: usize = 3;
const PROGRESS_WIDTH: usize = 10;
/// The reader's own clock turns red with this much left.
const HURRY: Duration = Duration::from_secs(10);

/// Only terminals in text mode get it. Programs and pages have these facts from other messages.
#[derive(Serialize)]
pub struct MatchStatus {
    pub is_paused: bool,
    /// How many boards each player has to play.
    pub boards: u32,
    pub wait: Option<Wait>,
    /// On the match's limit, for this player.
    pub time_left: Option<Duration>,
    /// There is none while boards are being hidden.
    pub scoreboard: Option<Scoreboard>,
    /// The reader looks on at a room's race or swap, as a teacher does, and has no rivals in it.
    pub is_overview: bool,
    /// The open boards of the others on the scoreboard.
    pub open_boards: Vec<OpenBoard>,
}

/// What anyone may know of the board that a player is on.
#[derive(Serialize)]
pub struct OpenBoard {
    pub player: PlayerId,
    /// The letter that marks them, on a shared board.
    pub initial: Option<char>,
    pub moves_left: usize,
    pub lives: Option<usize>,
}

/// Whom the match is waiting for, and for how long at most.
#[derive(Serialize)]
pub enum Wait {
    YourTurn(Duration),
    YourHiding(Duration),
    Turn(Name, Duration),
    Hiding(Waiting, Duration),
    Entering(Waiting, Duration),
    /// A player of a challenge has left their board, and loses when this time is up.
    Absent(Name, Duration),
    /// The reader has finished. The time is what each of the others is allowed for a move.
    Finishing(Waiting, Duration),
}

impl MatchStatus {
    fn parts(&self, in_words: bool) -> Vec<(Ink, String)> {
        // Read aloud, "0:30" would be a time of day.
        let span = if in_words { time } else { clock };
        let who = |waiting: &Waiting| waiting.who(SHORT_NAME_WIDTH);
        let urgency = |left| if left <= HURRY { Ink::Red } else { Ink::Green };
        let mut parts = Vec::new();
        match &self.wait {
            _ if self.is_paused => parts.push((Ink::Yellow, "Paused".to_owned())),
            Some(Wait::YourTurn(left)) => {
                parts.push((urgency(*left), format!("{} for your turn", span(*left))))
            }
            Some(Wait::YourHiding(left)) => {
                parts.push((urgency(*left), format!("{} to hide", span(*left))))
            }
            Some(Wait::Turn(name, left)) => {
                let name = shortened(name.as_str(), SHORT_NAME_WIDTH);
                parts.push((Ink::Magenta, format!("{name}'s turn, {} at most", span(*left))));
            }
            Some(Wait::Absent(name, left)) => {
                let name = shortened(name.as_str(), SHORT_NAME_WIDTH);
                parts.push((Ink::Magenta, format!("{name} has {} to come back", span(*left))));
            }
            Some(Wait::Hiding(hiders, left)) => {
                let news = format!("Waiting for {} to hide, {} at most", who(hiders), span(*left));
                parts.push((Ink::Magenta, news));
            }
            Some(Wait::Entering(absent, left)) => {
                let news = format!("Waiting for {} to enter, {} at most", who(absent), span(*left));
                parts.push((Ink::Magenta, news));
            }
            Some(Wait::Finishing(others, for_a_move)) => {
                let mut news = format!("Waiting for {}", who(others));
                if self.time_left.is_none() {
                    news += &format!(", up to {} a move", span(*for_a_move));
                }
                parts.push((Ink::Magenta, news));
            }
            None if self.time_left.is_none() => parts.push((Ink::Cyan, "No time limit".to_owned())),
            None => {}
        }
        if let Some(left) = self.time_left {
            let ink = if left <= Duration::from_secs(60) { Ink::Red } else { Ink::Cyan };
            parts.push((ink, format!("{} left", span(left))));
        }
        match &self.scoreboard {
            Some(Scoreboard { done, players, .. }) if self.is_overview => {
                parts.push((Ink::Bold, format!("{done} of {players} finished")));
            }
            Some(scoreboard) => add_place(scoreboard, &mut parts),
            None => {}
        }
        parts
    }

    /// A row for each rival who is on the scoreboard, which changes as they move.
    fn write_rivals(&self, text: &mut Text<'_>) {
        let Some(scoreboard) = self.scoreboard.as_ref().filter(|_| !self.is_overview) else {
            return;
        };
        let rivals = scoreboard.rows.iter().filter(|row| Some(row.number) != scoreboard.reader);
        let rivals: Vec<&Standing> = rivals.take(MAX_RIVALS).collect();
        let labels: Vec<String> = rivals.iter().map(|rival| self.label(rival)).collect();
        let widest = labels.iter().map(|label| label.width()).max().unwrap_or(0);
        for (rival, label) in rivals.into_iter().zip(labels) {
            let gap = " ".repeat(widest - label.width());
            let bar = "=".repeat(self.bar_length(rival));
            let mut facts = self.facts(rival);
            // Between two, the status has the points of both.
            if scoreboard.players > 2 {
                facts.push(count(rival.points as usize, "point"));
            }
            let row = format!("{label}{gap} [{bar:-<PROGRESS_WIDTH$}] {}", list(facts));
            text.line(text.ink(Ink::Magenta, row));
        }
    }

    fn open_board(&self, row: &Standing) -> Option<&OpenBoard> {
        self.open_boards.iter().find(|board| board.player == row.number)
    }

    fn label(&self, row: &Standing) -> String {
        let name = shortened(row.name.as_str(), SHORT_NAME_WIDTH);
        match self.open_board(row).and_then(|board| board.initial) {
            Some(initial) => format!("{name} ({initial})"),
            None => name,
        }
    }

    /// Each board has an equal share of the bar, which fills as its moves are used.
    fn bar_length(&self, row: &Standing) -> usize {
        let made = row.board_moves as usize;
        let allowed = made + self.open_board(row).map_or(0, |board| board.moves_left);
        let of_open_board = (PROGRESS_WIDTH * made).checked_div(allowed).unwrap_or(0);
        let of_earlier_boards = PROGRESS_WIDTH * row.boards as usize;
        (of_earlier_boards + of_open_board) / self.boards as usize
    }

    fn facts(&self, row: &Standing) -> Vec<String> {
        if row.boards >= self.boards {
            return vec!["finished".to_owned()];
        }
        let mut facts = Vec::new();
        if self.boards > 1 {
            facts.push(format!("board {} of {}", row.board_number, self.boards));
        }
        facts.push(count(row.board_moves as usize, "move"));
        let lives = self.open_board(row).and_then(|board| board.lives);
        facts.extend(lives.map(|lives| count(lives, "life")));
        facts
    }
}

fn add_place(scoreboard: &Scoreboard, parts: &mut Vec<(Ink, String)>) {
    let Some(own) = scoreboard.own() else {
        // A watcher is told how the leaders stand.
        for row in scoreboard.rows.iter().take(2) {
            let name = shortened(row.name.as_str(), SHORT_NAME_WIDTH);
            parts.push((Ink::Bold, format!("{name} {}", row.points)));
        }
        return;
    };
    let is_on_tiebreak =
        scoreboard.rival.as_ref().is_some_and(|it| it.points == own.points && it.rank != own.rank);
    // Between two, the points alone say who is ahead.
    if scoreboard.players > 2 || is_on_tiebreak {
        let how = if is_on_tiebreak { " on tiebreak" } else { "" };
        let tied = if own.sharing > 1 { "Tied" } else { "You are" };
        let ink = if own.rank == 1 && own.sharing == 1 { Ink::Yellow } else { Ink::Bold };
        let rank = ordinal(own.rank as usize);
        parts.push((ink, format!("{tied} {rank} of {}{how}", scoreboard.players)));
    }
    let score = match &scoreboard.rival {
        Some(rival) => {
            let name = shortened(rival.name.as_str(), SHORT_NAME_WIDTH);
            format!("You {}, {name} {}", own.points, rival.points)
        }
        None => format!("You have {}", count(own.points as usize, "point")),
    };
    parts.push((Ink::Bold, score));
}

impl Message for MatchStatus {
    fn write(&self, text: &mut Text<'_>) {
        let parts = self.parts(text.in_words());
        if text.in_words() {
            let sentences: Vec<String> = parts.iter().map(|(_, part)| format!("{part}.")).collect();
            text.phrases(None, "", &sentences);
        } else {
            if text.is_live() {
                self.write_rivals(text);
            }
            text.badges(&parts);
        }
    }
}
