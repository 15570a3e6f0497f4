//! The commands that read from the store: `history`, `scores` and `replay`.

use jiff::Timestamp;
use serde::Serialize;

use super::call::{Call, Outcome, Stop, refuse};
use super::commands::Typed;
use crate::games::{self, About, CATALOGUE, Ending};
use crate::input;
use crate::matches::write_ranks;
use crate::message::Message;
use crate::records::{Answer, MatchId, Mode, PlayerId, Query, RANKED_BOARDS, Ranked, Record};
use crate::text::Column::{Left, Right};
use crate::text::{Text, count};

const HISTORY_ROWS: u32 = 20;
const SCORE_ROWS: u32 = 10;

fn latest(call: &mut Call<'_>, player: PlayerId, most: u32) -> Result<Vec<Record>, Stop> {
    call.fetch(Query::History { player, most }, |answer| match answer {
        Answer::History(records) => Some(records),
        _ => None,
    })
}

/// The last game. But whoever is slowest has a match end under them, and learns more from the
/// board before.
fn most_instructive(call: &mut Call<'_>, me: PlayerId) -> Result<Option<Record>, Stop> {
    let was_cut_short =
        |record: &Record| record.ending == Ending::CutShort && record.occasion.match_id.is_some();
    if let Some(last) = call.hall.player(me).last_result.as_deref()
        && (!was_cut_short(last) || call.hall.has_unsaved(me))
    {
        return Ok(Some(last.clone()));
    }
    let mut records = latest(call, me, 2)?.into_iter();
    let Some(last) = records.next() else { return Ok(None) };
    let before = records.next().filter(|before| before.occasion.match_id == last.occasion.match_id);
    Ok(before.filter(|_| was_cut_short(&last)).or(Some(last)))
}

pub fn replay(call: &mut Call<'_>, me: PlayerId, typed: &Typed<'_>) -> Outcome {
    let record = match input::number(typed.rest) {
        None if typed.rest.is_empty() => most_instructive(call, me)?,
        Some(nth @ 1..) => latest(call, me, HISTORY_ROWS)?.into_iter().nth(nth - 1),
        _ => return refuse("usage", "Type replay, or replay 2 for the game before."),
    };
    let Some((board, seeker)) = record.and_then(|record| Some((record.restore()?, record.seeker)))
    else {
        return refuse("no_game", "There is no such game to replay. Type history to see yours.");
    };
    board.show_replay(seeker, call.screen());
    Ok(())
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "history")]
struct History {
    /// Newest first.
    games: Vec<Past>,
}

#[derive(Serialize)]
struct Past {
    game: String,
    mode: Mode,
    match_id: Option<MatchId>,
    ranked: bool,
    points: u32,
    ending: Ending,
    summary: String,
    finished_at: String,
    #[serde(skip)]
    ago: String,
}

pub fn history(call: &mut Call<'_>, me: PlayerId, _: &Typed<'_>) -> Outcome {
    let records = latest(call, me, HISTORY_ROWS)?;
    let now = call.hall.wall_time();
    let games = records.into_iter().map(|record| Past {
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
    call.screen().show(&History { games: games.collect() });
    if call.hall.has_unsaved(me) {
        call.screen().notice("not_saved", "Results that are not saved yet are not listed.");
    }
    Ok(())
}

/// Ages need no time zone, and the player's may not be the server's.
fn ago(then: Timestamp, now: Timestamp) -> String {
    let minutes = usize::try_from(now.duration_since(then).as_mins()).unwrap_or(0);
    match minutes {
        0 => "just now".to_owned(),
        1..60 => format!("{minutes} min ago"),
        60..1440 => format!("{} ago", count(minutes / 60, "hour")),
        _ => format!("{} ago", count(minutes / 1440, "day")),
    }
}

impl Message for History {
    fn write(&self, text: &mut Text<'_>) {
        if self.games.is_empty() {
            return text.line("You have no saved games yet.");
        }
        let row = |past: &Past| {
            let ending = match past.ending {
                Ending::Finished => "",
                Ending::Abandoned => "abandoned: ",
                Ending::CutShort => "cut short: ",
            };
            let outcome = format!("{ending}{}", past.summary);
            vec![
                past.ago.clone(),
                past.game.clone(),
                past.mode.id().to_owned(),
                past.points.to_string(),
                outcome,
            ]
        };
        let columns = [Left("When"), Left("Game"), Left("Mode"), Right("Points"), Left("Outcome")];
        text.line("Your latest games:");
        text.table(&columns, &self.games.iter().map(row).collect::<Vec<_>>(), None);
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "scores")]
struct Scores {
    game: &'static str,
    bots: bool,
    rows: Vec<Ranked>,
    #[serde(skip)]
    about: &'static About,
    #[serde(skip)]
    reader: PlayerId,
}

pub fn scores(call: &mut Call<'_>, reader: PlayerId, typed: &Typed<'_>) -> Outcome {
    let (mut chosen, mut bots) = (CATALOGUE.to_vec(), false);
    for word in typed.rest.split_whitespace() {
        match games::find(word) {
            Some(game) => chosen = vec![game],
            None if word.eq_ignore_ascii_case("bots") => bots = true,
            None => {
                let ids = CATALOGUE.map(|game| game.about().id).join("|");
                return refuse("usage", format!("Type it like this: scores [{ids}] [bots]"));
            }
        }
    }
    let games = chosen.iter().map(|game| game.about().id).collect();
    let tables =
        call.fetch(
            Query::Scores { games, bots, reader, most: SCORE_ROWS },
            |answer| match answer {
                Answer::Scores(tables) => Some(tables),
                _ => None,
            },
        )?;
    for (game, rows) in chosen.into_iter().zip(tables) {
        let about = game.about();
        call.screen().show(&Scores { game: about.id, bots, rows, about, reader });
    }
    Ok(())
}

impl Message for Scores {
    fn write(&self, text: &mut Text<'_>) {
        let (title, whose) = (self.about.title, if self.bots { "bot" } else { "player" });
        if self.rows.is_empty() {
            return text.line(format_args!("{title}: no {whose} has a ranked board yet."));
        }
        text.line(format_args!(
            "{title}, over each {whose}'s latest {RANKED_BOARDS} ranked boards:"
        ));
        write_ranks(text, &self.rows, Some(self.about.tiebreak), Some(self.reader));
    }
}
