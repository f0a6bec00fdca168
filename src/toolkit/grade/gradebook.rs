//! The teacher's gradebook, with each student's grade filled in.
//!
//! A wrong grade is worse than none, so a cell is written only when its row, its column and its
//! maximum are certain. A doubt about the sheet is an error, and a doubt about one student is a
//! warning that leaves the cell alone.

use super::columns::Columns;
use super::naming::{System, regex};
use super::rows::Rows;
use super::student::Student;
use crate::text::printable;
use anyhow::{Result, anyhow, bail};
use regex_lite::{NoExpand, Regex};
use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

/// Canvas's mark for a student who is excused from the assignment.
const EXCUSED: &str = "EX";
/// This ends each comment of ours, so that a later run can tell it from the teacher's own words.
const SIGNATURE: &str = "(graded by Jugs)";

/// What the user says about a gradebook.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "Gradebook")]
pub struct GradebookChoices {
    /// The heading or number of the column for the grades
    #[arg(long, value_name = "COLUMN", requires = "gradebook", hide_short_help = true)]
    pub grade_column: Option<String>,

    /// The heading or number of the column with the names of the students or teams
    #[arg(long, value_name = "COLUMN", requires = "gradebook", hide_short_help = true)]
    pub name_column: Option<String>,

    /// Scale the grades to this maximum [default: the gradebook's]
    #[arg(long, value_name = "N", requires = "gradebook", value_parser = parse_maximum)]
    #[arg(hide_short_help = true)]
    pub max_grade: Option<f64>,

    /// Also write a line of feedback into this column, such as "Feedback comments"; your own
    /// comments stay
    #[arg(long, value_name = "COLUMN", requires = "gradebook", hide_short_help = true)]
    pub comment_column: Option<String>,
}

fn parse_maximum(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0);
    number.ok_or("expected a number above 0, such as 20 or 7.5")
}

/// What goes into a student's row.
#[derive(Debug)]
pub struct Mark {
    /// The share of the full score, from 0 to 1.
    pub share: f64,
    /// The full score, which is used as the maximum grade if the gradebook has none.
    pub out_of: f64,
    /// One line that the student may see. It must begin with `Score: N of M.`, by which a later run
    /// finds it.
    pub comment: String,
}

/// A gradebook that is known to fit the class.
#[derive(Debug)]
pub struct Gradebook {
    columns: Columns,
    grade_column: usize,
    /// The column whose empty cells get a comment.
    comment_column: Option<usize>,
    /// Whether the sheet is for one assignment, so that our comments in any column concern it.
    has_one_grade: bool,
    maximum: Option<f64>,
    /// For each student, the name and the rows.
    rows: Vec<(String, Vec<usize>)>,
    /// A line for each student who gets no row. The texts must be escaped before they are shown.
    pub warnings: Vec<String>,
}

impl Gradebook {
    /// Finds the columns, the maximum and the rows of `students`.
    pub fn new(
        columns: Columns,
        choices: &GradebookChoices,
        students: &[Student],
    ) -> Result<Gradebook> {
        // The messages quote the sheet's cells, so they are escaped.
        Gradebook::of(columns, choices, students)
            .map_err(|error| anyhow!(printable(&error.to_string())))
    }

    fn of(columns: Columns, choices: &GradebookChoices, students: &[Student]) -> Result<Gradebook> {
        let sheet = &columns.sheet;
        let chosen = |flag, choice: &Option<String>| {
            choice.as_ref().map(|choice| columns.chosen(flag, choice)).transpose()
        };
        let found = Rows::find(&columns, students, chosen("--name-column", &choices.name_column)?)?;
        let (mut rows, mut warnings) = (Vec::new(), Vec::new());
        let from_systems = students.iter().filter(|student| student.owner.system != System::Plain);
        let downloads = HashSet::<_>::from_iter(from_systems.map(|student| &student.export));
        for (student, own) in students.iter().zip(found.of_students) {
            let Student { owner, work, is_declared, .. } = student;
            let name = owner.name.clone();
            let is_added = downloads.contains(&student.export)
                && owner.system == System::Plain
                && !is_declared;
            match own.as_deref() {
                None => warnings.push(format!(
                    "it is unclear which row of the gradebook belongs to {owner}, so none is filled"
                )),
                // If this is someone's late work, that student's row would get the earlier score.
                Some([]) if is_added && work.project.is_some() => bail!(
                    "it has no row for `{name}`, which was added to the export. If that is a \
                     student's late work, give it that student's name, and put it after the export \
                     on the command line. Otherwise move it away, or add --student with that name"
                ),
                Some([]) if *is_declared => warnings.push(format!(
                    "{name} has no row in the gradebook; name the work as the gradebook names its student"
                )),
                Some([]) => warnings.push(format!("{name} has no row in the gradebook")),
                Some(_) => {}
            }
            rows.push((name, own.unwrap_or_default()));
        }
        let headings = sheet.columns().len();
        let mut filled = rows.iter().flat_map(|(_, rows)| rows).map(|&row| &sheet.rows[row]);
        if let Some(row) = filled.find(|row| row.cells.len() != headings) {
            let (line, cells) = (sheet.line_of(row), row.cells.len());
            bail!("line {line} has {cells} cells, but there are {headings} headings");
        }

        let grade_column = match chosen("--grade-column", &choices.grade_column)? {
            Some(column) => column,
            None => columns.grades()?,
        };
        let comment_column = chosen("--comment-column", &choices.comment_column)?;
        let mut in_use = found.identities.clone();
        in_use.extend(columns.maxima(grade_column));
        for column in [grade_column].into_iter().chain(comment_column) {
            if in_use.contains(&column) {
                let heading = sheet.heading(column);
                bail!("the column `{heading}` is needed for something else, and cannot be filled");
            }
            in_use.push(column);
        }
        columns.check_importable(grade_column)?;
        let maximum = match choices.max_grade {
            None => columns.maximum(grade_column, &found.identities)?,
            given => given,
        };
        let has_one_grade = columns.grades().is_ok_and(|column| column == grade_column);
        Ok(Gradebook {
            columns,
            grade_column,
            comment_column,
            has_one_grade,
            maximum,
            rows,
            warnings,
        })
    }

    /// The file's text with `marks` filled in, and more warnings. `marks` has one item per student.
    pub fn filled(&self, marks: impl Iterator<Item = Option<Mark>>) -> (String, Vec<String>) {
        let (mut changes, mut warnings, mut zeros) = (BTreeMap::new(), Vec::new(), Vec::new());
        let (sheet, is_moodles) = (&self.columns.sheet, self.columns.system == System::Moodle);
        for ((name, rows), mark) in self.rows.iter().zip(marks) {
            let Some(Mark { share, out_of, comment }) = mark else { continue };
            let maximum = self.maximum.unwrap_or(out_of);
            // Moodle skips a grade above the maximum, hence the cap. Moodle and Canvas read a
            // decimal point in every language, but Moodle may cut a number off at a comma.
            let grade = ((share * maximum * 100.0).round() / 100.0).min(maximum);
            let mut comment = format!("{comment} {SIGNATURE}");
            if is_moodles {
                comment = comment.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            }
            if is_moodles && grade == 0.0 && !rows.is_empty() {
                zeros.push(name.as_str());
            }
            for &row in rows {
                let earlier = sheet.rows[row].cell(self.grade_column);
                if earlier.eq_ignore_ascii_case(EXCUSED) {
                    warnings.push(format!("{name} is excused in the gradebook, and stays so"));
                    continue;
                } else if !earlier.is_empty() && earlier.replace(',', ".").parse() != Ok(grade) {
                    warnings.push(format!(
                        "the gradebook's earlier grade for {name}, {earlier}, is replaced"
                    ));
                }
                for (column, cell) in sheet.rows[row].cells.iter().enumerate() {
                    let is_for_comments = Some(column) == self.comment_column;
                    if is_for_comments && cell.is_empty() {
                        changes.insert((row, column), comment.clone());
                    } else if (is_for_comments || self.has_one_grade)
                        && let Some(renewed) = with_new_comment(cell, &comment)
                    {
                        if !cell.contains(SIGNATURE) {
                            warnings.push(format!(
                                "the earlier comment for {name} is replaced: {cell}"
                            ));
                        }
                        changes.insert((row, column), renewed);
                    }
                }
                changes.insert((row, self.grade_column), grade.to_string());
            }
        }
        if !zeros.is_empty() {
            warnings.push(format!(
                "some releases of Moodle do not import a grade of 0; after the upload, check {}",
                zeros.join(", ")
            ));
        }
        (sheet.with(&changes), warnings)
    }
}

/// `cell` with `comment` in place of an earlier comment of ours, if the cell has one. What the
/// teacher has written around that comment stays.
fn with_new_comment(cell: &str, comment: &str) -> Option<String> {
    // Version 0.1 wrote no signature, so its comments are known by their first words.
    static OURS: LazyLock<Regex> = LazyLock::new(|| {
        let (score, signature) = (r"Score: \d+ of \d+\. ", regex_lite::escape(SIGNATURE));
        let unsigned = "(?:Your program (?:passes|fail|does not)|(?:The smallest|A small) input)";
        regex(&format!("(?s){score}.*{signature}|^{score}{unsigned}.*"))
    });
    OURS.is_match(cell).then(|| OURS.replace(cell, NoExpand(comment)).into_owned())
}
