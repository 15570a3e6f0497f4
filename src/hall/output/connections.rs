//! The open connections, and the route from a player to their connection's outbox.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::task::Waker;

use rustc_hash::{FxHashMap, FxHashSet};

use super::outbox::Outbox;
use crate::clock::Uptime;
use crate::config::Limits;
use crate::ids::{ConnectionId, PlayerId};
use crate::input::SshKey;
use crate::protocol::{CloseReason, Format, Screen};
use crate::text::Window;

/// How many pages each tick wakes. The limit keeps a tick short, however many are open.
const PAGES_EACH_TICK: usize = 50;
/// Each live screen is woken once a second, in one of this many slots. A key's echo then waits
/// behind few of them.
pub const REDRAW_SLOTS: u32 = 20;

struct Connection {
    address: IpAddr,
    opened: Uptime,
    outbox: Outbox,
    player: Option<PlayerId>,
    ssh_key: Option<SshKey>,
    /// Its player signed in with a code or a key, and is not new.
    has_rejoined: bool,
    /// The time of the last line, or of the opening while there is no name.
    last_input: Uptime,
}

/// A player has at most one connection, and a connection at most one player.
///
/// What is written to the connection whose line is being answered is a reply, and is never
/// dropped. Anything else is news: it wakes its connection, and is dropped if too much is waiting.
#[derive(Default)]
pub struct Connections {
    /// A table keeps many empty slots, so large values are boxed.
    connections: FxHashMap<ConnectionId, Box<Connection>>,
    by_player: FxHashMap<PlayerId, ConnectionId>,
    replying_to: Option<ConnectionId>,
    /// How many times the line being answered has sent news to another connection.
    reached: u32,
    /// The browsers' connections, in the order that they will be refreshed. Some may have closed.
    pages: VecDeque<ConnectionId>,
    /// The terminals that have told their size. Only those can have a live screen.
    windowed: FxHashSet<ConnectionId>,
    /// The latest slot whose screens have been woken, counted from the server's start.
    redraw_slot: u64,
    /// Takes what is written for a player who cannot be reached.
    discard: Screen,
}

impl Connections {
    /// The oldest first.
    pub fn ids(&self) -> Vec<ConnectionId> {
        let mut ids: Vec<ConnectionId> = self.connections.keys().copied().collect();
        ids.sort_by_key(|id| id.0);
        ids
    }

    pub(in crate::hall) fn len(&self) -> usize {
        self.connections.len()
    }

    /// How many times the line that is being answered has sent news to another connection.
    pub fn reached(&self) -> u32 {
        self.reached
    }

    pub fn address(&self, id: ConnectionId) -> IpAddr {
        self.connections[&id].address
    }

    pub(in crate::hall) fn opened(&self, id: ConnectionId) -> Uptime {
        self.connections[&id].opened
    }

    /// The key that an SSH client has proved to be its own.
    pub fn ssh_key(&self, id: ConnectionId) -> Option<&SshKey> {
        self.connections[&id].ssh_key.as_ref()
    }

    pub fn set_ssh_key(&mut self, id: ConnectionId, key: Option<SshKey>) {
        self.get_mut(id).ssh_key = key;
    }

    /// `None` is a terminal that cannot be live.
    pub fn set_window(&mut self, id: ConnectionId, window: Option<Window>) {
        self.screen(id).format.window = window;
        if window.is_some() {
            self.windowed.insert(id);
        }
    }

    pub(in crate::hall) fn has_rejoined(&self, id: ConnectionId) -> bool {
        self.connections[&id].has_rejoined
    }

    pub(in crate::hall) fn note_rejoined(&mut self, id: ConnectionId) {
        self.get_mut(id).has_rejoined = true;
    }

    pub fn player_at(&self, id: ConnectionId) -> Option<PlayerId> {
        self.connections.get(&id)?.player
    }

    /// Why the connection is closing, once its goodbye has been written.
    pub fn close_reason(&self, id: ConnectionId) -> Option<CloseReason> {
        self.connections.get(&id)?.outbox.close_reason
    }

    /// A connection's own screen, whether or not it has a player.
    pub fn screen(&mut self, id: ConnectionId) -> &mut Screen {
        &mut self.outbox(id).screen
    }

    /// Starts the answer to a line from this connection.
    pub(in crate::hall) fn begin_reply(&mut self, id: ConnectionId, now: Uptime) {
        self.replying_to = Some(id);
        self.reached = 0;
        let connection = self.get_mut(id);
        if connection.player.is_some() {
            connection.last_input = now;
        }
    }

    /// Treats what follows as a reply to this connection, though it has sent no line.
    pub(in crate::hall) fn reply_unasked(&mut self, id: ConnectionId) {
        self.replying_to = Some(id);
    }

    /// Ends the answer to a line. The server also calls it after a panic.
    pub fn end_reply(&mut self) {
        self.replying_to = None;
    }

    pub fn is_connected(&self, player: PlayerId) -> bool {
        self.by_player.contains_key(&player)
    }

    /// The connected players, in no order.
    pub(in crate::hall) fn players(&self) -> impl ExactSizeIterator<Item = PlayerId> {
        self.by_player.keys().copied()
    }

    pub(in crate::hall) fn of_player(&self, player: PlayerId) -> Option<ConnectionId> {
        self.by_player.get(&player).copied()
    }

    pub(in crate::hall) fn is_replying_to(&self, player: PlayerId) -> bool {
        self.replying_to.is_some() && self.replying_to == self.of_player(player)
    }

    pub(in crate::hall) fn format_of(&self, player: PlayerId) -> Format {
        let connection = self.of_player(player).and_then(|id| self.connections.get(&id));
        connection.map(|connection| connection.outbox.screen.format).unwrap_or_default()
    }

    pub(in crate::hall) fn outbox(&mut self, id: ConnectionId) -> &mut Outbox {
        &mut self.get_mut(id).outbox
    }

    /// `waker` is woken whenever the outbox has news.
    pub(in crate::hall) fn open(
        &mut self,
        id: ConnectionId,
        address: IpAddr,
        format: Format,
        waker: Waker,
        now: Uptime,
    ) {
        let outbox = Outbox::new(format, waker);
        let connection = Connection {
            address,
            opened: now,
            outbox,
            player: None,
            ssh_key: None,
            has_rejoined: false,
            last_input: now,
        };
        self.connections.insert(id, Box::new(connection));
        if format.client.is_page() {
            self.pages.push_back(id);
        }
    }

    /// Forgets a connection that has no player.
    pub(in crate::hall) fn remove(&mut self, id: ConnectionId) {
        self.connections.remove(&id);
        self.windowed.remove(&id);
    }

    /// Joins a connection and a player, neither of which is joined to another.
    pub(in crate::hall) fn bind(&mut self, id: ConnectionId, player: PlayerId, now: Uptime) {
        let connection = self.get_mut(id);
        connection.player = Some(player);
        connection.last_input = now;
        self.by_player.insert(player, id);
    }

    /// Parts a connection from its player, and returns that player.
    pub(in crate::hall) fn unbind(&mut self, id: ConnectionId) -> Option<PlayerId> {
        let player = self.get_mut(id).player.take()?;
        self.by_player.remove(&player);
        Some(player)
    }

    /// The connections that have been silent for too long.
    pub(in crate::hall) fn timed_out(
        &self,
        limits: &Limits,
        now: Uptime,
    ) -> Vec<(ConnectionId, CloseReason)> {
        let mut overdue = Vec::new();
        for (&id, connection) in &self.connections {
            let (timeout, reason) = match connection.player {
                Some(_) => (limits.idle_timeout, CloseReason::Idle),
                None => (limits.name_timeout, CloseReason::NoName),
            };
            let is_closing = connection.outbox.close_reason.is_some();
            if !is_closing && connection.last_input + timeout <= now {
                overdue.push((id, reason));
            }
        }
        overdue.sort_by_key(|(id, _)| id.0);
        overdue
    }

    pub(in crate::hall) fn screen_of(&mut self, player: PlayerId) -> &mut Screen {
        match self.reach(player) {
            Some(id) => self.screen(id),
            None => {
                self.discard.output.clear();
                &mut self.discard
            }
        }
    }

    /// The outbox of a player who can be sent something now.
    pub(in crate::hall) fn outbox_of(&mut self, player: PlayerId) -> Option<&mut Outbox> {
        let id = self.reach(player)?;
        Some(self.outbox(id))
    }

    /// Wakes a player's page or live screen, which is then drawn again if it has changed.
    pub(in crate::hall) fn refresh_page(&self, player: PlayerId) {
        let format = self.format_of(player);
        if let Some(id) = self.of_player(player)
            && (format.client.is_page() || format.is_live())
        {
            self.connections[&id].outbox.wake();
        }
    }

    /// Wakes the live screens whose slots have come since the last call, so that their clocks run.
    pub(in crate::hall) fn refresh_some_screens(&mut self, now: Uptime) {
        let slots = u64::from(REDRAW_SLOTS);
        let slot = now.as_millis() * slots / 1000;
        let passed = slot - std::mem::replace(&mut self.redraw_slot, slot);
        for id in self.windowed.iter().filter(|id| (id.0 + slot) % slots < passed) {
            let outbox = &self.connections[id].outbox;
            if outbox.screen.format.is_live() {
                outbox.wake();
            }
        }
    }

    /// Wakes the next few pages in turn, so that each sees changes that it was sent no news of.
    /// A woken page is sent a frame only if its state has changed.
    pub(in crate::hall) fn refresh_some_pages(&mut self) {
        let mut woken = Vec::new();
        while woken.len() < PAGES_EACH_TICK
            && let Some(id) = self.pages.pop_front()
        {
            if let Some(connection) = self.connections.get(&id) {
                connection.outbox.wake();
                woken.push(id);
            }
        }
        self.pages.extend(woken);
    }

    /// The connection of a player who can be sent something now.
    fn reach(&mut self, player: PlayerId) -> Option<ConnectionId> {
        let id = self.of_player(player)?;
        if self.replying_to == Some(id) {
            return Some(id);
        }
        self.reached = self.reached.saturating_add(1);
        self.outbox(id).admits_news().then_some(id)
    }

    fn get_mut(&mut self, id: ConnectionId) -> &mut Connection {
        self.connections.get_mut(&id).expect("an id outlived its connection")
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicU32, Ordering};
    use std::task::Wake;

    use super::*;
    use crate::hall::deadlines::REDRAW_INTERVAL;
    use crate::text::Style;

    #[derive(Default)]
    struct Wakes(AtomicU32);

    impl Wake for Wakes {
        fn wake(self: Arc<Self>) {
            self.0.fetch_add(1, Ordering::Relaxed);
        }
    }

    #[test]
    fn each_live_screen_is_woken_once_a_second_and_few_together() {
        let mut connections = Connections::default();
        let mut now = Uptime::default();
        let wakes: Vec<Arc<Wakes>> = (0..42).map(|_| Arc::default()).collect();
        for (id, wakes) in (0..).map(ConnectionId).zip(&wakes) {
            let format = Format { style: Style::Live, ..Format::default() };
            connections.open(id, [127, 0, 0, 1].into(), format, Arc::clone(wakes).into(), now);
            connections.set_window(id, Window::new(80, 24));
        }
        connections.set_window(ConnectionId(40), None);
        connections.remove(ConnectionId(41));

        let counts = || wakes.iter().map(|wakes| wakes.0.load(Ordering::Relaxed));
        for slot in 1..=REDRAW_SLOTS {
            now = now + REDRAW_INTERVAL;
            connections.refresh_some_screens(now);
            assert_eq!(counts().sum::<u32>(), 2 * slot);
        }
        assert!(counts().eq([1; 40].into_iter().chain([0, 0])));
    }
}
