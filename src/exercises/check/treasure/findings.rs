//! What the cases have shown about each rule.

use std::collections::HashSet;

use super::rules::Rule;
use super::script::{Situation, answer};
use crate::exercises::check::report::{Fault, Verdict};
use crate::exercises::program::excerpt;
use crate::text::WIDTH;

/// How many lines are shown on each side of a difference, not counting blank ones.
const CONTEXT: usize = 2;

/// The lines near the one with index `focus`, which is marked. With no focus, the last few.
pub fn lines_around(lines: &[(usize, &str)], focus: Option<usize>) -> Vec<String> {
    let is_shown =
        |(index, line): &&(usize, &str)| Some(*index) == focus || !line.trim().is_empty();
    let lines: Vec<_> = lines.iter().filter(is_shown).collect();
    let middle = lines.iter().position(|(index, _)| Some(*index) == focus);
    let middle = middle.unwrap_or(lines.len().saturating_sub(CONTEXT + 1));
    let near = lines.iter().take(middle + CONTEXT + 1).skip(middle.saturating_sub(CONTEXT));
    let show = |&&(index, line): &&(usize, &str)| {
        let marker = if Some(index) == focus { '>' } else { ' ' };
        format!("{marker} {}", excerpt(line.trim_end_matches('\n'), WIDTH - 4))
    };
    near.map(show).collect()
}

struct Entry {
    rule: Rule,
    /// The fault does not count if this other rule is broken, since that would explain it.
    unless: Option<Rule>,
    fault: Fault,
}

#[derive(Default)]
pub struct Findings {
    reached: HashSet<(Rule, Situation)>,
    entries: Vec<Entry>,
    /// A crash or a pause after the input had got out of step, which may be a mere consequence.
    late_stop: Option<Fault>,
    pub digs: Digs,
    /// Whether a game ended where its first move should have been asked for.
    pub stops_after_set_up: bool,
}

/// How many finds were reported, and how many of those fit the position that was dug, or the one
/// before or after it.
#[derive(Default)]
pub struct Digs {
    pub reported: usize,
    pub fit_before: usize,
    pub fit: usize,
    pub fit_after: usize,
}

impl Findings {
    /// Notes that a case has put this rule to the test, in these situations.
    pub fn reach(&mut self, rule: Rule, situations: &[Situation]) {
        let matters = |situation: &&Situation| match situation {
            Situation::Any => true,
            // Arrays end here, so this is where a program crashes or overruns.
            Situation::LongestPath => matches!(rule, Rule::Finishes | Rule::Memory),
            // The questions come before the game has any shape.
            _ => !rule.is_a_question(),
        };
        self.reached.extend(situations.iter().filter(matters).map(|&situation| (rule, situation)));
    }

    /// Whether a rule is broken, but never on a path of this length.
    pub fn fails_only_on_other_paths(&self, rule: Rule, length: usize) -> bool {
        let entries = self.entries.iter().filter(|it| it.rule == rule && it.unless.is_none());
        let lengths: Vec<usize> =
            entries.map(|it| answer(&it.fault.inputs, "path_length")).collect();
        !lengths.is_empty() && !lengths.contains(&length) && !lengths.contains(&0)
    }

    pub fn add(&mut self, rule: Rule, unless: Option<Rule>, fault: Fault) {
        self.entries.push(Entry { rule, unless, fault });
    }

    pub fn add_late_stop(&mut self, fault: Fault) {
        self.late_stop.get_or_insert(fault);
    }

    /// A broken rule is shown by its fault with the least input. A rule passes only if it was
    /// reached in every situation in which `model` reached it. Otherwise a program could gain by
    /// refusing the games that it gets wrong.
    pub fn verdict(&self, rule: Rule, model: &Self) -> Verdict {
        let is_broken = |rule: Rule| self.entries.iter().any(|entry| entry.rule == rule);
        let counts = |entry: &&Entry| entry.rule == rule && !entry.unless.is_some_and(is_broken);
        let faults = self.entries.iter().filter(counts).map(|entry| &entry.fault);
        if let Some(fault) = faults.min_by_key(|fault| fault.inputs.len()) {
            return Verdict::Broken(fault.clone());
        }
        if model.reached.difference(&self.reached).all(|(missed, _)| *missed != rule) {
            return Verdict::Passed;
        }
        match &self.late_stop {
            Some(fault) if rule == Rule::Finishes => Verdict::Broken(fault.clone()),
            _ => Verdict::NotReached,
        }
    }
}
