//! `hurklehall key`.

use std::io::{self, Write};

use crate::config::Config;
use crate::store::{self, Store};

pub fn run(config: Config) -> anyhow::Result<()> {
    let key = match config.teacher_key {
        Some(key) => key,
        None if store::is_database(&config.database) => store::teacher_key(&config.database)?,
        None => {
            let store = Store::open(&config.database)?;
            // In the wrong folder, this is the sign that the key is not the running server's.
            eprintln!("Made a new database for this key: {}", store.path.display());

            store.writer.close();
            store.key
        }
    };
    Ok(writeln!(io::stdout(), "{}", key.reveal())?)
}
