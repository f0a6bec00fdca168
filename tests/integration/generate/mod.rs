//! `jugs-gen`, apart from `package`.

mod bounds;
mod cases;
mod problem_file;
mod sources;
mod strength;
mod suite;
mod validate;
