//! Whether a board counts as a person's or as a bot's.

use strum::{EnumString, IntoStaticStr};

/// Who is making a player's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Actor {
    #[default]
    Person,
    Bot,
    /// A bot has taken over from a person. The board is the bot's, and also counts as no points in
    /// the people's table, so that a bad start cannot be got rid of that way.
    HandedOver,
}

impl Actor {
    pub fn bot_if(is_bot: bool) -> Self {
        if is_bot { Self::Bot } else { Self::Person }
    }

    pub fn is_bot(self) -> bool {
        self != Self::Person
    }

    /// Notes that `next` has seen or moved on a board that had this many moves before.
    pub fn pass_to(&mut self, next: Self, earlier_moves: u32) {
        if !self.is_bot() && next.is_bot() {
            *self = if earlier_moves > 0 { Self::HandedOver } else { Self::Bot };
        }
    }
}
