//! Bringing a database up to the current format.
//!
//! Format N is the result of the first N migrations, and `user_version` holds N. A new database
//! runs them all, so it cannot differ from an upgraded one. Released SQL is never edited.
//!
//! A migration names the columns that it reads and writes. It uses none of the store's own queries
//! or rows, which follow the latest format.

mod format_1_data;
mod judging;

use std::path::Path;

use rusqlite::{Connection, Transaction, TransactionBehavior};
use tracing::info;

use super::backup;
use super::fault::Fault;
use crate::name::NameKey;
use crate::records::Key;
use crate::rng;
use crate::secret::Secret;

/// Marks a file as a hurklehall database.
pub const APPLICATION_ID: i32 = i32::from_be_bytes(*b"HRKL");

type Migration = fn(&Transaction<'_>) -> rusqlite::Result<()>;

const MIGRATIONS: &[Migration] = &[format_1, format_2, format_3, format_4];

/// The format that this release writes.
pub const LATEST: i32 = MIGRATIONS.len() as i32;

fn format_1(transaction: &Transaction<'_>) -> rusqlite::Result<()> {
    transaction.execute_batch(include_str!("1.sql"))?;
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    let key = Secret::teacher_key(&mut rng::new(None));
    transaction.execute("INSERT INTO settings VALUES ('teacher_key', ?)", [key.reveal()])?;
    Ok(())
}

fn format_2(transaction: &Transaction<'_>) -> rusqlite::Result<()> {
    transaction.execute_batch(include_str!("2.sql"))?;
    // Format 1's keys took names such as Mei and Mel for one.
    let mut update = transaction.prepare("UPDATE players SET name_key = ? WHERE id = ?")?;
    let mut select = transaction.prepare("SELECT id, name FROM players")?;
    let players: Vec<(i64, String)> =
        select.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
    for (id, name) in players {
        update.execute((NameKey::of(&name).as_str(), id))?;
    }
    Ok(())
}

fn format_3(transaction: &Transaction<'_>) -> rusqlite::Result<()> {
    transaction.execute_batch(include_str!("3.sql"))
}

fn format_4(transaction: &Transaction<'_>) -> rusqlite::Result<()> {
    transaction.execute_batch(include_str!("4.sql"))?;
    key_guests_by_first_name(transaction)?;
    judging::judge_boards(transaction)?;
    judging::recount_careless_moves(transaction)?;
    format_1_data::add_up_matches(transaction)?;
    format_1_data::retire_spellings(transaction)
}

fn key_guests_by_first_name(transaction: &Transaction<'_>) -> rusqlite::Result<()> {
    let mut insert = transaction.prepare("INSERT INTO player_keys VALUES ('first:' || ?, ?)")?;
    let mut select = transaction
        .prepare("SELECT id, name FROM profiles WHERE listed IS NULL AND owner_id IS NULL")?;
    for guest in select.query_map([], |row| row.try_into())? {
        let (id, name): (i64, String) = guest?;
        if let Key::FirstName(first_name) = Key::first_name(&name) {
            insert.execute((first_name, id))?;
        }
    }
    Ok(())
}

/// The database's format. It is 0 for an empty one.
pub fn version(connection: &Connection) -> rusqlite::Result<i32> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// Upgrades the database at `path`, after writing a copy of it as it is.
pub fn upgrade(connection: &mut Connection, path: &Path) -> Result<(), Fault> {
    upgrade_with(MIGRATIONS, connection, path)
}

/// Upgrades a temporary copy, which needs no backup.
pub fn upgrade_copy(connection: &mut Connection) -> rusqlite::Result<()> {
    apply(MIGRATIONS, connection)
}

fn upgrade_with(
    migrations: &[Migration],
    connection: &mut Connection,
    path: &Path,
) -> Result<(), Fault> {
    let old = version(connection)?;
    if old == 0 || old as usize == migrations.len() {
        return Ok(apply(migrations, connection)?);
    }
    let copy = backup::free_path(path, &format!("format-{old}"));
    let failed = |fault: Fault| Fault::Upgrade(Box::new(fault));
    backup::write(connection, &copy).map_err(failed)?;
    // Formats 1 and 2 left deleted rows in the file's unused space, where `forget` cannot reach
    // them. Rewriting the file wipes those.
    let rewritten = connection.execute_batch("VACUUM");
    if let Err(error) = rewritten.and_then(|()| apply(migrations, connection)) {
        // The database is unchanged, so the copy would only pile up with each attempt.
        let _ = std::fs::remove_file(&copy);
        return Err(failed(error.into()));
    }
    info!(from = old, to = migrations.len(), backup = %copy.display(), "database upgraded");
    Ok(())
}

/// Runs the missing migrations in one transaction, so that a failure or a crash changes nothing.
fn apply(migrations: &[Migration], connection: &mut Connection) -> rusqlite::Result<()> {
    let missing = migrations.get(version(connection)? as usize..).unwrap_or_default();
    if missing.is_empty() {
        return Ok(());
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for migrate in missing {
        migrate(&transaction)?;
    }
    transaction.pragma_update(None, "user_version", migrations.len() as i32)?;
    transaction.commit()
}

#[cfg(test)]
mod tests {
    use super::*;

    const ADD_TABLE: Migration = |transaction| transaction.execute_batch("CREATE TABLE added (x)");
    const FAIL: Migration = |transaction| transaction.execute_batch("DROP TABLE missing");

    fn format_and_tables(path: &Path) -> (i32, bool) {
        let connection = Connection::open(path).unwrap();
        (version(&connection).unwrap(), connection.table_exists(None, "added").unwrap())
    }

    #[test]
    fn an_upgrade_is_all_or_nothing_and_keeps_a_private_copy() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("class.db");
        let copy = folder.path().join("class.format-1.db");
        let mut connection = Connection::open(&path).unwrap();
        upgrade_with(&[format_1], &mut connection, &path).unwrap();
        assert!(!copy.exists(), "a new database needs no backup");

        let fault = upgrade_with(&[format_1, ADD_TABLE, FAIL], &mut connection, &path).unwrap_err();
        assert!(fault.to_string().contains("could not be upgraded"));
        assert_eq!(format_and_tables(&path), (1, false));
        assert!(!copy.exists());

        upgrade_with(&[format_1, ADD_TABLE], &mut connection, &path).unwrap();
        assert_eq!(format_and_tables(&path), (2, true));
        assert_eq!(format_and_tables(&copy), (1, false));
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&copy.metadata().unwrap()) & 0o777, 0o600);
    }
}
