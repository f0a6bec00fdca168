//! The made-up class of `testdata/course.txt`, and ways to pack it.

use crate::support::command::{CHECK, Ran};
use crate::support::programs::{Lab, ran};
use flate2::write::GzEncoder;
use std::io::{Cursor, Read, Write};
use zip::write::SimpleFileOptions;

/// Paths with their bytes. A path `A -> B` is a link.
pub type Files = Vec<(String, Vec<u8>)>;

pub struct Student {
    pub name: String,
    pub language: String,
    pub score: Option<u64>,
    /// What the student uploads.
    pub uploads: Files,
}

pub fn class() -> Vec<Student> {
    let mut sections = include_str!("../../../testdata/course.txt").split("\n=== ");
    let shared = sections.next().unwrap().split("\n+++ ").skip(1);
    let shared = Vec::from_iter(shared.map(|part| part.split_once('\n').unwrap()));
    let student = |section: &str| {
        let section = shared
            .iter()
            .fold(section.to_owned(), |all, (name, text)| all.replace(&format!("@{name}"), text));
        let mut parts = section.split("\n--- ");
        let facts = Vec::from_iter(parts.next().unwrap().split('|').map(str::trim));
        let files = parts.map(|part| part.split_once('\n').unwrap_or((part, "")));
        let files =
            files.map(|(path, text)| (path.to_owned(), format!("{text}\n").into())).collect();
        let pack = |files, name: &str| {
            vec![(
                name.to_owned(),
                if name.ends_with(".zip") { zip(&files) } else { tar_gz(&files) },
            )]
        };
        let uploads = facts[3].split_whitespace().fold(files, pack);
        Student {
            name: facts[0].into(),
            language: facts[1].into(),
            score: facts[2].parse().ok(),
            uploads,
        }
    };
    sections.map(student).collect()
}

/// The uploads of the student with this number.
pub fn uploads(number: usize) -> Files {
    class().swap_remove(number - 1).uploads
}

/// The whole class as an export, in which `name` gives the path of an upload. It is told the student's
/// number and name, the upload's number and its own path.
pub fn export(name: impl Fn(usize, &str, usize, &str) -> String) -> Files {
    let mut files = Files::new();
    for (number, student) in (1..).zip(class()) {
        for (path, bytes) in student.uploads {
            files.push((name(number, &student.name, files.len() + 1, &path), bytes));
        }
    }
    files
}

pub fn files<const N: usize>(files: [(&str, &[u8]); N]) -> Files {
    files.map(|(path, bytes)| (path.to_owned(), bytes.to_vec())).into()
}

/// Streamed and without entries for folders, as Moodle writes it.
pub fn zip(files: &Files) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut zip = zip::ZipWriter::new_stream(&mut bytes);
    for (path, bytes) in files {
        let options = SimpleFileOptions::default();
        match path.split_once(" -> ") {
            Some((path, target)) => zip.add_symlink(path, target, options).unwrap(),
            None => {
                zip.start_file(path, options.large_file(true)).unwrap();
                zip.write_all(bytes).unwrap();
            }
        }
    }
    zip.finish().unwrap();
    bytes
}

pub fn tar_gz(files: &Files) -> Vec<u8> {
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Default::default()));
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(0);
        match path.split_once(" -> ") {
            Some((path, target)) => {
                header.set_entry_type(tar::EntryType::Symlink);
                tar.append_link(&mut header, path, target).unwrap();
            }
            None => {
                header.set_size(bytes.len() as u64);
                tar.append_data(&mut header, path, &bytes[..]).unwrap();
            }
        }
    }
    tar.into_inner().unwrap().finish().unwrap()
}

pub fn unzip(bytes: &[u8]) -> Files {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let read = |index| {
        let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.name().unwrap().into_owned(), bytes)
    };
    let count = zip::ZipArchive::new(Cursor::new(bytes)).unwrap().len();
    (0..count).map(read).collect()
}

/// Writes `files` below `folder`.
pub fn unpack(lab: &Lab, folder: &str, files: &Files) {
    files.iter().for_each(|(path, bytes)| _ = lab.write(&format!("{folder}/{path}"), bytes));
}

pub fn grade(lab: &Lab, arguments: &str) -> Ran {
    let mut command = lab.process(CHECK);
    command.arg("grade").args(shlex::split(arguments).unwrap());
    ran(command)
}
