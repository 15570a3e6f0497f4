//! Who the players are, how they come and go, and what the teacher can do to them.

pub mod abuse;
pub mod class_list;
mod eviction;
pub mod guessing;
pub mod moderation;
pub(super) mod players;
pub mod presence;
pub mod sections;
pub mod ssh_keys;
