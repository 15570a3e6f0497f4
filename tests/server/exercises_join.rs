//! `hurklehall bot --join` and the socket example, against a real server and a scripted one.
#![cfg(unix)]

use std::net::SocketAddr;
use std::process::Command;

use serde_json::{Value, json};
use tokio::net::TcpListener;

use crate::exercises_support::*;
use crate::support::*;

fn workspace() -> Workspace {
    Workspace::compile("tests/programs/bot.c")
}

async fn finish(command: Command) -> Finished {
    soon(tokio::process::Command::from(command).kill_on_drop(true).output()).await.unwrap().into()
}

async fn join(workspace: &Workspace, server: SocketAddr, game: &str, flags: &str) -> Finished {
    finish(workspace.command(&format!("bot {game} --join {server} {flags} -- ./program {game}")))
        .await
}

#[tokio::test]
async fn with_no_match_it_plays_solo_games_under_a_free_name() {
    let server = TestServer::ranked().await;
    let workspace = workspace();
    let first = join(&workspace, server.telnet, "hurkle", "--name Ada").await;
    assert_says(
        &first.stdout,
        &[
            "Playing as Ada. There is no match of Hurkle to enter",
            "add --wait",
            "Solo board 5: 2 points. Those boards were played alone",
            "5 boards.",
            "2.00 +/- 0.00",
        ],
    );
    let second = join(&workspace, server.telnet, "treasure", "--name Ada --boards 2 --json").await;
    assert!(second.stderr.starts_with("Playing as Ada "), "{}", second.stderr);
    assert!(second.stderr.contains("HURKLEHALL_CODE"), "{}", second.stderr);
    assert_eq!(second.json()["boards"], 2);

    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    let scores = teacher.ask("scores hurkle bots").await;
    assert_eq!(scores.get("scores").unwrap()["rows"][0]["points"], 10);
    teacher.ask("lock").await;
    let locked = join(&workspace, server.telnet, "hurkle", "--name Bo").await;
    assert!(locked.status == 1 && locked.stderr.contains("server is locked"));
    let no_code = join(&workspace, server.telnet, "hurkle", "--name Ada").await;
    assert!(
        no_code.status == 1 && no_code.stderr.contains("needs the rejoin code"),
        "{}",
        no_code.stderr
    );
}

#[tokio::test]
async fn with_wait_it_plays_the_next_match_and_nothing_else() {
    let server = TestServer::start("").await;
    let workspace = workspace();
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    let host = async {
        until(async || teacher.ask("code Bo").await.get("error").is_none().then_some(())).await;
        teacher.ask("start hurkle race 2").await;
    };
    let bot = join(&workspace, server.telnet, "hurkle", "--name Bo --wait");
    let (run, ()) = tokio::join!(bot, host);
    assert_says(
        &run.stdout,
        &["Waiting for the next match of Hurkle", "Match board 2: 2 points. 2 boards."],
    );
    assert!(!run.stdout.contains("Solo"), "{}", run.stdout);
}

#[tokio::test]
async fn it_plays_the_running_race_and_nothing_more() {
    let server = TestServer::start("").await;
    let workspace = workspace();
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    let _ada = Client::named(server.telnet, "Ada").await;
    teacher.ask("start treasure race 2").await;
    let entrant = join(&workspace, server.telnet, "treasure", "--name Bo --json").await.json();
    let outsider = join(&workspace, server.telnet, "hurkle", "--name Cy --json").await.json();
    assert_eq!([&entrant["boards"], &outsider["boards"]], [2, 5]);
    let standings = teacher.ask("standings").await;
    let leader = &standings.get("standings").unwrap()["rows"][0];
    assert_eq!(leader["name"], "Bo");
    assert_eq!(leader["points"].as_f64().unwrap(), 2.0 * entrant["mean_points"].as_f64().unwrap());
}

/// Turns and swap seat only those who are present, so the bots play alone until the match starts.
#[tokio::test]
async fn two_programs_take_turns_and_swap_boards() {
    let workspace = workspace();
    for (game, mode, boards) in [
        ("treasure", "turns", 2),
        ("hurkle", "turns", 4),
        ("treasure", "swap", 1),
        ("hurkle", "swap", 1),
    ] {
        let server = TestServer::start("").await;
        let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
        let host = async {
            until(async || {
                let started = teacher.ask(&format!("start {game} {mode}")).await;
                started.get("error").is_none().then_some(())
            })
            .await;
            teacher.read_until(|message| message["final"] == true).await
        };
        let bot = |flags| join(&workspace, server.telnet, game, flags);
        let (ada, bo, end) =
            tokio::join!(bot("--name Ada --boards 9999"), bot("--name Bo --boards 9999"), host);
        for (run, row) in [ada, bo].iter().zip(0..) {
            assert!(
                run.status == 0 && run.stdout.contains("Entering the match."),
                "{}",
                run.stderr
            );
            assert_eq!(end.get("standings").unwrap()["rows"][row]["boards"], boards);
        }
    }
}

fn prompt(ask: &str) -> Value {
    json!({"type": "prompt", "reply": true, "ask": ask})
}

fn error(code: &str, message: &str) -> Value {
    json!({"type": "error", "code": code, "message": message})
}

/// Runs a client against a server that expects each line, and answers it with those messages.
async fn scripted(
    client: impl FnOnce(SocketAddr) -> Command,
    script: &[(&str, &[Value])],
) -> Finished {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let serve = async {
        let mut peer = Client::over(soon(listener.accept()).await.unwrap().0);
        peer.write(b"Welcome!\r\nYour name: \r\n").await;
        for (line, messages) in script {
            assert_eq!(String::from_utf8(peer.read_through(b"\n").await).unwrap().trim(), *line);
            let answer: String = messages.iter().map(|message| format!("{message}\r\n")).collect();
            peer.write(answer.as_bytes()).await;
        }
    };
    tokio::join!(finish(client(listener.local_addr().unwrap())), serve).0
}

#[tokio::test]
async fn with_a_code_it_signs_in_as_a_bot_and_resumes_its_match() {
    let workspace = workspace();
    let client = |server| {
        let arguments =
            format!("bot hurkle --join {server} --name Ada --json -- ./program hurkle logs");
        let mut command = workspace.command(&arguments);
        command.env("HURKLEHALL_CODE", "K7");
        command
    };
    let earlier = json!([{"row": 0, "column": 0, "direction": "southeast"}]);
    let board = json!({
        "type": "board", "game": "hurkle", "rows": 9, "columns": 9, "guesses_left": 4,
        "guesses": earlier,
    });
    let result = json!({
        "type": "result", "points": 2, "found": true, "guesses_made": 2, "ending": "finished",
    });
    let resumed = json!({"type": "prompt", "reply": false, "ask": "guess"});
    let welcome = json!({"type": "welcome", "name": "Ada's bot"});
    let sign_in = [("json bot", &[prompt("name")][..]), ("Ada", &[prompt("rejoin_code")])];
    let rest: [(_, &[_]); _] = [
        ("K7", &[welcome, result.clone(), board, prompt("guess")]),
        ("4 4", &[error("paused", "Paused."), prompt("wait"), resumed]),
        ("4 4", &[result, json!({"type": "standings", "final": true}), prompt("command")]),
        ("quit", &[]),
    ];
    let run = scripted(client, &[&sign_in[..], &rest].concat()).await;
    assert_says(&run.stderr, &["Playing as Ada's bot.", "9 9 4 found"]);
    assert_eq!([&run.json()["boards"], &run.json()["found"]], [1, 1]);

    let wrong = [("K7", &[error("wrong_code", "Wrong code."), prompt("rejoin_code")][..])];
    let run = scripted(client, &[&sign_in[..], &wrong].concat()).await;
    assert_eq!((run.status, &*run.stderr), (1, "hurklehall: cannot sign in: Wrong code.\n"));
}

#[tokio::test]
async fn it_leaves_a_game_that_it_cannot_play_and_asks_for_its_size() {
    let workspace = workspace();
    let client = |server| {
        workspace.command(&format!(
            "bot hurkle --join {server} --name Ada --size 100X100 -- ./program hurkle"
        ))
    };
    let welcome = json!({"type": "welcome", "name": "Ada"});
    let other = json!({"type": "board", "game": "treasure"});
    let script: [(_, &[_]); _] = [
        ("json", &[prompt("name")]),
        ("Ada", &[welcome, other, prompt("move")]),
        ("menu", &[prompt("command")]),
        ("hurkle 100x100", &[error("unavailable", "The disk is full."), prompt("command")]),
    ];
    let run = scripted(client, &script).await;
    assert_eq!(
        (run.status, &*run.stderr),
        (1, "hurklehall: the server refused: The disk is full.\n")
    );
}

/// The socket example, with `choose_guess` changed to return this.
fn example_bot(guess: &str, server: SocketAddr, owner: &[&str]) -> Command {
    let code =
        format!("import bot, sys; bot.choose_guess = lambda *_: {guess}; bot.main(*sys.argv[1:])");
    let mut python = Command::new("python3");
    python.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples"));
    python.args(["-B", "-c", &code, "127.0.0.1", &server.port().to_string()]).args(owner);
    python.env("HURKLEHALL_CODE", "K7");
    python
}

#[tokio::test]
#[ignore = "needs python3"]
async fn the_example_bot_prints_errors_and_signs_in_with_a_code() {
    let server = TestServer::start("").await;
    for (guess, phrase) in [("(4.5, 4)", "Type a row and then a column"), ("(9, 0)", "off the map")]
    {
        let run = finish(example_bot(guess, server.telnet, &[])).await;
        assert!(run.status == 1 && run.stderr.contains(phrase), "{}", run.stderr);
    }
    let script: [(_, &[_]); _] = [
        ("json bot", &[prompt("name")]),
        ("Ada", &[prompt("rejoin_code")]),
        ("K7", &[json!({"type": "welcome", "name": "Ada's bot"}), prompt("command")]),
        ("hurkle", &[json!({"type": "goodbye", "message": "Goodbye!"})]),
    ];
    let run = scripted(|server| example_bot("(0, 0)", server, &["Ada"]), &script).await;
    assert_eq!((run.status, &*run.stdout), (0, "Goodbye!\n"));
}

#[tokio::test]
async fn with_a_code_it_plays_as_the_students_bot_on_a_locked_server() {
    let server = TestServer::ranked().await;
    let workspace = workspace();
    let mut ada = Client::bot(server.telnet, "Ada").await;
    let code =
        ada.ask("code").await.get("code").unwrap()["rejoin_code"].as_str().unwrap().to_owned();
    Client::bot(server.telnet, &format!("teacher {KEY}")).await.ask("lock").await;
    let arguments = format!("bot hurkle --join {} --name Ada -- ./program hurkle", server.telnet);
    let mut command = workspace.command(&arguments);
    command.env("HURKLEHALL_CODE", code);
    let run = finish(command).await;
    assert_eq!(run.status, 0, "{}", run.stderr);
    let scores = ada.ask("scores hurkle bots").await;
    assert_eq!(scores.get("scores").unwrap()["rows"][0]["name"], "Ada's bot");
}
