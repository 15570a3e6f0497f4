//! Bytes to lines and back, for telnet, netcat and everything between.
//!
//! The decoder takes one byte at a time and keeps its own state, so the way that input is split
//! into packets cannot matter, and the read buffer is always left empty.

use std::io;

use bytes::{Buf, BytesMut};
use tokio_util::codec::{Decoder, Encoder};

use super::options::{
    DO, DONT, IAC, Negotiation, Outcome, SUBNEGOTIATION, SUBNEGOTIATION_END, TIMING_MARK, WILL,
    WONT,
};
use crate::input::Input;
use crate::protocol::Output;

const END_OF_FILE: u8 = 236;
const SUSPEND: u8 = 237;
const BREAK: u8 = 243;
const INTERRUPT: u8 = 244;
const ARE_YOU_THERE: u8 = 246;
const ERASE_CHARACTER: u8 = 247;
const ERASE_LINE: u8 = 248;

const CTRL_C: u8 = 3;
const CTRL_D: u8 = 4;
const BACKSPACE: u8 = 8;
const CTRL_U: u8 = 21;

const MAX_SUBNEGOTIATION: usize = 4096;
/// Every idle connection holds a buffer of this size, and any move fits in it.
pub const READ_BYTES: usize = 32;
/// The rest of a line that is too long is dropped in larger pieces, so that a flood is cheap.
const DISCARD_BYTES: usize = 4096;

#[derive(Debug, PartialEq)]
pub enum Event {
    Input(Input),
    /// One byte of a key, from a client that sends each as it is typed.
    Key(u8),
    Negotiated(Outcome),
    /// The client asked for an option, and must be sent this.
    Decline(Decline),
    /// An interrupt, after which telnet throws output away until its timing mark is answered.
    Interrupt,
    /// The first line was a browser's request.
    Http,
    /// The first line was an SSH client's version.
    Ssh,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decline(pub [u8; 3]);

impl Decline {
    pub const TIMING_MARK: Self = Self([IAC, WONT, TIMING_MARK]);
}

#[derive(Clone, Copy)]
enum Telnet {
    Text,
    Command,
    /// After this verb, waiting for its option.
    Option(u8),
    Subnegotiation {
        length: usize,
        after_iac: bool,
    },
}

/// What may still follow the last line's end without being a new line.
#[derive(Clone, Copy)]
enum Swallow {
    Nothing,
    NulOrLf,
    Lf,
}

pub struct Codec {
    telnet: Telnet,
    swallow: Swallow,
    line: Vec<u8>,
    line_bytes: usize,
    /// The line was too long and has had its answer, so the rest of it is dropped.
    overflowed: bool,
    is_first_line: bool,
    /// The bytes can hold telnet's commands.
    has_commands: bool,
    /// The client has sent a command or ended a line with CR, which netcat does not.
    seems_telnet: bool,
    negotiation: Option<Box<Negotiation>>,
}

impl Codec {
    pub fn new(line_bytes: usize) -> Self {
        Self {
            telnet: Telnet::Text,
            swallow: Swallow::Nothing,
            line: Vec::new(),
            line_bytes,
            overflowed: false,
            is_first_line: true,
            has_commands: true,
            seems_telnet: false,
            negotiation: None,
        }
    }

    /// For lines that another protocol carries. Its only event is [`Event::Input`].
    pub fn for_text_alone(line_bytes: usize) -> Self {
        Self { has_commands: false, is_first_line: false, ..Self::new(line_bytes) }
    }

    /// Says whether the client should be sent the questions now. That is true at most once.
    pub fn begin_negotiation(&mut self) -> bool {
        let is_due = self.seems_telnet && !self.is_first_line && self.negotiation.is_none();
        if is_due {
            self.negotiation = Some(Box::default());
        }
        is_due
    }

    /// What was typed of a line before the client began to send keys.
    pub fn take_partial_line(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.line)
    }

    fn is_live(&self) -> bool {
        self.negotiation.as_ref().is_some_and(|negotiation| negotiation.is_live())
    }

    fn take(&mut self, byte: u8) -> Option<Event> {
        match (std::mem::replace(&mut self.telnet, Telnet::Text), byte) {
            (Telnet::Text, IAC) if self.has_commands => {
                self.seems_telnet = true;
                self.telnet = Telnet::Command;
            }
            (Telnet::Text, _) | (Telnet::Command, IAC) => return self.take_text(byte),
            (Telnet::Command, WILL..=DONT) => self.telnet = Telnet::Option(byte),
            (Telnet::Command, SUBNEGOTIATION) => {
                self.telnet = Telnet::Subnegotiation { length: 0, after_iac: false };
            }
            (Telnet::Command, INTERRUPT | SUSPEND | BREAK) if self.is_live() => {
                return Some(Event::Key(CTRL_C));
            }
            (Telnet::Command, INTERRUPT | SUSPEND | BREAK) => {
                self.drop_line();
                return Some(Event::Interrupt);
            }
            (Telnet::Command, END_OF_FILE) if self.line.is_empty() => {
                return Some(Event::Input(Input::Quit));
            }
            (Telnet::Command, END_OF_FILE) => {
                // Piped input that lacked its last line end: answer that, and then see this again.
                self.telnet = Telnet::Command;
                return self.end_line();
            }
            (Telnet::Command, ARE_YOU_THERE) => return Some(Event::Input(Input::AreYouThere)),
            (Telnet::Command, ERASE_CHARACTER) => return self.take_text(BACKSPACE),
            (Telnet::Command, ERASE_LINE) => return self.take_text(CTRL_U),
            (Telnet::Command, _) => {}
            (Telnet::Option(verb), _) => return self.take_option(verb, byte),
            (Telnet::Subnegotiation { after_iac: true, .. }, SUBNEGOTIATION_END) => {
                return self.negotiation.as_mut()?.end_subnegotiation().map(Event::Negotiated);
            }
            (Telnet::Subnegotiation { length: MAX_SUBNEGOTIATION, .. }, _) => {
                return Some(Event::Input(Input::Garbled));
            }
            (Telnet::Subnegotiation { length, after_iac }, _) => {
                let after_iac = byte == IAC && !after_iac;
                self.telnet = Telnet::Subnegotiation { length: length + 1, after_iac };
                if !after_iac {
                    self.negotiation.as_mut()?.take_subnegotiation_byte(byte);
                }
            }
        }
        None
    }

    fn take_option(&mut self, verb: u8, option: u8) -> Option<Event> {
        if let Some(negotiation) = &mut self.negotiation
            && (negotiation.is_agreement(verb, option) || verb == DONT)
        {
            return negotiation.take_option(verb, option).map(Event::Negotiated);
        }
        match verb {
            DO => Some(Event::Decline(Decline([IAC, WONT, option]))),
            WILL => Some(Event::Decline(Decline([IAC, DONT, option]))),
            // A refusal is never answered, or two refusers would go on for ever.
            _ => None,
        }
    }

    fn take_text(&mut self, byte: u8) -> Option<Event> {
        match (std::mem::replace(&mut self.swallow, Swallow::Nothing), byte) {
            (Swallow::NulOrLf, 0) => self.swallow = Swallow::Lf,
            (Swallow::NulOrLf | Swallow::Lf, b'\n') => {}
            _ if self.is_live() => return Some(Event::Key(byte)),
            (_, b'\n') => return self.end_line(),
            (_, b'\r') => {
                self.seems_telnet = true;
                self.swallow = Swallow::NulOrLf;
                return self.end_line();
            }
            (_, CTRL_C) => {
                self.drop_line();
                return Some(Event::Input(Input::Interrupt));
            }
            _ if self.overflowed => {}
            (_, CTRL_D) if self.line.is_empty() => return Some(Event::Input(Input::Quit)),
            _ if self.line.len() == self.line_bytes => {
                let event = self.finish(|_| Input::TooLong);
                self.overflowed = true;
                return Some(event);
            }
            _ => self.line.push(byte),
        }
        None
    }

    fn end_line(&mut self) -> Option<Event> {
        if self.overflowed {
            self.overflowed = false;
            return None;
        }
        Some(self.finish(Input::line))
    }

    fn finish(&mut self, read: impl FnOnce(Vec<u8>) -> Input) -> Event {
        let line = std::mem::take(&mut self.line);
        let is_first = std::mem::take(&mut self.is_first_line);
        if is_first && is_http(&line) {
            Event::Http
        } else if is_first && (line.starts_with(b"SSH-2.0-") || line.starts_with(b"SSH-1.")) {
            Event::Ssh
        } else {
            Event::Input(read(line))
        }
    }

    fn drop_line(&mut self) {
        self.line = Vec::new();
        self.overflowed = false;
    }
}

fn is_http(line: &[u8]) -> bool {
    const METHODS: [&str; 7] =
        ["GET /", "HEAD /", "POST /", "PUT /", "DELETE /", "PATCH /", "OPTIONS /"];
    METHODS.iter().any(|method| line.starts_with(method.as_bytes()))
}

impl Decoder for Codec {
    type Item = Event;
    type Error = io::Error;

    fn decode(&mut self, source: &mut BytesMut) -> io::Result<Option<Event>> {
        let mut event = None;
        let mut used = 0;
        while event.is_none() && used < source.len() {
            event = self.take(source[used]);
            // An event that leaves a command open has not finished with its byte.
            if event.is_none() || !matches!(self.telnet, Telnet::Command) {
                used += 1;
            }
        }
        source.advance(used);
        if source.is_empty() {
            // Reclaims the space already read, or each read would get a smaller piece of it.
            source.reserve(if self.overflowed { DISCARD_BYTES } else { READ_BYTES });
        }
        Ok(event)
    }

    /// The end of input ends a partial line.
    fn decode_eof(&mut self, source: &mut BytesMut) -> io::Result<Option<Event>> {
        match self.decode(source)? {
            None if !self.line.is_empty() => Ok(self.end_line()),
            event => Ok(event),
        }
    }
}

/// Text never needs escaping: UTF-8 has no byte 255.
impl Encoder<&Output> for Codec {
    type Error = io::Error;

    fn encode(&mut self, output: &Output, out: &mut BytesMut) -> io::Result<()> {
        let bytes: usize = output.parts().iter().map(|part| part.len()).sum();
        out.reserve(bytes + bytes / 8);
        for part in output.parts() {
            for (index, line) in part.split('\n').enumerate() {
                if index > 0 {
                    out.extend_from_slice(b"\r\n");
                }
                out.extend_from_slice(line.as_bytes());
            }
        }
        Ok(())
    }
}
