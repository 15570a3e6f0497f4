//! Sorting a download's files into submissions, and choosing the program in each.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jiff::civil::DateTime;

use super::archive::{Content, Entry};
use super::naming::Label;
use crate::exercises::c::{Source, has_extension};
use crate::exercises::check::{Assignment, Fit};
use crate::exercises::excerpt;
use crate::text::list;

/// How many files a problem names.
const MAX_NAMED: usize = 5;

pub struct Submission {
    /// Its file or folder, safe to show on a terminal.
    pub name: String,
    /// The part of its name that names the student.
    pub sender: String,
    pub participant: Option<String>,
    pub sent: Option<DateTime>,
    pub is_late: bool,
    /// Whether the written answers that the handout asks for came with it.
    pub has_reflection: bool,
    /// Its program's name says so, as `w5p1.c` does when Part 2 is being marked.
    pub is_for_the_other_part: bool,
    pub files: Result<Files, NoProgram>,
    /// Its other programs that could have been meant, safe to show on a terminal.
    pub passed_over: Vec<String>,
}

/// Why no program can be chosen.
#[derive(Debug, thiserror::Error)]
pub enum NoProgram {
    #[error("It has no .c file, only {0}.")]
    NoCFile(String),
    #[error("{file} {why}.")]
    NotC { file: String, why: &'static str },
    #[error("Cannot read {file}: {why}.")]
    Unreadable { file: String, why: String },
    #[error("It is unclear which file to mark as {wanted}: {files}.")]
    Unclear { wanted: &'static str, files: String },
}

impl Submission {
    /// Whether it has a program, or a file that may hold one.
    pub fn has_program(&self) -> bool {
        !matches!(self.files, Err(NoProgram::NoCFile(_)))
    }
}

pub struct Files {
    /// The file that has `main`.
    pub main: Source,
    /// The other `.c` files beside it that have none.
    pub helpers: Vec<Source>,
    pub headers: Vec<Source>,
}

/// One file of a submission.
struct Upload {
    /// The file or folder at the top of the download that holds it.
    top: String,
    label: Label,
    /// Its path as the student named it.
    path: PathBuf,
    content: Content,
}

pub fn sort_out(mut entries: Vec<Entry>, assignment: &Assignment) -> Vec<Submission> {
    while let Some(wrapper) = wrapper(&entries, assignment) {
        for entry in &mut entries {
            entry.path = entry.path.strip_prefix(&wrapper).unwrap_or(&entry.path).to_owned();
        }
    }
    let mut uploads: Vec<Upload> = entries.into_iter().filter_map(Upload::new).collect();
    let reflections = uploads.iter().filter(|upload| upload.is_a_reflection(assignment));
    let reflections: Vec<Label> = reflections.map(|upload| upload.label.clone()).collect();
    uploads.retain(Upload::is_work);
    let mut groups: BTreeMap<String, Vec<Upload>> = BTreeMap::new();
    for upload in uploads {
        groups.entry(upload.label.submission.clone()).or_default().push(upload);
    }
    // Headers that lie loose at the top serve the programs that lie beside them.
    let is_loose_header = |upload: &Upload| upload.is_loose() && has_extension(&upload.path, "h");
    let (headers, groups): (Vec<_>, Vec<_>) =
        groups.into_values().partition(|uploads| is_loose_header(&uploads[0]));
    let loose_headers: Vec<Source> = headers.iter().flatten().filter_map(Upload::source).collect();
    let submission =
        |uploads: &Vec<Upload>| submission(uploads, &loose_headers, &reflections, assignment);
    groups.iter().map(submission).collect()
}

/// The one folder that holds everything else, unless that is a single student's.
fn wrapper(entries: &[Entry], assignment: &Assignment) -> Option<PathBuf> {
    let top = Path::new(entries.first()?.path.iter().next()?);
    let is_inside = |entry: &Entry| entry.path.starts_with(top) && entry.path != top;
    let is_the_program = |entry: &Entry| {
        entry.path.parent() == Some(top) && assignment.fit(&entry.path) == Fit::Exact
    };
    let is_a_submission =
        Label::read(&top.to_string_lossy()).is_from_a_system || entries.iter().any(is_the_program);
    (entries.iter().all(is_inside) && !is_a_submission).then(|| top.to_owned())
}

impl Upload {
    fn new(entry: Entry) -> Option<Self> {
        let mut names = entry.path.iter();
        let top = names.next()?.to_string_lossy().into_owned();
        let below = names.as_path();
        let label = Label::read(&top);
        let path = if below.as_os_str().is_empty() {
            // The student chose this name, so it must not lead out of the folder.
            let own_name = label.own_name.as_deref().unwrap_or(&top);
            PathBuf::from(Path::new(own_name).file_name().unwrap_or(top.as_ref()))
        } else {
            below.to_owned()
        };
        Some(Self { top, label, path, content: entry.content })
    }

    /// Some files at the top are no submission, such as Brightspace's `index.html`.
    fn is_work(&self) -> bool {
        let may_hold_a_program =
            !matches!(self.content, Content::Other) || has_extension(&self.path, "zip");
        may_hold_a_program || !self.is_loose()
    }

    /// Its name may have been added to, as in `aquill_reflect.txt` or `reflect (1).txt`.
    fn is_a_reflection(&self, assignment: &Assignment) -> bool {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let wanted = assignment.reflection().and_then(|wanted| wanted.split_once('.'));
        wanted.is_some_and(|(stem, extension)| name.contains(stem) && name.ends_with(extension))
    }

    /// Whether it is a file at the top of the download, under its own name.
    fn is_loose(&self) -> bool {
        !self.label.is_from_a_system && self.path == Path::new(&self.top)
    }

    /// A name that tells it from another file of the same submission.
    fn name_beside(&self, other: &Self) -> String {
        if self.top == other.top { shown(&self.path) } else { excerpt(&self.top, 300) }
    }

    fn source(&self) -> Option<Source> {
        let Content::Source(bytes) = &self.content else { return None };
        Some(Source::new(self.path.clone(), bytes))
    }
}

fn submission(
    uploads: &[Upload],
    loose_headers: &[Source],
    reflections: &[Label],
    assignment: &Assignment,
) -> Submission {
    let chosen = choose(uploads, assignment);
    let shown = chosen.as_ref().map_or(&uploads[uploads.len() - 1], |(upload, _)| upload);
    let mut files = chosen.map(|(_, main)| with_other_files(main, uploads));
    if let Ok(files) = &mut files
        && shown.is_loose()
    {
        files.headers.extend_from_slice(loose_headers);
    }
    let is_for_the_other_part = |upload: &Upload| assignment.fit(&upload.path) == Fit::OtherPart;
    let mut passed_over = Vec::new();
    for upload in uploads {
        let is_rival = !std::ptr::eq(upload, shown)
            && !is_for_the_other_part(upload)
            && upload.source().is_some_and(|source| source.has_main());
        if is_rival && files.is_ok() {
            passed_over.push(upload.name_beside(shown));
        }
    }
    Submission {
        name: excerpt(&shown.top, 300),
        sender: shown.label.sender.clone(),
        participant: shown.label.participant.clone(),
        sent: shown.label.sent,
        is_late: shown.label.is_late,
        has_reflection: reflections.iter().any(|label| label.is_from_the_sender_of(&shown.label)),
        is_for_the_other_part: is_for_the_other_part(shown),
        files,
        passed_over,
    }
}

/// The file that has the program to mark.
fn choose<'a>(
    uploads: &'a [Upload],
    assignment: &Assignment,
) -> Result<(&'a Upload, Source), NoProgram> {
    let c_files = uploads.iter().filter(|upload| has_extension(&upload.path, "c"));
    let mut candidates: Vec<(&Upload, Source)> =
        c_files.filter_map(|upload| Some((upload, upload.source()?))).collect();
    // With no `main` anywhere, the compiler will say what is wrong.
    if candidates.iter().any(|(_, source)| source.has_main()) {
        candidates.retain(|(_, source)| source.has_main());
    }
    let fit = |upload: &Upload| assignment.fit(&upload.path);
    let best = candidates.iter().map(|(upload, _)| fit(upload)).max();

    // Marking another file in place of one that cannot be read could give a wrong mark.
    for upload in uploads.iter().filter(|upload| Some(fit(upload)) > best) {
        let file = shown(&upload.path);
        match &upload.content {
            Content::Unreadable(why) => {
                return Err(NoProgram::Unreadable { file, why: why.clone() });
            }
            Content::NotC(why) => return Err(NoProgram::NotC { file, why }),
            Content::Source(_) | Content::Other => {}
        }
    }
    // A file that is named for neither part is no surer a choice than the other part's.
    if best > Some(Fit::None) {
        candidates.retain(|(upload, _)| Some(fit(upload)) == best);
    }
    let Some((first, main)) = candidates.first().cloned() else {
        let files = uploads.iter().take(MAX_NAMED).map(|upload| shown(&upload.path));
        return Err(NoProgram::NoCFile(list(files)));
    };
    if candidates.iter().any(|(_, other)| other.tokens() != main.tokens()) {
        let names = candidates.iter().take(MAX_NAMED).map(|(upload, _)| {
            let is_ambiguous = candidates.iter().filter(|it| it.0.path == upload.path).count() > 1;
            if is_ambiguous { excerpt(&upload.top, 100) } else { shown(&upload.path) }
        });
        return Err(NoProgram::Unclear { wanted: assignment.file_name(), files: list(names) });
    }
    Ok((first, main))
}

fn with_other_files(main: Source, uploads: &[Upload]) -> Files {
    let sources = uploads.iter().filter_map(Upload::source);
    let (mut helpers, headers): (Vec<Source>, Vec<Source>) =
        sources.partition(|source| has_extension(&source.path, "c"));
    helpers.retain(|helper| {
        helper.path != main.path && helper.path.parent() == main.path.parent() && !helper.has_main()
    });
    Files { main, helpers, headers }
}

fn shown(path: &Path) -> String {
    excerpt(&path.to_string_lossy(), 60)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exercises::c::why_not_c;
    use crate::exercises::check::{Part, Treasure};

    /// The submissions that files of these names make. Each program is different.
    fn submissions(names: &[&str]) -> Vec<Submission> {
        let entry = |name: &&str| {
            let content = match why_not_c(name.as_ref()) {
                Some(why) => Content::NotC(why),
                None if name.ends_with(".c") => {
                    Content::Source(format!("int main() {{ puts({name:?}); }}").into())
                }
                None => Content::Other,
            };
            Entry { path: name.into(), content }
        };
        let assignment = Assignment::Treasure(Treasure::new(Part::Two, false, 0).unwrap().into());
        sort_out(names.iter().map(entry).collect(), &assignment)
    }

    /// The file that is marked of these, which one student sent to Canvas, or else why none is.
    fn choice(own_names: &[&str]) -> String {
        let named = |(number, own_name)| format!("foxdi_13_{number}_{own_name}");
        let names: Vec<String> = (501..).zip(own_names).map(named).collect();
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let [submission] = &submissions(&names)[..] else { panic!("{names:?}") };
        submission.files.as_ref().map_or_else(ToString::to_string, |it| shown(&it.main.path))
    }

    #[test]
    fn the_name_chooses_the_file_and_the_uploads_number_does_not() {
        for (names, chosen) in [
            (["w5p2.c", "w5p2_old.c"], "w5p2.c"),
            (["w5p2-3.c", "w5p2 (1).c"], "w5p2.c"),
            (["part-2.c", "part-1.c"], "part-2.c"),
            (["part-1-1.c", "part-2-1.c"], "part-2.c"),
            (["main.c", "photos.rar"], "main.c"),
            (["w5p2.c", "w5p2.cpp"], "w5p2.c"),
        ] {
            assert_eq!(choice(&names), chosen);
        }
    }

    #[test]
    fn where_another_file_may_be_the_program_none_is_chosen() {
        for (names, why) in [
            (["w5p2.c", "w5p2-1.c"], "as w5p2.c: foxdi_13_501_w5p2.c, foxdi_13_502_w5p2-1.c."),
            (["w5p2_a.c", "w5p2_b.c"], "unclear which file"),
            (["w5p1.c", "main.c"], "unclear which file"),
            (["w5p1.c", "w5p2.cpp"], "w5p2.cpp is named as C++"),
            (["main.c", "w5p2.c.txt"], "w5p2.c.txt has had .txt added"),
            (["w5p1.c", "all.tar.gz"], "all.tar.gz is an archive"),
            (["w5p2.pdf", "w5p2.exe"], "no .c file, only w5p2.pdf, w5p2.exe."),
        ] {
            assert!(choice(&names).contains(why), "{}", choice(&names));
        }
    }

    #[test]
    fn a_reflection_counts_for_its_own_sender_in_whichever_attempt() {
        let found = submissions(&[
            "Lab_bray_attempt_2026-10-05-09-00-00_w5p2.c",
            "Lab_bray_attempt_2026-10-06-09-00-00_Reflect.txt",
            "Sam Lee_1_assignsubmission_file/reflect.txt",
            "Sam Lee_1_assignsubmission_file/w5p2.c",
            "Sam Lee_2_assignsubmission_file/w5p2.c",
            "al.c",
            "ali.c",
            "ali_reflect.txt",
        ]);
        let has: Vec<bool> = found.iter().map(|submission| submission.has_reflection).collect();
        assert_eq!(has, [true, true, true, false, false, true]);
    }
}
