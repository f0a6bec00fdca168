//! Which rows of a gradebook belong to each student.
//!
//! In the course system's own sheet, a student is found by ID. In any other sheet, and for an entry
//! without an ID, the name is looked up, but only in columns that are known to hold students' names:
//! a column of markers, partners or scores can hold the same texts.

use super::columns::{Columns, moodle_identifier};
use super::naming::{Owner, System, is_called, name_key};
use super::student::Student;
use anyhow::{Result, bail};
use itertools::Itertools;
use std::collections::{BTreeMap, HashMap};

const NAME_FLAG: &str = "--name-column";

/// Each student's rows.
pub(super) struct Rows {
    /// Each student's rows, or `None` if they are unclear. A team has a row for each member.
    pub of_students: Vec<Option<Vec<usize>>>,
    /// The columns that say whose row it is.
    pub identities: Vec<usize>,
}

impl Rows {
    /// Finds the rows of `students`. `name_column` is the user's choice.
    pub fn find(
        columns: &Columns,
        students: &[Student],
        name_column: Option<usize>,
    ) -> Result<Rows> {
        let index = Index::new(columns)?;
        let teams = name_column.or(columns.moodles_teams());
        let is_by_id =
            |owner: &Owner| owner.system == columns.system && owner.system != System::Plain;
        // A stray file, such as a list of the class, must not decide which column has the names.
        let named = students.iter().filter(|student| !is_by_id(&student.owner));
        let (with_programs, others): (Vec<_>, Vec<_>) =
            named.partition(|student| student.work.project.is_some());
        let witnesses = if with_programs.is_empty() { others } else { with_programs };
        let name_columns = match name_column {
            Some(column) => Ok(vec![column]),
            None => index.name_columns(&witnesses),
        };
        let found = students.iter().map(|Student { owner, .. }| match owner.system {
            _ if owner.is_in_doubt() => None,
            _ if !is_by_id(owner) => index.by_name(owner, name_columns.as_ref().ok()?),
            System::Moodle => index.in_moodles_worksheet(owner, teams),
            _ => index.by_id(owner),
        });
        let found = Vec::from_iter(found);

        if found.iter().flatten().all(Vec::is_empty) {
            name_columns?;
            let everyone = Vec::from_iter(students);
            let elsewhere = Vec::from_iter(index.matches_by_column(&everyone).into_keys());
            if found.iter().any(Option::is_none) {
                bail!("it is unclear for every student which row is theirs");
            } else if name_column.is_none()
                && !elsewhere.is_empty()
                && teams.is_none()
                && columns.system == System::Moodle
            {
                let question = "it has a row for none of the students. If they are teams, which column has the teams?";
                return Err(columns.unclear(question, NAME_FLAG, elsewhere));
            }
            bail!(
                "it has a row for none of the students; is it from the same course and assignment?"
            );
        }
        // A row that fits two students belongs to neither.
        let claims = found.iter().flatten().flatten().copied().counts();
        let is_own = |rows: &Vec<usize>| rows.iter().all(|row| claims[row] == 1);
        let of_students = found.into_iter().map(|rows| rows.filter(is_own)).collect();
        let mut identities = columns.identities();
        identities.extend(name_columns.unwrap_or_default());
        Ok(Rows { of_students, identities })
    }
}

/// A sheet's rows, by what their cells hold.
struct Index<'a> {
    columns: &'a Columns,
    by_id: HashMap<&'a str, Vec<usize>>,
    /// For the `name_key` of each cell, the rows and columns in which it stands.
    by_key: HashMap<String, Vec<(usize, usize)>>,
}

impl<'a> Index<'a> {
    fn new(columns: &'a Columns) -> Result<Index<'a>> {
        let mut index = Index { columns, by_id: HashMap::new(), by_key: HashMap::new() };
        for (at, row) in columns.sheet.rows.iter().enumerate() {
            let cell = columns.ids.map_or("", |ids| row.cell(ids));
            if cell.contains("E+") {
                bail!(
                    "line {}: a spreadsheet has turned the ID into `{cell}`; use the file as it was downloaded",
                    columns.sheet.line_of(row)
                );
            }
            index.by_id.entry(columns.id_in(cell)).or_default().push(at);
            for (column, cell) in row.cells.iter().enumerate() {
                index.by_key.entry(name_key(cell)).or_default().push((at, column));
            }
        }
        index.by_key.remove("");
        Ok(index)
    }

    /// The columns in which to look for the names of `students`.
    fn name_columns(&self, students: &[&Student]) -> Result<Vec<usize>> {
        let matches = self.matches_by_column(students);
        let is_number = |&(student, _): &(usize, usize)| {
            !students[student].owner.name.contains(char::is_alphabetic)
        };
        let mut known = self.columns.identities();
        known.retain(|column| matches.contains_key(column));
        let is_certain = if known.is_empty() {
            // No heading identifies the column, so only one column may match, and it must have most
            // of the names. Numbers and a single name can match anywhere by chance, so they count
            // only in the first column.
            matches.iter().all(|(&column, found)| {
                let count = found.iter().map(|(student, _)| student).dedup().count();
                let is_telling = column == 0 || (count > 1 && !found.iter().any(is_number));
                matches.len() == 1 && 2 * count > students.len() && is_telling
            })
        } else {
            // Two columns of numbers, such as `No` and `ID`, may give one number to two students.
            let numbers = known.iter().map(|column| {
                Vec::from_iter(matches[column].iter().filter(|found| is_number(found)))
            });
            numbers.filter(|found| !found.is_empty()).all_equal()
        };
        let candidates = if known.is_empty() { matches.into_keys().collect() } else { known };
        if !is_certain {
            let question = "which column has the students' names?";
            return Err(self.columns.unclear(question, NAME_FLAG, candidates));
        }
        Ok(candidates)
    }

    /// For each column that has any of the names of `students`, the (student, row) index pairs.
    fn matches_by_column(&self, students: &[&Student]) -> BTreeMap<usize, Vec<(usize, usize)>> {
        let mut matches = BTreeMap::<_, Vec<_>>::new();
        for (index, student) in students.iter().enumerate() {
            for &(row, column) in self.cells_with_name(&student.owner) {
                matches.entry(column).or_default().push((index, row));
            }
        }
        matches
    }

    fn cells_with_name(&self, owner: &Owner) -> &[(usize, usize)] {
        self.by_key.get(&name_key(&unescaped_name(owner))).map_or(&[], Vec::as_slice)
    }

    fn by_name(&self, owner: &Owner, columns: &[usize]) -> Option<Vec<usize>> {
        let cells =
            self.cells_with_name(owner).iter().filter(|(_, column)| columns.contains(column));
        at_most_one(cells.map(|&(row, _)| row).dedup())
    }

    fn by_id(&self, owner: &Owner) -> Option<Vec<usize>> {
        let id = owner.id.as_deref()?;
        // An anonymous Canvas ID is not a user ID, although it can consist of digits.
        let is_anonymous = owner.name.strip_prefix("anon_") == Some(id);
        at_most_one(self.rows_with_id(owner).filter(|_| !is_anonymous))
    }

    fn rows_with_id(&self, owner: &Owner) -> impl Iterator<Item = usize> {
        owner.id.as_deref().and_then(|id| self.by_id.get(id)).into_iter().flatten().copied()
    }

    /// The owner's rows in Moodle's worksheet. The number in a team's folder is the team's ID and
    /// may also be some participant's ID, so the name must agree as well.
    fn in_moodles_worksheet(&self, owner: &Owner, teams: Option<usize>) -> Option<Vec<usize>> {
        let (rows, name) = (&self.columns.sheet.rows, unescaped_name(owner));
        let (ids, names) = self.columns.ids.zip(self.columns.moodles_names())?;
        let own = at_most_one(self.rows_with_id(owner).filter(|&row| {
            // Under blind marking, the export has a word such as `Participant` as the name.
            let word = moodle_identifier(rows[row].cell(ids)).map_or("", |(word, _)| word);
            is_called(&name, rows[row].cell(names)) || name_key(&name) == name_key(word)
        }))?;
        let Some(teams) = teams else { return Some(own) };
        let cells = self.cells_with_name(owner).iter().filter(|&&(_, column)| column == teams);
        let mut members = Vec::from_iter(cells.map(|&(row, _)| row));
        // Teams such as `C` and `C++` differ only in punctuation.
        if !members.iter().map(|&row| rows[row].cell(teams)).all_equal() {
            members.retain(|&row| rows[row].cell(teams) == name);
            if members.is_empty() {
                return None;
            }
        }
        match (own.is_empty(), members.is_empty()) {
            (true, _) => Some(members),
            (_, true) => Some(own),
            _ => (own == members).then_some(own),
        }
    }
}

/// The zero or one `rows` as a list, or `None` if there are several.
fn at_most_one(rows: impl Iterator<Item = usize>) -> Option<Vec<usize>> {
    rows.at_most_one().ok().map(Vec::from_iter)
}

/// Moodle escapes a team's name as HTML and then deletes the ampersands, so `R&D` becomes `Ramp;D`.
fn unescaped_name(owner: &Owner) -> String {
    let escapes = [("amp;", "&"), ("lt;", "<"), ("gt;", ">"), ("quot;", "\""), ("#039;", "'")];
    let escapes = escapes.into_iter().filter(|_| owner.system == System::Moodle);
    escapes.fold(owner.name.clone(), |name, (escaped, symbol)| name.replace(escaped, symbol))
}
