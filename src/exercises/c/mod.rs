//! A student's C program: its `source`, its `syntax`, and building it.
//!
//! The `compiler` preprocesses each file, which is then parsed. A `rewrite` of it calls the C code
//! in `support/`, so that the `executable` does the same on every run and with every compiler, and
//! tells us what it is doing, even in calls to the `library`. The `toolchain` says which of this
//! machine's files all that needs.

mod compiler;
mod executable;
mod library;
mod probe;
mod rewrite;
mod source;
mod syntax;
mod toolchain;

pub use self::compiler::{Build, Compilation, Compiler, is_error};
pub use self::executable::{Executable, Overrun, Patience, Setting};
pub use self::rewrite::{Input, Risk};
pub use self::source::{Source, has_extension, why_not_c};
pub use self::syntax::{Code, LOOPS, Node, Unit};
