//! Reads a project to list its candidates: each entry point, with each set of sources that may
//! belong to it, under each standard. docs/projects.md states the order.

use super::candidate::Candidate;
use super::language::{Language, Standard};
use super::languages::{LANGUAGES, OF_HEADERS};
use super::paths::{distance, file_name, folded, folder, folders_above, stem};
use super::project::{Project, to_utf8};
use super::synopsis::{Synopsis, Tokenized, regex};
use encoding_rs::Encoding;
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

/// At most this many candidates of one submission are tried, not counting their fallbacks.
pub const MOST_CANDIDATES: usize = 8;
/// The most builds of one submission, with the fallbacks.
const MOST_BUILDS: usize = 64;
const USUAL_ENTRY_NAMES: [&str; 4] = ["main", "__main__", "index", "app"];
const UNIT_TEST: &str = r"(?:^|/)(?:(?i:tests?|__tests__|spec)/|(?i:tests?[_.])[^/]*$|Test[A-Z][^/]*$|[^/]*(?:(?i:[_.-](?:tests?|spec))|Tests?)\.\w+$)";

/// How much an entry point looks like a solution. A likelier entry point is tried first, and its
/// rejection is preferred when choosing which to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Likelihood {
    /// It or a file that it uses reads standard input. An editor's "Hello, World" does not.
    reads_input: bool,
    /// It or a file that it uses has the word "pour". Another week's homework does not.
    pours: bool,
    /// It is not just a module of another script.
    stands_alone: bool,
}

impl Likelihood {
    /// Whether the entry point shows any sign of being a solution.
    pub fn is_plausible(self) -> bool {
        self.reads_input || self.pours
    }
}

/// A candidate that waits to be tried.
#[derive(Clone, Debug)]
pub struct Planned {
    pub candidate: Candidate,
    pub likelihood: Likelihood,
    /// Whether this is a fallback, tried only if no other build of its entry point has compiled.
    pub is_last_resort: bool,
}

impl Planned {
    /// Whether it is tried only after another build has failed.
    pub fn is_fallback(&self) -> bool {
        self.is_last_resort || self.candidate.standard.is_some()
    }
}

/// The sources and headers of a project. Each is known by its index.
pub struct Survey<'a> {
    project: &'a Arc<Project>,
    files: Vec<Surveyed<'a>>,
    /// The files that an import of each name may stand for.
    by_name: HashMap<String, Vec<usize>>,
    /// The entry points, the likeliest first.
    entries: Vec<(usize, Likelihood)>,
    /// The files that the language's rules show to be copies of others. They are never built.
    pub copies: Vec<String>,
}

struct Surveyed<'a> {
    path: &'a str,
    /// `None` for a header.
    language: Option<&'static Language>,
    synopsis: Synopsis,
    pours: bool,
    is_unit_test: bool,
}

impl Project {
    /// The ways of building it, in the order in which they may be tried.
    pub fn candidates(self: &Arc<Project>) -> Vec<Candidate> {
        Survey::of(self, None).plan().0.into_iter().map(|planned| planned.candidate).collect()
    }

    /// The paths of the files in which its program could start, the likeliest first.
    pub fn entry_points(self: &Arc<Project>) -> Vec<String> {
        let survey = Survey::of(self, None);
        survey.entries.iter().map(|&(entry, _)| survey.files[entry].path.to_owned()).collect()
    }
}

impl<'a> Survey<'a> {
    pub fn of(project: &'a Arc<Project>, encoding: Option<&'static Encoding>) -> Survey<'a> {
        let unit_test = regex(UNIT_TEST);
        let code = project.files.iter().filter(|(path, _)| Project::is_code(path));
        let files = code.map(|(path, bytes)| {
            let (language, bytes) = (Language::of(path.as_ref()), to_utf8(bytes, encoding));
            let (rules, text) = (language.unwrap_or(OF_HEADERS), String::from_utf8_lossy(&bytes));
            let mut synopsis = (rules.synopsis)(&Tokenized::new(path, &text, &rules.syntax));
            synopsis.imports = synopsis.imports.iter().map(|name| folded(name)).unique().collect();
            let pours = text.to_ascii_lowercase().contains("pour");
            Surveyed { path, language, synopsis, pours, is_unit_test: unit_test.is_match(path) }
        });
        let is_copy = |Surveyed { synopsis: Synopsis { originals, .. }, .. }: &Surveyed| {
            !originals.is_empty() && originals.iter().all(|path| project.files.contains_key(path))
        };
        let (copies, files): (Vec<_>, Vec<_>) = files.partition(is_copy);
        // If every source looks like a copy of another, keep them all, or nothing would be left.
        let (copies, files) = if files.iter().any(|file| file.language.is_some()) {
            (copies, files)
        } else {
            (Vec::new(), copies)
        };
        let names = files
            .iter()
            .enumerate()
            .flat_map(|(index, file)| file.names().map(move |name| (name, index)));
        let by_name = names.into_group_map();
        let copies = copies.iter().map(|copy| copy.path.to_owned()).collect();
        let survey = Survey { project, files, by_name, entries: Vec::new(), copies };
        Survey { entries: survey.find_entries(), ..survey }
    }

    fn find_entries(&self) -> Vec<(usize, Likelihood)> {
        let (reads, pours) =
            (self.spread(|file| file.synopsis.reads_input), self.spread(|file| file.pours));
        let importers = self.files.iter().filter(|file| file.is_script() && !file.is_unit_test);
        let imported: HashSet<_> = importers
            .flat_map(|file| {
                file.synopsis.imports.iter().filter(|name| !file.names().contains(*name))
            })
            .collect();
        let is_module = |file: &Surveyed| {
            file.is_script()
                && (stem(file.path) == "__init__"
                    || file.names().any(|name| imported.contains(&name)))
        };
        let sources = self.files.iter().enumerate().filter(|(_, file)| file.language.is_some());
        let mut ranked = Vec::from_iter(sources.map(|(index, file)| {
            let stands_alone =
                !is_module(file) || (file.synopsis.has_main && file.synopsis.reads_input);
            (index, Likelihood { reads_input: reads[index], pours: pours[index], stands_alone })
        }));
        let rank = |&(index, likelihood): &(usize, Likelihood)| {
            let Surveyed { path, is_unit_test, .. } = self.files[index];
            let is_usual = USUAL_ENTRY_NAMES.contains(&&*stem(path).to_lowercase());
            (Reverse(likelihood), is_unit_test, path.matches('/').count(), !is_usual)
        };
        let name = |&(index, _): &(usize, _)| stem(self.files[index].path);
        ranked.sort_by(|x, y| {
            rank(x).cmp(&rank(y)).then(natord::compare_ignore_case(name(x), name(y)))
        });

        let can_start = |&(index, likelihood): &(usize, Likelihood)| {
            let file = &self.files[index];
            let Synopsis { has_main, main_classes, reads_input, .. } = &file.synopsis;
            *has_main
                || !main_classes.is_empty()
                || (file.is_script() && (likelihood.stands_alone || *reads_input))
        };
        // Unit tests are skipped, but some students call their program `test.cpp`. So a file named
        // like a test stays if it reads input or ranks first.
        let starts =
            ranked.iter().copied().filter(can_start).enumerate().filter(|&(place, (index, _))| {
                place == 0
                    || !self.files[index].is_unit_test
                    || self.files[index].synopsis.reads_input
            });
        let contents = |&(index, _): &(usize, _)| {
            let path = self.files[index].path;
            (folder(path), &self.project.files[path])
        };
        let entries = Vec::from_iter(starts.map(|(_, entry)| entry).unique_by(contents));
        // Without any `main`, build the likeliest source, so that the compiler says what is wrong.
        if entries.is_empty() { vec![ranked[0]] } else { entries }
    }

    /// For each file, whether it or a file that it uses, however indirectly, is `marked`.
    fn spread(&self, marked: impl Fn(&Surveyed) -> bool) -> Vec<bool> {
        let needs = self.files.iter().enumerate().flat_map(|(index, Surveyed { synopsis, .. })| {
            synopsis.imports.iter().chain(&synopsis.uses).map(move |name| (name, index))
        });
        let mut users = needs.into_group_map();
        let mut marks = Vec::from_iter(self.files.iter().map(marked));
        let mut pending = Vec::from_iter(marks.iter().positions(|&mark| mark));
        while let Some(index) = pending.pop() {
            let file = &self.files[index];
            if file.synopsis.has_main && !file.is_script() {
                continue;
            }
            for name in file.names().chain(file.synopsis.defines.iter().cloned()) {
                let users = users.remove(&name).unwrap_or_default().into_iter();
                pending.extend(users.filter(|&user| !std::mem::replace(&mut marks[user], true)));
            }
        }
        marks
    }

    /// The candidates in the order in which they are tried. Also the name and likelihood of each
    /// that is left out because there are more than `MOST_CANDIDATES`.
    pub fn plan(&self) -> (Vec<Planned>, Vec<(String, Likelihood)>) {
        let mut starts = self.entries.iter().flat_map(|&(entry, likelihood)| {
            let classes = self.files[entry].synopsis.main_classes.iter().cloned().map(Some);
            classes.pad_using(1, |_| None).map(move |class| (entry, likelihood, class))
        });
        let mut usual = Vec::new();
        for (entry, likelihood, class) in starts.by_ref().take(MOST_CANDIDATES) {
            let language = self.files[entry].language.expect("an entry point is a source");
            for (step, (sources, is_last_resort)) in (0..).zip(self.source_sets(entry, language)) {
                let sources =
                    sources.iter().map(|&index| self.files[index].path.to_owned()).collect();
                let (project, class) = (self.project.clone(), class.clone());
                let candidate = Candidate { project, sources, class, language, standard: None };
                usual.push((step, Planned { candidate, likelihood, is_last_resort }));
            }
        }
        // Equally likely entry points take turns, so that none uses up the limit.
        let turn = |(step, planned): &(usize, Planned)| (Reverse(planned.likelihood), *step);
        let (mut last_resorts, mut likely): (Vec<_>, Vec<_>) =
            usual.into_iter().sorted_by_key(turn).partition(|(_, planned)| planned.is_last_resort);
        let surplus = likely.split_off(likely.len().min(MOST_CANDIDATES));
        last_resorts.retain(|(_, resort)| {
            likely.iter().any(|(_, planned)| planned.candidate.starts_like(&resort.candidate))
        });

        let all = likely.into_iter().chain(last_resorts).flat_map(|(step, usual)| {
            let candidates = with_other_standards(usual.candidate.clone()).into_iter();
            (step..).zip(candidates.map(move |candidate| Planned { candidate, ..usual }))
        });
        // A last resort under another standard is the longest shot, so `MOST_BUILDS` cuts off those.
        let all = all.sorted_by_key(|item @ (_, planned)| {
            let is_other_standard = planned.candidate.standard.is_some();
            (planned.is_last_resort && is_other_standard, turn(item), is_other_standard)
        });
        let surplus =
            surplus.iter().map(|(_, planned)| (planned.candidate.to_string(), planned.likelihood));
        let unplanned =
            starts.map(|(entry, likelihood, _)| (self.files[entry].path.to_owned(), likelihood));
        let planned = all.map(|(_, planned)| planned).take(MOST_BUILDS);
        (planned.collect(), surplus.chain(unplanned).collect())
    }

    /// The lists of sources that may be the program of `entry`, each with whether it is a last
    /// resort.
    fn source_sets(&self, entry: usize, language: &Language) -> Vec<(Vec<usize>, bool)> {
        let Surveyed { path, synopsis: Synopsis { scope, .. }, .. } = &self.files[entry];
        let is_linkable = |&index: &usize| {
            let file = &self.files[index];
            index != entry
                && scope.is_some()
                && file.synopsis.scope == *scope
                && language.takes(file.path.as_ref())
        };
        let mut linkable = Vec::from_iter((0..self.files.len()).filter(is_linkable));
        linkable.sort_by_cached_key(|&index| distance(path, self.files[index].path));
        let helpers = Vec::from_iter(
            linkable.iter().copied().filter(|&index| !self.files[index].synopsis.has_main),
        );
        // The folder of another entry point holds another program, or an older version of this one.
        let other_folders = self.entries.iter().map(|&(other, _)| folder(self.files[other].path));
        let other_folders =
            HashSet::<_>::from_iter(other_folders.filter(|folder| !path.starts_with(folder)));
        let is_own = |index: &usize| {
            let file = &self.files[*index];
            !file.is_unit_test
                && !folders_above(file.path).any(|folder| other_folders.contains(folder))
        };

        let (needed, reached) = self.needed(vec![entry], &helpers);
        let unreached =
            || helpers.iter().copied().filter(is_own).filter(|index| !reached.contains(index));
        let defined = HashSet::<_>::from_iter(
            needed[1..].iter().flat_map(|&index| &self.files[index].synopsis.defines),
        );
        let (rivals, unused): (Vec<_>, Vec<_>) = unreached().partition(|&index| {
            self.files[index].synopsis.defines.iter().any(|name| defined.contains(name))
        });
        let swapped = rivals
            .iter()
            .take(MOST_CANDIDATES)
            .map(|&rival| self.needed(vec![entry, rival], &helpers).0);
        // A synopsis can miss a dependency, such as an operator or a class that registers itself.
        let with_unused = [&needed[..], &unused].concat();
        let last_resorts = [
            [&with_unused[..], &rivals].concat(),
            // An `#ifdef` may turn off the `main` of another file.
            self.needed(vec![entry], &linkable).0,
            vec![entry],
        ];
        let likely =
            [needed].into_iter().chain(swapped).chain([with_unused]).map(|set| (set, false));
        let all = likely.chain(last_resorts.map(|set| (set, true)));
        all.unique_by(|(set, _)| BTreeSet::from_iter(set.clone())).collect()
    }

    /// Adds to `sources` the files of `pool` that they need: for each name used, the first file
    /// that defines it and redefines nothing. Also returns all files reached, imports included.
    fn needed(&self, mut sources: Vec<usize>, pool: &[usize]) -> (Vec<usize>, HashSet<usize>) {
        let definitions = pool.iter().flat_map(|&index| {
            self.files[index].synopsis.defines.iter().map(move |name| (name, index))
        });
        let mut definers = definitions.into_group_map();
        let (mut reached, mut defined, mut wanted) =
            (HashSet::new(), HashSet::new(), BTreeSet::new());
        let mut pending = sources.clone();
        loop {
            while let Some(index) = pending.pop() {
                if reached.insert(index) {
                    let Surveyed { path, synopsis, .. } = &self.files[index];
                    defined.extend(&synopsis.defines);
                    wanted.extend(&synopsis.uses);
                    pending.extend(
                        synopsis.imports.iter().filter_map(|name| self.imported(path, name)),
                    );
                }
            }
            let Some(name) = wanted.pop_first() else { return (sources, reached) };
            let fits = |&index: &usize| {
                self.files[index].synopsis.defines.iter().all(|name| !defined.contains(name))
            };
            if let Some(definer) = definers.remove(name).unwrap_or_default().into_iter().find(fits)
            {
                sources.push(definer);
                pending.push(definer);
            }
        }
    }

    /// The nearest file that `importer` may mean by `name`.
    fn imported(&self, importer: &str, name: &str) -> Option<usize> {
        let named = self.by_name.get(name)?.iter().copied();
        named.min_by_key(|&index| distance(importer, self.files[index].path))
    }
}

impl Surveyed<'_> {
    fn is_script(&self) -> bool {
        self.language.is_some_and(|language| language.is_script)
    }

    /// The names by which another file may import this one. A package goes by its folder's name.
    fn names(&self) -> impl Iterator<Item = String> {
        let is_package = matches!(stem(self.path), "index" | "__init__" | "mod")
            || self.synopsis.scope.as_ref().is_some_and(|scope| !scope.is_empty());
        let package = file_name(folder(self.path).trim_end_matches('/'));
        [file_name(self.path), stem(self.path)]
            .into_iter()
            .chain(is_package.then_some(package))
            .map(folded)
    }
}

/// `usual`, and then the same sources in any other language that takes their extension, and under
/// each other standard.
fn with_other_standards(usual: Candidate) -> Vec<Candidate> {
    let others = LANGUAGES
        .iter()
        .filter(|other| other.name != usual.language.name && other.takes(usual.entry().as_ref()));
    let others =
        others.map(|&other| Standard { language: Some(other), ..Standard::new(other.name, &[]) });
    let fallbacks =
        others.chain(usual.language.standards.iter().copied()).map(|standard| Candidate {
            language: standard.language.unwrap_or(usual.language),
            standard: Some(standard),
            ..usual.clone()
        });
    [usual.clone()].into_iter().chain(fallbacks).collect()
}
