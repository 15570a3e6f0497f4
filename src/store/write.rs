//! Writing a batch of changes.

use jiff::Timestamp;
use rusqlite::{Connection, Transaction, TransactionBehavior, params};

use super::{assignments, daily, in_play, leavers, lockouts, merge, people, totals};
use crate::records::{Batch, Change, Occasion, Record};

/// Writes all of the batch or none of it.
pub fn commit(connection: &mut Connection, batch: &Batch) -> rusqlite::Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let mut stale_totals = totals::Stale::default();
    for change in &batch.changes {
        write(&transaction, change, batch.server.wall, &mut stale_totals)?;
    }
    stale_totals.update(&transaction)?;
    in_play::write_server(&transaction, &batch.server)?;
    transaction.commit()
}

fn write(
    to: &Transaction<'_>,
    change: &Change,
    now: Timestamp,
    stale_totals: &mut totals::Stale,
) -> rusqlite::Result<usize> {
    match change {
        Change::Profile(profile) => {
            lockouts::follow(to, profile, now)?;
            people::save(to, profile)
        }
        Change::Result(record) => {
            let Occasion { ranked, bot, handed_over, .. } = record.occasion;
            if ranked {
                stale_totals.add(record.player, &record.game, bot, handed_over);
            }
            insert_result(to, record)
        }
        Change::DailyPath(saved) => daily::write_path(to, saved),
        Change::DailyResult(date, record) => daily::write_result(to, *date, record),
        Change::Retired(key, id) => {
            to.execute("REPLACE INTO retired_spellings VALUES (?, ?)", params![key.as_str(), id])
        }
        &Change::Merged { from, into } => {
            stale_totals.remove(from);
            merge::apply(to, from, into)
        }
        &Change::Forgotten(id) => {
            stale_totals.remove(id);
            leavers::add(to, id, None)?;
            people::erase(to, id)
        }
        Change::SignIns(saved) => {
            to.execute("REPLACE INTO settings VALUES ('sign_ins', ?)", [saved])
        }
        Change::Section(section) => in_play::write_section(to, section.as_deref()),
        Change::SectionRenamed(renaming) => people::rename_section(to, renaming),
        Change::Assignment(saved) => assignments::save(to, saved),
        &Change::Redo(homework, player) => assignments::redo(to, homework, player),
        Change::Player(id, player) => in_play::write_player(to, *id, player.as_deref()),
        Change::Solo(id, slot, solo) => in_play::write_solo(to, *id, *slot, solo.as_deref()),
        Change::Room(code, room) => in_play::write_room(to, *code, room.as_ref()),
        Change::Match(saved) => in_play::write_match(to, saved),
        Change::Seat(id, number, seat) => in_play::write_seat(to, *id, *number, seat.as_deref()),
    }
}

fn insert_result(to: &Connection, record: &Record) -> rusqlite::Result<usize> {
    let Record { player, game, occasion, ending, score, seeker, board, size, finished_at } = record;
    let Occasion { match_id, homework, number, mode, ranked, bot, handed_over } = occasion;
    let mut insert = to.prepare_cached(
        "INSERT INTO results (player_id, game, match_id, board, mode, ranked, bot, ending, points,
             tiebreak, moves_made, guesses, ignored_hints, seeker, layout, moves, finished_at,
             size, homework_id, handed_over, careful)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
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
        size,
        homework,
        handed_over,
        record.is_careful(),
    ])
}
