//! Building: every language, the user's compilers and flags, and the cache.

#![cfg(target_os = "linux")]

use crate::support::programs::{ANSWER, Judged, Lab, has, has_sanitizers, sample};
use std::fs;

/// `right` is accepted however it is saved, `broken` is CE and `crash` is RE, with these words.
fn judges(language: &str, name: &str, right: &str, broken: [&str; 2], crash: [&str; 2]) {
    let Some(lab) = Lab::new(language) else { return };
    // `水壶` stands in a comment, and is CB AE BA F8 in GBK.
    let right = right.replace("ANSWER", ANSWER);
    let (before, after) = right.split_once("水壶").unwrap();
    let windows = format!("\u{feff}{}", right.replace('\n', "\r\n"));
    let sources = [
        [before.as_bytes(), b"\xcb\xae\xba\xf8", after.as_bytes()].concat(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into_bytes(),
        broken[0].into(),
        crash[0].into(),
    ];
    for (number, source) in sources.iter().enumerate() {
        lab.write(&format!("class/{number} 张三 #1 [a]/{name}"), source);
    }
    let results = Judged::all(&lab.judge("class --tests one.in --json --jobs 1").exits(1));
    results[..3].iter().for_each(|result| _ = result.is("AC").has("language", language));
    results[3].is("CE").says(broken[1]).has("compiler_output", broken[1]);
    results[4].is("RE").says(crash[1]);
    assert!(!results[4].text("stderr").contains("jugs/builds"), "{:?}", results[4]);
}

#[test]
fn c() {
    let right = "// 水壶\n#include <stdio.h>\n#ifdef ONLINE_JUDGE\nint main() { printf(\"ANSWER\"); }\n#endif\n";
    let crash = "#include <assert.h>\nint main(int count, char **words) { assert(count == 5); }";
    judges("C", "-o a.c", right, ["int main() { return x; }", "undeclared"], [crash, "count == 5"]);
}

#[test]
fn c_plus_plus() {
    let right = "// 水壶\n#include <cstdio>\nint main() { std::printf(\"ANSWER\"); }\n";
    let broken = ["int f(); int main() { return f(); }", "undefined reference"];
    judges("C++", "A.CPP", right, broken, ["int main() { throw 1; }", "SIGABRT"]);
}

#[test]
fn rust() {
    let right = "// 水壶\nfn main() { print!(\"ANSWER\") }\n";
    let broken = ["fn main() { let x: u8 = \"\"; }", "mismatched types"];
    judges(
        "Rust",
        "my sol.v2.rs",
        right,
        broken,
        ["fn main() { panic!(\"spilt\") }", "101: panic: spilt"],
    );
}

#[test]
fn python() {
    let right = "# 水壶\nimport random\nprint('ANSWER', end='')\n";
    judges(
        "Python",
        "random.py",
        right,
        ["print('hi'", "SyntaxError"],
        ["1 // 0", "ZeroDivisionError"],
    );
}

#[test]
fn java() {
    let class = |body: &str| {
        format!(
            "package zoj;\npublic class Jugs {{ public static void main(String[] a) {{ {body} }} }}"
        )
    };
    let right = class("// 水壶\nSystem.out.print(\"ANSWER\");");
    let (broken, crash) = (class("int x = \"\";"), class("a[5] = null;"));
    judges("Java", "1005 Jugs.java", &right, [&broken, "error"], [&crash, "ArrayIndexOutOfBounds"]);
}

#[test]
fn go() {
    let right = "// 水壶\npackage main\nimport \"fmt\"\nfunc main() { fmt.Print(\"ANSWER\") }\n";
    let broken = ["package main\nfunc main() { x() }", "undefined: x"];
    judges(
        "Go",
        "a_test.go",
        right,
        broken,
        ["package main\nfunc main() { panic(7) }", "panic: 7"],
    );
}

#[test]
fn javascript() {
    let right =
        "// 水壶\nrequire('fs').readFileSync('/dev/stdin');\nprocess.stdout.write('ANSWER');\n";
    judges("JavaScript", "a.js", right, ["let = = 3", "SyntaxError"], ["null.x", "TypeError"]);
}

#[test]
fn pascal() {
    let right = format!("{{ 水壶 }}\nbegin write('{}') end.\n", ANSWER.replace(r"\n", "'#10'"));
    let crash = ["var a: longint; begin read(a); write(1 div (a - 3)) end.", "Runtime error 200"];
    judges("Pascal", "a.pas", &right, ["begin x := 1 end.", "Identifier not found"], crash);
}

#[test]
fn java_has_most_of_the_memory_limit_and_a_full_heap_is_mle() {
    let Some(lab) = Lab::new("Java") else { return };
    let class = |mib: u32| {
        format!(
            r#"class Main {{ static int[] garbage; public static void main(String[] a) {{
                int[] kept = new int[{mib} << 18];
                for (int n = 0; n < 1000; n++) garbage = new int[1 << 17];
                if (kept[5] == 0) System.out.print("{ANSWER}");
            }} }}"#
        )
    };
    lab.write("Main.java", class(150)).write("Greedy.java", class(300));
    let within = lab.result("Main.java --time-limit 20");
    assert!(within.is("AC").number("memory_kib") < 256 << 10);
    // This array is larger than the usual heap's room for old objects, but the limit has room.
    lab.write("Tight.java", class(190)).result("Tight.java --time-limit 20").is("AC");
    lab.result("Greedy.java").is("MLE").says("java.lang.OutOfMemoryError");
}

#[test]
fn node_loses_no_output_when_it_exits_at_once() {
    let Some(lab) = Lab::new("JavaScript") else { return };
    lab.write(
        "a.js",
        format!("process.stdout.write('fill B\\n'.repeat(500000) + '{ANSWER}'); process.exit(0);"),
    );
    lab.result("a.js").is("AC");
}

#[test]
fn a_missing_toolchain_is_fail_and_the_others_are_still_judged() {
    let Some(lab) = Lab::new("Rust") else { return };
    lab.script("class/b", "")
        .write("class/a.go", "package main")
        .write("class/c.pas", "begin end.");
    let ran = lab.judge_with(&[("PATH", "/nowhere")], "class --tests one.in --json").exits(3);
    let results = Judged::all(&ran);
    results[0].is("FAIL").says("Go needs `go`").says("install Go");
    results[1].is("AC");
    results[2].is("FAIL").says("install Free Pascal");
}

#[test]
fn a_broken_toolchain_is_fail_not_ce() {
    let Some(lab) = Lab::new("C") else { return };
    lab.c("right.c", "");
    lab.result_with(&[("CC", "no-such-cc")], "right.c").is("FAIL").says("CC names `no-such-cc`");
    lab.result_with(&[("CC", "false")], "right.c").is("FAIL").says("does not work");
    let result = lab.result_with(&[("CFLAGS", "-fno-such-flag")], "right.c");
    result.is("FAIL").says("even a trivial program").has("compiler_output", "-fno-such-flag");
}

#[test]
fn a_toolchain_behind_a_shim_in_a_home_folder_works() {
    let Some(lab) = Lab::new("Python") else { return };
    let real = which::which("python3").or(which::which("pypy3")).unwrap();
    let path = std::env::var("PATH").unwrap();
    lab.write("home/.tool-versions", real.to_str().unwrap());
    let versions = lab.path("home/.tool-versions");
    lab.script("home/shims/python3", &format!(r#"PATH='{path}' exec "$(cat {versions:?})" "$@""#));
    lab.write("a.py", format!("print('{ANSWER}', end='')"));
    let path = format!("{}:{path}", lab.path("home/shims").display());
    lab.result_with(&[("PATH", &path)], "a.py").is("AC");
    lab.result_with(&[("PATH", &path)], "--cmd 'python3 a.py'").is("AC");
}

#[test]
fn old_code_builds_with_the_users_flags() {
    let Some(lab) = Lab::new("C++") else { return };
    let old = sample("accepted/global_move.cpp");
    lab.result_with(&[("CXXFLAGS", "-std=gnu++17")], &old).is("CE").says("move");
    lab.result_with(&[("CXXFLAGS", "-std=gnu++98")], &old).is("AC");
}

#[test]
fn builds_are_cached_by_content_and_flags() {
    let Some(lab) = Lab::new("C").map(Lab::with_own_cache) else { return };
    // Each build differs, as it holds the time at which it was made.
    lab.script("bin/cc", r"printf '#!/bin/sh\necho %s >&2\nexit 1\n' $(date +%s%N) > main; exit");
    let compiler = lab.path("bin/cc");
    let built_at = |flags, name| {
        let environment = [("CC", compiler.to_str().unwrap()), ("CFLAGS", flags)];
        lab.result_with(&environment, name).is("RE").text("stderr").parse::<u128>().unwrap()
    };
    lab.write("a.c", "same").write("copy.c", "same").write("other.c", "other");
    let first = built_at("", "a.c");
    assert_eq!(built_at("", "copy.c"), first);
    assert_ne!(built_at("", "other.c"), first);
    assert_ne!(built_at("-O0", "a.c"), first);
    assert_eq!(built_at("", "a.c"), first);
}

#[test]
fn a_changed_header_is_never_hidden_by_the_cache() {
    let Some(lab) = Lab::new("C") else { return };
    lab.c("a.c", &format!("#include {:?}", lab.path("mine.h")));
    for flag in ["--allow-read mine.h", "--no-sandbox"] {
        lab.write("mine.h", "");
        lab.result(&format!("a.c {flag}")).is("AC");
        lab.write("mine.h", "return 1;");
        lab.result(&format!("a.c {flag}")).is("RE");
    }
}

#[test]
fn works_without_a_cache_folder() {
    let Some(lab) = Lab::new("C") else { return };
    let file = lab.path("one.in");
    lab.c("a.c", "").result_with(&[("XDG_CACHE_HOME", file.to_str().unwrap())], "a.c").is("AC");
    assert!(lab.is_clean());
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_sanitizer_turns_a_silent_overflow_into_re() {
    let Some(lab) = Lab::new("C") else { return };
    if !has_sanitizers() {
        return;
    }
    lab.c("leak.c", "touch(1);").result("leak.c --sanitize").is("AC");
    lab.c("heap.c", "char *volatile bytes = malloc(8); bytes[8] = 1;");
    lab.result("heap.c --sanitize")
        .is("RE")
        .says("heap-buffer-overflow")
        .has("stderr", "WRITE of size 1");

    let overflow = sample("accepted/silent_overflow.c");
    lab.write("one.in", "501 503 502\n");
    lab.result(&overflow).is("AC");
    lab.result(&format!("{overflow} --sanitize")).is("RE").says("index 1000 out of bounds");
}

#[test]
fn executables_and_command_lines_are_programs() {
    let Some(lab) = Lab::new("Rust") else { return };
    fs::copy(crate::support::command::SOLVE, lab.path("my solver")).unwrap();
    lab.result("'my solver'").is("AC");
    lab.result(r#"--cmd '"./my solver" --method cycle'"#).is("AC");
    lab.script("a script", "").result("'a script'").is("AC");
    lab.write("saved", ANSWER.replace(r"\n", "\n"));
    lab.result("--cmd 'cat saved'").is("AC");
    // There is no shell.
    lab.result("--cmd 'cat saved > copy'").is("RE").has("stderr", ">");
}

#[test]
fn what_cannot_be_launched_is_fail() {
    let Some(lab) = Lab::new("Rust") else { return };
    lab.write("notes.txt", "").script("my-solver", "");
    lab.result("notes.txt").is("FAIL").says("neither executable nor a source");
    lab.result("--cmd no-such-program").is("FAIL").says("not on PATH");
    lab.result("--cmd my-solver").is("FAIL").says("write ./my-solver");
    lab.result("--cmd \"sh 'x\"").is("FAIL").says("unclosed quote");
    lab.write("my-solver", "#!/nowhere/sh\n");
    lab.result("my-solver").is("FAIL").says("cannot run it: /nowhere/sh");
    if has("C") {
        lab.write("a.c", "int f(void); int main(void) { return f(); }")
            .write("f.c", "int f(void) { return 0; }");
        for arguments in ["-shared -fPIC f.c -o libf.so", "a.c -L. -lf -o needy"] {
            assert!(lab.process("cc").args(arguments.split(' ')).status().unwrap().success());
        }
        lab.result("needy").is("FAIL").says("libf.so");
    }
}
