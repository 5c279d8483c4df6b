"""The text of each file that was handed in."""

from collections.abc import Sequence

from knightweb.formats.boards.workbooks import is_workbook, text_of_workbook
from knightweb.formats.pasted.decoding import decode
from knightweb.puzzle.errors import PuzzleError, TooLarge
from knightweb.settings import Settings
from knightweb.solvers.budget import Budget

REFUSED = "\0"  # begins the reason that stands in for the text of a file that has none


def require_few(answers: int, settings: Settings) -> None:
    if answers > settings.answers:
        raise TooLarge(f"There are too many answers: the limit is {settings.answers:,}.", "answer")


def texts_of(
    files: Sequence[tuple[str, bytes]], settings: Settings, budget: Budget
) -> dict[str, str]:
    """By name."""
    require_few(len(files), settings)
    texts: dict[str, str] = {}
    for number, (name, data) in enumerate(files, 1):
        budget.check("Reading the files")
        name = name.encode(errors="replace").decode()  # a file's name need not be UTF-8
        key = f"{name} ({number})" if name in texts else name
        try:
            texts[key] = text_of_workbook(data, settings) if is_workbook(data) else decode(data)[0]
        except PuzzleError as error:
            texts[key] = REFUSED + error.message
    return texts
