//! The handling of one line: which part of the dialogue it belongs to, and what it may ask the
//! store.

use std::time::Duration;

use tracing::info;

use super::Session;
use super::commands::{self, Access, Action, Command, Typed};
use crate::hall::{Claim, Farewell, Hall};
use crate::input::Input;
use crate::message::{Refusal, Screen};
use crate::name::Name;
use crate::records::{Answer, PlayerId, Query, Who};

pub struct Call<'a> {
    pub session: &'a mut Session,
    pub hall: &'a mut Hall,
    /// What this line counts as, against the limit on lines a second.
    pub cost: u32,
    pub penalty: Duration,
    answer: Option<Answer>,
}

/// Why a line went no further. Either way it has changed nothing, so it can be heard again.
pub enum Stop {
    Refused(Refusal),
    Needs(Query),
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

pub type Outcome = Result<(), Stop>;

pub fn refuse<T>(code: &'static str, message: impl Into<String>) -> Result<T, Stop> {
    Err(Refusal::new(code, message).into())
}

impl<'a> Call<'a> {
    pub fn new(session: &'a mut Session, hall: &'a mut Hall, answer: Option<Answer>) -> Self {
        Self { session, hall, cost: 1, penalty: Duration::ZERO, answer }
    }

    pub fn me(&self) -> Option<PlayerId> {
        self.hall.player_at(self.session.link)
    }

    pub fn screen(&mut self) -> &mut Screen {
        &mut self.hall.outbox(self.session.link).screen
    }

    pub fn dismiss(&mut self, farewell: Farewell) {
        self.hall.dismiss(self.session.link, farewell);
    }

    pub fn take(&mut self, input: &Input) -> Outcome {
        match input {
            Input::Line(_) | Input::TooLong | Input::NotUtf8 => {
                return self.take_line(input.text(self.hall.config.limits.line_bytes)?);
            }
            Input::Interrupt => {
                self.break_line();
                self.screen().notice("interrupt", "That line is cancelled. To leave, type quit.");
            }
            Input::Quit => {
                self.break_line();
                self.dismiss(Farewell::Quit);
            }
            Input::Chatter => {}
            Input::Garbled => self.dismiss(Farewell::Garbled),
        }
        Ok(())
    }

    /// Ends the prompt's line on a terminal where no Enter has done so.
    pub fn break_line(&mut self) {
        let screen = self.screen();
        if !screen.format.json && !screen.format.browser {
            screen.output.push('\n');
        }
    }

    fn take_line(&mut self, line: &str) -> Outcome {
        let typed = Typed::split(line);
        let command = commands::find(&typed);
        let Some(me) = self.me() else {
            return match command.filter(|command| command.works_unnamed(&typed)) {
                Some(command) => self.run(command, &typed),
                None => self.take_at_the_door(line),
            };
        };
        if line.is_empty() {
            let is_invited = self.hall.game_of(me).is_none() && self.hall.way_in(me).is_ok();
            return if is_invited { Ok(self.hall.enter_match(me)?) } else { Ok(()) };
        }
        let is_symbol = || line.chars().count() == 1 && self.hall.prompt(me).ask == "symbol";
        if let Some(command) = command.filter(|_| !is_symbol()) {
            return self.run(command, &typed);
        }
        let played = self.hall.play(me, line);
        let is_in_game = played.is_some();
        let mut refusal = match played {
            Some(Ok(())) => return Ok(()),
            Some(Err(refusal)) => refusal,
            None if line.starts_with(|c: char| c.is_ascii_digit()) => {
                Refusal::new("unknown_command", "You are not in a game, so that is not a move.")
            }
            None => Refusal::new("unknown_command", "That is not a command."),
        };
        match commands::nearest(typed.word, self.access()) {
            Some(word) => refusal.message += &format!(" Did you mean {word}?"),
            None if is_in_game => {}
            None => refusal.message += " Type help to see what you can do.",
        }
        Err(refusal.into())
    }

    /// For text that others will see. It is asked nowhere else, since its answer could be used to
    /// try keys at speed.
    pub fn check_for_key(&self, text: &str) -> Outcome {
        if self.hall.key.is_within(text) {
            return refuse(
                "holds_key",
                "That line holds the key, so it was ignored. Type teacher, a space, and the key.",
            );
        }
        Ok(())
    }

    pub fn access(&self) -> Access {
        match self.me() {
            None => Access::Anyone,
            Some(me) if self.hall.player(me).is_teacher => Access::Teacher,
            Some(me) if self.hall.is_host(me) => Access::Host,
            Some(_) => Access::Player,
        }
    }

    fn run(&mut self, command: &Command, typed: &Typed<'_>) -> Outcome {
        let access = self.access();
        command.check(access, typed)?;
        match (command.action, self.me()) {
            (Action::Open(act), _) => act(self, typed)?,
            (Action::Named(act), Some(me)) => act(self, me, typed)?,
            (Action::Named(_), None) => return refuse("not_allowed", "Give your name first."),
        }
        self.cost = command.cost;
        if access == Access::Teacher && (command.access >= Access::Host || command.word == "say") {
            // Only once it has worked, so what is logged is a name or a setting, and never a
            // secret.
            let words = if command.word == "say" { "" } else { typed.rest };
            info!(command = command.word, words, "teacher action");
        }
        Ok(())
    }

    /// The store's answer to `query`, if the line has come back with one that `pick` accepts.
    pub fn fetch<T>(
        &mut self,
        query: Query,
        pick: impl FnOnce(Answer) -> Option<T>,
    ) -> Result<T, Stop> {
        match self.answer.take() {
            Some(Answer::Unavailable) => {
                refuse("unavailable", "The records cannot be read just now. Try again.")
            }
            answer => answer.and_then(pick).ok_or(Stop::Needs(query)),
        }
    }

    /// Looks in the hall, and then in the store.
    pub fn claim(&mut self, who: Who) -> Result<Claim, Stop> {
        if let Some(claim) = self.hall.claim(&who) {
            return Ok(claim);
        }
        let owner = self.fetch(Query::Player(who), |answer| match answer {
            Answer::Player(owner) => Some(owner),
            _ => None,
        })?;
        Ok(self.hall.recall(owner))
    }

    /// The player that the teacher means by `Ada` or `#12`.
    pub fn target(&mut self, typed: &str) -> Result<PlayerId, Stop> {
        let who = match typed.strip_prefix('#') {
            Some(number) => number.trim().parse().ok().map(Who::Number),
            None => Name::parse(typed).ok().map(|name| Who::Named(name.key())),
        };
        match who.map(|who| self.claim(who)).transpose()? {
            Some(Claim::Player(id)) if !self.hall.player(id).is_nameless => Ok(id),
            _ => refuse(
                "no_such_player",
                "No player has that name or number. Type who for the list.",
            ),
        }
    }

    /// A generated name that neither the hall nor the store has.
    pub fn free_name(&mut self) -> Result<Name, Stop> {
        let is_free = |hall: &Hall, name: &Name| hall.claim(&Who::Named(name.key())).is_none();
        if let Some(Answer::FreeName(Some(name))) = &self.answer
            && is_free(self.hall, name)
        {
            return Ok(name.clone());
        }
        let candidates = Name::candidates(&mut self.hall.secrets).into_iter();
        let candidates = candidates.skip_while(|name| !is_free(self.hall, name)).collect();
        self.fetch(Query::FreeName(candidates), |_| None)
    }
}
