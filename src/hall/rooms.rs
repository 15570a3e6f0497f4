//! Moving between rooms, hosting them, and talking in them.

use super::messages::{RoomView, Said};
use super::people::Presence;
use super::room::Room;
use super::{Hall, RoomCode};
use crate::chance;
use crate::matches::Audience;
use crate::message::{Message, Notice, Refusal};
use crate::records::PlayerId;

/// A quarter of the possible codes, so that a free one is always found at once.
const MOST_ROOMS: usize = 40_000;

impl Hall {
    /// A room lasts as long as any player is a member of it.
    pub(super) fn room_of(&self, id: PlayerId) -> &Room {
        &self.rooms[&self.player(id).room]
    }

    pub(super) fn room_of_mut(&mut self, id: PlayerId) -> &mut Room {
        self.rooms.entry(self.player(id).room).or_default()
    }

    pub fn is_host(&self, id: PlayerId) -> bool {
        self.player(id).is_teacher || self.room_of(id).host == Some(id)
    }

    pub fn create(&mut self, id: PlayerId) -> Result<(), Refusal> {
        if self.rooms.len() > MOST_ROOMS {
            return Err(Refusal::new("unavailable", "There are too many rooms. Join one instead."));
        }
        let code = loop {
            let code = RoomCode::Created(chance::code(&mut self.secrets));
            if !self.rooms.contains_key(&code) {
                break code;
            }
        };
        self.rooms.insert(code, Room { host: Some(id), ..Room::default() });
        self.join(id, Some(code))
    }

    pub fn join(&mut self, id: PlayerId, code: Option<RoomCode>) -> Result<(), Refusal> {
        let Some(code) = code.filter(|code| self.rooms.contains_key(code)) else {
            let message =
                "No room has that code. Ask its host, or type create for a room of your own.";
            return Err(Refusal::new("no_such_room", message));
        };
        if self.player(id).room == code {
            return Err(Refusal::new(
                "already_there",
                format!("You are in {} already.", place(code)),
            ));
        }
        self.move_to(id, code);
        self.show_room(id, true);
        self.show_invitation(id);
        Ok(())
    }

    pub(super) fn move_to(&mut self, id: PlayerId, code: RoomCode) {
        self.step_away(id);
        self.leave_room(id);
        self.enter_room(id, code);
    }

    pub(super) fn enter_room(&mut self, id: PlayerId, code: RoomCode) {
        self.arrivals += 1;
        let player = self.people.player_mut(id);
        (player.room, player.arrival) = (code, self.arrivals);
        self.appear(id, "arrived", "has joined the room");
    }

    pub(super) fn return_to_room(&mut self, id: PlayerId) {
        self.room_of_mut(id).held -= 1;
        self.appear(id, "arrived", "is back");
    }

    fn appear(&mut self, id: PlayerId, event: &'static str, news: &str) {
        self.gossip(self.player(id).room, id, event, news);
        let arrival = self.player(id).arrival;
        self.room_of_mut(id).present.insert(arrival, id);
        self.find_host(self.player(id).room);
    }

    pub(super) fn drop_from_room(&mut self, id: PlayerId) {
        self.room_of_mut(id).held += 1;
        self.disappear(id, "dropped", "has gone, and may be back");
    }

    fn disappear(&mut self, id: PlayerId, event: &'static str, news: &str) {
        let (code, arrival) = (self.player(id).room, self.player(id).arrival);
        self.room_of_mut(id).present.remove(&arrival);
        self.gossip(code, id, event, news);
        self.find_host(code);
    }

    pub(super) fn leave_room(&mut self, id: PlayerId) {
        self.people.player_mut(id).entered = None;
        match self.player(id).presence {
            Presence::Here(_) => self.disappear(id, "left", "has left the room"),
            _ => self.room_of_mut(id).held -= 1,
        }
        let (code, room) = (self.player(id).room, self.room_of(id));
        if code != RoomCode::Lobby && room.present.is_empty() && room.held == 0 {
            self.with_match(code, |contest, _, people| contest.end(people));
            self.rooms.remove(&code);
        }
    }

    /// Gives a created room whose host is not in it to the longest-present member.
    fn find_host(&mut self, code: RoomCode) {
        let Some(room) = self.rooms.get_mut(&code) else { return };
        let (Some(host), Some(eldest)) = (room.host, room.members().next()) else { return };
        let arrival = self.people.players.get(&host).map(|host| host.arrival);
        if arrival.is_some_and(|arrival| room.present.contains_key(&arrival)) {
            return;
        }
        room.host = Some(eldest);
        self.screen(eldest)
            .notice("host", "You host this room now. Type help to see what a host can do.");
        self.gossip(code, eldest, "host", "hosts this room now");
    }

    /// Tells the others in a small room what a player did.
    pub(super) fn gossip(&mut self, code: RoomCode, id: PlayerId, event: &'static str, news: &str) {
        let Some(room) = self.rooms.get(&code).filter(|room| room.is_small()) else { return };
        let notice = Notice::new(event, format!("{} {news}.", self.player(id).profile.name));
        for member in room.members().filter(|&member| member != id) {
            self.people.screen(member).show(&notice);
        }
    }

    pub(super) fn tell_room(&mut self, code: RoomCode, message: &impl Message) {
        for member in self.rooms.get(&code).into_iter().flat_map(Room::members) {
            self.people.screen(member).show(message);
        }
    }

    /// From the lobby, this reaches every room.
    pub(super) fn announce(&mut self, from: RoomCode, message: &impl Message) {
        if from != RoomCode::Lobby {
            return self.tell_room(from, message);
        }
        for member in self.rooms.values().flat_map(Room::members) {
            self.people.screen(member).show(message);
        }
    }

    pub fn say(&mut self, id: PlayerId, text: &str) -> Result<(), Refusal> {
        let player = self.player(id);
        let (code, name, teacher) = (player.room, player.profile.name.clone(), player.is_teacher);
        if !teacher && code == RoomCode::Lobby {
            let message = "Only the teacher can say things in the lobby. Type create for a room.";
            return Err(Refusal::new("not_allowed", message));
        }
        if !teacher && !self.chat {
            return Err(Refusal::new("chat_off", "The teacher has switched chat off."));
        }
        self.announce(code, &Said { player: &name, text, teacher });
        Ok(())
    }

    pub(super) fn show_room(&mut self, id: PlayerId, with_menu: bool) {
        let (player, room) = (self.player(id), self.room_of(id));
        let host = room.host.and_then(|host| self.people.players.get(&host));
        let view = RoomView {
            code: player.room,
            host: host.map(|host| host.profile.name.clone()),
            hosting: self.is_host(id),
            players: room.present.len(),
            with_menu: with_menu && self.game_of(id).is_none(),
        };
        self.screen(id).show(&view);
    }
}

pub(super) fn place(code: RoomCode) -> String {
    if code == RoomCode::Lobby { "the lobby".to_owned() } else { format!("room {code}") }
}
