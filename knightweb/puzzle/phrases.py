"""How a phrase falls into words, and a word into the letters or syllables that take a square."""

import re
import unicodedata
from functools import lru_cache

from knightweb.puzzle.wording import as_said

DIVIDER = "|"  # between syllables


def characters_in(text: str) -> list[str]:
    """Each with its accents and vowel signs."""
    characters: list[str] = []
    for one in unicodedata.normalize("NFC", text):
        if characters and unicodedata.category(one)[0] == "M":
            characters[-1] += one
        else:
            characters.append(one)
    return characters


def letters_in(text: str) -> list[str]:
    """Its letters and digits."""
    return [one for one in characters_in(text) if unicodedata.category(one[0])[0] in "LN"]


@lru_cache(maxsize=4096)
def spelling_of(text: str) -> str:
    """The same for two texts that differ only in case, spaces and punctuation."""
    return unicodedata.normalize("NFC", "".join(letters_in(text)).casefold())


@lru_cache(maxsize=64)
def words_of(phrase: str) -> tuple[tuple[str, ...], ...]:
    """For each word, what goes on each of its squares."""

    def parts(word: str) -> list[str]:
        if DIVIDER not in phrase:
            return letters_in(word)
        return ["".join(letters_in(part)) for part in word.split(DIVIDER)]

    words = (tuple(filter(None, parts(word))) for word in phrase.split())
    return tuple(filter(None, words))


def parts_of(phrase: str) -> list[str]:
    return [part for word in words_of(phrase) for part in word]


def part_noun(phrase: str) -> str:
    return "syllable" if DIVIDER in phrase else "letter"


def as_read(phrase: str) -> str:
    """In quotation marks, for a sentence."""
    return as_said(re.sub(r" +", " ", phrase.replace(DIVIDER, "")))


def display_width(text: str) -> int:
    """In columns of a terminal."""
    spacing = (one for one in text if unicodedata.category(one) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(one) in "WF" else 1 for one in spacing)
