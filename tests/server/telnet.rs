//! Inputs that have broken other servers. These assert on bytes, since a terminal hides some.

use tokio::io::AsyncWriteExt;

use crate::support::*;

/// Sends packets at the name prompt, and checks which name they made.
/// A client that seems to be telnet is asked for its terminal's type and size.
const QUESTIONS: &[u8] = b"\xff\xfd\x18\xff\xfd\x1f\r      \r";

async fn expect_name(packets: &[&[u8]], name: &str) {
    let server = TestServer::start("").await;
    let mut client = Client::greeted(server.telnet).await;
    for packet in packets {
        client.write(packet).await;
        tokio::task::yield_now().await;
    }
    let reply = client.read_through(b"lobby> ").await;
    let reply = reply.strip_prefix(QUESTIONS).unwrap_or(&reply);
    assert!(reply.starts_with(format!("Welcome, {name}! ").as_bytes()), "{}", reply.escape_ascii());
    // Had the line's end been taken for two, an extra prompt would come first.
    assert!(client.say("who", "lobby> ").await.starts_with("1 player"));
}

#[tokio::test]
async fn every_line_end_ends_one_line_at_once() {
    expect_name(&[b"a\r\0"], "a").await;
    expect_name(&[b"a\r"], "a").await;
    expect_name(&[b"ab\n"], "ab").await;
    expect_name(&[b"a", b"b", b"\r", b"\n"], "ab").await;
}

#[tokio::test]
async fn refusals_and_subnegotiations_get_no_reply() {
    expect_name(&[b"\xff", b"\xfe", b"\0", b"a\n"], "a").await;
    expect_name(&[b"\xff\xfa\x1f\0\x50\0\x18\xff\xf0a\n"], "a").await;
}

#[tokio::test]
async fn backspace_is_applied_and_escapes_are_stripped() {
    expect_name(&[b";\x08l\r\n"], "l").await;
    expect_name(&[b"A\x1b[2Jda\n"], "Ada").await;
}

#[tokio::test]
async fn an_offered_option_is_declined() {
    let server = TestServer::start("").await;
    let mut client = Client::greeted(server.telnet).await;
    client.write(b"\xff\xfb\x18a\n").await;
    assert_eq!(
        client.read_through(b"a!").await,
        [b"\xff\xfe\x18", QUESTIONS, b"Welcome, a!"].concat()
    );
}

#[tokio::test]
async fn options_use_up_the_burst_as_lines_do() {
    let server = TestServer::start("[limits]\nlines_per_second = 10").await;
    let mut client = Client::greeted(server.telnet).await;
    client.write(&b"\xff\xfd\x01".repeat(500)).await;
    assert_eq!(client.read_through(&b"\xff\xfc\x01".repeat(500)).await.len(), 1500);
    for _ in 0..400 {
        client.write(b"text\n").await;
        if String::from_utf8_lossy(&client.read_through(b"Your name: ").await).contains("very fast")
        {
            return;
        }
    }
    panic!("the options were free");
}

#[tokio::test]
async fn an_endless_subnegotiation_is_closed_with_a_message() {
    let server = TestServer::start("").await;
    let mut client = Client::greeted(server.telnet).await;
    client.write(&[&b"\xff\xfa\x18"[..], &[b'a'; 20_000]].concat()).await;
    assert!(client.read_to_close().await.contains("too much that this server cannot read"));
}

#[tokio::test]
async fn each_interrupt_gets_its_timing_mark_and_then_a_prompt() {
    let server = TestServer::start("").await;
    let mut client = Client::named(server.telnet, "Ada").await;
    let told = "\r\nThat line is cancelled. To leave, type quit.\r\nlobby> ".as_bytes();
    for questions in [QUESTIONS, b""] {
        client.write(b"half a li\xff\xf4\xff\xfd\x06").await;
        assert_eq!(
            client.read_through(b"lobby> ").await,
            [b"\xff\xfc\x06", questions, told].concat()
        );
    }
    client.write(b"\xff\xf4").await;
    assert_eq!(client.read_through(b"lobby> ").await, told, "some clients send no timing mark");
}

#[tokio::test]
async fn a_line_that_is_not_utf8_gets_the_same_question_again() {
    let server = TestServer::start("").await;
    let mut client = Client::greeted(server.telnet).await;
    client.write(b"a\xc3\n").await;
    assert!(client.read_through(b"\r\nYour name: ").await.starts_with(b"That line has unreadable"));
}

#[tokio::test]
async fn a_hundred_megabytes_with_no_line_end_get_one_message() {
    let server = TestServer::start("").await;
    let mut flooder = Client::greeted(server.telnet).await;
    let mut ada = Client::named(server.telnet, "Ada").await;
    let megabyte = vec![b'a'; 1 << 20];
    for _ in 0..100 {
        tokio::join!(flooder.write(&megabyte), ada.say("", "lobby> "));
    }
    let reply = flooder.say("\nBob", "Welcome, Bob!").await;
    let lines: Vec<&str> = reply.split("Your name: ").map(str::trim).collect();
    assert_eq!(lines, ["That line is too long: the most is 512 bytes.", "Welcome, Bob!"]);
}

#[tokio::test]
async fn the_goodbye_arrives_whole_whatever_follows() {
    let server = TestServer::start("").await;
    for leave in [&b"quit\n"[..], b"\x04", b"\xff\xec"] {
        let mut client = Client::named(server.telnet, "Ada").await;
        client.write(leave).await;
        client.write(&b"x\n".repeat(2000)).await;
        let goodbye = client.read_to_close().await;
        assert!(
            goodbye.trim_start().starts_with("Goodbye! You are Ada") && goodbye.ends_with(".\r\n"),
            "{goodbye}"
        );
    }
}

#[tokio::test]
async fn every_line_before_the_end_of_input_is_answered() {
    let server = TestServer::start("").await;
    for (name, typed, expected) in transcripts() {
        let mut client = Client::named(server.telnet, "").await;
        client.write(format!("treasure\n{}", typed.trim_end()).as_bytes()).await;
        client.stream.shutdown().await.unwrap();
        assert_eq!(
            client.read_to_close().await,
            expected.replace('\n', "\r\n") + "lobby> ",
            "{name}"
        );
    }
}

#[tokio::test]
async fn a_browser_on_the_wrong_port_is_told_where_the_page_is() {
    let server = TestServer::start("").await;
    let reply = get(server.telnet, "/").await;
    assert!(
        reply.contains(&format!("http://{}/", server.web)) && !reply.contains("Welcome, "),
        "{reply}"
    );

    let mut slow = Client::greeted(server.telnet).await;
    slow.write(b"GET / HTTP/1.1\r\nAda\r\n").await;
    assert!(slow.read_to_close().await.starts_with("HTTP/1.1 400 "));
}

#[tokio::test]
async fn an_ssh_client_is_told_that_this_is_a_telnet_port() {
    let server = TestServer::start("").await;
    let mut client = Client::greeted(server.telnet).await;
    client.write(b"SSH-2.0-OpenSSH_9.9\r\n").await;
    let reply = client.read_to_close().await;
    let (text, packet) = reply.split_once("\r\nSSH-2.0-hurklehall\r\n").unwrap();
    assert!(text.contains("telnet port") && !text.contains("Welcome"), "{text}");

    let packet = packet.as_bytes();
    let [length, padding, advice] = [3, 4, 13].map(|at| usize::from(packet[at]));
    assert_eq!([4 + length, 18 + advice + padding], [packet.len(); 2]);
    assert_eq!(packet.len() % 8, 0);
}

#[tokio::test]
async fn a_client_that_never_types_is_told_why_and_closed() {
    let server = TestServer::start("").await;
    let mut client = Client::greeted(server.telnet).await;
    jump(600).await;
    assert!(client.read_to_close().await.starts_with("\r\nNo name was given in time"));
}

#[tokio::test]
async fn a_full_server_says_so_and_has_room_again_when_someone_leaves() {
    for limit in ["connections", "connections_per_address"] {
        let server = TestServer::start(&format!("[limits]\n{limit} = 1")).await;
        let mut ada = Client::named(server.telnet, "Ada").await;
        assert!(
            Client::open(server.telnet)
                .await
                .read_to_close()
                .await
                .starts_with("Sorry, this server is full")
        );
        ada.write(b"quit\n").await;
        ada.read_to_close().await;
        Client::named(server.telnet, "Ada").await;
    }
}

/// Sends each piece, and reads up to its ending. As in a pipe, the first does not wait for the
/// greeting. Returns all the bytes that came.
async fn exchange(server: &TestServer, steps: &[(&[u8], &[u8])]) -> Vec<u8> {
    let mut client = Client::open(server.telnet).await;
    let mut all = Vec::new();
    for &(sent, ending) in steps {
        client.write(sent).await;
        all.extend(client.read_through(ending).await);
    }
    all
}

#[tokio::test]
async fn netcat_scripts_and_json_are_sent_no_negotiation_and_no_escape_code() {
    let server = TestServer::start("").await;
    let netcat: &[(&[u8], &[u8])] = &[(b"Ada\n", b"> "), (b"hurkle\n", b"column): ")];
    let piped: &[(&[u8], &[u8])] = &[(b"Bob\r\nwho\r\nhurkle\r\n", b"column): ")];
    let json: &[(&[u8], &[u8])] = &[(b"json\r\n", b"}\r\n"), (b"Cy\r\n", b"> \"}\r\n")];
    for steps in [netcat, piped, json] {
        let bytes = exchange(&server, steps).await;
        assert!(!bytes.contains(&0xff) && !bytes.contains(&0x1b), "{}", bytes.escape_ascii());
    }
}

#[tokio::test]
async fn a_client_that_cannot_be_live_stays_plain() {
    let server = TestServer::start("").await;
    let size = b"\xff\xfb\x1f\xff\xfa\x1f\0\x50\0\x18\xff\xf0";
    let no_size = b"\xff\xfb\x1f\xff\xfa\x1f\0\0\0\0\xff\xf0";
    for (size, terminal) in [(size, "Mudlet"), (size, "DUMB"), (no_size, "XTERM")] {
        let agreement = [size, &b"\xff\xfb\x18"[..]].concat();
        let answer = [b"\xff\xfa\x18\0", terminal.as_bytes(), b"\xff\xf0hurkle\r\n"].concat();
        let steps: &[(&[u8], &[u8])] =
            &[(b"\r\n", b"> "), (&agreement, b"\x01\xff\xf0"), (&answer, b"column): ")];
        let bytes = exchange(&server, steps).await;
        assert!(!bytes.contains(&0xfb) && !bytes.contains(&0x1b), "{}", bytes.escape_ascii());
    }
}

#[tokio::test]
async fn the_reply_to_a_pasted_command_begins_on_a_line_of_its_own() {
    let server = TestServer::start("").await;
    let bytes =
        exchange(&server, &[(b"Ada\n", b"> "), (b"code\nwho\nhurkle\n", b"column): ")]).await;
    let text = String::from_utf8(bytes).unwrap();
    assert_eq!(text.matches("lobby> \r\n").count(), 2, "{text}");
}
