//! Compiling C programs, and running the exercise commands on them.
#![cfg(unix)]

use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

use crate::support::hurklehall;

/// A folder in which one C file has been compiled to `./program`.
pub struct Workspace(pub TempDir);

pub struct Finished {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().unwrap();
        Self { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Workspace {
    pub fn compile(source: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let mut cc = Command::new("cc");
        cc.args(["-std=c99", "-Wall", "-Wextra", "-Werror", "-o", "program"]);
        cc.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join(source)).current_dir(&folder);
        assert!(cc.status().unwrap().success(), "{source} does not compile cleanly");
        Self(folder)
    }

    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Writes a file, in whatever folders it needs.
    pub fn write(&self, name: &str, content: &(impl AsRef<[u8]> + ?Sized)) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = hurklehall(self.0.path());
        command.args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Finished {
        self.command(arguments).output().unwrap().into()
    }
}

/// Checks that a report fits a terminal's width, and has each phrase, however it is wrapped.
#[track_caller]
pub fn assert_says(report: &str, phrases: &[&str]) {
    assert!(report.lines().all(|line| line.chars().count() <= 80), "{report}");
    let unwrapped = report.split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in phrases {
        assert!(unwrapped.contains(phrase), "no `{phrase}` in:\n{report}");
    }
}

impl Finished {
    /// The object that `bot --json` printed.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        assert_eq!(self.status, 0, "{}", self.stderr);
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// What `check --json` says of a source file.
pub struct Checked(pub serde_json::Value);

impl Checked {
    pub fn of(game: &str, source: &str) -> Self {
        let workspace = Workspace::empty();
        workspace.write("a.c", source);
        Self::from(workspace.run(&format!("check {game} --json -- a.c")))
    }

    /// The ids of the rules that do not pass, with spaces between them.
    pub fn failed(&self) -> String {
        let rules = self.0["rules"].as_array().unwrap().iter();
        let failed = rules.filter(|rule| rule["passed"] == false);
        failed.map(|rule| rule["id"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn assert(&self, failed: &str, phrase: &str) {
        assert_eq!(self.failed(), failed, "{:#}", self.0);
        assert!(self.0.to_string().contains(phrase), "no `{phrase}` in {:#}", self.0);
    }
}

impl From<Finished> for Checked {
    fn from(run: Finished) -> Self {
        let report: serde_json::Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
        let status = report["score"].as_u64().map_or(2, |score| (score < 100).into());
        assert_eq!(run.status, status);
        Self(report)
    }
}

/// A source with each of these texts replaced, wherever it occurs.
#[track_caller]
pub fn edited(source: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(source.to_owned(), |source, (old, new)| {
        assert!(source.contains(old), "no `{old}`");
        source.replace(old, new)
    })
}

/// The source of a Treasure Hunt that always has this one departure from the correct program.
pub fn treasure_hunt(variant: &str) -> String {
    format!("#define VARIANT \"{variant}\"\n{}", include_str!("../programs/treasure_hunt.c"))
}
