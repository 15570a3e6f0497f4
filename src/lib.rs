//! A classroom server for Treasure Hunt and Hurkle.

mod chance;
mod config;
mod error;
mod input;
mod message;
mod name;
mod spelling;
mod text;

pub use config::Config;
pub use error::Error;
