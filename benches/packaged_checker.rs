//! The C checker that packages hold, built as judges build it, against `wc -l` on the same files.
//!
//! Run it with `cargo bench --bench packaged_checker`. It needs g++.

mod timing;

use timing::{Bench, GEN, SOLVE, job, report};

const CASES: usize = 20_000;
const ROUNDS: usize = 21;

fn main() {
    let bench = Bench::new();
    bench.save(&job(GEN, &format!("--seed 1 --count {CASES}")), "t.in");
    bench.save(&job(SOLVE, "t.in"), "t.out");
    bench.time(&job(GEN, "package plain --out package --max 5"));
    bench.time(&job("g++", "-O2 -o checker package/checker.cpp"));

    println!("{CASES} uniform cases; medians of whole processes");
    for (what, files) in
        [("C checker", "t.in t.out"), ("C checker, with ANSWER", "t.in t.out t.out")]
    {
        let jobs = [&job("./checker", files), &job("wc", &format!("-l {files}"))];
        report(what, "wc -l", bench.medians(ROUNDS, jobs), 4.0);
    }
}
