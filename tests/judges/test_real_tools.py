"""Packages in the judges' own software.

Each tool runs the packaged programs and compares their verdicts with their folders. `both_ways.py`
and `cycle.c` are right without being the jury's answer, and `no_moves.c` is wrong.
"""

import os
import re
import shlex
import shutil

import pytest
import yaml
from support import HARD, bt, build, command_for, export, problemtools, run, submissions, tool


def verify(problem):
    report = problemtools("verifyproblem", "-e", problem).stdout
    assert "jugs tested: 0 errors, 0 warnings" in report
    for source, _ in submissions(problem / "submissions"):
        assert re.search(rf"{re.escape(source.name)}.* OK", report), report


@pytest.mark.parametrize("flags", [[], HARD, ["--exact"], ["--max", "50"]], ids=" ".join)
def test_kattis_passes_verifyproblem(tmp_path, flags):
    verify(export("kattis", tmp_path, *flags))


def test_domjudge_passes_verifyproblem(tmp_path):
    verify(export("domjudge", tmp_path))


@pytest.mark.parametrize("flags", [[], [*HARD, "--allow-zero", "--max", "50"]], ids=" ".join)
def test_icpc_passes_bapctools(tmp_path, flags):
    problem = export("icpc", tmp_path, *flags)
    settings = (problem / "problem.yaml").read_text()
    bt(problem, "validate")
    report = bt(problem, "run").stderr
    for source, verdict in submissions(problem / "submissions"):
        shown = {"accepted": "AC", "wrong_answer": "WA"}[verdict]
        assert re.search(rf"{re.escape(source.name)}: +{shown} ", report), report
    assert (problem / "problem.yaml").read_text() == settings


def test_dmoj_judges_in_its_sandbox(tmp_path):
    problem = export("dmoj", tmp_path)
    settings = {
        "problem_storage_globs": [f"{tmp_path}/*"],
        "runtime": {"g++17": shutil.which("g++")},
    }
    (tmp_path / "judge.yml").write_text(yaml.safe_dump(settings))
    count = len(list(problem.glob("*.in")))
    dmoj = [tool("dmoj", "dmoj-cli"), "-c", tmp_path / "judge.yml", "--no-ansi", "-e", "CPP17"]
    for name, expected in [("accepted/cycle.c", "AC"), ("wrong_answer/no_moves.c", "WA")]:
        report = run(*dmoj, "submit", "jugs", "CPP17", problem / "solutions" / name).stdout
        verdicts = re.findall(r"Test case +\d+ (\w+)", report)
        assert verdicts == [expected] * count, report
    assert "case 1 (3 5 4), line 1" in report


def test_plain_passes_oj(tmp_path):
    problem = export("plain", tmp_path)
    checker = build(problem / "checker.cpp", "c++", "-O2")
    # At its start oj looks for a newer release, so it gets no network.
    offline = [*([] if os.geteuid() == 0 else ["sudo"]), "unshare", "--net"]
    oj = [*offline, "env", f"HOME={tmp_path}", tool("online-judge-tools", "oj"), "test"]
    count = len(list(problem.glob("tests/*.in")))
    for source, verdict in submissions(problem / "solutions"):
        right = verdict == "accepted"
        command = shlex.join(map(str, command_for(source)))
        arguments = ["-d", problem / "tests", "-c", command, "--judge-command", checker]
        report = run(*oj, *arguments, status=0 if right else 1).stdout
        assert (f"test success: {count} cases" if right else f"0 AC / {count} cases") in report
