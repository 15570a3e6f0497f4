//! Ask first, then change: the first part of a line's handling, in which it may ask the store.

use std::ops::Deref;

use super::context::{Charges, CommandContext, Handled, Interrupt, refuse};
use crate::hall::people::{presence, ssh_keys};
use crate::hall::play::daily;
use crate::hall::{Hall, Ticket};
use crate::ids::PlayerId;
use crate::input::SshKey;
use crate::name::Name;
use crate::protocol::{Client, ErrorCode};
use crate::records::{Answer, DailyResults, Found, Query, Search};

/// A line that has changed nothing yet.
///
/// A question for the store stops the line, which is handled again from its start when the answer
/// has come. Any change before the question would be made twice. So this lets the hall be read and
/// not changed, and [`Asking::done`] gives it up for a context that cannot ask.
pub struct Asking<'a> {
    context: CommandContext<'a>,
    answers: &'a Answers,
}

impl<'a> Deref for Asking<'a> {
    type Target = CommandContext<'a>;

    fn deref(&self) -> &Self::Target {
        &self.context
    }
}

impl<'a> Asking<'a> {
    pub fn new(context: CommandContext<'a>, answers: &'a Answers) -> Self {
        Self { context, answers }
    }

    /// Ends the asking, so that the hall can be changed and the reply written.
    pub fn done(self) -> CommandContext<'a> {
        self.context
    }

    /// Hands the line to `handle`, and gives the context for what must follow if that works.
    pub fn done_after(
        mut self,
        handle: impl FnOnce(Asking<'_>) -> Handled,
    ) -> Handled<CommandContext<'a>> {
        handle(Asking::new(self.context.reborrow(), self.answers))?;
        Ok(self.context)
    }

    /// These may be set at any time, since they start afresh whenever the line does.
    pub fn charges(&mut self) -> &mut Charges {
        self.context.charges
    }

    pub fn client(&mut self) -> Client {
        self.context.screen().format.client
    }

    /// Whether the store has answered anything for this line.
    pub fn has_answers(&self) -> bool {
        !self.answers.0.is_empty()
    }

    /// The store's answer to `query`, taken apart by `pick`. The line stops here until it has come.
    pub fn fetch<T>(&self, query: Query, pick: impl FnOnce(Answer) -> Option<T>) -> Handled<T> {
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
            presence::load(self.context.hall, player);
        }
        // The hall has the last word, since a player may have changed after their row was written.
        let found = self.hall.players().find(&search);
        Ok(Found { is_retired: found.is_retired || stored.is_retired, ..found })
    }

    /// How today's path has gone for everyone, as it concerns this player.
    pub fn daily_results(&self, player: PlayerId) -> Handled<DailyResults> {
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
        let candidates = presence::name_candidates(self.context.hall);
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

struct Asked {
    query: Query,
    /// The latest batch that the store had when it was asked.
    written: Ticket,
    answer: Option<Box<Answer>>,
}

/// The store's answers to one line. That line is handled again from its start each time that an
/// answer comes, so all of them are kept.
#[derive(Default)]
pub struct Answers(Vec<Asked>);

impl Answers {
    /// Notes a query that is about to be sent.
    pub fn expect(&mut self, query: Query, written: Ticket) {
        // Most lines ask once, and a whole crowd can be waiting for its answers at the same time.
        self.0.reserve_exact(1);
        self.0.push(Asked { query, written, answer: None });
    }

    /// Takes the answer to the last query. A player who has left memory since an answer was given
    /// may have changed after it, so any search from before `last_unloaded` is dropped.
    pub fn receive(&mut self, answer: Option<Answer>, last_unloaded: Ticket) {
        if let Some(last) = self.0.last_mut() {
            last.answer = answer.map(Box::new);
        }
        self.0.retain(|asked| {
            !matches!(asked.query, Query::Players(_)) || asked.written >= last_unloaded
        });
    }

    /// The latest answer to a query that passes `test`.
    fn find(&self, test: impl Fn(&Query) -> bool) -> Option<&Answer> {
        self.0.iter().rfind(|asked| test(&asked.query))?.answer.as_deref()
    }
}
