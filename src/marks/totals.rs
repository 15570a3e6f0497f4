//! Choosing results, and adding them up for each player.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;

use super::work::{Work, is_in};
use super::{ExportError, Exporter, WorkId};
use crate::ids::PlayerId;
use crate::matches::Reader;
use crate::protocol::Ending;
use crate::records::Profile;
use crate::store::Played;
use crate::text::list;

/// Which results the teacher wants.
#[derive(Clone, Default)]
pub struct Filter {
    pub work: Option<WorkId>,
    pub since: Option<Timestamp>,
    /// The whole of its last second is included.
    pub until: Option<Timestamp>,
    pub game: Option<String>,
    pub section: Option<String>,
    /// Gives each player their bot's results, in place of their own.
    pub bots: bool,
}

/// A filter that names nothing unknown, with its match or homework.
pub struct Choice<'a> {
    pub filter: &'a Filter,
    pub work: Option<Work>,
}

/// The sums of one player's chosen results.
#[derive(Clone, Copy, Default)]
pub struct Total {
    pub boards: u32,
    pub points: u32,
    pub finished: u32,
    pub careful: u32,
    pub by_a_bot: u32,
    pub ignored_hints: u32,
    guesses: u32,
    boards_with_guesses: u32,
    /// Their place in the chosen match.
    pub rank: Option<u32>,
}

impl Filter {
    /// Every result of one match or homework.
    pub fn of(work: WorkId) -> Self {
        Self { work: Some(work), ..Self::default() }
    }

    fn admits(&self, played: &Played) -> bool {
        self.since.is_none_or(|since| played.finished_at >= since)
            && self.until.is_none_or(|until| played.finished_at.as_second() <= until.as_second())
            && self.game.as_ref().is_none_or(|game| *game == played.game)
    }
}

impl Choice<'_> {
    /// Whether the player is in the chosen section, if there is one.
    pub fn includes(&self, profile: &Profile) -> bool {
        let Some(section) = &self.filter.section else { return true };
        let Some(student) = profile.school_details() else { return false };
        match &self.work {
            Some(work) => work.counts_in(section, student),
            None => is_in(student, section),
        }
    }

    /// Whether the teacher might expect a player whom the chosen section does not include: one who
    /// has come into it since, or whose section at the time is not known.
    pub fn might_miss(&self, profile: &Profile) -> bool {
        let (Some(section), Some(student)) = (&self.filter.section, profile.student()) else {
            return false;
        };
        let time = self.work.as_ref().map(Work::set_at);
        is_in(student, section) || time.is_some_and(|time| student.section_at(time).is_none())
    }
}

impl Total {
    fn add(&mut self, played: &Played) {
        self.boards += 1;
        self.points += played.score.points;
        self.finished += u32::from(played.ending == Ending::Finished);
        self.careful += u32::from(played.is_careful);
        self.by_a_bot += u32::from(played.occasion.bot);
        self.ignored_hints += played.score.ignored_hints.unwrap_or(0);
        if let Some(guesses) = played.score.guesses {
            self.guesses += guesses;
            self.boards_with_guesses += 1;
        }
    }

    pub fn mean_guesses(&self) -> Option<f64> {
        let boards = self.boards_with_guesses;
        (boards > 0).then(|| f64::from(self.guesses) / f64::from(boards))
    }
}

impl Exporter {
    pub(super) fn choose<'a>(&self, filter: &'a Filter) -> Result<Choice<'a>, ExportError> {
        let work = filter.work.map(|id| self.work(id)).transpose()?;
        let choice = Choice { filter, work };
        match &filter.section {
            Some(section) if !self.knows_section(&choice, section) => {
                Err(ExportError::Choice(self.no_such_section(section)))
            }
            _ => Ok(choice),
        }
    }

    fn knows_section(&self, choice: &Choice<'_>, section: &str) -> bool {
        let mut students = self.players.iter().filter_map(Profile::student);
        students.any(|student| is_in(student, section))
            || self.players.iter().any(|profile| choice.includes(profile))
    }

    fn no_such_section(&self, wanted: &str) -> String {
        let students = self.players.iter().filter_map(Profile::student);
        let sections: BTreeSet<&String> = students.filter_map(|it| it.section.as_ref()).collect();
        if sections.is_empty() {
            return "the class list has no sections.".to_owned();
        }
        format!("there is no section {wanted}. The class list has {}.", list(sections))
    }

    /// Visits each result that the filter chooses, in any section, with the player who gets the
    /// credit for it.
    pub(super) fn for_each_result(
        &self,
        filter: &Filter,
        mut visit: impl FnMut(&Profile, &Played) -> Result<(), ExportError>,
    ) -> Result<(), ExportError> {
        let mut offer = |played: &Played| {
            let credited = self.credited(played.player, filter).and_then(|id| self.player(id));
            match credited {
                Some(profile) if filter.admits(played) => visit(profile, played),
                _ => Ok(()),
            }
        };
        self.snapshot.for_each_result(filter.work, &mut offer)?;
        for played in &self.overdue {
            if filter.work.is_none()
                || filter.work == played.occasion.homework.map(WorkId::Homework)
            {
                offer(played)?;
            }
        }
        Ok(())
    }

    /// The total of everyone, in any section, who has a chosen result.
    pub(super) fn totals(&self, filter: &Filter) -> Result<BTreeMap<PlayerId, Total>, ExportError> {
        let mut totals: BTreeMap<PlayerId, Total> = BTreeMap::new();
        self.for_each_result(filter, |profile, played| {
            totals.entry(profile.id).or_default().add(played);
            Ok(())
        })?;
        Ok(totals)
    }

    /// As [`Exporter::totals`], with the rank of everyone who has a place in a chosen match.
    pub(super) fn ranked_totals(
        &self,
        filter: &Filter,
    ) -> Result<BTreeMap<PlayerId, Total>, ExportError> {
        let mut totals = self.totals(filter)?;
        if let Some(WorkId::Match(id)) = filter.work
            && let Some(contest) = self.snapshot.restore_match(id)?
        {
            for row in contest.scoreboard(Reader::Teacher, usize::MAX).rows {
                if let Some(credited) = self.credited(row.number, filter) {
                    // The leader comes first, so a player with two places has the better.
                    totals.entry(credited).or_default().rank.get_or_insert(row.rank);
                }
            }
        }
        Ok(totals)
    }

    /// Who gets the credit for what this player did.
    fn credited(&self, player: PlayerId, filter: &Filter) -> Option<PlayerId> {
        if filter.bots { self.player(player)?.owner() } else { Some(player) }
    }
}
