//! What `start` asks for: `GAME [MODE] [BOARDS] [TIME] [practice]`, with a size anywhere after the
//! game.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use jiff::SignedDuration;

use crate::config::Config;
use crate::games::Rules;
use crate::input::keyboard;
use crate::input::spelling::nearest;
use crate::protocol::{ErrorCode, Mode, Refusal, advised};
use crate::text::{count, list, time};

const MAX_BOARDS: u32 = 100;
pub const MAX_TIME: Duration = Duration::from_secs(24 * 60 * 60);

/// A match that can be played. It carries its own rules, so nothing is looked up later.
#[derive(Clone)]
pub struct Plan {
    pub rules: Arc<dyn Rules>,
    /// The size is not the configured one.
    pub has_own_size: bool,
    pub mode: Mode,
    pub boards: u32,
    pub limit: Option<Duration>,
    pub practice: bool,
}

/// The words after the game's name. Each may be given once, in any order.
#[derive(Default)]
struct Choices {
    resized: Option<Arc<dyn Rules>>,
    mode: Option<Mode>,
    boards: Option<u32>,
    limit: Option<Duration>,
    practice: bool,
}

impl Choices {
    /// Takes one word. `Ok(false)` means that it is unknown, or repeats a choice.
    fn take(&mut self, word: &str, rules: &dyn Rules) -> Result<bool, Refusal> {
        let is_first;
        if let Some(resized) = rules.resized(word) {
            is_first = self.resized.is_none();
            self.resized = Some(resized?);
        } else if let Ok(mode @ (Mode::Race | Mode::Turns | Mode::Swap)) = word.parse() {
            is_first = self.mode.is_none();
            self.mode = Some(mode);
        } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
            is_first = self.boards.is_none();
            self.boards = Some(word.parse().unwrap_or(u32::MAX));
        } else if let Some(span) = parse_time(word) {
            is_first = self.limit.is_none();
            self.limit = Some(span);
        } else if word == "practice" {
            is_first = !self.practice;
            self.practice = true;
        } else {
            return Ok(false);
        }
        Ok(is_first)
    }
}

impl Plan {
    /// Each refusal says why, and shows a form of `command` that works for this many players.
    pub fn parse(
        words: &str,
        command: &str,
        players: usize,
        config: &Config,
    ) -> Result<Self, Refusal> {
        let words = keyboard::normalise_move(words).to_lowercase();
        let mut words = words.split_whitespace();
        let rules = find_game(words.next().unwrap_or_default(), command, config)?;
        let about = rules.about();
        let Some(usual_mode) = about.match_modes().next() else {
            let why = format!("{} is only played alone.", about.title);
            return Err(Refusal::new(
                ErrorCode::Usage,
                advised(why, format!("Type {}.", about.id)),
            ));
        };
        let refuse = |code: ErrorCode, why: &str, form: &str| {
            Err(Refusal::new(code, advised(why, format!("Try: {command} {} {form}", about.id))))
        };

        let mut choices = Choices::default();
        for word in words {
            if !choices.take(word, &**rules)? {
                let why = advised(
                    "Part of that is not understood, or is out of range.",
                    format!(
                        "After the game's name you can add each of these once: race, turns or \
                         swap; a number of boards; a time such as 90s or 8m, up to 24h; a size \
                         such as 100x100, in a game that has sizes; and the word practice. \
                         Try: {command} {} {usual_mode} 3 8m",
                        about.id
                    ),
                );
                return Err(Refusal::new(ErrorCode::Usage, why));
            }
        }

        let mode = choices.mode.unwrap_or(usual_mode);
        if !about.modes.contains(&mode) {
            let why =
                format!("{} has only these modes: {}.", about.title, list(about.match_modes()));
            return refuse(ErrorCode::Usage, &why, usual_mode.into());
        }
        if let Some(needed) = players_needed(mode, players) {
            let why = format!("That mode needs {needed}, and this room has {players}.");
            let when = if players == 0 { ", once a player is here" } else { "" };
            return refuse(ErrorCode::PlayerCount, &why, &format!("{usual_mode}{when}"));
        }

        let usual_boards = match mode {
            Mode::Solo | Mode::Race => about.race_boards,
            Mode::Turns => players * about.boards_each_in_turns,
            Mode::Swap => 1,
        };
        let boards = choices.boards.unwrap_or(usual_boards as u32);
        if mode == Mode::Swap && boards != 1 {
            let why = "In a swap, each player gets only one board.";
            return refuse(ErrorCode::OutOfRange, why, "swap");
        }
        if !(1..=MAX_BOARDS).contains(&boards) {
            let why = format!("A match has 1 to {MAX_BOARDS} boards.");
            return refuse(ErrorCode::OutOfRange, &why, &format!("{mode} {usual_boards}"));
        }

        let chosen = choices.resized.unwrap_or_else(|| Arc::clone(rules));
        Ok(Self {
            has_own_size: chosen.size() != rules.size(),
            rules: chosen,
            mode,
            boards,
            limit: choices.limit,
            practice: choices.practice,
        })
    }

    /// Words that [`Plan::parse`] reads as this plan. Equal plans give equal words.
    pub fn words(&self) -> String {
        let mut words = format!("{} {} {}", self.rules.about().id, self.mode, self.boards);
        if let Some(size) = self.rules.size().filter(|_| self.has_own_size) {
            words += &format!(" {size}");
        }
        if let Some(limit) = self.limit {
            words += &format!(" {}s", limit.as_secs());
        }
        if self.practice {
            words += " practice";
        }
        words
    }
}

fn find_game<'a>(
    word: &str,
    command: &str,
    config: &'a Config,
) -> Result<&'a Arc<dyn Rules>, Refusal> {
    if let Some(rules) = config.game(word) {
        return Ok(rules);
    }
    let ids: Vec<&str> = config.games.iter().map(|rules| rules.about().id).collect();
    let example = nearest(word, ids.iter().copied()).unwrap_or(ids[0]);
    let why = format!("Name the game first: {}.", ids.join(" or "));
    Err(Refusal::new(ErrorCode::Usage, advised(why, format!("Try: {command} {example}"))))
}

/// How many players the mode needs, in words, if `players` is not such a number.
pub fn players_needed(mode: Mode, players: usize) -> Option<&'static str> {
    match mode {
        Mode::Solo | Mode::Race if players == 0 => Some("at least 1 player"),
        Mode::Turns if !(2..=4).contains(&players) => Some("2 to 4 players"),
        Mode::Swap if players < 2 => Some("at least 2 players"),
        _ => None,
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let boards = count(self.boards as usize, "board");
        write!(f, "{} {}, {boards}", self.rules.about().title, self.mode)?;
        if let Some(size) = self.rules.size().filter(|_| self.has_own_size) {
            write!(f, ", {size}")?;
        }
        if let Some(limit) = self.limit {
            write!(f, ", {}", time(limit))?;
        }
        f.write_str(if self.practice { ", for practice" } else { "" })
    }
}

/// Reads `90s`, `8m` or `1h30m`: from a second to a day.
pub fn parse_time(text: &str) -> Option<Duration> {
    let signed: SignedDuration = text.to_lowercase().parse().ok()?;
    let span = Duration::try_from(signed).ok()?;
    (Duration::from_secs(1)..=MAX_TIME).contains(&span).then_some(span)
}
