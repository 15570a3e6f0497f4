//! Clients: a crowd on one thread, each with at most one line in flight, and a lone one for JSON.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};

use crate::figures::milliseconds_since;

const TIMEOUT: Duration = Duration::from_secs(30);

pub struct Crowd {
    poll: Poll,
    events: Events,
    buffer: Vec<u8>,
    members: Vec<Member>,
}

struct Member {
    stream: TcpStream,
    /// The reply so far, or else the last one and any news since.
    text: String,
    /// When the line that is still unanswered was sent.
    waiting_since: Option<Instant>,
}

impl Member {
    fn send(&mut self, line: &str) {
        self.text.clear();
        self.waiting_since = Some(Instant::now());
        self.stream.write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    fn is_prompted(&self) -> bool {
        self.text.ends_with(": ") || self.text.ends_with("> ")
    }
}

impl Crowd {
    /// Connects everyone at once, and returns when all have been greeted.
    pub fn arrive(address: SocketAddr, size: usize) -> Self {
        let poll = Poll::new().unwrap();
        let mut members = Vec::new();
        for index in 0..size {
            let mut stream = TcpStream::connect(address).unwrap();
            stream.set_nodelay(true).unwrap();
            poll.registry().register(&mut stream, Token(index), Interest::READABLE).unwrap();
            members.push(Member { stream, text: String::new(), waiting_since: None });
        }
        let mut crowd =
            Self { poll, events: Events::with_capacity(256), buffer: vec![0; 1 << 16], members };
        crowd.all_read("");
        crowd
    }

    /// Waits until everyone has been sent this, and a prompt.
    pub fn all_read(&mut self, news: &str) {
        for index in 0..self.members.len() {
            while !(self.members[index].is_prompted() && self.members[index].text.contains(news)) {
                self.read_or_fail();
            }
        }
    }

    pub fn all_say(&mut self, line: &str) {
        self.play(|_, reply| reply.is_empty().then(|| line.to_owned()));
    }

    /// Everyone sends each line, and waits until all have its reply.
    pub fn all_say_each(&mut self, lines: &[&str]) {
        for line in lines {
            self.all_say(line);
        }
    }

    /// Sends lines from a crowd of one, and returns all that comes back, up to this ending.
    pub fn reply_to(&mut self, lines: &str, ending: &str) -> &str {
        self.members[0].send(lines);
        while !self.latest().ends_with(ending) {
            self.read_or_fail();
        }
        self.members[0].waiting_since = None;
        self.latest()
    }

    /// The first member's last reply, and any news since.
    pub fn latest(&self) -> &str {
        &self.members[0].text
    }

    /// Gives `next` each member's replies, starting with an empty one, until it has no more lines
    /// for anyone. Returns the number of round trips.
    pub fn play(&mut self, mut next: impl FnMut(usize, &str) -> Option<String>) -> usize {
        let mut sent = 0;
        for (index, member) in self.members.iter_mut().enumerate() {
            if let Some(line) = next(index, "") {
                member.send(&line);
                sent += 1;
            }
        }
        let mut answered = 0;
        while answered < sent {
            for index in self.read_or_fail() {
                let member = &mut self.members[index];
                if !member.is_prompted() || member.waiting_since.take().is_none() {
                    continue;
                }
                answered += 1;
                if let Some(line) = next(index, &member.text) {
                    member.send(&line);
                    sent += 1;
                }
            }
        }
        answered
    }

    /// Each member sends one line in each round, at a moment of its own, and `next` is given its
    /// last reply. Returns how many milliseconds each reply took.
    pub fn take_turns(
        &mut self,
        round: Duration,
        rounds: usize,
        mut next: impl FnMut(usize, &str) -> &'static str,
    ) -> Vec<f64> {
        let size = self.members.len();
        let began = Instant::now();
        let mut times = Vec::new();
        for turn in 0..size * rounds {
            let index = turn % size;
            let due = began + round.mul_f64(turn as f64 / size as f64);
            // Replies are read before every turn, so that none is timed late.
            loop {
                let ready = self.read(due.saturating_duration_since(Instant::now()));
                self.time_replies(ready, &mut times);
                if Instant::now() >= due {
                    break;
                }
            }
            while self.members[index].waiting_since.is_some() {
                let ready = self.read_or_fail();
                self.time_replies(ready, &mut times);
            }
            let member = &mut self.members[index];
            let line = next(index, &member.text);
            member.send(line);
        }
        while times.len() < size * rounds {
            let ready = self.read_or_fail();
            self.time_replies(ready, &mut times);
        }
        times
    }

    fn time_replies(&mut self, ready: Vec<usize>, times: &mut Vec<f64>) {
        for index in ready {
            let member = &mut self.members[index];
            if member.is_prompted()
                && let Some(sent) = member.waiting_since.take()
            {
                times.push(milliseconds_since(sent));
            }
        }
    }

    /// As `read`, when something is owed.
    fn read_or_fail(&mut self) -> Vec<usize> {
        let began = Instant::now();
        let ready = self.read(TIMEOUT);
        assert!(
            began.elapsed() < TIMEOUT,
            "no answer came. The first member has: {}",
            self.latest()
        );
        ready
    }

    /// Waits up to `timeout` for anything to arrive, and returns the members who were sent some.
    fn read(&mut self, timeout: Duration) -> Vec<usize> {
        if let Err(error) = self.poll.poll(&mut self.events, Some(timeout)) {
            assert_eq!(error.kind(), ErrorKind::Interrupted);
        }
        let mut ready = Vec::new();
        for event in &self.events {
            let Token(index) = event.token();
            let member = &mut self.members[index];
            let read = match member.stream.read(&mut self.buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => continue,
                read => read.unwrap(),
            };
            assert!(read > 0, "a connection was closed: {}", member.text);
            member.text += str::from_utf8(&self.buffer[..read]).unwrap();
            ready.push(index);
        }
        ready
    }
}

/// One connection in JSON mode, where a reply cannot be mistaken for news.
pub struct Bot(BufReader<std::net::TcpStream>);

impl Bot {
    pub fn arrive(address: SocketAddr, lines: &[&str]) -> Self {
        let stream = std::net::TcpStream::connect(address).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(2 * TIMEOUT)).unwrap();
        let mut bot = Self(BufReader::new(stream));
        bot.ask("json");
        for line in lines {
            bot.ask(line);
        }
        bot
    }

    /// Gives the reply, with any news that came before it. The line must not be refused.
    pub fn ask(&mut self, line: &str) -> String {
        self.0.get_mut().write_all(format!("{line}\n").as_bytes()).unwrap();
        let reply = self.read_through(r#""reply":true"#);
        assert!(!reply.contains(r#""type":"error""#), "{line}: {reply}");
        reply
    }

    /// Reads as far as the message that holds this text.
    pub fn read_through(&mut self, text: &str) -> String {
        let mut messages = String::new();
        loop {
            let start = messages.len();
            assert!(self.0.read_line(&mut messages).unwrap() > 0, "closed after: {messages}");
            if messages[start..].contains(text) {
                return messages;
            }
        }
    }
}
