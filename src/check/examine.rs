//! From cases and streams to a verdict. This is where the checker's verdict is decided.
//!
//! FAIL outranks WA, and WA outranks PE. So the input and the jury's answers are read to their ends
//! whatever the contestant printed, and a layout fault counts only once every answer is right.

use super::player::Player;
use super::rejection::{Fault, Rejection};
use super::trail::{Claim, Context, RecentAnswers, Trail};
use super::verdict::{Failure, Role, Summary, Verdict};
use super::{Rules, likely_cause};
use crate::simulator::{Case, Goal, Move, State};
use crate::solve::shortest;
use crate::text::{CaseFileError, OutputStart};
use std::io::{self, Read};

/// How many cases after a rejected one are kept, to find the cause.
const MOST_LATER_CASES: usize = 100;

/// The jury's answers, which are the checker's ANSWER argument.
pub enum AnswerFile<'a> {
    /// There are none; under [`Rules::exact`] the reference solver stands in.
    None,
    /// The jury's file. A wrong answer in it makes the verdict FAIL.
    Given(&'a mut dyn Read),
    /// Like `Given`, but an empty file is treated as `None`.
    UnlessEmpty(&'a mut dyn Read),
}

/// A verdict, and the moves to show with it.
#[derive(Clone, Debug)]
pub struct Examination {
    pub verdict: Verdict,
    /// The answer to the rejected case, or to the first case if all are accepted. FAIL has none.
    pub trail: Option<Trail>,
}

impl From<Failure> for Examination {
    fn from(failure: Failure) -> Examination {
        Examination { verdict: Verdict::Fail(failure), trail: None }
    }
}

/// Judges `output`, which is read little further than its first wrong answer. A case may be
/// unsolvable only if the edition has an answer for that.
pub fn examine(
    cases: impl Iterator<Item = Result<Case, CaseFileError>>,
    output: impl Read,
    answers: AnswerFile<'_>,
    rules: Rules,
) -> Examination {
    examine_watching(cases, output, answers, rules, &mut |_| {})
}

/// Like [`examine`], but calls `watch` with each right answer before the first wrong one.
pub fn examine_watching(
    mut cases: impl Iterator<Item = Result<Case, CaseFileError>>,
    mut output: impl Read,
    answers: AnswerFile<'_>,
    rules: Rules,
    watch: &mut dyn FnMut(&Trail),
) -> Examination {
    decide(&mut cases, &mut output, answers, rules, watch).unwrap_or_else(Examination::from)
}

fn decide(
    cases: &mut dyn Iterator<Item = Result<Case, CaseFileError>>,
    output: &mut dyn Read,
    answers: AnswerFile,
    rules: Rules,
    watch: &mut dyn FnMut(&Trail),
) -> Result<Examination, Failure> {
    let mut next_case = || cases.next().transpose().map_err(|why| Failure::of(Role::Input, why));
    let mut case = next_case()?.ok_or_else(|| Failure::of(Role::Input, "no cases"))?;
    let mut jury = Jury::new(answers, case, rules)?;
    let mut output = OutputStart::new(output);
    let mut contestant = Contestant::new(&mut output, case, rules);
    loop {
        let next = next_case()?;
        jury.start(case);
        contestant.answer(case, &mut jury)?;
        if contestant.wrong.is_none() {
            watch(&contestant.player.trail);
        }
        jury.finish(next.is_none())?;
        match next {
            Some(next) => case = next,
            None => break,
        }
    }
    let cases = contestant.cases;
    let mut examination = contestant.conclude()?;
    if let Verdict::WrongAnswer(rejection) = &mut examination.verdict {
        likely_cause::blame_other_edition(rejection, || output.other_edition(cases, rules.edition));
    }
    Ok(examination)
}

fn unreadable(role: Role) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::of(role, error)
}

/// The jury's answers, if there are any. A fault in them is FAIL.
struct Jury<'a>(Option<Player<&'a mut dyn Read>>);

impl<'a> Jury<'a> {
    fn new(answers: AnswerFile<'a>, first_case: Case, rules: Rules) -> Result<Jury<'a>, Failure> {
        let (source, is_required) = match answers {
            AnswerFile::None => return Ok(Jury(None)),
            AnswerFile::Given(source) => (source, true),
            AnswerFile::UnlessEmpty(source) => (source, false),
        };
        let mut player = Player::new(source, first_case, rules);
        let is_empty = player.is_at_end().map_err(unreadable(Role::Answer))?;
        if is_empty && is_required {
            let reason = "empty; the files may be swapped (INPUT OUTPUT ANSWER)";
            return Err(Failure::of(Role::Answer, reason));
        }
        Ok(Jury((!is_empty).then_some(player)))
    }

    fn start(&mut self, case: Case) {
        self.0.iter_mut().for_each(|player| player.start(case));
    }

    fn finish(&mut self, is_last_case: bool) -> Result<(), Failure> {
        let Some(player) = &mut self.0 else { return Ok(()) };
        let mut rejection = player.finish().map_err(unreadable(Role::Answer))?;
        if rejection.is_none() && is_last_case {
            rejection = player.expect_end().map_err(unreadable(Role::Answer))?;
        }
        rejection.map_or(Ok(()), |rejection| Err(Failure::of(Role::Answer, rejection)))
    }
}

struct Contestant<'a> {
    player: Player<&'a mut dyn Read>,
    rules: Rules,
    /// How many cases the input has had so far.
    cases: u64,
    summary: Summary,
    /// The first wrong answer. Nothing is played after it.
    wrong: Option<Rejection>,
    recent: RecentAnswers,
    /// The first few cases after the one that was answered wrongly.
    later_cases: Vec<Case>,
    first_answer: Option<Trail>,
    /// The answer in which the layout first went wrong.
    untidy_answer: Option<Trail>,
}

impl<'a> Contestant<'a> {
    fn new(output: &'a mut dyn Read, first_case: Case, rules: Rules) -> Contestant<'a> {
        Contestant {
            player: Player::new(output, first_case, rules),
            rules,
            cases: 0,
            summary: Summary { cases: 0, moves: 0, all_in_b: true },
            wrong: None,
            recent: RecentAnswers::default(),
            later_cases: Vec::new(),
            first_answer: None,
            untidy_answer: None,
        }
    }

    fn answer(&mut self, case: Case, jury: &mut Jury) -> Result<(), Failure> {
        self.cases += 1;
        if self.wrong.is_some() {
            if self.later_cases.len() < MOST_LATER_CASES {
                self.later_cases.push(case);
            }
            return Ok(());
        }
        if self.cases > 1 {
            self.recent.remember(&mut self.player.trail);
        }
        self.player.start(case);
        let difference = if self.rules.exact { self.first_difference(jury)? } else { None };
        let invalid = self.player.finish().map_err(unreadable(Role::Output))?;
        // A broken rule is reported before a difference from the jury's answer, because the message
        // for a difference says that the answer is valid.
        self.wrong = invalid.or(difference);
        if self.wrong.is_none() {
            self.count_right_answer();
        }
        Ok(())
    }

    fn count_right_answer(&mut self) {
        let trail = &self.player.trail;
        let (moves, is_in_b) = match trail.claim {
            Some((_, Claim::Impossible)) => (0, true),
            Some((_, Claim::Moves(count))) if count != trail.moves => {
                (count, shortest(trail.case, Goal::B).is_ok_and(|best| best.moves == count))
            }
            _ => (trail.moves, trail.state.b == trail.case.c),
        };
        self.summary.cases += 1;
        self.summary.moves += moves;
        self.summary.all_in_b &= is_in_b;
        self.first_answer.get_or_insert_with(|| trail.clone());
        if self.player.is_untidy() {
            self.untidy_answer.get_or_insert_with(|| trail.clone());
        }
    }

    /// Plays the contestant's answer and the jury's side by side, for as long as they agree.
    fn first_difference(&mut self, jury: &mut Jury) -> Result<Option<Rejection>, Failure> {
        let case = self.player.trail.case;
        let format = &self.rules.edition.definition().answer;
        let Some(reference) =
            shortest(case, self.rules.goal).ok().filter(|_| format.moves.is_some())
        else {
            return Ok(None);
        };
        let mut reference = reference.pouring.iter(case);
        loop {
            let expected = match &mut jury.0 {
                Some(player) => player.step().map_err(unreadable(Role::Answer))?,
                None => reference.next(),
            };
            let found = self.player.step().map_err(unreadable(Role::Output))?;
            if found != expected {
                let spell = |step: Option<Move>| match step {
                    Some(step) => format.spelling(step),
                    None => format.terminator().unwrap_or("(end of the answer)"),
                };
                let fault = Fault::Differs { found: spell(found), expected: spell(expected) };
                return Ok(Some(self.player.rejection((self.player.line(), fault))));
            } else if found.is_none() {
                return Ok(None);
            }
        }
    }

    fn conclude(mut self) -> Result<Examination, Failure> {
        if self.wrong.is_none() {
            self.wrong = self.player.expect_end().map_err(unreadable(Role::Output))?;
        }
        let layout_fault = self.player.layout_fault().filter(|_| !self.rules.lenient);
        let last_answer = self.player.trail;
        let (verdict, trail) = if let Some(mut rejection) = self.wrong {
            let context = Context {
                earlier_answers: self.recent.answers.make_contiguous(),
                answer: &last_answer,
                later_cases: &self.later_cases,
                input_goes_on: self.cases > rejection.number + self.later_cases.len() as u64,
            };
            rejection.cause = likely_cause::find(&rejection.fault, &context);
            (Verdict::WrongAnswer(rejection), Some(last_answer))
        } else if let Some((line, fault)) = layout_fault {
            let trail = self.untidy_answer.unwrap_or(last_answer);
            let last_step = trail.steps().take_while(|step| step.line <= line).last();
            let state = last_step.map_or(State::EMPTY, |step| step.after);
            let rejection =
                Rejection { state, ..Rejection::of(&trail, line, Fault::Layout(fault)) };
            (Verdict::PresentationError(rejection), Some(trail))
        } else {
            (Verdict::Accepted(self.summary), self.first_answer)
        };
        Ok(Examination { verdict, trail })
    }
}
