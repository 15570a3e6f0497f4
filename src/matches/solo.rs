//! A game for one player, from its first question to its last move.

use super::Played;
use crate::chance::Dice;
use crate::config::Config;
use crate::games::{Board, Ending, Game, Setup};
use crate::message::{Notice, Prompt, Refusal, Screen};
use crate::records::{Mode, Occasion};

pub struct Solo {
    pub game: &'static dyn Game,
    phase: Phase,
    dealt: bool,
    ranked: bool,
    bot: bool,
}

enum Phase {
    Setup(Box<dyn Setup>),
    Play(Box<dyn Board>),
}

impl Solo {
    /// `quick` deals a board, even in a game whose player would lay out their own.
    pub fn start(game: &'static dyn Game, quick: bool, config: &Config, dice: &mut Dice) -> Self {
        let phase = match if quick { None } else { game.compose(&config.rules) } {
            Some(setup) => Phase::Setup(setup),
            None => Phase::Play(game.deal(&config.rules, dice)),
        };
        let dealt = matches!(phase, Phase::Play(_));
        Self { game, phase, dealt, ranked: dealt && config.seed.is_none(), bot: false }
    }

    pub fn show(&mut self, screen: &mut Screen) {
        self.bot |= screen.format.is_bot();
        match &self.phase {
            Phase::Setup(setup) => setup.show(screen),
            Phase::Play(board) => {
                board.show(0, screen);
                if self.dealt && board.score(0).moves == 0 {
                    screen.show_unless_json(&Notice::new("caption", self.game.about().caption));
                }
            }
        }
    }

    pub fn prompt(&self) -> Prompt {
        match &self.phase {
            Phase::Setup(setup) => setup.prompt(),
            Phase::Play(board) => board.prompt(0),
        }
    }

    /// Takes an answer or a move, while the game [is not over](Solo::is_over).
    pub fn play(&mut self, player: &str, line: &str, screen: &mut Screen) -> Result<(), Refusal> {
        match &mut self.phase {
            Phase::Setup(setup) => {
                if let Some(board) = setup.answer(line, screen)? {
                    self.phase = Phase::Play(board);
                    self.show(screen);
                }
            }
            Phase::Play(board) => {
                board.play(0, line)?;
                board.show_move(player, 0, screen);
                self.bot |= screen.format.is_bot();
            }
        }
        Ok(())
    }

    /// `None` during set-up.
    pub fn board(&self) -> Option<&dyn Board> {
        if let Phase::Play(board) = &self.phase { Some(&**board) } else { None }
    }

    pub fn is_over(&self) -> bool {
        self.board().is_some_and(|board| !board.can_move(0))
    }

    /// What to try after the game. The handout's own game ends with the handout's words.
    pub fn advice(&self) -> Option<Notice> {
        let (again, _) = self.game.about().menu.first().filter(|_| self.dealt)?;
        Some(Notice::new(
            "advice",
            format!("Type replay to see it explained, or {again} to play again."),
        ))
    }

    /// The game's result, if it got as far as a board.
    pub fn played(&self, ending: Ending) -> Option<Played<'_>> {
        let (ranked, bot) = (self.ranked, self.bot);
        let occasion = Occasion { match_id: None, number: 1, mode: Mode::Solo, ranked, bot };
        Some(Played { game: self.game, board: self.board()?, seeker: 0, occasion, ending })
    }
}
