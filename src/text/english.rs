//! Small pieces of English: lists, plurals and times.

use std::fmt::Display;
use std::time::Duration;

use jiff::Timestamp;

use crate::clock::seconds_left;

/// "a, b, c".
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// "1 guess", "2 guesses".
pub fn count(number: usize, noun: &str) -> String {
    if number == 1 { format!("1 {noun}") } else { format!("{number} {}", plural(noun)) }
}

pub fn plural(noun: &str) -> String {
    match noun.strip_suffix("fe") {
        Some(stem) => format!("{stem}ves"),
        None if noun.ends_with(['s', 'x']) || noun.ends_with("ch") => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}

/// The phrase with a capital first letter, to start a sentence.
pub fn capitalised(phrase: &str) -> String {
    let mut letters = phrase.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "8 minutes", "1 minute 30 seconds", rounded up to the second.
pub fn time(span: Duration) -> String {
    let seconds = seconds_left(span) as usize;
    let parts = [(seconds / 3600, "hour"), (seconds / 60 % 60, "minute"), (seconds % 60, "second")];
    let parts = parts.into_iter().filter(|&(n, unit)| n > 0 || (seconds == 0 && unit == "second"));
    parts.map(|(n, unit)| count(n, unit)).collect::<Vec<_>>().join(" ")
}

/// "5 min ago". Ages need no time zone, and the player's may not be the server's.
pub fn ago(then: Timestamp, now: Timestamp) -> String {
    let minutes = usize::try_from(now.duration_since(then).as_mins()).unwrap_or(0);
    match minutes {
        0 => "just now".to_owned(),
        1..60 => format!("{minutes} min ago"),
        60..1440 => format!("{} ago", count(minutes / 60, "hour")),
        _ => format!("{} ago", count(minutes / 1440, "day")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_read_naturally() {
        assert_eq!(time(Duration::from_millis(89_100)), "1 minute 30 seconds");
        assert_eq!(time(Duration::from_secs(7200)), "2 hours");
        assert_eq!(time(Duration::ZERO), "0 seconds");
    }
}
