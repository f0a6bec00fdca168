"""Exporting packages and running other people's tools on them. .ci/judges sets the variables."""

import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

TOOLS = Path(os.environ["JUGS_JUDGE_TOOLS"])
GEN = os.environ["JUGS_GEN"]
HARD = ["--goal", "b", "--shortest", "--strict"]
# Markup of every format that a package uses.
TITLE = '<b>50% & "more" ]]> it\'s #1: {$x_1^2} \\ -- ~'
OTHER_EDITIONS = ["hdu1415", "poj3414", "pour1", "p1432"]
SCORED = ["--problem", Path(__file__).parent / "scored/jugs.toml"]
# What the packaged programs earn in that problem.
SCORES = {
    "accepted/bfs.cpp": 100,
    "partially_accepted/cycle.c": 80,
    "partially_accepted/small_grid.cpp": 30,
    "wrong_answer/no_moves.c": 0,
}

# The tests read what the tools print, and each of these makes some tool colour a pipe.
for variable in ("CI", "GITLAB_CI", "FORCE_COLOR"):
    os.environ.pop(variable, None)


def run(*command, status=0, **options):
    """Runs a command, which must end with `status` unless that is None."""
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, check=False, timeout=900, **options)
    done.stdout, done.stderr = (
        data.decode(errors="replace") for data in (done.stdout, done.stderr)
    )
    assert status in (None, done.returncode), f"{words}\n{done.stdout}\n{done.stderr}"
    return done


def editions(*usual):
    """The flags of each other edition. All but the `usual` ones are tested only with --all."""
    return [
        pytest.param(
            ["--edition", name],
            id=name,
            marks=[] if name in usual else pytest.mark.only_with_all,
        )
        for name in OTHER_EDITIONS
    ]


def tool(package, name):
    return TOOLS / package / "bin" / name


def export(judge, scratch, *flags):
    """Exports a zip and returns the folder `jugs` that holds what was in it.

    The command's warnings are kept beside it, in the file `warnings`.
    """
    done = run(GEN, "package", judge, "--out", scratch / "jugs.zip", *flags)
    (scratch / "warnings").write_text(done.stderr)
    with zipfile.ZipFile(scratch / "jugs.zip") as archive:
        archive.extractall(scratch if judge in ("kattis", "icpc") else scratch / "jugs")
    return scratch / "jugs"


def build(source, *compiler):
    program = source.with_suffix("")
    run(*compiler, "-o", program, source)
    return program


def submissions(folder):
    """The packaged programs, each with the name of its folder, which is its verdict."""
    found = [(path, path.parent.name) for path in sorted(folder.glob("*/*.*"))]
    assert {"accepted", "wrong_answer"} <= {verdict for _, verdict in found}
    return found


def command_for(source):
    if source.suffix == ".py":
        return [shutil.which("pypy3"), source]
    return [build(source, "gcc" if source.suffix == ".c" else "g++", "-O1")]


def problemtools(name, *arguments, **options):
    return run(tool("problemtools", name), *arguments, **options)


def bt(problem, *arguments, **options):
    # Its cache would otherwise know the problem's uuid from another folder, and warn.
    cache = problem.parent / ".cache"
    cache.mkdir(exist_ok=True)
    # Other tests change LuaLaTeX's font cache meanwhile, and latexmk would start again each time.
    (cache / "latexmk").mkdir(exist_ok=True)
    ignored = "$hash_calc_ignore_pattern{$_} = '^' for qw(lua luc gz);\n"
    (cache / "latexmk/latexmkrc").write_text(ignored)
    environment = {**os.environ, "TMPDIR": str(cache), "XDG_CONFIG_HOME": str(cache)}
    command = [tool("bapctools", "bt"), *arguments, "--no-bar"]
    return run(*command, cwd=problem, env=environment, **options)
