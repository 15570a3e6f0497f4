//! `mark treasure`: compiling and checking a whole class's programs.
//!
//! The `archive` that a teacher downloaded is sorted into one `submission` for each upload, by its
//! system's `naming`. Each is marked here, and `rows` gives the scores to a gradebook's students.

mod archive;
mod naming;
mod rows;
mod submission;

use std::cmp::Reverse;
use std::path::Path;

use anyhow::{Context, ensure};
use futures::{StreamExt, TryStreamExt};
use indicatif::ProgressBar;

pub use self::rows::grades;
use self::submission::Files;
pub use self::submission::Submission;
use super::check::{Checker, Part, Report, Subject};
use super::compile::{Compilation, compile, is_error};
use super::{excerpt, progress_bar};
use crate::gradebook::Cell;
use crate::text::Column::{Left, Right};
use crate::text::{Text, count};

/// How many rules the summary names.
const MAX_RULES_SHOWN: usize = 8;

pub struct Marked {
    pub submission: Submission,
    /// `None` if no program could be chosen. One that does not compile reaches no rule.
    report: Option<Report>,
    /// Why it could not be run, or not to its end.
    pub problem: Option<String>,
    compiles: bool,
    compiler_messages: Vec<String>,
}

/// The submissions in a folder or a `.zip`, leaving out a folder of earlier feedback.
pub fn find(path: &Path, feedback: Option<&Path>, part: Part) -> anyhow::Result<Vec<Submission>> {
    let entries =
        archive::read(path, feedback).with_context(|| format!("cannot read {}", path.display()))?;
    let submissions = submission::sort_out(entries, part);
    ensure!(submissions.iter().any(Submission::has_c_file), "{} has no .c files", path.display());
    Ok(submissions)
}

/// Marks as many at once as there are processors. The results are in order of name.
pub async fn mark_all(
    submissions: Vec<Submission>,
    checker: &Checker,
) -> anyhow::Result<Vec<Marked>> {
    let progress = progress_bar(submissions.len() as u64, "submissions");
    let processors = std::thread::available_parallelism().map_or(1, usize::from);
    let marking = futures::stream::iter(submissions).map(|submission| mark(submission, checker));
    let mut marking = marking.buffer_unordered(processors);
    let mut class = Vec::new();
    while let Some(marked) = marking.try_next().await? {
        class.push(marked);
        progress.inc(1);
    }
    class.sort_by_key(|marked| (marked.submission.name.to_lowercase(), marked.submission.sent));
    Ok(class)
}

async fn mark(submission: Submission, checker: &Checker) -> anyhow::Result<Marked> {
    let mut marked = Marked {
        submission,
        report: None,
        problem: None,
        compiles: false,
        compiler_messages: Vec::new(),
    };
    let compilation = match &marked.submission.files {
        Ok(files) => build(files).await?,
        Err(why) => {
            marked.problem = Some(why.to_string());
            return Ok(marked);
        }
    };
    if let Some(executable) = &compilation.executable {
        let report = checker.check(&Subject::compiled(executable), &ProgressBar::hidden()).await?;
        marked.compiles = true;
        marked.problem = report.stop().map(str::to_owned);
        marked.report = Some(report);
    } else {
        marked.problem = Some(does_not_compile(&compilation.messages));
        marked.report = Some(checker.nothing_reached());
    }
    marked.compiler_messages = compilation.messages;
    Ok(marked)
}

/// Other `.c` files are often leftovers, so they are added only if the program needs something.
async fn build(files: &Files) -> anyhow::Result<Compilation> {
    let mut sources = files.headers.clone();
    sources.push(files.main.clone());
    let alone = compile(&sources, None).await?;
    if alone.executable.is_some() || files.helpers.is_empty() {
        return Ok(alone);
    }
    sources.extend_from_slice(&files.helpers);
    compile(&sources, None).await
}

fn does_not_compile(messages: &[String]) -> String {
    match messages.iter().find(|line| is_error(line)) {
        Some(cause) => format!("It does not compile: {cause}"),
        None => "It does not compile.".to_owned(),
    }
}

impl Marked {
    pub fn score(&self) -> Option<u32> {
        self.report.as_ref().map(|report| report.score)
    }

    /// What the student is told.
    pub fn write_feedback(&self, text: &mut Text<'_>) {
        text.line(&self.submission.name);
        if let Ok(files) = &self.submission.files {
            let file = excerpt(&files.main.path.to_string_lossy(), 200);
            text.line(format_args!("File marked: {file}"));
        }
        text.end_line();
        if !self.compiler_messages.is_empty() {
            text.line("The compiler says:");
            for message in &self.compiler_messages {
                text.line(format_args!("  {message}"));
            }
            text.end_line();
        }
        match &self.report {
            Some(report) if self.compiles => report.write(text),
            Some(_) => text.line("It does not compile, so its score is 0 of 100."),
            None => {
                let problem = self.problem.as_deref().unwrap_or_default();
                text.prose(format_args!("It has not been marked. {problem}"));
            }
        }
    }
}

/// The headers with which every table of marks starts.
const FIRST_HEADERS: [&str; 3] = ["submission", "score", "problem"];

/// The headers and rows of the table of marks.
pub fn table(class: &[Marked], checker: &Checker) -> (Vec<String>, Vec<Vec<Cell>>) {
    let rules = checker.nothing_reached().rules;
    let mut headers = FIRST_HEADERS.map(str::to_owned).to_vec();
    headers.extend(rules.iter().map(|rule| rule.id.to_owned()));
    let mut rows = Vec::new();
    for marked in class {
        let mut row = vec![
            Cell::Text(marked.submission.name.clone()),
            marked.score().map_or(Cell::Empty, |score| Cell::Integer(score.into())),
            marked.problem.clone().map_or(Cell::Empty, Cell::Text),
        ];
        if let Some(report) = &marked.report {
            for rule in &report.rules {
                row.push(Cell::Integer(if rule.passed { 1 } else { 0 }));
            }
        }
        row.resize(headers.len(), Cell::Empty);
        rows.push(row);
    }
    (headers, rows)
}

/// The class's scores, and the rules that it broke most.
pub fn write_summary(class: &[Marked], text: &mut Text<'_>) {
    let reports: Vec<&Report> = class.iter().filter_map(|marked| marked.report.as_ref()).collect();
    let Some(first) = reports.first() else { return };
    let total: u32 = reports.iter().map(|report| report.score).sum();
    let mean = f64::from(total) / reports.len() as f64;
    let perfect = reports.iter().filter(|report| report.all_pass()).count();
    let marked = count(reports.len(), "submission");
    text.prose(format_args!("Marked {marked}. The mean is {mean:.1}, and {perfect} scored 100."));

    let mut broken = Vec::new();
    for (index, rule) in first.rules.iter().enumerate() {
        let programs = reports.iter().filter(|report| report.rules[index].is_broken()).count();
        if programs > 0 {
            broken.push((programs, rule));
        }
    }
    broken.sort_by_key(|(programs, _)| Reverse(*programs));
    broken.truncate(MAX_RULES_SHOWN);
    let rows: Vec<Vec<String>> = broken
        .iter()
        .map(|(programs, rule)| vec![programs.to_string(), rule.id.into(), rule.rule.into()])
        .collect();
    if !rows.is_empty() {
        text.line("The rules that were broken most:");
        text.table(&[Right("Programs"), Left("Rule"), Left("")], &rows, None);
    }
}
