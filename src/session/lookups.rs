//! Asking the store in the middle of a line, and finding players whether or not they are in memory.

use super::context::{CommandContext, Handled, Interrupt, refuse};
use crate::hall::Hall;
use crate::hall::people::{presence, ssh_keys};
use crate::hall::play::daily;
use crate::ids::PlayerId;
use crate::input::SshKey;
use crate::name::Name;
use crate::protocol::ErrorCode;
use crate::records::{Answer, DailyResults, Found, Query, Search};

impl CommandContext<'_> {
    /// The store's answer to `query`, taken apart by `pick`. The line stops here until it has come.
    pub fn fetch<T>(&mut self, query: Query, pick: impl FnOnce(Answer) -> Option<T>) -> Handled<T> {
        match self.answers.find(|asked| *asked == query) {
            Some(answer) => pick(answer.clone()).map_or_else(refuse_unavailable, Ok),
            None => Err(Interrupt::Needs(query)),
        }
    }

    /// Looks for players in the hall and in the store. All that it finds are in memory afterwards.
    pub fn search(&mut self, search: Search) -> Handled<Found<PlayerId>> {
        let here = self.hall.players().find(&search);
        if !here.players.is_empty() && !search.may_find_several(self.hall.has_class_list()) {
            return Ok(here);
        }
        let stored = self.fetch(Query::Players(search.clone()), Answer::try_as_players)?;
        for player in stored.players {
            presence::load(self.hall, player);
        }
        // The hall has the last word, since a player may have changed after their row was written.
        let found = self.hall.players().find(&search);
        Ok(Found { is_retired: found.is_retired || stored.is_retired, ..found })
    }

    /// How today's path has gone for everyone, as it concerns this player.
    pub fn daily_results(&mut self, player: PlayerId) -> Handled<DailyResults> {
        self.fetch(Query::Daily(daily::today(self.hall), player), Answer::try_as_daily)
    }

    /// Brings the player whom an SSH key signs in into memory, if there is one.
    pub fn linked_player(&mut self, key: &SshKey) -> Handled<Option<PlayerId>> {
        let stored = self.fetch(Query::LinkedTo(key.clone()), Answer::try_as_linked_to)?;
        let Some(id) = stored else { return Ok(None) };
        // The key may have been unlinked since the store was last written.
        let found = self.search(Search::number(id))?.players;
        Ok(found.into_iter().find(|&id| ssh_keys::has(self.hall, id, key)))
    }

    /// Brings a player's bots into memory, and returns them.
    pub fn load_bots(&mut self, owner: PlayerId) -> Handled<Vec<PlayerId>> {
        Ok(self.search(Search::bots_of(owner))?.players)
    }

    /// A generated name that neither the hall nor the store has.
    pub fn free_name(&mut self) -> Handled<Name> {
        let is_free = |hall: &Hall, name: &Name| {
            let found = hall.players().find(&Search::name(name));
            found.players.is_empty() && !found.is_retired
        };
        // The first name is nearly always free, so the store is asked about the rest only if not.
        let wanted = match self.answers.find(|asked| matches!(asked, Query::FreeName(_))) {
            Some(Answer::FreeName(Some(name))) if is_free(self.hall, name) => {
                return Ok(name.clone());
            }
            Some(Answer::Unavailable) => return refuse_unavailable(),
            Some(_) => usize::MAX,
            None => 1,
        };
        let candidates = presence::name_candidates(self.hall);
        let free = candidates.iter().filter(|name| is_free(self.hall, name));
        Err(Interrupt::Needs(Query::FreeName(free.take(wanted).cloned().collect())))
    }
}

fn refuse_unavailable<T>() -> Handled<T> {
    refuse(
        ErrorCode::Unavailable,
        "The server cannot read its saved players and results just now. Try again.",
    )
}
