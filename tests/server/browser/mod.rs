//! The pages, in real browsers.
#![cfg(unix)]

pub mod support;

mod boards;
mod duels;
mod endings;
mod engines;
mod faults;
mod journeys;
mod loading;
mod meeting;
mod network;
mod player;
mod projector;
mod proxy;
mod signing_in;
mod state;
mod stray_input;
mod teach;
mod teach_class;
