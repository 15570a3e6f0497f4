//! `hurklehall bot`: a student's program plays boards, here or on a server.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::net::IpAddr;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use clap::Args;
use tokio::net::TcpStream;

use super::exercise::{print, until_stopped};
use crate::config::Config;
use crate::exercises::Program;
use crate::exercises::bot::{Join, play_locally, play_on_server};
use crate::games::Rules;
use crate::name::Name;

/// An argument would be shown to every user of the machine, by `ps`.
const CODE_VARIABLE: &str = "HURKLEHALL_CODE";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(after_help = "\
The program runs on this machine, with your permissions. It starts once for each
board, and must flush its output after each move.

Hurkle: it reads ROWS COLUMNS GUESSES. Then it prints ROW COLUMN and reads a
word, such as northeast, until that word is found or lost.

Treasure Hunt: it reads four lines, and prints a position counted from 1, until
its input ends. The lines are LIVES MOVES GROUPS, the path, the bombs hidden in
each group, and the treasures hidden in each group.")]
pub struct Options {
    /// The game to play
    #[arg(ignore_case = true, value_parser = ["hurkle", "treasure"])]
    game: String,
    /// Hurkle's grid, such as 1000x1000
    #[arg(long, value_name = "RxC")]
    size: Option<String>,
    /// How many boards to play [default: 500, or 5 with --join]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    boards: Option<u32>,
    /// Print the figures as one JSON object
    #[arg(long)]
    json: bool,
    /// Play on this server: its running match, or else solo games
    #[arg(long, value_name = "HOST[:PORT]", requires = "name")]
    join: Option<String>,
    /// Your name on the server. Its rejoin code is asked for, or read from HURKLEHALL_CODE
    #[arg(long, requires = "join", value_parser = Name::parse)]
    name: Option<Name>,
    /// Wait for the next match of this game, instead of playing alone
    #[arg(long, requires = "join")]
    wait: bool,
    /// The program and its arguments, as in -- ./mybot
    #[arg(last = true, required = true)]
    program: Vec<OsString>,
}

pub fn run(options: &Options, config: &Config) -> anyhow::Result<ExitCode> {
    let rules = sized_rules(options, config)?;
    let program = Program(&options.program);
    let code = options.name.as_ref().map(rejoin_code).transpose()?.flatten();
    until_stopped(async {
        let summary = match options.join.as_ref().zip(options.name.as_ref()) {
            None => {
                // A short seed is easy to type again.
                let seed = config.seed.unwrap_or_else(|| rand::random_range(..1_000_000));
                play_locally(&program, &*rules, options.boards.unwrap_or(500), seed).await?
            }
            Some((address, name)) => {
                ensure!(
                    config.seed.is_none(),
                    "--seed cannot go with --join: the server chooses the boards"
                );
                let join = join(options, name, code.as_deref(), &*rules)?;
                play_on_server(&program, &join, connect(address, config.listen.port)).await?
            }
        };
        if options.json {
            writeln!(io::stdout(), "{}", serde_json::to_string(&summary)?)?;
        } else {
            print(|text| summary.write(text))?;
        }
        Ok(ExitCode::SUCCESS)
    })
}

fn sized_rules(options: &Options, config: &Config) -> anyhow::Result<Arc<dyn Rules>> {
    let rules = config.game(&options.game).context("there is no such game")?;
    let Some(size) = &options.size else { return Ok(Arc::clone(rules)) };
    ensure!(rules.size().is_some(), "--size: {} has no sizes", rules.about().title);
    let resized = rules.resized(size).context("--size: write ROWSxCOLUMNS, such as 100x100")?;
    resized.map_err(|refusal| anyhow!("--size: {}", refusal.message))
}

/// With none, the program plays as a new player.
fn rejoin_code(name: &Name) -> anyhow::Result<Option<String>> {
    let code = match std::env::var_os(CODE_VARIABLE) {
        Some(code) => code.to_string_lossy().into_owned(),
        None if io::stdin().is_terminal() => {
            let prompt = format!("Rejoin code for {name} (unseen; Enter for a new player): ");
            rpassword::prompt_password(prompt).context("cannot read the rejoin code")?
        }
        None => String::new(),
    };
    let code = code.trim();
    ensure!(!code.contains(char::is_control), "that is no rejoin code: `code` shows yours");
    Ok((!code.is_empty()).then(|| code.to_owned()))
}

fn join<'a>(
    options: &Options,
    name: &'a Name,
    code: Option<&'a str>,
    rules: &dyn Rules,
) -> anyhow::Result<Join<'a>> {
    let (dealt, _) = rules.about().menu.first().context("that game cannot be played alone")?;
    let solo_command = match options.size.as_ref().and(rules.size()) {
        Some(size) => format!("{dealt} {size}"),
        None => (*dealt).to_owned(),
    };
    // With --json, standard output holds the object alone.
    let tell = if options.json { tell_on_standard_error } else { tell_on_standard_output };
    Ok(Join {
        name,
        code,
        game: rules.about().id,
        title: rules.about().title,
        waits: options.wait,
        solo_command,
        solo_boards: options.boards.unwrap_or(5),
        tell,
    })
}

// The bot plays on even if nobody reads its news.
fn tell_on_standard_output(news: &str) {
    let _ = print(|text| text.prose(news));
}

fn tell_on_standard_error(news: &str) {
    let _ = writeln!(io::stderr(), "{news}");
}

async fn connect(address: &str, default_port: u16) -> anyhow::Result<TcpStream> {
    // A bare IPv6 address has colons, and no port.
    let has_port = address.parse::<IpAddr>().is_err() && !address.ends_with(']');
    let (host, port) = match address.rsplit_once(':').filter(|_| has_port) {
        Some((host, port)) => (host, port.parse().ok().context("--join: write HOST or HOST:PORT")?),
        None => (address, default_port),
    };
    let connecting = TcpStream::connect((host.trim_matches(['[', ']']), port));
    let connected = match tokio::time::timeout(CONNECT_TIMEOUT, connecting).await {
        Ok(connected) => connected,
        Err(_) => Err(io::ErrorKind::TimedOut.into()),
    };
    let stream = connected.map_err(|error| {
        anyhow!("cannot connect to {host}, port {port}: {error}\nUse the address that telnet uses.")
    })?;
    stream.set_nodelay(true)?;
    Ok(stream)
}
