//! Treasure Hunt: dig along a path of hidden bombs and treasures.

mod coach;
mod form;
mod headings;
mod hiding;
mod odds;
mod path;
mod rules;
mod settings;
mod setup;
mod stored;
#[cfg(test)]
mod tests;
mod text;

use std::sync::Arc;

use tracing::debug;

use self::rules::{Dig, Found, GameInfo, Hunt};
use self::settings::Settings;
use self::setup::Questions;
use super::{About, Board, Game, Rules, Sample, SavedBoard, Score, Section, Setup, Turn};
use crate::input;
use crate::name::Name;
use crate::protocol::{
    Ask, BoardResult, ErrorCode, Messages, Mode, Prompt, Refusal, Skill, Verdict, advised,
};
use crate::rng::Rng;
use crate::text::count;

static ABOUT: About = About {
    id: "treasure",
    title: "Treasure Hunt",
    modes: &[Mode::Solo, Mode::Race, Mode::Turns, Mode::Swap],
    settings: settings::RANGES,
    menu: &[
        ("treasure quick", "Dig for treasure on a ready-made path, and dodge its bombs"),
        ("treasure", "The full Treasure Hunt: lay out your own path first"),
    ],
    setup_asks: setup::ASKS,
    caption: "Type a position to dig. ! is a bomb, $ a treasure, & both.",
    race_boards: 3,
    boards_each_in_turns: 1,
    has_daily_board: true,
    tiebreak: "Lives",
    moves: "Digs",
    measure: "treasure",
    careless: "of digs passed over a better group",
};

pub struct TreasureHunt;

impl Game for TreasureHunt {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn configure(&self, section: &Section<'_>) -> Result<Arc<dyn Rules>, String> {
        Ok(Arc::new(Settings::read(section)?))
    }

    fn restore_rules(&self, saved: &str) -> Option<Arc<dyn Rules>> {
        Some(Arc::new(stored::restore_rules(saved)?))
    }

    fn restore_board(&self, saved: &SavedBoard) -> Option<Box<dyn Board>> {
        Some(Box::new(stored::restore_board(saved)?))
    }
}

impl Rules for Settings {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn instructions(&self) -> String {
        format!(
            "Find all the treasure you can before your lives or moves run out. Type a position to \
             dig there: $ is a treasure, ! a bomb that costs a life, & both, and . nothing. Under \
             a path that you did not lay out, numbers show how many bombs and treasures are still \
             hidden in each group of {} positions.",
            self.group
        )
    }

    fn instructions_for_a_page(&self) -> String {
        format!(
            "Find all the treasure you can before your lives or moves run out. Tap a place to dig \
             there. A gem is a treasure, a bomb costs a life, and one place can hold both. On a \
             path that you did not lay out, the sign beside each group of {} places shows how \
             many gems and bombs it still hides.",
            self.group
        )
    }

    fn careful_rule(&self) -> Option<String> {
        Some("you never dig where the counts show that another group is clearly better".to_owned())
    }

    fn deal(&self, rng: &mut Rng) -> Box<dyn Board> {
        Box::new(Hunt::new(GameInfo::deal(self, rng), self.dealt_lives, None))
    }

    fn hide(&self) -> Option<Box<dyn Setup>> {
        Some(Box::new(Questions::for_a_hider(*self)))
    }

    fn compose(&self) -> Option<Box<dyn Setup>> {
        Some(Box::new(Questions::for_oneself(*self)))
    }

    fn restore_setup(&self, saved: &str) -> Option<Box<dyn Setup>> {
        Some(Box::new(Questions::resumed(*self, stored::restore_answers(saved)?)?))
    }

    fn save(&self) -> String {
        stored::save_rules(self)
    }

    fn tiebreak_rule(&self) -> String {
        "more lives left, counting none for an unfinished path".to_owned()
    }

    fn forfeit(&self) -> i32 {
        0
    }
}

impl Board for Hunt {
    fn sibling(&self, rng: &mut Rng) -> Box<dyn Board> {
        Box::new(Self::new(self.info.shuffled(rng), self.starting_lives, None))
    }

    fn share(&mut self, seekers: usize) {
        self.seat(seekers);
    }

    fn set_initials(&mut self, initials: &[char]) {
        for (player, &initial) in self.players.iter_mut().zip(initials) {
            player.initial = Some(initial);
        }
    }

    fn play(&mut self, seeker: usize, line: &str) -> Result<Turn, Refusal> {
        // The handout's own game takes a number and nothing else.
        let line = if self.typed {
            line
        } else {
            input::after_words(line, &["dig", "move", "at", "position"])
        };
        // Hiding time can end while a player is typing a group, and `00010` must not dig at 10.
        let is_group =
            line.len() == self.info.group && line.bytes().all(|byte| matches!(byte, b'0' | b'1'));
        if is_group && (line.len() > 2 || line.starts_with('0')) && line != "0" {
            let why = advised(
                "That looks like 0s and 1s for hiding things, but it is time to dig.",
                "Type one position to dig.",
            );
            return Err(Refusal::new(ErrorCode::Unreadable, why));
        }
        let out_of_range = || setup::complaint(line, "Out of Range!!!").indented(2);
        if !self.typed && input::number(line).is_none() && !setup::is_whole_number(line) {
            let why = format!("Type a position to dig, from 1 to {}.", self.info.path_length);
            return Err(Refusal::new(ErrorCode::Unreadable, why));
        }
        let position = input::number(line).ok_or_else(out_of_range)?;
        let found = self.dig(seeker, position).map_err(|_| out_of_range())?;
        debug!(position, ?found, "dig");
        Ok(if found == Found::Visited { Turn::Kept } else { Turn::Used })
    }

    fn can_move(&self, seeker: usize) -> bool {
        self.can_dig(seeker)
    }

    fn moves_left(&self, seeker: usize) -> usize {
        Hunt::moves_left(self, seeker)
    }

    fn lives(&self, seeker: usize) -> Option<usize> {
        Some(self.players[seeker].lives)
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
            careless: odds::poor_digs(self).count(),
        }
    }

    fn is_careful(&self, seeker: usize) -> bool {
        !self.typed && odds::poor_digs(self).all(|dig| dig.seeker != seeker)
    }

    fn reference_scores(&self, rng: &mut Rng) -> Vec<(&'static str, Score)> {
        super::play_strategies(self, odds::STRATEGIES, rng)
    }

    fn choose_move(&self, seeker: usize, skill: Skill, rng: &mut Rng) -> String {
        match skill {
            Skill::Hard => odds::unguessable_best(self, seeker, rng).to_string(),
            Skill::Easy => super::choose_by_skill(self, odds::STRATEGIES, seeker, skill, rng),
        }
    }

    fn save(&self) -> SavedBoard {
        stored::save_board(self)
    }

    fn prompt(&self, _seeker: usize) -> Prompt {
        Prompt::new(Ask::Move, format!("Next Move [1-{}]: ", self.info.path_length))
    }

    fn show(&self, seeker: usize, out: &mut Messages) {
        out.push(text::View::of(self, seeker));
    }

    fn show_move(&self, player: &Name, seeker: usize, out: &mut Messages) {
        let Some(Dig { seeker: mover, position, found }) = self.latest else { return };
        let stats = text::Stats::of(self, mover);
        let own = mover == seeker;
        out.push(text::DigReport { player: player.clone(), position, found, stats, own });
        let mut view = text::View::of(self, seeker);
        view.after_a_dig = true;
        out.push_unless_json(view);
    }

    fn show_result(&self, seeker: usize, verdict: Verdict, out: &mut Messages) {
        let points = self.score(seeker).points;
        let reveal = text::Reveal::of(self, seeker);
        out.push(BoardResult { game: ABOUT.id, points, verdict, reveal, footer: !self.typed });
    }

    fn show_replay(&self, seeker: usize, out: &mut Messages) {
        out.push(coach::Replay::of(self, seeker));
    }
}
