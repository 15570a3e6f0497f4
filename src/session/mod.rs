//! One connection's state machine: a line in, and output that ends in one prompt out.

mod actions;
mod buttons;
mod call;
mod commands;
mod door;
mod help;
mod pace;
mod reports;

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Notify;

use self::call::{Call, Stop};
use self::pace::Pace;
use crate::hall::{Farewell, Hall, LinkId};
use crate::input::Input;
use crate::message::{Format, Prompt, Refusal};
use crate::name::Name;
use crate::records::{Answer, Query};

/// Only what belongs to the connection. The player and their game are the hall's, and outlive it.
pub struct Session {
    link: LinkId,
    /// A name that is taken, whose rejoin code is being asked for.
    claiming: Option<Name>,
    wrong_tries: u8,
    pace: Pace,
    /// A line has been heard, and its prompt is yet to be sent.
    replying: bool,
    last_ask: &'static str,
}

/// What the connection must do about a line.
pub enum Step {
    /// Ask the store, and then give the same line again, with the answer.
    Fetch(Query),
    /// Wait this long, and then send the output.
    Reply(Duration),
}

pub enum Output {
    Nothing,
    /// A result is on its way to the disk. Read no line until the bell rings.
    Held,
    Text(String),
    /// Send this, and close.
    Last(String, Farewell),
}

impl Session {
    pub fn open(hall: &mut Hall, link: LinkId, browser: bool, bell: Arc<Notify>) -> Self {
        hall.connect(link, Format { browser, ..Format::default() }, bell);
        if hall.outbox(link).closing.is_none() {
            hall.outbox(link).screen.show(&door::Greeting::new());
        }
        let pace = Pace::new(hall.now());
        Self { link, claiming: None, wrong_tries: 0, pace, replying: true, last_ask: "" }
    }

    pub fn hear(&mut self, hall: &mut Hall, input: &Input, answer: Option<Answer>) -> Step {
        let link = self.link;
        if hall.outbox(link).closing.is_some() {
            return Step::Reply(Duration::ZERO);
        }
        // It is paced as a line is, but gets no prompt, and does not hold off the idle limit.
        if matches!(input, Input::Chatter) {
            return Step::Reply(self.charge(hall, 1));
        }
        self.replying = true;
        hall.begin_reply(link);
        let mut call = Call::new(self, hall, answer);
        let outcome = call.take(input);
        let (cost, penalty) = (call.cost, call.penalty);
        let step = match outcome {
            Err(Stop::Needs(query)) => Step::Fetch(query),
            Err(Stop::Refused(refusal)) => self.finish(hall, Some(refusal), cost, penalty),
            Ok(()) => self.finish(hall, None, cost, penalty),
        };
        hall.end_reply();
        step
    }

    fn finish(
        &mut self,
        hall: &mut Hall,
        refusal: Option<Refusal>,
        cost: u32,
        penalty: Duration,
    ) -> Step {
        if let Some(refusal) = refusal {
            hall.outbox(self.link).screen.show(&refusal);
        }
        if self.wrong_tries >= door::MOST_WRONG_TRIES {
            hall.dismiss(self.link, Farewell::WrongTries);
        }
        let delay = self.charge(hall, cost);
        if !delay.is_zero() && self.pace.is_first_slowing() {
            let news =
                "You are sending very fast, so answers will come more slowly. No line is lost.";
            hall.outbox(self.link).screen.notice("slowed", news);
        }
        Step::Reply(delay.max(penalty))
    }

    fn charge(&mut self, hall: &Hall, lines: u32) -> Duration {
        self.pace.charge(lines, hall.config.limits.lines_per_second, hall.now())
    }

    /// Everything that is due to be sent, ending in the prompt.
    pub fn take_output(&mut self, hall: &mut Hall) -> Output {
        let Some(mut screen) = hall.take_output(self.link) else { return Output::Held };
        let reply = std::mem::take(&mut self.replying);
        let Format { json, browser, .. } = screen.format;
        if !reply && screen.output.is_empty() {
            return Output::Nothing;
        }
        // News must not run on from an open prompt. That line is never erased: whatever was
        // typed on it would still be sent.
        if !(reply || json || browser || screen.output.starts_with('\n')) {
            screen.output.insert(0, '\n');
        }
        if let Some(farewell) = hall.outbox(self.link).closing {
            return Output::Last(screen.output, farewell);
        }

        let prompt = Prompt { reply, ..self.prompt(hall) };
        let has_changed = std::mem::replace(&mut self.last_ask, prompt.ask) != prompt.ask;
        if browser {
            screen.picture(&buttons::offer(hall, hall.player_at(self.link), prompt.ask));
        }
        if reply || has_changed || browser || !json {
            screen.show(&prompt);
        }
        Output::Text(screen.output)
    }

    fn prompt(&self, hall: &Hall) -> Prompt {
        match hall.player_at(self.link) {
            Some(id) => hall.prompt(id),
            None => door::prompt(self.claiming.is_some()),
        }
    }

    pub fn close(&self, hall: &mut Hall) {
        hall.disconnect(self.link);
    }
}
