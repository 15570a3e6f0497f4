//! Reading a workbook's cells, and changing some of them in the sheet's own XML.
//!
//! Spreadsheet readers say neither where a cell is in the XML nor how many zeros it is shown with.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{Cursor, Read, Write};
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::error::{Error, MAX_CELLS, MAX_UNPACKED_BYTES};
use super::table::{self, Edit, Field, Row, Size, Table};

const WORKBOOK: &str = "xl/workbook.xml";
const MAX_SHEETS: usize = 100;
const MAX_LINKS: usize = 10_000;
/// Excel allows no more styles than this.
const MAX_STYLES: usize = 1 << 16;
/// The width of a sheet in Excel.
const SHEET_COLUMNS: usize = 16_384;

pub struct Workbook<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// How many more bytes may be unpacked.
    budget: usize,
    index: String,
    strings: Vec<String>,
    /// For each style, how many digits a whole number is padded to.
    paddings: Vec<usize>,
    /// The name and path of each visible sheet.
    sheets: Vec<(String, String)>,
}

pub struct SheetXml {
    pub name: String,
    path: String,
    xml: String,
}

impl<'a> Workbook<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut budget = MAX_UNPACKED_BYTES;
        let mut read = |path: &str| unpack(&mut archive, path, &mut budget);
        let index = read(WORKBOOK)?;

        let mut paths = HashMap::new();
        let mut strings = Vec::new();
        let mut paddings = Vec::new();
        for link in elements(&read("xl/_rels/workbook.xml.rels")?, "Relationship").take(MAX_LINKS) {
            let link = link?;
            let target = attribute(&link, "Target");
            let path = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), Into::into);
            match attribute(&link, "Type").rsplit('/').next() {
                Some("worksheet") => {
                    paths.insert(attribute(&link, "Id"), path);
                }
                Some("sharedStrings") => strings = shared_strings(&read(&path)?)?,
                Some("styles") => paddings = style_paddings(&read(&path)?)?,
                _ => {}
            }
        }
        let mut sheets = Vec::new();
        for sheet in elements(&index, "sheet").take(MAX_SHEETS) {
            let sheet = sheet?;
            let is_visible = matches!(attribute(&sheet, "state").as_str(), "" | "visible");
            if is_visible && let Some(path) = paths.remove(&attribute(&sheet, "id")) {
                sheets.push((attribute(&sheet, "name"), path));
            }
        }
        Ok(Self { archive, budget, index, strings, paddings, sheets })
    }

    pub fn sheet_count(&self) -> usize {
        self.sheets.len()
    }

    /// `size` is that of the sheets before it.
    pub fn sheet(&mut self, number: usize, size: Size) -> Result<(SheetXml, Table), Error> {
        let (name, path) = self.sheets.get(number).cloned().ok_or(Error::Empty)?;
        let xml = unpack(&mut self.archive, &path, &mut self.budget)?;
        let mut parser = Parser::new(&xml);
        let mut table = Table { rows: Vec::new(), size };
        let mut row = Row::default();
        while let Some((start, tag)) = parser.next_tag()? {
            match tag.local_name().as_ref() {
                "row" => {
                    let line = attribute(&tag, "r").parse().unwrap_or(row.line.saturating_add(1));
                    table.push(std::mem::replace(&mut row, Row { line, fields: Vec::new() }))?;
                }
                "c" => {
                    let next = row.fields.last().map_or(0, |last| last.column + 1);
                    let column = column_number(&attribute(&tag, "r")).unwrap_or(next);
                    if !(next..SHEET_COLUMNS).contains(&column) {
                        return Err(damaged(format!("row {} is out of order", row.line)));
                    }
                    let text = self.shown(&tag, parser.content()?)?;
                    row.fields.push(Field { column, text, span: start..parser.position() });
                }
                _ => {}
            }
        }
        table.push(row)?;
        Ok((SheetXml { name, path, xml }, table))
    }

    /// A cell's value as the spreadsheet shows it.
    fn shown(&mut self, cell: &BytesStart<'_>, value: String) -> Result<String, Error> {
        Ok(match attribute(cell, "t").as_str() {
            "s" if !value.is_empty() => {
                let text = value.parse().ok().and_then(|at: usize| self.strings.get(at));
                let text = text.ok_or_else(|| damaged("a cell's text is missing"))?;
                spend(&mut self.budget, text.len())?;
                text.clone()
            }
            "b" => (value == "1").to_string(),
            "e" => String::new(),
            "" | "n" => match value.parse::<f64>() {
                Ok(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
                    let style = attribute(cell, "s").parse().unwrap_or(0_usize);
                    format!("{number:00$}", self.paddings.get(style).copied().unwrap_or(0))
                }
                _ => value,
            },
            _ => value,
        })
    }

    /// The same workbook, with edits to some sheets. Other parts are copied as they are.
    pub fn write<'s>(
        &mut self,
        sheets: impl Iterator<Item = (&'s SheetXml, Vec<Edit>)>,
    ) -> Result<Vec<u8>, Error> {
        let index = asking_to_recalculate(&self.index)?;
        let mut changed = vec![(WORKBOOK, &index, Vec::new())];
        for (sheet, edits) in sheets {
            changed.push((&sheet.path, &sheet.xml, edits));
        }
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        let mut budget = MAX_UNPACKED_BYTES;
        for at in 0..self.archive.len() {
            let part = self.archive.by_index_raw(at).map_err(damaged)?;
            let name = String::from_utf8_lossy(part.name_raw()).into_owned();
            match changed.iter().find(|(path, ..)| is_same_part(&name, path)) {
                Some((_, xml, edits)) => {
                    writer.start_file(name, SimpleFileOptions::default()).map_err(damaged)?;
                    for piece in table::pieces(xml, edits) {
                        writer.write_all(piece.as_bytes()).map_err(damaged)?;
                    }
                }
                None => {
                    // Parts can overlap in the file, so their sum can be far more than its size.
                    spend(&mut budget, part.compressed_size().try_into().unwrap_or(usize::MAX))?;
                    writer.raw_copy_file(part).map_err(damaged)?;
                }
            }
        }
        Ok(writer.finish().map_err(damaged)?.into_inner())
    }
}

impl SheetXml {
    /// Sets one cell and keeps its style. A formula is left alone, as other cells may share it.
    pub fn edit(&self, row: &Row, column: usize, value: &str) -> Option<Edit> {
        let neighbour = row.fields.iter().rfind(|field| field.column <= column);
        let neighbour = neighbour.or(row.fields.first())?;
        let Range { start, end } = neighbour.span;
        let (_, tag) = Parser::new(&self.xml[start..end]).next_tag().ok()??;
        let (span, style) = match neighbour.column.cmp(&column) {
            std::cmp::Ordering::Less => (end..end, None),
            std::cmp::Ordering::Equal => (start..end, attribute(&tag, "s").parse::<u32>().ok()),
            std::cmp::Ordering::Greater => (start..start, None),
        };
        if elements(&self.xml[span.clone()], "f").next().is_some() {
            return None;
        }
        let name = tag.name();
        let ns = name.as_ref().strip_suffix('c')?;
        let place = rust_xlsxwriter::column_number_to_name(column.try_into().ok()?);
        let style = style.map(|style| format!(" s=\"{style}\"")).unwrap_or_default();
        let rest = if table::is_number(value) {
            format!("><{ns}v>{value}</{ns}v>")
        } else {
            let text = escape::escape(table::tidy(value));
            format!(" t=\"inlineStr\"><{ns}is><{ns}t>{text}</{ns}t></{ns}is>")
        };
        Some((span, format!("<{ns}c r=\"{place}{}\"{style}{rest}</{ns}c>", row.line)))
    }
}

/// What the cells of the first row hold, in the start of a sheet's XML.
pub fn first_row(xml: &str) -> Result<Vec<String>, Error> {
    let mut parser = Parser::new(xml);
    let mut cells = Vec::new();
    while let Some((_, tag)) = parser.next_tag()? {
        match tag.local_name().as_ref() {
            "row" if !cells.is_empty() => break,
            "c" => cells.push(parser.content()?),
            _ => {}
        }
    }
    Ok(cells)
}

/// A workbook's index, changed so that totals which depend on the marks are worked out again.
pub fn asking_to_recalculate(index: &str) -> Result<String, Error> {
    let mut parser = Parser::new(index);
    let mut edit = None;
    while let Some((start, tag)) = parser.next_tag()? {
        let name = tag.name();
        let local_name = tag.local_name();
        let prefix = name.as_ref().strip_suffix(local_name.as_ref()).unwrap_or_default();
        let mut settings = String::new();
        let span = match local_name.as_ref() {
            "calcPr" => {
                for setting in tag.attributes().map_while(Result::ok) {
                    let key = setting.key.as_ref();
                    if key != "fullCalcOnLoad" {
                        settings += &format!(" {key}=\"{}\"", setting.value);
                    }
                }
                parser.skip(&tag)?;
                start..parser.position()
            }
            // Where there is no such element, its place is after the last of these.
            "sheets" | "functionGroups" | "externalReferences" | "definedNames" => {
                parser.skip(&tag)?;
                parser.position()..parser.position()
            }
            _ => continue,
        };
        edit = Some((span, format!("<{prefix}calcPr{settings} fullCalcOnLoad=\"1\"/>")));
    }
    Ok(table::apply(index, edit.as_slice()))
}

/// The format does not tell the names of parts apart by case, and some programs rely on that.
fn is_same_part(name: &str, path: &str) -> bool {
    name.replace('\\', "/").eq_ignore_ascii_case(path)
}

fn damaged(cause: impl Display) -> Error {
    Error::Workbook(table::tidy(&cause.to_string()).chars().take(100).collect())
}

fn spend(budget: &mut usize, bytes: usize) -> Result<(), Error> {
    *budget = budget.checked_sub(bytes).ok_or(Error::UnpacksTooLarge)?;
    Ok(())
}

fn unpack(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    path: &str,
    budget: &mut usize,
) -> Result<String, Error> {
    let parts = archive.len();
    let is_wanted = |at: &usize| {
        let part = archive.by_index_raw(*at);
        part.is_ok_and(|part| is_same_part(&String::from_utf8_lossy(part.name_raw()), path))
    };
    let at = (0..parts).find(is_wanted);
    let part = at.and_then(|at| archive.by_index(at).ok());
    let part = part.ok_or_else(|| damaged(format!("{path} cannot be opened")))?;
    let size = part.size();
    spend(budget, size.try_into().unwrap_or(usize::MAX))?;
    let mut xml = String::with_capacity(size as usize);
    part.take(size).read_to_string(&mut xml).map_err(damaged)?;
    // The parser would skip a byte-order mark without counting it.
    xml.drain(..xml.len() - xml.trim_start_matches('\u{feff}').len());
    Ok(xml)
}

fn shared_strings(xml: &str) -> Result<Vec<String>, Error> {
    let mut parser = Parser::new(xml);
    let mut strings = Vec::new();
    while let Some((_, tag)) = parser.next_tag()? {
        if tag.local_name().as_ref() == "si" {
            strings.push(parser.content()?);
        }
        if strings.len() > MAX_CELLS {
            return Err(Error::TooManyCells);
        }
    }
    Ok(strings)
}

/// A format such as `0000000` is how a column of ids keeps its leading zeros.
fn style_paddings(xml: &str) -> Result<Vec<usize>, Error> {
    let mut parser = Parser::new(xml);
    let mut formats = HashMap::new();
    let mut paddings = Vec::new();
    while let Some((_, tag)) = parser.next_tag()? {
        let id = attribute(&tag, "numFmtId");
        match tag.local_name().as_ref() {
            "numFmt" => {
                let code = attribute(&tag, "formatCode");
                if code.len() <= 32 && code.bytes().all(|byte| byte == b'0') {
                    formats.insert(id, code.len());
                }
            }
            // The styles before this are named ones, which cells do not point to.
            "cellXfs" => paddings.clear(),
            "xf" => paddings.push(formats.get(&id).copied().unwrap_or(0)),
            _ => {}
        }
        if formats.len().max(paddings.len()) > MAX_STYLES {
            return Err(damaged("it has too many styles"));
        }
    }
    Ok(paddings)
}

/// The column of a reference such as `AB12`, from 0.
fn column_number(reference: &str) -> Option<usize> {
    let letters = reference.bytes().take_while(u8::is_ascii_uppercase).take(4);
    letters.fold(0, |number, letter| number * 26 + usize::from(letter - b'A') + 1).checked_sub(1)
}

/// An attribute's value, whatever its namespace, or nothing.
fn attribute(tag: &BytesStart<'_>, name: &str) -> String {
    let mut all = tag.attributes();
    let found = all
        .with_checks(false)
        .map_while(Result::ok)
        .find(|it| it.key.local_name().as_ref() == name);
    found.and_then(|it| Some(escape::unescape(&it.value).ok()?.into_owned())).unwrap_or_default()
}

fn elements<'a>(xml: &'a str, name: &str) -> impl Iterator<Item = Result<BytesStart<'a>, Error>> {
    let mut parser = Parser::new(xml);
    let tags = std::iter::from_fn(move || parser.next_tag().transpose());
    let tags = tags.map(|found| found.map(|(_, tag)| tag));
    tags.filter(move |tag| tag.as_ref().map_or(true, |tag| tag.local_name().as_ref() == name))
}

struct Parser<'a>(Reader<&'a [u8]>);

impl<'a> Parser<'a> {
    fn new(xml: &'a str) -> Self {
        let mut reader = Reader::from_str(xml);
        reader.config_mut().expand_empty_elements = true;
        Self(reader)
    }

    fn position(&self) -> usize {
        self.0.buffer_position() as usize
    }

    /// The next opening tag, and where it starts.
    fn next_tag(&mut self) -> Result<Option<(usize, BytesStart<'a>)>, Error> {
        loop {
            let start = self.position();
            match self.0.read_event().map_err(damaged)? {
                Event::Start(tag) => return Ok(Some((start, tag))),
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }

    /// Goes to the end of the element just opened.
    fn skip(&mut self, tag: &BytesStart<'_>) -> Result<(), Error> {
        self.0.read_to_end(tag.name()).map_err(damaged)?;
        Ok(())
    }

    /// The text of the element just opened, which holds no other element.
    fn text(&mut self) -> Result<String, Error> {
        let mut text = String::new();
        loop {
            match self.0.read_event().map_err(damaged)? {
                Event::Text(plain) => text += &plain,
                Event::CData(plain) => text += &plain,
                Event::GeneralRef(name) => {
                    text += &escape::unescape(&format!("&{};", &*name)).map_err(damaged)?;
                }
                Event::End(_) => return Ok(text),
                Event::Start(_) | Event::Eof => return Err(damaged("a cell's text is broken")),
                _ => {}
            }
        }
    }

    /// The value or text in the element just opened, without formulas or pronunciation guides.
    fn content(&mut self) -> Result<String, Error> {
        let mut content = String::new();
        let mut depth = 0_usize;
        loop {
            match self.0.read_event().map_err(damaged)? {
                Event::Start(tag) => match tag.local_name().as_ref() {
                    "t" | "v" => content += &self.text()?,
                    "rPh" => self.skip(&tag)?,
                    _ => depth += 1,
                },
                // Excel has its own escape for a carriage return.
                Event::End(_) if depth == 0 => return Ok(content.replace("_x000D_", "\r")),
                Event::End(_) => depth -= 1,
                Event::Eof => return Err(damaged("it ends too soon")),
                _ => {}
            }
        }
    }
}
