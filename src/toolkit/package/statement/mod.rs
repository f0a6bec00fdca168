//! The statement: a Markdown template for each language and the setter's own story, written out as
//! HTML, LaTeX or a judge's Markdown.

mod facts;
mod formula;
mod markdown;
mod markup;
mod story;

pub use markdown::render;
pub use markup::{Dialect, Markup, escape};
pub use story::{Picture, Story};

use super::data::AnsweredTest;
use super::site::{Scoring, Site};
use crate::simulator::Case;
use crate::text::printable;
use crate::toolkit::problem::{Credits, Problem, StatementLanguage};
use askama::Template;
use facts::StatementFacts;
use markup::is_chinese;

/// Selects a font with Chinese letters under LuaLaTeX. It uses only LaTeX's built-in commands,
/// because a package's statement has no preamble in which to load LaTeX packages.
const CHINESE_FONT: &str = include_str!("chinese_font.tex");

/// A section of the statement. Some judges have a field for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// The only part that a setter's own statement replaces.
    Story,
    Input,
    Output,
    /// The table of groups. It is empty if there are none.
    Groups,
    SampleInput,
    SampleOutput,
    Example,
    Limits,
    /// How students score their own work. Only a handout has it.
    SelfCheck,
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
            Part::SelfCheck => ("Checking your program", "自行检查"),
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

/// The statement of one problem for one site.
pub struct Statement<'a> {
    site: Site,
    credits: &'a Credits,
    facts: StatementFacts,
    pub story: Option<Story>,
    /// Whether LaTeX needs the Noto CJK fonts for [`Statement::latex_fragment`].
    pub needs_chinese_font: bool,
}

impl<'a> Statement<'a> {
    /// The statement works through the case `example` move by move.
    pub fn new(problem: &'a Problem, site: Site, output_bytes: u64, example: Case) -> Self {
        let credits = &problem.credits;
        let story = Story::read(problem, site);
        let needs_chinese_font = credits.language() == StatementLanguage::Zh
            || credits.title().contains(is_chinese)
            || problem.groups.iter().any(|group| group.name.contains(is_chinese))
            || story.as_ref().is_some_and(|story| story.source.contains(is_chinese));
        let facts = StatementFacts::new(problem, site, output_bytes, example);
        Statement { site, credits, facts, story, needs_chinese_font }
    }

    pub fn pictures(&self) -> impl Iterator<Item = &Picture> {
        self.story.iter().flat_map(|story| story.pictures.values())
    }

    /// Warnings about whatever the statement cannot show as the setter wrote it.
    pub fn warnings(&self) -> Vec<String> {
        let Some(story) = &self.story else { return Vec::new() };
        let mut warnings = story.warnings.clone();
        if let Some((heading, _)) = story.split_heading()
            && self.credits.title.is_none()
            && !self.is_shown_above_the_story(&heading)
        {
            warnings.push(format!(
                "the statement has the title \"{}\", and below it your heading \"{}\". If that \
                 heading is the title, set `title` to it.",
                self.credits.title(),
                printable(&heading),
            ));
        }
        warnings
    }

    fn is_shown_above_the_story(&self, heading: &str) -> bool {
        let words = |text: &str| text.split_whitespace().map(str::to_lowercase).collect::<Vec<_>>();
        let ours = [self.credits.title(), Part::Story.heading(self.credits.language())];
        ours.into_iter().any(|ours| words(ours) == words(heading))
    }

    /// One part without its heading.
    pub fn body(&self, part: Part, markup: Markup) -> String {
        let facts = &self.facts;
        let source = match (&self.story, self.credits.language()) {
            (Some(story), _) if part == Part::Story => match story.split_heading() {
                Some((heading, rest)) if self.is_shown_above_the_story(&heading) => rest,
                _ => story.source.clone(),
            },
            (_, StatementLanguage::En) => English { part, facts }.to_string(),
            (_, StatementLanguage::Zh) => Chinese { part, facts }.to_string(),
        };
        markdown::render(&source, markup, &|name| {
            let picture = self.story.as_ref()?.pictures.get(name)?;
            let address = match (self.site, markup) {
                (Site::Hydro, _) => format!("file://{name}"),
                (Site::Hustoj, _) | (_, Markup::Latex | Markup::Markdown(_)) => name.to_owned(),
                (_, Markup::Html) => picture.data_url(),
            };
            Some((picture, address))
        })
    }

    /// Each of `parts` that is not empty, under its heading.
    fn sections(&self, parts: &[Part], markup: Markup) -> String {
        let mut text = String::new();
        for &part in parts {
            let body = self.body(part, markup);
            if !body.is_empty() {
                text += &(heading(part.heading(self.credits.language()), markup) + &body + "\n");
            }
        }
        text
    }

    /// The HTML for a judge's last field, which judges call a hint.
    pub fn hint(&self) -> String {
        self.body(Part::Example, Markup::Html) + &self.sections(&[Part::Groups], Markup::Html)
    }

    /// Each of `samples` under a heading with its number.
    pub fn samples(&self, samples: &[AnsweredTest], markup: Markup) -> String {
        let mut text = String::new();
        for sample in samples {
            let number = sample.number;
            for (part, name, data) in [
                (Part::SampleInput, "input", &sample.input),
                (Part::SampleOutput, "output", &sample.answer),
            ] {
                // Hydro recognises samples only in code fences named like `input1`, and adds its
                // own headings to them.
                if markup == Markup::Markdown(Dialect::Hydro) {
                    text += &markdown::code_block(data, &format!("{name}{number}"), markup);
                } else {
                    let title = format!("{} {number}", part.heading(self.credits.language()));
                    text += &heading(&title, markup);
                    text += markdown::code_block(data, "", markup).trim_start();
                }
                text += "\n";
            }
        }
        text
    }

    /// Everything below the title.
    fn whole(&self, samples: &[AnsweredTest], markup: Markup) -> String {
        let credit = escape(&self.credits.author_and_license(), markup);
        [
            self.sections(&[Part::Story, Part::Input, Part::Output, Part::Groups], markup),
            self.samples(samples, markup),
            self.sections(&[Part::Example, Part::Limits, Part::SelfCheck], markup),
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
            language = self.credits.language().code(),
            title = escape(self.credits.title(), Markup::Html),
            body = self.whole(samples, Markup::Html),
        )
    }

    pub fn markdown(&self, samples: &[AnsweredTest]) -> String {
        let markup = Markup::Markdown(match self.site {
            Site::Dmoj => Dialect::Dmoj,
            Site::Hydro => Dialect::Hydro,
            _ => Dialect::Common,
        });
        format!("# {}\n\n{}", escape(self.credits.title(), markup), self.whole(samples, markup))
    }

    /// A whole document, for LuaLaTeX.
    pub fn latex(&self, samples: &[AnsweredTest]) -> String {
        let needs_font = self.needs_chinese_font || self.credits.author().contains(is_chinese);
        format!(
            include_str!("document.tex"),
            font = if needs_font { CHINESE_FONT } else { "" },
            title = escape(self.credits.title(), Markup::Latex),
            body = self.whole(samples, Markup::Latex),
        )
    }

    /// The fragment for a Kattis package. The judge's tools add the samples and the limits.
    pub fn latex_fragment(&self) -> String {
        let markup = Markup::Latex;
        format!(
            "\\begingroup\n{}\\problemname{{{}}}\n\n{}\n{}\\endgroup\n",
            if self.needs_chinese_font { CHINESE_FONT } else { "" },
            escape(self.credits.title(), markup),
            self.body(Part::Story, markup),
            self.sections(&[Part::Input, Part::Output, Part::Groups, Part::Example], markup),
        )
    }
}

fn heading(text: &str, markup: Markup) -> String {
    markup.choose(
        format!("<h2>{text}</h2>\n"),
        format!("\\section*{{{text}}}\n\n"),
        format!("## {text}\n\n"),
    )
}
