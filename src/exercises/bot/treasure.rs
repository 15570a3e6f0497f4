//! Treasure Hunt for a program: it reads its counters, the path and the survey before each dig.

use serde::Deserialize;
use serde_json::Value;

use super::view::{Mistake, View, numbers};

/// The whole rule of the game's best reference strategy, which its name only sums up.
pub const BEST_RULE: &str = "\
    A group's odds are its hidden treasures, or bombs, divided by its undug positions. The best \
    strategy skips groups with no treasure while any has some. Of the rest, it digs the first \
    undug position of the group with the highest treasure odds minus bomb odds. But while it has \
    at least as many lives as moves, it goes by treasure odds alone. A tie goes to the lower bomb \
    odds, and then to the later group.";

/// A revisit costs nothing, so only this bound ends a game of nothing else.
const MAX_REVISITS_IN_A_ROW: usize = 100;

/// It is read from a `board` message, which must have a survey.
#[derive(Deserialize)]
pub struct Path {
    path: String,
    lives: u64,
    moves_left: u64,
    group: usize,
    survey: Vec<Survey>,
    #[serde(skip)]
    revisits: usize,
}

#[derive(Deserialize)]
struct Survey {
    bombs: u64,
    treasures: u64,
}

#[derive(Deserialize)]
struct Dig {
    position: usize,
    found: String,
    lives: u64,
    moves_left: u64,
}

impl View for Path {
    fn question(&self) -> String {
        let row = |hidden: fn(&Survey) -> u64| {
            let counts: Vec<_> = self.survey.iter().map(|it| hidden(it).to_string()).collect();
            counts.join(" ")
        };
        let bombs = row(|group| group.bombs);
        let treasures = row(|group| group.treasures);
        let Self { lives, moves_left, path, .. } = self;
        format!("{lives} {moves_left} {}\n{path}\n{bombs}\n{treasures}\n", self.survey.len())
    }

    fn read_move(&mut self, line: &str) -> Result<String, Mistake> {
        let [position] = numbers(line, "one position, such as 7")?;
        let index = usize::try_from(position).ok().and_then(|position| position.checked_sub(1));
        let Some(mark) = index.and_then(|index| self.path.chars().nth(index)) else {
            return Err(Mistake(
                format!("The move is off the path. Positions go from 1 to {}.", self.path.len()),
                "Printing an array index. Position 1 is path[0].",
            ));
        };
        self.revisits = if mark == '-' { 0 } else { self.revisits + 1 };
        if self.revisits == MAX_REVISITS_IN_A_ROW {
            return Err(Mistake(
                format!(
                    "The program chose a position that was already dug, {MAX_REVISITS_IN_A_ROW} \
                     times in a row. That costs no move, so the game would never end."
                ),
                "Not checking that the path has a - there. Position 1 is path[0].",
            ));
        }
        Ok(position.to_string())
    }

    fn learn(&mut self, message: &Value, own: bool) {
        let Some(dig) = Dig::deserialize(message).ok().filter(|_| message["type"] == "dig") else {
            return;
        };
        if own {
            self.lives = dig.lives;
            self.moves_left = dig.moves_left;
        }
        let (mark, bombs, treasures) = match dig.found.as_str() {
            "nothing" => ('.', 0, 0),
            "bomb" => ('!', 1, 0),
            "treasure" => ('$', 0, 1),
            "both" => ('&', 1, 1),
            _ => return,
        };
        let marks = self.path.chars().zip(1..);
        self.path = marks.map(|(old, at)| if at == dig.position { mark } else { old }).collect();
        let group = dig.position.saturating_sub(1).checked_div(self.group);
        if let Some(survey) = group.and_then(|group| self.survey.get_mut(group)) {
            survey.bombs = survey.bombs.saturating_sub(bombs);
            survey.treasures = survey.treasures.saturating_sub(treasures);
        }
    }
}
