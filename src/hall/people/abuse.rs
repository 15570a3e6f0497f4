//! Telling the teachers about an address that does the same thing over and over: new names, wrong
//! tries, silent connections, or being kept out by the lock. Such an address cannot fill the log.
//!
//! A whole class can share one address, so nothing is refused because of this.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use tracing::warn;

use crate::clock::Uptime;
use crate::hall::Hall;
use crate::hall::output::broadcast;
use crate::ids::{ConnectionId, PlayerId};
use crate::name::Name;
use crate::protocol::{Event, Notice, advised};

/// Counts start again after this long, so a loop that goes on is reported this often.
const WINDOW: Duration = Duration::from_secs(120);
/// Addresses beyond this many in one window are not counted.
const MAX_COUNTS: usize = 10_000;
/// How many of an address's wrong tries in one window get a line each in the log.
const LOGGED_TRIES: u32 = 20;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Pattern {
    NewName,
    /// A new name whose connection ended within seconds.
    BriefName,
    WrongTry,
    TurnedAway,
    /// Coming into a lobby whose players are told of that.
    Arrival,
    /// A connection that ended with nobody signed in.
    Nameless,
    /// A connection with no name that lost its place to a newcomer.
    GaveWay,
}

impl Pattern {
    /// More than a real class would do in one window.
    fn threshold(self) -> u32 {
        match self {
            Self::NewName => 400,
            Self::BriefName => 40,
            Self::WrongTry => 100,
            Self::TurnedAway => 10,
            Self::Arrival | Self::Nameless => 30,
            Self::GaveWay => 1,
        }
    }
}

#[derive(Default)]
pub struct Addresses {
    counts: HashMap<(IpAddr, Pattern), u32>,
    window_began: Uptime,
}

impl Addresses {
    /// Forgets the counts, if their window is over.
    fn start_window(&mut self, now: Uptime) {
        if now - self.window_began >= WINDOW {
            *self = Self { counts: HashMap::new(), window_began: now };
        }
    }

    /// Counts one occurrence, and gives the total in this window, if the address is being counted.
    fn count(&mut self, address: IpAddr, pattern: Pattern, now: Uptime) -> Option<u32> {
        self.start_window(now);
        if self.counts.len() >= MAX_COUNTS && !self.counts.contains_key(&(address, pattern)) {
            return None;
        }
        let count = self.counts.entry((address, pattern)).or_default();
        *count = count.saturating_add(1);
        Some(*count)
    }
}

/// Tells the teachers that the lock has kept someone out, and what they typed if that is a name.
pub fn report_turned_away(hall: &mut Hall, connection: ConnectionId, typed: &str) {
    let address = hall.connections.address(connection);
    let count = hall.addresses.count(address, Pattern::TurnedAway, hall.now.uptime);
    if count.is_none_or(|count| count > Pattern::TurnedAway.threshold()) {
        return;
    }
    // The teacher's screen may be on the wall, so a mistyped id or key is not repeated.
    let is_private = typed.contains(char::is_numeric) || hall.key.is_within(typed);
    let who = match Name::parse(typed) {
        Ok(name) if !is_private => format!("\"{name}\""),
        _ => "Someone".to_owned(),
    };
    let news = advised(
        format!("{who} was turned away, because the server is locked."),
        "Type unlock to let new names in.",
    );
    broadcast::to_teachers(hall, &Notice::new(Event::TurnedAway, news));
}

/// Counts an arrival in the lobby. Those of a bot's loop soon stop being news.
pub(in crate::hall) fn is_arrival_news(hall: &mut Hall, id: PlayerId) -> bool {
    let Some(connection) = hall.connections.of_player(id) else { return false };
    let address = hall.connections.address(connection);
    let count = hall.addresses.count(address, Pattern::Arrival, hall.now.uptime);
    count.is_some_and(|count| count <= Pattern::Arrival.threshold())
}

/// Counts a wrong code or key against an address. Says whether to log it.
pub fn note_wrong_key(hall: &mut Hall, address: IpAddr) -> bool {
    note_pattern(hall, address, Pattern::WrongTry).is_some_and(|count| count <= LOGGED_TRIES)
}

/// Whether to log a new connection, which may never give a name.
pub fn is_worth_logging(hall: &mut Hall, address: IpAddr) -> bool {
    hall.addresses.start_window(hall.now.uptime);
    let count = hall.addresses.counts.get(&(address, Pattern::Nameless));
    count.is_none_or(|&count| count < Pattern::Nameless.threshold())
}

/// Counts a connection that has ended with no name. Says whether to log that.
pub fn note_nameless(hall: &mut Hall, address: IpAddr) -> bool {
    let count = hall.addresses.count(address, Pattern::Nameless, hall.now.uptime);
    let most = Pattern::Nameless.threshold();
    if count == Some(most) {
        warn!("{address} keeps connecting with no name. For now, only its sign-ins are logged.");
    }
    count.is_some_and(|count| count <= most)
}

pub fn note_giving_way(hall: &mut Hall, address: IpAddr) {
    note_pattern(hall, address, Pattern::GaveWay);
}

/// Counts one occurrence, and warns when that reaches the pattern's threshold. Gives the count.
pub(super) fn note_pattern(hall: &mut Hall, address: IpAddr, pattern: Pattern) -> Option<u32> {
    let count = hall.addresses.count(address, pattern, hall.now.uptime)?;
    if count != pattern.threshold() {
        return Some(count);
    }
    let warning = match pattern {
        Pattern::WrongTry => format!(
            "The address {address} has tried {count} wrong codes or keys in under two minutes."
        )
        .into(),
        Pattern::GaveWay => format!(
            "The limit on connections has been reached. Those from {address} that have given no \
             name are being closed, to make room for newcomers."
        )
        .into(),
        _ => advised(
            format!(
                "The address {address} keeps joining under new names: {count} in under two \
                 minutes. It is probably a student's bot."
            ),
            "Type lock to stop new names.",
        ),
    };
    warn!("{warning}");
    broadcast::to_teachers(hall, &Notice::new(Event::Loop, warning));
    Some(count)
}
