//! How a whole room played a match. It names nobody.

use serde::Serialize;

use super::screen::Message;
use crate::text::{Ink, Text, capitalised, count};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Figures {
    #[serde(rename = "boards_finished")]
    pub boards: usize,
    pub mean: f64,
    pub moves: usize,
    pub careless: usize,
    pub careless_percent: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Bar {
    pub label: String,
    pub boards: usize,
    pub percent: f64,
    pub ideal_percent: Option<f64>,
    #[serde(skip)]
    pub spoken: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "debrief")]
pub struct Debrief {
    pub game: &'static str,
    /// The one section that the match was for.
    pub section: Option<String>,
    pub measure: String,
    pub boards: usize,
    pub cut_short: usize,
    pub histogram: Vec<Bar>,
    #[serde(flatten)]
    pub figures: Figures,
    pub ideal_mean: Option<f64>,
    /// "people", or "bots" if only bots played. The fields above are about them alone.
    pub describes: &'static str,
    /// The bots' figures, when both people and bots played.
    pub bots: Option<Figures>,
    /// The room's previous match of the same game, mode, rules and section.
    pub previous: Option<Figures>,
    /// The figures in sentences.
    pub findings: Vec<String>,
    #[serde(skip)]
    pub title: &'static str,
    /// The name of the game's best method, if it has one.
    #[serde(skip)]
    pub ideal_name: &'static str,
}

impl Debrief {
    fn write_bar(&self, bar: &Bar, text: &mut Text<'_>) {
        const MAX_BAR: usize = 24;
        let Bar { label, boards, percent, ideal_percent, spoken } = bar;
        if text.in_words() {
            let ideal = ideal_percent
                .map(|ideal| format!(" {}: {ideal:.0}%.", capitalised(self.ideal_name)));
            let boards = count(*boards, "board");
            return text.line(format_args!(
                "{spoken}: {boards}, {percent:.0}%.{}",
                ideal.unwrap_or_default()
            ));
        }
        let shares =
            self.histogram.iter().flat_map(|bar| [bar.percent, bar.ideal_percent.unwrap_or(0.0)]);
        let scale = MAX_BAR as f64 / shares.fold(1.0, f64::max);
        let stroke = |stroke: &str, percent: f64| {
            // A share that is printed as 0% gets no bar.
            let length = if percent < 0.5 { 0.0 } else { (percent * scale).ceil() };
            stroke.repeat((length as usize).min(MAX_BAR))
        };
        let own = format!("{:MAX_BAR$}", stroke("#", *percent));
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
        let Self { title, cut_short, .. } = self;
        let boards = count(self.boards, "board");
        let whose = self.section.as_ref().map(|it| format!(" for {it}")).unwrap_or_default();
        text.prose(format_args!(
            "How {title} went{whose}: {boards} played to the end, {cut_short} unfinished."
        ));
        if self.boards > 0 {
            if !text.in_words() {
                let ideal = self.ideal_name;
                text.line(format_args!("{:>9} boards  {:30} {ideal}", self.measure, "this room"));
            }
            for bar in &self.histogram {
                self.write_bar(bar, text);
            }
        }
        for finding in &self.findings {
            text.prose(finding);
        }
    }
}
