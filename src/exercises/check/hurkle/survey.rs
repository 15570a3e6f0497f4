//! The rules that are judged by guessing every cell of one game: the hints, the find, and that the
//! Hurkle stays put.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::ensure;

use super::compass::{Guess, Hint, Layout, Mentions, cells};
use super::counting::Counts;
use super::game::{Lost, Player};
use super::prober::{Prober, Reply};
use super::wording::{Wording, words};
use crate::exercises::check::report::Fault;

const HINTS_HINT: &str = "Compare the rows to choose north or south, and the columns to choose \
    west or east, as they lie on your map. If both differ, the hint has both.";
const SUCCESS_HINT: &str = "When both the row and the column match, say so and leave the loop. \
    Print the message for a loss only if the Hurkle was not found.";
const STAYS_HINT: &str = "Call rand for its row and its column once, before the loop of guesses, \
    and never change them.";
const CORRECTION_HINT: &str = "The numbers that are typed again must replace the first ones. A \
    function can change its caller's variables only by returning a value, or through pointers.";

/// What a reply amounts to: a hint, or `None` if it ends the game.
pub type Answer = Option<Hint>;

/// The hiding place that one reply for each cell points to.
struct Fit {
    layout: Layout,
    place: Guess,
    /// The directions that every reply has.
    background: Mentions,
}

impl Fit {
    fn of(replies: &[Reply], counts: &Counts, layouts: &[Layout]) -> Self {
        let misses = replies.iter().filter(|reply| !reply.ends);
        let mut candidates: Vec<(usize, Self)> = Vec::new();
        let ending: Vec<Guess> = replies.iter().filter(|it| it.ends).map(|it| it.guess).collect();
        for place in cells(&counts.numbers, &counts.numbers) {
            // The reply to a find may lack the map that the others have.
            let others = misses.clone().filter(|reply| reply.guess != place);
            let background = others.map(|it| it.mentions).reduce(Mentions::shared_with);
            for &layout in layouts {
                let fit = Self { layout, place, background: background.unwrap_or_default() };
                candidates.push((fit.false_hints(replies).count(), fit));
            }
        }
        // Hints that all agree decide. Failing that, the one guess that ends the game does.
        let rank = |(false_hints, fit): &(usize, Self)| {
            (*false_hints > 0, ending != [fit.place], *false_hints)
        };
        candidates.sort_by_key(rank);
        candidates.swap_remove(0).1
    }

    fn answer(&self, reply: &Reply) -> Answer {
        (!reply.ends).then(|| reply.mentions.beyond(self.background))
    }

    fn truth(&self, reply: &Reply) -> Hint {
        self.layout.true_hint(reply.guess, self.place)
    }

    fn false_hints<'a>(&self, replies: &'a [Reply]) -> impl Iterator<Item = &'a Reply> {
        let misses = replies.iter().filter(|reply| !reply.ends && reply.guess != self.place);
        misses.filter(|reply| self.answer(reply) != Some(self.truth(reply)))
    }

    fn is_flawless(&self, replies: &[Reply]) -> bool {
        let ends_there_alone = replies.iter().all(|it| it.ends == (it.guess == self.place));
        ends_there_alone && self.false_hints(replies).next().is_none()
    }

    /// Refuses to blame a program for replies that we may only have failed to read.
    fn ensure_understood(&self, replies: &[Reply]) -> Result<(), Lost> {
        let misses = || replies.iter().filter(|reply| !reply.ends && reply.guess != self.place);
        let hints: HashSet<Hint> = misses().filter_map(|reply| self.answer(reply)).collect();
        let unread = misses().filter(|reply| self.answer(reply).is_some_and(Hint::is_empty));
        let wordings: HashSet<BTreeSet<String>> = unread.map(|reply| words(&reply.text)).collect();
        if hints.iter().filter(|hint| !hint.is_empty()).count() < 2 || wordings.len() > 1 {
            return Err(Lost("its hints are not the compass directions in English"));
        }
        let is_found = replies.iter().any(|reply| reply.ends && reply.guess == self.place);
        if !is_found && 2 * self.false_hints(replies).count() > replies.len() {
            return Err(Lost("its replies fit no hiding place"));
        }
        Ok(())
    }
}

pub struct Survey {
    number: u32,
    fit: Fit,
    /// How many guesses of one run can be trusted to get a hint about the same place.
    pub per_run: usize,
    /// For each true hint, what the program answers.
    habits: HashMap<Hint, HashSet<Answer>>,
    pub hints: Option<Fault>,
    pub success: Option<Fault>,
    pub stays_put: Option<Fault>,
}

impl Survey {
    pub async fn take(
        player: &Player<'_>,
        number: u32,
        counts: &Counts,
        layouts: &[Layout],
    ) -> anyhow::Result<Self> {
        // The last guess of a game ends it anyway, and need not get a hint.
        let per_run = counts.guesses.min(5) - 1;
        let cells = counts.cells();
        let in_turn = Prober::new(player, number, per_run).ask_all(&cells).await?;
        // Only a first guess is sure to be about one place. That takes more runs, so it is left
        // for when something is wrong.
        let mut fit = Fit::of(&in_turn, counts, layouts);
        let mut firsts = None;
        if !fit.is_flawless(&in_turn) {
            let replies = Prober::new(player, number, 1).ask_all(&cells).await?;
            fit = Fit::of(&replies, counts, layouts);
            fit.ensure_understood(&replies)?;
            firsts = Some(replies);
        }
        let replies = firsts.as_ref().unwrap_or(&in_turn);
        let mut habits: HashMap<Hint, HashSet<Answer>> = HashMap::new();
        for reply in replies {
            habits.entry(fit.truth(reply)).or_default().insert(fit.answer(reply));
        }
        let mut survey =
            Self { number, fit, per_run, habits, hints: None, success: None, stays_put: None };
        survey.judge_hints(replies);
        survey.judge_finds(player, counts, replies).await?;
        if survey.stays_put.is_none() && survey.hints.is_none() {
            survey.judge_later_hints(&in_turn);
        }
        if survey.stays_put.is_some() || survey.success.is_some() {
            survey.per_run = 1;
        }
        Ok(survey)
    }

    pub fn is_faultless(&self) -> bool {
        self.hints.is_none() && self.success.is_none() && self.stays_put.is_none()
    }

    pub fn layout(&self) -> Layout {
        self.fit.layout
    }

    /// Whether the program could give this reply, faults and all, with the Hurkle in this place.
    pub fn allows(&self, reply: &Reply, place: Guess) -> bool {
        let truth = self.fit.layout.true_hint(reply.guess, place);
        let answer = self.fit.answer(reply);
        self.habits.get(&truth).map_or(answer == Some(truth), |usual| usual.contains(&answer))
    }

    fn fault(&self, problem: &str, hint: &'static str, reply: &Reply) -> Option<Fault> {
        let place = self.fit.layout.name(self.fit.place);
        let problem = format!("In this game the Hurkle starts at {place}. {problem}");
        Some(Fault::new(problem, hint).showing(reply.transcript.clone()))
    }

    fn judge_hints(&mut self, replies: &[Reply]) {
        let Some(reply) = self.fit.false_hints(replies).min_by_key(|it| it.transcript.len()) else {
            return;
        };
        let guess = self.fit.layout.name(reply.guess);
        let truth = self.fit.truth(reply);
        let said = self.fit.answer(reply).unwrap_or_default();
        let problem = format!("From {guess} that is {truth}, but the hint gives {said}.");
        self.hints = self.fault(&problem, HINTS_HINT, reply);
    }

    /// The first hints are true. So if later ones are not, then either they are wrong or, in a
    /// program that never shows where the Hurkle is by a find, it has moved.
    fn judge_later_hints(&mut self, in_turn: &[Reply]) {
        let never_finds = self.success.is_some() && !self.ends_at_the_place();
        let false_hint = self.fit.false_hints(in_turn).next().filter(|_| never_finds);
        match false_hint {
            Some(reply) => {
                self.stays_put = self.fault("Later hints point elsewhere.", STAYS_HINT, reply)
            }
            None => self.judge_hints(in_turn),
        }
    }

    fn ends_at_the_place(&self) -> bool {
        self.habits.get(&Hint::default()).is_some_and(|answers| answers.contains(&None))
    }

    /// Guesses the Hurkle's cell first, and then after each number of misses.
    async fn judge_finds(
        &mut self,
        player: &Player<'_>,
        counts: &Counts,
        replies: &[Reply],
    ) -> anyhow::Result<()> {
        let place = self.fit.place;
        if let Some(reply) = replies.iter().find(|reply| reply.ends && reply.guess != place) {
            self.success = self.fault("The game ends at another cell.", SUCCESS_HINT, reply);
        }
        if counts.nearest(place) != place {
            return Ok(());
        }
        let guesses = counts.guesses.min(6);
        let misses = near_and_far(replies, place);
        ensure!(misses.len() >= guesses, Lost("most guesses end its game"));
        let run = async |guesses: &[Guess]| {
            Prober::new(player, self.number, guesses.len()).ask_all(guesses).await
        };
        let lost_game = run(&misses[..guesses]).await?;
        let wording =
            Wording::of(replies.iter().filter(|it| it.guess != place && !it.ends), &lost_game);

        let mut is_found_at_first = false;
        let (mut success, mut stays_put, mut hints) = (None, None, None);
        for missed in 0..guesses {
            let Some(reply) = run(&[&misses[..missed], &[place]].concat()).await?.pop() else {
                break;
            };
            let is_last = missed + 1 == counts.guesses;
            let is_reported = wording.has_news(&reply);
            // In a program whose finds end the game, other new words are only a taunt.
            let is_taunt = !reply.ends && self.ends_at_the_place();
            let is_found = (is_reported && !is_taunt) || (reply.ends && !is_last);
            is_found_at_first |= missed == 0 && is_found;
            let problem = if !is_found && is_found_at_first && !is_last {
                stays_put = self.fault("After a miss, it is no longer there.", STAYS_HINT, &reply);
                break;
            } else if !is_reported {
                "It does not say that the Hurkle has been found."
            } else if !reply.ends || reply.has_failed {
                "The game does not end when it is found."
            } else if wording.says_lost(&reply) {
                "It is found, but the message for a loss is printed too."
            } else {
                if wording.has_a_hint(&reply) {
                    hints = hints.or(self.fault("The find gets a hint too.", HINTS_HINT, &reply));
                }
                continue;
            };
            success = success.or(self.fault(problem, SUCCESS_HINT, &reply));
        }
        self.success = self.success.take().or(success);
        self.hints = self.hints.take().or(hints);
        self.stays_put = stays_put;
        Ok(())
    }

    /// Whether a guess that is typed again, after one off the map, is the one that counts.
    pub async fn ignored_correction(
        &self,
        player: &Player<'_>,
        counts: &Counts,
    ) -> anyhow::Result<Option<Fault>> {
        if !self.ends_at_the_place() || self.stays_put.is_some() {
            return Ok(None);
        }
        let outside = counts.numbers.end() + 1;
        let guesses = [[outside, outside], self.fit.place];
        let replies = Prober::new(player, self.number, guesses.len()).ask_all(&guesses).await?;
        let problem = "That cell is typed after a guess off the map, but it is not found.";
        let missed = replies.last().filter(|reply| !reply.ends);
        Ok(missed.and_then(|reply| self.fault(problem, CORRECTION_HINT, reply)))
    }
}

/// Cells that miss, by turns near to the place and far from it: either could make a Hurkle move.
fn near_and_far(replies: &[Reply], place: Guess) -> Vec<Guess> {
    let mut cells: Vec<Guess> = replies.iter().filter(|it| !it.ends).map(|it| it.guess).collect();
    cells.retain(|cell| *cell != place);
    cells.sort_by_key(|cell| cell[0].abs_diff(place[0]) + cell[1].abs_diff(place[1]));
    cells.iter().zip(cells.iter().rev()).flat_map(|(near, far)| [*near, *far]).collect()
}
