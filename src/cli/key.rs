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
    let key = if options.new { replace(&config)? } else { current(config)? };
    writeln!(io::stdout(), "{}", key.reveal())?;
    Ok(())
}

fn current(config: Config) -> anyhow::Result<Secret> {
    if let Some(key) = config.teacher_key {
        return Ok(key);
    }
    Ok(store::teacher_key(&config.database)?)
}

fn replace(config: &Config) -> anyhow::Result<Secret> {
    ensure!(
        config.teacher_key.is_none(),
        "{KEY_VARIABLE} is set, so the generated key is not in use. Change that variable, or \
         unset it."
    );
    ensure!(
        !store::is_in_use(&config.database),
        "a server is using {}. Stop it, run this again, and start it: no game is lost.",
        config.database.display()
    );
    let mut store = Store::open_existing(&config.database)?;
    store.replace_key()?;
    store.writer.close();
    Ok(store.key)
}
