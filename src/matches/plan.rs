//! What `start` asks for: `GAME [MODE] [BOARDS] [TIME] [practice]`.

use std::fmt;
use std::time::Duration;

use jiff::SignedDuration;

use crate::games::{self, CATALOGUE, Game};
use crate::message::Refusal;
use crate::records::Mode;
use crate::spelling::nearest;
use crate::text::{count, time};

pub const MOST_SEATS: usize = 1000;
const MOST_BOARDS: u32 = 100;
pub const LONGEST: Duration = Duration::from_secs(24 * 60 * 60);
const MODES: [Mode; 3] = [Mode::Race, Mode::Turns, Mode::Swap];

#[derive(Clone, Copy)]
pub struct Plan {
    pub game: &'static dyn Game,
    pub mode: Mode,
    pub boards: u32,
    pub limit: Option<Duration>,
    pub practice: bool,
}

impl Plan {
    /// Each refusal says why, and shows a form that works for this many players.
    pub fn parse(words: &str, players: usize) -> Result<Self, Refusal> {
        let words = words.to_lowercase();
        let mut words = words.split_whitespace();
        let first = words.next().unwrap_or_default();
        let ids = CATALOGUE.map(|game| game.about().id);
        let Some(game) = games::find(first) else {
            let example = nearest(first, ids).unwrap_or(ids[0]);
            let message =
                format!("Name the game first: {}. Try: start {example}", ids.join(" or "));
            return Err(Refusal::new("usage", message));
        };
        let id = game.about().id;
        let refuse = |code: &'static str, why: String, form: &str| {
            Err(Refusal::new(code, format!("{why} Try: start {id} {form}")))
        };

        let (mut mode, mut boards, mut limit, mut practice) = (None, None, None, false);
        for word in words {
            let is_repeat = if let Some(named) = MODES.into_iter().find(|mode| mode.id() == word) {
                mode.replace(named).is_some()
            } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
                boards.replace(word.parse().unwrap_or(u32::MAX)).is_some()
            } else if let Some(span) = parse_time(word) {
                limit.replace(span).is_some()
            } else {
                word != "practice" || std::mem::replace(&mut practice, true)
            };
            if is_repeat {
                let why = "After the game come, at most once each: race, turns or swap; a number of \
                           boards; a time such as 90s or 8m, up to 24h; and practice.";
                return refuse("usage", why.to_owned(), "race 3 8m");
            }
        }

        let mode = mode.unwrap_or(Mode::Race);
        let (seats, usual_boards) = match mode {
            Mode::Solo | Mode::Race => (1..=MOST_SEATS, game.about().race_boards),
            Mode::Turns => (2..=4, players),
            Mode::Swap => (2..=MOST_SEATS, 1),
        };
        if !seats.contains(&players) {
            let (name, fewest, most) = (mode.id(), seats.start(), seats.end());
            let why =
                format!("{name} needs {fewest} to {most} players, and this room has {players}.");
            let form = match players {
                0 => "race, once a player is here",
                1..=MOST_SEATS => "race",
                _ => "race, once some have moved to another room",
            };
            return refuse("player_count", why, form);
        }
        let boards = boards.unwrap_or(usual_boards as u32);
        if mode == Mode::Swap && boards != 1 {
            return refuse("out_of_range", "swap has one board.".to_owned(), "swap");
        }
        if !(1..=MOST_BOARDS).contains(&boards) {
            let why = format!("A match has 1 to {MOST_BOARDS} boards.");
            return refuse("out_of_range", why, &format!("{} {usual_boards}", mode.id()));
        }
        Ok(Self { game, mode, boards, limit, practice })
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let boards = count(self.boards as usize, "board");
        write!(f, "{} {}, {boards}", self.game.about().title, self.mode.id())?;
        if let Some(limit) = self.limit {
            write!(f, ", {}", time(limit))?;
        }
        f.write_str(if self.practice { ", for practice" } else { "" })
    }
}

/// Reads `90s`, `8m` or `1h30m`: from a second to a day.
pub fn parse_time(text: &str) -> Option<Duration> {
    let span = Duration::try_from(text.to_lowercase().parse::<SignedDuration>().ok()?).ok()?;
    (Duration::from_secs(1)..=LONGEST).contains(&span).then_some(span)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_left_out_takes_its_default() {
        for (words, expected) in [
            ("hurkle", "Hurkle race, 5 boards"),
            ("Treasure", "Treasure Hunt race, 3 boards"),
            ("hurkle turns", "Hurkle turns, 2 boards"),
            ("hurkle swap 90s", "Hurkle swap, 1 board, 1 minute 30 seconds"),
            ("hurkle race 10 8M practice", "Hurkle race, 10 boards, 8 minutes, for practice"),
        ] {
            assert_eq!(Plan::parse(words, 2).unwrap().to_string(), expected);
        }
    }

    #[test]
    fn each_refusal_shows_a_form_that_works() {
        for (words, players) in [
            ("", 1),
            ("chess", 1),
            ("tresure", 1),
            ("hurkle turns", 1),
            ("hurkle turns", 5),
            ("hurkle swap 2", 2),
            ("hurkle 0", 1),
            ("hurkle turns 99999999999", 3),
            ("hurkle race turns", 2),
            ("hurkle 3 8", 1),
            ("hurkle 25h", 1),
            ("hurkle -5m", 1),
        ] {
            let message = Plan::parse(words, players).err().unwrap().message;
            let (_, form) = message.split_once("Try: start ").unwrap();
            assert!(Plan::parse(form, players).is_ok(), "{words}: {message}");
        }
    }
}
