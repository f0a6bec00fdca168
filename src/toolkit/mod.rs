//! Everything that the commands need beyond the documented core. It serves the three binaries, and
//! may change in any release.

// Each module uses only those above it.
pub mod interrupt;

pub mod files;

pub mod process;

pub mod build;

pub mod problem;

pub mod protocol;

pub mod attempt;

pub mod diagnose;

pub mod stress;

pub mod judge;

pub mod fix;

pub mod grade;

pub mod report;

pub mod package;

pub mod cli;
