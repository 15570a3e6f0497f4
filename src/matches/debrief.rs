//! How a whole room played a match. It names nobody.

use serde::Serialize;

use crate::config::Rules;
use crate::games::{About, Ending, Game, Sample};
use crate::message::Message;
use crate::text::{Ink, Text, count, plural};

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

#[derive(Serialize)]
struct Figures {
    mean: f64,
    moves: usize,
    careless: usize,
    careless_percent: f64,
}

#[derive(Serialize)]
struct Bar {
    label: String,
    boards: usize,
    percent: f64,
    ideal_percent: Option<f64>,
    #[serde(skip)]
    spoken: String,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "debrief")]
pub struct Debrief {
    game: &'static str,
    measure: String,
    boards: usize,
    cut_short: usize,
    histogram: Vec<Bar>,
    #[serde(flatten)]
    figures: Figures,
    ideal_mean: Option<f64>,
    /// The room's previous match of this game.
    previous: Option<Figures>,
    /// The figures in sentences.
    findings: Vec<String>,
    #[serde(skip)]
    title: &'static str,
}

impl Debrief {
    pub fn new(game: &dyn Game, rules: &Rules, tally: &Tally, previous: Option<&Tally>) -> Self {
        let (about, boards, ideal) = (game.about(), tally.finished(), game.ideal(rules));
        let ideal = ideal.as_deref();
        let share = |counts: &[usize], value: usize, whole: usize| {
            100.0 * ratio(counts.get(value).copied().unwrap_or(0), whole)
        };
        let first = ideal.and_then(|ideal| ideal.iter().position(|&cells| cells > 0)).unwrap_or(0);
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
            let total = ideal.iter().enumerate().map(|(value, cells)| value * cells).sum();
            ratio(total, ideal.iter().sum())
        });
        let mut debrief = Self {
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
        };
        debrief.findings = debrief.findings(about);
        debrief
    }

    fn findings(&self, about: &About) -> Vec<String> {
        if self.boards == 0 {
            return vec!["No board was played to its end.".to_owned()];
        }
        let Figures { mean, moves, careless, careless_percent } = self.figures;
        let ideal = self.ideal_mean.map(|ideal| format!(" (perfect halving: {ideal:.2})"));
        let mut findings = vec![
            format!("Mean {}: {mean:.2}{}.", self.measure, ideal.unwrap_or_default()),
            format!("{careless_percent:.0}% {} ({careless} of {moves}).", about.careless),
        ];
        findings.extend(self.previous.as_ref().map(|last| {
            let (was, share, change) = (last.mean, last.careless_percent, mean - last.mean);
            format!("The match before: {was:.2} and {share:.0}%. Change in the mean: {change:+.2}.")
        }));
        findings
    }

    fn write_bar(&self, bar: &Bar, text: &mut Text<'_>) {
        const LONGEST: usize = 24;
        let Bar { label, boards, percent, ideal_percent, spoken } = bar;
        if text.in_words() {
            let ideal = ideal_percent.map(|ideal| format!(" Perfect halving: {ideal:.0}%."));
            let boards = count(*boards, "board");
            return text.line(format_args!(
                "{spoken}: {boards}, {percent:.0}%.{}",
                ideal.unwrap_or_default()
            ));
        }
        let shares =
            self.histogram.iter().flat_map(|bar| [bar.percent, bar.ideal_percent.unwrap_or(0.0)]);
        let scale = LONGEST as f64 / shares.fold(1.0, f64::max);
        let stroke = |stroke: &str, percent: f64| {
            stroke.repeat(((percent * scale).ceil() as usize).min(LONGEST))
        };
        let own = format!("{:LONGEST$}", stroke("#", *percent));
        text.put(format_args!(
            "{label:>9} {boards:>6} {percent:>4.0}% {}",
            text.ink(Ink::Cyan, own)
        ));
        if let Some(ideal) = ideal_percent {
            text.put(format_args!(" {ideal:>4.0}% {}", stroke("=", *ideal)));
        }
        text.end_line();
    }
}

impl Message for Debrief {
    fn write(&self, text: &mut Text<'_>) {
        let (title, boards, cut_short) = (self.title, count(self.boards, "board"), self.cut_short);
        text.line(format_args!(
            "{title} debrief: {boards} played to the end, {cut_short} cut short."
        ));
        if self.boards > 0 {
            if !text.in_words() {
                let ideal = if self.ideal_mean.is_some() { "perfect halving" } else { "" };
                text.line(format_args!("{:>9} boards  {:30} {ideal}", self.measure, "this room"));
            }
            self.histogram.iter().for_each(|bar| self.write_bar(bar, text));
        }
        self.findings.iter().for_each(|finding| text.prose(finding));
    }
}
