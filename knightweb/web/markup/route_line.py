"""A route as the page draws it over the squares. A square is one unit."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from knightweb.formats.drawing import lines
from knightweb.formats.drawing.canvas import Points
from knightweb.formats.scene import Scene, Window

MOST_WALKED = 50_000  # squares of a route that the page is given, to walk and to point at


class SvgStretch(NamedTuple):
    colour: str
    line: str
    arrows: str
    dots: str


def _path(parts: Sequence[Points], ending: str = "") -> str:
    points = (np.ravel(part).tolist() for part in parts)
    return "".join(f"M{' '.join(f'{n:.2f}' for n in numbers)}{ending}" for numbers in points)


class RouteLine:
    def __init__(self, scene: Scene, window: Window) -> None:
        self.scene, self.window = scene, window
        self.width = round(lines.line_width(scene, window), 3)
        self.dot_width = round(2 * lines.DOT * self.width, 3)
        self.graded = len(lines.line_colours(scene)) > 1

    def stretches(self) -> list[SvgStretch]:
        return [
            SvgStretch(colour, _path(strokes), _path(list(arrows), "z"), _path(list(dots), "h0"))
            for colour, strokes, arrows, dots in lines.stretches(self.scene, self.window)
        ]

    def other_moves(self) -> str:
        return _path(lines.other_moves(self.scene, self.window))

    def ends(self) -> list[lines.End]:
        return lines.ends(self.scene, self.window)

    def places(self) -> str:
        """Of each landing, with a loop's return. Empty if there are too many."""
        line = self.scene.line
        if len(line) > MOST_WALKED:
            return ""
        return ",".join(map(str, (line @ (self.scene.puzzle.board.cols, 1)).tolist()))
