//! A student's page: the score by group, and below it what went wrong.

use super::render;
use super::replay_page::ReplayPage;
use crate::toolkit::problem::Group;
use crate::toolkit::report::grade::Feedback;
use crate::toolkit::report::sentences;
use askama::Template;

/// The whole page.
pub fn feedback_page(feedback: &Feedback) -> String {
    let replay = feedback.failure.as_ref().and_then(|it| it.replay());
    let failure = feedback.failure.as_ref().map(|it| it.with_replays(replay.as_slice()));
    render(&FeedbackPage { feedback, failure })
}

#[derive(Template)]
#[template(path = "report/html/templates/feedback.html")]
struct FeedbackPage<'a> {
    feedback: &'a Feedback<'a>,
    failure: Option<ReplayPage<'a>>,
}

impl FeedbackPage<'_> {
    const STYLES: &'static str = include_str!("styles/feedback.css");

    /// What the tests of `group` ask for, in words that need no knowledge of our flags.
    fn demands(group: &Group) -> String {
        let (rules, domain) = (group.problem.rules, group.problem.domain);
        let answer = match (rules.exact, rules.shortest) {
            (true, _) => "exactly the expected answer",
            (_, true) => "a shortest answer",
            _ => "any valid answer",
        };
        let layout = if rules.lenient { "any" } else { "the exact" };
        format!(
            "cases {}; {answer}, in {layout} layout",
            sentences::up_to(rules.edition, domain.max)
        )
    }
}
