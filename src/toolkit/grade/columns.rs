//! What each column of a gradebook is for, and what the highest grade is.
//!
//! A column is recognised only by a heading that says what it holds. Where no heading does, the
//! error names the flag that selects the column. Texts here must be escaped before display.

use super::naming::{KnownIds, System, name_key, regex};
use super::sheet::{Row, Sheet};
use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use itertools::Itertools;
use std::path::Path;

// Headings are compared by their `name_key`. These are Moodle's in English and German, and GitHub
// Classroom's.
const GRADE_HEADINGS: &[&str] = &["grade", "bewertung", "pointsawarded"];
const MAXIMUM_HEADINGS: &[&str] = &["maximumgrade", "bestwertung", "pointsavailable"];
const TEAM_HEADINGS: &[&str] = &["group", "gruppe"];
/// The headings of columns that say whose row it is.
#[rustfmt::skip]
const IDENTITY_HEADINGS: &[&str] = &[
    "name", "fullname", "firstname", "lastname", "student", "studentname", "username", "login",
    "email", "emailaddress", "id", "no", "idnumber", "studentid", "studentnumber", "sisuserid",
    "sisloginid", "githubusername", "rosteridentifier", "studentrepositoryname",
    "vollständigername", "姓名", "全名", "学号",
];

/// A gradebook as it was read, before any student is looked up in it.
#[derive(Debug)]
pub struct Columns {
    pub(super) sheet: Sheet,
    /// The course system that made the sheet, or `Plain` for a sheet of the teacher's own.
    pub(super) system: System,
    /// The column of that system's IDs.
    pub(super) ids: Option<usize>,
}

impl Columns {
    pub fn read(path: &Path) -> Result<Columns> {
        let mut columns = Columns { sheet: Sheet::read(path)?, system: System::Plain, ids: None };
        let has = |headings| columns.called(headings).is_some();
        let mut headings = columns.sheet.header.cells.iter();
        let (system, ids) = if let Some(ids) = columns.moodles_ids() {
            (System::Moodle, Some(ids))
        } else if has(&["id"]) && has(&["section"]) && has(&["student", "lastname"]) {
            (System::Canvas, columns.called(&["id"]))
        } else if has(&["username"]) && headings.any(|heading| blackboard_column(heading).is_some())
        {
            (System::Blackboard, columns.called(&["username"]))
        } else {
            (System::Plain, None)
        };
        (columns.system, columns.ids) = (system, ids);
        Ok(columns)
    }

    /// The sheet's IDs and names. They resolve ambiguous file names, and show who else is enrolled.
    pub fn known_ids(&self) -> KnownIds {
        let ids = if self.system == System::Plain { self.called(&["username"]) } else { self.ids };
        let names = match self.moodles_names() {
            Some(column) => vec![column],
            None => self.all_called(&["student", "lastname", "firstname"]),
        };
        let entry = |row: &Row| {
            let name = names.iter().map(|&column| row.cell(column)).join(" ");
            Some((self.id_in(row.cell(ids?)).to_owned(), name))
        };
        self.sheet.rows.iter().filter_map(entry).collect()
    }

    /// The ID in a `cell` of the column of IDs. Moodle puts a word before the number.
    pub(super) fn id_in<'a>(&self, cell: &'a str) -> &'a str {
        let identifier = moodle_identifier(cell).filter(|_| self.system == System::Moodle);
        identifier.map_or(cell, |(_, number)| number)
    }

    /// The column of identifiers such as `Participant 12`, if this is Moodle's grading worksheet.
    fn moodles_ids(&self) -> Option<usize> {
        let sheet = &self.sheet;
        let column = self.called(&["identifier"]).or(self.called(&["id"])).unwrap_or(0);
        let identifiers = sheet.rows.iter().filter_map(|row| moodle_identifier(row.cell(column)));
        let has_date = sheet.header.cells.iter().any(|heading| in_brackets(heading).is_some());
        let is_known = sheet.heading(column) == "Identifier";
        (2 * identifiers.count() > sheet.rows.len() && (has_date || is_known)).then_some(column)
    }

    /// The column of the participants' names in Moodle's worksheet.
    pub(super) fn moodles_names(&self) -> Option<usize> {
        let ids = self.ids.filter(|_| self.system == System::Moodle)?;
        Some(self.called(&["fullname", "vollständigername"]).unwrap_or(ids + 1))
    }

    pub(super) fn moodles_teams(&self) -> Option<usize> {
        self.called(TEAM_HEADINGS)
    }

    /// The columns that are known to say whose row it is.
    pub(super) fn identities(&self) -> Vec<usize> {
        self.all_called(IDENTITY_HEADINGS).into_iter().chain(self.ids).sorted().dedup().collect()
    }

    /// The column that the user chose with `flag`. `choice` is its heading, with or without the
    /// suffix that the course system adds to an assignment's title, or else its number.
    pub(super) fn chosen(&self, flag: &str, choice: &str) -> Result<usize> {
        let wanted = choice.trim().to_lowercase();
        let named = self.those(|heading| {
            let title =
                canvas_title(heading).or(blackboard_column(heading).map(|(title, _)| title));
            heading.to_lowercase() == wanted
                || title.is_some_and(|title| title.to_lowercase() == wanted)
        });
        let numbered = self.sheet.columns().find(|column| (column + 1).to_string() == wanted);
        match (&named[..], numbered) {
            (&[column], _) | (&[], Some(column)) => Ok(column),
            _ => Err(self.unclear("which column is meant?", flag, named)),
        }
    }

    /// The column for the grades, if the headings allow only one.
    pub(super) fn grades(&self) -> Result<usize> {
        let mut candidates = match self.system {
            System::Canvas => self.those(|heading| canvas_title(heading).is_some()),
            System::Blackboard => self.those(|heading| blackboard_column(heading).is_some()),
            System::Moodle | System::Plain => self.all_called(GRADE_HEADINGS),
        };
        if candidates.is_empty() && self.system == System::Canvas {
            // In a sheet made for an import, the assignment's heading has no ID in brackets.
            let after_section =
                self.sheet.columns().skip(self.called(&["section"]).map_or(0, |at| at + 1));
            candidates.extend(after_section);
        } else if candidates.is_empty() && self.system == System::Moodle {
            // In any language, the heading of the date of grading ends with the heading of the
            // grades in brackets, as in `Last modified (grade)`.
            let headings = self.sheet.header.cells.iter();
            let bracketed =
                Vec::from_iter(headings.filter_map(|heading| in_brackets(heading)).map(name_key));
            candidates = self.those(|heading| bracketed.contains(&name_key(heading)));
        }
        match candidates[..] {
            [column] => Ok(column),
            _ => Err(self.unclear("which column takes the grades?", "--grade-column", candidates)),
        }
    }

    /// Fails if the course system would not import numbers from the column `grades`.
    pub(super) fn check_importable(&self, grades: usize) -> Result<()> {
        if self.system == System::Canvas {
            let total =
                regex("(?:Current|Final) (?:Score|Points|Grade)|Override (?:Score|Grade|Status)");
            if let Some(words) = total.find(self.sheet.heading(grades)) {
                bail!(
                    "Canvas does not import a column with `{}` in its heading; \
                     rename the assignment, or give another --grade-column",
                    words.as_str()
                );
            }
        } else if self.system == System::Moodle {
            // Moodle lists a scale's labels where the maximum would be, with a line end or three
            // spaces between them.
            let mut maxima = self.sheet.rows.iter().map(|row| row.cell(grades + 1));
            let has_labels = maxima.any(|cell| cell.contains('\n') || cell.contains("   "));
            ensure!(
                !has_labels && self.called(&["scale"]).is_none(),
                "the assignment is graded on a scale of labels, so a score cannot be filled in"
            );
        }
        Ok(())
    }

    /// The column that states the maximum for the column `grades`.
    pub(super) fn maxima(&self, grades: usize) -> Option<usize> {
        let (known, next) = (self.all_called(MAXIMUM_HEADINGS), grades + 1);
        let key = |column| name_key(self.sheet.heading(column));
        // In most languages, Moodle's heading for the maximum contains its heading for the grade.
        let is_moodles = self.system == System::Moodle
            && !key(grades).is_empty()
            && key(next).contains(&key(grades));
        match known[..] {
            [column] if self.called(GRADE_HEADINGS) == Some(grades) => Some(column),
            _ if known.contains(&next) || (known.is_empty() && is_moodles) => Some(next),
            _ => None,
        }
    }

    /// The highest grade of the column `grades`. It is `None` for a sheet of the teacher's own that
    /// has no sign of a maximum. The columns in `names` are not searched for such a sign.
    pub(super) fn maximum(&self, grades: usize, names: &[usize]) -> Result<Option<f64>> {
        const ADVICE: &str = "give it with --max-grade";
        let sheet = &self.sheet;
        let stated = if self.system == System::Canvas {
            let is_points = |row: &&Row| row.cells.iter().any(|cell| cell == "Points Possible");
            sheet.rows.iter().find(is_points).map_or("", |row| row.cell(grades))
        } else if self.system == System::Blackboard {
            let points = blackboard_column(sheet.heading(grades)).map_or("", |(_, points)| points);
            points.trim_end_matches(" Score")
        } else if let Some(column) = self.maxima(grades) {
            let cells = sheet.rows.iter().map(|row| row.cell(column));
            let mut maxima = cells.filter(|cell| !cell.is_empty());
            let first = maxima.next().unwrap_or_default();
            if let Some(other) = maxima.find(|&cell| cell != first) {
                bail!("the maximum grade is both `{first}` and `{other}`; {ADVICE}");
            }
            first
        } else if self.system == System::Moodle {
            ""
        } else {
            let Some(sign) = self.sign_of_a_maximum(grades, names) else { return Ok(None) };
            bail!("the maximum grade is unclear, as the sheet has `{sign:.40}`; {ADVICE}");
        };
        ensure!(!stated.is_empty(), "the maximum grade is missing; {ADVICE}");
        let maximum = positive_number(stated);
        maximum
            .map(Some)
            .with_context(|| format!("the maximum grade is unclear (`{stated}`); {ADVICE}"))
    }

    /// A cell that may state a maximum for the column `grades`, or shows that its grades have a
    /// scale already.
    fn sign_of_a_maximum(&self, grades: usize, names: &[usize]) -> Option<&str> {
        let sheet = &self.sheet;
        let has_digit = |cell: &&str| cell.contains(char::is_numeric);
        let numbers_in =
            |column| sheet.rows.iter().map(move |row| row.cell(column)).filter(has_digit);
        let numbered_work = regex(r"(?i)^(?:hw|homework|lab|assignment|exercise|project) ?\d+$");
        let own_heading = Some(sheet.heading(grades)).filter(|text| !numbered_work.is_match(text));
        let title = sheet.title.iter().flat_map(|row| &row.cells).map(String::as_str);
        let mut own = title.chain(own_heading).filter(has_digit).chain(numbers_in(grades));

        // A column of other scores has different numbers, whereas a maximum is the same for all.
        let maximum_words = regex(r"(?i)max|out of|possible|available|满分");
        let mut others = sheet.columns().filter(|column| !names.contains(column));
        let other = others.find(|&column| {
            let is_constant = numbers_in(column).all_equal_value().is_ok();
            is_constant || maximum_words.is_match(sheet.heading(column))
        });
        own.next().or(other.map(|column| sheet.heading(column)))
    }

    /// An error that asks `question`, and lists the `candidates` or else all columns.
    pub(super) fn unclear(&self, question: &str, flag: &str, mut candidates: Vec<usize>) -> Error {
        if candidates.is_empty() {
            candidates.extend(self.sheet.columns());
        }
        let numbered = |column: usize| format!("{} `{}`", column + 1, self.sheet.heading(column));
        let candidates = candidates.into_iter().map(numbered).join(", ");
        anyhow!("{question} Give its heading or number with {flag}: {candidates}")
    }

    /// The column with one of these headings, if there is exactly one.
    fn called(&self, headings: &[&str]) -> Option<usize> {
        self.all_called(headings).into_iter().exactly_one().ok()
    }

    fn all_called(&self, headings: &[&str]) -> Vec<usize> {
        self.those(|heading| headings.contains(&name_key(heading).as_str()))
    }

    fn those(&self, fits: impl Fn(&str) -> bool) -> Vec<usize> {
        self.sheet.columns().filter(|&column| fits(self.sheet.heading(column))).collect()
    }
}

/// The translated word and the number in an identifier such as `Teilnehmer/in12`.
pub(super) fn moodle_identifier(cell: &str) -> Option<(&str, &str)> {
    let word = cell.trim_end_matches(|digit: char| digit.is_ascii_digit());
    let number = &cell[word.len()..];
    (word.contains(char::is_alphabetic) && !number.is_empty()).then_some((word, number))
}

/// What stands in brackets at the end of `heading`.
fn in_brackets(heading: &str) -> Option<&str> {
    Some(heading.strip_suffix([')', '）'])?.rsplit_once(['(', '（'])?.1)
}

/// The title in a heading such as `Homework 3 (4711)`.
fn canvas_title(heading: &str) -> Option<&str> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once(" (")?;
    id.parse::<u64>().is_ok().then_some(title)
}

/// The title and the points in a heading such as `Homework 3 [Total Pts: 10 Score] |4711`.
fn blackboard_column(heading: &str) -> Option<(&str, &str)> {
    heading.rsplit_once("] |")?.0.rsplit_once(" [Total Pts: ")
}

/// Reads `20`, `7.50`, `7,50` and `1.000,00`, but not `1,000`, which may be one or a thousand.
fn positive_number(cell: &str) -> Option<f64> {
    let pattern = r"^(?:(\d+)|(\d+|\d{1,3}(?:[., \u{a0}\u{202f}']\d{3})+)[.,](\d{1,2}|\d{4,}))$";
    let parts = regex(pattern).captures(cell)?;
    let whole = parts.get(1).or(parts.get(2))?.as_str();
    let whole = String::from_iter(whole.chars().filter(char::is_ascii_digit));
    let fraction = parts.get(3).map_or("0", |digits| digits.as_str());
    let number: f64 = format!("{whole}.{fraction}").parse().ok()?;
    (number > 0.0 && number.is_finite()).then_some(number)
}
