//! The rule on chance: `srand` and `rand` place the Hurkle, and can put it in any cell.

use std::collections::BTreeSet;

use super::compass::{Guess, cells};
use super::conversation::Seed;
use super::counting::Counts;
use super::game::Player;
use super::prober::Prober;
use super::survey::Survey;
use crate::exercises::c::Code;
use crate::exercises::check::report::Fault;

const CELLS: usize = 81;
/// The usual ways of using `rand` show every cell in the first 81 games. Others are left to chance.
/// By this many games, a fair program has shown every row and column, and most cells.
const ENOUGH_FOR_LINES: u32 = 160;
/// By this many it has shown every cell, for all but one program in 10,000.
const ENOUGH_FOR_CELLS: u32 = 1100;
const MAX_GUESSES: usize = 8;

const SEED_HINT: &str = "Call srand(time(0)) once, at the start of main, before any rand.";
const RANGE_HINT: &str = "rand() % 9 gives 0 to 8. Call it once for the row and once for the \
    column, and call srand only once.";

/// Where the Hurkle was, over many games.
pub enum Hiding {
    Anywhere,
    /// In this many games, it was only ever in these cells.
    Only(u32, BTreeSet<Guess>),
    /// It was beyond the edge of the map, beside this place.
    Outside(Guess),
    /// The replies in this game fit no place.
    Contradicted(u32),
}

impl Hiding {
    pub async fn explore(
        player: &Player<'_>,
        counts: &Counts,
        survey: &Survey,
    ) -> anyhow::Result<Self> {
        let is_on_the_map = |place: &Guess| place.iter().all(|it| counts.numbers.contains(it));
        let mut seen: BTreeSet<Guess> = BTreeSet::new();
        for number in 0..ENOUGH_FOR_CELLS {
            let places = locate(player, number, counts, survey).await?;
            match places.first() {
                None => return Ok(Self::Contradicted(number)),
                Some(place) if !places.iter().any(is_on_the_map) => {
                    return Ok(Self::Outside(*place));
                }
                // Where faulty hints leave several places open, each gets the benefit of the doubt.
                Some(_) => seen.extend(places.into_iter().filter(is_on_the_map)),
            }
            if seen.len() == CELLS {
                return Ok(Self::Anywhere);
            }
            let has_a_gap = || seen.len() < CELLS / 2 || unused_line(&seen, counts).is_some();
            if number + 1 == ENOUGH_FOR_LINES && has_a_gap() {
                return Ok(Self::Only(ENOUGH_FOR_LINES, seen));
            }
        }
        Ok(Self::Only(ENOUGH_FOR_CELLS, seen))
    }

    pub fn fault(&self, code: &Code, counts: &Counts, survey: &Survey) -> Option<Fault> {
        let layout = survey.layout();
        let problem = match self {
            Self::Anywhere | Self::Contradicted(_) => return None,
            Self::Outside(place) => {
                format!("In one game the hints lead off the map, to {}.", layout.name(*place))
            }
            Self::Only(games, seen) => {
                let used = format!("In {games} games it used only {} of the 81 cells.", seen.len());
                let mut cells = cells(&counts.numbers, &counts.numbers).into_iter();
                let never = match unused_line(seen, counts) {
                    Some((axis, number)) => {
                        let (row_axis, _) = layout.row_and_column([0, 1]);
                        format!(
                            "{} {number}",
                            if axis as i32 == row_axis { "row" } else { "column" }
                        )
                    }
                    None => layout.name(cells.find(|cell| !seen.contains(cell))?),
                };
                format!("{used} The Hurkle was never in {never}.")
            }
        };
        Some(Fault { source: first_call(code, "rand"), ..Fault::new(problem, RANGE_HINT) })
    }
}

/// A row or column that has none of these cells: which number of a guess it is, and its value.
fn unused_line(seen: &BTreeSet<Guess>, counts: &Counts) -> Option<(usize, i32)> {
    let mut lines =
        [0, 1].into_iter().flat_map(|axis| counts.numbers.clone().map(move |it| (axis, it)));
    lines.find(|&(axis, number)| seen.iter().all(|cell| cell[axis] != number))
}

/// Halves its way to the Hurkle of one game. Gives the places that fit, on the map or just off it.
async fn locate(
    player: &Player<'_>,
    number: u32,
    counts: &Counts,
    survey: &Survey,
) -> anyhow::Result<Vec<Guess>> {
    let side = counts.numbers.start() - 1..=counts.numbers.end() + 1;
    let mut places = cells(&side, &side);
    let mut prober = Prober::new(player, number, survey.per_run);
    let mut tried: Vec<Guess> = Vec::new();
    while !places.is_empty() && tried.len() < MAX_GUESSES {
        let middle = [0, 1].map(|axis| {
            let mut values: Vec<i32> = places.iter().map(|place| place[axis]).collect();
            values.sort_unstable();
            values[values.len() / 2]
        });
        // The last place is guessed too, if this run has a guess to spare, to see that it is there.
        let is_settled = places.len() == 1 && tried.len().is_multiple_of(survey.per_run);
        let mut choices =
            [middle].into_iter().chain(places.iter().copied()).map(|it| counts.nearest(it));
        let Some(guess) = choices.find(|guess| !tried.contains(guess) && !is_settled) else {
            break;
        };
        tried.push(guess);
        let reply = prober.ask(guess).await?;
        places.retain(|&place| survey.allows(&reply, place));
    }
    Ok(places)
}

/// Finds what keeps the games from differing, by how a few of them started their random numbers.
pub fn unseeded(code: &Code, seeds: &[Option<Seed>]) -> Option<Fault> {
    let problem = if first_call(code, "rand").is_none() {
        "It never calls rand."
    } else if seeds.iter().any(|seed| !matches!(seed, Some(Seed::Given(_)))) {
        "It does not call srand before rand, so the Hurkle is in the same place on every run."
    } else if seeds.iter().all(|seed| *seed == seeds[0]) {
        "It gives srand the same number on every run, so the Hurkle is always in the same place."
    } else {
        return None;
    };
    let source = first_call(code, "srand").or_else(|| first_call(code, "rand"));
    Some(Fault { source, ..Fault::new(problem, SEED_HINT) })
}

/// The line on which a function is first called.
fn first_call(code: &Code, name: &str) -> Option<String> {
    let call = code.all(&["call_expression"]).find(|call| call.field_text("function") == name)?;
    Some(code.quote(&call.location()))
}
