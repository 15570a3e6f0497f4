//! Games through the real OpenSSH and plink.
#![cfg(target_os = "linux")]

use std::process::{Output, Stdio};

use russh::keys::{HashAlg, PrivateKey};
use tempfile::TempDir;
use tokio::process::Command;

use crate::real_clients::live::Window;
use crate::support::*;

/// A server, in a folder that also holds the client's keys.
struct School {
    server: Process,
    folder: TempDir,
}

impl School {
    fn start() -> Self {
        let folder = TempDir::new().unwrap();
        Self { server: Process::start(folder.path(), ""), folder }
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
}

#[tokio::test]
#[ignore = "needs ssh"]
async fn openssh_finishes_a_match_with_no_key() {
    let server = TestServer::start(ONE_CELL).await;
    let client = format!(
        "ssh -F /dev/null -o PubkeyAuthentication=no -o UserKnownHostsFile=/dev/null \
         -o StrictHostKeyChecking=accept-new -p {} 127.0.0.1",
        server.server.ssh_address().unwrap().port()
    );
    Window::open(&client).finish_a_match(&server).await;
}

#[tokio::test]
#[ignore = "needs plink"]
async fn plink_finishes_a_match_with_no_key() {
    let server = TestServer::start(ONE_CELL).await;
    let database = rusqlite::Connection::open(&server.database).unwrap();
    let sql = "SELECT value FROM settings WHERE name = 'ssh_host_key'";
    let host_key: String = database.query_row(sql, [], |row| row.get(0)).unwrap();
    let client = format!(
        "plink -ssh -noagent -no-antispoof -hostkey {} -P {} -l ada 127.0.0.1",
        PrivateKey::from_openssh(host_key).unwrap().fingerprint(HashAlg::Sha256),
        server.server.ssh_address().unwrap().port()
    );
    Window::open(&client).finish_a_match(&server).await;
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
    assert!(String::from_utf8_lossy(&command.stderr).contains("no commands"), "{command:?}");

    let astray = school.run(&school.ssh(&format!("-p {}", school.server.telnet.port()))).await;
    let advice = format!("Use ssh -p {}", school.shown("ssh -p"));
    assert!(String::from_utf8_lossy(&astray.stderr).contains(&advice), "{astray:?}");
}
