//! A server in a process of its own, and what the system says that it costs.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::rc::Rc;
use std::time::Duration;

use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_hurklehall");
pub const KEY: &str = "the-benchmarks-key";
const SETTINGS: &str = "[limits]\nlines_per_second = 0\nconnections_per_address = 0";

pub struct Process {
    child: Child,
    pub telnet: SocketAddr,
    pub ssh: SocketAddr,
    pub web: String,
    /// With a teacher connected, the first few players are not told of each other's arrival.
    teacher: Option<TcpStream>,
    pub folder: Rc<TempDir>,
}

/// Beside the build, since the system's temporary folder may be in memory.
pub fn folder() -> Rc<TempDir> {
    Rc::new(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
}

/// Runs a subcommand to its end, and gives the most memory that it was seen to take, in KiB.
pub fn run(folder: &TempDir, arguments: &str) -> f64 {
    let mut command = Command::new(BINARY);
    command.args(arguments.split(' ')).current_dir(folder.path());
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut peak = 0.0;
    while let Some(so_far) = status_kib(&child, "VmHWM:") {
        peak = so_far;
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(child.wait().unwrap().success(), "hurklehall {arguments} failed");
    peak
}

impl Process {
    pub fn floor() -> Self {
        let mut command = Command::new(std::env::current_exe().unwrap());
        Self::spawn(command.arg("floor"), folder())
    }

    pub fn hurklehall() -> Self {
        Self::hurklehall_logging("info")
    }

    pub fn hurklehall_logging(filter: &str) -> Self {
        Self::hurklehall_in(folder(), filter)
    }

    pub fn hurklehall_in(folder: Rc<TempDir>, filter: &str) -> Self {
        Self::serve(BINARY.as_ref(), folder, filter)
    }

    /// Any build of hurklehall.
    pub fn of(binary: &Path) -> Self {
        Self::serve(binary, folder(), "info")
    }

    fn serve(binary: &Path, folder: Rc<TempDir>, filter: &str) -> Self {
        fs::write(folder.path().join("load.toml"), SETTINGS).unwrap();
        let mut command = Command::new(binary);
        command.args(["--config", "load.toml", "--bind", "127.0.0.1", "--port", "0"]);
        command.env("HURKLEHALL_TEACHER_KEY", KEY).env("RUST_LOG", filter);
        let mut server = Self::spawn(&mut command, folder);
        let mut teacher = TcpStream::connect(server.telnet).unwrap();
        writeln!(teacher, "teacher {KEY}").unwrap();
        let mut lines = BufReader::new(&teacher).lines().map(Result::unwrap);
        assert!(lines.any(|line| line.contains("You are the teacher")));
        server.teacher = Some(teacher);
        server
    }

    fn spawn(command: &mut Command, folder: Rc<TempDir>) -> Self {
        let log = fs::File::create(folder.path().join("log")).unwrap();
        let mut child =
            command.current_dir(folder.path()).stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let banner: Vec<String> = lines.take_while(|line| !line.contains("Ctrl-C stops")).collect();
        let after = |prefix: &str| banner.iter().find_map(|line| line.trim().strip_prefix(prefix));
        let host_and_port = after("telnet ").expect("the server did not start");
        let telnet: SocketAddr = host_and_port.replace(' ', ":").parse().unwrap();
        let web = after("http://").unwrap_or_default().replace('/', "");
        // The floor has no SSH port.
        let ssh_port = after("ssh -p ").and_then(|rest| rest.split(' ').next()?.parse().ok());
        let ssh = SocketAddr::new(telnet.ip(), ssh_port.unwrap_or(0));
        Self { child, telnet, ssh, web, teacher: None, folder }
    }

    /// Sends a line on the teacher's connection, and does not wait for its reply.
    pub fn tell_as_teacher(&self, line: &str) {
        writeln!(self.teacher.as_ref().unwrap(), "{line}").unwrap();
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{file}", self.child.id()))
            .expect("the benchmark needs Linux")
    }

    /// User and kernel time of all threads, the ended ones too. Linux counts it in hundredths.
    pub fn cpu(&self) -> Duration {
        let stat = self.read("stat");
        let fields: Vec<&str> = stat.split(' ').collect();
        let user: u64 = fields[13].parse().unwrap();
        let kernel: u64 = fields[14].parse().unwrap();
        Duration::from_millis(10 * (user + kernel))
    }

    pub fn memory_kib(&self) -> f64 {
        status_kib(&self.child, "VmRSS:").unwrap()
    }

    pub fn peak_memory_kib(&self) -> f64 {
        status_kib(&self.child, "VmHWM:").unwrap()
    }

    /// Starts the peak again from the memory that is in use now.
    pub fn reset_peak_memory(&self) {
        fs::write(format!("/proc/{}/clear_refs", self.child.id()), "5").unwrap();
    }

    pub fn descriptors(&self) -> usize {
        fs::read_dir(format!("/proc/{}/fd", self.child.id())).unwrap().count()
    }

    /// The latest count in the log, which has one at debug level.
    pub fn tasks(&self) -> usize {
        let log = fs::read_to_string(self.folder.path().join("log")).unwrap();
        let (_, after) = log.rsplit_once("alive tasks=").unwrap();
        after.lines().next().unwrap().parse().unwrap()
    }
}

/// `None` once the process has ended.
fn status_kib(child: &Child, field: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    let (_, after) = status.split_once(field)?;
    after.split_whitespace().next()?.parse().ok()
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
