//! Checking text that other players would see: a new name, or something said.

use super::context::{CommandContext, Handled, refuse};
use crate::name::Name;
use crate::protocol::{ErrorCode, Refusal, advised};
use crate::secret;

impl CommandContext<'_> {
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
        check_code_shape(line)?;
        Ok(name)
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
        self.charges.has_tried_key =
            !self.state().player().is_some_and(|me| self.hall.players()[me].is_teacher());
        if key.is_within(text) { refuse_key() } else { Ok(()) }
    }
}

/// Refuses a name that is shaped like a rejoin code, or holds one.
pub fn check_code_shape(name: &str) -> Handled {
    if secret::holds_code_shape(name) {
        let why = "That looks like a rejoin code. Type just your name, and the code next.";
        return refuse(ErrorCode::BadName, why);
    }
    Ok(())
}

fn refuse_key() -> Handled {
    let why = advised(
        "That line seems to hold the teacher's key, so it was ignored.",
        "To use the key, type teacher, a space, and the key.",
    );
    refuse(ErrorCode::HoldsKey, why)
}
