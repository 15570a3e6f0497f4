//! Telling a line that was pasted from one that was typed at its prompt.
//!
//! A plain terminal echoes a whole paste at once. So no Enter follows the later prompts, and a
//! reply would begin on its prompt's line.

use std::time::Duration;

use tokio::time::Instant;

use crate::protocol::Output;

/// A person takes at least this long between two pastes.
const PAUSE: Duration = Duration::from_millis(500);
/// Netcat holds back all but the first line of a paste until that one is answered. The rest has
/// come by this time, and nobody types a line so soon.
const BURST: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Pace {
    last_line: Option<Instant>,
    /// When the latest line came that followed a pause.
    burst_began: Option<Instant>,
    /// More input had come before the last prompt was sent.
    was_ahead: bool,
}

impl Pace {
    /// Call it for all output. It starts the reply to a pasted line on a line of its own, and says
    /// whether this is the text that answers a line which was typed at its prompt.
    pub fn mend(&mut self, output: &mut Output, has_more_input: impl FnOnce() -> bool) -> bool {
        if !output.is_reply || !output.is_for_terminal {
            return false;
        }
        // The first line may have been read before the greeting, and may be `json`.
        let is_greeting = self.last_line.is_none();
        let has_more_input = has_more_input();
        let was_pasted = self.note_reply(Instant::now(), has_more_input);
        if was_pasted && !output.is_verbatim {
            output.break_line();
        }
        !is_greeting && !was_pasted && !has_more_input && output.close.is_none()
    }

    /// Says whether the reply's line was pasted.
    fn note_reply(&mut self, now: Instant, has_more_input: bool) -> bool {
        let is_in_burst = self.burst_began.is_some_and(|began| now - began < BURST);
        let was_waiting = std::mem::replace(&mut self.was_ahead, has_more_input);
        let is_late = self.last_line.replace(now).is_some_and(|last| now - last >= PAUSE);
        if is_late && !was_waiting {
            self.burst_began = Some(now);
        }
        was_waiting || is_in_burst
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::CloseReason;

    /// For replies at these times, in milliseconds, with or without more input waiting.
    fn pasted(replies: &[(u64, bool)]) -> Vec<bool> {
        let start = Instant::now();
        let mut pace = Pace::default();
        let at = |millis: u64| start + Duration::from_millis(millis);
        replies.iter().map(|&(millis, more)| pace.note_reply(at(millis), more)).collect()
    }

    #[test]
    fn the_goodbye_in_a_pipe_has_a_line_of_its_own() {
        let mut pace = Pace { was_ahead: true, ..Pace::default() };
        let close = Some(CloseReason::Quit);
        let goodbye = Output::from("Goodbye!\n".to_owned());
        let mut output = Output { is_reply: true, is_for_terminal: true, close, ..goodbye };
        pace.mend(&mut output, || false);
        assert_eq!(output.lines, "\nGoodbye!\n");
    }

    #[test]
    fn only_the_later_lines_of_a_paste_or_a_pipe_count() {
        assert_eq!(pasted(&[(0, false), (900, false), (1800, false)]), [false; 3], "typed");
        assert_eq!(pasted(&[(0, false), (1, false), (2, false)]), [false; 3], "a script");
        assert_eq!(pasted(&[(0, false), (900, false), (905, false)]), [false, false, true]);
        assert_eq!(pasted(&[(0, false), (1, true), (2, false)]), [false, false, true]);
    }
}
