"""A reply that can draw itself."""

import os
import warnings
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Literal

from knightweb.formats.exports import export
from knightweb.formats.scene import Scene, Style
from knightweb.library.saving import save_scene
from knightweb.puzzle.errors import PuzzleError
from knightweb.settings import DEFAULTS


class Reply(dict[str, Any]):
    """A dict. If it is about a board, a notebook shows it as a picture, and it can be saved."""

    __slots__ = ("_scene",)

    def __init__(
        self, fields: Mapping[str, Any], scene: Callable[[], Scene | None] = lambda: None
    ) -> None:
        super().__init__(fields)
        self._scene = scene

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickled or copied, it is a plain dict, which opens without knightweb."""
        return dict, (dict(self),)

    def _repr_svg_(self) -> str | None:
        scene = self._scene()
        return export(scene, "svg").decode() if scene else None

    def save(
        self,
        file: str | os.PathLike[str],
        *,
        draw: Literal["", "line", "numbers", "both"] = "",
        mono: bool = False,
    ) -> None:
        """In the format that the name's ending asks for. It warns of what that cannot hold."""
        if (scene := self._scene()) is None:
            raise PuzzleError("This reply has no board to save.")
        if draw not in ("", "line", "numbers", "both"):
            raise PuzzleError("The field 'draw' is 'line', 'numbers' or 'both'.", "draw")
        if note := save_scene(replace(scene, style=Style(draw, mono)), os.fspath(file), DEFAULTS):
            warnings.warn(note, stacklevel=2)
