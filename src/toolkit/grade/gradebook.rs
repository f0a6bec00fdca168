//! The teacher's own gradebook, with each student's row found and filled in.
//!
//! A grade in the wrong row is worse than none. So a row is filled only if exactly one student fits
//! it, and every student who is left over is named.

use super::export::Student;
use super::rows::RowIndex;
use super::sheet::Sheet;
use crate::text::{decoded, printable};
use crate::toolkit::files::{self, FileError, shown};
use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

const MOST_BYTES: u64 = 64 << 20;
/// Canvas's mark for a student who is excused from the assignment.
const EXCUSED: &str = "EX";

/// What the user says about a gradebook.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "Gradebook")]
pub struct GradebookChoices {
    /// The heading or number of the column for the grades, where that is unclear
    #[arg(long, value_name = "COLUMN", requires = "gradebook", hide_short_help = true)]
    pub grade_column: Option<String>,

    /// Scale the grades to this maximum, in place of the one in the gradebook
    #[arg(long, value_name = "N", requires = "gradebook", value_parser = parse_maximum)]
    #[arg(hide_short_help = true)]
    pub max_grade: Option<f64>,

    /// Also write a line of feedback into the empty cells of this column, such as "Feedback comments"
    #[arg(long, value_name = "COLUMN", requires = "gradebook", hide_short_help = true)]
    pub comment_column: Option<String>,
}

fn parse_maximum(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|it: &f64| it.is_finite() && *it > 0.0);
    number.ok_or("expected a number above 0, such as 20 or 7.5")
}

/// Why a gradebook cannot be filled in.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum GradebookError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: {}", shown(.0), printable(&.1.to_string()))]
    Fault(PathBuf, GradebookFault),
}

/// What is wrong with the contents of a gradebook.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum GradebookFault {
    #[error("it is larger than {} MiB", MOST_BYTES >> 20)]
    TooLarge,
    #[error("it is not UTF-8 text; use the file as it was downloaded, or save it as \"CSV UTF-8\"")]
    Encoding,
    #[error("it holds no table with commas, semicolons or tabs between its columns")]
    NoTable,
    #[error("which column is to be filled? Give its heading or number with {flag}: {}", numbered(.candidates))]
    UnclearColumn { flag: &'static str, candidates: Vec<(usize, String)> },
    #[error("the column `{0}` is needed for something else, and cannot be filled")]
    ColumnInUse(String),
    #[error("the maximum grade is missing or unclear (`{0}`); give it with --max-grade")]
    Maximum(String),
    #[error("the maximum grade is both `{}` and `{}`; give it with --max-grade", .0[0], .0[1])]
    Maxima([String; 2]),
    #[error("the assignment is graded on a scale of labels, so a score cannot be filled in")]
    Scale,
    #[error("line {line} has {cells} cells, but there are {headings} headings")]
    Uneven { line: usize, cells: usize, headings: usize },
    #[error(
        "line {0}: a spreadsheet has turned the ID into `{1}`; use the file as it was downloaded"
    )]
    SpoiltId(usize, String),
    #[error("it has a row for none of the students; is it from the same course and assignment?")]
    NoStudents,
}

fn numbered(columns: &[(usize, String)]) -> String {
    Vec::from_iter(columns.iter().map(|(number, heading)| format!("{number} `{heading}`")))
        .join(", ")
}

/// Something that the teacher must look into. `Display` is not yet safe to show.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum GradebookWarning {
    #[error("{0} has no row in the gradebook")]
    NoRow(String),
    #[error("it is unclear which row of the gradebook belongs to {0}, so none is filled")]
    UnclearRow(String),
    #[error("{0} is excused in the gradebook, and stays so")]
    Excused(String),
    #[error("the gradebook's earlier grade for {0}, {1}, is replaced")]
    Replaced(String, String),
}

/// What goes into a student's row.
#[derive(Debug)]
pub struct Mark {
    /// The share of the full score, from 0 to 1.
    pub share: f64,
    /// The full score, which counts where the gradebook has no maximum of its own.
    pub out_of: f64,
    /// One line that the student may see. It must not begin as a formula does.
    pub comment: String,
}

/// A gradebook that is known to fit the class.
#[derive(Debug)]
pub struct Gradebook {
    sheet: Sheet,
    grade_column: usize,
    comment_column: Option<usize>,
    maximum: Option<f64>,
    /// For each student, the name and the rows. A team has a row for each member.
    rows: Vec<(String, Vec<usize>)>,
    /// The students who get no row.
    pub warnings: Vec<GradebookWarning>,
}

impl Gradebook {
    /// Reads the file at `path`, and finds the columns and the rows of `students` in it.
    pub fn read(
        path: &Path,
        choices: &GradebookChoices,
        students: &[Student],
    ) -> Result<Gradebook, GradebookError> {
        let mut bytes = Vec::new();
        let read = files::open(path).and_then(|it| it.take(MOST_BYTES + 1).read_to_end(&mut bytes));
        read.map_err(FileError::at(path))?;
        Gradebook::of(&bytes, choices, students)
            .map_err(|it| GradebookError::Fault(path.into(), it))
    }

    fn of(
        bytes: &[u8],
        choices: &GradebookChoices,
        students: &[Student],
    ) -> Result<Gradebook, GradebookFault> {
        if bytes.len() as u64 > MOST_BYTES {
            return Err(GradebookFault::TooLarge);
        }
        let mut text = String::new();
        decoded(bytes).read_to_string(&mut text).map_err(|_| GradebookFault::Encoding)?;
        // Decoding drops a byte-order mark, without which Excel would misread the names.
        let mark = encoding_rs::Encoding::for_bom(bytes).map_or("", |_| "\u{feff}");
        let sheet = Sheet::parse(format!("{mark}{text}")).ok_or(GradebookFault::NoTable)?;

        let index = RowIndex::new(&sheet, students)?;
        let found = Vec::from_iter(students.iter().map(|it| index.rows_of(&it.owner)));
        let mut claims = vec![0; sheet.rows.len()];
        found.iter().flatten().flatten().for_each(|&row| claims[row] += 1);
        let (mut rows, mut warnings) = (Vec::new(), Vec::new());
        for (student, found) in students.iter().zip(found) {
            let name = student.owner.name.clone();
            let own = found.filter(|rows| rows.iter().all(|&row| claims[row] == 1));
            match own.as_deref() {
                None => warnings.push(GradebookWarning::UnclearRow(name.clone())),
                Some([]) => warnings.push(GradebookWarning::NoRow(name.clone())),
                Some(_) => {}
            }
            rows.push((name, own.unwrap_or_default()));
        }
        let filled = Vec::from_iter(rows.iter().flat_map(|it| &it.1).map(|&it| &sheet.rows[it]));
        let headings = sheet.header.cells.len();
        if filled.is_empty() {
            return Err(GradebookFault::NoStudents);
        } else if let Some(row) = filled.iter().find(|it| it.cells.len() != headings) {
            let (line, cells) = (sheet.line_of(row), row.cells.len());
            return Err(GradebookFault::Uneven { line, cells, headings });
        }

        let chosen = |flag, choice: &Option<String>| {
            choice.as_ref().map(|it| sheet.chosen_column(flag, it)).transpose()
        };
        let grade_column = chosen("--grade-column", &choices.grade_column)?;
        let grade_column = grade_column.map_or_else(|| sheet.grade_column(), Ok)?;
        let comment_column = chosen("--comment-column", &choices.comment_column)?;
        if Some(grade_column) == index.id_column || Some(grade_column) == comment_column {
            return Err(GradebookFault::ColumnInUse(sheet.header.cell(grade_column).into()));
        }
        let maximum = match (sheet.maximum_of(grade_column), choices.max_grade) {
            (Ok(_) | Err(GradebookFault::Maximum(_) | GradebookFault::Maxima(_)), Some(given)) => {
                Some(given)
            }
            (stated, _) => stated?,
        };
        Ok(Gradebook { sheet, grade_column, comment_column, maximum, rows, warnings })
    }

    /// The file with `marks` in it, which are in the order of the students.
    pub fn filled(
        &self,
        marks: impl Iterator<Item = Option<Mark>>,
    ) -> (String, Vec<GradebookWarning>) {
        let (mut changes, mut warnings) = (BTreeMap::new(), Vec::new());
        let is_from_moodle = self.sheet.moodle_id_column().is_some();
        for ((name, rows), mark) in self.rows.iter().zip(marks) {
            let Some(Mark { share, out_of, mut comment }) = mark else { continue };
            let maximum = self.maximum.unwrap_or(out_of);
            // Moodle skips a grade above the maximum. Both systems read a decimal point in every
            // language, but Moodle may cut a number off at a decimal comma.
            let grade = ((share * maximum * 100.0).round() / 100.0).min(maximum);
            if is_from_moodle {
                comment = comment.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            }
            for &row in rows {
                let cell = |column| self.sheet.rows[row].cell(column);
                let earlier = cell(self.grade_column);
                if earlier.eq_ignore_ascii_case(EXCUSED) {
                    warnings.push(GradebookWarning::Excused(name.clone()));
                    continue;
                } else if !earlier.is_empty() && earlier.replace(',', ".").parse() != Ok(grade) {
                    warnings.push(GradebookWarning::Replaced(name.clone(), earlier.into()));
                }
                changes.insert((row, self.grade_column), grade.to_string());
                let empty_cell = self.comment_column.filter(|&it| cell(it).is_empty());
                changes.extend(empty_cell.map(|column| ((row, column), comment.clone())));
            }
        }
        (self.sheet.with(&changes), warnings)
    }
}
