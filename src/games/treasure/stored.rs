//! Treasure Hunt in the database. Every release must read these shapes, so they share no type
//! with the settings or the rules, and a new field needs a default.

use serde::{Deserialize, Serialize};

use super::headings::digits;
use super::rules::{Found, GameInfo, Hunt};
use super::settings::Settings;
use crate::games::{SavedBoard, to_json};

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

/// The lives, the shortest and longest paths, and the move percentage that a set-up allows.
type Limits = [usize; 4];
/// The length, bombs, treasures, lives and moves of a dealt path.
type Dealt = [usize; 5];

#[derive(Serialize, Deserialize)]
struct StoredRules {
    group: usize,
    limits: Limits,
    dealt: Dealt,
}

/// A set-up in progress. An answer that has not been given yet has a placeholder value.
#[derive(Serialize, Deserialize)]
pub struct Answers {
    /// The `ask` of the open question.
    pub asking: String,
    pub symbol: Option<char>,
    pub lives: usize,
    pub path_length: usize,
    pub move_limit: usize,
    pub bombs: String,
    pub treasures: String,
}

pub fn restore_answers(saved: &str) -> Option<Answers> {
    serde_json::from_str(saved).ok()
}

pub fn save_rules(rules: &Settings) -> String {
    to_json(&StoredRules {
        group: rules.group,
        limits: [rules.max_lives, rules.min_path, rules.max_path, rules.move_percent],
        dealt: [
            rules.dealt_path,
            rules.dealt_bombs,
            rules.dealt_treasures,
            rules.dealt_lives,
            rules.dealt_moves,
        ],
    })
}

pub fn restore_rules(saved: &str) -> Option<Settings> {
    let StoredRules { group, limits, dealt } = serde_json::from_str(saved).ok()?;
    let [max_lives, min_path, max_path, move_percent] = limits;
    let [dealt_path, dealt_bombs, dealt_treasures, dealt_lives, dealt_moves] = dealt;
    Some(Settings {
        max_lives,
        min_path,
        max_path,
        group,
        move_percent,
        dealt_path,
        dealt_bombs,
        dealt_treasures,
        dealt_lives,
        dealt_moves,
    })
}

pub fn cells(digits: &str) -> Vec<bool> {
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
    // A return to a visited position changes nothing but where the player is shown to stand.
    let revisit = hunt.latest.filter(|dig| dig.found == Found::Visited);
    let moves: Vec<Move> =
        hunt.digs().chain(revisit).map(|dig| [dig.seeker, dig.position]).collect();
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
