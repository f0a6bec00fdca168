//! A student of an export, and how their files are gathered.

use super::naming::{Label, Owner, System, without_canvas_number};
use super::tools::ToolFiles;
use super::work::{Intake, Work};
use crate::toolkit::files::archive::{Contents, Item, Kind};
use std::path::{Path, PathBuf};

/// A student, or a team that handed in together.
#[derive(Debug)]
pub struct Student {
    pub owner: Owner,
    /// Whether the export marks the work as late, which only Canvas does.
    pub is_late: bool,
    pub work: Work,
    /// The export that the work came from, as the user named it.
    pub export: PathBuf,
    pub is_from_later_export: bool,
    /// Whether the user has named the student with `--student`.
    pub(super) is_declared: bool,
    /// The stem of the student's file names in the results. It is unique in the class.
    pub file_stem: String,
    /// The path of the student's page within the results.
    pub page: String,
    /// The student's Canvas uploads, to which feedback can be attached.
    pub(super) uploads: Vec<Upload>,
    /// Where the work lies in the export.
    pub(super) location: PathBuf,
}

/// A file in a Canvas export, whose name there is `prefix` and then `name`.
#[derive(Debug)]
pub(super) struct Upload {
    pub prefix: String,
    pub name: String,
}

/// A student whose files are still being read.
#[derive(Default)]
pub(super) struct Arrival {
    intake: Intake,
    is_late: bool,
    uploads: Vec<Upload>,
    pub location: PathBuf,
}

impl Arrival {
    /// Adds `item` to the student's work. `label` was read from the part `top` of the item's path.
    pub fn add(
        &mut self,
        label: Label,
        item: Item,
        top: usize,
        tool_files: &ToolFiles,
        contents: Contents,
    ) {
        // Tools' files are recognised by name, so the number that Canvas adds is removed first.
        let usual_name = match &label.own_name {
            Some(name) if label.owner.system == System::Canvas => Some(without_canvas_number(name)),
            other => other.clone(),
        };
        let first_own_part = top + usize::from(label.own_name.is_none());
        let tools_part = tool_files
            .tools_part(usual_name.as_slice(), 0)
            .or_else(|| tool_files.tools_part(&item.path, top + 1).map(|at| at - first_own_part));
        self.is_late |= label.is_late;
        if item.path.len() == top + 1 && !matches!(item.kind, Kind::Folder) {
            let upload = label.upload_prefix.zip(label.own_name.clone());
            self.uploads.extend(upload.map(|(prefix, name)| Upload { prefix, name }));
        }
        let path = label.own_name.into_iter().chain(item.path.into_iter().skip(top + 1));
        self.intake.add(Item { path: path.collect(), ..item }, tools_part, contents);
    }

    pub fn finish(mut self, owner: Owner, export: &Path) -> Student {
        self.undo_canvas_numbers();
        Student {
            work: self.intake.finish(owner.name.clone(), PathBuf::new()),
            owner,
            is_late: self.is_late,
            export: export.to_owned(),
            is_from_later_export: false,
            is_declared: false,
            file_stem: String::new(),
            page: String::new(),
            uploads: self.uploads,
            location: self.location,
        }
    }

    /// Removes the numbers that Canvas adds to names, as in `jug-1.h`. A number stays if it seems
    /// to be the student's own: if it tells two files apart, or if a file mentions the numbered
    /// name.
    fn undo_canvas_numbers(&mut self) {
        let files = &mut self.intake.files;
        let plain_names =
            Vec::from_iter(self.uploads.iter().map(|upload| without_canvas_number(&upload.name)));
        for (Upload { name, .. }, plain_name) in self.uploads.iter().zip(&plain_names) {
            let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
            let quotations = [
                format!("{name}\""),
                format!("{name}'"),
                format!("/{stem}\""),
                format!("/{stem}'"),
            ];
            let is_quoted = |text: &Vec<u8>| {
                quotations
                    .iter()
                    .any(|quoted| memchr::memmem::find(text, quoted.as_bytes()).is_some())
            };
            if name != plain_name
                && plain_names.iter().filter(|other| *other == plain_name).count() == 1
                && !files.values().flatten().any(is_quoted)
                && let Some(bytes) = files.remove(name)
            {
                files.insert(plain_name.clone(), bytes);
            }
        }
    }
}
