//! Committing changes.

use std::fs::File;

use rusqlite::{Connection, Transaction, TransactionBehavior, params};
use tracing::debug;

use crate::records::{Change, Occasion, Profile, RANKED_BOARDS, Record};

pub struct Writer {
    connection: Connection,
    /// Declared last, so that it is let go after the connection has closed.
    _lock: File,
}

impl Writer {
    pub(super) fn new(connection: Connection, lock: File) -> Self {
        Self { connection, _lock: lock }
    }

    /// Writes all of the changes or none. When it returns `Ok`, they survive a power cut.
    pub fn commit(&mut self, changes: &[Change]) -> rusqlite::Result<()> {
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for change in changes {
            match change {
                Change::Player(profile) => save_player(&transaction, profile)?,
                Change::Result(record) => save_result(&transaction, record)?,
                Change::Retired(key) => {
                    transaction.execute(
                        "INSERT OR IGNORE INTO retired_names VALUES (?)",
                        [key.as_str()],
                    )?;
                }
            }
        }
        transaction.commit()
    }

    /// Leaves one self-contained file, which can be copied, or read without making others beside
    /// it.
    pub fn close(self) {
        if let Err(error) = self.connection.execute_batch("PRAGMA journal_mode = DELETE") {
            debug!(%error, "the database keeps its write-ahead log, since something else has it open");
        }
    }
}

fn save_player(transaction: &Transaction<'_>, profile: &Profile) -> rusqlite::Result<()> {
    let Profile { id, name, code, style, kicked } = profile;
    let mut save = transaction.prepare_cached(
        "INSERT INTO players VALUES (?1, ?2, ?3, ?4, ?5, ?6)
         ON CONFLICT (id) DO UPDATE SET name = ?2, name_key = ?3, display = ?5, kicked = ?6",
    )?;
    save.execute(params![
        id,
        name.as_str(),
        name.key().as_str(),
        code.reveal(),
        style.id(),
        kicked
    ])?;
    Ok(())
}

fn save_result(transaction: &Transaction<'_>, record: &Record) -> rusqlite::Result<()> {
    let Record { player, game, occasion, ending, score, seeker, board, finished_at } = record;
    let Occasion { match_id, number, mode, ranked, bot } = occasion;
    let mut insert = transaction.prepare_cached(
        "INSERT INTO results (player_id, game, match_id, board, mode, ranked, bot, ending, points,
             tiebreak, moves_made, guesses, ignored_hints, seeker, layout, moves, finished_at)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    insert.execute(params![
        player,
        game,
        match_id,
        number,
        mode,
        ranked,
        bot,
        ending,
        score.points,
        score.tiebreak,
        score.moves,
        score.guesses,
        score.ignored_hints,
        *seeker as u32,
        board.layout,
        board.moves,
        finished_at.as_millisecond(),
    ])?;
    if *ranked {
        // The limit is written out: bound, it would make SQLite plan the statement again each time.
        let mut total = transaction.prepare_cached(&format!(
            "REPLACE INTO totals
             SELECT ?1, ?2, ?3, sum(points), sum(tiebreak), count(*)
             FROM (SELECT points, tiebreak FROM results INDEXED BY results_ranked
                   WHERE ranked AND player_id = ?1 AND game = ?2 AND bot = ?3
                   ORDER BY id DESC LIMIT {RANKED_BOARDS})"
        ))?;
        total.execute(params![player, game, bot])?;
    }
    Ok(())
}
