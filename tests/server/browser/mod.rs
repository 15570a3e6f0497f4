//! The pages, in real browsers.
#![cfg(unix)]

pub mod support;

mod projector;
