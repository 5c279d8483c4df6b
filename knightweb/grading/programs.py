"""Build a submission, and ask it about one case at a time."""

import re
import shutil
import signal
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from knightweb.formats.pasted.decoding import decode
from knightweb.grading.cases import Case
from knightweb.grading.processes import Process, Stopped
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.model import GoalName

HARNESSES = Path(__file__).parent / "harnesses"
METHODS: dict[str, GoalName] = {
    "shortestPath": "path",
    "shortest_path": "path",
    "tourOfKnight": "tour",
}
LANGUAGES = {".py": "python", ".java": "java", ".cpp": "cpp", ".cc": "cpp", ".cxx": "cpp"}
COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.S)
READY = b"ready\n"
SECONDS_TO_BUILD, SECONDS_TO_START = 90, 20
ERROR_LINES = 12


class CannotRun(PuzzleError):
    """The program cannot be built, or started."""


class Result(NamedTuple):
    output: str = ""
    trouble: Literal["", "crash", "slow"] = ""
    message: str = ""

    @property
    def numbers(self) -> list[int] | None:
        """None if it has anything else in it but brackets and commas."""
        words = re.findall(r"[^\s,\[\]]+", self.output)
        return list(map(int, words)) if all(re.fullmatch(r"-?\d{1,18}", w) for w in words) else None


def _crash(code: int, errors: str) -> Result:
    how = f"with exit code {code}"
    with suppress(ValueError):
        how = f"on {signal.Signals(-code).name}"
    shown = "\n".join(errors.splitlines()[-ERROR_LINES:])
    return Result("", "crash", f"It stopped {how}.\n{shown}".strip())


@dataclass
class Program:
    kind: GoalName
    command: Sequence[str]
    folder: Path | None = None
    takes_many: bool = False  # one process answers case after case, a line to each
    _process: Process | None = field(default=None, repr=False)

    def _started(self) -> Process:
        if self._process:
            return self._process
        try:
            process = self._process = Process(self.command, self.folder)
        except OSError as error:
            raise CannotRun(f"Cannot run {self.command[0]}: {error.strerror}.") from None
        deadline = time.monotonic() + SECONDS_TO_START
        try:
            if self.takes_many and process.line(deadline).replace(b"\r", b"") != READY:
                raise CannotRun(f"It cannot be loaded. {_crash(*process.ending(deadline)).message}")
        except (TimeoutError, Stopped):
            raise CannotRun("It does not finish loading.") from None
        return process

    def answer(self, case: Case, seconds: float) -> Result:
        process = self._started()
        deadline = time.monotonic() + seconds
        process.send(case.text, is_all=not self.takes_many)
        try:
            if self.takes_many and (line := process.line(deadline)):
                return Result(line.decode(errors="replace").strip())
            output = process.all_output(deadline).decode(errors="replace").strip()
            code, errors = process.ending(deadline)
            result = _crash(code, errors) if code or self.takes_many else Result(output)
        except TimeoutError:
            result = Result(
                "", "slow", f"It was still running after {seconds:g} s, and was stopped."
            )
        except Stopped as why:
            result = Result("", "slow", f"{why}, and was stopped.")
        self.stop()
        return result

    def stop(self) -> None:
        if self._process:
            self._process.stop()
        self._process = None


def _tool(language: str, *names: str) -> str:
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise CannotRun(f"Testing {language} needs {' or '.join(names)}, which is not installed.")


def _compile(command: list[str], folder: Path) -> None:
    process, deadline = Process(command, folder), time.monotonic() + SECONDS_TO_BUILD
    try:
        process.send("", is_all=True)
        process.all_output(deadline)
        code, errors = process.ending(deadline)
    except (TimeoutError, Stopped):
        raise CannotRun("It does not finish compiling.") from None
    finally:
        process.stop()
    if code:
        shown = "\n".join(errors.splitlines()[:ERROR_LINES])
        raise CannotRun(f"It does not compile.\n{shown}")


def _has_point(source: str) -> bool:
    return re.search(r"\b(?:class|struct|record)\s+Point\b", COMMENT.sub("", source)) is not None


def _python(source: str, method: str, path: Path, folder: Path) -> list[str]:
    (copy := folder / path.name).write_text(source, "utf-8")
    if not method:
        return [sys.executable, str(copy)]
    return [
        sys.executable,
        str(HARNESSES / "harness.py"),
        str(copy),
        method,
        str(path.parent.resolve()),
    ]


def _java(source: str, method: str, path: Path, folder: Path) -> list[str]:
    javac, java = _tool("Java", "javac"), _tool("Java", "java")
    source = re.sub(r"^\s*package [\w.]+;", "", source, flags=re.M)
    public = re.search(r"\bpublic\s+(?:final\s+)?class\s+(\w+)", COMMENT.sub("", source))
    name = public[1] if public else path.stem
    # On the first line, so that errors keep their line numbers.
    in_scope = "import java.util.*; import java.util.function.*; import java.util.stream.*; "
    (folder / f"{name}.java").write_text(in_scope + source, "utf-8")
    for helper in ("Harness", *["Point"] * (not _has_point(source))) if method else ():
        shutil.copy(HARNESSES / f"{helper}.java", folder)
    sources = [file.name for file in folder.glob("*.java")]
    _compile([javac, "-encoding", "UTF-8", "-nowarn", "-Xmaxerrs", "3", *sources], folder)
    return [
        java,
        "-XX:+UseSerialGC",
        "-Xmx1g",
        "-cp",
        ".",
        *(["Harness", method] if method else [name]),
    ]


def _cpp(source: str, method: str, path: Path, folder: Path) -> list[str]:
    (folder / "solution.cpp").write_text(source, "utf-8")
    flags = ["-std=c++17", "-O1", "-w", "-Wfatal-errors", "-D_GLIBCXX_ASSERTIONS", "-o", "program"]
    if method:
        flags += [f"-DMETHOD={method}", f"-D{METHODS[method].upper()}_PROBLEM", "-I."]
        flags += ["-DOWN_POINT"] * _has_point(source)
    main = str(HARNESSES / "harness.cpp") if method else "solution.cpp"
    _compile([_tool("C++", "g++", "clang++"), *flags, main], folder)
    return [str(folder / "program")]


def method_in(source: str) -> str:
    """That of its class Solution, or "" if it is a whole program."""
    source = re.sub(r"#.*", "", COMMENT.sub("", source))
    if not re.search(r"\b(?:class|struct)\s+Solution\b", source):
        return ""
    return next((name for name in METHODS if re.search(rf"\b{name}\s*\(", source)), "")


def source_of(path: Path) -> str:
    try:
        return decode(path.read_bytes())[0]
    except OSError as error:
        raise CannotRun(f"Cannot read {path}: {error.strerror}.") from None


def build(path: Path, kind: GoalName | None, folder: Path) -> Program:
    """`folder` is an empty one, to build and run it in."""
    if (language := LANGUAGES.get(path.suffix.lower())) is None:
        raise CannotRun(f"{path.name} is not .py, .java or .cpp. Give a command after --.")
    source = source_of(path)
    method = method_in(source)
    if not (problem := METHODS.get(method, kind)):
        wanted = " or ".join(METHODS)
        raise CannotRun(
            f"It has no class Solution with {wanted}. Name the class Solution, "
            "or for a whole program give --kind."
        )
    if kind and kind != problem:
        raise CannotRun(f"Its method, {method}, is for a {problem} and not a {kind}.")
    builder = {"python": _python, "java": _java, "cpp": _cpp}[language]
    return Program(problem, builder(source, method, path, folder), folder, takes_many=bool(method))
