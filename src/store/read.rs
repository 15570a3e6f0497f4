//! Answering the dialogue's queries. Each follows an index, however many results there are.

use jiff::Timestamp;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, OptionalExtension, Row, params};
use tracing::error;

use crate::chance::Secret;
use crate::games::{Ending, SavedBoard, Score};
use crate::name::Name;
use crate::records::{
    Answer, Mode, Occasion, Owner, PlayerId, Profile, Query, Ranked, Record, Who, number_ranks,
};
use crate::text::Style;

pub struct Reader(Connection);

impl Reader {
    pub(super) fn new(connection: Connection) -> rusqlite::Result<Self> {
        // Opens its files now, so that running out of descriptors later cannot stop a query.
        connection.execute_batch("PRAGMA temp_store = MEMORY")?;
        super::read_key(&connection)?;
        Ok(Self(connection))
    }

    pub fn answer(&self, query: Query) -> Answer {
        let answer = match query {
            Query::Player(who) => self.owner(&who).map(Answer::Player),
            Query::FreeName(names) => self.first_free(names).map(Answer::FreeName),
            Query::History { player, most } => self.history(player, most).map(Answer::History),
            Query::Scores { games, bots, reader, most } => {
                let tables = games.iter().map(|game| self.scores(game, bots, reader, most));
                tables.collect::<Result<_, _>>().map(Answer::Scores)
            }
        };
        answer.unwrap_or_else(|error| {
            error!(%error, "the database could not be read");
            Answer::Unavailable
        })
    }

    fn owner(&self, who: &Who) -> rusqlite::Result<Owner> {
        let profile = match who {
            Who::Number(id) => self
                .0
                .prepare_cached("SELECT * FROM players WHERE id = ?")?
                .query_row([id], profile),
            Who::Named(key) => {
                if self
                    .0
                    .prepare_cached("SELECT 1 FROM retired_names WHERE name_key = ?")?
                    .exists([key.as_str()])?
                {
                    return Ok(Owner::Retired);
                }
                let mut find = self
                    .0
                    .prepare_cached("SELECT * FROM players WHERE name_key = ? ORDER BY id")?;
                find.query_row([key.as_str()], profile)
            }
        };
        Ok(profile.optional()?.map_or(Owner::Nobody, Owner::Player))
    }

    fn first_free(&self, names: Vec<Name>) -> rusqlite::Result<Option<Name>> {
        let _one_snapshot = self.0.unchecked_transaction()?;
        for name in names {
            if matches!(self.owner(&Who::Named(name.key()))?, Owner::Nobody) {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }

    fn history(&self, player: PlayerId, most: u32) -> rusqlite::Result<Vec<Record>> {
        let mut latest = self
            .0
            .prepare_cached("SELECT * FROM results WHERE player_id = ? ORDER BY id DESC LIMIT ?")?;
        latest.query_map(params![player, most], record)?.collect()
    }

    fn scores(
        &self,
        game: &str,
        bots: bool,
        reader: PlayerId,
        most: u32,
    ) -> rusqlite::Result<Vec<Ranked>> {
        const TOTALS: &str = "SELECT player_id, name, points, tiebreak, boards
                              FROM totals JOIN players ON id = player_id
                              WHERE game = ?1 AND bot = ?2";
        let _one_snapshot = self.0.unchecked_transaction()?;
        let mut head = self.0.prepare_cached(&format!(
            "{TOTALS} ORDER BY points DESC, tiebreak DESC, player_id LIMIT ?3"
        ))?;
        let mut rows =
            head.query_map(params![game, bots, most], ranked)?.collect::<Result<Vec<_>, _>>()?;
        number_ranks(&mut rows);

        let mut own = self.0.prepare_cached(&format!("{TOTALS} AND player_id = ?3"))?;
        let own = own.query_row(params![game, bots, reader], ranked).optional()?;
        if let Some(own) = own.filter(|_| rows.iter().all(|row| row.player != reader)) {
            let mut ahead = self.0.prepare_cached(
                "SELECT (SELECT count(*) FROM totals WHERE game = ?1 AND bot = ?2 AND points > ?3)
                      + (SELECT count(*) FROM totals WHERE game = ?1 AND bot = ?2
                         AND points = ?3 AND tiebreak > ?4)",
            )?;
            let ahead: u32 =
                ahead.query_row(params![game, bots, own.points, own.tiebreak], |row| row.get(0))?;
            rows.push(Ranked { rank: ahead + 1, ..own });
        }
        Ok(rows)
    }
}

fn profile(row: &Row<'_>) -> rusqlite::Result<Profile> {
    Ok(Profile {
        id: row.get("id")?,
        name: row.get("name")?,
        code: Secret::new(row.get_ref("code")?.as_str()?),
        style: Style::parse(row.get_ref("display")?.as_str()?).unwrap_or_default(),
        kicked: row.get("kicked")?,
    })
}

fn ranked(row: &Row<'_>) -> rusqlite::Result<Ranked> {
    Ok(Ranked {
        rank: 0,
        player: row.get("player_id")?,
        name: row.get("name")?,
        points: row.get("points")?,
        tiebreak: row.get("tiebreak")?,
        boards: row.get("boards")?,
    })
}

fn record(row: &Row<'_>) -> rusqlite::Result<Record> {
    Ok(Record {
        player: row.get("player_id")?,
        game: row.get("game")?,
        occasion: Occasion {
            match_id: row.get("match_id")?,
            number: row.get("board")?,
            mode: row.get("mode")?,
            ranked: row.get("ranked")?,
            bot: row.get("bot")?,
        },
        ending: row.get("ending")?,
        score: Score {
            points: row.get("points")?,
            tiebreak: row.get("tiebreak")?,
            moves: row.get("moves_made")?,
            guesses: row.get("guesses")?,
            ignored_hints: row.get("ignored_hints")?,
        },
        seeker: row.get::<_, u32>("seeker")? as usize,
        board: SavedBoard { layout: row.get("layout")?, moves: row.get("moves")? },
        finished_at: Timestamp::from_millisecond(row.get("finished_at")?).unwrap_or_default(),
    })
}

impl FromSql for Name {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str().map(Self::trusted)
    }
}

impl FromSql for Mode {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        by_id(value, &Self::ALL)
    }
}

impl FromSql for Ending {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        by_id(value, &Self::ALL)
    }
}

fn by_id<T: Copy + Into<&'static str>>(value: ValueRef<'_>, all: &[T]) -> FromSqlResult<T> {
    let id = value.as_str()?;
    all.iter().copied().find(|&known| known.into() == id).ok_or(FromSqlError::InvalidType)
}
