//! Answering the dialogue's queries. Each follows an index, however many results there are.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::tz::TimeZone;
use rusqlite::{Connection, OptionalExtension, params};
use tracing::error;

use super::rows::{Millis, all, profile, ranked, record, saved_match};
use super::{assignments, credentials, daily, in_play, merge, people, rivals};
use crate::gradebook::sort_key;
use crate::ids::{MatchId, PlayerId};
use crate::name::NameKey;
use crate::protocol::{Ranked, SectionEntry, number_ranks};
use crate::records::{
    Answer, GuessesAtSize, ListedStudent, PastMatch, Profile, Query, Record, SavedMatch, Week,
};
use crate::secret::Secret;

/// A read-only connection, so that no query waits for a write, or holds one up.
pub struct Reader(Connection);

impl Reader {
    pub(super) fn new(connection: Connection) -> rusqlite::Result<Self> {
        // Opens its files now, so that running out of descriptors later cannot stop a query.
        connection.execute_batch("PRAGMA temp_store = MEMORY")?;
        connection.set_prepared_statement_cache_capacity(32);
        teacher_key(&connection)?;
        Ok(Self(connection))
    }

    pub fn answer(&self, query: Query) -> Answer {
        let answer = match query {
            Query::Players(search) => people::search(&self.0, &search).map(Answer::Players),
            Query::LinkedTo(key) => credentials::linked_to(&self.0, &key).map(Answer::LinkedTo),
            Query::FreeName(names) => people::first_free(&self.0, &names).map(Answer::FreeName),
            Query::Sizes(player) => self.sizes(player).map(Answer::Sizes),
            Query::Weeks(player, zone) => self.weeks(player, &zone).map(Answer::Weeks),
            Query::ClassList => self.class_list().map(Answer::ClassList),
            Query::Sections => self.sections().map(Answer::Sections),
            Query::Successor(id) => people::successor(&self.0, id).map(Answer::Successor),
            Query::NameContains { part, limit } => {
                self.name_contains(&part, limit).map(Answer::NameContains)
            }
            Query::Overlap { from, into } => {
                merge::overlap(&self.0, from, into).map(Answer::Overlap)
            }
            Query::HomeworkProgress(id) => {
                assignments::progress(&self.0, id).map(Answer::HomeworkProgress)
            }
            Query::History { player, limit } => self.history(player, limit).map(Answer::History),
            Query::Matches { player, before, limit } => {
                self.matches(player, before, limit).map(Answer::Matches)
            }
            Query::Match(id) => self.past_match(id).map(Answer::Match),
            Query::Daily(date, player) => daily::results(&self.0, date, player).map(Answer::Daily),
            Query::Outcomes(ids) => {
                let outcomes = ids.into_iter().map(|id| rivals::outcome(&self.0, id));
                outcomes.collect::<Result<_, _>>().map(Answer::Outcomes)
            }
            Query::Rivals { player, limit } => {
                rivals::latest(&self.0, player, limit).map(Answer::Rivals)
            }
            Query::HeadToHead(players, opponents) => {
                let all = MatchId(i64::MAX);
                rivals::between(&self.0, players, opponents, all).map(Answer::HeadToHead)
            }
            Query::Kicked { limit } => self.kicked(limit).map(Answer::Kicked),
            Query::Scores { games, bots, reader, limit } => {
                let tables = games.iter().map(|game| self.scores(game, bots, reader, limit));
                tables.collect::<Result<_, _>>().map(Answer::Scores)
            }
        };
        answer.unwrap_or_else(|error| {
            error!(%error, "the database could not be read");
            Answer::Unavailable
        })
    }

    fn kicked(&self, limit: u32) -> rusqlite::Result<Vec<Profile>> {
        let sql = "SELECT * FROM profiles
                   WHERE id IN (SELECT id FROM players WHERE kicked
                                UNION SELECT player_id FROM students WHERE is_dropped)
                   ORDER BY id DESC LIMIT ?";
        all(&self.0, sql, [limit], profile)
    }

    fn class_list(&self) -> rusqlite::Result<Vec<ListedStudent>> {
        let sql = "SELECT id, name, section FROM class_list JOIN players ON id = player_id
                   WHERE NOT kicked";
        let mut listed = all(&self.0, sql, [], |row| {
            let (id, name, section) = row.try_into()?;
            Ok(ListedStudent { id, name, section })
        })?;
        listed.sort_by_cached_key(|student| sort_key(student.name.as_str()));
        Ok(listed)
    }

    fn sections(&self) -> rusqlite::Result<Vec<SectionEntry>> {
        let sql = "SELECT section COLLATE NOCASE, count(*)
                   FROM class_list JOIN players ON id = player_id
                   WHERE section IS NOT NULL AND NOT kicked GROUP BY 1 ORDER BY 1";
        all(&self.0, sql, [], |row| Ok(SectionEntry { name: row.get(0)?, students: row.get(1)? }))
    }

    /// This reads every name, but no result. A whole name comes before longer ones that hold it.
    fn name_contains(&self, part: &NameKey, limit: u32) -> rusqlite::Result<Vec<Profile>> {
        let sql = "SELECT * FROM profiles WHERE instr(name_key, ?1)
                   ORDER BY name_key = ?1 DESC, id DESC LIMIT ?2";
        all(&self.0, sql, params![part.as_str(), limit], profile)
    }

    fn sizes(&self, player: PlayerId) -> rusqlite::Result<Vec<GuessesAtSize>> {
        let sql = "SELECT game, size, count(*), avg(guesses)
                   FROM (SELECT game, size, guesses FROM results
                         WHERE player_id = ? ORDER BY id DESC LIMIT 500)
                   WHERE size IS NOT NULL AND guesses IS NOT NULL GROUP BY 1, 2";
        all(&self.0, sql, [player], |row| {
            Ok((row.get(0)?, (row.get(1)?, row.get(2)?, row.get(3)?)))
        })
    }

    fn weeks(&self, player: PlayerId, zone: &TimeZone) -> rusqlite::Result<Vec<Week>> {
        // Every time zone's days begin on a quarter of an hour, so no such group spans two weeks.
        let sql = "SELECT min(finished_at), count(*), sum(points), coalesce(sum(guesses), 0),
                          count(guesses), coalesce(sum(ignored_hints), 0)
                   FROM results WHERE player_id = ? GROUP BY finished_at / 900000";
        let mut weeks = BTreeMap::new();
        let quarters: Vec<(Millis, u32, u32, u32, u32, u32)> =
            all(&self.0, sql, [player], |row| row.try_into())?;
        for (Millis(moment), boards, points, guesses, counted, ignored_hints) in quarters {
            let day = zone.to_datetime(moment).date();
            let monday = day.saturating_sub(day.weekday().to_monday_zero_offset().days());
            let week = weeks.entry(monday).or_insert(Week { monday, ..Week::default() });
            week.boards += boards;
            week.points += points;
            week.guesses.0 += guesses;
            week.guesses.1 += counted;
            week.ignored_hints += ignored_hints;
        }
        Ok(weeks.into_values().rev().collect())
    }

    fn history(&self, player: PlayerId, limit: u32) -> rusqlite::Result<Vec<Record>> {
        let sql = "SELECT * FROM results WHERE player_id = ? ORDER BY id DESC LIMIT ?";
        all(&self.0, sql, params![player, limit], record)
    }

    fn matches(
        &self,
        player: Option<PlayerId>,
        before: MatchId,
        limit: u32,
    ) -> rusqlite::Result<Vec<SavedMatch>> {
        // A player who has been merged with another can have two seats in one match.
        let sql = "SELECT * FROM matches WHERE id < ?2 AND progress IS NULL";
        let whose = match player {
            None => "?1 IS NULL",
            Some(_) => {
                "id IN (SELECT match_id FROM seats WHERE player_id = ?1 AND state != 'withdrawn')"
            }
        };
        let sql = format!("{sql} AND {whose} ORDER BY id DESC LIMIT ?3");
        all(&self.0, &sql, params![player, before, limit], saved_match)
    }

    fn past_match(&self, id: MatchId) -> rusqlite::Result<Option<Box<PastMatch>>> {
        let _one_snapshot = self.0.unchecked_transaction()?;
        Ok(match_with_seats(&self.0, id)?.map(Box::new))
    }

    fn scores(
        &self,
        game: &str,
        bots: bool,
        reader: PlayerId,
        limit: u32,
    ) -> rusqlite::Result<Vec<Ranked>> {
        const TOTALS: &str = "SELECT player_id, name, points, tiebreak, boards
                              FROM totals CROSS JOIN players ON id = player_id
                              WHERE game = ?1 AND bot = ?2 AND NOT kicked";
        let _one_snapshot = self.0.unchecked_transaction()?;
        let head = format!("{TOTALS} ORDER BY points DESC, tiebreak DESC, player_id LIMIT ?3");
        let mut rows = all(&self.0, &head, params![game, bots, limit], ranked)?;
        number_ranks(&mut rows);

        let mut own = self.0.prepare_cached(&format!("{TOTALS} AND player_id = ?3"))?;
        let own = own.query_row(params![game, bots, reader], ranked).optional()?;
        let is_shown = rows.iter().any(|row| row.player == reader);
        if !is_shown && let Some(own) = own {
            let mut ahead = self.0.prepare_cached(
                "SELECT coalesce(sum(players), 0) FROM total_counts
                 WHERE game = ?1 AND bot = ?2 AND (points, tiebreak) > (?3, ?4)",
            )?;
            let ahead: u32 =
                ahead.query_row(params![game, bots, own.points, own.tiebreak], |row| row.get(0))?;
            rows.push(Ranked { rank: ahead + 1, ..own });
        }
        Ok(rows)
    }
}

/// A match and its seats, whether or not it has ended.
pub(super) fn match_with_seats(
    connection: &Connection,
    id: MatchId,
) -> rusqlite::Result<Option<PastMatch>> {
    let Some(saved) = in_play::read_match(connection, id)? else { return Ok(None) };
    Ok(Some(PastMatch { saved, seats: in_play::read_seats(connection, id)? }))
}

pub(super) fn setting(connection: &Connection, name: &str) -> rusqlite::Result<String> {
    connection.query_row("SELECT value FROM settings WHERE name = ?", [name], |row| row.get(0))
}

/// The generated key, which is the teacher's unless the configuration sets another.
pub(super) fn teacher_key(connection: &Connection) -> rusqlite::Result<Secret> {
    Ok(Secret::new(&setting(connection, "teacher_key")?))
}
