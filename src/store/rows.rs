//! Between SQL values and the core's types.

use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::Date;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};
use rusqlite::{Connection, Params, Row};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::games::{SavedBoard, Score};
use crate::ids::{HomeworkId, MatchId, PlayerId, RoomCode};
use crate::name::Name;
use crate::protocol::{Ending, HeadToHead, Mode, Ranked};
use crate::records::{
    Actor, Credentials, End, FormerSection, Guesses, Kind, Occasion, Profile, Record, SavedMatch,
    SavedPlay, SavedSeat, SavedSolo, SeatState, Student,
};
use crate::secret::Secret;
use crate::text::Style;

/// Every row of a query.
pub fn all<T>(
    connection: &Connection,
    sql: &str,
    values: impl Params,
    read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    connection.prepare_cached(sql)?.query_map(values, read)?.collect()
}

/// A row of the `profiles` view.
pub fn profile(row: &Row<'_>) -> rusqlite::Result<Profile> {
    let kind = match (row.get("listed")?, row.get("owner_id")?) {
        (Some(listed), _) => {
            let student = Arc::new(Student {
                name: row.get("full_name")?,
                listed,
                student_id: row.get("student_id")?,
                login: row.get("login")?,
                other_id: row.get("other_id")?,
                email: row.get("email")?,
                section: row.get("section")?,
                former_names: json(row, "former_names")?.unwrap_or_default(),
                listed_at: row.get::<_, Millis>("listed_at")?.0,
                former_sections: former_sections(row)?,
            });
            if row.get("is_dropped")? { Kind::Dropped(student) } else { Kind::Listed(student) }
        }
        (None, Some(owner)) => Kind::Bot(owner),
        (None, None) => Kind::Guest,
    };
    Ok(Profile { kicked: row.get("kicked")?, kind, credentials: credentials(row)?, ..guest(row)? })
}

fn credentials(row: &Row<'_>) -> rusqlite::Result<Credentials> {
    let guesses = match row.get("wrong_codes")? {
        Some(count) => Guesses {
            count,
            noticed_at: row.get::<_, Millis>("noticed_at")?.0,
            has_replaced_code: row.get("has_replaced_code")?,
        },
        None => Guesses::default(),
    };
    let Json(ssh_keys) = row.get("ssh_keys")?;
    Ok(Credentials { guesses, ssh_keys, was_offered_link: row.get("was_offered_link")? })
}

/// An item of the `former_sections` column.
#[derive(Serialize, Deserialize)]
pub struct StoredSection {
    section: Option<String>,
    /// In milliseconds since 1970, UTC.
    until: i64,
}

pub fn stored_sections(student: &Student) -> Vec<StoredSection> {
    let store = |FormerSection { section, until }: &FormerSection| StoredSection {
        section: section.clone(),
        until: until.as_millisecond(),
    };
    student.former_sections.iter().map(store).collect()
}

fn former_sections(row: &Row<'_>) -> rusqlite::Result<Vec<FormerSection>> {
    let stored: Vec<StoredSection> = json(row, "former_sections")?.unwrap_or_default();
    let restore = |StoredSection { section, until }| FormerSection {
        section,
        until: Timestamp::from_millisecond(until).unwrap_or_default(),
    };
    Ok(stored.into_iter().map(restore).collect())
}

/// The part of a profile that every player has.
pub fn guest(row: &Row<'_>) -> rusqlite::Result<Profile> {
    Ok(Profile {
        id: row.get("id")?,
        name: row.get("name")?,
        code: Secret::new(row.get_ref("code")?.as_str()?),
        style: Style::parse(row.get_ref("display")?.as_str()?).unwrap_or_default(),
        credentials: Credentials::default(),
        kicked: false,
        kind: Kind::Guest,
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
            homework: row.get("homework_id")?,
            number: row.get("board")?,
            mode: row.get("mode")?,
            ranked: row.get("ranked")?,
            bot: row.get("bot")?,
            handed_over: row.get("handed_over")?,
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
        size: row.get("size")?,
        finished_at: row.get::<_, Millis>("finished_at")?.0,
    })
}

/// The `stage`, `layout` and `moves` columns.
pub fn play_columns(play: Option<&SavedPlay>) -> (Option<&str>, Option<&str>, Option<&str>) {
    let (stage, board) = match play {
        None => return (None, None, None),
        Some(SavedPlay::Setup(answers)) => return (Some("setup"), Some(answers), None),
        Some(SavedPlay::Hidden(board)) => ("hidden", board),
        Some(SavedPlay::Unseen(board)) => ("unseen", board),
        Some(SavedPlay::Open(board)) => ("open", board),
    };
    (Some(stage), Some(&board.layout), Some(&board.moves))
}

fn play(row: &Row<'_>) -> rusqlite::Result<Option<SavedPlay>> {
    let board = || -> rusqlite::Result<SavedBoard> {
        Ok(SavedBoard { layout: row.get("layout")?, moves: row.get("moves")? })
    };
    Ok(match row.get::<_, Option<String>>("stage")?.as_deref() {
        Some("setup") => Some(SavedPlay::Setup(row.get("layout")?)),
        Some("hidden") => Some(SavedPlay::Hidden(board()?)),
        Some("unseen") => Some(SavedPlay::Unseen(board()?)),
        Some("open") => Some(SavedPlay::Open(board()?)),
        _ => None,
    })
}

pub fn solo(row: &Row<'_>) -> rusqlite::Result<SavedSolo> {
    Ok(SavedSolo {
        game: row.get("game")?,
        rules: row.get("rules")?,
        play: play(row)?.ok_or(FromSqlError::InvalidType)?,
        is_dealt: row.get("is_dealt")?,
        ranked: row.get("ranked")?,
        actor: row.get("actor")?,
        homework: row.get::<_, Option<HomeworkId>>("homework_id")?.zip(row.get("board")?),
        daily: row.get::<_, Option<Day>>("daily")?.map(|Day(date)| date),
        is_current: row.get("is_current")?,
    })
}

pub fn saved_match(row: &Row<'_>) -> rusqlite::Result<SavedMatch> {
    Ok(SavedMatch {
        id: row.get("id")?,
        room: row.get("room")?,
        game: row.get("game")?,
        rules: row.get("rules")?,
        mode: row.get("mode")?,
        boards: row.get("boards")?,
        practice: row.get("practice")?,
        ranked: row.get("ranked")?,
        is_teachers: row.get("is_teachers")?,
        section: row.get("section")?,
        started_at: row.get::<_, Millis>("started_at")?.0,
        players: row.get("players")?,
        tallies: json(row, "tallies")?.unwrap_or_default(),
        previous: json(row, "previous")?,
        opponents: row.get::<_, Json<_>>("opponents")?.0,
        end: row.get("ended_by")?,
        winner: row.get::<_, Option<u32>>("winner")?.map(|number| number as usize),
        record: HeadToHead::default(),
        progress: json(row, "progress")?,
    })
}

pub fn seat(row: &Row<'_>) -> rusqlite::Result<SavedSeat> {
    Ok(SavedSeat {
        player: row.get("player_id")?,
        name: row.get("name")?,
        state: row.get("state")?,
        boards: row.get("boards")?,
        passed: row.get("passed")?,
        points: row.get("points")?,
        tiebreak: row.get("tiebreak")?,
        moves: row.get("moves_made")?,
        bot: row.get("bot")?,
        play: play(row)?,
        actor: row.get("actor")?,
        hidden_by: row.get::<_, Option<u32>>("hidden_by")?.map(|number| number as usize),
        has_moved: row.get("has_moved")?,
        extra_time: row.get::<_, i64>("extra_ms")?.unsigned_abs(),
        is_kicked: row.get("kicked")?,
    })
}

fn json<T: DeserializeOwned>(row: &Row<'_>, column: &str) -> rusqlite::Result<Option<T>> {
    Ok(row.get::<_, Option<Json<T>>>(column)?.map(|Json(value)| value))
}

/// A value that is stored as JSON text.
pub struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        let unwritable = |error| rusqlite::Error::ToSqlConversionFailure(Box::new(error));
        serde_json::to_string(&self.0).map_err(unwritable)?.to_sql(to)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(FromSqlError::other)
    }
}

/// A date that is stored as milliseconds since 1970, in UTC.
pub struct Millis(pub Timestamp);

impl ToSql for Millis {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        self.0.as_millisecond().to_sql(to)
    }
}

impl FromSql for Millis {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Ok(Self(Timestamp::from_millisecond(value.as_i64()?).unwrap_or_default()))
    }
}

/// A day that is stored as text, such as `2026-09-01`.
pub struct Day(pub Date);

impl ToSql for Day {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        self.0.to_string().to_sql(to)
    }
}

impl FromSql for Day {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str()?.parse().map(Self).map_err(FromSqlError::other)
    }
}

impl ToSql for RoomCode {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        self.to_string().to_sql(to)
    }
}

impl FromSql for RoomCode {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Self::parse(value.as_str()?).ok_or(FromSqlError::InvalidType)
    }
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

as_integer!(PlayerId, MatchId, HomeworkId);
as_name!(Actor, End, Mode, Ending, SeatState);
