//! The examples in the READMEs and the manual print what they show, and their links lead somewhere.

#![cfg(target_os = "linux")]

use crate::support::command::{CHECK, project};
use crate::support::programs::{Lab, ran};
use itertools::Itertools;
use regex_lite::Regex;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn pages() -> Vec<PathBuf> {
    let manual = jugs::toolkit::files::find(&project("docs"), |path| {
        path.extension().is_some_and(|ending| ending == "md")
    });
    let manual = manual.unwrap().into_iter().map(|found| found.path);
    ["README.md", "README.zh.md", "CONTRIBUTING.md", "CHANGELOG.md"]
        .map(project)
        .into_iter()
        .chain(manual)
        .collect()
}

/// The words of `text`, without the figures that differ from run to run.
fn steady_words(text: &str) -> Vec<&str> {
    let words: Vec<_> = text.split_whitespace().collect();
    let is_unit =
        |index: usize| words.get(index).is_some_and(|word| ["ms", "KiB", "MiB"].contains(word));
    (0..words.len())
        .filter(|&index| !is_unit(index) && !is_unit(index + 1))
        .map(|index| words[index])
        .collect()
}

/// Whether `printed` is `shown`, in which a line `...` stands for any text.
fn fits(printed: &str, shown: &str) -> bool {
    let words = |text: &str| regex_lite::escape(&steady_words(text).join(" "));
    let pattern = format!("\n{shown}\n").split("\n...\n").map(words).join(".*");
    Regex::new(&format!("^{pattern}$")).unwrap().is_match(&steady_words(printed).join(" "))
}

/// Runs the examples of each page that is `wanted` by its text, and returns their number.
fn run_examples(wanted: impl Fn(&str) -> bool) -> usize {
    let ours = Path::new(CHECK).parent().unwrap().to_owned();
    let users = env::var_os("PATH").unwrap();
    let path = env::join_paths([ours].into_iter().chain(env::split_paths(&users))).unwrap();
    let mut examples = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        if !wanted(&text) {
            continue;
        }
        let lab = Lab::new("C").expect("programs can be judged");
        for folder in ["testdata", "docs"] {
            std::os::unix::fs::symlink(project(folder), lab.path(folder)).unwrap();
        }
        let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            // A command goes on in the lines that begin with the prompt `>`.
            let example = example.replace("\n> ", "\r").replace("\n>", "\r");
            let (command, shown) = example.split_once('\n').unwrap_or((&example, ""));
            let mut shell = lab.process("sh");
            // The budget of `fix` is wall-clock time, which a busy machine could use up.
            let command = command.replace("jugs-check fix ", "jugs-check fix --budget 10m ");
            let script = format!("exec 2>&1; {}", command.replace('\r', "\n"));
            shell.arg("-c").arg(script).env("PATH", &path);
            let printed = ran(shell).stdout;
            assert!(fits(&printed, shown), "{}: {command}\n{printed}", page.display());
            examples += 1;
        }
    }
    examples
}

fn runs_programs(page: &str) -> bool {
    ["judge", "stress", "fix", "grade"]
        .iter()
        .any(|command| page.contains(&format!("$ jugs-check {command}")))
}

#[test]
fn the_examples_of_the_three_tools_print_what_they_show() {
    let Some(_) = Lab::new("C") else { return };
    assert!(run_examples(|page| !runs_programs(page)) > 10);
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_examples_that_run_programs_print_what_they_show() {
    assert!(run_examples(runs_programs) > 10);
}

#[test]
fn every_link_leads_to_a_file_and_heading() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        // Every second part is a block of code, whose links are only examples.
        let prose = String::from_iter(text.split("```").step_by(2));
        let links = prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", page.display());
            if !anchor.is_empty() {
                let text = fs::read_to_string(target)
                    .unwrap()
                    .to_lowercase()
                    .replace(['`', ',', ':', '.'], "");
                let headings = text.lines().filter_map(|line| line.strip_prefix('#'));
                let mut anchors = headings
                    .map(|heading| heading.trim_start_matches('#').trim().replace(' ', "-"));
                assert!(anchors.any(|heading| heading == anchor), "{}: {link}", page.display());
            }
        }
    }
}
