//! The checker and the solvers against `wc -l`, `cat`, a typical submission and ten times the input.
//!
//! Run it with `cargo bench --bench speed`, on Linux. It needs g++ and 2.5 GB of temporary files.

mod timing;

use timing::{ACCEPTED, Bench, CHECK, GEN, SOLVE, job, report};

const CASES: usize = 20_000;
const ROUNDS: usize = 21;
const SLOW_ROUNDS: usize = 5;
const QUICK_ROUNDS: usize = 1001;

fn main() {
    let bench = Bench::new();
    for (name, cases) in [("one", CASES), ("ten", 10 * CASES)] {
        bench.save(&job(GEN, &format!("--seed 1 --count {cases}")), &format!("{name}.in"));
        bench.save(&job(SOLVE, &format!("{name}.in")), &format!("{name}.out"));
        bench.save(&job("sed", &format!("'s/$/ \\r/' {name}.out")), &format!("{name}.crlf"));
    }
    std::fs::write(bench.folder().join("empty.rs"), "fn main() {}\n").unwrap();
    bench.time(&job("rustc", "-O -C strip=symbols empty.rs"));
    bench.time(&job("g++", &format!("-O2 -o bfs_map '{ACCEPTED}/bfs_map.cpp'")));

    let ours = [
        ("check", CHECK, "NAME.in NAME.out", ("wc -l", "wc", "-l one.out"), 2.0),
        (
            "check --lenient, untidy",
            CHECK,
            "--lenient NAME.in NAME.crlf",
            ("wc -l", "wc", "-l one.crlf"),
            6.0,
        ),
        ("solve", SOLVE, "NAME.in", ("cat", "cat", "one.out"), 4.0),
        (
            "solve --method formula",
            SOLVE,
            "--method formula NAME.in",
            ("cat", "cat", "one.out"),
            1.5,
        ),
    ];
    let on = |name, program, arguments: &str| job(program, &arguments.replace("NAME", name));
    println!("{CASES} uniform cases; medians of whole processes writing to a drained pipe");
    for (what, program, arguments, (against, base, base_arguments), most) in ours {
        let jobs = [&on("one", program, arguments), &job(base, base_arguments)];
        report(what, against, bench.medians(ROUNDS, jobs), most);
    }
    let jobs = [&job(SOLVE, "one.in"), &job("./bfs_map", "< one.in")];
    report("solve", "BFS on an ordered map", bench.medians(SLOW_ROUNDS, jobs), 1.0 / 25.0);
    let sample = format!("'{ACCEPTED}/../../sample/1");
    let jobs = [&job(CHECK, &format!("{sample}.in' {sample}.ans'")), &job("./empty", "")];
    report("check, on the sample", "an empty Rust program", bench.medians(QUICK_ROUNDS, jobs), 1.5);

    println!("\nten times the input");
    for (what, program, arguments, ..) in ours {
        let [ten, one] = ["ten", "one"].map(|name| on(name, program, arguments));
        report(what, "itself", bench.medians(ROUNDS, [&ten, &one]), 11.0);
        let [ten, one] = [ten, one].map(|job| bench.peak_memory(&job));
        println!("{:32}{ten:9} KiB {:24}{one:9} KiB", "  peak memory", "");
    }
    // A pipe can be slower in a long run, whoever writes to it.
    let [ten, one] = ["ten", "one"].map(|name| on(name, "cat", "NAME.out"));
    report("cat, for comparison", "itself", bench.medians(ROUNDS, [&ten, &one]), 11.0);
}
