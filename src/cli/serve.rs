//! `hurklehall serve`: the runtime, the start-up screen, and opening the teacher's page.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::net::{IpAddr, SocketAddr};
use std::process::ExitCode;
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use tracing::{error, warn};

use super::key::KEY_VARIABLE;
use super::logging::{Log, LogFormat};
use super::{files, signals};
use crate::config::{Config, ExtraPort, PublicUrl, paths};
use crate::hall::saving::restart::Restart;
use crate::input::when;
use crate::server::{Entrance, Links, Server, addresses};
use crate::text::{WIDTH, count, list};

/// The listeners, the database and the runtime, and some pages being loaded.
const OTHER_DESCRIPTORS: u64 = 64;

pub fn run(config: Config, format: Option<LogFormat>) -> anyhow::Result<ExitCode> {
    let log = Log::start(format.unwrap_or(LogFormat::Text), config.log.as_deref())?;
    // One thread runs every task, since more would mostly wait for the hall's lock.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let status = runtime.block_on(serve(&config, &log))?;
    // A query that is still running is not waited for.
    runtime.shutdown_timeout(Duration::from_millis(100));

    if log.dropped_lines() > 0 {
        warn!(
            lines = log.dropped_lines(),
            "some log lines were lost, because the log could not be written fast enough"
        );
    }
    Ok(status)
}

/// Serves until a signal says to stop. An error means that the server never started.
async fn serve(config: &Config, log: &Log) -> anyhow::Result<ExitCode> {
    let stop_requested = signals::stop_requested()?;
    let server = Server::start(config.clone()).await?;
    raise_descriptor_limit(config.limits.connections);
    // A closed standard output is no reason to stop serving.
    let _ = io::stdout().write_all(start_up_screen(&server, config).as_bytes());
    log.keep_in_view(footer(&server));
    if config.open && is_at_a_desktop() {
        open_teachers_page(&server);
    }

    stop_requested.await;
    let Err(error) = server.stop().await else { return Ok(ExitCode::SUCCESS) };
    // While standard error is the log it may have stalled, and a direct write would never return.
    error!("{error}");
    if config.log.is_some() {
        eprintln!("hurklehall: {error}");
    }
    Ok(ExitCode::FAILURE)
}

fn raise_descriptor_limit(connections: usize) {
    // Windows has no such limit on sockets, and there this reports all that was asked for.
    match rlimit::increase_nofile_limit(u64::MAX) {
        Ok(limit) if limit >= connections as u64 + OTHER_DESCRIPTORS => {}
        Ok(limit) => warn!(
            "this process may open only {limit} descriptors, which is too few for connections = \
             {connections}; about {} can connect. To allow more, raise the hard limit (ulimit -Hn)",
            limit.saturating_sub(OTHER_DESCRIPTORS)
        ),
        Err(error) => warn!(%error, "the limit on open descriptors could not be raised"),
    }
}

/// Whether a person at this machine's own screen started the server.
fn is_at_a_desktop() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_screen =
        cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
    io::stdout().is_terminal() && has_screen && !is_set("SSH_CONNECTION")
}

/// Opens the page in a browser, already signed in.
fn open_teachers_page(server: &Server) {
    let Some(link) = server.launch_link() else { return };
    // Only the error's kind is logged, since its text may repeat the link.
    if let Err(error) = open::that_detached(link) {
        warn!(cause = %error.kind(), "no browser could be opened for the teacher's page");
    }
}

/// This screen gets projected, so it never holds the key.
fn start_up_screen(server: &Server, config: &Config) -> String {
    let key = if config.teacher_key.is_some() {
        format!("is in {KEY_VARIABLE}")
    } else {
        format!("is printed by `{}`", files::command_for(&config.database, "key"))
    };
    let mut screen = how_to_join(server, config);
    screen += &about_the_database(server);
    screen += &about_the_time_zone();
    screen += &format!("Teacher:   your key {key}.\nCtrl-C stops the server.\n");
    screen
}

fn how_to_join(server: &Server, config: &Config) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let mut screen = format!("hurklehall {version} is running. To play, type one of these:\n");
    let links = server.links();
    if let Some(url) = links.and_then(|links| links.public_url.as_ref()) {
        screen += &format!("\n  In a browser:\n    {url}\n");
    }

    let reachable = addresses::reachable(server.telnet_address().ip());
    screen += &ways_in(&reachable, server.telnet_address().port(), server.ssh(), links);
    screen.push('\n');

    if let Some(ssh) = server.ssh() {
        screen += &format!("SSH key:   {}\n", ssh.fingerprint);
    } else if config.listen.ssh != ExtraPort::Off {
        screen += "Warning:   no SSH, because its port is busy. Try --ssh-port.\n";
    }
    if let Some(links) = links {
        screen += &about_the_projector(links);
    } else if config.listen.web != ExtraPort::Off {
        screen += "Warning: no web pages, because their port is busy. Try --web-port.\n";
    }
    if let Some(url) = server.teachers_page() {
        screen += &format!("Teach at:  {url}\n");
    }
    if let Some(links) = links {
        screen += &about_https(links);
    }
    screen
}

/// Only the likeliest address is spelled out, or it would scroll off a screen of 24 lines.
fn ways_in(
    reachable: &[IpAddr],
    port: u16,
    ssh: Option<&Entrance>,
    links: Option<&Links>,
) -> String {
    let Some((&address, others)) = reachable.split_first() else { return String::new() };
    let reach = if address.is_loopback() { "On this machine only" } else { "On the network" };
    let mut screen =
        format!("\n  {reach}:\n    telnet {address} {port}\n    nc {address} {port}\n");
    // Without -N, curl holds each prompt back until its line ends.
    screen += &format!("    curl telnet://{} -N\n", SocketAddr::new(address, port));
    if let Some(ssh) = ssh {
        screen += &format!("    {}\n", ssh.command(address));
    }
    if let Some(url) = links.and_then(|links| links.at(address)) {
        screen += &format!("    {url}\n");
    }
    if !others.is_empty() {
        let others = format!("This machine's other addresses: {}", list(others));
        let layout = textwrap::Options::new(WIDTH).initial_indent("  ").subsequent_indent("    ");
        screen += &format!("\n{}\n", textwrap::fill(&others, layout));
    }
    screen
}

/// It follows the address of the teacher's page on this machine.
fn about_https(links: &Links) -> String {
    let Some(fingerprint) = &links.fingerprint else {
        let warning =
            "Warning:   browsers distrust an address that the certificate does not name.\n";
        let advice = "           Give its name with --public-url.\n";
        return if links.public_url.is_none() { [warning, advice].concat() } else { String::new() };
    };
    let Some(page) = links.teachers_page_from_afar() else { return String::new() };
    if links.public_url.as_ref().is_some_and(PublicUrl::is_https) {
        return format!("           or {page}\n");
    }
    format!("           or {page}, if its certificate's SHA-256 is\n           {fingerprint}\n")
}

fn about_the_projector(links: &Links) -> String {
    let Some(shared) = links.likeliest() else { return String::new() };
    let mut screen = format!("Projector: {}\n", links.projector(&shared));
    if !links.is_tls()
        && let Some(own) = links.for_this_machine()
        && own != shared
    {
        screen += &format!("           {}\n", links.projector(&own));
        screen += "           On this machine use the second, which can keep the screen awake.\n";
    }
    screen
}

/// The way to join in brief, for when the log has scrolled the start-up screen away.
fn footer(server: &Server) -> String {
    let address = addresses::reachable(server.telnet_address().ip())[0];
    let port = server.telnet_address().port();
    let place = SocketAddr::new(address, port);
    let mut footer = "-".repeat(WIDTH - 1);
    footer += &format!("\nTo play:  telnet {address} {port}   or   curl telnet://{place} -N");
    if let Some(ssh) = server.ssh() {
        footer += &format!("\nOr type:  {}", ssh.command(address));
    }
    if let Some(url) = server.links().and_then(Links::likeliest) {
        footer += &format!("\nOr open:  {url}");
    }
    footer
}

fn about_the_time_zone() -> String {
    let zone = TimeZone::system();
    let mut screen = format!("Time zone: {}\n", when::describe_zone(Timestamp::now(), &zone));
    if let Some(warning) = when::zone_warning(&zone) {
        let layout = textwrap::Options::new(WIDTH).initial_indent("Warning:   ");
        screen += &textwrap::fill(warning, layout.subsequent_indent("           "));
        screen.push('\n');
    }
    screen
}

fn about_the_database(server: &Server) -> String {
    let (path, is_new) = server.database();
    let age = if is_new { "new" } else { "existing" };
    let mut screen = format!("Database:  {} ({age})\n", path.display());
    if is_new {
        screen += "           It was made just now, and is empty. To use another, give --db.\n";
    }
    if let Some(risk) = paths::risk(path, &env::temp_dir()) {
        screen += &format!("Warning:   it is in {risk}.\n");
        screen += "           Stop the server and move it, or choose another place with --db.\n";
    }
    match server.restart() {
        Restart::Empty => {}
        Restart::Restored { players, matches } => {
            screen += &format!("Restored:  {} can rejoin and go on.", count(players, "player"));
            if matches > 0 {
                screen += &format!(" {} paused until resume is typed.", count(matches, "match"));
            }
            screen.push('\n');
        }
        Restart::Closed => {
            screen += "Closed:    unfinished games from over an hour ago were ended early.\n";
        }
    }
    screen
}

#[cfg(test)]
mod tests {
    #[test]
    fn further_addresses_share_one_line() {
        let reachable = ["192.0.2.7", "2001:db8::7", "127.0.0.1", "::1"];
        let screen = super::ways_in(&reachable.map(|it| it.parse().unwrap()), 4000, None, None);
        assert!(screen.starts_with("\n  On the network:\n    telnet 192.0.2.7 4000\n"), "{screen}");
        assert!(screen.ends_with(" other addresses: 2001:db8::7, 127.0.0.1, ::1\n"), "{screen}");
        assert_eq!(screen.lines().count(), 7);
    }
}
