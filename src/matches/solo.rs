//! A game for one player, from its first question to its last move.

use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::Date;

use crate::config::Config;
use crate::games::{self, Board, Rules, Setup};
use crate::ids::{HomeworkId, PlayerId};
use crate::input::keyboard;
use crate::name::Name;
use crate::protocol::{Ending, Event, Messages, Mode, Notice, Prompt, Refusal};
use crate::records::{Actor, Occasion, Record, SavedPlay, SavedSolo};
use crate::rng::Rng;

/// Call [`Solo::play`] until [`Solo::is_over`], and then take the [`Solo::result`].
pub struct Solo {
    rules: Arc<dyn Rules>,
    phase: Phase,
    /// The server dealt the board. Otherwise the player laid it out, and it holds no secret.
    is_dealt: bool,
    ranked: bool,
    actor: Actor,
    /// The homework that it is for, and which of that one's boards it is.
    homework: Option<(HomeworkId, u32)>,
    /// The day whose path it is.
    daily: Option<Date>,
}

enum Phase {
    Setup(Box<dyn Setup>),
    Play(Box<dyn Board>),
}

impl Solo {
    /// `quick` deals a board, even in a game whose player would lay out their own. Only a dealt
    /// board can be `ranked`.
    pub fn start(rules: &Arc<dyn Rules>, quick: bool, ranked: bool, rng: &mut Rng) -> Self {
        let setup = if quick { None } else { rules.compose() };
        let is_dealt = setup.is_none();
        let phase = match setup {
            Some(setup) => Phase::Setup(setup),
            None => Phase::Play(rules.deal(rng)),
        };
        Self {
            rules: Arc::clone(rules),
            phase,
            is_dealt,
            ranked: ranked && is_dealt,
            actor: Actor::Person,
            homework: None,
            daily: None,
        }
    }

    /// Homework is not ranked, because a bad board could be left open for ever.
    pub fn for_homework(
        rules: &Arc<dyn Rules>,
        id: HomeworkId,
        number: u32,
        rng: &mut Rng,
    ) -> Self {
        Self { homework: Some((id, number)), ..Self::start(rules, true, false, rng) }
    }

    pub fn homework(&self) -> Option<HomeworkId> {
        self.homework.map(|(id, _)| id)
    }

    pub fn for_daily(rules: Arc<dyn Rules>, board: Box<dyn Board>, date: Date) -> Self {
        Self {
            rules,
            phase: Phase::Play(board),
            is_dealt: true,
            ranked: false,
            actor: Actor::Person,
            homework: None,
            daily: Some(date),
        }
    }

    pub fn daily(&self) -> Option<Date> {
        self.daily
    }

    /// Whether it is dealt only once, and so waits for its player however long they are away.
    pub fn is_kept(&self) -> bool {
        self.homework.is_some() || self.daily.is_some()
    }

    /// `None` means that a stored form could not be read.
    pub fn restore(saved: &SavedSolo) -> Option<Self> {
        let rules = games::restore_rules(&saved.game, &saved.rules)?;
        let phase = match &saved.play {
            SavedPlay::Setup(answers) => Phase::Setup(rules.restore_setup(answers)?),
            SavedPlay::Open(board) => Phase::Play(games::restore_board(&*rules, board)?),
            SavedPlay::Hidden(_) | SavedPlay::Unseen(_) => return None,
        };
        Some(Self {
            rules,
            phase,
            is_dealt: saved.is_dealt,
            ranked: saved.ranked,
            actor: saved.actor,
            homework: saved.homework,
            daily: saved.daily,
        })
    }

    pub fn save(&self, is_current: bool) -> SavedSolo {
        SavedSolo {
            game: self.rules.about().id.to_owned(),
            rules: self.rules.save(),
            play: match &self.phase {
                Phase::Setup(setup) => SavedPlay::Setup(setup.save()),
                Phase::Play(board) => SavedPlay::Open(board.save()),
            },
            is_dealt: self.is_dealt,
            ranked: self.ranked,
            actor: self.actor,
            homework: self.homework,
            daily: self.daily,
            is_current,
        }
    }

    /// Records whether a new game was dealt to a person or a bot.
    pub fn dealt_to(self, actor: Actor) -> Self {
        Self { actor, ..self }
    }

    /// Whether a player who has seen the board could gain by having it dealt again. That is so if
    /// it is ranked, and luck makes some boards worth more than others.
    fn could_gain_by_a_redeal(&self) -> bool {
        self.ranked && self.rules.full_points().is_none()
    }

    /// Whether the game can be dropped without a result: it is a dealt board with no moves, and a
    /// new one would be no advantage.
    pub fn is_disposable(&self) -> bool {
        self.is_dealt
            && !self.is_kept()
            && !self.could_gain_by_a_redeal()
            && self.board().is_some_and(|board| board.score(0).moves == 0)
    }

    /// Notes that `actor` has seen the board or moved on it, after `earlier_moves` moves.
    fn pass_to(&mut self, actor: Actor, earlier_moves: u32) {
        if self.could_gain_by_a_redeal() && !self.actor.is_bot() && actor.is_bot() {
            // Even with no moves, or a person could get rid of a bad board by passing it to a bot.
            self.actor = Actor::HandedOver;
        } else {
            self.actor.pass_to(actor, earlier_moves);
        }
    }

    /// What to type to start, or go back to, a game like this.
    pub fn command(&self, config: &Config) -> String {
        if let Some(id) = self.homework() {
            return format!("homework {id}");
        }
        if self.daily.is_some() {
            return "daily".to_owned();
        }
        let game = self.rules.about().id;
        let usual_size = config.game(game).and_then(|usual| usual.size());
        let own_size = self.rules.size().filter(|size| Some(size) != usual_size.as_ref());
        match own_size {
            Some(size) => format!("{game} {size}"),
            None if self.is_dealt && self.rules.compose().is_some() => format!("{game} quick"),
            None => game.to_owned(),
        }
    }

    pub fn is_dealt(&self) -> bool {
        self.is_dealt
    }

    pub fn rules(&self) -> &dyn Rules {
        &*self.rules
    }

    /// Shows the open question or the board. A board that a bot has seen is a bot's.
    pub fn show(&mut self, actor: Actor, out: &mut Messages) {
        let moves = self.board().map_or(0, |board| board.score(0).moves);
        self.pass_to(actor, moves);
        match &self.phase {
            Phase::Setup(setup) => setup.show(out),
            Phase::Play(board) if moves > 0 => board.show(0, out),
            Phase::Play(board) => {
                board.show_opening(out);
                if self.is_dealt {
                    out.push_unless_json(Notice::new(Event::Caption, self.rules.about().caption));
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

    /// Takes an answer or a move.
    pub fn play(
        &mut self,
        player: &Name,
        line: &str,
        actor: Actor,
        out: &mut Messages,
    ) -> Result<(), Refusal> {
        let is_verbatim = self.board().is_none() && self.prompt().claims(line);
        let normalised = keyboard::normalise_move(line);
        let line = if is_verbatim { line } else { &normalised };
        match &mut self.phase {
            Phase::Setup(setup) => {
                if let Some(board) = setup.answer(line, out)? {
                    self.phase = Phase::Play(board);
                    self.show(actor, out);
                }
            }
            Phase::Play(board) => {
                let earlier_moves = board.score(0).moves;
                board.play(0, line)?;
                board.show_move(player, 0, out);
                self.pass_to(actor, earlier_moves);
            }
        }
        Ok(())
    }

    /// `None` during set-up.
    pub fn board(&self) -> Option<&dyn Board> {
        if let Phase::Play(board) = &self.phase { Some(&**board) } else { None }
    }

    /// `None` once there is a board.
    pub fn setup(&self) -> Option<&dyn Setup> {
        if let Phase::Setup(setup) = &self.phase { Some(&**setup) } else { None }
    }

    pub fn is_over(&self) -> bool {
        self.board().is_some_and(|board| !board.can_move(0))
    }

    /// What to try after a dealt game. One that the player laid out ends with the game's own words.
    pub fn advice(&self, config: &Config) -> Option<Notice> {
        if !self.is_dealt {
            return None;
        }
        if self.daily.is_some() {
            return Some(Notice::new(Event::Advice, "Type replay to see it explained."));
        }
        let again = self.command(config);
        let advice = format!("Type replay to see it explained, or {again} to play again.");
        Some(Notice::new(Event::Advice, advice))
    }

    /// The game's result, if it got as far as a board.
    pub fn result(
        &self,
        player: PlayerId,
        ending: Ending,
        finished_at: Timestamp,
    ) -> Option<Record> {
        let board = self.board()?;
        let ranked = self.ranked && ending != Ending::CutShort;
        Some(Record {
            player,
            game: self.rules.about().id.to_owned(),
            occasion: Occasion {
                match_id: None,
                homework: self.homework(),
                number: self.homework.map_or(1, |(_, number)| number),
                mode: Mode::Solo,
                ranked,
                bot: self.actor.is_bot(),
                handed_over: self.actor == Actor::HandedOver,
            },
            ending,
            score: board.score(0),
            seeker: 0,
            board: board.save(),
            size: board.size(),
            finished_at,
        })
    }
}
