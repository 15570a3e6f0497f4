//! A real process that is killed, stopped, suspended, or has its database taken away.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::*;

async fn rejoin(server: &Process, name: &str, code: &Value) -> Client {
    let mut client = Client::greeted(server.telnet).await;
    client.ask("json").await;
    client.ask(name).await;
    assert!(client.ask(code.as_str().unwrap()).await.get("welcome").is_some(), "{name}");
    client
}

async fn code(client: &mut Client) -> Value {
    client.ask("code").await.get("code").unwrap()["rejoin_code"].clone()
}

/// The rows of an export, below its header.
fn exported(folder: &TempDir, arguments: &str) -> Vec<String> {
    let csv = run(folder.path(), format!("export {arguments}").trim_end()).unwrap();
    csv.lines().skip(1).map(str::to_owned).collect()
}

#[tokio::test]
async fn a_match_in_each_mode_survives_a_kill_after_every_answer() {
    let settings =
        "[treasure]\ndealt_moves = 2\ndealt_path = 10\ndealt_bombs = 2\ndealt_treasures = 2";
    let hiding = ["11000", "00000", "00011", "00000"];
    let digging = [(0, "1"), (1, "2"), (0, "3"), (1, "4")];
    for mode in ["race 1", "turns 1", "swap"] {
        let folder = TempDir::new().unwrap();
        let mut server = Process::start(folder.path(), settings);
        let mut players =
            [Client::bot(server.telnet, "Ada").await, Client::bot(server.telnet, "Bob").await];
        let codes = [code(&mut players[0]).await, code(&mut players[1]).await];
        let room = players[0].ask("create").await.get("room").unwrap()["code"].clone();
        let join = format!("join {}", room.as_str().unwrap());
        let start = format!("start treasure {mode}");
        let mut lines = vec![(1, &*join), (0, &*start), (0, "play"), (1, "play")];
        if mode == "swap" {
            lines.extend(hiding.map(|line| (0, line)));
            lines.push((1, "random"));
        }
        for (who, line) in lines.into_iter().chain(digging) {
            let answer = players[who].ask(line).await;
            assert!(answer.get("error").is_none(), "{mode}: {line}");
            drop(server);
            server = Process::start(folder.path(), settings);
            players =
                [rejoin(&server, "Ada", &codes[0]).await, rejoin(&server, "Bob", &codes[1]).await];
            players[0].ask("resume").await;
            let after = players[who].ask("look").await;
            assert_eq!(after.get("prompt").unwrap()["text"], answer.get("prompt").unwrap()["text"]);
            if let (Some(dig), Some(board)) = (answer.get("dig"), after.get("board")) {
                assert_eq!(board["moves_left"], dig["moves_left"], "{mode}: {line}");
            }
        }
        let rows = exported(&folder, "--match 1");
        assert!(rows.len() == 2 && rows.iter().all(|row| row.contains(",finished,2,")), "{rows:?}");
    }
}

#[cfg(unix)]
#[tokio::test]
async fn an_export_after_a_stop_shows_open_boards_and_counts_none_twice() {
    let folder = TempDir::new().unwrap();
    let mut server = Process::start(folder.path(), "");
    let mut ada = Client::bot(server.telnet, "Ada").await;
    let code = code(&mut ada).await;
    for line in ["create", "start treasure 1", "play", "1", "menu", "treasure quick", "2"] {
        ada.ask(line).await;
    }
    assert!(exported(&folder, "").is_empty(), "while the server runs, they are not results");
    assert!(server.signal("TERM").await.success());
    assert!(ada.read_to_close().await.contains("back within 1 hour"));
    let rows = exported(&folder, "");
    assert!(rows.len() == 2 && rows.iter().all(|row| row.contains(",cut_short,1,")), "{rows:?}");

    let server = Process::start(folder.path(), "");
    assert!(server.banner.contains("Restored:  1 player"), "{}", server.banner);
    let mut ada = rejoin(&server, "Ada", &code).await;
    for line in ["3", "menu", "end"] {
        ada.ask(line).await;
    }
    drop(server);
    let rows = exported(&folder, "");
    assert!(rows.len() == 2 && rows[0].contains(",abandoned,2,"), "{rows:?}");
}

#[cfg(unix)]
#[tokio::test]
async fn the_time_for_which_the_process_is_suspended_is_not_counted() {
    use std::time::{Duration, Instant};

    const SUSPENDED: Duration = Duration::from_secs(4);
    let folder = TempDir::new().unwrap();
    let server = Process::start(folder.path(), "");
    let mut ada = Client::bot(server.telnet, "Ada").await;
    let began = Instant::now();
    for line in ["create", "start hurkle 1h", "play"] {
        ada.ask(line).await;
    }
    server.send_signal("STOP");
    // Only real time can show this.
    tokio::time::sleep(SUSPENDED).await;
    server.send_signal("CONT");
    let left = ada.ask("look").await.get("prompt").unwrap()["seconds_left"].as_u64().unwrap();
    let running = began.elapsed() - SUSPENDED;
    assert!(3600 - left <= running.as_secs() + 1, "{left} s are left after {running:?}");
}

#[cfg(unix)]
#[tokio::test]
async fn a_database_that_is_deleted_or_replaced_is_noticed_and_backed_up() {
    for accident in [
        "rm hurklehall.db",
        "rm hurklehall.db*",
        "rm hurklehall.db-wal",
        "mv copy.db hurklehall.db",
    ] {
        let folder = TempDir::new().unwrap();
        let key = new_database(folder.path());
        let mut server = Process::start(folder.path(), "");
        let mut teacher = Client::bot(server.telnet, &format!("teacher {}", key.trim())).await;
        let mut ada = Client::bot(server.telnet, "Ada").await;
        run(folder.path(), "backup copy.db").unwrap();
        play_a_game(&mut ada).await;
        let mut shell = in_folder(std::process::Command::new("sh"), folder.path());
        assert!(shell.args(["-c", accident]).status().unwrap().success());

        ada.ask("hurkle").await;
        assert_eq!(ada.ask("menu").await.get("result").unwrap()["saved"], false, "{accident}");
        let is_warning =
            |message: &Value| message["message"].to_string().contains("hurklehall.rescued.db");
        teacher.read_until(is_warning).await;
        assert!(get(server.web(), "/health").await.starts_with("HTTP/1.1 503"));
        assert_eq!(
            ada.ask("history").await.get("history").unwrap()["games"].as_array().unwrap().len(),
            2
        );
        assert!(!server.signal("TERM").await.success());

        assert!(
            fs::read_to_string(folder.path().join("log"))
                .unwrap()
                .contains("hurklehall.rescued.db")
        );
        assert_eq!(exported(&folder, "--db hurklehall.rescued.db").len(), 2, "{accident}");
        if accident.starts_with("mv") {
            assert!(exported(&folder, "").is_empty(), "the copy is as it was");
        }
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_database_whose_folder_is_deleted_is_rescued_in_its_place() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("year9")).unwrap();
    let mut server = Process::start(folder.path(), "[server]\ndatabase = 'year9/class.db'");
    let mut ada = Client::bot(server.telnet, "Ada").await;
    play_a_game(&mut ada).await;
    fs::remove_dir_all(folder.path().join("year9")).unwrap();
    ada.ask("hurkle").await;
    ada.ask("menu").await;
    // The rescued file can be read while the server runs, as any other can.
    let export = || run(folder.path(), "export --db year9/class.rescued.db");
    until(async || export().ok().filter(|csv| csv.lines().count() == 3)).await;
    server.signal("TERM").await;
    assert_eq!(export().unwrap().lines().count(), 3);
}

#[cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
#[tokio::test]
async fn while_the_disk_hangs_no_command_gives_stale_marks_codes_or_copies() {
    let folder = TempDir::new().unwrap();
    let library = folder.path().join("stuck_disk.so");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/stuck_disk.c");
    let mut compiler = std::process::Command::new("cc");
    compiler.args(["-shared", "-fPIC", source, "-o"]).arg(&library);
    assert!(compiler.status().unwrap().success());
    let server = Process::spawn(hurklehall(folder.path()).env("LD_PRELOAD", library));
    let mut ada = Client::bot(server.telnet, "Ada").await;
    play_a_game(&mut ada).await;

    fs::write(folder.path().join("stuck"), "").unwrap();
    ada.ask("hurkle").await;
    let refusals = std::thread::scope(|scope| {
        let commands = ["export", "codes", "backup copy.db"];
        let running = commands.map(|command| scope.spawn(|| run(folder.path(), command)));
        running.map(|command| command.join().unwrap().unwrap_err())
    });
    assert!(refusals.iter().all(|refusal| refusal.contains("not saved yet")), "{refusals:?}");
    assert!(!folder.path().join("copy.db").exists());
    assert_eq!(ada.ask("menu").await.get("result").unwrap()["saved"], false);

    fs::remove_file(folder.path().join("stuck")).unwrap();
    let exported = until(async || run(folder.path(), "export").ok()).await;
    assert_eq!(exported.lines().count(), 3, "the first export that is allowed is whole");
}

#[cfg(unix)]
#[tokio::test]
async fn a_plain_copy_is_whole_despite_a_viewer_or_else_the_log_says_so() {
    for is_mid_query in [false, true] {
        let folder = TempDir::new().unwrap();
        let mut server = Process::start(folder.path(), "");
        let viewer = rusqlite::Connection::open(folder.path().join("hurklehall.db")).unwrap();
        viewer.execute_batch(if is_mid_query { "BEGIN" } else { "" }).unwrap();
        viewer.prepare("SELECT * FROM results").unwrap().exists([]).unwrap();
        play_a_game(&mut Client::bot(server.telnet, "Ada").await).await;
        // Another process copies it, since closing the file here would drop the viewer's locks.
        let copied_rows = || {
            let mut copy = in_folder(std::process::Command::new("cp"), folder.path());
            assert!(copy.args(["hurklehall.db", "copy.db"]).status().unwrap().success());
            run(folder.path(), "export --db copy.db").map_or(0, |csv| csv.lines().count() - 1)
        };
        if !is_mid_query {
            until(async || (copied_rows() == 1).then_some(())).await;
            play_a_game(&mut Client::bot(server.telnet, "Bob").await).await;
        }
        assert!(server.signal("TERM").await.success());
        let log = fs::read_to_string(folder.path().join("log")).unwrap();
        assert_eq!(log.contains("only in the -wal"), is_mid_query);
        assert_eq!(copied_rows(), if is_mid_query { 0 } else { 2 });
    }
}

#[tokio::test]
async fn a_backup_is_complete_private_and_never_overwrites() {
    let folder = TempDir::new().unwrap();
    assert!(run(folder.path(), "backup copy.db").unwrap_err().contains("no such file"));
    let server = Process::start(folder.path(), "");
    play_a_game(&mut Client::bot(server.telnet, "Ada").await).await;
    run(folder.path(), "backup copy.db").unwrap();
    assert_eq!(exported(&folder, "--db copy.db").len(), 1);
    assert!(!folder.path().join("copy.db-wal").exists());
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&folder.path().join("copy.db").metadata().unwrap())
            & 0o777,
        0o600
    );
    for taken in ["copy.db", "hurklehall.db", "settings.toml"] {
        assert!(
            run(folder.path(), &format!("backup {taken}"))
                .unwrap_err()
                .contains("never overwrites")
        );
    }
    assert!(run(folder.path(), "backup missing/copy.db").unwrap_err().contains("folder exists"));
}

#[tokio::test]
async fn a_backup_that_is_restored_after_a_crash_is_not_given_the_old_files_log() {
    for is_served in [false, true] {
        let folder = TempDir::new().unwrap();
        let server = Process::start(folder.path(), "");
        let mut ada = Client::bot(server.telnet, "Ada").await;
        play_a_game(&mut ada).await;
        run(folder.path(), "backup copy.db").unwrap();
        play_a_game(&mut ada).await;
        drop(server);
        fs::rename(folder.path().join("copy.db"), folder.path().join("hurklehall.db")).unwrap();
        let _server = is_served.then(|| Process::start(folder.path(), ""));
        assert_eq!(exported(&folder, "").len(), 1);
        assert!(folder.path().join("hurklehall.db-wal.old").exists());
    }
}

#[tokio::test]
async fn the_log_can_be_appended_to_a_file() {
    let folder = TempDir::new().unwrap();
    let log = || fs::read_to_string(folder.path().join("class.log")).unwrap();
    for starts in 1..=2 {
        let _server = Process::spawn(hurklehall(folder.path()).args(["--log", "class.log"]));
        until(async || (log().matches("listening").count() == starts).then_some(())).await;
    }
    for (file, complaint) in
        [("hurklehall.db", "is a database"), ("missing/log", "cannot open the log")]
    {
        assert!(
            run(folder.path(), &format!("{SERVE} --log {file}")).unwrap_err().contains(complaint)
        );
    }
}
