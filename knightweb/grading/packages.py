"""A problem package in Kattis's legacy format, which DOMjudge also reads."""

import shutil
from collections.abc import Callable
from pathlib import Path
from uuid import uuid4

from knightweb.formats.exports import export
from knightweb.formats.notation import PLAIN
from knightweb.goals import goal_of
from knightweb.grading.cases import Case, cases_of, fewest_moves, plain
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.model import GoalName, Puzzle
from knightweb.puzzle.verdicts import Reason, Verdict

ASSIGNMENTS = Path(__file__).parent / "assignments"
SAMPLES = {
    "path": [
        Case(("...", "...", "..."), (2, 0), (2, 2)),
        Case((".#.", "...", "..."), (2, 0), (2, 2)),
        Case((".#.", "..#", "..."), (2, 0), (2, 2)),
    ],
    "tour": [plain(3, 4, (0, 0))],
}
MOST_SMALL = 40  # secret tests on small boards, since a judge starts a process for each
Solve = Callable[[Puzzle], Verdict]


def _secret(kind: GoalName) -> list[Case]:
    cases = [case for case in cases_of(kind, few=True) if case not in SAMPLES[kind]]
    small = [case for case in cases[12:] if case.size <= 81]
    spread = small[:: max(len(small) // MOST_SMALL, 1)]
    return [*cases[:12], *spread, *(case for case in cases if case.size > 81)]


def _answer(case: Case, solve: Solve) -> str:
    if case.target:
        return f"{fewest_moves(case)}\n"
    tour = solve(case.puzzle)
    assert not isinstance(tour, Reason)
    return "".join(f"{' '.join(map(str, row))}\n" for row in case.puzzle.board.numbered(tour))


def write_package(kind: GoalName, folder: Path, solve: Solve) -> int:
    """Returns the number of secret tests."""
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise PuzzleError(f"{folder} is there already. Name a new folder.")
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ASSIGNMENTS / kind, folder, ignore=ignore, dirs_exist_ok=True)
    with (folder / "problem.yaml").open("a", newline="\n") as settings:
        settings.write(f"uuid: {uuid4()}\n")
    secret = _secret(kind)
    for group, cases in (("sample", SAMPLES[kind]), ("secret", secret)):
        (data := folder / "data" / group).mkdir(parents=True)
        for number, case in enumerate(cases, 1):
            (data / f"{number:02}.in").write_text(case.text, newline="\n")
            (data / f"{number:02}.ans").write_text(_answer(case, solve), newline="\n")
    for number, case in enumerate(SAMPLES[kind], 1):
        scene = goal_of(case.puzzle).scene(case.puzzle, solve(case.puzzle), PLAIN)
        (folder / "problem_statement" / f"sample{number}.png").write_bytes(export(scene, "png"))
    return len(secret)
