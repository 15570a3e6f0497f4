//! One student's accident is felt by nobody else: in each test a good player goes on playing.

use crate::support::*;

#[tokio::test]
async fn a_client_that_never_reads_is_dropped() {
    let server = TestServer::start(NO_RATE_LIMIT).await;
    let mut good = Client::bot(server.telnet, "Good").await;
    let mut deaf = small_buffered(server.telnet).await;
    deaf.say("Deaf", "lobby> ").await;
    deaf.write(&b"help\n".repeat(2000)).await;
    for _ in 0..50 {
        play_a_game(&mut good).await;
        if good.ask("who").await.get("who").unwrap()["total"] == 1 {
            return;
        }
        jump(31).await;
    }
    panic!("the client that never reads is still connected");
}

#[tokio::test]
async fn a_byte_a_second_makes_a_line_but_does_not_hold_off_the_time_limit() {
    let server = TestServer::start("[limits]\nname_timeout_seconds = 20").await;
    let mut good = Client::bot(server.telnet, "Good").await;
    let mut slow = Client::greeted(server.telnet).await;
    let mut endless = Client::greeted(server.telnet).await;
    for byte in b"Slowly\n" {
        slow.write(&[*byte]).await;
        endless.write(b"a").await;
        play_a_game(&mut good).await;
        jump(1).await;
    }
    slow.read_through(b"Welcome, Slowly!").await;
    jump(13).await;
    assert!(endless.read_to_close().await.contains("No name was given"));
}

#[tokio::test]
async fn floods_of_lines_say_create_and_start_are_all_answered_and_hold_nobody_up() {
    const LINES: usize = 2000;
    for flood in
        ["who\nlook\n", "say hello\nsay again\n", "create\ncreate\n", "start hurkle\nend\n"]
    {
        let server = TestServer::start(NO_RATE_LIMIT).await;
        let mut good = Client::bot(server.telnet, "Good").await;
        let mut flooder = Client::bot(server.telnet, "Loud").await;
        let join = format!(
            "join {}",
            flooder.ask("create").await.get("room").unwrap()["code"].as_str().unwrap()
        );
        good.ask(&join).await;
        let mut deaf = small_buffered(server.telnet).await;
        deaf.write(format!("Deaf\n{join}\n").as_bytes()).await;

        flooder.write(flood.repeat(LINES / 2).as_bytes()).await;
        let answered = async {
            for _ in 0..LINES {
                flooder.read_until(|message| message["reply"] == true).await;
            }
        };
        tokio::join!(answered, play_a_game(&mut good));
    }
}

#[tokio::test]
async fn a_flood_past_the_limit_waits_while_others_play() {
    let server = TestServer::start("[limits]\nlines_per_second = 1").await;
    let mut good = Client::bot(server.telnet, "Good").await;
    let mut flooder = Client::named(server.telnet, "Loud").await;
    flooder.write(&[&[b'\n'; 520][..], b"who\n"].concat()).await;
    // The burst is used up before the clock is moved, or moving it would earn more.
    for _ in 0..490 {
        flooder.read_through(b"lobby> ").await;
    }
    play_a_game(&mut good).await;
    for _ in 0..40 {
        good.ask("").await;
        jump(1).await;
    }
    let output = String::from_utf8(flooder.read_through(b"2 players").await).unwrap();
    assert_eq!(output.matches("lobby> ").count(), 30);
    assert_eq!(output.matches("very fast").count(), 1);
}

#[tokio::test]
async fn connections_that_reset_in_a_loop_leave_nothing_behind() {
    let server = TestServer::start("[limits]\nconnections = 40").await;
    let mut good = Client::bot(server.telnet, "Good").await;
    let resets = async {
        for round in 0..600 {
            let mut client = if round % 2 == 0 {
                Client::open(server.telnet).await
            } else {
                Client::named(server.telnet, "").await
            };
            client.write(b"help\n").await;
            client.stream.set_zero_linger().unwrap();
        }
    };
    tokio::join!(resets, play_a_game(&mut good));
    until(async || (good.ask("who").await.get("who").unwrap()["total"] == 1).then_some(())).await;
}

#[tokio::test]
async fn a_database_that_cannot_be_written_is_retried_while_play_goes_on() {
    let server = TestServer::start(ONE_CELL).await;
    let mut ada = Client::bot(server.telnet, "Ada").await;
    let mut good = Client::bot(server.telnet, "Good").await;
    let intruder = rusqlite::Connection::open(&server.database).unwrap();
    intruder.execute_batch("BEGIN IMMEDIATE").unwrap();

    ada.ask("hurkle").await;
    ada.write(b"0 0\n").await;
    until(async || get(server.web, "/health").await.starts_with("HTTP/1.1 503").then_some(()))
        .await;
    assert_eq!(good.ask("treasure quick").await.asks(), "move");
    assert!(good.ask("1").await.get("dig").is_some());
    Client::bot(server.telnet, "Newcomer").await;
    jump(2).await;
    assert_eq!(
        ada.read_until(|message| message["reply"] == true).await.get("result").unwrap()["saved"],
        false
    );

    intruder.execute_batch("ROLLBACK").unwrap();
    ada.read_until(|message| message["event"] == "saved").await;
    assert_eq!(ada.ask("history").await.get("history").unwrap()["games"][0]["points"], 2);
    assert!(get(server.web, "/health").await.starts_with("HTTP/1.1 200"));
}

#[tokio::test]
async fn stopping_puts_results_that_could_not_be_saved_in_another_file() {
    let server = TestServer::start("").await;
    let mut ada = Client::named(server.telnet, "Ada").await;
    ada.say("hurkle", "column): ").await;
    let intruder = rusqlite::Connection::open(&server.database).unwrap();
    intruder.execute_batch("BEGIN IMMEDIATE").unwrap();
    let result = ada.say("menu", "lobby> ").await;
    let (stopped, last_words) = tokio::join!(server.server.stop(), ada.read_to_close());
    let rescued = server.database.with_extension("rescued.db");
    let complaint = stopped.unwrap_err().to_string();
    assert!(complaint.contains(&format!("Everything is in {}", rescued.display())), "{complaint}");
    let rescued = rusqlite::Connection::open(rescued).unwrap();
    assert_eq!(rescued.query_row("SELECT count(*) FROM results", [], |row| row.get(0)), Ok(1));
    assert!(
        result.contains("not saved yet") && last_words.contains("shutting down"),
        "{last_words}"
    );
}

#[tokio::test]
async fn silent_connections_give_way_to_newcomers_and_the_teacher_is_told() {
    for limit in ["connections", "connections_per_address"] {
        let server = TestServer::start(&format!("[limits]\n{limit} = 4")).await;
        let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
        let mut ada = Client::bot(server.telnet, "Ada").await;
        let mut oldest = Client::greeted(server.telnet).await;
        let mut other = Client::greeted(server.telnet).await;
        jump(5).await;

        let _bob = Client::named(server.telnet, "Bob").await;
        assert!(oldest.read_to_close().await.contains("No name was given"));
        let news = teacher.read_until(|message| message["event"] == "loop").await;
        assert!(news.get("notice").unwrap().to_string().contains("from 127.0.0.1"));
        other.say("Cy", "lobby> ").await;
        play_a_game(&mut ada).await;

        jump(5).await;
        let refusal = Client::open(server.telnet).await.read_to_close().await;
        assert!(refusal.contains("this server is full"), "{refusal}");
    }
}

#[tokio::test]
async fn a_guesser_leaves_few_lines_in_the_log_and_a_player_beside_them_is_still_logged() {
    let folder = tempfile::TempDir::new().unwrap();
    let server = Process::start(folder.path(), "");
    let _ada = Client::named(server.telnet, "Ada").await;
    let guess = async || {
        let mut guesser = Client::greeted(server.telnet).await;
        guesser.write(b"Ada\nCD25-CD25-CD25\nquit\n").await;
        assert!(guesser.read_to_close().await.contains("not the rejoin code"));
    };
    for _ in 0..3 {
        futures::future::join_all((0..40).map(|_| guess())).await;
    }
    Client::named(server.telnet, "Bob").await.write(b"quit\n").await;
    let log = || std::fs::read_to_string(folder.path().join("log")).unwrap();
    let is_bobs_end = |line: &str| line.contains("Bob") && line.contains("disconnected");
    until(async || log().lines().any(is_bobs_end).then_some(())).await;
    let lines = [": connected", ": disconnected", "wrong try"].map(|it| log().matches(it).count());
    assert_eq!(lines, [41, 31, 20], "{}", log());
}

#[tokio::test]
async fn a_student_has_a_minute_to_type_their_code_before_they_give_way() {
    let server = TestServer::start("[limits]\nconnections_per_address = 3").await;
    let _ada = Client::named(server.telnet, "Ada").await;
    let mut typing = Client::greeted(server.telnet).await;
    typing.say("Ada", "Rejoin code: ").await;
    let mut silent = Client::greeted(server.telnet).await;
    jump(5).await;
    let _bob = Client::named(server.telnet, "Bob").await;
    assert!(silent.read_to_close().await.contains("No name was given"));
    typing.say("", "Your name: ").await;
    typing.say("Ada", "Rejoin code: ").await;

    jump(55).await;
    let _cy = Client::named(server.telnet, "Cy").await;
    assert!(typing.read_to_close().await.contains("No name was given"));
}
