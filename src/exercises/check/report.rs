//! A program's score and verdicts, as text and as JSON.

use serde::Serialize;

use crate::text::Column::{Left, Right};
use crate::text::{Text, count, list};

/// What is left of a line after the name of a question.
const ROW_WIDTH: usize = 63;

/// One thing that a handout asks.
#[derive(Clone, Copy, Serialize)]
pub struct Criterion {
    /// Its name in JSON and in a table of marks.
    pub id: &'static str,
    /// It is short enough for a row of a table.
    #[serde(rename = "rule")]
    pub statement: &'static str,
    pub weight: u32,
}

#[derive(Clone)]
pub enum Verdict {
    Passed,
    Broken(Fault),
    /// Too few games got far enough to show it.
    NotReached,
}

impl From<Option<Fault>> for Verdict {
    fn from(fault: Option<Fault>) -> Self {
        fault.map_or(Self::Passed, Self::Broken)
    }
}

/// One place where a program broke a rule.
#[derive(Clone, Default, Serialize)]
pub struct Fault {
    pub problem: String,
    /// What had been typed by then, unless `actual` shows it.
    #[serde(skip)]
    pub inputs: Vec<Input>,
    /// The lines around it.
    pub expected: Vec<String>,
    pub actual: Vec<String>,
    /// The line of source, after its file's name and its number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// What a beginner can do about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<&'static str>,
}

impl Fault {
    pub fn new(problem: impl Into<String>, hint: &'static str) -> Self {
        Self { problem: problem.into(), hint: Some(hint), ..Self::default() }
    }

    pub fn at(self, source: String) -> Self {
        Self { source: Some(source), ..self }
    }

    pub fn showing(self, actual: Vec<String>) -> Self {
        Self { actual, ..self }
    }
}

/// One typed line.
#[derive(Clone)]
pub struct Input {
    /// What it answers, such as `path_length`.
    pub question: &'static str,
    pub text: String,
}

/// Its fields are the JSON of `check --json`.
#[derive(Serialize)]
pub struct Report {
    /// `None` if the program is left to the teacher.
    pub score: Option<u32>,
    pub rules: Vec<RuleReport>,
    /// The cases that were left out, because the program kept running out of time.
    pub cases_not_run: usize,
    /// What concerns several rules, such as the one slip that is likely to have broken them.
    pub notes: Vec<String>,
    /// Why it has no score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
    /// The game that could not be followed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub transcript: Vec<String>,
    /// How it crashed, looped or ran out of time, if it did.
    #[serde(skip)]
    pub stop: Option<String>,
}

#[derive(Serialize)]
pub struct RuleReport {
    #[serde(flatten)]
    pub criterion: Criterion,
    pub passed: bool,
    pub reached: bool,
    #[serde(flatten)]
    pub fault: Option<Fault>,
}

impl Report {
    /// The score is out of 100, whatever these rules' weights add up to.
    pub fn new(verdicts: impl IntoIterator<Item = (Criterion, Verdict)>) -> Self {
        let rules: Vec<RuleReport> = verdicts.into_iter().map(RuleReport::new).collect();
        let earned: u32 = rules.iter().map(RuleReport::earned).sum();
        let most: u32 = rules.iter().map(|rule| rule.criterion.weight).sum();
        Self {
            score: (100 * earned).checked_div(most),
            rules,
            cases_not_run: 0,
            notes: Vec::new(),
            problem: None,
            transcript: Vec::new(),
            stop: None,
        }
    }

    /// Takes the score away, because it would not be fair.
    pub fn left_to_the_teacher(self, why: String) -> Self {
        Self { score: None, problem: Some(why), ..self }
    }

    /// The table comes last, so that the failures cannot scroll it away.
    pub fn write(&self, text: &mut Text<'_>) {
        if !self.transcript.is_empty() {
            write_lines("The game went like this:", &self.transcript, text);
            text.end_line();
        }
        for RuleReport { criterion, fault, .. } in &self.rules {
            if let Some(fault) = fault {
                text.line(format_args!("FAIL {}: {}", criterion.id, criterion.statement));
                write_fault(fault, text);
            }
        }
        let columns = [Left("Verdict"), Left("Rule"), Left(""), Right("Points")];
        let rows: Vec<Vec<String>> = self.rules.iter().map(RuleReport::cells).collect();
        text.table(&columns, &rows, None);
        if self.rules.iter().any(|rule| !rule.reached) {
            text.line(match self.score {
                Some(_) => "? means not reached: another fault stopped tests that the rule needs.",
                None => "? means not judged.",
            });
        }
        if self.cases_not_run > 0 {
            let games = count(self.cases_not_run, "test game");
            text.line(format_args!("Not played, because it keeps running out of time: {games}."));
        }
        for note in self.notes.iter().chain(&self.problem) {
            text.prose(note);
        }
        match self.score {
            Some(score) => text.line(format_args!("Score: {score} of 100")),
            None => text.line("No score: it is left to the teacher."),
        }
    }
}

impl RuleReport {
    fn new((criterion, verdict): (Criterion, Verdict)) -> Self {
        let passed = matches!(verdict, Verdict::Passed);
        let reached = !matches!(verdict, Verdict::NotReached);
        let fault = match verdict {
            Verdict::Broken(fault) => Some(fault),
            Verdict::Passed | Verdict::NotReached => None,
        };
        Self { criterion, passed, reached, fault }
    }

    fn earned(&self) -> u32 {
        if self.passed { self.criterion.weight } else { 0 }
    }

    fn cells(&self) -> Vec<String> {
        let Criterion { id, statement, weight } = self.criterion;
        let verdict = match (self.passed, self.reached) {
            (true, _) => "pass",
            (false, true) => "FAIL",
            (false, false) => "?",
        };
        let points = format!("{}/{weight}", self.earned());
        vec![verdict.to_owned(), id.to_owned(), statement.to_owned(), points]
    }
}

fn write_fault(fault: &Fault, text: &mut Text<'_>) {
    text.wrap(None, "  ", format_args!("  {}", fault.problem));
    if let Some(source) = &fault.source {
        text.line(format_args!("    {source}"));
    }
    write_inputs(&fault.inputs, text);
    if !fault.expected.is_empty() {
        write_lines("  Expected:", &fault.expected, text);
    }
    if !fault.actual.is_empty() {
        write_lines("  It printed:", &fault.actual, text);
    } else if !fault.expected.is_empty() {
        text.line("  It printed nothing more.");
    }
    if let Some(hint) = fault.hint {
        text.wrap(None, "  ", format_args!("  Hint: {hint}"));
    }
    text.end_line();
}

fn write_lines(heading: &str, lines: &[String], text: &mut Text<'_>) {
    text.line(heading);
    for line in lines {
        text.line(format_args!("  {line}"));
    }
}

fn write_inputs(inputs: &[Input], text: &mut Text<'_>) {
    if !inputs.is_empty() {
        text.line("  Input, with a comma between lines:");
    }
    for answers in inputs.chunk_by(|a, b| a.question == b.question) {
        let mut label = answers[0].question.replace('_', " ");
        // Wrapping would split a group of five, so each row takes only what fits.
        let widest = answers.iter().map(|answer| answer.text.len()).max().unwrap_or(0);
        for row in answers.chunks(ROW_WIDTH / (widest + ", ".len())) {
            let typed = list(row.iter().map(|answer| &answer.text));
            text.line(format_args!("    {label:12} {typed}"));
            label.clear();
        }
    }
}
