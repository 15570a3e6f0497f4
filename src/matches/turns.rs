//! `turns`: one shared board, with moves in rotation.

use super::clock::{Countdown, Due};
use super::table::{SeatState, Table};
use super::{Audience, Stage};
use crate::games::{Board, Ending, Turn};
use crate::message::{Prompt, Refusal};
use crate::text::{list, time};

/// This many skipped turns in a row put a player out.
const MOST_SKIPS: u8 = 3;

/// A seat's index is also its number as a seeker.
pub struct Turns {
    board: Box<dyn Board>,
    /// How many boards came before this one.
    played: usize,
    /// The seats that were playing when this board was dealt.
    dealt_in: Vec<usize>,
    mover: usize,
    /// `None` until the players have gathered.
    countdown: Option<Countdown>,
    skips: Vec<u8>,
}

impl Turns {
    pub fn new(table: &mut Table) -> Self {
        let (board, dealt_in) = deal(table);
        Self {
            board,
            played: 0,
            dealt_in,
            mover: 0,
            countdown: None,
            skips: vec![0; table.seats.len()],
        }
    }

    fn can_move(&self, table: &Table, seat: usize) -> bool {
        table.is_playing(seat) && self.board.can_move(seat)
    }

    /// Gives the turn to the first seat, from `first` on, that can move. With none, the board is
    /// over.
    fn pass_turn(&mut self, table: &mut Table, first: usize, audience: &mut dyn Audience) {
        let seats = table.seats.len();
        let mut rotation = (first..first + seats).map(|seat| seat % seats);
        if let Some(mover) = rotation.find(|&seat| self.can_move(table, seat)) {
            (self.mover, self.countdown) = (mover, None);
            let entry = if table.seats[mover].present { "" } else { " in the match: type play" };
            return table.tell(mover, "your_turn", format!("Your turn{entry}."), audience);
        }

        self.stop(table, audience);
        self.played += 1;
        if self.played == table.plan.boards as usize || table.playing == 0 {
            return (0..seats).for_each(|seat| table.close_seat(seat, SeatState::Finished));
        }
        let (board, dealt_in) = deal(table);
        let last = std::mem::replace(&mut self.board, board);
        self.dealt_in = dealt_in;
        for &seat in &self.dealt_in {
            table.show(seat, &*self.board, seat, Some(&*last), audience);
        }
        self.pass_turn(table, self.played, audience);
    }

    fn skip(&mut self, table: &mut Table, audience: &mut dyn Audience) {
        self.skips[self.mover] += 1;
        let is_out = self.skips[self.mover] == MOST_SKIPS;
        let name = &table.seats[self.mover].name;
        let (event, news) = if is_out {
            ("out", format!("{name} missed {MOST_SKIPS} turns in a row, and is out of the match."))
        } else {
            ("skipped", format!("{name} ran out of time, and misses this turn."))
        };
        for seat in (0..table.seats.len()).filter(|&seat| table.is_playing(seat)) {
            table.tell(seat, event, &news, audience);
        }
        if is_out {
            table.close_seat(self.mover, SeatState::Gone);
        }
        self.pass_turn(table, self.mover + 1, audience);
    }
}

fn deal(table: &mut Table) -> (Box<dyn Board>, Vec<usize>) {
    let mut board = table.plan.game.deal(&table.rules, &mut table.dice);
    board.share(table.seats.len());
    (board, (0..table.seats.len()).filter(|&seat| table.is_playing(seat)).collect())
}

impl Stage for Turns {
    fn show(&mut self, table: &mut Table, seat: usize, audience: &mut dyn Audience) {
        let order =
            table.seats.iter().zip(1..).map(|(seat, number)| format!("{number} {}", seat.name));
        table.tell(seat, "order", format!("Players: {}.", list(order)), audience);
        table.show(seat, &*self.board, seat, None, audience);
    }

    fn play(
        &mut self,
        table: &mut Table,
        seat: usize,
        line: &str,
        audience: &mut dyn Audience,
    ) -> Result<(), Refusal> {
        if seat != self.mover {
            let mover = &table.seats[self.mover].name;
            return Err(Refusal::new("not_your_turn", format!("Wait: it is {mover}'s turn.")));
        }
        let turn = self.board.play(seat, line)?;
        table.note_bot(seat, audience);
        // A move that changes nothing costs nothing, and could be used to flood the others.
        for &watcher in self.dealt_in.iter().filter(|&&other| turn == Turn::Used || other == seat) {
            if let Some(screen) = table.screen(watcher, audience) {
                self.board.show_move(table.seats[seat].name.as_str(), watcher, screen);
            }
        }
        if turn == Turn::Used {
            self.skips[seat] = 0;
            self.pass_turn(table, seat + 1, audience);
        }
        Ok(())
    }

    fn prompt(&self, table: &Table, seat: usize) -> Prompt {
        if seat == self.mover {
            self.board.prompt(seat)
        } else {
            Prompt::new("wait", format!("waiting for {}> ", table.seats[self.mover].name))
        }
    }

    fn board(&self, seat: usize) -> Option<(&dyn Board, usize)> {
        self.dealt_in.contains(&seat).then_some((&*self.board, seat))
    }

    fn advance(&mut self, table: &mut Table, audience: &mut dyn Audience) {
        if !table.is_playing(self.mover) {
            self.pass_turn(table, self.mover, audience);
        }
        match self.countdown.as_mut().and_then(|countdown| countdown.poll(table.time)) {
            Some(Due::Warning(left)) => {
                table.tell(
                    self.mover,
                    "turn_warning",
                    format!("{} left for your turn.", time(left)),
                    audience,
                );
            }
            Some(Due::Expired) => self.skip(table, audience),
            None => {}
        }
        if self.countdown.is_none() && table.has_gathered() {
            self.countdown = Some(Countdown::new(table.time, table.rules.clocks.turn));
        }
    }

    fn stop(&mut self, table: &mut Table, audience: &mut dyn Audience) {
        let mut seats = std::mem::take(&mut self.dealt_in);
        // As in a race, a board is no result for someone who never saw it.
        for seat in seats.extract_if(.., |seat| !table.seats[*seat].entered).collect::<Vec<_>>() {
            table.seats[seat].passed += 1;
        }
        let ending = |is_done: bool| if is_done { Ending::Finished } else { Ending::CutShort };
        if !seats.is_empty() {
            let is_done = seats.iter().any(|&seat| !self.board.can_move(seat))
                && !seats.iter().any(|&seat| self.can_move(table, seat));
            table.tally.add(&self.board.sample(), ending(is_done));
        }
        for seat in seats {
            table.record(seat, &*self.board, seat, ending(!self.board.can_move(seat)), audience);
        }
        self.countdown = None;
    }

    fn has_own_clock(&self) -> bool {
        true
    }
}
