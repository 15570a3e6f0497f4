//! Running a room's match: starting, pausing and ending it, and passing on its news.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use tracing::info;

use super::messages::Announcement;
use super::people::People;
use super::{Hall, RoomCode};
use crate::chance::Dice;
use crate::matches::{Audience, Bulletin, Debrief, Match, Plan, Standings};
use crate::message::{Notice, Refusal};
use crate::records::PlayerId;
use crate::text::time;

impl Hall {
    /// Acts on a room's match, if it has one, and then tells the room what came of it.
    pub(super) fn with_match<T>(
        &mut self,
        code: RoomCode,
        act: impl FnOnce(&mut Match, Instant, &mut People) -> T,
    ) -> Option<T> {
        let contest = self.rooms.get_mut(&code)?.contest.as_mut()?;
        let outcome = act(contest, self.people.now.instant, &mut self.people);
        for bulletin in contest.take_bulletins() {
            match bulletin {
                Bulletin::Finished(id) => self.note_finish(code, id),
                Bulletin::TimeLeft(left) => {
                    self.tell_room(
                        code,
                        &Notice::new("time_warning", format!("{} left in the match.", time(left))),
                    );
                }
                Bulletin::Resumed => {
                    self.tell_room(code, &Notice::new("resumed", "The match has resumed."))
                }
                Bulletin::Over => self.wrap_up(code),
            }
        }
        Some(outcome)
    }

    fn note_finish(&mut self, code: RoomCode, id: PlayerId) {
        if self.rooms[&code].running().is_some() {
            self.gossip(code, id, "finished", "has finished");
            let advice =
                "That was your last board. While the others finish, try replay or standings.";
            self.screen(id).notice("finished", advice);
        }
    }

    fn wrap_up(&mut self, code: RoomCode) {
        let Some(room) = self.rooms.get_mut(&code) else { return };
        let Some(contest) = &room.contest else { return };
        info!(match_id = contest.id(), room = %code, "match ended");
        let (game, tally) = (contest.plan().game, contest.tally());
        let previous = room.tallies.get(game.about().id);
        room.debrief = Some(Debrief::new(game, &self.config.rules, tally, previous));
        if tally.finished() > 0 {
            room.tallies.insert(game.about().id, tally.clone());
        }

        let readers: BTreeSet<PlayerId> =
            room.members().chain(contest.seats().map(|seat| seat.player)).collect();
        for id in &readers {
            if let Some(player) = self.people.players.get_mut(id) {
                player.unread.standings = Some(code);
            }
        }
        self.show_final_standings(code, &Vec::from_iter(readers));
    }

    pub(super) fn show_final_standings(&mut self, code: RoomCode, readers: &[PlayerId]) {
        let contest = self.rooms.get(&code).and_then(|room| room.contest.as_ref());
        if let Some(standings) = contest.filter(|contest| !contest.is_running()).map(Standings::of)
        {
            for &id in readers {
                self.screen(id).show(&standings.top_ten(Some(id)));
            }
        }
    }

    pub fn start(&mut self, host: PlayerId, words: &str) -> Result<(), Refusal> {
        let (code, room) = (self.player(host).room, self.room_of(host));
        if room.running().is_some() {
            let message = "A match is running here. Type end, and then start again.";
            return Err(Refusal::new("match_running", message));
        }
        let players = room.members().map(|id| self.player(id)).filter(|player| !player.is_teacher);
        let players: Vec<_> =
            players.map(|player| (player.profile.id, player.profile.name.clone())).collect();
        let plan = Plan::parse(words, players.len())?;
        self.people.journal.check_room()?;

        self.last_match += 1;
        info!(match_id = self.last_match, room = %code, %plan, players = players.len(), "match started");
        for (id, _) in &players {
            self.note_seat(*id, code);
        }
        let dice = Dice::from_rng(&mut self.boards);
        let contest = Match::start(self.last_match, plan, players, &self.config, dice, self.now());
        let announcement = Announcement::of(&contest, code, self.now());
        self.room_of_mut(host).contest = Some(contest);
        self.announce(code, &announcement);
        Ok(())
    }

    /// Acts on the running match of the host's room.
    fn run<T>(
        &mut self,
        host: PlayerId,
        act: impl FnOnce(&mut Match, Instant, &mut People) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let running = self.room_of(host).running().map(|_| self.player(host).room);
        let outcome = running.and_then(|code| self.with_match(code, act));
        outcome
            .unwrap_or_else(|| Err(Refusal::new("no_match", "No match is running in this room.")))
    }

    pub fn pause(&mut self, host: PlayerId) -> Result<(), Refusal> {
        // Only a teacher may keep players waiting without end.
        let longest = (!self.player(host).is_teacher).then_some(self.config.limits.rejoin);
        self.run(host, |contest, now, _| {
            if contest.is_paused() {
                return Err(Refusal::new("paused", "The match is paused already. Type resume."));
            }
            contest.pause(now, longest.map(|longest| now + longest));
            Ok(())
        })?;
        let news = match longest {
            Some(longest) => format!("The match is paused, for at most {}.", time(longest)),
            None => "The match is paused.".to_owned(),
        };
        self.tell_room(self.player(host).room, &Notice::new("paused", news));
        Ok(())
    }

    pub fn resume(&mut self, host: PlayerId) -> Result<(), Refusal> {
        let is_outranked =
            !self.player(host).is_teacher && self.teachers_in(self.player(host).room) > 0;
        self.run(host, |contest, now, _| {
            if is_outranked && contest.is_paused_without_end() {
                return Err(Refusal::new(
                    "not_allowed",
                    "The teacher paused this match, and will resume it.",
                ));
            }
            if !contest.is_paused() {
                return Err(Refusal::new("not_paused", "The match is not paused."));
            }
            contest.resume(now);
            Ok(())
        })
    }

    pub fn extend(&mut self, host: PlayerId, more: Duration) -> Result<(), Refusal> {
        let no_limit = || Refusal::new("no_limit", "This match has no time limit to extend.");
        let left =
            self.run(host, |contest, now, _| contest.extend(more, now).ok_or_else(no_limit))?;
        let news = format!("The match is extended: {} left.", time(left));
        self.tell_room(self.player(host).room, &Notice::new("extended", news));
        Ok(())
    }

    pub fn end(&mut self, host: PlayerId) -> Result<(), Refusal> {
        self.run(host, |contest, _, people| {
            contest.end(people);
            Ok(())
        })
    }

    pub fn debrief(&mut self, host: PlayerId) -> Result<(), Refusal> {
        let room = &self.rooms[&self.player(host).room];
        let Some(debrief) = &room.debrief else {
            return Err(Refusal::new(
                "no_match",
                "No match has ended in this room yet. Type end to end one.",
            ));
        };
        room.members().for_each(|member| self.people.screen(member).show(debrief));
        Ok(())
    }

    pub fn standings(&mut self, id: PlayerId) -> Result<(), Refusal> {
        let contest = self.latest_match(id).or(self.rooms[&RoomCode::Lobby].running());
        let Some(mut standings) = contest.map(Standings::of) else {
            let message = "This room has had no match yet. Type scores for the all-time tables.";
            return Err(Refusal::new("no_match", message));
        };
        standings.reader = Some(id);
        self.screen(id).show(&standings);
        Ok(())
    }
}
