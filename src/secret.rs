//! Rejoin codes and the teacher's key.

use std::fmt;

use rand::RngExt;
use subtle::ConstantTimeEq;

use crate::rng::Rng;

/// No vowels, so codes spell no words, and none of 0/O, 1/I/L, 2/Z, 5/S, 8/B or U/V.
const ALPHABET: &[u8] = b"CDFGHJKMNPQRTWXY3479";

pub fn code<const LENGTH: usize>(rng: &mut Rng) -> [u8; LENGTH] {
    std::array::from_fn(|_| ALPHABET[rng.random_range(..ALPHABET.len())])
}

/// A rejoin code or the teacher's key. Its `Debug` shows nothing, so it cannot slip into a log.
#[derive(Clone)]
pub struct Secret(Box<str>);

impl Secret {
    pub fn new(text: &str) -> Self {
        Self(text.into())
    }

    pub fn rejoin_code(rng: &mut Rng) -> Self {
        Self::new(&String::from_utf8_lossy(&code::<8>(rng)))
    }

    pub fn could_be_rejoin_code(word: &str) -> bool {
        word.len() == 8 && word.bytes().all(|byte| ALPHABET.contains(&byte.to_ascii_uppercase()))
    }

    /// Twenty characters of twenty: 86 bits.
    pub fn teacher_key(rng: &mut Rng) -> Self {
        let groups = [(); 4].map(|()| code::<5>(rng));
        Self::new(&String::from_utf8_lossy(&groups.join(&b'-')).to_lowercase())
    }

    /// Compares in constant time.
    pub fn is(&self, typed: &str) -> bool {
        self.0.as_bytes().ct_eq(typed.as_bytes()).into()
    }

    /// Whether the secret is anywhere in `line`, in any letter case. Its time depends on lengths
    /// alone.
    pub fn is_within(&self, line: &str) -> bool {
        let differs = |window: &[u8]| {
            let pairs = window.iter().zip(self.0.bytes());
            pairs.fold(0, |bits, (a, b)| bits | (a.to_ascii_lowercase() ^ b.to_ascii_lowercase()))
        };
        let windows = line.as_bytes().windows(self.0.len());
        windows.fold(false, |found, window| found | bool::from(differs(window).ct_eq(&0)))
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
        assert!(characters as f64 * (ALPHABET.len() as f64).log2() >= 80.0);
        assert!(!Secret::teacher_key(&mut crate::rng::new(None)).is(key.reveal()));
    }

    #[test]
    fn a_key_is_spotted_inside_a_line() {
        let key = Secret::new("open-sesame-123");
        assert!(key.is_within("say it is OPEN-sesame-123!"));
        assert!(!key.is_within("say open-sesame-12"));
        assert!(!key.is("open-sesame-1234"));
    }
}
