//! What a source's text shows about its part in a program.
//!
//! A synopsis is rough, as it comes from tokens and not from a parser. It only decides which
//! candidates are tried, and in which order. Building and running them decides the rest.

use super::tokens::{Kind, Syntax, tokenize};
use regex_lite::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

/// The synopsis of one source or header.
#[derive(Debug, Default)]
pub struct Synopsis {
    /// Whether it has a `main` function or a main guard.
    pub has_main: bool,
    /// The classes that can be started, in a language where any class may have a `main`.
    pub main_classes: Vec<String>,
    pub reads_input: bool,
    /// The names of the files that it imports or includes, each with or without its extension.
    pub imports: Vec<String>,
    /// Sources with the same scope can be passed to the compiler together. With `None`, the
    /// compiler is given only the entry point.
    pub scope: Option<String>,
    /// The names that it defines for the other sources of its scope.
    pub defines: BTreeSet<String>,
    /// The names that it may need from the other sources of its scope.
    pub uses: BTreeSet<String>,
    /// If the project has all of these files, this source is treated as a copy of them and skipped.
    pub originals: Vec<String>,
}

/// A source that is split into tokens.
pub struct Tokenized<'a> {
    pub path: &'a str,
    pub text: &'a str,
    pub tokens: Vec<&'a str>,
    /// The kind of each token.
    pub kinds: Vec<Kind>,
}

impl<'a> Tokenized<'a> {
    pub fn new(path: &'a str, text: &'a str, syntax: &Syntax) -> Tokenized<'a> {
        let all = tokenize(text.as_bytes(), syntax).into_iter();
        let (tokens, kinds) =
            all.filter_map(|token| Some((text.get(token.span)?, token.kind))).unzip();
        Tokenized { path, text, tokens, kinds }
    }

    /// Whether it has one of `phrases`, each of which is tokens with spaces between them.
    pub fn has(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| {
            let wanted = Vec::from_iter(phrase.split(' '));
            self.tokens.windows(wanted.len()).any(|tokens| tokens == wanted)
        })
    }

    /// Each identifier, with the index of its token.
    pub fn names(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let tokens = self.tokens.iter().copied().enumerate();
        tokens.filter(|&(index, _)| self.kinds[index] == Kind::Name)
    }
}

/// The text of the first group of `pattern`, for each match in `text`.
pub fn captures<'a>(pattern: &'static str, text: &'a str) -> Vec<&'a str> {
    regex(pattern).captures_iter(text).filter_map(|groups| Some(groups.get(1)?.as_str())).collect()
}

/// One of our own patterns, which is compiled when it is first used.
pub fn regex(pattern: &'static str) -> Arc<Regex> {
    static COMPILED: Mutex<BTreeMap<&str, Arc<Regex>>> = Mutex::new(BTreeMap::new());
    let compile = || Arc::new(Regex::new(pattern).expect("the pattern is valid"));
    let mut compiled = COMPILED.lock().expect("no thread panics while it holds it");
    compiled.entry(pattern).or_insert_with(compile).clone()
}
