//! The solo games that are in play.

use rustc_hash::FxHashMap;

use crate::ids::PlayerId;
use crate::matches::Solo;
use crate::records::Change;
use crate::records::changed::Changed;

struct Entry {
    /// Tells a player's games apart in the database.
    slot: u32,
    is_current: bool,
    solo: Solo,
}

/// A player is in at most one of their games. Any others have been set aside, and wait for them.
#[derive(Default)]
pub struct SoloGames {
    by_player: FxHashMap<PlayerId, Vec<Entry>>,
    changed: Changed<(PlayerId, u32)>,
}

impl SoloGames {
    /// The game that the player is in.
    pub fn current(&self, player: PlayerId) -> Option<&Solo> {
        self.entries(player).iter().find(|entry| entry.is_current).map(|entry| &entry.solo)
    }

    /// All the player's games, whether they are in one or not.
    pub fn all(&self, player: PlayerId) -> impl Iterator<Item = &Solo> {
        self.entries(player).iter().map(|entry| &entry.solo)
    }

    /// The games that wait for the player.
    pub fn set_aside_by(&self, player: PlayerId) -> impl Iterator<Item = &Solo> {
        self.entries(player).iter().filter(|entry| !entry.is_current).map(|entry| &entry.solo)
    }

    pub fn current_mut(&mut self, player: PlayerId) -> Option<&mut Solo> {
        self.find_mut(player, |entry| entry.is_current).map(|entry| &mut entry.solo)
    }

    /// Puts a player who is in no game into this one.
    pub fn start(&mut self, player: PlayerId, solo: Solo) {
        self.add(player, true, solo);
    }

    /// Gives one player's kept games to another, except where that one has their own.
    pub fn give_kept_games(&mut self, from: PlayerId, into: PlayerId) {
        for Entry { slot, solo, .. } in self.by_player.remove(&from).unwrap_or_default() {
            self.changed.forget(&(from, slot));
            let purpose = |solo: &Solo| (solo.homework(), solo.daily());
            if solo.is_kept() && self.all(into).all(|own| purpose(own) != purpose(&solo)) {
                self.add(into, false, solo);
            }
        }
    }

    fn add(&mut self, player: PlayerId, is_current: bool, solo: Solo) {
        let is_free = |slot: &u32| self.entries(player).iter().all(|entry| entry.slot != *slot);
        let slot = (0..).find(is_free).unwrap_or_default();
        self.restore(player, slot, is_current, solo);
        self.changed.created((player, slot));
    }

    /// Adds a game that the database has already.
    pub fn restore(&mut self, player: PlayerId, slot: u32, is_current: bool, solo: Solo) {
        self.by_player.entry(player).or_default().push(Entry { slot, is_current, solo });
    }

    /// Takes the player out of their game, which waits for them.
    pub fn set_aside(&mut self, player: PlayerId) {
        if let Some(entry) = self.find_mut(player, |entry| entry.is_current) {
            entry.is_current = false;
        }
    }

    /// Puts a player who is in no game back into the first of theirs that passes `test`, and says
    /// whether there was one.
    pub fn resume(&mut self, player: PlayerId, test: impl Fn(&Solo) -> bool) -> bool {
        let Some(entry) = self.find_mut(player, |entry| test(&entry.solo)) else { return false };
        entry.is_current = true;
        true
    }

    /// Removes the game that the player is in.
    pub fn take_current(&mut self, player: PlayerId) -> Option<Solo> {
        self.take_entry(player, |entry| entry.is_current)
    }

    /// Removes the first of the player's games that passes `test`, whether they are in it or not.
    pub fn take(&mut self, player: PlayerId, test: impl Fn(&Solo) -> bool) -> Option<Solo> {
        self.take_entry(player, |entry| test(&entry.solo))
    }

    fn take_entry(&mut self, player: PlayerId, test: impl Fn(&Entry) -> bool) -> Option<Solo> {
        let entries = self.by_player.get_mut(&player)?;
        let position = entries.iter().position(test)?;
        let entry = entries.remove(position);
        if entries.is_empty() {
            self.by_player.remove(&player);
        }
        self.changed.removed((player, entry.slot));
        Some(entry.solo)
    }

    /// Drops a player's games from memory, and leaves their rows as they are.
    pub fn unload(&mut self, player: PlayerId) {
        for entry in self.by_player.remove(&player).unwrap_or_default() {
            self.changed.forget(&(player, entry.slot));
        }
    }

    pub fn has_changes(&self) -> bool {
        !self.changed.is_empty()
    }

    /// One row that is out of date. Only the games of players who pass `is_kept` are stored.
    pub fn take_change(&mut self, is_kept: impl Fn(PlayerId) -> bool) -> Option<Change> {
        let (player, slot) = self.changed.pop()?;
        let entry = self.entries(player).iter().find(|entry| entry.slot == slot);
        let kept = entry.filter(|_| is_kept(player));
        let saved = kept.map(|entry| Box::new(entry.solo.save(entry.is_current)));
        Some(Change::Solo(player, slot, saved))
    }

    fn entries(&self, player: PlayerId) -> &[Entry] {
        self.by_player.get(&player).map_or(&[], Vec::as_slice)
    }

    fn find_mut(&mut self, player: PlayerId, test: impl Fn(&Entry) -> bool) -> Option<&mut Entry> {
        let entry = self.by_player.get_mut(&player)?.iter_mut().find(|entry| test(entry))?;
        self.changed.updated((player, entry.slot));
        Some(entry)
    }
}
