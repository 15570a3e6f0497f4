//! What the manual says of the code: its layers, the tour's excerpts and the bot guide's lists.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use strum::IntoEnumIterator;
use unicode_width::UnicodeWidthStr;
use walkdir::WalkDir;

use super::classroom::is_documented;
use crate::games::CATALOGUE;
use crate::protocol::{Ask, ErrorCode};

/// From the top down. A module may import from its own row, and from those below it.
const LAYERS: &[&[&str]] = &[
    &["cli"],
    &["exercises"],
    &["server"],
    &["marks"],
    &["store"],
    &["session"],
    &["hall"],
    &["gradebook", "matches"],
    &["config", "records"],
    &["games"],
    &["live"],
    &["protocol"],
    &["ids", "name", "secret"],
    &["input"],
    &["text"],
    &["clock", "error", "rng"],
];

/// Each source file's module path, such as `hall::views::room`, and its code, without its tests
/// or the links in its documentation.
fn sources() -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "", &mut found);
    found.remove("lib");
    found.remove("main");
    found
}

fn read_folder(folder: &Path, prefix: &str, found: &mut BTreeMap<String, String>) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if name == "tests" || name == "stories" {
            continue;
        }
        if path.is_dir() {
            read_folder(&path, &format!("{prefix}{name}::"), found);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let source = std::fs::read_to_string(&path).unwrap();
            let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let lines: Vec<_> = code.lines().filter(|line| !line.contains("[`")).collect();
            let module = format!("{prefix}{name}");
            found.insert(module.trim_end_matches("::mod").to_owned(), lines.join("\n"));
        }
    }
}

fn top(module: &str) -> &str {
    module.split("::").next().unwrap()
}

fn parent(module: &str) -> &str {
    module.rsplit_once("::").map_or("", |(parent, _)| parent)
}

/// The paths within the crate that a module's code names, each written out in full.
fn paths_in(module: &str, code: &str) -> Vec<String> {
    static PATH: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\b(crate|super|self)((?:::\w+)*)::(?:(\w+)|\{([^}]*))").unwrap()
    });
    let mut paths = Vec::new();
    for found in PATH.captures_iter(code) {
        let start = match &found[1] {
            "crate" => "",
            "super" => parent(module),
            _ => module,
        };
        let ends = found.get(3).or(found.get(4)).unwrap().as_str();
        for end in ends.split(',').map(str::trim).filter(|end| !end.is_empty()) {
            let path = format!("{start}{}::{end}", &found[2]);
            paths.push(path.trim_start_matches("::").to_owned());
        }
    }
    paths
}

/// The files that each file imports from, apart from those of the folders that it is in.
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let sources = sources();
    let mut imports = BTreeMap::new();
    for (module, code) in &sources {
        let mut files = BTreeSet::new();
        for path in paths_in(module, code) {
            let mut file = path.as_str();
            while !file.is_empty() && !sources.contains_key(file) {
                file = parent(file);
            }
            let is_around = format!("{module}::").starts_with(&format!("{file}::"));
            if !file.is_empty() && !is_around {
                files.insert(file.to_owned());
            }
        }
        imports.insert(module.clone(), files);
    }
    imports
}

/// Removes whatever imports nothing that is left, until only circles remain.
fn circles(mut imports: BTreeMap<String, BTreeSet<String>>) -> Vec<String> {
    loop {
        let left: BTreeSet<String> = imports.keys().cloned().collect();
        imports.retain(|_, used| !used.is_disjoint(&left));
        let imported: BTreeSet<String> = imports.values().flatten().cloned().collect();
        imports.retain(|module, _| imported.contains(module));
        if imports.len() == left.len() {
            return imports.into_keys().collect();
        }
    }
}

#[test]
fn the_core_imports_no_runtime_database_or_command_line() {
    for (module, code) in sources() {
        let banned: &[&str] = match top(&module) {
            "cli" => &[],
            "server" => &["clap::", "rusqlite::"],
            "exercises" => &["clap::", "rusqlite::", "tokio::net", "crate::hall"],
            "marks" => &["clap::", "tokio", "rusqlite::", r"\.await\b"],
            "store" => &["clap::", "tokio", r"\.await\b", "crate::hall"],
            _ => &["clap::", "tokio", "rusqlite::", r"\.await\b", "Instant::now", "Timestamp::now"],
        };
        for word in banned {
            assert!(!Regex::new(word).unwrap().is_match(&code), "{module} uses {word}");
        }
    }
}

#[test]
fn no_module_imports_from_a_layer_above_its_own() {
    let layer = |module: &str| {
        let row = LAYERS.iter().position(|row| row.contains(&top(module)));
        row.unwrap_or_else(|| panic!("{module} is in no layer"))
    };
    for (module, files) in imports() {
        for file in files {
            assert!(layer(&file) >= layer(&module), "{module} imports {file}");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let imports = imports();
    assert!(imports["hall::people::presence"].contains("hall::play"), "imports were not found");
    assert_eq!(circles(imports), [""; 0]);
}

#[test]
fn only_a_games_own_folder_names_it() {
    let words = Regex::new(r"(?i)\b(hurkles?|treasures?|bombs?|halving)\b").unwrap();
    let files = Regex::new(r"\w+\.(svg|js)\b").unwrap();
    let neutral = ["matches", "hall", "server", "config", "marks", "store", "protocol"];
    for (module, code) in sources().into_iter().filter(|(module, _)| neutral.contains(&top(module)))
    {
        // The pages' logo and each game's picture are files that the server has to name.
        assert!(!words.is_match(&files.replace_all(&code, "")), "{module} names a game");
    }
}

#[test]
fn the_bot_guide_lists_every_message_type_ask_and_error_code() {
    let tags = Regex::new(r#"tag = "type", rename = "(\w+)""#).unwrap();
    let sources = sources();
    let types =
        sources.values().flat_map(|code| tags.captures_iter(code)).map(|tag| tag[1].to_owned());
    // Only the pages are sent these, and their frames are private.
    let private = ["page", "switches", "actions"];
    let types: Vec<String> = types.filter(|kind| !private.contains(&kind.as_str())).collect();
    assert!(types.len() > 20);

    let setup =
        CATALOGUE.iter().flat_map(|game| game.about().setup_asks).map(|&ask| Ask::Setup(ask));
    let asks = Ask::iter().chain(setup).map(|ask| serde_json::to_value(ask).unwrap());
    let asks = asks.map(|ask| ask.as_str().unwrap().to_owned());
    let codes = ErrorCode::iter().map(|code| <&str>::from(code).to_owned());
    for word in types.into_iter().chain(asks).chain(codes) {
        assert!(is_documented(&word), "docs/bots.md does not list `{word}`");
    }
}

#[test]
fn the_tours_excerpts_are_the_real_code() {
    let unindented = |code: &str| code.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let tour = include_str!("../../docs/tour.md");
    let excerpt = Regex::new(r"(?s)\(\.\./(src/[\w/]+\.rs)\):\s+```rust\n(.*?)```").unwrap();
    let excerpts: Vec<_> = excerpt.captures_iter(tour).collect();
    assert_eq!(excerpts.len(), tour.matches("```rust").count(), "an excerpt names no file");
    assert!(!excerpts.is_empty());
    for found in excerpts {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(&found[1]);
        let source = unindented(&std::fs::read_to_string(path).unwrap());
        for piece in unindented(&found[2]).split("\n// ...\n") {
            assert!(source.contains(piece), "{} no longer has:\n{piece}", &found[1]);
        }
    }
}

#[test]
fn no_line_of_rust_is_wider_than_100_columns() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut too_wide = Vec::new();
    for folder in ["src", "tests", "benches"] {
        for entry in WalkDir::new(root.join(folder)) {
            let path = entry.unwrap().into_path();
            if path.extension().is_none_or(|extension| extension != "rs") {
                continue;
            }
            for (index, line) in std::fs::read_to_string(&path).unwrap().lines().enumerate() {
                if line.width() > 100 {
                    too_wide.push(format!("{}:{}", path.display(), index + 1));
                }
            }
        }
    }
    assert_eq!(too_wide, [""; 0]);
}
