//! The commands that look back at results: `standings`, `replay`, `history` and `scores`.

use crate::hall::saving;
use crate::ids::{PlayerId, RoomCode};
use crate::protocol::{Ending, ErrorCode, Event, History, PastGame, Scores};
use crate::records::{Answer, Query, RANKED_BOARDS, Record};
use crate::session::context::{CommandContext, Handled, refuse};
use crate::text::ago;
use crate::{input, matches};

const HISTORY_ROWS: u32 = 20;
const SCORE_ROWS: u32 = 10;

pub fn standings(context: &mut CommandContext<'_>, me: PlayerId, _: &str) -> Handled {
    let rooms = context.hall.rooms();
    let Some(contest) = rooms.room_of(me).latest_match().or(rooms.running_match(RoomCode::Lobby))
    else {
        let why = "This room has had no match yet. Type scores for the all-time tables.";
        return refuse(ErrorCode::NoMatch, why);
    };
    let mut standings = matches::standings(contest);
    standings.reader = Some(me);
    context.screen().show(&standings);
    Ok(())
}

fn latest(context: &mut CommandContext<'_>, player: PlayerId, limit: u32) -> Handled<Vec<Record>> {
    context.fetch(Query::History { player, limit }, |answer| match answer {
        Answer::History(records) => Some(records),
        _ => None,
    })
}

/// The last game. But whoever is slowest has a match end under them, and learns more from the
/// board before.
fn most_instructive(context: &mut CommandContext<'_>, me: PlayerId) -> Handled<Option<Record>> {
    let was_cut_short =
        |record: &Record| record.ending == Ending::CutShort && record.occasion.match_id.is_some();
    if let Some(last) = context.hall.players()[me].last_result.as_deref()
        && (!was_cut_short(last) || saving::has_unwritten(context.hall, me))
    {
        return Ok(Some(last.clone()));
    }
    let mut records = latest(context, me, 2)?.into_iter();
    let Some(last) = records.next() else { return Ok(None) };
    let before = records.next().filter(|before| before.occasion.match_id == last.occasion.match_id);
    Ok(before.filter(|_| was_cut_short(&last)).or(Some(last)))
}

pub fn replay(context: &mut CommandContext<'_>, me: PlayerId, words: &str) -> Handled {
    let record = match input::number(words) {
        None if words.is_empty() => most_instructive(context, me)?,
        Some(nth @ 1..) => latest(context, me, HISTORY_ROWS)?.into_iter().nth(nth - 1),
        _ => return refuse(ErrorCode::Usage, "Type replay, or replay 2 for the game before."),
    };
    let Some((board, seeker)) = record.and_then(|record| Some((record.restore()?, record.seeker)))
    else {
        return refuse(
            ErrorCode::NoGame,
            "There is no such game to replay. Type history to see yours.",
        );
    };
    context.screen().show_from(|out| board.show_replay(seeker, out));
    Ok(())
}

pub fn history(context: &mut CommandContext<'_>, me: PlayerId, _: &str) -> Handled {
    let records = latest(context, me, HISTORY_ROWS)?;
    let now = context.hall.now().wall;
    let games = records.into_iter().map(|record| PastGame {
        mode: record.occasion.mode,
        match_id: record.occasion.match_id,
        ranked: record.occasion.ranked,
        points: record.score.points,
        ending: record.ending,
        summary: record.restore().map(|board| board.summary(record.seeker)).unwrap_or_default(),
        finished_at: format!("{:.0}", record.finished_at),
        ago: ago(record.finished_at, now),
        game: record.game,
    });
    context.screen().show(&History { games: games.collect() });
    if saving::has_unwritten(context.hall, me) {
        context.screen().notice(Event::NotSaved, "Results that are not saved yet are not listed.");
    }
    Ok(())
}

pub fn scores(context: &mut CommandContext<'_>, reader: PlayerId, words: &str) -> Handled {
    let config = context.hall.config();
    let all: Vec<_> = config.games.iter().map(|rules| rules.about()).collect();
    let (mut chosen, mut bots) = (all.clone(), false);
    for word in words.split_whitespace() {
        match config.game(word) {
            Some(rules) => chosen = vec![rules.about()],
            None if word.eq_ignore_ascii_case("bots") => bots = true,
            None => {
                let ids = all.iter().map(|about| about.id).collect::<Vec<_>>().join("|");
                return refuse(
                    ErrorCode::Usage,
                    format!("Type it like this: scores [{ids}] [bots]"),
                );
            }
        }
    }
    let games = chosen.iter().map(|about| about.id).collect();
    let query = Query::Scores { games, bots, reader, limit: SCORE_ROWS };
    let tables = context.fetch(query, |answer| match answer {
        Answer::Scores(tables) => Some(tables),
        _ => None,
    })?;
    for (about, rows) in chosen.into_iter().zip(tables) {
        context.screen().show(&Scores {
            game: about.id,
            bots,
            rows,
            title: about.title,
            tiebreak_heading: about.tiebreak,
            boards_counted: RANKED_BOARDS,
            reader,
        });
    }
    Ok(())
}
