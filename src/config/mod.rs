//! The settings, and how a user's file is laid over the built-in ones.

mod check;
pub(crate) mod paths;
mod public_url;

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Deserializer};
use toml::Table;

pub(crate) use self::public_url::PublicUrl;
use crate::error::{Error, Problem};
use crate::games::{CATALOGUE, Rules, Section};
use crate::secret::Secret;
use crate::text::Style;

/// The commented defaults: the one place where each limit is written.
pub(crate) const DEFAULTS: &str = include_str!("../../config/default.toml");

/// A server's settings. Every `Config` has been checked, so its rules can be played.
#[derive(Clone, Debug)]
pub struct Config {
    pub(crate) listen: Listen,
    pub(crate) public_url: Option<PublicUrl>,
    pub(crate) tls_cert: Option<PathBuf>,
    pub(crate) tls_key: Option<PathBuf>,
    pub(crate) database: PathBuf,
    /// Only the command uses it: a program that embeds the server keeps its own log.
    pub(crate) log: Option<PathBuf>,
    /// Whether the command opens the teacher's page in a browser.
    pub(crate) open: bool,
    /// What a new player starts with.
    pub(crate) display: Style,
    pub(crate) limits: Limits,
    pub(crate) bounds: Bounds,
    pub(crate) clocks: MatchClocks,
    /// The games on offer, each with its configured rules. There is at least one.
    pub(crate) games: Vec<Arc<dyn Rules>>,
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
    pub ssh: ExtraPort,
    pub web: ExtraPort,
    /// Where the web port listens, if that is not `address`.
    pub web_address: Option<IpAddr>,
}

/// A port that the server can do without.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ExtraPort {
    Off,
    /// Nobody chose it, so the server goes on without it when it is busy.
    Default(u16),
    Chosen(u16),
}

pub(crate) struct TlsFiles {
    pub cert: PathBuf,
    pub key: PathBuf,
    /// The name that the certificate is meant for, if the public address gives it.
    pub host: Option<String>,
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

/// How much is kept in memory. No setting changes these.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    /// Past this many disconnected players, some lose their places early.
    pub held: usize,
    /// With this many changes waiting for the disk, no new game starts. Those in play go on.
    pub unsaved: usize,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct MatchClocks {
    #[serde(rename = "turn_seconds", deserialize_with = "seconds")]
    pub turn: Duration,
    #[serde(rename = "hide_seconds", deserialize_with = "seconds")]
    pub hide: Duration,
}

fn seconds<'de, D: Deserializer<'de>>(from: D) -> Result<Duration, D::Error> {
    u64::deserialize(from).map(Duration::from_secs)
}

/// The sections of the file that belong to no game.
#[derive(Deserialize)]
struct Sections {
    server: ServerSection,
    limits: Limits,
    #[serde(rename = "match")]
    clocks: MatchClocks,
}

#[derive(Deserialize)]
struct ServerSection {
    bind: String,
    port: u16,
    ssh_port: u16,
    web_port: u16,
    web_bind: String,
    public_url: String,
    tls_cert: PathBuf,
    tls_key: PathBuf,
    database: PathBuf,
    log: PathBuf,
    open: bool,
    display: String,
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
        check::teacher_key(key, self.limits.line_bytes).map_err(Problem::Settings)?;
        Ok(Self { teacher_key: Some(Secret::new(key)), ..self })
    }

    /// Deals the same games on every run, as `--seed` does. None of them is ranked.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The configured rules of the game with this id, in any letter case.
    pub(crate) fn game(&self, id: &str) -> Option<&Arc<dyn Rules>> {
        self.games.iter().find(|rules| rules.about().id.eq_ignore_ascii_case(id))
    }

    /// The files for HTTPS, if it is to be served. This is checked late, since a flag can give one
    /// of these settings and a file another.
    pub(crate) fn tls_files(&self) -> Result<Option<TlsFiles>, Error> {
        let refuse = |why: &str| Err(Problem::Tls(why.to_owned()).into());
        let is_shown_as_http = self.public_url.as_ref().is_some_and(|url| !url.is_https());
        match (self.tls_cert.clone(), self.tls_key.clone()) {
            (None, None) => Ok(None),
            (Some(_), None) => refuse("a certificate needs its key. Add --tls-key, or tls_key."),
            (None, Some(_)) => refuse("a key needs its certificate. Add --tls-cert, or tls_cert."),
            _ if is_shown_as_http => refuse("--public-url, or public_url, must begin https://"),
            (Some(cert), Some(key)) => {
                let host = self.public_url.as_ref().map(|url| url.host().to_owned());
                Ok(Some(TlsFiles { cert, key, host }))
            }
        }
    }

    fn parse(text: &str) -> Result<Self, String> {
        Self::parse_over(DEFAULTS, text)
    }

    /// Lays `text` over `defaults`, whose sections say which games are offered.
    pub(crate) fn parse_over(defaults: &str, text: &str) -> Result<Self, String> {
        let table =
            |text: &str| text.parse::<Table>().map_err(|error| check::explain_syntax(text, &error));
        let changes = table(text.trim_start_matches('\u{feff}'))?;
        let defaults = table(defaults)?;
        let merged = check::overlay(defaults.clone(), &changes)?;
        let section = |name: &str| {
            Some(Section {
                values: merged.get(name)?.as_table()?,
                defaults: defaults.get(name)?.as_table()?,
            })
        };
        let mut games = Vec::new();
        for game in CATALOGUE {
            if let Some(section) = section(game.about().id) {
                games.push(game.configure(&section)?);
            }
        }
        let Sections { server, limits, clocks } =
            merged.clone().try_into().map_err(|error| error.to_string())?;

        let extra_port = |key: &str, port: u16| {
            let is_chosen = section("server").is_some_and(|server| server.is_changed(key));
            if is_chosen { ExtraPort::Chosen(port) } else { ExtraPort::Default(port) }
        };
        let listen = Listen {
            address: parse_bind(&server.bind).map_err(|why| format!("[server] bind: {why}"))?,
            port: server.port,
            ssh: extra_port("ssh_port", server.ssh_port),
            web: extra_port("web_port", server.web_port),
            web_address: match server.web_bind.as_str() {
                "" => None,
                text => {
                    Some(parse_web_bind(text).map_err(|why| format!("[server] web_bind: {why}"))?)
                }
            },
        };
        let database = paths::expand_home(&server.database);
        let public_url = match server.public_url.as_str() {
            "" => None,
            url => Some(url.parse().map_err(|why| format!("[server] public_url: {why}"))?),
        };
        let Some(display) = Style::parse(&server.display).filter(|&style| style != Style::Live)
        else {
            let typed = &server.display;
            return Err(format!("[server] display must be \"plain\" or \"color\", not {typed:?}."));
        };
        Ok(Self {
            listen,
            public_url,
            display,
            database,
            tls_cert: optional_path(&server.tls_cert),
            tls_key: optional_path(&server.tls_key),
            log: optional_path(&server.log),
            open: server.open,
            limits,
            bounds: Bounds { held: 20_000, unsaved: 100_000 },
            clocks,
            games,
            seed: None,
            teacher_key: None,
            file: None,
        })
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::parse("").expect("the built-in settings are valid")
    }
}

/// Reads a setting that is a path, or else empty.
fn optional_path(path: &Path) -> Option<PathBuf> {
    (path != Path::new("")).then(|| paths::expand_home(path))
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

/// Reads a `web_bind` setting, which is one address.
pub(crate) fn parse_web_bind(text: &str) -> Result<IpAddr, String> {
    let address = parse_bind(text).ok().flatten();
    address.ok_or_else(|| format!("{text:?} is not one address. Write it like \"127.0.0.1\"."))
}

/// Accepts the UTF-16 that Notepad and PowerShell's `>` can write, as well as UTF-8.
fn decode(bytes: &[u8]) -> Result<String, String> {
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    if has_errors {
        return Err("it is not UTF-8 text. Save it again with the UTF-8 encoding.".to_owned());
    }
    Ok(text.into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_port_copied_from_the_defaults_is_not_a_choice() {
        let web = |text| Config::from_toml(text).unwrap().listen.web;
        assert_eq!([web(""), web(DEFAULTS)], [ExtraPort::Default(8023); 2]);
        assert_eq!(web("[server]\nweb_port = 80"), ExtraPort::Chosen(80));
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
    fn a_key_must_be_long_and_typable() {
        assert!(Config::default().with_teacher_key("eleven-long").is_err());
        assert!(Config::default().with_teacher_key("escape\x1b[2Jinside").is_err());
        assert!(Config::default().with_teacher_key("twelve chars").is_ok());
    }
}
