//! The command, as a teacher or a student runs it.

use std::fs;

use tempfile::TempDir;

use crate::support::*;

fn play(arguments: &str, typed: impl Into<Vec<u8>>) -> String {
    let folder = TempDir::new().unwrap();
    let mut command = assert_cmd::Command::from_std(hurklehall(folder.path()));
    command.args(arguments.split(' ')).write_stdin(typed);
    let finished = command.assert().success();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0, "play makes no file");
    String::from_utf8(finished.get_output().stdout.clone()).unwrap()
}

#[test]
fn every_transcript_is_printed_to_the_byte() {
    for (name, typed, expected) in transcripts() {
        assert_eq!(play("play treasure", &*typed), expected, "{name}");
        let from_notepad = format!("\u{feff}{}", typed.replace('\n', "\r\n"));
        assert_eq!(play("play treasure", from_notepad), expected, "{name}");
    }
}

#[test]
fn a_seed_repeats_a_local_game_and_bad_lines_cost_nothing() {
    let typed = [&b"\xff\n"[..], &[b'4'; 5000], b"\nhelp\n\n4 4\nlook\nquit\n"].concat();
    let game = play("play hurkle --seed 7", &*typed);
    assert_eq!(game, play("--seed 7 play hurkle", typed));
    for once in ["unreadable characters", "too long", "Not at 4 4.", "hiding at row 1, column 0"] {
        assert_eq!(game.matches(once).count(), 1, "{once} in {game}");
    }
    assert_eq!(game.matches("From 4 4, go northwest").count(), 3, "a miss, look and the result");
    assert!(play("play treasure quick", "").contains("treasures still hidden"));
}

#[test]
fn the_printed_configuration_is_the_default_one_and_can_be_read_back() {
    let folder = TempDir::new().unwrap();
    let printed = run(folder.path(), "config").unwrap();
    assert_eq!(printed, include_str!("../../config/default.toml"));
    assert!(hurklehall::Config::from_toml(&printed).is_ok());
    assert_eq!(
        run(folder.path(), "--version").unwrap(),
        format!("hurklehall {}\n", env!("CARGO_PKG_VERSION"))
    );
    assert!(run(folder.path(), "--help").unwrap().contains("Examples:"));
}

#[test]
fn a_subcommands_help_lists_only_the_flags_that_apply_to_it() {
    let folder = TempDir::new().unwrap();
    let shared = "--config --bind --port --web-port --public-url --no-web --no-open --db --seed \
                  --log --log-format";
    for (subcommand, expected) in [
        ("serve", shared),
        ("key", "--config --db"),
        ("play", "--config --db --seed"),
        ("bot", "--config --port --db --seed"),
        ("check", "--config --db --seed"),
        ("import", "--config --db"),
        ("codes", "--config --db"),
        ("export", "--config --db"),
        ("backup", "--config --db"),
        ("config", "--config --db"),
    ] {
        for asking in [format!("{subcommand} --help"), format!("help {subcommand}")] {
            let help = run(folder.path(), &asking).unwrap();
            let first_words: Vec<_> =
                help.lines().filter_map(|line| line.split_whitespace().next()).collect();
            let listed: Vec<_> =
                shared.split(' ').filter(|flag| first_words.contains(flag)).collect();
            assert_eq!(listed.join(" "), expected, "{asking}");
        }
    }
}

#[test]
fn a_flag_that_does_not_apply_is_refused_before_or_after_the_subcommand() {
    let folder = TempDir::new().unwrap();
    for (arguments, flag) in [
        ("--no-web play hurkle", "--no-web"),
        ("play hurkle --port 1", "--port"),
        ("--seed 1 export", "--seed"),
        ("key --log-format json", "--log-format"),
    ] {
        let refusal = run(folder.path(), arguments).unwrap_err();
        assert!(refusal.starts_with("error: ") && refusal.contains(flag), "{refusal}");
    }
    assert!(run(folder.path(), "--db year9.db config --config class.toml").is_ok());
}

#[test]
fn a_bad_setting_or_a_busy_port_gets_one_plain_message() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("class.toml"), "[hurkle]\nrow = 3").unwrap();
    assert_eq!(
        run(folder.path(), "--config class.toml").unwrap_err(),
        "hurklehall: class.toml: [hurkle] row is not a setting. Did you mean rows?\n"
    );

    let busy = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = busy.local_addr().unwrap().port();
    fs::write(
        folder.path().join("class.toml"),
        format!("[server]\nbind = '127.0.0.1'\nport = {port}"),
    )
    .unwrap();
    let message = run(folder.path(), "--config class.toml").unwrap_err();
    assert!(
        message.contains("in use")
            && message.ends_with("--port, or with [server] port in class.toml.\n"),
        "{message}"
    );
    assert!(!folder.path().join("hurklehall.db").exists());
    // The flag beats the file.
    let mut command = hurklehall(folder.path());
    let server = Process::spawn(command.args(["--config", "class.toml"]).env("RUST_LOG", "off"));
    assert_ne!(server.telnet.port(), port);
}

#[tokio::test]
async fn the_key_is_kept_in_the_database_and_never_shown_by_the_server() {
    let folder = TempDir::new().unwrap();
    let key = new_database(folder.path());
    let server = Process::start(folder.path(), "");
    assert_eq!(run(folder.path(), "key").unwrap(), key);
    assert!(
        server.banner.contains("hurklehall.db (existing)") && !server.banner.contains(key.trim())
    );
    Client::bot(server.telnet, &format!("teacher {}", key.trim())).await;

    let with_key = |key| {
        hurklehall(folder.path()).env("HURKLEHALL_TEACHER_KEY", key).arg("key").output().unwrap()
    };
    assert_eq!(with_key(KEY).stdout, format!("{KEY}\n").as_bytes());
    assert!(
        String::from_utf8(with_key("short").stderr).unwrap().contains("HURKLEHALL_TEACHER_KEY")
    );
}

#[test]
fn only_a_server_or_an_import_makes_a_database_and_both_say_so() {
    let folder = TempDir::new().unwrap();
    for command in ["key", "key --new", "backup copy.db", "codes", "export"] {
        let refusal = run(folder.path(), command).unwrap_err();
        assert!(refusal.contains("hurklehall.db: there is no such file"), "{command}: {refusal}");
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);

    std::fs::write(folder.path().join("class.csv"), "Name\nAda Lovelace\n").unwrap();
    assert!(run(folder.path(), "import class.csv").unwrap().starts_with("Made a new database: "));
    assert!(!run(folder.path(), "import class.csv").unwrap().contains("new database"));
    let server = Process::start(folder.path(), "[server]\ndatabase = 'other.db'");
    assert!(server.banner.contains("made just now, and is empty"), "{}", server.banner);
}

#[tokio::test]
async fn a_new_key_replaces_the_old_one_but_not_under_a_running_server() {
    let folder = TempDir::new().unwrap();
    let old = new_database(folder.path());
    let server = Process::start(folder.path(), "");
    assert!(run(folder.path(), "key --new").unwrap_err().contains("Stop it"));
    drop(server);
    let new = run(folder.path(), "key --new").unwrap();
    assert!(new != old && new == run(folder.path(), "key").unwrap());

    let server = Process::start(folder.path(), "");
    let mut teacher = Client::bot(server.telnet, &format!("teacher {}", new.trim())).await;
    assert_eq!(
        teacher.ask(&format!("teacher {}", old.trim())).await.get("error").unwrap()["code"],
        "wrong_key"
    );
}

#[cfg(unix)]
#[tokio::test]
async fn the_log_follows_each_session_and_holds_no_secret() {
    let folder = TempDir::new().unwrap();
    let log = folder.path().join("log");
    let mut command = hurklehall(folder.path());
    command
        .env("RUST_LOG", "hurklehall=trace")
        .env("HURKLEHALL_TEACHER_KEY", KEY)
        .args(["--log-format", "json"]);
    let mut server = Process::spawn(command.stderr(fs::File::create(&log).unwrap()));
    assert!(server.banner.contains("(new)"));

    let mut ada = Client::bot(server.telnet, "A\x1b[2Jda").await;
    ada.ask("hurkle").await;
    ada.find_hurkle().await;
    let mut teacher = Client::bot(server.telnet, &format!("teacher {KEY}")).await;
    let reply = teacher.ask("code Ada").await;
    let code = reply.get("code").unwrap()["rejoin_code"].as_str().unwrap().to_owned();
    let mut again = Client::greeted(server.telnet).await;
    again.say(&format!("{code}\n{KEY}\nAda\n{code}"), "lobby> ").await;
    assert!(server.signal("INT").await.success());
    assert!(again.read_to_close().await.contains("shutting down"));

    let log = fs::read_to_string(log).unwrap();
    assert!(!log.contains(KEY) && !log.contains(&code) && !log.contains("[2J"), "{log}");
    let entries: Vec<serde_json::Value> =
        log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let mut adas: Vec<_> = entries.iter().filter(|entry| entry["span"]["id"] == 1).collect();
    adas.dedup_by_key(|entry| entry["fields"]["message"].clone());
    let story: Vec<String> = adas
        .iter()
        .map(|entry| format!("{} {}", entry["level"], entry["fields"]["message"]).replace('"', ""))
        .collect();
    assert_eq!(
        story,
        [
            "INFO connected",
            "INFO named",
            "INFO game started",
            "DEBUG guess",
            "INFO result",
            "INFO disconnected"
        ]
    );
    let last = adas[5];
    assert_eq!([&last["span"]["player"], &last["fields"]["cause"]], ["Ada", "replaced"]);
    assert!(last["fields"]["duration_ms"].is_u64() && last["span"]["peer"].is_string());
    assert!(
        entries
            .iter()
            .any(|entry| entry["fields"]["command"] == "code" && entry["fields"]["words"] == "Ada")
    );
}

#[tokio::test]
async fn an_export_is_ready_for_a_spreadsheet_and_touches_no_database() {
    let folder = TempDir::new().unwrap();
    assert!(run(folder.path(), "export --output marks.csv").unwrap_err().contains("no such file"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);

    let server = Process::start(folder.path(), ONE_CELL);
    for name in ["José", "李明"] {
        Client::named(server.telnet, name).await.say("hurkle\n0 0", "lobby> ").await;
    }
    run(folder.path(), "export --by player --since 2020-01-31 --output marks.csv").unwrap();
    assert_eq!(
        fs::read_to_string(folder.path().join("marks.csv")).unwrap(),
        "\u{feff}player_id,player,boards,points,mean_guesses,ignored_hints,boards_finished,\
         bot_boards,student_id,email,section,owner_id,rank,careful_boards\n\
         1,José,1,2,1.00,0,1,0,,,,,,1\n2,李明,1,2,1.00,0,1,0,,,,,,1\n"
    );
    assert_eq!(run(folder.path(), "export --since 2999-01-01T08:00Z").unwrap().lines().count(), 1);
    assert!(
        run(folder.path(), "export --since 01/02/2026").unwrap_err().contains("year-month-day")
    );
    for precious in ["hurklehall.db", "hurklehall.db-wal"] {
        assert!(
            run(folder.path(), &format!("export --output {precious}"))
                .unwrap_err()
                .contains("is a database")
        );
    }
}

#[test]
fn the_start_up_screen_names_the_time_zone_and_warns_of_an_unknown_one() {
    let folder = TempDir::new().unwrap();
    for (zone, shown, is_unknown) in [("JST-9", "JST", false), ("Mars/Olympus", "UTC", true)] {
        let mut command = hurklehall(folder.path());
        let server = Process::spawn(command.args(["--web-port", "0"]).env("TZ", zone));
        let screen = &server.banner;
        assert!(screen.contains(&format!("Time zone: {shown}")), "{screen}");
        assert_eq!(screen.contains("time zone is unknown"), is_unknown, "{screen}");
    }
}

#[test]
fn the_projector_has_a_loopback_link_too_since_only_there_can_it_keep_the_screen_awake() {
    let folder = TempDir::new().unwrap();
    let flags = ["--public-url", "http://school.test"];
    let server = Process::spawn(hurklehall(folder.path()).args(flags));
    for page in ["http://school.test/", "http://127.0.0.1:"] {
        let is_its_link = |line: &str| line.contains(page) && line.contains("/board#view=");
        assert!(server.banner.lines().any(is_its_link), "{}", server.banner);
    }
}
