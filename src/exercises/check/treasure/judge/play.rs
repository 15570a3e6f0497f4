//! The rules of Part 2: the board, each kind of move, and the end of the game.
//!
//! A counter is judged by how it changes, and the end by the program's own counters. So one wrong
//! step is not blamed again at every later one.

use super::{Focus, Judge, Next, Step};
use crate::exercises::check::treasure::board::{self, Board, Counters};
use crate::exercises::check::treasure::rules::Rule;
use crate::exercises::check::treasure::wording::{self, Compare, Difference, GAME_OVER};

/// The board as it should be, and as the program printed it.
struct Boards<'a> {
    expected: Board<'a>,
    actual: Board<'a>,
}

/// A counter's rule, its label on the board, and how to read it.
type Counter = (Rule, &'static str, fn(Counters) -> i64);

const COUNTERS: [Counter; 3] = [
    (Rule::Lives, "Lives", |counters| counters.lives),
    (Rule::Treasures, "Treasures", |counters| counters.treasures),
    (Rule::Moves, "Moves Remaining", |counters| counters.moves),
];

impl Boards<'_> {
    /// Points to the same part of each board.
    fn focus(&self, part: fn(&Board<'_>) -> Option<usize>) -> Focus {
        Focus(part(&self.expected), part(&self.actual))
    }

    fn first_messages(&self) -> Focus {
        self.focus(|board| board.messages().first().map(|(index, _)| *index))
    }
}

/// The mark of what a move found, from the message about it.
fn reported_mark(board: &Board<'_>) -> Option<char> {
    board.messages().iter().find_map(|(_, line)| wording::marks(line).pop())
}

fn says(board: &Board<'_>, claim: fn(&str) -> bool) -> bool {
    board.messages().iter().any(|(_, line)| claim(line))
}

fn is_over(counters: Counters) -> bool {
    counters.lives <= 0 || counters.moves <= 0
}

impl Judge<'_> {
    pub(super) fn judge_first_board(&mut self, step: &Step<'_>, summary_length: usize) -> Next {
        let symbol = self.script.symbol();
        let expected_length = board::summary_length(&step.expected.lines);
        let boards = Boards {
            expected: Board::read(&step.expected.lines, expected_length, symbol),
            actual: Board::read(&step.actual.lines, summary_length, symbol),
        };
        if step.actual.prompt.is_none() {
            let problem = format!("It ends without asking for a move.{}", self.last_error());
            self.fault(step, Rule::Ending, step.prompts(), problem);
            self.findings.stops_after_set_up |= boards.actual.is_missing();
            return Next::OutOfStep;
        }
        self.right_counters = boards.expected.counters.unwrap_or_default();
        self.own_counters = boards.actual.counters.unwrap_or(self.right_counters);
        if boards.actual.is_missing() {
            let problem = "It shows no board before the first move.";
            self.fault(step, Rule::Path, boards.focus(|board| board.path), problem);
        } else {
            self.judge_rows(step, &boards);
            for (rule, label, read) in COUNTERS {
                let right = read(self.right_counters);
                if read(self.own_counters) != right {
                    let problem = format!("{label} should start at {right}.");
                    self.fault(step, rule, boards.focus(|board| board.counters_line), problem);
                }
            }
        }
        if let Some(&(index, _)) = boards.actual.messages().first() {
            let problem = "This line is not in the handout.";
            self.fault(step, Rule::Wording, Focus(boards.expected.path, Some(index)), problem);
        }
        self.judge_fixed_text(step, &boards);
        Next::CarryOn
    }

    pub(super) fn judge_move(&mut self, step: &Step<'_>) -> Next {
        let symbol = self.script.symbol();
        let boards = Boards {
            expected: Board::read(&step.expected.lines, 0, symbol),
            actual: Board::read(&step.actual.lines, 0, symbol),
        };
        if boards.expected.is_missing() {
            return self.judge_move_off_the_path(step, &boards);
        }
        let input = self.input(step);
        let has_changed = boards.actual.counters.is_some_and(|shown| shown != self.own_counters);
        let is_ignored = !has_changed && reported_mark(&boards.actual).is_none();
        if is_ignored && says(&boards.actual, wording::says_out_of_range) {
            let rule = match reported_mark(&boards.expected) {
                Some(_) => Rule::MoveRange,
                None => Rule::Revisit,
            };
            let problem = format!("{input} is on the path, but it is refused.");
            self.fault(step, rule, boards.first_messages(), problem);
            return Next::OutOfStep;
        }
        match reported_mark(&boards.expected) {
            Some(_) if is_ignored && says(&boards.actual, wording::says_visited) => {
                let problem = format!("It says that {input} was visited before, but it was not.");
                self.fault(step, Rule::Revisit, boards.first_messages(), problem);
                return Next::OutOfStep;
            }
            Some(_) if is_ignored && boards.actual.is_missing() && step.actual.prompt.is_some() => {
                let problem = format!("{input} is on the path, but it only asks again.");
                self.fault(step, Rule::MoveRange, boards.first_messages(), problem);
                return Next::OutOfStep;
            }
            Some(mark) => self.judge_dig(step, &boards, mark),
            None => self.judge_revisit(step, &boards),
        }
        self.look_for_stray_lines(step, &boards.actual);
        self.judge_fixed_text(step, &boards);
        self.judge_ending(step, &boards)
    }

    fn judge_move_off_the_path(&mut self, step: &Step<'_>, boards: &Boards<'_>) -> Next {
        let actual = &boards.actual;
        let complains = says(actual, wording::says_out_of_range);
        let has_changed = actual.counters.is_some_and(|shown| shown != self.own_counters);
        let is_taken = reported_mark(actual).is_some()
            || (!complains && says(actual, wording::says_visited))
            || has_changed;
        if is_taken || step.actual.prompt.is_none() {
            let input = self.input(step);
            let problem = format!("{input} is off the path, so it should only ask again.");
            // A game that has lost count of its moves can end at any of them.
            let unless = (complains && !is_taken).then_some(Rule::Ending);
            self.fault_unless(step, Rule::MoveRange, unless, boards.first_messages(), problem);
            return Next::OutOfStep;
        }
        self.reach(Rule::MoveRange);
        self.free_move = Some(Rule::MoveRange);
        if self.judge_range_in_prompt(step) {
            self.compare_text(step, &step.expected.numbered(), &step.actual.numbered());
        }
        Next::CarryOn
    }

    /// A move to a new position, which holds this mark.
    fn judge_dig(&mut self, step: &Step<'_>, boards: &Boards<'_>, mark: char) {
        self.judge_report(step, boards, mark);
        self.judge_counters(step, boards, None);
        if boards.actual.is_missing() {
            // A missing last board is a fault of the ending.
            if step.actual.prompt.is_some() {
                let problem = "It shows no board after this move.";
                self.fault(step, Rule::Path, boards.focus(|board| board.path), problem);
            }
            return;
        }
        self.judge_rows(step, boards);
        for rule in [Rule::Path, Rule::Rulers, Rule::Moves, Rule::Wording, Rule::Memory] {
            self.reach(rule);
        }
        if matches!(mark, '!' | '&') {
            self.reach(Rule::Lives);
        }
        if matches!(mark, '$' | '&') {
            self.reach(Rule::Treasures);
        }
    }

    fn judge_report(&mut self, step: &Step<'_>, boards: &Boards<'_>, mark: char) {
        self.reach(Rule::Messages);
        self.count_dig(step, reported_mark(&boards.actual));
        let messages = boards.actual.messages();
        let mut reports = messages.iter().filter(|(_, line)| !wording::marks(line).is_empty());
        let mut focus = boards.first_messages();
        let input = self.input(step);
        if !messages.iter().any(|(_, line)| wording::marks(line).contains(&mark)) {
            let problem = format!("The message for position {input} should have [{mark}].");
            self.fault(step, Rule::Messages, focus, problem);
        } else if let Some(&(index, _)) = reports.find(|(_, line)| wording::misreports(line, mark))
        {
            focus.1 = Some(index);
            let problem = format!("Position {input} is a [{mark}], so this message is false.");
            self.fault(step, Rule::Messages, focus, problem);
        }
    }

    fn count_dig(&mut self, step: &Step<'_>, reported: Option<char>) {
        let index = self.input(step).parse::<usize>().ok().and_then(|at| at.checked_sub(2));
        let around = index.and_then(|index| self.script.path.get(index..index + 3));
        let (Some(reported), Some(&[before, here, after])) = (reported, around) else { return };
        let digs = &mut self.findings.digs;
        digs.reported += 1;
        digs.fit_before += usize::from(reported == before);
        digs.fit += usize::from(reported == here);
        digs.fit_after += usize::from(reported == after);
    }

    fn judge_revisit(&mut self, step: &Step<'_>, boards: &Boards<'_>) {
        self.reach(Rule::Revisit);
        let actual = &boards.actual;
        let is_message =
            |line: &str| line.contains(char::is_alphabetic) && !wording::is_stray(line);
        let repeats_the_find =
            reported_mark(actual).is_some() && !says(actual, wording::says_visited);
        if repeats_the_find || !says(actual, is_message) {
            let problem = format!("It should say that {} was visited before.", self.input(step));
            self.fault(step, Rule::Revisit, boards.first_messages(), problem);
        }
        self.judge_counters(step, boards, Some(Rule::Revisit));
        // The steps do not say whether the board is shown again, but the example does.
        if actual.is_missing() {
            self.free_move = Some(Rule::Revisit);
            let problem = "The handout shows the board again after a second visit.";
            self.fault(step, Rule::Wording, boards.focus(|board| board.path), problem);
        } else {
            self.judge_rows(step, boards);
        }
    }

    /// `blamed` is the rule for a wrong change, if that is not the counter's own.
    fn judge_counters(&mut self, step: &Step<'_>, boards: &Boards<'_>, blamed: Option<Rule>) {
        let before = self.right_counters;
        let after = boards.expected.counters.unwrap_or(before);
        let own = self.own_counters;
        let wanted = Counters {
            lives: own.lives + after.lives - before.lives,
            treasures: own.treasures + after.treasures - before.treasures,
            moves: own.moves + after.moves - before.moves,
        };
        self.right_counters = after;
        self.own_counters = boards.actual.counters.unwrap_or(wanted);
        if boards.actual.counters.is_none() {
            return;
        }
        let free_move = self.free_move.take();
        for (rule, label, read) in COUNTERS {
            let shown = read(self.own_counters);
            if shown == read(wanted) {
                continue;
            }
            let focus = boards.focus(|board| board.counters_line);
            let problem = format!(
                "{label} was {}, and is now {shown}. It should be {}.",
                read(own),
                read(wanted)
            );
            let rule = blamed.unwrap_or(rule);
            match free_move {
                // Either move could have changed it. Other cases show whether this kind does.
                Some(free_rule) if free_rule != rule => {
                    let problem = format!("{problem} The move before should have been free.");
                    self.fault_unless(step, free_rule, Some(rule), focus, problem);
                }
                _ => self.fault(step, rule, focus, problem),
            }
        }
    }

    /// The symbol, the path and the rulers, and that the counters are there.
    fn judge_rows(&mut self, step: &Step<'_>, boards: &Boards<'_>) {
        let Boards { expected, actual } = boards;
        if actual.row(actual.path) != expected.row(expected.path) {
            let problem = row_problem("path", expected.row(expected.path), actual.row(actual.path));
            self.fault(step, Rule::Path, boards.focus(|board| board.path), problem);
        }
        let rulers: [fn(&Board<'_>) -> Option<usize>; 2] =
            [|board| board.major_ruler, |board| board.minor_ruler];
        for ruler in rulers {
            let right = expected.row(ruler(expected));
            let own = actual.row(ruler(actual));
            if own != right {
                self.fault(
                    step,
                    Rule::Rulers,
                    boards.focus(ruler),
                    row_problem("ruler", right, own),
                );
            }
        }
        if actual.counters.is_none() {
            for (rule, label, _) in COUNTERS {
                let problem = format!("The board does not show {label} as the handout does.");
                self.fault(step, rule, boards.focus(|board| board.counters_line), problem);
            }
        }
        self.judge_symbol(step, boards);
    }

    fn judge_symbol(&mut self, step: &Step<'_>, boards: &Boards<'_>) {
        let Boards { expected, actual } = boards;
        let symbol = self.script.symbol();
        let shown = actual.row(actual.symbol);
        let problem = match (expected.symbol_position(), actual.symbol_position()) {
            (None, None) => return,
            (None, Some(_)) => "No symbol is shown before the first move.".to_owned(),
            (Some(right), None) => {
                format!("A line above the path should have only {symbol}, over position {right}.")
            }
            (Some(_), Some(_)) if shown != symbol => {
                format!("The player's symbol is {symbol}, but the board shows {shown}.")
            }
            (Some(right), Some(own)) if own == right => return self.reach(Rule::Symbol),
            (Some(right), Some(own)) if own < 1 => {
                format!("{symbol} should be over position {right}, but is left of the path.")
            }
            (Some(right), Some(own)) => {
                format!("{symbol} should be over position {right}, but is over position {own}.")
            }
        };
        self.fault(step, Rule::Symbol, boards.focus(|board| board.symbol), problem);
    }

    /// The box around the counters and the prompt, whose wording the handout gives.
    fn judge_fixed_text(&mut self, step: &Step<'_>, boards: &Boards<'_>) {
        let words = Compare::AllButSpacingAndNumbers;
        let has_no_minus = |shown: Counters| shown.lives.min(shown.treasures).min(shown.moves) >= 0;
        let has_every_row =
            [boards.actual.path, boards.actual.major_ruler, boards.actual.minor_ruler]
                .iter()
                .all(Option::is_some);
        if has_every_row && boards.actual.counters.is_some_and(has_no_minus) {
            self.compare(step, &boards.expected.frame(), &boards.actual.frame(), words);
        }
        let expected = step.expected.numbered();
        let actual = step.actual.numbered();
        if step.expected.prompt.is_some() && step.actual.prompt.is_some() {
            self.reach(Rule::MovePrompt);
            if self.judge_range_in_prompt(step) {
                let prompt = |lines: &[(usize, &str)]| lines.len() - 1;
                self.compare_text(step, &expected[prompt(&expected)..], &actual[prompt(&actual)..]);
            }
        }
        if self.exact {
            self.judge_spacing(step, boards);
        }
    }

    /// Compares the spacing of a response that is in the handout's words, up to the exit message.
    fn judge_spacing(&mut self, step: &Step<'_>, boards: &Boards<'_>) {
        // The handout has no example of running out of moves.
        if boards.expected.counters.is_some_and(|counters| counters.moves == 0) {
            return;
        }
        let mut expected = step.expected.numbered();
        let mut actual = step.actual.numbered();
        if let Some(banner) = step.expected.find(&GAME_OVER) {
            expected.truncate(banner + 1);
            actual.truncate(step.actual.find(&GAME_OVER).map_or(0, |banner| banner + 1));
        }
        if Difference::between(&expected, &actual, Compare::AllButSpacing).is_none() {
            self.compare(step, &expected, &actual, Compare::Everything);
        }
    }

    pub(super) fn look_for_stray_lines(&mut self, step: &Step<'_>, board: &Board<'_>) {
        let is_stray = |line: &str| wording::is_stray(line) && wording::marks(line).is_empty();
        if let Some((index, _)) = board.messages().into_iter().find(|(_, line)| is_stray(line)) {
            let is_after_the_end = step.actual.find(&GAME_OVER).is_some_and(|end| index > end);
            let problem = if is_after_the_end {
                "It prints more after Game Over, and this line is not a message for the player."
            } else {
                "This line is not in the handout, and is not a message for the player."
            };
            self.fault(step, Rule::Wording, Focus(None, Some(index)), problem);
        }
    }

    /// Ending, or going on, is a fault only if neither the right counters nor its own allow it.
    fn judge_ending(&mut self, step: &Step<'_>, boards: &Boards<'_>) -> Next {
        self.judge_reasons(step, boards);
        let should_end = is_over(self.right_counters);
        let shows_the_end = is_over(self.own_counters);
        if step.actual.prompt.is_some() {
            if should_end && shows_the_end {
                let problem = "The game is over, but it asks for another move.";
                self.fault(step, Rule::Ending, step.prompts(), problem);
            }
            return if should_end { Next::OutOfStep } else { Next::CarryOn };
        }
        if !should_end && !shows_the_end {
            let problem = format!("It ends with lives and moves still left.{}", self.last_error());
            self.fault(step, Rule::Ending, step.prompts(), problem);
        } else if boards.actual.is_missing() {
            let problem = "It ends without showing the board after the last move.";
            self.fault(step, Rule::Ending, boards.focus(|board| board.path), problem);
        }
        self.reach(Rule::Ending);
        self.judge_farewell(step, boards);
        Next::Ended
    }

    /// Any wording may say that the lives or the moves have run out, but only if they have.
    fn judge_reasons(&mut self, step: &Step<'_>, boards: &Boards<'_>) {
        for (index, line) in boards.actual.messages() {
            let Some(what) = wording::says_ran_out(line) else { continue };
            let left =
                |counters: Counters| if what == "lives" { counters.lives } else { counters.moves };
            if left(self.own_counters) > 0 && left(self.right_counters) > 0 {
                let focus = Focus(boards.expected.counters_line, Some(index));
                let problem = format!("It says that the {what} have run out, but they have not.");
                self.fault(step, Rule::GameOver, focus, problem);
            }
        }
    }

    fn judge_farewell(&mut self, step: &Step<'_>, boards: &Boards<'_>) {
        self.reach(Rule::GameOver);
        let focus = Focus(step.expected.find(&GAME_OVER), step.actual.find(&GAME_OVER));
        let Some(banner) = focus.1 else {
            return self.fault(step, Rule::GameOver, focus, "It does not say \"Game Over\".");
        };
        let farewell = step.actual.lines[banner..].concat();
        if !GAME_OVER.replace(&farewell, "").contains(char::is_alphabetic) {
            let problem = "An exit message should follow \"Game Over\".";
            self.fault(step, Rule::GameOver, Focus::default(), problem);
        }
        // The steps ask for no word about the last life, but the example has one.
        let is_reason = |&(index, line): &(usize, &str)| {
            let is_report = !wording::marks(line).is_empty();
            let is_above = index < banner && !is_report && line.contains(char::is_alphabetic);
            is_above || (!is_report && line.to_lowercase().contains("lives"))
        };
        let is_out_of_lives = |counters: Counters| counters.lives == 0 && counters.moves > 0;
        let needs_a_reason =
            is_out_of_lives(self.right_counters) && is_out_of_lives(self.own_counters);
        if needs_a_reason && !boards.actual.messages().iter().any(is_reason) {
            let reason = boards.expected.messages().into_iter().find(is_reason);
            let focus = Focus(reason.map(|(index, _)| index), boards.actual.symbol);
            self.fault(step, Rule::Wording, focus, "It does not say that the lives have run out.");
        }
    }
}

/// Says how a path or a ruler differs from the right one.
fn row_problem(row: &str, right: &str, own: &str) -> String {
    if own.is_empty() {
        return format!("This {row} is missing, or has no line of its own.");
    }
    let pairs = right.chars().zip(own.chars());
    match pairs.zip(1..).find(|((wanted, found), _)| wanted != found) {
        Some(((wanted, found), position)) => {
            let wanted = wording::name(wanted);
            let found = wording::name(found);
            format!("At position {position} the {row} should have {wanted}, but has {found}.")
        }
        None => {
            let length = own.chars().count();
            format!("The {row} should have {} positions, but has {length}.", right.len())
        }
    }
}
