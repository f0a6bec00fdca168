//! How long `jugs-check grade` takes from an empty cache: against the compiler alone, as the class
//! grows, and with very many entry points.
//!
//! Run it with `cargo bench --bench grade`, on Linux. It takes several minutes.

mod timing;

use jugs::parallel;
use std::convert::Infallible;
use std::fs;
use std::time::Instant;
use timing::{ACCEPTED, Bench, CHECK, job, median, report};

const STUDENTS: usize = 60;
const ROUNDS: usize = 3;

/// A new folder, and so an empty cache, with a `class` of different right programs.
fn class(students: usize) -> Bench {
    let (bench, source) =
        (Bench::new(), fs::read_to_string(format!("{ACCEPTED}/bfs_grid.cpp")).unwrap());
    fs::create_dir(bench.folder().join("class")).unwrap();
    for student in 0..students {
        let text = format!("#include <bits/stdc++.h>\nint student = {student};\n{source}");
        fs::write(bench.folder().join(format!("class/{student}.cpp")), text).unwrap();
    }
    bench
}

fn grading(students: usize) -> f64 {
    let bench = class(students);
    let seconds = bench.time(&job(CHECK, "grade class --out out"));
    let grades = fs::read_to_string(bench.folder().join("out/grades.csv")).unwrap();
    assert_eq!(grades.matches(",100,100,").count(), students, "all are right");
    seconds
}

fn compiling(students: usize) -> f64 {
    let (bench, cores, start) =
        (class(students), std::thread::available_parallelism().unwrap(), Instant::now());
    let compile =
        |student| bench.time(&job("g++", &format!("-O2 class/{student}.cpp -o {student}")));
    let Ok(_) =
        parallel::try_map(cores, 0..students, |student, _| Ok::<_, Infallible>(compile(student)));
    start.elapsed().as_secs_f64()
}

/// One student whose folder has so many programs, all of them wrong.
fn choosing(entry_points: usize) -> f64 {
    let bench = Bench::new();
    fs::create_dir_all(bench.folder().join("class/student")).unwrap();
    for number in 0..entry_points {
        let text = format!("int number = {number};\nint main() {{}}\n");
        fs::write(bench.folder().join(format!("class/student/{number}.c")), text).unwrap();
    }
    let seconds = bench.time(&job(CHECK, "grade class --system plain --out out --no-diagnose"));
    let builds = fs::read_dir(bench.folder().join("jugs/builds")).unwrap().count();
    assert_eq!(builds, entry_points.min(8));
    seconds
}

fn main() {
    // They take turns, so that a busy spell hits them alike.
    let round = |_| {
        [grading(STUDENTS), compiling(STUDENTS), grading(STUDENTS / 10), choosing(500), choosing(8)]
    };
    let rounds = Vec::from_iter((0..ROUNDS).map(round));
    let [graded, compiled, tenth, many, few] =
        [0, 1, 2, 3, 4].map(|way| median(rounds.iter().map(|round| round[way])));
    println!("C++ programs that include bits/stdc++.h, on all cores; median of {ROUNDS} rounds");
    let what = format!("grade, {STUDENTS} students");
    report(&what, "g++ -O2 alone", [graded, compiled]);
    report(&what, &format!("grade, {} students", STUDENTS / 10), [graded, tenth]);
    report("grade, 500 entry points", "grade, 8 entry points", [many, few]);
}
