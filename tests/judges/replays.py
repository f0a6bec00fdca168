"""Judges that cannot be installed here, as far as a package meets them.

Each function reads an unpacked package as its judge does, builds the checker with that judge's
flags, and returns the tests, a function that calls the checker and reads its verdict, and a function
that scores as the judge does.
docs/judges.md describes each protocol.
"""

import base64
import configparser
import html
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from xml.etree import ElementTree

import yaml
from support import build, run

QDUOJ_CALLS = {
    *("access", "arch_prctl", "brk", "clock_gettime", "close", "exit_group", "faccessat", "fstat"),
    *("futex", "getrandom", "lseek", "mmap", "mprotect", "munmap", "newfstatat", "open", "openat"),
    *("pread64", "prlimit64", "read", "readlink", "readv", "rseq", "set_robust_list"),
    *("set_tid_address", "write", "writev"),
}


@dataclass
class Problem:
    tests: list[tuple[Path, Path]]
    verdict: Callable[[Path, Path, Path], str]  # from the input, the output and the jury's answer
    score: Callable[[set[Path]], float]  # from the inputs of the tests that passed
    seconds: float
    memory_mib: float
    title: str | None  # None where it is entered on the site
    validator: Path
    solutions: Path
    valid_status: int = 0


def load_yaml(path):
    return yaml.safe_load(path.read_text())


def with_answers(inputs, suffix):
    return [(path, path.with_suffix(suffix)) for path in inputs]


def built_in_comparison(_given, output, answer):
    """What every judge does without a checker, as far as they agree: it compares the words."""
    return "AC" if output.read_text().split() == answer.read_text().split() else "WA"


def all_or_nothing(groups):
    """Scores pairs of points and the inputs that must all pass to earn them."""
    return lambda passed: sum(points for points, inputs in groups if passed >= set(inputs))


def domjudge_score(folder, passed):
    # Nothing is inherited, so each folder's own file must say it all.
    settings = load_yaml(folder / "testdata.yaml")
    flags = settings["grader_flags"].split()
    assert set(flags) <= {"sum", "min", "max", "avg", "ignore_sample"}
    children = [path for path in sorted(folder.iterdir()) if path.is_dir()]
    if children:
        assert "min" not in flags
        counted = [
            child for child in children if not ("ignore_sample" in flags and child.name == "sample")
        ]
        score = sum(domjudge_score(child, passed) for child in counted)
    else:
        score = settings["accept_score"] if passed >= set(folder.glob("*.in")) else 0
    least, most = map(int, settings["range"].split())
    assert least <= score <= most
    return score


def domjudge(root):
    settings = load_yaml(root / "problem.yaml")
    assert (root / "problem.html").is_file()
    ini = configparser.ConfigParser()
    ini.read_string("[problem]\n" + (root / "domjudge-problem.ini").read_text())
    if has_checker := settings.get("validation") == "custom":
        [source] = root.glob("output_validators/*/*")
        checker = build(source, "g++", "-Wall", "-O2", "-std=gnu++20")

    def verdict(given, output, answer):
        feedback = output.with_suffix(".feedback")
        feedback.mkdir(exist_ok=True)
        done = run(checker, given, answer, f"{feedback}/", input=output.read_bytes(), status=None)
        assert [path.name for path in feedback.iterdir()] == ["judgemessage.txt"]
        return {42: "AC", 43: "WA"}[done.returncode]

    def score(passed):
        assert settings["type"] == "scoring"
        return domjudge_score(root / "data", passed)

    inputs = sorted(root.glob("data/sample/*.in")) + sorted(root.glob("data/secret/**/*.in"))
    [validator] = root.glob("input_validators/*/*")
    return Problem(
        with_answers(inputs, ".ans"),
        verdict if has_checker else built_in_comparison,
        score,
        ini.getfloat("problem", "timelimit"),
        settings["limits"]["memory"],
        settings["name"],
        validator,
        root / "submissions",
        valid_status=42,
    )


def hydro(root):
    [folder] = root.iterdir()
    data = folder / "testdata"
    assert "```input1\n" in (folder / "problem.md").read_text()
    assert all(path.is_file() for path in data.iterdir())
    config = load_yaml(data / "config.yaml")
    assert load_yaml(folder / "problem.yaml")["hidden"] is True and config["detail"] == "case"
    # A top-level list would override the subtasks, and a successful hack needs one to join.
    assert "cases" not in config
    subtasks = config["subtasks"]
    assert all(subtask["score"] > 0 for subtask in subtasks)
    tests = [
        (data / case["input"], data / case["output"]) for sub in subtasks for case in sub["cases"]
    ]
    seconds = int(config["time"].removesuffix("ms")) / 1000
    warnings = (root.parent / "warnings").read_text()
    assert (len(list(data.iterdir())) > 100) == ("data files" in warnings)
    assert len(tests) <= 100 and seconds * len(tests) <= 60
    if has_checker := config.get("checker_type") == "testlib":
        checker = build(data / config["checker"], "g++", "-Wall", "-O2", "-std=c++14")

    def verdict(*files):
        # FAIL counts against the contestant too.
        return "AC" if run(checker, *files, status=None).stderr.startswith("ok ") else "WA"

    def score(passed):
        assert all(subtask["type"] == "min" for subtask in subtasks)
        groups = [
            (sub["score"], [data / case["input"] for case in sub["cases"]]) for sub in subtasks
        ]
        return all_or_nothing(groups)(passed)

    return Problem(
        tests,
        verdict if has_checker else built_in_comparison,
        score,
        seconds,
        int(config["memory"].removesuffix("m")),
        load_yaml(folder / "problem.yaml")["title"],
        data / config["validator"],
        folder / "solutions",
    )


def hustoj(root):
    [path] = root.iterdir()
    document = ElementTree.parse(path).getroot()
    assert (document.tag, document.get("version")) == ("fps", "1.2")
    [item] = document
    assert re.fullmatch(
        "title time_limit memory_limit (img )*description input output sample_input sample_output "
        "(test_input test_output )+hint source solution( spj)?",
        " ".join(element.tag for element in item),
    )
    # The import saves each picture, and replaces its `src` in the description.
    for picture in item.findall("img"):
        assert base64.b64decode(picture.findtext("base64")).startswith(b"\x89PNG")
        assert f'src="{picture.findtext("src")}"' in item.findtext("description")
    inputs = [item.find("sample_input"), *item.findall("test_input")]
    answers = [item.find("sample_output"), *item.findall("test_output")]
    names = ["sample", *(element.get("name", f"test{n}") for n, element in enumerate(inputs[1:]))]
    assert [element.get("name") for element in inputs] == [
        element.get("name") for element in answers
    ]
    tests = with_answers([root / f"{name}.in" for name in names], ".out")
    for paths, *elements in zip(tests, inputs, answers, strict=True):
        for path, element in zip(paths, elements, strict=True):
            path.write_text(element.text)
    assert len(item.findtext("source")) <= 100
    if has_checker := item.find("spj") is not None:
        assert item.find("spj").get("language") == "C++"
        (root / "spj.cc").write_text(item.findtext("spj"))
        checker = build(root / "spj.cc", "g++")

    def weight(path):
        mark = re.search(r"\[(\d+)\]", path.name)
        return int(mark[1]) if mark else 10

    def score(passed):
        paths = sorted(given for given, _ in tests)
        groups = [list(group) for _, group in groupby(paths, lambda path: path.name.split(".")[0])]
        earned = all_or_nothing([(sum(map(weight, group)), group) for group in groups])(passed)
        return round(1000 * earned / max(100, sum(map(weight, paths)))) / 10

    def verdict(given, output, answer):
        return ["AC", "WA", "PE"][run(checker, given, answer, output, status=None).returncode]

    time, memory = item.find("time_limit"), item.find("memory_limit")
    assert memory.get("unit") == "mb"
    seconds = int(time.text) / {"s": 1, "ms": 1000}[time.get("unit")]
    # The title goes into the page as it is.
    assert "<" not in item.findtext("title")
    return Problem(
        tests,
        verdict if has_checker else built_in_comparison,
        score,
        seconds,
        int(memory.text),
        html.unescape(item.findtext("title")),
        root.parent / "jugs-extras/validator.cpp",
        root.parent / "jugs-extras/solutions",
    )


def qduoj(root):
    problem = json.loads((root / "1/problem.json").read_text())
    assert problem["display_id"] and problem["source"]
    assert (problem["template"], problem["answers"]) == ({}, [])
    assert problem["rule_type"] in ("ACM", "OI") and problem["tags"]
    for key in ["description", "input_description", "output_description", "hint"]:
        assert problem[key]["format"] == "html" and problem[key]["value"]
    assert all(sample["input"] and sample["output"] for sample in problem["samples"])
    data = root / "1/testcase"
    names = [f"{number + 1}.in" for number in range(len(list(data.glob("*.in"))))]
    assert [score["input_name"] for score in problem["test_case_score"]] == names
    points = {data / test["input_name"]: test["score"] for test in problem["test_case_score"]}
    assert min(points.values()) >= 1
    if has_checker := problem["spj"] is not None:
        assert problem["spj"]["language"] == "C++"
        (root / "spj.cpp").write_text(problem["spj"]["code"])
        checker = build(root / "spj.cpp", "g++", "-DONLINE_JUDGE", "-O2", "-std=c++20")

    def score(passed):
        assert problem["rule_type"] == "OI"
        return sum(points[given] for given in passed)

    def verdict(given, output, _answer):
        trace = ["strace", "-qq", "-o", root / "trace"]
        with given.open() as stdin:
            done = run(*trace, checker, given, output, stdin=stdin, status=None)
        start, *calls = (root / "trace").read_text().splitlines()
        assert start.startswith("execve(")
        assert {call.partition("(")[0] for call in calls} <= QDUOJ_CALLS
        assert all("O_RDONLY" in call for call in calls if call.startswith("open"))
        return ["AC", "WA"][done.returncode]

    return Problem(
        with_answers([data / name for name in names], ".out"),
        verdict if has_checker else built_in_comparison,
        score,
        problem["time_limit"] / 1000,
        problem["memory_limit"],
        problem["title"],
        root / "1/validator.cpp",
        root / "1/solutions",
    )


def luogu(root):
    assert all(path.is_file() for path in root.iterdir())
    assert (root.parent / "jugs.zip").stat().st_size <= 50_000_000
    inputs = sorted(root.glob("*.in"))
    assert all(len(re.findall(r"\d+", path.name)) == 1 for path in inputs)
    config = load_yaml(root / "config.yml")
    assert list(config) == [path.name for path in inputs]
    subtasks = {test["subtaskId"] for test in config.values()}
    assert len(subtasks) > 1 or sum(test["score"] for test in config.values()) == 100
    [limits] = {(test["timeLimit"] / 1000, test["memoryLimit"] / 1024) for test in config.values()}
    if has_checker := (root / "checker.cpp").exists():
        checker = build(root / "checker.cpp", "g++", "-fno-asm", "-std=c++14", "-O2")

    def score(passed):
        """With each subtask set to the minimum of its tests, as the printed steps ask."""
        earned = [
            (test["subtaskId"], test["score"] * (root / n in passed)) for n, test in config.items()
        ]
        return sum(min(points for of, points in earned if of == subtask) for subtask in subtasks)

    def verdict(*files):
        return ["AC", "WA", "WA"][run(checker, *files, status=None).returncode]

    return Problem(
        with_answers(inputs, ".out"),
        verdict if has_checker else built_in_comparison,
        score,
        *limits,
        None,
        root.parent / "jugs-extras/validator.cpp",
        root.parent / "jugs-extras/solutions",
    )


def uoj(root):
    pairs = [line.split(" ") for line in (root / "problem.conf").read_text().splitlines()]
    conf = dict(pairs)
    assert len(conf) == len(pairs)
    assert conf["use_builtin_judger"] == "on"
    assert int(conf["n_sample_tests"]) <= int(conf["n_ex_tests"])
    build(root / "std.cpp", "g++", "-O2")
    if has_checker := "use_builtin_checker" not in conf:
        checker = build(root / "chk.cpp", "g++", "-O2")

    def verdict(*files):
        return "AC" if run(checker, *files, status=None).stderr.split()[0] == "ok" else "WA"

    def path(prefix, kind, number):
        return root / f"{prefix}{conf[f'{kind}_pre']}{number}.{conf[f'{kind}_suf']}"

    tests = [
        (path(prefix, "input", number), path(prefix, "output", number))
        for prefix, key in [("ex_", "n_ex_tests"), ("", "n_tests")]
        for number in range(1, int(conf[key]) + 1)
    ]
    assert len(tests) == len(list(root.glob("*.in")))
    assert all(answer.stat().st_size < int(conf["output_limit"]) << 20 for _, answer in tests)

    def score(passed):
        ends = [0, *(int(conf[f"subtask_end_{n + 1}"]) for n in range(int(conf["n_subtasks"])))]
        assert ends[-1] == int(conf["n_tests"])
        ranges = [range(ends[n - 1] + 1, ends[n] + 1) for n in range(1, len(ends))]
        groups = [
            (int(conf[f"subtask_score_{n}"]), [path("", "input", number) for number in numbers])
            for n, numbers in enumerate(ranges, 1)
        ]
        if not all(passed >= set(inputs) for _, inputs in groups):
            return all_or_nothing(groups)(passed)
        return 100 if len(passed) == len(tests) else 97

    return Problem(
        tests,
        verdict if has_checker else built_in_comparison,
        score,
        int(conf["time_limit"]),
        int(conf["memory_limit"]),
        None,
        root / "val.cpp",
        root / "solutions",
    )
