//! What the three command lines share.

mod ending;
mod manual;
mod page;
mod problem;
mod programs;
mod running;

pub use crate::toolkit::problem::{parse_size, parse_time};
pub use ending::{exit_status, note, print, print_result};
pub use manual::ManualFlags;
pub use page::{PageFlags, file_to_write};
pub use problem::{
    AuditFlags, CaseFlags, CheckerFlags, DescribesProblem, ProblemFlags, SolverFlags, TestFlags,
    exit_status_of_tool, seed_or_fresh, warn, with_secret_seed,
};
pub use programs::ProgramFlags;
pub use running::RunningFlags;
