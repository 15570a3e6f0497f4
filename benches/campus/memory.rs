//! Memory, with many idle connections and with many that come and go.

use std::time::Duration;

use crate::crowd::Crowd;
use crate::figures::RUN_TIME;
use crate::games::Hurkler;
use crate::process::Process;

const CONNECTIONS: usize = 10_000;

pub fn idle() {
    // A crowd that signs in together leaves freed memory behind, which the process keeps.
    for together in [100, CONNECTIONS] {
        idle_after_arriving(together);
    }
}

fn idle_after_arriving(together: usize) {
    let server = Process::hurklehall();
    let before = server.memory_kib();
    let mut crowds = Vec::new();
    for _ in 0..CONNECTIONS / together {
        let mut crowd = Crowd::arrive(server.telnet, together);
        crowd.all_say("");
        crowds.push(crowd);
    }
    let each = (server.memory_kib() - before) / CONNECTIONS as f64;
    let empty = before / 1024.0;
    println!(
        "  empty: {empty:.1} MiB; each of {CONNECTIONS} named connections, which came {together} \
         at a time: {each:.2} KiB"
    );

    // The first second has the last of the sign-ins to tidy away.
    std::thread::sleep(Duration::from_secs(1));
    let cpu = server.cpu();
    std::thread::sleep(RUN_TIME);
    let percent = 100.0 * (server.cpu() - cpu).div_duration_f64(RUN_TIME);
    println!("  CPU while they are idle: {percent:.1}% of a core");
}

/// Sessions come in waves. Three in four win a Hurkle and leave; the fourth drops in mid-game.
pub fn churn() {
    const WAVE: usize = 1000;
    let server = Process::hurklehall_logging("info,hurklehall::server=debug");
    for sessions in (WAVE..=400_000).step_by(WAVE) {
        let mut crowd = Crowd::arrive(server.telnet, WAVE);
        crowd.all_say("");
        let mut hurklers = vec![Hurkler::default(); WAVE];
        crowd.play(|player, reply| {
            let drops_now = player % 4 == 0 && !reply.is_empty();
            if drops_now { None } else { hurklers[player].next("hurkle", reply) }
        });
        drop(crowd);
        if sessions % 50_000 == 0 {
            std::thread::sleep(Duration::from_secs(1));
            println!(
                "  after {sessions:>6} sessions: {:.1} MiB, {} tasks, {} descriptors",
                server.memory_kib() / 1024.0,
                server.tasks(),
                server.descriptors()
            );
        }
    }
}
