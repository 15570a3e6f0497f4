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

/// The words of a line, without its directions.
fn gist(line: &str) -> BTreeSet<String> {
    let mut words = words(line);
    words.retain(|word| Mentions::of(word) == Mentions::default());
    words
}

/// What a program says to a player who misses. A find is known by how it differs from that, so it
/// may have any words.
pub struct Wording {
    gists: HashSet<BTreeSet<String>>,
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
        let lines: HashSet<&str> = all.flat_map(|reply| reply.text.lines()).collect();
        Self {
            gists: lines.into_iter().map(gist).collect(),
            misses: misses.iter().map(|reply| reply.text.clone()).collect(),
            farewell: ends.iter().map(|reply| reply.text.as_str()).collect(),
        }
    }

    /// Whether a reply has a line of words that no miss gets. A hint with its direction left out
    /// is no news, and nor is a mark on the map.
    pub fn has_news(&self, reply: &Reply) -> bool {
        reply.text.lines().map(gist).any(|gist| !gist.is_empty() && !self.gists.contains(&gist))
    }

    pub fn says_lost(&self, reply: &Reply) -> bool {
        static LOSS: LazyLock<Regex> = LazyLock::new(|| {
            let phrases = [
                "you(?:'ve| have)? los[et]",
                "(?:out of|no more|used (?:up )?all.{0,15}) (?:guess|tries|turn|chance|attempt)",
                "ran out|escaped|got away|better luck|too bad|sorry",
            ];
            pattern(&phrases.join("|"))
        });
        let is_in_farewell =
            |line: &str| self.farewell.lines().any(|known| gist(known) == gist(line));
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
