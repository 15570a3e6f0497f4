//! Reading a student from a row, and telling the rows that are not students.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

use super::error::{Error, MAX_DETAIL_BYTES, MAX_NAMESAKES};
use super::layout::{Layout, Names};
use super::table::{Row, is_digits, tidy};
use super::vocabulary::{self, Kind, is_among};
use crate::name::NameKey;

pub use crate::records::Student;

/// Longer than any real name, id or address.
pub const MAX_VALUE_BYTES: usize = 1_000;

#[expect(clippy::large_enum_variant, reason = "nearly every row is a student")]
pub enum Entry {
    Student(Student),
    /// A row such as "Points Possible".
    AboutMarks,
    /// A row that is not meant to be a student, and what it is.
    Other(&'static str),
    /// A row that may be a student but cannot be trusted, and why.
    Faulty(&'static str),
    /// A spreadsheet has turned this id into a number such as 1.23457E+11.
    DamagedId(String),
}

impl Student {
    /// From a whole name, which may be "Last, First" and may have an e-mail address beside it.
    pub fn named(text: &str) -> Self {
        let (addresses, words): (Vec<&str>, Vec<&str>) =
            text.split(' ').partition(|word| word.contains('@') && word.contains('.'));
        let listed: String = words.join(" ").trim_matches([',', ';', ' ']).nfc().collect();
        let email =
            addresses.first().map(|it| it.trim_matches(|c: char| !c.is_alphanumeric()).into());
        Self { name: turn_round(&listed), listed, email, ..Self::default() }
    }

    pub fn has_ids(&self) -> bool {
        self.ids().iter().any(Option::is_some)
    }
}

/// Refuses students who would take too much memory or time to tell apart.
pub fn check_sizes<'a>(students: impl Iterator<Item = &'a Student>) -> Result<(), Error> {
    let mut bytes = 0;
    let mut namesakes: HashMap<NameKey, usize> = HashMap::new();
    for student in students {
        let details = student.ids().into_iter().chain([student.section.as_deref()]);
        bytes += student.name.len() + details.flatten().map(str::len).sum::<usize>();
        if bytes > MAX_DETAIL_BYTES {
            return Err(Error::TooManyDetails);
        }
        if !student.has_ids() {
            let count = namesakes.entry(NameKey::loose(&student.name)).or_default();
            *count += 1;
            if *count > MAX_NAMESAKES {
                return Err(Error::TooManyNamesakes(student.name.clone()));
            }
        }
    }
    Ok(())
}

/// Reads the rows under a header. In text, a row wider than the header has had its cells shifted.
pub fn entries<'a>(
    header: &'a Row,
    rows: &'a [Row],
    layout: &'a Layout,
    is_text: bool,
) -> impl Iterator<Item = (&'a Row, Entry)> {
    // In a gradebook with no names, the label of a row is in a column of ids.
    let is_id = |id: String| !vocabulary::is_label(&id);
    let has_ids =
        move |row: &Row| layout.id_columns().any(|it| id(row, Some(it)).is_some_and(is_id));
    let first_with_ids = rows.iter().position(has_ids).unwrap_or(0);
    let used: Vec<usize> = layout.id_columns().chain(layout.name_columns()).collect();
    let titles: Vec<String> = used.iter().map(|&column| header.text(column)).collect();
    rows.iter().enumerate().map(move |(at, row)| {
        let mut fields = used.iter().chain(&layout.section).filter_map(|&column| row.field(column));
        // Canvas and Google Classroom put rows about the marks first, in the teacher's language.
        let is_preamble = at < first_with_ids
            && match layout.names {
                Names::Split { first, .. } => row.text(first).is_empty(),
                _ => layout.is_canvas,
            };
        let entry = if is_text && row.filled().any(|field| field.column >= header.width()) {
            Entry::Faulty("it has more cells than the header, so a name may need quotation marks")
        } else if fields.any(|field| field.text.len() > MAX_VALUE_BYTES) {
            Entry::Faulty("a cell is too long to be a name or an id")
        } else if used.iter().zip(&titles).all(|(&column, title)| row.text(column) == *title) {
            Entry::Other("it repeats the header")
        } else {
            let student = read(row, layout);
            let label = label(row, &student);
            if is_preamble || (vocabulary::is_label(&label) && !has_ids(row)) {
                Entry::AboutMarks
            } else if vocabulary::is_total(&label) && !has_lettered_id(&student) {
                // A spreadsheet adds up or counts the ids too.
                Entry::AboutMarks
            } else if let Some(why) = exclusion(row, layout, &student) {
                Entry::Other(why)
            } else if let Some(id) = student.ids().into_iter().flatten().find(|id| is_rounded(id)) {
                Entry::DamagedId(id.to_owned())
            } else {
                Entry::Student(student)
            }
        };
        (row, entry)
    })
}

/// What a row calls itself: its name or, with none, its first cell of words.
fn label(row: &Row, student: &Student) -> String {
    let cells = std::iter::once(student.name.as_str()).chain(row.filled().map(|field| field.text));
    let mut worded = cells.filter(|text| text.contains(char::is_alphabetic));
    worded.next().map(tidy).unwrap_or_default()
}

/// Whether they have an id that cannot be a sum, such as an address.
fn has_lettered_id(student: &Student) -> bool {
    let ids = student.ids().into_iter().flatten();
    ids.filter(|id| !is_rounded(id)).any(|id| id.contains(char::is_alphabetic))
}

/// Whether an id is in scientific notation.
fn is_rounded(id: &str) -> bool {
    let Some((digits, exponent)) = id.split_once(['E', 'e']) else { return false };
    // With neither a point nor a sign, such as 12E3, it may be a real id.
    id.contains(['.', ',', '+'])
        && is_digits(&digits.replace(['.', ','], ""))
        && is_digits(exponent.trim_start_matches('+'))
}

fn exclusion(row: &Row, layout: &Layout, student: &Student) -> Option<&'static str> {
    let login = student.login.as_deref().unwrap_or_default();
    // Canvas translates its test student's name, but always gives it a hash for a login.
    let is_hash = login.len() == 40 && login.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_test = is_hash || student.name.eq_ignore_ascii_case("Test Student");
    if (layout.is_canvas && is_test) || login.ends_with("_previewuser") {
        return Some("it is the test student that your school's system adds");
    }
    let excludes = |&(column, kind): &(usize, Kind)| match kind {
        Kind::Enabled => is_among("false|no|0", &row.text(column)),
        _ => vocabulary::is_not_enrolled(&row.text(column)),
    };
    layout
        .status
        .iter()
        .any(excludes)
        .then_some("its role or status is not that of a current student")
}

fn read(row: &Row, layout: &Layout) -> Student {
    // Systems that insist on two names are given "." or "-" for a student who has one.
    let part =
        |column: usize| Some(row.text(column)).filter(|it| it.contains(char::is_alphanumeric));
    let named = match layout.names {
        Names::Split { first, last } => match (part(first), part(last)) {
            (Some(given), Some(family)) => {
                let is_whole = |column, name: &str, half: &str| {
                    layout.kind(column) == Some(Kind::Name)
                        && name != half
                        && format!(" {} ", name.replace(',', " ")).contains(&format!(" {half} "))
                };
                if is_whole(first, &given, &family) {
                    Student::named(&given)
                } else if is_whole(last, &family, &given) {
                    Student::named(&family)
                } else {
                    from_halves(&given, &family, last < first)
                }
            }
            (given, family) => as_written(&given.or(family).unwrap_or_default()),
        },
        _ => match &layout.name_columns().into_iter().filter_map(part).collect::<Vec<_>>()[..] {
            [whole] => Student::named(whole),
            parts => as_written(&parts.join(" ")),
        },
    };
    let login = id(row, layout.login);
    let other_id = id(row, layout.other_id);
    let number = id(row, layout.number);
    let student_id = number.clone().or_else(|| login.clone()).or_else(|| other_id.clone());
    Student {
        other_id: other_id.filter(|id| Some(id) != number.as_ref()),
        student_id,
        login,
        email: id(row, layout.email).or(named.email),
        section: layout.section.and_then(part),
        ..named
    }
}

fn as_written(name: &str) -> Student {
    let student = Student::named(name);
    Student { name: student.listed.clone(), ..student }
}

fn from_halves(given: &str, family: &str, family_is_listed_first: bool) -> Student {
    let listed = if family_is_listed_first {
        format!("{family}, {given}")
    } else {
        format!("{given} {family}")
    };
    Student { listed: as_written(&listed).listed, ..as_written(&natural_order(given, family)) }
}

/// Chinese, Japanese and Korean, the scripts of wide letters, put the family name first.
fn natural_order(given: &str, family: &str) -> String {
    let is_wide = |c: char| c.width() == Some(2) && !('Ａ'..='ｚ').contains(&c);
    if given.chars().chain(family.chars()).all(is_wide) {
        format!("{family} {given}")
    } else {
        format!("{given} {family}")
    }
}

/// Makes "Sam Lee" of "Lee, Sam", and leaves a suffix such as "Jr." at the end.
fn turn_round(listed: &str) -> String {
    let parts = listed.split([',', '，', '،']).map(str::trim);
    let mut parts: Vec<&str> = parts.filter(|part| part.contains(char::is_alphanumeric)).collect();
    let is_suffix = |part: &mut &str| is_among("Jr|Sr|II|III|IV", part.trim_end_matches('.'));
    let suffix = parts.pop_if(is_suffix).map(|suffix| format!(", {suffix}")).unwrap_or_default();
    match parts.split_last() {
        Some((given, family @ [_, ..])) => natural_order(given, &family.join(", ")) + &suffix,
        _ => parts.concat() + &suffix,
    }
}

/// An id as the school writes it, without the guards that keep spreadsheets from changing it.
fn id(row: &Row, column: Option<usize>) -> Option<String> {
    let text = row.text(column?);
    let id = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(&text);
    let id = id.trim_start_matches(['#', '\'']);
    // A script that took the column for numbers leaves 12.0 for 12.
    let id = id.strip_suffix(".0").filter(|whole| is_digits(whole)).unwrap_or(id);
    (id.contains(char::is_alphanumeric) && !is_among("n/a|null|none", id)).then(|| id.to_owned())
}
