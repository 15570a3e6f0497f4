//! Rejoin codes, the teacher's key, and the projector's token.

use std::fmt;

use hmac::{Hmac, KeyInit, Mac};
use rand::RngExt;
use sha2::Sha256;
use subtle::{Choice, ConstantTimeEq};

use crate::input::keyboard::normalise_code;
use crate::rng::Rng;

/// The characters of a generated key.
const KEY_ALPHABET: &[u8] = b"CDFGHJKMNPQRTWXY3479";
const KEY_LENGTH: usize = 20;
const CODE_LENGTH: usize = 12;
const CODE_GROUP: usize = 4;
/// The length of the codes in databases up to format 3, which may still be on students' slips.
const SHORT_CODE_LENGTH: usize = 8;
/// These have no vowel, no digit that is read as one, and no two characters that look alike.
const CODE_LETTERS: &[u8] = b"CDHJKMPQRTVX";
const CODE_DIGITS: &[u8] = b"256789";
/// 80 bits, in few enough hex digits that the projector's link fits a line of a terminal.
const VIEW_TOKEN_BYTES: usize = 10;

/// A room's or a player's code. It cannot spell a word: it never has three letters in a row, or one
/// character twice in a row. It starts with a letter, so that no spreadsheet takes it for a number.
pub fn code<const LENGTH: usize>(rng: &mut Rng) -> [u8; LENGTH] {
    let alphabet = [CODE_LETTERS, CODE_DIGITS].concat();
    loop {
        let code = std::array::from_fn(|_| alphabet[rng.random_range(..alphabet.len())]);
        if is_code(&code) {
            return code;
        }
    }
}

/// Whether [`code`] could have made this.
pub fn is_code(code: &[u8]) -> bool {
    code.iter().all(|byte| CODE_LETTERS.contains(byte) || CODE_DIGITS.contains(byte))
        && code.first().is_some_and(u8::is_ascii_alphabetic)
        && !code.windows(2).any(|pair| pair[0] == pair[1])
        && !code.windows(3).any(|three| three.iter().all(u8::is_ascii_alphabetic))
}

/// Whether text holds anything that is shaped like a generated key, however it is spaced. It never
/// looks at the real key, so its answer says nothing about that.
pub fn holds_key_shape(text: &str) -> bool {
    holds_key_characters(text, KEY_LENGTH)
}

/// As [`holds_key_shape`], for a key that is still being typed.
pub fn holds_half_a_key(text: &str) -> bool {
    holds_key_characters(text, KEY_LENGTH / 2)
}

fn holds_key_characters(text: &str, length: usize) -> bool {
    if text.len() < length {
        return false;
    }
    let characters: Vec<u8> =
        normalise_code(text).bytes().filter(u8::is_ascii_alphanumeric).collect();
    characters.windows(length).any(|window| {
        // A few letters repeated, as from a stuck keyboard, are not a key.
        let distinct = KEY_ALPHABET.iter().filter(|byte| window.contains(byte)).count();
        window.iter().all(|byte| KEY_ALPHABET.contains(byte)) && distinct > 4
    })
}

/// Whether text holds anything that is shaped like a rejoin code, in any case, width or spacing.
/// It never looks at a real code, so its answer says nothing about those.
pub fn holds_code_shape(text: &str) -> bool {
    let words: Vec<String> = text.split(|c: char| !c.is_alphanumeric()).map(as_code).collect();
    let mut runs = (1..=CODE_LENGTH).flat_map(|length| words.windows(length));
    if runs.any(could_be_code) {
        return true;
    }
    // A code that has lost a character, or is joined to a name, still gives too much away. Asking
    // for a letter after a digit lets through names that end in a number.
    words.concat().as_bytes().windows(SHORT_CODE_LENGTH - 1).any(|part| {
        let is_mixed = |pair: &[u8]| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic();
        is_code(part) && part.windows(2).any(is_mixed)
    })
}

/// A word in ASCII capitals, with letters of other alphabets as the Latin ones that they look like.
fn as_code(word: &str) -> String {
    let mut latin = String::new();
    for c in word.to_uppercase().chars() {
        if c.is_alphabetic() && !c.is_ascii() {
            latin.extend(unicode_security::skeleton(&c.to_string()));
        } else {
            latin.push(c);
        }
    }
    normalise_code(&latin)
}

/// Whether these words together make a rejoin code, or most of one.
fn could_be_code(words: &[String]) -> bool {
    let code = words.concat().into_bytes();
    (SHORT_CODE_LENGTH..=CODE_LENGTH).contains(&code.len()) && is_code(&code)
}

/// A rejoin code, a key or a token. Its `Debug` shows nothing, so it cannot slip into a log.
#[derive(Clone)]
pub struct Secret(Box<str>);

impl Secret {
    pub fn new(text: &str) -> Self {
        Self(text.into())
    }

    /// Twelve characters in groups, such as `PC2Q-7H9K-D5M8`.
    pub fn rejoin_code(rng: &mut Rng) -> Self {
        let code = code::<CODE_LENGTH>(rng);
        let groups: Vec<_> = code.chunks(CODE_GROUP).map(String::from_utf8_lossy).collect();
        Self::new(&groups.join("-"))
    }

    /// Twenty characters of twenty: 86 bits.
    pub fn teacher_key(rng: &mut Rng) -> Self {
        let mut key = String::new();
        for index in 0..KEY_LENGTH {
            if index > 0 && index % 5 == 0 {
                key.push('-');
            }
            key.push(char::from(KEY_ALPHABET[rng.random_range(..KEY_ALPHABET.len())]));
        }
        Self::new(&key.to_lowercase())
    }

    /// The token that lets a projector show names, for a server with this key.
    ///
    /// `salt` is the database's generated key, whether or not that is in use. Without it, anyone
    /// who saw the token could try guesses at a key that the teacher had chosen.
    pub fn view_token(&self, salt: &Self) -> Self {
        let digest = salt.digest(&format!("projector {}", self.0)).finalize().into_bytes();
        let digits = digest.iter().take(VIEW_TOKEN_BYTES).map(|byte| format!("{byte:02x}"));
        Self::new(&digits.collect::<String>())
    }

    /// An HMAC of `text`, made with this secret.
    pub fn digest(&self, text: &str) -> Hmac<Sha256> {
        let mac = Hmac::new_from_slice(self.0.as_bytes()).expect("a key may have any length");
        Mac::chain_update(mac, text)
    }

    /// Compares in constant time.
    pub fn is(&self, typed: &str) -> bool {
        self.0.as_bytes().ct_eq(typed.as_bytes()).into()
    }

    /// Whether `typed` is this key. A generated one forgives case, width, spaces and dashes.
    pub fn is_key(&self, typed: &str) -> bool {
        self.is(typed) || (self.is_generated_key() && self.is_code(typed))
    }

    /// Whether `typed` is this code, whatever its case, width, spaces and dashes.
    pub fn is_code(&self, typed: &str) -> bool {
        Self::new(&normalise_code(&self.0)).is(&normalise_code(typed))
    }

    /// Whether it is a rejoin code from a database of format 3 or earlier.
    pub fn is_short_code(&self) -> bool {
        self.0.len() <= SHORT_CODE_LENGTH
    }

    pub fn is_generated_key(&self) -> bool {
        normalise_code(&self.0).len() == KEY_LENGTH && holds_key_shape(&self.0)
    }

    /// Whether the secret is anywhere in `line`, in any letter case. Its time depends on lengths
    /// alone.
    pub fn is_within(&self, line: &str) -> bool {
        let secret = self.0.to_ascii_lowercase();
        let line = line.to_ascii_lowercase();
        let mut found = Choice::from(0);
        for window in line.as_bytes().windows(secret.len()) {
            found |= window.ct_eq(secret.as_bytes());
        }
        found.into()
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_generated_key_has_at_least_80_bits() {
        let key = Secret::teacher_key(&mut crate::rng::new(None));
        let characters = key.reveal().replace('-', "").len();
        assert!(characters as f64 * (KEY_ALPHABET.len() as f64).log2() >= 80.0);
        assert!(!Secret::teacher_key(&mut crate::rng::new(None)).is(key.reveal()));
    }

    #[test]
    fn codes_spell_nothing_and_are_many() {
        let mut rng = crate::rng::new(Some(1));
        for _ in 0..20_000 {
            let code = Secret::rejoin_code(&mut rng);
            assert!(code.reveal().split('-').map(str::len).eq([4; 3]));
            let plain = code.reveal().replace('-', "");
            assert!(code.is_code(&plain.to_lowercase()) && !code.is_code(&plain[..11]));
            let runs = plain.split(|c: char| c.is_ascii_digit());
            assert!(runs.map(str::len).max() <= Some(2));
            assert!(!plain.contains(['0', '1', '3', '4', 'Y']));
        }
        assert!(!is_code(b"KKK7") && !is_code(b"F4GJ"));

        // The share of all strings that are codes gives their number, which the manual states.
        let alphabet = [CODE_LETTERS, CODE_DIGITS].concat();
        let mut draw = || [(); CODE_LENGTH].map(|()| alphabet[rng.random_range(..alphabet.len())]);
        let share = (0..100_000).filter(|_| is_code(&draw())).count() as f64 / 100_000.0;
        assert!(share * (alphabet.len() as f64).powi(12) > 3e13, "{share}");
    }

    #[test]
    fn the_shape_of_a_code_is_spotted_however_it_is_spelled() {
        let mut rng = crate::rng::new(Some(1));
        for _ in 0..500 {
            let code = Secret::rejoin_code(&mut rng).reveal().replace('-', "").to_lowercase();
            for gap in ["", " ", "-", " – ", "_", ".", "/"] {
                let (start, end) = code.split_at(rng.random_range(1..CODE_LENGTH));
                let typed = format!("Ada {start}{gap}{end}");
                assert!(holds_code_shape(&typed), "{typed}");
            }
        }
        let odd = ["P C 2 Q 7 H 9 K", "ｐｃ２ｑー７ｈ９ｋ", "рс2х-7н9к", "AdaPC2Q7H9K", "PC2Q-7H9"];
        for typed in odd {
            assert!(holds_code_shape(typed), "{typed}");
        }
    }

    #[test]
    fn real_names_are_not_taken_for_codes() {
        for name in [
            "Ty Wynn Jr",
            "Mr TJ Wynn",
            "Gwyn Wynn",
            "Tracey Smith",
            "Mark 256789",
            "Jack 2 Chen 7B",
            "R2-D2",
            "Krzysztof Brzęczyszczykiewicz",
            "Nguyễn Thị Hằng",
            "Христина Смирнова",
            "Vlk Krk 27",
        ] {
            assert!(!holds_code_shape(name), "{name}");
        }
    }

    #[test]
    fn the_shape_of_a_key_is_spotted_however_it_is_pasted() {
        let key = Secret::teacher_key(&mut crate::rng::new(Some(1)));
        for gap in ["-", "", " ", "_"] {
            assert!(holds_key_shape(&format!("it is {}!", key.reveal().replace('-', gap))));
        }
        for chat in [
            "my rhythm's crypt myths, why",
            &"x".repeat(400),
            &"hm ".repeat(40),
            "3479 3479 3479 3479 3479",
        ] {
            assert!(!holds_key_shape(chat), "{chat}");
        }
    }

    #[test]
    fn a_view_token_depends_on_the_key_and_on_the_database() {
        let token = |key, salt| Secret::new(key).view_token(&Secret::new(salt)).reveal().to_owned();
        let first = token("open-sesame-123", "one");
        assert_eq!(first.len(), 20);
        assert_eq!(first, token("open-sesame-123", "one"));
        assert_ne!(first, token("open-sesame-124", "one"));
        assert_ne!(first, token("open-sesame-123", "two"));
    }

    #[test]
    fn a_key_is_spotted_inside_a_line() {
        let key = Secret::new("open-sesame-123");
        assert!(key.is_within("say it is OPEN-sesame-123!"));
        assert!(!key.is_within("say open-sesame-12"));
        assert!(!key.is("open-sesame-1234"));
    }
}
