//! One run of a program on prepared input, with its time and output bounded.

use std::process::Stdio;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::timeout;

use crate::exercises::program::{self, MAX_OUTPUT, Program, TIMEOUT};

pub enum Stop {
    /// The handout gives no exit status, so any will do.
    Exited,
    /// What happened, and its likely cause.
    Crashed(String, &'static str),
    TimedOut,
    EndlessOutput,
}

pub struct Run {
    /// Its lines end in LF, on Windows too.
    pub output: String,
    /// The last line of standard error, which is where most languages say what went wrong.
    pub last_error: Option<String>,
    pub stop: Stop,
}

pub async fn run(program: &Program<'_>, input: &str) -> anyhow::Result<Run> {
    let (mut process, mut stdin, stdout) = program.start(Stdio::piped())?;
    let stderr = process.child.stderr.take();
    let (mut output, mut errors) = (Vec::new(), Vec::new());
    let read_errors = async {
        if let Some(mut stderr) = stderr {
            (&mut stderr).take(MAX_OUTPUT).read_to_end(&mut errors).await?;
            tokio::io::copy(&mut stderr, &mut tokio::io::sink()).await?;
        }
        std::future::pending().await
    };
    let dialogue = async {
        // The input fits a pipe's buffer. A program may end without reading it.
        let _ = stdin.write_all(input.as_bytes()).await;
        drop(stdin);
        if stdout.take(MAX_OUTPUT).read_to_end(&mut output).await? < MAX_OUTPUT as usize {
            process.child.wait().await?;
        }
        std::io::Result::Ok(())
    };
    let both = async {
        tokio::select! { biased; done = read_errors => done, done = dialogue => done }
    };
    timeout(TIMEOUT, both).await.unwrap_or(Ok(()))?;
    let stop = match process.child.try_wait()? {
        // Closing its pipe may have ended the program, so this is asked first.
        _ if output.len() >= MAX_OUTPUT as usize => Stop::EndlessOutput,
        Some(status) => {
            program::crash(status).map_or(Stop::Exited, |(how, cause)| Stop::Crashed(how, cause))
        }
        None => Stop::TimedOut,
    };
    let last_error = String::from_utf8_lossy(&errors).trim().lines().last().map(str::to_owned);
    Ok(Run { output: String::from_utf8_lossy(&output).replace("\r\n", "\n"), last_error, stop })
}
