//! What a client can send, whatever carried it, and the cleaning that every line gets.

pub mod keyboard;
pub mod spelling;
mod ssh_key;
pub mod when;

use std::iter::Peekable;
use std::str::Chars;

use self::keyboard::normalise_move;
pub use self::ssh_key::SshKey;
use crate::text::Window;
use crate::text::invisible::{is_invisible, is_joiner, joins};

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// Made by [`Input::line`], so it is safe to show on any terminal.
    Line(String),
    TooLong,
    NotUtf8,
    /// Ctrl-C in a telnet client.
    Interrupt,
    /// Telnet's "Are You There".
    AreYouThere,
    /// Ctrl-D on an empty line.
    Quit,
    /// A heartbeat or a telnet option, which the transport has answered by itself.
    Heartbeat,
    /// The terminal sends each key, and has this size. `None` means that it sends lines again.
    Window(Option<Window>),
    /// Tab was pressed, with this much of a line typed.
    Complete(String),
    /// An SSH client's first input: the key that it has proved, and its terminal.
    SshOpened {
        key: Option<SshKey>,
        window: Option<Window>,
    },
    /// The client broke its protocol past recovery.
    Garbled,
}

impl Input {
    pub fn line(bytes: Vec<u8>) -> Self {
        let is_plain = bytes.iter().all(|byte| matches!(byte, b' '..=b'~'));
        let text = if is_plain {
            String::from_utf8(bytes)
        } else {
            String::from_utf8(erase(bytes)).map(clean)
        };
        text.map_or(Self::NotUtf8, Self::Line)
    }
}

/// Applies Backspace and Ctrl-U. It works on bytes, since what was erased may not have been UTF-8.
fn erase(typed: Vec<u8>) -> Vec<u8> {
    let mut line = Vec::with_capacity(typed.len());
    for byte in typed {
        match byte {
            0x08 | 0x7f => line.truncate(line.len() - last_character_bytes(&line)),
            0x15 => line.clear(),
            _ => line.push(byte),
        }
    }
    line
}

/// How many bytes Backspace takes: a whole character, or one byte that is part of none.
fn last_character_bytes(line: &[u8]) -> usize {
    let Some(chunk) = line.utf8_chunks().last() else { return 0 };
    match chunk.valid().chars().next_back() {
        Some(c) if chunk.invalid().is_empty() => c.len_utf8(),
        _ => 1,
    }
}

/// Drops whatever could move a cursor or reorder text.
pub fn clean(typed: String) -> String {
    let mut line = String::new();
    let mut rest = typed.chars().peekable();
    while let Some(c) = rest.next() {
        match c {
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
        Some('!'..='/') => {
            rest.next_if(char::is_ascii_graphic);
        }
        // A string, such as a window title, up to its terminator.
        Some(']' | 'P' | 'X' | '^' | '_') => {
            while rest.next_if(|c| !matches!(c, '\x07' | '\x1b')).is_some() {}
        }
        _ => {}
    }
}

/// Reads a whole number, as a person types one.
pub fn number(text: &str) -> Option<usize> {
    normalise_move(text).parse().ok()
}

/// A move without any of these words before it, so that `dig at 5` is `5`.
pub fn after_words<'a>(line: &'a str, words: &[&str]) -> &'a str {
    let mut rest = line;
    while let Some((first, after)) = rest.split_once([' ', ':']) {
        let first = first.trim_start_matches('/');
        if !words.iter().any(|word| word.eq_ignore_ascii_case(first)) {
            break;
        }
        rest = after.trim_start();
    }
    rest
}

/// Reads the number of a player, a match or a homework, with or without a `#` before it.
pub fn id(text: &str) -> Option<i64> {
    number(text.trim_start_matches('#'))?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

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
            assert_eq!(Input::line(typed.into()), Input::Line(cleaned.into()), "{typed:?}");
        }
    }
}
