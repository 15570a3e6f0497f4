//! Players, who check every reply.

/// The handout's second game, without its mistakes, and an empty line to end the cycle.
const LINES: [&str; 22] = [
    "treasure",
    "V",
    "3",
    "20",
    "10",
    "1 0 0 1 1",
    "1 1 0 0 0",
    "0 0 1 1 1",
    "1 0 0 0 0",
    "0 1 1 0 0",
    "0 0 0 0 0",
    "1 1 0 0 1",
    "0 1 1 1 1",
    "8",
    "10",
    "1",
    "15",
    "20",
    "8",
    "3",
    "5",
    "",
];

pub struct TreasureScript {
    /// All the replies of one cycle.
    expected: String,
}

/// A player's line in flight, and how much of the cycle's output they have seen.
pub type Place = Option<(usize, usize)>;

/// Lines that a player sends in a cycle.
pub trait Script {
    /// Checks the reply to the last line, and gives the next. The floor's replies are not checked.
    fn next(&self, place: &mut Place, reply: Option<&str>) -> &'static str;
}

impl TreasureScript {
    pub fn new() -> Self {
        let mut command = assert_cmd::Command::new(crate::process::BINARY);
        let local = command.args(["play", "treasure"]).write_stdin(LINES[1..].join("\n")).unwrap();
        Self {
            expected: String::from_utf8(local.stdout).unwrap().replace('\n', "\r\n")
                + "lobby> lobby> ",
        }
    }
}

impl Script for TreasureScript {
    fn next(&self, place: &mut Place, reply: Option<&str>) -> &'static str {
        let next = place.map_or((0, 0), |(line, seen)| {
            let reply = reply.unwrap_or_default();
            assert!(
                self.expected[seen..].starts_with(reply),
                "a wrong reply to {:?}: {reply}",
                LINES[line]
            );
            if line + 1 == LINES.len() { (0, 0) } else { (line + 1, seen + reply.len()) }
        });
        *place = Some(next);
        LINES[next.0]
    }
}

/// Ranked Hurkles, with five fixed guesses each, so that a result is stored every seven lines.
pub struct HurkleScript;

impl Script for HurkleScript {
    fn next(&self, place: &mut Place, reply: Option<&str>) -> &'static str {
        const LINES: [&str; 7] = ["hurkle", "4 4", "1 6", "6 1", "2 2", "7 7", ""];
        if let Some(((line, _), reply)) = place.zip(reply) {
            let signs: &[&str] = match line {
                0 => &["Guess 1 of 5"],
                6 => &["lobby> "],
                _ => &["Not at", "Result saved", "not in a game"],
            };
            assert!(signs.iter().any(|sign| reply.contains(sign)), "a wrong reply: {reply}");
        }
        let line = place.map_or(0, |(line, _)| (line + 1) % LINES.len());
        *place = Some((line, 0));
        LINES[line]
    }
}

/// Plays Hurkles by halving, until it is back in the lobby.
#[derive(Clone, Default)]
pub struct Hurkler {
    /// For the row and then the column: the first that is possible, and how many are.
    spans: [(usize, usize); 2],
    pub found: usize,
}

impl Hurkler {
    pub fn next(&mut self, opening: &str, reply: &str) -> Option<String> {
        if reply.is_empty() {
            return Some(opening.to_owned());
        }
        if let Some(hint) = reply.strip_prefix("Not at ") {
            for ((first, count), (less, more)) in
                self.spans.iter_mut().zip([("north", "south"), ("west", "east")])
            {
                let half = *count / 2;
                (*first, *count) = match (hint.contains(less), hint.contains(more)) {
                    (true, _) => (*first, half),
                    (_, true) => (*first + half + 1, *count - half - 1),
                    _ => (*first + half, 1),
                };
                assert!(*count > 0, "a hint lied: {reply}");
            }
        } else {
            assert!(!reply.contains("was hiding"), "halving lost: {reply}");
            self.found += usize::from(reply.contains("Points: 2. Result saved."));
            self.spans = [(0, 9); 2];
        }
        let [row, column] = self.spans.map(|(first, count)| first + count / 2);
        (!reply.ends_with("lobby> ")).then(|| format!("{row} {column}"))
    }
}
