//! How many uniform cases a second `jugs-check stress` checks, against what a shell can do.
//!
//! Run it with `cargo bench --bench stress`, on Linux. It needs gcc.

mod timing;

use timing::{ACCEPTED, Bench, CHECK, GEN, job};

const CASES: usize = 1_000_000;
const LOOP_CASES: usize = 500;
const ROUNDS: usize = 3;

fn main() {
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
        std::array::from_fn(|it| [uniform, LOOP_CASES, CASES][it] as f64 / times[it]);

    println!("uniform cases a second with fast.c; median of {ROUNDS} rounds");
    println!("{:24}{stress:10.0}", "stress");
    for (name, rate, least) in [("a shell loop", shell_loop, 300.0), ("one long pipe", pipe, 0.7)] {
        let (ratio, verdict) =
            (stress / rate, if stress / rate >= least { "met" } else { "MISSED" });
        println!(
            "{name:24}{rate:10.0}  stress is {ratio:.2} times as fast (at least {least}: {verdict})"
        );
    }
}
