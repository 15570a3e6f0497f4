//! How long a move takes through the play page's socket.

use std::time::Duration;

use futures::{SinkExt, StreamExt};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::tungstenite::Message;

use crate::crowd::Bot;
use crate::figures::{median, percentile};
use crate::process::Process;

const SECOND: Duration = Duration::from_secs(1);
const LINES: [&str; 8] = ["", "play", "4 4", "1 6", "6 1", "2 2", "7 7", "4 4"];

/// Everyone is in one race, and sends a line a second.
pub fn run() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    for pages in [200, 2000] {
        let server = Process::hurklehall();
        // A match needs somebody in the lobby.
        let _student = Bot::arrive(server.telnet, &["Ada"]);
        server.tell_as_teacher("start hurkle race 50 30m");
        let cpu = server.cpu();
        let times = runtime.block_on(async {
            let start = Instant::now() + SECOND;
            let mut playing = JoinSet::new();
            for index in 0..pages {
                playing
                    .spawn(play(format!("ws://{}/ws", server.web), start + SECOND * index / pages));
            }
            playing.join_all().await.concat()
        });
        println!(
            "  {pages} pages, ms for a move: median {:.2}, 99th percentile {:.2}; {:.0} us of CPU \
             for each line",
            median(&times),
            percentile(&times, 99),
            (server.cpu() - cpu).as_secs_f64() * 1e6 / f64::from(pages * LINES.len() as u32),
        );
    }
}

/// Gives the milliseconds that each move took.
async fn play(url: String, mut due: Instant) -> Vec<f64> {
    let (mut socket, _) = tokio_tungstenite::connect_async(url).await.unwrap();
    socket.next().await.unwrap().unwrap();
    let mut times = Vec::new();
    for line in LINES {
        sleep_until(due).await;
        due += SECOND;
        let sent = Instant::now();
        socket.send(Message::text(line)).await.unwrap();
        loop {
            let frame = socket.next().await.unwrap().unwrap().into_text().unwrap();
            assert!(!frame.contains(r#""type":"error""#), "{line}: {frame}");
            if frame.contains(r#""reply":true"#) {
                break;
            }
        }
        times.push(sent.elapsed().as_secs_f64() * 1e3);
    }
    // The first two lines sign in and enter the match.
    times.split_off(2)
}
