//! `bot`: a student's program plays boards, through its standard input and output.
//!
//! Boards come from this process (`local`) or from a server (`remote`). Both give the games' JSON
//! messages to a `view`, which turns them into the program's input and checks its moves.

mod client;
mod dialogue;
mod hurkle;
mod local;
mod remote;
mod summary;
mod treasure;
mod view;

pub use self::local::play_locally;
pub use self::remote::{Join, play_on_server};
