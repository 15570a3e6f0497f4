//! What the tests share, and a test that damages files of every kind.

mod filling;
mod lists;
mod workbooks;

use std::io::{Cursor, Write};

use proptest::prelude::*;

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

const PREFIXED: &str = "\u{feff}<x:row><x:c t='str'><x:v>Name</x:v></x:c>\
    <x:c t='str'><x:v>Quiz</x:v></x:c></x:row>\
    <x:row><x:c t='inlineStr'><x:is><x:r><x:t>山</x:t></x:r><x:r><x:t>&#30000;</x:t></x:r>\
    <x:rPh><x:t>ヤマダ</x:t></x:rPh></x:is></x:c><x:c/></x:row>";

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
