//! Following one run beside its script, and blaming each difference on the rule that it breaks.
//!
//! Judging carries on past a fault. It stops only when the program asks another question than the
//! script answers, because the rest of the input is then out of step.

mod play;
mod set_up;

use super::board::Counters;
use super::findings::{Findings, lines_around};
use super::output::{Question, Reader, Response};
use super::rules::Rule;
use super::script::Script;
use super::wording::{self, Compare, Difference, GAME_OVER};
use crate::exercises::check::report::Fault;
use crate::exercises::check::screen::{is_hidden, visible};
use crate::exercises::launch::{Limits, Run, Stop};
use crate::exercises::program::excerpt;
use crate::text::time;

/// What to do after a response.
enum Next {
    CarryOn,
    /// The program has come to its end, as it should.
    Ended,
    /// It has done Part 1, and what follows is not judged.
    GoesOnToPartTwo,
    OutOfStep,
}

/// The lines that a fault points to: in the expected response, and in the actual one.
#[derive(Clone, Copy, Default)]
struct Focus(Option<usize>, Option<usize>);

pub struct Judge<'a> {
    script: &'a Script,
    run: &'a Run,
    exact: bool,
    findings: &'a mut Findings,
    /// The rules that this run has broken. Only the first fault of each is kept.
    broken: Vec<(Rule, Option<Rule>)>,
    /// The counters so far: the right ones, and the program's own.
    right_counters: Counters,
    own_counters: Counters,
    /// The rule of a move that should have been free, if no counters have been shown since.
    free_move: Option<Rule>,
}

/// One typed line, and the two responses to it.
struct Step<'a> {
    /// How many lines have been typed.
    typed: usize,
    expected: &'a Response,
    actual: &'a Response,
    /// The program's own prompt for the latest line.
    prompt: &'a str,
}

impl<'a> Judge<'a> {
    pub fn new(script: &'a Script, run: &'a Run, exact: bool, findings: &'a mut Findings) -> Self {
        Self {
            script,
            run,
            exact,
            findings,
            broken: Vec::new(),
            right_counters: Counters::default(),
            own_counters: Counters::default(),
            free_move: None,
        }
    }

    /// `limits` are those of the run. Says whether the program stayed in step with its input.
    pub fn judge(mut self, limits: Limits) -> bool {
        let mut printed = self.run.output.split_inclusive('\n');
        let output = visible(&self.run.output);
        let mut reader = Reader::new(&output);
        let mut prompt = String::new();
        let mut question = None;
        for (typed, expected) in self.script.responses.iter().enumerate() {
            let actual = reader.next_response();
            let step = Step { typed, expected, actual: &actual, prompt: &prompt };
            let next = match question {
                _ if self.is_cut_off(&step) => Next::Ended,
                None => self.judge_opening(&step),
                Some(Question::Move) => self.judge_move(&step),
                Some(Question::Group) => self.judge_group(&step),
                Some(question) => self.judge_answer(&step, question),
            };
            if matches!(next, Next::CarryOn | Next::Ended) {
                let whole_lines = actual.lines.iter().filter(|line| line.ends_with('\n')).count();
                let count = if actual.prompt.is_some() { whole_lines } else { actual.lines.len() };
                self.look_for_hidden_characters(&step, printed.by_ref().take(count).collect());
            }
            match next {
                Next::CarryOn => {}
                Next::Ended => {
                    self.judge_stop(&step, limits);
                    break;
                }
                Next::OutOfStep | Next::GoesOnToPartTwo => {
                    self.note_late_stop(&step, limits);
                    return matches!(next, Next::GoesOnToPartTwo);
                }
            }
            question = actual.asks();
            prompt = actual.prompt.map(|prompt| prompt.text).unwrap_or_default();
        }
        true
    }

    /// Whether a crash or a limit ended this response early, so that a gap in it proves nothing.
    fn is_cut_off(&self, step: &Step<'_>) -> bool {
        let was_stopped = !matches!(self.run.stop, Stop::Exited(_));
        let is_whole = match step.expected.find(&set_up::GET_READY) {
            Some(_) if step.expected.prompt.is_none() => step.actual.find(&set_up::GET_READY),
            _ => step.actual.find(&GAME_OVER),
        };
        was_stopped && step.actual.prompt.is_none() && is_whole.is_none()
    }

    fn judge_stop(&mut self, step: &Step<'_>, limits: Limits) {
        self.reach(Rule::Finishes);
        let place = if step.typed == 0 {
            "before its first prompt".to_owned()
        } else if step.actual.find(&GAME_OVER).is_some() {
            "after the end of the game".to_owned()
        } else {
            format!("after the prompt \"{}\"", excerpt(step.prompt.trim(), 80))
        };
        if let Some(problem) = self.abnormal_stop(&place, limits) {
            self.fault(step, Rule::Finishes, Focus::default(), problem);
        }
    }

    fn note_late_stop(&mut self, step: &Step<'_>, limits: Limits) {
        // Input that is out of step runs out, and then even a correct program asks for ever.
        if matches!(self.run.stop, Stop::EndlessOutput | Stop::CpuLimit) {
            return;
        }
        if let Some(problem) = self.abnormal_stop("after this", limits) {
            let fault = self.describe(step, Focus::default(), problem);
            self.findings.add_late_stop(fault);
        }
    }

    /// What stopped the program and its likely cause, unless it exited by itself.
    fn abnormal_stop(&self, place: &str, limits: Limits) -> Option<String> {
        const LOOP: &str = "A loop that never ends, or that waits for more input than it should.";
        let problem = match &self.run.stop {
            Stop::Exited(_) => return None,
            Stop::Crashed(crash) => {
                format!("It {} {place}. Likely cause: {}", crash.how, crash.likely_cause)
            }
            Stop::EndlessOutput => format!("It printed without end {place}. Likely cause: {LOOP}"),
            Stop::CpuLimit => {
                format!("It ran out of time {place}, with the processor busy. Likely cause: {LOOP}")
            }
            Stop::ClockLimit if cfg!(unix) => format!(
                "It ran out of time {place}, because it pauses: in {} it made little use of the \
                 processor. Take out any sleep between moves.",
                time(limits.clock)
            ),
            Stop::ClockLimit => format!(
                "It ran out of time {place}, at {}. Either it pauses, as with Sleep between \
                 moves, or it has a loop that never ends.",
                time(limits.clock)
            ),
        };
        Some(problem + &self.last_error())
    }

    /// A sentence with the last line of standard error, where most languages say what went wrong.
    fn last_error(&self) -> String {
        match self.run.errors.trim().lines().last() {
            Some(line) => format!(" Its last error message was: {}", excerpt(line, 130)),
            None => String::new(),
        }
    }

    /// The facts are read from what is visible, so this looks at the lines as they were printed.
    fn look_for_hidden_characters(&mut self, step: &Step<'_>, printed: Vec<&str>) {
        let is_fault = |c: char| is_hidden(c) && (self.exact || !wording::is_terminal_control(c));
        let lines: Vec<(usize, &str)> = printed.into_iter().enumerate().collect();
        let found = lines.iter().find_map(|&(index, line)| {
            let hidden = line.chars().find(|&c| is_fault(c))?;
            Some((index, hidden))
        });
        let Some((index, hidden)) = found else { return };
        let fault = Fault {
            problem: format!("It prints {}.", wording::name(hidden)),
            inputs: self.script.inputs[..step.typed].to_vec(),
            actual: lines_around(&lines, Some(index)),
            ..Fault::default()
        };
        self.findings.add(Rule::Wording, None, fault);
    }

    /// Compares fixed wording, with spacing too if the check is exact.
    fn compare_text(
        &mut self,
        step: &Step<'_>,
        expected: &[(usize, &str)],
        actual: &[(usize, &str)],
    ) {
        self.compare(step, expected, actual, Compare::AllButSpacing);
        if self.exact {
            self.compare(step, expected, actual, Compare::Everything);
        }
    }

    fn compare(
        &mut self,
        step: &Step<'_>,
        expected: &[(usize, &str)],
        actual: &[(usize, &str)],
        compare: Compare,
    ) {
        if let Some(difference) = Difference::between(expected, actual, compare) {
            let line = |side: Option<(usize, char)>| side.map(|(index, _)| index);
            let focus = Focus(line(difference.expected), line(difference.actual));
            self.fault(step, Rule::Wording, focus, difference.describe());
        }
    }

    /// The latest typed line.
    fn input(&self, step: &Step<'_>) -> &'a str {
        &self.script.inputs[step.typed - 1].text
    }

    fn reach(&mut self, rule: Rule) {
        if !self.script.is_example {
            self.findings.reach(rule, &self.script.situations);
        }
    }

    fn fault(&mut self, step: &Step<'_>, rule: Rule, focus: Focus, problem: impl Into<String>) {
        self.fault_unless(step, rule, None, focus, problem.into());
    }

    /// A fault that will not count if the rule `unless` turns out to be broken.
    fn fault_unless(
        &mut self,
        step: &Step<'_>,
        rule: Rule,
        unless: Option<Rule>,
        focus: Focus,
        problem: String,
    ) {
        if !self.broken.contains(&(rule, unless)) {
            self.broken.push((rule, unless));
            let fault = self.describe(step, focus, problem);
            self.findings.add(rule, unless, fault);
        }
    }

    fn describe(&self, step: &Step<'_>, focus: Focus, problem: String) -> Fault {
        Fault {
            problem,
            inputs: self.script.inputs[..step.typed].to_vec(),
            expected: lines_around(&step.expected.numbered(), focus.0),
            actual: lines_around(&step.actual.numbered(), focus.1),
            ..Fault::default()
        }
    }
}

impl Step<'_> {
    /// Points to the two prompts.
    fn prompts(&self) -> Focus {
        let index = |response: &Response| response.prompt.as_ref().map(|_| response.lines.len());
        Focus(index(self.expected), index(self.actual))
    }
}
