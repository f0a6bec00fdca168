//! The places that a package can go to, and what each is able to do.

/// A judge, a format that several judges take, or a class of students.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Site {
    /// Kattis and problemtools: the legacy problem package format
    Kattis,
    /// BAPCtools: the 2025-09 problem package format
    Icpc,
    /// DOMjudge
    Domjudge,
    /// DMOJ
    Dmoj,
    /// Tests, checker, validator and statement, for Polygon or any other judge
    Plain,
    /// Hydro
    Hydro,
    /// HUSTOJ, as FPS XML
    Hustoj,
    /// QDUOJ
    Qduoj,
    /// Luogu
    Luogu,
    /// UOJ
    Uoj,
    /// For students: statement, samples and scoring, without secret tests or solutions
    Handout,
}

/// How closely a site can follow the problem's scoring by groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    /// A group earns its points only if all its tests pass, which is what the problem file means.
    ByGroup,
    /// Each test earns a part of its group's points.
    ByTest,
    /// There are no points, and every test must pass.
    PassFail,
}

impl Site {
    /// The name to use in a message.
    pub fn name(self) -> &'static str {
        match self {
            Site::Kattis => "Kattis",
            Site::Icpc => "BAPCtools",
            Site::Domjudge => "DOMjudge",
            Site::Dmoj => "DMOJ",
            Site::Plain => "the plain layout",
            Site::Hydro => "Hydro",
            Site::Hustoj => "HUSTOJ",
            Site::Qduoj => "QDUOJ",
            Site::Luogu => "Luogu",
            Site::Uoj => "UOJ",
            Site::Handout => "the handout",
        }
    }

    /// Whether the site can tell a contestant that only the layout is wrong.
    pub fn has_presentation_verdict(self) -> bool {
        matches!(self, Site::Plain | Site::Hustoj | Site::Handout)
    }

    pub fn scoring(self) -> Scoring {
        match self {
            Site::Icpc => Scoring::PassFail,
            Site::Qduoj => Scoring::ByTest,
            _ => Scoring::ByGroup,
        }
    }

    /// Whether the layout is the Kattis problem package format, or is built on that format.
    pub fn is_like_kattis(self) -> bool {
        matches!(self, Site::Kattis | Site::Icpc | Site::Domjudge)
    }

    pub fn has_latex_statement(self) -> bool {
        self.is_like_kattis() || self == Site::Plain
    }

    /// Whether the only statement is in Markdown, which the site's own pages render.
    pub fn has_only_markdown_statement(self) -> bool {
        matches!(self, Site::Dmoj | Site::Hydro | Site::Luogu | Site::Uoj)
    }
}
