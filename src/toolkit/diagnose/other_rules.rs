//! `other-rules`: the program would pass with other flags.

use super::{Diagnosis, Established, Lab, found};
use crate::check::Code;
use crate::simulator::{Case, Goal};
use crate::text::counted;
use crate::toolkit::problem::{Choices, Problem};
use std::fmt;

/// A change to the command line, and what it does to the user's choices.
type Change = (&'static str, fn(&mut Choices));

const CHANGES: [Change; 6] = [
    ("with --lenient", |it| it.lenient = Some(true)),
    ("with --goal either", |it| it.goal = Some(Goal::Either)),
    ("with --goal b", |it| it.goal = Some(Goal::B)),
    ("without --exact", |it| it.exact = None),
    ("without --shortest", |it| it.shortest = None),
    ("without --allow-zero", |it| it.allow_zero = None),
];

#[derive(Debug)]
struct OtherRules {
    changes: Vec<&'static str>,
    tests: usize,
    /// Whether it passes only once C must end in jug B.
    ignores_jug_a: bool,
}

pub(super) fn experiment(lab: &Lab) -> Option<Diagnosis> {
    let is_zero = lab.case().is_some_and(|it| it.c == 0);
    (lab.code() <= Code::WrongAnswer || is_zero).then_some(())?;
    let changed = |changes: &[Change]| {
        lab.changed_problem(|choices| changes.iter().for_each(|(_, change)| change(choices))).ok()
    };
    let matters = |change: &Change| {
        let is_other =
            |it: Problem| (it.rules, it.domain) != (lab.problem.rules, lab.problem.domain);
        // `--goal b` only makes the rules stricter, so it cannot help. The exception is when
        // answers must be shortest or exact, because the goal decides which answer that is.
        let may_help = |it: &Problem| {
            it.rules.goal == lab.problem.rules.goal
                || it.rules.goal != Goal::B
                || it.rules.shortest
                || it.rules.exact
        };
        changed(&[*change]).filter(may_help).is_some_and(is_other)
    };
    let possible: Vec<_> = CHANGES.into_iter().filter(matters).collect();
    let mut subsets: Vec<u32> = (1..1 << possible.len()).collect();
    subsets.sort_by_key(|it| it.count_ones());
    for subset in subsets {
        let chosen = possible.iter().enumerate().filter(|(index, _)| subset >> index & 1 == 1);
        let changes: Vec<_> = chosen.map(|(_, change)| *change).collect();
        let Some(problem) = changed(&changes) else { continue };
        let drops_zero = lab.problem.domain.allow_zero && !problem.domain.allow_zero;
        let remains = |it: &Case| !(drops_zero && it.c == 0);
        // Under --exact these runs are compared with the reference solver, whose answer may differ
        // from the jury's. So that is tried only if a single case has failed alone.
        if (!problem.rules.exact || lab.case().is_some())
            && lab.passes_all_under(problem.rules, remains)?
        {
            let changes = changes.into_iter().map(|(words, _)| words).collect();
            let ignores_jug_a = problem.rules.goal == Goal::B && lab.problem.rules.goal != Goal::B;
            return found(OtherRules { changes, tests: lab.inquiry.tests.len(), ignores_jug_a });
        }
    }
    None
}

impl Established for OtherRules {
    fn kind(&self) -> &'static str {
        "other-rules"
    }
}

impl fmt::Display for OtherRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tests = counted(self.tests as u64, "test");
        // A student cannot give the judge a flag, and needs to know what this one stands for.
        let meaning = if self.ignores_jug_a { "it looks for C only in jug B: " } else { "" };
        write!(f, "{meaning}it passes {} ({tests} tried)", self.changes.join(" and "))
    }
}
