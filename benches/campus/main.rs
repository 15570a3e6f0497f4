//! The benchmark: the real binary, beside a bare line server. It reads `/proc`, so it needs Linux.
//!
//! `cargo bench` runs every part, and `cargo bench -- NAME` one of them.

mod crowd;
mod fairness;
mod figures;
mod floor;
mod games;
mod history;
mod memory;
mod process;
mod race;
mod trips;

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    if wanted == ["floor"] {
        return floor::serve();
    }
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|word| word == "--bench") {
        return;
    }
    let parts: [(&str, fn()); 9] = [
        ("trips", trips::under_load),
        ("alone", trips::alone),
        ("memory", memory::idle),
        ("race", race::run),
        ("restart", race::restart),
        ("churn", memory::churn),
        ("history", history::run),
        ("fairness", fairness::run),
        ("loops", fairness::reconnect_loops),
    ];
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}");
            part();
        }
    }
}
