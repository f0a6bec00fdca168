"""Judges that cannot be installed here, as far as a package meets them.

Each function reads an unpacked package as its judge does, builds the checker with that judge's
flags, and returns the tests with a function that calls the checker and reads its verdict.
docs/judges.md describes each protocol.
"""

import configparser
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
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
    seconds: float
    memory_mib: float
    title: str | None  # None where it is entered on the site
    validator: Path
    valid_status: int = 0


def load_yaml(path):
    return yaml.safe_load(path.read_text())


def with_answers(inputs, suffix):
    return [(path, path.with_suffix(suffix)) for path in inputs]


def domjudge(root):
    settings = load_yaml(root / "problem.yaml")
    assert settings["validation"] == "custom"
    assert (root / "problem.html").is_file()
    ini = configparser.ConfigParser()
    ini.read_string("[problem]\n" + (root / "domjudge-problem.ini").read_text())
    [source] = root.glob("output_validators/*/*")
    checker = build(source, "g++", "-Wall", "-O2", "-std=gnu++20")

    def verdict(given, output, answer):
        feedback = output.with_suffix(".feedback")
        feedback.mkdir(exist_ok=True)
        done = run(checker, given, answer, f"{feedback}/", input=output.read_bytes(), status=None)
        assert [path.name for path in feedback.iterdir()] == ["judgemessage.txt"]
        return {42: "AC", 43: "WA"}[done.returncode]

    inputs = sorted(root.glob("data/sample/*.in")) + sorted(root.glob("data/secret/*.in"))
    [validator] = root.glob("input_validators/*/*")
    limits = ini.getfloat("problem", "timelimit"), settings["limits"]["memory"]
    return Problem(with_answers(inputs, ".ans"), verdict, *limits, settings["name"], validator, 42)


def hydro(root):
    [folder] = root.iterdir()
    data = folder / "testdata"
    assert (folder / "problem.md").is_file()
    assert all(path.is_file() for path in data.iterdir())
    config = load_yaml(data / "config.yaml")
    assert config["checker_type"] == "testlib"
    seconds = int(config["time"].removesuffix("ms")) / 1000
    assert len(list(data.iterdir())) <= 100
    assert seconds * len(config["cases"]) <= 60
    checker = build(data / config["checker"], "g++", "-Wall", "-O2", "-std=c++14")

    def verdict(*files):
        message = run(checker, *files, status=None).stderr
        assert message.startswith(("ok ", "wrong answer ", "wrong output format "))
        return "AC" if message.startswith("ok ") else "WA"

    tests = [(data / case["input"], data / case["output"]) for case in config["cases"]]
    memory = int(config["memory"].removesuffix("m"))
    title = load_yaml(folder / "problem.yaml")["title"]
    return Problem(tests, verdict, seconds, memory, title, data / config["validator"])


def hustoj(root):
    [path] = root.iterdir()
    document = ElementTree.parse(path).getroot()
    assert (document.tag, document.get("version")) == ("fps", "1.2")
    [item] = document
    assert re.fullmatch(
        "title time_limit memory_limit description input output sample_input sample_output "
        "(test_input test_output )+hint source solution spj",
        " ".join(element.tag for element in item),
    )
    inputs = [item.find("sample_input"), *item.findall("test_input")]
    answers = [item.find("sample_output"), *item.findall("test_output")]
    tests = with_answers([root / f"{number}.in" for number in range(len(inputs))], ".out")
    for paths, *elements in zip(tests, inputs, answers, strict=True):
        for path, element in zip(paths, elements, strict=True):
            path.write_text(element.text)
    assert item.find("spj").get("language") == "C++"
    (root / "spj.cc").write_text(item.findtext("spj"))
    checker = build(root / "spj.cc", "g++")

    def verdict(given, output, answer):
        return ["AC", "WA", "PE"][run(checker, given, answer, output, status=None).returncode]

    time, memory = item.find("time_limit"), item.find("memory_limit")
    assert memory.get("unit") == "mb"
    seconds = int(time.text) / {"s": 1, "ms": 1000}[time.get("unit")]
    validator = root.parent / "jugs-extras/validator.cpp"
    return Problem(tests, verdict, seconds, int(memory.text), item.findtext("title"), validator)


def qduoj(root):
    problem = json.loads((root / "1/problem.json").read_text())
    assert problem["display_id"] and problem["source"]
    assert (problem["rule_type"], problem["template"], problem["answers"]) == ("ACM", {}, [])
    assert isinstance(problem["tags"], list)
    for key in ["description", "input_description", "output_description", "hint"]:
        assert problem[key]["format"] == "html" and problem[key]["value"]
    assert all(sample["input"] and sample["output"] for sample in problem["samples"])
    data = root / "1/testcase"
    names = [f"{number + 1}.in" for number in range(len(list(data.glob("*.in"))))]
    assert [score["input_name"] for score in problem["test_case_score"]] == names
    assert problem["spj"]["language"] == "C++"
    (root / "spj.cpp").write_text(problem["spj"]["code"])
    checker = build(root / "spj.cpp", "g++", "-DONLINE_JUDGE", "-O2", "-std=c++20")

    def verdict(given, output, _answer):
        trace = ["strace", "-qq", "-o", root / "trace"]
        with given.open() as stdin:
            done = run(*trace, checker, given, output, stdin=stdin, status=None)
        start, *calls = (root / "trace").read_text().splitlines()
        assert start.startswith("execve(")
        assert {call.partition("(")[0] for call in calls} <= QDUOJ_CALLS
        assert all("O_RDONLY" in call for call in calls if call.startswith("open"))
        return ["AC", "WA"][done.returncode]

    tests = with_answers([data / name for name in names], ".out")
    limits = problem["time_limit"] / 1000, problem["memory_limit"]
    return Problem(tests, verdict, *limits, problem["title"], root / "1/validator.cpp")


def luogu(root):
    assert all(path.is_file() for path in root.iterdir())
    assert (root.parent / "jugs.zip").stat().st_size <= 50_000_000
    inputs = sorted(root.glob("*.in"))
    assert all(len(re.findall(r"\d+", path.name)) == 1 for path in inputs)
    config = load_yaml(root / "config.yml")
    assert list(config) == [path.name for path in inputs]
    assert sum(test["score"] for test in config.values()) == 100
    [limits] = {(test["timeLimit"] / 1000, test["memoryLimit"] / 1024) for test in config.values()}
    checker = build(root / "checker.cpp", "g++", "-fno-asm", "-std=c++14", "-O2")

    def verdict(*files):
        return ["AC", "WA", "WA"][run(checker, *files, status=None).returncode]

    validator = root.parent / "jugs-extras/validator.cpp"
    return Problem(with_answers(inputs, ".out"), verdict, *limits, None, validator)


def uoj(root):
    pairs = [line.split(" ") for line in (root / "problem.conf").read_text().splitlines()]
    conf = dict(pairs)
    assert len(conf) == len(pairs)
    assert conf["use_builtin_judger"] == "on" and "use_builtin_checker" not in conf
    assert int(conf["n_sample_tests"]) <= int(conf["n_ex_tests"])
    build(root / "std.cpp", "g++", "-O2")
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
    limits = int(conf["time_limit"]), int(conf["memory_limit"])
    return Problem(tests, verdict, *limits, None, root / "val.cpp")
