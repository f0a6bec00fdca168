//! Many edits in one build, each behind a switch that is read at run time.
//!
//! The environment variable `JUGS_EDITS` gives a run the number of its edit, from 1, or 0 for none.
//! Starting a program takes far longer than a small case does, so the variable may also list 0 and
//! many more numbers. The program then runs with each in turn, and prints each run's output, a sign
//! and a zero byte. The sign is `+` for success, `-` for a failure and `?` for a run that was cut
//! short. Run 0 may take `JUGS_MICROS` of CPU time, and each other run may take three times as long
//! as run 0 did, plus `JUGS_SLACK`. A run that prints more than `JUGS_BYTES` fails.
//!
//! A switch is only a filter. If one behaves unlike the real edit, a fix may be missed, but no wrong
//! one is offered.

use super::edit::{Change, Edit, changed};
use super::outline::Outline;
use super::sources::Sources;
use crate::toolkit::attempt::Setup;
use crate::toolkit::build::tokens::Switch;
use crate::toolkit::build::{BuildError, CompileError, Program, Variant};
use crate::toolkit::process::RunError;
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

/// How many edits go into one build. With many more, a Java method would outgrow its 64 KiB.
pub const MOST_SWITCHES: usize = 1200;
/// Each switch repeats the text of its site, so a longer site than this, in bytes, gets no switches.
/// They would take the compiler gigabytes.
const LONGEST_SITE: usize = 2000;
/// The most build attempts for one source. Each retry drops the edits that the compiler rejected.
const MOST_BUILDS: usize = 8;
/// After this many attempts, an error drops all edits at its site, so that the next one succeeds.
const CAREFUL_BUILDS: usize = 4;

/// The result of putting edits into one build. Edits that do not compile are dropped.
#[derive(Default)]
pub struct Switched {
    /// The program, and its edits in the order of their numbers.
    pub built: Option<(Program, Vec<Edit>)>,
    /// The edits that may be sound, although their switches do not compile.
    pub unswitchable: Vec<Edit>,
}

/// What a line of the generated source came from, so that a compile error can be traced back.
#[derive(Clone, Copy)]
struct Owner {
    site: usize,
    /// The index of the edit. `None` for the site's own code.
    edit: Option<usize>,
}

/// Whether `edit` can be put behind a switch.
pub fn can_switch(edit: &Edit, sources: &Sources) -> bool {
    let source = &sources.outlines[edit.file()];
    let has_short_site = |change| {
        in_site(change, source)
            .is_some_and(|(site, _)| source.sites[site].span.len() <= LONGEST_SITE)
    };
    match source.syntax.switch {
        Some(Switch::Python) => true,
        Some(_) => edit.changes.iter().all(|change| change.is_include() || has_short_site(change)),
        None => false,
    }
}

/// `program` with the edits of these `numbers` switched on, one after the other.
pub fn select(program: &Program, numbers: &[usize]) -> Program {
    program.with_variable("JUGS_EDITS", numbers.iter().join(" "))
}

/// The site of `change`, and a change within the site that has the same effect.
fn in_site(change: &Change, source: &Outline) -> Option<(usize, Change)> {
    if let Some(site) = source.site_of(&change.span) {
        return Some((site, change.clone()));
    }
    let mut deleted = source.statements.iter().filter(|_| change.new.is_empty());
    let statement =
        deleted.find(|statement| source.span(statement.tokens.clone()) == change.span)?;
    let span = source.span(statement.condition.clone()?);
    Some((source.site_of(&span)?, Change { span, new: "0 != 0".into(), file: change.file }))
}

/// Builds the program with the changes `base` applied, and with a switch for each of `edits`. All
/// `edits` must be in one file.
pub fn build(
    setup: Setup,
    sources: &Sources,
    base: &[Change],
    mut edits: Vec<Edit>,
) -> Result<Switched, RunError> {
    let (file, mut switched) = (edits[0].file(), Switched::default());
    let source = &sources.outlines[file];
    let in_file = base.iter().filter(|change| change.file == file).cloned().collect_vec();
    for attempt in 1..=MOST_BUILDS {
        let (text, owners) = match source.syntax.switch {
            Some(Switch::Python) => (in_python(source, &in_file, &edits), BTreeMap::new()),
            _ => in_braces(source, &in_file, &edits),
        };
        let candidate = sources.with_text(base, file, text);
        let output = match setup.builder.build(&candidate, Variant::Draft, setup.cancel) {
            Ok(program) => return Ok(Switched { built: Some((program, edits)), ..switched }),
            Err(BuildError::Cancelled) => return Err(RunError::Cancelled),
            Err(BuildError::Rejected(CompileError::Reported { output, .. }, _)) => output,
            Err(_) => break,
        };
        let (mut rejected, mut suspects) = (BTreeSet::new(), BTreeSet::new());
        // An error within a system's header is traced back by its line "required from here".
        let is_complaint = |line: &&str| {
            (line.contains("error") || line.contains("required from")) && !line.starts_with('/')
        };
        for complaint in output.lines().filter(is_complaint) {
            let line = complaint.split(':').find_map(|part| part.parse().ok());
            let owner = line.and_then(|line| owners.get(&line));
            let edit = owner.and_then(|owner| owner.edit);
            if complaint.contains(" have been ")
                && !edit.is_some_and(|index| names(complaint, &edits[index].changes[0].new))
            {
                let is_suspect = |edit: &Edit| changes_assignment(edit, source, complaint);
                suspects.extend(edits.iter().positions(is_suspect));
            } else if let Some(index) = edit.filter(|_| attempt < CAREFUL_BUILDS) {
                rejected.insert(index);
                rejected.extend(also_undeclared(complaint, &edits[index], &edits, source));
            } else if let Some(&Owner { site, .. }) = owner {
                let at_site = owners.values().filter(|owner| owner.site == site);
                suspects.extend(at_site.filter_map(|owner| owner.edit));
            }
        }
        // An edit's error often causes another at its site, so `rejected` goes before `suspects`.
        let dropped = if rejected.is_empty() { &suspects } else { &rejected };
        for &index in dropped.iter().rev() {
            let edit = edits.remove(index);
            switched.unswitchable.extend(rejected.is_empty().then_some(edit));
        }
        if dropped.is_empty() || edits.is_empty() {
            break;
        }
    }
    switched.unswitchable.append(&mut edits);
    Ok(switched)
}

/// Whether `edit` changes an assignment to the variable that Java's `complaint` names. Java
/// complains where an unassigned variable is read, which may be far from the edit.
fn changes_assignment(edit: &Edit, source: &Outline, complaint: &str) -> bool {
    edit.changes.iter().any(|change| {
        let start = source.token_at(change.span.start);
        let target = (start..start + 4).find(|&at| source.word(at) == "=");
        target.is_some_and(|at| names(complaint, source.word_before(at)))
    })
}

fn names(complaint: &str, variable: &str) -> bool {
    complaint.contains(&format!("variable {variable} "))
}

/// The indices of the `edits` that use the name which `complaint` calls undeclared in `edit`, up to
/// where the source itself next uses that name. GCC reports only the first of them.
fn also_undeclared(complaint: &str, edit: &Edit, edits: &[Edit], source: &Outline) -> Vec<usize> {
    let name = complaint.split(['‘', '’', '\'']).nth(1).filter(|_| complaint.contains("declared"));
    let Some(name) = name else { return Vec::new() };
    let uses_name = |change: &&Change| {
        change.new.split(|letter: char| !letter.is_alphanumeric() && letter != '_').contains(&name)
    };
    let Some(first) = edit.changes.iter().find(uses_name) else { return Vec::new() };
    let later = source.token_at(first.span.start)..source.tokens.len();
    let next_use = later.into_iter().find(|&at| source.word(at) == name);
    let stretch = first.span.start..next_use.map_or(usize::MAX, |at| source.tokens[at].span.start);
    let is_in_stretch = |change: &Change| stretch.contains(&change.span.start);
    edits
        .iter()
        .positions(|edit| edit.changes.iter().filter(uses_name).any(is_in_stretch))
        .collect()
}

/// The changes that a Java source needs before it can take switches.
fn for_java(source: &Outline, file: usize) -> Vec<Change> {
    let change = |at| {
        let next_end = || {
            (at..source.tokens.len())
                .map(|at| source.word(at))
                .find(|word| ["=", ";", "{"].contains(word))
        };
        let new = match (source.word(at), source.word(at + 2)) {
            // One edit must not end the process in which the others are still to run.
            ("System", "exit") => "JugsEdit",
            // A final field must be assigned exactly once, whichever edit is switched on.
            ("final", _) if next_end() == Some(";") => "",
            _ => return None,
        };
        Some(Change { file, span: source.span(at..at + 1), new: new.into() })
    };
    (0..source.tokens.len()).filter_map(change).collect()
}

/// The source with a switch among the edited variants at each site, and the owner of each line.
fn in_braces(
    source: &Outline,
    base: &[Change],
    edits: &[Edit],
) -> (Vec<u8>, BTreeMap<usize, Owner>) {
    let mut sites: BTreeMap<usize, BTreeMap<usize, Vec<Change>>> = BTreeMap::new();
    for (index, edit) in edits.iter().enumerate() {
        for (site, change) in edit.changes.iter().filter_map(|change| in_site(change, source)) {
            sites.entry(site).or_default().entry(index).or_default().push(change);
        }
    }
    let is_java = source.syntax.switch == Some(Switch::Java);
    let includes = edits.iter().flat_map(|edit| &edit.changes).filter(|change| change.is_include());
    let ours = if is_java {
        for_java(source, edits[0].file())
    } else {
        includes.unique().cloned().collect()
    };
    let base = &[base, &ours].concat();
    let (before, [is, idle, rest], after) = match is_java {
        true => {
            ("", ["JugsEdit.is", "JugsEdit.idle", "JugsEdit.rest"], include_str!("switch.java"))
        }
        false => (include_str!("switch.h"), ["JUGS_IS", "JUGS_IDLE", "JUGS_REST"], ""),
    };
    let (mut text, mut owners, mut line) = (Vec::new(), BTreeMap::new(), 1);
    let mut write = |parts: &[&[u8]], owner: Option<Owner>| {
        let (part, first) = (parts.concat(), line);
        line += memchr::memchr_iter(b'\n', &part).count();
        if let Some(owner) = owner {
            owners.extend((first..=line).map(|line| (line, owner)));
        }
        text.extend(part);
    };
    write(&[before.as_bytes()], None);
    let mut copied = if source.text.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
    for (number, forms) in sites {
        let site = &source.sites[number];
        let form = |changes: &[Change]| {
            changed(&source.text, site.span.clone(), base.iter().chain(changes))
        };
        let original = form(&[]);
        // The value of `var` or `switch` has no given type, against which a variant could be checked.
        let first = source.token_at(site.span.start);
        let is_typed = source.word(first.wrapping_sub(3)) != "var"
            && source.word(first.wrapping_sub(2)) != "switch";
        let branch = |test: &str, argument: usize, form: &[u8]| {
            let test = format!("{test}({argument})").into_bytes();
            let parts: &[&[u8]] = match (site.is_statement, is_java) {
                (true, _) => &[b"if (", &test, b") {", form, b"} else\n"],
                (false, true) => &[&test, b" ? (", form, b") :\n"],
                // A C compiler names only the last variant with a wrong type, unless each is paired
                // with the original in a conditional of its own.
                (false, false) => &[&test, b" ? (1 ? (", form, b") : (", &original, b")) :\n"],
            };
            parts.concat()
        };
        let (open, close): (&[u8], &[u8]) =
            if site.is_statement { (b"{", b"}") } else { (b"(", b")") };
        let own = Some(Owner { site: number, edit: None });
        write(&[&changed(&source.text, copied..site.span.start, base)], None);
        // A loop would be many times slower if each pass tested every switch of its sites. So the
        // last branch marks a site as idle, and the first one then skips the others.
        write(&[open, &branch(idle, number, &original)], own);
        for (index, changes) in forms {
            let owner = Owner { site: number, edit: Some(index) };
            write(&[&branch(is, index + 1, &form(&changes))], Some(owner));
        }
        let never = is_java && is_typed && !site.is_statement;
        let marking = match never {
            true => format!("{rest}({number}) ? JugsEdit.never() :\n").into_bytes(),
            false => branch(rest, number, &original),
        };
        write(&[&marking, open, &original, close, close], own);
        copied = site.span.end;
    }
    write(&[&changed(&source.text, copied..source.text.len(), base), after.as_bytes()], None);
    (text, owners)
}

/// A Python script that applies the selected edit to the source at run time, and runs the result.
fn in_python(source: &Outline, base: &[Change], edits: &[Edit]) -> Vec<u8> {
    let literal = |bytes: &[u8]| format!("b'{}'", bytes.escape_ascii());
    let list = |changes: &[Change]| {
        let changes = base.iter().chain(changes).sorted_by_key(|change| change.place());
        let mut tuples = changes.map(|Change { span, new, .. }| {
            format!("({}, {}, {})", span.start, span.end, literal(new.as_bytes()))
        });
        format!("[{}]", tuples.join(", "))
    };
    // The lists go into one literal, a line each, so that a run parses only its own edit's line.
    let lists =
        [list(&[])].into_iter().chain(edits.iter().map(|edit| list(&edit.changes))).join("\n");
    let (driver, text) = (include_str!("switch.py"), literal(&source.text));
    format!("{driver}\n\nexec(_jugs_edited({text}, {}))\n", literal(lists.as_bytes())).into_bytes()
}
