//! Telling a find from a miss, in any words.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::compass::Mentions;
use super::map::is_part_of_a_grid;
use super::prober::Reply;
use crate::exercises::pattern;

/// Its words of two letters or more, in lower case.
pub fn words(text: &str) -> BTreeSet<String> {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1);
    words.map(str::to_lowercase).collect()
}

/// A line without its numbers or spacing.
fn letters(line: &str) -> String {
    line.replace(|c: char| !c.is_alphabetic(), "")
}

/// What a program says to a player who misses. A find is known by how it differs from that, so it
/// may have any words.
pub struct Wording {
    /// Each line, by its letters alone.
    lines: HashSet<String>,
    /// The replies to misses that do not end the game.
    misses: Vec<String>,
    /// The reply to the last miss.
    farewell: String,
}

impl Wording {
    pub fn of<'a>(misses: impl Iterator<Item = &'a Reply>, lost_game: &'a [Reply]) -> Self {
        let (ends, misses): (Vec<&Reply>, Vec<&Reply>) =
            misses.chain(lost_game).partition(|it| it.ends);
        let all = misses.iter().chain(&ends);
        Self {
            lines: all.flat_map(|reply| reply.text.lines()).map(letters).collect(),
            misses: misses.iter().map(|reply| reply.text.clone()).collect(),
            farewell: ends.iter().map(|reply| reply.text.as_str()).collect(),
        }
    }

    /// Whether a reply has a line of words that no miss gets. A hint with its direction left out
    /// is no news, and nor is a mark on the map.
    pub fn has_news(&self, reply: &Reply) -> bool {
        let is_within = |line: &str, known: &str| words(line).is_subset(&words(known));
        let mut new_lines = reply.text.lines().filter(|line| !self.lines.contains(&letters(line)));
        new_lines.any(|line| {
            let is_from_a_miss = self.misses.iter().any(|miss| is_within(line, miss));
            // "You found it" is within "You never found it", so here only the same words count.
            let is_farewell = self.farewell.lines().any(|known| words(known) == words(line));
            !is_from_a_miss && !is_farewell
        })
    }

    pub fn says_lost(&self, reply: &Reply) -> bool {
        static LOSS: LazyLock<Regex> = LazyLock::new(|| {
            let out_of = r"(?:out of|no more|used (?:up )?all(?: \w+){0,3}) (?:guess|tries|turn|chance|attempt)";
            pattern(&format!(
                r"you(?:'ve| have)? los[et]|{out_of}|ran out|escaped|got away|better luck|too bad|sorry"
            ))
        });
        let is_in_farewell =
            |line: &str| self.farewell.lines().any(|known| letters(known) == letters(line));
        reply.text.lines().any(|line| LOSS.is_match(line) && is_in_farewell(line))
    }

    /// Whether a reply has a line that is some misses' hint.
    pub fn has_a_hint(&self, reply: &Reply) -> bool {
        let is_a_hint = |line: &str| {
            let having = self.misses.iter().filter(|miss| miss.lines().any(|it| it == line));
            let is_of_some = (1..self.misses.len() / 2).contains(&having.count());
            is_of_some && Mentions::of(line) != Mentions::default() && !is_part_of_a_grid(line)
        };
        reply.text.lines().any(is_a_hint)
    }
}
