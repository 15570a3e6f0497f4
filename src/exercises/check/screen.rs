//! What a terminal shows of a program's output.

use anstream::adapter::strip_str;

use crate::text::invisible::is_invisible;

/// The output as a terminal shows it, with no colour, and nothing cleared.
pub fn visible(output: &str) -> String {
    if output.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
        return output.to_owned();
    }
    let mut shown: Vec<char> = Vec::new();
    let mut cursor = 0;
    for (index, piece) in output.split('\u{8}').enumerate() {
        // A backspace moves left, and what follows overwrites.
        if index > 0 && cursor > 0 && shown[cursor - 1] != '\n' {
            cursor -= 1;
        }
        for c in strip_str(piece).flat_map(str::chars) {
            if is_hidden(c) {
                continue;
            }
            if c == '\n' || cursor == shown.len() {
                shown.push(c);
                cursor = shown.len();
            } else {
                shown[cursor] = c;
                cursor += 1;
            }
        }
    }
    shown.into_iter().collect()
}

/// Whether a terminal shows nothing for this character.
pub fn is_hidden(c: char) -> bool {
    (c.is_control() && c != '\n' && c != '\t') || (!c.is_ascii() && is_invisible(c))
}
