//! A match or a piece of homework: whose it was, and who gets 0 for not doing it.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;

use super::{ExportError, Exporter, WorkId};
use crate::games;
use crate::ids::{PlayerId, RoomCode};
use crate::name::Name;
use crate::protocol::Mode;
use crate::records::{
    PastMatch, Profile, SavedAssignment, SavedMatch, Student, is_past, is_same_section,
};
use crate::text::count;

/// The teacher is offered at most this many races.
const MAX_RACES: u32 = 200;

pub enum Work {
    Match(Box<Contest>),
    Homework(SavedAssignment),
}

pub struct Contest {
    pub saved: SavedMatch,
    seats: BTreeMap<PlayerId, Name>,
    /// The sections of the listed students who made a move, or whose bots did, in small letters.
    sections: BTreeSet<Option<String>>,
}

/// Why a student who has no result should not get 0 for that.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
pub enum Excuse {
    #[strum(serialize = "it was not theirs to play")]
    NotTheirs,
    #[strum(serialize = "they joined the class later")]
    JoinedLater,
    #[strum(serialize = "they joined the section later")]
    MovedLater,
    #[strum(serialize = "they still have time")]
    TimeLeft,
    #[strum(serialize = "the homework was withdrawn")]
    Withdrawn,
    #[strum(serialize = "they have been dropped")]
    Dropped,
    #[strum(serialize = "they have been kicked")]
    Kicked,
    #[strum(serialize = "they were kicked or dropped at the time")]
    LockedOut,
    #[strum(serialize = "they may have been kicked or dropped at the time")]
    MaybeLockedOut,
}

impl Exporter {
    pub(super) fn work(&self, id: WorkId) -> Result<Work, ExportError> {
        let found = match id {
            WorkId::Match(id) => self.snapshot.find_match(id)?.map(|it| self.contest(it)),
            WorkId::Homework(id) => {
                self.snapshot.homework()?.into_iter().find(|it| it.id == id).map(Work::Homework)
            }
        };
        found.ok_or_else(|| {
            let command = if matches!(id, WorkId::Match(_)) { "matches" } else { "homework" };
            ExportError::Choice(format!(
                "there is no {id}. The teacher's `{command}` command lists what there is."
            ))
        })
    }

    /// All that has a default mark: the homework, and then the teacher's races, the oldest first.
    pub(super) fn all_work(&self) -> Result<Vec<Work>, ExportError> {
        let mut all: Vec<Work> =
            self.snapshot.homework()?.into_iter().map(Work::Homework).collect();
        for id in self.snapshot.teachers_races(MAX_RACES)?.into_iter().rev() {
            all.push(self.work(WorkId::Match(id))?);
        }
        Ok(all)
    }

    fn contest(&self, PastMatch { saved, seats }: PastMatch) -> Work {
        let mut names = BTreeMap::new();
        let mut sections = BTreeSet::new();
        for (_, seat) in seats.iter().filter(|(_, seat)| seat.player != PlayerId::COMPUTER) {
            names.insert(seat.player, seat.name.clone());
            let has_played = seat.has_moved || seat.boards > 0;
            if let Some(student) = self.student_behind(seat.player).filter(|_| has_played) {
                sections.insert(student.section_at(saved.started_at).map(str::to_ascii_lowercase));
            }
        }
        Work::Match(Box::new(Contest { saved, seats: names, sections }))
    }

    /// The student who is this player, or whose bot it is.
    fn student_behind(&self, player: PlayerId) -> Option<&Student> {
        let person = self.player(player)?.owner().unwrap_or(player);
        self.player(person)?.school_details()
    }

    /// The kick or drop that kept this player from a match, or lasted past their deadline.
    pub(super) fn lockout(&self, profile: &Profile, work: &Work) -> Option<Excuse> {
        let last_chance = Some(work.last_chance(profile)).filter(|&time| time <= self.now)?;
        let lockout =
            self.lockouts.get(&profile.id)?.iter().find(|it| it.contains(&last_chance))?;
        // An upgraded database does not know when one began.
        let has_start = *lockout.start() > Timestamp::UNIX_EPOCH;
        Some(if has_start { Excuse::LockedOut } else { Excuse::MaybeLockedOut })
    }

    /// Why this player should not get 0 for having no result, in this work or in any.
    pub(super) fn excuse(&self, profile: &Profile, work: Option<&Work>) -> Option<Excuse> {
        if profile.is_dropped() {
            return Some(Excuse::Dropped);
        }
        let work = work?;
        if profile.kicked {
            return Some(Excuse::Kicked);
        }
        self.lockout(profile, work).or_else(|| match work {
            Work::Match(contest) => contest.excuse(profile),
            Work::Homework(homework) => homework_excuse(homework, profile, self.now),
        })
    }
}

impl Work {
    pub fn id(&self) -> WorkId {
        match self {
            Self::Match(contest) => WorkId::Match(contest.saved.id),
            Self::Homework(homework) => WorkId::Homework(homework.id),
        }
    }

    /// How many boards each student was to play.
    pub fn boards(&self) -> u32 {
        match self {
            Self::Match(contest) => contest.saved.boards,
            Self::Homework(homework) => homework.boards,
        }
    }

    /// The one section that it was for. Without one, it was for everyone.
    pub fn section(&self) -> Option<&str> {
        match self {
            Self::Match(contest) => contest.saved.section.as_deref(),
            Self::Homework(homework) => homework.section.as_deref(),
        }
    }

    /// Such as "10 boards of GAME 100x100, for Lab A".
    pub fn describe(&self) -> String {
        let (game, rules) = match self {
            Self::Match(contest) => (&contest.saved.game, &contest.saved.rules),
            Self::Homework(homework) => (&homework.game, &homework.rules),
        };
        let rules = games::restore_rules(game, rules);
        let title = rules.as_ref().map_or(game.as_str(), |rules| rules.about().title);
        let mut words = format!("{} of {title}", count(self.boards() as usize, "board"));
        if let Some(size) = rules.and_then(|rules| rules.size()) {
            words += &format!(" {size}");
        }
        if let Some(section) = self.section() {
            words += &format!(", for {section}");
        }
        words
    }

    /// When the match began, or the homework is due.
    pub fn date(&self) -> Timestamp {
        match self {
            Self::Match(contest) => contest.saved.started_at,
            Self::Homework(homework) => homework.deadlines.class.due,
        }
    }

    /// Whether each player had boards of their own, dealt by the server.
    pub fn has_default_mark(&self) -> bool {
        match self {
            Self::Match(contest) => contest.saved.mode == Mode::Race,
            Self::Homework(_) => true,
        }
    }

    /// Those who had a seat in a match, with their names.
    pub fn seats(&self) -> Option<&BTreeMap<PlayerId, Name>> {
        match self {
            Self::Match(contest) => Some(&contest.seats),
            Self::Homework(_) => None,
        }
    }

    /// When the match began, or the homework was set.
    pub fn set_at(&self) -> Timestamp {
        match self {
            Self::Match(contest) => contest.saved.started_at,
            Self::Homework(homework) => homework.deadlines.set_at,
        }
    }

    pub fn is_withdrawn(&self) -> bool {
        matches!(self, Self::Homework(homework) if homework.is_withdrawn)
    }

    /// Whether the match is still running, or the homework is still open for this player.
    pub fn has_time_for(&self, profile: &Profile, now: Timestamp) -> bool {
        match self {
            Self::Match(contest) => contest.saved.progress.is_some(),
            Self::Homework(it) => !it.is_withdrawn && !is_past(self.last_chance(profile), now),
        }
    }

    /// When a player had to be there: at a match's start, or by their own deadline.
    fn last_chance(&self, profile: &Profile) -> Timestamp {
        match self {
            Self::Match(contest) => contest.saved.started_at,
            Self::Homework(homework) => homework.deadlines.for_player(profile),
        }
    }

    /// Whether it was set for this student, who then has a row even with no seat and no result.
    pub fn is_open_to(&self, profile: &Profile) -> bool {
        let Some(student) = profile.student() else { return false };
        student.listed_at <= self.last_chance(profile)
            && self.section().is_none_or(|section| was_in(student, section, self.set_at()))
    }

    /// Whether the student's mark belongs with that section's. A match goes by where they were
    /// then, or else were first known to be. Homework follows them, so it goes with any section
    /// that they have been in since.
    pub fn counts_in(&self, section: &str, student: &Student) -> bool {
        let mut since = student.sections_since(self.set_at()).flatten();
        let is_it = |own: &str| is_same_section(own, section);
        match self {
            Self::Match(_) => since.next().is_some_and(is_it),
            Self::Homework(_) => since.any(is_it),
        }
    }
}

impl Contest {
    fn excuse(&self, profile: &Profile) -> Option<Excuse> {
        let has_seat = self.seats.contains_key(&profile.id);
        let is_running = self.saved.progress.is_some();
        let is_for_the_class = self.saved.is_teachers && self.saved.room == Some(RoomCode::Lobby);
        // All who are connected get a seat in the lobby, even if they came to do their homework.
        let is_theirs = match profile.student().filter(|_| is_for_the_class) {
            Some(student) => self.was_their_lesson(student) || (has_seat && is_running),
            None => has_seat,
        };
        let has_joined_later = |student: &Student| student.listed_at > self.saved.started_at;
        if !is_theirs {
            Some(Excuse::NotTheirs)
        } else if !has_seat && profile.student().is_some_and(has_joined_later) {
            Some(Excuse::JoinedLater)
        } else {
            is_running.then_some(Excuse::TimeLeft)
        }
    }

    /// If the teacher did not say whose lesson it was, it was that of the sections that took part.
    fn was_their_lesson(&self, student: &Student) -> bool {
        let time = self.saved.started_at;
        if let Some(section) = &self.saved.section {
            return was_in(student, section, time);
        }
        let own = student.section_at(time);
        // Two students whose sections are not known need not have been classmates.
        let is_known = own.is_some() || student.section.is_none();
        is_known && self.sections.contains(&own.map(str::to_ascii_lowercase))
    }
}

/// Whether the student is in that section now.
pub fn is_in(student: &Student, section: &str) -> bool {
    student.section.as_ref().is_some_and(|own| is_same_section(own, section))
}

fn was_in(student: &Student, section: &str, time: Timestamp) -> bool {
    student.section_at(time).is_some_and(|own| is_same_section(own, section))
}

fn homework_excuse(
    homework: &SavedAssignment,
    profile: &Profile,
    now: Timestamp,
) -> Option<Excuse> {
    let Some(student) = profile.student() else { return Some(Excuse::NotTheirs) };
    let due = homework.deadlines.for_player(profile);
    if let Some(section) = &homework.section
        && !was_in(student, section, homework.deadlines.set_at)
    {
        Some(if is_in(student, section) { Excuse::MovedLater } else { Excuse::NotTheirs })
    } else if homework.is_withdrawn {
        Some(Excuse::Withdrawn)
    } else if student.listed_at > due {
        Some(Excuse::JoinedLater)
    } else if !is_past(due, now) {
        Some(Excuse::TimeLeft)
    } else {
        None
    }
}
