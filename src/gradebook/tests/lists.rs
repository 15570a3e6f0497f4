//! Reading class lists, and telling whose a name is.

use super::*;
use crate::gradebook::list::Skipped;

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    read(bytes).unwrap_err().to_string()
}

fn lines(skipped: &[Skipped]) -> Vec<usize> {
    skipped.iter().map(|it| it.line).collect()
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
fn text_that_grows_past_the_limit_as_it_is_decoded_is_refused() {
    let text = format!("\u{feff}Name\n{}", "李".repeat(crate::gradebook::MAX_BYTES / 3));
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(refusal(bytes).contains("too much text"));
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
        "Highest score,,",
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
        (b"Sam Lee\n".repeat(101), "the name \"Sam Lee\""),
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
fn names_sort_as_a_person_would_sort_them() {
    let sorted = ["Al Zed", "Álvaro", "amy", "Łukasz", "Student 2", "student 10", "Zoe", "李明"];
    let mut names = sorted;
    names.reverse();
    names.sort_by_key(|name| sort_key(name));
    assert_eq!(names, sorted);
}

#[test]
fn details_that_would_take_too_much_memory_are_refused() {
    let long = Student { email: Some("x".repeat(1000)), ..Student::named("Ada") };
    assert_eq!(student::check_sizes(std::iter::repeat_n(&long, 4000)), Ok(()));
    assert_eq!(student::check_sizes(std::iter::repeat_n(&long, 4200)), Err(Error::TooManyDetails));
}
