//! A gradebook is refused with a plain line, or is filled in so that filling it again changes
//! nothing. Without any marks, its copy has the same text.

#![no_main]

mod file;

use jugs::toolkit::grade::{
    Columns, Export, ExportOptions, Gradebook, GradebookChoices, Mark, Student,
};
use std::sync::LazyLock;

/// A student from each kind of export.
static STUDENTS: LazyLock<Vec<Student>> = LazyLock::new(|| {
    let names = ["moodle/Student 1_1_assignsubmission_file_a.c", "canvas/s_2_9_a.c", "plain/s3.c"];
    let exports = names.map(|name| file::saved(name, b"").parent().unwrap().to_owned());
    let options = ExportOptions { sections: exports[1..].into(), ..Default::default() };
    Export::read(&exports[..1], options).unwrap().students
});

fn read(bytes: &[u8], choices: &GradebookChoices) -> Result<Gradebook, String> {
    let columns = Columns::read(&file::saved("sheet.csv", bytes));
    let gradebook = columns.and_then(|columns| Gradebook::new(columns, choices, &STUDENTS));
    gradebook.map_err(|error| error.to_string())
}

fn filled(gradebook: &Gradebook) -> String {
    let mark = || Some(Mark { share: 0.5, out_of: 100.0, comment: String::new() });
    gradebook.filled(std::iter::repeat_with(mark)).0
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let &[flags, ref sheet @ ..] = data else { return };
    let choices = GradebookChoices {
        grade_column: (flags & 7 > 0).then(|| (flags & 7).to_string()),
        max_grade: (flags & 8 > 0).then_some(20.0),
        ..Default::default()
    };
    let gradebook = match read(sheet, &choices) {
        Ok(gradebook) => gradebook,
        Err(error) => return file::assert_fit_to_show(error),
    };
    if let Ok(text) = str::from_utf8(sheet) {
        let copy = gradebook.filled(std::iter::empty()).0;
        assert_eq!(copy.trim_start_matches('\u{feff}'), text.trim_start_matches('\u{feff}'));
    }
    let once = filled(&gradebook);
    // A column that was named by its number may have held what identifies the rows.
    if let (None, Ok(again)) = (&choices.grade_column, read(once.as_bytes(), &choices)) {
        assert_eq!(filled(&again), once);
    }
});
