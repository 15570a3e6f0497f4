//! Tests of the whole core, with no socket and no real clock. The fuzzers share their drivers.

// A fuzzer's build uses only part of the classroom.
#![cfg_attr(fuzzing, allow(dead_code))]

pub mod chaos;
pub mod class_files;
mod classroom;
pub mod decoding;

#[cfg(test)]
mod bounds;
#[cfg(test)]
mod buttons;
#[cfg(test)]
mod class_list;
#[cfg(test)]
mod computer;
#[cfg(test)]
mod conformance;
#[cfg(test)]
mod daily;
#[cfg(test)]
mod dialogue;
#[cfg(test)]
mod duels;
#[cfg(test)]
mod emulator;
#[cfg(test)]
mod fairness;
#[cfg(test)]
mod homework;
#[cfg(test)]
mod importing;
#[cfg(test)]
mod lesson;
#[cfg(test)]
mod linking;
#[cfg(test)]
mod live;
#[cfg(test)]
mod marking;
#[cfg(test)]
mod matches;
#[cfg(test)]
mod meeting;
#[cfg(test)]
mod merging;
#[cfg(test)]
mod moving;
#[cfg(test)]
pub mod page_types;
#[cfg(test)]
mod pages;
#[cfg(test)]
mod plans;
#[cfg(test)]
mod privacy;
#[cfg(test)]
mod projector;
#[cfg(test)]
mod rejoining;
#[cfg(test)]
mod restarts;
#[cfg(test)]
mod results;
#[cfg(test)]
mod rooms;
#[cfg(test)]
mod saving;
#[cfg(test)]
mod scoreboard;
#[cfg(test)]
mod sections;
#[cfg(test)]
mod settings;
#[cfg(test)]
mod skill;
#[cfg(test)]
mod structure;
#[cfg(test)]
mod teaching;
#[cfg(test)]
mod terminal;
#[cfg(test)]
mod watching;
