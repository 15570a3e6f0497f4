//! `hurklehall mark`: compiling and checking a whole class's programs.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, anyhow, ensure};
use clap::Args;
use sha2::{Digest, Sha256};

use super::check::Choice;
use super::exercise::{as_text, until_stopped};
use super::files::{
    ensure_may_write, ensure_same_format, is_workbook_name, read_class_file, replace,
};
use crate::exercises::c::Compiler;
use crate::exercises::check::Assignment;
use crate::exercises::launch::ensure_offers_confinement;
use crate::exercises::mark::{self, Marked};
use crate::gradebook::{self, Cell, FillOptions, Grade, Gradebook, Plan, Student};
use crate::text::{Text, count, list};

const FULL_MARKS: f64 = 100.0;
const CONFINED: &str = "Each is confined to an empty folder.";
const UNCONFINED: &str = "They are not confined: a program can do anything that you can.";
const REMEDIES: &str = "Use a recent Linux or macOS, or on Windows use WSL 2. To run them with \
    your own\npermissions, in a spare account or a virtual machine, add --unconfined.";

#[derive(Args)]
#[command(after_help = "\
Each program is confined: it cannot read your files, use the network or start another.
Exit status: 0 if the marks were written, whatever they are.")]
pub struct Options {
    #[command(flatten)]
    assignment: Choice,
    /// The submissions, as your school's system gave them: a folder or a .zip
    folder: PathBuf,
    /// Write the marks to this file. A name ending in .xlsx makes an Excel file
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// Write a report for each student into this folder
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    /// Let --output and --feedback replace files that this command did not write as they are
    #[arg(long)]
    force: bool,
    /// Copy this gradebook to --output, with one column filled in
    #[arg(long, value_name = "FILE", requires = "column")]
    into: Option<PathBuf>,
    /// The gradebook's column to fill. The start of its title is enough
    #[arg(long, value_name = "TITLE", requires = "into")]
    column: Option<String>,
    /// The column's maximum, where the gradebook does not state it [default: 100]
    #[arg(long, value_name = "N", requires = "into")]
    out_of: Option<f64>,
    /// Change no cell that is already filled
    #[arg(long, requires = "into")]
    keep: bool,
    /// Run the programs with your own permissions, on a system that cannot confine them
    #[arg(long)]
    unconfined: bool,
}

pub fn run(options: &Options, seed: Option<u64>) -> anyhow::Result<ExitCode> {
    // Marking takes a while, so all that can be refused is looked at first.
    let assignment = options.assignment.resolve(seed)?;
    if !options.unconfined {
        ensure_offers_confinement().map_err(cannot_confine)?;
    }
    let (own_headers, _) = mark::table(&[], &assignment);
    // A column that the table does not have was added by the teacher.
    let are_own_headers = |headers: &[String]| {
        headers.starts_with(&own_headers[..3]) && headers.iter().all(|it| own_headers.contains(it))
    };
    ensure_may_write(&options.output, options.into.as_deref(), options.force, are_own_headers)?;
    let gradebook = Fill::prepare(options)?;
    let feedback = options.feedback.as_deref();
    let submissions = mark::find(&options.folder, feedback, &assignment)?;
    if let Some(folder) = feedback {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    }

    until_stopped(async {
        let mut compiler = Compiler::find(assignment.input()).await?;
        if !options.unconfined {
            compiler.confine().await.map_err(cannot_confine)?;
        }
        let number = count(submissions.len(), "submission");
        let terms = if options.unconfined { UNCONFINED } else { CONFINED };
        tell(|text| text.prose(format_args!("Marking {number}. {terms}")));
        let class = mark::mark_all(submissions, &assignment, &compiler).await;
        tell(|text| write_report(&class, &assignment, text));
        match feedback {
            Some(folder) => write_feedback(&class, folder, options.force)?,
            None => eprintln!("To write a report for each student, add --feedback FOLDER."),
        }
        match &gradebook {
            Some(gradebook) => gradebook.write(&class)?,
            None => write_table(&class, &assignment, &options.output)?,
        }
        Ok(ExitCode::SUCCESS)
    })
}

fn cannot_confine(why: anyhow::Error) -> anyhow::Error {
    anyhow!("nothing was marked, because programs cannot be confined here: {why:#}\n{REMEDIES}")
}

/// The report goes to standard error, because `--output` may be standard output.
fn tell(write: impl FnOnce(&mut Text<'_>)) {
    eprint!("{}", as_text(write));
}

/// The gradebook of `--into`.
struct Fill<'a> {
    path: &'a Path,
    column: &'a str,
    bytes: Vec<u8>,
    options: &'a Options,
}

impl<'a> Fill<'a> {
    /// Reads the gradebook, and fills it with no marks to see that it can be filled.
    fn prepare(options: &'a Options) -> anyhow::Result<Option<Self>> {
        let (Some(path), Some(column)) = (&options.into, &options.column) else { return Ok(None) };
        let fill = Self { path, column, bytes: read_class_file(path)?, options };
        fill.with(|students| Ok(vec![Grade::NotChosen; students.len()]))?;
        Ok(Some(fill))
    }

    /// The plan and the filled copy, given a grade for each student.
    fn with(
        &self,
        grades: impl FnOnce(&[Student]) -> anyhow::Result<Vec<Grade>>,
    ) -> anyhow::Result<(Plan, Vec<u8>)> {
        let named = |error: gradebook::Error| anyhow!("{}: {error}", self.path.display());
        let target = Gradebook::open(&self.bytes).map_err(named)?;
        let target = target.column(self.column).map_err(named)?;
        ensure_same_format(self.path, target.is_workbook(), &self.options.output)?;
        ensure!(
            self.options.out_of.is_some() || !target.column.may_have_unread_maximum,
            "{}: the column beside \"{}\" may give its maximum, but its title is not\none that \
             hurklehall knows. Give the maximum with --out-of N.",
            self.path.display(),
            target.column.title
        );
        let out_of = self.options.out_of.or(target.column.maximum).unwrap_or(FULL_MARKS);
        let options = FillOptions {
            full_marks: Some(FULL_MARKS),
            out_of: Some(out_of),
            keep: self.options.keep,
        };
        let plan = target.plan(&grades(&target.students)?, options).map_err(named)?;
        let bytes = target.apply(&plan).map_err(named)?;
        Ok((plan, bytes))
    }

    fn write(&self, class: &[Marked]) -> anyhow::Result<()> {
        let (plan, bytes) = self.with(|students| grades(students, class))?;
        replace(&self.options.output, &bytes)?;
        for line in plan.report("the score of each program", false) {
            tell(|text| text.wrap(None, "    ", line));
        }
        eprintln!("The filled gradebook is {}", self.options.output.display());
        Ok(())
    }
}

/// Each student's grade. It lists the submissions that do not count.
fn grades(students: &[Student], class: &[Marked]) -> anyhow::Result<Vec<Grade>> {
    let found = mark::grades(students, class);
    tell(|text| {
        write_list("Not put in the gradebook", &found.unmatched, text);
        write_list("Repeated, so only the latest program counts", &found.repeated, text);
    });
    let has_a_mark = found.grades.iter().any(|grade| matches!(grade, Grade::Earned(_)));
    ensure!(has_a_mark, "no submission gives a mark to a row, so nothing was written");
    Ok(found.grades)
}

fn write_report(class: &[Marked], assignment: &Assignment, text: &mut Text<'_>) {
    let mut problems = Vec::new();
    let mut late = Vec::new();
    let mut passed_over = Vec::new();
    let mut other_part = Vec::new();
    let mut copies = Vec::new();
    let mut without_reflection = Vec::new();
    let mut listed: HashSet<&String> = HashSet::new();
    for Marked { submission, problem, same_as, .. } in class {
        if !same_as.is_empty() && listed.insert(&submission.name) {
            copies.push(format!("{}: {}", submission.name, list(same_as)));
            listed.extend(same_as);
        }
        if !submission.has_reflection {
            without_reflection.push(submission.name.clone());
        }
        if let Some(problem) = problem {
            problems.push(format!("{}: {problem}", submission.name));
        }
        if submission.is_late {
            late.push(submission.name.clone());
        }
        for other in &submission.passed_over {
            passed_over.push(format!("{other}: another file counts, in {}", submission.name));
        }
        if submission.is_for_the_other_part && submission.files.is_ok() {
            other_part.push(submission.name.clone());
        }
    }
    write_list("Problems", &problems, text);
    write_list("Passed over", &passed_over, text);
    write_list("Named for the other part, but marked as this one", &other_part, text);
    write_list("Late, and marked like the others", &late, text);
    write_list("The same as others, apart from comments and spacing", &copies, text);
    if let Some(name) = assignment.reflection() {
        write_list(&format!("With no {name}"), &without_reflection, text);
    }
    mark::write_summary(class, text);
    if let Some(note) = assignment.not_scored() {
        text.prose(note);
    }
}

fn write_list(heading: &str, items: &[String], text: &mut Text<'_>) {
    if !items.is_empty() {
        text.line(format_args!("{heading}: {}", items.len()));
    }
    for item in items {
        text.wrap(None, "    ", format_args!("  {item}"));
    }
}

fn write_table(class: &[Marked], assignment: &Assignment, output: &Path) -> anyhow::Result<()> {
    let (headers, rows) = mark::table(class, assignment);
    let bytes = if is_workbook_name(output) {
        gradebook::workbook(&headers, rows.into_iter())?
    } else {
        // Without a byte order mark, Excel misreads accented names.
        let mut csv = csv::Writer::from_writer(Vec::from("\u{feff}"));
        csv.write_record(&headers)?;
        for row in rows {
            csv.write_record(row.iter().map(Cell::csv_text))?;
        }
        csv.into_inner()?
    };
    replace(output, &bytes)?;
    eprintln!("Wrote {} to {}", count(class.len(), "row"), output.display());
    Ok(())
}

fn write_feedback(class: &[Marked], folder: &Path, force: bool) -> anyhow::Result<()> {
    let mut used = HashSet::new();
    let mut kept = Vec::new();
    for marked in class {
        let stem = file_stem(&marked.submission.name);
        let report = with_checksum(&as_text(|text| marked.write_feedback(text)));
        let mut is_free = |name: &str| {
            // Windows and macOS take two names that differ only in case for one.
            if !used.insert(name.to_lowercase()) {
                return false;
            }
            let is_edited = !force && fs::read(folder.join(name)).is_ok_and(|old| !is_intact(&old));
            kept.extend(is_edited.then(|| name.to_owned()));
            !is_edited
        };
        let mut name = format!("{stem}.txt");
        let mut copy = 1;
        while !is_free(&name) {
            copy += 1;
            name = format!("{stem} ({copy}).txt");
        }
        let path = folder.join(name);
        fs::write(&path, report).with_context(|| format!("cannot write {}", path.display()))?;
    }
    tell(|text| write_list("Edited, so kept, with the new report beside it", &kept, text));
    eprintln!("Wrote {} to {}", count(class.len(), "feedback file"), folder.display());
    Ok(())
}

/// Adds a second line, by which a later run can tell whether the teacher has written in the file.
fn with_checksum(report: &str) -> String {
    let digest = Sha256::digest(report);
    let checksum: String = digest[..4].iter().map(|byte| format!("{byte:02x}")).collect();
    report.replacen('\n', &format!("\nReport {checksum}\n"), 1)
}

fn is_intact(file: &[u8]) -> bool {
    let file = String::from_utf8_lossy(file);
    let [first, _, rest] = file.splitn(3, '\n').collect::<Vec<_>>()[..] else { return false };
    with_checksum(&format!("{first}\n{rest}")) == file
}

/// A submission's name, made short and plain enough for a file on any system.
fn file_stem(name: &str) -> String {
    let name = name.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "_");
    name[..name.floor_char_boundary(200)].to_owned()
}
