//! The configuration, with the games' own sections.

use super::classroom::Classroom;
use crate::Config;

#[test]
fn a_file_changes_only_what_it_names() {
    let mut class = Classroom::with("[hurkle]\nrows = 15", 1);
    let [ada] = class.students(["Ada"]);
    let board = class.ask(ada, "hurkle").one("board");
    assert_eq!([&board["rows"], &board["columns"]], [15, 9]);
}

#[test]
fn the_dealt_path_follows_the_group_unless_it_is_changed() {
    let groups_of_four = "[treasure]\ngroup = 4\nmin_path = 8\nmax_path = 40\n";
    let mut class = Classroom::with(groups_of_four, 1);
    let [ada] = class.students(["Ada"]);
    assert_eq!(class.ask(ada, "treasure quick").one("board")["path"], "-".repeat(36));
    assert!(Config::from_toml(&format!("{groups_of_four}dealt_path = 35")).is_ok());
    assert!(Config::from_toml(&format!("{groups_of_four}dealt_path = 30")).is_err());
}

#[test]
fn a_mistake_is_named_with_its_remedy() {
    for (text, expected) in [
        ("[hurkle]\nrow = 3", "[hurkle] row is not a setting. Did you mean rows?"),
        ("[hurkel]\nrows = 3", "Did you mean [hurkle]?"),
        ("port = 23", "port belongs under a [server] line"),
        ("[limits]\nport = 23", "port belongs under a [server] line"),
        ("[server]\nport = 70000", "[server] port must be a whole number from 0 to 65535"),
        ("[server]\nport = \"23\"", "without quotes"),
        ("[server]\nbind = \"10.0.0.1:23\"", "with no port"),
        ("[server]\ndatabase = \"\"", "[server] database must be"),
        ("[server]\ndisplay = \"bright\"", "display must be \"plain\" or \"color\""),
        ("[hurkle]\ncolumns = 23", "from 1 to 22"),
        ("[hurkle]\nguesses = 0", "from 1 to 99"),
        ("[treasure]\ngroup = 4", "min_path (10) must be a multiple of group (4)"),
        ("[treasure]\nmin_path = 75", "min_path (75) must not be more than max_path (70)"),
        ("[treasure]\nmax_path = 10", "max_lives (10) must not be more than"),
        ("[treasure]\ndealt_bombs = 36", "dealt_bombs (36) must not be more than dealt_path (35)"),
        ("[server\n", "line 1"),
        ("[server]\ndatabase = \"C:\\Users\\ann\\year9.db\"", "plain single quotes"),
        ("[server]\ndatabase = \"C:\\temp\\results.db\"", "plain single quotes"),
        ("[server]\nlog = \"D:\\backups\\new.log\"", "plain single quotes"),
        ("[server]\ndatabase = C:\\year9.db", "plain single quotes"),
        ("[server]\ndatabase = “year9.db”", "plain single quotes"),
        ("[server]\nbind = ‘all’", "plain single quotes"),
        ("[server]\nport\u{a0}= 23", "no-break space"),
    ] {
        let error = Config::from_toml(text).err().unwrap().to_string();
        assert!(error.contains(expected), "{text}: {error}");
    }
}
