//! What every command line offers: help, completions, man pages and hints.

use crate::support::command::{CHECK, Folder, GEN, Ran, SOLVE, run};

const COMMANDS: [(&str, &str, &[&str]); 3] = [
    (GEN, "jugs-gen", &["all", "suite", "validate", "audit", "init", "package"]),
    (SOLVE, "jugs-solve", &[]),
    (CHECK, "jugs-check", &["judge", "grade", "stress"]),
];

#[test]
fn every_command_has_help_with_examples_and_a_section_of_the_man_page() {
    for (binary, name, subcommands) in COMMANDS {
        let version = format!("{name} {}\n", env!("CARGO_PKG_VERSION"));
        assert_eq!(run(binary, "--version").exits(0).stdout, version);
        run(binary, "--help").exits(0).prints("Examples:\n  jugs-");
        let mut man =
            run(binary, "--man").exits(0).prints(&format!(".TH {name} 1")).prints("\\-\\-goal");
        for subcommand in subcommands {
            let help = run(binary, &format!("{subcommand} --help")).exits(0);
            help.prints(&format!("Examples:\n  {name} {subcommand}"));
            man = man
                .prints(&format!("\n.SH \"{}\"\n", format!("{name} {subcommand}").to_uppercase()));
        }
    }
}

#[test]
fn the_short_help_has_few_flags_and_points_to_the_long_one() {
    for (binary, _, subcommands) in COMMANDS {
        for subcommand in subcommands.iter().chain(&[""]) {
            let help = run(binary, &format!("{subcommand} -h")).exits(0).prints("--help");
            let flags =
                help.stdout.lines().filter(|line| line.trim_start().starts_with('-')).count();
            assert!(flags <= 18, "{flags} flags in {}", help.stdout);
        }
    }
    let help = run(CHECK, "grade --help").exits(0).stdout;
    let gradebook = help.split("\nGradebook:\n").nth(1).unwrap().split("\nData:\n").next().unwrap();
    assert!(gradebook.contains("--max-grade") && !gradebook.contains("--tests"), "{gradebook}");
}

#[test]
fn completions_know_the_flags_and_subcommands() {
    for (binary, _, subcommands) in COMMANDS {
        for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
            let script = run(binary, &format!("--completions {shell}")).exits(0).prints("goal");
            assert!(subcommands.iter().all(|name| script.stdout.contains(name)), "{shell}");
        }
    }
}

#[test]
fn a_mistyped_subcommand_suggests_the_right_one() {
    run(GEN, "sute tests").exits(2).tells("'suite'");
    run(CHECK, "jugde sol.cpp").exits(3).tells("did you mean `jugs-check judge`?");
    run(CHECK, "Stres sol.cpp --budget 5").exits(3).tells("did you mean `jugs-check stress`?");
    run(CHECK, "--lenient judge sol.cpp").exits(3).tells("flags go after the subcommand");
    assert!(!run(CHECK, "judge --unknown").exits(3).stderr.contains("did you mean"));
}

#[test]
fn a_source_file_given_as_output_suggests_judge() {
    let folder = Folder::new();
    folder
        .write("t.in", "2 7 2\n")
        .write("my sol.cpp", "int main() {}\n")
        .write("right.py", "fill A\nsuccess\n");
    let hint = "hint: my sol.cpp looks like source code; `jugs-check judge 'my sol.cpp'` compiles and runs it\n";
    folder.run(CHECK, "t.in 'my sol.cpp'").exits(1).tells(hint);
    folder.run(CHECK, "'my sol.cpp'").exits(3).tells(hint);
    folder.run(CHECK, ".").exits(3).tells("`jugs-check judge .` judges the programs in it");
    assert_eq!(folder.run(CHECK, "t.in right.py").exits(0).stderr, "ok 1 case, 1 move\n");
}

#[test]
fn solve_and_check_write_a_page_but_replace_none_without_force() {
    let folder = Folder::new();
    folder.write("t.in", "2 7 5\n").write("t.out", "fill B\nsuccess\n");
    assert_eq!(folder.run(SOLVE, "t.in --html a.html").exits(0), folder.run(SOLVE, "t.in"));
    assert!(folder.read("a.html").contains("The answer to 2 7 5"));
    folder
        .run(SOLVE, "t.in --html a.html")
        .exits(1)
        .tells("a.html exists already; --force replaces it");
    folder.run(CHECK, "t.in t.out --html a.html").exits(3).tells("FAIL a.html exists already");
    folder.run(CHECK, "t.in t.out --html a.html --force").exits(1);
    assert!(folder.read("a.html").contains("success with A=0 B=7"));
    folder.run(SOLVE, "t.in --html -").exits(2).tells("standard output is in use");
}

/// What `jugs-check` shows when util-linux's `script` gives it a terminal.
#[cfg(target_os = "linux")]
fn on_a_terminal(output: &str, no_color: &str) -> Option<String> {
    let script = which::which("script").ok();
    assert!(
        script.is_some() || std::env::var_os("JUGS_REQUIRE_TOOLCHAINS").is_none(),
        "`script` is missing"
    );
    let folder = Folder::new();
    folder.write("t.in", "2 7 5\n").write("t.out", output);
    let mut command = folder
        .command(script?.to_str().unwrap(), &format!("-qec \"'{CHECK}' t.in t.out\" /dev/null"));
    command
        .env("TERM", "xterm")
        .env("SHELL", "/bin/sh")
        .env("NO_COLOR", no_color)
        .env_remove("CLICOLOR");
    Some(Ran::of(&mut command).stdout.replace("\r\n", "\n"))
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_also_gets_the_last_moves_in_colour_unless_no_color_is_set() {
    let output = format!("{}fill B\npour B A\n\x1b[2Jsucess\n", "empty A\n".repeat(7));
    let Some(plain) = on_a_terminal(&output, "1") else {
        return eprintln!("skipped: `script` is missing");
    };
    let expected = r#"   |
 4 | empty A    A=0 B=0
 5 | empty A    A=0 B=0
 6 | empty A    A=0 B=0
 7 | empty A    A=0 B=0
 8 | fill B     A=0 B=7
 9 | pour B A   A=2 B=5
10 | \x1b[2Jsucess
   | ^^^^^^^^^^^^^ "\x1b[2Jsucess" is not an instruction (A=2 B=5, 5 is needed in either jug)
   |
   = likely cause: it holds a terminal escape code
"#;
    assert_eq!(plain.split_once('\n').unwrap().1, expected);
    let coloured = on_a_terminal(&output, "").unwrap();
    assert!(
        coloured.starts_with("wrong answer ")
            && coloured.contains("\x1b[")
            && !coloured.contains("\x1b[2J")
    );

    // Rows that are not the file's lines get no numbers.
    let shared = on_a_terminal("fill B pour B A\nsuccess\n\nfill A\n", "1").unwrap();
    assert!(
        shared.contains("| pour B A   A=2 B=5\n")
            && shared.contains("| success\n")
            && !shared.contains("1 |"),
        "{shared}"
    );
}
