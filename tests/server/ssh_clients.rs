//! Games through the real OpenSSH and plink.
#![cfg(target_os = "linux")]

use std::process::{Output, Stdio};

use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, Command};

use crate::ssh::emulator;
use crate::support::*;

/// A server, in a folder that also holds the client's keys.
struct School {
    server: Process,
    folder: TempDir,
}

impl School {
    fn start() -> Self {
        let folder = TempDir::new().unwrap();
        Self { server: Process::start(folder.path(), ONE_CELL), folder }
    }

    /// The word of the start-up screen that comes after `label`.
    fn shown(&self, label: &str) -> &str {
        self.server.banner.split_once(label).unwrap().1.split_whitespace().next().unwrap()
    }

    /// The command, with no settings or keys from outside the folder.
    fn ssh(&self, options: &str) -> String {
        format!(
            "ssh {options} -F /dev/null -i key -o IdentitiesOnly=yes -o IdentityAgent=none \
             -o UserKnownHostsFile=known -o StrictHostKeyChecking=accept-new -p {} 127.0.0.1",
            self.shown("ssh -p")
        )
    }

    async fn run(&self, script: &str) -> Output {
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).current_dir(self.folder.path()).stdin(Stdio::null());
        soon(shell.output()).await.unwrap()
    }

    /// Runs a client under `script`, which gives it a terminal.
    fn open(&self, client: &str) -> Terminal {
        let mut script = Command::new("script");
        let command = format!("stty rows 24 columns 80; exec {client}");
        script.args(["-qefc", &command, "/dev/null"]).current_dir(self.folder.path());
        script.env("TERM", "xterm").env("HOME", self.folder.path());
        script.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        Terminal(script.spawn().unwrap(), emulator(24, 80))
    }
}

struct Terminal(Child, vt100::Parser);

impl Terminal {
    async fn press(&mut self, keys: &str, until: &str) {
        let Self(client, emulator) = self;
        client.stdin.as_mut().unwrap().write_all(keys.as_bytes()).await.unwrap();
        while !emulator.screen().contents().contains(until) {
            let mut shown = Vec::new();
            let read = soon(client.stdout.as_mut().unwrap().read_buf(&mut shown)).await.unwrap();
            assert!(read > 0, "it ended before {until}:\n{}", emulator.screen().contents());
            emulator.process(&shown);
        }
    }
}

#[tokio::test]
#[ignore = "needs ssh and plink"]
async fn openssh_and_plink_finish_a_match_with_no_keys() {
    let school = School::start();
    let mut ada = school.open(&school.ssh(""));
    let mut bob = school.open(&format!(
        "plink -ssh -noagent -no-antispoof -hostkey {} -P {} -l bob 127.0.0.1",
        school.shown("SSH key:"),
        school.shown("ssh -p")
    ));
    for (terminal, name) in [(&mut ada, "Ada\r"), (&mut bob, "Bob\r")] {
        terminal.press("", "Your name:").await;
        terminal.press(name, "lobby>").await;
    }
    ada.press("challenge Bob hurkle race 1\r", "Bob").await;
    bob.press("", "accept").await;
    bob.press("accept\r", "NORTH").await;
    ada.press("", "NORTH").await;
    ada.press("\x1b[A\r", "You found the Hurkle").await;
    bob.press("0 0\r", "rematch").await;
    ada.press("", "rematch").await;
    for mut terminal in [ada, bob] {
        terminal.press("\x04", "Goodbye!").await;
        assert!(soon(terminal.0.wait()).await.unwrap().success());
    }
}

#[tokio::test]
#[ignore = "needs ssh"]
async fn openssh_knows_the_server_and_is_known_by_its_key_after_a_crash() {
    let mut school = School::start();
    school.run("ssh-keygen -q -t ed25519 -N '' -f key").await;
    let first = school.run(&format!("printf 'Ada\\nlink\\n' | {}", school.ssh("-T"))).await;
    assert!(first.status.success(), "{first:?}");

    drop(school.server);
    school.server = Process::start(school.folder.path(), "");
    let known = String::from_utf8(school.run("ssh-keygen -lf known").await.stdout).unwrap();
    assert!(known.contains(school.shown("SSH key:")), "{known}");
    let second = school.run(&school.ssh("-T")).await;
    assert!(second.stdout.starts_with(b"Welcome back, Ada!"), "{second:?}");
}

#[tokio::test]
#[ignore = "needs ssh"]
async fn openssh_gets_in_with_any_kind_of_key() {
    let school = School::start();
    for kind in ["rsa", "ecdsa", "ed25519"] {
        school.run(&format!("rm -f key key.pub; ssh-keygen -q -t {kind} -N '' -f key")).await;
        let greeted = school.run(&school.ssh("-T")).await;
        assert!(greeted.stdout.ends_with(b"Your name: "), "{kind}: {greeted:?}");
    }
}

#[tokio::test]
#[ignore = "needs ssh"]
async fn openssh_runs_no_command_and_is_sent_on_from_the_telnet_port() {
    let school = School::start();
    let command = school.run(&format!("{} touch ran", school.ssh(""))).await;
    assert!(!command.status.success() && !school.folder.path().join("ran").exists());

    let astray = school.run(&school.ssh(&format!("-p {}", school.server.telnet.port()))).await;
    let advice = format!("Use ssh -p {}", school.shown("ssh -p"));
    assert!(String::from_utf8_lossy(&astray.stderr).contains(&advice), "{astray:?}");
}
