//! `import`, `codes` and the marks that `export` makes, as a teacher runs them.

use std::fs;

use calamine::{Data, Reader, Xlsx};
use tempfile::TempDir;

use crate::support::*;

const CANVAS: &str = include_str!("../class-lists/canvas.csv");

fn folder_with_list() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("class.csv"), CANVAS).unwrap();
    folder
}

fn code_of(folder: &TempDir, student_id: &str) -> String {
    let codes = run(folder.path(), "codes").unwrap();
    let row = codes.lines().find(|row| row.contains(student_id)).unwrap();
    row.rsplit(',').next().unwrap().to_owned()
}

#[test]
fn an_import_reports_what_it_did_and_a_dry_run_does_nothing() {
    let folder = folder_with_list();
    let preview = run(folder.path(), "import class.csv --dry-run").unwrap();
    assert!(preview.contains("Would add: 6 students"), "{preview}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    let report = run(folder.path(), "import class.csv").unwrap();
    for part in ["\"SIS User ID\"", "Added: 6 students", "Sam Lee 2", "Line 10: ", "locked"] {
        assert!(report.contains(part), "{part} in {report}");
    }
    let codes = run(folder.path(), "codes").unwrap();
    assert!(codes.starts_with("player_id,player,student_id,email,section,code\n"));
    assert!(run(folder.path(), "import class.csv").unwrap().contains("Already there: 6 students"));
    assert_eq!(run(folder.path(), "codes").unwrap(), codes);
}

#[test]
fn a_second_import_lists_what_changes_and_offers_the_flags_that_settle_a_conflict() {
    let folder = TempDir::new().unwrap();
    let import = |list: &str, flags: &str| {
        fs::write(folder.path().join("c.csv"), format!("Name,ID,Login\n{list}")).unwrap();
        run(folder.path(), format!("import c.csv {flags}").trim())
    };
    import("Ada King,1,ak\nBen Roe,2,br\nCy Park,3,cp\nSam Lee,4,sl\n", "").unwrap();
    let changed = "Ada King,1,ak\nBen Stone,2,br\nSam Khan,4,sk\n";
    let refusal = import(changed, "").unwrap_err();
    assert!(refusal.contains("--same 4") && refusal.contains("--new 4"), "{refusal}");
    let unreadable = import("Ada King,1,ak\nRoe, Ben,2,br\n", "--drop-missing").unwrap_err();
    assert!(unreadable.contains("line 3 was skipped"), "{unreadable}");

    let report = import(changed, "--new 4").unwrap();
    let expected = "Added: 1 student\n  Sam Khan\n\
        Changed: 1 student\n  Ben Stone: name was Ben Roe, now Ben Stone\n\
        Dropped: 1 student\n  Sam Lee\n\
        Missing from the file, and kept (see --drop-missing): 1 student\n  Cy Park\n\
        Already there: 1 student, unchanged\n";
    assert!(report.contains(expected) && !report.contains("Ada"), "{report}");
}

#[test]
fn an_ambiguous_file_imports_nothing_and_names_the_flag_that_settles_it() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("odd.csv"), "Xa,Xb,Xc\nAda,King,1\nBo,Li,2\n").unwrap();
    let refusal = run(folder.path(), "import odd.csv").unwrap_err();
    assert!(refusal.contains("Xb") && refusal.contains("--name"), "{refusal}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    run(folder.path(), "import odd.csv --name Xa --name Xb --id Xc").unwrap();
    assert!(run(folder.path(), "codes").unwrap().contains("\n1,Ada King,1,"));
}

#[tokio::test]
async fn marks_go_back_into_the_gradebook_and_into_a_workbook() {
    let folder = folder_with_list();
    run(folder.path(), "import class.csv").unwrap();
    let server = Process::start(folder.path(), ONE_CELL);
    assert!(run(folder.path(), "import class.csv").unwrap_err().contains("/teach"));
    let mut student = Client::greeted(server.telnet).await;
    student.say(&format!("0012347\n{}", code_of(&folder, "0012347")), "lobby> ").await;
    student.say("hurkle\n0 0", "lobby> ").await;

    let fill = "export --into class.csv --column hurkle --mark points";
    let preview = run(folder.path(), &format!("{fill} --dry-run")).unwrap();
    assert!(preview.starts_with("Counted points in every game, with no scaling"), "{preview}");
    assert!(preview.contains("Line 6, Sam Lee: 2"), "{preview}");
    run(folder.path(), &format!("{fill} --output filled.csv")).unwrap();
    let filled = fs::read_to_string(folder.path().join("filled.csv")).unwrap();
    assert_eq!(filled, CANVAS.replacen("A,,", "A,0,", 6).replace("slee2,Lab A,0", "slee2,Lab A,2"));

    let misnamed = run(folder.path(), &format!("{fill} --output marks.xlsx"));
    assert!(misnamed.unwrap_err().contains("same ending"));
    run(folder.path(), "export --by player --output marks.xlsx").unwrap();
    let mut workbook: Xlsx<_> = calamine::open_workbook(folder.path().join("marks.xlsx")).unwrap();
    let sheet = workbook.worksheet_range_at(0).unwrap().unwrap();
    assert_eq!(
        [&sheet[(5, 3)], &sheet[(5, 8)]],
        [&Data::Float(2.0), &Data::String("0012347".into())]
    );
    assert!(!fs::read_to_string(folder.path().join("log")).unwrap().contains("0012347"));
}

#[test]
fn a_failed_export_names_its_cause_and_leaves_the_file_alone() {
    let folder = folder_with_list();
    run(folder.path(), "import class.csv").unwrap();
    fs::write(folder.path().join("marks.csv"), "last week's").unwrap();
    for (flags, cause) in [
        ("--match 99", "no match 99"),
        ("--homework 3", "no homework 3"),
        ("--match 1 --homework 1", "cannot be used with"),
        ("--into class.csv --column Hurkle", "no homework or race was chosen"),
        ("--into class.csv --column Hurkle --mark points", "no result fits"),
        ("--section Z", "Lab A"),
        ("--into class.csv --column Quiz", "Hurkle (4321)"),
        ("--into class.csv --column Hurkle --mark luck", "mean_guesses"),
    ] {
        let refusal =
            run(folder.path(), &format!("export {flags} --output marks.csv --force")).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(fs::read_to_string(folder.path().join("marks.csv")).unwrap(), "last week's");
    }
}

#[tokio::test]
async fn output_replaces_only_its_own_table_or_the_gradebook_unless_forced() {
    let folder = folder_with_list();
    run(folder.path(), "import class.csv").unwrap();
    let server = Process::start(folder.path(), ONE_CELL);
    let mut student = Client::greeted(server.telnet).await;
    student.say(&format!("0012347\n{}", code_of(&folder, "0012347")), "lobby> ").await;
    student.say("hurkle\n0 0", "lobby> ").await;
    let export = |flags: &str| run(folder.path(), &format!("export {flags}"));
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();

    for name in ["own.csv", "own.xlsx"] {
        for by in ["player", "player", "game"] {
            export(&format!("--by {by} --output {name}")).unwrap();
        }
    }
    write("old.csv", include_bytes!("../formats/version-1-full-by-player.csv"));
    export("--output old.csv").unwrap();

    let own = String::from_utf8(read("own.csv")).unwrap();
    write("added-to.csv", own.replacen('\n', ",Exam\n", 1).as_bytes());
    write("no-header.csv", format!("{},17\n", own.trim_end()).as_bytes());
    write("notes.txt", b"\xff\x00 not a table");
    write("book.xlsx", include_bytes!("../class-lists/failing/two-sheets.xlsx"));
    write("codes.csv", run(folder.path(), "codes").unwrap().as_bytes());
    for name in
        ["class.csv", "added-to.csv", "no-header.csv", "notes.txt", "book.xlsx", "codes.csv"]
    {
        let before = read(name);
        let refusal = export(&format!("--by player --output {name}")).unwrap_err();
        assert!(refusal.contains("--force") && read(name) == before, "{name}: {refusal}");
    }

    let fill = "--into class.csv --column hurkle --mark points";
    assert!(export(&format!("{fill} --output added-to.csv")).is_err());
    export(&format!("{fill} --output ./class.csv")).unwrap();
    export("--output class.csv --force").unwrap();
    assert_eq!(read("class.csv"), read("own.csv"));
    for name in ["hurklehall.db", "hurklehall.db-wal", "hurklehall.db.lock"] {
        let refusal = export(&format!("--output {name} --force")).unwrap_err();
        assert!(refusal.contains("is a database"), "{refusal}");
    }
}
