//! Random numbers, and the codes and keys that are made from them.

use std::fmt;

use rand::{RngExt, SeedableRng};
use subtle::ConstantTimeEq;

/// Named outright, because `StdRng` may change between releases and a seed must not.
pub type Dice = rand_chacha::ChaCha20Rng;

/// Repeatable with a seed. Without one, seeded by the operating system and fit for secrets.
pub fn dice(seed: Option<u64>) -> Dice {
    seed.map_or_else(rand::make_rng, Dice::seed_from_u64)
}

/// No vowels, so codes spell no words, and none of 0/O, 1/I/L, 2/Z, 5/S, 8/B or U/V.
const ALPHABET: &[u8] = b"CDFGHJKMNPQRTWXY3479";

pub fn code<const LENGTH: usize>(dice: &mut Dice) -> [u8; LENGTH] {
    std::array::from_fn(|_| ALPHABET[dice.random_range(..ALPHABET.len())])
}

/// A rejoin code or the teacher's key. Its `Debug` shows nothing, so it cannot slip into a log.
#[derive(Clone)]
pub struct Secret(Box<str>);

impl Secret {
    pub fn new(text: &str) -> Self {
        Self(text.into())
    }

    pub fn rejoin_code(dice: &mut Dice) -> Self {
        Self::new(&String::from_utf8_lossy(&code::<8>(dice)))
    }

    pub fn could_be_rejoin_code(word: &str) -> bool {
        word.len() == 8 && word.bytes().all(|byte| ALPHABET.contains(&byte.to_ascii_uppercase()))
    }

    /// Twenty characters of twenty: 86 bits.
    pub fn teacher_key(dice: &mut Dice) -> Self {
        let groups = [(); 4].map(|()| code::<5>(dice));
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
        let key = Secret::teacher_key(&mut dice(None));
        let characters = key.reveal().replace('-', "").len();
        assert!(characters as f64 * (ALPHABET.len() as f64).log2() >= 80.0);
        assert!(!Secret::teacher_key(&mut dice(None)).is(key.reveal()));
    }

    #[test]
    fn a_key_is_spotted_inside_a_line() {
        let key = Secret::new("open-sesame-123");
        assert!(key.is_within("say it is OPEN-sesame-123!"));
        assert!(!key.is_within("say open-sesame-12"));
        assert!(!key.is("open-sesame-1234"));
    }
}
