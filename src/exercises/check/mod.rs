//! `check treasure`: testing a student's Treasure Hunt against the handout.
//!
//! Each of the `cases` is played on our own game to make a `script`. The program is `run` on the
//! script's input, and `compare` finds the first difference in its output.

mod cases;
mod compare;
mod report;
mod run;
mod script;

use std::sync::Arc;

use self::compare::Comparison;
use self::report::Failure;
pub use self::report::Report;
use self::run::Stop;
use self::script::Script;
use super::Program;
use crate::games::Rules;

/// After this many cases in a row have timed out, the rest are not worth the wait.
const MAX_TIMEOUTS: usize = 3;

pub struct Check<'a> {
    /// The handout's rules, whatever this machine's configuration says.
    pub rules: &'a Arc<dyn Rules>,
    /// Part 2 plays the game, and Part 1 stops after the set-up.
    pub with_play: bool,
    pub exact: bool,
    /// It chooses the random games.
    pub seed: u64,
}

impl Check<'_> {
    /// An error means that the program could not be run at all.
    pub async fn run(&self, program: &Program<'_>) -> anyhow::Result<Report> {
        let cases = cases::all(self.with_play, self.seed);
        let mut report = Report { cases: cases.len(), passed: 0, failures: Vec::new() };
        let (progress, mut timeouts) = (super::progress_bar(cases.len() as u64, "cases"), 0);
        for case in progress.wrap_iter(cases.into_iter()) {
            let mut script = Script::play(&case, self.rules);
            let first_board = if self.with_play { Vec::new() } else { script.end_after_set_up() };
            let run = run::run(program, &script.typed()).await?;
            timeouts = if matches!(run.stop, Stop::TimedOut) { timeouts + 1 } else { 0 };

            let (output, exact) = (run.output.as_str(), self.exact);
            let difference = Comparison { lines: &script.lines, output, exact }.difference();
            let mut passes = difference.is_none() && matches!(run.stop, Stop::Exited);
            if !passes && !first_board.is_empty() {
                // A Part 2 program passes Part 1 by going on to the game, for which it gets no input.
                let lines = &[script.lines.clone(), first_board].concat();
                let difference = Comparison { lines, output, exact }.difference();
                passes = difference.is_none_or(|difference| difference.index == lines.len());
            }
            if passes {
                report.passed += 1;
            } else {
                report.failures.push(Failure::new(case.name, script, difference, run));
            }
            if timeouts == MAX_TIMEOUTS {
                break;
            }
        }
        Ok(report)
    }
}
