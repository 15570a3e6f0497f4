//! Which arguments of a call to the C library lead to memory that it could overrun.

use std::sync::LazyLock;

use regex::Regex;

use super::syntax::Node;
use crate::exercises::pattern;

/// The arguments in which a call stores a text, with the `'\0'` that ends it.
pub fn texts_stored(call: Node<'_>) -> Vec<Node<'_>> {
    match (call.field_text("function"), &call.arguments()[..]) {
        ("strcpy" | "strcat" | "strncat" | "sprintf" | "fgets" | "gets", [text, ..]) => vec![*text],
        ("scanf", [format, places @ ..]) | ("fscanf" | "sscanf", [_, format, places @ ..]) => {
            texts_scanned(*format, places)
        }
        _ => Vec::new(),
    }
}

/// The places that a format fills by `%s` or `%[`.
fn texts_scanned<'a>(format: Node<'_>, places: &[Node<'a>]) -> Vec<Node<'a>> {
    static CONVERSION: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"%\*?[0-9]*(\[\^?\]?[^\]]*\]|.)"));
    if format.kind() != "string_literal" {
        return Vec::new();
    }
    let conversions = CONVERSION.captures_iter(format.text());
    let stored = conversions.filter(|it| &it[1] != "%" && !it[0].starts_with("%*"));
    let texts = stored.zip(places).filter(|(conversion, _)| conversion[1].starts_with(['s', '[']));
    texts.map(|(_, place)| *place).collect()
}

/// For a call that is told how many bytes to touch: the arguments that say where, and that count.
pub fn bytes_touched(call: Node<'_>) -> Option<(Vec<Node<'_>>, Node<'_>)> {
    match (call.field_text("function"), &call.arguments()[..]) {
        ("memset" | "strncpy", &[to, _, count]) => Some((vec![to], count)),
        ("memcpy" | "memmove", &[to, from, count]) => Some((vec![to, from], count)),
        _ => None,
    }
}
