//! What a match reports. The hall takes the events after each call, and acts on them in order.

use std::time::Duration;

use crate::ids::PlayerId;
use crate::protocol::Messages;
use crate::records::Record;

pub enum MatchEvent {
    /// These are for one player to read.
    Messages(PlayerId, Messages),
    /// A board has ended for one player. The result is to be stored, and then shown.
    Result(Box<Record>),
    /// This player has played all their boards.
    PlayerFinished(PlayerId),
    /// The time limit is near.
    TimeLeft(Duration),
    Resumed,
    /// The match is over. No event follows this one.
    Ended,
}
