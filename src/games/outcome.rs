//! The `result` message: the part that every game shares.

use serde::Serialize;

use crate::message::Message;
use crate::text::Text;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(into = "&str")]
pub enum Ending {
    Finished,
    /// Its player walked away from a solo game.
    Abandoned,
    /// The match, the seat or the server ended first.
    CutShort,
}

impl Ending {
    pub const ALL: [Self; 3] = [Self::Finished, Self::Abandoned, Self::CutShort];
}

impl From<Ending> for &str {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Finished => "finished",
            Ending::Abandoned => "abandoned",
            Ending::CutShort => "cut_short",
        }
    }
}

/// What the hall knows of a result, and the board does not.
#[derive(Clone, Copy, Serialize)]
pub struct Verdict {
    pub ending: Ending,
    pub saved: bool,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "result")]
pub struct Outcome<Reveal> {
    pub game: &'static str,
    pub points: u32,
    #[serde(flatten)]
    pub verdict: Verdict,
    #[serde(flatten)]
    pub reveal: Reveal,
    /// Off where a handout fixes the text to the last byte.
    #[serde(skip)]
    pub footer: bool,
}

impl<Reveal: Message> Message for Outcome<Reveal> {
    fn write(&self, text: &mut Text<'_>) {
        self.reveal.write(text);
        let ending = match self.verdict.ending {
            Ending::Finished if !self.footer => return,
            Ending::Finished => "",
            Ending::Abandoned => "You left this game. ",
            Ending::CutShort => "This board was cut short. ",
        };
        let saved = if self.verdict.saved { " Result saved." } else { "" };
        text.line(format_args!("{ending}Points: {}.{saved}", self.points));
    }
}
