//! `race`: everyone plays boards of their own, at their own pace.

use rand::SeedableRng;
use rustc_hash::FxHashMap;

use super::table::{SeatState, Table};
use super::{Audience, Bulletin, Stage};
use crate::chance::Dice;
use crate::games::{Board, Ending, Turn};
use crate::message::{Prompt, Refusal};

pub struct Race {
    source: Source,
    /// By seat. A board is opened when its player first sees it, and only then can have a result.
    open: FxHashMap<usize, Box<dyn Board>>,
}

enum Source {
    /// Each seat plays a sibling of each of these.
    Originals(Vec<Box<dyn Board>>),
    /// Each seat plays the one board that waits for it.
    Waiting(FxHashMap<usize, Box<dyn Board>>),
}

impl Race {
    pub fn dealt(table: &mut Table) -> Self {
        let originals =
            (0..table.plan.boards).map(|_| table.plan.game.deal(&table.rules, &mut table.dice));
        Self { source: Source::Originals(originals.collect()), open: FxHashMap::default() }
    }

    pub fn over(boards: FxHashMap<usize, Box<dyn Board>>) -> Self {
        Self { source: Source::Waiting(boards), open: FxHashMap::default() }
    }

    fn next_board(&mut self, table: &Table, seat: usize) -> Option<Box<dyn Board>> {
        match &mut self.source {
            Source::Waiting(boards) => boards.remove(&seat),
            Source::Originals(originals) => {
                // A stream for each seat and board makes a seed repeatable, whoever is quickest.
                let number = table.seats[seat].boards;
                let mut dice = Dice::from_seed(table.dice.get_seed());
                dice.set_stream((seat as u64 + 1) << 32 | u64::from(number));
                Some(originals.get(number as usize)?.sibling(&mut dice))
            }
        }
    }

    fn close(
        &mut self,
        table: &mut Table,
        seat: usize,
        ending: Ending,
        audience: &mut dyn Audience,
    ) -> Option<Box<dyn Board>> {
        let board = self.open.remove(&seat)?;
        table.tally.add(&board.sample(), ending);
        table.record(seat, &*board, 0, ending, audience);
        Some(board)
    }

    fn show_after(
        &mut self,
        last: Option<&dyn Board>,
        table: &mut Table,
        seat: usize,
        audience: &mut dyn Audience,
    ) {
        if let Some(board) = self.open.remove(&seat).or_else(|| self.next_board(table, seat)) {
            table.show(seat, &*board, 0, last, audience);
            self.open.insert(seat, board);
        } else {
            table.close_seat(seat, SeatState::Finished);
            table.bulletins.push(Bulletin::Finished(table.seats[seat].player));
        }
    }
}

impl Stage for Race {
    fn show(&mut self, table: &mut Table, seat: usize, audience: &mut dyn Audience) {
        self.show_after(None, table, seat, audience);
    }

    fn play(
        &mut self,
        table: &mut Table,
        seat: usize,
        line: &str,
        audience: &mut dyn Audience,
    ) -> Result<(), Refusal> {
        let Some(board) = self.open.get_mut(&seat) else {
            return Err(Refusal::new("no_board", "Type play to see your board."));
        };
        if board.play(0, line)? == Turn::Used {
            table.renew(seat);
        }
        table.note_bot(seat, audience);
        if let Some(screen) = table.screen(seat, audience) {
            board.show_move(table.seats[seat].name.as_str(), 0, screen);
        }
        if !board.can_move(0) {
            let last = self.close(table, seat, Ending::Finished, audience);
            self.show_after(last.as_deref(), table, seat, audience);
        }
        Ok(())
    }

    fn prompt(&self, _table: &Table, seat: usize) -> Prompt {
        self.open
            .get(&seat)
            .map_or_else(|| Prompt::new("wait", "waiting> "), |board| board.prompt(0))
    }

    fn board(&self, seat: usize) -> Option<(&dyn Board, usize)> {
        self.open.get(&seat).map(|board| (&**board, 0))
    }

    fn vacate(&mut self, table: &mut Table, seat: usize, audience: &mut dyn Audience) {
        self.close(table, seat, Ending::CutShort, audience);
    }

    fn stop(&mut self, table: &mut Table, audience: &mut dyn Audience) {
        (0..table.seats.len()).for_each(|seat| self.vacate(table, seat, audience));
    }

    fn has_own_clock(&self) -> bool {
        false
    }
}
