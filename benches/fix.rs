//! How long `jugs-check fix` takes on `wrong_capacity.cpp`, against `stress` on the same file.
//!
//! Run it with `cargo bench --bench fix`, on Linux. Each run starts from an empty cache, so its
//! builds count too.

mod timing;

use timing::{ACCEPTED, Bench, CHECK, job, median, report};

const ROUNDS: usize = 5;

fn main() {
    let source = std::fs::read_to_string(format!("{ACCEPTED}/../wrong_answer/wrong_capacity.cpp"));
    let source = source.unwrap();
    let with_everything = format!("#include <bits/stdc++.h>\n{source}");
    println!("median of {ROUNDS} rounds, and how many times as long fix takes");
    for (name, source) in [("fix", &source), ("fix with bits/stdc++.h", &with_everything)] {
        let time = |command: &str, exit_status| {
            let bench = Bench::new();
            std::fs::write(bench.folder().join("sol.cpp"), source).unwrap();
            bench.time(&job(CHECK, &format!("{command} sol.cpp --seed 1")).exiting(exit_status))
        };
        let rounds = Vec::from_iter((0..ROUNDS).map(|_| [time("fix", 0), time("stress", 1)]));
        report(name, "stress", [0, 1].map(|job| median(rounds.iter().map(|round| round[job]))));
    }
}
