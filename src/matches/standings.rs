//! A match's table of points.

use std::cmp::Reverse;

use serde::Serialize;

use super::Match;
use crate::games::About;
use crate::message::Message;
use crate::records::{MatchId, PlayerId, Ranked, number_ranks};
use crate::text::Column::{Left, Right};
use crate::text::Text;

#[derive(Serialize)]
#[serde(tag = "type", rename = "standings")]
pub struct Standings {
    #[serde(rename = "final")]
    is_final: bool,
    match_id: MatchId,
    game: &'static str,
    boards: u32,
    players: usize,
    pub rows: Vec<Ranked>,
    #[serde(skip)]
    about: &'static About,
    #[serde(skip)]
    pub reader: Option<PlayerId>,
}

impl Standings {
    pub fn of(contest: &Match) -> Self {
        let plan = contest.plan();
        let forfeit = plan.game.forfeit(&contest.table.rules);
        let rows = contest.seats().map(|seat| Ranked {
            rank: 0,
            name: seat.name.clone(),
            points: seat.points,
            boards: seat.boards,
            tiebreak: seat.tiebreak + forfeit * (plan.boards - seat.boards) as i32,
            player: seat.player,
        });
        let mut rows: Vec<Ranked> = rows.collect();
        rows.sort_by_key(|row| Reverse((row.points, row.tiebreak)));
        number_ranks(&mut rows);
        let (is_final, about, players) = (!contest.is_running(), plan.game.about(), rows.len());
        Self {
            is_final,
            match_id: contest.id(),
            game: about.id,
            boards: plan.boards,
            players,
            rows,
            about,
            reader: None,
        }
    }

    /// The top ten, and the reader's own row.
    pub fn top_ten(&self, reader: Option<PlayerId>) -> Self {
        let (top, rest) = self.rows.split_at(self.rows.len().min(10));
        let own = reader.and_then(|reader| rest.iter().find(|row| row.player == reader));
        Self { rows: top.iter().chain(own).cloned().collect(), reader, ..*self }
    }
}

impl Message for Standings {
    fn write(&self, text: &mut Text<'_>) {
        let heading = if self.is_final { "Final standings" } else { "Standings so far" };
        text.line(format_args!("{heading} in match {} ({}):", self.match_id, self.about.title));
        // Until the end, boards not yet played would count in it as lost.
        let tiebreak = self.is_final.then_some(self.about.tiebreak);
        write_ranks(text, &self.rows, tiebreak, self.reader);
        if self.is_final && self.rows.iter().any(|row| row.boards < self.boards) {
            text.line("In the last column, a board that was not played counts as lost.");
        }
        if self.rows.len() < self.players {
            text.line(format_args!("Type standings to see all {}.", self.players));
        }
    }
}

/// Writes a table of points, with a column for the tiebreak if that has a heading.
pub fn write_ranks(
    text: &mut Text<'_>,
    rows: &[Ranked],
    tiebreak: Option<&str>,
    reader: Option<PlayerId>,
) {
    let mut columns = vec![Right("Rank"), Left("Player"), Right("Points"), Right("Boards")];
    columns.extend(tiebreak.map(Right));
    let cells = |row: &Ranked| {
        let [rank, points, boards, tiebreak] =
            [row.rank, row.points, row.boards, row.tiebreak.unsigned_abs()].map(|n| n.to_string());
        vec![rank, row.name.to_string(), points, boards, tiebreak]
    };
    let own = rows.iter().position(|row| Some(row.player) == reader);
    text.table(&columns, &rows.iter().map(cells).collect::<Vec<_>>(), own);
}
