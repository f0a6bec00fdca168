//! What `jugs-check judge` adds to each test, against starting the same program directly.
//!
//! Run it with `cargo bench --bench judge`, on Linux.

mod timing;

use timing::{Bench, CHECK, SOLVE, job, median};

const TESTS: usize = 300;
const ROUNDS: usize = 9;

fn main() {
    let bench = Bench::new();
    for test in 0..TESTS {
        std::fs::write(bench.folder().join(format!("{test}.in")), "3 5 4\n5 7 3\n").unwrap();
    }
    let directly: Vec<_> = (0..TESTS).map(|test| job(SOLVE, &format!("< {test}.in"))).collect();
    let judge = |flag| [job(CHECK, &format!("judge '{SOLVE}' --jobs 1 --tests . {flag}"))];
    let ways = [&directly[..], &judge(""), &judge("--no-sandbox")];

    // The ways take turns, so that a busy spell hits them alike.
    let seconds = || ways.map(|jobs| jobs.iter().map(|job| bench.time(job)).sum::<f64>());
    let rounds: Vec<_> = (0..ROUNDS).map(|_| seconds()).collect();
    let [directly, sandboxed, bare] =
        [0, 1, 2].map(|way| median(rounds.iter().map(|round| round[way])) * 1000.0 / TESTS as f64);

    println!("jugs-solve on {TESTS} small tests, one at a time; median of {ROUNDS} rounds");
    println!("{:20}{directly:6.2} ms a test", "started directly");
    for (name, time) in [("judge", sandboxed), ("judge --no-sandbox", bare)] {
        let (more, ratio) = (time - directly, time / directly);
        println!("{name:20}{time:6.2} ms a test, {ratio:.2} times as long: {more:.2} ms more");
    }
}
