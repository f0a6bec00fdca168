//! Which rows of a gradebook belong to a student.

use super::columns::moodle_identifier;
use super::export::Student;
use super::gradebook::GradebookFault;
use super::naming::{Owner, System};
use super::sheet::Sheet;
use std::collections::HashMap;
use unicode_normalization::UnicodeNormalization;

/// A sheet's rows, by what their cells hold.
pub(super) struct RowIndex<'a> {
    sheet: &'a Sheet,
    /// The column of the course system's own identifiers.
    pub id_column: Option<usize>,
    by_id: HashMap<&'a str, Vec<usize>>,
    /// For the [`letters`] of each cell, the rows and columns in which they stand.
    by_letters: HashMap<String, Vec<(usize, usize)>>,
    /// The column that holds the most of the students' names. For a plain export only this column
    /// is searched, because a name that is a number could also match a cell of any other column.
    column_of_names: Option<usize>,
}

impl<'a> RowIndex<'a> {
    pub fn new(sheet: &'a Sheet, students: &[Student]) -> Result<RowIndex<'a>, GradebookFault> {
        let moodles_ids = sheet.moodle_id_column();
        let id_column = moodles_ids.or(sheet.column_called(&["ID"]));
        let (mut by_id, mut by_letters) =
            (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for (at, row) in sheet.rows.iter().enumerate() {
            let cell = id_column.map_or("", |it| row.cell(it));
            if cell.contains("E+") {
                return Err(GradebookFault::SpoiltId(sheet.line_of(row), cell.into()));
            }
            let id = moodles_ids.and(moodle_identifier(cell)).map_or(cell, |it| it.1);
            by_id.entry(id).or_default().push(at);
            for (column, cell) in row.cells.iter().enumerate() {
                by_letters.entry(letters(cell)).or_default().push((at, column));
            }
        }
        by_letters.remove("");
        let names = Vec::from_iter(
            students.iter().filter_map(|it| by_letters.get(&letters(&it.owner.name))),
        );
        let names_in = |column: &usize| {
            names.iter().filter(|cells| cells.iter().any(|it| it.1 == *column)).count()
        };
        let column_of_names = (0..sheet.header.cells.len()).rev().max_by_key(names_in);
        Ok(RowIndex { sheet, id_column, by_id, by_letters, column_of_names })
    }

    /// The rows that belong to `owner`. The list is empty if there are none, and the result is
    /// `None` if it is unclear which of several rows is meant.
    pub fn rows_of(&self, owner: &Owner) -> Option<Vec<usize>> {
        let with_id =
            owner.id.as_deref().and_then(|it| self.by_id.get(it)).into_iter().flatten().copied();
        let rows = match (owner.system, self.id_column) {
            (System::Plain, _) => self.with_name(owner, |it| Some(it) == self.column_of_names),
            (System::Canvas, _) if self.sheet.is_from_canvas() => with_id.collect(),
            (System::Moodle, Some(ids)) => {
                // A team's number may also be some participant's, so the name must agree as well.
                let names = self.sheet.column_called(&["Full name"]).unwrap_or(ids + 1);
                let own = Vec::from_iter(with_id.filter(|&row| {
                    let row = &self.sheet.rows[row];
                    // Under blind marking the export uses the word from the identifier, such as
                    // `Participant`, in place of the name.
                    let word = moodle_identifier(row.cell(ids)).map_or("", |it| it.0);
                    is_called(owner, row.cell(names)) || is_called(owner, word)
                }));
                if own.is_empty() {
                    // The column of teams lies between those of the name and of the grade.
                    let grades = self.sheet.grade_column().unwrap_or(usize::MAX);
                    return Some(self.with_name(owner, |it| names < it && it < grades));
                }
                own
            }
            _ => Vec::new(),
        };
        (rows.len() <= 1).then_some(rows)
    }

    /// The rows that have the name of `owner` in a column that `counts`.
    fn with_name(&self, owner: &Owner, counts: impl Fn(usize) -> bool) -> Vec<usize> {
        let cells = self.by_letters.get(&letters(&owner.name)).into_iter().flatten();
        let mut rows = Vec::from_iter(cells.filter(|it| counts(it.1)).map(|it| it.0));
        rows.dedup();
        rows
    }
}

/// Whether `owner` has this `name`. Older releases of Moodle put a team and a hyphen before it.
fn is_called(owner: &Owner, name: &str) -> bool {
    let mut starts = owner.name.match_indices('-').map(|it| it.0).chain([0]);
    !name.is_empty() && starts.any(|at| letters(&owner.name[at..]) == letters(name))
}

/// The letters and digits of `name` in lower case, for comparing names. A course system may have
/// deleted the punctuation, and a Mac may have stored accents apart from their letters.
fn letters(name: &str) -> String {
    name.nfc().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
