//! Adding up how a whole room played a match.

use crate::games::{About, Rules, Sample};
use crate::protocol::{Bar, Debrief, Ending, Figures};
use crate::text::{count, plural};

/// The boards of one match, added up.
#[derive(Clone, Default)]
pub struct Tally {
    /// How many boards ended with each value.
    counts: Vec<usize>,
    missed: usize,
    /// The sum of the finished boards' values, the missed ones too.
    total: usize,
    cut_short: usize,
    moves: usize,
    careless: usize,
}

impl Tally {
    pub(super) fn add(&mut self, sample: &Sample, ending: Ending) {
        self.moves += sample.moves;
        self.careless += sample.careless;
        if ending != Ending::Finished {
            self.cut_short += 1;
            return;
        }
        self.total += sample.value;
        // A miss makes room for each value short of its penalty, so that the chart has no gap.
        self.counts.resize(self.counts.len().max(sample.value + usize::from(!sample.missed)), 0);
        if sample.missed {
            self.missed += 1;
        } else {
            self.counts[sample.value] += 1;
        }
    }

    pub fn finished(&self) -> usize {
        self.counts.iter().sum::<usize>() + self.missed
    }

    fn figures(&self) -> Figures {
        Figures {
            mean: ratio(self.total, self.finished()),
            moves: self.moves,
            careless: self.careless,
            careless_percent: 100.0 * ratio(self.careless, self.moves),
        }
    }
}

fn ratio(part: usize, whole: usize) -> f64 {
    if whole == 0 { 0.0 } else { part as f64 / whole as f64 }
}

/// `previous` is the match to compare with.
pub fn debrief(rules: &dyn Rules, tally: &Tally, previous: Option<&Tally>) -> Debrief {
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
    let mut debrief = Debrief {
        game: about.id,
        measure: plural(about.measure),
        boards,
        cut_short: tally.cut_short,
        histogram: bars.chain(missed).collect(),
        figures: tally.figures(),
        ideal_mean,
        previous: previous.map(Tally::figures),
        findings: Vec::new(),
        title: about.title,
        ideal_name,
    };
    debrief.findings = findings(&debrief, about);
    debrief
}

fn findings(debrief: &Debrief, about: &About) -> Vec<String> {
    if debrief.boards == 0 {
        return vec!["No board was played to its end.".to_owned()];
    }
    let Figures { mean, moves, careless, careless_percent } = debrief.figures;
    let ideal = debrief.ideal_mean.map(|ideal| format!(" ({}: {ideal:.2})", debrief.ideal_name));
    let mut findings = vec![
        format!("Mean {}: {mean:.2}{}.", debrief.measure, ideal.unwrap_or_default()),
        format!("{careless_percent:.0}% {} ({careless} of {moves}).", about.careless),
    ];
    findings.extend(debrief.previous.as_ref().map(|last| {
        let (was, share, change) = (last.mean, last.careless_percent, mean - last.mean);
        format!("The match before: {was:.2} and {share:.0}%. Change in the mean: {change:+.2}.")
    }));
    findings
}
