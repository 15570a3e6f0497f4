//! What is on disk: it survives, it keeps opening, and what is not ours is left alone.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use rusqlite::Connection;
use tempfile::TempDir;

use crate::support::*;

fn sql(folder: &Path, sql: &str) {
    Connection::open(folder.join("hurklehall.db")).unwrap().execute_batch(sql).unwrap();
}

fn version_1() -> TempDir {
    let folder = TempDir::new().unwrap();
    sql(folder.path(), include_str!("../formats/version-1.sql"));
    folder
}

fn files(folder: &Path) -> BTreeMap<std::ffi::OsString, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect()
}

/// A later release may add columns at the end, and may change nothing else.
fn assert_exports(folder: &Path, command: &str, expected: &str) {
    let exported = run(folder, command).unwrap();
    assert_eq!(exported.lines().count(), expected.lines().count(), "{exported}");
    for (row, known) in exported.lines().zip(expected.lines()) {
        assert!(row == known || row.starts_with(&format!("{known},")), "{row} was {known}");
    }
}

/// This test, and its file, stay as they are in every later release.
#[tokio::test]
async fn a_version_1_database_opens_whole() {
    let folder = version_1();
    assert_eq!(run(folder.path(), "key").unwrap(), "an-example-key-for-tests\n");
    let server = Process::start(folder.path(), "");
    assert_exports(folder.path(), "export", include_str!("../formats/version-1.csv"));

    let mut client = Client::greeted(server.telnet).await;
    client.ask("json").await;
    for (name, error) in [("Eve", "kicked"), ("Old Name", "name_retired")] {
        assert_eq!(client.ask(name).await.get("error").unwrap()["code"], error);
    }
    client.ask("JOSÉ").await;
    assert_eq!(client.ask("CDFG3479").await.get("welcome").unwrap()["name"], "José");
    let history = client.ask("history").await;
    let games = history.get("history").unwrap()["games"].as_array().unwrap();
    assert_eq!(
        games.iter().map(|game| game["summary"].as_str().unwrap()).collect::<Vec<_>>(),
        [
            "found in 4 guesses",
            "found in 3 guesses",
            "1 treasure, 2 lives left",
            "1 treasure, own path",
            "1 treasure, 3 lives left",
            "found in 4 guesses"
        ]
    );
    assert_eq!(client.ask("scores hurkle").await.get("scores").unwrap()["rows"][0]["points"], 4);
    assert!(
        client.say("text\nhurkle", "column): ").await.contains("Rows go from 0"),
        "the display is remembered"
    );
}

#[test]
fn every_game_mode_and_ending_of_version_1_is_exported_as_it_was() {
    let folder = TempDir::new().unwrap();
    sql(folder.path(), include_str!("../formats/version-1-full.sql"));
    let before = files(folder.path());
    for (command, expected) in [
        ("export", include_str!("../formats/version-1-full.csv")),
        ("export --by player", include_str!("../formats/version-1-full-by-player.csv")),
    ] {
        assert_exports(folder.path(), command, expected);
    }
    assert_eq!(run(folder.path(), "key").unwrap(), "an-example-key-for-tests\n");
    assert!(files(folder.path()) == before, "reading an older file changed it");
}

/// Each table of a database, with its columns.
fn tables(database: &Path) -> Vec<(String, String)> {
    // An upgrade may work out again a name's key, and which boards and digs were careful.
    let sql = "SELECT tables.name, group_concat('`' || columns.name || '`')
               FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
               WHERE tables.type = 'table' AND tables.name NOT IN ('settings', 'student_keys')
                 AND (tables.name, columns.name) != ('players', 'name_key')
                 AND (tables.name, columns.name) != ('results', 'careful')
                 AND (tables.name, columns.name) != ('server', 'has_erased')
                 AND (tables.name, columns.name) != ('students', 'moved_at')
                 AND (tables.name, columns.name) != ('matches', 'tallies')
               GROUP BY 1";
    let connection = Connection::open(database).unwrap();
    let mut select = connection.prepare(sql).unwrap();
    select.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap).collect()
}

/// Every row of these tables, in these columns.
fn rows(database: &Path, tables: &[(String, String)]) -> Vec<String> {
    let connection = Connection::open(database).unwrap();
    let mut rows = Vec::new();
    for (table, columns) in tables {
        let sql = format!("SELECT '{table}' || json_array({columns}) FROM {table} ORDER BY 1");
        let mut select = connection.prepare(&sql).unwrap();
        for row in select.query_map([], |row| row.get(0)).unwrap() {
            rows.push(row.unwrap());
        }
    }
    rows
}

/// What an upgrade makes of old rows. A plain display was no choice, and becomes the live screen.
fn upgraded(rows: &[String]) -> Vec<String> {
    rows.iter().map(|row| row.replace(r#","plain","#, r#","live","#)).collect()
}

fn version_2() -> TempDir {
    let folder = TempDir::new().unwrap();
    sql(folder.path(), include_str!("../formats/version-2.sql"));
    folder
}

#[test]
fn version_2_is_exported_as_it_was() {
    let folder = version_2();
    let before = files(folder.path());
    for (command, expected) in [
        ("export", include_str!("../formats/version-2.csv")),
        ("export --by player", include_str!("../formats/version-2-by-player.csv")),
        ("export --by player --match 1", include_str!("../formats/version-2-match-1.csv")),
        ("codes", include_str!("../formats/version-2-codes.csv")),
    ] {
        assert_exports(folder.path(), command, expected);
    }
    assert!(files(folder.path()) == before, "reading an older file changed it");
}

#[test]
fn the_boards_of_version_2_are_judged_for_care() {
    let folder = version_2();
    let exported = run(folder.path(), "export --by player --game hurkle").unwrap();
    let careful = |name: &str| {
        let row = exported.lines().find(|row| row.contains(&format!(",{name},"))).unwrap();
        row.rsplit(',').next().unwrap()
    };
    // Ada halved, and one of her seven boards was cut short. Benny only ever typed 0 0. Gus halved
    // once alone and once in a swap, and left a third board.
    assert_eq!(["Ada Quill", "Benny Roe", "Gus"].map(careful), ["6", "0", "1"]);
}

#[test]
fn versions_2_and_3_are_upgraded_with_every_row() {
    for (version, folder) in [(2, version_2()), (3, version_3())] {
        let tables = tables(&folder.path().join("hurklehall.db"));
        let before = rows(&folder.path().join("hurklehall.db"), &tables);
        run(folder.path(), "key --new").unwrap();
        let rows_of = |file: &str| rows(&folder.path().join(file), &tables);
        assert_eq!(rows_of("hurklehall.db"), upgraded(&before));
        assert_eq!(rows_of(&format!("hurklehall.format-{version}.db")), before);
    }
}

fn version_3() -> TempDir {
    let folder = TempDir::new().unwrap();
    sql(folder.path(), include_str!("../formats/version-3.sql"));
    folder
}

#[test]
fn version_3_is_exported_as_it_was() {
    let folder = version_3();
    let before = files(folder.path());
    assert_exports(folder.path(), "export", include_str!("../formats/version-3.csv"));
    assert_exports(folder.path(), "codes", include_str!("../formats/version-3-codes.csv"));
    for (filter, expected) in [
        ("", include_str!("../formats/version-3-by-player.csv")),
        (" --match 1", include_str!("../formats/version-3-match-1.csv")),
        (" --homework 1", include_str!("../formats/version-3-homework-1.csv")),
    ] {
        // The last column is `careful_boards`, which an upgrade judges again.
        let mut rows: Vec<_> = expected.lines().map(|it| it.rsplit_once(',').unwrap().0).collect();
        // That release gave Jo a 0 for a match that was over before she joined.
        rows.retain(|row| !(filter.contains("match") && row.contains("Jo Late")));
        assert_exports(folder.path(), &format!("export --by player{filter}"), &rows.join("\n"));
    }
    // Hal has moved to Lab B since.
    let mut of_lab_a = hurklehall(folder.path());
    of_lab_a.args(["export", "--match", "1", "--section", "Lab A"]);
    assert!(String::from_utf8(of_lab_a.output().unwrap().stdout).unwrap().contains("Hal Moss"));
    assert!(files(folder.path()) == before, "reading an older file changed it");
}

#[test]
fn the_boards_and_debriefs_of_version_3_are_judged_again() {
    let folder = version_3();
    sql(
        folder.path(),
        "UPDATE matches SET previous = (SELECT tallies FROM matches WHERE id = 2) WHERE id = 5",
    );
    run(folder.path(), "key --new").unwrap();
    let connection = Connection::open(folder.path().join("hurklehall.db")).unwrap();
    let number = |sql: &str, of: &str| connection.query_row(sql, [of], |row| row.get::<_, u32>(0));
    // With creeping, and digs that had no chance of treasure, these were 21, 8, 11 and 6.
    let careful =
        "SELECT sum(careful) FROM results JOIN players ON players.id = player_id WHERE name = ?";
    let names = ["Ada Quill", "Ben Roe", "Cy Núñez", "Hal Moss"];
    assert_eq!(names.map(|name| number(careful, name).unwrap()), [17, 4, 3, 4]);

    let careless = "SELECT tallies ->> '$.people.careless' FROM matches WHERE id = ?";
    assert_eq!(["1", "2", "5"].map(|id| number(careless, id).unwrap()), [13, 22, 8]);
    let before = "SELECT previous ->> '$.people.careless' FROM matches WHERE id = ?";
    assert_eq!(number(before, "5"), Ok(22));
}

/// The stored rejoin code of a player in a fixture.
fn code_of(folder: &Path, name: &str) -> String {
    let connection = Connection::open(folder.join("hurklehall.db")).unwrap();
    let sql = "SELECT code FROM players WHERE name = ?";
    connection.query_row(sql, [name], |row| row.get(0)).unwrap()
}

#[tokio::test]
async fn what_was_in_play_in_version_3_goes_on() {
    let folder = version_3();
    // As if that server had only just stopped.
    sql(folder.path(), "UPDATE server SET wall = unixepoch() * 1000");
    let [ada, ben, cy] = ["Ada Quill", "Ben Roe", "Cy Núñez"].map(|it| code_of(folder.path(), it));
    let server = Process::start(folder.path(), "");
    let mut teacher = Client::bot(server.telnet, "teacher an-example-key-for-tests").await;
    assert_matches_read_as(&mut teacher, include_str!("../formats/version-3.jsonl")).await;
    assert_eq!(teacher.ask("section").await.get("sections").unwrap()["current"], "Lab A");
    teacher.ask("section all").await;
    let progress = teacher.ask("homework 1").await;
    let students = progress.get("homework_progress").unwrap()["students"].as_array().unwrap();
    let due = |name: &str| {
        let student = students.iter().find(|student| student["name"] == name).unwrap();
        student["in_force"]["due"].as_str().unwrap()[..10].to_owned()
    };
    let dues = ["Ada Quill", "Dee Park", "Cy Núñez"].map(due);
    assert_eq!(dues, ["2099-06-01", "2099-06-15", "2099-07-01"]);

    // The challenge goes on, and the name on Ben's old slip still signs him in.
    let mut ben_client = Client::greeted(server.telnet).await;
    ben_client.ask("json").await;
    ben_client.ask("Benny Roe").await;
    assert_eq!(ben_client.ask(&ben).await.get("board").unwrap()["guesses_left"], 4);
    let mut ada_client = Client::greeted(server.telnet).await;
    let board = ada_client.say(&format!("0012345\n{ada}"), "NORTH").await;
    assert!(board.contains('\x1b'), "her colour is remembered: {board}");

    let mut cy_client = Client::greeted(server.telnet).await;
    cy_client.say(&format!("1003\n{cy}"), "lobby> ").await;
    assert!(cy_client.say("homework 1", "(row column): ").await.contains("Guess 2 of 8"));
    let kicked = teacher.ask("kicked").await.get("kicked").unwrap().to_string();
    assert!(kicked.contains("Eve") && kicked.contains("Flo Marsh"), "{kicked}");
}

#[tokio::test]
async fn a_student_of_version_3_who_moved_with_only_an_open_board_keeps_that_homework() {
    let folder = version_3();
    // Cy has an open board of homework 1, and no other sign of having been in Lab A.
    sql(
        folder.path(),
        "DELETE FROM results WHERE player_id = 3 OR homework_id = 1;
         DELETE FROM seats WHERE player_id = 3;
         DELETE FROM extensions;
         UPDATE assignments SET section = 'Lab A' WHERE id = 1;
         UPDATE students SET section = 'Lab B', moved_at = 1798880379562 WHERE player_id = 3",
    );
    let mut of_lab_a = hurklehall(folder.path());
    of_lab_a.args(["export", "--by", "player", "--homework", "1", "--section", "Lab A"]);
    assert!(String::from_utf8(of_lab_a.output().unwrap().stdout).unwrap().contains("Cy Núñez"));

    let code = code_of(folder.path(), "Cy Núñez");
    let server = Process::start(folder.path(), "");
    let mut cy = Client::greeted(server.telnet).await;
    cy.say(&format!("1003\n{code}"), "lobby> ").await;
    assert!(cy.say("homework 1", "(row column): ").await.contains("Guess 2 of 8"));
}

fn holds(folder: &Path, name: &str) -> bool {
    ["hurklehall.db", "hurklehall.db-wal"].into_iter().any(|file| {
        let bytes = fs::read(folder.join(file)).unwrap_or_default();
        String::from_utf8_lossy(&bytes).contains(name)
    })
}

/// What an earlier release would leave of a row that it deleted.
const LEAVE_A_COPY: &str = "
    CREATE TABLE old AS SELECT hex(zeroblob(200000)) || 'Zebedee' AS name;
    DROP TABLE old";

/// Five megabytes, which is more than SQLite keeps in memory.
const GROW: &str = "INSERT INTO settings VALUES ('ballast', hex(zeroblob(2500000)))";

/// The command, on a disk that has no room for a second copy of a grown database.
#[cfg(unix)]
fn short_of_room(folder: &Path) -> std::process::Command {
    let mut limited = in_folder(std::process::Command::new("sh"), folder);
    limited.args(["-c", r#"ulimit -f 2000 && exec "$0" "$@" 2>log"#, BINARY]);
    limited
}

#[test]
fn an_upgrade_wipes_what_earlier_releases_deleted() {
    let folder = version_2();
    sql(folder.path(), LEAVE_A_COPY);
    assert!(holds(folder.path(), "Zebedee"));
    run(folder.path(), "key --new").unwrap();
    assert!(!holds(folder.path(), "Zebedee"));
}

#[cfg(unix)]
#[test]
fn an_upgrade_that_has_no_room_says_so_and_changes_nothing() {
    let folder = version_2();
    sql(folder.path(), &format!("{GROW}; {LEAVE_A_COPY}"));
    let before = files(folder.path());
    assert!(!short_of_room(folder.path()).args(["key", "--new"]).status().unwrap().success());
    let log = folder.path().join("log");
    assert!(fs::read_to_string(&log).unwrap().contains("free on the disk"));
    fs::remove_file(log).unwrap();
    assert!(files(folder.path()) == before, "{:?}", files(folder.path()).keys());
}

#[tokio::test]
async fn moves_are_saved_while_forget_waits_for_another_program() {
    let folder = TempDir::new().unwrap();
    let key = new_database(folder.path());
    let server = Process::start(folder.path(), "");
    play_a_game(&mut Client::bot(server.telnet, "Zebedee").await).await;
    let mut teacher = Client::bot(server.telnet, &format!("teacher {}", key.trim())).await;
    let reader = Connection::open(folder.path().join("hurklehall.db")).unwrap();
    reader.execute_batch("BEGIN; SELECT count(*) FROM players").unwrap();

    let reply = teacher.ask("forget Zebedee confirm").await;
    assert!(reply.0.iter().any(|message| message["event"] == "wiping"));
    assert!(reply.0.iter().all(|message| message["event"] != "forgotten"));
    play_a_game(&mut Client::bot(server.telnet, "Ada").await).await;
    drop(reader);
    teacher.read_until(|message| message["event"] == "forgotten").await;
    assert!(!holds(folder.path(), "Zebedee"));
    drop(server);
    assert!(run(folder.path(), "export").unwrap().contains(",Ada,"));
}

#[cfg(unix)]
#[test]
fn an_overdue_board_is_exported_with_no_copy_of_the_database() {
    let folder = version_2();
    run(folder.path(), "key --new").unwrap();
    let overdue =
        "DELETE FROM open_players; DELETE FROM extensions; UPDATE assignments SET due = 0";
    sql(folder.path(), &format!("{GROW}; {overdue}"));
    let exported = short_of_room(folder.path()).args(["export", "--homework", "1"]).output();
    let exported = String::from_utf8(exported.unwrap().stdout).unwrap();
    assert!(exported.contains("1970-01-01T00:00:00Z,1,cut_short"), "{exported}");
}

#[tokio::test]
async fn what_was_in_play_in_version_2_goes_on() {
    let folder = version_2();
    // As if that server had only just stopped.
    sql(folder.path(), "UPDATE server SET wall = unixepoch() * 1000");
    let server = Process::start(folder.path(), "");
    let mut teacher = Client::bot(server.telnet, "teacher an-example-key-for-tests").await;
    let matches = teacher.ask("matches").await;
    assert_eq!(matches.get("matches").unwrap()["matches"].as_array().unwrap().len(), 3);
    let progress = teacher.ask("homework 1").await;
    let students = progress.get("homework_progress").unwrap()["students"].as_array().unwrap();
    let student = |name: &str| students.iter().find(|student| student["name"] == name).unwrap();
    assert_eq!(student("Ada Quill")["done"], 2);
    assert!(student("Cy Núñez")["due"].as_str().unwrap().starts_with("2099-07-01"));
    teacher.ask("resume").await;

    let mut ada = Client::greeted(server.telnet).await;
    let board = ada.say("0012345\nD5XK686M", "(row column): ").await;
    assert!(board.contains("Guess 2 of 5"), "{board}");
    let mut cy = Client::greeted(server.telnet).await;
    cy.say("cnunez\nK6X2XQ6X", "lobby> ").await;
    assert!(cy.say("homework 1", "(row column): ").await.contains("Guess 2 of 5"));
    assert!(teacher.ask("join C582").await.get("error").is_none());

    let mut client = Client::greeted(server.telnet).await;
    client.ask("json").await;
    assert_eq!(client.ask("Zed").await.asks(), "rejoin_code");
    assert_eq!(client.ask("").await.get("error").unwrap()["code"], "locked");
    teacher.ask("unlock").await;
    assert_eq!(client.ask("Rude Name").await.get("error").unwrap()["code"], "name_retired");
    assert!(teacher.ask("kicked").await.get("kicked").unwrap().to_string().contains("Eve"));
}

#[tokio::test]
async fn version_1_is_upgraded_with_every_row_and_its_matches_read_as_they_were_shown() {
    let folder = TempDir::new().unwrap();
    sql(folder.path(), include_str!("../formats/version-1-full.sql"));
    let database = folder.path().join("hurklehall.db");
    let tables = tables(&database);
    let before = rows(&database, &tables);
    let server = Process::start(folder.path(), "");
    assert_eq!(rows(&database, &tables), upgraded(&before));
    assert_eq!(rows(&folder.path().join("hurklehall.format-1.db"), &tables), before);

    let mut teacher = Client::bot(server.telnet, "teacher an-example-key-for-tests").await;
    assert_eq!(
        teacher.ask("matches").await.get("matches").unwrap()["matches"].as_array().unwrap().len(),
        12
    );
    assert_matches_read_as(&mut teacher, include_str!("../formats/version-1-full.jsonl")).await;
}

/// `shown` has a line for each match, with its standings and debrief as a release showed them.
async fn assert_matches_read_as(teacher: &mut Client, shown: &str) {
    for (number, shown) in (1..).zip(shown.lines()) {
        let shown: serde_json::Value = serde_json::from_str(shown).unwrap();
        let standings = teacher.ask(&format!("standings {number}")).await;
        let rows = |standings: &serde_json::Value| -> Vec<_> {
            let rows = standings["rows"].as_array().unwrap().iter();
            rows.map(|row| ["rank", "name", "points", "boards"].map(|field| row[field].clone()))
                .collect()
        };
        assert_eq!(rows(standings.get("standings").unwrap()), rows(&shown["standings"]));
        let debrief = teacher.ask(&format!("debrief {number}")).await;
        for field in
            ["game", "boards", "cut_short", "histogram", "mean", "moves", "careless", "ideal_mean"]
        {
            // An upgrade judges digs again.
            if field == "careless" && shown["debrief"]["game"] == "treasure" {
                continue;
            }
            assert_eq!(
                debrief.get("debrief").unwrap()[field],
                shown["debrief"][field],
                "{number} {field}"
            );
        }
    }
}

#[tokio::test]
async fn an_upgrade_that_is_killed_loses_nothing() {
    let folder = TempDir::new().unwrap();
    let database = folder.path().join("hurklehall.db");
    let journal = folder.path().join("hurklehall.db-journal");
    sql(folder.path(), include_str!("../formats/version-1-full.sql"));
    // Enough matches that the upgrade takes a while, and has begun to change the file.
    let many = "WITH RECURSIVE n(i) AS (SELECT 100 UNION ALL SELECT i + 1 FROM n LIMIT 30000)
        INSERT INTO results SELECT NULL, player_id, game, i, board, mode, ranked, bot, 'cut_short',
            points, tiebreak, moves_made, guesses, ignored_hints, seeker, layout, moves, finished_at
        FROM n, (SELECT * FROM results WHERE match_id = 1 LIMIT 1)";
    sql(folder.path(), many);
    let tables = tables(&database);
    let before = rows(&database, &tables);
    let size = database.metadata().unwrap().len();
    let mut upgrading = hurklehall(folder.path()).args(SERVE.split(' ')).spawn().unwrap();
    until(async || (journal.exists() && database.metadata().unwrap().len() > size).then_some(()))
        .await;
    upgrading.kill().and_then(|()| upgrading.wait()).unwrap();
    assert!(journal.exists(), "the upgrade finished before it could be killed");
    assert_eq!(run(folder.path(), "export --match 100").unwrap().lines().count(), 2);

    let server = Process::start(folder.path(), "");
    assert!(rows(&database, &tables) == upgraded(&before));
    let mut teacher = Client::bot(server.telnet, "teacher an-example-key-for-tests").await;
    assert_eq!(teacher.ask("matches").await.get("matches").unwrap()["matches"][0]["id"], 30_099);
}

#[tokio::test]
async fn a_result_shown_as_saved_survives_a_kill() {
    let folder = TempDir::new().unwrap();
    for round in 1..=3 {
        let server = Process::start(folder.path(), "");
        let mut client = Client::bot(server.telnet, &format!("Round {round}")).await;
        client.ask("hurkle").await;
        client.find_hurkle().await;
        drop(server);
        assert_eq!(run(folder.path(), "export").unwrap().lines().count(), 1 + round);
    }
}

#[cfg(unix)]
#[tokio::test]
async fn the_files_are_private_and_a_clean_stop_leaves_one_that_export_does_not_touch() {
    use std::os::unix::fs::PermissionsExt;
    let folder = TempDir::new().unwrap();
    let mut server = Process::start(folder.path(), ONE_CELL);
    Client::named(server.telnet, "Ada").await.say("hurkle\n0 0", "lobby> ").await;
    for file in ["hurklehall.db", "hurklehall.db-wal", "hurklehall.db-shm"] {
        assert_eq!(
            fs::metadata(folder.path().join(file)).unwrap().permissions().mode() & 0o777,
            0o600
        );
    }
    assert!(server.signal("TERM").await.success());

    let before = files(folder.path());
    assert!(!before.contains_key(std::ffi::OsStr::new("hurklehall.db-wal")));
    assert_eq!(run(folder.path(), "export").unwrap().lines().count(), 2);
    assert!(files(folder.path()) == before);
}

#[test]
fn a_file_that_cannot_be_used_is_refused_and_left_untouched() {
    fn edit(folder: &Path, change: impl Fn(&mut Vec<u8>)) {
        let mut bytes = fs::read(folder.join("hurklehall.db")).unwrap();
        change(&mut bytes);
        fs::write(folder.join("hurklehall.db"), bytes).unwrap();
    }
    type Spoil = fn(&Path);
    let cases: [(Spoil, &str); 7] = [
        (|folder| edit(folder, |bytes| *bytes = b"Dear diary".into()), "not a hurklehall database"),
        (
            |folder| sql(folder, "PRAGMA journal_mode = WAL; PRAGMA application_id = 0"),
            "not a hurklehall database",
        ),
        (|folder| sql(folder, "PRAGMA user_version = 99"), "newer release (format 99)"),
        (|folder| sql(folder, "DROP TABLE totals"), "corrupt"),
        (|folder| edit(folder, |bytes| bytes.truncate(50)), "corrupt"),
        (|folder| edit(folder, |bytes| bytes.truncate(10_000)), "corrupt"),
        (
            |folder| {
                edit(folder, |bytes| {
                    let last_page = bytes.len() - 4096;
                    bytes[last_page..].fill(0xee);
                })
            },
            "corrupt",
        ),
    ];
    for (spoil, complaint) in cases {
        let folder = version_1();
        spoil(folder.path());
        let before = files(folder.path());
        let message = run(folder.path(), SERVE).unwrap_err();
        assert!(message.contains(complaint) && message.contains("hurklehall.db"), "{message}");
        assert!(files(folder.path()) == before, "{complaint}");
    }
}

#[tokio::test]
async fn a_second_server_is_refused_and_the_first_goes_on() {
    let folder = TempDir::new().unwrap();
    let server = Process::start(folder.path(), ONE_CELL);
    for _ in 0..2 {
        assert!(
            run(folder.path(), SERVE)
                .unwrap_err()
                .contains("another hurklehall server is using it")
        );
    }
    assert!(
        Client::named(server.telnet, "Ada")
            .await
            .say("hurkle\n0 0", "lobby> ")
            .await
            .contains("Result saved")
    );
}
