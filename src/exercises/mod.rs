//! Running a student's program on this machine: as a bot, or against the handout.
//!
//! Only the command line uses this module. The server never runs anyone's code.

pub mod bot;
pub mod c;
pub mod check;
pub mod launch;
pub mod mark;
mod program;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use regex::Regex;

pub use self::program::Program;
use self::program::excerpt;

/// It is drawn on standard error if that is a terminal, and erased when it is dropped.
pub fn progress_bar(length: u64, unit: &str) -> ProgressBar {
    let template = format!("[{{bar:40}}] {{pos}} of {{len}} {unit} ");
    let style = ProgressStyle::with_template(&template)
        .unwrap_or_else(|_| ProgressStyle::default_bar())
        .progress_chars("#-");
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Compiles one of our own patterns, to match in any case.
fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?i){text}")).expect("our own patterns are valid")
}
