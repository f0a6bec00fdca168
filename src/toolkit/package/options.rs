//! What a setter chooses, with a package's defaults for the rest.

use super::MIB;
use crate::toolkit::problem::{License, Problem, ShortText, StatementLanguage};
use std::time::Duration;

/// Everything that decides a package's contents.
#[derive(Clone, Debug)]
pub struct Options {
    /// Its time limit is in whole milliseconds, and its memory limit in whole MiB.
    pub problem: Problem,
}

impl Options {
    pub(super) fn time_limit(&self) -> Duration {
        self.problem.limits.time
    }

    pub(super) fn memory_mib(&self) -> u64 {
        self.problem.limits.memory / MIB
    }

    /// A judge's own comparison with the answer files is enough only if every test is under the
    /// same `--exact` rules.
    pub(super) fn needs_checker(&self) -> bool {
        let Problem { rules, groups, .. } = &self.problem;
        !rules.exact || groups.iter().any(|group| group.problem.rules != *rules)
    }

    pub(super) fn language(&self) -> StatementLanguage {
        self.problem.credits.language.unwrap_or(StatementLanguage::En)
    }

    pub(super) fn license(&self) -> License {
        self.problem.credits.license.unwrap_or(License::Permission)
    }

    pub(super) fn title(&self) -> &str {
        match (&self.problem.credits.title, self.language()) {
            (Some(title), _) => title.as_str(),
            (None, StatementLanguage::En) => "Jugs",
            (None, StatementLanguage::Zh) => "倒水问题",
        }
    }

    pub(super) fn author(&self) -> &str {
        self.problem.credits.author.as_ref().map_or("The Jugs contributors", ShortText::as_str)
    }

    /// Author and licence, for a judge that has no field for them.
    pub(super) fn credit(&self) -> String {
        let license = match self.license() {
            License::Permission | License::Unknown => return self.author().to_owned(),
            it @ (License::Educational | License::PublicDomain) => it.key().to_owned(),
            it @ (License::Cc0 | License::CcBy | License::CcBySa) => it.key().to_uppercase(),
        };
        format!("{} ({license})", self.author())
    }
}
