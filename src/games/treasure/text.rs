//! What a Treasure Hunt player is shown in play. The handout fixes its wording to the byte.

use serde::Serialize;

use super::path::{self, Layout};
use super::rules::{Found, Hunt, PlayerInfo, Survey};
use crate::name::Name;
use crate::protocol::Message;
use crate::text::{Ink, Text, count};

/// The most that a board takes, with its gap and its box.
const VIEW_ROWS: usize = 10;
/// The longest news of a dig takes this many columns, with the handout's arrow before it.
const MIN_WIDTH_FOR_ARROW: usize = 53;

#[rustfmt::skip]
const CHEST: [&str; 3] = [
    r"  _$_$_$_",
    r" /$_$_$_$\",
    r" |___o___|",
];

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Stats {
    lives: usize,
    treasures: usize,
    moves_left: usize,
}

impl Stats {
    pub fn of(hunt: &Hunt, seeker: usize) -> Self {
        let player = &hunt.players[seeker];
        Self {
            lives: player.lives,
            treasures: player.treasures,
            moves_left: hunt.moves_left(seeker),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Marker {
    symbol: char,
    position: usize,
    /// What a terminal draws, where a digit would be lost among the ruler's.
    #[serde(skip)]
    initial: char,
}

impl Marker {
    fn of(player: &PlayerInfo, position: usize) -> Self {
        Self { symbol: player.symbol, position, initial: player.initial.unwrap_or(player.symbol) }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "board")]
pub struct View {
    game: &'static str,
    path: String,
    #[serde(flatten)]
    stats: Stats,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    survey: Option<Vec<Survey>>,
    group: usize,
    /// Where each player last went, the latest mover first.
    players: Vec<Marker>,
    /// The reader's own symbol, and the positions that they dug.
    symbol: char,
    dug: Vec<usize>,
    starting_lives: usize,
    /// Read aloud, the whole board after every dig would drown the news.
    #[serde(skip)]
    pub after_a_dig: bool,
    /// The last view of a path stays with its result.
    #[serde(skip)]
    is_over: bool,
}

impl View {
    pub fn of(hunt: &Hunt, seeker: usize) -> Self {
        let survey = (!hunt.typed).then(|| {
            let visited: Vec<usize> = hunt.visited().collect();
            hunt.info.groups().map(|group| hunt.info.survey(group, &visited)).collect()
        });
        let mut players = Vec::new();
        if let Some(dig) = hunt.latest {
            players.push(Marker::of(&hunt.players[dig.seeker], dig.position));
        }
        let latest_mover = hunt.latest.map(|dig| dig.seeker);
        for (index, player) in hunt.players.iter().enumerate() {
            if latest_mover != Some(index)
                && let Some(&position) = player.history.last()
            {
                players.push(Marker::of(player, position));
            }
        }
        Self {
            game: super::ABOUT.id,
            path: path::uncovered(hunt),
            stats: Stats::of(hunt, seeker),
            survey,
            group: hunt.info.group,
            players,
            symbol: hunt.players[seeker].symbol,
            dug: hunt.players[seeker].history.clone(),
            starting_lives: hunt.starting_lives,
            after_a_dig: false,
            is_over: (0..hunt.players.len()).all(|seeker| !hunt.can_dig(seeker)),
        }
    }
}

impl Message for View {
    fn write(&self, text: &mut Text<'_>) {
        const RULE: &str = "+---------------------------------------------------+";
        let Stats { lives, treasures, moves_left } = self.stats;
        // The handout's own game, which has no survey, prints a board only after a move.
        if text.is_redraw() && self.survey.is_none() {
            return;
        }
        // The whole path follows, and the two would not fit the screen together.
        if text.is_live() && self.after_a_dig && self.is_over && self.survey.is_some() {
            return;
        }
        let has_frame = text.has_room_for(VIEW_ROWS);
        if !(text.in_words() && self.after_a_dig) {
            if has_frame {
                text.end_line();
            }
            let layout = match self.survey {
                Some(_) => Layout::grouped(text, self.path.len(), self.group),
                None => Layout::unbroken(self.path.len(), self.group),
            };
            path::draw_above(text, self.players.iter().map(|at| (at.position, at.initial)), layout);
            path::draw(text, &self.path, layout);
            text.note_latest_move(|| self.dug.last().map(|position| position - 1));
            if let Some(survey) = &self.survey {
                path::draw_survey(text, survey, layout);
            }
        }
        if text.in_words() {
            let lives = count(lives, "life");
            let moves = count(moves_left, "move");
            let treasures = count(treasures, "treasure");
            text.line(format_args!("You have {lives}, {treasures} and {moves} left."));
        } else if !has_frame || text.width() < RULE.len() {
            text.prose(format_args!("Lives {lives}, treasures {treasures}, moves {moves_left}"));
        } else {
            let rule = text.ink(Ink::Faint, RULE);
            let lives = text.ink(Ink::Red, format!("Lives: {lives:2}"));
            let treasures = text.ink(Ink::Yellow, format!("Treasures: {treasures:2}"));
            let moves = text.ink(Ink::Cyan, format!("Moves Remaining: {moves_left:2}"));
            text.line(format_args!("{rule}\n  {lives}  | {treasures}  |  {moves}\n{rule}"));
        }
    }

    fn is_board(&self) -> bool {
        !self.is_over
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "dig")]
pub struct DigReport {
    pub player: Name,
    pub position: usize,
    pub found: Found,
    #[serde(flatten)]
    pub stats: Stats,
    #[serde(skip)]
    pub own: bool,
}

impl Message for DigReport {
    fn write(&self, text: &mut Text<'_>) {
        const BOOM: &str = "!!! BOOOOOM !!!";
        let is_readers = self.own && !text.is_for_watcher();
        if !is_readers || text.in_words() {
            let who = if is_readers { "You" } else { self.player.as_str() };
            let position = self.position;
            let found = self.found.words();
            let ink = path::ink(self.found.mark());
            text.wrap(ink, "", format_args!("{who} dug at {position} and found {found}."));
        } else {
            // On a live screen the next prompt follows at once, so a gap would join the two.
            if !text.is_live() {
                text.end_line();
            }
            let mark = self.found.mark();
            let arrow = if text.width() < MIN_WIDTH_FOR_ARROW { ">" } else { "===============>" };
            let mut cry = |cry: &str| {
                let cry = format_args!("{arrow} [{mark}] {cry} [{mark}]");
                text.line(text.ink(path::ink(mark), cry));
            };
            match self.found {
                Found::Nothing => cry("...Nothing found here..."),
                Found::Bomb => cry(BOOM),
                Found::Treasure => cry("$$$ Found Treasure! $$$"),
                Found::Both => {
                    cry(BOOM);
                    cry("$$$ Life Insurance Payout!!!");
                }
                Found::Visited => text.line(format_args!("{arrow} Dope! You've been here before!")),
            }
        }
        if is_readers && self.stats.lives == 0 {
            text.line("\nNo more LIVES remaining!");
        } else if is_readers && self.stats.moves_left == 0 {
            text.line("\nNo more MOVES remaining!");
        }
    }
}

/// Why a seeker can dig no more.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Cause {
    OutOfLives,
    OutOfMoves,
    AllDug,
}

impl Cause {
    fn of(hunt: &Hunt, seeker: usize) -> Option<Self> {
        if hunt.can_dig(seeker) {
            None
        } else if hunt.players[seeker].lives == 0 {
            Some(Self::OutOfLives)
        } else if hunt.moves_left(seeker) == 0 {
            Some(Self::OutOfMoves)
        } else {
            Some(Self::AllDug)
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reveal {
    /// Every position's mark.
    path: String,
    dug: Vec<usize>,
    /// On a shared path, the positions that the others dug.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rivals_dug: Vec<usize>,
    group: usize,
    #[serde(flatten)]
    stats: Stats,
    starting_lives: usize,
    /// `None` if the game was stopped while the seeker could still dig.
    cause: Option<Cause>,
    /// The seeker played to the end, and came back alive with treasure.
    home_safe: bool,
    #[serde(skip)]
    handout_ending: bool,
    #[serde(skip)]
    is_shared: bool,
}

impl Reveal {
    pub fn of(hunt: &Hunt, seeker: usize) -> Self {
        let stats = Stats::of(hunt, seeker);
        let is_over = !hunt.can_dig(seeker);
        let dug = hunt.players[seeker].history.clone();
        Self {
            rivals_dug: hunt.visited().filter(|position| !dug.contains(position)).collect(),
            starting_lives: hunt.starting_lives,
            cause: Cause::of(hunt, seeker),
            home_safe: is_over && stats.lives > 0 && stats.treasures > 0,
            is_shared: hunt.players.len() > 1,
            path: path::whole(hunt),
            dug,
            group: hunt.info.group,
            stats,
            handout_ending: hunt.typed && is_over,
        }
    }

    pub fn write_path(&self, text: &mut Text<'_>) {
        if !text.in_words() {
            text.line("The whole path (v marks your digs):");
        }
        let layout = Layout::grouped(text, self.path.len(), self.group);
        path::draw_above(text, self.dug.iter().map(|&position| (position, 'v')), layout);
        path::draw(text, &self.path, layout);
    }
}

impl Message for Reveal {
    fn write(&self, text: &mut Text<'_>) {
        text.end_line();
        if text.is_for_watcher() {
            return self.write_path(text);
        }
        if !self.handout_ending {
            self.write_path(text);
            if self.home_safe && !self.is_shared {
                text.cheer(Ink::Yellow, &CHEST, "HOME SAFE WITH THE TREASURE!");
            }
            let treasures = count(self.stats.treasures, "treasure");
            text.line(format_args!("You found {treasures}."));
            return;
        }
        if text.in_words() {
            text.line("Game over!");
        } else {
            text.line("##################\n#   Game over!   #\n##################\n");
        }
        text.line("You should play again and try to beat your score!!");
    }
}
