//! What a package says about the problem and its setter.

use super::choices::as_word;
use itertools::Itertools;
use serde::Serialize;
use std::str::FromStr;

/// Each field is a flag of `package` and a key of the problem file. `None` means that neither was
/// given.
#[derive(Clone, Debug, Default, clap::Args, Serialize)]
#[command(about = None, long_about = None)]
pub struct Credits {
    /// The problem's name [default: Jugs, or its Chinese name]
    #[arg(long, value_name = "TEXT", help_heading = "Problem")]
    pub title: Option<ShortText>,

    /// Who set the problem [default: The Jugs contributors]
    #[arg(long, value_name = "TEXT", help_heading = "Problem", hide_short_help = true)]
    pub author: Option<ShortText>,

    /// The statement's language [default: en]
    #[arg(long, ignore_case = true, help_heading = "Problem")]
    #[serde(serialize_with = "as_word")]
    pub language: Option<StatementLanguage>,

    /// The terms on which others may use the problem [default: permission]
    #[arg(long, ignore_case = true, help_heading = "Problem", hide_short_help = true)]
    #[serde(serialize_with = "as_word")]
    pub license: Option<License>,
}

impl Credits {
    /// These credits, with each unset one taken from `fallback`.
    #[must_use]
    pub fn or(self, fallback: Credits) -> Credits {
        Credits {
            title: self.title.or(fallback.title),
            author: self.author.or(fallback.author),
            language: self.language.or(fallback.language),
            license: self.license.or(fallback.license),
        }
    }

    pub fn language(&self) -> StatementLanguage {
        self.language.unwrap_or(StatementLanguage::En)
    }

    pub fn license(&self) -> License {
        self.license.unwrap_or(License::Permission)
    }

    pub fn title(&self) -> &str {
        match (&self.title, self.language()) {
            (Some(title), _) => title.as_str(),
            (None, StatementLanguage::En) => "Jugs",
            (None, StatementLanguage::Zh) => "倒水问题",
        }
    }

    pub fn author(&self) -> &str {
        self.author.as_ref().map_or("The Jugs contributors", ShortText::as_str)
    }

    /// One line for a judge that has no field for the licence.
    pub fn author_and_license(&self) -> String {
        let license = self.license();
        let name = match license {
            License::Permission | License::Unknown => return self.author().to_owned(),
            License::Educational | License::PublicDomain => license.key().to_owned(),
            License::Cc0 | License::CcBy | License::CcBySa => license.key().to_uppercase(),
        };
        format!("{} ({name})", self.author())
    }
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
#[derive(Clone, Debug, Serialize)]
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
        let is_unsafe = |character: char| {
            character.is_control()
                || matches!(character, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
        };
        if text.is_empty() {
            Err("it is empty".to_owned())
        } else if text.contains(is_unsafe) {
            Err("it must be one line, without control characters".to_owned())
        } else if text.chars().count() > ShortText::MAX_CHARACTERS {
            Err(format!("it is longer than {} characters", ShortText::MAX_CHARACTERS))
        } else {
            Ok(ShortText(text.split(' ').filter(|word| !word.is_empty()).join(" ")))
        }
    }
}
