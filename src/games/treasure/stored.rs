//! Treasure Hunt in the database. Every release must read these shapes, so they share no type
//! with the settings or the rules, and a new field needs a default.

use serde::{Deserialize, Serialize};

use super::headings::digits;
use super::rules::{GameInfo, Hunt};
use crate::games::SavedBoard;

#[derive(Serialize, Deserialize)]
struct Layout {
    bombs: String,
    treasures: String,
    group: usize,
    lives: usize,
    moves: usize,
    /// Only a board that its seeker typed has one.
    symbol: Option<char>,
    seekers: usize,
}

/// The seeker and the position.
type Move = [usize; 2];

fn cells(digits: &str) -> Vec<bool> {
    digits.chars().map(|digit| digit == '1').collect()
}

pub fn save_board(hunt: &Hunt) -> SavedBoard {
    let layout = Layout {
        bombs: digits(&hunt.info.bombs),
        treasures: digits(&hunt.info.treasures),
        group: hunt.info.group,
        lives: hunt.starting_lives,
        moves: hunt.info.move_limit,
        symbol: hunt.typed.then_some(hunt.players[0].symbol),
        seekers: hunt.players.len(),
    };
    let moves: Vec<Move> = hunt.digs().map(|dig| [dig.seeker, dig.position]).collect();
    SavedBoard::new(&layout, &moves)
}

pub fn restore_board(saved: &SavedBoard) -> Option<Hunt> {
    let (layout, moves) = saved.read::<Layout, Vec<Move>>()?;
    let info = GameInfo {
        move_limit: layout.moves,
        path_length: layout.bombs.len(),
        bombs: cells(&layout.bombs),
        treasures: cells(&layout.treasures),
        group: layout.group,
    };
    let mut hunt = Hunt::new(info, layout.lives, layout.symbol);
    hunt.seat(layout.seekers);
    for [seeker, position] in moves {
        hunt.dig(seeker, position).ok()?;
    }
    Some(hunt)
}
