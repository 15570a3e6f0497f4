//! CSV and its relatives, in any encoding.
//!
//! The `csv` crate does not say where a field is, which is needed to leave the others as they were.

use std::borrow::Cow;
use std::ops::Range;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::error::{Error, MAX_BYTES, MAX_COLUMNS};
use super::table::{self, CellKind, Field, NewValue, Row, Table};

pub const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

pub struct Text<'a> {
    bom: &'a [u8],
    body: &'a [u8],
    pub encoding: &'static Encoding,
    text: Cow<'a, str>,
}

impl<'a> Text<'a> {
    pub fn decode(bytes: &'a [u8]) -> Result<Self, Error> {
        let (encoding, bom) = Encoding::for_bom(bytes).unwrap_or_else(|| (detect(bytes), 0));
        let (bom, body) = bytes.split_at(bom);
        let text = encoding.decode_without_bom_handling_and_without_replacement(body);
        let text = text.ok_or(Error::Format("damaged, or in a mixture of encodings"))?;
        if text.len() > MAX_BYTES {
            return Err(Error::DecodesTooLarge);
        }
        let start = text.trim_start();
        // A stray NUL is cleaned out of its cell, but many of them mean that this is not text.
        if text.trim_end_matches('\0').matches('\0').count() > text.len() / 100 + 1
            || start.starts_with("%PDF")
        {
            Err(Error::Format("not text in a known encoding"))
        } else if start.starts_with(['<', '{']) || start.starts_with("[{") {
            Err(Error::Format("a web page or a document, not a table"))
        } else {
            Ok(Self { bom, body, encoding, text })
        }
    }

    /// Reads at most `limit` rows.
    pub fn table(&self, separator: char, limit: usize) -> Result<Table, Error> {
        let text = &self.text;
        let mut table = Table::default();
        let mut row = Row::new(1);
        let mut line = 1;
        let mut at = 0;
        while table.rows.len() < limit {
            let (value, length) = field(&text[at..], separator).ok_or(Error::OpenQuote(line))?;
            if row.width() == MAX_COLUMNS {
                return Err(Error::TooManyCells);
            }
            line += value.matches('\n').count().max(value.matches('\r').count());
            let span = at..at + length;
            row.push(Field { column: row.width(), text: &value, span, kind: CellKind::Plain });
            at += length;
            if !text[at..].starts_with(separator) {
                line += 1;
                table.push(std::mem::replace(&mut row, Row::new(line)))?;
            }
            if at == text.len() {
                break;
            }
            at += if text[at..].starts_with("\r\n") { 2 } else { 1 };
        }
        Ok(table)
    }

    /// The span that a new value replaces, and its new text, quoted as before. A short row is made
    /// long enough.
    fn edit(&self, separator: char, (row, column, value): NewValue<'_>) -> (Range<usize>, String) {
        let (last, end) = row.nearest(column).map_or((0, 0), |last| (last.column, last.span.end));
        let span = row.field(column).map_or(end..end, |field| field.span);
        let mut new = separator.to_string().repeat(column.saturating_sub(last));
        if self.text[span.clone()].starts_with('"') || value.contains([separator, '"', '\r', '\n'])
        {
            new += &format!("\"{}\"", value.replace('"', "\"\""));
        } else {
            new += value;
        }
        (span, new)
    }

    pub fn write(&self, separator: char, values: &[NewValue<'_>]) -> Result<Vec<u8>, Error> {
        let unfit = || Error::Format("in an encoding that cannot hold the result");
        // Some old encodings have two codes for one character, and would come back changed.
        if self.encode(&self.text).as_deref() != Some(self.body) {
            return Err(unfit());
        }
        let mut bytes = table::room_for_a_copy(self.body.len());
        bytes.extend_from_slice(self.bom);
        let mut add = |text: &str| {
            bytes.extend_from_slice(&self.encode(text).ok_or_else(unfit)?);
            Ok(())
        };
        let mut done = 0;
        for &value in values {
            let (span, new) = self.edit(separator, value);
            add(&self.text[done..span.start])?;
            add(&new)?;
            done = span.end;
        }
        add(&self.text[done..])?;
        Ok(bytes)
    }

    fn encode<'t>(&self, text: &'t str) -> Option<Cow<'t, [u8]>> {
        if self.encoding == UTF_16LE {
            Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect())
        } else if self.encoding == UTF_16BE {
            Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect())
        } else {
            let (bytes, _, is_lossy) = self.encoding.encode(text);
            (!is_lossy).then_some(bytes)
        }
    }
}

/// The encoding of a file that has no byte-order mark.
fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

/// The first field's value and its length in `rest`, or nothing if its quote is never closed.
fn field(rest: &str, separator: char) -> Option<(String, usize)> {
    let ends = [separator, '\r', '\n'];
    if let Some(inner) = rest.trim_start_matches(' ').strip_prefix('"') {
        let mut close = inner.find('"')?;
        while inner[close + 1..].starts_with('"') {
            close += 2 + inner[close + 2..].find('"')?;
        }
        let after = inner[close + 1..].trim_start_matches(' ');
        // Otherwise the quotes are part of the text, as around a nickname.
        if after.is_empty() || after.starts_with(ends) {
            return Some((inner[..close].replace("\"\"", "\""), rest.len() - after.len()));
        }
    }
    let length = rest.find(ends).unwrap_or(rest.len());
    Some((rest[..length].to_owned(), length))
}
