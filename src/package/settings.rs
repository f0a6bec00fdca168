//! What a setter chooses.

use crate::check::Rules;
use crate::generate::Domain;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

/// Everything that decides a package's contents.
#[derive(Clone, Debug)]
pub struct Settings {
    /// What an answer must do.
    pub rules: Rules,
    /// Which cases may appear. It must be tie-free under [`Rules::exact`].
    pub domain: Domain,
    /// The most cases in one test.
    pub max_cases: usize,
    /// Picks the generated tests.
    pub seed: u64,
    /// The setter's own tests, in place of the generated ones.
    pub tests: Option<PathBuf>,
    /// For one test, in whole milliseconds.
    pub time_limit: Duration,
    /// For one test.
    pub memory_mib: u64,
    /// The statement's language.
    pub language: Language,
    /// The problem's name, if not the usual one.
    pub title: Option<Line>,
    /// Who set the problem.
    pub author: Option<Line>,
    /// The terms on which others may use it.
    pub license: License,
}

impl Settings {
    pub(super) fn title(&self) -> &str {
        match (&self.title, self.language) {
            (Some(title), _) => &title.0,
            (None, Language::En) => "Jugs",
            (None, Language::Zh) => "倒水问题",
        }
    }

    pub(super) fn author(&self) -> &str {
        self.author.as_ref().map_or("The Jugs contributors", |author| &author.0)
    }

    /// Author and licence, for a judge that has no field for them.
    pub(super) fn credit(&self) -> String {
        let license = match self.license {
            License::Permission | License::Unknown => return self.author().to_owned(),
            License::Educational | License::PublicDomain => self.license.key().to_owned(),
            License::Cc0 | License::CcBy | License::CcBySa => self.license.key().to_uppercase(),
        };
        format!("{} ({license})", self.author())
    }
}

/// The language of the statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    /// English
    En,
    /// Simplified Chinese
    Zh,
}

impl Language {
    pub(super) fn code(self) -> &'static str {
        match self {
            Language::En => "en",
            Language::Zh => "zh",
        }
    }
}

/// The licences that the problem package format knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[allow(missing_docs, reason = "a comment would be shown as help")]
pub enum License {
    Permission,
    Educational,
    Cc0,
    #[value(alias = "cc by")]
    CcBy,
    #[value(alias = "cc by-sa")]
    CcBySa,
    #[value(alias = "public domain")]
    PublicDomain,
    Unknown,
}

impl License {
    /// Its spelling in `problem.yaml`.
    pub(super) fn key(self) -> &'static str {
        match self {
            License::Permission => "permission",
            License::Educational => "educational",
            License::Cc0 => "cc0",
            License::CcBy => "cc by",
            License::CcBySa => "cc by-sa",
            License::PublicDomain => "public domain",
            License::Unknown => "unknown",
        }
    }
}

/// One short line of users' text, which every format of a package can hold.
#[derive(Clone, Debug)]
pub struct Line(String);

impl Line {
    /// QDUOJ takes no longer title.
    const MAX_CHARACTERS: usize = 128;
}

impl FromStr for Line {
    type Err = String;

    fn from_str(text: &str) -> Result<Line, String> {
        let text = text.trim();
        let foreign = |it: char| {
            it.is_control() || matches!(it, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
        };
        if text.is_empty() {
            Err("it is empty".to_owned())
        } else if text.contains(foreign) {
            Err("it must be one line, without control characters".to_owned())
        } else if text.chars().count() > Line::MAX_CHARACTERS {
            Err(format!("it is longer than {} characters", Line::MAX_CHARACTERS))
        } else {
            Ok(Line(text.split(' ').filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ")))
        }
    }
}
