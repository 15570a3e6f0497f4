//! Two hundred players at once, from one address.

use futures::future::join_all;

use crate::support::*;

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn two_hundred_clients_each_play_their_own_games() {
    let server = TestServer::start("").await;
    // With a teacher here, the first few are not told of each other.
    let _teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    let transcripts = transcripts();
    join_all((0..200).map(async |number| {
        let (_, typed, expected) = &transcripts[number % transcripts.len()];
        let mut client = Client::named(server.telnet, "").await;
        let played = client.say(&format!("treasure\n{}", typed.trim_end()), "lobby> ").await;
        assert_eq!(played.replace("\r\n", "\n"), format!("{expected}lobby> "));
        client.ask("json").await;
        client.ask("hurkle").await;
        client.find_hurkle().await;
    }))
    .await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn two_hundred_players_finish_one_race() {
    let server = TestServer::start("").await;
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    let mut players = join_all(
        (0..200).map(async |number| Client::bot(server.telnet, &format!("P{number}")).await),
    )
    .await;
    teacher.ask("start hurkle race 3").await;
    join_all(players.iter_mut().map(async |player| {
        assert_eq!(player.ask("play").await.asks(), "guess");
        for _ in 0..3 {
            player.find_hurkle().await;
        }
    }))
    .await;

    teacher.read_until(|message| message["final"] == true).await;
    let reply = teacher.ask("standings").await;
    let rows = reply.get("standings").unwrap()["rows"].as_array().unwrap();
    assert!(rows.len() == 200 && rows.iter().all(|row| row["points"] == 6));
    let csv = server.run("export --match 1").await.unwrap();
    assert_eq!(csv.lines().count(), 1 + 600);
}
