//! A match's scores, as one reader may see them. Text, JSON, pages and the projector all show this.

use super::Match;
use crate::ids::PlayerId;
use crate::matches::ranking::Level;
use crate::matches::seats::{Seat, SeatNumber};
use crate::protocol::{Mode, Scoreboard, Standing, Standings};
use crate::records::{End, SeatState};
use crate::text::count;

/// Everyone is sent the winners, so a tie among thousands lists only this many.
const MAX_WINNERS: usize = 200;

/// Whom a scoreboard is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Player(PlayerId),
    Teacher,
    Projector,
}

/// A seat, and where it stands.
#[derive(Clone, Copy)]
struct Placed<'a> {
    seat: &'a Seat,
    rank: u32,
    sharing: usize,
}

impl Match {
    /// Whether a reader may be told a seat's score. So as not to shame a classmate, one with no
    /// points is kept from the projector, and from the others in a teacher's match, unless they are
    /// at the same board.
    pub fn shows_score(&self, seat: &Seat, reader: Reader) -> bool {
        let is_at_one_board = self.is_running() && self.plan().mode == Mode::Turns;
        seat.points_so_far() > 0
            || match reader {
                Reader::Teacher => true,
                Reader::Player(id) => id == seat.player || !self.is_teachers() || is_at_one_board,
                Reader::Projector => false,
            }
    }

    /// Up to this many leaders, and the reader. Open boards count for what they have scored so far.
    pub fn scoreboard(&self, reader: Reader, leaders: usize) -> Scoreboard {
        let is_shown = |placed: &Placed<'_>| self.shows_score(placed.seat, reader);
        let mut shown = self.in_order().take_while(is_shown);
        let mut rows: Vec<Placed<'_>> = shown.by_ref().take(leaders).collect();
        let has_more = shown.any(|placed| Reader::Player(placed.seat.player) != reader);

        let (own, neighbours) = match reader {
            Reader::Player(id) => self.with_neighbours(id).unzip(),
            Reader::Teacher | Reader::Projector => (None, None),
        };
        let is_listed = |own: &Placed<'_>| rows.iter().any(|it| it.seat.player == own.seat.player);
        rows.extend(own.filter(|own| !is_listed(own)));
        let rival = neighbours.into_iter().flatten().flatten().find(is_shown);

        let players = self.state.seats.ranking().len();
        Scoreboard {
            rows: rows.iter().map(|&placed| self.standing(placed)).collect(),
            players,
            done: players.saturating_sub(self.open_seats()),
            tie: self.explain_tie(&rows, own),
            walkover: self.explain_walkover(),
            rivalry: own.and_then(|own| self.rivalry(own.seat.player)),
            reader: own.map(|own| own.seat.player),
            rival: rival.map(|rival| self.standing(rival)),
            has_more,
        }
    }

    /// The `standings` message, whose text fits one screen.
    pub fn standings(&self, reader: Reader, leaders: usize) -> Standings {
        let about = self.plan().rules.about();
        let winners = self.winners().take(MAX_WINNERS).map(|winner| winner.seat.name.clone());
        Standings {
            is_final: !self.is_running(),
            match_id: self.id(),
            game: about.id,
            boards: self.plan().boards,
            scoreboard: self.scoreboard(reader, leaders),
            winners: (!self.is_running()).then(|| winners.collect()),
            waiting: self.waiting(),
            title: about.title,
            tiebreak_heading: about.tiebreak,
            moves_heading: about.moves,
            was_stopped: self.end_reason() == Some(End::Stopped),
            in_full: false,
            offers_rematch: false,
        }
    }

    /// The seat that beat all the others, in a match that has ended.
    pub(super) fn sole_winner(&self) -> Option<SeatNumber> {
        let has_rivals = self.state.seats.len() > 1;
        let winner = self.winners().next().filter(|winner| has_rivals && winner.sharing == 1)?;
        self.state.seats.find(winner.seat.player)
    }

    /// Nobody wins with no points, unless their rival gave up.
    fn winners(&self) -> impl Iterator<Item = Placed<'_>> {
        let is_walkover = |seat: &Seat| {
            self.rival_of(seat.player).is_some_and(|rival| rival.state() == SeatState::Conceded)
        };
        self.in_order().take_while(move |it| {
            !self.is_running() && it.rank == 1 && (it.seat.points > 0 || is_walkover(it.seat))
        })
    }

    /// The seats that are in the standings, the leader first.
    pub(super) fn by_rank(&self) -> impl Iterator<Item = &Seat> {
        self.in_order().map(|placed| placed.seat)
    }

    fn in_order(&self) -> impl Iterator<Item = Placed<'_>> {
        self.state.seats.ranking().levels().flat_map(|level| self.seats_at(level))
    }

    fn seats_at<'a>(&'a self, (rank, level): (u32, &'a Level)) -> impl Iterator<Item = Placed<'a>> {
        let place = move |&number: &SeatNumber| Placed {
            seat: &self.state.seats[number],
            rank,
            sharing: level.len(),
        };
        level.iter().map(place)
    }

    /// A player's place, and their neighbours: one who is level, one ahead and one behind.
    fn with_neighbours(&self, player: PlayerId) -> Option<(Placed<'_>, [Option<Placed<'_>>; 3])> {
        let number = self.state.seats.find(player)?;
        let mut levels = self.state.seats.ranking().levels();
        let mut ahead = None;
        let (rank, level) = loop {
            match levels.next()? {
                own @ (_, level) if level.contains(&number) => break own,
                other => ahead = Some(other),
            }
        };
        let own = Placed { seat: &self.state.seats[number], rank, sharing: level.len() };
        let other_at = |level| self.seats_at(level).find(|placed| placed.seat.player != player);
        let nearest = [Some((rank, level)), ahead, levels.next()];
        Some((own, nearest.map(|level| level.and_then(other_at))))
    }

    fn standing(&self, Placed { seat, rank, sharing }: Placed<'_>) -> Standing {
        Standing {
            rank,
            sharing,
            number: seat.player,
            name: seat.name.clone(),
            bot: seat.is_bot,
            computer: seat.player == PlayerId::COMPUTER,
            points: seat.points_so_far(),
            boards: seat.boards,
            moves: seat.moves.map(|moves| moves + seat.open_score.moves),
            tiebreak: self.shown_tiebreak(seat),
            board_number: seat.board_number(),
            board_moves: seat.open_score.moves,
            state: seat.state().into(),
        }
    }

    /// A seat's tiebreak without its sign. Each board that it did not play counts as lost.
    fn shown_tiebreak(&self, seat: &Seat) -> u32 {
        let all_lost = self.plan().rules.forfeit() * self.plan().boards as i32;
        (all_lost + self.state.seats.merit(seat).tiebreak).unsigned_abs()
    }

    /// Says how the tiebreak settled a tie on points in the final standings. It picks the reader's
    /// own tie if there is one, and otherwise the highest.
    fn explain_tie(&self, rows: &[Placed<'_>], own: Option<Placed<'_>>) -> Option<String> {
        if self.is_running() {
            return None;
        }
        let pairs = rows.iter().zip(rows.iter().skip(1));
        let mut parted = pairs.filter(|(ahead, behind)| {
            ahead.seat.points == behind.seat.points
                && ahead.seat.points > 0
                && ahead.rank != behind.rank
                && behind.seat.state() != SeatState::Conceded
        });
        let own_rank = own.map(|own| own.rank);
        let own_tie =
            parted.clone().find(|(a, b)| [Some(a.rank), Some(b.rank)].contains(&own_rank));
        let (ahead, behind) = own_tie.or_else(|| parted.next())?;
        let [better, worse] = [ahead, behind].map(|it| self.shown_tiebreak(it.seat));
        let rules = &self.plan().rules;
        let about = rules.about();
        let is_in_table = about.tiebreak == about.moves
            && [ahead.seat.moves, behind.seat.moves] == [Some(better), Some(worse)];
        // The rule's penalty needs no mention if the figures are those of the table.
        let how = if is_in_table {
            format!("fewer {}", about.moves.to_lowercase())
        } else {
            rules.tiebreak_rule()
        };
        Some(format!(
            "Level on {}, {} beats {} with {how}: {better} against {worse}.",
            count(ahead.seat.points as usize, "point"),
            ahead.seat.name,
            behind.seat.name,
        ))
    }
}
