//! Many connections on one thread, each with at most one line in flight.

use std::io::{ErrorKind, Read, Write};
use std::net::SocketAddr;
use std::time::Duration;

use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};

const TIMEOUT: Duration = Duration::from_secs(30);

pub struct Crowd {
    poll: Poll,
    members: Vec<Member>,
}

struct Member {
    stream: TcpStream,
    /// The reply so far, or else the last one and any news since.
    text: String,
    is_waiting: bool,
}

impl Member {
    fn send(&mut self, line: Option<String>) -> bool {
        self.is_waiting = line.is_some();
        if let Some(line) = line {
            self.text.clear();
            self.stream.write_all((line + "\r\n").as_bytes()).unwrap();
        }
        self.is_waiting
    }

    fn is_prompted(&self) -> bool {
        self.text.ends_with(": ") || self.text.ends_with("> ")
    }
}

impl Crowd {
    /// Connects everyone at once, and returns when all have been greeted.
    pub fn arrive(address: SocketAddr, size: usize) -> Self {
        let poll = Poll::new().unwrap();
        let members = (0..size).map(|index| {
            let mut stream = TcpStream::connect(address).unwrap();
            stream.set_nodelay(true).unwrap();
            poll.registry().register(&mut stream, Token(index), Interest::READABLE).unwrap();
            Member { stream, text: String::new(), is_waiting: false }
        });
        let mut crowd = Self { members: members.collect(), poll };
        crowd.all_read("");
        crowd
    }

    /// Waits until everyone has been sent this, and a prompt.
    pub fn all_read(&mut self, news: &str) {
        let has_read = |member: &Member| member.is_prompted() && member.text.contains(news);
        self.members.iter_mut().for_each(|member| member.is_waiting = !has_read(member));
        self.wait(|_, member| member.is_waiting = !has_read(member));
    }

    pub fn all_say(&mut self, line: &str) {
        self.play(|_, reply| reply.is_empty().then(|| line.to_owned()));
    }

    /// Sends lines from a crowd of one, and returns all that comes back, up to this ending.
    pub fn reply_to(&mut self, lines: &str, ending: &str) -> &str {
        self.members[0].send(Some(lines.to_owned()));
        self.wait(|_, member| member.is_waiting = !member.text.ends_with(ending));
        self.latest()
    }

    /// The first member's last reply, and any news since.
    pub fn latest(&self) -> &str {
        &self.members[0].text
    }

    /// Gives `next` each member's replies, starting with an empty one, until it has no more lines
    /// for anyone. Returns the number of round trips.
    pub fn play(&mut self, mut next: impl FnMut(usize, &str) -> Option<String>) -> usize {
        let members = self.members.iter_mut().enumerate();
        let mut trips: usize =
            members.map(|(index, member)| usize::from(member.send(next(index, "")))).sum();
        self.wait(|index, member| trips += usize::from(member.send(next(index, &member.text))));
        trips
    }

    /// Reads, and calls `prompted` at each prompt of a waiting member, until none is waiting.
    fn wait(&mut self, mut prompted: impl FnMut(usize, &mut Member)) {
        let (mut events, mut buffer) = (Events::with_capacity(256), vec![0; 1 << 16]);
        let mut waiting = self.members.iter().filter(|member| member.is_waiting).count();
        while waiting > 0 {
            match self.poll.poll(&mut events, Some(TIMEOUT)) {
                Ok(()) => assert!(!events.is_empty(), "{waiting} were never answered"),
                Err(error) => assert_eq!(error.kind(), ErrorKind::Interrupted),
            }
            for index in events.iter().map(|event| event.token().0) {
                let member = &mut self.members[index];
                let read = match member.stream.read(&mut buffer) {
                    Err(error) if error.kind() == ErrorKind::WouldBlock => continue,
                    read => read.unwrap(),
                };
                assert!(read > 0, "a connection was closed: {}", member.text);
                member.text += str::from_utf8(&buffer[..read]).unwrap();
                if member.is_waiting && member.is_prompted() {
                    prompted(index, member);
                    waiting -= usize::from(!member.is_waiting);
                }
            }
        }
    }
}
