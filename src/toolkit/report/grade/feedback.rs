//! What a student is told.
//!
//! Everything on a student's page and in the gradebook passes through here, so that no secret test
//! leaks. Of the runs on the tests, only each [`Reason`] is used. All other evidence comes from
//! the build or from a [`Counterexample`].

use crate::check::{Audience, Code};
use crate::text::{counted, input_text, printable};
use crate::toolkit::attempt::Reason;
use crate::toolkit::diagnose::Kind;
use crate::toolkit::files::distinct_name;
use crate::toolkit::fix::Fix;
use crate::toolkit::grade::{Grade, Letter, Mark};
use crate::toolkit::judge::{Judged, Loss};
use crate::toolkit::problem::{Group, Problem};
use crate::toolkit::process::{Limits, Size};
use crate::toolkit::report::choice::ChoiceReport;
use crate::toolkit::report::escape::Name;
use crate::toolkit::report::explanation::{Explanation, of_exceeded, seconds, up_to};
use crate::toolkit::report::html::player::{PageExplanation, render, replay_data};
use crate::toolkit::report::results::{ScoreReport, remarks};
use crate::toolkit::stress::Counterexample;
use askama::Template;
use itertools::Itertools;

/// One student's feedback. This struct is also the template of the student's page.
#[derive(Template)]
#[template(path = "report/html/templates/feedback.html")]
pub struct Feedback<'a> {
    name: Name,
    problem: &'a Problem,
    score: ScoreReport,
    /// One or two sentences on the result as a whole.
    summary: String,
    /// The fault that costs the most points comes first.
    faults: Vec<Fault>,
    /// Which file was run, what was found instead, or how the program had to be built.
    remarks: Vec<String>,
}

/// One reason for which the program fails.
struct Fault {
    /// The verdict, and what it costs.
    title: String,
    /// A sentence about the input on which the program fails.
    example: String,
    explanation: PageExplanation,
}

impl<'a> Feedback<'a> {
    const STYLES: &'static str = include_str!("../html/styles/feedback.css");

    /// The feedback on `grade`, which was earned under `problem`.
    pub fn new(grade: &Grade, problem: &'a Problem) -> Feedback<'a> {
        let mut feedback = Feedback {
            name: Name::new(&grade.student.owner.name),
            problem,
            score: ScoreReport::new(grade.score.as_ref(), problem),
            summary: String::new(),
            faults: Vec::new(),
            remarks: remarks(grade),
        };
        feedback.summary = match grade.judged {
            Some(judged) => feedback.explain(judged, grade),
            None => format!("Your work could not be graded: {}.", feedback.remarks.remove(0)),
        };
        feedback.remarks.extend(grade.judged.and_then(|judged| {
            let entry = Name::new(judged.choice.counted.as_ref()?.entry());
            let note = ChoiceReport::new(&judged.choice, judged.code()).note;
            note.or(Some(format!("the program starts in {entry}")))
        }));
        feedback.remarks.splice(..0, grade.fix.map(where_to_look));
        feedback
    }

    /// Adds the faults of the program, and returns the summary.
    fn explain(&mut self, judged: &Judged, grade: &Grade) -> String {
        if judged.code() == Code::Fail {
            return "Your program could not be judged, through no fault of its own.".to_owned();
        }
        // A compiler's message is safe to show, as a program that was not built saw no test.
        if let Some(unbuilt) = &judged.unbuilt {
            let explanation = Explanation::of_build(unbuilt, Audience::Student);
            self.faults.push(Fault {
                title: unbuilt.code().name().to_owned(),
                example: String::new(),
                explanation: PageExplanation::whole(&explanation.with(&judged.insights)),
            });
            return "Your program does not compile.".to_owned();
        }
        // This diagnosis says which standard the program was built under.
        let diagnoses = judged.insights.diagnoses.iter();
        let about_the_build =
            diagnoses.filter(|found| found.kind == Kind::Dialect && found.source_line.is_none());
        self.remarks.extend(about_the_build.map(|found| printable(found.student_message())));

        let faults = grade.losses.iter().map(|loss| Fault::new(loss, self.problem));
        self.faults.extend(faults);
        let lost = self.score.max_score - self.score.score.unwrap_or_default();
        let costly = grade.losses.iter().filter(|loss| loss.points > 0).count();
        let points = counted(lost.into(), "point");
        match (grade.losses.len(), costly) {
            (0, _) => "Your program passes every test.".to_owned(),
            (_, 0) => "Your program earns every point, but fails a test that carries none.".into(),
            (_, 1) => format!("Your program loses {points}."),
            (_, reasons) => {
                format!(
                    "Your program loses {points}, for {reasons} reasons. The costliest is first."
                )
            }
        }
    }

    /// The page, and the same as plain text.
    pub fn letter(&self) -> Letter {
        let mut lines = vec![format!("Feedback for {}", self.name), self.headline()];
        lines.extend(self.score.groups.iter().map(|group| {
            let (name, verdict) = (&group.name, group.verdict.name());
            format!("  {name}: {} of {} ({verdict})", group.score, group.max_score)
        }));
        for Fault { title, example, explanation } in &self.faults {
            lines.push(format!("\n== {title} =="));
            let texts = [example, &explanation.message];
            lines.extend(texts.into_iter().filter(|text| !text.is_empty()).cloned());
            lines.extend(explanation.cause.iter().map(|cause| format!("Likely cause: {cause}")));
            let output = explanation.listing.clone().map(|listing| ("Output", listing));
            for (title, text) in explanation.sections.iter().chain(&output) {
                lines.push(format!("\n{title}:"));
                lines.extend(text.lines().map(|line| format!("  {line}")));
            }
        }
        lines.extend(self.remarks.iter().map(|remark| format!("\nNote: {remark}")));
        Letter { page: render(self), text: lines.join("\n") + "\n" }
    }

    /// What goes into the gradebook, unless the work could not be graded.
    pub fn mark(&self) -> Option<Mark> {
        let (score, out_of) = (f64::from(self.score.score?), f64::from(self.score.max_score));
        let costliest =
            self.faults.first().map(|fault| [&fault.example, &fault.explanation.message]);
        let reason = costliest.into_iter().flatten().filter(|text| !text.is_empty()).cloned();
        let comment = [self.headline()].into_iter().chain(reason).join(" ");
        Some(Mark { share: score / out_of, out_of, comment })
    }

    fn headline(&self) -> String {
        let out_of = self.score.max_score;
        let score = self.score.score.map(|score| format!("Score: {score} of {out_of}. "));
        score.unwrap_or_default() + &self.summary
    }

    fn has_replay(&self) -> bool {
        self.faults.iter().any(|fault| fault.explanation.replay.is_some())
    }

    fn data(&self) -> Option<String> {
        replay_data(self.faults.iter().flat_map(|fault| &fault.explanation.replay))
    }
}

/// A remark that names the lines which a fix changes, without saying what to write there.
fn where_to_look(fix: &Fix) -> String {
    let lines = fix.patch.edits.iter().map(|edit| (edit.line.line, distinct_name(&edit.line.file)));
    let lines = lines
        .dedup()
        .map(|(line, file)| format!("line {line} of {}", printable(&file)))
        .join(" and ");
    match fix.doubt {
        None => format!("a small change at {lines} makes your program pass every test"),
        Some(_) => format!("the fault is at {lines}, or in the code that is reached from there"),
    }
}

/// What the tests of `group` ask for, in words that need no knowledge of our flags.
fn demands(group: &Group) -> String {
    let Problem { rules, domain, limits, .. } = group.problem;
    let answer = match (rules.exact, rules.shortest) {
        (true, _) => "exactly the expected answer",
        (_, true) => "a shortest answer",
        _ => "any valid answer",
    };
    let layout = if rules.lenient { "any" } else { "the exact" };
    format!(
        "cases {}; {answer}, in {layout} layout; {} and {} a test",
        up_to(rules.edition, domain.max),
        seconds(limits.time),
        Size(limits.memory)
    )
}

impl Fault {
    fn new(loss: &Loss, problem: &Problem) -> Fault {
        let Reason { code, broken_rule } = loss.reason;
        let own_problem = problem.of_group(loss.groups.first().copied());
        let (example, explanation) = match &loss.example {
            Counterexample::Shown { failing, is_smallest, insights } => {
                let which = if *is_smallest { "The smallest" } else { "A small" };
                let cases = failing.cases.iter().join(", then ");
                let mut explanation = Explanation::of_run(&failing.attempt, Audience::Student);
                explanation.input = input_text(problem.edition(), &failing.cases);
                (format!("{which} input that shows this is {cases}."), explanation.with(insights))
            }
            Counterexample::Described { exceeded, cases, size, place, insights, .. } => {
                let example = format!(
                    "Your program fails on an input of {} {}, which is not shown because the tests \
                     are secret.",
                    counted(*cases as u64, "case"),
                    up_to(problem.edition(), *size),
                );
                let limit = match *exceeded {
                    Some((limit, limits)) => {
                        Some(format!("It breaks a limit: {}.", of_exceeded(limit, limits)))
                    }
                    None => broken_limit(code, own_problem.limits),
                };
                let line = place.as_ref().map(|place| {
                    format!(
                        "It goes wrong at line {} of {}.",
                        place.line,
                        distinct_name(&place.file)
                    )
                });
                let reason = limit.into_iter().chain(line).join(" ");
                (example, Explanation::new(code, reason, Audience::Student).with(insights))
            }
            Counterexample::Unrepeatable => {
                let example = "Your program failed a test, but that could not be repeated. It may \
                    be close to a limit, or depend on chance or on a variable that is never set.";
                let reason = broken_limit(code, own_problem.limits).unwrap_or_default();
                (example.to_owned(), Explanation::new(code, reason, Audience::Student))
            }
        };
        let rule = broken_rule.map(|rule| format!(" ({rule})")).unwrap_or_default();
        let names = loss.groups.iter().map(|&group| Name::new(&problem.groups[group].name));
        let (names, points) = (names.format(", "), counted(loss.points.into(), "point"));
        let place = match loss.groups.len() {
            0 => "a sample, which carries no points".to_owned(),
            1 => format!("the group {names}, worth {points}"),
            _ => format!("the groups {names}, worth {points}"),
        };
        let title = format!("{}{rule} in {place}", code.name());
        Fault { title, example, explanation: PageExplanation::whole(&explanation) }
    }
}

/// The limit behind the verdict `code`, if there is one.
fn broken_limit(code: Code, limits: Limits) -> Option<String> {
    let (what, limit) = match code {
        Code::TimeLimitExceeded => ("time", seconds(limits.time)),
        Code::MemoryLimitExceeded => ("memory", Size(limits.memory).to_string()),
        Code::OutputLimitExceeded => ("output", Size(limits.output).to_string()),
        _ => return None,
    };
    Some(format!("The {what} limit is {limit} for each test."))
}
