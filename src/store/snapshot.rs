//! Reading the whole database as it was at one moment, for the teacher's tables and files.

use std::fmt;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row};

use super::fault::Fault;
use super::lockouts::{self, Lockouts};
use super::rows::{Millis, all};
use super::{assignments, backup, file, in_play, migrations, people, read, write};
use crate::error::Error;
use crate::games::Score;
use crate::ids::{HomeworkId, MatchId, PlayerId};
use crate::matches::Match;
use crate::protocol::Ending;
use crate::records::{
    Batch, Occasion, PastMatch, Profile, Record, SavedAssignment, SavedHall, StoredPlayer,
};

/// A database as it was when this was opened. The file is never changed through it.
pub struct Snapshot {
    connection: Connection,
    path: PathBuf,
}

/// A match or a piece of homework.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WorkId {
    Match(MatchId),
    Homework(HomeworkId),
}

impl fmt::Display for WorkId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Match(id) => write!(out, "match {id}"),
            Self::Homework(id) => write!(out, "homework {id}"),
        }
    }
}

/// A result without its layout and moves, which are most of its size.
pub struct Played {
    pub player: PlayerId,
    pub game: String,
    pub occasion: Occasion,
    pub ending: Ending,
    pub score: Score,
    pub size: Option<String>,
    pub finished_at: Timestamp,
    pub is_careful: bool,
}

/// The results of a merged or forgotten player are moved or deleted a slice at a time. Meanwhile
/// `leavers` says whose they are, and for a forgotten player's that is nobody.
const PLAYED: &str = "
    SELECT coalesce(heir_id, player_id), game, match_id, homework_id, board, mode, ranked, bot,
           handed_over, ending, points, tiebreak, moves_made, guesses, ignored_hints, size,
           finished_at, careful
    FROM results LEFT JOIN leavers USING (player_id)
    WHERE (leavers.player_id IS NULL OR heir_id IS NOT NULL)";

impl Snapshot {
    /// For a process that is not the database's server. It opens and closes the file to read its
    /// header, which would drop a server's locks. An older format is upgraded in a temporary copy.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let connect = || {
            let connection = file::open_up_to_date(path)?;
            if migrations::version(&connection)? == migrations::LATEST {
                return Ok(connection);
            }
            Ok(file::temporary_copy(&connection)?)
        };
        Self::begin(connect(), path)
    }

    /// For the process that has the database open. Only SQLite may open the file there, because on
    /// POSIX closing any other descriptor of it would drop the process's locks.
    pub fn in_server(path: &Path) -> Result<Self, Error> {
        Self::begin(file::connect_read_only(path).map_err(Fault::from), path)
    }

    /// What a new database at `path` would hold.
    pub fn of_new_database(path: &Path) -> Result<Self, Error> {
        let new = Connection::open_in_memory().and_then(|empty| file::temporary_copy(&empty));
        Self::begin(new.map_err(Fault::from), path)
    }

    /// What the database would hold if these changes were written.
    pub fn after(self, batch: &Batch) -> Result<Self, Error> {
        let change_a_copy = || {
            let mut copy = file::temporary_copy(&self.connection)?;
            write::commit(&mut copy, batch)?;
            Ok(copy)
        };
        Self::begin(change_a_copy(), &self.path)
    }

    fn begin(connection: Result<Connection, Fault>, path: &Path) -> Result<Self, Error> {
        let connection = connection.map_err(|fault| fault.at(path))?;
        let snapshot = Self { connection, path: path.to_owned() };
        // A transaction's moment is that of its first read.
        snapshot.read(|connection| connection.execute_batch("BEGIN"))?;
        snapshot.read(migrations::version)?;
        Ok(snapshot)
    }

    /// All that was in play.
    pub fn in_play(&self) -> Result<SavedHall, Error> {
        self.read(in_play::load)
    }

    /// Every stored player, in order of number.
    pub fn profiles(&self) -> Result<Vec<Profile>, Error> {
        self.read(people::profiles)
    }

    /// Those of these players who are stored, and their bots.
    pub fn players_with_bots(&self, ids: &[PlayerId]) -> Result<Vec<StoredPlayer>, Error> {
        self.read(|connection| people::load_with_bots(connection, ids.iter().copied()))
    }

    pub fn lockouts(&self) -> Result<Lockouts, Error> {
        self.read(lockouts::load)
    }

    /// What `Change::SignIns` last wrote.
    pub fn sign_ins(&self) -> Result<Option<String>, Error> {
        self.read(|connection| read::setting(connection, "sign_ins").optional())
    }

    /// Writes a complete, private copy to a new file that is about to be sent and deleted.
    pub fn write_temporary_copy(&self, to: &Path) -> Result<(), Error> {
        backup::write_temporary(&self.connection, to).map_err(|fault| fault.at(to))
    }

    /// All the homework that was ever set, the oldest first.
    pub fn homework(&self) -> Result<Vec<SavedAssignment>, Error> {
        self.read(assignments::load)
    }

    /// A match and its seats, whether or not it has ended.
    pub fn find_match(&self, id: MatchId) -> Result<Option<PastMatch>, Error> {
        self.read(|connection| read::match_with_seats(connection, id))
    }

    /// The same, as a match that can give its standings. `None` if it cannot be read.
    pub fn restore_match(&self, id: MatchId) -> Result<Option<Match>, Error> {
        self.read(|connection| in_play::restore_match(connection, id))
    }

    /// The latest races that a teacher started, the newest first.
    pub fn teachers_races(&self, limit: u32) -> Result<Vec<MatchId>, Error> {
        let sql = "SELECT id FROM matches WHERE is_teachers AND mode = 'race'
                   ORDER BY id DESC LIMIT ?";
        self.read(|connection| all(connection, sql, [limit], |row| row.get(0)))
    }

    /// The homework boards that were still open at their deadline, as if cut short then.
    pub fn overdue_boards(&self, now: Timestamp) -> Result<Vec<Played>, Error> {
        let records = self.read(|connection| assignments::overdue_boards(connection, now))?;
        Ok(records.into_iter().map(Played::from).collect())
    }

    /// Visits every stored result, or those of one piece of work, the oldest first. They are never
    /// all in memory.
    pub fn for_each_result<E: From<Error>>(
        &self,
        work: Option<WorkId>,
        mut visit: impl FnMut(&Played) -> Result<(), E>,
    ) -> Result<(), E> {
        let (condition, id) = match work {
            None => ("?1 IS NULL", None),
            Some(WorkId::Match(id)) => ("match_id = ?1", Some(id.0)),
            Some(WorkId::Homework(id)) => ("homework_id = ?1", Some(id.0)),
        };
        let sql = format!("{PLAYED} AND {condition} ORDER BY id");
        let failed = |error| Fault::from(error).at(&self.path);
        let mut select = self.connection.prepare_cached(&sql).map_err(failed)?;
        for played in select.query_map([id], Played::read).map_err(failed)? {
            visit(&played.map_err(failed)?)?;
        }
        Ok(())
    }

    fn read<T>(&self, read: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, Error> {
        read(&self.connection).map_err(|error| Fault::from(error).at(&self.path))
    }
}

impl Played {
    /// Columns are read by number, since finding them by name would take most of an export's time.
    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            player: row.get(0)?,
            game: row.get(1)?,
            occasion: Occasion {
                match_id: row.get(2)?,
                homework: row.get(3)?,
                number: row.get(4)?,
                mode: row.get(5)?,
                ranked: row.get(6)?,
                bot: row.get(7)?,
                handed_over: row.get(8)?,
            },
            ending: row.get(9)?,
            score: Score {
                points: row.get(10)?,
                tiebreak: row.get(11)?,
                moves: row.get(12)?,
                guesses: row.get(13)?,
                ignored_hints: row.get(14)?,
            },
            size: row.get(15)?,
            finished_at: row.get::<_, Millis>(16)?.0,
            is_careful: row.get(17)?,
        })
    }
}

impl From<Record> for Played {
    fn from(record: Record) -> Self {
        let is_careful = record.is_careful();
        let Record { player, game, occasion, ending, score, size, finished_at, .. } = record;
        Self { player, game, occasion, ending, score, size, finished_at, is_careful }
    }
}
