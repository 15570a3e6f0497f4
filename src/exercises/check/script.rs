//! A case played on our own game: what is typed, and each line that must come back.

use std::sync::Arc;

use super::cases::Case;
use crate::games::Rules;
use crate::matches::Solo;
use crate::name::Name;
use crate::protocol::{Ask, Ending, Screen, Verdict};
use crate::records::Actor;
use crate::rng;

const GROUP: usize = 5;
/// Our game prints this, but the handout does not show it.
const OUT_OF_MOVES: &str = "No more MOVES remaining!";
const OUT_OF_LIVES: &str = "No more LIVES remaining!";

const WORDING: &str = "Each line is worded as in the handout's example.";
const SUMMARY: &str = "The summary shows the values that were entered.";
const LIVES: &str = "Lives must be from 1 to 10 inclusive: ask again until they are.";
const PATH_LENGTH: &str = "The path length must be a multiple of 5, from 10 to 70 inclusive.";
const MOVE_LIMIT: &str =
    "The move limit must be from the number of lives to 75% of the path length, rounded down.";
const PLACEMENT: &str = "Positions are entered five at a time, to the end of the path.";
const POSITION: &str = "A move must be from 1 to the path length: ask again until it is.";
const REVISIT: &str = "A position that was visited before gets a message, and costs nothing.";
const DIG: &str = "A new position costs a move; a bomb there costs a life, and a treasure adds one \
                   to the treasures.";
const FOUND: &str = "A move from 1 to the path length reports what is there: [.] nothing, [!] a \
                     bomb, [$] a treasure, or [&] both.";
const SYMBOL: &str = "The line above the path has the player's symbol over the latest move.";
const PATH: &str = "The path has a line of its own, with - until a position is visited, and then \
                    . or ! or $ or &.";
const RULERS: &str = "Each ruler has a line of its own, as long as the path.";
const ENDING: &str = "The game ends when lives or moves reach 0, and not before.";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Text,
    /// The player's symbol, which must stand over the right place in the next line.
    Symbol,
    /// The path or a ruler, which must start a line.
    Row,
    /// The handout shows no wording here, so any passes, or none.
    Free,
}

/// A prompt, or a line with its line ending.
#[derive(Clone)]
pub struct Line {
    pub text: String,
    pub kind: Kind,
    /// The handout's rule that decides this line, in one sentence.
    pub rule: &'static str,
    /// How many inputs have been typed before it is printed.
    pub typed: usize,
}

pub struct Input {
    pub question: &'static str,
    pub text: String,
}

#[derive(Default)]
pub struct Script {
    pub inputs: Vec<Input>,
    pub lines: Vec<Line>,
}

impl Script {
    pub fn play(case: &Case, rules: &Arc<dyn Rules>) -> Self {
        let layer = |marks: [char; 2]| {
            case.path.chars().cycle().map(move |mark| if marks.contains(&mark) { "1" } else { "0" })
        };
        let (mut bombs, mut treasures) = (layer(['!', '&']), layer(['$', '&']));
        let group =
            |cells: &mut dyn Iterator<Item = &str>| Vec::from_iter(cells.take(GROUP)).join(" ");
        let mut answers = case.answers.split(' ');
        let mut moves =
            case.moves.iter().copied().chain((1..).filter(|at| !case.moves.contains(at)));

        let mut solo = Solo::start(rules, false, false, &mut rng::new(Some(0)));
        let (mut script, mut screen) = (Self::default(), Screen::default());
        screen.show_from(|out| solo.show(Actor::Person, out));
        let mut rule = WORDING;
        while !solo.is_over() {
            let prompt = solo.prompt();
            screen.show(&prompt);
            script.expect(&std::mem::take(&mut screen.output), rule);
            let (question, text) = match prompt.ask {
                Ask::Setup("bombs") => ("bombs", Some(group(&mut bombs))),
                Ask::Setup("treasures") => ("treasures", Some(group(&mut treasures))),
                Ask::Setup(question) => (question, answers.next().map(str::to_owned)),
                _ => ("moves", moves.next().map(|position| position.to_string())),
            };
            let text = text.expect("every built-in case answers every question");
            rule = match question {
                "symbol" => WORDING,
                "lives" => LIVES,
                "path_length" => PATH_LENGTH,
                "move_limit" => MOVE_LIMIT,
                "moves" => POSITION,
                _ => PLACEMENT,
            };
            let played =
                screen.show_from(|out| solo.play(&Name::trusted("You"), &text, Actor::Person, out));
            played.unwrap_or_else(|refusal| screen.show(&refusal));
            script.inputs.push(Input { question, text });
        }
        if let Some(board) = solo.board() {
            let verdict = Verdict { ending: Ending::Finished, saved: false };
            screen.show_from(|out| board.show_result(0, verdict, out));
        }
        script.expect(&screen.output, rule);
        script
    }

    /// Adds the output that follows the latest input, whose rule decides the first line of it.
    fn expect(&mut self, output: &str, answer_rule: &'static str) {
        let has_no_wording = output.contains("Moves Remaining:  0");
        let output = match has_no_wording {
            true => output.replace(OUT_OF_LIVES, OUT_OF_MOVES),
            false => output.to_owned(),
        };
        let lines: Vec<&str> = output.split_inclusive('\n').collect();
        let first = lines.iter().position(|line| !line.trim().is_empty()).unwrap_or(0);
        let ruler = lines.iter().position(|line| line.trim().starts_with('|'));
        let move_rule = if output.contains("been here before") { REVISIT } else { DIG };
        for (index, &text) in lines.iter().enumerate() {
            let (kind, rule) = match ruler.map(|ruler| index as isize - ruler as isize) {
                Some(-2) if !text.trim().is_empty() => (Kind::Symbol, SYMBOL),
                Some(-1) => (Kind::Row, PATH),
                Some(0 | 1) => (Kind::Row, RULERS),
                Some(3) => (Kind::Text, move_rule),
                Some(5) if !output.contains("Game over") => (Kind::Text, ENDING),
                _ if text.contains(OUT_OF_MOVES) => (Kind::Free, ENDING),
                _ if text.contains(OUT_OF_LIVES) || text.starts_with("##") => (Kind::Text, ENDING),
                _ if text.contains("been here before") => (Kind::Text, REVISIT),
                _ if text.contains("> [") => (Kind::Text, FOUND),
                _ if index <= first => (Kind::Text, answer_rule),
                _ if text.starts_with("   ") && text.ends_with('\n') => (Kind::Text, SUMMARY),
                _ => (Kind::Text, WORDING),
            };
            if kind == Kind::Free {
                // The blank line before it is part of the wording.
                self.lines.pop();
            }
            let typed = self.inputs.len();
            // A program may also announce the end after the last board.
            if has_no_wording && ruler == index.checked_sub(5) && ruler.is_some() {
                self.lines.push(Line { text: String::new(), kind: Kind::Free, rule, typed });
            }
            self.lines.push(Line { text: text.to_owned(), kind, rule, typed });
        }
    }

    /// All the input, as the program reads it.
    pub fn typed(&self) -> String {
        self.inputs.iter().map(|input| format!("{}\n", input.text)).collect()
    }

    /// Drops the moves, and returns the lines of the first board, which Part 1 does not print.
    pub fn end_after_set_up(&mut self) -> Vec<Line> {
        self.inputs.retain(|input| input.question != "moves");
        self.lines.retain(|line| line.typed <= self.inputs.len());
        let path = self.lines.iter().position(|line| line.kind == Kind::Row);
        // A blank line stands above the path.
        self.lines.split_off(path.map_or(self.lines.len(), |path| path - 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Config;
    use crate::exercises::check::cases;

    #[test]
    fn the_first_two_cases_are_the_handouts_examples() {
        let (config, cases) = (Config::default(), cases::all(true, 0));
        let play = |index: usize| Script::play(&cases[index], config.game("treasure").unwrap());
        let (mut first, second) = (play(0), play(1));
        first.end_after_set_up();
        let transcript = include_str!("../../../tests/transcripts/handout_part1.input");
        assert!(transcript.starts_with(&first.typed()) && first.inputs.len() == 25);
        assert_eq!(second.typed(), include_str!("../../../tests/transcripts/handout_part2.input"));
        assert_eq!(
            second.lines.iter().map(|line| line.text.as_str()).collect::<String>(),
            include_str!("../../../tests/transcripts/handout_part2.expected")
        );
    }
}
