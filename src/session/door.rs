//! Getting in: the greeting, names, rejoin codes and the teacher's key.

use std::time::Duration;

use serde::Serialize;
use tracing::{Span, info, warn};

use super::call::{Call, Outcome, refuse};
use super::commands;
use crate::chance::Secret;
use crate::games::CATALOGUE;
use crate::hall::Claim;
use crate::message::{Message, Prompt, Refusal};
use crate::name::Name;
use crate::records::{PlayerId, Who};
use crate::text::{Ink, Text};

/// These are counted for each connection. A lock-out by name or address could be aimed at a
/// classmate.
pub const MOST_WRONG_TRIES: u8 = 5;
const WRONG_TRY_COSTS: Duration = Duration::from_secs(1);

#[derive(Serialize)]
#[serde(tag = "type", rename = "greeting")]
pub struct Greeting {
    version: &'static str,
}

impl Greeting {
    pub fn new() -> Self {
        Self { version: env!("CARGO_PKG_VERSION") }
    }
}

impl Message for Greeting {
    fn write(&self, text: &mut Text<'_>) {
        let games = CATALOGUE.map(|game| game.about().title).join(" and ");
        text.line(text.ink(Ink::Bold, format_args!("Welcome to hurklehall, home of {games}!")));
        text.line("Type a name, or just press Enter to be given one.");
    }
}

pub fn prompt(claiming: bool) -> Prompt {
    if claiming {
        let text =
            "An empty line chooses another name. The teacher can look your code up.\nRejoin code: ";
        Prompt::new("rejoin_code", text)
    } else {
        Prompt::new("name", "Your name: ")
    }
}

impl Call<'_> {
    /// Takes a line from someone who has no name yet.
    pub fn take_at_the_door(&mut self, line: &str) -> Outcome {
        match self.session.claiming.clone() {
            Some(_) if line.is_empty() => self.session.claiming = None,
            Some(name) => self.take_code(&name, line)?,
            None if line.is_empty() => {
                self.check_unlocked()?;
                let name = self.free_name()?;
                self.enrol(Some(name));
            }
            None => self.take_name(line)?,
        }
        Ok(())
    }

    fn take_name(&mut self, line: &str) -> Outcome {
        let name = Name::parse(line).map_err(|bad| Refusal::new("bad_name", bad.to_string()))?;
        self.check_for_key(line)?;
        // The store is asked first, so that a stored name outlasts a new rule or command.
        if let Some(owner) = self.owner_of(&name)? {
            let news = format!(
                "{} is taken. If that is you, type your rejoin code.",
                self.hall.player(owner).profile.name
            );
            self.screen().notice("name_taken", news);
            self.session.claiming = Some(name);
            return Ok(());
        }
        if commands::is_reserved(&name.key()) {
            return refuse(
                "bad_name",
                "That is a command, so it cannot be a name. Give your name first.",
            );
        }
        if name.as_str().split(' ').any(Secret::could_be_rejoin_code) {
            return refuse(
                "bad_name",
                "That looks like a rejoin code. Type just your name, and the code next.",
            );
        }
        self.check_unlocked()?;
        self.enrol(Some(name));
        Ok(())
    }

    fn take_code(&mut self, name: &Name, line: &str) -> Outcome {
        // Looked up again: the owner may have gone, or been renamed, since the question was put.
        let Some(owner) = self.owner_of(name)? else {
            self.check_unlocked()?;
            self.enrol(Some(name.clone()));
            return Ok(());
        };
        if !self
            .hall
            .player(owner)
            .profile
            .code
            .is(&line.replace([' ', '-'], "").to_ascii_uppercase())
        {
            return self.wrong_try("wrong_code", "That is not the rejoin code for this name.");
        }
        self.session.claiming = None;
        self.hall.rejoin(self.session.link, owner);
        self.log_arrival(owner, "rejoined");
        Ok(())
    }

    fn owner_of(&mut self, name: &Name) -> Result<Option<PlayerId>, super::Stop> {
        match self.claim(Who::Named(name.key()))? {
            Claim::Nobody => Ok(None),
            Claim::Retired => refuse(
                "name_retired",
                "That name cannot be used here. If it was yours, ask the teacher for your new one.",
            ),
            Claim::Player(id) if self.hall.player(id).profile.kicked => {
                refuse("kicked", "The teacher has removed that player, and can admit them again.")
            }
            Claim::Player(id) => Ok(Some(id)),
        }
    }

    fn check_unlocked(&self) -> Outcome {
        if self.hall.locked {
            return refuse(
                "locked",
                "This server is locked to new names. If you have played here, type your name.",
            );
        }
        Ok(())
    }

    fn enrol(&mut self, name: Option<Name>) -> PlayerId {
        self.session.claiming = None;
        let id = self.hall.enrol(self.session.link, name);
        self.log_arrival(id, "named");
        id
    }

    fn log_arrival(&self, id: PlayerId, how: &str) {
        Span::current().record("player", self.hall.player(id).profile.name.as_str());
        info!(player_id = id, "{how}");
    }

    pub fn take_key(&mut self, key: &str) -> Outcome {
        if !self.hall.key.is(key) {
            return self.wrong_try("wrong_key", "That is not the teacher's key.");
        }
        let me = self.me().unwrap_or_else(|| self.enrol(None));
        self.hall.promote(me);
        info!(command = "teacher", "teacher action");
        Ok(())
    }

    fn wrong_try(&mut self, code: &'static str, message: &str) -> Outcome {
        self.session.wrong_tries += 1;
        self.penalty = WRONG_TRY_COSTS;
        warn!(code, "wrong try");
        refuse(code, message)
    }
}
