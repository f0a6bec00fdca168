//! What the statement's templates may say. All of it follows from the problem, so the statement
//! cannot disagree with the data or the checker.

use super::markup::{Dialect, Markup, escape};
use crate::edition::{AnswerFormat, Constraints, InputFormat};
use crate::simulator::{Case, Goal, Move, State};
use crate::solve::shortest_of_solvable;
use crate::toolkit::package::site::{Scoring, Site};
use crate::toolkit::problem::Problem;
use crate::toolkit::process::MIB;

/// What one group, or the whole problem, asks of a program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Demands {
    pub max: u32,
    pub max_cases: usize,
    /// The largest sum of the larger capacities in a test.
    pub max_total: u64,
    pub allow_zero: bool,
    pub tie_free: bool,
    pub shortest: bool,
    pub strict: bool,
}

impl Demands {
    fn of(&Problem { rules, domain, max_cases, .. }: &Problem) -> Demands {
        Demands {
            max: domain.max,
            max_cases,
            max_total: domain
                .total_limit()
                .min(u64::from(domain.max).saturating_mul(max_cases as u64)),
            allow_zero: domain.allow_zero,
            tie_free: domain.tie_free,
            shortest: rules.shortest || rules.exact,
            // Under --exact the judge's own comparison is used, which may be stricter than ours.
            strict: !rules.lenient || rules.exact,
        }
    }

    /// Whether `max_total` is a tighter bound than `max` and `max_cases` already imply.
    pub fn bounds_total(&self) -> bool {
        self.max_total < u64::from(self.max).saturating_mul(self.max_cases as u64)
    }

    /// The looser of each demand, so that the result is true of both `self` and `other`.
    fn loosened_to(self, other: Demands) -> Demands {
        Demands {
            max: self.max.max(other.max),
            max_cases: self.max_cases.max(other.max_cases),
            max_total: self.max_total.max(other.max_total),
            allow_zero: self.allow_zero || other.allow_zero,
            tie_free: self.tie_free && other.tie_free,
            shortest: self.shortest && other.shortest,
            strict: self.strict && other.strict,
        }
    }
}

/// A row of the table of groups.
pub struct GroupRow {
    /// The group's name, as Markdown. The row for the samples has none.
    pub name: Option<String>,
    pub points: u32,
    pub demands: Demands,
}

pub struct StatementFacts {
    pub input: InputFormat,
    pub answer: AnswerFormat,
    pub constraints: Constraints,
    pub goal_b: bool,
    /// What holds in every test.
    pub common: Demands,
    pub groups: Vec<GroupRow>,
    pub scoring: Scoring,
    pub is_handout: bool,
    pub seconds: f64,
    pub memory_mib: f64,
    pub output_mib: f64,
    /// The case that is worked through, with each move and the levels after it.
    pub example: Case,
    pub steps: Vec<(&'static str, State)>,
    pub final_jug: char,
}

impl StatementFacts {
    /// `example` must be solvable.
    pub fn new(problem: &Problem, site: Site, output_bytes: u64, example: Case) -> StatementFacts {
        let definition = problem.edition().definition();
        let groups = problem.groups.iter().map(|group| GroupRow {
            name: Some(escape(&group.name, Markup::Markdown(Dialect::Common))),
            points: group.points,
            demands: Demands::of(&group.problem),
        });
        let mut groups: Vec<_> = groups.collect();
        let own = Demands::of(problem);
        let common = groups.iter().map(|group| group.demands).fold(own, Demands::loosened_to);
        // The samples are checked under the problem's own rules, which a contestant must then know.
        if (own.shortest, own.strict) != (common.shortest, common.strict) {
            groups.insert(0, GroupRow { name: None, points: 0, demands: own });
        }
        let way = shortest_of_solvable(example, problem.rules.goal).pouring;
        let steps = way.iter(example).scan(State::EMPTY, |state, step| {
            *state = state.apply(example, step);
            Some((definition.answer.spelling(step), *state))
        });
        StatementFacts {
            input: definition.input,
            answer: definition.answer,
            constraints: definition.constraints,
            goal_b: problem.rules.goal == Goal::B,
            common,
            groups,
            scoring: site.scoring(),
            is_handout: site == Site::Handout,
            seconds: problem.limits.time.as_secs_f64(),
            memory_mib: problem.limits.memory as f64 / MIB as f64,
            output_mib: output_bytes as f64 / MIB as f64,
            example,
            steps: steps.collect(),
            final_jug: if way.end.b == example.c { 'B' } else { 'A' },
        }
    }

    /// Each move's spelling and meaning. `meanings` is in the order of [`Move::ALL`].
    pub fn spellings(&self, meanings: &[&'static str; 6]) -> Vec<(&'static str, &'static str)> {
        let spell = |step: Move| (self.answer.spelling(step), meanings[step as usize]);
        let mut rows = Vec::from(Move::ALL.map(spell));
        // Moves that are numbers are listed in the order of those numbers.
        rows.sort_by_key(|(spelling, _)| self.answer.count_in(spelling.as_bytes()));
        rows
    }

    /// The constraints on a case in every test, as formulas.
    pub fn bounds(&self) -> [String; 2] {
        let (max, least_c) = (self.common.max, u8::from(!self.common.allow_zero));
        let Constraints { ordered, c_fits, .. } = self.constraints;
        let greatest_c = if c_fits { self.larger().to_owned() } else { max.to_string() };
        let capacities = if ordered { r"A \le B" } else { "A, B" };
        [format!(r"$1 \le {capacities} \le {max}$"), format!(r"${least_c} \le C \le {greatest_c}$")]
    }

    /// The formula for the larger capacity of a case.
    pub fn larger(&self) -> &'static str {
        if self.constraints.ordered { "B" } else { r"\max(A, B)" }
    }

    /// Whether only some groups want a shortest answer.
    pub fn shortest_varies(&self) -> bool {
        self.groups.iter().any(|group| group.demands.shortest != self.common.shortest)
    }

    /// Whether only some groups require strict layout.
    pub fn strict_varies(&self) -> bool {
        self.groups.iter().any(|group| group.demands.strict != self.common.strict)
    }
}
