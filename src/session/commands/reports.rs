//! The commands that look back at results: `replay`, `history` and `scores`.

use std::sync::Arc;

use super::command::misused;
use super::past_matches;
use crate::games::CATALOGUE;
use crate::hall::saving;
use crate::ids::PlayerId;
use crate::input::{self, when};
use crate::protocol::{ErrorCode, Event, History, PastGame, Scores, WeekTotals, advised};
use crate::records::{Answer, Query, RANKED_BOARDS, Record, Week};
use crate::session::asking::Asking;
use crate::session::context::{Handled, refuse};
use crate::text::ago;

const HISTORY_ROWS: u32 = 20;
const SCORE_ROWS: u32 = 10;

pub fn latest(asking: &Asking<'_>, player: PlayerId, limit: u32) -> Handled<Vec<Record>> {
    asking.fetch(Query::History { player, limit }, Answer::try_as_history)
}

pub fn replay(asking: Asking<'_>, me: PlayerId, words: &str) -> Handled {
    let nth = if words.is_empty() { Some(1) } else { input::number(words) };
    let Some(nth @ 1..) = nth else {
        return misused("Type replay, or replay 2 for the game before.");
    };
    let record = match &asking.hall.players()[me].last_result {
        // The history may not have this one yet, and never has a daily path.
        Some(last) if words.is_empty() => Some(Record::clone(last)),
        _ => latest(&asking, me, HISTORY_ROWS)?.into_iter().nth(nth - 1),
    };
    let board = record.as_ref().and_then(Record::restore);
    let (Some(record), Some(board)) = (record, board) else {
        let why = advised("There is no such game to replay.", "Type history to see yours.");
        return refuse(ErrorCode::NoGame, why);
    };
    asking.done().screen().show_from(|out| board.show_replay(record.seeker, out));
    Ok(())
}

pub fn history(asking: Asking<'_>, me: PlayerId, _: &str) -> Handled {
    show_history(asking, me, None)
}

/// A player's totals for each week in which they played.
pub fn weeks(asking: &Asking<'_>, player: PlayerId) -> Handled<Vec<Week>> {
    asking.fetch(Query::Weeks(player, asking.hall.time_zone().clone()), Answer::try_as_weeks)
}

/// Shows a player's latest games. With `weeks`, it is the teacher's view of them.
pub fn show_history(asking: Asking<'_>, id: PlayerId, weeks: Option<Vec<Week>>) -> Handled {
    let sizes = asking.fetch(Query::Sizes(id), Answer::try_as_sizes)?;
    let records = latest(&asking, id, HISTORY_ROWS)?;
    let ids = records.iter().filter_map(|record| record.occasion.match_id).collect();
    // The teacher is nobody's "you".
    let reader = if weeks.is_some() { PlayerId::default() } else { id };
    let mut results = past_matches::results(&asking, ids, id, reader)?.into_iter();
    let mut context = asking.done();
    let now = context.hall.now().wall;
    let zone = context.hall.time_zone().clone();
    let games = records.into_iter().map(|record| PastGame {
        result: record.occasion.match_id.and_then(|_| results.next()).unwrap_or_default(),
        mode: record.occasion.mode,
        match_id: record.occasion.match_id,
        homework_id: record.occasion.homework,
        ranked: record.occasion.ranked,
        points: record.score.points,
        ending: record.ending,
        summary: record.restore().map(|board| board.summary(record.seeker)).unwrap_or_default(),
        finished_at: format!("{:.0}", record.finished_at),
        local_finished_at: when::describe(record.finished_at, &zone),
        ago: ago(record.finished_at, now),
        game: record.game,
        size: record.size,
    });
    let player = weeks.is_some().then(|| context.hall.players()[id].name().clone());
    let about = weeks.is_some().then(|| context.hall.players()[id].profile().for_teacher());
    let weeks = weeks.map(|weeks| weeks.into_iter().map(week_totals).collect());
    context.screen().show(&History { games: games.collect(), player, about, weeks });
    for game in CATALOGUE {
        let played: Vec<_> = sizes
            .iter()
            .filter(|(id, _)| id == game.about().id)
            .map(|(_, size)| size.clone())
            .collect();
        if played.len() > 1 {
            context.screen().show_from(|out| game.progress(&played, out));
        }
    }
    if saving::has_unwritten(context.hall, id) {
        context.screen().notice(Event::NotSaved, "Results that are not saved yet are not listed.");
    }
    Ok(())
}

fn week_totals(week: Week) -> WeekTotals {
    let (guesses, boards_with_guesses) = week.guesses;
    let mean_guesses = f64::from(guesses) / f64::from(boards_with_guesses);
    WeekTotals {
        week: week.monday.to_string(),
        boards: week.boards,
        points: week.points,
        mean_guesses: (boards_with_guesses > 0).then_some(mean_guesses),
        ignored_hints: week.ignored_hints,
    }
}

pub fn scores(asking: Asking<'_>, reader: PlayerId, words: &str) -> Handled {
    let config = asking.hall.config();
    let all = config.games.clone();
    let mut chosen = all.clone();
    let mut bots = false;
    for word in words.split_whitespace() {
        match config.game(word) {
            Some(rules) => chosen = vec![Arc::clone(rules)],
            None if word.eq_ignore_ascii_case("bots") => bots = true,
            None => {
                let ids = all.iter().map(|rules| rules.about().id).collect::<Vec<_>>().join("|");
                return misused(format!("Type it like this: scores [{ids}] [bots]"));
            }
        }
    }
    let games = chosen.iter().map(|rules| rules.about().id).collect();
    let query = Query::Scores { games, bots, reader, limit: SCORE_ROWS };
    let tables = asking.fetch(query, Answer::try_as_scores)?;
    let mut context = asking.done();
    for (rules, rows) in chosen.into_iter().zip(tables) {
        let about = rules.about();
        context.screen().show(&Scores {
            game: about.id,
            bots,
            rows,
            title: about.title,
            tiebreak_heading: about.tiebreak,
            tiebreak_rule: rules.tiebreak_rule(),
            boards_counted: RANKED_BOARDS,
            reader,
        });
    }
    Ok(())
}
