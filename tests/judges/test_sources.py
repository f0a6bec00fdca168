"""The exported C builds without a warning in every dialect that a judge uses, and all exported
source passes lint. The solutions are templates until they are exported, so they are linted here.
"""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import OTHER_EDITIONS, SCORED, export, run, tool

WARNINGS = ["-pedantic", "-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Werror"]
STANDARDS = ["c99", "c17", "c++98", "c++11", "c++14", "c++17", "c++20"]
PROJECT = Path(__file__).parents[2]
TIDY = [tool("lint", "clang-tidy"), "--quiet", f"--config-file={PROJECT}/.clang-tidy"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A checker for each protocol, the validator, and the solutions below solutions/."""

    def exported(judge):
        return export(judge, tmp_path_factory.mktemp(judge), "--max", "5")

    plain = exported("plain")
    [kattis] = exported("kattis").glob("output_validators/*/*")
    qduoj = json.loads((exported("qduoj") / "1/problem.json").read_text())
    hustoj = ElementTree.parse(exported("hustoj") / "jugs.xml")
    (plain / "kattis.cpp").write_text(kattis.read_text())
    (plain / "qduoj.cpp").write_text(qduoj["spj"]["code"])
    (plain / "hustoj.cpp").write_text(hustoj.findtext("item/spj"))
    assert len(list(plain.glob("*.cpp"))) == 5
    return plain


@pytest.mark.parametrize("standard", STANDARDS)
def test_builds_without_warnings(folder, standard):
    flags = [*WARNINGS, f"-std={standard}", "-x", standard.rstrip("0123456789")]
    sources = list(folder.glob("*.cpp"))
    run("clang", *flags, "-fsyntax-only", *sources)
    # Some of GCC's warnings come from its optimiser.
    depth = ["-O2", "-S"] if standard in ("c99", "c++20") else ["-fsyntax-only"]
    run("gcc", *flags, *depth, *sources, cwd=folder)


@pytest.mark.parametrize(
    "flags",
    [
        pytest.param(SCORED, id="scored"),
        *(
            ["--edition", edition, "--max", "5", "--goal", "b"]
            for edition in OTHER_EDITIONS
            if edition != "hdu1415"
        ),
        ["--edition", "poj3414", "--max", "5"],
    ],
    ids=" ".join,
)
def test_each_variant_of_the_sources_is_clean(tmp_path, flags):
    plain = export("plain", tmp_path, *flags)
    c_files = [*plain.glob("*.cpp"), *plain.glob("solutions/*/*.c")]
    cpp_files = [*plain.glob("solutions/*/*.cpp")]
    run("gcc", *WARNINGS, "-std=c99", "-x", "c", "-O2", "-S", *c_files, cwd=plain)
    run("clang", *WARNINGS, "-std=c++98", "-x", "c++", "-fsyntax-only", *c_files)
    run("g++", "-Wall", "-Wextra", "-Werror", "-std=c++98", "-fsyntax-only", *cpp_files)
    tidy = [*TIDY, "--checks=-clang-analyzer-*"]
    run(*tidy, *plain.glob("solutions/*/*.c"), "--", "-std=c99")
    run(*tidy, *plain.glob("solutions/*/bfs.cpp"), *plain.glob("solutions/*/small*"), "--")
    for python in plain.glob("solutions/*/*.py"):
        for command in [["check"], ["format", "--check"]]:
            run(tool("lint", "ruff"), *command, "--no-cache", "--line-length", "100", python)
        run(tool("lint", "mypy"), "--cache-dir", "/dev/null", "--strict", python)


def test_passes_clang_tidy(folder):
    tidy = [*TIDY]
    for driver, source in [("checker", "qduoj"), ("validator", "validator")]:
        parts = [
            PROJECT / "tests/integration/support/portable" / name
            for name in ["records.c", f"{driver}_driver.c"]
        ]
        text = f"#define main packaged_main\n{(folder / f'{source}.cpp').read_text()}#undef main\n"
        (folder / f"{driver}_driver.c").write_text(
            text + "".join(part.read_text() for part in parts)
        )
    c99 = ["--", "-x", "c", "-std=c99", "-D_POSIX_C_SOURCE=200809L"]
    run(*tidy, folder / "checker.cpp", folder / "validator.cpp", *c99)
    # The rest is mostly the same code again, on which the analyser would spend a minute.
    tidy.append("--checks=-clang-analyzer-*")
    mains = [folder / "kattis.cpp", folder / "hustoj.cpp"]
    others = [
        *folder.glob("*_driver.c"),
        *PROJECT.glob(".fuzz/portable/*.c"),
    ]
    run(*tidy, *mains, *others, *c99, "-I", folder)
