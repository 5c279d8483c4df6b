"""The commands that test programs and write assignments."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from knightweb.cli.commands import BAD_INPUT, FOUND, IMPOSSIBLE, WIDEST_PRINTED
from knightweb.formats.fields import fields_of
from knightweb.formats.links.address import address_of
from knightweb.formats.writers.tables import write_columns, write_table
from knightweb.grading.cases import Case, cases_of, fewest_moves
from knightweb.grading.packages import write_package
from knightweb.grading.programs import LANGUAGES, CannotRun, Program, build, method_in, source_of
from knightweb.grading.testing import Failure, Report, test_program
from knightweb.library.saving import write
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.model import GoalName, Puzzle
from knightweb.puzzle.verdicts import Verdict
from knightweb.puzzle.wording import many
from knightweb.service import replies
from knightweb.service.operations import prepare
from knightweb.settings import DEFAULTS
from knightweb.solvers.budget import Budget

NOT_SANDBOXED = "Each program runs with your own rights. It is not sandboxed."
HEADINGS = ("Submission", "Verdict", "Smallest failure", "Message", "Likely cause", "Link")
LONGEST_GOT = 300

Options = dict[str, Any]


def _solve(puzzle: Puzzle) -> Verdict:
    found: Verdict = prepare(puzzle.goal or "", {}, DEFAULTS, puzzle).without_warming_up(Budget())
    return found


def _url(case: Case, options: Options) -> str:
    return str(options["site"].rstrip("/") + address_of(case.puzzle, case.kind).path)


def _expected(case: Case) -> int | str:
    return fewest_moves(case) if case.target else f"any tour from {case.start}"


def _where(case: Case) -> str:
    ends = f"from {case.start}" + (f" to {case.target}" if case.target else "")
    barriers = f" with {many(case.weight[1], 'barrier')}" if case.weight[1] else ""
    return "{}×{}".format(*case.shape) + f"{barriers}, {ends}"


def _got(failure: Failure) -> int | str | None:
    if failure.case.target and failure.got.removeprefix("-").isdecimal():
        return int(failure.got[:LONGEST_GOT])
    return failure.got[:LONGEST_GOT] or None


def _reply(report: Report, options: Options) -> dict[str, Any]:
    reply: dict[str, Any] = {"valid": not report.failure, "tests": report.tests}
    if failure := report.failure:
        reply["failure"] = {
            "puzzle": fields_of(failure.case.puzzle),
            "expected": _expected(failure.case),
            "got": _got(failure),
            "message": failure.words,
            "url": _url(failure.case, options),
        }
    return reply


def _drawing(case: Case) -> list[str]:
    marks = {case.target: "T", case.start: "S"}
    return [
        "  " + " ".join(marks.get((row, col), mark) for col, mark in enumerate(line))
        for row, line in enumerate(case.rows if max(case.shape) <= WIDEST_PRINTED // 2 else ())
    ]


def _words(report: Report, options: Options) -> str:
    if not (failure := report.failure):
        return f"All {report.tests:,} tests pass."
    case, got = failure.case, _got(failure)
    least = " Nothing can be taken from this board." if failure.is_smallest else ""
    answers = f"Expected: {_expected(case)}\nGot: {'nothing' if got is None else got}"
    lines = [f"It fails on {_where(case)}.{least}", *_drawing(case), answers, failure.words]
    return "\n".join([*lines, _url(case, options)])


def _tested(program: Program, label: str, options: Options) -> Report:
    total = len(cases_of(program.kind, few=not program.takes_many))
    with click.progressbar(
        length=total, label=label, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        return test_program(program, options["time_limit"], lambda: bar.update(1))


def _tested_file(path: Path, label: str, options: Options) -> Report:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        return _tested(build(path, options["kind"], Path(folder)), label, options)


def _is_seen(path: Path) -> bool:
    return not path.name.startswith((".", "__"))


def _main_file(submission: Path) -> Path:
    """Of a folder, the one that has the Solution."""
    if submission.is_file():
        return submission
    inside = (path for path in sorted(submission.rglob("*")) if _is_seen(path) and path.is_file())
    sources = [path for path in inside if path.suffix.lower() in LANGUAGES]
    found = [path for path in sources if method_in(source_of(path))] or sources
    if len(found) != 1:
        raise CannotRun(f"It has {many(len(found), 'program')} in it, and not one.")
    return found[0]


def _class(folder: Path, options: Options) -> tuple[int, str, dict[str, Any]]:
    if not (submissions := list(filter(_is_seen, sorted(folder.iterdir())))):
        raise CannotRun(f"The folder {folder} has no submissions in it.")
    click.echo(f"Note: {NOT_SANDBOXED}", err=True)
    rows: list[Sequence[str]] = [HEADINGS]
    each: list[dict[str, Any]] = []
    if options["table"]:  # so that a bad name is refused before the long wait
        write(options["table"], write_table(rows))
    for submission in submissions:
        name = submission.name.encode(errors="replace").decode()
        try:
            report = _tested_file(_main_file(submission), name, options)
        except PuzzleError as error:
            rows.append((name, "cannot be run", "", error.message, "", ""))
            each.append({"name": name, "valid": False, **replies.error(error)})
            continue
        each.append({"name": name, **_reply(report, options)})
        if failure := report.failure:
            case = failure.case
            rows.append(
                (name, "fails", _where(case), failure.message, failure.slip, _url(case, options))
            )
        else:
            rows.append((name, "passes", "", "", "", ""))
    if options["table"]:
        write(options["table"], write_table(rows))
    brief = [(*row[:3], row[4] or " ".join(row[3].split())[:80]) for row in rows]
    passed = sum(one["valid"] for one in each)
    words = f"{write_columns(brief)}\n{passed} of {len(each)} pass."
    valid = passed == len(each)
    return FOUND if valid else IMPOSSIBLE, words, {"valid": valid, "submissions": each}


def _test(
    words: Sequence[str], is_command: bool, options: Options
) -> tuple[int, str, dict[str, Any]]:
    path = Path(words[0])
    if len(words) == 1 and path.is_dir():
        return _class(path, options)
    if options["table"]:
        raise PuzzleError("--table is for a folder of submissions.")
    if len(words) == 1 and (path.suffix.lower() in LANGUAGES or not is_command):
        report = _tested_file(path, path.name, options)
    elif is_command:
        report = _tested(Program(options["kind"], words), path.name, options)
    else:
        raise PuzzleError("Give one file or folder. For a command, give --kind too.")
    return IMPOSSIBLE if report.failure else FOUND, _words(report, options), _reply(report, options)


def _printable(text: str) -> str:
    """A program's own words must not drive the terminal."""
    return "".join(letter if letter.isprintable() or letter == "\n" else " " for letter in text)


def test(options: Options) -> int:
    try:
        code, words, reply = _test(options["program"], bool(options["kind"]), options)
    except PuzzleError as error:
        code, words, reply = BAD_INPUT, f"Error: {error.message}", dict(replies.error(error))
    as_json = options["as_json"]
    click.echo(
        json.dumps(reply) if as_json else _printable(words), err=code == BAD_INPUT and not as_json
    )
    return code


def assignment(kind: GoalName, folder: Path) -> int:
    try:
        tests = write_package(kind, folder, _solve)
    except (PuzzleError, OSError) as error:
        click.echo(f"Error: {error}", err=True)
        return BAD_INPUT
    click.echo(f"Wrote {folder}, with {tests} secret tests.")
    return FOUND
