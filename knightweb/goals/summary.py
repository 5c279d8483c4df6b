"""A finding as a person meets it: a sentence and a scene."""

from dataclasses import dataclass

from knightweb.formats.scene import Scene
from knightweb.formats.writers.tables import Table


@dataclass(frozen=True)
class Summary:
    headline: str
    detail: str = ""
    scene: Scene | None = None
    success: bool = True  # False for "impossible", or a wrong answer
    joiner: str = " "  # between the headline and the detail, in plain text
    table: Table = ()  # of several findings, under its headings
    unread: bool = False  # it is no success only because some input could not be read

    @property
    def text(self) -> str:
        return f"{self.headline}{self.joiner}{self.detail}".strip()
