//! The one table of commands, in the order that `help` lists them.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::command::Access::{self, Anyone, Host, Player, Teacher};
use super::command::Cost::{Broadcast, Metered, Play};
use super::command::{Command, ConnectionHandler, Handler, Line, Log, PlayerHandler};
use super::{
    anyone, homework, host, link, meeting, past_matches, player, reports, section, teacher,
};
use crate::config::Config;
use crate::games::CATALOGUE;
use crate::input::spelling;
use crate::name::NameKey;
use crate::protocol::Detail;

#[rustfmt::skip]
static COMMANDS: &[Command] = &[
    command(Player, "challenge", "[NAME]", "Ask for a match; NAME can be anyone, or computer",
        meeting::challenge).costing(Broadcast),
    command(Player, "accept", "[NAME]", "Say yes to a challenge or an invitation", meeting::accept)
        .costing(Broadcast),
    command(Player, "decline", "[NAME]", "Say no to it", meeting::decline)
        .costing(Broadcast),
    command(Player, "cancel", "", "Withdraw your challenge, invitation or rematch offer",
        meeting::cancel),
    command(Player, "resign", "", "Give up a challenge; your rival wins", meeting::resign),
    command(Player, "rivals", "", "Your record in challenges against each opponent",
        meeting::rivals),
    command(Player, "rematch", "", "Play this room's last match again", meeting::rematch)
        .costing(Broadcast),
    command(Player, "watch", "[NAME]", "Follow a board in this room's match, or any challenge",
        meeting::watch).named(),
    command(Player, "daily", "", "Play today's path, or see today's table", player::daily),
    command(Player, "play", "", "Enter the match, or go back to it", player::play).costing(Play),
    command(Player, "standings", "", "Who is ahead in the match", past_matches::standings)
        .named(),
    command(Player, "look", "", "Show the board, or the menu, again", player::look).costing(Play),
    command(Player, "menu", "", "Leave the game", player::menu).costing(Play),
    command(Player, "replay", "[N]", "Your last game, explained; replay 2 is the one before",
        reports::replay),
    command(Player, "history", "", "Your latest games", reports::history),
    command(Player, "scores", "[GAME] [bots]", "The best scores of all players", reports::scores)
        .named(),
    command(Player, "matches", "[N]", "Past matches; matches 20 lists those before match 20",
        past_matches::list).named(),
    command(Player, "standings", "N", "The results of past match N; standings all lists everyone",
        past_matches::standings).named(),
    command(Player, "debrief", "N", "A chart of how everyone did in past match N",
        past_matches::debrief).named(),
    command(Player, "homework", "[N]", "Your homework; homework 1 plays its next board",
        homework::homework),
    command(Player, "who", "[all]", "Who is here", player::who).explained(),
    command(Player, "create", "", "Make a room, where you can start matches",
        player::create).costing(Broadcast),
    command(Player, "invite", "NAME", "Ask someone into your room", meeting::invite)
        .costing(Broadcast),
    command(Player, "join", "CODE", "Go to a friend's room", player::join).costing(Broadcast),
    command(Player, "leave", "", "Go back to the lobby, or to your room after a challenge",
        player::leave).costing(Broadcast),
    command(Player, "say", "TEXT", "Talk to the room", player::say).costing(Broadcast).private()
        .explained(),
    command(Player, "code", "", "Show your rejoin code, which lets you sign in again",
        player::code),
    command(Player, "link", "", "Let this SSH key sign you in, with no code", link::link),
    command(Player, "unlink", "", "Stop every SSH key from signing you in", link::unlink),

    for_anyone("color", "", "Colour for plain lines, as with nc", anyone::color),
    for_anyone("display", "live|plain|color|words",
        "A live screen, plain lines, colour, or words to read aloud", anyone::display),
    for_anyone("json", "[bot]", "Answer in JSON, for programs; json bot signs in your bot",
        anyone::json),
    for_anyone("text", "", "Answer in text again", anyone::text),
    row(Anyone, "help", "[COMMAND|all]", "What you can type", Handler::Help),
    for_anyone("quit", "", "Leave the server", anyone::quit),
    for_anyone("teacher", "[KEY]", "Become the teacher", anyone::teacher),

    command(Host, "start", "GAME [MODE] [BOARDS] [TIME] [practice]",
        "Start a match: start hurkle race 10 8m (see help start)", host::start).costing(Broadcast),
    command(Host, "pause", "", "Pause the match and its clocks", host::pause).costing(Broadcast),
    command(Host, "resume", "", "Go on after a pause", host::resume).costing(Broadcast),
    command(Host, "extend", "TIME", "Add time to the match: extend 2m adds 2 minutes",
        host::extend).costing(Broadcast),
    command(Host, "end", "", "End the match; unfinished boards keep their points so far", host::end)
        .costing(Broadcast),
    command(Host, "debrief", "", "Show everyone a chart of how the last match went", host::debrief)
        .costing(Broadcast),

    command(Teacher, "look", "NAME", "A player's board and moves; NAME can be a number, like #12",
        teacher::look).report(),
    command(Teacher, "code", "NAME", "A player's rejoin code", teacher::code),
    command(Teacher, "rename", "NAME", "Give a random name; nobody can use the old one again",
        teacher::rename).named(),
    command(Teacher, "rename", "NAME to NEW", "Set a name; for good after it retires the old one",
        teacher::rename).named(),
    command(Teacher, "history", "NAME", "A player's games, with totals by week", teacher::history)
        .named().report(),
    command(Teacher, "reset", "NAME", "Give a new rejoin code, and unlink their SSH keys",
        teacher::reset).named(),
    command(Teacher, "merge", "NAME into OTHER", "Move NAME's results to OTHER, and remove NAME",
        teacher::merge).named(),
    command(Teacher, "forget", "NAME", "Erase a player and all their results; it asks first",
        teacher::forget).named().private(),
    command(Teacher, "extend", "NAME TIME", "Give one player more time in a match", host::extend)
        .named(),
    command(Teacher, "players", "[NAME]", "Find players, here or not, by any part of a name",
        teacher::players).named().report().private(),
    command(Teacher, "section", "", "List the sections", section::list_all).named().report(),
    command(Teacher, "section", "NAME|all", "Choose whose lesson it is", section::choose).named(),
    command(Teacher, "assign", "GAME BOARDS by WHEN",
        "Set homework: assign hurkle 10 100x100 by friday", homework::assign),
    command(Teacher, "due", "N WHEN [for NAME]", "Move a deadline; NAME is a student or a section",
        homework::due).named(),
    command(Teacher, "redo", "N for NAME", "Let a student do homework again", homework::redo)
        .named(),
    command(Teacher, "unassign", "N", "Withdraw homework, and keep its results", homework::unassign)
        .named(),
    command(Teacher, "kick", "NAME", "Remove a player, and keep their results", teacher::kick),
    command(Teacher, "drop", "NAME", "Take a student off the class list, and keep their results",
        teacher::drop_student).named(),
    command(Teacher, "admit", "NAME", "Undo a kick or a drop", teacher::admit).named(),
    command(Teacher, "kicked", "", "List the players who are kicked or dropped", teacher::kicked)
        .named().report(),
    command(Teacher, "lock", "", "Stop new players from joining", teacher::lock),
    command(Teacher, "unlock", "", "Let new players join again", teacher::unlock).named(),
    command(Teacher, "chat", "on|off", "Allow or stop chat in students' rooms", teacher::chat)
        .named(),
];

/// Each game's id is a command too.
static SOLO_GAME: Command = row(Player, "", "[quick]", "", Handler::SoloGame).costing(Play);

type Text = &'static str;

const fn row(access: Access, word: Text, takes: Text, help: Text, handler: Handler) -> Command {
    let (log, for_teacher) = match access {
        Host | Teacher => (Log::Line, Detail::Explained),
        Anyone | Player => (Log::Nothing, Detail::LeftOut),
    };
    Command {
        word,
        takes,
        help,
        access,
        for_teacher,
        cost: Metered,
        log,
        is_report: false,
        handler,
    }
}

const fn command(
    access: Access,
    word: Text,
    takes: Text,
    help: Text,
    handle: PlayerHandler,
) -> Command {
    row(access, word, takes, help, Handler::Player(handle))
}

const fn for_anyone(word: Text, takes: Text, help: Text, handle: ConnectionHandler) -> Command {
    row(Anyone, word, takes, help, Handler::Connection(handle))
}

/// The command that a line names. Where two share a word, the words after it decide.
pub fn find(line: &Line<'_>, config: &Config) -> Option<&'static Command> {
    let mut spelled =
        COMMANDS.iter().filter(|command| command.word.eq_ignore_ascii_case(line.word));
    match spelled.next() {
        Some(first) if first.fits(line) => Some(first),
        Some(first) => spelled.find(|other| other.fits(line)).or(Some(first)),
        None => config.game(line.word).map(|_| &SOLO_GAME),
    }
}

/// The commands that are shown to someone with this access.
pub fn visible(access: Access) -> impl Iterator<Item = &'static Command> {
    let is_hidden = move |command: &Command| command.word == "teacher" && access != Anyone;
    COMMANDS.iter().filter(move |command| command.access <= access && !is_hidden(command))
}

/// The words that can begin a line, for someone with this access.
pub fn words(access: Access, config: &Config) -> impl Iterator<Item = &'static str> {
    let games = config.games.iter().map(|rules| rules.about().id);
    games.chain(visible(access).map(|command| command.word))
}

/// The command that `word` is most likely a slip for.
pub fn nearest(word: &str, access: Access, config: &Config) -> Option<&'static str> {
    spelling::nearest(word, words(access, config))
}

/// What can follow a command. Where two share a word, the later one takes all that the first does.
pub fn takes(word: &str, access: Access) -> &'static str {
    let spelled = visible(access).filter(|command| command.word.eq_ignore_ascii_case(word));
    spelled.map(|command| command.takes).filter(|takes| !takes.is_empty()).last().unwrap_or("")
}

/// Whether a name would pass for a command.
pub fn is_reserved(key: &NameKey) -> bool {
    static RESERVED: LazyLock<HashSet<NameKey>> = LazyLock::new(|| {
        let solo = CATALOGUE.iter().flat_map(|game| game.about().menu).map(|&(line, _)| line);
        COMMANDS.iter().map(|command| command.word).chain(solo).map(NameKey::of).collect()
    });
    RESERVED.contains(key)
}
