//! Guess the Number: the smallest possible game, built only for tests.
//!
//! It shows that a game needs this folder, a line in the catalogue and its default settings, and
//! nothing else. It is also the one to copy when writing a new game. It has no `swap`.

use std::cmp::Ordering;
use std::sync::Arc;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{
    About, Board, Game, Rules, Sample, SavedBoard, Score, Section, Setting, Turn, to_json,
};
use crate::input;
use crate::name::Name;
use crate::protocol::{
    Ask, BoardResult, ErrorCode, Message, Messages, Mode, Prompt, Refusal, Skill, Verdict,
};
use crate::rng::Rng;
use crate::text::{Text, count, list};

/// A real game has its section in `config/default.toml` instead.
pub const DEFAULTS: &str = "[guess]\nhighest = 10\ntries = 4\n";

static ABOUT: About = About {
    id: "guess",
    title: "Guess the Number",
    modes: &[Mode::Solo, Mode::Race, Mode::Turns],
    settings: &[Setting::new("highest", 1..=1000), Setting::new("tries", 1..=20)],
    menu: &[("guess", "Find a number, from higher and lower")],
    setup_asks: &[],
    caption: "I am thinking of a number.",
    race_boards: 2,
    boards_each_in_turns: 1,
    has_daily_board: false,
    tiebreak: "Tries",
    moves: "Tries",
    measure: "attempt",
    careless: "of attempts were repeats",
};

pub struct Guess;

#[derive(Clone, Copy, Debug, Deserialize)]
struct Settings {
    highest: usize,
    tries: usize,
}

struct Round {
    settings: Settings,
    secret: usize,
    /// The seeker and the number of each attempt, in order.
    attempts: Vec<(usize, usize)>,
}

/// The stored form of a round's layout: the highest number, the tries and the secret.
type Layout = [usize; 3];

impl Game for Guess {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn configure(&self, section: &Section<'_>) -> Result<Arc<dyn Rules>, String> {
        Ok(Arc::new(section.read::<Settings>()?))
    }

    fn restore_rules(&self, saved: &str) -> Option<Arc<dyn Rules>> {
        let [highest, tries] = serde_json::from_str(saved).ok()?;
        Some(Arc::new(Settings { highest, tries }))
    }

    fn restore_board(&self, saved: &SavedBoard) -> Option<Box<dyn Board>> {
        let ([highest, tries, secret], attempts): (Layout, _) = saved.read()?;
        Some(Box::new(Round { settings: Settings { highest, tries }, secret, attempts }))
    }
}

impl Rules for Settings {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn instructions(&self) -> String {
        format!("Find a number from 1 to {} in {}.", self.highest, count(self.tries, "attempt"))
    }

    fn deal(&self, rng: &mut Rng) -> Box<dyn Board> {
        let secret = rng.random_range(1..=self.highest);
        Box::new(Round { settings: *self, secret, attempts: Vec::new() })
    }

    fn save(&self) -> String {
        to_json(&[self.highest, self.tries])
    }

    fn tiebreak_rule(&self) -> String {
        format!("fewer tries, counting {} for each number not found", self.tries + 1)
    }

    fn forfeit(&self) -> i32 {
        -(self.tries as i32 + 1)
    }
}

impl Round {
    fn finder(&self) -> Option<usize> {
        let &(seeker, number) = self.attempts.last()?;
        (number == self.secret).then_some(seeker)
    }

    fn hints(&self) -> Vec<String> {
        let hint = |&(_, number): &(usize, usize)| match self.secret.cmp(&number) {
            Ordering::Less => format!("lower than {number}"),
            Ordering::Equal => format!("{number} exactly"),
            Ordering::Greater => format!("higher than {number}"),
        };
        self.attempts.iter().map(hint).collect()
    }
}

impl Board for Round {
    fn sibling(&self, rng: &mut Rng) -> Box<dyn Board> {
        self.settings.deal(rng)
    }

    fn play(&mut self, seeker: usize, line: &str) -> Result<Turn, Refusal> {
        let highest = self.settings.highest;
        let refuse = |code| Refusal::new(code, format!("Type a number from 1 to {highest}."));
        let number = input::number(line).ok_or_else(|| refuse(ErrorCode::Unreadable))?;
        if !(1..=highest).contains(&number) {
            return Err(refuse(ErrorCode::OutOfRange));
        }
        self.attempts.push((seeker, number));
        Ok(Turn::Used)
    }

    fn can_move(&self, seeker: usize) -> bool {
        self.finder().is_none() && self.moves(seeker).len() < self.settings.tries
    }

    fn moves_left(&self, seeker: usize) -> usize {
        self.settings.tries - self.moves(seeker).len()
    }

    fn score(&self, seeker: usize) -> Score {
        let found = self.finder() == Some(seeker);
        let moves = self.moves(seeker).len() as u32;
        let points = if found { 1 } else { 0 };
        let tiebreak = if found { -(moves as i32) } else { self.settings.forfeit() };
        Score { points, tiebreak, moves, ..Score::default() }
    }

    fn summary(&self, seeker: usize) -> String {
        count(self.moves(seeker).len(), "attempt")
    }

    fn moves(&self, seeker: usize) -> Vec<String> {
        let own = self.attempts.iter().filter(|attempt| attempt.0 == seeker);
        own.map(|attempt| attempt.1.to_string()).collect()
    }

    fn sample(&self) -> Sample {
        let moves = self.attempts.len();
        let missed = self.finder().is_none();
        let value = if missed { moves + 1 } else { moves };
        let careless = self.attempts.windows(2).filter(|pair| pair[0].1 == pair[1].1).count();
        Sample { value, missed, moves, careless }
    }

    /// The lowest number that is not below a hint. A real game plays better when it is `Hard`.
    fn choose_move(&self, _seeker: usize, _skill: Skill, _rng: &mut Rng) -> String {
        let tried = self.attempts.iter().map(|&(_, number)| number);
        let too_low = tried.filter(|&number| number < self.secret);
        (too_low.max().unwrap_or(0) + 1).to_string()
    }

    fn save(&self) -> SavedBoard {
        let layout: Layout = [self.settings.highest, self.settings.tries, self.secret];
        SavedBoard::new(&layout, &self.attempts)
    }

    fn prompt(&self, _seeker: usize) -> Prompt {
        Prompt::new(Ask::Guess, "Your number: ")
    }

    fn show(&self, _seeker: usize, out: &mut Messages) {
        out.push(View::Board { game: ABOUT.id, hints: self.hints() });
    }

    fn show_move(&self, _player: &Name, seeker: usize, out: &mut Messages) {
        self.show(seeker, out);
    }

    fn show_result(&self, seeker: usize, verdict: Verdict, out: &mut Messages) {
        let points = self.score(seeker).points;
        let reveal = Reveal { secret: self.secret };
        out.push(BoardResult { game: ABOUT.id, points, verdict, reveal, footer: true });
    }

    fn show_replay(&self, _seeker: usize, out: &mut Messages) {
        out.push(View::Replay { game: ABOUT.id, hints: self.hints() });
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum View {
    Board { game: &'static str, hints: Vec<String> },
    Replay { game: &'static str, hints: Vec<String> },
}

impl Message for View {
    fn write(&self, text: &mut Text<'_>) {
        let (Self::Board { hints, .. } | Self::Replay { hints, .. }) = self;
        if !hints.is_empty() {
            text.prose(format_args!("The number is {}.", list(hints)));
        }
    }
}

#[derive(Serialize)]
struct Reveal {
    secret: usize,
}

impl Message for Reveal {
    fn write(&self, text: &mut Text<'_>) {
        text.line(format_args!("It was {}.", self.secret));
    }
}
