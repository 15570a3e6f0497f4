//! `hurklehall import`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use clap::Args;
use jiff::Timestamp;

use super::files::{command_for, read_class_file};
use crate::config::Config;
use crate::gradebook::{self, ClassList, Columns};
use crate::hall::people::class_list::{
    Conflict, Conflicts, Difference, Entry, Import, Mover, Outcome, Plan,
};
use crate::records::Renaming;
use crate::text::{WIDTH, count, list};
use crate::{marks, store};

#[derive(Args)]
pub struct Options {
    /// The class list: your school system's export, a workbook, or a plain list of names
    file: PathBuf,
    /// Show what would be imported, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// The column that holds the names. Give it twice for a first and a last name
    #[arg(long = "name", value_name = "COLUMN")]
    names: Vec<String>,
    /// The column that holds each student's id
    #[arg(long, value_name = "COLUMN")]
    id: Option<String>,
    /// Drop the students of the file's sections who are not in it. Their results are kept
    #[arg(long)]
    drop_missing: bool,
    /// The file is the whole class, so the students of other sections are missing from it too
    #[arg(long)]
    all_sections: bool,
    /// Settle a conflict: the row with this id is the student who has it
    #[arg(long, value_name = "ID")]
    same: Vec<String>,
    /// Settle a conflict: the row with this id is a newcomer, and the student who has it is dropped
    #[arg(long, value_name = "ID")]
    new: Vec<String>,
}

pub fn run(options: Options, config: Config) -> anyhow::Result<()> {
    let Options { file, dry_run, names, id, drop_missing, all_sections, same, new } = options;
    ensure!(
        dry_run || !store::is_in_use(&config.database),
        "a server is using {}. Upload the list on the teacher's page, /teach, or stop the server \
         first.",
        config.database.display()
    );
    let refused = format!("nothing was imported from {}", file.display());
    let bytes = read_class_file(&file)?;
    let read = gradebook::read_list(&bytes, &Columns { names, id }).context(refused.clone())?;
    if drop_missing && let Some(why) = read.why_incomplete() {
        bail!("{refused}: --drop-missing could drop a student who is in the file, because {why}.");
    }

    let codes = command_for(&config.database, "codes");
    let database = std::path::absolute(&config.database)?;
    let is_new = !store::exists(&database);
    let students = read.students.clone();
    let import = Import { students, drop_missing, all_sections, same, new, now: Timestamp::now() };
    let planned = if dry_run {
        marks::import::preview(config, &import)?
    } else {
        marks::import::apply(config, &import)?
    };
    if is_new {
        let made = if dry_run { "Would make" } else { "Made" };
        writeln!(io::stdout(), "{made} a new database: {}", database.display())?;
    }
    let plan = match planned {
        Ok(plan) => plan,
        Err(conflicts) => bail!("{refused}: {}", explain(&conflicts)),
    };

    let mut out = io::BufWriter::new(io::stdout().lock());
    report(&read, &plan, dry_run, &mut out)?;
    if dry_run {
        writeln!(out, "This was only a preview (--dry-run), so nothing was changed.")?;
    } else {
        writeln!(out, "The server is now locked, so only players that it knows can sign in.")?;
        writeln!(out, "To let guests in, type unlock as the teacher.")?;
        writeln!(out, "`{codes}` prints each student's rejoin code.")?;
    }
    Ok(out.flush()?)
}

fn explain(conflicts: &Conflicts) -> String {
    match conflicts {
        Conflicts::UnknownId(id) => format!("no row has the id {id:?}. Check --same and --new."),
        Conflicts::SameAndNew(id) => format!("the row of {id:?} is given both --same and --new."),
        Conflicts::Rows(rows) => {
            let mut lines = vec![format!("{} to settle.", count(rows.len(), "conflict"))];
            for row in rows {
                lines.push(format!("  {}: {}.", row.name, row.why));
                lines.extend(remedies(row).iter().map(|remedy| format!("    {remedy}")));
            }
            lines.push("If this is another class, give it a database of its own with --db.".into());
            lines.join("\n")
        }
    }
}

fn remedies(conflict: &Conflict) -> Vec<String> {
    let (Some(id), Some(student)) = (&conflict.id, &conflict.same_as) else {
        return vec!["Give its earlier id in the file, or write the name as it is shown.".into()];
    };
    let id = if id.contains(' ') { format!("\"{id}\"") } else { id.clone() };
    let result = if conflict.replaces { format!(", which drops {student}") } else { String::new() };
    vec![
        format!("If this is {student}, add --same {id}"),
        format!("If this is a newcomer, add --new {id}{result}"),
    ]
}

fn report(read: &ClassList, plan: &Plan, is_dry_run: bool, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "Read as {}.", read.source)?;
    if !read.columns.is_empty() {
        let columns = read.columns.iter().map(|(role, header)| format!("\"{header}\" ({role})"));
        writeln!(out, "{}", textwrap::fill(&format!("Columns used: {}.", list(columns)), WIDTH))?;
    }
    for sheet in &read.unread_sheets {
        writeln!(out, "The sheet \"{sheet}\" was not read. Save it as a file of its own.")?;
    }

    let mut added = Vec::new();
    let mut changed = Vec::new();
    let mut unchanged = 0;
    for entry @ Entry { name, outcome, .. } in &plan.entries {
        match outcome {
            Outcome::Added => added.push(name.to_string()),
            Outcome::TakesOver(id) => {
                added.push(format!("{name}, with the results of player #{id} and a new code"));
            }
            Outcome::Changed(_) => changed.push(describe_change(entry)),
            Outcome::Unchanged(_) => unchanged += 1,
        }
    }
    let missing = |is_dropped: bool| -> Vec<String> {
        let chosen = plan.missing.iter().filter(|student| student.is_dropped == is_dropped);
        chosen.map(|student| student.name.to_string()).collect()
    };
    let disconnected = plan.disconnected.iter().map(ToString::to_string).collect();
    let skipped = read.skipped.iter().map(|row| format!("Line {}: {}", row.line, row.reason));
    let renamed = plan.renamings.iter().map(|Renaming { old, new }| {
        format!("{old} is now {new}, and keeps its homework, deadlines and matches")
    });
    let movers = plan.movers.iter().map(|Mover { name, keeps }| {
        format!("{name} keeps homework {}, with no less time", list(keeps))
    });
    let tense = |done, planned| if is_dry_run { planned } else { done };

    let sections: [(&str, &str, Vec<String>); 8] = [
        (tense("Renamed", "Would rename"), "section", renamed.collect()),
        (tense("Added", "Would add"), "student", added),
        (tense("Changed", "Would change"), "student", changed),
        ("Moving section, with open homework", "student", movers.collect()),
        (tense("Dropped", "Would drop"), "student", missing(true)),
        ("Missing from the file, and kept (see --drop-missing)", "student", missing(false)),
        ("Would be disconnected", "player", disconnected),
        ("Skipped", "row", skipped.collect()),
    ];
    for (heading, noun, lines) in sections {
        if !lines.is_empty() {
            writeln!(out, "{heading}: {}", count(lines.len(), noun))?;
        }
        for line in lines {
            writeln!(out, "  {line}")?;
        }
    }
    if unchanged > 0 {
        writeln!(out, "Already there: {}, unchanged", count(unchanged, "student"))?;
    }
    if plan.in_other_sections > 0 {
        let students = count(plan.in_other_sections, "student");
        writeln!(out, "In other sections, and kept (see --all-sections): {students}")?;
    }
    Ok(())
}

fn describe_change(entry: &Entry) -> String {
    let describe = |Difference { what, old, new }: &Difference| {
        let new = new.as_deref().unwrap_or("none");
        match old {
            Some(old) => format!("{what} was {old}, now {new}"),
            None => format!("{what} is now {new}"),
        }
    };
    let differences: Vec<String> = entry.differences.iter().map(describe).collect();
    format!("{}: {}", entry.name, differences.join("; "))
}
