//! `hurklehall backup`.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::Args;

use crate::store;

#[derive(Args)]
pub struct Options {
    /// The file to write, which must not exist
    file: PathBuf,
}

pub fn run(Options { file }: &Options, database: &Path) -> anyhow::Result<()> {
    ensure!(
        file.symlink_metadata().is_err(),
        "{} exists already, and a backup never overwrites a file. Choose another name.",
        file.display()
    );
    store::back_up(database, file)?;
    eprintln!("Wrote a complete copy of {} to {}", database.display(), file.display());
    Ok(())
}
