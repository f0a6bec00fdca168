"""Stands in for a Python source, and runs it with each of the edits in JUGS_EDITS."""


def _jugs_edited(source: bytes, edits: bytes) -> str:
    """Returns once for each edit, in a process of its own, with the edited source.

    Each line of `edits` is a list of changes: where each starts and ends, and its new text.
    """
    import gc
    import os
    import signal
    import sys

    lines = edits.splitlines()

    def edited(number: str) -> str:
        text = source
        for start, end, new in reversed(eval(lines[int(number)])):
            text = text[:start] + new + text[end:]
        return text.decode("utf-8-sig", "replace")

    numbers = os.environ["JUGS_EDITS"].split()
    if len(numbers) == 1 or not hasattr(os, "fork"):
        return edited(numbers[0])
    # What is done here need not be done again for each edit.
    for module in (
        "collections",
        "dataclasses",
        "functools",
        "heapq",
        "math",
        "queue",
        "re",
        "typing",
    ):
        if f"import {module}".encode() in source or f"from {module} ".encode() in source:
            __import__(module)
    sys.excepthook = lambda *_: os._exit(1)
    getattr(gc, "freeze", gc.collect)()
    micros, slack = int(os.environ["JUGS_MICROS"]), int(os.environ["JUGS_SLACK"])
    for number in numbers:
        os.lseek(0, 0, os.SEEK_SET)
        reader, writer = os.pipe()
        child = os.fork()
        if child == 0:
            os.close(reader)
            os.dup2(writer, 1)
            signal.setitimer(signal.ITIMER_PROF, micros / 1e6)
            return edited(number)
        os.close(writer)
        with open(reader, "rb") as pipe:
            output = pipe.read(int(os.environ["JUGS_BYTES"]))
        _, status, usage = os.wait4(child, 0)
        ending = {0: b"+", int(signal.SIGPROF): b"?"}.get(status, b"-")
        os.write(1, output.replace(b"\0", b"?") + ending + b"\0")
        if number == "0":
            used = 0 if ending == b"?" else usage.ru_utime + usage.ru_stime
            micros = int(3e6 * used) + slack
    os._exit(0)
