//! Changing a workbook in place, and writing a new one.

use std::io::Read;

use calamine::{Data, Reader, Xlsx};
use rust_xlsxwriter::{Format, Workbook};

use super::*;

fn part(workbook: &[u8], path: &str) -> String {
    let mut zip = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut xml = String::new();
    zip.by_name(path).unwrap().read_to_string(&mut xml).unwrap();
    xml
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
        assert_eq!(xlsx::asking_to_recalculate(index.to_owned()).unwrap(), expected);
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
    let sheet = part(&bytes, "xl/worksheets/sheet1.xml");
    assert!(sheet.contains(r#"<c r="A2" s="2""#) && !sheet.contains("dimension"), "{sheet}");
    let styles = part(&bytes, "xl/styles.xml");
    let mut of_cells = styles.split_once("<cellXfs").unwrap().1.split("<xf ").skip(1);
    assert!(styles.contains(r#"<numFmt numFmtId="164" formatCode="@"/>"#), "{styles}");
    assert!(of_cells.nth(2).unwrap().starts_with(r#"numFmtId="164""#), "style 2 is text: {styles}");
}

/// The same workbook, with a replacement in one of its parts.
fn edited(workbook: &[u8], path: &str, old: &str, new: &str) -> Vec<u8> {
    let mut before = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut after = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for at in 0..before.len() {
        let other = before.by_index(at).unwrap();
        if other.name_raw() != path.as_bytes() {
            after.raw_copy_file(other).unwrap();
        }
    }
    let options = zip::write::SimpleFileOptions::default();
    after.start_file(path, options.compression_method(zip::CompressionMethod::Stored)).unwrap();
    after.write_all(part(workbook, path).replace(old, new).as_bytes()).unwrap();
    after.finish().unwrap().into_inner()
}

#[test]
fn a_table_that_has_been_added_to_is_no_longer_as_written() {
    let headers = vec!["id".to_owned(), "points".to_owned()];
    let rows = (0..30_000).map(|id| vec![Cell::Integer(id), Cell::Text("x".into())]);
    let own = workbook(&headers, rows).unwrap();
    let csv = format!("id,points\n{}", "123456789,123456789\n".repeat(100_000));
    for table in [&own, csv.as_bytes()] {
        assert_eq!(headers_as_written(Cursor::new(table)).as_ref(), Some(&headers));
    }
    let mark = r#"<c r="C30001"><v>17</v></c></row></sheetData>"#;
    let sheet = r#"<sheet name="Exam" sheetId="2" r:id="rId9"/></sheets>"#;
    for added_to in [
        edited(&own, "xl/worksheets/sheet1.xml", "</row></sheetData>", mark),
        edited(&own, "xl/workbook.xml", "</sheets>", sheet),
        format!("{csv}1,2,17\n").into_bytes(),
    ] {
        assert_eq!(headers_as_written(Cursor::new(added_to)), None);
    }
}

#[test]
fn a_workbook_with_a_changed_byte_or_a_sheet_cut_short_is_refused() {
    const SHEET: &str = "xl/worksheets/sheet1.xml";
    let headers = vec!["Name".to_owned(), "Exam".to_owned()];
    let rows = ["Ada", "Bo"].map(|name| vec![Cell::Text(name.into()), Cell::Integer(77)]);
    let whole = edited(&workbook(&headers, rows.into_iter()).unwrap(), SHEET, "", "");
    assert_eq!(read_list(&whole, &Columns::default()).unwrap().students.len(), 2);

    let mut changed = whole.clone();
    changed[whole.windows(5).position(|bytes| bytes == b">77</").unwrap() + 1] = b'1';
    let sheet = part(&whole, SHEET);
    let cut_short = edited(&whole, SHEET, &sheet[sheet.rfind("<row").unwrap()..], "");
    for file in [changed, cut_short] {
        let error = read_list(&file, &Columns::default()).err().unwrap().to_string();
        assert!(error.contains("not a readable .xlsx"), "{error}");
        assert!(Gradebook::open(&file).is_err());
    }
}

#[test]
fn a_cell_that_would_show_a_mark_as_hundreds_of_percent_is_left() {
    for (code, is_filled) in [("0%", false), ("0.0 %", false), (r#"0"%""#, true), (r"0\%", true)] {
        let mut book = Workbook::new();
        let sheet = book.add_worksheet();
        sheet.write_row(0, 0, ["Name", "Quiz"]).unwrap().write(1, 0, "Ada Quill").unwrap();
        sheet.write_blank(1, 1, &Format::new().set_num_format(code)).unwrap();
        let (_, plan) = fill_bytes(&book.save_to_buffer().unwrap(), "Quiz", &marks("Ada Quill"));
        assert_eq!(
            (plan.changes.len() == 1, plan.left.is_empty()),
            (is_filled, is_filled),
            "{code}"
        );
    }
}
