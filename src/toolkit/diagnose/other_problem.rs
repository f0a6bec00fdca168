//! Programs that solve a neighbouring problem: `other-rules` and `other-edition`.

use super::diagnosis::{Diagnosis, Evidence, Kind};
use crate::check::{Code, Fault, Rules};
use crate::edition::{Definition, Edition};
use crate::simulator::{Case, Goal};
use crate::text::{LayoutFault, Untidiness, counted};
use crate::toolkit::attempt::{Runner, is_rejected};
use crate::toolkit::problem::{Choices, Problem};
use itertools::Itertools;

/// A change to the command line.
struct Change {
    words: &'static str,
    /// What a student must change instead, as a judge takes no flags from students.
    advice: &'static str,
    apply: fn(&mut Choices),
}

const CHANGES: [Change; 6] = [
    Change {
        words: "with --lenient",
        advice: "the spaces, line breaks and letter case must be exactly as in the sample",
        apply: |choices| choices.lenient = Some(true),
    },
    Change {
        words: "with --goal either",
        advice: "C must end in jug B, and jug A does not count",
        apply: |choices| choices.goal = Some(Goal::Either),
    },
    Change {
        words: "with --goal b",
        advice: "C may end in jug A as well, which is sometimes shorter",
        apply: |choices| choices.goal = Some(Goal::B),
    },
    Change {
        words: "without --exact",
        advice: "each answer must be the jury's, move for move",
        apply: |choices| choices.exact = None,
    },
    Change {
        words: "without --shortest",
        advice: "each answer must have as few moves as possible",
        apply: |choices| choices.shortest = None,
    },
    Change {
        words: "without --allow-zero",
        advice: "C may be 0, which needs no moves",
        apply: |choices| choices.allow_zero = None,
    },
];

/// The program passes with other flags. The fewest changes are tried first.
pub(super) fn other_rules(runner: Runner, evidence: &Evidence) -> Option<Diagnosis> {
    if evidence.code() > Code::WrongAnswer && evidence.case().is_none_or(|case| case.c != 0) {
        return None;
    }
    let own = runner.setup.problem;
    let changed = |changes: &[&Change]| {
        let mut choices = own.choices;
        changes.iter().for_each(|change| (change.apply)(&mut choices));
        Problem::new(choices).ok()
    };
    let may_help = |change: &&Change| {
        changed(&[change]).is_some_and(|Problem { rules, domain, .. }| {
            // `--goal b` only makes the rules stricter, so it cannot help. The exception is when
            // answers must be shortest or exact, because the goal decides which answer that is.
            let is_stricter = rules.goal == Goal::B && own.rules.goal != Goal::B;
            (rules, domain) != (own.rules, own.domain)
                && (!is_stricter || rules.shortest || rules.exact)
        })
    };
    for changes in CHANGES.iter().filter(may_help).powerset().skip(1) {
        let Some(problem) = changed(&changes) else { continue };
        // Under --exact these runs are compared with the reference solver, whose answer may differ
        // from the jury's. So rules with --exact are tried only if one case has failed alone.
        if problem.rules.exact && evidence.case().is_none() {
            continue;
        }
        let drops_zero = own.domain.allow_zero && !problem.domain.allow_zero;
        let inputs = evidence.all_inputs().filter_map(|mut cases| {
            cases.retain(|case| !(drops_zero && case.c == 0));
            (!cases.is_empty()).then_some(cases)
        });
        if !passes(runner, problem.rules, inputs)? {
            continue;
        }
        let ignores_jug_a = problem.rules.goal == Goal::B && own.rules.goal != Goal::B;
        let meaning = if ignores_jug_a { "it looks for C only in jug B: " } else { "" };
        let flags = changes.iter().map(|change| change.words).join(" and ");
        let advice = changes.iter().map(|change| change.advice).join("; ");
        let message = format!("{meaning}it passes {flags} ({} tried)", test_count(evidence));
        // Tests of other groups were not tried, and may fail for the other reasons.
        let passed = if runner.set_aside.is_empty() { "every test" } else { "this input" };
        return Some(Diagnosis {
            for_student: Some(format!("it would pass {passed} but for this: {advice}")),
            ..Diagnosis::new(Kind::OtherRules, message)
        });
    }
    None
}

/// An accepted program that prints `Impossible`, say, where only the edition's default lets that pass.
/// The site's own checker is not public, and may well reject it.
pub(super) fn letter_case(mut runner: Runner, tests: &[&[Case]]) -> Option<Diagnosis> {
    if !runner.rules.lenient || runner.setup.problem.choices.lenient.is_some() {
        return None;
    }
    runner.rules.lenient = false;
    let lacks_an_answer = |case: &Case| case.solvable(runner.rules.goal).is_err();
    let unsolvable = tests.iter().find(|test| test.iter().any(lacks_an_answer));
    tests.first().into_iter().chain(unsolvable).find_map(|test| {
        let attempt = runner.run(test).ok()?;
        let Fault::Layout(LayoutFault { untidiness: Untidiness::LetterCase, text }) =
            &attempt.rejection()?.fault
        else {
            return None;
        };
        let message = format!(
            "{text} has the wrong letter case, which the site may reject; --strict rejects it here"
        );
        Some(Diagnosis::new(Kind::OtherRules, message))
    })
}

/// The program passes under the rules of an edition that has the same formats as the chosen one.
pub(super) fn other_editions_rules(runner: Runner, evidence: &Evidence) -> Option<Diagnosis> {
    let own = runner.setup.problem;
    if evidence.code() != Code::WrongAnswer {
        return None;
    }
    for &edition in Edition::ALL {
        if edition == own.edition() || !have_the_same_formats(edition, own.edition()) {
            continue;
        }
        // The user's own rule flags would still hold after a change of edition.
        let Ok(problem) = Problem::new(Choices { edition: Some(edition), ..own.choices }) else {
            continue;
        };
        if passes(runner, problem.rules, evidence.all_inputs())? {
            let (title, tests) = (edition.definition().title, test_count(evidence));
            let message =
                format!("it solves {title}: it passes with --edition {edition} ({tests} tried)");
            return Some(Diagnosis {
                for_student: Some(format!("it solves {title}, whose rules differ from ours")),
                ..Diagnosis::new(Kind::OtherEdition, message)
            });
        }
    }
    None
}

/// The program answers in the format of another edition, whether rightly or not.
pub(super) fn other_format(mut runner: Runner, evidence: &Evidence) -> Option<Diagnosis> {
    // A program often loops for ever on the input of another edition.
    runner.limits.time = runner.limits.time.min(Runner::BRIEF_TIME / 2);
    let own = runner.rules.edition;
    if evidence.code() <= Code::PresentationError || answers_in_format(runner, own)? {
        return None;
    }
    for &edition in Edition::ALL {
        if have_the_same_formats(edition, own) || !answers_in_format(runner, edition)? {
            continue;
        }
        let rules = Rules {
            goal: Goal::Either,
            shortest: false,
            exact: false,
            lenient: true,
            ..Rules::for_edition(edition)
        };
        let title = edition.definition().title;
        let solves_it = passes(runner.brief(), rules, samples(edition))?;
        let finding = match solves_it {
            true => format!("it is written for {title}, whose sample it answers rightly"),
            false => {
                format!("its output is in the format of {title}, but it fails that sample too")
            }
        };
        return Some(Diagnosis {
            for_student: Some(format!("{finding}; this problem has another format")),
            // A bug can give an output another edition's shape, but hardly its right answers.
            written_for: solves_it.then_some(edition),
            ..Diagnosis::new(Kind::OtherEdition, format!("{finding}; try --edition {edition}"))
        });
    }
    None
}

/// Whether the program's output on the first sample of `edition` has the shape of that edition's
/// answers. The checker cannot tell, as it stops at the first fault.
fn answers_in_format(runner: Runner, edition: Edition) -> Option<bool> {
    let cases = samples(edition).next()?;
    let runner = Runner { rules: Rules::for_edition(edition), ..runner };
    let output = runner.output_on(&runner.input(&cases)).ok()?;
    let lines = output.lines().map(str::trim).filter(|line| !line.is_empty()).collect_vec();
    let Definition { answer, .. } = edition.definition();
    let is_number = |word: &str| word.parse::<i64>().is_ok();
    Some(match answer.moves {
        // Each answer is one number.
        None => lines.len() == cases.len() && lines.iter().all(|line| is_number(line)),
        // Each answer is one line, with a count and then moves that are numbers themselves.
        Some(moves) if answer.separator == ' ' => {
            let is_an_answer = |line: &&str| {
                let words = line.split_whitespace().collect_vec();
                words.len() > 3 && words[1..].iter().all(|word| moves.contains(word))
            };
            lines.len() == cases.len() && lines.iter().all(is_an_answer)
        }
        // Each move has a line of its own, and we allow for some that are misspelt.
        Some(moves) => {
            let is_a_move = |line: &&&str| moves.iter().any(|name| line.eq_ignore_ascii_case(name));
            3 * lines.iter().filter(is_a_move).count() > lines.len()
        }
    })
}

fn samples(edition: Edition) -> impl Iterator<Item = Vec<Case>> + Send {
    let cases = |sample: &&[[u32; 3]]| sample.iter().map(|&[a, b, c]| Case { a, b, c }).collect();
    edition.definition().samples.iter().map(cases)
}

fn have_the_same_formats(one: Edition, other: Edition) -> bool {
    let (one, other) = (one.definition(), other.definition());
    one.input == other.input && one.answer == other.answer
}

fn passes(
    runner: Runner,
    rules: Rules,
    inputs: impl Iterator<Item = Vec<Case>> + Send,
) -> Option<bool> {
    Some(Runner { rules, ..runner }.first_failing(inputs, &is_rejected).ok()?.is_none())
}

fn test_count(evidence: &Evidence) -> String {
    counted(evidence.tests.len() as u64, "test")
}
