//! Between SQL values and the core's types.

use jiff::Timestamp;
use rusqlite::Row;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};

use crate::games::{SavedBoard, Score};
use crate::ids::{MatchId, PlayerId};
use crate::name::Name;
use crate::protocol::{Ending, Mode, Ranked};
use crate::records::{Occasion, Profile, Record};
use crate::secret::Secret;
use crate::text::Style;

pub fn profile(row: &Row<'_>) -> rusqlite::Result<Profile> {
    Ok(Profile {
        id: row.get("id")?,
        name: row.get("name")?,
        code: Secret::new(row.get_ref("code")?.as_str()?),
        style: Style::parse(row.get_ref("display")?.as_str()?).unwrap_or_default(),
        kicked: row.get("kicked")?,
    })
}

pub fn ranked(row: &Row<'_>) -> rusqlite::Result<Ranked> {
    Ok(Ranked {
        rank: 0,
        player: row.get("player_id")?,
        name: row.get("name")?,
        points: row.get("points")?,
        tiebreak: row.get("tiebreak")?,
        boards: row.get("boards")?,
    })
}

pub fn record(row: &Row<'_>) -> rusqlite::Result<Record> {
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

/// Stores each of these ids as its number.
macro_rules! as_integer {
    ($($id:ident),*) => {$(
        impl ToSql for $id {
            fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
                self.0.to_sql(to)
            }
        }

        impl FromSql for $id {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                value.as_i64().map(Self)
            }
        }
    )*};
}

/// Stores each of these enums as its variant's name.
macro_rules! as_name {
    ($($name:ident),*) => {$(
        impl ToSql for $name {
            fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
                <&str>::from(self).to_sql(to)
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                value.as_str()?.parse().map_err(|_| FromSqlError::InvalidType)
            }
        }
    )*};
}

as_integer!(PlayerId, MatchId);
as_name!(Mode, Ending);
