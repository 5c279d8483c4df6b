"""Find pupils' results in pasted text, whatever mail and chat programs have done to the links.

A result is known by its code alone. The code marks its own end, and its checksum says whether
the pieces of a broken line were put together rightly.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from knightweb.formats.links.checksum import DamagedLink, unseal
from knightweb.formats.links.set_codes import decode_homework, leading_homework, weight_of
from knightweb.puzzle.errors import PuzzleError, TooLarge
from knightweb.puzzle.model import one_line
from knightweb.puzzle.sets import Homework, PuzzleSet
from knightweb.settings import MEGABYTE, Settings

# Line breaks, quoting, quoted-printable's soft breaks, Markdown's escapes, and unseen characters.
GAPS = r"\s>=\\\u00ad\u200b-\u200d\u2060"
GAP = rf"[{GAPS}]{{0,40}}+"
LONGEST_CODE = 100_000
BROKEN_CODE = re.compile(rf"[{GAPS}A-Za-z0-9_-]{{4,{LONGEST_CODE}}}")
NOT_CODE = bytes(code for code in range(128) if not re.match(r"[\w-]", chr(code)))
START = GAP.join(["1", "A", "A", "[I-L]"])  # of every homework code
WHO = r"(?:\?|%3F)who(?:=|%3D)([a-z0-9]{0,40})"
LOOKS_LIKE_ONE = re.compile(
    rf"{START}|(?:results|homework)/?(?:{WHO})?(?:#|%23)(?!{GAP}{START})|course{WHO}"
)
IN_A_GAME = re.compile(r"homework(?:=|%3D)$")
NOT_HANDED_IN = "This is a pupil's own page, and not a result. Ask for the link from Hand in."
COPIES = 4  # of each link, as replies quote it
MOST_WEIGHT = 48 * MEGABYTE
WEIGHT_OF_A_CHARACTER = 8  # of an attempt, once it is opened
NEARBY_CHARACTERS, NEARBY_WORDS, LONGEST_WORD = 2_000, 8, 30


class HandedIn(NamedTuple):
    homework: Homework
    context: str  # the words beside its link


class Sighting(NamedTuple):
    start: int
    end: int
    code: str | PuzzleError


def _code_at(text: str, start: int) -> tuple[str, int]:
    """And where it ends."""
    before = text[max(start - 20, 0) : start]
    if IN_A_GAME.search(before) or text.startswith("course", start):
        raise PuzzleError(NOT_HANDED_IN)
    if not re.match(START, text[start : start + 200]) or not (
        run := BROKEN_CODE.match(text, start)
    ):
        raise DamagedLink
    code = leading_homework(run[0].encode("ascii", "ignore").translate(None, NOT_CODE).decode())
    for dropped in range(3):  # a chat program drops a last _ or -, and other words may follow
        with suppress(DamagedLink):
            unseal(kept := code[: len(code) - dropped])
            whole = re.compile(rf"(?:[{GAPS}]*+.){{{len(kept)}}}+").match(text, start)
            assert whole
            return kept, whole.end()
    raise DamagedLink


def _sightings(text: str) -> Iterator[Sighting]:
    end = 0
    while found := LOOKS_LIKE_ONE.search(text, end):
        code: str | PuzzleError
        try:
            code, end = _code_at(text, found.start())
        except PuzzleError as error:
            code, end = error, found.end()
        yield Sighting(found.start(), end, code)


def _words(text: str) -> list[str]:
    """Not the parts of links."""
    return [word for word in text.split() if len(word) <= LONGEST_WORD and "/" not in word]


def _context(text: str, sighting: Sighting, since: int) -> str:
    """The words since the last link, or else the rest of this one's line."""
    before = text[max(sighting.start - NEARBY_CHARACTERS, since) : sighting.start]
    after = text[sighting.end : sighting.end + NEARBY_CHARACTERS].partition("\n")[0]
    return one_line(" ".join(_words(before)[-NEARBY_WORDS:] or _words(after)[:NEARBY_WORDS]))


def _distinct(text: str, settings: Settings) -> list[tuple[Sighting, str]]:
    """Each with its context. Two pupils who gave no name may have sent the very same code."""
    found: dict[tuple[object, ...], tuple[Sighting, str]] = {}
    since = 0
    for count, sighting in enumerate(_sightings(text), 1):
        who = re.findall(WHO, text[max(sighting.start - 60, since) : sighting.start])
        found.setdefault((sighting.code, *who), (sighting, _context(text, sighting, since)))
        since = sighting.end
        if len(found) > settings.result_links or count > COPIES * settings.result_links:
            raise TooLarge(f"At most {settings.result_links:,} results can be marked at once.")
    return list(found.values())


def results_in(text: str, settings: Settings) -> tuple[list[HandedIn], list[str]]:
    """Each different result, and a message for each thing that only looked like one."""
    handed_in: list[HandedIn] = []
    problems: list[str] = []
    sets: set[PuzzleSet] = set()
    weight = 0
    for sighting, context in _distinct(text, settings):
        try:
            if isinstance(sighting.code, PuzzleError):
                raise sighting.code
            homework = decode_homework(sighting.code, settings)
        except PuzzleError as error:
            line = text.count("\n", 0, sighting.start) + 1
            beside = f" It is beside “{context}”." if context else ""
            problems.append(f"Line {line}: {error.message}{beside}")
            continue
        handed_in.append(HandedIn(homework, context))
        weight += WEIGHT_OF_A_CHARACTER * sum(len(one.moves) for one in homework.attempts)
        weight += 0 if homework.set in sets else weight_of(homework.set)
        sets.add(homework.set)
        if weight > MOST_WEIGHT:
            raise TooLarge("These results are too large to mark at once. Paste fewer at a time.")
    if text.strip() and not handed_in and not problems:
        problems.append("There is no result link here. Each one has “/results#” in it.")
    return handed_in, problems
