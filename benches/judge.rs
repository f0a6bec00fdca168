//! What `jugs-check judge` adds to each test, against starting the same program directly.
//!
//! Run it with `cargo bench --bench judge`, on Linux.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const CHECK: &str = env!("CARGO_BIN_EXE_jugs-check");
const SOLVE: &str = env!("CARGO_BIN_EXE_jugs-solve");
const TESTS: usize = 300;
const ROUNDS: usize = 9;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let tests: Vec<_> = (0..TESTS).map(|it| folder.path().join(format!("{it}.in"))).collect();
    tests.iter().for_each(|test| fs::write(test, "3 5 4\n5 7 3\n").unwrap());
    let directly = || {
        tests.iter().for_each(|test| succeed(Command::new(SOLVE).stdin(File::open(test).unwrap())));
    };
    let ways: [(&str, &dyn Fn()); 3] = [
        ("started directly", &directly),
        ("judge", &|| judge(folder.path(), &[])),
        ("judge --no-sandbox", &|| judge(folder.path(), &["--no-sandbox"])),
    ];

    // The ways take turns, so that a busy spell hits them alike.
    let rounds: Vec<_> =
        (0..ROUNDS).map(|_| ways.map(|(_, way)| milliseconds_a_test(way))).collect();
    let median = |way: usize| {
        let mut times: Vec<_> = rounds.iter().map(|round| round[way]).collect();
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    };
    println!("jugs-solve on {TESTS} small tests, one at a time; median of {ROUNDS} rounds");
    println!("{:20}{:>10}{:>10}{:>8}", "", "ms a test", "overhead", "ratio");
    for (way, (name, _)) in ways.iter().enumerate() {
        let (time, bare) = (median(way), median(0));
        println!("{name:20}{time:10.2}{:10.2}{:8.2}", time - bare, time / bare);
    }
}

fn judge(tests: &Path, flags: &[&str]) {
    succeed(
        Command::new(CHECK).args(["judge", SOLVE, "--jobs=1", "--tests"]).arg(tests).args(flags),
    );
}

fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

fn milliseconds_a_test(way: &dyn Fn()) -> f64 {
    let start = Instant::now();
    way();
    start.elapsed().as_secs_f64() * 1000.0 / TESTS as f64
}
