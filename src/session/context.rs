//! What the code that handles one line can change: the hall, and the connection's state.

use tracing::{Span, info, warn};

use super::state::{State, Transition};
use crate::hall::people::{abuse, moderation, presence};
use crate::hall::{Hall, Patience};
use crate::ids::{ConnectionId, PlayerId};
use crate::name::{Name, NameKey};
use crate::protocol::{CloseReason, ErrorCode, Refusal, Screen, Wording};
use crate::records::Query;

/// It has no way to ask the store. A line that may need to is given an `Asking` instead.
pub struct CommandContext<'a> {
    pub hall: &'a mut Hall,
    pub connection: ConnectionId,
    /// Nobody on the network can read what is typed, so the teacher's key may be.
    pub is_private: bool,
    /// Whether a name would pass for a command. It is passed in because the table of commands
    /// depends on their handlers.
    pub is_reserved: fn(&NameKey) -> bool,
    pub charges: &'a mut Charges,
    state: &'a mut State,
}

/// What a line costs its connection.
#[derive(Default)]
pub struct Charges {
    /// How the reply waits for a disk that is in trouble.
    pub patience: Patience,
    /// The line counts as many, against the limit on lines a second.
    pub is_broadcast: bool,
    pub was_wrong_try: bool,
    /// The line was compared with the teacher's key, though it was not offered as one.
    pub has_tried_key: bool,
    /// The time that the line takes counts against the connection's share of the server.
    pub is_metered: bool,
}

/// Why a line went no further.
pub enum Interrupt {
    Refused(Refusal),
    /// The line has changed nothing, and waits for this answer.
    Needs(Query),
}

impl From<Refusal> for Interrupt {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

/// What every handler returns.
pub type Handled<T = ()> = Result<T, Interrupt>;

pub fn refuse<T>(code: ErrorCode, message: impl Into<Wording>) -> Handled<T> {
    Err(Refusal::new(code, message).into())
}

impl<'a> CommandContext<'a> {
    pub fn new(
        hall: &'a mut Hall,
        connection: ConnectionId,
        is_private: bool,
        state: &'a mut State,
        charges: &'a mut Charges,
        is_reserved: fn(&NameKey) -> bool,
    ) -> Self {
        Self { hall, connection, is_private, is_reserved, charges, state }
    }

    /// A context to give away, after which this one can be used again.
    pub fn reborrow(&mut self) -> CommandContext<'_> {
        CommandContext { hall: self.hall, charges: self.charges, state: self.state, ..*self }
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

    /// Ends the prompt's line on a plain terminal where no Enter has done so.
    pub fn break_line(&mut self) {
        let screen = self.screen();
        if screen.format.is_for_terminal() && screen.format.window.is_none() {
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

    /// Gives this connection the teacher's authority. The caller has checked the right to it.
    pub fn become_teacher(&mut self) {
        let me = self.state().player().unwrap_or_else(|| self.sign_up(None));
        moderation::promote(self.hall, me);
        info!(command = "teacher", "teacher action");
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
        self.charges.was_wrong_try = true;
        let address = self.hall.connections().address(self.connection);
        if abuse::note_wrong_key(self.hall, address) {
            warn!(code = <&str>::from(code), "wrong try");
        }
        refuse(code, message)
    }
}
