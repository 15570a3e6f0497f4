//! A case played on our own game: what is typed, and what comes back.

use std::sync::Arc;

use super::board;
use super::cases::Case;
use super::output::{Question, Reader, Response};
use super::rules::Part;
use crate::exercises::check::report::Input;
use crate::games::Rules;
use crate::matches::Solo;
use crate::name::Name;
use crate::protocol::{Ask, Ending, Screen, Verdict};
use crate::records::Actor;
use crate::rng;

const GROUP: usize = 5;

pub struct Script {
    pub inputs: Vec<Input>,
    pub typed: String,
    /// The game's opening, and then its response to each input. Part 1's stop at the summary.
    pub responses: Vec<Response>,
    pub is_example: bool,
    /// What each position holds, in the board's marks.
    pub path: Vec<char>,
    pub situations: Vec<Situation>,
    pub fallbacks: Vec<Script>,
}

/// A kind of game, in which a fault may show that others hide. Each differs from the handout's
/// example, which a program may have been written to fit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Situation {
    Any,
    ShortPath,
    LongPath,
    LongestPath,
    PathEndingIn5,
    OtherLives,
    OtherLimit,
}

/// The number that was last typed for a question, or 0.
pub fn answer(inputs: &[Input], question: &str) -> usize {
    let input = inputs.iter().rfind(|input| input.question == question);
    input.and_then(|input| input.text.parse().ok()).unwrap_or(0)
}

fn situations(inputs: &[Input]) -> Vec<Situation> {
    let length = answer(inputs, "path_length");
    let all = [
        (Situation::Any, true),
        (Situation::ShortPath, length < 20),
        (Situation::LongPath, length > 40),
        (Situation::LongestPath, length == 70),
        (Situation::PathEndingIn5, length % 10 == 5),
        (Situation::OtherLives, answer(inputs, "lives") != 3),
        (Situation::OtherLimit, answer(inputs, "move_limit") != 10),
    ];
    all.into_iter().filter(|(_, holds)| *holds).map(|(situation, _)| situation).collect()
}

impl Script {
    pub fn new(case: &Case, rules: &Arc<dyn Rules>, part: Part) -> Self {
        let (inputs, output) = play(case, rules);
        let mut reader = Reader::new(&output);
        let mut responses = Vec::new();
        for _ in 0..=inputs.len() {
            let mut response = reader.next_response();
            if part == Part::One && response.asks() == Some(Question::Move) {
                response.lines.truncate(board::summary_length(&response.lines));
                response.prompt = None;
                responses.push(response);
                break;
            }
            responses.push(response);
        }
        let path = case.path.chars().cycle().take(answer(&inputs, "path_length")).collect();
        let situations = situations(&inputs);
        Self {
            typed: typed(&inputs),
            inputs,
            responses,
            is_example: case.is_example,
            path,
            situations,
            fallbacks: case.fallbacks.iter().map(|it| Self::new(it, rules, part)).collect(),
        }
    }

    /// What a correct program prints.
    pub fn printed(&self) -> String {
        self.responses.iter().map(Response::text).collect()
    }

    /// The player's symbol, which is the first thing typed.
    pub fn symbol(&self) -> &str {
        &self.inputs[0].text
    }
}

/// All the input, as the program reads it.
fn typed(inputs: &[Input]) -> String {
    let lines = inputs.iter().map(|input| input.text.clone());
    // Most students' programs loop for ever if their input ends. Spare lines let one finish that
    // asks too often, or that waits for Enter at the end.
    let spares = (1..=70).cycle().take(500).map(|spare: u8| spare.to_string());
    lines.chain(spares).map(|line| line + "\n").collect()
}

/// Plays a case to its end, and gives what was typed and what was printed.
fn play(case: &Case, rules: &Arc<dyn Rules>) -> (Vec<Input>, String) {
    let mut answers = case.answers.split(' ').map(str::to_owned);
    let mut bombs = groups(&case.path, '!');
    let mut treasures = groups(&case.path, '$');
    let later_moves = (1..).filter(|position| !case.moves.contains(position));
    let mut moves = case.moves.iter().copied().chain(later_moves).map(|at| at.to_string());

    let player = Name::trusted("You");
    let mut solo = Solo::start(rules, false, false, &mut rng::new(Some(0)));
    let mut screen = Screen::default();
    let mut inputs = Vec::new();
    let mut output = String::new();
    screen.show_from(|out| solo.show(Actor::Person, out));
    while !solo.is_over() {
        let prompt = solo.prompt();
        screen.show(&prompt);
        // The screen would trim the prompt's last space when a line ends after it.
        output += &std::mem::take(&mut screen.output);
        let question = match prompt.ask {
            Ask::Setup(question) => question,
            _ => "moves",
        };
        let text = match question {
            "bombs" => bombs.next(),
            "treasures" => treasures.next(),
            "moves" => moves.next(),
            _ => answers.next(),
        };
        let text = text.expect("every built-in case answers every question");
        if let Err(refusal) = screen.show_from(|out| solo.play(&player, &text, Actor::Person, out))
        {
            screen.show(&refusal);
        }
        inputs.push(Input { question, text });
    }
    if let Some(board) = solo.board() {
        let verdict = Verdict { ending: Ending::Finished, saved: false };
        screen.show_from(|out| board.show_result(0, verdict, out));
    }
    (inputs, output + &screen.output)
}

/// The lines that hide this mark where the repeated path has it, such as `1 0 0 1 1`.
fn groups(path: &str, hidden: char) -> impl Iterator<Item = String> {
    let digit = move |mark| if mark == hidden || mark == '&' { "1" } else { "0" };
    let mut digits = path.chars().cycle().map(digit);
    std::iter::repeat_with(move || {
        let group: Vec<&str> = digits.by_ref().take(GROUP).collect();
        group.join(" ")
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Config;
    use crate::exercises::check::treasure::cases;

    #[test]
    fn the_examples_are_the_handouts() {
        let config = Config::default();
        let rules = config.game("treasure").unwrap();
        let mut examples = cases::all(Part::Two, 0);
        examples.retain(|case| case.is_example);

        let first = Script::new(&examples[0], rules, Part::One);
        let transcript = include_str!("../../../../tests/transcripts/handout_part1.input");
        let set_up = first.responses.len() - 1;
        assert_eq!(set_up, 25);
        assert!(first.typed.lines().take(set_up).eq(transcript.lines().take(set_up)));

        let second = Script::new(&examples[1], rules, Part::Two);
        let transcript = include_str!("../../../../tests/transcripts/handout_part2.input");
        assert!(second.typed.starts_with(transcript));
        let expected = include_str!("../../../../tests/transcripts/handout_part2.expected");
        assert_eq!(second.printed(), expected);
    }
}
