//! What a student is told.
//!
//! Everything on a student's page and in the gradebook passes through here, so that no secret test
//! leaks. From the runs on the tests it takes only the verdicts. All other evidence comes from the
//! build or from the [`Counterexample`].

use super::remarks;
use crate::check::Code;
use crate::text::{counted, input_text, printable};
use crate::toolkit::diagnose::Insights;
use crate::toolkit::grade::{Grade, Letter, Mark};
use crate::toolkit::judge::Unbuilt;
use crate::toolkit::problem::{Problem, Score};
use crate::toolkit::report::html::{self, VerdictPage};
use crate::toolkit::report::sentences;
use crate::toolkit::stress::Counterexample;

/// One student's feedback. Every text in it is safe to show.
#[derive(Debug)]
pub struct Feedback<'a> {
    /// The student's name.
    pub name: String,
    /// What the program was held to.
    pub problem: &'a Problem,
    /// `None` if the work could not be graded.
    pub score: Option<&'a Score>,
    /// One sentence on the result as a whole.
    pub summary: String,
    /// What went wrong, if something did.
    pub failure: Option<VerdictPage<'a>>,
    /// Which file was run, or what was found instead.
    pub remarks: Vec<String>,
}

impl<'a> Feedback<'a> {
    /// The feedback on `grade`, which was earned under `problem`.
    pub fn new(grade: &'a Grade, problem: &'a Problem) -> Feedback<'a> {
        let (mut remarks, mut failure) = (remarks(grade), None);
        let summary = match (grade.judged, grade.example) {
            (None, _) => format!("Nothing could be run: {}.", remarks.remove(0)),
            (Some(judged), _) if judged.code() == Code::Fail => {
                "Your program could not be judged, through no fault of its own.".to_owned()
            }
            // A compiler's message is safe to show, as a program that was not built saw no test.
            (Some(judged), _) if let Some(unbuilt) = &judged.unbuilt => {
                failure = Some(of_build(unbuilt, &judged.insights));
                "Your program does not compile.".to_owned()
            }
            (_, Some(example)) => {
                failure = of_example(example, problem);
                summary_of(example, problem)
            }
            (_, None) => "Your program passes every test.".to_owned(),
        };
        let entry = grade.student.work.project.as_ref().filter(|it| it.rivals().next().is_none());
        remarks.extend(entry.map(|it| format!("the program starts in {}", printable(it.entry()))));
        let name = printable(&grade.student.owner.name);
        Feedback { name, problem, score: grade.score.as_ref(), summary, failure, remarks }
    }

    /// The page, and the same as plain text.
    pub fn letter(&self) -> Letter {
        let mut lines = vec![format!("Feedback for {}", self.name), self.headline()];
        let groups = self.score.iter().flat_map(|it| &it.groups);
        lines.extend(groups.map(|it| {
            format!(
                "  {}: {} of {} ({})",
                printable(&it.name),
                it.score,
                it.max_score,
                it.verdict.name()
            )
        }));
        if let Some(failure) = &self.failure {
            lines.extend([String::new(), failure.message.clone()]);
            let cause = failure.attempt.and_then(|it| sentences::reason_and_cause(it).1);
            lines.extend(cause.map(|it| format!("Likely cause: {it}")));
            for (title, text) in failure.sections.iter().filter(|it| !it.1.is_empty()) {
                lines.push(format!("\n{title}:"));
                lines.extend(text.lines().map(|it| format!("  {it}")));
            }
        }
        lines.extend(self.remarks.iter().map(|it| format!("\nNote: {it}")));
        Letter { page: html::feedback_page(self), text: lines.join("\n") + "\n" }
    }

    /// What goes into the gradebook, unless the work could not be graded.
    pub fn mark(&self) -> Option<Mark> {
        let (score, out_of) =
            self.score.map(|it| (f64::from(it.score), f64::from(it.max_score)))?;
        let reason = self.failure.iter().map(|it| it.message.clone());
        let comment = Vec::from_iter([self.headline()].into_iter().chain(reason)).join(" ");
        Some(Mark { share: score / out_of, out_of, comment })
    }

    fn headline(&self) -> String {
        let score = self.score.map(|it| format!("Score: {} of {}. ", it.score, it.max_score));
        score.unwrap_or_default() + &self.summary
    }
}

fn summary_of(example: &Counterexample, problem: &Problem) -> String {
    match example {
        Counterexample::Shown { failing, is_smallest, .. } => {
            let cases =
                Vec::from_iter(failing.cases.iter().map(|it| it.to_string())).join(", then ");
            let which = if *is_smallest { "The smallest" } else { "A small" };
            format!("{which} input on which your program fails is {cases}.")
        }
        Counterexample::Described { cases, size, .. } => format!(
            "Your program fails on an input of {} {}, which is not shown because the tests are secret.",
            counted(*cases as u64, "case"),
            sentences::up_to(problem.edition(), *size),
        ),
        Counterexample::Unrepeatable => {
            "Your program failed a test, but that could not be repeated. It may \
            be close to a limit, or depend on chance or on a variable that is never set."
                .to_owned()
        }
    }
}

fn of_build<'a>(unbuilt: &Unbuilt, insights: &Insights) -> VerdictPage<'a> {
    let mut page = without_a_run(unbuilt.code(), sentences::of_unbuilt(unbuilt), insights);
    page.sections.push(("Compiler", sentences::compiler_output(Some(unbuilt))));
    page
}

fn of_example<'a>(example: &'a Counterexample, problem: &Problem) -> Option<VerdictPage<'a>> {
    Some(match example {
        Counterexample::Shown { failing, insights, .. } => {
            let (attempt, input) =
                (&failing.attempt, input_text(problem.edition(), &failing.cases));
            let mut page =
                without_a_run(attempt.code(), sentences::reason_and_cause(attempt).0, insights);
            page.sections
                .extend([("Input", input), ("Standard error", sentences::stderr(attempt))]);
            VerdictPage { attempt: Some(attempt), blamed: html::blamed_moves(insights), ..page }
        }
        Counterexample::Described { code, place, insights, .. } => {
            let line = place.as_ref().map(|it| {
                format!(
                    "It goes wrong at line {} of {}.",
                    it.line,
                    crate::toolkit::files::shown(&it.file)
                )
            });
            without_a_run(*code, line.unwrap_or_default(), insights)
        }
        Counterexample::Unrepeatable => return None,
    })
}

fn without_a_run<'a>(code: Code, reason: String, insights: &Insights) -> VerdictPage<'a> {
    let (message, sections) =
        (sentences::with_caveats(reason, insights), html::diagnosis_sections(insights));
    VerdictPage { code, subject: "", message, attempt: None, sections, blamed: Vec::new() }
}
