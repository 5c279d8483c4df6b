"""A pupil's way through a set. The address holds all of it, and the browser keeps a copy."""

import zlib
from dataclasses import replace
from typing import NamedTuple

from knightweb.formats.links.address import Address
from knightweb.formats.links.checksum import DamagedLink
from knightweb.formats.links.set_codes import decode_homework, encode_set
from knightweb.puzzle.sets import Attempt, Homework
from knightweb.web.context import settings
from knightweb.web.sets.links import UNTRIED, game_in, overview_path

MOST_COUNTED = 9_999  # an address may claim more hints than a code can hold


class Progress(NamedTuple):
    title: str
    number: int
    total: int
    onward: str  # the next exercise, or after the last the overview
    overview: str
    key: str  # under which the browser keeps this set's progress
    begun: bool


def storage_key(homework: Homework) -> str:
    return f"homework-{zlib.crc32(encode_set(homework.set).encode()):08x}"


def homework_at(address: Address) -> Homework | None:
    view = address.view
    if address.page != "play" or not view.homework:
        return None
    homework = decode_homework(view.homework, settings())
    if homework.set.exercises[homework.position].puzzle != address.puzzle:
        raise DamagedLink("This link's puzzle is not the one that its set has there.")
    hints, reveals = min(view.hints, MOST_COUNTED), min(view.reveals, MOST_COUNTED)
    return homework.with_attempt(Attempt(view.moves, hints, reveals))


def progress_at(address: Address) -> Progress | None:
    if not (homework := homework_at(address)):
        return None
    number, total = homework.position + 1, len(homework.attempts)
    onward = overview = overview_path(homework)
    if number < total:
        onward = game_in(replace(homework, position=number)).path
    begun = number > 1 or any(attempt != UNTRIED for attempt in homework.attempts)
    title, key = homework.set.title, storage_key(homework)
    return Progress(title, number, total, onward, overview, key, begun)
