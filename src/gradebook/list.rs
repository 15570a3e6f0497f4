//! Reading a class list: a table, with or without a header, or one name on each line.

use std::collections::HashMap;

use super::clues::{is_address, plain_id};
use super::delimited::SEPARATORS;
use super::error::Error;
use super::layout::{Columns, HEAD_ROWS, Layout, Names, find_header};
use super::source::{Sheet, Source, first_full_row, likely_headers};
use super::student::{self, Entry, MAX_VALUE_BYTES, Student};
use super::table::{CellKind, Field, Row, is_digits, tidy};
use super::vocabulary::{self, Kind};

#[derive(Debug, Default)]
pub struct ClassList {
    /// The encoding or the sheet that was read, in words.
    pub source: String,
    /// What was read, such as "name", with its column's header. A plain list has none.
    pub columns: Vec<(&'static str, String)>,
    /// Every header, to choose other columns from. A plain list has none.
    pub headers: Vec<String>,
    pub skipped: Vec<Skipped>,
    /// The other sheets that seem to hold students too.
    pub unread_sheets: Vec<String>,
    /// In the file's order, and never empty.
    pub students: Vec<Student>,
}

/// A row that was passed over. The reason quotes nothing from the file.
#[derive(Clone, Debug, PartialEq)]
pub struct Skipped {
    pub line: usize,
    pub reason: String,
    /// It may be a student, whose row could not be read.
    pub is_faulty: bool,
}

pub fn read_list(bytes: &[u8], chosen: &Columns) -> Result<ClassList, Error> {
    let (source, sheets) = Source::open(bytes, chosen)?;
    let score = |sheet: &Sheet| find_header(&sheet.rows, chosen).map(|(_, score)| score);
    let mut sheet = &sheets[0];
    for next in &sheets[1..] {
        if score(next) > score(sheet) {
            sheet = next;
        }
    }
    let others = sheets.iter().filter(|it| it.number != sheet.number && score(it).is_some());
    let list = ClassList {
        source: source.describe(sheet),
        unread_sheets: others.map(|it| it.name.clone()).collect(),
        ..ClassList::default()
    };
    let rows = &sheet.rows[..];
    let separator = source.separator();

    let has_known_header = find_header(rows, &Columns::default()).is_some();
    if !has_known_header {
        if let Some(header) = rows.iter().skip(HEAD_ROWS).find(|row| is_plainly_a_header(row)) {
            return Err(Error::LateHeader(header.line));
        }
        if !chosen.names.is_empty() && has_no_header(rows, chosen) {
            return list.read_without_header(rows, chosen, separator);
        }
    }
    if let Some((at, _)) = find_header(rows, chosen) {
        return list.read_table(&rows[..at], &rows[at], &rows[at + 1..], chosen, separator);
    }
    let headers = likely_headers(rows);
    if let Some(wanted) = chosen.names.first() {
        Err(Error::NoSuchColumn { flag: "--name", wanted: wanted.clone(), headers })
    } else if let Some(wanted) = &chosen.id {
        Err(Error::NoSuchColumn { flag: "--id", wanted: wanted.clone(), headers })
    } else if is_plain(rows, separator) {
        list.gather(plain_entries(rows, separator)?, headers)
    } else {
        Err(Error::NoNames(headers))
    }
}

impl ClassList {
    fn read_table(
        mut self,
        above: &[Row],
        header: &Row,
        body: &[Row],
        chosen: &Columns,
        separator: Option<char>,
    ) -> Result<Self, Error> {
        let layout = Layout::new(header, body, chosen)?;
        if matches!(layout.names, Names::Missing) {
            return Err(Error::NoNames(header.texts()));
        }
        for column in layout.name_columns() {
            self.columns.push(("name", header.text(column)));
        }
        for (what, column) in [
            ("student id", layout.number),
            ("login", layout.login),
            ("other id", layout.other_id),
            ("e-mail", layout.email),
            ("section", layout.section),
        ] {
            if let Some(column) = column {
                self.columns.push((what, header.text(column)));
            }
        }
        self.headers = header.texts();

        let mut entries: Vec<(&Row, Entry)> =
            above.iter().map(|row| (row, Entry::Other("it is above the header"))).collect();
        // Under a lone header, the comma of "Lee, Sam" separates nothing.
        if header.cell_count() == 1 && is_plain(body, separator) {
            for row in body {
                entries.push((row, plain_entry(row, separator)?));
            }
        } else if header.cell_count() == 1 && separator.is_some() && !body.is_empty() {
            return Err(Error::NoNames(likely_headers(body)));
        } else {
            entries.extend(student::entries(header, body, &layout, separator.is_some()));
        }
        self.gather(entries, header.texts())
    }

    /// A column is chosen by its number, or by what the first student has in it.
    fn read_without_header(
        self,
        rows: &[Row],
        chosen: &Columns,
        separator: Option<char>,
    ) -> Result<Self, Error> {
        let (above, body) = rows.split_at(first_full_row(rows));
        let first = &body[0];
        let width = first.width();
        let title = |column: usize| format!("column {}", column + 1);
        let choose = |flag: &'static str, wanted: &String| {
            let by_number = wanted.parse().ok().filter(|number| (1..=width).contains(number));
            let by_text = first.filled().find(|it| tidy(it.text).eq_ignore_ascii_case(wanted));
            match (by_number, by_text) {
                (Some(number), _) => Ok(title(number - 1)),
                (None, Some(field)) => Ok(title(field.column)),
                (None, None) => Err(Error::NoSuchColumn {
                    flag,
                    wanted: wanted.clone(),
                    headers: first.texts(),
                }),
            }
        };
        let names = chosen.names.iter().map(|wanted| choose("--name", wanted));
        let chosen = Columns {
            names: names.collect::<Result<_, _>>()?,
            id: chosen.id.as_ref().map(|wanted| choose("--id", wanted)).transpose()?,
        };
        let mut header = Row::default();
        for column in 0..width {
            header.push(Field { column, text: &title(column), span: 0..0, kind: CellKind::Plain });
        }
        let list = self.read_table(above, &header, body, &chosen, separator)?;
        Ok(Self { headers: first.texts(), ..list })
    }

    fn gather(mut self, entries: Vec<(&Row, Entry)>, headers: Vec<String>) -> Result<Self, Error> {
        // For each id, the line that had it first and the index of that student.
        let mut seen: HashMap<String, (usize, usize)> = HashMap::new();
        for (&Row { line, .. }, entry) in entries {
            let mut skip = |reason: &str, is_faulty: bool| {
                self.skipped.push(Skipped { line, reason: reason.to_owned(), is_faulty });
            };
            match entry {
                Entry::DamagedId(id) => return Err(Error::DamagedId { id, line }),
                Entry::AboutMarks => skip("it holds totals or marks, not a student", false),
                Entry::Other(reason) => skip(reason, false),
                Entry::Faulty(reason) => skip(reason, true),
                Entry::Student(student) if !student.name.contains(char::is_alphabetic) => {
                    skip("it has no name", student.has_ids());
                }
                Entry::Student(student) if starts_with_a_number(&student.name) => {
                    return Err(Error::NotAName(line));
                }
                Entry::Student(student) => {
                    let Some(key) = unique_key(&student) else {
                        self.students.push(student);
                        continue;
                    };
                    let Some(&(first_line, earlier)) = seen.get(&key) else {
                        seen.insert(key, (line, self.students.len()));
                        self.students.push(student);
                        continue;
                    };
                    // A student in two sections is listed twice.
                    let earlier = &self.students[earlier];
                    if earlier.name != student.name || earlier.ids() != student.ids() {
                        let id = student.student_id.unwrap_or_default();
                        return Err(Error::RepeatedId { id, lines: [first_line, line], headers });
                    }
                    skip(&format!("it is the same student as line {first_line}"), false);
                }
            }
        }
        if self.students.is_empty() {
            let why = |it: &Skipped| format!(" Line {} was skipped: {}.", it.line, it.reason);
            return Err(Error::NoStudents(self.skipped.last().map(why).unwrap_or_default()));
        }
        student::check_sizes(self.students.iter())?;
        Ok(self)
    }

    /// Why a listed student who is not among `students` could still be in the file.
    pub fn why_incomplete(&self) -> Option<String> {
        if let Some(row) = self.skipped.iter().find(|row| row.is_faulty) {
            return Some(format!("line {} was skipped, as {}", row.line, row.reason));
        }
        self.unread_sheets.first().map(|sheet| format!("the sheet \"{sheet}\" was not read"))
    }
}

/// What no two students of one list can have. Brothers and sisters may share an address.
fn unique_key(student: &Student) -> Option<String> {
    match (&student.student_id, &student.email) {
        (Some(id), _) => Some(plain_id(id)),
        (None, Some(email)) => Some(format!("{} {}", plain_id(email), student.name)),
        (None, None) => None,
    }
}

/// Such a name would show a student's number to the whole class.
fn starts_with_a_number(name: &str) -> bool {
    name.bytes().take_while(u8::is_ascii_digit).count() >= 3
}

fn is_plainly_a_header(row: &Row) -> bool {
    let is_header = |text: &str| {
        let kind = vocabulary::header(text).map(|(kind, _)| kind);
        matches!(kind, Some(Kind::Name | Kind::FirstName | Kind::LastName | Kind::Number))
            && !vocabulary::is_also_a_name(text)
    };
    // The separator was chosen by the rows above, which may have had none.
    row.texts().iter().flat_map(|text| text.split(SEPARATORS)).any(is_header)
}

/// Whether the table starts with a student: its first row has an id or an address like the one
/// below it. Columns that are all chosen by number say so too.
fn has_no_header(rows: &[Row], chosen: &Columns) -> bool {
    let at = first_full_row(rows);
    let looks_like_an_id = |field: Field<'_>| {
        let text = tidy(field.text);
        let below = rows.get(at + 1).map_or_else(|| text.clone(), |row| row.text(field.column));
        let digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).count();
        let are_ids = digits(&text) >= 3 && digits(&text) == digits(&below) && !text.contains(' ');
        let are_counted = field.column == 0 && is_digits(&text) && is_digits(&below);
        are_ids || are_counted || (is_address(&text) && is_address(&below))
    };
    chosen.names.iter().all(|name| is_digits(name)) || rows[at].filled().any(looks_like_an_id)
}

/// Whether most rows are one name, and not several columns.
fn is_plain(rows: &[Row], separator: Option<char>) -> bool {
    // Without a space, a comma is more likely to separate columns than to turn a name round.
    let has_spaces = |row: &Row| row.filled().skip(1).all(|field| field.text.starts_with(' '));
    let names = rows.iter().filter(|row| is_one_name(row, separator) && has_spaces(row));
    names.count() * 2 > rows.len()
}

/// "Lee, Sam" is one name.
fn is_one_name(row: &Row, separator: Option<char>) -> bool {
    let is_data = |text: &str| text.contains(|c: char| c.is_ascii_digit() || c == '@');
    let cells: Vec<&str> = row.filled().map(|field| field.text.trim()).collect();
    match cells[..] {
        // Columns may have been lined up with spaces.
        [only] => !(only.contains("  ") && is_data(only)),
        [first, ref rest @ ..] if separator == Some(',') && rest.len() <= 2 => {
            !is_digits(first) && !rest.iter().any(|text| is_data(text))
        }
        _ => false,
    }
}

fn plain_entries(rows: &[Row], separator: Option<char>) -> Result<Vec<(&Row, Entry)>, Error> {
    // A title is known only by the blank line that sets it apart from an unbroken list.
    let gaps: Vec<usize> =
        (1..rows.len()).filter(|&at| rows[at].line.abs_diff(rows[at - 1].line) > 1).collect();
    let has_title = rows.len() > 2 && gaps == [1];
    let mut entries = Vec::new();
    for (at, row) in rows.iter().enumerate() {
        if at == 0 && has_title {
            entries.push((row, Entry::Other("it looks like a title")));
        } else {
            entries.push((row, plain_entry(row, separator)?));
        }
    }
    Ok(entries)
}

/// Refuses a line that holds more than a name, since the file is then not what it seemed.
fn plain_entry(row: &Row, separator: Option<char>) -> Result<Entry, Error> {
    const ID_DIGITS: usize = 6;
    let text = row.texts().join(", ");
    let is_bullet = |word: &str| {
        matches!(word, "-" | "*" | "•") || word.strip_suffix(['.', ')']).is_some_and(is_digits)
    };
    let name = match text.split_once(' ') {
        Some((word, rest)) if is_bullet(word) => rest,
        _ => &text,
    };
    if text.len() > MAX_VALUE_BYTES {
        return Ok(Entry::Faulty("it is too long to be a name"));
    }
    let is_note = text.starts_with('#') || text.starts_with("sep=") || text.ends_with(':');
    let is_heading = vocabulary::is_label(name)
        || (vocabulary::header(name).is_some() && !vocabulary::is_also_a_name(name));
    if is_note || is_heading {
        return Ok(Entry::Other("it looks like a heading or a note"));
    }
    let student = Student::named(name);
    let mut numbers = student.name.split(|c: char| !c.is_ascii_digit());
    let has_an_id = numbers.any(|digits| digits.len() >= ID_DIGITS);
    let is_name_and_address = row.filled().count() == 2 && student.email.is_some();
    if has_an_id || !(is_one_name(row, separator) || is_name_and_address) {
        return Err(Error::NotAName(row.line));
    }
    Ok(Entry::Student(student))
}
