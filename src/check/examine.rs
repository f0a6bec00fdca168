//! From cases and streams to a verdict, in the order of precedence.

use super::player::Player;
use super::{Failure, Fault, Rejection, Role, Rules, Summary, Trail, Verdict, cause};
use crate::simulator::{Case, State};
use crate::solve::shortest_of_solvable;
use crate::text::{CaseFileError, Token};
use std::io::{self, Read};

/// The jury's answers.
pub enum Answer<'a> {
    /// There are none; under [`Rules::exact`] the reference solver stands in.
    None,
    /// They must be right.
    Given(&'a mut dyn Read),
    /// They must be right, but an empty file counts as none.
    UnlessEmpty(&'a mut dyn Read),
}

/// A verdict, and the moves to show with it.
#[derive(Clone, Debug)]
pub struct Examination {
    /// What the checker decided.
    pub verdict: Verdict,
    /// The answer to the rejected case, or to the first case if all are accepted. FAIL has none.
    pub trail: Option<Trail>,
}

impl From<Failure> for Examination {
    fn from(failure: Failure) -> Examination {
        Examination { verdict: Verdict::Fail(failure), trail: None }
    }
}

type Cases<'a> = &'a mut dyn Iterator<Item = Result<Case, CaseFileError>>;

/// Judges `output`, which is read no further than its first wrong answer. Every case must be
/// solvable under the goal.
pub fn examine(
    mut cases: impl Iterator<Item = Result<Case, CaseFileError>>,
    mut output: impl Read,
    answer: Answer<'_>,
    rules: Rules,
) -> Examination {
    judge(&mut cases, &mut output, answer, rules).unwrap_or_else(Examination::from)
}

fn judge(
    cases: Cases,
    output: &mut dyn Read,
    answer: Answer,
    rules: Rules,
) -> Result<Examination, Failure> {
    let mut next_case = || cases.next().transpose().map_err(|why| Failure::of(Role::Input, why));
    let mut case = next_case()?.ok_or_else(|| Failure::of(Role::Input, "no cases"))?;
    let mut jury = Jury::new(answer, case, rules)?;
    let mut contestant = Contestant::new(output, case, rules);
    loop {
        // Even after a wrong answer, the rest of the jury's files can turn it into FAIL.
        let next = next_case()?;
        jury.start(case);
        if contestant.wrong.is_none() {
            contestant.answer(case, next, &mut jury)?;
        }
        jury.finish(next.is_none())?;
        match next {
            Some(next) => case = next,
            None => return contestant.conclude(),
        }
    }
}

fn unreadable(role: Role) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::of(role, error)
}

struct Jury<'a> {
    player: Option<Player<'a>>,
    rules: Rules,
}

impl<'a> Jury<'a> {
    fn new(answer: Answer<'a>, first_case: Case, rules: Rules) -> Result<Jury<'a>, Failure> {
        let (source, required) = match answer {
            Answer::None => return Ok(Jury { player: None, rules }),
            Answer::Given(source) => (source, true),
            Answer::UnlessEmpty(source) => (source, false),
        };
        let mut player = Player::new(source, first_case, rules.goal);
        let empty = player.reader.is_at_end().map_err(unreadable(Role::Answer))?;
        if empty && required {
            return Err(Failure::of(
                Role::Answer,
                "empty; the files may be swapped (INPUT OUTPUT ANSWER)",
            ));
        }
        Ok(Jury { player: (!empty).then_some(player), rules })
    }

    fn start(&mut self, case: Case) {
        self.player.iter_mut().for_each(|player| player.start(case));
    }

    fn finish(&mut self, last_case: bool) -> Result<(), Failure> {
        let Some(player) = &mut self.player else { return Ok(()) };
        let mut rejection = player.finish(self.rules).map_err(unreadable(Role::Answer))?;
        if rejection.is_none() && last_case {
            rejection = player.expect_end().map_err(unreadable(Role::Answer))?.map(|(_, it)| it);
        }
        rejection.map_or(Ok(()), |rejection| Err(Failure::of(Role::Answer, rejection)))
    }
}

struct Contestant<'a> {
    player: Player<'a>,
    rules: Rules,
    summary: Summary,
    wrong: Option<Rejection>,
    first_answer: Option<Trail>,
    /// The answer in which the layout first went wrong.
    untidy_answer: Option<Trail>,
}

impl<'a> Contestant<'a> {
    fn new(output: &'a mut dyn Read, first_case: Case, rules: Rules) -> Contestant<'a> {
        Contestant {
            player: Player::new(output, first_case, rules.goal),
            rules,
            summary: Summary { cases: 0, moves: 0, all_in_b: true },
            wrong: None,
            first_answer: None,
            untidy_answer: None,
        }
    }

    fn answer(&mut self, case: Case, next: Option<Case>, jury: &mut Jury) -> Result<(), Failure> {
        self.player.start(case);
        let difference = if self.rules.exact { self.first_difference(jury)? } else { None };
        let invalid = self.player.finish(self.rules).map_err(unreadable(Role::Output))?;
        let Player { trail, previous, reader, .. } = &self.player;
        if let Some(mut rejection) = invalid.or(difference) {
            rejection.cause = cause::of_answer(&rejection.fault, trail, previous, next);
            self.wrong = Some(rejection);
            return Ok(());
        }
        self.summary.cases += 1;
        self.summary.moves += trail.moves;
        self.summary.all_in_b &= trail.state.b == case.c;
        self.first_answer.get_or_insert_with(|| trail.clone());
        if reader.layout_fault().is_some() {
            self.untidy_answer.get_or_insert_with(|| trail.clone());
        }
        Ok(())
    }

    /// Plays both answers in step for as long as they agree.
    fn first_difference(&mut self, jury: &mut Jury) -> Result<Option<Rejection>, Failure> {
        let case = self.player.trail.case;
        let mut reference = shortest_of_solvable(case, self.rules.goal).pouring.iter(case);
        loop {
            let expected = match &mut jury.player {
                Some(player) => player.step().map_err(unreadable(Role::Answer))?,
                None => reference.next().map_or(Token::Success, Token::Move),
            };
            let found = self.player.step().map_err(unreadable(Role::Output))?;
            if found != expected {
                let fault =
                    Fault::Differs { found: found.spelling(), expected: expected.spelling() };
                return Ok(Some(self.player.rejection(fault)));
            } else if !matches!(found, Token::Move(_)) {
                return Ok(None);
            }
        }
    }

    fn conclude(mut self) -> Result<Examination, Failure> {
        if self.wrong.is_none()
            && let Some((token, rejection)) =
                self.player.expect_end().map_err(unreadable(Role::Output))?
        {
            let cause = cause::of_extra_output(&token, &self.player.trail);
            self.wrong = Some(Rejection { cause, ..rejection });
        }
        let Player { reader, trail: last_answer, .. } = self.player;
        let (verdict, trail) = if let Some(rejection) = self.wrong {
            (Verdict::WrongAnswer(rejection), Some(last_answer))
        } else if let Some((line, text)) = reader.layout_fault().filter(|_| !self.rules.lenient) {
            let trail = self.untidy_answer.unwrap_or(last_answer);
            let Trail { number, case, goal, .. } = trail;
            let state = trail.steps_before(line + 1, 1).first().map_or(State::EMPTY, |it| it.after);
            let fault = Fault::Layout(text.clone());
            let rejection = Rejection { number, case, line, state, goal, fault, cause: None };
            (Verdict::PresentationError(rejection), Some(trail))
        } else {
            (Verdict::Accepted(self.summary), self.first_answer)
        };
        Ok(Examination { verdict, trail })
    }
}
