//! Opening the teacher's page when the server starts.

use std::env::var_os;
use std::io::{self, IsTerminal};

use tracing::warn;

use crate::server::Server;

/// Opens the page, signed in, if a person at this machine's own screen started the server.
pub fn open_teachers_page(server: &Server) {
    if !is_at_a_desktop() {
        return;
    }
    let Some(link) = server.launch_link() else { return };
    // Only the error's kind is logged, since its text may repeat the link.
    if let Err(error) = open::that_detached(link) {
        warn!(cause = %error.kind(), "no browser could be opened for the teacher's page");
    }
}

fn is_at_a_desktop() -> bool {
    let is_set = |name| var_os(name).is_some_and(|value| !value.is_empty());
    let has_screen =
        cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
    io::stdout().is_terminal() && has_screen && !is_set("SSH_CONNECTION")
}
