//! A match's scoreboard, and the `standings` message that shows it.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::ranks::{MAX_NAME_WIDTH, SCREEN_ROWS};
use super::rivals::Rivalry;
use super::screen::Message;
use crate::ids::{MatchId, PlayerId};
use crate::name::Name;
use crate::text::Column::{Left, Right};
use crate::text::{Ink, Text, count, list, list_with_and, shortened};

/// A longer table leaves no room on the screen for the trophy.
const MAX_ROWS_WITH_TROPHY: usize = 11;

#[rustfmt::skip]
const TROPHY: [&str; 4] = [
    r" .-=====-.",
    r"(|   1   |)",
    r"  '-. .-'",
    r"   _|_|_",
];

/// A match's scores. It holds only what its one reader may see.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scoreboard {
    /// The leaders in order, and then the reader if they are not among them.
    pub rows: Vec<Standing>,
    /// How many are in the match, listed or not.
    pub players: usize,
    /// How many of them have no boards left.
    pub done: usize,
    /// How the tiebreak settled a match that is over, in a sentence.
    pub tie: Option<String>,
    /// Who gave up a challenge, and so who won it whatever the points, in a sentence.
    pub walkover: Option<String>,
    /// In a challenge, the reader's record against their rival. It includes this one once over.
    pub rivalry: Option<Rivalry>,
    /// `None` if the reader has no row.
    #[serde(skip)]
    pub reader: Option<PlayerId>,
    /// The reader's nearest rival, listed or not.
    #[serde(skip)]
    pub rival: Option<Standing>,
    /// A longer list of leaders would show the reader more.
    #[serde(skip)]
    pub has_more: bool,
}

/// One seat's row. Its points and moves include those of its open board.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Standing {
    pub rank: u32,
    /// How many have that rank.
    pub sharing: usize,
    pub number: PlayerId,
    pub name: Name,
    pub bot: bool,
    pub computer: bool,
    pub points: u32,
    /// How many boards have a result.
    pub boards: u32,
    /// There is none for the computer in a match that was stored before its moves were counted.
    pub moves: Option<u32>,
    /// What settles a tie. It includes a penalty for each board that was lost or not played.
    pub tiebreak: u32,
    /// Which board the player is on, from 1, and the moves that they have made on it.
    pub board_number: u32,
    pub board_moves: u32,
    pub state: &'static str,
}

impl Scoreboard {
    /// The reader's row.
    pub fn own(&self) -> Option<&Standing> {
        self.rows.iter().find(|row| Some(row.number) == self.reader)
    }
}

impl Standing {
    fn cells(&self) -> Vec<String> {
        let mark = if self.bot { " (bot)" } else { "" };
        let name = shortened(self.name.as_str(), MAX_NAME_WIDTH - mark.len());
        vec![
            self.rank.to_string(),
            format!("{name}{mark}"),
            self.points.to_string(),
            self.boards.to_string(),
            self.moves.map(|moves| moves.to_string()).unwrap_or_default(),
        ]
    }
}

/// Whom a running match is waiting for.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Waiting {
    /// The first few of them.
    #[serde(rename = "waiting_for")]
    pub names: Vec<Name>,
    #[serde(rename = "waiting_for_count")]
    pub count: usize,
}

impl Waiting {
    /// "Ada, Ben and 3 more", with as many names as fit in `width` columns, and at least one.
    pub fn who(&self, width: usize) -> String {
        let mut names = Vec::new();
        let mut used = 0;
        for name in &self.names {
            used += name.as_str().width();
            if used > width && !names.is_empty() {
                break;
            }
            names.push(shortened(name.as_str(), width));
        }
        match self.count - names.len() {
            0 => list_with_and(&names),
            more => format!("{} and {more} more", list(names)),
        }
    }

    /// `None` if it is waiting for nobody.
    pub fn sentence(&self) -> Option<String> {
        // More than this would push the table off the screen.
        (self.count > 0).then(|| format!("Waiting for {}.", self.who(100)))
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "standings")]
pub struct Standings {
    #[serde(rename = "final")]
    pub is_final: bool,
    pub match_id: MatchId,
    pub game: &'static str,
    pub boards: u32,
    #[serde(flatten)]
    pub scoreboard: Scoreboard,
    /// Only final standings have this. It is empty if nobody scored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub winners: Option<Vec<Name>>,
    #[serde(flatten)]
    pub waiting: Waiting,
    #[serde(skip)]
    pub title: &'static str,
    #[serde(rename = "tiebreak")]
    pub tiebreak_heading: &'static str,
    #[serde(rename = "moves")]
    pub moves_heading: &'static str,
    #[serde(skip)]
    pub was_stopped: bool,
    /// The text has every row, and need not fit one screen.
    #[serde(skip)]
    pub in_full: bool,
    /// The text ends by offering a rematch.
    #[serde(skip)]
    pub offers_rematch: bool,
}

impl Standings {
    /// Names the winners in a sentence.
    fn outcome(&self, winners: &[Name]) -> String {
        if let Some(walkover) = &self.scoreboard.walkover {
            return walkover.clone();
        }
        let best = self.scoreboard.rows.first().map_or(0, |best| best.points);
        let points = count(best as usize, "point");
        match winners {
            [] => "Nobody scored, so nobody wins.".to_owned(),
            [only] if self.scoreboard.players == 1 => format!("{only} finishes with {points}."),
            [only] => format!("{only} wins the match with {points}!"),
            [first, second, _, _, _, ..] => {
                format!(
                    "{first}, {second} and the others in first place share the win, with \
                     {points} each!"
                )
            }
            _ => format!("{} share the win, with {points} each!", list_with_and(winners)),
        }
    }

    fn write_outcome(&self, winners: &[Name], has_room: bool, text: &mut Text<'_>) {
        let has_won = !winners.is_empty() && self.scoreboard.own().is_some_and(|own| own.rank == 1);
        if has_room && self.scoreboard.players > 1 && has_won {
            let cheer = if winners.len() == 1 { "YOU WIN!" } else { "YOU SHARE THE WIN!" };
            text.cheer(Ink::Yellow, &TROPHY, cheer);
        }
        if let Some(tie) = &self.scoreboard.tie {
            text.prose(tie);
        }
        text.wrap(Ink::Bold, "", self.outcome(winners));
        if let Some(rivalry) = &self.scoreboard.rivalry {
            let stopped = "This match was stopped early, so it does not count. ";
            let note = if self.was_stopped { stopped } else { "" };
            text.wrap(Ink::Cyan, "", format_args!("{note}{}", rivalry.sentence()));
        }
        if self.offers_rematch {
            let [rematch, replay, leave] =
                ["rematch", "replay", "leave"].map(|word| text.ink(Ink::Cyan, word));
            text.line(format_args!(
                "Type {rematch} to play again, {replay} to see your last board explained, \
                 or {leave}."
            ));
        }
    }
}

impl Message for Standings {
    fn write(&self, text: &mut Text<'_>) {
        let Scoreboard { rows: all, players, reader, has_more, tie, .. } = &self.scoreboard;
        let heading = if self.is_final { "Final standings" } else { "Standings so far" };
        text.line(format_args!("{heading} in match {} ({}):", self.match_id, self.title));
        // The rest of the screen is for the reader's row, and the lines under the table.
        let most = if self.in_full { all.len() } else { SCREEN_ROWS - 4 };
        let is_own = |row: &Standing| Some(row.number) == *reader;
        let (leaders, rest) = all.split_at(most.min(all.len()));
        let rows: Vec<&Standing> =
            leaders.iter().chain(rest.iter().find(|it| is_own(it))).collect();
        if !rows.is_empty() {
            let moves = Right(self.moves_heading);
            let mut columns =
                vec![Right("Rank"), Left("Player"), Right("Points"), Right("Boards"), moves];
            let mut cells: Vec<Vec<String>> = rows.iter().map(|row| row.cells()).collect();
            // The figures that settled a tie must be on the screen.
            if tie.is_some() && rows.iter().any(|row| row.moves != Some(row.tiebreak)) {
                columns.push(Right("Tiebreak"));
                for (cells, row) in cells.iter_mut().zip(&rows) {
                    cells.push(row.tiebreak.to_string());
                }
            }
            text.table(&columns, &cells, rows.iter().position(|row| is_own(row)));
        }
        if rows.len() < *players && (*has_more || rows.len() < all.len()) {
            text.line(format_args!(
                "To see more of the {players} players, type standings all, or standings {} all.",
                self.match_id
            ));
        } else if rows.len() < *players {
            let verb = if self.is_final { "took part" } else { "in all" };
            text.line(format_args!("{} {verb}.", count(*players, "player")));
        }
        if let Some(sentence) = self.waiting.sentence() {
            text.prose(sentence);
        }
        if let Some(winners) = &self.winners {
            self.write_outcome(winners, rows.len() <= MAX_ROWS_WITH_TROPHY, text);
        }
    }
}
