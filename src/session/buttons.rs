//! The obvious next steps, for a browser to offer. Each sends a line that could have been typed.

use serde::Serialize;

use crate::games::CATALOGUE;
use crate::hall::{Hall, RoomCode};
use crate::records::{Mode, PlayerId};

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
pub fn offer(hall: &Hall, me: Option<PlayerId>, ask: &str) -> Buttons {
    let mut offer = Buttons::default();
    let Some(me) = me else {
        offer.add(if ask == "name" { "Pick a name for me" } else { "Choose another name" }, "");
        return offer;
    };
    let (player, contest) = (hall.player(me), hall.latest_match(me));
    let running = contest.filter(|contest| contest.is_running());
    let is_playing = hall.game_of(me).is_some();
    let is_in_match = hall.entered_match(me).is_some();

    if !is_in_match && hall.way_in(me).is_ok() {
        offer.add("Enter the match", "play");
    }
    let is_swap = running.is_some_and(|contest| contest.plan().mode == Mode::Swap);
    if is_in_match
        && is_swap
        && ask != "wait"
        && running.is_some_and(|contest| contest.board(me).is_none())
    {
        offer.add("Hide for me", "random");
    }
    match running {
        _ if !hall.is_host(me) => {}
        Some(contest) => {
            let (label, line) =
                if contest.is_paused() { ("Resume", "resume") } else { ("Pause", "pause") };
            offer.add(label, line);
            offer.add("End the match", "end");
        }
        None if is_playing => {}
        None => {
            for about in CATALOGUE.map(|game| game.about()) {
                offer.add(format!("Start a {} race", about.title), format!("start {}", about.id));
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
        for about in CATALOGUE.map(|game| game.about()) {
            offer.add(format!("Play {}", about.title), about.menu[0].0);
        }
        if player.last_result.is_some() {
            offer.add("Replay", "replay");
        }
        match player.room {
            RoomCode::Lobby => offer.add("Make a room", "create"),
            RoomCode::Created(_) => offer.add("Leave the room", "leave"),
        }
    }
    if contest.is_some() {
        offer.add("Standings", "standings");
    }
    if player.is_teacher {
        offer.add("Who is here", "who");
    }
    offer.add("Help", "help");
    offer
}
