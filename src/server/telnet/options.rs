//! Offering a real telnet client a live screen. Every other option is declined.
//!
//! The client is asked for its terminal's type and size. If it gives both, the server takes over
//! the echo. No answer is ever waited for.

use crate::live;
use crate::text::Window;

pub const SUBNEGOTIATION_END: u8 = 240;
pub const SUBNEGOTIATION: u8 = 250;
pub const WILL: u8 = 251;
pub const WONT: u8 = 252;
pub const DO: u8 = 253;
pub const DONT: u8 = 254;
/// "Interpret as command": the byte that opens each of telnet's commands.
pub const IAC: u8 = 255;

/// Without it, telnet takes one byte of many a Chinese character for its escape key.
const BINARY: u8 = 0;
const ECHO: u8 = 1;
const SUPPRESS_GO_AHEAD: u8 = 3;
pub const TIMING_MARK: u8 = 6;
const TERMINAL_TYPE: u8 = 24;
const WINDOW_SIZE: u8 = 31;

/// A netcat that ends its lines with CR LF prints the questions, so spaces then wipe them.
pub const QUESTIONS: &[u8] = b"\xff\xfd\x18\xff\xfd\x1f\r      \r";
const SEND_TYPE: &[u8] = &[IAC, SUBNEGOTIATION, TERMINAL_TYPE, 1, IAC, SUBNEGOTIATION_END];
pub const START_KEYS: &[u8] = &[IAC, WILL, ECHO, IAC, WILL, SUPPRESS_GO_AHEAD, IAC, DO, BINARY];
pub const STOP_KEYS: &[u8] = &[IAC, WONT, ECHO, IAC, WONT, SUPPRESS_GO_AHEAD, IAC, DONT, BINARY];

/// A terminal's type has at most 40 characters.
const MAX_KEPT_BYTES: usize = 42;

/// What a client's answer calls for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Send(&'static [u8]),
    /// The terminal can be live, and now has this size.
    Live(Window),
    /// The client will not let the server echo after all.
    Plain,
}

/// What has come of the [`QUESTIONS`] so far.
#[derive(Default)]
pub struct Negotiation {
    has_asked_type: bool,
    is_suitable: bool,
    window: Option<Window>,
    /// The start of the subnegotiation that is being read.
    kept: Vec<u8>,
}

impl Negotiation {
    /// Whether the client sends each key as it is typed.
    pub fn is_live(&self) -> bool {
        self.is_suitable && self.window.is_some()
    }

    /// Whether this agrees to something that the server asked for, and so must not be declined.
    pub fn is_agreement(&self, verb: u8, option: u8) -> bool {
        match (verb, option) {
            (WILL, TERMINAL_TYPE | WINDOW_SIZE) => true,
            (DO, ECHO | SUPPRESS_GO_AHEAD) | (WILL, BINARY) => self.is_live(),
            _ => false,
        }
    }

    pub fn take_option(&mut self, verb: u8, option: u8) -> Option<Outcome> {
        match (verb, option) {
            (WILL, TERMINAL_TYPE) if !self.has_asked_type => {
                self.has_asked_type = true;
                Some(Outcome::Send(SEND_TYPE))
            }
            (DONT, ECHO) if self.is_live() => {
                self.is_suitable = false;
                Some(Outcome::Plain)
            }
            _ => None,
        }
    }

    pub fn take_subnegotiation_byte(&mut self, byte: u8) {
        if self.kept.len() < MAX_KEPT_BYTES {
            self.kept.push(byte);
        }
    }

    pub fn end_subnegotiation(&mut self) -> Option<Outcome> {
        match std::mem::take(&mut self.kept)[..] {
            [TERMINAL_TYPE, 0, ref name @ ..] if !self.is_live() => {
                self.is_suitable = live::suits(&String::from_utf8_lossy(name));
            }
            [WINDOW_SIZE, columns_high, columns_low, rows_high, rows_low] => {
                let columns = u16::from_be_bytes([columns_high, columns_low]);
                let rows = u16::from_be_bytes([rows_high, rows_low]);
                self.window = Some(Window::new(columns.into(), rows.into())?);
            }
            _ => return None,
        }
        self.window.filter(|_| self.is_suitable).map(Outcome::Live)
    }
}
