"""Packages against the protocols of judges whose software is not run here."""

import pytest
from replays import domjudge, hustoj, hydro, luogu, qduoj, uoj
from support import HARD, SCORED, SCORES, TITLE, build, command_for, export, run, submissions

# The edition that each judge is tried in on every change.
SPREAD = {
    domjudge: "p1432",
    hustoj: "pour1",
    hydro: "poj3414",
    luogu: "p1432",
    qduoj: "pour1",
    uoj: "hdu1415",
}
LIMITS = {"hdu1415": (1, 32), "poj3414": (1, 64), "pour1": (1, 256), "p1432": (1, 128)}


def passed_by(source, problem, output):
    """The inputs of the tests that a packaged program passes."""
    command, passed = command_for(source), set()
    for given, answer in problem.tests:
        output.write_text(run(*command, input=given.read_bytes()).stdout)
        if problem.verdict(given, output, answer) == "AC":
            passed.add(given)
    return passed


def assert_valid(problem):
    """Returns the validator, which has passed every test."""
    validator = build(problem.validator, "g++")
    for given, _ in problem.tests:
        run(validator, input=given.read_bytes(), status=problem.valid_status)
    return validator


@pytest.mark.parametrize("hard", [False, True], ids=["default", "hard"])
@pytest.mark.parametrize("judge", SPREAD)
def test_replay(tmp_path, judge, hard):
    flags = [*HARD, "--max", "50", "--time-limit", "1", "--memory-limit", "64", "--title", TITLE]
    problem = judge(export(judge.__name__, tmp_path, *(flags if hard else [])))
    assert (problem.seconds, problem.memory_mib) == ((1, 64) if hard else (2, 256))
    assert problem.title in (None, TITLE if hard else "Jugs")
    assert len(problem.tests) >= 10

    untidy = "PE" if judge is hustoj else "WA" if hard else "AC"
    output = tmp_path / "output"
    for given, answer in problem.tests:
        jury = answer.read_text()
        for text, expected in [
            (jury, "AC"),
            ("empty A\n" + jury, "WA" if hard else "AC"),
            (jury.removesuffix("success\n") + "empty A\nempty B\nsuccess\n", "WA"),
            ("", "WA"),
            (jury.replace("\n", " \n"), untidy),
        ]:
            output.write_text(text)
            assert problem.verdict(given, output, answer) == expected, (given, text[:100])

    validator = assert_valid(problem)
    too_large = b"1 51 1\n" if hard else b"1 1001 1\n"
    assert run(validator, input=too_large, status=None).returncode in (3, 43)


@pytest.mark.parametrize(
    ("judge", "edition"),
    [
        pytest.param(judge, edition, marks=[] if edition == usual else pytest.mark.only_with_all)
        for judge, usual in SPREAD.items()
        for edition in LIMITS
    ],
)
def test_edition(tmp_path, judge, edition):
    problem = judge(export(judge.__name__, tmp_path, "--edition", edition))
    # At a second each, the 91 tests would exceed Hydro's bound on the sum of the time limits.
    limits = (0.6, 64) if (judge, edition) == (hydro, "poj3414") else LIMITS[edition]
    assert (problem.seconds, problem.memory_mib) == limits
    for source, verdict in submissions(problem.solutions):
        # The real tools run the Python solution. Here its slow start would add minutes.
        if source.suffix != ".py":
            passed = passed_by(source, problem, tmp_path / "output")
            assert (len(passed) == len(problem.tests)) == (verdict == "accepted"), source
    too_large = {"pour1": b"1\n1\n40001\n1\n", "p1432": b"1\n1 1001 1\n"}.get(
        edition, b"1 1001 1\n"
    )
    assert run(assert_valid(problem), input=too_large, status=None).returncode in (3, 43)


@pytest.mark.parametrize("judge", SPREAD)
def test_scores(tmp_path, judge):
    problem = judge(export(judge.__name__, tmp_path, *SCORED))
    assert_valid(problem)
    for name, expected in SCORES.items():
        score = problem.score(passed_by(problem.solutions / name, problem, tmp_path / "output"))
        if judge is qduoj and 0 < expected < 100:
            # It has no groups, so the tests that pass in a failed group earn their points too.
            assert expected <= score < 100, name
        else:
            assert score == expected, name


@pytest.mark.parametrize("flags", [[], SCORED], ids=["pass-fail", "scored"])
def test_hydro_hack_succeeds_only_against_a_wrong_program(tmp_path, flags):
    problem = hydro(export("hydro", tmp_path, *flags))
    hack, empty = tmp_path / "hack.in", tmp_path / "empty"
    hack.write_text("123 457 456\n")
    empty.touch()
    run(assert_valid(problem), input=hack.read_bytes())
    # No reference solution runs for a hack, so it has no answer.
    problem.tests = [(hack, empty)]
    # The cycle is not shortest here. That is right under the problem's own rules.
    for name, survives in [("bfs.cpp", True), ("cycle.c", True), ("no_moves.c", False)]:
        [source] = problem.solutions.glob(f"*/{name}")
        assert bool(passed_by(source, problem, tmp_path / "output")) == survives, name
