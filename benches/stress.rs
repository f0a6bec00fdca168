//! How many uniform cases a second `jugs-check stress` checks, against what a shell can do, and
//! how long it takes to shrink and diagnose each rejected sample submission.
//!
//! Run it with `cargo bench --bench stress`, on Linux. It needs every toolchain. Add `-- rate` or
//! `-- samples` to run only that part.

mod timing;

use jugs::toolkit::process::Limits;
use std::path::Path;
use timing::{ACCEPTED, Bench, CHECK, GEN, is_wanted, job};

const CASES: usize = 1_000_000;
const LOOP_CASES: usize = 500;
const ROUNDS: usize = 3;
const MOST_LIMITS: f64 = 3.0;

fn main() {
    if is_wanted("rate") {
        rate();
    }
    if is_wanted("samples") {
        samples();
    }
}

/// The first round fills the cache of builds, so the second has only the search, the shrinking and
/// the diagnoses. It fails if that takes more than [`MOST_LIMITS`] time limits for some sample.
fn samples() {
    let all = jugs::toolkit::files::find(&Path::new(ACCEPTED).join(".."), |_| true).unwrap();
    let limit = Limits::default().time.as_secs_f64();
    let mut too_slow = Vec::new();
    println!("finding, shrinking and diagnosing the fault");
    println!("{:>12}{:>10}{:>13}", "with builds", "without", "time limits");
    for sample in all.iter().filter(|sample| !sample.name.starts_with("accepted/")) {
        let stress = job(CHECK, &format!("stress '{}' --seed 1", sample.path.display())).exiting(1);
        let bench = Bench::new();
        let [cold, warm] = [bench.time(&stress), bench.time(&stress)];
        println!("{cold:10.2} s{warm:8.2} s{:13.2}  {}", warm / limit, sample.name);
        if warm > MOST_LIMITS * limit {
            too_slow.push(&sample.name);
        }
    }
    assert!(too_slow.is_empty(), "over {MOST_LIMITS} time limits: {too_slow:?}");
}

fn rate() {
    let bench = Bench::new();
    bench.time(&job("gcc", &format!("-O2 -o fast '{ACCEPTED}/fast.c'")));
    bench.save(&job(GEN, &format!("--seed 1 --count {CASES}")), "cases");
    let stress = job(CHECK, &format!("stress ./fast --seed 1 --budget 1h --cases {CASES} --json"));
    bench.save(&stress, "stress.json");
    let result = std::fs::read(bench.folder().join("stress.json")).unwrap();
    let result: serde_json::Value = serde_json::from_slice(&result).unwrap();
    // The small cases and the edge classes take time but do not count.
    let uniform = result["random_cases"].as_u64().unwrap() as usize;

    let shell = |script: String| job("sh", &format!("-ec {}", shlex::try_quote(&script).unwrap()));
    let each = format!("'{GEN}' --count 1 --seed $i > in; ./fast < in > out; '{CHECK}' in out");
    let shell_loop = shell(format!("for i in $(seq {LOOP_CASES}); do {each}; done"));
    let pipe = shell(format!("./fast < cases | '{CHECK}' cases -"));
    let times = bench.medians(ROUNDS, [&stress, &shell_loop, &pipe]);
    let [stress, shell_loop, pipe] =
        std::array::from_fn(|index| [uniform, LOOP_CASES, CASES][index] as f64 / times[index]);

    println!("uniform cases a second with fast.c; median of {ROUNDS} rounds");
    println!("{:24}{stress:10.0}", "stress");
    for (name, rate) in [("a shell loop", shell_loop), ("one long pipe", pipe)] {
        println!("{name:24}{rate:10.0}  stress is {:.2} times as fast", stress / rate);
    }
}
