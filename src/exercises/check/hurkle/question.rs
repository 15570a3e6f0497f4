//! Telling what a program is asking for, from its words and from how it reads the answer.

use std::sync::LazyLock;

use regex::Regex;

use crate::exercises::pattern;

/// A question that is not for a guess.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    /// "Play again?"
    Replay,
    /// "Are you sure?", or "Keep looking?"
    Confirm,
    /// Any other. Before a game it is taken to be an offer to start, and later one to start again.
    YesOrNo,
    /// "Press Enter"
    Pause,
    /// A choice or an amount, for which 1 will do.
    Menu,
    Name,
}

impl Question {
    /// `form` is from [`form_of`]. `None` means that this may well be for a guess.
    pub fn of(prompt: &str, form: Option<&str>) -> Option<Self> {
        static WORDS: LazyLock<[Regex; 9]> = LazyLock::new(|| {
            [
                r"\brow|\bcol|coord|\bx\b|\bguess\b",
                r"play(?:ing)? again|another (?:game|round|go\b|hunt)|new game|rematch|replay",
                r"\by\b.*\bn\b|\byes\b|\bready\b",
                r"sure|confirm|correct|right|continue|keep|ready|hint|guess",
                r"(?:press|hit|push|tap)\W+(?:the )?(?:enter|return|any)",
                r"choice|option|menu|select|difficulty|seed|1\)? (?:to|for) (?:play|start|begin)",
                r"how old|\bage\b|how many (?:games|rounds|players)",
                r"\bname\b",
                r"\bplay",
            ]
            .map(pattern)
        });
        let [coordinate, replay, yes_or_no, confirm, pause, menu, amount, name, play] =
            WORDS.each_ref().map(|words| words.is_match(prompt));
        let is_text = form.is_none();
        Some(match form.map(|form| form.matches('#').count()) {
            Some(2) => return None,
            _ if replay => Self::Replay,
            _ if yes_or_no && confirm && !play && (is_text || !coordinate) => Self::Confirm,
            _ if is_text && pause && !prompt.to_lowercase().contains("row") => Self::Pause,
            _ if coordinate => return None,
            _ if yes_or_no => Self::YesOrNo,
            _ if menu || amount => Self::Menu,
            _ if is_text && name => Self::Name,
            _ => return None,
        })
    }
}

/// What to type for a format of `scanf`'s, with `#` for each number, if it reads one or two.
pub fn form_of(format: &str) -> Option<String> {
    static PART: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"%\*?[0-9]*[hl]*(?:([diufg])|\[\^?([^\]])[^\]]*\]|[cs])|(?s:.)"));
    let mut form = String::new();
    // What stands in for a character that it skips is needed only between the numbers.
    let mut separator = None;
    for part in PART.captures_iter(format) {
        let text = &part[0];
        if part.get(1).is_some() {
            form += separator.take().unwrap_or(if form.ends_with('#') { " " } else { "" });
            form.push('#');
        } else if text.starts_with('%') && !form.contains('#') {
            return None;
        } else if text.starts_with('%') {
            let accepts = part.get(2).filter(|_| !text.contains('^'));
            separator = Some(accepts.map_or(",", |first| first.as_str()));
        } else if !text.trim().is_empty() {
            form += text;
        }
    }
    (1..=2).contains(&form.matches('#').count()).then_some(form)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_is_known_by_its_words_and_by_what_it_reads() {
        for (prompt, form, question) in [
            ("Play again? (y/n)", None, Some(Question::Replay)),
            ("Once more? 1 = yes, 0 = no", Some("#"), Some(Question::YesOrNo)),
            ("Keep playing? [Y/N]", None, Some(Question::YesOrNo)),
            ("Row 3, column 4. Is that right (y/n)?", None, Some(Question::Confirm)),
            ("Press Enter for your next guess", None, Some(Question::Pause)),
            ("Your choice:", Some("#"), Some(Question::Menu)),
            ("How many games?", Some("#"), Some(Question::Menu)),
            ("Select a row:", Some("#"), None),
            ("That is off the map. Pick another number:", Some("#"), None),
            ("You already tried that. Again?", Some("#"), None),
            ("Ready? Row and column:", Some("# #"), None),
            ("Type the row and the column, and press Enter:", None, None),
        ] {
            assert_eq!(Question::of(prompt, form), question, "{prompt}");
        }
    }

    #[test]
    fn a_guess_is_typed_as_its_format_reads_it() {
        for (format, form) in [
            ("%d", Some("#")),
            ("%d%c", Some("#")),
            ("%i%i", Some("# #")),
            ("%d , %d", Some("#,#")),
            (" (%d,%d)", Some("(#,#)")),
            ("%d %c %d", Some("#,#")),
            ("%d%*[;, ]%d%*c", Some("#;#")),
            (" %c%d", None),
            ("%19s", None),
            ("", None),
        ] {
            assert_eq!(form_of(format).as_deref(), form, "{format}");
        }
    }
}
