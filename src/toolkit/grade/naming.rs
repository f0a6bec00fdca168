//! How each course system names the files in its export, and so whom a file belongs to.

use super::container::is_archive;
use crate::toolkit::build::Language;
use crate::toolkit::files::archive::Format;
use itertools::Itertools;
use regex_lite::{Captures, Regex};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The course system that made an export or a gradebook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, clap::ValueEnum)]
pub enum System {
    /// Moodle's "Download all submissions"
    Moodle,
    /// Canvas's submissions.zip
    Canvas,
    /// Blackboard's "Assignment File Download"
    Blackboard,
    /// A file, folder or archive for each student
    Plain,
}

/// The student or team that a file belongs to. Its texts must be escaped before they are shown.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Owner {
    pub name: String,
    /// The course system's ID. It is `None` if the file's name has none, or leaves it in doubt.
    pub id: Option<String>,
    /// The system that named the file. `Plain` for a file added by hand to a system's export.
    pub system: System,
}

impl Owner {
    /// Whether the name of the owner's file can be read in two ways, with different IDs.
    pub(super) fn is_in_doubt(&self) -> bool {
        self.id.is_none() && matches!(self.system, System::Canvas | System::Blackboard)
    }
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.id.as_ref().filter(|&id| *id != self.name) {
            Some(id) => write!(f, "{} ({id})", self.name),
            None => f.write_str(&self.name),
        }
    }
}

/// The IDs that are known from a gradebook or an earlier export, each with the student's name.
pub type KnownIds = HashMap<String, String>;

/// What the name of a file or folder at the top of an export says.
#[derive(Clone, Debug)]
pub(super) struct Label {
    pub owner: Owner,
    pub is_late: bool,
    /// The student's own name for the file. It is `None` if the export made the whole name.
    pub own_name: Option<String>,
    /// What Canvas has put before the student's own name, if it takes feedback on this file.
    pub upload_prefix: Option<String>,
    /// Whether this is no part of the work: Blackboard's receipt, or a file of an earlier attempt.
    pub is_skipped: bool,
}

impl Label {
    fn new(system: System, name: &str, id: Option<&str>, own_name: Option<&str>) -> Label {
        Label {
            owner: Owner { name: name.into(), id: id.map(Into::into), system },
            is_late: false,
            own_name: own_name.map(Into::into),
            upload_prefix: None,
            is_skipped: false,
        }
    }

    /// The label of a name that no course system made. It is taken as a student's name, so that
    /// nobody is left ungraded.
    pub fn plain(name: &str, is_folder: bool) -> Label {
        if is_folder {
            return Label::new(System::Plain, name, None, None);
        }
        let stem = match Format::of_name(name) {
            Some((_, stem)) => stem,
            None => name.rsplit_once('.').map_or(name, |(stem, _)| stem),
        };
        Label::new(System::Plain, if stem.is_empty() { name } else { stem }, None, Some(name))
    }
}

/// The label of each file or folder name.
pub(super) type Labels<'a> = BTreeMap<&'a str, Label>;

impl System {
    /// Whether feedback can be uploaded to the system as a zip.
    pub fn takes_feedback(self) -> bool {
        matches!(self, System::Moodle | System::Canvas)
    }

    /// The system that made `names`, which are those in one folder.
    pub(super) fn of_names(names: &[&str]) -> System {
        let labels = |system: System| system.labels(names, &KnownIds::new());
        // These two systems' names are so distinctive that a single match is enough.
        let distinctive = [System::Moodle, System::Blackboard];
        if let Some(system) = distinctive.into_iter().find(|&system| !labels(system).is_empty()) {
            return system;
        }
        // A teacher's own names may look like Canvas's by chance, as `ann_2024_3_hw.c` does. So
        // most names must fit, and no two students may have the same ID.
        let canvas = labels(System::Canvas);
        let owners = canvas.values().map(|label| &label.owner).sorted().dedup();
        let has_distinct_ids = owners.filter_map(|owner| owner.id.as_ref()).all_unique();
        if 2 * canvas.len() > names.len() && has_distinct_ids {
            System::Canvas
        } else {
            System::Plain
        }
    }

    /// The labels of those `names` that this system made. The names are read together, and with
    /// the `known_ids`, because one name alone can be ambiguous.
    pub(super) fn labels<'a>(self, names: &[&'a str], known_ids: &KnownIds) -> Labels<'a> {
        match self {
            System::Moodle => {
                names.iter().filter_map(|&name| Some((name, moodle_label(name)?))).collect()
            }
            System::Canvas => canvas_labels(names, known_ids),
            System::Blackboard => blackboard_labels(names, known_ids),
            System::Plain => Labels::new(),
        }
    }
}

pub(super) fn moodle_label(name: &str) -> Option<Label> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"^(?<name>.*?)(?:_(?<id>\d+)|_)?_assignsubmission_[a-z]+(?:_(?<file>.+)?)?$")
    });
    let parts = NAME.captures(name)?;
    Some(Label::new(System::Moodle, &parts["name"], part(&parts, "id"), part(&parts, "file")))
}

/// Canvas writes `NAME_USER_ATTACHMENT_FILE`. A team's name may end in a number, and a file's name
/// may begin with one, so `team_3_503_9001_a.c` has two readings: it is from the user 3, or from
/// the user 503 of `team_3`.
fn canvas_labels<'a>(names: &[&'a str], known_ids: &KnownIds) -> Labels<'a> {
    static READINGS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        let upload = r"_(?:(?<attachment>\d+)_(?<file>.+)|(?<typed>(?:text|link)\.html))$";
        let anonymous = r"^(?<late>LATE_)?(?<name>anon_(?<id>[[:alnum:]]+))";
        let shortest_name = r"^(?<name>[^A-Z .-]*?)(?<late>_LATE)?_(?<id>\d+)";
        let numbered_name = r"^(?<name>[^A-Z .-]*?_\d+)_(?<id>\d+)";
        [anonymous, shortest_name, numbered_name].map(|owner| regex(&format!("{owner}{upload}")))
    });
    let [anonymous, shortest_name, numbered_name] = &*READINGS;
    let first_readings = names.iter().filter_map(|&name| {
        let parts = anonymous.captures(name).or_else(|| shortest_name.captures(name))?;
        Some((format!("{}_{}", &parts["name"], &parts["id"]), (name, parts)))
    });

    // Under either reading, the files whose names begin alike have one owner.
    let (mut settled, mut ambiguous) = (Vec::new(), Vec::new());
    for (start, first) in first_readings.into_group_map() {
        let second = first.iter().map(|&(name, _)| {
            let parts = numbered_name.captures(name).filter(|parts| parts["name"] == start)?;
            Some((name, parts))
        });
        let Some(second) = second.collect::<Option<Vec<_>>>() else {
            settled.extend(first);
            continue;
        };
        // Test the second reading: an owner has one ID, and each file its own attachment number.
        if !second.iter().map(|(_, parts)| &parts["id"]).all_equal() {
            settled.extend(first);
        } else if second.len() > 1 {
            settled.extend(second);
        } else {
            ambiguous.extend(first.into_iter().zip(second));
        }
    }

    // Only a known ID can choose between the readings of a single file.
    let mut labels = Labels::new();
    for ((name, first), (_, second)) in ambiguous {
        let listed_name = |parts: &Captures| known_ids.get(&parts["id"]);
        let is_first = match listed_name(&first) {
            Some(listed) if has_same_letters(listed, &first["name"]) => Some(true),
            None if listed_name(&second).is_some() => Some(false),
            _ => None,
        };
        let mut label = canvas_label(name, if is_first == Some(true) { &first } else { &second });
        if is_first.is_none() {
            label.owner.id = None;
        }
        labels.insert(name, label);
    }
    labels.extend(settled.iter().map(|(name, parts)| (*name, canvas_label(name, parts))));
    labels
}

fn canvas_label(name: &str, parts: &Captures) -> Label {
    let own_name = part(parts, "file").or(part(parts, "typed"));
    Label {
        is_late: parts.name("late").is_some(),
        upload_prefix: parts.name("file").map(|file| name[..file.start()].to_owned()),
        ..Label::new(System::Canvas, &parts["name"], part(parts, "id"), own_name)
    }
}

/// `name` without the number that Canvas adds if the student has used the name before, as in
/// `jug-1.h`.
pub(super) fn without_canvas_number(name: &str) -> String {
    static NUMBERED: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"^(.+)-(?:[1-7]|[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})(\..*)?$")
    });
    NUMBERED.replace(name, "$1$2").into_owned()
}

/// Blackboard writes `ASSIGNMENT_USERNAME_attempt_TIME_FILE`, and a receipt for each attempt.
fn blackboard_labels<'a>(names: &[&'a str], known_ids: &KnownIds) -> Labels<'a> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"^(?<start>.+?_.+?)_attempt_(?<time>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|\.txt)$")
    });
    let files = Vec::from_iter(names.iter().filter_map(|&name| Some((name, NAME.captures(name)?))));
    let attempts = files.iter().map(|(_, parts)| (&parts["start"], &parts["time"]));
    let last_attempts = attempts.into_grouping_map().max();
    // An attempt with only a report does not replace the program of the attempt before it.
    let is_program = |file: &str| Language::of(file.as_ref()).is_some() || is_archive(file);
    let programs = files.iter().filter(|(_, parts)| part(parts, "file").is_some_and(is_program));
    let programs = programs.map(|(_, parts)| (&parts["start"], &parts["time"]));
    let last_programs = programs.into_grouping_map().max();
    let Some(any_start) = last_attempts.keys().next() else { return Labels::new() };

    // The assignment and the username may both hold underscores. The assignment is the same in
    // every name, and if that leaves a choice, the known IDs show where the usernames begin.
    let after_underscores = any_start.match_indices('_').map(|(at, _)| at + 1);
    let splits = Vec::from_iter(after_underscores.filter(|&at| {
        last_attempts.keys().all(|start| start.len() > at && start.starts_with(&any_start[..at]))
    }));
    let is_listed =
        |at: usize| last_attempts.keys().any(|start| known_ids.contains_key(&start[at..]));
    let (split, is_certain) = match splits.iter().filter(|&&at| is_listed(at)).at_most_one() {
        Ok(listed) => (listed.or(splits.last()).copied().unwrap_or(0), true),
        Err(_) => (splits[0], false),
    };
    let labels = files.iter().map(|(name, parts)| {
        let (username, file) = (&parts["start"][split..], part(parts, "file"));
        let counted = last_programs.get(&parts["start"]).unwrap_or(&last_attempts[&parts["start"]]);
        let label = Label {
            is_skipped: file.is_none() || &parts["time"] < *counted,
            ..Label::new(System::Blackboard, username, is_certain.then_some(username), file)
        };
        (*name, label)
    });
    labels.collect()
}

/// The outermost folder in which the `paths` of `owner` lie under several names that may be other
/// students' names.
pub(super) fn folder_of_students<'a>(
    owner: &Owner,
    paths: impl Iterator<Item = &'a String>,
) -> Option<&'a str> {
    let (mut first_names, mut folders) = (HashMap::new(), Vec::new());
    for path in paths {
        let mut start = 0;
        for name in path.split('/') {
            let (folder, is_folder) = (&path[..start], start + name.len() < path.len());
            // `ann.zip` often lies beside the folder `ann`, into which it was unpacked.
            let is_own_archive = Format::of_name(name).is_some_and(|(_, stem)| stem == owner.name);
            let words = if is_own_archive { Vec::new() } else { personal_part(name, is_folder) };
            if !words.is_empty() && *first_names.entry(folder).or_insert(words.clone()) != words {
                folders.push(folder);
            }
            start += name.len() + 1;
        }
    }
    folders.into_iter().min_by_key(|folder| folder.matches('/').count())
}

/// The words of a file's or folder's name that may be a student's name. The words that people use
/// for a program are dropped, so nothing is left of `jugs - Copy (2).cpp`.
pub(super) fn personal_part(name: &str, is_folder: bool) -> Vec<String> {
    static OF_A_PROGRAM: LazyLock<Regex> = LazyLock::new(|| {
        let words = "main|jugs?|water|solution|solver?|sol|program|app|src|check(?:er)?|tests?|gen|\
                     helpers?|utils?|brute|bfs|old|new|copy|backup|final|draft|fixed|starter|\
                     template|skeleton|build|v|hw|lab|week";
        regex(&format!(r"(?i)^(?:(?:{words})\d?|\(\d\)|.+\.config)*$"))
    });
    let stem = Label::plain(name, is_folder && Format::of_name(name).is_none()).owner.name;
    let words = stem.split([' ', '_', '-']).filter(|word| !OF_A_PROGRAM.is_match(word));
    words.map(str::to_owned).collect()
}

/// A key for comparing names: the letters and digits, in lower case and composed form (NFC). A
/// course system may have deleted the punctuation, and a Mac stores accents apart from their
/// letters. Numbers are kept apart, so that `1.2` is not `12`.
pub(super) fn name_key(name: &str) -> String {
    let mut key = String::new();
    let name = name.nfc().collect::<String>().to_lowercase();
    for run in name.split(|letter: char| !letter.is_alphanumeric() && !is_combining_mark(letter)) {
        if key.ends_with(char::is_numeric) && run.starts_with(char::is_numeric) {
            key.push(' ');
        }
        key += run;
    }
    key
}

/// Whether a name from an export is the name `listed` in the sheet. A site may order the words
/// differently, and may add a team, a student number or a middle name to either.
pub(super) fn is_called(exported: &str, listed: &str) -> bool {
    let words = |name: &str| {
        let keys = name.split([' ', '\u{3000}', '-', '_', ',']).map(name_key);
        HashSet::<_>::from_iter(keys.filter(|key| !key.is_empty()))
    };
    let (exported_words, listed_words) = (words(exported), words(listed));
    // One word, such as a team's number, is too little to be taken for a part of a person's name.
    let is_part = exported_words.len() > 1 && exported_words.is_subset(&listed_words);
    let is_whole =
        listed_words.is_subset(&exported_words) || name_key(exported) == name_key(listed);
    !listed_words.is_empty() && (is_part || is_whole)
}

/// Whether two names differ only in the order of their letters, as Canvas's `leeann` and `Ann Lee` do.
pub(super) fn has_same_letters(one: &str, other: &str) -> bool {
    name_key(one).chars().sorted().eq(name_key(other).chars().sorted())
}

/// `text` as the start of a file's name that is harmless on every system and in every archive.
pub(super) fn fit_for_a_file(text: &str) -> String {
    const MOST_BYTES: usize = 120;
    let is_kept = |letter: char| {
        letter.is_alphanumeric() || is_combining_mark(letter) || " -".contains(letter)
    };
    let name =
        String::from_iter(text.nfc().map(|letter| if is_kept(letter) { letter } else { '_' }));
    match name[..name.floor_char_boundary(MOST_BYTES)].trim_matches([' ', '-', '_']) {
        name if name.is_empty() || is_windows_device(name) => format!("student{name}"),
        name => name.to_owned(),
    }
}

/// Whether Windows takes a file with this stem for a device.
pub(super) fn is_windows_device(stem: &str) -> bool {
    static DEVICE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)^(?:con|prn|aux|nul|com\d|lpt\d)$"));
    DEVICE.is_match(stem)
}

/// The name of the file at `path`, without its extension.
pub(super) fn stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub(super) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

fn part<'a>(parts: &Captures<'a>, name: &str) -> Option<&'a str> {
    parts.name(name).map(|part| part.as_str())
}
