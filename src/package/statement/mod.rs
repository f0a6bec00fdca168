//! The statement: one source for each language, written out as HTML, Markdown or LaTeX.

mod markup;

pub(super) use markup::Format;

use super::data::best_moves;
use super::{Language, Settings, Test};
use crate::simulator::{Case, Goal, State};
use crate::text::SUCCESS;
use askama::Template;
use markup::escape;
use std::ops::Deref;

/// What the sources may say.
struct Facts {
    goal_b: bool,
    shortest: bool,
    lenient: bool,
    tie_free: bool,
    max: u32,
    max_cases: usize,
    least_c: u32,
    seconds: f64,
    memory_mib: u64,
    output_mib: u64,
    example: Case,
    steps: Vec<(&'static str, State)>,
    final_jug: char,
}

#[derive(Template)]
#[template(path = "package/statement/en.txt")]
struct English(Facts);

#[derive(Template)]
#[template(path = "package/statement/zh.txt")]
struct Chinese(Facts);

impl Deref for English {
    type Target = Facts;

    fn deref(&self) -> &Facts {
        &self.0
    }
}

impl Deref for Chinese {
    type Target = Facts;

    fn deref(&self) -> &Facts {
        &self.0
    }
}

/// A `# key: Heading` line of a source and the lines after it.
struct Section {
    key: String,
    heading: String,
    lines: Vec<String>,
}

/// The statement under one set of rules, in one language.
pub(super) struct Statement {
    title: String,
    credit: String,
    language: Language,
    sections: Vec<Section>,
}

/// The sections that come before the samples.
const TASK: [&str; 3] = ["legend", "input", "output"];

/// Selects a font with Chinese letters under LuaLaTeX, with the kernel's own commands: a package's
/// statement has no preamble in which to load more.
const CHINESE_FONT: &str = include_str!("chinese_font.tex");

impl Statement {
    /// `example` is worked through move by move.
    pub fn new(settings: &Settings, output_mib: u64, example: Case) -> Statement {
        let (mut state, mut steps) = (State::EMPTY, Vec::new());
        for step in best_moves(example, settings.rules.goal) {
            state = state.apply(example, step);
            steps.push((step.as_str(), state));
        }
        steps.push((SUCCESS, state));
        let Settings { rules, domain, .. } = settings;
        let facts = Facts {
            goal_b: rules.goal == Goal::B,
            shortest: rules.shortest || rules.exact,
            // A judge's own comparison may be stricter than ours.
            lenient: rules.lenient && !rules.exact,
            tie_free: domain.tie_free,
            max: domain.max,
            max_cases: settings.max_cases,
            least_c: u32::from(!domain.allow_zero),
            seconds: settings.time_limit.as_secs_f64(),
            memory_mib: settings.memory_mib,
            output_mib,
            example,
            steps,
            final_jug: if state.b == example.c() { 'B' } else { 'A' },
        };
        let source = match settings.language {
            Language::En => English(facts).to_string(),
            Language::Zh => Chinese(facts).to_string(),
        };
        let mut sections: Vec<Section> = Vec::new();
        for line in source.lines().filter(|line| !line.is_empty()) {
            if let Some((key, heading)) = line.strip_prefix("# ").and_then(|it| it.split_once(": "))
            {
                sections.push(Section { key: key.into(), heading: heading.into(), lines: vec![] });
            } else if let Some(section) = sections.last_mut() {
                section.lines.push(line.to_owned());
            }
        }
        let (title, credit) = (settings.title().to_owned(), settings.credit());
        Statement { title, credit, language: settings.language, sections }
    }

    fn find(&self, key: &str) -> &Section {
        self.sections.iter().find(|it| it.key == key).expect("each source has every section")
    }

    /// One section without its heading, for a judge that has a field for each.
    pub fn body(&self, key: &str, format: Format) -> String {
        markup::render(&self.find(key).lines, format)
    }

    fn section(&self, key: &str, format: Format) -> String {
        heading(&self.find(key).heading, format) + &self.body(key, format) + "\n"
    }

    /// Everything below the title.
    fn whole(&self, samples: &[Test], format: Format) -> String {
        let mut text = TASK.map(|key| self.section(key, format)).concat();
        for (number, sample) in (1..).zip(samples) {
            for (kind, data) in [("input", &sample.input), ("output", &sample.answer)] {
                let name = &self.find(&format!("sample_{kind}")).heading;
                text += &heading(&format!("{name} {number}"), format);
                text += &match format {
                    Format::Html => format!("<pre>{data}</pre>\n\n"),
                    Format::Latex => format!("\\begin{{verbatim}}\n{data}\\end{{verbatim}}\n\n"),
                    Format::Markdown(_) => format!("```\n{data}```\n\n"),
                };
            }
        }
        text += &(self.section("example", format) + &self.section("limits", format));
        let credit = escape(&self.credit, format);
        text + &match format {
            Format::Html => format!("<p><small>{credit}</small></p>\n"),
            Format::Latex => format!("\\bigskip\\noindent{{\\small {credit}}}\n"),
            Format::Markdown(_) => format!("---\n\n&mdash; {credit}\n"),
        }
    }

    /// A page that needs no other file.
    pub fn html(&self, samples: &[Test]) -> String {
        format!(
            include_str!("page.html"),
            language = self.language.code(),
            title = escape(&self.title, Format::Html),
            body = self.whole(samples, Format::Html),
        )
    }

    /// `mathematics` is the mark that the judge wants around a formula.
    pub fn markdown(&self, samples: &[Test], mathematics: char) -> String {
        let format = Format::Markdown(mathematics);
        format!("# {}\n\n{}", escape(&self.title, format), self.whole(samples, format))
    }

    /// A whole document, for LuaLaTeX.
    pub fn latex(&self, samples: &[Test]) -> String {
        format!(
            include_str!("document.tex"),
            font = self.font(&[&self.title, &self.credit]),
            title = escape(&self.title, Format::Latex),
            body = self.whole(samples, Format::Latex),
        )
    }

    /// The fragment of a problem package, to which its tools add the samples and the limits.
    pub fn latex_fragment(&self) -> String {
        let format = Format::Latex;
        format!(
            "\\begingroup\n{}\\problemname{{{}}}\n\n{}\n{}\\endgroup\n",
            self.font(&[&self.title]),
            escape(&self.title, format),
            self.body("legend", format),
            ["input", "output", "example"].map(|key| self.section(key, format)).concat(),
        )
    }

    /// Whether LaTeX needs the Noto CJK fonts for [`Statement::latex_fragment`].
    pub fn needs_chinese_font(&self) -> bool {
        !self.font(&[&self.title]).is_empty()
    }

    fn font(&self, users_text: &[&str]) -> &'static str {
        let cjk = |it| matches!(it, '\u{2e80}'..='\u{d7af}' | '\u{f900}'..='\u{ffef}');
        let needed = self.language == Language::Zh || users_text.iter().any(|it| it.contains(cjk));
        if needed { CHINESE_FONT } else { "" }
    }
}

fn heading(text: &str, format: Format) -> String {
    match format {
        Format::Html => format!("<h2>{text}</h2>\n"),
        Format::Latex => format!("\\section*{{{text}}}\n\n"),
        Format::Markdown(_) => format!("## {text}\n\n"),
    }
}
