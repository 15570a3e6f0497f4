//! Reading a workbook's cells, and changing some of them in the sheet's own XML.
//!
//! Spreadsheet readers say neither where a cell is in the XML nor how many zeros it is shown with.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Cursor, Read, Write};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::error::{Error, MAX_CELLS, MAX_UNPACKED_BYTES};
use super::table::{self, CellKind, Field, NewValue, Row, Table};

pub const WORKBOOK: &str = "xl/workbook.xml";
const LINKS: &str = "xl/_rels/workbook.xml.rels";
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const MAX_SHEETS: usize = 100;
const MAX_LINKS: usize = 10_000;
/// Excel allows no more styles than this.
const MAX_STYLES: usize = 1 << 16;
/// The width of a sheet in Excel.
const SHEET_COLUMNS: usize = 16_384;

/// A sheet's XML can be many times the size of the file, so it is only ever read a piece at a time.
pub struct Workbook<'a> {
    archive: Archive<'a>,
    size: usize,
    /// The path of each visible sheet.
    sheets: Vec<String>,
}

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// What the cells of every sheet refer to.
#[derive(Default)]
struct Shared {
    strings: Vec<String>,
    /// One for each style.
    formats: Vec<NumberFormat>,
}

#[derive(Clone, Copy, Default)]
struct NumberFormat {
    /// A format such as `0000000` is how a column of ids keeps its leading zeros.
    padding: usize,
    is_percentage: bool,
}

/// A sheet's name, and its rows.
pub type NamedRows = (String, Vec<Row>);

impl<'a> Workbook<'a> {
    /// Reads every visible sheet.
    pub fn read(bytes: &'a [u8]) -> Result<(Self, Vec<NamedRows>), Error> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut budget = MAX_UNPACKED_BYTES;
        let listed = elements(unpack(&mut archive, WORKBOOK, &mut budget)?, "sheet", MAX_SHEETS)?;
        let links = elements(unpack(&mut archive, LINKS, &mut budget)?, "Relationship", MAX_LINKS)?;
        let mut paths = HashMap::new();
        let mut shared = Shared::default();
        for link in links {
            let target = attribute(&link, "Target");
            let path = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), Into::into);
            match attribute(&link, "Type").rsplit('/').next() {
                Some("worksheet") => {
                    paths.insert(attribute(&link, "Id"), path);
                }
                Some("sharedStrings") => {
                    shared.strings = shared_strings(unpack(&mut archive, &path, &mut budget)?)?
                }
                Some("styles") => {
                    shared.formats = number_formats(unpack(&mut archive, &path, &mut budget)?)?
                }
                _ => {}
            }
        }
        let mut table = Table::default();
        let mut sheets = Vec::new();
        let mut named_rows = Vec::new();
        for sheet in listed {
            let is_visible = matches!(attribute(&sheet, "state").as_str(), "" | "visible");
            if is_visible && let Some(path) = paths.remove(&attribute(&sheet, "id")) {
                let xml = unpack(&mut archive, &path, &mut budget)?;
                shared.read_sheet(xml, &mut table, &mut budget)?;
                sheets.push(path);
                let name = table::tidy(&attribute(&sheet, "name"));
                named_rows.push((name, std::mem::take(&mut table.rows)));
            }
        }
        Ok((Self { archive, size: bytes.len(), sheets }, named_rows))
    }

    pub fn sheet_count(&self) -> usize {
        self.sheets.len()
    }

    /// The same workbook, with new values on some sheets. Other parts are copied as they are.
    pub fn write(mut self, values: &BTreeMap<usize, Vec<NewValue<'_>>>) -> Result<Vec<u8>, Error> {
        let mut writer = ZipWriter::new(Cursor::new(table::room_for_a_copy(self.size)));
        let mut budget = MAX_UNPACKED_BYTES;
        // Parts can overlap in the file, so their sum can be far more than its size.
        let mut copying_budget = MAX_UNPACKED_BYTES;
        for at in 0..self.archive.len() {
            let part = self.archive.by_index_raw(at).map_err(damaged)?;
            let name = String::from_utf8_lossy(part.name_raw()).into_owned();
            let sheet = self.sheets.iter().position(|path| is_same_part(&name, path));
            let new_values = sheet.and_then(|sheet| values.get(&sheet));
            if new_values.is_none() && !is_same_part(&name, WORKBOOK) {
                let size = part.compressed_size().try_into().unwrap_or(usize::MAX);
                spend(&mut copying_budget, size)?;
                writer.raw_copy_file(part).map_err(damaged)?;
                continue;
            }
            drop(part);
            let xml = unpack(&mut self.archive, &name, &mut budget)?;
            writer.start_file(&name, SimpleFileOptions::default()).map_err(damaged)?;
            let written = match new_values {
                Some(values) => copy_sheet(xml, values, &mut writer),
                None => {
                    let index = io::read_to_string(xml).map_err(damaged)?;
                    writer.write_all(asking_to_recalculate(index)?.as_bytes())
                }
            };
            written.map_err(damaged)?;
        }
        Ok(writer.finish().map_err(damaged)?.into_inner())
    }
}

impl Shared {
    fn read_sheet(
        &self,
        xml: impl BufRead,
        table: &mut Table,
        budget: &mut usize,
    ) -> Result<(), Error> {
        let mut parser = Parser::new(xml);
        let mut row = Row::default();
        while let Some((start, tag)) = parser.next_tag()? {
            match tag.local_name().as_ref() {
                "row" => {
                    let line = attribute(&tag, "r").parse().unwrap_or(row.line.saturating_add(1));
                    table.push(std::mem::replace(&mut row, Row::new(line)))?;
                }
                "c" => {
                    let column = column_number(&attribute(&tag, "r")).unwrap_or(row.width());
                    if !(row.width()..SHEET_COLUMNS).contains(&column) {
                        return Err(damaged(format!("row {} is out of order", row.line)));
                    }
                    let Content { text, is_formula } = parser.content()?;
                    let text = &self.shown(&tag, text, budget)?;
                    let kind = if is_formula {
                        CellKind::Formula
                    } else if self.format(&tag).is_percentage {
                        CellKind::Percentage
                    } else {
                        CellKind::Plain
                    };
                    row.push(Field { column, text, span: start..parser.position(), kind });
                }
                _ => {}
            }
        }
        table.push(row)
    }

    fn format(&self, cell: &BytesStart<'_>) -> NumberFormat {
        let style: usize = attribute(cell, "s").parse().unwrap_or(0);
        self.formats.get(style).copied().unwrap_or_default()
    }

    /// A cell's value as the spreadsheet shows it.
    fn shown(
        &self,
        cell: &BytesStart<'_>,
        value: String,
        budget: &mut usize,
    ) -> Result<String, Error> {
        Ok(match attribute(cell, "t").as_str() {
            "s" if !value.is_empty() => {
                let text = value.parse().ok().and_then(|at: usize| self.strings.get(at));
                let text = text.ok_or_else(|| damaged("a cell's text is missing"))?;
                spend(budget, text.len())?;
                text.clone()
            }
            "b" => (value == "1").to_string(),
            "e" => String::new(),
            "" | "n" => match value.parse::<f64>() {
                Ok(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
                    format!("{number:00$}", self.format(cell).padding)
                }
                _ => value,
            },
            _ => value,
        })
    }
}

/// Opens a part, whose size is taken from `budget`.
fn unpack<'z>(
    archive: &'z mut Archive<'_>,
    path: &str,
    budget: &mut usize,
) -> Result<Box<dyn BufRead + 'z>, Error> {
    let mut places = 0..archive.len();
    let at = places.find(|&at| {
        let part = archive.by_index_raw(at);
        part.is_ok_and(|part| is_same_part(&String::from_utf8_lossy(part.name_raw()), path))
    });
    let part = at.and_then(|at| archive.by_index(at).ok());
    let part = part.ok_or_else(|| damaged(format!("{path} cannot be opened")))?;
    let size = part.size();
    spend(budget, size.try_into().unwrap_or(usize::MAX))?;
    // The checksum is compared only by a read that asks for more than there is.
    let mut xml = BufReader::new(part.take(size + 1));
    // The parser would skip a byte-order mark without counting it.
    while xml.fill_buf().map_err(damaged)?.starts_with(BYTE_ORDER_MARK) {
        xml.consume(BYTE_ORDER_MARK.len());
    }
    Ok(Box::new(xml))
}

fn copy_sheet(mut xml: impl Read, values: &[NewValue<'_>], out: &mut impl Write) -> io::Result<()> {
    let mut done = 0;
    for &(row, column, value) in values {
        let lost = || io::Error::other(format!("row {} cannot be changed", row.line));
        let nearest = row.nearest(column).ok_or_else(lost)?;
        io::copy(&mut xml.by_ref().take((nearest.span.start - done) as u64), out)?;
        let old = io::read_to_string(xml.by_ref().take(nearest.span.len() as u64))?;
        let new = with_value(&old, nearest.column, (row, column, value)).ok_or_else(lost)?;
        out.write_all(new.as_bytes())?;
        done = nearest.span.end;
    }
    io::copy(&mut xml, out)?;
    Ok(())
}

/// What replaces the XML of a row's nearest cell, which is in `old_column`. A cell keeps its style.
fn with_value(old: &str, old_column: usize, (row, column, value): NewValue<'_>) -> Option<String> {
    let (_, tag) = Parser::new(old.as_bytes()).next_tag().ok()??;
    let (before, style, after) = match old_column.cmp(&column) {
        Ordering::Less => (old, None, ""),
        Ordering::Equal => ("", attribute(&tag, "s").parse().ok(), ""),
        Ordering::Greater => ("", None, old),
    };
    let name = tag.name();
    let ns = name.as_ref().strip_suffix('c')?;
    let content = if table::is_number(value) { Value::Number(&value) } else { Value::Text(value) };
    let mut xml = before.to_owned();
    write_cell(&mut xml, ns, (row.line, column), style, content);
    Some(xml + after)
}

pub enum Value<'a> {
    Number(&'a dyn Display),
    /// It is typed as text in the file, so it never becomes a number or a formula.
    Text(&'a str),
}

/// Adds a cell to a sheet's XML, whose tags have the prefix `ns`.
pub fn write_cell(
    xml: &mut String,
    ns: &str,
    (line, column): (usize, usize),
    style: Option<u32>,
    value: Value<'_>,
) {
    let letters = rust_xlsxwriter::column_number_to_name(column as u16);
    *xml += &format!("<{ns}c r=\"{letters}{line}\"");
    if let Some(style) = style {
        *xml += &format!(" s=\"{style}\"");
    }
    *xml += &match value {
        Value::Number(number) => format!("><{ns}v>{number}</{ns}v></{ns}c>"),
        Value::Text(text) => {
            let text = escape::escape(table::tidy(text));
            format!(" t=\"inlineStr\"><{ns}is><{ns}t>{text}</{ns}t></{ns}is></{ns}c>")
        }
    };
}

/// The texts of a sheet's first row, unless a cell of another row is further to the right.
pub fn headers_over_every_cell(sheet: impl Read) -> Option<Vec<String>> {
    let mut parser = Parser::new(BufReader::new(sheet));
    let mut headers = Vec::new();
    let mut rows = 0;
    while let Some((_, tag)) = parser.next_tag().ok()? {
        match tag.name().as_ref() {
            "row" => rows += 1,
            "c" if rows == 1 => headers.push(parser.content().ok()?.text),
            "c" if column_number(&attribute(&tag, "r"))? >= headers.len() => return None,
            _ => {}
        }
    }
    Some(headers)
}

/// A workbook's index, changed so that totals which depend on the marks are worked out again.
pub fn asking_to_recalculate(mut index: String) -> Result<String, Error> {
    let mut parser = Parser::new(index.as_bytes());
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
    if let Some((span, new)) = edit {
        index.replace_range(span, &new);
    }
    Ok(index)
}

/// The format does not tell the names of parts apart by case, and some programs rely on that.
fn is_same_part(name: &str, path: &str) -> bool {
    name.replace('\\', "/").eq_ignore_ascii_case(&path.replace('\\', "/"))
}

fn damaged(cause: impl Display) -> Error {
    Error::Workbook(table::tidy(&cause.to_string()).chars().take(100).collect())
}

fn spend(budget: &mut usize, bytes: usize) -> Result<(), Error> {
    *budget = budget.checked_sub(bytes).ok_or(Error::UnpacksTooLarge)?;
    Ok(())
}

fn shared_strings(xml: impl BufRead) -> Result<Vec<String>, Error> {
    let mut parser = Parser::new(xml);
    let mut strings = Vec::new();
    while let Some((_, tag)) = parser.next_tag()? {
        if tag.local_name().as_ref() == "si" {
            strings.push(parser.content()?.text);
        }
        if strings.len() > MAX_CELLS {
            return Err(Error::TooManyCells);
        }
    }
    Ok(strings)
}

impl NumberFormat {
    /// Those that a workbook uses without defining them, by number.
    const BUILT_IN: [(&str, &str); 2] = [("9", "0%"), ("10", "0.00%")];

    fn parse(code: &str) -> Self {
        let is_padded = code.len() <= 32 && code.bytes().all(|byte| byte == b'0');
        // A sign in quotes or after a backslash is only shown, and multiplies nothing.
        let mut unquoted = code.split('"').step_by(2);
        let is_percentage = unquoted.any(|part| part.replace("\\%", "").contains('%'));
        Self { padding: if is_padded { code.len() } else { 0 }, is_percentage }
    }
}

/// The format of each style.
fn number_formats(xml: impl BufRead) -> Result<Vec<NumberFormat>, Error> {
    let mut parser = Parser::new(xml);
    let built_in = NumberFormat::BUILT_IN.map(|(id, code)| (id.into(), NumberFormat::parse(code)));
    let mut by_id: HashMap<String, NumberFormat> = built_in.into();
    let mut styles = Vec::new();
    while let Some((_, tag)) = parser.next_tag()? {
        let id = attribute(&tag, "numFmtId");
        match tag.local_name().as_ref() {
            "numFmt" => {
                by_id.insert(id, NumberFormat::parse(&attribute(&tag, "formatCode")));
            }
            // The styles before this are named ones, which cells do not point to.
            "cellXfs" => styles.clear(),
            "xf" => styles.push(by_id.get(&id).copied().unwrap_or_default()),
            _ => {}
        }
        if by_id.len().max(styles.len()) > MAX_STYLES {
            return Err(damaged("it has too many styles"));
        }
    }
    Ok(styles)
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

/// The first `limit` opening tags that have this name.
fn elements(
    xml: impl BufRead,
    name: &str,
    limit: usize,
) -> Result<Vec<BytesStart<'static>>, Error> {
    let mut parser = Parser::new(xml);
    let mut tags = Vec::new();
    while tags.len() < limit
        && let Some((_, tag)) = parser.next_tag()?
    {
        if tag.local_name().as_ref() == name {
            tags.push(tag);
        }
    }
    Ok(tags)
}

/// What a cell or a shared string holds.
struct Content {
    /// Without any formula or pronunciation guide.
    text: String,
    is_formula: bool,
}

struct Parser<Xml> {
    reader: Reader<Xml>,
    buffer: Vec<u8>,
    open_elements: usize,
}

impl<Xml: BufRead> Parser<Xml> {
    fn new(xml: Xml) -> Self {
        let mut reader = Reader::from_reader(xml);
        reader.config_mut().expand_empty_elements = true;
        Self { reader, buffer: Vec::new(), open_elements: 0 }
    }

    fn position(&self) -> usize {
        self.reader.buffer_position() as usize
    }

    fn next_event(&mut self) -> Result<Event<'static>, Error> {
        self.buffer.clear();
        let event = self.reader.read_event_into(&mut self.buffer).map_err(damaged)?;
        match event {
            Event::Start(_) => self.open_elements += 1,
            Event::End(_) => self.open_elements -= 1,
            Event::Eof if self.open_elements > 0 => return Err(damaged("a part is cut short")),
            _ => {}
        }
        Ok(event.into_owned())
    }

    /// The next opening tag, and where it starts.
    fn next_tag(&mut self) -> Result<Option<(usize, BytesStart<'static>)>, Error> {
        loop {
            let start = self.position();
            match self.next_event()? {
                Event::Start(tag) => return Ok(Some((start, tag))),
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }

    /// Goes to the end of the element just opened.
    fn skip(&mut self, tag: &BytesStart<'_>) -> Result<(), Error> {
        self.reader.read_to_end_into(tag.name(), &mut self.buffer).map_err(damaged)?;
        self.open_elements -= 1;
        Ok(())
    }

    /// The text of the element just opened, which holds no other element.
    fn text(&mut self) -> Result<String, Error> {
        let mut text = String::new();
        loop {
            match self.next_event()? {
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

    /// What the element just opened holds.
    fn content(&mut self) -> Result<Content, Error> {
        let mut text = String::new();
        let mut is_formula = false;
        let mut depth = 0_usize;
        loop {
            match self.next_event()? {
                Event::Start(tag) => match tag.local_name().as_ref() {
                    "t" | "v" => text += &self.text()?,
                    "rPh" => self.skip(&tag)?,
                    name => {
                        is_formula |= name == "f";
                        depth += 1;
                    }
                },
                Event::End(_) if depth == 0 => {
                    // Excel has its own escape for a carriage return.
                    return Ok(Content { text: text.replace("_x000D_", "\r"), is_formula });
                }
                Event::End(_) => depth -= 1,
                Event::Eof => return Err(damaged("it ends too soon")),
                _ => {}
            }
        }
    }
}
