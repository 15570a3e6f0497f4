//! Cutting a program's output at its prompts, so that each part answers one typed line.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Match, Regex};

use crate::exercises::pattern;

/// The lines of a response after this many are dropped. A correct one has about 30 at most.
const MAX_LINES: usize = 200;

/// They are in the order in which they are asked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    Symbol,
    Lives,
    PathLength,
    MoveLimit,
    /// Five bombs, or five treasures.
    Group,
    Move,
}

/// How to recognise a question's prompt.
struct Patterns {
    /// The handout's words, with any spacing.
    handout: Regex,
    /// A phrase that has a key word, and ends as prompts do.
    other: Regex,
}

impl Patterns {
    fn new(handout: &str, key_words: &str) -> Self {
        let handout = handout.replace(' ', r"\s*");
        Self {
            handout: pattern(&format!("{handout}(?: *:)? ?")),
            other: pattern(&format!(r"[^:?!\n]*(?:{key_words})[^:?>\n]*[:?>] ?")),
        }
    }
}

impl Question {
    fn next(self) -> Option<Self> {
        match self {
            Self::Symbol => Some(Self::Lives),
            Self::Lives => Some(Self::PathLength),
            Self::PathLength => Some(Self::MoveLimit),
            Self::MoveLimit => Some(Self::Group),
            Self::Group => Some(Self::Move),
            Self::Move => None,
        }
    }

    pub fn subject(self) -> &'static str {
        match self {
            Self::Symbol => "the player's symbol",
            Self::Lives => "the number of lives",
            Self::PathLength => "the path length",
            Self::MoveLimit => "the limit of moves",
            Self::Group => "five positions",
            Self::Move => "a move",
        }
    }

    fn patterns(self) -> &'static Patterns {
        static ALL: LazyLock<[Patterns; 6]> = LazyLock::new(|| {
            [
                Patterns::new(
                    "enter a single character to represent the player",
                    "char|symbol|represent|letter",
                ),
                Patterns::new("set the number of lives", "li[fv]e|number"),
                Patterns::new(r"set the path length(?: \([^)\n]*\))?", "path|length|multiple"),
                Patterns::new("set the limit for number of moves allowed", "moves|limit for|max"),
                Patterns::new(
                    r"positions \[[^\]\n]*\]",
                    r"(?:pos|bomb|treas)[^:?\n]*[0-9] *(?:-|to) *[0-9]",
                ),
                Patterns::new(r"next move \[[^\]\n]*\]", r"move[^s]|dig |where|1 *(?:-|to) *[0-9]"),
            ]
        });
        &ALL[self as usize]
    }
}

pub struct Prompt {
    pub question: Question,
    pub text: String,
}

/// What a program prints between reading one line and reading the next.
pub struct Response {
    /// Each has its line ending, if it had one.
    pub lines: Vec<String>,
    /// `None` if the output ends here.
    pub prompt: Option<Prompt>,
}

impl Response {
    pub fn asks(&self) -> Option<Question> {
        self.prompt.as_ref().map(|prompt| prompt.question)
    }

    /// Its lines and then its prompt, each with its index.
    pub fn numbered(&self) -> Vec<(usize, &str)> {
        let prompt = self.prompt.iter().map(|prompt| &prompt.text);
        self.lines.iter().chain(prompt).map(String::as_str).enumerate().collect()
    }

    pub fn text(&self) -> String {
        self.numbered().into_iter().map(|(_, line)| line).collect()
    }

    /// The index of the first line, or of the prompt, that has this pattern.
    pub fn find(&self, pattern: &Regex) -> Option<usize> {
        self.numbered().iter().position(|(_, line)| pattern.is_match(line))
    }
}

/// Reads responses one at a time. After each question it looks only for that one and the next.
pub struct Reader<'a> {
    rest: &'a str,
    asked: Option<Question>,
    /// The messages between moves may say anything, so other prompts for a move are looked for
    /// only in a program that never uses the handout's.
    has_handouts_move_prompt: bool,
}

impl<'a> Reader<'a> {
    pub fn new(output: &'a str) -> Self {
        let has_handouts_move_prompt = Question::Move.patterns().handout.is_match(output);
        Self { rest: output, asked: None, has_handouts_move_prompt }
    }

    pub fn next_response(&mut self) -> Response {
        let Some((question, span)) = self.next_prompt() else {
            let lines = lines(self.rest);
            self.rest = "";
            return Response { lines, prompt: None };
        };
        let lines = lines(&self.rest[..span.start]);
        let text = self.rest[span.clone()].to_owned();
        self.rest = &self.rest[span.end..];
        self.asked = Some(question);
        Response { lines, prompt: Some(Prompt { question, text }) }
    }

    fn next_prompt(&self) -> Option<(Question, Range<usize>)> {
        static AGAIN: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(?:try again|re-?enter)[^:\n]*: "));
        let following = match self.asked {
            Some(asked) => asked.next(),
            None => Some(Question::Symbol),
        };
        let mut found = Vec::new();
        // No prompt matters if it comes after one of the handout's.
        let mut before = self.rest;
        for question in [self.asked, following].into_iter().flatten() {
            let prompt = question.patterns().handout.find(before);
            before = prompt.map_or(before, |prompt| &before[..prompt.end()]);
            found.push((question, prompt));
        }
        if let Some(asked) = self.asked {
            found.push((asked, AGAIN.find(before)));
        }
        for question in [self.asked, following].into_iter().flatten() {
            if question != Question::Move || !self.has_handouts_move_prompt {
                found.push((question, other_prompt(question, before)));
            }
        }
        // Of those that end together, the first in `found` wins.
        let spans = found.into_iter().filter_map(|(question, it)| Some((question, it?.range())));
        spans.min_by_key(|(_, span)| span.end)
    }
}

/// The first prompt in a student's own words. A complaint is none, and nor is `lives: 3`.
fn other_prompt(question: Question, output: &str) -> Option<Match<'_>> {
    static COMPLAINT: LazyLock<Regex> = LazyLock::new(|| pattern("invalid|error|wrong|debug"));
    static VALUE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^ *(?:-?[0-9]|\S *\n)"));
    question.patterns().other.find_iter(output).find(|found| {
        !COMPLAINT.is_match(found.as_str()) && !VALUE.is_match(&output[found.end()..])
    })
}

fn lines(text: &str) -> Vec<String> {
    text.split_inclusive('\n').take(MAX_LINES).map(str::to_owned).collect()
}
