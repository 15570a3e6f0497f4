//! Confinement on macOS, by `sandbox-exec` and a profile that denies all that it does not name.

use std::path::Path;
use std::process::Command;

use super::Access;

/// What any process needs in order to start.
const PROFILE: &str = r#"(version 1)
(deny default)
(allow sysctl-read file-read-metadata)
(allow signal (target self))
(allow file-read* (literal "/"))
(allow file-read* file-map-executable (subpath "/System/Library") (subpath "/usr/lib")
    (subpath "/System/Volumes/Preboot/Cryptexes") (subpath "/private/var/db/dyld"))
(allow file-read* file-write-data (literal "/dev/null"))
"#;

/// The command that runs this one, confined.
pub fn confine(command: Command, access: &Access) -> anyhow::Result<Command> {
    let mut profile = PROFILE.to_owned();
    profile += &allow("file-read* file-write*", &access.folder);
    for path in &access.readable {
        profile += &allow("file-read*", path);
    }
    for path in &access.executable {
        profile += &allow("file-read* file-map-executable process-exec", path);
    }
    if access.starts_others {
        profile += "(allow process-fork)\n";
    }
    let mut confined = Command::new("/usr/bin/sandbox-exec");
    confined.arg("-p").arg(profile).arg(command.get_program()).args(command.get_args());
    Ok(confined)
}

/// The profile sees paths with their links resolved. A path that does not exist needs no rule.
fn allow(operations: &str, path: &Path) -> String {
    let Ok(path) = path.canonicalize() else { return String::new() };
    let quoted = path.to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"");
    format!("(allow {operations} (subpath \"{quoted}\"))\n")
}
