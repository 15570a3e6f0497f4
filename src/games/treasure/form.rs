//! The first four set-up questions as one form, which a page shows and one line answers.

use serde::Serialize;

use super::settings::Settings;

/// The length that the form suggests. It is short, so the path is quick to lay out.
const USUAL_PATH: usize = 20;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Field {
    /// The same as the `ask` of the question that this field answers.
    pub name: &'static str,
    label: &'static str,
    /// The answers that it accepts, in words.
    hint: String,
    /// The answer that is filled in. At first, the four make a valid form.
    pub value: String,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    range: Option<Range>,
    /// Why the latest form was refused, if this field was the cause.
    pub refusal: Option<String>,
}

/// The widest that a number's range can be, whatever the other answers are.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Range {
    min: usize,
    max: usize,
    step: usize,
}

pub fn fields(rules: &Settings) -> Vec<Field> {
    let Settings { max_lives, min_path, max_path, group, move_percent, .. } = *rules;
    let lives = rules.dealt_lives.min(max_lives);
    let is_roomy = |&length: &usize| length >= USUAL_PATH && rules.max_moves(length) >= lives;
    let length = (min_path..=max_path).step_by(group).find(is_roomy).unwrap_or(max_path);
    let moves = rules.dealt_moves.min(rules.max_moves(length)).max(lives);
    vec![
        Field {
            name: "symbol",
            label: "Your symbol",
            hint: "One letter, digit or sign".to_owned(),
            value: "@".to_owned(),
            range: None,
            refusal: None,
        },
        Field {
            name: "lives",
            label: "Lives",
            hint: format!("1 to {max_lives}"),
            value: lives.to_string(),
            range: Some(Range { min: 1, max: max_lives, step: 1 }),
            refusal: None,
        },
        Field {
            name: "path_length",
            label: "Path length",
            hint: format!("{min_path} to {max_path}, in steps of {group}"),
            value: length.to_string(),
            range: Some(Range { min: min_path, max: max_path, step: group }),
            refusal: None,
        },
        Field {
            name: "move_limit",
            label: "Moves",
            hint: format!("From your lives up to {move_percent}% of the path"),
            value: moves.to_string(),
            range: Some(Range { min: 1, max: rules.max_moves(max_path), step: 1 }),
            refusal: None,
        },
    ]
}

/// The answers in a line such as `symbol=@ lives=3 path_length=20 move_limit=10`.
pub fn read(line: &str) -> Option<[&str; 4]> {
    let rest = line.strip_prefix("symbol=")?;
    let (symbol, rest) = rest.split_once(" lives=")?;
    let (lives, rest) = rest.split_once(" path_length=")?;
    let (length, moves) = rest.split_once(" move_limit=")?;
    Some([symbol, lives, length, moves])
}
