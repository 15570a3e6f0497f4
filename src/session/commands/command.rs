//! What a command is: its word, its help, who may use it, and its handler.

use crate::hall::{Hall, activity};
use crate::ids::PlayerId;
use crate::protocol::{Detail, ErrorCode, Refusal, advised};
use crate::session::asking::Asking;
use crate::session::context::{CommandContext, Handled, refuse};

/// Each level may do all that those before it may.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Access {
    /// The command works at the name prompt, where it could hide a stored name that is spelled the
    /// same. So a word that is added at this level must give way to one, as `color` does.
    Anyone,
    Player,
    Host,
    Teacher,
}

impl Access {
    /// The level of the connection whose line is being handled.
    pub fn of(context: &CommandContext<'_>) -> Self {
        Self::of_player(context.hall, context.state().player())
    }

    pub fn of_player(hall: &Hall, player: Option<PlayerId>) -> Self {
        match player {
            None => Self::Anyone,
            Some(me) if hall.players()[me].is_teacher() => Self::Teacher,
            Some(me) if activity::is_host(hall, me) => Self::Host,
            Some(_) => Self::Player,
        }
    }
}

/// Takes the words that follow the command.
pub type ConnectionHandler = fn(&mut CommandContext<'_>, &str) -> Handled;
/// Takes the player who typed the command, and the words that follow it.
pub type PlayerHandler = fn(Asking<'_>, PlayerId, &str) -> Handled;

#[derive(Clone, Copy)]
pub enum Handler {
    Connection(ConnectionHandler),
    Player(PlayerHandler),
    /// `help` reads the table of commands, so the table cannot point to it.
    Help,
    /// The command's word is the id of a game.
    SoloGame,
}

/// How a command is kept from slowing other players.
#[derive(Clone, Copy, PartialEq)]
pub enum Cost {
    /// It is part of playing, and touches only the player's own game. It is treated as a move is.
    Play,
    /// The time that it takes counts against the connection's share of the server.
    Metered,
    /// It is metered, and counts as many lines too, so that nobody's screen can be flooded.
    Broadcast,
}

/// What the log says when a teacher uses a command.
#[derive(Clone, Copy, PartialEq)]
pub enum Log {
    Nothing,
    /// What follows the word is left out: it could be anything, or a name that is being erased.
    Word,
    Line,
}

pub struct Command {
    pub word: &'static str,
    /// What follows the word, with optional parts in brackets.
    pub takes: &'static str,
    pub help: &'static str,
    pub access: Access,
    /// How much the teacher's `help` says of it. That list must fit one screen.
    pub for_teacher: Detail,
    pub cost: Cost,
    pub log: Log,
    /// It only shows something. Any other command of the teacher's says if it could not be saved.
    pub is_report: bool,
    pub handler: Handler,
}

/// Refuses the words that follow a command. `advice` says what to type, which a page leaves out.
pub fn misused<T>(advice: impl Into<String>) -> Handled<T> {
    refuse(ErrorCode::Usage, advised("That is not understood.", advice))
}

/// A line, split as a command would read it.
pub struct Line<'a> {
    pub word: &'a str,
    pub rest: &'a str,
}

impl<'a> Line<'a> {
    pub fn split(line: &'a str) -> Self {
        let line = line.strip_prefix('/').unwrap_or(line).trim_start();
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let word = match word {
            "?" => "help",
            _ if word.eq_ignore_ascii_case("colour") => "color",
            _ => word,
        };
        Self { word, rest: rest.trim_start() }
    }
}

impl Command {
    pub const fn costing(self, cost: Cost) -> Self {
        Self { cost, ..self }
    }

    pub const fn report(self) -> Self {
        Self { is_report: true, ..self }
    }

    /// Logs the command's word, and nothing that follows it.
    pub const fn private(self) -> Self {
        Self { log: Log::Word, ..self }
    }

    /// Has the teacher's `help` give only its usage.
    pub const fn named(self) -> Self {
        Self { for_teacher: Detail::Named, ..self }
    }

    /// Has the teacher's `help` explain it, though it is a player's command.
    pub const fn explained(self) -> Self {
        Self { for_teacher: Detail::Explained, ..self }
    }

    pub fn usage(&self) -> String {
        format!("{} {}", self.word, self.takes).trim_end().to_owned()
    }

    /// A command with optional parts reads, and explains, its own words.
    pub fn fits(&self, line: &Line<'_>) -> bool {
        self.takes.contains('[') || self.takes.is_empty() == line.rest.is_empty()
    }

    /// At the name prompt `help` is a command, and `Help Desk` is a name.
    pub fn works_before_sign_in(&self, line: &Line<'_>) -> bool {
        if self.access != Access::Anyone {
            return false;
        }
        if line.rest.is_empty() {
            return true;
        }
        match self.word {
            "help" => false,
            "json" => line.rest.eq_ignore_ascii_case("bot"),
            _ => self.fits(line),
        }
    }

    /// Refuses a connection that may not use the command, or a line with the wrong words.
    pub fn check(&self, access: Access, line: &Line<'_>) -> Result<(), Refusal> {
        if self.access == Access::Teacher && access < Access::Teacher {
            return Err(Refusal::new(ErrorCode::NotAllowed, "Only the teacher can do that."));
        }
        if self.access == Access::Host && access < Access::Host {
            let why = advised(
                "Only the room's host can do that.",
                "Type create to host a room of your own.",
            );
            return Err(Refusal::new(ErrorCode::NotAllowed, why));
        }
        if !self.fits(line) {
            let fault =
                if line.rest.is_empty() { "Something is missing." } else { "That is too much." };
            let why = advised(fault, format!("Type it like this: {}", self.usage()));
            return Err(Refusal::new(ErrorCode::Usage, why));
        }
        Ok(())
    }
}
