//! The settings, and how a user's file is laid over the built-in ones.

mod check;

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize};
use toml::Table;

use crate::chance::Secret;
use crate::error::{Error, Problem};

/// The commented defaults: the one place where each limit is written.
pub(crate) const DEFAULTS: &str = include_str!("../../config/default.toml");

/// A server's settings. Every `Config` has been checked, so its rules can be played.
#[derive(Clone, Debug)]
pub struct Config {
    pub(crate) listen: Listen,
    pub(crate) database: PathBuf,
    pub(crate) limits: Limits,
    pub(crate) rules: Rules,
    pub(crate) seed: Option<u64>,
    pub(crate) teacher_key: Option<Secret>,
    /// The file that was read, for messages that say where to change something.
    pub(crate) file: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Listen {
    /// `None` is every interface.
    pub address: Option<IpAddr>,
    pub port: u16,
    pub web: WebPort,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WebPort {
    Off,
    /// Nobody chose it, so the server goes on without it when it is busy.
    Default(u16),
    Chosen(u16),
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Limits {
    pub connections: usize,
    pub connections_per_address: usize,
    pub line_bytes: usize,
    pub lines_per_second: u32,
    #[serde(rename = "name_timeout_seconds", deserialize_with = "seconds")]
    pub name_timeout: Duration,
    #[serde(rename = "idle_timeout_seconds", deserialize_with = "seconds")]
    pub idle_timeout: Duration,
    #[serde(rename = "rejoin_seconds", deserialize_with = "seconds")]
    pub rejoin: Duration,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Rules {
    pub hurkle: HurkleRules,
    pub treasure: TreasureRules,
    #[serde(rename = "match")]
    pub clocks: MatchRules,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub(crate) struct HurkleRules {
    pub rows: usize,
    pub columns: usize,
    pub guesses: usize,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct TreasureRules {
    pub max_lives: usize,
    pub min_path: usize,
    pub max_path: usize,
    pub group: usize,
    pub move_percent: usize,
    pub dealt_path: usize,
    pub dealt_bombs: usize,
    pub dealt_treasures: usize,
    pub dealt_lives: usize,
    pub dealt_moves: usize,
}

impl TreasureRules {
    /// The highest move limit allowed on a path of this length.
    pub fn most_moves(&self, path_length: usize) -> usize {
        path_length * self.move_percent / 100
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct MatchRules {
    #[serde(rename = "turn_seconds", deserialize_with = "seconds")]
    pub turn: Duration,
    #[serde(rename = "hide_seconds", deserialize_with = "seconds")]
    pub hide: Duration,
}

fn seconds<'de, D: Deserializer<'de>>(from: D) -> Result<Duration, D::Error> {
    u64::deserialize(from).map(Duration::from_secs)
}

/// The file's own shape.
#[derive(Deserialize)]
struct Sections {
    server: ServerSection,
    limits: Limits,
    #[serde(flatten)]
    rules: Rules,
}

#[derive(Deserialize)]
struct ServerSection {
    bind: String,
    port: u16,
    web_port: u16,
    database: PathBuf,
}

impl Config {
    /// Reads settings from TOML text, which need hold only what it changes.
    ///
    /// # Errors
    /// On an unknown key, a value out of range, or rules that cannot be played.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Self::parse(text).map_err(|reason| Problem::Settings(reason).into())
    }

    /// Reads settings from a file, as [`Config::from_toml`] does from text.
    ///
    /// # Errors
    /// As `from_toml`, and when the file cannot be read.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref().to_owned();
        let parsed = std::fs::read(&path)
            .map_err(|error| format!("cannot read it: {error}. Check the file's name."))
            .and_then(|bytes| Self::parse(&decode(&bytes)?));
        match parsed {
            Ok(config) => Ok(Self { file: Some(path), ..config }),
            Err(reason) => Err(Problem::SettingsFile { path, reason }.into()),
        }
    }

    /// Sets the teacher's key, in place of the one that is kept in the database.
    ///
    /// # Errors
    /// When the key has fewer than 12 characters, or could not be typed on one line.
    pub fn with_teacher_key(self, key: &str) -> Result<Self, Error> {
        let key = key.trim();
        check::teacher_key(key, &self.limits).map_err(Problem::Settings)?;
        Ok(Self { teacher_key: Some(Secret::new(key)), ..self })
    }

    fn parse(text: &str) -> Result<Self, String> {
        let table = |text: &str| {
            let advice = if text.contains('\u{a0}') {
                "The file holds a no-break space, as text pasted from a page can. Retype that line."
            } else {
                "`hurklehall config` prints a valid file to start from."
            };
            text.parse::<Table>().map_err(|error| format!("{error}{advice}"))
        };
        let changes = table(text.trim_start_matches('\u{feff}'))?;
        let defaults = table(DEFAULTS)?;
        let merged = check::overlay(defaults.clone(), &changes)?;
        // A line copied from the defaults chooses nothing.
        let is_changed = |section: &str, key: &str| merged[section][key] != defaults[section][key];
        let Sections { server, limits, mut rules } =
            merged.clone().try_into().map_err(|error| error.to_string())?;

        if !is_changed("treasure", "dealt_path") {
            let TreasureRules { dealt_path, group, .. } = rules.treasure;
            rules.treasure.dealt_path = (dealt_path + group / 2) / group * group;
        }
        check::treasure(&rules.treasure)?;

        let listen = Listen {
            address: parse_bind(&server.bind).map_err(|why| format!("[server] bind: {why}"))?,
            port: server.port,
            web: if is_changed("server", "web_port") {
                WebPort::Chosen(server.web_port)
            } else {
                WebPort::Default(server.web_port)
            },
        };
        let database = server.database;
        Ok(Self { listen, database, limits, rules, seed: None, teacher_key: None, file: None })
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::parse("").expect("the built-in settings are valid")
    }
}

/// Reads a `bind` setting. `None` is every interface.
pub(crate) fn parse_bind(text: &str) -> Result<Option<IpAddr>, String> {
    match text.to_lowercase().trim_matches(['[', ']']) {
        "all" => Ok(None),
        "localhost" => Ok(Some([127, 0, 0, 1].into())),
        address => address.parse().map(Some).map_err(|_| {
            format!(
                "{text:?} is not an address. Use \"all\", or one like \"127.0.0.1\", with no port."
            )
        }),
    }
}

/// Accepts the UTF-16 that Notepad and PowerShell's `>` can write, as well as UTF-8.
fn decode(bytes: &[u8]) -> Result<String, String> {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok()
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8(bytes.to_vec()).ok(),
    }
    .ok_or_else(|| "it is not UTF-8 text. Save it again with the UTF-8 encoding.".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_changes_only_what_it_names() {
        let config = Config::from_toml("[hurkle]\nrows = 15").unwrap();
        assert_eq!((config.rules.hurkle.rows, config.rules.hurkle.columns), (15, 9));
        assert_eq!(config.listen.web, WebPort::Default(8023));
    }

    #[test]
    fn files_saved_on_windows_are_read() {
        let text = "\u{feff}[server]\r\nport = 7\r\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), &little, &big] {
            assert_eq!(Config::parse(&decode(bytes).unwrap()).unwrap().listen.port, 7);
        }
    }

    #[test]
    fn the_dealt_path_follows_the_group_unless_it_is_changed() {
        let groups_of_four = "[treasure]\ngroup = 4\nmin_path = 8\nmax_path = 40\n";
        assert_eq!(Config::parse(groups_of_four).unwrap().rules.treasure.dealt_path, 36);
        assert!(Config::parse(&format!("{groups_of_four}dealt_path = 35")).is_ok());
        assert!(Config::parse(&format!("{groups_of_four}dealt_path = 30")).is_err());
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
            ("[hurkle]\ncolumns = 23", "from 1 to 22"),
            ("[hurkle]\nguesses = 0", "from 1 to 99"),
            ("[treasure]\ngroup = 4", "min_path (10) must be a multiple of group (4)"),
            ("[treasure]\nmin_path = 75", "min_path (75) must not pass max_path (70)"),
            ("[treasure]\nmax_path = 10", "max_lives (10) must not pass"),
            ("[treasure]\ndealt_bombs = 36", "dealt_bombs (36) must not pass dealt_path (35)"),
            ("[server\n", "line 1"),
            ("[server]\nport\u{a0}= 23", "no-break space"),
        ] {
            let error = Config::from_toml(text).err().unwrap().to_string();
            assert!(error.contains(expected), "{text}: {error}");
        }
    }

    #[test]
    fn a_key_must_be_long_and_typable() {
        assert!(Config::default().with_teacher_key("eleven-long").is_err());
        assert!(Config::default().with_teacher_key("escape\x1b[2Jinside").is_err());
        assert!(Config::default().with_teacher_key("twelve chars").is_ok());
    }
}
