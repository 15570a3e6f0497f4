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

#[cfg(test)]
mod tests {
    use super::*;

    /// The rules that follow those for any process.
    fn own_rules(access: &Access) -> String {
        let mut command = Command::new("./program");
        command.arg("one");
        let confined = confine(command, access).unwrap();
        assert_eq!(confined.get_program(), "/usr/bin/sandbox-exec");
        let words: Vec<_> = confined.get_args().collect();
        let [option, profile, program, argument] = words[..] else { panic!("{words:?}") };
        assert_eq!([option, program, argument], ["-p", "./program", "one"]);
        profile.to_str().unwrap().strip_prefix(PROFILE).unwrap().to_owned()
    }

    #[test]
    fn a_path_is_resolved_and_quoted_and_a_missing_one_is_left_out() {
        let temporary = tempfile::tempdir().unwrap();
        let top = temporary.path().canonicalize().unwrap();
        let odd = top.join(r#"a")(allow default) \"#);
        std::fs::create_dir(&odd).unwrap();
        std::os::unix::fs::symlink(&odd, top.join("link")).unwrap();
        let access = Access {
            folder: top.join("link"),
            readable: vec![top.join("missing"), top.clone()],
            executable: vec![top.clone()],
            starts_others: false,
        };
        let expected = r#"(allow file-read* file-write* (subpath "TOP/a\")(allow default) \\"))
(allow file-read* (subpath "TOP"))
(allow file-read* file-map-executable process-exec (subpath "TOP"))
"#;
        assert_eq!(own_rules(&access), expected.replace("TOP", top.to_str().unwrap()));
    }

    #[test]
    fn only_a_compiler_may_start_other_programs() {
        assert_eq!(own_rules(&Access::default()), "");
        let compiler = Access { starts_others: true, ..Access::default() };
        assert_eq!(own_rules(&compiler), "(allow process-fork)\n");
    }
}
