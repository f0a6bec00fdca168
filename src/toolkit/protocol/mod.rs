//! How each judge calls a checker and reads its verdict. docs/judges.md has the table.
//!
//! `call.rs` gives each argument its role and opens the files. `feedback.rs` words the verdict as
//! judges expect it, and leaves it in their files.

mod call;
mod feedback;

pub use call::Call;
pub use feedback::first_line;

use crate::check::Code;

/// A judge's way of calling a checker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Protocol {
    /// INPUT OUTPUT [ANSWER [REPORT [-appes]]]; exits with 0 AC, 1 WA, 2 PE, 3 FAIL
    #[default]
    Testlib,
    /// INPUT ANSWER FEEDBACK_DIR < OUTPUT; exits with 42 AC, 43 WA or PE, 3 FAIL
    Kattis,
    /// INPUT ANSWER OUTPUT; exits with 0 AC, 1 WA, 2 PE, 3 FAIL
    Hustoj,
    /// INPUT OUTPUT; exits with 0 AC, 1 WA or PE, 255 FAIL
    Qduoj,
}

impl Protocol {
    /// The exit status that this judge reads as `code`. A judge without that verdict gets the
    /// nearest one that is not AC.
    pub fn exit_status(self, code: Code) -> u8 {
        let [accepted, wrong, presentation, fail] = match self {
            Protocol::Testlib | Protocol::Hustoj => [0, 1, 2, 3],
            Protocol::Kattis => [42, 43, 43, 3],
            Protocol::Qduoj => [0, 1, 1, 255],
        };
        match code {
            Code::Accepted => accepted,
            Code::PresentationError => presentation,
            Code::Fail => fail,
            _ => wrong,
        }
    }

    /// The arguments that the judge passes, for a message about a call with other ones.
    fn usage(self) -> &'static str {
        match self {
            Protocol::Testlib => "2 to 4 files, INPUT OUTPUT [ANSWER [REPORT]]",
            Protocol::Kattis => "3 paths, INPUT ANSWER FEEDBACK_DIR",
            Protocol::Hustoj => "3 files, INPUT ANSWER OUTPUT",
            Protocol::Qduoj => "2 files, INPUT OUTPUT",
        }
    }
}
