//! What the hall asks the store, and what it answers.

use super::in_play::{SavedMatch, SavedSeat};
use super::results::{Profile, Record};
use crate::ids::{MatchId, PlayerId};
use crate::name::{Name, NameKey};
use crate::protocol::Ranked;

/// A way of pointing at a player.
#[derive(Clone, Debug)]
pub enum Who {
    Number(PlayerId),
    Named(NameKey),
}

/// A question for the store.
#[derive(Clone, Debug)]
pub enum Query {
    Player(Who),
    /// The first of these names that is free.
    FreeName(Vec<Name>),
    /// A player's latest results, newest first.
    History {
        player: PlayerId,
        limit: u32,
    },
    /// The ended matches below a number, newest first: one player's, or else everyone's.
    Matches {
        player: Option<PlayerId>,
        before: MatchId,
        limit: u32,
    },
    Match(MatchId),
    /// The kicked players, the latest to join first.
    Kicked {
        limit: u32,
    },
    /// The head of each game's all-time table, and the reader's row.
    Scores {
        games: Vec<&'static str>,
        bots: bool,
        reader: PlayerId,
        limit: u32,
    },
}

/// The reply to the [`Query`] of the same name.
#[derive(Debug)]
pub enum Answer {
    Player(Lookup<Profile>),
    FreeName(Option<Name>),
    History(Vec<Record>),
    Matches(Vec<SavedMatch>),
    Match(Option<Box<PastMatch>>),
    Kicked(Vec<Profile>),
    Scores(Vec<Vec<Ranked>>),
    /// The store could not be read, and has logged why.
    Unavailable,
}

/// Whose a name or number is.
#[derive(Clone, Copy, Debug)]
pub enum Lookup<Player> {
    Nobody,
    /// The teacher renamed the name's owner, and nobody may have it again.
    Retired,
    Found(Player),
}

/// A match and its seats, as the store has them.
#[derive(Debug)]
pub struct PastMatch {
    pub saved: SavedMatch,
    pub seats: Vec<(usize, SavedSeat)>,
}
