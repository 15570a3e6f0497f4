//! The log. A thread of its own writes it, so a reader that stalls loses lines and stalls nobody.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use tracing::{Level, error, warn};
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::store;

/// Lines beyond this, while the log's reader is stalled, are dropped and counted.
const MAX_WAITING_LINES: usize = 16_384;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// Flushes the log when it is dropped, waiting at most a second.
pub struct Log {
    dropped: ErrorCounter,
    _worker: WorkerGuard,
}

impl Log {
    /// Logs to the end of `file`, or else to standard error.
    pub fn start(format: LogFormat, file: Option<&Path>) -> anyhow::Result<Self> {
        let sink: Box<dyn Write + Send> = match file {
            Some(path) => {
                ensure!(
                    !store::is_database(path),
                    "{} is a database. Give --log another name.",
                    path.display()
                );
                let file = store::private::options().create(true).append(true).open(path);
                Box::new(file.with_context(|| format!("cannot open the log {}", path.display()))?)
            }
            None => Box::new(io::stderr()),
        };
        let (writer, worker) = NonBlockingBuilder::default()
            .buffered_lines_limit(MAX_WAITING_LINES)
            .finish(Throttled(BufWriter::new(sink)));
        let dropped = writer.error_counter();
        let wanted = std::env::var("RUST_LOG").ok().filter(|wanted| !wanted.is_empty());
        let filter = wanted.map(|wanted| wanted.parse::<Targets>()).transpose();
        let is_understood = filter.is_ok();
        let filter = filter.unwrap_or_default().unwrap_or(Targets::new().with_default(Level::INFO));
        let lines = tracing_subscriber::fmt::layer().with_writer(writer).with_target(false);
        let log = tracing_subscriber::registry().with(filter);
        match format {
            LogFormat::Text => {
                let is_terminal = cfg!(unix) && file.is_none() && io::stderr().is_terminal();
                log.with(lines.with_ansi(is_terminal && std::env::var_os("NO_COLOR").is_none()))
                    .init();
            }
            LogFormat::Json => log.with(lines.json().with_span_list(false)).init(),
        }
        if !is_understood {
            warn!("RUST_LOG was ignored: write it like `warn` or `info,hurklehall=debug`");
        }
        // The usual hook writes to standard error itself, and could stall with the hall locked.
        std::panic::set_hook(Box::new(|panic| error!(%panic)));
        Ok(Self { dropped, _worker: worker })
    }

    pub fn dropped_lines(&self) -> usize {
        self.dropped.dropped_lines()
    }
}

/// Rests after each flush, so that a busy server wakes the log's thread once for many lines.
struct Throttled(BufWriter<Box<dyn Write + Send>>);

impl Write for Throttled {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.write(line)
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = self.0.flush();
        std::thread::sleep(Duration::from_millis(20));
        flushed
    }
}
