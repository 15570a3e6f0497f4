//! Naming the one slip that is likely to be behind several broken rules.

use strum::IntoEnumIterator;

use super::findings::{Digs, Findings};
use super::memory::Played;
use super::rules::Rule;

const EXAMPLES_PATH: usize = 20;
const LONGEST_PATH: i64 = 70;
/// Even so few rules seldom need the same path by separate slips.
const SEVERAL: usize = 2;

pub fn likely(findings: &Findings, games: &[Played<'_>]) -> Option<String> {
    if findings.stops_after_set_up {
        return Some("It stops after the set-up. If this is Part 1, add --part 1.".to_owned());
    }
    let cause = off_by_one(&findings.digs).or_else(|| too_short(findings, games))?;
    Some(format!("One slip is likely to have broken several rules. {cause}"))
}

fn off_by_one(digs: &Digs) -> Option<String> {
    let is_usual = |fitting: usize| digs.reported >= 10 && 10 * fitting >= 9 * digs.reported;
    let side = match (is_usual(digs.fit_before), is_usual(digs.fit), is_usual(digs.fit_after)) {
        (true, false, false) => "before",
        (false, false, true) => "after",
        _ => return None,
    };
    Some(format!(
        "Positions are off by one: each move finds what is in the position {side} it. Position 1 \
         is index 0 of an array, so use position - 1 in the same way everywhere."
    ))
}

fn too_short(findings: &Findings, games: &[Played<'_>]) -> Option<String> {
    let needs_20 = |rule: &Rule| findings.fails_only_on_other_paths(*rule, EXAMPLES_PATH);
    if Rule::iter().filter(|rule| !rule.is_a_question()).filter(needs_20).count() < SEVERAL {
        return None;
    }
    let overruns = games.iter().filter_map(|game| game.overrun.as_ref());
    let shortest = overruns.map(|overrun| overrun.length).min();
    Some(match shortest.filter(|&length| length < LONGEST_PATH) {
        Some(length) => {
            format!("An array has only {length} elements, and a path may have {LONGEST_PATH}.")
        }
        None => format!(
            "They hold on a path of {EXAMPLES_PATH}, as in the example, but not on others. Look \
             for an array, a loop or a text that has {EXAMPLES_PATH} in place of the path's length."
        ),
    })
}
