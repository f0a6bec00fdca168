//! `jugs-gen`, apart from `package`.

mod cases;
mod problem_file;
mod suite;
mod validate;
