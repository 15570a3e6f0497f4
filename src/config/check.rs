//! What makes settings valid. Each complaint names the key and the remedy.

use toml::{Table, Value};

use crate::games::{self, Setting};
use crate::input;
use crate::input::spelling::nearest;

const MIN_KEY_LENGTH: usize = 12;
const YEAR: i64 = 365 * 24 * 60 * 60;

/// The ranges of the settings that belong to no game.
const RANGES: &[Setting] = &[
    Setting::new("port", 0..=65_535),
    Setting::new("ssh_port", 0..=65_535),
    Setting::new("web_port", 0..=65_535),
    Setting::new("connections", 1..=10_000_000),
    Setting::new("connections_per_address", 0..=10_000_000),
    Setting::new("lines_per_second", 0..=10_000_000),
    Setting::new("line_bytes", 32..=65_536),
    Setting::new("name_timeout_seconds", 1..=YEAR),
    Setting::new("idle_timeout_seconds", 1..=YEAR),
    Setting::new("rejoin_seconds", 1..=YEAR),
    Setting::new("turn_seconds", 1..=YEAR),
    Setting::new("hide_seconds", 1..=YEAR),
];

/// The range of a number that has none of its own.
static ANY_COUNT: Setting = Setting::new("", 1..=99);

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
            if value.as_str().is_some_and(|text| text.contains(char::is_control)) {
                return Err(format!(
                    "[{section}] {key} has a backslash inside double quotes, where \\t means a \
                     tab. {QUOTES}"
                ));
            }
            allow(section, key, value, default)
                .map_err(|wanted| format!("[{section}] {key} must be {wanted}, not {value}."))?;
            *default = value.clone();
        }
        defaults.insert(section.clone(), settings.into());
    }
    Ok(defaults)
}

const QUOTES: &str = r"Put it in plain single quotes, like this: 'C:\Users\ann\year9.db'";

/// Adds the likeliest remedy to the parser's complaint about `text`.
pub fn explain_syntax(text: &str, error: &toml::de::Error) -> String {
    let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
    let line = text.lines().nth(before.matches('\n').count()).unwrap_or_default();
    let advice = if text.contains('\u{a0}') {
        "The file holds a no-break space, as text pasted from a page can. Retype that line.".into()
    } else if line.contains(['“', '”', '„', '‘', '’', '«', '»']) {
        format!("That value has curly quotes. {QUOTES}")
    } else if line.contains('\\') {
        format!("A backslash works only inside single quotes. {QUOTES}")
    } else {
        "`hurklehall config` prints a valid file to start from.".to_owned()
    };
    format!("{error}{advice}")
}

const LIST: &str = "`hurklehall config` lists the settings.";

fn misplaced(defaults: &Table, key: &str) -> Option<String> {
    let (home, _) = defaults.iter().find(|(_, section)| section.get(key).is_some())?;
    Some(format!("{key} belongs under a [{home}] line."))
}

/// Fails with a description of what `key` takes.
fn allow(section: &str, key: &str, value: &Value, default: &Value) -> Result<(), String> {
    let settings = games::find(section).map_or(RANGES, |game| game.about().settings);
    let Setting { range, reason, .. } =
        settings.iter().find(|setting| setting.key == key).unwrap_or(&ANY_COUNT);
    let reason = reason.map(|reason| format!(" ({reason})")).unwrap_or_default();
    let wanted = format!("a whole number from {} to {}{reason}", range.start(), range.end());
    match (default, value) {
        // Only a setting that is empty by default may be left empty.
        (Value::String(usual), Value::String(text)) if !text.is_empty() || usual.is_empty() => {
            Ok(())
        }
        (Value::String(_), _) => Err(format!("text in quotes, such as {default}")),
        (Value::Boolean(_), Value::Boolean(_)) => Ok(()),
        (Value::Boolean(_), _) => Err("true or false, without quotes".to_owned()),
        (_, Value::Integer(number)) if range.contains(number) => Ok(()),
        (_, Value::String(_)) => Err(format!("{wanted}, without quotes")),
        _ => Err(wanted),
    }
}

pub fn teacher_key(key: &str, line_bytes: usize) -> Result<(), String> {
    if key.chars().count() < MIN_KEY_LENGTH {
        Err(format!("the teacher's key needs at least {MIN_KEY_LENGTH} characters."))
    } else if input::clean(key.to_owned()) != key {
        Err("the teacher's key must not hold tabs, line breaks or other control characters."
            .to_owned())
    } else if "teacher ".len() + key.len() > line_bytes {
        Err("the teacher's key must fit on a line. Shorten it, or raise line_bytes.".to_owned())
    } else {
        Ok(())
    }
}
