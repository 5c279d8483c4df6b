"""A pupil's way through a set. The address holds all of it, and the browser keeps a copy."""

import zlib
from dataclasses import replace
from typing import NamedTuple

from knightweb.formats.links.address import Address
from knightweb.formats.links.checksum import DamagedLink
from knightweb.formats.links.set_codes import decode_homework, encode_set
from knightweb.play.set_links import game_in, overview_path
from knightweb.puzzle.sets import UNTRIED, Attempt, Homework
from knightweb.settings import Settings

MOST_COUNTED = 9_999  # an address may claim more hints than a code can hold


class SetPosition(NamedTuple):
    title: str
    number: int
    total: int
    onward: str  # the next exercise, or after the last the overview
    overview: str
    key: str  # under which the browser keeps this set's progress
    begun: bool


def storage_key(homework: Homework) -> str:
    return f"homework-{zlib.crc32(encode_set(homework.set).encode()):08x}"


def homework_at(address: Address, settings: Settings) -> Homework | None:
    """Its code leaves out the attempt that is being made, which the address holds."""
    if not address.homework:
        return None
    homework = decode_homework(address.homework, settings)
    if homework.set.exercises[homework.position].puzzle != address.puzzle:
        raise DamagedLink("This link's puzzle is not the one that its set has there.")
    return homework


def position_in(homework: Homework, attempt: Attempt) -> SetPosition:
    """`attempt` is at the exercise that is being played."""
    hints, reveals = min(attempt.hints, MOST_COUNTED), min(attempt.reveals, MOST_COUNTED)
    homework = homework.with_attempt(Attempt(attempt.moves, hints, reveals))
    number, total = homework.position + 1, len(homework.attempts)
    onward = overview = overview_path(homework)
    if number < total:
        onward = game_in(replace(homework, position=number)).path
    begun = number > 1 or any(attempt != UNTRIED for attempt in homework.attempts)
    title, key = homework.set.title, storage_key(homework)
    return SetPosition(title, number, total, onward, overview, key, begun)
