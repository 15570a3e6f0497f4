//! The rules of Part 1: the questions, the placements and the summary.

use std::sync::LazyLock;

use regex::Regex;

use super::{Focus, Judge, Next, Step};
use crate::exercises::check::treasure::board::{self, Board};
use crate::exercises::check::treasure::output::{Question, Response};
use crate::exercises::check::treasure::rules::Rule;
use crate::exercises::check::treasure::script::answer;
use crate::exercises::check::treasure::wording;
use crate::exercises::pattern;

pub static GET_READY: LazyLock<Regex> = LazyLock::new(|| pattern("get ready|ready to play"));

/// The rule that decides what a question's prompt says, and which answers it takes.
fn rule_of(question: Question) -> Rule {
    match question {
        Question::Symbol => Rule::Wording,
        Question::Lives => Rule::LivesRange,
        Question::PathLength => Rule::PathLength,
        Question::MoveLimit => Rule::MoveLimit,
        Question::Group => Rule::Placement,
        Question::Move => Rule::MovePrompt,
    }
}

impl Judge<'_> {
    pub(super) fn judge_opening(&mut self, step: &Step<'_>) -> Next {
        if step.actual.prompt.is_none() {
            return self.never_asks(step, Question::Symbol);
        }
        self.compare_text(step, &step.expected.numbered(), &step.actual.numbered());
        Next::CarryOn
    }

    /// The next prompt shows whether the answer was accepted.
    pub(super) fn judge_answer(&mut self, step: &Step<'_>, question: Question) -> Next {
        let rule = rule_of(question);
        let input = self.input(step);
        let subject = question.subject();
        let should_refuse = step.expected.asks() == Some(question);
        let refuses = step.actual.asks() == Some(question);
        if should_refuse && !refuses {
            let mut problem =
                format!("{input} is not allowed as {subject}, but it does not ask again.");
            problem += &self.working(step, rule);
            self.fault(step, rule, step.prompts(), problem);
            return Next::OutOfStep;
        }
        if refuses && !should_refuse {
            let mut problem = format!("{input} is allowed as {subject}, but it asks again.");
            problem += &self.working(step, rule);
            self.fault(step, rule, step.prompts(), problem);
            return Next::OutOfStep;
        }
        if let (Some(next), None) = (step.expected.asks(), step.actual.asks()) {
            return self.never_asks(step, next);
        }
        if refuses {
            self.reach(rule);
        }
        let is_complaint_right = !refuses || self.judge_complaint(step, rule);
        self.judge_question(step, is_complaint_right);
        Next::CarryOn
    }

    pub(super) fn judge_group(&mut self, step: &Step<'_>) -> Next {
        let should_ask = step.expected.asks() == Some(Question::Group);
        let asks = step.actual.asks() == Some(Question::Group);
        if asks != should_ask {
            let problem = if asks {
                "It asks for more positions than the path has.".to_owned()
            } else {
                format!("It stops asking before all positions are set.{}", self.last_error())
            };
            self.fault(step, Rule::Placement, step.prompts(), problem);
            return Next::OutOfStep;
        }
        if asks {
            self.judge_question(step, true);
            return Next::CarryOn;
        }
        self.reach(Rule::Placement);
        let summary_length = self.judge_summary(step);
        if step.expected.prompt.is_some() {
            return self.judge_first_board(step, summary_length);
        }
        self.judge_end_of_part_one(step, summary_length)
    }

    /// For the limit on moves, sentences that work its range out. For other rules, nothing.
    fn working(&self, step: &Step<'_>, rule: Rule) -> String {
        if rule != Rule::MoveLimit {
            return String::new();
        }
        let inputs = &self.script.inputs[..step.typed];
        let lives = answer(inputs, "lives");
        let length = answer(inputs, "path_length");
        let exact = length as f64 * 0.75;
        let most = length * 3 / 4;
        let rounding = if length.is_multiple_of(4) { "" } else { ", which is rounded down" };
        format!(
            " The lives are {lives}, and 75% of {length} is {exact}{rounding}. So the limit is \
             from {lives} to {most}: in C, from lives to length * 3 / 4."
        )
    }

    fn never_asks(&mut self, step: &Step<'_>, question: Question) -> Next {
        let problem = format!("It does not ask for {}.{}", question.subject(), self.last_error());
        self.fault(step, rule_of(question), step.prompts(), problem);
        Next::OutOfStep
    }

    /// Judges the numbers that lead up to a question, and if they are right, the wording.
    fn judge_question(&mut self, step: &Step<'_>, is_right_so_far: bool) {
        let is_count_right = self.judge_count(step);
        let is_range_right = self.judge_range_in_prompt(step);
        if is_right_so_far && is_count_right && is_range_right {
            self.compare_text(step, &step.expected.numbered(), &step.actual.numbered());
        }
    }

    /// Whether the prompt gives the right range, or none.
    pub(super) fn judge_range_in_prompt(&mut self, step: &Step<'_>) -> bool {
        let (Some(expected), Some(actual)) = (&step.expected.prompt, &step.actual.prompt) else {
            return true;
        };
        let right = wording::range(&expected.text);
        let stated = wording::range(&actual.text);
        self.judge_range(step, rule_of(expected.question), step.prompts(), right.zip(stated))
    }

    /// Whether the complaint about an answer gives the right range, or none.
    fn judge_complaint(&mut self, step: &Step<'_>, rule: Rule) -> bool {
        let ranges = |response: &Response| -> Vec<(usize, (u64, u64))> {
            let lines = response.lines.iter().enumerate();
            lines.filter_map(|(index, line)| Some((index, wording::range(line)?))).collect()
        };
        let (expected_line, right) = ranges(step.expected).pop().unzip();
        let own = ranges(step.actual);
        // Another range could be in a debugging line.
        if own.iter().any(|(_, stated)| Some(*stated) == right) {
            return true;
        }
        let (actual_line, stated) = own.last().copied().unzip();
        self.judge_range(step, rule, Focus(expected_line, actual_line), right.zip(stated))
    }

    /// `ranges` are the right one and the stated one.
    fn judge_range(
        &mut self,
        step: &Step<'_>,
        rule: Rule,
        focus: Focus,
        ranges: Option<((u64, u64), (u64, u64))>,
    ) -> bool {
        let Some((right, stated)) = ranges.filter(|(right, stated)| right != stated) else {
            return true;
        };
        let mut problem = format!(
            "It gives the range as {} to {}, but it is {} to {}.",
            stated.0, stated.1, right.0, right.1
        );
        problem += &self.working(step, rule);
        self.fault(step, rule, focus, problem);
        false
    }

    /// Whether a note of how many positions there are to set is right, or absent.
    fn judge_count(&mut self, step: &Step<'_>) -> bool {
        static COUNT: LazyLock<Regex> = LazyLock::new(|| pattern(r"there are +([0-9]+)"));
        let count = |response: &Response| Some(COUNT.captures(&response.text())?[1].to_owned());
        let (Some(right), Some(stated)) = (count(step.expected), count(step.actual)) else {
            return true;
        };
        if stated != right {
            let focus = Focus(step.expected.find(&COUNT), step.actual.find(&COUNT));
            let problem = format!("It says that there are {stated} to set, but there are {right}.");
            self.fault(step, Rule::Placement, focus, problem);
        }
        stated == right
    }

    /// Looks for the five values in their order, whatever their labels. Gives the number of lines
    /// that the program's summary has.
    fn judge_summary(&mut self, step: &Step<'_>) -> usize {
        self.reach(Rule::Summary);
        let expected = &step.expected.numbered()[..board::summary_length(&step.expected.lines)];
        let actual = step.actual.numbered();
        let length = board::summary_length(&step.actual.lines);

        let text: String = step.actual.lines.concat().split_whitespace().collect();
        let mut rest = text.as_str();
        for &(index, line) in expected {
            let Some((label, value)) = labelled_value(line) else { continue };
            let Some(after) = after_value(rest, value) else {
                let has_label = |(_, line): &&(usize, &str)| {
                    labelled_value(line).is_some_and(|(other, _)| other == label)
                };
                let own_line = actual[..length].iter().rfind(has_label).map(|(index, _)| *index);
                let problem = format!("The summary should give \"{label}\" as {value}.");
                self.fault(step, Rule::Summary, Focus(Some(index), own_line), problem);
                return length;
            };
            rest = after;
        }
        self.compare_text(step, expected, &actual[..length]);
        length
    }

    /// A Part 2 program passes Part 1 by going on to a game, which is not judged.
    fn judge_end_of_part_one(&mut self, step: &Step<'_>, summary_length: usize) -> Next {
        self.reach(Rule::Wording);
        self.reach(Rule::Memory);
        let board = Board::read(&step.actual.lines, summary_length, self.script.symbol());
        if step.actual.prompt.is_some() || !board.is_missing() {
            self.reach(Rule::Finishes);
            return Next::GoesOnToPartTwo;
        }
        self.look_for_stray_lines(step, &board);
        Next::Ended
    }
}

/// The two sides of a line such as `Lives : 3`.
fn labelled_value(line: &str) -> Option<(&str, &str)> {
    let (label, value) = line.split_once(':')?;
    let value = value.trim();
    let is_value = !value.is_empty() && !value.starts_with("[ready");
    is_value.then_some((label.trim(), value))
}

/// What follows the first `:VALUE` or `=VALUE` in a text that has no spaces.
fn after_value<'a>(text: &'a str, value: &str) -> Option<&'a str> {
    text.match_indices([':', '=']).find_map(|(at, _)| {
        let after = text[at + 1..].strip_prefix(value)?;
        let has_more_digits = after.starts_with(|c: char| c.is_ascii_digit());
        (!has_more_digits).then_some(after)
    })
}
