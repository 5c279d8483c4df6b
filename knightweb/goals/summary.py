"""A finding as a person meets it: a sentence and a scene."""

from dataclasses import dataclass, replace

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
    is_new: bool = False  # the scene is a puzzle that has just been made

    @property
    def picture(self) -> Scene | None:
        """The scene, with the words under it unless it speaks for itself."""
        if self.scene is None or (self.success and (len(self.scene.route) or self.is_new)):
            return self.scene
        return replace(self.scene, caption=(self.headline, self.detail))

    @property
    def text(self) -> str:
        return f"{self.headline}{self.joiner}{self.detail}".strip()
