//! The rules that are judged by counting the numbers that a game takes before it ends.
//!
//! Five misses take ten numbers. If a guess off the map is free, ten numbers that are on the map
//! are still needed after it, whether the program asks again for one of them or for both.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use anyhow::ensure;
use regex::Regex;

use super::compass::{Guess, cells};
use super::conversation::Seed;
use super::game::{GAMES, Lost, Player};
use super::map::Map;
use crate::exercises::check::report::Fault;
use crate::exercises::pattern;

const GUESSES: usize = 5;
/// A game that takes this many numbers is taken to have no limit.
const ENDLESS: usize = 40;
/// The numbers to miss with, in each of a few tries. They are on any map, and no two tries have a
/// pair in common, so a lucky find cannot cut every one short. The first keeps out of the middle
/// rows and columns, where its Hurkle is, since a program may take half a match for a find.
const MISSES: [[i32; 7]; 3] = [[6, 2, 2, 7, 7, 1, 6], [6, 5, 4, 3, 2, 1, 7], [5, 7, 2, 4, 6, 1, 3]];

const COUNT_HINT: &str = "Count only the guesses that are on the map, and check where the count \
    starts and whether the loop has < or <=.";
const OFF_MAP_HINT: &str = "Ask in a loop until both numbers are on the map, testing the low and \
    the high end of each. Count the guess only after that loop.";

pub struct Counts {
    /// How many guesses a player who misses gets, or 20 if there is no limit.
    pub guesses: usize,
    /// The numbers of the map's rows and columns.
    pub numbers: RangeInclusive<i32>,
    /// Those of them that the program takes, as a guess's first number and as its second.
    taken: [RangeInclusive<i32>; 2],
    pub five_guesses: Option<Fault>,
    pub off_map: Option<Fault>,
    /// How a few games started their random numbers.
    pub seeds: Vec<Option<Seed>>,
}

/// A game that was played to its end.
struct Length {
    /// How many numbers were typed, leaving out those that should have been refused.
    numbers: usize,
    /// What it said to the numbers that the game began with.
    reply: String,
    has_failed: bool,
    has_agreed: bool,
    seed: Option<Seed>,
    transcript: Vec<String>,
}

impl Counts {
    /// `opening` is all that the program prints before the first guess.
    pub async fn take(player: &Player<'_>, map: &Map<'_>, opening: &str) -> anyhow::Result<Self> {
        let mut plain = Vec::new();
        for attempt in 0..MISSES.len() {
            plain.push(play(player, attempt, &[], None).await?);
        }
        let seeds = plain.iter().map(|game| game.seed.clone()).collect();
        plain.sort_by_key(|game| game.numbers);
        let usual = plain.remove(MISSES.len() - 1);
        // Each yes may have started another game.
        ensure!(
            usual.numbers < ENDLESS || !usual.has_agreed,
            Lost("it is unclear where a game ends")
        );
        ensure!(usual.numbers.is_multiple_of(2), Lost("it asks for a number that is no guess"));
        let guesses = usual.numbers / 2;
        ensure!(guesses > 1, Lost("it ends after one guess"));

        let referee = Referee { player, usual: usual.numbers };
        let first = match (referee.refuses(&[0, 0], 0).await?, referee.refuses(&[9, 9], 9).await?) {
            (Ok(()), Err(_)) => 1,
            (Err(_), Ok(())) => 0,
            _ => map.first_number().unwrap_or(counts_from(opening)).clamp(0, 1),
        };
        let numbers = first..=first + 8;
        let (taken, refusal) = referee.edges(&numbers).await?;
        let off_map = referee.sides(&numbers, opening).await?.or(refusal);
        Ok(Self { guesses, numbers, taken, five_guesses: wrong_count(usual), off_map, seeds })
    }

    /// Every cell that the program takes as a guess.
    pub fn cells(&self) -> Vec<Guess> {
        cells(&self.taken[0], &self.taken[1])
    }

    /// The nearest guess to a place that the program takes.
    pub fn nearest(&self, place: Guess) -> Guess {
        [0, 1].map(|axis| place[axis].clamp(*self.taken[axis].start(), *self.taken[axis].end()))
    }
}

fn counts_from(opening: &str) -> i32 {
    static FROM_ONE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\b1 ?(?:-|\.\.|to|and|through) ?9\b"));
    FROM_ONE.is_match(opening).into()
}

fn wrong_count(game: Length) -> Option<Fault> {
    let problem = match game.numbers / 2 {
        _ if game.has_failed => "A game of misses does not come to a proper end.".to_owned(),
        GUESSES => return None,
        guesses if game.numbers >= ENDLESS => format!("It still asks after {guesses} misses."),
        guesses => format!("A player who misses gets {guesses} guesses, and not {GUESSES}."),
    };
    Some(Fault::new(problem, COUNT_HINT).showing(game.transcript))
}

/// Types these numbers, and then misses until the game ends. `bad` is not counted.
async fn play(
    player: &Player<'_>,
    attempt: usize,
    start: &[i32],
    bad: Option<i32>,
) -> anyhow::Result<Length> {
    let mut game = player.start(GAMES[attempt]).await?;
    let typed = std::cell::Cell::new(0);
    let all = start.iter().chain(MISSES[attempt].iter().cycle()).copied();
    let mut all = all.inspect(|_| typed.update(|count| count + 1));
    let mut reply = String::new();
    while !game.is_over() && typed.get() < ENDLESS + start.len() {
        let is_in_start = typed.get() < start.len();
        let latest = game.answer(&mut all).await?;
        if is_in_start {
            reply = latest;
        }
    }
    let refused = start.iter().take(typed.get()).filter(|&&number| Some(number) == bad).count();
    Ok(Length {
        numbers: typed.get() - refused,
        reply,
        has_failed: game.has_failed(),
        has_agreed: game.has_agreed,
        seed: game.seed(),
        transcript: game.short_transcript(),
    })
}

struct Referee<'a> {
    player: &'a Player<'a>,
    /// How many numbers a game of misses takes.
    usual: usize,
}

impl Referee<'_> {
    /// Whether `bad` is refused at no cost, in a game that starts so. If not, it gives that game.
    async fn refuses(&self, start: &[i32], bad: i32) -> anyhow::Result<Result<(), Vec<String>>> {
        let mut transcript = Vec::new();
        // The first game may have been cut short by a lucky find.
        for attempt in 0..2 {
            let game = play(self.player, attempt, start, Some(bad)).await?;
            if self.is_free(&game, attempt, start).await? {
                return Ok(Ok(()));
            }
            transcript = game.transcript;
        }
        Ok(Err(transcript))
    }

    async fn is_free(&self, game: &Length, attempt: usize, start: &[i32]) -> anyhow::Result<bool> {
        if self.usual < ENDLESS {
            return Ok(game.numbers >= self.usual);
        }
        // With no limit nothing has a cost. So see if the reply is as it is to a nearby guess.
        let words = |reply: &str| reply.replace(|c: char| !c.is_alphabetic(), "");
        let inside: Vec<i32> = start.iter().map(|number| (*number).clamp(1, 7)).collect();
        let nearby = play(self.player, attempt, &inside, None).await?;
        Ok(words(&game.reply) != words(&nearby.reply))
    }

    /// Tries each side of the map, and then several such guesses in a row, later in a game.
    async fn sides(
        &self,
        numbers: &RangeInclusive<i32>,
        opening: &str,
    ) -> anyhow::Result<Option<Fault>> {
        static QUITS: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(?:-1|\b0) (?:to|=) (?:quit|give|exit)"));
        let low = if QUITS.is_match(opening) { -2 } else { numbers.start() - 1 };
        let high = numbers.end() + 1;
        let starts: [(&[i32], i32); 5] = [
            (&[high, 1], high),
            (&[1, high], high),
            (&[low, 1], low),
            (&[1, low], low),
            (&[1, 2, high, high, high, high, high, high], high),
        ];
        for (start, bad) in starts.into_iter().filter(|(_, bad)| self.player.can_type(*bad)) {
            if let Err(transcript) = self.refuses(start, bad).await? {
                let again = if start.len() > 2 { "When it is typed several times, " } else { "" };
                let problem = format!("{again}{bad} is off the map, but it costs a guess.");
                return Ok(Some(Fault::new(problem, OFF_MAP_HINT).showing(transcript)));
            }
        }
        Ok(None)
    }

    /// Which numbers it takes, and the fault if it refuses one on the edge of the map.
    async fn edges(
        &self,
        numbers: &RangeInclusive<i32>,
    ) -> anyhow::Result<([RangeInclusive<i32>; 2], Option<Fault>)> {
        let mut ends = [[*numbers.start(), *numbers.end()]; 2];
        let mut fault = None;
        for (axis, ends) in ends.iter_mut().enumerate() {
            for (edge, inwards) in ends.iter_mut().zip([1, -1]) {
                let start = if axis == 0 { [*edge, 2] } else { [2, *edge] };
                let game = play(self.player, 0, &start, Some(*edge)).await?;
                if self.is_free(&game, 0, &start).await? {
                    let problem = format!("{edge} is on the map, but it is refused.");
                    fault = Some(Fault::new(problem, OFF_MAP_HINT).showing(game.transcript));
                    *edge += inwards;
                }
            }
        }
        Ok((ends.map(|[low, high]| low..=high), fault))
    }
}
