use std::io::{Cursor, Read, Write};

use calamine::{Data, Reader, Xlsx};
use proptest::prelude::*;
use rust_xlsxwriter::{Format, Workbook};

use super::list::Skipped;
use super::*;

const SAMPLES: [&str; 6] = [
    "canvas.csv",
    "d2l.csv",
    "blackboard.xls",
    "oneroster-1.1-users.csv",
    "google-classroom.csv",
    "moodle-participants.csv",
];

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/class-lists/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn read(bytes: impl AsRef<[u8]>) -> Result<ClassList, Error> {
    read_list(bytes.as_ref(), &Columns::default())
}

fn names(bytes: impl AsRef<[u8]>) -> String {
    let names: Vec<String> = read(bytes).unwrap().students.into_iter().map(|it| it.name).collect();
    names.join("|")
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    read(bytes).unwrap_err().to_string()
}

fn lines(skipped: &[Skipped]) -> Vec<usize> {
    skipped.iter().map(|it| it.line).collect()
}

/// The students of a list, with marks of 1.5, 2.5 and so on.
fn marks(list: impl AsRef<[u8]>) -> Vec<(Student, Cell)> {
    let students = read(list).unwrap().students.into_iter().zip(1..);
    students.map(|(student, at)| (student, Cell::Text(format!("{at}.5")))).collect()
}

fn fill_with(
    gradebook: &[u8],
    title: &str,
    marks: &[(Student, Cell)],
    options: FillOptions,
) -> Result<(Vec<u8>, Plan), Error> {
    let target = Gradebook::open(gradebook)?.column(title)?;
    let register = Register::new(marks.iter().map(|(student, _)| student));
    let grade = |identity| match identity {
        Identity::Known(person) => Grade::Earned(Cell::clone(&marks[person].1)),
        Identity::Stranger => Grade::Left("stranger".into()),
        Identity::Unclear(doubt) => Grade::Left(register.explain(&doubt)),
    };
    let grades: Vec<Grade> = register.identify(&target.students).into_iter().map(grade).collect();
    let plan = target.plan(&grades, options)?;
    Ok((target.apply(&plan)?, plan))
}

fn fill_bytes(gradebook: &[u8], title: &str, marks: &[(Student, Cell)]) -> (Vec<u8>, Plan) {
    fill_with(gradebook, title, marks, FillOptions::default()).unwrap()
}

fn lines_left(plan: &Plan) -> Vec<usize> {
    plan.left.iter().map(|left| left.place.line).collect()
}

/// The filled file, and the lines that were left.
fn fill(list: &str, gradebook: &str) -> (String, Vec<usize>) {
    let (bytes, plan) = fill_bytes(gradebook.as_bytes(), "quiz", &marks(list));
    (String::from_utf8(bytes).unwrap(), lines_left(&plan))
}

fn column(gradebook: impl AsRef<[u8]>, title: &str) -> Result<column::Column, Error> {
    Ok(Gradebook::open(gradebook.as_ref())?.column(title)?.column)
}

/// A workbook whose one sheet has these rows, as another program might write it.
fn sheet_of(rows: &str) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let link = r#"<Relationship Id="a" Type="x/worksheet" Target="/xl/s.xml"/>"#;
    for (path, xml) in [
        ("xl/workbook.xml", r#"<x:sheet name="One" r:id="a"/>"#),
        ("xl/_rels/workbook.xml.rels", link),
        ("xl/s.xml", rows),
    ] {
        zip.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn part(workbook: &[u8], path: &str) -> String {
    let mut zip = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut xml = String::new();
    zip.by_name(path).unwrap().read_to_string(&mut xml).unwrap();
    xml
}

#[test]
fn every_systems_layout_gives_the_same_class() {
    let class = "María Fernanda Álvarez|Sam Lee|Sam Lee|Wulan|Daria O'Neil, Jr.|Darla Okoye";
    for (at, file) in SAMPLES.into_iter().enumerate() {
        assert_eq!(names(sample(file)), class, "{file}");
        let sam = read(sample(file)).unwrap().students.remove(2);
        assert_eq!(sam.student_id.as_deref(), (at < 4).then_some("0012347"), "{file}");
        assert_eq!(sam.login.as_deref(), (at < 4).then_some("slee2"), "{file}");
        assert_eq!(sam.email.is_some(), ![0, 2].contains(&at), "{file}");
    }
    let canvas = read(sample("canvas.csv")).unwrap();
    let Student { listed, other_id, section, .. } = &canvas.students[1];
    assert_eq!(listed, "Lee, Sam");
    assert_eq!((other_id.as_deref(), section.as_deref()), (Some("101"), Some("Lab A")));
    assert_eq!(lines(&canvas.skipped), [2, 3, 10]);
    assert_eq!(canvas.columns[1], ("student id", "SIS User ID".to_owned()));
}

#[test]
fn any_usual_encoding_is_read_and_written_back() {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
    let check = |class: &str, end: &str, encode: &dyn Fn(&str) -> Vec<u8>| {
        let rows = class.split('|').map(|name| format!("{name},{end}"));
        let text = format!("Name,Quiz{end}{}", rows.collect::<String>());
        assert_eq!(names(encode(&text)), class);
        let (filled, _) = fill_bytes(&encode(&text), "Quiz", &marks(&text)[..1]);
        assert_eq!(filled, encode(&text.replacen(&format!(",{end}"), &format!(",1.5{end}"), 1)));
    };
    for (encoding, class, end) in [
        (WINDOWS_1252, "María Álvarez|Søren O’Neil", "\r\n"),
        (WINDOWS_1252, "Zoë Lee|Sam Lee", "\r\n"),
        (WINDOWS_1252, "José Muñoz|Zoë Lee", "\r"),
        (WINDOWS_1250, "Łukasz Wąsik|Michał Żółć", "\r\n"),
        (WINDOWS_1251, "Иван Петров|Мария Иванова", "\r\n"),
        (SHIFT_JIS, "山田 太郎|佐藤 さくら", "\r\n"),
        (GBK, "李明|王小红|张伟", "\n"),
    ] {
        check(class, end, &|text| encoding.encode(text).0.into_owned());
    }
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let marked = |text: &str| format!("\u{feff}{text}");
        check("李明|José", "\r\n", &|text| {
            marked(text).encode_utf16().flat_map(to_bytes).collect()
        });
    }
}

#[test]
fn tables_are_read_as_people_save_them() {
    for file in [
        "Class 7B, autumn\r\n\r\nVORNAME;NAME;Klasse\r\nAda;King;7B\r\n;;\r\nSam;Lee;7B",
        "sep=|\nPrénom|Nom de famille\nAda|King\nSam|Lee\n",
        "Apellido(s)\tNombre\rKing\tAda\rLee\tSam\r",
        "Name,First name\nAda King,Ada\n\"Lee, Sam\",Sam\n",
        "student_name , Student #\n \
            \"King, Ada\" , 1\nSam\u{a0} Lee\x07,2\n\
            student_name,Student #\nAverage,\n",
        "Name:,Ms Jones\nName,Score,Notes\nAda King,1,\"two\nlines\"\nSam Lee,2,\n",
        "Name,Role\nAda King,Student\nPat Tutor,Teacher\nSam Lee,Student\n",
        "Student,ID,Section\n  Puntos posibles,,\n\"King, Ada\",1,A\n\
            \"Lee, Sam\",2,A\n\"Lee, Sam\",2,B\n",
        "Name\nKing, Ada\nLee, Sam\n",
        "Ada King\nLee, Sam",
        "Students\nName\nAda King\nSam Lee\0\n",
        "Students\nName,Score\nAda King,1\nSam Lee,2\n",
        "Year 9\n\n1. Ada King\n2. Sam Lee <sam@example.org>\n",
        "\"King, Ada\",,\n\"Lee, Sam\",,\n",
    ] {
        assert_eq!(names(file), "Ada King|Sam Lee", "{file}");
    }
    assert_eq!(names("Ada\nSid\nAdi\nBo"), "Ada|Sid|Adi|Bo");
    assert_eq!(names("Max\nBo"), "Max|Bo");
    assert_eq!(names("First name,Last name\nMean,Sok\nMax,Roe"), "Mean Sok|Max Roe");
    assert_eq!(names("姓,名\n山田,太郎\n"), "山田 太郎");
    assert_eq!(
        names("King, Martin, Jr.\nSam Lee, III\nWulan\nWulan"),
        "Martin King, Jr.|Sam Lee, III|Wulan|Wulan"
    );
}

#[test]
fn a_row_of_totals_is_skipped_and_reported() {
    let list = read(sample("failing/total-row.xlsx")).unwrap();
    assert_eq!((list.students.len(), lines(&list.skipped)), (4, vec![6]));
    for last in [
        "Total,3,",
        "TOTAL:,2,2",
        "Grand Total,3,",
        "Total: 2 students,,",
        "2 students,,",
        "Count,2,",
        "Average,1.5,",
        "Summe,3,",
        "合計,3,",
        "2,Total,",
    ] {
        let list = read(format!("Name,ID,Section\nAda King,1,A\nSam Lee,2,A\n{last}\n")).unwrap();
        assert_eq!((list.students.len(), lines(&list.skipped)), (2, vec![4]), "{last}");
        assert_eq!(list.why_incomplete(), None, "{last}");
    }
    assert_eq!(names("Ada King\nSam Lee\nTotal: 2\n"), "Ada King|Sam Lee");
    let students = "Name,ID,Email\nSum,1,sum@x.org\nLi Sum,2,\nMean,3,\nStudent 4,4,\n";
    assert_eq!(names(students), "Sum|Li Sum|Mean|Student 4");
}

#[test]
fn a_header_may_say_whose_name_it_is_and_include_the_middle_name() {
    for header in [
        "Student Last,Student First Middle",
        "StudentLastName,StudentFirstMiddleName",
        "Student's Surname,Student's Forename",
        "Pupil Legal Surname,Pupil Legal Forename",
        "Student Family Name,Student Given Names",
        "Last Name,First and Middle Names",
        "Last,First Name/Middle Name",
        "LAST_NAME,FIRST_MI",
    ] {
        assert_eq!(names(format!("{header}\nKing,Ada Mary\n")), "Ada Mary King", "{header}");
    }
    assert_eq!(names("\"Last, First Middle\",ID\n\"King, Ada Mary\",1\n"), "Ada Mary King");
    assert_eq!(names("Student Middle Name,Student First,Student Last\nMary,Ada,King"), "Ada King");
    assert_eq!(names("Student Nine\nStudent Ten\n"), "Student Nine|Student Ten");
    let list = read("Name,Student Username,Student E-mail Address\nAda,ak,a@x.org\n").unwrap();
    assert_eq!(list.students[0].ids(), [Some("ak"), Some("ak"), None, Some("a@x.org")]);
}

#[test]
fn an_id_loses_only_what_a_spreadsheet_or_a_script_added() {
    let list = read("Name,ID,Login\nAda,#007,\nBo,=\"008\",\nCy,12.0,\nDi,N/A,di\n").unwrap();
    let ids: Vec<String> = list.students.into_iter().filter_map(|it| it.student_id).collect();
    assert_eq!(ids, ["007", "008", "12", "di"]);
}

#[test]
fn skipped_rows_have_their_line_and_no_secret() {
    let file = "name,id,status,password\n\"Ada\nKing\",1,,hunter2\n,2,,hunter2\n\
        Lee, Sam,3,,hunter2\nBo,4,tobedeleted,hunter2";
    let list = read(file).unwrap();
    assert_eq!(lines(&list.skipped), [4, 5, 6]);
    assert!(!format!("{list:?}").contains("hunter2"));
}

#[test]
fn an_ambiguous_file_shows_its_headers_and_the_flag_that_settles_it() {
    let file = "Kin,Called,ID,Ref\nKing,Ada,1,007\nLee,Sam,1,008\n";
    let error = refusal(file);
    assert!(
        error.contains(r#""Kin", "Called", "ID", "Ref""#) && error.contains("--name"),
        "{error}"
    );
    let mut chosen = Columns { names: vec!["called".into(), "KIN".into()], id: None };
    let error = read_list(file.as_bytes(), &chosen).unwrap_err().to_string();
    assert!(["Lines 2 and 3", "\"Ref\"", "--id"].iter().all(|it| error.contains(it)), "{error}");
    chosen.id = Some("Ref".into());
    let ada = read_list(file.as_bytes(), &chosen).unwrap().students.remove(0);
    assert_eq!((&*ada.name, ada.ids()), ("Ada King", [Some("007"), None, None, None]));
    chosen.id = Some("Nope".into());
    assert!(matches!(read_list(file.as_bytes(), &chosen), Err(Error::NoSuchColumn { .. })));
}

#[test]
fn what_is_no_class_list_is_refused_with_the_cause() {
    for (file, cause) in [
        (b" \n\n".to_vec(), "empty"),
        (b"Name,ID\n".to_vec(), "no students"),
        (b"Kin,Called\nKing,Ada\n".to_vec(), "--name"),
        (b"Students\nKin,Called\nKing,Ada\n".to_vec(), "\"Called\""),
        (b"Kin,Type\nKing,Student\nLee,Student\n".to_vec(), "\"Kin\""),
        ("Name\nAda".chars().flat_map(|c| u32::from(c).to_be_bytes()).collect(), "encoding"),
        (b"Name,Name\nKing,Ada\n".to_vec(), "Two columns"),
        (b"Name,ID\nAda,1\n\"Lee, S".to_vec(), "line 3"),
        (sample("failing/sci-ids.csv"), "spreadsheet has damaged"),
        (b"Name,ID\nAda,1.23457e11\n".to_vec(), "spreadsheet has damaged"),
        (b"Name;ID\nAda;1,2E+11\n".to_vec(), "spreadsheet has damaged"),
        ([&b"A note\n".repeat(30)[..], b"ID,Name\n700123,Ada Lovelace\n"].concat(), "line 31"),
        (b"Ada King\nBo Li\nCy Park\n700123,Di Fox\n".to_vec(), "Line 4"),
        (b"700123 Ada Lovelace\n".to_vec(), "Line 1"),
        (b"Name,Email\n700123 Ada Lovelace,a@x.org\n".to_vec(), "Line 2"),
        (b"Name,ID\nAda,007\nBo,7\n".to_vec(), "same id"),
        (b"<html><table>".to_vec(), "web page"),
        (b"\xd0\xcf\x11\xe0\xa1".to_vec(), ".xls"),
        (b"PK\x03\x04 cut short".to_vec(), ".xlsx"),
        (vec![b'a'; MAX_BYTES + 1], "10 MB"),
        (b"a\n".repeat(21_001), "21000 rows"),
        ("Name\nAda".encode_utf16().flat_map(u16::to_le_bytes).collect(), "encoding"),
        (b"\xef\xbb\xbfName\nJos\xc3\xa9\nZo\xeb".to_vec(), "mixture of encodings"),
        (sheet_of(r#"<row><c r="XFD1"><v>1</v></c></row>"#), "2000 columns"),
        (sheet_of(&" ".repeat(5 * MAX_BYTES)), "unpacked"),
    ] {
        let error = refusal(file);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn any_systems_list_fills_any_systems_gradebook() {
    let decode = |bytes: &[u8]| encoding_rs::UTF_8.decode(bytes).0.into_owned();
    for file in ["canvas.csv", "d2l.csv", "blackboard.xls", "google-classroom.csv"] {
        for list in [file, "oneroster-1.1-users.csv"] {
            let (bytes, plan) = fill_bytes(&sample(file), "hurk", &marks(sample(list)));
            assert_eq!((plan.changes.len(), plan.left.len()), (6, 0), "{list} into {file}");
            assert_eq!(plan.maximum, Some(20.0), "{file}");
            assert_eq!(bytes[..3], sample(file)[..3]);
            let text = decode(&bytes);
            assert!(text.lines().any(|line| line.contains("slee2") && line.contains("3.5")));
            let emptied = (1..=6).fold(text, |text, mark| text.replace(&format!("{mark}.5"), ""));
            assert_eq!(emptied, decode(&sample(file)));
        }
    }
}

#[test]
fn a_mark_is_written_as_the_file_writes_numbers() {
    let list = "Name,ID\nAda,1\nSam,2\n";
    for (before, after) in [
        ("ID;Quiz;Old\r\n1;;\r\n2", "ID;Quiz;Old\r\n1;1,5;\r\n2;2,5"),
        ("ID;Quiz;Old\n1;\"9\";2.25\n", "ID;Quiz;Old\n1;\"1.5\";2.25\n"),
        ("ID,Quiz 2,Quiz\n1,\"2,25\",\n", "ID,Quiz 2,Quiz\n1,\"2,25\",\"1,5\"\n"),
    ] {
        assert_eq!(fill(list, before), (after.to_owned(), vec![]));
    }
}

#[test]
fn a_cell_changes_only_for_a_result_and_text_never_does() {
    let earned = || Grade::Earned(Cell::Integer(7));
    let missed = || Grade::Missed(Cell::Integer(0));
    for (title, old, grade, keep, new) in [
        ("Quiz", "", earned(), true, "7"),
        ("Quiz", "9.50", earned(), false, "7"),
        ("Quiz", "9.50", earned(), true, "9.50"),
        ("Quiz", "7.00", earned(), false, "7.00"),
        ("Quiz", "EX", earned(), false, "EX"),
        ("Quiz", "NaN", earned(), false, "NaN"),
        ("Quiz", "=B2+1", earned(), false, "=B2+1"),
        ("Quiz", "-", earned(), false, "-"),
        ("Assignment: Quiz (Real)", "-", missed(), true, "0"),
        ("Quiz", "", missed(), false, "0"),
        ("Quiz", "9.50", missed(), false, "9.50"),
        ("Quiz", "N/A", missed(), false, "N/A"),
        ("Quiz", "", Grade::Left("why".into()), false, ""),
    ] {
        let file = format!("Name,{title}\nAda,{old}\n");
        let target = Gradebook::open(file.as_bytes()).unwrap().column("Quiz").unwrap();
        let plan = target.plan(&[grade], FillOptions { keep, ..Default::default() }).unwrap();
        let is_listed =
            plan.report("points", false).concat().contains(&format!("{old} becomes {new}"));
        assert_eq!(is_listed, old == "9.50" && new == "7");
        assert_eq!(target.apply(&plan).unwrap(), format!("Name,{title}\nAda,{new}\n").as_bytes());
    }
}

#[test]
fn a_maximum_is_found_wherever_a_system_puts_it() {
    for (file, maximum) in [
        ("Student,ID,Section,Quiz (1)\n  Points Possible,,,10.00\nAda,1,A,", Some(10.0)),
        ("Student;ID;Section;Quiz (1)\n  Mögliche Punkte;;;7,50\nAda;1;A;", Some(7.5)),
        ("Student,ID,Section,Quiz (1)\n  Points Possible,,,0.00\nAda,1,A,", None),
        ("Last Name,First Name,Email,Quiz\nDate,,,46000\nPoints,,,10\nK,Ada,a@x.org,", Some(10.0)),
        ("Last Name,First Name,Email,Quiz\nDate,,,46000\nK,Ada,a@x.org,", None),
        ("Name,Quiz [Total Pts: 10 Score] |664617\nAda,", Some(10.0)),
        ("Name,Quiz Points Grade <Numeric MaxPoints:10 Weight:5>\nAda,", Some(10.0)),
        ("Name,Quiz,Quiz - Max Points,Lab,Lab - Max Points\nAda,,10.0,,5.0", Some(10.0)),
        ("Name,Quiz score,Max Points\nAda,,10.0", Some(10.0)),
        ("Name,Quiz (out of 10)\nAda,", Some(10.0)),
        ("Name,Quiz (10 points)\nAda,", Some(10.0)),
        ("Name,Quiz\nOut of,10\nAda,", Some(10.0)),
        ("ID,Quiz\nOut of,10\n1,", Some(10.0)),
        ("Max points,10\nName,Quiz\nAda,", Some(10.0)),
        ("Name,Quiz\nOut of,\"1,000\"\nAda,", None),
        ("Name,\"Quiz [Total Pts: 1,000 Score] |1\"\nAda,", None),
        ("Name,\"Quiz [Total Pts: 1,000.00 Score] |1\"\nAda,", Some(1000.0)),
        ("Name,\"Quiz (0,125 points)\"\nAda,", Some(0.125)),
        ("Name,Quiz 9/25\nAda,\nAverage,4", None),
        ("Name,Assignment: Quiz (Real)\nAda,", None),
    ] {
        assert_eq!(column(file, "Quiz").unwrap().maximum, maximum, "{file}");
    }
}

#[test]
fn a_mark_is_scaled_to_the_maximum_or_refused() {
    let fill = |title: &str, full_marks, out_of| {
        let file = format!("Name,{title}\nAda,\nBo,\n");
        let marks = [("Ada", 20), ("Bo", 5)];
        let marks = marks.map(|(name, mark)| (Student::named(name), Cell::Integer(mark)));
        let options = FillOptions { full_marks, out_of, keep: false };
        match fill_with(file.as_bytes(), "Quiz", &marks, options) {
            Ok((_, plan)) => format!("{} {}", plan.changes[0].new, plan.changes[1].new),
            Err(error) => error.to_string(),
        }
    };
    assert_eq!(fill("Quiz", None, None), "20 5");
    assert_eq!(fill("Quiz /20", None, None), "20 5");
    assert_eq!(fill("Quiz /10", Some(20.0), None), "10 2.5");
    assert_eq!(fill("Quiz", Some(15.0), Some(10.0)), "10 3.33");
    assert!(fill("Quiz /10", None, None).contains("--full-marks"));
    assert!(fill("Quiz", None, Some(10.0)).contains("--full-marks"));
    assert!(fill("Quiz", Some(20.0), None).contains("--out-of"));
    assert!(fill("Quiz /10", Some(20.0), Some(50.0)).contains("out of 10, not 50"));
    assert!(fill("Quiz /10", Some(0.0), None).contains("more than 0"));
}

#[test]
fn a_file_name_belongs_to_whoever_is_a_whole_part_of_it() {
    let list = "Name,Student ID,Login,Email\n\"Quill, Ada\",0012345,aquill,a.q@x.org\n\
        Ann Lee,12346,ann,\nSam Lee,12347,slee,\nSam Lee,12348,slee2,\nZoë Díaz,12349,,\n";
    let students = read(list).unwrap().students;
    let register = Register::new(&students);
    for (name, person) in [
        ("Ada Quill_657717_assignsubmission_file_", 0),
        ("quillada_LATE_101_5555_w5p2-1.c", 0),
        ("Lab 5_aquill_attempt_2026-09-01-14-05-33_w5p2.c", 0),
        ("7788-4321 - Ada Quill - Sep 1, 2026 205 PM - w5p2.c", 0),
        ("12345.c", 0),
        ("a.q@x.org", 0),
        ("Sam Lee_slee2.c", 3),
        ("Zoe\u{308} Di\u{301}az w5p2.c", 4),
    ] {
        assert_eq!(register.identify_file(name), Identity::Known(person), "{name}");
    }
    for name in ["Mary Ann Lee_1", "Ann Lee-Smith_1", "112345.c", "aquill2.c", "w5p2.c", ""] {
        assert_eq!(register.identify_file(name), Identity::Stranger, "{name}");
    }
    for (name, doubt) in [
        ("Sam Lee_1_file", Doubt::Several(vec![2, 3])),
        ("aquill_slee.c", Doubt::Several(vec![0, 2])),
        ("Ada Quill_12346.c", Doubt::TwoPeople { by_id: 1, by_name: 0 }),
    ] {
        assert_eq!(register.identify_file(name), Identity::Unclear(doubt), "{name}");
    }
}

#[test]
fn matching_never_guesses_between_students() {
    let list = "Name,ID,Email\nSam Lee,01,a@x.org\nSam Lee,02,b@x.org\nJosé Ruiz,03,c@x.org\n";
    for (list, header, row, mark) in [
        (list, "Name,ID", "Sam Khan,02", None),
        (list, "Name,ID,Email", "Sam Khan,02,b@x.org", Some("2.5")),
        (list, "Name,ID", "Ruiz José,3", Some("3.5")),
        (list, "Name,User ID,Login", "Sam Lee,02,slee", Some("2.5")),
        (list, "Name,ID,Email", "José Ruiz,02,b@x.org", None),
        (list, "Name,ID", "Sam Lee,2", Some("2.5")),
        (list, "Name,ID", "\"RUIZ, Jose\",", Some("3.5")),
        ("Sam Lee\n", "Name,ID", "Sam Lee,9", Some("1.5")),
        (list, "Name,ID", "Sam Lee,", None),
        (list, "Name,ID", "José Ruiz,04", None),
        (list, "Name,User ID,Login", "Bo,03,bo", None),
        (list, "ID,Email", "01,b@x.org", None),
        (list, "Name,ID,Email", "Ana Ruiz,04,c@x.org", None),
    ] {
        let after = format!("{header},Quiz\n{row},{}", mark.unwrap_or(""));
        let unmatched = if mark.is_some() { vec![] } else { vec![2] };
        assert_eq!(fill(list, &format!("{header},Quiz\n{row},")), (after, unmatched));
    }
    assert_eq!(fill("Sam Lee\n", "Name,ID,Quiz\nSam Lee,1,\nSam Lee,2,\n").1, [2, 3]);
}

#[test]
fn a_title_must_name_one_column_of_marks() {
    let file = "Name,Email,Essay,Quiz 1,Quiz 2\nAda,,,,\n";
    assert_eq!(column(file, "e").unwrap().title, "Essay");
    for (title, refusal) in [
        ("quiz", r#"any of "Quiz 1", "Quiz 2""#),
        ("Test", r#"are "Essay", "Quiz 1", "Quiz 2""#),
        ("ema", "cannot be filled"),
    ] {
        assert!(column(file, title).unwrap_err().to_string().contains(refusal), "{title}");
    }
    assert!(matches!(column("Name,Quiz,Quiz\nAda,,", "Quiz"), Err(Error::RepeatedTitle(_))));
}

#[test]
fn a_title_matches_with_or_without_what_the_system_adds() {
    for shape in [
        "{} (4321)",
        "Assignment: {} (Real)",
        "{} [Total Pts: 10 Score] |664617",
        "{} Points Grade <Numeric MaxPoints:10>",
    ] {
        let [one, bonus, ten, half] =
            ["Lab 1", "Lab 1 bonus", "Lab 10", "Lab 1.5"].map(|title| shape.replace("{}", title));
        let file = format!("Name,{bonus},{ten},{one}\nAda,,,\n");
        for wanted in ["lab 1", &one] {
            assert_eq!(column(&file, wanted).unwrap().title, one);
        }
        assert_eq!(column(&file, "Lab 1 b").unwrap().title, bonus);
        let refusal = column(format!("Name,{ten},{half}\nAda,,\n"), "Lab 1");
        assert!(matches!(refusal, Err(Error::UnknownTitle { .. })), "{refusal:?}");
    }
}

#[test]
fn a_start_does_not_end_inside_a_roman_numeral() {
    for (title, wanted) in [("Homework II", "Homework I"), ("Lab IV (12)", "lab i"), ("XI", "X")] {
        let refusal = column(format!("Name,{title}\nAda,\n"), wanted);
        assert!(matches!(refusal, Err(Error::UnknownTitle { .. })), "{refusal:?}");
    }
    let file = "Name,Homework II: maps,Homework I: grids,Quiz\nAda,,,\n";
    assert_eq!(column(file, "Homework I").unwrap().title, "Homework I: grids");
    assert_eq!(column(file, "Qu").unwrap().title, "Quiz");
}

#[test]
fn a_column_that_the_system_works_out_is_refused() {
    for (file, title) in [
        ("Student,ID,Section,Note\n  Mögliche Punkte,,,(schreibgeschützt)\nAda,1,A,", "Note"),
        ("Student,ID,Section,Labs Current Score\nAda,1,A,", "Labs"),
        ("Name,Course total (Real)\nAda,-", "Course total"),
        ("Name,Total [Total Pts: up to 30 Score] |1\nAda,", "Total"),
        ("Name,Calculated Final Grade Numerator\nAda,", "Calc"),
        ("Name,Quiz,Quiz - Max Points\nAda,,5", "Quiz - Max"),
    ] {
        assert!(matches!(column(file, title), Err(Error::ReadOnlyColumn(_))), "{file}");
    }
}

#[test]
fn every_sheet_with_the_column_is_filled_and_totals_are_worked_out_again() {
    let marks = marks("Ada Quill\nCy Núñez\n");
    let (_, plan) = fill_bytes(&sample("failing/two-sheets.xlsx"), "Hurkle", &marks);
    let sheets: Vec<_> = plan.changes.iter().map(|change| &change.place.sheet).collect();
    assert!(sheets.len() == 2 && sheets[0] != sheets[1], "{plan:?}");

    let (filled, _) = fill_bytes(&sample("failing/bare-calcpr.xlsx"), "Hurkle", &marks);
    assert!(part(&filled, "xl/workbook.xml").contains(r#"<calcPr fullCalcOnLoad="1"/></work"#));
    for (index, expected) in [
        ("<sheets></sheets><extLst/>", r#"<sheets></sheets><calcPr fullCalcOnLoad="1"/><extLst/>"#),
        (
            r#"<x:sheets/><x:calcPr fullCalcOnLoad="0" calcId="1"></x:calcPr>"#,
            r#"<x:sheets/><x:calcPr calcId="1" fullCalcOnLoad="1"/>"#,
        ),
    ] {
        assert_eq!(xlsx::asking_to_recalculate(index).unwrap(), expected);
    }
}

#[test]
fn files_from_other_programs_are_read() {
    for file in ["failing/cdata.xlsx", "failing/part-case.xlsx"] {
        assert_eq!(names(sample(file)), "Ada Quill", "{file}");
    }
    let [ada] = &read(sample("failing/banner.csv")).unwrap().students[..] else { panic!() };
    assert_eq!((ada.email.as_deref(), &ada.section), (Some("aq@example.org"), &None));
    let list = read("Name,Class,Parent Email\nAda,7B,mum@x.org\n").unwrap();
    assert_eq!((&list.students[0].email, list.students[0].section.as_deref()), (&None, Some("7B")));
}

#[test]
fn a_table_with_no_header_keeps_its_first_student() {
    let file = sample("failing/no-header.tsv");
    assert!(refusal(&file).contains("--name 2"));
    for [first, last, id] in [["2", "3", "1"], ["Ada", "Quill", "100000333"]] {
        let chosen = Columns { names: vec![first.into(), last.into()], id: Some(id.into()) };
        let students = read_list(&file, &chosen).unwrap().students;
        assert_eq!(students.len(), 3);
        assert_eq!((&*students[0].name, students[0].ids()[0]), ("Ada Quill", Some("100000333")));
    }
}

#[test]
fn a_workbook_comes_back_with_all_else_intact() {
    let mut book = Workbook::new();
    book.add_worksheet().write(0, 0, "Read me").unwrap();
    let sheet = book.add_worksheet().set_name("7B").unwrap();
    sheet.write_row(1, 1, ["Name", "ID", "Quiz", "Total"]).unwrap();
    sheet.write_column(2, 1, ["Ada & Co", "Bo", "Cy", "Di"]).unwrap();
    sheet
        .write_column_with_format(2, 2, [1, 2, 3, 4], &Format::new().set_num_format("000"))
        .unwrap();
    sheet.write_with_format(2, 3, 9, &Format::new().set_bold()).unwrap();
    sheet.write_formula(3, 4, "=D4*2").unwrap().write_formula(5, 3, "=D5").unwrap();
    let before = book.save_to_buffer().unwrap();
    assert_eq!(read(&before).unwrap().source, "sheet \"7B\", one of 2");
    let mut marks = marks(&before);
    assert_eq!((&*marks[0].0.name, marks[0].0.ids()[0]), ("Ada & Co", Some("001")));
    marks[2].1 = Cell::Text("<b>".into());

    let (after, plan) = fill_bytes(&before, "Quiz", &marks);
    assert_eq!((plan.changes.len(), lines_left(&plan)), (3, vec![6]));
    let mut reader = Xlsx::new(Cursor::new(&after)).unwrap();
    let cells = reader.worksheet_range("7B").unwrap();
    let quiz = [2, 3, 4].map(|row| cells.get_value((row, 3)).unwrap().clone());
    assert_eq!(quiz, [Data::Float(1.5), Data::Float(2.5), Data::String("<b>".into())]);
    assert_eq!(reader.worksheet_formula("7B").unwrap().get_value((3, 4)).unwrap(), "D4*2");
    assert!(part(&after, "xl/worksheets/sheet2.xml").contains(r#"<c r="D3" s="2">"#));
    for path in ["xl/styles.xml", "xl/sharedStrings.xml", "xl/worksheets/sheet1.xml"] {
        assert_eq!(part(&after, path), part(&before, path));
    }
}

const PREFIXED: &str = "\u{feff}<x:row><x:c t='str'><x:v>Name</x:v></x:c>\
    <x:c t='str'><x:v>Quiz</x:v></x:c></x:row>\
    <x:row><x:c t='inlineStr'><x:is><x:r><x:t>山</x:t></x:r><x:r><x:t>&#30000;</x:t></x:r>\
    <x:rPh><x:t>ヤマダ</x:t></x:rPh></x:is></x:c><x:c/></x:row>";

#[test]
fn a_sheet_may_have_prefixes_rich_text_and_no_references() {
    let (filled, _) = fill_bytes(&sheet_of(PREFIXED), "Quiz", &marks("山田"));
    let expected = PREFIXED[3..].replace("<x:c/>", r#"<x:c r="B2"><x:v>1.5</x:v></x:c>"#);
    assert_eq!(part(&filled, "xl/s.xml"), expected);
}

#[test]
fn a_new_workbook_keeps_each_cells_type() {
    let text = |text: &str| Cell::Text(text.into());
    let row = vec![text("007"), text("=1+1"), Cell::Empty, Cell::Integer(-3), Cell::Decimal(2.5)];
    let bytes = workbook(&["id".to_owned()], [row].into_iter()).unwrap();
    let cells = Xlsx::new(Cursor::new(&bytes)).unwrap().worksheet_range("Sheet1").unwrap();
    let text = |text: &str| Data::String(text.into());
    assert_eq!(cells[0][0], text("id"));
    assert_eq!(
        cells[1],
        [text("007"), text("=1+1"), Data::Empty, Data::Float(-3.0), Data::Float(2.5)]
    );
}

#[test]
fn names_sort_as_a_person_would_sort_them() {
    let sorted = ["Al Zed", "Álvaro", "amy", "Łukasz", "Student 2", "student 10", "Zoe", "李明"];
    let mut names = sorted;
    names.reverse();
    names.sort_by_key(|name| sort_key(name));
    assert_eq!(names, sorted);
}

fn any_byte_or_syntax() -> impl Strategy<Value = u8> {
    prop_oneof![any::<u8>(), prop::sample::select(&b"\",;\r\n<>/"[..])]
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_damaged_file_is_refused_or_keeps_its_students(
        file in 0..8_usize,
        damage in prop::collection::vec((any::<usize>(), any_byte_or_syntax()), 1..4),
    ) {
        let mut bytes = match file {
            6 => PREFIXED.into(),
            7 => sheet_of(PREFIXED),
            _ => sample(SAMPLES[file]),
        };
        for (at, byte) in damage {
            let at = at % bytes.len();
            bytes[at] = byte;
        }
        if file == 6 {
            bytes = sheet_of(&String::from_utf8_lossy(&bytes));
        }
        let title = if file < 6 { "Hurkle" } else { "Quiz" };
        if let Ok(before) = read(&bytes)
            && let Ok((filled, _)) = fill_with(&bytes, title, &marks(&bytes), Default::default())
            // Filling a cell can remove the very byte that an old encoding was guessed from.
            && !before.source.starts_with("windows")
        {
            prop_assert_eq!(read(filled).unwrap().students, before.students);
        }
    }
}
