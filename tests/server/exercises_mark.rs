//! `hurklehall mark`, on downloads laid out as schools' systems do.
#![cfg(unix)]

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{Cursor, Write};

use calamine::Reader;
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::exercises_support::*;

const BROKEN: &str = "int main(void) { return oops; }";

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn workspace(files: &[(&str, &[u8])]) -> Workspace {
    let workspace = Workspace::empty();
    for (name, bytes) in files {
        workspace.write(name, bytes);
    }
    workspace
}

/// Each submission's row, by header.
fn table(workspace: &Workspace) -> HashMap<String, HashMap<String, String>> {
    let mut csv = csv::Reader::from_path(workspace.0.path().join("marks.csv")).unwrap();
    let rows = csv.deserialize::<HashMap<String, String>>().map(Result::unwrap);
    rows.map(|row| (row["submission"].clone(), row)).collect()
}

#[test]
#[ignore = "slow: waits for a program that loops"]
fn every_submission_gets_a_score_or_a_reason() {
    let correct = treasure_hunt("");
    let with_helper = correct.replace("set_up();", "helper(); set_up();");
    let with_helper = format!("#include \"helper.h\"\n{with_helper}");
    let project = zip(&[
        ("ws5/main.c", with_helper.as_bytes()),
        ("ws5/helper.h", b"void helper(void);"),
        ("ws5/helper.c", b"#include <stdio.h>\nvoid helper(void) { fopen(\"litter\", \"w\"); }"),
    ]);
    let workspace = workspace(&[
        ("class/ada/w5p1.c", BROKEN.as_bytes()),
        ("class/ada/w5p2.c", treasure_hunt("hangs").as_bytes()),
        ("class/=bo.c", BROKEN.as_bytes()),
        ("class/cy/one.c", correct.as_bytes()),
        ("class/cy/two.c", BROKEN.as_bytes()),
        ("class/di/reflect.txt", b"It was fun."),
        ("class/eve.zip", &project),
        ("class/fay.c", b"#include <stdio.h>\nint main(void) { for (;;) printf(\"%999d\", 1); }"),
        ("class/gus.zip", b"not a zip"),
        ("class/index.html", b""),
        ("class/feedback/gone.txt", b"From an earlier run."),
    ]);
    let run = workspace.run("mark treasure class --output marks.csv --feedback class/feedback");
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert_says(&run.stderr, &["Marking 7 submissions", "Each is confined", "2 finishes It never"]);

    let table = table(&workspace);
    assert_eq!(table.len(), 7);
    for (submission, score, problem) in [
        ("ada", "94", "ran out of time after the prompt \"Next Move [1-70]:\""),
        ("'=bo.c", "0", "It does not compile"),
        ("cy", "", "unclear which file to mark as w5p2.c: one.c, two.c"),
        ("di", "", "no .c file, only reflect.txt"),
        ("eve.zip", "100", ""),
        ("fay.c", "0", "printed without end"),
        ("gus.zip", "", "Cannot read gus.zip"),
    ] {
        let row = &table[submission];
        assert_eq!(row["score"], score, "{row:?}");
        assert!(row["problem"].contains(problem), "{row:?}");
    }
    assert_eq!(table["eve.zip"]["problem"], "");
    assert_eq!([&table["ada"]["finishes"], &table["ada"]["path"]], ["0", "1"]);
    let feedback = workspace.read("class/feedback/ada.txt");
    assert_says(&feedback, &["File marked: w5p2.c", "FAIL finishes", "Score: 94 of 100"]);
    assert!(workspace.read("class/feedback/=bo.c.txt").contains("oops"));
    assert!(!workspace.0.path().join("litter").exists());
}

#[test]
fn a_zip_writes_nothing_outside_and_its_files_have_a_size_limit() {
    let outside = TempDir::with_prefix("outside").unwrap();
    let absolute = format!("{}/absolute.c", outside.path().display());
    let climbing = format!("ada/{}{}/climbing.c", "../".repeat(9), outside.path().display());
    let download = zip(&[
        (&absolute, BROKEN.as_bytes()),
        (&climbing, BROKEN.as_bytes()),
        ("huge.c", &vec![b' '; (1 << 20) + 1]),
        ("__MACOSX/._huge.c", b""),
    ]);
    let workspace = workspace(&[("class.zip", &download)]);
    let run = workspace.run("mark treasure class.zip --output marks.xlsx");
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert_eq!(fs::read_dir(&outside).unwrap().count(), 0);

    let file = File::open(workspace.0.path().join("marks.xlsx")).unwrap();
    let sheet = calamine::Xlsx::new(file).unwrap().worksheet_range_at(0).unwrap().unwrap();
    let huge = sheet.rows().find(|row| row[0] == "huge.c").unwrap();
    assert_eq!(huge[2], "Cannot read huge.c: it is larger than 1 MB.");
    assert_eq!(sheet.height(), 4);
}

#[test]
fn a_gradebook_gets_each_students_latest_submission_and_no_guess() {
    let gradebook = "\
        Student,ID,SIS User ID,SIS Login ID,Section,Workshop 5 (43)\n\
        \x20   Points Possible,,,,,20.00\n\
        \"Quill, Ada\",11,700001,aquill,A,3\n\
        \"Ray, Bo\",12,700002,bray,A,\n\
        \"Sun, Cy\",13,700003,csun,A,\n\
        \"Lee, Sam\",14,700004,slee,A,\n\
        \"Lee, Sam\",15,700005,slee2,A,\n\
        \"Tan, Di\",16,657717,dtan,A,7\n\
        \"Uy, Eve\",17,700007,euy,A,EX\n\
        \"Vo, Fay\",18,700008,fvo,A,\n";
    let good = treasure_hunt("rounds_up");
    let good = good.as_bytes();
    let broken = BROKEN.as_bytes();
    let download = zip(&[
        // Moodle's own number for Ada happens to be Di's student number.
        ("all/Ada Quill_657717_assignsubmission_file_/w5p1.c", broken),
        ("all/Sam Lee_657718_assignsubmission_file_/w5p1.c", broken),
        ("all/Mary Di Tan_657719_assignsubmission_file_/w5p1.c", broken),
        ("all/Lab_bray_attempt_2026-10-05-09-00-00_w5p1.c", broken),
        ("all/Lab_bray_attempt_2026-10-06-09-00-00_w5p1.c", good),
        ("all/Lab_bray_attempt_2026-10-06-09-00-00.txt", b"A receipt."),
        ("all/20-29 - Cy Sun - Oct 1, 2026 905 AM/w5p1.c", broken),
        ("all/20-29 - Cy Sun - Oct 2, 2026 905 AM/reflect.txt", b"It was fun."),
        ("all/leesam_LATE_15_9001_w5p1-1.c", broken),
        ("all/euy.c", broken),
    ]);
    let workspace = workspace(&[("class.zip", &download), ("book.csv", gradebook.as_bytes())]);
    let into = "--into book.csv --column Workshop --output out.csv";
    let run = workspace.run(&format!("mark treasure class.zip --part 1 {into}"));
    assert_eq!(run.status, 0, "{}", run.stderr);

    let filled = workspace.read("out.csv");
    let marks: Vec<_> = filled.lines().skip(2).map(|row| row.rsplit(',').next().unwrap()).collect();
    assert_eq!(marks, ["0", "17", "0", "", "0", "7", "EX", ""], "{}", run.stderr);
    assert_says(
        &run.stderr,
        &[
            "Ada Quill: 3 becomes 0",
            "Sam Lee_657718_assignsubmission_file_: it could be any of",
            "Mary Di Tan_657719_assignsubmission_file_: it fits no row",
            "Lab_bray_attempt_2026-10-06-09-00-00_w5p1.c, of 2 submissions",
            "Late, and marked like the others: 1 leesam",
            "Fay Vo: no submission",
        ],
    );
    assert!(!workspace.0.path().join("hurklehall.db").exists());
}

#[test]
#[ignore = "slow: compiles five programs"]
fn with_no_maximum_marks_are_out_of_100_and_undated_repeats_are_not_guessed() {
    let workspace = workspace(&[
        ("class/aquill.c", treasure_hunt("rounds_up").as_bytes()),
        ("class/aquill_again.c", BROKEN.as_bytes()),
        ("class/0700002_w5p1.c", treasure_hunt("rounds_up").as_bytes()),
        ("class/0700002_w5p2.c", BROKEN.as_bytes()),
        ("class/csun.c", BROKEN.as_bytes()),
        ("book.csv", b"Username,Student ID,Lab\naquill,700001,\nbray,700002,\ncsun,700003,55\n"),
    ]);
    let into = "--into book.csv --column Lab --keep --output out.csv";
    let run = workspace.run(&format!("mark treasure class --part 1 {into}"));
    assert_says(&run.stderr, &["their names do not say which is last"]);
    let filled = "Username,Student ID,Lab\naquill,700001,\nbray,700002,85\ncsun,700003,55\n";
    assert_eq!(workspace.read("out.csv"), filled);
}

#[test]
fn what_cannot_work_is_refused_and_writes_nothing() {
    let workspace = workspace(&[
        ("class/stranger.c", BROKEN.as_bytes()),
        ("essays/ada.pdf", b""),
        ("book.csv", b"Username,Lab\naquill,\n"),
    ]);
    for (arguments, phrase) in [
        ("absent --output out.csv", "cannot read absent"),
        ("book.csv --output out.csv", "neither a folder nor a whole .zip"),
        ("essays --output out.csv", "has no .c files"),
        ("class --output nowhere/out.csv", "folder does not exist"),
        ("class --into book.csv --column Essay --output out.csv", "Essay"),
        ("class --into book.csv --column Lab --output out.xlsx", "same format"),
        ("class --into book.csv --column Lab --output out.csv", "nothing was written"),
    ] {
        let run = workspace.run(&format!("mark treasure {arguments}"));
        assert!(run.status == 1 && run.stderr.contains(phrase), "{arguments}: {}", run.stderr);
    }
    let mut command = workspace.command("mark treasure class --output out.csv");
    let run = Finished::from(command.env("CC", "no-such-compiler").output().unwrap());
    assert!(run.status == 1 && run.stderr.contains("cannot compile with"), "{}", run.stderr);
    assert!(!workspace.0.path().join("out.csv").exists());
}

#[test]
fn a_file_that_is_passed_over_or_named_for_the_other_part_is_listed() {
    let workspace = workspace(&[
        ("class/foxdi_13_502_w5p2.c", BROKEN.as_bytes()),
        ("class/foxdi_13_602_w5p2 (1).c", BROKEN.as_bytes()),
        ("class/raybo_12_503_w5p1.c", BROKEN.as_bytes()),
    ]);
    let run = workspace.run("mark treasure class --output marks.csv");
    let passed_over = "Passed over: 1 foxdi_13_602_w5p2 (1).c: another file counts, in foxdi_13_5";
    assert_says(&run.stderr, &[passed_over, "but marked as this one: 1 raybo_12_503_w5p1.c"]);
}

#[test]
fn the_table_replaces_only_an_earlier_table() {
    let gradebook = "Username,Lab\naquill,7\n";
    let workbook = zip(&[("xl/sharedStrings.xml", b"<sst><si><t>Username</t></si></sst>")]);
    let workspace = workspace(&[
        ("class/aquill.c", BROKEN.as_bytes()),
        ("book.csv", gradebook.as_bytes()),
        ("book.xlsx", &workbook),
    ]);
    let mark = |output: &str| workspace.run(&format!("mark treasure class --output {output}"));
    for output in ["book.csv", "book.xlsx"] {
        let run = mark(output);
        assert!(run.status == 1 && run.stderr.contains("--into"), "{}", run.stderr);
    }
    assert_eq!(workspace.read("book.csv"), gradebook);
    for output in ["marks.csv", "marks.csv", "marks.xlsx", "marks.xlsx"] {
        let run = mark(output);
        assert_eq!(run.status, 0, "{}", run.stderr);
    }
}

/// Marks a download into a gradebook's column, and gives that column. Each folder holds a correct
/// Part 1 if it is marked with `+`, and otherwise a program that does not compile.
fn marks_of(folders: &[&str], gradebook: &str, column: &str) -> Result<Vec<String>, String> {
    let workspace = workspace(&[("book.csv", gradebook.as_bytes())]);
    for folder in folders {
        let source = if folder.starts_with('+') { &treasure_hunt("") } else { BROKEN };
        let folder = folder.trim_start_matches('+');
        workspace.write(&format!("class/{folder}_assignsubmission_file/w5p1.c"), source);
    }
    let into = format!("--into book.csv --column {column} --output marks.csv");
    let run = workspace.run(&format!("mark treasure class --part 1 {into}"));
    if run.status != 0 {
        assert!(!workspace.0.path().join("marks.csv").exists());
        return Err(run.stderr);
    }
    let title = column.split(' ').next().unwrap();
    let mut csv = csv::Reader::from_path(workspace.0.path().join("marks.csv")).unwrap();
    Ok(csv
        .deserialize::<HashMap<String, String>>()
        .map(|row| row.unwrap()[title].clone())
        .collect())
}

#[test]
fn a_translated_worksheet_is_scaled_to_its_maximum_or_refused() {
    let german =
        "ID,Vollständiger Name,Bewertung,Bestwertung\nTeilnehmer/in7,Ada Quill,,\"10,00\"\n";
    assert_eq!(marks_of(&["+Ada Quill_7"], german, "Bewertung").unwrap(), ["10"]);
    let polish = "ID,Imię i nazwisko,Ocena,Maksimum\nUczestnik 7,Ada Quill,,\"10,00\"\n";
    assert!(marks_of(&["+Ada Quill_7"], polish, "Ocena").unwrap_err().contains("--out-of"));
    assert_eq!(marks_of(&["+Ada Quill_7"], polish, "Ocena --out-of 10").unwrap(), ["10"]);
}

#[test]
fn moodles_participant_numbers_settle_namesakes_groups_and_anonymous_work() {
    let worksheet = "Identifier,Full name,Group,Grade,Maximum Grade\n\
        Participant 1,Sam Lee,,,20.00\n\
        Participant 2,Sam Lee,,,20.00\n\
        Participant 3,Ada Quill,Team Red,,20.00\n\
        Participant 4,Bo Ray,,,20.00\n\
        Participant 5,Cy Sun,,,20.00\n";
    let folders = ["Sam Lee_1", "+Sam Lee_2", "Team Red-Ada Quill_3", "Participant_4", "Bo Ray_5"];
    assert_eq!(marks_of(&folders, worksheet, "Grade").unwrap(), ["0", "20", "0", "0", ""]);
    let anonymous = "Identifier,Status,Grade,Maximum Grade\nParticipant 4,,,20.00\n";
    assert_eq!(marks_of(&["Participant_4"], anonymous, "Grade").unwrap(), ["0"]);
}

#[test]
fn a_groups_work_goes_to_its_members_in_an_ordinary_gradebook() {
    let gradebook = "Name,ID number,Group,Lab\n\
        Ada Quill,s1,Team Red,\nAnn Lee,s2,Team Red,\nCy Sun,s3,Blue,\nDi Fox,s4,Blue,\n";
    let folders = ["Team Red-Ada Quill_2", "Mary-Ann Lee_8", "Blue_9"];
    assert_eq!(marks_of(&folders, gradebook, "Lab").unwrap(), ["0", "", "0", "0"]);
}

#[test]
fn copies_and_missing_reflections_are_listed_and_change_no_score() {
    let own = treasure_hunt("");
    let copy = format!("// My own work\n{}", own.replace("\n    ", "\n\t").replace(" = ", "="));
    let cmakes = zip(&[
        ("main.c", own.replace("pick", "choose").as_bytes()),
        ("b/CMakeFiles/id.c", BROKEN.as_bytes()),
    ]);
    let workspace = workspace(&[
        ("class/ada/w5p1.c", own.as_bytes()),
        ("class/ada/reflect.txt", b"It was fun."),
        ("class/bo/w5p1.c", copy.as_bytes()),
        ("class/bo/leftover.c", b"int unused;"),
        ("class/cy/project.zip", &cmakes),
        ("class/di/a.zip", &zip(&[("inner.zip", &cmakes)])),
    ]);
    let run = workspace.run("mark treasure class --part 1 --output marks.csv");
    let lists = ["comments and spacing: 1 ada: bo", "With no reflect.txt: 3 bo cy di"];
    assert_says(&run.stderr, &[lists[0], lists[1], "di: a.zip/inner.zip is an archive"]);
    let table = table(&workspace);
    let cells = |name: &str| ["score", "same_as", "reflection"].map(|column| &*table[name][column]);
    assert_eq!(cells("ada"), ["100", "bo", "1"]);
    assert_eq!(cells("bo"), ["100", "ada", "0"]);
    assert_eq!(cells("cy"), ["100", "", "0"]);
}

#[test]
fn marking_again_keeps_the_feedback_that_a_teacher_has_written_in() {
    let workspace = workspace(&[("class/al.c", BROKEN.as_bytes()), ("class/bo.c", b"")]);
    let mark = || workspace.run("mark treasure class --output marks.csv --feedback notes");
    mark();
    let edited = workspace.read("notes/al.c.txt") + "See me.\n";
    workspace.write("notes/al.c.txt", &edited);
    workspace.write("class/bo.c", BROKEN);
    assert_says(&mark().stderr, &["with the new report beside it: 1 al.c.txt Wrote"]);
    assert_eq!(workspace.read("notes/al.c.txt"), edited);
    assert!(workspace.read("notes/al.c (2).txt").contains("oops"));
    assert!(workspace.read("notes/bo.c.txt").contains("oops"));
}
