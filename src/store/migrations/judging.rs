//! Judging stored boards again, for a release in which the judgement has changed.

use std::collections::BTreeMap;

use rusqlite::{Transaction, params};

use crate::games::{self, SavedBoard};

/// Works out which boards were careful, from their moves. Every release can read a stored board.
pub fn judge_boards(transaction: &Transaction<'_>) -> rusqlite::Result<()> {
    let mut select = transaction.prepare(
        "SELECT id, game, layout, moves, seeker, careful FROM results
         WHERE ending = 'finished' AND mode != 'swap' AND moves_made > 0",
    )?;
    let mut misjudged: Vec<i64> = Vec::new();
    let mut results = select.query([])?;
    while let Some(row) = results.next()? {
        let (id, game, layout, moves, seeker, was_careful): (_, String, _, _, u32, bool) =
            row.try_into()?;
        let saved = SavedBoard { layout, moves };
        let board = games::find(&game).and_then(|game| game.restore_board(&saved));
        if board.is_some_and(|board| board.is_careful(seeker as usize) != was_careful) {
            misjudged.push(id);
        }
    }
    let mut update =
        transaction.prepare("UPDATE results SET careful = NOT careful WHERE id = ?")?;
    for id in misjudged {
        update.execute([id])?;
    }
    Ok(())
}

/// Counts the careless moves in each match's debrief again, and in the copy that a later match
/// keeps to compare itself with. A game with hints is left, as it still counts the ignored ones.
pub fn recount_careless_moves(transaction: &Transaction<'_>) -> rusqlite::Result<()> {
    // Those who took turns each have a row for the one board.
    let mut select = transaction.prepare(
        "SELECT match_id, game, max(bot), layout, moves FROM results
         WHERE ignored_hints IS NULL AND match_id IS NOT NULL
         GROUP BY match_id, board, iif(mode = 'turns', 0, id)",
    )?;
    let mut careless: BTreeMap<i64, [u32; 2]> = BTreeMap::new();
    let mut boards = select.query([])?;
    while let Some(row) = boards.next()? {
        let (id, game, is_bot, layout, moves): (_, String, bool, _, _) = row.try_into()?;
        let saved = SavedBoard { layout, moves };
        if let Some(board) = games::find(&game).and_then(|game| game.restore_board(&saved)) {
            careless.entry(id).or_default()[usize::from(is_bot)] += board.sample().careless as u32;
        }
    }
    let mut update_copies = transaction.prepare(
        "UPDATE matches
         SET previous = json_set(previous, '$.people.careless', ?2, '$.bots.careless', ?3)
         WHERE (previous, game) = (SELECT tallies, game FROM matches WHERE id = ?1)",
    )?;
    let mut update = transaction.prepare(
        "UPDATE matches
         SET tallies = json_set(tallies, '$.people.careless', ?2, '$.bots.careless', ?3)
         WHERE id = ?1",
    )?;
    // Without the index, each match would read every other.
    transaction.execute_batch("CREATE INDEX matches_by_previous ON matches (previous)")?;
    for (id, [of_people, of_bots]) in careless {
        update_copies.execute(params![id, of_people, of_bots])?;
        update.execute(params![id, of_people, of_bots])?;
    }
    transaction.execute_batch("DROP INDEX matches_by_previous")
}
