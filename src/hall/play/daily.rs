//! The daily path: one board a day for everyone, with one attempt each.
//!
//! An attempt is a solo game that is never abandoned. It stays among its player's games, finished
//! or not, until they start another day's. That is what rules out a second one.

use std::cmp::Reverse;
use std::sync::Arc;

use jiff::civil::Date;
use serde::Serialize;
use tracing::info;

use crate::games::{self, Board, Rules};
use crate::hall::{Hall, Role, saving};
use crate::ids::PlayerId;
use crate::matches::Solo;
use crate::protocol::{Daily, DailyRow, ErrorCode, Event, Ranked, Refusal, number_ranks};
use crate::records::{Change, DailyResults, SavedDaily};
use crate::text::count;

/// How far a player has got with today's path.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum DailyState {
    New,
    Open,
    Done,
}

pub fn today(hall: &Hall) -> Date {
    hall.time_zone.to_datetime(hall.now.wall).date()
}

/// `None` for someone who may not play it.
pub fn state(hall: &Hall, id: PlayerId) -> Option<DailyState> {
    check_may_play(hall, id).ok()?;
    Some(match attempt(hall, id) {
        None => DailyState::New,
        Some(solo) if solo.is_over() => DailyState::Done,
        Some(_) => DailyState::Open,
    })
}

/// Whether the game that a player is in is a daily path, of any day.
pub fn is_playing(hall: &Hall, id: PlayerId) -> bool {
    hall.solo_games.current(id).is_some_and(|solo| solo.daily().is_some())
}

fn attempt(hall: &Hall, id: PlayerId) -> Option<&Solo> {
    let today = today(hall);
    hall.solo_games.all(id).find(|solo| solo.daily() == Some(today))
}

/// Refuses a player who may not play the daily path, and otherwise gives its rules.
pub(super) fn check_may_play(hall: &Hall, id: PlayerId) -> Result<&Arc<dyn Rules>, Refusal> {
    let player = &hall.players[id];
    let why = match hall.config.games.iter().find(|rules| rules.about().has_daily_board) {
        _ if player.profile().owner().is_some() => {
            "A bot would be its owner's second attempt. Sign in as yourself."
        }
        _ if player.role() == Role::NamelessTeacher => {
            "Sign in with a name to play the daily path."
        }
        None => "This server has no daily path.",
        Some(rules) => return Ok(rules),
    };
    Err(Refusal::new(ErrorCode::NotAllowed, why))
}

/// Puts a player who is in no game, and has not finished today's path, at their copy of it.
pub(super) fn open_board(hall: &mut Hall, id: PlayerId) -> Result<(), Refusal> {
    let today = today(hall);
    if !hall.solo_games.resume(id, |solo| solo.daily() == Some(today)) {
        hall.journal.check_capacity()?;
        let usual = Arc::clone(check_may_play(hall, id)?);
        let (rules, path) = stored_path(hall).unwrap_or_else(|| deal_path(hall, usual));
        info!(game = rules.about().id, mode = "solo", daily = %today, "game started");
        while hall.solo_games.take(id, |solo| solo.daily().is_some()).is_some() {}
        let board = path.sibling(&mut hall.secret_rng);
        hall.solo_games.start(id, Solo::for_daily(rules, board, today));
        // Unless the player is stored, their name could be given up and taken for another attempt.
        saving::ensure_stored(hall, id);
    }
    let news = format!("The daily path of {today}. You have one attempt, kept until midnight.");
    hall.screen(id).notice(Event::Daily, news);
    Ok(())
}

/// Today's path keeps the rules that it was dealt with, even if the settings change.
fn stored_path(hall: &Hall) -> Option<(Arc<dyn Rules>, Box<dyn Board>)> {
    let saved = hall.daily.as_ref().filter(|saved| saved.date == today(hall))?;
    let rules = games::restore_rules(&saved.game, &saved.rules)?;
    let board = games::restore_board(&*rules, &saved.board)?;
    Some((rules, board))
}

/// It comes from the secret generator, so neither the date nor `--seed` gives it away.
fn deal_path(hall: &mut Hall, rules: Arc<dyn Rules>) -> (Arc<dyn Rules>, Box<dyn Board>) {
    let board = rules.deal(&mut hall.secret_rng);
    let game = rules.about().id.to_owned();
    let saved = SavedDaily { date: today(hall), game, rules: rules.save(), board: board.save() };
    hall.journal.add(Change::DailyPath(Box::new(saved.clone())));
    hall.daily = Some(saved);
    (rules, board)
}

/// Today's table, if the player has finished. The store need not have their score yet.
pub(super) fn table(hall: &Hall, id: PlayerId, stored: DailyResults) -> Option<Daily> {
    let finished = attempt(hall, id).filter(|solo| solo.is_over()).and_then(Solo::board);
    let score = finished.map(|board| board.score(0));
    let own @ (points, tiebreak) = score.map(|it| (it.points, it.tiebreak)).or(stored.own)?;
    let ahead = stored.counts.iter().filter(|&&(score, _)| score > own);
    let rank = 1 + ahead.map(|(_, players)| players).sum::<u32>();

    let mut rows = stored.leaders;
    // As in a teacher's match, no classmate is named on no points.
    rows.retain(|row| row.points > 0 || !hall.has_class_list);
    let name = hall.players[id].name().clone();
    rows.push(Ranked { rank, name, points, boards: 1, tiebreak, player: id });
    rows.sort_by_key(|row| Reverse((row.points, row.tiebreak)));
    number_ranks(&mut rows);
    let own_row = rows.iter().position(|row| row.player == id)?;
    rows[own_row].rank = rank;

    let date = today(hall).to_string();
    let streak = stored.earlier_streak + 1;
    let row = |Ranked { rank, name, points, .. }| DailyRow { rank, name, points };
    Some(Daily {
        share: format!(
            "hurklehall daily {date}: {}, {streak}-day streak",
            count(points as usize, "point")
        ),
        date,
        streak,
        points,
        rows: rows.into_iter().map(row).collect(),
        players: 1 + stored.counts.iter().map(|(_, players)| players).sum::<u32>(),
        own_row,
        tiebreak_rule: check_may_play(hall, id).ok()?.tiebreak_rule(),
    })
}
