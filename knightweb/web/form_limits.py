"""Limits on a posted form, beyond its size."""

import string

from flask import request

from knightweb.puzzle.errors import TooLarge
from knightweb.settings import MEGABYTE
from knightweb.web.context import settings

# Parsing makes an object of each field and %-escape. The page posts multipart forms, which stream.
MOST_URL_ENCODED = MEGABYTE // 2
PASTED = ("text", "answer", "links")
MOST_PUNCTUATION = 50_000
CODE_CHARACTERS = (string.ascii_letters + string.digits + "-_").encode()
CODE_CHARACTERS_A_CLUE = 8


def _is_modest(text: str) -> bool:
    # The longest code is that of a tour with a clue on every square.
    if len(text) > CODE_CHARACTERS_A_CLUE * settings().tour_squares + MEGABYTE:
        return False
    return len(text.encode().translate(None, CODE_CHARACTERS)) <= MOST_PUNCTUATION


def require_modest_form() -> None:
    """Any field but a paste is split up here, at its punctuation. The API's bodies are no forms."""
    if request.blueprint == "api":
        return
    if request.mimetype == "application/x-www-form-urlencoded":
        request.max_content_length = MOST_URL_ENCODED
    for name, text in request.form.items(multi=True):
        if name not in PASTED and len(text) > MOST_PUNCTUATION and not _is_modest(text):
            raise TooLarge(f"The field {name[:40]!r} is too large.", name[:40])
