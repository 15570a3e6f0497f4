//! The one table of commands: name, help, who may use it, and what it does.

use std::collections::HashSet;
use std::sync::LazyLock;

use self::Access::{Anyone, Host, Player, Teacher};
use super::actions::{self, set_lock};
use super::call::{Call, Outcome};
use super::{help, reports};
use crate::games::{self, CATALOGUE};
use crate::hall::RoomCode;
use crate::message::Refusal;
use crate::name::NameKey;
use crate::records::PlayerId;
use crate::spelling;

/// Each level may do all that those before it may.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Access {
    /// Works at the name prompt, where it hides any stored name that is spelled the same. So no
    /// word is ever added at this level.
    Anyone,
    Player,
    Host,
    Teacher,
}

#[derive(Clone, Copy)]
pub enum Action {
    Open(fn(&mut Call<'_>, &Typed<'_>) -> Outcome),
    Named(fn(&mut Call<'_>, PlayerId, &Typed<'_>) -> Outcome),
}

pub struct Command {
    pub word: &'static str,
    /// What follows the word, with optional parts in brackets.
    pub takes: &'static str,
    pub help: &'static str,
    pub access: Access,
    /// What it counts as, against the limit on lines a second.
    pub cost: u32,
    pub action: Action,
}

/// A line, as a command would read it.
pub struct Typed<'a> {
    pub word: &'a str,
    pub rest: &'a str,
}

impl<'a> Typed<'a> {
    pub fn split(line: &'a str) -> Self {
        let line = line.strip_prefix('/').unwrap_or(line).trim_start();
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        Self { word: if word == "?" { "help" } else { word }, rest: rest.trim_start() }
    }
}

const fn open(
    word: &'static str,
    takes: &'static str,
    help: &'static str,
    act: fn(&mut Call<'_>, &Typed<'_>) -> Outcome,
) -> Command {
    Command { word, takes, help, access: Anyone, cost: 1, action: Action::Open(act) }
}

const fn named(
    access: Access,
    word: &'static str,
    takes: &'static str,
    help: &'static str,
    act: fn(&mut Call<'_>, PlayerId, &Typed<'_>) -> Outcome,
) -> Command {
    Command { word, takes, help, access, cost: 1, action: Action::Named(act) }
}

#[rustfmt::skip]
pub static COMMANDS: [Command; 33] = [
    named(Player, "play", "", "Enter the match, or go back to it",
        |call, me, _| Ok(call.hall.enter_match(me)?)),
    named(Player, "standings", "", "The match's table",
        |call, me, _| Ok(call.hall.standings(me)?)),
    named(Player, "look", "", "Show the board, or the menu, again",
        actions::look),
    named(Player, "menu", "", "Leave the game",
        actions::menu),
    named(Player, "replay", "[N]", "Your last game, explained; replay 2 is the one before",
        reports::replay),
    named(Player, "history", "", "Your latest games",
        reports::history),
    named(Player, "scores", "[GAME] [bots]", "The all-time tables",
        reports::scores),
    named(Player, "who", "", "Who is here",
        actions::who),
    named(Player, "create", "", "Make a room, and host it",
        |call, me, _| Ok(call.hall.create(me)?)).loud(),
    named(Player, "join", "CODE", "Go to a friend's room",
        |call, me, typed| Ok(call.hall.join(me, RoomCode::parse(typed.rest))?)).loud(),
    named(Player, "leave", "", "Go back to the lobby",
        |call, me, _| Ok(call.hall.join(me, Some(RoomCode::Lobby))?)),
    named(Player, "say", "TEXT", "Talk to the room",
        actions::say).loud(),
    named(Player, "code", "", "Show your rejoin code",
        actions::own_code),
    open("display", "plain|color|words", "Plain text, colour, or sentences for a screen reader",
        actions::display),
    open("json", "", "Answer in JSON, for bots",
        actions::json),
    open("text", "", "Answer in text again",
        actions::text),
    open("help", "[COMMAND]", "What you can type",
        help::help),
    open("quit", "", "Leave the server",
        actions::quit),
    open("teacher", "KEY", "Become the teacher",
        |call, typed| call.take_key(typed.rest)),

    named(Host, "start", "GAME [MODE] [BOARDS] [TIME] [practice]",
        "Start a race, turns or swap: start hurkle race 10 8m",
        |call, me, typed| Ok(call.hall.start(me, typed.rest)?)).loud(),
    named(Host, "pause", "", "Freeze moves and clocks",
        |call, me, _| Ok(call.hall.pause(me)?)).loud(),
    named(Host, "resume", "", "Go on after a pause",
        |call, me, _| Ok(call.hall.resume(me)?)),
    named(Host, "extend", "TIME", "Add time: extend 2m",
        actions::extend).loud(),
    named(Host, "end", "", "End the match; open boards score what they have",
        |call, me, _| Ok(call.hall.end(me)?)),
    named(Host, "debrief", "", "Show the room how its last match went",
        |call, me, _| Ok(call.hall.debrief(me)?)).loud(),

    named(Teacher, "look", "NAME", "A player's board and moves; #12 works for any NAME",
        actions::watch),
    named(Teacher, "code", "NAME", "A player's rejoin code",
        actions::their_code),
    named(Teacher, "rename", "NAME", "Give a generated name, and retire the old one",
        actions::rename),
    named(Teacher, "kick", "NAME", "Remove a player, and keep their results",
        actions::kick),
    named(Teacher, "admit", "NAME", "Undo a kick",
        actions::admit),
    named(Teacher, "lock", "", "Let no new names in",
        |call, _, _| set_lock(call, true)),
    named(Teacher, "unlock", "", "Let new names in again",
        |call, _, _| set_lock(call, false)),
    named(Teacher, "chat", "on|off", "Allow or stop say in rooms",
        actions::chat),
];

/// Its words are the ids in the catalogue.
static SOLO: Command = named(Player, "", "[quick]", "", actions::solo);

impl Command {
    /// Makes a command that writes to a whole room count as many lines.
    const fn loud(self) -> Self {
        Self { cost: 20, ..self }
    }

    pub fn usage(&self) -> String {
        format!("{} {}", self.word, self.takes).trim_end().to_owned()
    }

    /// A command with optional parts reads, and explains, its own words.
    fn fits(&self, typed: &Typed<'_>) -> bool {
        self.takes.contains('[') || self.takes.is_empty() == typed.rest.is_empty()
    }

    /// At the name prompt `help` is a command, and `Help Desk` is a name.
    pub fn works_unnamed(&self, typed: &Typed<'_>) -> bool {
        self.access == Anyone
            && (typed.rest.is_empty() || (self.fits(typed) && self.word != "help"))
    }

    pub fn check(&self, access: Access, typed: &Typed<'_>) -> Result<(), Refusal> {
        let (code, message) = match self.access {
            Teacher if access < Teacher => {
                ("not_allowed", "Only the teacher can do that.".to_owned())
            }
            Host if access < Host => {
                let message =
                    "Only the room's host can do that. Type create to host a room of your own.";
                ("not_allowed", message.to_owned())
            }
            _ if self.fits(typed) => return Ok(()),
            _ => ("usage", format!("Type it like this: {}", self.usage())),
        };
        Err(Refusal::new(code, message))
    }
}

pub fn find(typed: &Typed<'_>) -> Option<&'static Command> {
    // Most lines are moves.
    if !typed.word.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    let mut spelled =
        COMMANDS.iter().filter(|command| command.word.eq_ignore_ascii_case(typed.word));
    match spelled.next() {
        Some(first) if first.fits(typed) => Some(first),
        Some(first) => spelled.next().or(Some(first)),
        None => games::find(typed.word).map(|_| &SOLO),
    }
}

/// The commands that are shown to someone with this access.
pub fn visible(access: Access) -> impl Iterator<Item = &'static Command> + Clone {
    let is_hidden = move |command: &Command| command.word == "teacher" && access != Anyone;
    COMMANDS.iter().filter(move |command| command.access <= access && !is_hidden(command))
}

pub fn nearest(word: &str, access: Access) -> Option<&'static str> {
    let games = CATALOGUE.map(|game| game.about().id);
    spelling::nearest(word, games.into_iter().chain(visible(access).map(|command| command.word)))
}

/// Whether a name would pass for a command.
pub fn is_reserved(key: &NameKey) -> bool {
    static RESERVED: LazyLock<HashSet<NameKey>> = LazyLock::new(|| {
        let solo = CATALOGUE.iter().flat_map(|game| game.about().menu).map(|&(line, _)| line);
        COMMANDS.iter().map(|command| command.word).chain(solo).map(NameKey::of).collect()
    });
    RESERVED.contains(key)
}
