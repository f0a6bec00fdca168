//! Which column of a gradebook takes the grades, and what the highest grade is.
//!
//! Moodle translates its headings, so its columns are also recognised by what they hold.

use super::gradebook::GradebookFault;
use super::sheet::Sheet;
use regex_lite::Regex;

/// The headings of Moodle in English and German, and of GitHub Classroom.
const GRADE_HEADINGS: [&str; 3] = ["Grade", "Bewertung", "points_awarded"];
const MAXIMUM_HEADINGS: [&str; 2] = ["Maximum grade", "points_available"];

impl Sheet {
    /// The first column with one of these headings.
    pub(super) fn column_called(&self, headings: &[&str]) -> Option<usize> {
        self.header.cells.iter().position(|it| headings.iter().any(|x| x.eq_ignore_ascii_case(it)))
    }

    /// Whether it has the headings that Canvas needs for an import.
    pub(super) fn is_from_canvas(&self) -> bool {
        self.column_called(&["ID"]).is_some() && self.column_called(&["Section"]).is_some()
    }

    /// The column that the user gave with `flag`: by its heading, which may lack Canvas's number
    /// for the assignment, or by its own number.
    pub(super) fn chosen_column(
        &self,
        flag: &'static str,
        choice: &str,
    ) -> Result<usize, GradebookFault> {
        let (all, wanted) = (0..self.header.cells.len(), choice.trim().to_lowercase());
        let is_it = |column: &usize| {
            let heading = self.header.cell(*column).to_lowercase();
            heading == wanted || canvas_title(&heading) == Some(&wanted)
        };
        let numbered = wanted.parse().ok().and_then(|it: usize| it.checked_sub(1));
        match (
            &Vec::from_iter(all.clone().filter(is_it))[..],
            numbered.filter(|it| all.contains(it)),
        ) {
            (&[column], _) | (&[], Some(column)) => Ok(column),
            ([], None) => Err(self.unclear(flag, all)),
            (several, _) => Err(self.unclear(flag, several.iter().copied())),
        }
    }

    /// The column for the grades, if there is only one that it can be.
    pub(super) fn grade_column(&self) -> Result<usize, GradebookFault> {
        let all = 0..self.header.cells.len();
        let those = |fits: &dyn Fn(usize, &str) -> bool| {
            Vec::from_iter(all.clone().filter(|&it| fits(it, self.header.cell(it))))
        };
        let guesses = match self.column_called(&["Section"]).filter(|_| self.is_from_canvas()) {
            Some(section) => {
                [those(&|_, it| canvas_title(it).is_some()), those(&|at, _| at > section)]
            }
            None => [
                those(&|_, it| GRADE_HEADINGS.contains(&it)),
                those(&|at, _| self.is_before_moodles_maximum(at)),
            ],
        };
        match guesses.into_iter().find(|it| !it.is_empty()) {
            Some(guess) if guess.len() == 1 => Ok(guess[0]),
            guess => {
                Err(self.unclear("--grade-column", guess.unwrap_or(all.collect()).into_iter()))
            }
        }
    }

    /// The highest grade of `column`, or `None` for a sheet of the teacher's own that states none.
    pub(super) fn maximum_of(&self, column: usize) -> Result<Option<f64>, GradebookFault> {
        let stated = if self.is_from_canvas() {
            let points = self.rows.iter().find(|it| it.cell(0) == "Points Possible");
            points.map_or("", |it| it.cell(column))
        } else if self.moodle_id_column().is_some()
            || self.column_called(&MAXIMUM_HEADINGS).is_some()
        {
            match self.common_cell(self.column_called(&MAXIMUM_HEADINGS).unwrap_or(column + 1)) {
                Ok(cell) => cell,
                Err(cells) => return Err(GradebookFault::Maxima(cells.map(str::to_owned))),
            }
        } else {
            return Ok(None);
        };
        match positive_number(stated) {
            Some(maximum) => Ok(Some(maximum)),
            // Moodle lists the labels of a scale where the maximum would be, one on each line.
            None if stated.contains('\n') => Err(GradebookFault::Scale),
            None => Err(GradebookFault::Maximum(stated.into())),
        }
    }

    /// The column of identifiers such as `Participant 12`, if this is Moodle's grading worksheet.
    pub(super) fn moodle_id_column(&self) -> Option<usize> {
        let column = self.column_called(&["Identifier", "ID"]).unwrap_or(0);
        let identifiers = self.rows.iter().filter_map(|it| moodle_identifier(it.cell(column)));
        // In any language, Moodle's heading for the date of grading ends with the word for the
        // grade in brackets.
        let has_date = self.header.cells.iter().any(|it| it.ends_with([')', '）']));
        let is_known = self.header.cell(column) == "Identifier";
        (2 * identifiers.count() > self.rows.len() && (has_date || is_known)).then_some(column)
    }

    /// Moodle's grades are numbers or nothing, and the same maximum follows them in every row.
    fn is_before_moodles_maximum(&self, column: usize) -> bool {
        let is_grade = |cell: &str| !cell.contains(char::is_alphabetic);
        self.moodle_id_column().is_some()
            && self.common_cell(column + 1).ok().and_then(positive_number).is_some()
            && self.rows.iter().all(|it| is_grade(it.cell(column)))
    }

    /// What `column` holds, if that is the same in every row that has it, or else two that differ.
    fn common_cell(&self, column: usize) -> Result<&str, [&str; 2]> {
        let mut cells = self.rows.iter().map(|it| it.cell(column)).filter(|it| !it.is_empty());
        let first = cells.next().unwrap_or_default();
        cells.find(|it| *it != first).map_or(Ok(first), |other| Err([first, other]))
    }

    fn unclear(&self, flag: &'static str, columns: impl Iterator<Item = usize>) -> GradebookFault {
        let candidates = columns.map(|it| (it + 1, self.header.cell(it).to_owned())).collect();
        GradebookFault::UnclearColumn { flag, candidates }
    }
}

/// The translated word and the number in an identifier such as `Teilnehmer/in12`.
pub(super) fn moodle_identifier(cell: &str) -> Option<(&str, &str)> {
    let (word, number) = cell.split_at(cell.trim_end_matches(|it: char| it.is_ascii_digit()).len());
    (word.contains(char::is_alphabetic) && !number.is_empty()).then_some((word, number))
}

/// The title in a heading such as `Homework 3 (4711)`.
fn canvas_title(heading: &str) -> Option<&str> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once(" (")?;
    id.parse::<u64>().is_ok().then_some(title)
}

/// Reads `20`, `7.50`, `7,50` and `1.000,00`, but not `1,000`, which may be one or a thousand.
fn positive_number(cell: &str) -> Option<f64> {
    let pattern = r"^(?:(\d+)|(\d+|\d{1,3}(?:[., \u{a0}\u{202f}']\d{3})+)[.,](\d{1,2}|\d{4,}))$";
    let parts = Regex::new(pattern).expect("the pattern is valid").captures(cell)?;
    let whole =
        parts.get(1).or(parts.get(2))?.as_str().replace(|it: char| !it.is_ascii_digit(), "");
    let fraction = parts.get(3).map_or("0", |it| it.as_str());
    format!("{whole}.{fraction}").parse().ok().filter(|&it: &f64| it > 0.0 && it.is_finite())
}
