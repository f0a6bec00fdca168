//! `feedback.zip`: each student's feedback, in the form in which the course system takes it back.

use super::naming::{Owner, System, fit_for_a_file, without_canvas_number};
use super::student::{Student, Upload};
use crate::toolkit::build::Language;
use crate::toolkit::files::archive::Format;
use std::collections::HashSet;
use std::io;

const PAGE: &str = "feedback.html";

/// One student's feedback in both of its forms.
#[derive(Debug)]
pub struct Letter {
    pub page: String,
    /// The page without the replay, as plain text.
    pub text: String,
}

/// The zip, and the students whose feedback the course system would not take.
pub fn feedback_zip<'a, 'b>(
    letters: impl Iterator<Item = (&'a Student, &'b Letter)>,
) -> io::Result<(Vec<u8>, Vec<&'a Student>)> {
    let (mut files, mut names, mut left_out) = (Vec::new(), HashSet::new(), Vec::new());
    for (student, letter) in letters {
        let file = match student.owner.system {
            System::Moodle => moodle_feedback_folder(&student.owner)
                .map(|folder| (format!("{folder}/{PAGE}"), letter.page.clone().into_bytes())),
            System::Canvas => for_canvas(&student.uploads, letter)?,
            System::Blackboard | System::Plain => None,
        };
        // If someone has edited the export, two students' feedback files can get the same path.
        match file.filter(|(name, _)| names.insert(name.clone())) {
            Some(file) => files.push(file),
            None => left_out.push(student),
        }
    }
    Ok((Format::Zip.pack(files)?, left_out))
}

/// The folder in which Moodle looks for this owner's feedback. Older releases need the final
/// underscore, and none allows one within the name.
fn moodle_feedback_folder(owner: &Owner) -> Option<String> {
    let name = fit_for_a_file(&owner.name).replace('_', " ");
    Some(format!("{}_{}_assignsubmission_file_", name.trim_start(), owner.id.as_ref()?))
}

/// The format of a feedback file for Canvas. It must match the student's own file, whose name
/// Canvas gives to the feedback. The formats that can hold the whole page come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Wrapping {
    Archive(Format),
    Page,
    /// Plain text with this before each line, which makes it a comment in a source file.
    Text(&'static str),
}

impl Wrapping {
    fn of(name: &str) -> Option<(Wrapping, &str)> {
        if let Some((format, stem)) = Format::of_name(name) {
            return Some((Wrapping::Archive(format), &name[stem.len()..]));
        }
        let ending = &name[name.rfind('.')?..];
        let wrapping = match (Language::of(name.as_ref()), ending.to_lowercase().as_str()) {
            (Some(language), _) if language.name == "Python" => Wrapping::Text("# "),
            (Some(_), _) | (_, ".h" | ".hpp") => Wrapping::Text("// "),
            (_, ".html" | ".htm") => Wrapping::Page,
            (_, ".txt" | ".md") => Wrapping::Text(""),
            _ => return None,
        };
        Some((wrapping, ending))
    }
}

fn for_canvas(uploads: &[Upload], letter: &Letter) -> io::Result<Option<(String, Vec<u8>)>> {
    let answerable = uploads.iter().filter_map(|upload| {
        let name = without_canvas_number(&upload.name);
        Wrapping::of(&name).map(|(wrapping, ending)| (wrapping, ending.to_owned(), &upload.prefix))
    });
    let Some((wrapping, ending, prefix)) = answerable.min() else { return Ok(None) };
    let page = letter.page.as_bytes();
    let bytes = match wrapping {
        Wrapping::Archive(format) => format.pack([(PAGE, page)])?,
        Wrapping::Page => page.to_vec(),
        Wrapping::Text(start) => {
            String::from_iter(letter.text.lines().map(|line| format!("{start}{line}\n")))
                .into_bytes()
        }
    };
    // Canvas needs only the numbers in the prefix. The student's own name for the file is replaced,
    // because Canvas would ignore a name such as `linked.zip`.
    let prefix = prefix.replace(|letter: char| !letter.is_alphanumeric() && letter != '_', "");
    Ok(Some((format!("{prefix}feedback{ending}"), bytes)))
}
