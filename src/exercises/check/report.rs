//! What the checker prints. However a program fails, it is less than 100 lines.

use super::compare::Difference;
use super::run::{Run, Stop};
use super::script::{Input, Script};
use crate::exercises::program::{TIMEOUT, excerpt};
use crate::text::{Text, count, list, time};

/// How many failures are shown in full, and how many more are named.
const MAX_EXPLAINED: usize = 3;
const MAX_NAMED: usize = 8;
/// What is left of a line after the name of a question.
const ROW_WIDTH: usize = 63;
const HANG: &str = "            ";

pub struct Failure {
    case: String,
    /// The input that led to it.
    inputs: Vec<Input>,
    /// Each label and its text.
    findings: Vec<(&'static str, String)>,
    /// Failures that share this are probably one mistake, so only the first is explained.
    cause: &'static str,
}

impl Failure {
    pub fn new(case: String, script: Script, difference: Option<Difference>, run: Run) -> Self {
        const LOOP: &str = "A loop that never ends, or that waits for more input than it should.";
        let Script { mut inputs, lines } = script;
        let (problem, mut cause) = match run.stop {
            Stop::Exited => (None, ""),
            Stop::Crashed(how, cause) => (Some(how), cause),
            Stop::TimedOut => {
                (Some(format!("The program was still running after {}.", time(TIMEOUT))), LOOP)
            }
            Stop::EndlessOutput => {
                (Some("The program kept printing, and was stopped.".to_owned()), LOOP)
            }
        };
        // A program that crashes or hangs loses the output in its buffer, so a gap proves nothing.
        let is_cut_off = problem.is_some() && difference.as_ref().is_some_and(|it| it.at_the_end);
        let mut findings = Vec::new();
        if let Some(Difference { index, expected, actual, .. }) = difference.filter(|_| !is_cut_off)
        {
            let line = lines.get(index);
            inputs.truncate(line.map_or(inputs.len(), |line| line.typed));
            cause = line.map_or("Nothing follows the handout's last line.", |line| line.rule);
            findings.extend([
                ("Expected", expected),
                ("Actual", actual),
                ("Rule", cause.to_owned()),
            ]);
            findings.extend(problem.map(|problem| ("Then", problem)));
        } else if let Some(problem) = problem {
            findings.extend([("Problem", problem), ("Look for", cause.to_owned())]);
        }
        findings.extend(run.last_error.map(|line| ("Stderr", excerpt(&line, 130))));
        Self { case, inputs, findings, cause }
    }

    fn write(&self, text: &mut Text<'_>) {
        text.line(format_args!("FAIL: {}", self.case));
        if !self.inputs.is_empty() {
            text.line("  Input, with a comma between lines:");
        }
        for answers in self.inputs.chunk_by(|a, b| a.question == b.question) {
            let question = answers[0].question.replace('_', " ");
            // Wrapping would split a group of five, so each row takes only what fits.
            let widest = answers.iter().map(|answer| answer.text.len()).max().unwrap_or(0);
            for (index, row) in answers.chunks(ROW_WIDTH / (widest + ", ".len())).enumerate() {
                let label = if index == 0 { &question } else { "" };
                let typed = list(row.iter().map(|answer| &answer.text));
                text.line(format_args!("    {label:12} {typed}"));
            }
        }
        for (label, finding) in &self.findings {
            text.wrap(None, HANG, format_args!("  {:9} {finding}", format!("{label}:")));
        }
        text.end_line();
    }
}

pub struct Report {
    pub(super) cases: usize,
    pub(super) passed: usize,
    pub(super) failures: Vec<Failure>,
}

impl Report {
    pub fn all_pass(&self) -> bool {
        self.passed == self.cases
    }

    pub fn write(&self, text: &mut Text<'_>) {
        let (mut explained, mut others) = (Vec::new(), Vec::new());
        for failure in &self.failures {
            if explained.len() < MAX_EXPLAINED && !explained.contains(&failure.cause) {
                explained.push(failure.cause);
                failure.write(text);
            } else {
                others.push(failure.case.as_str());
            }
        }
        if !others.is_empty() {
            let named = others[..others.len().min(MAX_NAMED)].join("; ");
            let more = match others.len().saturating_sub(MAX_NAMED) {
                0 => String::new(),
                more => format!("; and {more} more"),
            };
            text.wrap(None, "  ", format_args!("Also failing: {named}{more}."));
        }
        let not_run = self.cases - self.passed - self.failures.len();
        if not_run > 0 {
            let cases = count(not_run, "case");
            text.line(format_args!("Not run, because the program keeps timing out: {cases}."));
        }
        text.line(format_args!("{} of {} cases pass", self.passed, self.cases));
    }
}
