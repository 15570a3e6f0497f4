//! Treasure Hunt's rules, on the handout's two structures. Positions count from 1.

use std::ops::Range;

use rand::seq::SliceRandom;
use serde::Serialize;

use super::settings::Settings;
use crate::rng::Rng;

#[derive(Clone, Debug)]
pub struct PlayerInfo {
    pub symbol: char,
    /// On a shared path, the letter that stands for their name. It is not stored.
    pub initial: Option<char>,
    pub lives: usize,
    pub treasures: usize,
    pub history: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct GameInfo {
    pub move_limit: usize,
    pub path_length: usize,
    pub bombs: Vec<bool>,
    pub treasures: Vec<bool>,
    /// How many positions are surveyed together.
    pub group: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Found {
    Nothing,
    Bomb,
    Treasure,
    Both,
    Visited,
}

/// What is still hidden in one group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Survey {
    pub bombs: usize,
    pub treasures: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Dig {
    pub seeker: usize,
    pub position: usize,
    pub found: Found,
}

#[derive(Clone, Debug)]
pub struct Hunt {
    pub info: GameInfo,
    pub players: Vec<PlayerInfo>,
    pub starting_lives: usize,
    /// The seeker typed this board, so it holds no secret: no survey, and no points.
    pub typed: bool,
    /// Who made each dig, which merges the players' histories into one order.
    diggers: Vec<usize>,
    /// Unlike a history, this includes a return to a visited position.
    pub latest: Option<Dig>,
}

#[derive(Debug, PartialEq)]
pub struct OffThePath;

impl GameInfo {
    /// A path of the dealt size, with nothing on it yet.
    pub fn dealt_size(rules: &Settings) -> Self {
        Self {
            move_limit: rules.dealt_moves,
            path_length: rules.dealt_path,
            bombs: Vec::new(),
            treasures: Vec::new(),
            group: rules.group,
        }
    }

    pub fn deal(rules: &Settings, rng: &mut Rng) -> Self {
        let mut scatter = |count: usize| {
            let mut cells: Vec<bool> = (0..rules.dealt_path).map(|index| index < count).collect();
            cells.shuffle(rng);
            cells
        };
        let bombs = scatter(rules.dealt_bombs);
        let treasures = scatter(rules.dealt_treasures);
        Self { bombs, treasures, ..Self::dealt_size(rules) }
    }

    /// The same groups in another order, each with its cells in another order.
    pub fn shuffled(&self, rng: &mut Rng) -> Self {
        let mut groups: Vec<Vec<usize>> = self.groups().map(Vec::from_iter).collect();
        groups.shuffle(rng);
        for group in &mut groups {
            group.shuffle(rng);
        }
        let reorder = |cells: &[bool]| groups.iter().flatten().map(|&at| cells[at - 1]).collect();
        Self { bombs: reorder(&self.bombs), treasures: reorder(&self.treasures), ..*self }
    }

    pub fn group_of(&self, position: usize) -> Range<usize> {
        let first = (position - 1) / self.group * self.group + 1;
        first..first + self.group
    }

    pub fn groups(&self) -> impl Iterator<Item = Range<usize>> {
        (1..=self.path_length).step_by(self.group).map(|first| self.group_of(first))
    }

    pub fn at(&self, position: usize) -> Found {
        match (self.bombs[position - 1], self.treasures[position - 1]) {
            (false, false) => Found::Nothing,
            (true, false) => Found::Bomb,
            (false, true) => Found::Treasure,
            (true, true) => Found::Both,
        }
    }

    pub fn survey(&self, group: Range<usize>, visited: &[usize]) -> Survey {
        let hidden = |cells: &[bool]| {
            group.clone().filter(|at| cells[at - 1] && !visited.contains(at)).count()
        };
        Survey { bombs: hidden(&self.bombs), treasures: hidden(&self.treasures) }
    }
}

impl Hunt {
    /// `symbol` is the one that the seeker chose, if they typed the board.
    pub fn new(info: GameInfo, lives: usize, symbol: Option<char>) -> Self {
        let player = PlayerInfo {
            symbol: symbol.unwrap_or('@'),
            initial: None,
            lives,
            treasures: 0,
            history: Vec::new(),
        };
        Self {
            info,
            players: vec![player],
            starting_lives: lives,
            typed: symbol.is_some(),
            diggers: Vec::new(),
            latest: None,
        }
    }

    pub fn seat(&mut self, seekers: usize) {
        if seekers > 1 {
            let numbered = |symbol: char| PlayerInfo { symbol, ..self.players[0].clone() };
            self.players = ('1'..).take(seekers).map(numbered).collect();
        }
    }

    pub fn dig(&mut self, seeker: usize, position: usize) -> Result<Found, OffThePath> {
        if !(1..=self.info.path_length).contains(&position) {
            return Err(OffThePath);
        }
        let mut found = Found::Visited;
        if !self.players.iter().any(|player| player.history.contains(&position)) {
            found = self.info.at(position);
            let player = &mut self.players[seeker];
            player.history.push(position);
            if self.info.bombs[position - 1] {
                player.lives -= 1;
            }
            if self.info.treasures[position - 1] {
                player.treasures += 1;
            }
            self.diggers.push(seeker);
        }
        self.latest = Some(Dig { seeker, position, found });
        Ok(found)
    }

    pub fn moves_left(&self, seeker: usize) -> usize {
        self.info.move_limit - self.players[seeker].history.len()
    }

    pub fn can_dig(&self, seeker: usize) -> bool {
        self.players[seeker].lives > 0
            && self.moves_left(seeker) > 0
            && self.diggers.len() < self.info.path_length
    }

    pub fn visited(&self) -> impl Iterator<Item = usize> {
        self.players.iter().flat_map(|player| player.history.iter().copied())
    }

    /// Every player's digs, in the order that they were made.
    pub fn digs(&self) -> impl Iterator<Item = Dig> {
        // How many of each player's digs have been listed.
        let mut listed = vec![0; self.players.len()];
        let mut digs = Vec::new();
        for &seeker in &self.diggers {
            let position = self.players[seeker].history[listed[seeker]];
            listed[seeker] += 1;
            digs.push(Dig { seeker, position, found: self.info.at(position) });
        }
        digs.into_iter()
    }
}
