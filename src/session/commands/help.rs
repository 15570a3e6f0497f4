//! `help`: what its reader can do now, on one screen. `help all` has the rest.

use super::command::{Access, Line};
use super::table;
use crate::games::Rules;
use crate::hall::{Hall, activity};
use crate::ids::{PlayerId, RoomCode};
use crate::protocol::{Detail, Help, HelpEntry};
use crate::session::context::{CommandContext, Handled};

const MODES: &str = "\
In a race, everyone plays boards of their own, at their own pace.
In turns, 2 to 4 players share one board, and take turns to move.
In a swap, everyone sets up a board, and plays one that somebody else set up.
BOARDS is how many games each player gets, and TIME is a limit such as 90s (seconds) or 8m \
(minutes). A size such as 100x100 changes the grid. practice keeps the match out of the all-time \
scores.";

const DEADLINES: &str = "\
WHEN is a day (today, tomorrow, friday or 2026-09-25), a time (15:30, 3pm or noon), or both.
For one section only, end the line with for and its name: friday 3pm for Lab A";

const KEYS: &str = "Tab completes a command, and the arrow keys choose a move or an earlier line.";

/// What few people need. Only `help all` shows these.
const RARE: [&str; 6] = ["json", "text", "color", "help", "matches", "code"];

/// `topic` is a command, a game or `all`. Anything else gets the usual list.
pub fn show(context: &mut CommandContext<'_>, topic: &str) -> Handled {
    let access = Access::of(context);
    let is_live = context.screen().format.is_live();
    let hall = &*context.hall;
    let me = context.state().player();
    let playing = me.and_then(|me| activity::rules(hall, me));
    let topic = Line::split(topic).word;
    let is_topic = |rules: &&dyn Rules| rules.about().id.eq_ignore_ascii_case(topic);
    // An open board may be of another size than the usual.
    let game = playing.filter(is_topic).or(hall.config().game(topic).map(|rules| &**rules));
    let is_about = |entry: &HelpEntry| word_of(entry).eq_ignore_ascii_case(topic);

    let mut commands = every_command(hall, access);
    let mut instructions = playing.map(|rules| rules.instructions());
    if topic.eq_ignore_ascii_case("all") {
        instructions = None;
        for entry in &mut commands {
            let is_explained = access < Access::Teacher && RARE.contains(&word_of(entry));
            entry.detail = if is_explained { Detail::Explained } else { Detail::Named };
        }
    } else if commands.iter().any(is_about) {
        commands.retain(is_about);
        for entry in &mut commands {
            entry.detail = Detail::Explained;
        }
        instructions = explain(topic).or(game.map(|rules| rules.instructions()));
    } else if playing.is_some() {
        let contest = me.and_then(|me| activity::entered_match(hall, me));
        let first: &[&str] = match contest {
            Some(contest) if contest.is_challenge() => &["look", "say", "resign"],
            _ => &["look", "menu", "quit"],
        };
        lead_with(&mut commands, first, Detail::LeftOut);
    } else if access < Access::Teacher {
        let first = match me {
            Some(me) => useful_now(hall, me),
            None => vec!["display", "teacher", "quit"],
        };
        lead_with(&mut commands, &first, Detail::Named);
        instructions = is_live.then(|| KEYS.to_owned());
    }
    let for_a_page = game.or(playing).map(|rules| rules.instructions_for_a_page().into());
    context.screen().show(&Help { instructions, commands, for_a_page });
    Ok(())
}

fn word_of(entry: &HelpEntry) -> &str {
    Line::split(&entry.usage).word
}

/// The games and the commands, each in as much detail as the teacher's help gives it.
fn every_command(hall: &Hall, access: Access) -> Vec<HelpEntry> {
    let mut entries = Vec::new();
    if access > Access::Anyone {
        for &(line, help) in hall.config().games.iter().flat_map(|rules| rules.about().menu) {
            entries.push(HelpEntry { usage: line.to_owned(), help, detail: Detail::LeftOut });
        }
    }
    for command in table::visible(access) {
        let detail = command.for_teacher;
        entries.push(HelpEntry { usage: command.usage(), help: command.help, detail });
    }
    entries
}

/// Explains the first form of each of these commands, and puts them first, in this order.
fn lead_with(commands: &mut Vec<HelpEntry>, first: &[&str], others: Detail) {
    let mut leaders = Vec::new();
    for &line in first {
        let is_it = |entry: &HelpEntry| entry.usage == line;
        let is_a_form = |entry: &HelpEntry| word_of(entry) == line;
        let position =
            commands.iter().position(is_it).or_else(|| commands.iter().position(is_a_form));
        if let Some(position) = position {
            leaders.push(HelpEntry { detail: Detail::Explained, ..commands.remove(position) });
        }
    }
    for entry in commands.iter_mut() {
        entry.detail = if RARE.contains(&word_of(entry)) { Detail::LeftOut } else { others };
    }
    commands.splice(..0, leaders);
}

/// What a player at the menu is likeliest to want, in that order.
fn useful_now(hall: &Hall, me: PlayerId) -> Vec<&'static str> {
    let room = hall.rooms().room_of(me);
    let is_host = activity::is_host(hall, me);
    let is_in_lobby = hall.rooms().code_of(me) == RoomCode::Lobby;

    let mut words = Vec::new();
    if activity::match_to_enter(hall, me).is_ok() {
        words.extend(["play", "standings"]);
    } else if room.running_match().is_some() {
        words.extend(["watch", "standings"]);
    } else if is_in_lobby {
        words.push("challenge");
    } else if room.latest_match().is_some() {
        words.push("rematch");
    }
    if is_host {
        words.push(if room.running_match().is_some() { "end" } else { "start" });
    }
    for &(line, _) in hall.config().games.iter().flat_map(|rules| rules.about().menu) {
        words.push(line);
    }
    if is_in_lobby {
        words.extend(["who", "create", "join"]);
    } else {
        words.extend(["invite", "say", "who", "leave"]);
    }
    words.extend(["replay", "display", "quit"]);
    words
}

/// What there is to say about a command, besides its own line.
fn explain(topic: &str) -> Option<String> {
    if ["start", "challenge"].contains(&topic.to_lowercase().as_str()) {
        return Some(MODES.to_owned());
    }
    if ["assign", "due"].contains(&topic.to_lowercase().as_str()) {
        return Some(DEADLINES.to_owned());
    }
    None
}
