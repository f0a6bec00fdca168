//! Whatever the names in an export are, each student gets a page of their own within the results,
//! no file leaves its folder, and the feedback can be packed.

#![no_main]

mod file;

use jugs::toolkit::grade::{Export, Letter, feedback_zip, source_files};
use std::collections::HashSet;
use std::io::Cursor;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

/// A zip with an empty file for each line of `names`.
fn zip_of(names: &str) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    // The library refuses a name that comes twice.
    names.lines().for_each(|name| drop(zip.start_file(name, options)));
    zip.finish().unwrap().into_inner()
}

fn stays_inside(path: &str) -> bool {
    !path.starts_with('/') && path.split(['/', '\\']).all(|part| part != "..")
}

libfuzzer_sys::fuzz_target!(|names: &str| {
    let students =
        match Export::read(&[file::saved("export.zip", &zip_of(names))], Default::default()) {
            Ok(export) => export.students,
            Err(error) => return file::assert_fit_to_show(error),
        };
    let mut pages = HashSet::new();
    for student in &students {
        let page = student.page.strip_prefix("feedback/").unwrap();
        assert!(!page.contains(['/', '\\', ':']) && pages.insert(page.to_lowercase()), "{page}");
        let work = &student.work;
        assert!(work.project.is_some() || !work.remarks().is_empty());
        for (path, _) in source_files(student) {
            assert!(stays_inside(&path) && pages.insert(path.to_lowercase()), "{path}");
        }
        assert!(work.project.is_none() || work.files.iter().all(|path| stays_inside(path)));
    }
    let letter = Letter { page: "page".into(), text: "text".into() };
    let (zip, _) = feedback_zip(students.iter().zip(std::iter::repeat(&letter))).unwrap();
    let zip = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    assert!(zip.file_names().all(|name| stays_inside(&name.unwrap())));
});
