//! The `hurklehall` command.

fn main() -> std::process::ExitCode {
    hurklehall::run_command_line()
}
