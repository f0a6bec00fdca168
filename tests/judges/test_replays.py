"""Packages against the protocols of judges whose software is not run here."""

import pytest
from replays import domjudge, hustoj, hydro, luogu, qduoj, uoj
from support import HARD, TITLE, build, export, run


@pytest.mark.parametrize("hard", [False, True], ids=["default", "hard"])
@pytest.mark.parametrize("judge", [domjudge, hustoj, hydro, luogu, qduoj, uoj])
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

    validator = build(problem.validator, "g++")
    for given, _ in problem.tests:
        run(validator, input=given.read_bytes(), status=problem.valid_status)
    too_large = b"1 51 1\n" if hard else b"1 1001 1\n"
    assert run(validator, input=too_large, status=None).returncode in (3, 43)
