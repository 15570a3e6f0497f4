//! The log. A thread of its own writes it, so a reader that stalls loses lines and stalls nobody.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use tracing::{error, warn};
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use crate::store;

/// Lines beyond this, while the log's reader is stalled, are dropped and counted.
const MAX_WAITING_LINES: usize = 16_384;
/// After each write, lines are left to gather for this long.
const BATCH_TIME: Duration = Duration::from_millis(10);
/// How the targets of this program's own lines begin.
const OWN: &str = env!("CARGO_CRATE_NAME");

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// Flushes the log when it is dropped, waiting at most a second.
pub struct Log {
    dropped: ErrorCounter,
    footer: Arc<OnceLock<String>>,
    _worker: WorkerGuard,
}

impl Log {
    /// Logs to the end of `file`, or else to standard error.
    pub fn start(format: LogFormat, file: Option<&Path>) -> anyhow::Result<Self> {
        let footer = Arc::default();
        let sink: Box<dyn Write + Send> = match file {
            Some(path) => Box::new(open(path)?),
            None if io::stderr().is_terminal() => Box::new(Terminal::new(Arc::clone(&footer))?),
            None => Box::new(io::stderr()),
        };
        let (writer, worker) = NonBlockingBuilder::default()
            .buffered_lines_limit(MAX_WAITING_LINES)
            .finish(Batches(BufWriter::new(sink)));
        let dropped = writer.error_counter();
        let wanted = std::env::var("RUST_LOG").unwrap_or_default();
        let chosen = filter(&wanted);
        let is_ignored = chosen.is_none() && !wanted.is_empty();
        let lines = tracing_subscriber::fmt::layer().with_writer(writer).with_target(false);
        let log = tracing_subscriber::registry()
            .with(chosen.unwrap_or_else(|| capped(LevelFilter::INFO)));
        match format {
            LogFormat::Text => {
                let is_terminal = cfg!(unix) && file.is_none() && io::stderr().is_terminal();
                let has_color = is_terminal && std::env::var_os("NO_COLOR").is_none();
                log.with(lines.with_ansi(has_color)).init();
            }
            LogFormat::Json => log.with(lines.json().with_span_list(false)).init(),
        }
        if is_ignored {
            warn!("RUST_LOG={wanted} was ignored: write it like `warn` or `info,hurklehall=debug`");
        }
        // The usual hook writes to standard error itself, and could stall with the hall locked.
        std::panic::set_hook(Box::new(|panic| error!(%panic)));
        Ok(Self { dropped, footer, _worker: worker })
    }

    /// Keeps these lines under the log, if it goes to a terminal. Only the first call counts.
    pub fn keep_in_view(&self, lines: String) {
        self.footer.get_or_init(|| lines);
    }

    pub fn dropped_lines(&self) -> usize {
        self.dropped.dropped_lines()
    }
}

/// The log's thread flushes whenever it has caught up. On a busy server that is after nearly every
/// line, and waking it again costs more than the line did.
struct Batches<W>(W);

impl<W: Write> Write for Batches<W> {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        self.0.write(lines)
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = self.0.flush();
        std::thread::sleep(BATCH_TIME);
        flushed
    }
}

/// Standard error, with a footer that is wiped before each write and drawn again after it.
struct Terminal {
    footer: Arc<OnceLock<String>>,
    /// A progress bar with nothing but a message is such a footer.
    bar: ProgressBar,
}

impl Terminal {
    fn new(footer: Arc<OnceLock<String>>) -> anyhow::Result<Self> {
        let bar = ProgressBar::no_length().with_style(ProgressStyle::with_template("{msg}")?);
        Ok(Self { footer, bar })
    }
}

impl Write for Terminal {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        let Some(footer) = self.footer.get() else { return io::stderr().write(lines) };
        if self.bar.message().is_empty() {
            self.bar.set_message(footer.clone());
        }
        self.bar.suspend(|| io::stderr().write_all(lines))?;
        Ok(lines.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stderr().flush()
    }
}

fn open(path: &Path) -> anyhow::Result<File> {
    let name = path.display();
    ensure!(!store::is_database(path), "{name} is a database. Give --log another name.");
    let file = store::private::options().create(true).append(true).open(path);
    file.with_context(|| format!("cannot open the log {name}"))
}

/// Reads `RUST_LOG`. `None` means that it says nothing about this program's own lines.
fn filter(wanted: &str) -> Option<Targets> {
    let wanted: Targets = wanted.replace(' ', "").parse().ok().filter(|_| !wanted.is_empty())?;
    let own: Vec<_> = wanted.iter().filter(|(target, _)| target.starts_with(OWN)).collect();
    if own.is_empty() && wanted.default_level().is_none() {
        return None;
    }
    Some(capped(wanted.default_level().unwrap_or(LevelFilter::INFO)).with_targets(own))
}

/// Holds libraries to warnings, because at lower levels they log whole messages from players, with
/// any code or key that those hold.
fn capped(level: LevelFilter) -> Targets {
    Targets::new().with_default(level.min(LevelFilter::WARN)).with_target(OWN, level)
}

#[cfg(test)]
mod tests {
    use tracing::Level;

    #[test]
    fn no_setting_silences_the_log_by_accident_or_opens_a_librarys() {
        for ignored in ["", "verbose", "tungstenite=trace", "hurklehall=loud"] {
            assert!(super::filter(ignored).is_none(), "{ignored}");
        }
        for (wanted, lowest) in [
            ("warn", Level::WARN),
            ("TRACE", Level::TRACE),
            ("info,tungstenite=trace", Level::INFO),
            ("error, hurklehall=debug", Level::DEBUG),
        ] {
            let filter = super::filter(wanted).unwrap();
            let levels = [Level::TRACE, Level::DEBUG, Level::INFO, Level::WARN];
            let own =
                levels.into_iter().find(|level| filter.would_enable("hurklehall::hall", level));
            assert_eq!(own, Some(lowest), "{wanted}");
            assert!(!filter.would_enable("tungstenite::protocol", &Level::INFO), "{wanted}");
        }
    }
}
