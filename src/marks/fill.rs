//! Giving each row of a gradebook its mark from the results.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use jiff::tz::TimeZone;

use super::tables::{BY_PLAYER, Column, Table, Who};
use super::totals::{Choice, Total};
use super::work::Excuse;
use super::{ExportError, Exporter, Filter};
use crate::gradebook::{FillOptions, Grade, Gradebook, Identity, Person, Plan, Register, Student};
use crate::ids::PlayerId;
use crate::input::when;
use crate::name::Name;
use crate::records::{Kind, Profile};
use crate::text::{count, list};

/// It rewards method and not luck, and it cannot be raised by playing more.
const DEFAULT_MARK: &str = "careful_boards";
/// The marks that cannot be scaled, because the best student has the least.
const LOWER_IS_BETTER: [&str; 3] = ["ignored_hints", "mean_guesses", "rank"];

/// What the teacher wants in the gradebook.
#[derive(Clone, Copy)]
pub struct Fill<'a> {
    /// The title of the column to fill.
    pub column: &'a str,
    /// The column of the table by player that the marks come from. Without one, the mark is the
    /// share of a homework's or a race's boards that were careful.
    pub mark: Option<&'a str>,
    pub options: FillOptions,
}

pub struct Filled {
    pub bytes: Vec<u8>,
    pub is_workbook: bool,
    /// What the marks count, such as "careful boards in homework 1".
    pub counted: String,
    pub plan: Plan,
    /// Guests who have results, and no row.
    pub guests: Vec<Name>,
    /// Listed students who have results, and no row.
    pub without_row: Vec<Name>,
    /// Students whose cells were left, because only their bots have results.
    pub only_bots: Vec<Name>,
}

/// All that decides the players' grades.
pub(super) struct Grader<'a> {
    exporter: &'a Exporter,
    choice: &'a Choice<'a>,
    mark: &'static Column<Total>,
    /// The mark is a share of all the boards that were set.
    is_default: bool,
    totals: BTreeMap<PlayerId, Total>,
    /// What the players' bots did, when it is their own results that were asked for.
    bots_totals: BTreeMap<PlayerId, Total>,
}

impl Exporter {
    /// Plans the filling of a gradebook, and makes the filled copy.
    pub fn fill(
        &self,
        file: &[u8],
        fill: Fill<'_>,
        filter: &Filter,
    ) -> Result<Filled, ExportError> {
        let target = Gradebook::open(file)?.column(fill.column)?;
        let choice = self.choose(filter)?;
        let mut options = fill.options;
        if fill.mark.is_none() {
            options.full_marks = Some(self.default_full_marks(&choice, options.full_marks)?);
        }
        let grader = Grader::new(self, &choice, fill.mark)?;
        let (mark, _) = *grader.mark;
        if options.full_marks.is_some() && LOWER_IS_BETTER.contains(&mark) {
            return Err(ExportError::Choice(format!(
                "a lower {mark} is better, so scaling it would reward the worst. Give no full \
                 marks, or choose another mark."
            )));
        }
        // Otherwise one mistaken choice would give the whole class 0.
        if !grader.has_results() {
            let why = "no result fits these choices, so no mark was written.";
            return Err(ExportError::Choice(why.to_owned()));
        }

        let (grades, placed) = grader.grade_rows(&target.students, &candidates(&self.players));
        let mut guests = Vec::new();
        let mut without_row = Vec::new();
        let mut only_bots = Vec::new();
        for profile in self.players.iter().filter(|profile| grader.has_played(profile)) {
            let has_row = placed.contains(&profile.id);
            let is_chosen = choice.includes(profile);
            match profile.kind {
                // A guest is in no section, and may be one of its students under another name.
                Kind::Guest if !has_row => guests.push(profile.name.clone()),
                Kind::Listed(_) if !has_row && is_chosen => without_row.push(profile.name.clone()),
                _ if has_row && is_chosen && !grader.has_result(profile.id) => {
                    only_bots.push(profile.name.clone());
                }
                _ => {}
            }
        }
        let plan = target.plan(&grades, options)?;
        let is_workbook = target.is_workbook();
        let bytes = target.apply(&plan)?;
        let counted = describe(mark, &choice);
        Ok(Filled { bytes, is_workbook, counted, plan, guests, without_row, only_bots })
    }

    /// How many careful boards earn full marks: all of them, unless the teacher `asked` for fewer.
    fn default_full_marks(
        &self,
        choice: &Choice<'_>,
        asked: Option<f64>,
    ) -> Result<f64, ExportError> {
        let Some(work) = &choice.work else {
            let offers = self.all_work()?.into_iter().map(|work| {
                let date = when::describe(work.date(), &TimeZone::system());
                (work.id(), format!("{}, {date}", work.describe()))
            });
            return Err(ExportError::NoWork(offers.collect()));
        };
        if !work.has_default_mark() {
            return Err(ExportError::Choice(format!(
                "{} was not a race, so its boards cannot show who was careful. Choose another \
                 mark, such as points.",
                work.id()
            )));
        }
        let boards = work.boards();
        match asked {
            Some(asked) if asked > f64::from(boards) => Err(ExportError::Choice(format!(
                "{} has {}, so nobody could play {asked} with care. Give no full marks, or \
                 choose another mark.",
                work.id(),
                count(boards as usize, "board")
            ))),
            _ => Ok(asked.unwrap_or(boards.into())),
        }
    }
}

impl<'a> Grader<'a> {
    /// `mark` is as in [`Fill`].
    pub fn new(
        exporter: &'a Exporter,
        choice: &'a Choice<'a>,
        mark: Option<&str>,
    ) -> Result<Self, ExportError> {
        let is_default = mark.is_none();
        let wanted = mark.unwrap_or(DEFAULT_MARK);
        let found = BY_PLAYER.iter().find(|(header, _)| header.eq_ignore_ascii_case(wanted));
        let mark = found.ok_or_else(|| {
            let marks = list(Table::ByPlayer.headers());
            ExportError::Choice(format!("there is no mark called {wanted}. Choose one of: {marks}"))
        })?;
        let totals = exporter.ranked_totals(choice.filter)?;
        let of_bots = Filter { bots: true, ..choice.filter.clone() };
        let bots_totals =
            if choice.filter.bots { BTreeMap::new() } else { exporter.totals(&of_bots)? };
        Ok(Self { exporter, choice, mark, is_default, totals, bots_totals })
    }

    /// A grade for each row, and the players who have a row.
    fn grade_rows(
        &self,
        rows: &[Student],
        candidates: &[&Profile],
    ) -> (Vec<Grade>, HashSet<PlayerId>) {
        let students: Vec<Cow<'_, Student>> = candidates.iter().map(|it| as_student(it)).collect();
        let people = candidates.iter().zip(&students).map(|(profile, student)| Person {
            student,
            shown_as: profile.name.as_str(),
            is_dropped: profile.is_dropped(),
        });
        let register = Register::new(people);
        let mut grades = Vec::new();
        let mut placed = HashSet::new();
        for identity in register.identify_within_sections(rows) {
            grades.push(match identity {
                Identity::Known(person) => {
                    placed.insert(candidates[person].id);
                    self.grade(candidates[person])
                }
                Identity::Stranger => Grade::Left("no student here fits this row".to_owned()),
                Identity::Unclear(doubt) => Grade::Left(register.explain(&doubt)),
            });
        }
        (grades, placed)
    }

    pub fn grade(&self, profile: &Profile) -> Grade {
        if !self.choice.includes(profile) {
            if self.choice.might_miss(profile) {
                return Grade::Left("they were not listed in this section at the time".to_owned());
            }
            return Grade::NotChosen;
        }
        let total = self.totals.get(&profile.id).copied().unwrap_or_default();
        let (_, cell) = self.mark;
        let mark = cell(&Who::of(profile), &total);
        if total.boards > 0 {
            return self.why_unfinished(profile, total).map_or(Grade::Earned(mark), Grade::Left);
        }
        if self.bots_totals.contains_key(&profile.id) {
            return Grade::Left("only their bot has results".to_owned());
        }
        match self.exporter.excuse(profile, self.choice.work.as_ref()) {
            Some(excuse) => Grade::Left(format!("no result, and {}", <&str>::from(excuse))),
            None => Grade::Missed(mark),
        }
    }

    /// The default mark counts a board that was not played as careless. This says why that would be
    /// unfair to this player, if it would.
    fn why_unfinished(&self, profile: &Profile, total: Total) -> Option<String> {
        let work = self.choice.work.as_ref()?;
        if !self.is_default || total.finished >= work.boards() {
            return None;
        }
        let excuse = if let Some(lockout) = self.exporter.lockout(profile, work) {
            lockout
        } else if work.is_withdrawn() {
            Excuse::Withdrawn
        } else if work.has_time_for(profile, self.exporter.now) && total.boards < work.boards() {
            Excuse::TimeLeft
        } else {
            return None;
        };
        Some(format!("{} of {} done, and {}", total.finished, work.boards(), <&str>::from(excuse)))
    }

    /// Whether anybody who is chosen has played, in person or by their bot.
    pub fn has_results(&self) -> bool {
        let ids = self.totals.keys().chain(self.bots_totals.keys());
        let mut players = ids.filter_map(|&id| self.exporter.player(id));
        players.any(|profile| self.has_played(profile) && self.choice.includes(profile))
    }

    fn has_result(&self, id: PlayerId) -> bool {
        self.totals.get(&id).is_some_and(|total| total.boards > 0)
    }

    /// Whether this person, or their bot, has a chosen result.
    fn has_played(&self, profile: &Profile) -> bool {
        let is_person = profile.owner().is_none();
        is_person && (self.has_result(profile.id) || self.bots_totals.contains_key(&profile.id))
    }
}

/// Such as "careful boards in homework 1 (10 boards of GAME)".
fn describe(mark: &str, choice: &Choice<'_>) -> String {
    let Filter { since, until, game, section, bots, .. } = choice.filter;
    let mut words = mark.replace('_', " ");
    if *bots {
        words += " of students' bots";
    }
    words += &match (&choice.work, game) {
        (Some(work), _) => format!(" in {} ({})", work.id(), work.describe()),
        (None, Some(game)) => format!(" in every game of {game}"),
        (None, None) => " in every game".to_owned(),
    };
    for (word, moment) in [("since", since), ("until", until)] {
        if let Some(moment) = moment {
            words += &format!(" {word} {}", when::describe(*moment, &TimeZone::system()));
        }
    }
    if let Some(section) = section {
        words += &format!(" in section {section}");
    }
    words
}

/// Those whom a gradebook's rows may stand for: the students of the class list, dropped ones too,
/// or with no list every player but the bots.
fn candidates(players: &[Profile]) -> Vec<&Profile> {
    let has_class_list = players.iter().any(|profile| profile.school_details().is_some());
    let is_candidate = |profile: &&Profile| match profile.kind {
        Kind::Listed(_) | Kind::Dropped(_) => true,
        Kind::Guest => !has_class_list,
        Kind::Bot(_) => false,
    };
    players.iter().filter(is_candidate).collect()
}

fn as_student(profile: &Profile) -> Cow<'_, Student> {
    match profile.school_details() {
        Some(student) => Cow::Borrowed(student),
        None => Cow::Owned(Student::named(profile.name.as_str())),
    }
}
