//! The checkers and the solvers against `wc -l`, `cat`, a typical submission and ten times the input.
//!
//! Run it with `cargo bench --bench speed`, on Linux. It needs g++ and 2.5 GB of temporary files.
//! Add `-- classic` or `-- editions` to run only that part.

mod timing;

use timing::{ACCEPTED, Bench, CHECK, GEN, Job, SOLVE, is_wanted, job, report};

const CASES: usize = 20_000;
/// The other editions, each with enough cases that starting the process hardly counts.
const EDITIONS: [(&str, usize); 4] =
    [("hdu1415", 5_000), ("poj3414", 100_000), ("pour1", 2_000), ("p1432", 5_000)];
const ROUNDS: usize = 21;
const SLOW_ROUNDS: usize = 5;
const QUICK_ROUNDS: usize = 1001;

fn main() {
    println!("Medians of whole processes that write to a drained pipe, and their ratio");
    if is_wanted("classic") {
        classic();
    }
    if is_wanted("editions") {
        EDITIONS.into_iter().for_each(|(edition, cases)| other_edition(edition, cases));
    }
}

fn classic() {
    let bench = with_uniform_cases("classic", CASES);
    for name in ["one", "ten"] {
        bench.save(&job("sed", &format!("'s/$/ \\r/' {name}.out")), &format!("{name}.crlf"));
    }
    std::fs::write(bench.folder().join("empty.rs"), "fn main() {}\n").unwrap();
    bench.time(&job("rustc", "-O -C strip=symbols empty.rs"));
    bench.time(&job("g++", &format!("-O2 -o bfs_map '{ACCEPTED}/bfs_map.cpp'")));
    bench.time(&job(GEN, "package plain --out package --max 5"));
    bench.time(&job("g++", "-O2 -o checker package/checker.cpp"));

    let ours = [
        ("check", CHECK, "NAME.in NAME.out", ("wc -l", "wc", "-l one.out")),
        (
            "check --lenient, untidy",
            CHECK,
            "--lenient NAME.in NAME.crlf",
            ("wc -l", "wc", "-l one.crlf"),
        ),
        ("solve", SOLVE, "NAME.in", ("cat", "cat", "one.out")),
        ("solve --method formula", SOLVE, "--method formula NAME.in", ("cat", "cat", "one.out")),
    ];
    println!("\nclassic: {CASES} uniform cases");
    for (what, program, arguments, (against, base, base_arguments)) in ours {
        let jobs = [&on("one", program, arguments), &job(base, base_arguments)];
        report(what, against, bench.medians(ROUNDS, jobs));
    }
    for (what, files) in [
        ("packaged C checker", "one.in one.out"),
        ("packaged C checker, with ANSWER", "one.in one.out one.out"),
    ] {
        let jobs = [&job("./checker", files), &job("wc", &format!("-l {files}"))];
        report(what, "wc -l", bench.medians(ROUNDS, jobs));
    }
    let jobs = [&job(SOLVE, "one.in"), &job("./bfs_map", "< one.in")];
    report("solve", "BFS on an ordered map", bench.medians(SLOW_ROUNDS, jobs));
    let sample = format!("'{ACCEPTED}/../../sample/1");
    let jobs = [&job(CHECK, &format!("{sample}.in' {sample}.ans'")), &job("./empty", "")];
    report("check, on the sample", "an empty Rust program", bench.medians(QUICK_ROUNDS, jobs));

    println!("\nclassic: ten times {CASES} uniform cases");
    for (what, program, arguments, _) in ours {
        ten_times(&bench, what, program, arguments);
    }
    // A pipe can be slower in a long run, whoever writes to it.
    ten_times(&bench, "cat, for comparison", "cat", "NAME.out");
}

fn other_edition(edition: &str, cases: usize) {
    let bench = with_uniform_cases(edition, cases);
    println!("\n{edition}: ten times {cases} uniform cases");
    ten_times(&bench, "check", CHECK, &format!("--edition {edition} NAME.in NAME.out"));
    ten_times(&bench, "solve", SOLVE, &format!("--edition {edition} NAME.in"));
}

/// A folder with `cases` cases in `one.in`, ten times as many in `ten.in`, and their answers.
fn with_uniform_cases(edition: &str, cases: usize) -> Bench {
    let bench = Bench::new();
    for (name, cases) in [("one", cases), ("ten", 10 * cases)] {
        let generate = job(GEN, &format!("--edition {edition} --seed 1 --count {cases}"));
        bench.save(&generate, &format!("{name}.in"));
        bench.save(&job(SOLVE, &format!("--edition {edition} {name}.in")), &format!("{name}.out"));
    }
    bench
}

/// `program` with `name` in place of NAME in its `arguments`.
fn on(name: &str, program: &str, arguments: &str) -> Job {
    job(program, &arguments.replace("NAME", name))
}

fn ten_times(bench: &Bench, what: &str, program: &str, arguments: &str) {
    let [ten, one] = ["ten", "one"].map(|name| on(name, program, arguments));
    report(what, "a tenth of the input", bench.medians(ROUNDS, [&ten, &one]));
    let [ten, one] = [ten, one].map(|job| bench.peak_memory(&job));
    println!("{:32}{ten:9} KiB {:24}{one:9} KiB", "  peak memory", "");
}
