//! The answers before the current one. The cause of a rejection can lie several cases back.

use super::Trail;
use std::collections::VecDeque;

/// How many answers are kept, which is enough for a whole test of the default size.
const MOST_ANSWERS: usize = 100;
/// The limit on the sum of their [`Trail::footprint`]s, which comes to about 2 MB.
const MOST_FOOTPRINT: usize = 25_000;

/// The latest accepted answers, in bounded memory.
#[derive(Default)]
pub(super) struct RecentAnswers {
    /// The oldest comes first.
    pub answers: VecDeque<Trail>,
    footprint: usize,
}

impl RecentAnswers {
    /// Keeps `answer`, and leaves in its place a trail whose memory can be reused.
    pub fn remember(&mut self, answer: &mut Trail) {
        self.footprint += answer.footprint();
        let mut spare = None;
        while (self.answers.len() == MOST_ANSWERS || self.footprint > MOST_FOOTPRINT)
            && let Some(oldest) = self.answers.pop_front()
        {
            self.footprint -= oldest.footprint();
            spare = Some(oldest);
        }
        let spare = spare.unwrap_or_else(|| answer.blank_copy());
        self.answers.push_back(std::mem::replace(answer, spare));
    }
}
