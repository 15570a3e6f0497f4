//! `mark`: compiling and checking a whole class's programs.
//!
//! The `archive` that a teacher downloaded is sorted into one `submission` for each upload, by its
//! system's `naming`. Each is marked here, and `rows` gives the scores to a gradebook's students.

mod archive;
mod naming;
mod rows;
mod submission;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, ensure};
use futures::StreamExt;
use indicatif::ProgressBar;

pub use self::rows::grades;
use self::submission::Files;
pub use self::submission::Submission;
use super::c::{Compilation, Compiler, is_error};
use super::check::{Assignment, Report};
use super::{excerpt, progress_bar};
use crate::gradebook::Cell;
use crate::text::Column::{Left, Right};
use crate::text::{Text, count};

/// How many rules the summary names.
const MAX_RULES_SHOWN: usize = 8;
/// How many identical submissions a row names.
const MAX_COPIES_NAMED: usize = 20;

pub struct Marked {
    pub submission: Submission,
    /// `None` if no program could be chosen. One that does not compile reaches no rule.
    report: Option<Report>,
    /// Why it could not be run, or not to its end.
    pub problem: Option<String>,
    compiles: bool,
    compiler_messages: Vec<String>,
    /// The other submissions that are the same, apart from comments and spacing.
    pub same_as: Vec<String>,
}

/// The submissions in a folder or a `.zip`, leaving out a folder of earlier feedback.
pub fn find(
    path: &Path,
    feedback: Option<&Path>,
    assignment: &Assignment,
) -> anyhow::Result<Vec<Submission>> {
    let entries =
        archive::read(path, feedback).with_context(|| format!("cannot read {}", path.display()))?;
    let submissions = submission::sort_out(entries, assignment);
    ensure!(submissions.iter().any(Submission::has_program), "{} has no .c files", path.display());
    Ok(submissions)
}

/// Marks two at once for each processor, since each is often waiting.
/// The results are in order of name.
pub async fn mark_all(
    submissions: Vec<Submission>,
    assignment: &Assignment,
    compiler: &Compiler,
) -> Vec<Marked> {
    let progress = progress_bar(submissions.len() as u64, "submissions");
    let processors = std::thread::available_parallelism().map_or(1, usize::from);
    let marking = futures::stream::iter(submissions).map(|it| mark(it, assignment, compiler));
    let mut marking = marking.buffer_unordered(2 * processors);
    let mut class = Vec::new();
    while let Some(marked) = marking.next().await {
        class.push(marked);
        progress.inc(1);
    }
    class.sort_by_key(|marked| (marked.submission.name.to_lowercase(), marked.submission.sent));
    note_copies(&mut class);
    class
}

async fn mark(submission: Submission, assignment: &Assignment, compiler: &Compiler) -> Marked {
    let mut marked = Marked {
        submission,
        report: None,
        problem: None,
        compiles: false,
        compiler_messages: Vec::new(),
        same_as: Vec::new(),
    };
    // A fault of this machine is no fault of the student's, so it leaves the score empty.
    if let Err(error) = judge(&mut marked, assignment, compiler).await {
        marked.problem = Some(format!("It could not be run here: {error:#}."));
    }
    marked
}

async fn judge(
    marked: &mut Marked,
    assignment: &Assignment,
    compiler: &Compiler,
) -> anyhow::Result<()> {
    let (compilation, messages) = match &mut marked.submission.files {
        Ok(files) => build(files, compiler).await?,
        Err(why) => {
            marked.problem = Some(why.to_string());
            return Ok(());
        }
    };
    let report = assignment.judge(&compilation, &ProgressBar::hidden()).await?;
    marked.compiles = !matches!(compilation, Compilation::Failed);
    marked.problem = match compilation {
        Compilation::Failed => Some(does_not_compile(&messages)),
        _ => report.problem.clone().or_else(|| report.stop.clone()),
    };
    marked.report = Some(report);
    marked.compiler_messages = messages;
    Ok(())
}

/// Other `.c` files are often leftovers, so they are dropped unless the program needs something.
async fn build(
    files: &mut Files,
    compiler: &Compiler,
) -> anyhow::Result<(Compilation, Vec<String>)> {
    let mut sources = files.headers.clone();
    sources.push(files.main.clone());
    let alone = compiler.compile(&sources).await?;
    if !matches!(alone.0, Compilation::Failed) || files.helpers.is_empty() {
        files.helpers.clear();
        return Ok(alone);
    }
    sources.extend_from_slice(&files.helpers);
    compiler.compile(&sources).await
}

/// A student's own attempts are not copies of each other.
fn note_copies(class: &mut [Marked]) {
    let mut by_code: HashMap<Vec<&str>, Vec<usize>> = HashMap::new();
    for (index, marked) in class.iter().enumerate() {
        let Ok(Files { main, helpers, .. }) = &marked.submission.files else { continue };
        let tokens: Vec<&str> =
            [main].into_iter().chain(helpers).flat_map(|it| it.tokens()).collect();
        if !tokens.is_empty() {
            by_code.entry(tokens).or_default().push(index);
        }
    }
    let groups: Vec<Vec<usize>> = by_code.into_values().collect();
    for group in &groups {
        for &index in group {
            let own = &class[index].submission;
            let others = group.iter().map(|&other| &class[other].submission);
            let others = others
                .filter(|it| (&it.sender, &it.participant) != (&own.sender, &own.participant));
            let names = others.take(MAX_COPIES_NAMED).map(|other| other.name.clone()).collect();
            class[index].same_as = names;
        }
    }
}

fn does_not_compile(messages: &[String]) -> String {
    match messages.iter().find(|line| is_error(line)) {
        Some(cause) => format!("It does not compile: {cause}"),
        None => "It does not compile.".to_owned(),
    }
}

impl Marked {
    pub fn score(&self) -> Option<u32> {
        self.report.as_ref().and_then(|report| report.score)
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
pub fn table(class: &[Marked], assignment: &Assignment) -> (Vec<String>, Vec<Vec<Cell>>) {
    let rules = assignment.rules();
    let flag = |is_so: bool| Cell::Integer(is_so.into());
    let mut headers = FIRST_HEADERS.map(str::to_owned).to_vec();
    headers.extend(rules.iter().map(|rule| rule.id.to_owned()));
    headers.push("same_as".to_owned());
    headers.extend(assignment.reflection().map(|_| "reflection".to_owned()));
    let mut rows = Vec::new();
    for marked in class {
        let mut row = vec![
            Cell::Text(marked.submission.name.clone()),
            marked.score().map_or(Cell::Empty, |score| Cell::Integer(score.into())),
            marked.problem.clone().map_or(Cell::Empty, Cell::Text),
        ];
        if let Some(report) = &marked.report {
            for rule in &report.rules {
                let is_judged = rule.reached || report.score.is_some();
                row.push(if is_judged { flag(rule.passed) } else { Cell::Empty });
            }
        }
        row.resize(FIRST_HEADERS.len() + rules.len(), Cell::Empty);
        let same_as = Some(marked.same_as.join("; ")).filter(|names| !names.is_empty());
        row.push(same_as.map_or(Cell::Empty, Cell::Text));
        row.extend(assignment.reflection().map(|_| flag(marked.submission.has_reflection)));
        rows.push(row);
    }
    (headers, rows)
}

/// The class's scores, and the rules that it broke most.
pub fn write_summary(class: &[Marked], text: &mut Text<'_>) {
    let scored = class.iter().filter(|marked| marked.score().is_some());
    let reports: Vec<&Report> = scored.filter_map(|marked| marked.report.as_ref()).collect();
    let Some(first) = reports.first() else { return };
    let total: u32 = reports.iter().filter_map(|report| report.score).sum();
    let mean = f64::from(total) / reports.len() as f64;
    let perfect = reports.iter().filter(|report| report.score == Some(100)).count();
    let marked = count(reports.len(), "submission");
    text.prose(format_args!("Marked {marked}. The mean is {mean:.1}, and {perfect} scored 100."));

    let mut broken = Vec::new();
    for (index, rule) in first.rules.iter().enumerate() {
        let programs = reports.iter().filter(|report| report.rules[index].fault.is_some()).count();
        if programs > 0 {
            broken.push((programs, rule.criterion));
        }
    }
    broken.sort_by_key(|(programs, _)| Reverse(*programs));
    broken.truncate(MAX_RULES_SHOWN);
    let rows: Vec<Vec<String>> = broken
        .iter()
        .map(|(programs, rule)| vec![programs.to_string(), rule.id.into(), rule.statement.into()])
        .collect();
    if !rows.is_empty() {
        text.line("The rules that were broken most:");
        text.table(&[Right("Programs"), Left("Rule"), Left("")], &rows, None);
    }
}
