//! All integration tests, in one executable so that they are linked once and run side by side.

mod check;
mod fix;
mod general;
mod generate;
mod grade;
mod judge;
mod package;
mod release;
mod report;
mod solve;
mod stress;
mod support;
