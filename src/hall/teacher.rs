//! What only the teacher can do to players.

use tracing::info;

use super::{Farewell, Hall, RoomCode};
use crate::message::{Refusal, Screen};
use crate::name::Name;
use crate::records::{Change, PlayerId};
use crate::text::list;

impl Hall {
    /// Gives a player's connection the teacher's authority, in place of any seat.
    pub fn promote(&mut self, id: PlayerId) {
        self.teachers.insert(id);
        self.people.player_mut(id).is_teacher = true;
        self.give_up_seats(id);
        self.unlist(id);
        self.screen(id).notice(
            "teacher",
            "You are the teacher, on this connection. Type help for your commands.",
        );
        self.show_room(id, true);
    }

    pub(super) fn teachers_in(&self, code: RoomCode) -> usize {
        self.teachers.iter().filter(|&&id| self.player(id).room == code).count()
    }

    pub fn watch(&mut self, teacher: PlayerId, id: PlayerId) -> Result<(), Refusal> {
        let mut view = Screen::new(self.screen(teacher).format);
        let player = self.player(id);
        let name = &player.profile.name;
        if let Some((board, seeker)) = self.board_of(id) {
            board.show(seeker, &mut view);
            let moves = board.moves(seeker);
            let moves = if moves.is_empty() { "none yet".to_owned() } else { list(moves) };
            view.notice("watching", format!("That is the board of {name}. Moves: {moves}."));
        } else if let Some(record) = &player.last_result
            && let Some(board) = record.restore()
        {
            board.show_replay(record.seeker, &mut view);
            view.notice(
                "watching",
                format!("{name} has no board in play. That is their own replay of the last."),
            );
        } else {
            return Err(Refusal::new("no_board", format!("{name} has no board in play.")));
        }
        self.screen(teacher).output.push_str(&view.output);
        Ok(())
    }

    /// Gives a player a name that is free, and retires the old one.
    pub fn rename(&mut self, teacher: PlayerId, id: PlayerId, name: &Name) {
        let old =
            std::mem::replace(&mut self.people.player_mut(id).profile.name, name.clone()).key();
        self.people.by_name.remove(&old);
        self.people.by_name.insert(name.key(), id);
        self.retired.insert(old.clone());
        for contest in self.rooms.values_mut().filter_map(|room| room.contest.as_mut()) {
            contest.rename(id, name);
        }
        info!(player_id = id, name = name.as_str(), "renamed");
        self.screen(id).notice("renamed", "The teacher has given you a new name.");
        self.welcome(id, false);
        self.people.journal.add(Change::Retired(old));
        self.confirm(teacher, id, "renamed", format!("#{id} is now {name}."));
    }

    pub fn kick(&mut self, teacher: PlayerId, id: PlayerId) -> Result<(), Refusal> {
        let player = self.people.player_mut(id);
        let name = player.profile.name.clone();
        if player.is_teacher {
            return Err(Refusal::new("not_allowed", "A teacher cannot be kicked."));
        }
        if std::mem::replace(&mut player.profile.kicked, true) {
            return Err(Refusal::new(
                "kicked",
                format!("{name} is out already. admit #{id} undoes that."),
            ));
        }
        let news =
            format!("{name} is removed, and their results are kept. admit #{id} undoes that.");
        self.confirm(teacher, id, "kicked", news);
        self.give_up_seats(id);
        self.unlist(id);
        if let Some(link) = self.player(id).link() {
            self.dismiss(link, Farewell::Kicked);
        }
        self.release(id);
        Ok(())
    }

    pub fn admit(&mut self, teacher: PlayerId, id: PlayerId) -> Result<(), Refusal> {
        let profile = &mut self.people.player_mut(id).profile;
        let name = profile.name.clone();
        if !std::mem::take(&mut profile.kicked) {
            return Err(Refusal::new("not_kicked", format!("{name} was not kicked.")));
        }
        let news = format!("{name} may rejoin. code #{id} shows the code that they need.");
        self.confirm(teacher, id, "admitted", news);
        Ok(())
    }

    /// Saves a changed profile, and tells the teacher once that is done.
    fn confirm(&mut self, teacher: PlayerId, id: PlayerId, event: &'static str, news: String) {
        let ticket = self.people.save_profile(id);
        self.people.show_when_saved(teacher, ticket, |screen, _| screen.notice(event, &news));
    }
}
