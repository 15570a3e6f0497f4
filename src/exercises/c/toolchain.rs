//! Finding this machine's C compiler, and the files that it and its programs need.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::{env, fs};

use anyhow::{Context, ensure};
use tempfile::TempDir;
use tokio::process::Command;

const ADVICE: &str = "Install gcc or clang, or set CC to its name";

/// The folders of an installation, such as `/usr`, that hold tools and not people's files.
const PARTS: [&str; 6] = ["bin", "lib", "lib32", "lib64", "libexec", "include"];
const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
/// Where macOS and its package managers keep compilers.
const MACOS_TOOLS: [&str; 4] =
    ["/Library/Developer", "/Applications/Xcode.app", "/opt/homebrew", "/private/var/db"];
const LIBRARIES: [&str; 5] = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache"];

/// Makes every compiler accept what GCC 12 does. Later ones made errors of these warnings, and
/// default to a C in which `void f();` takes no arguments.
const LENIENCE: [&str; 6] = [
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=return-type",
    // Some systems' compilers add this check, which would make one overflow a crash only there.
    "-fno-stack-protector",
];
/// Older compilers refuse this option.
const NEWER_LENIENCE: &str = "-Wno-error=return-mismatch";

pub struct Toolchain {
    /// The compiler, and the options that it is always given.
    pub words: Vec<OsString>,
    /// What the compiler may read and run.
    pub tools: Vec<PathBuf>,
    /// What a program may read, and the loaders that start it.
    pub libraries: Vec<PathBuf>,
    pub loaders: Vec<PathBuf>,
    /// The compiled code that is linked into each program.
    pub support: Vec<u8>,
}

impl Toolchain {
    /// `$CC` may hold options too, as in `gcc -std=c11`. It is tried on our own code, so that a
    /// fault of this machine is not blamed on anyone.
    pub async fn find(support: &str) -> anyhow::Result<Self> {
        let chosen = env::var("CC").unwrap_or_default();
        let mut chosen_words = chosen.split_whitespace();
        let name = chosen_words.next().unwrap_or(if cfg!(windows) { "gcc" } else { "cc" });
        let missing = || format!("cannot compile with {name}. {ADVICE}");
        let path = locate(name).with_context(missing)?;
        let mut words: Vec<OsString> = vec![path.clone().into()];
        words.extend(chosen_words.map(OsString::from));

        let folder = TempDir::new().context("cannot make a temporary folder")?;
        fs::write(folder.path().join("empty.c"), "int main(void) { return 0; }\n")?;
        fs::write(folder.path().join("support.c"), support)?;
        let ask = |options: &str| {
            let mut command = Command::new(&path);
            command.args(&words[1..]).args(options.split(' ')).current_dir(&folder);
            command.stdin(Stdio::null()).kill_on_drop(true).output()
        };
        let (folders, trial, empty, support) = tokio::try_join!(
            ask("-print-search-dirs"),
            ask(&format!("{NEWER_LENIENCE} -Werror -E -x c -")),
            ask("-w -o empty empty.c"),
            ask("-w -std=gnu17 -c support.c"),
        )
        .with_context(missing)?;
        for built in [empty, support] {
            let errors = String::from_utf8_lossy(&built.stderr);
            ensure!(built.status.success(), "{}\n{}", missing(), errors.trim());
        }
        let status = Command::new(folder.path().join("empty")).status().await;
        ensure!(
            status.is_ok_and(|status| status.success()),
            "programs cannot be run from {}. Set TMPDIR to another folder.",
            env::temp_dir().display()
        );
        if trial.status.success() {
            words.push(NEWER_LENIENCE.into());
        }
        if !chosen.contains("-std=") {
            words.push("-std=gnu17".into());
        }
        words.extend(LENIENCE.map(OsString::from));

        let tools = tools(path, &String::from_utf8_lossy(&folders.stdout));
        let is_loader = |name: &str| name.starts_with("ld-");
        let loaders = ["/lib", "/lib64"].iter().flat_map(|it| entries(Path::new(it), is_loader));
        let libraries = LIBRARIES.map(PathBuf::from).to_vec();
        let support = fs::read(folder.path().join("support.o"))?;
        Ok(Self { words, tools, libraries, loaders: loaders.collect(), support })
    }
}

/// The whole path of a command, since the compiler runs in another folder.
fn locate(name: &str) -> Option<PathBuf> {
    let file = Path::new(name);
    if cfg!(windows) {
        return Some(file.to_owned());
    }
    if name.contains('/') {
        return std::path::absolute(file).ok();
    }
    let paths = env::var_os("PATH")?;
    let found = env::split_paths(&paths).map(|folder| folder.join(file)).find(|it| it.is_file())?;
    std::path::absolute(found).ok()
}

/// The parts of each installation that the compiler or its search folders belong to. `listing` has
/// lines such as `programs: =/opt/gcc/bin:/usr/bin`.
fn tools(compiler: PathBuf, listing: &str) -> Vec<PathBuf> {
    let lists = listing.lines().filter_map(|line| line.split_once('=')).map(|(_, list)| list);
    let paths = lists.flat_map(env::split_paths).chain([compiler.clone()]);
    let mut prefixes = BTreeSet::from(SYSTEM_PREFIXES.map(PathBuf::from));
    for path in paths.filter_map(|path| path.canonicalize().ok()) {
        let part = path.ancestors().find(|it| PARTS.iter().any(|part| it.ends_with(part)));
        prefixes.extend(part.and_then(Path::parent).map(Path::to_owned));
    }
    // A folder such as `x86_64-conda-linux-gnu` holds the linker and the system's headers.
    let is_part = |name: &str| PARTS.contains(&name) || name.ends_with("-linux-gnu");
    let mut tools = vec![compiler, "/etc/ld.so.cache".into()];
    tools.extend(prefixes.iter().flat_map(|prefix| entries(prefix, is_part)));
    if cfg!(target_os = "macos") {
        tools.extend(MACOS_TOOLS.map(PathBuf::from));
    }
    tools
}

fn entries(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let wanted = entries.filter(|entry| is_wanted(&entry.file_name().to_string_lossy()));
    wanted.map(|entry| entry.path()).collect()
}
