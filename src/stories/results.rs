//! Saving results, and reading them back.

use super::classroom::Classroom;
use crate::Config;
use crate::marks::{Filter, Table};
use crate::protocol::Client;

/// The only cell is the Hurkle's, so `0 0` wins.
const ONE_CELL: &str = "[hurkle]\nrows = 1\ncolumns = 1";

#[test]
fn a_result_is_shown_only_once_it_is_on_disk() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let [ada] = class.students(["Ada"]);
    class.disk_works = false;
    class.say(ada, "hurkle");
    assert_eq!(class.say(ada, "0 0"), "");
    class.disk_works = true;
    class.wait(1);
    assert_eq!(class.heard(ada).one("result")["saved"], true);
}

#[test]
fn play_goes_on_without_the_disk_and_nothing_is_lost() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let [ada, bob] = class.students(["Ada", "Bob"]);
    class.disk_works = false;
    for desk in [ada, bob] {
        class.script(desk, &["hurkle", "0 0"]);
    }
    class.wait(2);
    let news = class.heard(ada);
    assert_eq!(news.kinds(), "result not_saved prompt");
    assert_eq!(news.one("result")["saved"], false);
    class.hang_up(bob);
    class.jump(1000);
    let [impostor] = class.students(["Bob"]);
    assert_eq!(class.ask(impostor, "help").asks(), "rejoin_code");

    class.disk_works = true;
    class.wait(1);
    assert_eq!(class.heard(ada).kinds(), "saved");
    assert_eq!(class.stored(&["player", "points"]), ["Ada 2", "Bob 2"]);
}

#[test]
fn a_long_stop_records_open_boards_as_cut_short() {
    let mut class = Classroom::new();
    let [ada, bob] = class.students(["Ada", "Bob"]);
    class.gather(&[ada, bob]);
    class.script(ada, &["start treasure turns", "play", "1"]);
    class.script(bob, &["play"]);
    class.arrive(&["Cy", "hurkle"]);
    class.stop_for(7200);
    assert_eq!(
        class.stored(&["player", "match_id", "mode", "ending"]),
        ["Ada 1 turns cut_short", "Bob 1 turns cut_short", "Cy  solo cut_short"]
    );
    let [di] = class.students(["Di"]);
    class.say(di, "create");
    assert_eq!(class.ask(di, "start hurkle").one("match")["id"], 2);
}

#[test]
fn the_all_time_table_counts_the_latest_ten_ranked_boards_and_ranks_bots_apart() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let ada = class.arrive(&["Ada"]);
    let [bot] = class.students(["Bot"]);
    class.script(ada, &["hurkle", "0 0"].repeat(9));
    class.script(ada, &["hurkle", "menu"].repeat(3));
    class.script(ada, &["create", "start hurkle 1 practice", "play", "0 0"]);
    class.script(bot, &["hurkle", "0 0"]);
    let mut table = |line| class.ask(bot, line).one("scores")["rows"].to_string();
    assert_eq!(
        table("scores hurkle"),
        r#"[{"boards":10,"name":"Ada","points":14,"rank":1,"tiebreak":25}]"#
    );
    assert_eq!(
        table("scores bots hurkle"),
        r#"[{"boards":1,"name":"Bot","points":2,"rank":1,"tiebreak":1}]"#
    );
    assert_eq!(class.say(ada, "history").matches("just now").count(), 13);
}

#[test]
fn a_reader_outside_the_top_ten_gets_their_own_row() {
    let mut class = Classroom::with(ONE_CELL, 1);
    for _ in 0..12 {
        class.arrive(&["", "hurkle", "0 0"]);
    }
    let ada = class.arrive(&["Ada", "hurkle", "menu", "json"]);
    let rows = &class.ask(ada, "scores hurkle").one("scores")["rows"];
    assert_eq!(rows[9]["rank"], 1);
    assert_eq!(rows[10]["rank"], 13);
    assert_eq!(rows[10]["name"], "Ada");
}

#[test]
fn what_is_ranked_and_who_is_a_bot() {
    let mut class = Classroom::with(ONE_CELL, 1);
    class.arrive(&[
        "Typed", "treasure", "V", "1", "10", "1", "00000", "00000", "11111", "11111", "1",
    ]);
    class.arrive(&["Switcher", "hurkle", "json", "0 0"]);
    let browser = class.connect_as(Client::PlayPage);
    class.script(browser, &["Browser", "json", "hurkle", "0 0"]);
    assert_eq!(
        class.stored(&["player", "points", "ranked", "bot"]),
        ["Typed 0 false false", "Switcher 2 true true", "Browser 2 true false"]
    );

    let seeded = Config { seed: Some(1), ..Config::from_toml(ONE_CELL).unwrap() };
    let mut class = Classroom::configured(seeded, 1);
    class.arrive(&["Seeded", "hurkle", "0 0", "create", "start hurkle 1", "play", "0 0"]);
    assert_eq!(class.stored(&["points", "ranked"]), ["2 false"; 2]);
}

#[test]
fn an_export_is_narrowed_by_date_and_holds_no_formula() {
    let mut class = Classroom::with(ONE_CELL, 1);
    class.arrive(&["Ada", "hurkle", "0 0"]);
    class.jump(3600);
    class.arrive(&["-A1", "hurkle", "0 0"]);
    let since = Some("2026-09-01T10:00:00Z".parse().unwrap());
    let rows = class.export(Table::ByGame, Filter { since, ..Filter::default() });
    assert_eq!(rows.len(), 1);
    assert_eq!(rows[0]["player"], "'-A1");
    assert_eq!(rows[0]["finished_at"], "2026-09-01T10:00:00Z");
}

#[test]
fn a_board_that_was_never_touched_is_not_a_game_to_replay() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let [ada] = class.students(["Ada"]);
    assert_eq!(class.refusal(ada, "replay"), "no_game");
    class.script(ada, &["create", "start hurkle", "play", "0 0", "end"]);
    let mut steps = |line| class.ask(ada, line).one("replay")["steps"].as_array().unwrap().len();
    assert_eq!(["replay", "replay 1"].map(&mut steps), [1, 1]);
    assert_eq!(
        [class.refusal(ada, "replay 2"), class.refusal(ada, "replay 0")],
        ["no_game", "usage"]
    );
}
