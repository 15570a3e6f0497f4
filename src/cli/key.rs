//! `hurklehall key`.

use std::io::{self, Write};

use anyhow::ensure;
use clap::Args;

use crate::config::Config;
use crate::secret::Secret;
use crate::store::{self, Store};

/// Sets a key of the teacher's own, in place of the generated one.
pub const KEY_VARIABLE: &str = "HURKLEHALL_TEACHER_KEY";

#[derive(Args)]
pub struct Options {
    /// Replace the generated key with a new one. The server must be stopped
    #[arg(long)]
    new: bool,
}

pub fn run(options: &Options, config: Config) -> anyhow::Result<()> {
    let key = match config.teacher_key {
        _ if options.new => replace(&config)?,
        Some(key) => key,
        None if store::is_database(&config.database) => store::teacher_key(&config.database)?,
        None => open(&config, |_| Ok(()))?,
    };
    Ok(writeln!(io::stdout(), "{}", key.reveal())?)
}

fn replace(config: &Config) -> anyhow::Result<Secret> {
    ensure!(
        config.teacher_key.is_none(),
        "{KEY_VARIABLE} is set, so the generated key is not in use. Change that variable, or unset it."
    );
    ensure!(
        !store::is_in_use(&config.database),
        "a server is using {}. Stop it, run this again, and start it: no game is lost.",
        config.database.display()
    );
    open(config, Store::replace_key)
}

/// Opens or creates the database, changes it, and gives its key.
fn open(
    config: &Config,
    change: fn(&mut Store) -> Result<(), crate::error::Error>,
) -> anyhow::Result<Secret> {
    let mut store = Store::open(&config.database)?;
    if store.is_new {
        // In the wrong folder, this is the sign that the key is not the running server's.
        eprintln!("Made a new database for this key: {}", store.path.display());
    }
    change(&mut store)?;
    store.writer.close();
    Ok(store.key)
}
