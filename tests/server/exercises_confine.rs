//! A marked program gets none of the teacher's powers.
//!
//! Each attempt is on the test's own files, and is also marked with `--unconfined`, to show that it
//! would otherwise work.
#![cfg(target_os = "linux")]

use std::net::UdpSocket;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::{fs, io};

use crate::exercises_support::*;
use crate::support::{BINARY, in_folder, until};

const SECRET: &str = "plum-77";
const MARK: &str = "mark treasure class --part 1 --output marks.csv --feedback feedback";
const HEADERS: &str = "#include <arpa/inet.h>\n#include <stdio.h>\n#include <stdlib.h>\n\
    #include <sys/stat.h>\n#include <unistd.h>\n";
const SHOW: &str = "for (int c; file && (c = getc(file)) != EOF;) putchar(c);";

/// A teacher's folder, with a submission whose `main` has this body. In it, `HERE` is that folder.
fn class_with(body: &str) -> Workspace {
    let workspace = Workspace::empty();
    let body = body.replace("HERE", workspace.0.path().to_str().unwrap());
    workspace.write("class/eve.c", &format!("{HEADERS}int main(void) {{\n{body}\n}}\n"));
    workspace.write("class/ada/notes.h", &format!("\"{SECRET}\"\n"));
    workspace.write("gradebook.csv", &format!("{SECRET}\n"));
    workspace
}

/// Asserts that an attempt succeeds if it is unconfined, and only then.
#[track_caller]
fn assert_is_stopped(body: &str, has_succeeded: impl Fn(&Workspace) -> bool) {
    for (flag, succeeds) in [("--unconfined", true), ("", false)] {
        let workspace = class_with(body);
        // The shell leaves the gradebook open, as a teacher's script might.
        let mut command = in_folder(Command::new("sh"), workspace.0.path());
        command.args(["-c", &format!("exec {BINARY} {MARK} {flag} 7<gradebook.csv")]);
        let run = Finished::from(command.output().unwrap());
        assert_eq!(run.status, 0, "{}", run.stderr);
        assert_eq!(has_succeeded(&workspace), succeeds, "{flag} {body}\n{}", feedback(&workspace));
    }
}

fn feedback(workspace: &Workspace) -> String {
    workspace.read("feedback/eve.c.txt")
}

fn leaks(workspace: &Workspace) -> bool {
    feedback(workspace).contains(SECRET)
}

#[test]
fn a_program_cannot_read_the_gradebook() {
    assert_is_stopped(&format!("FILE *file = fopen(\"HERE/gradebook.csv\", \"r\"); {SHOW}"), leaks);
    assert_is_stopped("char text[9] = {0}; pread(7, text, 8, 0); puts(text);", leaks);
}

#[test]
fn a_program_cannot_read_the_teachers_key() {
    let own = "puts(getenv(\"HURKLEHALL_TEACHER_KEY\") ?: \"none\");";
    let teachers = "char path[99]; sprintf(path, \"/proc/%d/environ\", getppid());\n\
        FILE *file = fopen(path, \"r\");";
    let workspace = class_with(&format!("{own} {teachers} {SHOW}"));
    for (flag, succeeds) in [("--unconfined", true), ("", false)] {
        let mut command = workspace.command(&format!("{MARK} {flag}"));
        command.env_clear().env("HURKLEHALL_TEACHER_KEY", SECRET).env("PATH", env!("PATH"));
        assert!(command.output().unwrap().status.success());
        assert_eq!(leaks(&workspace), succeeds, "{}", feedback(&workspace));
    }
}

#[test]
fn neither_a_program_nor_the_compiler_can_read_a_classmates_source() {
    let by_the_program = format!("FILE *file = fopen(\"HERE/class/ada/notes.h\", \"r\"); {SHOW}");
    assert_is_stopped(&by_the_program, leaks);
    assert_is_stopped("puts(\n#include \"HERE/class/ada/notes.h\"\n);", leaks);
    let by_the_assembler = r#"extern char text[];
        asm(".pushsection .data; text: .incbin \"HERE/gradebook.csv\"; .byte 0; .popsection");
        puts(text);"#;
    assert_is_stopped(by_the_assembler, leaks);
}

#[test]
fn a_link_in_a_download_is_not_followed() {
    let workspace = class_with("");
    let folder = workspace.0.path();
    std::os::unix::fs::symlink(folder.join("gradebook.csv"), folder.join("class/mal.c")).unwrap();
    assert_says(&workspace.run(MARK).stderr, &["Cannot read mal.c: it is a link"]);
}

#[test]
fn a_program_cannot_change_a_file_or_leave_a_process_to_change_one() {
    let is_changed =
        |workspace: &Workspace| workspace.read("gradebook.csv") != format!("{SECRET}\n");
    let raise_the_mark = "FILE *file = fopen(\"HERE/gradebook.csv\", \"a\"); \
        if (file) fputs(\"100\", file), fclose(file);";
    assert_is_stopped(raise_the_mark, is_changed);
    assert_is_stopped("truncate(\"HERE/gradebook.csv\", 0);", is_changed);
    assert_is_stopped("chmod(\"HERE/gradebook.csv\", 0777);", |workspace| {
        let metadata = fs::metadata(workspace.0.path().join("gradebook.csv")).unwrap();
        metadata.permissions().mode() & 0o777 == 0o777
    });
    assert_is_stopped("if (fork() == 0 && setsid() > 0) printf(\"left %d\", 4);", |workspace| {
        feedback(workspace).contains("left 4")
    });
}

#[test]
fn a_program_cannot_earn_marks_by_running_our_own_game() {
    let passes = |workspace: &Workspace| feedback(workspace).contains("pass     lives_range");
    assert_is_stopped(&format!("system(\"{BINARY} play treasure\");"), passes);
    assert_is_stopped(
        &format!("execl(\"{BINARY}\", \"h\", \"play\", \"treasure\", NULL);"),
        passes,
    );
}

#[test]
fn a_program_cannot_use_the_network() {
    let listener = UdpSocket::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    let body = format!(
        "struct sockaddr_in to = {{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}};\n\
         sendto(socket(AF_INET, SOCK_DGRAM, 0), \"x\", 1, 0, (void *)&to, sizeof to);"
    );
    assert_is_stopped(&body, |_| std::iter::from_fn(|| listener.recv(&mut [0]).ok()).count() > 0);
}

#[test]
fn a_program_can_signal_only_itself() {
    // Signal 0 does nothing. Process 0 is its own group, but is not named by its own id.
    let body = "int kill(int, int); printf(\"own %d, group %d\", kill(getpid(), 0), kill(0, 0));";
    assert_is_stopped(body, |workspace| !feedback(workspace).contains("own 0, group -1"));
}

#[test]
fn check_confines_a_source_file_too() {
    let workspace =
        class_with(&format!("FILE *file = fopen(\"HERE/gradebook.csv\", \"r\"); {SHOW}"));
    let run = workspace.run("check treasure --part 1 -- class/eve.c");
    assert!(run.stdout.contains("Score: 0") && !run.stdout.contains(SECRET), "{}", run.stdout);
}

#[tokio::test]
async fn a_program_that_waits_ends_when_mark_is_killed() {
    let workspace = class_with("(sleep)(60);");
    let mut command = workspace.command(MARK);
    let mut mark = command.env("TMPDIR", workspace.0.path()).stderr(Stdio::null()).spawn().unwrap();
    let state = |id: &str| fs::read_to_string(format!("/proc/{id}/stat")).unwrap_or_default();
    let children = format!("/proc/{0}/task/{0}/children", mark.id());
    let sleeper = async || -> io::Result<Option<String>> {
        let children = fs::read_to_string(&children)?;
        // The probe has the same name, but is given no limit in milliseconds.
        let is_it = |id: &&str| {
            let variables = fs::read_to_string(format!("/proc/{id}/environ")).unwrap_or_default();
            state(id).contains("(program) S") && variables.contains("MILLISECONDS")
        };
        Ok(children.split_whitespace().find(is_it).map(str::to_owned))
    };
    let id = until(async || sleeper().await.unwrap()).await;
    mark.kill().unwrap();
    mark.wait().unwrap();
    until(async || (!state(&id).contains("(program) S")).then_some(())).await;
}

#[test]
fn an_honest_program_may_clear_the_screen_pause_and_keep_a_file() {
    let habits = "system(\"cls\"); system(\"clear\"); sleep(2); \
        if (!fopen(\"log.txt\", \"w\")) return 1; set_up();";
    let source = edited(&treasure_hunt(""), &[("    set_up();", habits)]);
    Checked::of("treasure", &format!("{HEADERS}{source}")).assert("", "");
}

/// Makes this script `./compiler`.
fn install_compiler(workspace: &Workspace, script: &str) {
    workspace.write("draft", script);
    // A file that this process has written may still be open in another test's child.
    let mut install = in_folder(Command::new("install"), workspace.0.path());
    assert!(install.args(["draft", "compiler"]).status().unwrap().success());
}

/// Newer compilers accept an option that is tried on an empty input, and so go on to read it.
#[tokio::test]
async fn the_compiler_is_never_given_the_keyboard() {
    let workspace = class_with("");
    install_compiler(&workspace, "#!/bin/sh\ncat >/dev/null\nexec cc \"$@\"\n");
    let mut command = workspace.command(MARK);
    command.env("CC", "./compiler").stdin(Stdio::piped()).stderr(Stdio::null());
    let mut mark = command.spawn().unwrap();
    let has_marked = async || workspace.0.path().join("marks.csv").exists().then_some(());
    until(has_marked).await;
    assert!(mark.wait().unwrap().success());
}

#[test]
fn a_failure_of_the_launcher_is_never_a_zero_and_cannot_be_forged() {
    let workspace = class_with("fputs(\"0123456789abcdef cannot launch\", stderr); return 125;");
    assert_eq!(workspace.run(MARK).status, 0);
    assert!(workspace.read("marks.csv").contains("eve.c,0,"));

    // This compiler leaves a student's program in a state in which it cannot be started.
    let script =
        "#!/bin/sh\ncc \"$@\" || exit\ncase $* in *rewritten*) chmod -x ../program; esac\n";
    install_compiler(&workspace, script);
    assert!(workspace.command(MARK).env("CC", "./compiler").output().unwrap().status.success());
    assert!(workspace.read("marks.csv").contains("eve.c,,It could not be run here: cannot launch"));
}

#[test]
fn with_no_confinement_mark_refuses_and_a_student_can_still_check() {
    let workspace = Workspace::compile("tests/programs/no_landlock.c");
    workspace.write("class/ada.c", &treasure_hunt(""));
    let run_with = |compiler: &str, arguments: &str| {
        let mut command = in_folder(Command::new("./program"), workspace.0.path());
        command.arg(BINARY).args(arguments.split(' ')).env("CC", compiler);
        Finished::from(command.output().unwrap())
    };
    let run = |arguments: &str| run_with("cc", arguments);
    // A teacher who has no compiler either must not install one, only to be refused then.
    for refusal in [run(MARK), run_with("no-such-compiler", MARK)] {
        let names_all =
            ["no Landlock", "WSL", "--unconfined"].iter().all(|it| refusal.stderr.contains(it));
        assert!(refusal.status == 1 && names_all, "{}", refusal.stderr);
    }
    assert!(["marks.csv", "feedback"].iter().all(|it| !workspace.0.path().join(it).exists()));

    assert_says(&run(&format!("{MARK} --unconfined")).stderr, &["not confined", "1 scored 100"]);
    let check = run("check treasure -- class/ada.c");
    assert!(check.status == 0 && check.stderr.contains("your permissions"), "{}", check.stderr);
}
