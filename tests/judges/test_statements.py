"""Statements render in both languages, and a title full of markup stays text."""

import html
import re
import unicodedata

import pytest
from support import OTHER_EDITIONS, SCORED, TITLE, bt, export, problemtools, run

PHRASES = {"en": "in at least one of the two jugs", "zh": "至少有一个水壶中"}

in_each_language = pytest.mark.parametrize("language", PHRASES)


def exported(judge, scratch, language, title=TITLE):
    return export(judge, scratch, "--max", "7", "--language", language, "--title", title)


def assert_reads(text, language, title=TITLE):
    # A typographic apostrophe, and the code that the Chinese font gives its hyphen.
    letters = "".join(text.split()).replace("\u2019", "'").replace("\u2011", "-")
    for phrase in [title, PHRASES[language], "pour B A"]:
        assert "".join(phrase.split()) in letters, text


def text_of_pdf(path):
    return run("pdftotext", path, "-").stdout


def text_of_html(markup):
    body = markup.partition("<body")[2] or markup
    return html.unescape(re.sub(r"<[^>]*>", "", body))


@in_each_language
def test_problemtools_renders(tmp_path, language):
    problem = exported("kattis", tmp_path, language)
    problemtools("problem2pdf", "-q", "-l", language, "-o", tmp_path / "out.pdf", problem)
    assert_reads(text_of_pdf(tmp_path / "out.pdf"), language)
    problemtools("problem2html", "-q", "-l", language, "-d", tmp_path / "page", problem)
    assert_reads(text_of_html((tmp_path / "page/index.html").read_text()), language)


@in_each_language
def test_bapctools_renders(tmp_path, language):
    title = '<b> & "more" ]]> it\'s -- $1'
    problem = exported("icpc", tmp_path, language, title)
    engine = []
    if language == "zh":
        (tmp_path / "latex/lang").mkdir(parents=True)
        (tmp_path / "latex/lang/zh.tex").write_text("\\input{lang/en.tex}\n")
        engine = ["--tex-command", "lualatex"]
    bt(problem, "pdf", *engine)
    assert_reads(text_of_pdf(problem / f"problem.{language}.pdf"), language, title)


@in_each_language
def test_plain_renders(tmp_path, language):
    problem = exported("plain", tmp_path, language)
    run("lualatex", "-halt-on-error", "statement.tex", cwd=problem)
    assert "Missing character" not in (problem / "statement.log").read_text(errors="replace")
    assert_reads(text_of_pdf(problem / "statement.pdf"), language)
    run("tidy", "-quiet", "-errors", problem / "statement.html")
    assert_reads(text_of_html((problem / "statement.html").read_text()), language)
    page = run("pandoc", "--from=gfm", "--to=html", problem / "statement.md").stdout
    assert "<table" in page and "<strong>" in page and "**" not in page
    assert_reads(text_of_html(page), language)


def assert_reads_as_the_setter_wrote(text):
    letters = "".join(text.split()).replace("\u2011", "-")
    for phrase in [
        "At the spring",
        "50% of the water is 泉水",
        "[Both] are empty",
        "https://example.org/a_b",
        "www.example.org/c_d",
        "<script>alert(1)</script> and \\input{secret} stay text, as does $\\input{secret}$",
        "A|B",
        "\\end{verbatim} <b>``",
        "shortest 20",
    ]:
        assert "".join(phrase.split()) in letters, (phrase, text)
    assert "jury" not in text


def test_a_setters_markdown_renders_and_stays_text(tmp_path):
    problem = export("plain", tmp_path, *SCORED)
    run("lualatex", "-halt-on-error", "statement.tex", cwd=problem)
    assert_reads_as_the_setter_wrote(
        run("pdftotext", "-layout", problem / "statement.pdf", "-").stdout
    )
    run("tidy", "-quiet", "-errors", problem / "statement.html")
    assert_reads_as_the_setter_wrote(text_of_html((problem / "statement.html").read_text()))
    page = run("pandoc", "--from=gfm", "--to=html", problem / "statement.md").stdout
    assert "<script" not in page and "<ol" in page and "<blockquote>" in page
    assert_reads_as_the_setter_wrote(text_of_html(page))


def assert_has_formulas_and_picture(pdf):
    letters = unicodedata.normalize("NFKC", "".join(text_of_pdf(pdf).split()))
    assert "Ax+By=C" in letters and "(modB)" in letters and "frac" not in letters, letters
    assert re.search(r"image +60 +40", run("pdfimages", "-list", pdf).stdout)


def test_problemtools_renders_formulas_and_a_picture(tmp_path):
    problem = export("kattis", tmp_path, *SCORED)
    problemtools("problem2pdf", "-q", "-o", tmp_path / "out.pdf", problem)
    assert_has_formulas_and_picture(tmp_path / "out.pdf")
    problemtools("problem2html", "-q", "-d", tmp_path / "page", problem)
    assert re.search(r"3\.\s*Pour", text_of_html((tmp_path / "page/index.html").read_text()))


def test_bapctools_renders_formulas_and_a_picture(tmp_path):
    problem = export("icpc", tmp_path, *SCORED)
    bt(problem, "pdf", "--tex-command", "lualatex")
    assert_has_formulas_and_picture(problem / "problem.en.pdf")


@in_each_language
@pytest.mark.parametrize(
    "edition",
    [pytest.param(edition, marks=pytest.mark.only_with_all) for edition in OTHER_EDITIONS],
)
def test_each_edition_renders(tmp_path, edition, language):
    problem = export("plain", tmp_path, "--edition", edition, "--max", "7", "--language", language)
    run("lualatex", "-halt-on-error", "statement.tex", cwd=problem)
    assert "Missing character" not in (problem / "statement.log").read_text(errors="replace")
    run("tidy", "-quiet", "-errors", problem / "statement.html")
    sample = (problem / "tests/01.out").read_text()
    assert "".join(sample.split()) in "".join(text_of_pdf(problem / "statement.pdf").split())
