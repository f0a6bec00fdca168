"""Packages in the judges' own software.

Each tool runs the packaged programs and compares their verdicts with their folders. `both_ways.py`
is right without being the jury's answer, and `no_moves.c` is wrong.
"""

import os
import re
import shlex
import shutil

import pytest
import yaml
from support import (
    HARD,
    SCORED,
    SCORES,
    bt,
    build,
    command_for,
    editions,
    export,
    problemtools,
    run,
    submissions,
    tool,
)


def verify(problem):
    report = problemtools("verifyproblem", "-e", problem).stdout
    assert "jugs tested: 0 errors, 0 warnings" in report
    for source, _ in submissions(problem / "submissions"):
        assert re.search(rf"{re.escape(source.name)}.* OK", report), report
    return report


@pytest.mark.parametrize(
    "flags", [[], HARD, ["--exact"], ["--max", "50"], *editions("poj3414")], ids=" ".join
)
def test_kattis_passes_verifyproblem(tmp_path, flags):
    verify(export("kattis", tmp_path, *flags))


def test_problemtools_scores_the_groups(tmp_path):
    report = verify(export("kattis", tmp_path, *SCORED))
    for name, score in SCORES.items():
        verdict = f"AC \\({score}\\)" if score else "WA"
        assert re.search(rf"{re.escape(name.split('/')[1])}.* OK.*{verdict}", report), report


@pytest.mark.parametrize("flags", [[], *editions()], ids=" ".join)
def test_domjudge_passes_verifyproblem(tmp_path, flags):
    verify(export("domjudge", tmp_path, *flags))


@pytest.mark.parametrize(
    "flags",
    [
        [],
        [*HARD, "--allow-zero", "--max", "50"],
        pytest.param(SCORED, id="scored", marks=pytest.mark.only_with_all),
        *editions("pour1"),
    ],
    ids=" ".join,
)
def test_icpc_passes_bapctools(tmp_path, flags):
    problem = export("icpc", tmp_path, *flags)
    settings = (problem / "problem.yaml").read_text()
    bt(problem, "validate")
    report = bt(problem, "run").stderr
    for source, verdict in submissions(problem / "submissions"):
        shown = {"accepted": "AC", "wrong_answer": "WA"}[verdict]
        assert re.search(rf"{re.escape(source.name)}: +{shown} ", report), report
    assert (problem / "problem.yaml").read_text() == settings


def dmoj(problem, source):
    """What DMOJ's judge prints for a packaged program in C or C++."""
    scratch = problem.parent
    settings = {
        "problem_storage_globs": [f"{scratch}/*"],
        "runtime": {"g++17": shutil.which("g++")},
    }
    (scratch / "judge.yml").write_text(yaml.safe_dump(settings))
    cli = [tool("dmoj", "dmoj-cli"), "-c", scratch / "judge.yml", "--no-ansi", "-e", "CPP17"]
    return run(*cli, "submit", "jugs", "CPP17", problem / "solutions" / source).stdout


@pytest.mark.parametrize("flags", [[], *editions("p1432")], ids=" ".join)
def test_dmoj_judges_in_its_sandbox(tmp_path, flags):
    problem = export("dmoj", tmp_path, *flags)
    right = "accepted/bfs.cpp" if flags else "accepted/cycle.c"
    count = len(list(problem.glob("*.in")))
    for source, expected in [(right, "AC"), ("wrong_answer/no_moves.c", "WA")]:
        report = dmoj(problem, source)
        assert re.findall(r"Test case +\d+ (\w+)", report) == [expected] * count, report
    assert "case 1 (" not in report, "the checker's message quotes a secret case"


def test_dmoj_scores_the_groups(tmp_path):
    problem = export("dmoj", tmp_path, *SCORED)
    items = yaml.safe_load((problem / "init.yml").read_text())["test_cases"]
    for source, expected in SCORES.items():
        report = dmoj(problem, source)
        # The judge prints no points. The site adds up the batches whose tests all passed.
        verdicts = iter(re.findall(r"(?:Test case|Case) +\d+ (\S+)", report))
        passed = [{next(verdicts) for _ in item.get("batched", [item])} == {"AC"} for item in items]
        assert report.count("Batch #") == 3, report
        assert sum(item["points"] * ok for item, ok in zip(items, passed, strict=True)) == expected


@pytest.mark.parametrize("flags", [[], *editions("hdu1415")], ids=" ".join)
def test_plain_passes_oj(tmp_path, flags):
    problem = export("plain", tmp_path, *flags)
    checker = problem / "checker.cpp"
    judging = ["--judge-command", build(checker, "c++", "-O2")] if checker.exists() else []
    # At its start oj looks for a newer release, so it gets no network.
    offline = [*([] if os.geteuid() == 0 else ["sudo"]), "unshare", "--net"]
    oj = [*offline, "env", f"HOME={tmp_path}", tool("online-judge-tools", "oj"), "test"]
    count = len(list(problem.glob("tests/*.in")))
    for source, verdict in submissions(problem / "solutions"):
        right = verdict == "accepted"
        command = shlex.join(map(str, command_for(source)))
        arguments = ["-d", problem / "tests", "-c", command, *judging]
        report = run(*oj, *arguments, status=0 if right else 1).stdout
        assert (f"test success: {count} cases" if right else f" AC / {count} cases") in report
        if source.name in ("no_moves.c", "trailing_space.cpp") and not right:
            assert f" 0 AC / {count} cases" in report
