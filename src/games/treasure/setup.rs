//! The handout's set-up questions. A hider answers only the placement ones.

use unicode_width::UnicodeWidthChar;

use super::form::{self, Field};
use super::headings::{Heading, Layer, Summary, digits};
use super::hiding::{DONE, PathSoFar};
use super::rules::{GameInfo, Hunt};
use super::settings::Settings;
use super::stored::{Answers, cells};
use crate::games::{Board, Setup, to_json};
use crate::input::number;
use crate::protocol::{Ask, ErrorCode, Event, Messages, Notice, Prompt, Refusal};
use crate::text::count;

/// The `ask` of each question.
pub const ASKS: &[&str] = &["symbol", "lives", "path_length", "move_limit", "bombs", "treasures"];

#[derive(Clone, Copy)]
enum Question {
    Symbol,
    Lives,
    PathLength,
    MoveLimit,
    Place(Layer),
}

impl Question {
    const ALL: [Self; 6] = [
        Self::Symbol,
        Self::Lives,
        Self::PathLength,
        Self::MoveLimit,
        Self::Place(Layer::Bombs),
        Self::Place(Layer::Treasures),
    ];

    fn id(self) -> &'static str {
        match self {
            Self::Symbol => "symbol",
            Self::Lives => "lives",
            Self::PathLength => "path_length",
            Self::MoveLimit => "move_limit",
            Self::Place(layer) => layer.id(),
        }
    }
}

/// A set-up in progress: the open question, and the answers so far.
pub struct Questions {
    rules: Settings,
    question: Question,
    /// A hider has none.
    symbol: Option<char>,
    lives: usize,
    info: GameInfo,
    /// The question at which the latest form was refused, and why.
    refused: Option<(Question, String)>,
}

impl Questions {
    pub fn for_oneself(rules: Settings) -> Self {
        Self { question: Question::Symbol, ..Self::for_a_hider(rules) }
    }

    pub fn for_a_hider(rules: Settings) -> Self {
        let lives = rules.dealt_lives;
        let info = GameInfo::dealt_size(&rules);
        let question = Question::Place(Layer::Bombs);
        Self { rules, question, symbol: None, lives, info, refused: None }
    }

    pub fn resumed(rules: Settings, answers: Answers) -> Option<Self> {
        let Answers { asking, symbol, lives, path_length, move_limit, bombs, treasures } = answers;
        let question = Question::ALL.into_iter().find(|question| question.id() == asking)?;
        let bombs = cells(&bombs);
        let treasures = cells(&treasures);
        let info = GameInfo { move_limit, path_length, bombs, treasures, group: rules.group };
        Some(Self { rules, question, symbol, lives, info, refused: None })
    }

    /// A hider must place exactly as many as a dealt board has.
    fn quota(&self, layer: Layer) -> Option<usize> {
        self.symbol.is_none().then_some(match layer {
            Layer::Bombs => self.rules.dealt_bombs,
            Layer::Treasures => self.rules.dealt_treasures,
        })
    }

    fn placed(&self, layer: Layer) -> &[bool] {
        match layer {
            Layer::Bombs => &self.info.bombs,
            Layer::Treasures => &self.info.treasures,
        }
    }

    fn form(&self) -> Vec<Field> {
        let mut fields = form::fields(&self.rules);
        if let Some((question, why)) = &self.refused
            && let Some(field) = fields.iter_mut().find(|field| field.name == question.id())
        {
            field.refusal = Some(why.clone());
        }
        fields
    }

    /// Takes all of a form's answers or none, so that any of them can still be changed.
    fn answer_form(&mut self, answers: [&str; 4]) -> Result<(), Refusal> {
        let mut trial = Self::for_oneself(self.rules);
        for answer in answers {
            if let Err(refusal) = trial.answer_question(answer, &mut Messages::default()) {
                self.refused = Some((trial.question, refusal.message.to_string()));
                return Err(refusal);
            }
        }
        *self = trial;
        Ok(())
    }

    fn read_path_length(&self, line: &str) -> Result<usize, Refusal> {
        let Settings { min_path, max_path, group, .. } = self.rules;
        let mut lengths = (min_path..=max_path).step_by(group);
        let length = number(line).filter(|typed| lengths.clone().any(|length| length == *typed));
        let length = length.ok_or_else(|| {
            let rule =
                format!("Must be a multiple of {group} and between {min_path}-{max_path}!!!");
            complaint(line, rule).indented(5)
        })?;
        // Otherwise the next question would have no answer. The settings ensure that one fits.
        let shortest = lengths.find(|&length| self.rules.max_moves(length) >= self.lives);
        match shortest {
            Some(shortest) if length < shortest => {
                let lives = count(self.lives, "life");
                let message =
                    format!("Too short for {lives}: the shortest path that works is {shortest}!");
                Err(Refusal::new(ErrorCode::OutOfRange, message).indented(5))
            }
            _ => Ok(length),
        }
    }

    /// Takes one group, and says whether that completes the layer.
    fn place(&mut self, layer: Layer, line: &str, out: &mut Messages) -> Result<bool, Refusal> {
        let quota = self.quota(layer);
        let placed = self.placed(layer);
        let group = if quota == Some(number_set(placed)) && line.eq_ignore_ascii_case(DONE) {
            vec![false; self.info.path_length - placed.len()]
        } else {
            read_group(line, self.rules.group)?
        };
        if let Some(quota) = quota {
            ensure_room(layer, quota, number_set(placed), number_set(&group))?;
        }
        let cells = match layer {
            Layer::Bombs => &mut self.info.bombs,
            Layer::Treasures => &mut self.info.treasures,
        };
        cells.extend(group);
        let total = number_set(cells);
        if cells.len() < self.info.path_length {
            if let Some(quota) = quota {
                out.push_unless_json(Notice::new(
                    Event::Placed,
                    format!("   {total} of {quota} so far."),
                ));
            }
            self.show_path(layer, out);
            return Ok(false);
        }
        if let Some(quota) = quota.filter(|&quota| quota != total) {
            cells.clear();
            self.show_path(layer, out);
            let total = count(total, layer.noun());
            let message =
                format!("That makes {total}, and it must be {quota}. Start again from 1.");
            return Err(Refusal::new(ErrorCode::WrongTotal, message).indented(3));
        }
        Ok(true)
    }

    /// Shows a hider what they have placed.
    fn show_path(&self, layer: Layer, out: &mut Messages) {
        let Some(quota) = self.quota(layer) else { return };
        let placed = self.placed(layer);
        let left_to_hide = quota.saturating_sub(number_set(placed));
        let info = self.info.clone();
        out.push_unless_json(PathSoFar { info, layer, answered: placed.len(), left_to_hide });
    }

    fn answer_question(
        &mut self,
        line: &str,
        out: &mut Messages,
    ) -> Result<Option<Box<dyn Board>>, Refusal> {
        match self.question {
            Question::Symbol => {
                self.symbol = Some(read_symbol(line)?);
                self.question = Question::Lives;
            }
            Question::Lives => {
                let most = self.rules.max_lives;
                let lives = number(line).filter(|lives| (1..=most).contains(lives));
                let rule = || complaint(line, format!("Must be between 1 and {most}!")).indented(5);
                self.lives = lives.ok_or_else(rule)?;
                self.question = Question::PathLength;
                out.push(Heading::PlayerDone);
                self.show(out);
            }
            Question::PathLength => {
                self.info.path_length = self.read_path_length(line)?;
                self.question = Question::MoveLimit;
            }
            Question::MoveLimit => {
                let fewest = self.lives;
                let most = self.rules.max_moves(self.info.path_length);
                let limit = number(line).filter(|limit| (fewest..=most).contains(limit));
                self.info.move_limit = limit.ok_or_else(|| {
                    complaint(line, format!("Value must be between {fewest} and {most}"))
                        .indented(4)
                })?;
                self.question = Question::Place(Layer::Bombs);
                self.show(out);
            }
            Question::Place(layer) => {
                if !self.place(layer, line, out)? {
                    return Ok(None);
                }
                out.push(Heading::PlacementDone { layer });
                if layer == Layer::Treasures {
                    out.push(Summary::of(&self.info, self.symbol, self.lives));
                    let hunt = Hunt::new(self.info.clone(), self.lives, self.symbol);
                    return Ok(Some(Box::new(hunt)));
                }
                self.question = Question::Place(Layer::Treasures);
                self.show(out);
            }
        }
        Ok(None)
    }
}

impl Setup for Questions {
    fn show(&self, out: &mut Messages) {
        out.push(match self.question {
            Question::Symbol | Question::Lives => Heading::Player { form: self.form() },
            Question::PathLength | Question::MoveLimit => Heading::Game { form: self.form() },
            Question::Place(layer) => Heading::Placement {
                layer,
                path_length: self.info.path_length,
                group: self.rules.group,
                total: self.quota(layer),
                placed: digits(self.placed(layer)),
                bombs: (layer == Layer::Treasures).then(|| digits(&self.info.bombs)),
            },
        });
        if let Question::Place(layer) = self.question {
            self.show_path(layer, out);
        }
    }

    fn prompt(&self) -> Prompt {
        let Settings { min_path, max_path, group, .. } = self.rules;
        let ask = Ask::Setup(self.question.id());
        match self.question {
            Question::Symbol => Prompt {
                takes_any_character: true,
                ..Prompt::new(ask, "Enter a single character to represent the player: ")
            },
            Question::Lives => Prompt::new(ask, "Set the number of lives: "),
            Question::PathLength => Prompt::new(
                ask,
                format!(
                    "Set the path length (a multiple of {group} between {min_path}-{max_path}): "
                ),
            ),
            Question::MoveLimit => Prompt::new(ask, "Set the limit for number of moves allowed: "),
            Question::Place(layer) => {
                let done = self.placed(layer).len();
                Prompt::new(ask, format!("   Positions [{:2}-{:2}]: ", done + 1, done + group))
            }
        }
    }

    fn save(&self) -> String {
        to_json(&Answers {
            asking: self.question.id().to_owned(),
            symbol: self.symbol,
            lives: self.lives,
            path_length: self.info.path_length,
            move_limit: self.info.move_limit,
            bombs: digits(&self.info.bombs),
            treasures: digits(&self.info.treasures),
        })
    }

    fn answer(
        &mut self,
        line: &str,
        out: &mut Messages,
    ) -> Result<Option<Box<dyn Board>>, Refusal> {
        let is_placing = matches!(self.question, Question::Place(_));
        match form::read(line) {
            Some(answers) if !is_placing => {
                self.answer_form(answers)?;
                self.show(out);
                Ok(None)
            }
            _ => self.answer_question(line, out),
        }
    }
}

/// The handout has one complaint for each question. The code tells a program which fault it was.
pub fn complaint(line: &str, message: impl Into<String>) -> Refusal {
    let code = if is_whole_number(line) { ErrorCode::OutOfRange } else { ErrorCode::Unreadable };
    Refusal::new(code, message)
}

/// Whether a line is a whole number, however large or negative.
pub fn is_whole_number(line: &str) -> bool {
    line.strip_prefix('-').unwrap_or(line).bytes().all(|byte| byte.is_ascii_digit())
}

/// Refuses a group that would take a hider past the quota, so that only that line is typed again.
fn ensure_room(layer: Layer, quota: usize, placed: usize, more: usize) -> Result<(), Refusal> {
    let left = quota.saturating_sub(placed);
    if more <= left {
        return Ok(());
    }
    let total = count(placed + more, layer.noun());
    let why =
        format!("That would make {total}, and the most is {quota}. You have {left} left to hide.");
    Err(Refusal::new(ErrorCode::TooMany, why).indented(3))
}

fn number_set(cells: &[bool]) -> usize {
    cells.iter().filter(|&&set| set).count()
}

fn read_symbol(line: &str) -> Result<char, Refusal> {
    let symbol = line.parse().ok().filter(|symbol: &char| symbol.width() == Some(1));
    let rule = "Must be one plain letter, digit or sign!";
    symbol.ok_or_else(|| Refusal::new(ErrorCode::Unreadable, rule).indented(5))
}

fn read_group(line: &str, size: usize) -> Result<Vec<bool>, Refusal> {
    let is_gap = |c: char| c == ' ' || c == ',';
    let mut values: Vec<&str> = line.split(is_gap).filter(|value| !value.is_empty()).collect();
    if values.len() == 1 {
        // With no gaps, each character is a value.
        values = values[0].split_inclusive(|_| true).collect();
    }
    let refuse = |code: ErrorCode, message: String| Err(Refusal::new(code, message).indented(5));
    if values.iter().any(|value| !matches!(*value, "0" | "1")) {
        refuse(ErrorCode::Unreadable, "Each value must be 0 or 1!".to_owned())
    } else if values.len() < size {
        refuse(ErrorCode::TooFew, format!("Too few values: enter {size}, not {}!", values.len()))
    } else if values.len() > size {
        refuse(ErrorCode::TooMany, format!("Too many values: enter {size}, not {}!", values.len()))
    } else {
        Ok(values.into_iter().map(|value| value == "1").collect())
    }
}
