//! A course system is a way of naming files. This module reads such names, and makes those under
//! which each system takes feedback back.

use super::container::Format;
use regex_lite::Regex;
use std::sync::LazyLock;

/// Whose names an export has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum System {
    /// Moodle's "Download all submissions"
    Moodle,
    /// Canvas's submissions.zip
    Canvas,
    /// A file, folder or archive for each student
    Plain,
}

/// Whom a file belongs to. No text in it is safe to show yet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner {
    /// The name of a student or of a team.
    pub name: String,
    /// The export's own number for them.
    pub id: Option<String>,
    /// It is `Plain` for a file that someone has added to another system's export.
    pub system: System,
}

/// What the name of a file or folder at the top of an export says.
#[derive(Debug)]
pub(super) struct Label {
    pub owner: Owner,
    pub is_late: bool,
    /// The student's own name for it. It is `None` for a folder that the export has made.
    pub own_name: Option<String>,
    /// What Canvas has put before the student's own name, if it takes feedback on this file.
    pub upload_prefix: Option<String>,
}

static MOODLE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^(.*?)(?:_(\d+)|_)?_assignsubmission_[a-z]+(?:_(.+)?)?$"));
static CANVAS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    let upload = r"_(?:(?<upload>\d+)_(?<file>.+)|(?<typed>(?:text|link)\.html))$";
    let anonymous = r"^(?<late>LATE_)?(?<name>anon_(?<id>[[:alnum:]]+))";
    let named = r"^(?<name>[^A-Z .-]*?)(?<late>_LATE)?_(?<id>\d+)";
    [anonymous, named].map(|owner| regex(&format!("{owner}{upload}")))
});
/// Canvas numbers a file whose name the student has used before, as in `jug-1.h`.
static CANVAS_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"^(.+)-(?:[1-7]|[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})(\..*)?$")
});

impl System {
    /// The system that has made these names, which are those at the top of an export.
    pub(super) fn of_names(names: &[&str]) -> System {
        let fitting = |it: System| names.iter().filter(|name| it.own_label(name).is_some()).count();
        // A teacher's own names may look like Canvas's by chance, so most names must fit for
        // Canvas. Moodle's are so distinctive that one is enough.
        match (fitting(System::Moodle), fitting(System::Canvas)) {
            (1.., _) => System::Moodle,
            (_, canvas) if 2 * canvas > names.len() => System::Canvas,
            _ => System::Plain,
        }
    }

    /// What `name` says about its owner. A name that this system did not make is taken as a
    /// student's name, so that nobody is left ungraded.
    pub(super) fn label(self, name: &str, is_folder: bool) -> Label {
        self.own_label(name).unwrap_or_else(|| {
            let stem =
                Format::of_name(name).map(|it| it.1).or(name.rsplit_once('.').map(|it| it.0));
            let student = stem.filter(|it| !is_folder && !it.is_empty()).unwrap_or(name);
            Label {
                owner: Owner { name: student.into(), id: None, system: System::Plain },
                is_late: false,
                own_name: (!is_folder).then(|| name.into()),
                upload_prefix: None,
            }
        })
    }

    /// `None` if this system did not make `name`.
    pub(super) fn own_label(self, name: &str) -> Option<Label> {
        let text = |part: Option<regex_lite::Match>| part.map(|it| it.as_str().to_owned());
        match self {
            System::Moodle => MOODLE.captures(name).map(|parts| Label {
                owner: Owner { name: parts[1].into(), id: text(parts.get(2)), system: self },
                is_late: false,
                own_name: text(parts.get(3)),
                upload_prefix: None,
            }),
            System::Canvas => CANVAS.iter().find_map(|it| it.captures(name)).map(|parts| Label {
                owner: Owner {
                    name: parts["name"].into(),
                    id: text(parts.name("id")),
                    system: self,
                },
                is_late: parts.name("late").is_some(),
                own_name: text(parts.name("file").or(parts.name("typed"))),
                upload_prefix: parts.name("file").map(|it| name[..it.start()].to_owned()),
            }),
            System::Plain => None,
        }
    }
}

/// `name` without the number that Canvas may have added to it.
pub(super) fn without_canvas_number(name: &str) -> String {
    CANVAS_NUMBER.replace(name, "$1$2").into_owned()
}

/// The folder in which Moodle looks for this owner's feedback. Older releases need the final
/// underscore, and none allows one within the name.
pub(super) fn moodle_feedback_folder(owner: &Owner) -> Option<String> {
    let name = fit_for_a_file(&owner.name).replace('_', " ");
    Some(format!("{}_{}_assignsubmission_file_", name.trim_start(), owner.id.as_ref()?))
}

/// `text` as the start of a file's name that is harmless on every system and in every archive.
pub(super) fn fit_for_a_file(text: &str) -> String {
    use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
    const MOST_BYTES: usize = 120;
    static WINDOWS_DEVICE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)^(?:con|prn|aux|nul|com\d|lpt\d)$"));
    let is_kept = |it: char| it.is_alphanumeric() || is_combining_mark(it) || " -".contains(it);
    let name = String::from_iter(text.nfc().map(|it| if is_kept(it) { it } else { '_' }));
    match name[..name.floor_char_boundary(MOST_BYTES)].trim_matches([' ', '-', '_']) {
        name if name.is_empty() || WINDOWS_DEVICE.is_match(name) => format!("student{name}"),
        name => name.to_owned(),
    }
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}
