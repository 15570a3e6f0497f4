//! Judging a student's program by a handout.
//!
//! An [`Assignment`] gives its file names, its rules and its judge, and each has a folder here.
//! Compiling, running, the `report`, and all of `mark` are the same for every one.

mod hurkle;
mod report;
mod screen;
mod treasure;

use std::path::Path;

use indicatif::ProgressBar;

pub use self::report::Report;
use self::report::{Criterion, Verdict};
pub use self::treasure::{Part, Treasure};
use super::c::{Compilation, Input};

pub enum Assignment {
    Treasure(Box<Treasure>),
    Hurkle,
}

/// How well a file's name fits an assignment. The best is last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    OtherPart,
    None,
    /// Such as `w7p2 (1).c`.
    Alike,
    Exact,
}

impl Assignment {
    /// The name that the handout gives the program.
    pub fn file_name(&self) -> &'static str {
        match self {
            Self::Treasure(treasure) if treasure.part == Part::One => "w5p1.c",
            Self::Treasure(_) => "w5p2.c",
            Self::Hurkle => "hurkle.c",
        }
    }

    /// The name of the written answers that go with the program, if the handout asks for any.
    pub fn reflection(&self) -> Option<&'static str> {
        matches!(self, Self::Treasure(_)).then_some("reflect.txt")
    }

    /// What the handout grades that only a person can.
    pub fn not_scored(&self) -> Option<&'static str> {
        matches!(self, Self::Hurkle).then_some(hurkle::LOOK_AND_FEEL)
    }

    pub fn fit(&self, path: &Path) -> Fit {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let squeezed = name.replace([' ', '_', '-'], "");
        let has_any = |words: &[&str]| words.iter().any(|word| squeezed.contains(word));
        let (own, other): (&[&str], &[&str]) = match self {
            Self::Treasure(treasure) if treasure.part == Part::One => {
                (&["p1", "part1"], &["p2", "part2"])
            }
            Self::Treasure(_) => (&["p2", "part2"], &["p1", "part1"]),
            Self::Hurkle => (&["hurkle"], &[]),
        };
        if name == self.file_name() {
            Fit::Exact
        } else if has_any(own) {
            Fit::Alike
        } else if has_any(other) {
            Fit::OtherPart
        } else {
            Fit::None
        }
    }

    pub fn rules(&self) -> Vec<Criterion> {
        match self {
            Self::Treasure(treasure) => treasure.rules(),
            Self::Hurkle => hurkle::rules(),
        }
    }

    /// Treasure Hunt's handout fixes its questions, and Hurkle's does not.
    pub fn input(&self) -> Input {
        match self {
            Self::Treasure(_) => Input::Prepared,
            Self::Hurkle => Input::Asked,
        }
    }

    /// A program that does not compile reaches no rule, and scores 0.
    pub async fn judge(
        &self,
        compilation: &Compilation,
        progress: &ProgressBar,
    ) -> anyhow::Result<Report> {
        match (self, compilation) {
            (Self::Treasure(treasure), Compilation::Built(build)) => {
                treasure.judge(build, progress).await
            }
            (Self::Treasure(treasure), Compilation::Unparsed(executable, why)) => {
                let report = treasure.judge_unparsed(executable, progress).await?;
                Ok(report.left_to_the_teacher(why.clone()))
            }
            (Self::Hurkle, Compilation::Built(build)) => hurkle::judge(build).await,
            (Self::Hurkle, Compilation::Unparsed(_, why)) => {
                Ok(self.nothing_reached().left_to_the_teacher(why.clone()))
            }
            (_, Compilation::Failed) => Ok(self.nothing_reached()),
        }
    }

    fn nothing_reached(&self) -> Report {
        Report::new(self.rules().into_iter().map(|rule| (rule, Verdict::NotReached)))
    }
}
