//! Treasure Hunt: dig along a path of hidden bombs and treasures.

mod coach;
mod headings;
mod path;
mod rules;
mod setup;
#[cfg(test)]
mod tests;
mod text;

use serde::{Deserialize, Serialize};
use tracing::debug;

use self::rules::{Dig, Found, GameInfo, Hunt};
use self::setup::Questions;
use super::{About, Board, Game, Outcome, Sample, SavedBoard, Score, Setup, Turn, Verdict};
use crate::chance::Dice;
use crate::config::Rules;
use crate::input;
use crate::message::{Prompt, Refusal, Screen};
use crate::text::count;

static ABOUT: About = About {
    id: "treasure",
    title: "Treasure Hunt",
    menu: &[
        ("treasure quick", "Dig for treasure on a dealt path, and dodge its bombs"),
        ("treasure", "The full Treasure Hunt: lay out your own path first"),
    ],
    caption: "Type a position to dig. ! is a bomb, $ a treasure, & both.",
    race_boards: 3,
    tiebreak: "Lives",
    measure: "treasure",
    careless: "of digs were in a group with no treasure left",
};

pub struct TreasureHunt;

#[derive(Serialize, Deserialize)]
struct Layout {
    bombs: String,
    treasures: String,
    group: usize,
    lives: usize,
    moves: usize,
    /// Only a board that its seeker typed has one.
    symbol: Option<char>,
    seekers: usize,
}

impl Game for TreasureHunt {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn instructions(&self, rules: &Rules) -> String {
        format!(
            "Find all the treasure you can before your lives or moves run out. Type a position to \
             dig there: $ is a treasure, ! a bomb that costs a life, & both, and . nothing. Under \
             a path that you did not lay out, a survey counts what each group of {} still hides.",
            rules.treasure.group
        )
    }

    fn deal(&self, rules: &Rules, dice: &mut Dice) -> Box<dyn Board> {
        Box::new(Hunt::new(GameInfo::deal(&rules.treasure, dice), rules.treasure.dealt_lives, None))
    }

    fn hide(&self, rules: &Rules) -> Box<dyn Setup> {
        Box::new(Questions::for_a_hider(rules.treasure))
    }

    fn compose(&self, rules: &Rules) -> Option<Box<dyn Setup>> {
        Some(Box::new(Questions::for_oneself(rules.treasure)))
    }

    fn restore(&self, saved: &SavedBoard) -> Option<Box<dyn Board>> {
        let (layout, moves) = saved.read::<Layout, Vec<[usize; 2]>>()?;
        let cells = |digits: &str| digits.chars().map(|digit| digit == '1').collect();
        let info = GameInfo {
            move_limit: layout.moves,
            path_length: layout.bombs.len(),
            bombs: cells(&layout.bombs),
            treasures: cells(&layout.treasures),
            group: layout.group,
        };
        let mut hunt = Hunt::new(info, layout.lives, layout.symbol);
        hunt.seat(layout.seekers);
        for [seeker, position] in moves {
            hunt.dig(seeker, position).ok()?;
        }
        Some(Box::new(hunt))
    }

    fn forfeit(&self, _rules: &Rules) -> i32 {
        0
    }
}

impl Board for Hunt {
    fn sibling(&self, dice: &mut Dice) -> Box<dyn Board> {
        Box::new(Self::new(self.info.shuffled(dice), self.starting_lives, None))
    }

    fn share(&mut self, seekers: usize) {
        self.seat(seekers);
    }

    fn play(&mut self, seeker: usize, line: &str) -> Result<Turn, Refusal> {
        let dug = input::number(line).and_then(|at| Some((at, self.dig(seeker, at).ok()?)));
        let (position, found) =
            dug.ok_or_else(|| setup::complaint(line, "Out of Range!!!").indented(2))?;
        debug!(position, ?found, "dig");
        Ok(if found == Found::Visited { Turn::Kept } else { Turn::Used })
    }

    fn can_move(&self, seeker: usize) -> bool {
        self.can_dig(seeker)
    }

    fn score(&self, seeker: usize) -> Score {
        let player = &self.players[seeker];
        Score {
            points: if self.typed { 0 } else { player.treasures as u32 },
            tiebreak: if self.can_dig(seeker) { 0 } else { player.lives as i32 },
            moves: player.history.len() as u32,
            ..Score::default()
        }
    }

    fn summary(&self, seeker: usize) -> String {
        let player = &self.players[seeker];
        let treasures = count(player.treasures, "treasure");
        if self.typed {
            format!("{treasures}, own path")
        } else {
            format!("{treasures}, {} left", count(player.lives, "life"))
        }
    }

    fn moves(&self, seeker: usize) -> Vec<String> {
        self.players[seeker].history.iter().map(usize::to_string).collect()
    }

    fn sample(&self) -> Sample {
        Sample {
            value: self.players.iter().map(|player| player.treasures).sum(),
            missed: false,
            moves: self.visited().count(),
            careless: self.surveyed_digs().filter(|(_, survey)| survey.treasures == 0).count(),
        }
    }

    fn save(&self) -> SavedBoard {
        let layout = Layout {
            bombs: headings::digits(&self.info.bombs),
            treasures: headings::digits(&self.info.treasures),
            group: self.info.group,
            lives: self.starting_lives,
            moves: self.info.move_limit,
            symbol: self.typed.then_some(self.players[0].symbol),
            seekers: self.players.len(),
        };
        let moves: Vec<[usize; 2]> = self.digs().map(|dig| [dig.seeker, dig.position]).collect();
        SavedBoard::new(&layout, &moves)
    }

    fn prompt(&self, _seeker: usize) -> Prompt {
        Prompt::new("move", format!("Next Move [1-{}]: ", self.info.path_length))
    }

    fn show(&self, seeker: usize, screen: &mut Screen) {
        screen.show(&text::View::of(self, seeker));
    }

    fn show_move(&self, player: &str, seeker: usize, screen: &mut Screen) {
        let Some(Dig { seeker: mover, position, found }) = self.latest else { return };
        let (stats, own) = (text::Stats::of(self, mover), mover == seeker);
        screen.show(&text::DigReport { player, position, found, stats, own });
        let mut view = text::View::of(self, seeker);
        view.after_a_dig = true;
        screen.show_unless_json(&view);
    }

    fn show_result(&self, seeker: usize, verdict: Verdict, screen: &mut Screen) {
        let (points, reveal) = (self.score(seeker).points, text::Reveal::of(self, seeker));
        screen.show(&Outcome { game: ABOUT.id, points, verdict, reveal, footer: !self.typed });
    }

    fn show_replay(&self, seeker: usize, screen: &mut Screen) {
        screen.show(&coach::Replay::of(self, seeker));
    }
}
