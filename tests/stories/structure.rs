//! The rules of `docs/architecture.md` and the lists in `docs/bots.md`, checked against the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex::Regex;
use strum::IntoEnumIterator;

use super::classroom::is_documented;
use crate::games::CATALOGUE;
use crate::protocol::{Ask, ErrorCode};

/// Each source file's module path, such as `hall::views::room`, and its code, without its tests
/// or the links in its documentation.
fn sources() -> BTreeMap<String, String> {
    fn walk(folder: &Path, prefix: &str, found: &mut BTreeMap<String, String>) {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            if path.is_dir() {
                walk(&path, &format!("{prefix}{name}::"), found);
            } else if path.extension().is_some_and(|it| it == "rs") && name != "tests" {
                let source = std::fs::read_to_string(&path).unwrap();
                let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
                found.insert(
                    format!("{prefix}{name}"),
                    code.lines().filter(|line| !line.contains("[`")).collect::<Vec<_>>().join("\n"),
                );
            }
        }
    }
    let mut found = BTreeMap::new();
    walk(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "", &mut found);
    found
}

fn top(module: &str) -> &str {
    module.split("::").next().unwrap()
}

/// The first name of each path that follows `prefix`, with one level of braces opened.
fn named_after(prefix: &str, code: &str) -> Vec<String> {
    let paths = Regex::new(&format!(r"\b{prefix}::(\w+|\{{[^}}]*)")).unwrap();
    let lists = paths.captures_iter(code).map(|found| found[1].replace('{', ""));
    lists
        .flat_map(|list| {
            list.split(',').map(|path| top(path.trim()).to_owned()).collect::<Vec<_>>()
        })
        .collect()
}

/// Removes whatever imports nothing that is left, until only circles remain.
fn circles(mut imports: BTreeMap<String, BTreeSet<String>>) -> Vec<String> {
    while let Some(leaf) = imports
        .keys()
        .find(|&key| imports[key].iter().all(|used| used == key || !imports.contains_key(used)))
        .cloned()
    {
        imports.remove(&leaf);
    }
    imports.into_keys().collect()
}

#[test]
fn the_core_imports_no_runtime_database_or_command_line() {
    for (module, code) in sources() {
        let banned: &[&str] = match top(&module) {
            "cli" | "lib" | "main" => &[],
            "server" => &["clap::", "rusqlite::"],
            "exercises" => &["clap::", "rusqlite::", "tokio::net", "crate::hall"],
            "store" => &["clap::", "tokio", r"\.await\b"],
            _ => &["clap::", "tokio", "rusqlite::", r"\.await\b", "Instant::now", "Timestamp::now"],
        };

        banned.iter().for_each(|word| {
            assert!(!Regex::new(word).unwrap().is_match(&code), "{module} uses {word}")
        });
    }
}

#[test]
fn no_module_imports_from_a_layer_above_its_own() {
    let (sources, declared) = (sources(), Regex::new(r"(?m)^mod (\w+);").unwrap());
    let groups = sources["lib"].split("\n\n").enumerate();
    let depths: BTreeMap<String, usize> = groups
        .flat_map(|(depth, group)| {
            declared.captures_iter(group).map(move |it| (it[1].to_owned(), depth))
        })
        .collect();
    assert!(depths["server"] < depths["hall"], "the layers were not found");
    for (module, code) in &sources {
        let Some(own) = depths.get(top(module)) else { continue };
        for used in named_after("crate", code) {
            assert!(depths.get(&used).is_none_or(|depth| depth >= own), "{module} imports {used}");
        }
    }
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let mut imports: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (module, code) in sources() {
        imports.entry(top(&module).to_owned()).or_default().extend(named_after("crate", &code));
        // A file also depends on the files beside it, and on those beside each folder above it.
        let parts: Vec<&str> = module.split("::").collect();
        for depth in (1..parts.len()).filter(|&depth| parts[depth] != "mod") {
            let folder = parts[..depth].join("::");
            let mut used = named_after(&format!("crate::{folder}"), &code);
            if depth == parts.iter().filter(|&&part| part != "mod").count() - 1 {
                used.extend(named_after("super", &code));
            }
            let own = imports.entry(parts[..=depth].join("::")).or_default();
            own.extend(used.iter().map(|name| format!("{folder}::{name}")));
        }
    }
    assert!(imports["hall::presence"].contains("hall::play"), "imports were not found");
    assert_eq!(circles(imports), [""; 0]);
}

#[test]
fn only_a_games_own_folder_names_it() {
    let words = Regex::new(r"(?i)\b(hurkles?|treasures?|bombs?|halving)\b").unwrap();
    let files = Regex::new(r"\w+\.(svg|js)\b").unwrap();
    let neutral = ["matches", "hall", "server", "config", "store", "protocol"];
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
    // Only the pages are sent these two, and their frames are private.
    let types: Vec<String> = types.filter(|kind| kind != "page" && kind != "switches").collect();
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
