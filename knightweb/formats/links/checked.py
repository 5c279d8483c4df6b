"""The code of an answer to check: its own lines of the pasted text. See docs/links.md."""

import zlib
from typing import NamedTuple

from knightweb.formats.links.checksum import DamagedLink, seal, unseal

SORT = bytes([0, 3])
LONGEST_TEXT = 20_000  # bytes


class CheckedAnswer(NamedTuple):
    text: str
    goal: str
    base: str = ""
    form: str = ""
    nth: str = "0"  # among the answers in the text


def encode_checked(answer: CheckedAnswer) -> str:
    """Empty if it is too long for a link."""
    body = f"{' '.join(answer[1:])}\n{answer.text}".encode(errors="replace")
    return seal(SORT + zlib.compress(body, 9, -15)) if len(body) <= LONGEST_TEXT else ""


def decode_checked(code: str) -> CheckedAnswer:
    payload = unseal(code).data
    try:
        body = zlib.decompressobj(-15).decompress(payload.removeprefix(SORT), LONGEST_TEXT).decode()
        head, text = body.split("\n", 1)
        goal, base, form, nth = head.split(" ")
    except (ValueError, zlib.error):
        raise DamagedLink from None
    if not nth.isdecimal() or len(nth) > 9:
        raise DamagedLink
    return CheckedAnswer(text, goal, base, form, nth)
