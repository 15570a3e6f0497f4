//! Creating, checking and opening the database file.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig::{
    SQLITE_DBCONFIG_ENABLE_QPSG as STABLE_QUERY_PLANS,
    SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE as NO_CHECKPOINT_ON_CLOSE,
};
use rusqlite::{Connection, OpenFlags};

use super::backup::beside;
use super::fault::Fault;
use super::migrations::{self, APPLICATION_ID, LATEST, version};
use super::{backup, locks, private, read};

const MAGIC: &[u8] = b"SQLite format 3\0";
/// Where SQLite keeps `user_version` and `application_id` in the file's header.
const VERSION_AT: usize = 60;
const APPLICATION_ID_AT: usize = 68;
/// The header's byte here is 2 for as long as the file has a write-ahead log.
const USES_LOG_AT: usize = 18;
/// Every page of a file up to this size is checked at start-up. A larger one would take too long.
const FULLY_CHECKED_BYTES: u64 = 8 << 20;
/// Short, because a failed write is tried again anyway, and shutting down must not wait on one.
const BUSY_TIMEOUT: Duration = Duration::from_millis(500);
const SIDE_FILES: [&str; 5] = ["-wal", "-shm", "-journal", ".lock", ".sync"];

/// Which files a database's name leads to: the database itself, and its write-ahead log.
///
/// It never opens them, because closing any descriptor of a file drops SQLite's locks on it.
#[derive(PartialEq)]
pub struct Identity {
    database: Option<(u64, u64)>,
    log: Option<(u64, u64)>,
}

impl Identity {
    pub fn of(path: &Path) -> Self {
        #[cfg(unix)]
        let number = |file: fs::Metadata| {
            use std::os::unix::fs::MetadataExt;
            (file.dev(), file.ino())
        };
        // Windows does not let a file that SQLite has open be deleted or replaced.
        #[cfg(not(unix))]
        let number = |_: fs::Metadata| (0, 0);
        let database = fs::metadata(path).ok().map(number);
        let log = fs::metadata(beside(path, "-wal")).ok().map(number);
        Self { database, log }
    }
}

/// The file's first bytes. Empty if the file is, or if there is none.
fn header(path: &Path) -> io::Result<Vec<u8>> {
    let file = match File::open(path) {
        Ok(file) => file,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        Err(error) => return Err(error),
    };
    let mut header = Vec::new();
    file.take(100).read_to_end(&mut header)?;
    Ok(header)
}

/// Whether a file is there. SQLite takes an empty one for none.
pub fn exists(path: &Path) -> bool {
    fs::metadata(path)
        .map_or_else(|error| error.kind() != io::ErrorKind::NotFound, |it| it.len() > 0)
}

/// Whether this is a SQLite database, or one of the files that a database keeps beside it.
pub fn is_database(path: &Path) -> bool {
    let name = path.to_string_lossy();
    let side_file = SIDE_FILES.iter().find_map(|suffix| name.strip_suffix(suffix));
    let has_magic =
        |file: &Path| file.is_file() && header(file).is_ok_and(|it| it.starts_with(MAGIC));
    has_magic(path) || side_file.is_some_and(|main| has_magic(Path::new(main)))
}

/// Says whether there is a database, without SQLite, which may write to any file that it opens.
fn check_header(path: &Path) -> Result<bool, Fault> {
    let header = header(path).map_err(|error| Fault::opening(path, error))?;
    if header.is_empty() {
        return Ok(false);
    }
    if !header.starts_with(MAGIC) {
        return Err(Fault::Foreign);
    }
    let number = |at: usize| header.get(at..)?.first_chunk().copied().map(i32::from_be_bytes);
    let (Some(application), Some(version)) = (number(APPLICATION_ID_AT), number(VERSION_AT)) else {
        return Err(Fault::Corrupt("the end of the file is missing".to_owned()));
    };
    if application != APPLICATION_ID {
        return Err(Fault::Foreign);
    }
    check_version(version)?;
    Ok(true)
}

/// A backup that is put in a crashed database's place finds that one's write-ahead log beside it.
/// SQLite would apply the log to the backup, and so damage it.
fn set_aside_foreign_log(path: &Path) -> io::Result<()> {
    let log = beside(path, "-wal");
    // The log is looked for first, since a starting server makes it after changing the header.
    if exists(&log) && header(path)?.get(USES_LOG_AT) == Some(&1) {
        fs::rename(&log, log.with_added_extension("old"))?;
    }
    Ok(())
}

fn check_version(version: i32) -> Result<(), Fault> {
    if version > LATEST { Err(Fault::Newer(version)) } else { Ok(()) }
}

fn connect(path: &Path, access: OpenFlags) -> rusqlite::Result<Connection> {
    let connection = Connection::open_with_flags(path, access | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    // Otherwise SQLite compiles some cached statements again whenever a value is bound to them.
    connection.set_db_config(STABLE_QUERY_PLANS, true)?;
    Ok(connection)
}

pub fn connect_read_only(path: &Path) -> rusqlite::Result<Connection> {
    connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)
}

/// Opens a database of any known format, which is never changed through this connection.
pub fn open_as_it_is(path: &Path) -> Result<Connection, Fault> {
    if !check_header(path)? {
        return Err(Fault::Missing);
    }
    if !locks::is_in_use(path) {
        set_aside_foreign_log(path)?;
    }
    let connection = connect_read_only(path)?;
    // A crash in the middle of an upgrade leaves a journal, which only a writer can roll back.
    if beside(path, "-journal").exists() && !locks::is_in_use(path) {
        version(&connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?)?;
    }
    // The header can lag behind the write-ahead log, so SQLite is asked too.
    check_version(version(&connection)?)?;
    Ok(connection)
}

/// As [`open_as_it_is`], unless its server has changes that it has not been able to write.
pub fn open_up_to_date(path: &Path) -> Result<Connection, Fault> {
    locks::ensure_up_to_date(path)?;
    open_as_it_is(path)
}

/// A private copy in the latest format, which SQLite deletes by itself.
pub fn temporary_copy(connection: &Connection) -> rusqlite::Result<Connection> {
    let mut copy = Connection::open("")?;
    backup::copy(connection, &mut copy)?;
    migrations::upgrade_copy(&mut copy)?;
    Ok(copy)
}

/// SQLite would open a file that it may not write as read-only, and fail later without naming it.
fn check_writable(path: &Path) -> Result<(), Fault> {
    for file in [path.to_owned(), beside(path, "-wal"), beside(path, "-shm")] {
        if file.exists() {
            private::options().open(&file).map_err(|error| Fault::opening(&file, error))?;
        }
    }
    Ok(())
}

/// Also says whether the database is new.
pub fn open_for_writing(path: &Path) -> Result<(Connection, bool), Fault> {
    let has_database = check_header(path)?;
    check_writable(path)?;
    set_aside_foreign_log(path)?;
    if !has_database {
        let file = private::options().create(true).truncate(false).open(path)?;
        #[cfg(unix)]
        file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
        drop(file);
    }
    let mut connection = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.set_db_config(NO_CHECKPOINT_ON_CLOSE, true)?;
    let version = version(&connection)?;
    check_version(version)?;
    // Asked after opening, which rolls back a creation that was interrupted.
    let is_new = version == 0;
    if !is_new {
        check_pages(&connection, fs::metadata(path)?.len())?;
    }
    // Without `fullfsync`, macOS leaves a commit in the drive's cache. `secure_delete` overwrites
    // whatever is deleted, so that no copy of a forgotten player's rows is left in the file.
    connection.execute_batch(
        "PRAGMA synchronous = FULL;
         PRAGMA fullfsync = ON;
         PRAGMA secure_delete = ON",
    )?;
    // This comes before the switch to a write-ahead log, so that the header says whose file it is.
    migrations::upgrade(&mut connection, path)?;
    connection.set_db_config(NO_CHECKPOINT_ON_CLOSE, false)?;
    connection.execute_batch("PRAGMA journal_mode = WAL")?;
    // This comes after the upgrade, whose copy of the database must not be made in memory.
    connection.execute_batch("PRAGMA temp_store = MEMORY")?;
    connection.set_prepared_statement_cache_capacity(64);
    // The first read makes the write-ahead log, whose identity is about to be noted.
    read::teacher_key(&connection)?;
    Ok((connection, is_new))
}

/// Moves all of the write-ahead log into the database, and cuts it to nothing. Says whether that
/// worked, which it does not while anyone is reading from the log. It never waits for them.
pub fn empty_log(connection: &Connection) -> rusqlite::Result<bool> {
    connection.busy_timeout(Duration::ZERO)?;
    let is_busy: rusqlite::Result<bool> =
        connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0));
    connection.busy_timeout(BUSY_TIMEOUT)?;
    Ok(!is_busy?)
}

fn check_pages(connection: &Connection, bytes: u64) -> Result<(), Fault> {
    // The first and last rows of each table: a look at both edges of its tree.
    for (table, key) in
        [("settings", "name"), ("players", "id"), ("results", "id"), ("totals", "player_id")]
    {
        for order in ["ASC", "DESC"] {
            connection
                .prepare(&format!("SELECT * FROM {table} ORDER BY {key} {order} LIMIT 1"))?
                .exists([])?;
        }
    }
    read::teacher_key(connection)?;
    if bytes <= FULLY_CHECKED_BYTES {
        let verdict: String =
            connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        if verdict != "ok" {
            return Err(Fault::Corrupt(verdict.lines().last().unwrap_or_default().to_owned()));
        }
    }
    Ok(())
}
