//! Adding up how a whole room played a match.

use std::sync::Arc;

use super::stored;
use crate::games::{About, Rules};
use crate::ids::MatchId;
use crate::protocol::{Bar, Debrief, Figures, Mode};
use crate::records::{SavedMatch, Tallies, Tally};
use crate::text::{count, plural};

/// What is remembered of a match that has ended: all that its debrief needs.
pub struct Summary {
    pub id: MatchId,
    pub rules: Arc<dyn Rules>,
    pub mode: Mode,
    pub tallies: Tallies,
    /// Those of the match to compare with.
    pub previous: Option<Tallies>,
}

impl Summary {
    pub fn restore(saved: &SavedMatch) -> Option<Self> {
        Some(Self {
            id: saved.id,
            rules: stored::rules(&saved.game, &saved.rules)?,
            mode: saved.mode,
            tallies: saved.tallies.clone(),
            previous: saved.previous.clone(),
        })
    }

    /// Whether any board was played to its end.
    pub fn has_figures(&self) -> bool {
        self.tallies.people.finished() + self.tallies.bots.finished() > 0
    }

    /// Whether a match of these rules and this mode can fairly be compared with this one.
    pub fn is_like(&self, rules: &dyn Rules, mode: Mode) -> bool {
        self.mode == mode
            && self.rules.about().id == rules.about().id
            && self.rules.save() == rules.save()
    }

    /// It describes the people, and sums the bots up apart. If only bots played, it describes them.
    pub fn debrief(&self) -> Debrief {
        let Tallies { people, bots } = &self.tallies;
        let has_played = |tally: &Tally| tally.finished() + tally.cut_short > 0;
        let is_bots_only = has_played(bots) && !has_played(people);
        let previous =
            self.previous.as_ref().map(|last| if is_bots_only { &last.bots } else { &last.people });
        let mut debrief = chart(&*self.rules, if is_bots_only { bots } else { people });
        debrief.describes = if is_bots_only { "bots" } else { "people" };
        debrief.bots = (!is_bots_only && bots.finished() > 0).then(|| figures(bots));
        debrief.previous = previous.filter(|last| last.finished() > 0).map(figures);
        debrief.findings = findings(&debrief, self.rules.about(), self.mode);
        debrief
    }
}

fn figures(tally: &Tally) -> Figures {
    Figures {
        boards: tally.finished(),
        mean: ratio(tally.total, tally.finished()),
        moves: tally.moves,
        careless: tally.careless,
        careless_percent: 100.0 * ratio(tally.careless, tally.moves),
    }
}

fn ratio(part: usize, whole: usize) -> f64 {
    if whole == 0 { 0.0 } else { part as f64 / whole as f64 }
}

/// The histogram and the figures of one tally, with nothing to compare them with.
fn chart(rules: &dyn Rules, tally: &Tally) -> Debrief {
    let (about, boards, ideal) = (rules.about(), tally.finished(), rules.ideal());
    let ideal_name = ideal.as_ref().map_or("", |ideal| ideal.name);
    let ideal = ideal.as_ref().map(|ideal| ideal.counts.as_slice());
    let share = |counts: &[usize], value: usize, whole: usize| {
        100.0 * ratio(counts.get(value).copied().unwrap_or(0), whole)
    };
    let first = ideal.and_then(|ideal| ideal.iter().position(|&boards| boards > 0)).unwrap_or(0);
    let values = first..tally.counts.len().max(ideal.map_or(0, <[usize]>::len));
    let bars = values.map(|value| Bar {
        label: value.to_string(),
        spoken: count(value, about.measure),
        boards: tally.counts.get(value).copied().unwrap_or(0),
        percent: share(&tally.counts, value, boards),
        ideal_percent: ideal.map(|ideal| share(ideal, value, ideal.iter().sum())),
    });
    let missed = (tally.missed > 0).then(|| Bar {
        label: "missed".to_owned(),
        spoken: "Missed".to_owned(),
        boards: tally.missed,
        percent: 100.0 * ratio(tally.missed, boards),
        ideal_percent: ideal.map(|_| 0.0),
    });
    let ideal_mean = ideal.map(|ideal| {
        let total = ideal.iter().enumerate().map(|(value, boards)| value * boards).sum();
        ratio(total, ideal.iter().sum())
    });
    Debrief {
        game: about.id,
        measure: plural(about.measure),
        boards,
        cut_short: tally.cut_short,
        histogram: bars.chain(missed).collect(),
        figures: figures(tally),
        ideal_mean,
        describes: "",
        bots: None,
        previous: None,
        findings: Vec::new(),
        title: about.title,
        ideal_name,
    }
}

fn findings(debrief: &Debrief, about: &About, mode: Mode) -> Vec<String> {
    let Figures { boards, mean, moves, careless, careless_percent } = debrief.figures;
    let measure = &debrief.measure;
    let mut findings = Vec::new();
    if boards == 0 {
        findings.push("No board was played to its end.".to_owned());
    } else {
        let ideal =
            debrief.ideal_mean.map(|ideal| format!(" ({}: {ideal:.2})", debrief.ideal_name));
        let shared = if mode == Mode::Turns { " on a shared board" } else { "" };
        findings
            .push(format!("Average {measure}{shared}: {mean:.2}{}.", ideal.unwrap_or_default()));
        findings
            .push(format!("{careless_percent:.0}% {} ({careless} of {moves}).", about.careless));
        findings.extend(debrief.previous.as_ref().map(|last| {
            let (was, share, change) = (last.mean, last.careless_percent, mean - last.mean);
            format!(
                "In the match before, those were {was:.2} and {share:.0}%. The average changed by {change:+.2}."
            )
        }));
    }
    findings.extend(debrief.bots.as_ref().map(|bots| {
        format!(
            "Bots are counted separately: {}, with an average of {:.2}.",
            count(bots.boards, "board"),
            bots.mean
        )
    }));
    findings
        .extend((debrief.describes == "bots").then(|| "Only bots played this match.".to_owned()));
    findings
}
