//! The one function that turns verdicts into a score.

use super::Problem;
use crate::check::Code;
use serde::{Serialize, Serializer};

/// What a submission earned. The names of the fields are its JSON keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Score {
    /// The points of the groups that it passed.
    pub score: u32,
    /// The points of all groups.
    pub max_score: u32,
    /// In the order of the problem file.
    pub groups: Vec<GroupScore>,
}

/// What a submission earned in one group.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct GroupScore {
    pub name: String,
    /// The verdict of the group's deciding test, chosen in the same way as for a whole submission.
    #[serde(serialize_with = "abbreviation")]
    pub verdict: Code,
    /// All of the group's points, or none.
    pub score: u32,
    pub max_score: u32,
}

fn abbreviation<S: Serializer>(code: &Code, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(code)
}

impl Score {
    /// Whether the score is above zero and below full, which `partially_accepted` asks for.
    pub fn is_partial(&self) -> bool {
        0 < self.score && self.score < self.max_score
    }
}

impl Problem {
    /// The score of a submission, or `None` if the problem has no groups.
    ///
    /// `tests` gives each test's group and verdict, in order. A sample has no group and earns
    /// nothing. A test that was not run has no verdict. Its group then earns nothing, and gets the
    /// verdict `not_run` (such as CE) unless another of its tests failed.
    pub fn score(
        &self,
        tests: impl IntoIterator<Item = (Option<usize>, Option<Code>)>,
        not_run: Code,
    ) -> Option<Score> {
        let mut verdicts = vec![Vec::new(); self.groups.len()];
        for (group, verdict) in tests {
            group.inspect(|&index| verdicts[index].push(verdict));
        }
        let groups = Vec::from_iter(self.groups.iter().zip(verdicts).map(|(group, verdicts)| {
            let run = Vec::from_iter(verdicts.iter().flatten().copied());
            let failure = Code::deciding(&run).map(|index| run[index]);
            let passed = failure.is_none() && !run.is_empty() && run.len() == verdicts.len();
            GroupScore {
                name: group.name.clone(),
                verdict: if passed { Code::Accepted } else { failure.unwrap_or(not_run) },
                score: if passed { group.points } else { 0 },
                max_score: group.points,
            }
        }));
        let score = groups.iter().map(|group| group.score).sum();
        let max_score = groups.iter().map(|group| group.max_score).sum();
        (!groups.is_empty()).then_some(Score { score, max_score, groups })
    }
}
