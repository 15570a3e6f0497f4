//! One connection's dialogue: a line goes in, and output that ends in one prompt comes out.

mod asking;
mod checks;
mod commands;
mod completion;
mod context;
mod dispatch;
mod login;
mod panel;
mod rate_limit;
mod state;

use std::net::SocketAddr;
use std::task::{Poll, Waker, ready};
use std::time::Duration;

use self::asking::{Answers, Asking};
use self::context::{Charges, CommandContext, Interrupt};
use self::panel::Scrolling;
use self::rate_limit::RateLimit;
use self::state::{SignInAs, State, Transition};
use crate::hall::people::presence;
use crate::hall::{Hall, activity, teach_page, views};
use crate::ids::ConnectionId;
use crate::input::Input;
use crate::protocol::{
    Ask, Client, CloseReason, Completion, Event, Format, Output, Prompt, Screen,
};
use crate::records::{Answer, Query};
use crate::text::Style;

/// Wrong codes and keys are counted for each connection. A lock-out by name or address could be
/// aimed at a classmate.
const MAX_WRONG_TRIES: u8 = 5;
/// The connection keeps its place during this wait, even if its client has gone. So reconnecting
/// makes guessing no faster.
pub const WRONG_TRY_DELAY: Duration = Duration::from_secs(1);
/// A broadcast counts as this many lines, and one more for each player that it reaches.
const BROADCAST_LINES: u32 = 20;

/// What belongs to one connection. The player and their game are the hall's, and outlive it.
///
/// After [`Session::open`], call [`Session::poll_output`] and send what it gives. Then call
/// [`Session::handle_input`] for a line, or do nothing until `waker` is woken, and poll again.
/// Always finish with [`Session::close`].
pub struct Session {
    connection: ConnectionId,
    is_private: bool,
    state: State,
    answers: Answers,
    wrong_tries: u8,
    rate_limit: RateLimit,
    /// A line has been handled, and its prompt is yet to be sent.
    owes_reply: bool,
    last_ask: Option<Ask>,
    /// The fingerprint of what a browser was last told to draw.
    last_page: Option<u64>,
    scrolling: Scrolling,
    /// The terminal has changed, or has asked for a line to be completed, and awaits output.
    owes_redraw: bool,
    completed: Option<Box<Completion>>,
}

/// Who is at the other end of a connection.
#[derive(Clone, Copy)]
pub struct Peer {
    pub address: SocketAddr,
    pub client: Client,
    /// Nobody on the network can read the connection: it is encrypted, or from this machine.
    pub is_private: bool,
}

/// What the connection must do about a line.
pub enum Step {
    /// Ask the store, and then give the same line again, with the answer.
    Fetch(Box<Query>),
    /// Wait this long, and then send the output.
    Reply {
        delay: Duration,
        /// The time that the line took counts against the connection's share of the server.
        is_metered: bool,
    },
}

impl Session {
    /// Registers a connection with the hall, and greets it. `waker` is woken when it has news.
    pub fn open(hall: &mut Hall, connection: ConnectionId, peer: Peer, waker: Waker) -> Self {
        let Peer { address, client, is_private } = peer;
        let fallback = hall.config().display;
        let format = Format { client, style: Style::Live, fallback, ..Format::default() };
        presence::connect(hall, connection, address.ip(), format, waker);
        let mut session = Self {
            connection,
            is_private,
            state: State::AwaitingName(SignInAs::Player),
            answers: Answers::default(),
            wrong_tries: 0,
            rate_limit: RateLimit::new(hall.now().uptime),
            owes_reply: true,
            last_ask: None,
            last_page: None,
            scrolling: Scrolling::default(),
            owes_redraw: false,
            completed: None,
        };
        if hall.connections().close_reason(connection).is_some() {
            return session;
        }
        let mut charges = Charges::default();
        match client {
            Client::Telnet | Client::PlayPage => {
                login::greet(&mut session.context(hall, &mut charges))
            }
            Client::TeachersPage => session.context(hall, &mut charges).become_teacher(),
            Client::Ssh => session.owes_reply = false,
        }
        session
    }

    /// Acts on one input. `answer` is the store's, when a line comes back after [`Step::Fetch`].
    pub fn handle_input(&mut self, hall: &mut Hall, input: &Input, answer: Option<Answer>) -> Step {
        self.follow_hall(hall);
        if let State::Closing(_) = self.state {
            return Step::Reply { delay: Duration::ZERO, is_metered: false };
        }
        // These count toward the rate limit, but get no reply, and do not reset the idle timeout.
        if let Input::Heartbeat | Input::Window(_) | Input::Complete(_) = input {
            self.serve_terminal(hall, input);
            let is_metered = matches!(input, Input::Complete(_));
            return Step::Reply { delay: self.charge(hall, 1), is_metered };
        }
        self.owes_reply = true;
        presence::begin_reply(hall, self.connection);
        let mut answers = std::mem::take(&mut self.answers);
        answers.receive(answer, hall.players().last_unloaded());
        let mut charges = Charges::default();
        match dispatch::input(Asking::new(self.context(hall, &mut charges), &answers), input) {
            Ok(()) => {}
            Err(Interrupt::Refused(refusal)) => {
                hall.connections_mut().screen(self.connection).show(&refusal);
            }
            Err(Interrupt::Needs(query)) => {
                hall.connections_mut().end_reply();
                answers.expect(query.clone(), hall.journal().written());
                self.answers = answers;
                return Step::Fetch(Box::new(query));
            }
        }
        let Charges { is_broadcast, was_wrong_try, has_tried_key, is_metered, patience } = charges;
        let lines = if is_broadcast { BROADCAST_LINES + hall.connections().reached() } else { 1 };
        let delay = self.apply_limits(hall, lines, was_wrong_try);
        presence::end_reply(hall, self.connection, patience);
        let least = if was_wrong_try || has_tried_key { WRONG_TRY_DELAY } else { Duration::ZERO };
        Step::Reply { delay: delay.max(least), is_metered }
    }

    /// Everything that is due to be sent, ending in the prompt. While it waits for the disk, read
    /// no line, and poll again when `waker` is woken.
    pub fn poll_output(&mut self, hall: &mut Hall) -> Poll<Option<Output>> {
        let screen = ready!(presence::take_output(hall, self.connection));
        Poll::Ready(self.finish(hall, screen))
    }

    /// Adds the panel and the prompt, unless there is nothing to send.
    fn finish(&mut self, hall: &Hall, mut screen: Screen) -> Option<Output> {
        let format = screen.format;
        let is_reply = std::mem::take(&mut self.owes_reply);
        let is_redraw = std::mem::take(&mut self.owes_redraw) || format.is_live();
        let has_new_board = format.is_for_terminal() && screen.has_new_board();
        let has_news = is_reply || is_redraw || has_new_board || !screen.output.is_empty();
        let has_new_page = format.client.is_page() && self.add_page(hall, &mut screen);
        if !has_news && !has_new_page {
            return None;
        }
        self.follow_hall(hall);
        let mut output = Output {
            is_reply,
            is_for_terminal: format.is_for_terminal(),
            completed: self.completed.take().map(|completion| *completion),
            close: hall.connections().close_reason(self.connection),
            ..Output::default()
        };
        output.panel.is_live = format.is_live();
        if let Some(prompt) = self.prompt(hall) {
            let prompt = Prompt { reply: is_reply, ..prompt };
            let last_ask = self.last_ask.replace(prompt.ask);
            if let Some(me) = self.state.player().filter(|_| format.is_for_terminal()) {
                output.panel = self.scrolling.panel(hall, me, &prompt, &screen);
            }
            if is_reply || last_ask != Some(prompt.ask) || !format.is_bot() {
                output.prompt = format.render(&prompt);
            }
            output.ask = Some(prompt.ask);
            output.is_verbatim = [Some(prompt.ask), last_ask]
                .into_iter()
                .any(|ask| matches!(ask, Some(Ask::Setup(_) | Ask::Move)));
        }
        output.lines = screen.output;
        // News must not run on from a plain terminal's prompt. That line is never erased, because
        // whatever was typed on it would still be sent.
        if format.is_for_terminal() && format.window.is_none() && !is_reply {
            output.break_line();
        }
        Some(output)
    }

    /// The open question, unless the connection is closing.
    fn prompt(&self, hall: &Hall) -> Option<Prompt> {
        Some(match self.state {
            State::Closing(_) => return None,
            State::AwaitingName(_) => login::name_prompt(),
            State::AwaitingCode(..) => login::code_prompt(),
            State::AwaitingKey(_) => login::key_prompt(),
            State::Menu(me) | State::Solo(me) | State::Match(me) => activity::prompt(hall, me),
        })
    }

    /// Acts on an input that comes from the terminal itself, and is no line.
    fn serve_terminal(&mut self, hall: &mut Hall, input: &Input) {
        match input {
            Input::Window(window) => {
                hall.connections_mut().set_window(self.connection, *window);
                self.owes_redraw = true;
            }
            Input::Complete(line) => {
                let format = hall.connections_mut().screen(self.connection).format;
                self.completed =
                    Some(Box::new(completion::complete(hall, self.state.player(), line, format)));
                self.owes_redraw = true;
            }
            _ => {}
        }
    }

    /// Whether the next line is a rejoin code, or the teacher's key.
    pub fn awaits_secret(&self) -> bool {
        matches!(self.state, State::AwaitingCode(..) | State::AwaitingKey(_))
    }

    /// Whether someone is signed in on the connection.
    pub fn has_player(&self, hall: &Hall) -> bool {
        hall.connections().player_at(self.connection).is_some()
    }

    /// Takes the connection out of the hall.
    pub fn close(&self, hall: &mut Hall) {
        presence::disconnect(hall, self.connection);
    }

    fn context<'a>(
        &'a mut self,
        hall: &'a mut Hall,
        charges: &'a mut Charges,
    ) -> CommandContext<'a> {
        let Self { connection, is_private, state, .. } = self;
        CommandContext::new(hall, *connection, *is_private, state, charges, commands::is_reserved)
    }

    /// Adds the state that a browser draws its player's page from, and says whether it has changed.
    fn add_page(&mut self, hall: &Hall, screen: &mut Screen) -> bool {
        let Some(me) = hall.connections().player_at(self.connection) else { return false };
        if screen.format.client == Client::TeachersPage {
            screen.send_data(&teach_page::switches(hall));
        }
        let start = screen.output.len();
        screen.send_data(&views::page(hall, me));
        let fingerprint = views::fingerprint(&screen.output[start..]);
        self.last_page.replace(fingerprint) != Some(fingerprint)
    }

    /// Catches up with what has happened in the hall, whether or not this connection caused it.
    fn follow_hall(&mut self, hall: &Hall) {
        let connections = hall.connections();
        let transition = match connections.close_reason(self.connection) {
            Some(reason) => Transition::Closed(reason),
            None => match connections.player_at(self.connection) {
                Some(me) => Transition::Playing(me, activity::of(hall, me)),
                None => return,
            },
        };
        self.state = self.state.after(transition);
    }

    /// Counts a line against the connection's limits, and gives the wait that it has earned.
    fn apply_limits(&mut self, hall: &mut Hall, lines: u32, was_wrong_try: bool) -> Duration {
        if was_wrong_try {
            self.wrong_tries += 1;
        }
        if self.wrong_tries >= MAX_WRONG_TRIES {
            presence::close(hall, self.connection, CloseReason::WrongTries);
        }
        let delay = self.charge(hall, lines);
        if !delay.is_zero() && self.rate_limit.is_first_delay() {
            let news =
                "You are sending very fast, so answers will come more slowly. No line is lost.";
            hall.connections_mut().screen(self.connection).notice(Event::Slowed, news);
        }
        delay
    }

    fn charge(&mut self, hall: &Hall, lines: u32) -> Duration {
        self.rate_limit.charge(lines, hall.config().limits.lines_per_second, hall.now().uptime)
    }
}
