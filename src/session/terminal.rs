//! What a terminal is shown just above its prompt. A page has a place for the map and the clocks,
//! but on a terminal they scroll away.

use crate::hall::Hall;
use crate::hall::activity::{self, Activity};
use crate::ids::PlayerId;
use crate::protocol::{Ask, MatchStatus, Prompt, Screen};
use crate::records::SeatState;
use crate::text::HEIGHT;

/// The rows from a map's top down to the prompt. The top may scroll away, since the map's numbers
/// are on its second line.
const ROWS_IN_VIEW: usize = HEIGHT + 1;
/// Longer output is something that the player asked to read, and a map would push it off the
/// screen. The map then comes with the next reply.
const MAX_ROWS_BESIDE_MAP: usize = 11;

/// Follows how far a terminal has scrolled.
#[derive(Default)]
pub struct Terminal {
    /// The rows from the top of the latest map down to the prompt, if a map has been drawn.
    rows_from_map: Option<usize>,
}

impl Terminal {
    /// Adds the state of the match to the output, and the map if that has scrolled away.
    pub fn finish(&mut self, hall: &Hall, me: PlayerId, prompt: &Prompt, screen: &mut Screen) {
        let rows_before = self.rows_from_map.take();
        if !screen.format.is_for_terminal() {
            return;
        }
        let mut status = Screen::new(screen.format);
        if let Some(line) = match_status(hall, me) {
            status.show(&line);
        }
        screen.output += &status.output;

        if prompt.ask == Ask::Command {
            return;
        }
        let Some((board, seeker)) = activity::board(hall, me) else { return };
        let Some(top) = board.map_top() else { return };
        // The prompt takes a row too.
        let measure = |output: &str| Some(rows(&output[output.rfind(top)?..]) + 1);
        // The player's Enter has ended the last prompt's row. News does that for itself.
        let enter = if prompt.reply { 1 } else { 0 };
        let new_rows = rows(&screen.output);
        let just_drawn = measure(&screen.output);
        self.rows_from_map = just_drawn.or(rows_before.map(|rows| rows + enter + new_rows));

        let is_in_view = self.rows_from_map.is_some_and(|rows| rows <= ROWS_IN_VIEW);
        let is_report = just_drawn.is_none() && new_rows > MAX_ROWS_BESIDE_MAP;
        if is_in_view || is_report || prompt.ask == Ask::Wait {
            return;
        }
        let mut map = Screen::new(screen.format);
        map.show_from(|out| board.show_map(seeker, out));
        if map.output.is_empty() {
            return;
        }
        // Words are easiest to notice next to the prompt, so the map goes first if both fit.
        let map_first = map.output.clone() + screen.output.trim_start_matches('\n');
        if measure(&map_first).is_some_and(|rows| rows <= ROWS_IN_VIEW) {
            screen.output = map_first;
        } else {
            screen.output.insert_str(screen.output.len() - status.output.len(), &map.output);
        }
        self.rows_from_map = measure(&screen.output);
    }
}

fn rows(output: &str) -> usize {
    memchr::memchr_iter(b'\n', output.as_bytes()).count()
}

/// For a player who is at their board in a match, or has finished and is waiting for its end.
fn match_status(hall: &Hall, me: PlayerId) -> Option<MatchStatus> {
    let contest = hall.rooms().room_of(me).running_match()?;
    let is_following = match activity::of(hall, me) {
        Activity::Match => true,
        Activity::Menu => contest.seat(me)?.state() == SeatState::Finished,
        Activity::Solo => false,
    };
    if is_following { contest.status(me, hall.now()) } else { None }
}
