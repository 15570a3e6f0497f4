//! Choosing a gradebook's column, and filling it.

use super::*;

/// The filled file, and the lines that were left.
fn fill(list: &str, gradebook: &str) -> (String, Vec<usize>) {
    let (bytes, plan) = fill_bytes(gradebook.as_bytes(), "quiz", &marks(list));
    (String::from_utf8(bytes).unwrap(), lines_left(&plan))
}

fn column(gradebook: impl AsRef<[u8]>, title: &str) -> Result<column::Column, Error> {
    Ok(Gradebook::open(gradebook.as_ref())?.column(title)?.column)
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
fn an_id_that_a_spreadsheet_has_given_thousands_separators_is_the_same_id() {
    for id in ["700100", "\"700,100\"", "700.100", "700 100", "700\u{a0}100", "700'100"] {
        let gradebook = format!("Name,ID,Quiz\nAda Quill,{id},\n");
        let (_, plan) =
            fill_bytes(gradebook.as_bytes(), "Quiz", &marks("Name,ID\nAda Quill,700100"));
        assert_eq!(plan.changes.len(), 1, "{id}");
    }
    assert_ne!(plain_id("7.10"), plain_id("710"));
    assert_ne!(plain_id("2024.001"), plain_id("2024001"));
}
