//! The languages that can be judged from source. To add one, write its file and name it below.

mod c_family;

use super::language::Language;
use itertools::Itertools;
use std::env::consts::EXE_SUFFIX;
use std::path::Path;

/// Declares each language's module, and lists its `LANGUAGE`.
macro_rules! languages {
    ($($module:ident),*) => {
        $(mod $module;)*
        /// Every language that can be judged from source.
        pub static LANGUAGES: &[&Language] = &[$(&$module::LANGUAGE),*];
    };
}

languages!(c, cpp, rust, python, java, go, javascript, pascal);

/// The language whose syntax is used to read header files.
pub(super) static OF_HEADERS: &Language = &cpp::LANGUAGE;

impl Language {
    /// The language that a file's extension names, in either letter case.
    pub fn of(file: &Path) -> Option<&'static Language> {
        let extension = file.extension()?.to_str()?;
        let mut languages = LANGUAGES.iter().copied();
        let exact = languages.clone().find(|language| language.extensions.contains(&extension));
        exact.or_else(|| languages.find(|language| language.takes(file)))
    }

    /// Whether `file` has one of this language's extensions, ignoring case. So both C and C++ take
    /// `.c` and `.C`.
    pub fn takes(&self, file: &Path) -> bool {
        let own = file.extension().unwrap_or_default();
        self.extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
    }

    /// The usual extension of each language, as in `.c .cpp`, for messages.
    pub fn usual_extensions() -> String {
        LANGUAGES.iter().map(|language| format!(".{}", language.extensions[0])).join(" ")
    }

    /// The language whose runtime has this name, such as `java` or `python3.12`.
    pub(super) fn with_runtime(name: &str) -> Option<&'static Language> {
        let name = name.strip_suffix(EXE_SUFFIX).unwrap_or(name);
        let name = name.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.');
        LANGUAGES.iter().copied().find(|language| language.runtimes.contains(&name))
    }
}

#[cfg(test)]
mod tests {
    use crate::toolkit::build::synopsis::regex;

    #[test]
    fn every_form_of_crash_names_the_error() {
        for form in super::LANGUAGES.iter().flat_map(|language| language.crashes) {
            let has_name = regex(form.pattern).capture_names().any(|name| name == Some("name"));
            assert!(has_name, "{}", form.pattern);
        }
    }
}
