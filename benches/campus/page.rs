//! The requests that the teacher's page makes.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use crate::process::{KEY, Process};

/// Only the start of a reply is kept.
const KEPT_BYTES: u64 = 4096;

pub struct Page {
    address: String,
    pub token: String,
}

impl Page {
    pub fn sign_in(server: &Process) -> Self {
        let mut page = Self { address: server.web.clone(), token: String::new() };
        let reply: serde_json::Value = serde_json::from_str(&page.post("sign-in", KEY).0).unwrap();
        page.token = reply["token"].as_str().unwrap().to_owned();
        page
    }

    /// Gives the start of the reply's body, and its whole length. The request must succeed.
    pub fn post(&self, route: &str, body: impl AsRef<[u8]>) -> (String, u64) {
        let body = body.as_ref();
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let headers = format!("X-Sign-In: {}\r\nContent-Length: {}", self.token, body.len());
        let request = format!("POST /teach/{route} HTTP/1.0\r\n{headers}\r\n\r\n");
        stream.write_all(&[request.as_bytes(), body].concat()).unwrap();

        let mut reply = BufReader::with_capacity(1 << 16, stream);
        let lines = reply.by_ref().lines().map(Result::unwrap);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        let mut start = Vec::new();
        let kept = reply.by_ref().take(KEPT_BYTES).read_to_end(&mut start).unwrap();
        let rest = io::copy(&mut reply, &mut io::sink()).unwrap();
        let start = String::from_utf8_lossy(&start).into_owned();
        assert!(head[0].contains("200 OK"), "{route}: {}: {start}", head[0]);
        (start, kept as u64 + rest)
    }
}
