//! The statement: a Markdown template for each language, written out as HTML, Markdown or LaTeX.

mod escape;
mod facts;
mod markup;

pub(super) use escape::escape;
pub(super) use markup::{Dialect, Markup};

use super::{AnsweredTest, Options, Scoring};
use crate::simulator::Case;
use crate::toolkit::problem::StatementLanguage;
use askama::Template;
use facts::StatementFacts;

/// A section of the statement. Some judges have a field for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    /// The only one that a setter's own statement replaces.
    Story,
    Input,
    Output,
    /// The table of groups. It is empty if there are none.
    Groups,
    SampleInput,
    SampleOutput,
    Example,
    Limits,
}

impl Part {
    fn heading(self, language: StatementLanguage) -> &'static str {
        let (english, chinese) = match self {
            Part::Story => ("Description", "题目描述"),
            Part::Input => ("Input", "输入格式"),
            Part::Output => ("Output", "输出格式"),
            Part::Groups => ("Test groups", "子任务"),
            Part::SampleInput => ("Sample input", "样例输入"),
            Part::SampleOutput => ("Sample output", "样例输出"),
            Part::Example => ("Worked example", "样例解释"),
            Part::Limits => ("Limits", "限制"),
        };
        match language {
            StatementLanguage::En => english,
            StatementLanguage::Zh => chinese,
        }
    }
}

#[derive(Template)]
#[template(path = "package/statement/en.txt")]
struct English<'a> {
    part: Part,
    facts: &'a StatementFacts,
}

#[derive(Template)]
#[template(path = "package/statement/zh.txt")]
struct Chinese<'a> {
    part: Part,
    facts: &'a StatementFacts,
}

/// The statement of one problem, in one language.
pub(super) struct Statement<'a> {
    options: &'a Options,
    facts: StatementFacts,
}

/// Selects a font with Chinese letters under LuaLaTeX. It uses only LaTeX's built-in commands,
/// because a package's statement has no preamble in which to load more.
const CHINESE_FONT: &str = include_str!("chinese_font.tex");

impl<'a> Statement<'a> {
    /// `example` is worked through move by move.
    pub fn new(options: &'a Options, scoring: Scoring, output_mib: u64, example: Case) -> Self {
        Statement {
            options,
            facts: StatementFacts::new(&options.problem, scoring, output_mib, example),
        }
    }

    /// One part without its heading.
    pub fn body(&self, part: Part, markup: Markup) -> String {
        let facts = &self.facts;
        let source = match (&self.options.problem.statement, self.options.language()) {
            (Some(story), _) if part == Part::Story => story.clone(),
            (_, StatementLanguage::En) => English { part, facts }.to_string(),
            (_, StatementLanguage::Zh) => Chinese { part, facts }.to_string(),
        };
        markup::render(&source, markup)
    }

    /// Each of `parts` that is not empty, under its heading.
    pub fn sections(&self, parts: &[Part], markup: Markup) -> String {
        let section = |&part: &Part| match self.body(part, markup) {
            body if body.is_empty() => body,
            body => heading(part.heading(self.options.language()), markup) + &body + "\n",
        };
        parts.iter().map(section).collect()
    }

    /// The text for a judge's last field, which it calls a hint.
    pub fn hint(&self) -> String {
        self.body(Part::Example, Markup::Html) + &self.sections(&[Part::Groups], Markup::Html)
    }

    fn samples(&self, samples: &[AnsweredTest], markup: Markup) -> String {
        let mut text = String::new();
        for (number, sample) in (1..).zip(samples) {
            for (part, name, data) in [
                (Part::SampleInput, "input", &sample.input),
                (Part::SampleOutput, "output", &sample.answer),
            ] {
                // Hydro recognises samples only in code fences named like `input1`, and adds its
                // own headings to them.
                if markup == Markup::Markdown(Dialect::Hydro) {
                    text += &markup::code_block(data, &format!("{name}{number}"), markup);
                } else {
                    let title = format!("{} {number}", part.heading(self.options.language()));
                    text += &heading(&title, markup);
                    text += markup::code_block(data, "", markup).trim_start();
                }
                text += "\n";
            }
        }
        text
    }

    /// Everything below the title.
    fn whole(&self, samples: &[AnsweredTest], markup: Markup) -> String {
        let credit = escape(&self.options.credit(), markup);
        [
            self.sections(&[Part::Story, Part::Input, Part::Output, Part::Groups], markup),
            self.samples(samples, markup),
            self.sections(&[Part::Example, Part::Limits], markup),
            markup.choose(
                format!("<p><small>{credit}</small></p>\n"),
                format!("\\bigskip\\noindent{{\\small {credit}}}\n"),
                format!("---\n\n&mdash; {credit}\n"),
            ),
        ]
        .concat()
    }

    /// A page that needs no other file.
    pub fn html(&self, samples: &[AnsweredTest]) -> String {
        format!(
            include_str!("page.html"),
            language = self.options.language().code(),
            title = escape(self.options.title(), Markup::Html),
            body = self.whole(samples, Markup::Html),
        )
    }

    pub fn markdown(&self, samples: &[AnsweredTest], dialect: Dialect) -> String {
        let markup = Markup::Markdown(dialect);
        format!("# {}\n\n{}", escape(self.options.title(), markup), self.whole(samples, markup))
    }

    /// A whole document, for LuaLaTeX.
    pub fn latex(&self, samples: &[AnsweredTest]) -> String {
        let is_needed = self.needs_chinese_font() || has_chinese(self.options.author());
        format!(
            include_str!("document.tex"),
            font = if is_needed { CHINESE_FONT } else { "" },
            title = escape(self.options.title(), Markup::Latex),
            body = self.whole(samples, Markup::Latex),
        )
    }

    /// The fragment of a problem package, to which its tools add the samples and the limits.
    pub fn latex_fragment(&self) -> String {
        let markup = Markup::Latex;
        format!(
            "\\begingroup\n{}\\problemname{{{}}}\n\n{}\n{}\\endgroup\n",
            if self.needs_chinese_font() { CHINESE_FONT } else { "" },
            escape(self.options.title(), markup),
            self.body(Part::Story, markup),
            self.sections(&[Part::Input, Part::Output, Part::Groups, Part::Example], markup),
        )
    }

    /// Whether LaTeX needs the Noto CJK fonts for [`Statement::latex_fragment`].
    pub fn needs_chinese_font(&self) -> bool {
        let problem = &self.options.problem;
        let names = problem.groups.iter().map(|group| &*group.name);
        let mut users_text =
            names.chain(problem.statement.as_deref()).chain([self.options.title()]);
        self.options.language() == StatementLanguage::Zh || users_text.any(has_chinese)
    }
}

fn has_chinese(text: &str) -> bool {
    text.chars().any(|it| matches!(it, '\u{2e80}'..='\u{d7af}' | '\u{f900}'..='\u{ffef}'))
}

fn heading(text: &str, markup: Markup) -> String {
    markup.choose(
        format!("<h2>{text}</h2>\n"),
        format!("\\section*{{{text}}}\n\n"),
        format!("## {text}\n\n"),
    )
}
