//! `jugs-gen package`. The checks by the judges' own tools are in tests/judges.

mod c_checker;
mod c_validator;
mod files;
mod flags;
mod problems;
mod secrets;
mod statement;
mod support;
