//! What the code that handles one line can use: the hall, the connection's state, and the store.

use tracing::{Span, info, warn};

use super::answers::Answers;
use super::state::{State, Transition};
use crate::hall::{Hall, presence};
use crate::ids::{ConnectionId, PlayerId};
use crate::name::{Name, NameKey};
use crate::protocol::{CloseReason, ErrorCode, Refusal, Screen};
use crate::records::{Answer, Found, Query, Search};
use crate::secret;
use crate::secret::Secret;

/// A handler must ask the store, with [`CommandContext::fetch`], before it changes anything: the
/// line stops there, and is handled again from the start when the answer has come.
pub struct CommandContext<'a> {
    pub hall: &'a mut Hall,
    pub connection: ConnectionId,
    /// The line counts as many, against the limit on lines a second.
    pub is_broadcast: bool,
    pub was_wrong_try: bool,
    /// The line was compared with the teacher's key, though it was not offered as one.
    pub has_tried_key: bool,
    /// The time that the line takes counts against the connection's share of the server.
    pub is_metered: bool,
    /// Whether a name would pass for a command. It is passed in because the table of commands
    /// depends on their handlers.
    is_reserved: fn(&NameKey) -> bool,
    state: &'a mut State,
    answers: &'a Answers,
}

/// Why a line went no further. Either way it has changed nothing.
pub enum Interrupt {
    Refused(Refusal),
    Needs(Query),
}

impl From<Refusal> for Interrupt {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

/// What every handler returns.
pub type Handled<T = ()> = Result<T, Interrupt>;

pub fn refuse<T>(code: ErrorCode, message: impl Into<String>) -> Handled<T> {
    Err(Refusal::new(code, message).into())
}

fn refuse_unavailable<T>() -> Handled<T> {
    refuse(
        ErrorCode::Unavailable,
        "The server cannot read its saved players and results just now. Try again.",
    )
}

fn refuse_key() -> Handled {
    let why = "That line seems to hold the teacher's key, so it was ignored. To use the key, type \
               teacher, a space, and the key.";
    refuse(ErrorCode::HoldsKey, why)
}

impl<'a> CommandContext<'a> {
    pub fn new(
        hall: &'a mut Hall,
        connection: ConnectionId,
        state: &'a mut State,
        answers: &'a Answers,
        is_reserved: fn(&NameKey) -> bool,
    ) -> Self {
        Self {
            hall,
            connection,
            is_broadcast: false,
            was_wrong_try: false,
            has_tried_key: false,
            is_metered: false,
            is_reserved,
            state,
            answers,
        }
    }

    pub fn state(&self) -> &State {
        self.state
    }

    pub fn transition(&mut self, transition: Transition) {
        *self.state = self.state.after(transition);
    }

    /// Where the reply is written.
    pub fn screen(&mut self) -> &mut Screen {
        self.hall.connections_mut().screen(self.connection)
    }

    /// Ends the prompt's line on a terminal where no Enter has done so.
    pub fn break_line(&mut self) {
        let screen = self.screen();
        if !screen.format.json && !screen.format.browser {
            screen.output.push('\n');
        }
    }

    pub fn close(&mut self, reason: CloseReason) {
        presence::close(self.hall, self.connection, reason);
    }

    /// Makes a new player for this connection. Only a teacher has no name.
    pub fn sign_up(&mut self, name: Option<Name>) -> PlayerId {
        let id = presence::sign_up(self.hall, self.connection, name);
        self.log_sign_in(id, "named");
        id
    }

    pub fn rejoin(&mut self, id: PlayerId) {
        presence::rejoin(self.hall, self.connection, id);
        self.log_sign_in(id, "rejoined");
    }

    fn log_sign_in(&self, id: PlayerId, how: &str) {
        Span::current().record("player", self.hall.players()[id].name().as_str());
        info!(player_id = id.0, "{how}");
    }

    /// Refuses a wrong code or key, which costs the connection a wait.
    pub fn refuse_wrong_try(&mut self, code: ErrorCode, message: &str) -> Handled {
        self.was_wrong_try = true;
        presence::note_wrong_try(self.hall, self.connection);
        warn!(code = <&str>::from(code), "wrong try");
        refuse(code, message)
    }

    /// Refuses text that others would see, if it is shaped like a generated key.
    pub fn check_key_shape(&self, text: &str) -> Handled {
        if secret::holds_key_shape(text) { refuse_key() } else { Ok(()) }
    }

    /// Refuses text that others would see, if it holds a key that the teacher chose. That tells the
    /// sender whether it does, so for anyone but a teacher it costs the same wait as a wrong try.
    pub fn check_custom_key(&mut self, text: &str) -> Handled {
        let key = self.hall.key();
        if key.is_generated_key() || text.len() < key.reveal().len() {
            return Ok(());
        }
        self.has_tried_key =
            !self.state.player().is_some_and(|me| self.hall.players()[me].is_teacher());
        if key.is_within(text) { refuse_key() } else { Ok(()) }
    }

    /// The store's answer to `query`, if the line has come back with one that `pick` accepts.
    pub fn fetch<T>(&mut self, query: Query, pick: impl FnOnce(Answer) -> Option<T>) -> Handled<T> {
        match self.answers.find(|asked| *asked == query).cloned() {
            Some(Answer::Unavailable) => refuse_unavailable(),
            answer => answer.and_then(pick).ok_or(Interrupt::Needs(query)),
        }
    }

    /// Looks for players in the hall and in the store. All that it finds are in memory afterwards.
    pub fn search(&mut self, search: Search) -> Handled<Found<PlayerId>> {
        let here = self.hall.players().find(&search);
        // A number or a name has one owner, but several listed students can share a key.
        let has_one_owner = search.bots_of.is_none()
            && (search.student_keys.is_empty() || !self.hall.has_class_list());
        if has_one_owner && !here.players.is_empty() {
            return Ok(here);
        }
        let stored = self.fetch(Query::Players(search.clone()), |answer| match answer {
            Answer::Players(found) => Some(found),
            _ => None,
        })?;
        let mut players = here.players;
        for stored in stored.players {
            let id = stored.profile.id;
            presence::load(self.hall, stored);
            let is_match =
                self.hall.players().get(id).is_some_and(|player| search.matches(player.profile()));
            players.extend((is_match && !players.contains(&id)).then_some(id));
        }
        Ok(Found { players, is_retired: here.is_retired || stored.is_retired })
    }

    /// Brings a player's bots into memory, and returns them.
    pub fn load_bots(&mut self, owner: PlayerId) -> Handled<Vec<PlayerId>> {
        let mut bots = self.search(Search::bots_of(owner))?.players;
        bots.sort_unstable();
        Ok(bots)
    }

    /// Checks a name that somebody has chosen.
    pub fn new_name(&self, line: &str) -> Handled<Name> {
        let name =
            Name::parse(line).map_err(|bad| Refusal::new(ErrorCode::BadName, bad.to_string()))?;
        if (self.is_reserved)(&name.key()) {
            return refuse(
                ErrorCode::BadName,
                "That is a command, so it cannot be a name. Give your name first.",
            );
        }
        if name.as_str().split(' ').any(Secret::could_be_rejoin_code) {
            return refuse(
                ErrorCode::BadName,
                "That looks like a rejoin code. Type just your name, and the code next.",
            );
        }
        Ok(name)
    }

    /// A generated name that neither the hall nor the store has.
    pub fn free_name(&mut self) -> Handled<Name> {
        let is_free = |hall: &Hall, name: &Name| {
            let found = hall.players().find(&Search::name(name));
            found.players.is_empty() && !found.is_retired
        };
        match self.answers.find(|asked| matches!(asked, Query::FreeName(_))) {
            Some(Answer::FreeName(Some(name))) if is_free(self.hall, name) => {
                return Ok(name.clone());
            }
            Some(Answer::Unavailable) => return refuse_unavailable(),
            _ => {}
        }
        let candidates = presence::name_candidates(self.hall).into_iter();
        Err(Interrupt::Needs(Query::FreeName(
            candidates.skip_while(|name| !is_free(self.hall, name)).collect(),
        )))
    }
}
