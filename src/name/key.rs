//! Which spellings count as the same name.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

use crate::text::invisible::is_joiner;

/// What keyboards and scripts offer for each sign. Keys use the first of each set.
pub(super) const APOSTROPHES: &str = "'‘’‛`´′ʻʼʹʾʿ׳՚＇";
pub(super) const HYPHENS: &str = "-‐‑–—־֊゠＝－";
pub(super) const MIDDLE_DOTS: &str = "·・･‧•";

/// What is left of a name without its case and look-alikes. Equal keys are the same name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NameKey(Box<str>);

impl NameKey {
    /// The database holds these keys, so a change here needs a migration that makes them again.
    pub fn of(name: &str) -> Self {
        let mut plain: Vec<char> = normalised(name, |text| text.nfkc().collect()).chars().collect();
        // No real name has a 0 or a 1 between two letters, so there it is posing as a letter.
        for at in 2..plain.len() {
            if let [before, digit @ ('0' | '1'), after] = plain[at - 2..=at]
                && before.is_ascii_alphabetic()
                && after.is_ascii_alphabetic()
            {
                plain[at - 1] = if digit == '0' { 'o' } else { 'l' };
            }
        }
        let words: Vec<String> = String::from_iter(plain).split(' ').map(fold).collect();
        Self(words.join(" ").into())
    }

    /// For finding someone: it ignores case, accents, spaces and punctuation. Two people may share
    /// one, and it is empty for text with no letter or digit.
    pub fn loose(text: &str) -> Self {
        Self(unaccented(text).replace(' ', "").into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Letters have different look-alikes in each case (Cyrillic В and B), so fold in both.
fn fold(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    // Greek ν passes for v among Latin letters, though its capital is N.
    let disguised = word.contains(|c: char| c.is_ascii_alphabetic()) && latin_look(word).is_ascii();
    let word = if disguised { latin_look(word) } else { word.to_owned() };
    let lower = word.to_lowercase();
    // The capital of Turkish i keeps its dot.
    let capitals = lower.replace("i\u{307}", "i").to_uppercase();
    latin_look(&latin_look(&capitals).to_lowercase())
}

/// Unicode's skeleton, except that no ASCII character stands for another.
fn latin_look(word: &str) -> String {
    let mut look = String::new();
    for c in word.nfd() {
        match c {
            _ if c.is_ascii() => look.push(c),
            // The Cyrillic palochka is a plain stroke in both cases.
            'Ӏ' | 'ӏ' => look.push('l'),
            _ => {
                // The skeleton writes every I as l, and every m as rn.
                let like = skeleton(c.encode_utf8(&mut [0; 4])).collect::<String>();
                let like = like.replace("rn", "m");
                look.push_str(if like == "l" && c.is_uppercase() { "I" } else { &like });
            }
        }
    }
    look
}

/// The text with plain signs, in a normal form. ASCII is in every one already.
fn normalised(text: &str, to_form: fn(&str) -> String) -> String {
    let plain: String = plain_signs(text).collect();
    if plain.is_ascii() { plain } else { to_form(&plain) }
}

/// This comes before normalisation, which would split ´ into a space and an accent.
fn plain_signs(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| !is_joiner(c)).map(|c| {
        let set = [APOSTROPHES, HYPHENS, MIDDLE_DOTS]
            .into_iter()
            .find(|set| !c.is_ascii_alphanumeric() && set.contains(c));
        set.and_then(|set| set.chars().next()).unwrap_or(c)
    })
}

/// Lower case without accents or apostrophes, and with a space for other punctuation.
pub fn unaccented(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let decomposed = normalised(text, |text| text.nfkd().collect());
    for c in decomposed.chars().flat_map(char::to_lowercase) {
        match c {
            // Only these marks are optional: accents, and Hebrew and Arabic pointing.
            '\'' | '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5c7}' | '\u{64b}'..='\u{65f}' => {}
            '\u{640}' | '\u{670}' => {}
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'þ' => plain.push_str("th"),
            _ => plain.push(match c {
                'ø' => 'o',
                'ł' => 'l',
                'đ' | 'ð' | 'ɗ' => 'd',
                'ħ' => 'h',
                'ı' => 'i',
                'ŋ' => 'n',
                'ŧ' => 't',
                'ə' | 'ɛ' => 'e',
                'ς' => 'σ',
                // Persian and Arabic keyboards have different codes for these letters.
                'ی' | 'ى' => 'ي',
                'ک' => 'ك',
                _ if c.is_alphanumeric() || is_combining_mark(c) => c,
                _ => ' ',
            }),
        }
    }
    plain
}
