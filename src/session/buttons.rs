//! The obvious next steps, for a browser to offer. Each sends a line that could have been typed.

use serde::Serialize;

use super::state::State;
use crate::hall::{Hall, activity};
use crate::ids::RoomCode;
use crate::protocol::{Ask, Mode};

#[derive(Default, Serialize)]
#[serde(tag = "type", rename = "buttons")]
pub struct Buttons {
    buttons: Vec<Button>,
}

#[derive(Serialize)]
struct Button {
    label: String,
    line: String,
}

impl Buttons {
    fn add(&mut self, label: impl Into<String>, line: impl Into<String>) {
        self.buttons.push(Button { label: label.into(), line: line.into() });
    }
}

/// The likeliest step comes first.
pub fn offer(hall: &Hall, state: &State, ask: Ask) -> Buttons {
    let mut offer = Buttons::default();
    let Some(me) = state.player() else {
        offer.add(if ask == Ask::Name { "Pick a name for me" } else { "Choose another name" }, "");
        return offer;
    };
    let (player, contest) = (&hall.players()[me], hall.rooms().room_of(me).latest_match());
    let games = hall.config().games.iter().map(|rules| rules.about());
    let running = contest.filter(|contest| contest.is_running());
    let is_playing = !matches!(state, State::Menu(_));
    let is_in_match = matches!(state, State::Match(_));

    if !is_in_match && activity::match_to_enter(hall, me).is_ok() {
        offer.add("Enter the match", "play");
    }
    let is_swap = running.is_some_and(|contest| contest.plan().mode == Mode::Swap);
    if is_in_match
        && is_swap
        && ask != Ask::Wait
        && running.is_some_and(|contest| contest.board(me).is_none())
    {
        offer.add("Hide for me", "random");
    }
    match running {
        _ if !activity::is_host(hall, me) => {}
        Some(contest) => {
            let (label, line) =
                if contest.is_paused() { ("Resume", "resume") } else { ("Pause", "pause") };
            offer.add(label, line);
            offer.add("End the match", "end");
        }
        None if is_playing => {}
        None => {
            for about in games.clone() {
                if let Some(mode) = about.match_modes().next() {
                    offer.add(
                        format!("Start a {} {mode}", about.title),
                        format!("start {}", about.id),
                    );
                }
            }
            if contest.is_some() {
                offer.add("Debrief", "debrief");
            }
        }
    }
    if is_playing {
        offer.add("Look", "look");
        offer.add(if is_in_match { "Step away" } else { "Leave this game" }, "menu");
    } else {
        for about in games {
            if let Some(&(line, _)) = about.menu.first() {
                offer.add(format!("Play {}", about.title), line);
            }
        }
        if player.last_result.is_some() {
            offer.add("Replay", "replay");
        }
        match hall.rooms().code_of(me) {
            RoomCode::Lobby => offer.add("Make a room", "create"),
            RoomCode::Created(_) => offer.add("Leave the room", "leave"),
        }
    }
    if contest.is_some() {
        offer.add("Standings", "standings");
    }
    if player.is_teacher() {
        offer.add("Who is here", "who");
    }
    offer.add("Help", "help");
    offer
}
