"""The formats that a board and its answer can be taken out in."""

from collections.abc import Callable
from typing import NamedTuple

from knightweb.formats.saved import write_saved
from knightweb.formats.scene import Scene
from knightweb.formats.writers import text
from knightweb.formats.writers.png import write_png
from knightweb.formats.writers.svg import write_svg


class Export(NamedTuple):
    label: str
    suffix: str
    media_type: str
    write: Callable[[Scene], str | bytes]


def _saved(scene: Scene) -> str:
    return write_saved(scene.puzzle, scene.kind, scene.route)


EXPORTS = {
    "png": Export("PNG picture", ".png", "image/png", write_png),
    "svg": Export("SVG picture", ".svg", "image/svg+xml", write_svg),
    "file": Export("Puzzle file", ".json", "application/json", _saved),
    "csv": Export("CSV", ".csv", "text/csv", text.write_csv),
    "moves": Export("Move list", ".txt", "text/plain", text.write_moves),
    "lintcode": Export("LintCode 611 matrix", ".lintcode.txt", "text/plain", text.write_lintcode),
    "leetcode": Export("LeetCode 2664 matrix", ".leetcode.txt", "text/plain", text.write_leetcode),
}


def export(scene: Scene, name: str) -> bytes:
    written = EXPORTS[name].write(scene)
    return written.encode() if isinstance(written, str) else written
