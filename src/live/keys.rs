//! Bytes from a terminal to keys.

use terminput::{Event, KeyCode, KeyEvent, KeyModifiers};
use tui_input::InputRequest;

const ESCAPE: u8 = 0x1b;
/// No key's sequence is longer than this.
const MAX_SEQUENCE: usize = 16;
/// Stands in the line for bytes that are not UTF-8.
pub const UNREADABLE: char = char::REPLACEMENT_CHARACTER;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Character(char),
    /// Any other key that only changes the line, or moves within it.
    Edit(InputRequest),
    /// Alt-B or Alt-F, which is also how Esc and then that letter reads.
    WordMove(InputRequest, char),
    /// Ctrl-W, to which only a space ends a word.
    CutWord,
    Arrow(Arrow),
    /// The line before in the history, even on a board.
    Earlier,
    Later,
    Enter,
    Tab,
    /// It is known only once another key follows it. See [`KeyParser::is_after_escape`].
    Escape,
    /// Ctrl-C.
    Cancel,
    /// Ctrl-D.
    EndOfInput,
    /// Ctrl-L.
    Redraw,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrow {
    Up,
    Down,
    Left,
    Right,
}

/// It takes one byte at a time, so the way that input is split into packets cannot matter.
#[derive(Default)]
pub struct KeyParser {
    sequence: Vec<u8>,
    after_return: bool,
}

impl KeyParser {
    /// Adds the keys that this byte completes to `keys`.
    pub fn push(&mut self, byte: u8, keys: &mut impl Extend<Key>) {
        // Enter is CR, LF, CR LF or CR NUL.
        let after_return = std::mem::replace(&mut self.after_return, byte == b'\r');
        if after_return && byte == b'\n' {
            return;
        }
        if self.is_interrupted_by(byte) {
            keys.extend(match self.sequence[..] {
                [ESCAPE] => Some(Key::Escape),
                [ESCAPE, ..] => None,
                _ => Some(Key::Character(UNREADABLE)),
            });
            self.sequence.clear();
        }
        self.sequence.push(byte);
        let key = match self.sequence[..] {
            [ESCAPE] => return,
            // That was Esc and then a word, and not one of the keys that begin like this.
            [ESCAPE, b'O', second @ b'a'..=b'z'] => {
                keys.extend([Key::Character('O')]);
                Some(Key::Character(second.into()))
            }
            // No mouse or paste mode is ever switched on, and the library can panic on a mouse.
            [ESCAPE, b'[', .., b'M' | b'm'] | [ESCAPE, b'[', b'2', b'0', b'0', b'~'] => None,
            _ => match Event::parse_from(&self.sequence) {
                Ok(None) if self.sequence.len() < MAX_SEQUENCE => return,
                Ok(Some(Event::Key(event))) => meaning(event),
                Err(_) if self.sequence[0] != ESCAPE => Some(Key::Character(UNREADABLE)),
                _ => None,
            },
        };
        self.sequence.clear();
        keys.extend(key);
    }

    /// Whether the last byte was Esc, or else began another key's sequence.
    pub fn is_after_escape(&self) -> bool {
        self.sequence == [ESCAPE]
    }

    /// Whether this byte cannot be part of the sequence that is open, and so starts another key.
    fn is_interrupted_by(&self, byte: u8) -> bool {
        match self.sequence.first() {
            None => false,
            Some(&ESCAPE) => !(b' '..=0x7f).contains(&byte),
            Some(_) => !(0x80..0xc0).contains(&byte),
        }
    }
}

fn meaning(event: KeyEvent) -> Option<Key> {
    let control = event.modifiers.contains(KeyModifiers::CTRL);
    let alt = event.modifiers.contains(KeyModifiers::ALT);
    let by_word = control || alt;
    let edit = match event.code {
        KeyCode::Char(letter) if control => return with_control(letter),
        KeyCode::Left if by_word => InputRequest::GoToPrevWord,
        KeyCode::Right if by_word => InputRequest::GoToNextWord,
        KeyCode::Backspace if by_word => InputRequest::DeletePrevWord,
        KeyCode::Backspace => InputRequest::DeletePrevChar,
        KeyCode::Delete => InputRequest::DeleteNextChar,
        KeyCode::Home => InputRequest::GoToStart,
        KeyCode::End => InputRequest::GoToEnd,
        KeyCode::Char('b') if alt => return Some(Key::WordMove(InputRequest::GoToPrevWord, 'b')),
        KeyCode::Char('f') if alt => return Some(Key::WordMove(InputRequest::GoToNextWord, 'f')),
        // Esc and then any other letter reads as that letter with Alt, and must not lose it.
        KeyCode::Char(character) => return Some(Key::Character(character)),
        KeyCode::Up => return Some(Key::Arrow(Arrow::Up)),
        KeyCode::Down => return Some(Key::Arrow(Arrow::Down)),
        KeyCode::Left => return Some(Key::Arrow(Arrow::Left)),
        KeyCode::Right => return Some(Key::Arrow(Arrow::Right)),
        KeyCode::Enter => return Some(Key::Enter),
        KeyCode::Tab => return Some(Key::Tab),
        _ => return None,
    };
    Some(Key::Edit(edit))
}

/// The keys of a Unix shell.
fn with_control(letter: char) -> Option<Key> {
    Some(match letter {
        'a' => Key::Edit(InputRequest::GoToStart),
        'b' => Key::Edit(InputRequest::GoToPrevChar),
        'c' => Key::Cancel,
        'd' => Key::EndOfInput,
        'e' => Key::Edit(InputRequest::GoToEnd),
        'f' => Key::Edit(InputRequest::GoToNextChar),
        'h' => Key::Edit(InputRequest::DeletePrevChar),
        'j' => Key::Enter,
        'k' => Key::Edit(InputRequest::DeleteTillEnd),
        'l' => Key::Redraw,
        'n' => Key::Later,
        'p' => Key::Earlier,
        'u' => Key::Edit(InputRequest::DeleteFromStart),
        'w' => Key::CutWord,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(bytes: &[u8]) -> Vec<Key> {
        let mut parser = KeyParser::default();
        let mut keys = Vec::new();
        for &byte in bytes {
            parser.push(byte, &mut keys);
        }
        keys
    }

    #[test]
    fn every_terminals_enter_is_one_key() {
        for enter in [&b"\r"[..], b"\n", b"\r\n", b"\r\0"] {
            assert_eq!(keys(&[enter, enter].concat()), [Key::Enter; 2], "{enter:?}");
        }
    }

    #[test]
    fn a_broken_sequence_never_takes_the_next_key_with_it() {
        let unreadable = Key::Character(UNREADABLE);
        assert_eq!(
            keys(b"\xc3a\xe6\x9d\r"),
            [unreadable, Key::Character('a'), unreadable, Key::Enter]
        );
        assert_eq!(keys(b"\x1bs\x1bOk"), ['s', 'O', 'k'].map(Key::Character));
        assert_eq!(keys(b"\x1b\r\x1b[1\x03"), [Key::Escape, Key::Enter, Key::Cancel]);
        assert_eq!(
            keys("\x1b\x1b[A\x1b李".as_bytes()),
            [Key::Escape, Key::Arrow(Arrow::Up), Key::Escape, Key::Character('李')]
        );
        assert_eq!(keys(b"\x1b[32;0;0M\x1b[<0;0;0m\x1b[200~a\x1b[201~"), [Key::Character('a')]);
    }
}
