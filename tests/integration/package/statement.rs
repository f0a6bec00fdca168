//! A setter's own story reaches every form of the statement as the setter meant it.

use super::support::{JUDGES, all_text, assert_says, below, export, with_problem};
use crate::support::command::{Folder, GEN, Ran};

const PICTURE: &[u8] = include_bytes!("../../judges/scored/jugs.png");

const STORY: &str = r"# Two jugs

<!-- jury only: a search is enough -->

The jugs hold $1 \le A \le B \le 1\,000$, and C ≤ B. At most $\frac{A + B}{2}$ rounds give $C \equiv kA \pmod{B}$:

$$
Ax + By = C
$$

![Two jugs](jugs.png)

3. Pour.
4. Stop.
";

fn with_story(story: &str) -> Folder {
    let folder =
        with_problem("format = 1\ntitle = \"Two jugs\"\nmax = 5\nseed = 1\nstatement = \"s.md\"\n");
    folder.write("s.md", story).write("jugs.png", PICTURE);
    folder
}

fn export_story(folder: &Folder, judge: &str) -> Ran {
    folder.run(GEN, &format!("package {judge} --problem jugs.toml --out {judge}")).exits(0)
}

/// The name of the packaged picture, which must be in the folder `prefix`.
fn picture_in(folder: &Folder, prefix: &str) -> String {
    let name = format!("picture-{}", below(folder, &format!("{prefix}picture-"))[0]);
    assert_eq!(std::fs::read(folder.path(&format!("{prefix}{name}"))).unwrap(), PICTURE);
    name
}

#[test]
fn formulas_a_picture_and_a_list_reach_every_form() {
    let folder = with_story(STORY);
    assert_eq!(export_story(&folder, "plain").stderr, "");
    let picture = picture_in(&folder, "plain/");
    let html = ["<mfrac>", "<math display=\"block\">", "<ol start=\"3\">", "src=\"data:image/png;"];
    assert_says(&folder, "plain/statement.html", &html);
    let latex = [r"$\frac{A + B}{2}$", r"\[ Ax + By = C \]", r"C \(\le\) B", r"\item[3.] Pour"];
    assert_says(
        &folder,
        "plain/statement.tex",
        &[&latex[..], &[&format!("]{{{picture}}}")]].concat(),
    );
    let markdown = [r"$C \equiv kA \pmod{B}$", "\n$$\nAx + By = C\n$$\n", "\n3. Pour.\n4. Stop."];
    assert_says(
        &folder,
        "plain/statement.md",
        &[&markdown[..], &[&format!("]({picture})")]].concat(),
    );
    assert_eq!(folder.read("plain/statement.md").matches("# Two jugs").count(), 1);
    assert!(folder.read("plain/statement.tex").is_ascii());
}

#[test]
fn each_judge_gets_the_picture_in_its_own_way_or_a_warning() {
    let folder = with_story(STORY);
    for judge in JUDGES {
        let ran = export_story(&folder, judge);
        if matches!(judge, "dmoj" | "luogu" | "uoj") {
            ran.tells("s.md: line 11: ").tells("has no place for the picture jugs.png");
        } else {
            assert_eq!(ran.stderr, "", "{judge}");
        }
    }
    let picture = picture_in(&folder, "kattis/problem_statement/");
    for beside_statement in ["icpc/statement/", "hydro/jugs/additional_file/", "luogu-extras/"] {
        picture_in(&folder, beside_statement);
    }
    assert_says(&folder, "hydro/jugs/problem.md", &[&format!("](file://{picture})")]);
    assert_says(&folder, "hustoj/jugs.xml", &["<base64>", &format!("src=\"{picture}\"")]);
    assert_says(&folder, "qduoj/1/problem.json", &["data:image/png;base64,"]);
    assert_says(&folder, "dmoj/statement.md", &[r"~\frac{A + B}{2}~"]);

    folder.run(GEN, "package icpc --problem hydro --out again").exits(0);
    let statement = |package| folder.read(&format!("{package}/statement/problem.en.tex"));
    assert_eq!(statement("again"), statement("icpc"));
}

#[test]
fn a_picture_that_cannot_be_packaged_is_named() {
    let folder = Folder::new();
    folder
        .write("private.png", PICTURE)
        .write("in/my jugs.png", PICTURE)
        .write("in/a.svg", "<svg/>");
    folder.write("in/jugs.toml", "format = 1\nmax = 5\nstatement = \"s.md\"\n");
    let story =
        "![](absent.png)\n![](../private.png)\n![](a.svg)\n![](https://example.org/a.png)\n";
    folder.write("in/s.md", story);
    let ran = folder.run(GEN, "package plain --problem in/jugs.toml --out p").exits(0);
    ran.tells("line 1: the picture absent.png is left out: there is no such file")
        .tells("line 2: the picture ../private.png is left out: it is outside")
        .tells("line 3: the picture a.svg is left out: it is neither PNG nor JPEG")
        .tells("line 4: the picture https://example.org/a.png is left out: it is on the web");
    assert!(below(&folder, "p/picture-").is_empty());

    folder.write("in/s.md", "![a *b*](my%20jugs.png) ![c][id]\n\n[id]: <my jugs.png>\n");
    folder.run(GEN, "package plain --problem in/jugs.toml --out q").exits(0);
    assert_eq!(folder.read("q/statement.md").matches(&picture_in(&folder, "q/")).count(), 2);
}

#[test]
fn no_file_of_any_package_has_a_comment() {
    let story =
        "One <!-- hush\n\nhush --> two `<!-- code -->`.\n\n<!-- `hush` -->\n$\\oops$ <!-- hush";
    let folder = with_story(story);
    for judge in JUDGES.into_iter().chain(["handout"]) {
        let ran = export_story(&folder, judge);
        ran.tells("s.md: line 6: `\\oops` is shown as text")
            .tells("line 6: this comment has no `-->`");
        assert!(!all_text(&folder, judge).contains("hush"), "{judge}");
    }
    assert_says(&folder, "plain/statement.md", &["One  two `<!-- code -->`."]);
}

#[test]
fn what_is_no_formula_stays_text_with_a_warning() {
    for formula in [
        r"\input{x}",
        r"\text{\input{x}}",
        r"\label{\input{x}}",
        r"\eqref{\input{x}}",
        r"\operatorname{\input{x}}",
        r"\hspace{\input{x}}",
        r"\begin{array}{\input{x}} a \end{array}",
        r"\begin{align} a \label{\input{x}} \end{align}",
        r"\begin{align} a \tag{\input{x}} \end{align}",
        r"a \\text% \input{x}",
        r"\def\a{\input{x}}",
        r"\newcommand{\a}{b}",
        r"^^5cinput{x}",
        r"\frac{1}",
        "a ` b",
        r"a + \begin{align} b \end{align}",
    ] {
        let folder = with_story(&format!("Line one.\n\nSo $${formula}$$ holds.\n"));
        export_story(&folder, "plain").tells("s.md: line 3: ").tells("is shown as text");
        let latex = folder.read("plain/statement.tex");
        assert!(latex.contains(r"So \$\$") && !latex.contains(r"\input"), "{formula}: {latex}");
    }
}

#[test]
fn a_formula_is_respelled_where_latex_or_markdown_would_misread_it() {
    let folder = with_story("$a \\lt b ≤ \\mbox{max}$, $x<y$ and $\\cancel{z}$ in Кириллица\n");
    let ran = export_story(&folder, "plain");
    ran.tells("whose usual packages lack `cancel`").tells("usual fonts have no `К`");
    let latex = [r"$a <  b \le  \text{max}$", r"\$\textbackslash{}cancel"];
    assert_says(&folder, "plain/statement.tex", &latex);
    assert_says(&folder, "plain/statement.md", &[r"$x\lt y$", r"$\cancel{z}$"]);
    assert_eq!(export_story(&folder, "hydro").stderr, "");
}

#[test]
fn neither_a_formulas_line_nor_an_escaped_number_becomes_a_list() {
    let code = "```\n$$\nx\n+ y\n$$\n```";
    let folder = with_story(&format!("So\n$$\na\n+ b\n- c\n$$\n\n1\\. One\n\n{code}\n"));
    assert_eq!(export_story(&folder, "plain").stderr, "");
    assert_says(&folder, "plain/statement.md", &["$$\na + b - c\n$$", "\n1\\. One\n", code]);
}

#[test]
fn a_list_that_is_nested_too_deep_keeps_its_items_apart_and_gets_a_warning() {
    let folder =
        with_story("- a\n  - b\n    - c\n      - d\n        - e\n        - f\n- g\n  - h\n");
    let ran =
        export_story(&folder, "plain").tells("line 5: lists and quotations nest at most 4 deep");
    assert_eq!(ran.stderr.lines().count(), 1);
    assert_says(&folder, "plain/statement.html", &["<li>d<br>\ne<br>\nf</li>"]);
    assert_says(&folder, "plain/statement.tex", &["\\item d\n\ne\n\nf\n"]);
    let markdown = folder.read("plain/statement.md");
    let lines = Vec::from_iter(markdown.lines().map(str::trim));
    assert!(lines.windows(5).any(|lines| lines == ["- d", "", "e", "", "f"]), "{markdown}");
}

#[test]
fn markdown_nested_without_end_is_flattened() {
    let folder = with_story(&("> - ".repeat(5000) + "deep\n"));
    export_story(&folder, "plain");
    assert_says(&folder, "plain/statement.md", &["\n> - > - deep\n"]);

    let folder = with_story(&("*a ".repeat(100_000) + "deep" + &" b*".repeat(100_000)));
    export_story(&folder, "domjudge");
    let html = folder.read("domjudge/problem.html");
    assert!(html.contains("a deep b") && html.matches("<em>").count() < 20);
}

#[test]
fn the_statement_gives_the_bound_on_the_total_where_it_binds() {
    let sentence = "The sum of $B$ over all cases of a test is at most $200$.";
    let folder = export("plain --max 20 --max-total 200");
    assert_says(&folder, "p/statement.md", &[sentence]);
    assert_says(&folder, "p/validator.cpp", &["MAX_TOTAL 200.0 "]);
    let folder = export("icpc --max 20 --max-total 200 --edition pour1 --language zh");
    assert_says(&folder, "p/statement/problem.zh.tex", &[r"$\max(A, B)$ 之和不超过 $200$"]);
    let too_heavy = "validate p/data/invalid_input/total-above-limit.in --edition pour1 --max 20";
    folder.run(GEN, too_heavy).exits(0);
    folder.run(GEN, &format!("{too_heavy} --max-total 200")).exits(1);
    for flags in ["--max 20", "--edition poj3414 --max 5"] {
        assert!(!export(&format!("plain {flags}")).read("p/statement.md").contains("The sum"));
    }

    let groups = "[[group]]\nname = \"a\"\npoints = 1\nmax-total = 90\n[[group]]\nname = \"b\"\npoints = 1\n";
    let folder = with_problem(&format!("format = 1\nmax = 20\nmax-total = 200\n{groups}"));
    export_story(&folder, "plain");
    let rows = [r"| a | 1 | $A, B, C \le 20$; $\sum B \le 90$ |", r"| b | 1 | $A, B, C \le 20$ |"];
    assert_says(&folder, "plain/statement.md", &[sentence, rows[0], rows[1]]);
}

#[test]
fn an_export_never_replaces_the_setters_own_files() {
    let folder = with_story(STORY);
    let before = folder.names();
    let ran = folder.run(GEN, "package plain --problem jugs.toml --out . --force");
    ran.exits(1).tells("would replace jugs.toml");
    assert_eq!(folder.names(), before);
}
