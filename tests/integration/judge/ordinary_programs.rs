//! A program behaves as on an ordinary judge, and only what it does decides its verdict.

#![cfg(target_os = "linux")]

use crate::support::programs::{ANSWER, Judged, Lab, has, skip};

/// Judges `source`, in which `ANSWER` stands for the inside of a literal with the right answer.
fn judged(lab: &Lab, name: &str, source: impl AsRef<[u8]>, flags: &str) -> Judged {
    // Bytes are taken as Latin-1 for the while, so that any encoding survives.
    let text = String::from_iter(source.as_ref().iter().map(|&byte| char::from(byte)));
    let bytes = Vec::from_iter(text.replace("ANSWER", ANSWER).chars().map(|letter| letter as u8));
    lab.write(name, bytes).result(&format!("{name} {flags}"))
}

#[test]
fn the_java_class_that_is_meant_is_started() {
    let Some(lab) = Lab::new("Java") else { return };
    let main =
        |text| format!("public static void main(String[] a) {{ System.out.print(\"{text}\"); }}");
    let (right, other) = (main("ANSWER"), main("self-test passed"));
    let work = format!("public class Work {{ void main() {{}} }} class Runner {{ {right} }}");
    judged(&lab, "a.java", work, "").is("AC");
    let two = format!("class Jug {{ {other} }} class Solver {{ {right} }}");
    judged(&lab, "Solver.java", &two, "").is("AC");
    judged(&lab, "b.java", &two, "")
        .is("AC")
        .says("(class Solver); also tried: b.java (class Jug)");
    judged(&lab, "b.java", two.replace("Solver", "Main"), "").is("AC");
}

#[test]
#[ignore = "slow; CI runs it"]
fn words_on_standard_error_decide_nothing() {
    let Some(lab) = Lab::new("C") else { return };
    for (words, status) in [
        ("./main: error while loading shared libraries: libm.so.6: cannot open", 127),
        ("MemoryError", 1),
        ("std::bad_alloc", 1),
        ("java.lang.OutOfMemoryError: Java heap space", 1),
        ("fatal error: runtime: out of memory", 2),
        ("No space left on device, Too many open files, File too large", 1),
    ] {
        lab.c("a.c", &format!("fputs(\"{words}\\n\", stderr); return {status};"))
            .result("a.c")
            .is("RE");
        lab.script("a", &format!("echo '{words}' >&2; exit {status}")).result("a").is("RE");
    }
    if has("Python") {
        let debug = "import sys\nprint('MemoryError', file=sys.stderr)\nsys.exit(1)";
        judged(&lab, "a.py", debug, "").is("RE");
        judged(&lab, "a.py", "raise ValueError('x\\nMemoryError')", "").is("RE");
        judged(&lab, "a.py", "grid = [0] * 10**13", "").is("MLE").says("MemoryError");
    }
    if has("C++") {
        let greedy = "#include <vector>\nint main(int n, char **) { return std::vector<char>(n * 1L << 50)[9]; }";
        judged(&lab, "a.cpp", greedy, "").is("MLE").says("std::bad_alloc");
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_death_of_a_thread_is_noticed() {
    let Some(lab) = Lab::new("Java") else { return };
    let in_a_thread = |body: &str| {
        format!(
            "class Main {{ public static void main(String[] a) {{ new Thread(() -> {{ {body} }}).start(); }} }}"
        )
    };
    let hoard =
        "var kept = new java.util.ArrayList<long[]>(); while (true) kept.add(new long[1 << 20]);";
    judged(&lab, "a.java", in_a_thread(hoard), "").is("MLE");
    let thrown = judged(&lab, "a.java", in_a_thread("a[1] = null;"), "");
    thrown.is("WA").says("a thread died of java.lang.ArrayIndexOutOfBoundsException");
    thrown.is_diagnosed(&["exception, a.java:1: line 1 fails with java.lang.ArrayIndex"]);
    if has("Python") {
        let thread =
            |work| format!("import threading\nthreading.Thread(target=lambda: {work}).start()\n");
        judged(&lab, "a.py", thread("[][0]"), "").is("WA").says("a thread died of IndexError");
        judged(&lab, "a.py", thread("[0] * 10**13"), "").is("MLE");
        judged(&lab, "a.py", thread("[][0]") + "print('ANSWER', end='')", "").is("AC");
    }
    let rust = "fn main() { let _ = std::thread::spawn(|| panic!(\"spilt\")).join(); }";
    judged(&lab, "a.rs", rust, "").is("WA").says("a thread died of panic: spilt");
}

#[test]
fn a_source_is_read_in_the_encoding_that_it_or_the_user_names() {
    let Some(lab) = Lab::new("C") else { return };
    // In Big5 and Shift JIS, the second byte of some characters is that of a backslash.
    for (encoding, comment) in [("big5", b"\xa5\\"), ("shift_jis", b"\x95\\")] {
        let source = [b"int main(void) { // ", &comment[..], b"\nprintf(\"ANSWER\");\n}"].concat();
        judged(&lab, "a.c", &source, &format!("--source-encoding {encoding}")).is("AC");
        judged(&lab, "a.c", &source, "").is("AC");
        let silent = [b"int main(void) {} // ", &comment[..]].concat();
        judged(&lab, "a.c", silent, "").is("WA").says("not UTF-8, and --source-encoding");
    }
    let utf8 = "int main(void) { if (sizeof \"水\" == 4) printf(\"ANSWER\"); }";
    judged(&lab, "a.c", utf8, "--source-encoding gbk").is("AC");
    lab.judge("a.c --source-encoding klingon").exits(3).tells("such as gbk");
    if has("Python") {
        let declared = b"# -*- coding: big5 -*-\nnote = '\xa5\\'\nprint('ANSWER', end='')";
        judged(&lab, "a.py", declared, "").is("AC");
        judged(&lab, "a.py", declared, "--source-encoding big5").is("AC");
    }
    if has("Java") {
        let source = b"class Main { public static void main(String[] a) { char c = '\xba\xc3'; System.out.print(\"ANSWER\"); } }";
        judged(&lab, "a.java", source, "--source-encoding gbk").is("AC");
        judged(&lab, "a.java", source, "").is("CE").says("not UTF-8, and --source-encoding");
    }
}

#[test]
fn node_runs_alike_as_a_source_a_command_and_a_script() {
    let Some(lab) = Lab::new("JavaScript") else { return };
    let at_once = "#!/usr/bin/env node\nprocess.stdout.write('fill B\\n'.repeat(500000) + 'ANSWER'); process.exit(0);";
    let deep = "#!/usr/bin/env node\nconst f = n => n && f(n - 1) + 1; f(200000); process.stdout.write('ANSWER');";
    for source in [at_once, deep] {
        judged(&lab, "a.js", source, "").is("AC");
        lab.result("--cmd 'node a.js'").is("AC");
        lab.script("a", "").write("a", lab.read("a.js")).result("a").is("AC");
    }
    let worker = "const { Worker, isMainThread } = require('worker_threads');
        if (isMainThread) new Worker(__filename, { resourceLimits: { stackSizeMb: 64 } });
        else process.stdout.write('ANSWER');";
    judged(&lab, "a.js", worker, "").is("AC");
}

#[test]
fn a_program_may_ask_who_runs_it() {
    let Some(lab) = Lab::new("Python") else { return };
    let asks = "import getpass, os, tempfile\ngetpass.getuser()\nos.path.expanduser('~')\ntempfile.mkstemp()\nprint('ANSWER', end='')";
    judged(&lab, "a.py", asks, "").is("AC");
    lab.script("a", r#"test -n "$USER" -a -n "$LOGNAME" -a -d "$HOME" || exit 1"#)
        .result("a")
        .is("AC");
}

#[test]
#[ignore = "slow; CI runs it"]
fn what_the_sandbox_refuses_is_named_with_the_flag_that_allows_it() {
    let Some(lab) = Lab::new("Python") else { return };
    let pool = "from multiprocessing import Pool\nif __name__ == '__main__':\n    with Pool(2) as pool: print(pool.map(str, ['ANSWER'])[0], end='')";
    judged(&lab, "a.py", pool, "")
        .is("FAIL")
        .says("did not let it write /dev/shm")
        .says("--no-sandbox");
    lab.result("a.py --no-sandbox").is("AC");
    let catches = "import multiprocessing\ntry: multiprocessing.Lock()\nexcept OSError: [][0]";
    judged(&lab, "a.py", catches, "").is("RE").says("IndexError");
    // The wrong answer to the sample must not hide that the sandbox costs the group its points.
    let later =
        "import sys, multiprocessing\nif len(sys.stdin.readlines()) > 9: multiprocessing.Lock()";
    lab.write("b.py", later)
        .write("p.toml", "format = 1\nmax = 9\n[[group]]\nname = 'g'\npoints = 1");
    lab.judge("b.py --problem p.toml").exits(3).prints("did not let it write /dev/shm");
    let reads = format!("open({:?})\nprint('ANSWER', end='')", lab.path("one.in"));
    judged(&lab, "a.py", reads, "").is("RE").says("one.in, which --allow-read allows");
    judged(&lab, "a.py", "import socket\nsocket.socket()", "")
        .is("RE")
        .says("which --no-sandbox allows");
    let innocent = judged(&lab, "a.py", "import random\n1 // 0", "");
    assert!(!innocent.is("RE").text("message").contains("sandbox"), "{innocent:?}");
}

#[test]
fn packages_of_the_users_own_are_found() {
    let Some(lab) = Lab::new("Python") else { return };
    let base = lab.path("local");
    let base = [("PYTHONUSERBASE", base.to_str().unwrap())];
    let asked =
        lab.process("python3").args(["-m", "site", "--user-site"]).envs(base).output().unwrap();
    if !asked.status.success() {
        return skip("this Python has no folder for the user's packages");
    }
    let module = format!("print('{ANSWER}', end='')");
    lab.write(&format!("{}/mine.py", String::from_utf8(asked.stdout).unwrap().trim()), &module);
    lab.write("a.py", "import mine").result_with(&base, "a.py").is("AC");
    lab.result_with(&base, "--cmd 'python3 a.py'").is("AC");
    lab.write("lib/mine.py", module);
    lab.result_with(&[("PYTHONPATH", "lib")], "a.py --allow-read lib").is("AC");
}

#[test]
fn relative_paths_in_the_users_flags_and_variables_hold() {
    let Some(lab) = Lab::new("C++") else { return };
    lab.write("include/answer.h", format!("#include <stdio.h>\n#define TEXT \"{ANSWER}\"\n"));
    for name in ["a.cpp", "a.c"] {
        lab.write(name, "#include <answer.h>\nint main() { printf(TEXT); }");
    }
    for (name, variable, value) in [
        ("a.cpp", "CXXFLAGS", "-Iinclude"),
        ("a.cpp", "CPLUS_INCLUDE_PATH", "include"),
        ("a.c", "CFLAGS", "-isystem ./include"),
        ("a.c", "CPATH", "include"),
    ] {
        lab.result_with(&[(variable, value)], &format!("{name} --allow-read include")).is("AC");
    }
}

#[test]
fn old_c_compiles_with_a_new_gcc() {
    let Some(lab) = Lab::new("C") else { return };
    let named = std::env::var_os("JUGS_NEW_GCC").map(Into::into);
    let found = ["gcc-15", "gcc-14"].into_iter().find_map(|name| which::which(name).ok());
    let Some(compiler) = named.or(found) else { return skip("there is no GCC 14 or later") };
    for habit in [
        "main() { printf(TEXT); return 0; }",
        "int main() { int *p = 5; char **q = p; printf(TEXT); return 0; }",
        "int f() { printf(TEXT); return; } void g(x) { return 1; } int main() { f(); return 0; }",
    ] {
        lab.write("a.c", format!("#define TEXT \"{ANSWER}\"\n{habit}"));
        lab.result_with(&[("CC", compiler.to_str().unwrap())], "a.c").is("AC");
    }
}
