//! Who is watching whom. None of it is stored, so a restart ends it.

use std::collections::{BTreeMap, BTreeSet};

use crate::ids::{PlayerId, RoomCode};

/// What is being watched.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// One seat in a room's latest match.
    Seat(RoomCode, PlayerId),
    /// Whatever a player plays. Only a teacher may watch that.
    Player(PlayerId),
}

struct Watch {
    target: Target,
    /// The watcher has been shown the target's present board, so its moves make sense.
    has_board: bool,
}

#[derive(Default)]
pub struct Watches {
    by_watcher: BTreeMap<PlayerId, Watch>,
    by_target: BTreeSet<(Target, PlayerId)>,
}

impl Watches {
    pub fn target_of(&self, watcher: PlayerId) -> Option<Target> {
        self.by_watcher.get(&watcher).map(|watch| watch.target)
    }

    pub fn watchers(&self) -> Vec<PlayerId> {
        self.by_watcher.keys().copied().collect()
    }

    pub fn watchers_of(&self, target: Target) -> impl Iterator<Item = PlayerId> {
        let range = (target, PlayerId(0))..=(target, PlayerId(i64::MAX));
        self.by_target.range(range).map(|&(_, watcher)| watcher)
    }

    /// Those who watch any seat in a room.
    pub fn watchers_in(&self, code: RoomCode) -> impl Iterator<Item = PlayerId> {
        let [first, last] =
            [i64::MIN, i64::MAX].map(|id| (Target::Seat(code, PlayerId(id)), PlayerId(id)));
        self.by_target.range(first..=last).map(|&(_, watcher)| watcher)
    }

    pub fn start(&mut self, watcher: PlayerId, target: Target) {
        self.stop(watcher);
        self.by_watcher.insert(watcher, Watch { target, has_board: false });
        self.by_target.insert((target, watcher));
    }

    pub fn stop(&mut self, watcher: PlayerId) {
        if let Some(watch) = self.by_watcher.remove(&watcher) {
            self.by_target.remove(&(watch.target, watcher));
        }
    }

    pub fn has_board(&self, watcher: PlayerId) -> bool {
        self.by_watcher.get(&watcher).is_some_and(|watch| watch.has_board)
    }

    pub fn set_has_board(&mut self, watcher: PlayerId, has_board: bool) {
        if let Some(watch) = self.by_watcher.get_mut(&watcher) {
            watch.has_board = has_board;
        }
    }
}
