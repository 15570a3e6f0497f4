//! Adding up how a whole room played a match.

use std::sync::Arc;

use crate::games::{self, About, Rules};
use crate::ids::MatchId;
use crate::protocol::{Bar, Debrief, Figures, Mode};
use crate::records::{SavedMatch, Tallies, Tally, is_same_section};
use crate::text::{count, plural};

/// What is remembered of a match that has ended: all that its debrief needs.
pub struct Summary {
    pub id: MatchId,
    pub rules: Arc<dyn Rules>,
    pub mode: Mode,
    /// The one section that it was for.
    pub section: Option<String>,
    pub tallies: Tallies,
    /// The tallies of the last match like it, to compare with.
    pub previous: Option<Tallies>,
}

impl Summary {
    pub fn restore(saved: &SavedMatch) -> Option<Self> {
        Some(Self {
            id: saved.id,
            rules: games::restore_rules(&saved.game, &saved.rules)?,
            mode: saved.mode,
            section: saved.section.clone(),
            tallies: saved.tallies.clone(),
            previous: saved.previous.clone(),
        })
    }

    /// Whether any board was played to its end.
    pub fn has_figures(&self) -> bool {
        self.tallies.people.finished() + self.tallies.bots.finished() > 0
    }

    /// Whether it was for exactly this section, where `None` is everyone.
    pub fn is_for(&self, section: Option<&str>) -> bool {
        match (&self.section, section) {
            (Some(own), Some(other)) => is_same_section(own, other),
            (own, other) => own.is_none() && other.is_none(),
        }
    }

    /// Whether such a match can fairly be compared with this one.
    pub fn is_like(&self, rules: &dyn Rules, mode: Mode, section: Option<&str>) -> bool {
        self.mode == mode
            && self.is_for(section)
            && self.rules.about().id == rules.about().id
            && self.rules.save() == rules.save()
    }

    /// It describes the people, and sums the bots up apart. If only bots played, it describes them.
    pub fn debrief(&self) -> Debrief {
        let Tallies { people, bots } = &self.tallies;
        let has_played = |tally: &Tally| tally.finished() + tally.cut_short > 0;
        let is_bots_only = has_played(bots) && !has_played(people);
        let mut debrief = chart(&*self.rules, if is_bots_only { bots } else { people });
        debrief.section = self.section.clone();
        debrief.describes = if is_bots_only { "bots" } else { "people" };
        if !is_bots_only && bots.finished() > 0 {
            debrief.bots = Some(figures(bots));
        }
        if let Some(previous) = &self.previous {
            let last = if is_bots_only { &previous.bots } else { &previous.people };
            if last.finished() > 0 {
                debrief.previous = Some(figures(last));
            }
        }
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
    let about = rules.about();
    let boards = tally.finished();
    let ideal = rules.ideal();
    let ideal_name = ideal.as_ref().map_or("", |ideal| ideal.name);
    let ideal = ideal.as_ref().map(|ideal| ideal.counts.as_slice());
    let share = |counts: &[usize], value: usize, whole: usize| {
        100.0 * ratio(counts.get(value).copied().unwrap_or(0), whole)
    };
    let first = ideal.and_then(|ideal| ideal.iter().position(|&boards| boards > 0)).unwrap_or(0);
    let end = tally.counts.len().max(ideal.map_or(0, <[usize]>::len));
    let mut histogram = Vec::new();
    for value in first..end {
        histogram.push(Bar {
            label: value.to_string(),
            spoken: count(value, about.measure),
            boards: tally.counts.get(value).copied().unwrap_or(0),
            percent: share(&tally.counts, value, boards),
            ideal_percent: ideal.map(|ideal| share(ideal, value, ideal.iter().sum())),
        });
    }
    if tally.missed > 0 {
        histogram.push(Bar {
            label: "missed".to_owned(),
            spoken: "Missed".to_owned(),
            boards: tally.missed,
            percent: 100.0 * ratio(tally.missed, boards),
            ideal_percent: ideal.map(|_| 0.0),
        });
    }
    let ideal_mean = ideal.map(|ideal| {
        let total = ideal.iter().enumerate().map(|(value, boards)| value * boards).sum();
        ratio(total, ideal.iter().sum())
    });
    Debrief {
        game: about.id,
        section: None,
        measure: plural(about.measure),
        boards,
        cut_short: tally.cut_short,
        histogram,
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
        let ideal = match debrief.ideal_mean {
            Some(ideal) => format!(" ({}: {ideal:.2})", debrief.ideal_name),
            None => String::new(),
        };
        let shared = if mode == Mode::Turns { " on a shared board" } else { "" };
        findings.push(format!("Average {measure}{shared}: {mean:.2}{ideal}."));
        let fault = about.careless;
        findings.push(format!("{careless_percent:.0}% {fault} ({careless} of {moves})."));
        if let Some(last) = &debrief.previous {
            findings.push(format!(
                "In the match before, those were {:.2} and {:.0}%. The average changed by {:+.2}.",
                last.mean,
                last.careless_percent,
                mean - last.mean
            ));
        }
    }
    if let Some(bots) = &debrief.bots {
        findings.push(format!(
            "Bots are counted separately: {}, with an average of {:.2}.",
            count(bots.boards, "board"),
            bots.mean
        ));
    }
    if debrief.describes == "bots" {
        findings.push("Only bots played this match.".to_owned());
    }
    findings
}
