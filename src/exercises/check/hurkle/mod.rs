//! Judging a student's Hurkle by each of the handout's `rules`.
//!
//! The handout leaves the dialogue free, so the program is treated as a black box. A
//! `conversation` types lines as it asks for them, and a `game` works out which `question` is for
//! a guess. `counting` how many it takes needs no words at all. A `survey` guesses every cell of
//! one game, reads the `compass` directions that differ between the replies, and fits them to one
//! hiding place. `hiding` then finds the Hurkle in many games. The `map` is read from the output,
//! and the other constraints from the `source`.

mod compass;
mod conversation;
mod counting;
mod game;
mod hiding;
mod map;
mod prober;
mod question;
mod rules;
mod source;
mod survey;
mod wording;

use std::collections::HashMap;

use strum::IntoEnumIterator;

use self::counting::Counts;
use self::game::{Game, Lost, Player};
use self::hiding::Hiding;
use self::map::Map;
use self::rules::Rule;
use self::survey::Survey;
use super::report::{Criterion, Report, Verdict};
use crate::exercises::c::{Build, Code};

pub const LOOK_AND_FEEL: &str = "The look and feel is not scored: it is the teacher's to judge.";

type Verdicts = HashMap<Rule, Verdict>;

pub fn rules() -> Vec<Criterion> {
    Rule::iter().map(Rule::criterion).collect()
}

pub async fn judge(build: &Build) -> anyhow::Result<Report> {
    let mut verdicts = Verdicts::from([
        (Rule::NoArrays, source::first_array(&build.code).into()),
        (Rule::NoGlobals, source::first_global(&build.code).into()),
        (Rule::Functions, source::undivided_work(&build.code).into()),
    ]);
    let mut player = Player::new(&build.executable);
    let number = player.learn_dialect().await;
    let sample = player.sample().await?;
    let map = Map::find(&sample.speeches);
    let of_play = async { judge_play(&player, number?, &sample, &map, &build.code).await };
    let lost = match of_play.await {
        Ok(of_play) => {
            verdicts.extend(of_play);
            None
        }
        Err(error) => Some(error.downcast::<Lost>()?),
    };
    let loops = map.without_nested_loops();
    // A program that we could not follow may have a map that we never saw, or cannot read.
    if lost.is_none() || loops.is_none() || map.has_rows() {
        verdicts.insert(Rule::MapLoops, loops.into());
    }
    if lost.is_none() {
        verdicts.insert(Rule::Map, map.first_fault().into());
    }

    let verdict = |rule: Rule| verdicts.get(&rule).cloned().unwrap_or(Verdict::NotReached);
    let mut report = Report::new(Rule::iter().map(|rule| (rule.criterion(), verdict(rule))));
    report.notes.push(LOOK_AND_FEEL.to_owned());
    let Some(lost) = lost else { return Ok(report) };
    report.transcript = sample.whole_transcript();
    Ok(report.left_to_the_teacher(lost.to_string()))
}

/// `number` is the game to survey. The error is [`Lost`] if the dialogue cannot be followed.
async fn judge_play(
    player: &Player<'_>,
    number: u32,
    sample: &Game<'_>,
    map: &Map<'_>,
    code: &Code,
) -> anyhow::Result<Verdicts> {
    let counts = Counts::take(player, map, &sample.opening).await?;
    let layouts = compass::Layout::possible(&sample.first_prompt, map.is_numbered_from_the_top());
    let mut survey = Survey::take(player, number, &counts, &layouts).await?;
    let mut hiding = Hiding::explore(player, &counts, &survey).await?;
    // Some faults show only in some games, as when the Hurkle has a chance of moving.
    if let Hiding::Contradicted(number) = hiding
        && survey.is_faultless()
    {
        survey = Survey::take(player, number, &counts, &layouts).await?;
        hiding = Hiding::explore(player, &counts, &survey).await?;
    }
    let off_map = match counts.off_map.clone() {
        Some(fault) => Some(fault),
        None => survey.ignored_correction(player, &counts).await?,
    };
    let random =
        hiding::unseeded(code, &counts.seeds).or_else(|| hiding.fault(code, &counts, &survey));
    Ok(Verdicts::from([
        (Rule::Hints, survey.hints.into()),
        (Rule::FiveGuesses, counts.five_guesses.into()),
        (Rule::OffMap, off_map.into()),
        (Rule::Success, survey.success.into()),
        (Rule::StaysPut, survey.stays_put.into()),
        (Rule::Random, random.into()),
    ]))
}
