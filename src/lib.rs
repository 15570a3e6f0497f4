//! A classroom server for Treasure Hunt and Hurkle.

mod chance;
mod config;
mod error;
mod games;
mod hall;
mod input;
mod matches;
mod message;
mod name;
mod records;
mod session;
mod spelling;
mod store;
mod text;

pub use config::Config;
pub use error::Error;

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
