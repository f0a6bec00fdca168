//! What a package says about the problem and its setter.

use std::str::FromStr;

/// Each field is the flag or key of the same name, and `None` means that it was not given.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs, reason = "the help of each flag documents its field")]
pub struct Credits {
    pub title: Option<ShortText>,
    pub author: Option<ShortText>,
    pub language: Option<StatementLanguage>,
    pub license: Option<License>,
}

/// The language of the statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum StatementLanguage {
    /// English
    En,
    /// Simplified Chinese
    Zh,
}

impl StatementLanguage {
    /// Its two letters, as `--language` takes them.
    pub fn code(self) -> &'static str {
        match self {
            StatementLanguage::En => "en",
            StatementLanguage::Zh => "zh",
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
    pub fn key(self) -> &'static str {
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

/// A title or a name that the setter typed. It is one short line, so that every file of a package
/// can hold it.
#[derive(Clone, Debug)]
pub struct ShortText(String);

impl ShortText {
    /// The longest title that QDUOJ accepts.
    const MAX_CHARACTERS: usize = 128;

    /// The text, without spaces at its ends and with single ones inside.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for ShortText {
    type Err = String;

    fn from_str(text: &str) -> Result<ShortText, String> {
        let text = text.trim();
        let is_unsafe = |it: char| {
            it.is_control() || matches!(it, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
        };
        if text.is_empty() {
            Err("it is empty".to_owned())
        } else if text.contains(is_unsafe) {
            Err("it must be one line, without control characters".to_owned())
        } else if text.chars().count() > ShortText::MAX_CHARACTERS {
            Err(format!("it is longer than {} characters", ShortText::MAX_CHARACTERS))
        } else {
            Ok(ShortText(text.split(' ').filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ")))
        }
    }
}
