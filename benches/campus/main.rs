//! The benchmark: the real binary, beside a bare line server. It reads `/proc`, so it needs Linux.
//!
//! `cargo bench` runs every part, and `cargo bench -- NAME` one of them. If
//! `HURKLEHALL_BASELINE` names another hurklehall binary, `trips` compares this build with it.

mod crowd;
mod fairness;
mod figures;
mod floor;
mod games;
mod history;
mod latency;
mod live;
mod memory;
mod page;
mod process;
mod race;
mod sockets;
mod subcommands;
mod teacher;
mod term;
mod trips;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let wanted: Vec<&String> = arguments.iter().filter(|word| !word.starts_with('-')).collect();
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    if wanted == ["floor"] {
        return floor::serve();
    }
    // `cargo test --all-targets` runs this too, without the flag.
    if !arguments.iter().any(|word| word == "--bench") {
        return;
    }
    let parts: &[(&str, fn())] = &[
        ("trips", trips::under_load),
        ("latency", latency::run),
        ("live", live::run),
        ("sockets", sockets::run),
        ("alone", trips::alone),
        ("memory", memory::idle),
        ("race", race::run),
        ("restart", race::restart),
        ("churn", memory::churn),
        ("history", history::run),
        ("teacher", teacher::run),
        ("subcommands", subcommands::run),
        ("fairness", fairness::run),
        ("loops", fairness::reconnect_loops),
    ];
    for &(name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|&word| word == name) {
            println!("\n{name}");
            part();
        }
    }
}
