//! What a client can send, whatever carried it, and the cleaning that every line gets.

use std::borrow::Cow;
use std::iter::Peekable;
use std::str::Chars;

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use crate::name::invisible::{is_invisible, is_joiner, joins};
use crate::protocol::{ErrorCode, Refusal};

const COMMAS: &str = "،٫٬、､﹐﹑՝߸፣᠂᠈၊꓾꘍";
const FULL_STOPS: &str = ".。｡﹒۔।։።᠃᠉။។།꓿꘎᙮";

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// Made by [`Input::line`], so it is safe to show on any terminal.
    Line(String),
    TooLong,
    NotUtf8,
    /// Ctrl-C in a telnet client.
    Interrupt,
    /// Ctrl-D on an empty line.
    Quit,
    /// A heartbeat or a telnet option, which the transport has answered by itself.
    Heartbeat,
    /// The client broke its protocol past recovery.
    Garbled,
}

impl Input {
    pub fn line(bytes: Vec<u8>) -> Self {
        String::from_utf8(bytes).map_or(Self::NotUtf8, |text| Self::Line(clean(text)))
    }

    /// The line without its surrounding spaces, or why there is none.
    pub fn text(&self, line_bytes: usize) -> Result<&str, Refusal> {
        match self {
            Self::Line(line) => Ok(line.trim()),
            Self::TooLong => {
                let message = format!("That line is too long: the most is {line_bytes} bytes.");
                Err(Refusal::new(ErrorCode::LineTooLong, message))
            }
            _ => {
                let message =
                    "That line was not UTF-8. Set your terminal to UTF-8, or use plain letters.";
                Err(Refusal::new(ErrorCode::NotUtf8, message))
            }
        }
    }
}

/// Applies Backspace, and drops whatever could move a cursor or reorder text.
pub fn clean(typed: String) -> String {
    if typed.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return typed;
    }
    let mut line = String::with_capacity(typed.len());
    let mut rest = typed.chars().peekable();
    while let Some(c) = rest.next() {
        match c {
            '\x08' | '\x7f' => drop(line.pop()),
            '\x1b' => skip_escape_sequence(&mut rest),
            _ if c.is_whitespace() => line.push(' '),
            _ if is_joiner(c) && joins(line.chars().next_back(), rest.peek().copied()) => {
                line.push(c)
            }
            _ if c.is_control() || is_invisible(c) => {}
            _ => line.push(c),
        }
    }
    line
}

fn skip_escape_sequence(rest: &mut Peekable<Chars<'_>>) {
    match rest.next_if(char::is_ascii_graphic) {
        // Parameters, then one final character.
        Some('[' | 'O') => {
            while rest.next_if(|c| matches!(c, ' '..='?')).is_some() {}
            rest.next_if(char::is_ascii_graphic);
        }
        // The choice of a character set.
        Some('!'..='/') => drop(rest.next_if(char::is_ascii_graphic)),
        // A string, such as a window title, up to its terminator.
        Some(']' | 'P' | 'X' | '^' | '_') => {
            while rest.next_if(|c| !matches!(c, '\x07' | '\x1b')).is_some() {}
        }
        _ => {}
    }
}

/// A move from any keyboard, as an English one would type it, without a final full stop.
pub fn normalise_move(line: &str) -> Cow<'_, str> {
    if line.is_ascii() {
        let line = line.trim();
        return line.strip_suffix('.').unwrap_or(line).trim_end().into();
    }
    let plain: String = line.trim().chars().map(plain_character).collect();
    plain.strip_suffix(|c| FULL_STOPS.contains(c)).unwrap_or(&plain).trim_end().to_owned().into()
}

/// A code in ASCII capitals, without spaces or dashes. What has no ASCII form becomes `?`.
pub fn normalise_code(text: &str) -> String {
    let kept = text.nfkc().map(plain_character).filter(|&c| c != '-' && !c.is_whitespace());
    kept.map(|c| if c.is_ascii() { c.to_ascii_uppercase() } else { '?' }).collect()
}

/// The ASCII form of a digit, comma, dash, space or full-width character. Others are unchanged.
fn plain_character(c: char) -> char {
    let is_digit = |c: &char| c.general_category() == GeneralCategory::DecimalNumber;
    match c {
        _ if c.is_ascii() => c,
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        // A Japanese keyboard's minus key types a long vowel sign.
        '−' | 'ー' | 'ｰ' => '-',
        _ if c.general_category() == GeneralCategory::DashPunctuation => '-',
        _ if c.is_whitespace() => ' ',
        _ if COMMAS.contains(c) => ',',
        // Unicode keeps every set of digits in a run of ten, from zero up.
        _ if is_digit(&c) => {
            char::from(b'0' + (('\0'..c).rev().take_while(is_digit).count() % 10) as u8)
        }
        _ => c,
    }
}

/// Reads a whole number, as a person types one.
pub fn number(text: &str) -> Option<usize> {
    normalise_move(text).parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_read_from_any_keyboard() {
        for (typed, plain) in [
            ("４\u{3000}４", "4 4"),
            ("٤،٩", "4,9"),
            ("۴ ۰۔", "4 0"),
            ("४, ७।", "4, 7"),
            ("（4，−4）。", "(4,-4)"),
            ("๓、𝟿", "3,9"),
            ("7. ", "7"),
            ("4.5", "4.5"),
        ] {
            assert_eq!(normalise_move(typed), plain);
        }
        assert!(matches!(normalise_move("4 4."), Cow::Borrowed("4 4")));
        assert_eq!(["１２．", "7..", "²"].map(number), [Some(12), None, None]);
    }

    #[test]
    fn codes_forgive_case_width_spaces_and_dashes() {
        for typed in ["PC 3Q", "pc-3q", "ｐｃー３ｑ", " p–c\u{a0}٣—Q"] {
            assert_eq!(normalise_code(typed), "PC3Q");
        }
        assert_eq!(normalise_code("pc3qé"), "PC3Q?");
    }

    #[test]
    fn only_visible_text_is_left() {
        for (typed, cleaned) in [
            ("a\x1b[2Jb", "ab"),
            ("\x1b[A\x1bOB4 4", "4 4"),
            ("\x1b]0;title\x07x", "x"),
            ("\x1b]0;title\x1b\\x", "x"),
            ("\x1b(0x", "x"),
            ("李明\x7f", "李"),
            ("\x08\x08a\tb", "a b"),
            ("a\u{202e}b\u{9b}\u{3164}\0", "ab"),
            ("a\u{2028}b", "a b"),
            ("a\u{200d}b\u{200c}", "ab"),
            ("\u{200c}ی\u{200c}ر\u{200c}", "ی\u{200c}ر"),
        ] {
            assert_eq!(clean(typed.to_owned()), cleaned, "{typed:?}");
        }
    }
}
