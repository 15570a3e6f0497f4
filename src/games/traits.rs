//! What the rest of the server needs from a game.
//!
//! A [`Game`] makes [`Rules`] from its settings. The rules make a [`Board`], either by dealing one
//! or through the questions of a [`Setup`]. A board keeps the rules that it was made with.

use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use rand::RngExt;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::Table;

use crate::name::Name;
use crate::protocol::{Messages, Mode, Prompt, Refusal, Skill, Verdict};
use crate::rng::Rng;

/// The fixed facts about a game.
pub struct About {
    /// The game's name in commands, JSON, the configuration and the database.
    pub id: &'static str,
    pub title: &'static str,
    /// The modes that it can be played in. The first one after `Solo` is the default for `start`.
    pub modes: &'static [Mode],
    /// The range of each setting in its section of the configuration.
    pub settings: &'static [Setting],
    /// Each way to play alone: what to type, and what that gives.
    pub menu: &'static [(&'static str, &'static str)],
    /// Each `Ask::Setup` that its prompts use. Only the test of the bot guide reads this.
    #[cfg_attr(not(test), allow(dead_code))]
    pub setup_asks: &'static [&'static str],
    /// At most 62 columns: it shares the line under a first board with that board's number.
    pub caption: &'static str,
    /// How many boards a race has by default.
    pub race_boards: usize,
    /// How many `turns` has by default for each player, who then moves first on that many.
    pub boards_each_in_turns: usize,
    /// Whether `daily` plays it. Only one game does.
    pub has_daily_board: bool,
    /// The heading over [`Score::tiebreak`].
    pub tiebreak: &'static str,
    /// The heading over [`Score::moves`].
    pub moves: &'static str,
    /// What [`Sample::value`] counts, in the singular.
    pub measure: &'static str,
    /// What [`Sample::careless`] counts, to follow a percentage.
    pub careless: &'static str,
}

impl About {
    /// The modes that `start` takes for this game, the default first.
    pub fn match_modes(&self) -> impl Iterator<Item = Mode> {
        self.modes.iter().copied().filter(|&mode| mode != Mode::Solo)
    }
}

/// A whole-number setting, and the values that it may take.
pub struct Setting {
    pub key: &'static str,
    pub range: RangeInclusive<i64>,
    /// Why the range ends where it does, if that is not obvious.
    pub reason: Option<&'static str>,
}

impl Setting {
    pub const fn new(key: &'static str, range: RangeInclusive<i64>) -> Self {
        Self { key, range, reason: None }
    }

    pub const fn because(self, reason: &'static str) -> Self {
        Self { reason: Some(reason), ..self }
    }
}

/// A game's section of the configuration: the user's values laid over the defaults. Each is within
/// its [`Setting`]'s range.
pub struct Section<'a> {
    pub values: &'a Table,
    pub defaults: &'a Table,
}

impl Section<'_> {
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, String> {
        self.values.clone().try_into().map_err(|error: toml::de::Error| error.to_string())
    }

    /// A line that was copied from the defaults does not count as a change.
    pub fn is_changed(&self, key: &str) -> bool {
        self.values.get(key) != self.defaults.get(key)
    }
}

/// An entry in the catalogue. It has no state.
pub trait Game: Sync {
    fn about(&self) -> &'static About;

    /// Reads the game's settings. An error names the key and the remedy.
    fn configure(&self, section: &Section<'_>) -> Result<Arc<dyn Rules>, String>;

    /// Reads what [`Rules::save`] wrote.
    fn restore_rules(&self, saved: &str) -> Option<Arc<dyn Rules>>;

    /// Plays the moves of [`Board::save`] again on its layout.
    fn restore_board(&self, saved: &SavedBoard) -> Option<Box<dyn Board>>;

    /// Shows how a player's guesses grow with the size of the board, in a game that has sizes.
    /// Each entry is a [`Board::size`], the boards played at that size, and their mean guesses.
    fn progress(&self, _by_size: &[(String, u32, f64)], _out: &mut Messages) {}
}

/// A game with all its settings chosen. Any value of this type can be played.
pub trait Rules: Debug + Send + Sync + RefUnwindSafe {
    fn about(&self) -> &'static About;

    /// How to play, for `help`.
    fn instructions(&self) -> String;

    /// How to play, for a page: the same rules, with no word of typing or of a terminal's marks.
    fn instructions_for_a_page(&self) -> String {
        self.instructions()
    }

    /// What [`Board::is_careful`] asks for, to follow "if", in a game that can judge a move.
    fn careful_rule(&self) -> Option<String> {
        None
    }

    fn deal(&self, rng: &mut Rng) -> Box<dyn Board>;

    /// The size of its boards, such as `9x9`, in a game that has sizes.
    fn size(&self) -> Option<String> {
        None
    }

    /// The rules for the size that `word` names, or `None` if it is not shaped like a size.
    /// The present size gives the present rules.
    fn resized(&self, _word: &str) -> Option<Result<Arc<dyn Rules>, Refusal>> {
        None
    }

    /// The questions that hide a board for somebody else. A game that offers `swap` has them.
    fn hide(&self) -> Option<Box<dyn Setup>> {
        None
    }

    /// The questions that make a board for oneself, in a game that has them.
    fn compose(&self) -> Option<Box<dyn Setup>> {
        None
    }

    /// Reads what [`Setup::save`] wrote, in a game that has a set-up.
    fn restore_setup(&self, _saved: &str) -> Option<Box<dyn Setup>> {
        None
    }

    /// The rules as JSON, for the database. Equal rules give equal text.
    fn save(&self) -> String;

    /// The points that the best method earns on every board, in a game where luck has no part.
    fn full_points(&self) -> Option<u32> {
        None
    }

    /// The tiebreak of a board that was never played.
    fn forfeit(&self) -> i32;

    /// What wins a tie, to follow a colon.
    fn tiebreak_rule(&self) -> String;

    /// The best method, for a debrief to compare the room with, if one is known.
    fn ideal(&self) -> Option<Ideal> {
        None
    }
}

/// A secret and those who seek it, numbered from 0. It is not serializable, so only what its
/// `show` methods choose can reach a player.
pub trait Board: Send {
    /// A board that is as hard as this unplayed one, and useless to copy from.
    fn sibling(&self, rng: &mut Rng) -> Box<dyn Board>;

    /// Gives the board this many seekers in place of one, before any move. A game that offers
    /// `turns` implements it.
    fn share(&mut self, _seekers: usize) {}

    /// Gives each seeker of a shared board a letter, for a game that marks where they are.
    fn set_initials(&mut self, _initials: &[char]) {}

    /// The [`Rules::size`] that it was made with.
    fn size(&self) -> Option<String> {
        None
    }

    /// Reads and makes a move for a seeker who can move. A refused move changes nothing.
    fn play(&mut self, seeker: usize, line: &str) -> Result<Turn, Refusal>;

    fn can_move(&self, seeker: usize) -> bool;

    /// The most moves that a seeker could still make. Their rivals are told this.
    fn moves_left(&self, seeker: usize) -> usize;

    /// In a game that has lives. A seeker's rivals are told this too.
    fn lives(&self, _seeker: usize) -> Option<usize> {
        None
    }

    fn score(&self, seeker: usize) -> Score;

    /// One line on how it went for a seeker, such as "found in 3 guesses".
    fn summary(&self, seeker: usize) -> String;

    /// A seeker's moves, in order, as they would be typed.
    fn moves(&self, seeker: usize) -> Vec<String>;

    fn sample(&self) -> Sample;

    /// Whether the seeker showed the game's method, as `replay` judges it. It is false on a board
    /// that they laid out themselves, and in a game with no way to judge a move.
    fn is_careful(&self, _seeker: usize) -> bool {
        false
    }

    /// Each reference strategy's name, and its score on a copy of this unplayed board.
    fn reference_scores(&self, _rng: &mut Rng) -> Vec<(&'static str, Score)> {
        Vec::new()
    }

    /// The computer's move, for a seeker who can move. It may depend only on what [`Board::show`]
    /// shows that seeker.
    fn choose_move(&self, seeker: usize, skill: Skill, rng: &mut Rng) -> String;

    fn save(&self) -> SavedBoard;

    fn prompt(&self, seeker: usize) -> Prompt;

    /// Shows all that a seeker may know while the board is in play.
    fn show(&self, seeker: usize, out: &mut Messages);

    /// As [`Board::show`], at the start of a solo game, when the board may take the whole screen.
    fn show_opening(&self, out: &mut Messages) {
        self.show(0, out);
    }

    /// Shows a seeker the latest move, which `player` made.
    fn show_move(&self, player: &Name, seeker: usize, out: &mut Messages);

    /// As [`Board::show`], for someone who watches that seeker, and so could tell their rivals.
    fn show_to_watcher(&self, seeker: usize, out: &mut Messages) {
        self.show(seeker, out);
    }

    /// As [`Board::show_move`], for such a watcher.
    fn show_move_to_watcher(&self, player: &Name, seeker: usize, out: &mut Messages) {
        self.show_move(player, seeker, out);
    }

    /// Reveals the secret, so it is only called once the board has ended.
    fn show_result(&self, seeker: usize, verdict: Verdict, out: &mut Messages);

    /// Reveals the secret too, and explains each move.
    fn show_replay(&self, seeker: usize, out: &mut Messages);
}

/// Questions that end in a board.
pub trait Setup: Send {
    /// Shows the heading that leads to the open question. A hider is shown their board too.
    fn show(&self, out: &mut Messages);

    fn prompt(&self) -> Prompt;

    /// The answers so far as JSON, for the database.
    fn save(&self) -> String;

    /// Takes one answer. The last one gives the board.
    fn answer(&mut self, line: &str, out: &mut Messages)
    -> Result<Option<Box<dyn Board>>, Refusal>;
}

/// Whether a legal move used up the player's turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turn {
    Used,
    /// The move cost nothing.
    Kept,
}

/// What one board gave one seeker.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub points: u32,
    /// Higher wins a tie, so a cost is negative.
    pub tiebreak: i32,
    pub moves: u32,
    /// The export's `guesses` column. Only a board that was played alone to its end has one.
    pub guesses: Option<u32>,
    /// The export's `ignored_hints` column, in a game with hints.
    pub ignored_hints: Option<u32>,
}

/// What one board adds to a debrief, all its seekers together.
pub struct Sample {
    pub value: usize,
    /// The board was lost, and `value` is its penalty.
    pub missed: bool,
    pub moves: usize,
    pub careless: usize,
}

/// How a game's best method does.
pub struct Ideal {
    /// Its name, as it would stand in the middle of a sentence.
    pub name: &'static str,
    /// How many of all possible boards it ends with each [`Sample::value`], from 0. Where their
    /// total would overflow, all are divided by the same number.
    pub counts: Vec<usize>,
}

/// A name, and how to choose a seeker's move on a board that is in play.
pub(super) type Strategy<B> = (&'static str, fn(&B, usize, &mut Rng) -> String);

/// The move of one of these strategies, which go from best to worst. `Hard` plays the first.
/// `Easy` plays the second on one move in four, and otherwise the last.
pub(super) fn choose_by_skill<B>(
    board: &B,
    strategies: &[Strategy<B>],
    seeker: usize,
    skill: Skill,
    rng: &mut Rng,
) -> String {
    let index = match skill {
        Skill::Hard => 0,
        Skill::Easy if rng.random_ratio(1, 4) => 1,
        Skill::Easy => strategies.len() - 1,
    };
    let (_, choose) = strategies[index];
    choose(board, seeker, rng)
}

/// Plays a copy of an unplayed board to its end with each strategy.
pub(super) fn play_strategies<B: Board + Clone>(
    board: &B,
    strategies: &[Strategy<B>],
    rng: &mut Rng,
) -> Vec<(&'static str, Score)> {
    let mut scores = Vec::new();
    for &(name, choose) in strategies {
        let mut board = board.clone();
        while board.can_move(0) {
            let line = choose(&board, 0, rng);
            if board.play(0, &line).is_err() {
                break;
            }
        }
        scores.push((name, board.score(0)));
    }
    scores
}

/// A board as the database keeps it: JSON whose shape belongs to the game, and must stay readable.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedBoard {
    pub layout: String,
    pub moves: String,
}

impl SavedBoard {
    pub(super) fn new(layout: &impl Serialize, moves: &impl Serialize) -> Self {
        Self { layout: to_json(layout), moves: to_json(moves) }
    }

    pub(super) fn read<'a, L: Deserialize<'a>, M: Deserialize<'a>>(&'a self) -> Option<(L, M)> {
        let layout = serde_json::from_str(&self.layout).ok()?;
        let moves = serde_json::from_str(&self.moves).ok()?;
        Some((layout, moves))
    }
}

/// A game's stored form, as text.
pub(super) fn to_json(stored: &impl Serialize) -> String {
    serde_json::to_string(stored).expect("a stored form holds only plain data")
}
