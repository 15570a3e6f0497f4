//! Reading moves and codes from any keyboard.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

const COMMAS: &str = "،٫٬、､﹐﹑՝߸፣᠂᠈၊꓾꘍";
const FULL_STOPS: &str = ".。｡﹒۔।։።᠃᠉။។།꓿꘎᙮";

/// A move from any keyboard, as an English one would type it, without a final full stop.
pub fn normalise_move(line: &str) -> Cow<'_, str> {
    if line.is_ascii() && !line.contains('.') {
        return line.trim().into();
    }
    let plain: String = line.trim().chars().map(plain_character).collect();
    let unstopped = plain.strip_suffix(|c| FULL_STOPS.contains(c)).unwrap_or(&plain);
    unstopped.trim_end().to_owned().into()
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
            let digits_before = ('\0'..c).rev().take_while(is_digit).count();
            char::from(b'0' + (digits_before % 10) as u8)
        }
        _ => c,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::number;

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
        assert_eq!(normalise_move("4 4."), "4 4");
        assert_eq!(["１２．", "7..", "²"].map(number), [Some(12), None, None]);
    }

    #[test]
    fn codes_forgive_case_width_spaces_and_dashes() {
        for typed in ["PC 3Q", "pc-3q", "ｐｃー３ｑ", " p–c\u{a0}٣—Q"] {
            assert_eq!(normalise_code(typed), "PC3Q");
        }
        assert_eq!(normalise_code("pc3qé"), "PC3Q?");
    }
}
