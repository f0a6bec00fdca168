//! The facts of a finished run, and whether the machine is to blame for them.

use super::crash::{Crash, CrashKind};
use crate::toolkit::process::job::Symptom;
use crate::toolkit::process::shortage::Shortage;
use crate::toolkit::process::{Ending, ExceededLimit};
use std::time::Duration;

/// The facts of a finished run.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// The limit that it broke.
    pub excess: Option<ExceededLimit>,
    /// User and system time, its children's included.
    pub cpu: Duration,
    /// Peak resident memory in bytes.
    pub memory: u64,
    /// Bytes of standard output.
    pub output_bytes: u64,
    /// The end of its standard error, with the user's own file names. Escape it before showing it.
    pub stderr: String,
    /// What its runtime reported about the death of the program or of one of its threads.
    pub crash: Option<Crash>,
    /// All that the sanitizers reported, in order.
    pub sanitizer_reports: Vec<Crash>,
}

impl Outcome {
    /// Whether its runtime reported that it could get no more memory.
    pub fn ran_out_of_memory(&self) -> bool {
        self.crash.as_ref().is_some_and(|crash| crash.kind == CrashKind::OutOfMemory)
    }

    /// Whether the process failed, or one of its threads crashed.
    pub(super) fn went_wrong(&self) -> bool {
        !self.ending.is_success() || self.crash.is_some()
    }

    /// Whether a process that `shortage` hit would end like this.
    ///
    /// `touches_its_stack` says that the program cannot skip over pages of its stack, so that at a
    /// stack overflow the whole stack is in resident memory.
    pub(super) fn is_explained_by(&self, shortage: &Shortage, touches_its_stack: bool) -> bool {
        let Outcome { ending, excess, crash, .. } = self;
        let kind = crash.as_ref().map(|crash| &crash.kind);
        // A runtime may ignore SIGXFSZ and report nothing. The only sign is then an output whose
        // size is exactly the limit.
        if let Shortage::FileSize(bytes) = *shortage
            && excess.is_none_or(|limit| limit >= ExceededLimit::Disk)
            && (ending.shows(Symptom::FileTooLarge) || self.output_bytes == bytes)
        {
            return true;
        }
        if excess.is_some() || !self.went_wrong() {
            return false;
        }
        let has_symptom = match *shortage {
            Shortage::Stack(bytes) => {
                let is_full = self.memory >= bytes || !touches_its_stack;
                (ending.shows(Symptom::InvalidMemory) && is_full)
                    || kind == Some(&CrashKind::StackOverflow)
            }
            // The kernel enforces this limit by counting clock ticks. On a busy machine that count
            // runs well ahead of the exact time that we measure.
            Shortage::CpuSeconds(seconds) => {
                ending.shows(Symptom::Killed) && self.cpu >= Duration::from_secs(seconds) / 4
            }
            // An allocation that is refused can end in any way but an ordinary exception.
            Shortage::AddressSpace(_) | Shortage::DataSegment(_) => {
                matches!(kind, None | Some(CrashKind::OutOfMemory))
            }
            Shortage::Memory(_) => self.ran_out_of_memory(),
            Shortage::MemoryExhausted => ending.shows(Symptom::Killed),
            _ => false,
        };
        has_symptom || shortage.is_named_in(&self.stderr)
    }
}
