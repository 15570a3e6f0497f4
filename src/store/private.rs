//! Files that only their owner can read. A database holds rejoin codes and the teacher's key.

use std::fs::OpenOptions;

/// Options for writing. A file that they create is private.
pub fn options() -> OpenOptions {
    let mut options = OpenOptions::new();
    // Elsewhere a new file takes its folder's permissions, which in a user's profile are private.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}
