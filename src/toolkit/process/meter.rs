//! Compares the measurements of a run with its limits, in the same way on every system.

use super::job::{Symptom, Usage};
use super::{Ending, ExceededLimit, Limits};
use std::time::{Duration, Instant};

pub(crate) struct Meter {
    limits: Limits,
    /// The most time that is counted between two measurements ("looks"). A look can come late on a
    /// busy or suspended machine, and we do not know what the program did meanwhile.
    longest_step: Duration,
    last_look: Instant,
    waited: Duration,
    slept: Duration,
    cpu: Duration,
    memory: u64,
}

impl Meter {
    /// A meter for a run that starts now, and is measured once per `interval`.
    pub fn new(limits: Limits, interval: Duration) -> Meter {
        Meter {
            limits,
            longest_step: 5 * interval,
            last_look: Instant::now(),
            waited: Duration::ZERO,
            slept: Duration::ZERO,
            cpu: Duration::ZERO,
            memory: 0,
        }
    }

    /// Adds the time since the last look to the wall time, and to the sleep time unless `is_busy`.
    pub fn count_time(&mut self, is_busy: bool) {
        let step = self.last_look.elapsed().min(self.longest_step);
        self.skip_time();
        self.waited += step;
        if !is_busy {
            self.slept += step;
        }
    }

    /// Leaves out the time since the last look.
    pub fn skip_time(&mut self) {
        self.last_look = Instant::now();
    }

    /// Records one measurement. A measurement can miss a process or a peak, so the highest is kept.
    pub fn record(&mut self, cpu: Duration, memory: u64) {
        (self.cpu, self.memory) = (self.cpu.max(cpu), self.memory.max(memory));
    }

    /// A limit that the run has already exceeded, if there is one.
    pub fn excess(&self, output_bytes: u64) -> Option<ExceededLimit> {
        let excesses = [
            (self.memory > self.limits.memory, ExceededLimit::Memory),
            (output_bytes > self.limits.output, ExceededLimit::Output),
            (self.cpu > self.limits.time, ExceededLimit::Time),
            (self.slept > self.limits.sleep(), ExceededLimit::Sleep),
            (self.waited > self.limits.patience(), ExceededLimit::Patience),
        ];
        excesses.into_iter().find_map(|(broken, excess)| broken.then_some(excess))
    }

    /// The usage of a finished run. `known` is a limit that the run was already seen to exceed. The
    /// limits are checked once more here, because a short run can end before it is ever measured.
    pub fn usage(
        self,
        ending: Ending,
        known: Option<ExceededLimit>,
        output_bytes: u64,
        input_bytes: u64,
    ) -> Usage {
        let Meter { cpu, memory, limits, .. } = self;
        let overflowed = memory > limits.memory && ending.shows(Symptom::InvalidMemory);
        let measured = self.excess(output_bytes).filter(|&limit| limit != ExceededLimit::Patience);
        let excesses = [known, overflowed.then_some(ExceededLimit::Stack), measured];
        let excess = excesses.into_iter().flatten().min();
        Usage { ending, excess, cpu, memory, output_bytes, input_bytes, traced: Vec::new() }
    }
}
