//! Displays and colours.

use std::fmt::{self, Display};

/// The choice made with `display`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Style {
    #[default]
    Plain,
    Color,
    /// Sentences in place of maps, rulers and tables, for screen readers.
    Words,
    /// Colour, and a board that stays in place. It is what a player has until they choose.
    Live,
}

impl Style {
    pub fn parse(word: &str) -> Option<Self> {
        match word.to_ascii_lowercase().as_str() {
            "plain" => Some(Self::Plain),
            "color" | "colour" => Some(Self::Color),
            "words" => Some(Self::Words),
            "live" => Some(Self::Live),
            _ => None,
        }
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Color => "color",
            Self::Words => "words",
            Self::Live => "live",
        }
    }

    pub fn has_color(self) -> bool {
        matches!(self, Self::Color | Self::Live)
    }
}

/// The palette. Colour is never the only sign of anything.
#[derive(Clone, Copy)]
pub enum Ink {
    Bold,
    /// For what is only background, such as empty cells and rulers.
    Faint,
    Red,
    Green,
    Yellow,
    Magenta,
    Cyan,
    /// Black on a colour, for the one thing on the screen that matters most.
    OnGreen,
    OnYellow,
    OnCyan,
    OnMagenta,
}

impl Ink {
    pub fn on<T: Display>(self, part: T) -> Inked<T> {
        Inked(Some(self), part)
    }

    /// The ANSI attributes. A standard colour such as yellow is too pale on white. So each is
    /// followed by a shade whose contrast is about 4 to 1 with both white and black.
    fn code(self) -> &'static str {
        match self {
            Self::Bold => "1",
            Self::Faint => "2",
            Self::Red => "31;38;5;160",
            Self::Green => "32;38;5;28",
            Self::Yellow => "33;38;5;130",
            Self::Magenta => "35;38;5;164",
            Self::Cyan => "36;38;5;31",
            Self::OnGreen => "42;30",
            Self::OnYellow => "43;30",
            Self::OnMagenta => "45;30",
            Self::OnCyan => "46;30",
        }
    }
}

/// Part of one line, in colour if the reader chose colour.
pub struct Inked<T>(pub(super) Option<Ink>, pub(super) T);

impl<T: Display> Display for Inked<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(ink) => write!(f, "\x1b[{}m{}\x1b[0m", ink.code(), self.1),
            None => self.1.fmt(f),
        }
    }
}
