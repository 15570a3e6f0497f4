//! Turning what format 1 stored in its own way into what every later format stores.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rusqlite::{Transaction, params};

use crate::games::{self, SavedBoard};
use crate::name::NameKey;
use crate::protocol::Ending;
use crate::records::Tallies;

/// What format 1's name keys had, and what else that could stand for, the likeliest first.
const LOOK_ALIKES: [(&str, &str); 4] = [("l", "i"), ("rn", "m"), ("l", "1"), ("o", "0")];
/// It covers every spelling in letters of a name that has up to 13 of i, l and m.
const MAX_SPELLINGS: usize = 10_000;

/// Format 1 stored no sums for a debrief, so they are worked out from each match's results.
pub fn add_up_matches(transaction: &Transaction<'_>) -> rusqlite::Result<()> {
    // Those who took turns each have a row for the one board.
    let mut select = transaction.prepare(
        "SELECT match_id, results.game, max(bot), min(ending = 'finished'), layout, moves
         FROM matches JOIN results ON match_id = matches.id WHERE tallies IS NULL
         GROUP BY match_id, board, iif(results.mode = 'turns', 0, results.id)",
    )?;
    let mut sums: BTreeMap<i64, Tallies> = BTreeMap::new();
    let mut boards = select.query([])?;
    while let Some(row) = boards.next()? {
        let (id, game, is_bot, is_finished, layout, moves): (_, String, _, bool, _, _) =
            row.try_into()?;
        let saved = SavedBoard { layout, moves };
        if let Some(board) = games::find(&game).and_then(|game| game.restore_board(&saved)) {
            let ending = if is_finished { Ending::Finished } else { Ending::CutShort };
            sums.entry(id).or_default().add(&board.sample(), ending, is_bot);
        }
    }
    let mut update = transaction.prepare("UPDATE matches SET tallies = ? WHERE id = ?")?;
    for (id, tallies) in sums {
        update.execute(params![serde_json::json!(tallies).to_string(), id])?;
    }
    Ok(())
}

/// Format 1 kept only a key of a retired name, which several spellings share. Each of those is
/// retired, as no player's.
pub fn retire_spellings(transaction: &Transaction<'_>) -> rusqlite::Result<()> {
    let mut select = transaction.prepare("SELECT name_key FROM retired_names")?;
    let mut insert =
        transaction.prepare("INSERT OR IGNORE INTO retired_spellings VALUES (?, 0)")?;
    for key in select.query_map([], |row| row.get(0))? {
        for spelling in spellings(key?) {
            insert.execute([NameKey::of(&spelling).as_str()])?;
        }
    }
    Ok(())
}

fn spellings(key: String) -> BTreeSet<String> {
    let mut found = BTreeSet::from([key]);
    for (in_key, in_name) in LOOK_ALIKES {
        let mut to_vary: VecDeque<String> = found.iter().cloned().collect();
        while let Some(spelling) = to_vary.pop_front()
            && found.len() < MAX_SPELLINGS
        {
            for (at, _) in spelling.match_indices(in_key) {
                let mut other = spelling.clone();
                other.replace_range(at..at + in_key.len(), in_name);
                if found.insert(other.clone()) {
                    to_vary.push_back(other);
                }
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_format_1_retired_is_among_the_spellings_of_its_key() {
        for (name, key) in [
            ("Miriam O'Neil 10", "rnlrlarn o'nell lo"),
            ("José 李明", "jose\u{301} 李明"),
            ("Иван Мишин", "ᴎbah rnᴎwᴎh"),
            ("Νίκος Μήλας", "nl\u{301}koʃ rnh\u{301}ʌaʃ"),
            ("علي سالم", "على سlلم"),
            ("Émilie Müller", "e\u{301}rnllle rnu\u{308}ller"),
            ("William Williams", "wllllarn wllllarns"),
            ("Mr_Big-Bum 69", "rnr_blg-burn 69"),
        ] {
            let mut keys = spellings(key.to_owned()).into_iter().map(|it| NameKey::of(&it));
            assert!(keys.any(|key| key == NameKey::of(name)), "{name}");
        }
    }
}
