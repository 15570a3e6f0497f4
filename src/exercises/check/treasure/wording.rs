//! Comparing fixed wording, and reading what a message in free wording claims.

use std::sync::LazyLock;

use regex::Regex;

use super::board;
use crate::exercises::check::screen::is_hidden;
use crate::exercises::pattern;

/// What a comparison looks at.
#[derive(Clone, Copy)]
pub enum Compare {
    Everything,
    AllButSpacing,
    /// For lines whose numbers are judged by other rules.
    AllButSpacingAndNumbers,
}

/// The first place where two texts differ. Each side is the index of a line and the character
/// there, or `None` where the text has ended.
pub struct Difference {
    pub expected: Option<(usize, char)>,
    pub actual: Option<(usize, char)>,
}

impl Difference {
    pub fn between(
        expected: &[(usize, &str)],
        actual: &[(usize, &str)],
        compare: Compare,
    ) -> Option<Self> {
        if expected == actual {
            return None;
        }
        let mut expected = characters(expected, compare).into_iter();
        let mut actual = characters(actual, compare).into_iter();
        loop {
            let here = Self { expected: expected.next(), actual: actual.next() };
            match (here.expected, here.actual) {
                (None, None) => return None,
                (Some((_, wanted)), Some((_, found))) if wanted == found => {}
                _ => return Some(here),
            }
        }
    }

    pub fn describe(&self) -> String {
        let side = |side: Option<(usize, char)>| side.map_or("nothing".to_owned(), |it| name(it.1));
        let expected = side(self.expected);
        let actual = side(self.actual);
        format!("The text first differs where the handout has {expected}, and this has {actual}.")
    }
}

fn characters(lines: &[(usize, &str)], compare: Compare) -> Vec<(usize, char)> {
    let mut kept = Vec::new();
    for &(index, line) in lines {
        for c in line.chars() {
            let counts = match compare {
                Compare::Everything => true,
                Compare::AllButSpacing => !c.is_whitespace(),
                Compare::AllButSpacingAndNumbers => !c.is_whitespace() && !c.is_ascii_digit(),
            };
            if counts {
                kept.push((index, c));
            }
        }
    }
    kept
}

/// A character as a sentence can name it, even if it cannot be seen.
pub fn name(c: char) -> String {
    let name = match c {
        ' ' => "a space",
        '\n' => "a line break",
        '\t' => "a tab (\\t)",
        '\r' => "a carriage return (\\r)",
        '\0' => "a null character (\\0)",
        '\u{8}' => "a backspace",
        '\u{1b}' => "an escape sequence, as for colour or clearing the screen",
        '\u{a0}' => "a no-break space (U+00A0)",
        '\u{200b}' => "a zero-width space (U+200B)",
        '\u{feff}' => "a byte order mark (U+FEFF)",
        char::REPLACEMENT_CHARACTER => "a byte that is not UTF-8 text",
        _ if is_hidden(c) => return format!("an invisible character (U+{:04X})", c as u32),
        _ if c.is_ascii() => return format!("\"{c}\""),
        _ => return format!("\"{c}\" (U+{:04X})", c as u32),
    };
    name.to_owned()
}

/// Whether an invisible character is one that programs print on purpose, to work a terminal.
pub fn is_terminal_control(c: char) -> bool {
    matches!(c, '\u{7}' | '\u{8}' | '\u{c}' | '\r' | '\u{1b}' | '\u{feff}')
}

/// Whether a line among the free messages is not meant for the player: it is a second board, or it
/// looks like debugging, as `i=3` and `pos 7` do. A closing `Score: 3` does not.
pub fn is_stray(line: &str) -> bool {
    static DEBUGGING: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"debug|dbg|[a-z\]] ?= ?-?[0-9]|^[-0-9 ,]*[0-9][ ,]*$"));
    static VARIABLE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(?-i:[a-z][\w.]*)(?::| is)? +-?[0-9]+$"));
    board::is_major_ruler(line) || DEBUGGING.is_match(line) || VARIABLE.is_match(line)
}

/// The first range in a text, as in "10-70" or "between 3 and 15".
pub fn range(text: &str) -> Option<(u64, u64)> {
    static RANGE: LazyLock<Regex> = LazyLock::new(|| pattern("([0-9]+) *(?:-|to|and) *([0-9]+)"));
    let found = RANGE.captures(text)?;
    Some((found[1].parse().ok()?, found[2].parse().ok()?))
}

/// The marks that a message has in brackets, as in `[!]`.
pub fn marks(line: &str) -> Vec<char> {
    let is_there = |mark: &char| line.contains(&format!("[{mark}]"));
    ['.', '!', '$', '&'].into_iter().filter(is_there).collect()
}

/// Whether a message has this claim in some clause, with no word before it that takes it back.
/// The pattern sees one clause at a time, as words with single spaces between them.
fn claims(line: &str, claim: &Regex) -> bool {
    const DENIALS: [&str; 9] =
        ["no", "not", "never", "neither", "nor", "without", "almost", "nearly", "if"];
    let is_denial = |word: &str| DENIALS.contains(&word) || word.ends_with("n't");
    for clause in line.to_lowercase().split(['.', ',', ';', '!', '?']) {
        let words = clause.split(|c: char| !c.is_alphanumeric() && c != '\'');
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let clause = words.join(" ");
        if let Some(found) = claim.find(&clause)
            && !clause[..found.start()].split(' ').any(is_denial)
        {
            return true;
        }
    }
    false
}

/// Whether a message says something that is not true of a position that holds this mark.
pub fn misreports(line: &str, mark: char) -> bool {
    // A mere mention, as in "Keep looking for treasure", claims nothing.
    const FOUND: &str = "(?:found|hit|struck|stepped on|dug up|got|it's|it is) (?:a |the |some )?";
    static BOMB: LazyLock<Regex> = LazyLock::new(|| {
        pattern(&format!("boo+m|{FOUND}bomb(?: |$)|^(?:a )?bomb(?: here| found| exploded)?$"))
    });
    static TREASURE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(&format!("payout|{FOUND}treasure(?: |$)|^(?:a )?treasure(?: here| found)?$"))
    });
    static NOTHING: LazyLock<Regex> = LazyLock::new(|| {
        pattern("(?:^nothing|nothing (?:found|here|found here)|found nothing|^empty|is empty)$")
    });
    static NO_BOMB: LazyLock<Regex> = LazyLock::new(|| pattern("^no bombs?(?: here| found)?$"));
    static NO_TREASURE: LazyLock<Regex> =
        LazyLock::new(|| pattern("^no treasures?(?: here| found)?$"));
    let has_bomb = matches!(mark, '!' | '&');
    let has_treasure = matches!(mark, '$' | '&');
    // The handout's steps can be read as asking for all three messages where there are both.
    let is_true = |said: char| said == mark || (mark == '&' && said != '.');
    let has_exception = line.contains("but ") || line.contains("except ");
    !marks(line).into_iter().all(is_true)
        || (mark != '.' && !has_exception && claims(line, &NOTHING))
        || claims(line, if has_bomb { &NO_BOMB } else { &BOMB })
        || claims(line, if has_treasure { &NO_TREASURE } else { &TREASURE })
}

pub fn says_visited(line: &str) -> bool {
    static VISITED: LazyLock<Regex> = LazyLock::new(|| pattern("before|already|visited|twice"));
    VISITED.is_match(line)
}

pub fn says_out_of_range(line: &str) -> bool {
    line.to_lowercase().contains("out of range")
}

/// What a message says has run out: "lives" or "moves". One that names both claims neither.
pub fn says_ran_out(line: &str) -> Option<&'static str> {
    static RAN_OUT: LazyLock<Regex> = LazyLock::new(|| {
        let phrases = [
            "(?:no more|out of|(?:used|used up|lost|spent) all(?: of)? your) (?:lives|moves)",
            // "No lives lost" does not say that there are none.
            "(?:no|zero) (?:lives|moves)(?:$| (?:are )?(?:left|remain|available))",
            "(?:lives|moves) (?:have )?(?:ran|run|are) (?:out|gone|over)",
        ];
        pattern(&phrases.join("|"))
    });
    if !claims(line, &RAN_OUT) {
        return None;
    }
    let words = line.to_lowercase();
    match (words.contains("lives"), words.contains("moves")) {
        (true, false) => Some("lives"),
        (false, true) => Some("moves"),
        _ => None,
    }
}

pub static GAME_OVER: LazyLock<Regex> = LazyLock::new(|| pattern(r"game(?: is)?[ _-]*over"));

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn true_messages_pass_in_any_wording() {
        for (line, mark) in [
            ("[.] Safe! No lives lost. [.]", '.'),
            ("[.] You haven't found treasure, and did not hit a bomb [.]", '.'),
            ("[.] No bomb here. Keep looking for treasure! [.]", '.'),
            ("[!] BOOM! A bomb, and no payout [!]", '!'),
            ("[!] Nothing here, but a bomb [!]", '!'),
            ("[$] Booooyah! Treasure! [$]", '$'),
            ("[&] !!! BOOOOOM !!! $$$ Life Insurance Payout!!! [&]", '&'),
        ] {
            assert!(!misreports(line, mark), "{line}");
        }
    }

    #[test]
    fn plainly_false_messages_do_not() {
        for (line, mark) in [
            ("===> [!] Nothing here [!]", '!'),
            ("===> [!] No bomb here [!]", '!'),
            ("===> [!] You found treasure! [!]", '!'),
            ("===> [.] You hit a bomb! [.]", '.'),
            ("===> [.] Oh no, a bomb! [.]", '.'),
            ("===> [$] !!! BOOOOOM !!! [$]", '$'),
            ("===> [$] ...Nothing found here... [$]", '$'),
            ("===> [$] No treasure [$]", '$'),
        ] {
            assert!(misreports(line, mark), "{line}");
        }
    }

    #[test]
    fn only_having_none_left_is_running_out() {
        for (line, what) in [
            ("[.] Safe! No lives lost. [.]", None),
            ("Already visited. No moves were used.", None),
            ("You still have all your lives", None),
            ("You are not out of moves yet", None),
            ("No more LIVES remaining!", Some("lives")),
            ("You have no lives!", Some("lives")),
            ("No moves left", Some("moves")),
            ("You used all your moves.", Some("moves")),
        ] {
            assert_eq!(says_ran_out(line), what, "{line}");
        }
    }
}
