//! The examples in the READMEs and the manual print what they show, and their links lead somewhere.

#![cfg(target_os = "linux")]

use crate::support::command::{CHECK, project};
use crate::support::programs::{Lab, ran};
use std::path::{Path, PathBuf};
use std::{env, fs};

fn pages() -> Vec<PathBuf> {
    let manual = jugs::toolkit::files::find(&project("docs"), |path| {
        path.extension().is_some_and(|it| it == "md")
    });
    let manual = manual.unwrap().into_iter().map(|it| it.path);
    ["README.md", "README.zh.md"].map(project).into_iter().chain(manual).collect()
}

/// The words of `text`, without the figures that differ from run to run.
fn steady_words(text: &str) -> Vec<&str> {
    let words: Vec<_> = text.split_whitespace().collect();
    let is_unit =
        |index: usize| words.get(index).is_some_and(|it| ["ms", "KiB", "MiB"].contains(it));
    (0..words.len()).filter(|&it| !is_unit(it) && !is_unit(it + 1)).map(|it| words[it]).collect()
}

#[test]
fn every_console_example_prints_what_it_shows() {
    let ours = Path::new(CHECK).parent().unwrap().to_owned();
    let path =
        env::join_paths([ours].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())))
            .unwrap();
    let mut examples = 0;
    for page in pages() {
        let Some(lab) = Lab::new("C++") else { return };
        std::os::unix::fs::symlink(project("testdata"), lab.path("testdata")).unwrap();
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let mut shell = lab.process("sh");
            shell.arg("-c").arg(format!("exec 2>&1; {command}")).env("PATH", &path);
            let printed = ran(shell).stdout;
            assert!(
                steady_words(&printed) == steady_words(shown),
                "{}: {command}\n{printed}",
                page.display()
            );
            examples += 1;
        }
    }
    assert!(examples > 10);
}

#[test]
fn every_link_leads_to_a_file_and_heading() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", page.display());
            if !anchor.is_empty() {
                let text =
                    fs::read_to_string(target).unwrap().to_lowercase().replace(['`', ',', ':'], "");
                let headings = text.lines().filter_map(|line| line.strip_prefix('#'));
                let mut anchors =
                    headings.map(|it| it.trim_start_matches('#').trim().replace(' ', "-"));
                assert!(anchors.any(|it| it == anchor), "{}: {link}", page.display());
            }
        }
    }
}
