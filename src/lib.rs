//! A classroom server for Treasure Hunt and Hurkle, played from telnet, netcat or a browser.
//!
//! Most people want the `hurklehall` command. To run the server inside another program:
//!
//! ```no_run
//! # async fn embed() -> Result<(), hurklehall::Error> {
//! let config = hurklehall::Config::from_toml("[server]\nport = 4000")?;
//! let server = hurklehall::Server::start(config).await?;
//! println!("players connect to {}", server.telnet_address());
//! server.stop().await
//! # }
//! ```
//!
//! To read the code, start with `docs/tour.md`. It follows one connection through the listener, its
//! task, the codec, the state machine and the log's span.

// The shell, which has the sockets, the database and the clock.
mod cli;
mod exercises;
mod marks;
mod server;
mod store;

// The core, where nothing waits.
mod clock;
mod config;
mod error;
mod games;
mod gradebook;
mod hall;
mod ids;
mod input;
mod live;
mod matches;
mod name;
mod protocol;
mod records;
mod rng;
mod secret;
mod session;
mod text;

/// The binary's entry point, and no part of the library's promise.
#[doc(hidden)]
pub use cli::run_command_line;
pub use config::Config;
pub use error::Error;
pub use server::Server;

/// Whole classes in invented time. They drive the private core, so they are built into the crate.
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod stories;

/// Property tests try the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(2323);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
