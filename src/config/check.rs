//! What makes settings valid. Each complaint names the key and the remedy.

use std::ops::RangeInclusive;

use toml::{Table, Value};

use super::{Limits, TreasureRules};
use crate::input;
use crate::spelling::nearest;

const SHORTEST_KEY: usize = 12;

/// Lays `changes` over `defaults`, which also say what keys exist and their types.
pub fn overlay(mut defaults: Table, changes: &Table) -> Result<Table, String> {
    for (section, changed) in changes {
        let Some(changed) = changed.as_table() else {
            return Err(misplaced(&defaults, section)
                .unwrap_or_else(|| format!("{section} must be under a [section] line. {LIST}")));
        };
        let Some(mut settings) = defaults.get(section).and_then(Value::as_table).cloned() else {
            let advice = nearest(section, defaults.keys().map(String::as_str))
                .map_or_else(|| LIST.to_owned(), |near| format!("Did you mean [{near}]?"));
            return Err(format!("[{section}] is not a section. {advice}"));
        };
        for (key, value) in changed {
            let Some(default) = settings.get_mut(key) else {
                let advice = misplaced(&defaults, key).or_else(|| {
                    let near = nearest(key, settings.keys().map(String::as_str))?;
                    Some(format!("Did you mean {near}?"))
                });
                let advice = advice.as_deref().unwrap_or(LIST);
                return Err(format!("[{section}] {key} is not a setting. {advice}"));
            };
            allow(key, value, default)
                .map_err(|wanted| format!("[{section}] {key} must be {wanted}, not {value}."))?;
            *default = value.clone();
        }
        defaults.insert(section.clone(), settings.into());
    }
    Ok(defaults)
}

const LIST: &str = "`hurklehall config` lists the settings.";

fn misplaced(defaults: &Table, key: &str) -> Option<String> {
    let (home, _) = defaults.iter().find(|(_, section)| section.get(key).is_some())?;
    Some(format!("{key} belongs under a [{home}] line."))
}

/// Fails with a description of what `key` takes.
fn allow(key: &str, value: &Value, default: &Value) -> Result<(), String> {
    let (range, why) = range(key);
    let wanted = format!("a whole number from {} to {}{why}", range.start(), range.end());
    match (default, value) {
        (Value::String(_), Value::String(text)) if !text.is_empty() => Ok(()),
        (Value::String(_), _) => Err(format!("text in quotes, such as {default}")),
        (_, Value::Integer(number)) if range.contains(number) => Ok(()),
        (_, Value::String(_)) => Err(format!("{wanted}, without quotes")),
        _ => Err(wanted),
    }
}

fn range(key: &str) -> (RangeInclusive<i64>, &'static str) {
    const FITS: &str = " (the board must fit 80 columns)";
    const YEAR: i64 = 365 * 24 * 60 * 60;
    match key {
        "port" | "web_port" => (0..=65_535, ""),
        "connections" => (1..=10_000_000, ""),
        "connections_per_address" | "lines_per_second" => (0..=10_000_000, ""),
        "line_bytes" => (32..=65_536, ""),
        "columns" => (1..=22, FITS),
        "min_path" | "max_path" | "dealt_path" => (1..=78, FITS),
        "rows" | "move_percent" => (1..=100, ""),
        "group" => (1..=20, ""),
        "dealt_bombs" | "dealt_treasures" => (0..=78, ""),
        _ if key.ends_with("_seconds") => (1..=YEAR, ""),
        _ => (1..=99, ""),
    }
}

/// Refuses rules that would hold a player at a question with no answer.
pub fn treasure(rules: &TreasureRules) -> Result<(), String> {
    let group = rules.group;
    let paths = [
        ("min_path", rules.min_path),
        ("max_path", rules.max_path),
        ("dealt_path", rules.dealt_path),
    ];
    if let Some((key, length)) = paths.iter().find(|(_, length)| length % group != 0) {
        let fitting = (length / group).max(1) * group;
        return Err(format!(
            "[treasure] {key} ({length}) must be a multiple of group ({group}). Try {fitting}."
        ));
    }
    let most_moves = rules.most_moves(rules.max_path);
    for (key, value, ceiling, most) in [
        ("min_path", rules.min_path, "max_path", rules.max_path),
        (
            "max_lives",
            rules.max_lives,
            "the moves that move_percent allows on max_path",
            most_moves,
        ),
        ("dealt_bombs", rules.dealt_bombs, "dealt_path", rules.dealt_path),
        ("dealt_treasures", rules.dealt_treasures, "dealt_path", rules.dealt_path),
        ("dealt_moves", rules.dealt_moves, "dealt_path", rules.dealt_path),
    ] {
        if value > most {
            return Err(format!(
                "[treasure] {key} ({value}) must not pass {ceiling} ({most}). \
                 Lower the one, or raise the other."
            ));
        }
    }
    Ok(())
}

pub fn teacher_key(key: &str, limits: &Limits) -> Result<(), String> {
    if key.chars().count() < SHORTEST_KEY {
        Err(format!("the teacher's key needs at least {SHORTEST_KEY} characters."))
    } else if input::clean(key.to_owned()) != key {
        Err("the teacher's key must not hold control characters.".to_owned())
    } else if "teacher ".len() + key.len() > limits.line_bytes {
        Err("the teacher's key must fit on a line. Shorten it, or raise line_bytes.".to_owned())
    } else {
        Ok(())
    }
}
