//! Results as CSV. A column, once here, keeps its name and place: new ones go at the end.

use std::io::{self, Write};
use std::path::Path;

use jiff::Timestamp;
use rusqlite::Connection;
use rusqlite::types::ValueRef;

use super::fault::Fault;
use super::{file, in_play, migrations, write};
use crate::error::Error;
use crate::hall::restart;
use crate::ids::MatchId;

/// What each row of an export is.
#[derive(Clone, Copy)]
pub enum Grouping {
    Game,
    Player,
}

#[derive(Clone, Copy, Default)]
pub struct Filter {
    pub since: Option<Timestamp>,
    pub match_id: Option<MatchId>,
}

const BY_GAME: &str = "
    SELECT player_id, name AS player, match_id, game, mode,
           iif(ranked, 'true', 'false') AS ranked, iif(bot, 'true', 'false') AS bot, points,
           strftime('%Y-%m-%dT%H:%M:%SZ', finished_at / 1000, 'unixepoch') AS finished_at,
           board, ending, moves_made AS moves, guesses, ignored_hints
    FROM results JOIN players ON players.id = player_id
    WHERE (?1 IS NULL OR results.finished_at >= ?1) AND (?2 IS NULL OR match_id = ?2)
    ORDER BY results.id";

const BY_PLAYER: &str = "
    SELECT player_id, name AS player, count(*) AS boards, sum(points) AS points,
           avg(guesses) AS mean_guesses, coalesce(sum(ignored_hints), 0) AS ignored_hints,
           sum(ending = 'finished') AS boards_finished, sum(bot) AS bot_boards
    FROM results JOIN players ON players.id = player_id
    WHERE (?1 IS NULL OR finished_at >= ?1) AND (?2 IS NULL OR match_id = ?2)
    GROUP BY player_id
    ORDER BY name COLLATE NOCASE, player_id";

/// A database that has been opened to be read, and can never be changed through this.
pub struct Exporter<'a> {
    connection: Connection,
    path: &'a Path,
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    Database(Error),
    #[error(transparent)]
    Output(#[from] io::Error),
}

impl<'a> Exporter<'a> {
    pub fn open(path: &'a Path) -> Result<Self, Error> {
        Ok(Self { connection: Self::connect(path).map_err(|fault| fault.at(path))?, path })
    }

    /// An older format is upgraded in a temporary copy. If no server is running, any open boards
    /// are closed in one too, so that they are exported as cut short and can still be resumed.
    fn connect(path: &Path) -> Result<Connection, Fault> {
        let connection = file::open_as_it_is(path)?;
        let is_latest = migrations::version(&connection)? == migrations::LATEST;
        if is_latest && (file::is_in_use(path) || !in_play::has_players(&connection)?) {
            return Ok(connection);
        }
        let mut copy = file::temporary_copy(&connection)?;
        let closing = restart::closing_batch(in_play::load(&copy)?);
        write::commit(&mut copy, &closing, || ())?;
        Ok(copy)
    }

    /// Returns the number of rows below the header.
    pub fn write(
        &self,
        by: Grouping,
        filter: Filter,
        out: impl Write,
    ) -> Result<usize, ExportError> {
        let unreadable =
            |error: rusqlite::Error| ExportError::Database(Fault::from(error).at(self.path));
        let unwritable = |error: csv::Error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        };
        let sql = match by {
            Grouping::Game => BY_GAME,
            Grouping::Player => BY_PLAYER,
        };
        let mut statement = self.connection.prepare(sql).map_err(unreadable)?;
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(statement.column_names()).map_err(unwritable)?;

        let (columns, mut written) = (statement.column_count(), 0);
        let since = filter.since.map(Timestamp::as_millisecond);
        let mut rows = statement.query((since, filter.match_id)).map_err(unreadable)?;
        while let Some(row) = rows.next().map_err(unreadable)? {
            let cells = (0..columns).map(|column| row.get_ref(column).map(cell));
            csv.write_record(cells.collect::<Result<Vec<_>, _>>().map_err(unreadable)?)
                .map_err(unwritable)?;
            written += 1;
        }
        csv.flush()?;
        Ok(written)
    }
}

fn cell(value: ValueRef<'_>) -> String {
    match value {
        ValueRef::Null | ValueRef::Blob(_) => String::new(),
        ValueRef::Integer(number) => number.to_string(),
        ValueRef::Real(number) => format!("{number:.2}"),
        ValueRef::Text(bytes) => {
            // A spreadsheet runs a cell that starts with one of these, even in quotes.
            let text = String::from_utf8_lossy(bytes);
            let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
            if is_formula { format!("'{text}") } else { text.into_owned() }
        }
    }
}
