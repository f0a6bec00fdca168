//! Problems ready to import into a judge, and the handout for students.
//!
//! An export has three steps. First the problem becomes `Contents`: the tests, the statement and
//! the solutions. Then the file under `sites/` for the chosen [`Site`] arranges those contents as a
//! [`Package`]. Last, the package is written as a folder or a zip.

mod contents;
mod data;
mod earlier;
pub mod portable;
mod self_tests;
mod site;
mod sites;
mod solutions;
mod statement;
mod write;

pub use earlier::earlier_export;
pub use site::Site;
pub use sites::build;
pub use sites::setters_files::solutions_of;
pub use statement::{Dialect, Markup, render};
pub use write::Package;
