//! The flags that change the settings.

use std::net::IpAddr;
use std::path::PathBuf;

use anyhow::anyhow;
use clap::Args;

use super::logging::LogFormat;
use crate::config::{self, Config, ExtraPort, PublicUrl, paths};

// Every subcommand accepts these.
#[derive(Args)]
pub struct FileFlags {
    /// Read settings from this file; options given here override it
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The database of results [default: hurklehall.db]
    #[arg(long, global = true, value_name = "FILE")]
    db: Option<PathBuf>,
}

impl FileFlags {
    pub fn settings(&self) -> anyhow::Result<Config> {
        let mut config = match &self.config {
            Some(path) => Config::from_file(paths::expand_home(path))?,
            None => Config::default(),
        };
        if let Some(path) = &self.db {
            config.database = paths::expand_home(path);
        }
        Ok(config)
    }
}

// The options of a subcommand that deals boards.
#[derive(Args)]
pub struct Seeded<T: Args> {
    #[command(flatten)]
    pub options: T,
    /// Make the same boards on every run
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub struct ServerFlags {
    /// Listen on this address only [default: all]
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<String>,
    /// The port for telnet and netcat; 0 picks a free one [default: 2323]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The port for ssh; 0 picks a free one [default: 2222]
    #[arg(long, value_name = "N")]
    ssh_port: Option<u16>,
    /// The port for browsers; 0 picks a free one [default: 8023]
    #[arg(long, value_name = "N")]
    web_port: Option<u16>,
    /// Serve the pages on this address only, such as 127.0.0.1 behind a proxy [default: as --bind]
    #[arg(long, value_name = "ADDRESS", value_parser = config::parse_web_bind)]
    web_bind: Option<IpAddr>,
    /// The address to show to students, such as that of a proxy. It may have a path
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// Serve the pages over HTTPS, with the certificate and its issuers in this PEM file
    #[arg(long, value_name = "FILE")]
    tls_cert: Option<PathBuf>,
    /// The PEM file that holds the certificate's private key
    #[arg(long, value_name = "FILE")]
    tls_key: Option<PathBuf>,
    /// Take no SSH connections
    #[arg(long)]
    no_ssh: bool,
    /// Serve no web pages
    #[arg(long)]
    no_web: bool,
    /// Do not open the teacher's page in a browser
    #[arg(long)]
    no_open: bool,
    /// Make the same boards on every run; they do not count in the all-time scores
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Append the log to this file, instead of writing it to standard error
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// How to write the log [default: text]
    #[arg(long, value_name = "FORMAT")]
    pub log_format: Option<LogFormat>,
}

impl ServerFlags {
    /// Lays the flags that were given over `config`.
    pub fn apply(&self, mut config: Config) -> anyhow::Result<Config> {
        if let Some(bind) = &self.bind {
            config.listen.address =
                config::parse_bind(bind).map_err(|why| anyhow!("--bind: {why}"))?;
        }
        if let Some(port) = self.port {
            config.listen.port = port;
        }
        if self.no_ssh {
            config.listen.ssh = ExtraPort::Off;
        } else if let Some(port) = self.ssh_port {
            config.listen.ssh = ExtraPort::Chosen(port);
        }
        if self.no_web {
            config.listen.web = ExtraPort::Off;
        } else if let Some(port) = self.web_port {
            config.listen.web = ExtraPort::Chosen(port);
        }
        if let Some(address) = self.web_bind {
            config.listen.web_address = Some(address);
        }
        if let Some(url) = &self.public_url {
            config.public_url = Some(url.clone());
        }
        if let Some(path) = &self.tls_cert {
            config.tls_cert = Some(paths::expand_home(path));
        }
        if let Some(path) = &self.tls_key {
            config.tls_key = Some(paths::expand_home(path));
        }
        if self.no_open {
            config.open = false;
        }
        if let Some(path) = &self.log {
            config.log = Some(paths::expand_home(path));
        }
        config.seed = self.seed.or(config.seed);
        Ok(config)
    }
}
