"""Scenes in motion: the knight on its route, or a search."""

import io
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from knightweb.formats.drawing.sheet import LARGEST_CELL, Sheet, settled
from knightweb.formats.scene import Scene
from knightweb.formats.writers.png import picture
from knightweb.settings import Settings

Frame = Sequence[Scene]  # side by side

# In milliseconds. A GIF takes about the first in all, within these bounds on a frame.
PLAYING, QUICKEST, SLOWEST = 14_000, 80, 700
RESTING = 3_000  # on the last frame
COLOURS = 255  # one more marks the pixels that a frame leaves as they were
SAMPLES = 5  # frames


def evenly(count: int, most: int) -> list[int]:
    """Up to `most` of so many steps, always with the last."""
    spread = np.linspace(count - 1, 0, min(count, most)).round().astype(int)
    return sorted(spread.tolist())


def cell_for(frame: Frame, pixels: int) -> float:
    """Pixels to a square, for a GIF with so many along its longer side."""
    boxes = [Sheet(scene).box for scene in frame]
    longer = max(sum(box.width for box in boxes), *(box.height for box in boxes))
    fitting = min(LARGEST_CELL, (pixels - len(frame)) / longer)  # each panel may round up
    return int(fitting) if fitting > 8 else fitting  # whole pixels keep a chequer even


def _drawn(frame: Frame, cell: float, palette: Image.Image) -> Image.Image:
    """From copies, so that the tables worked out for a scene are not kept for every frame."""
    image = picture([replace(scene) for scene in frame], cell)
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


def write_frames(frames: Sequence[Frame], settings: Settings) -> bytes:
    cell = cell_for(frames[-1], settings.gif_pixels)
    # One palette for all, so that nothing flickers. No one frame has every colour.
    samples = [replace(scene) for at in evenly(len(frames), SAMPLES) for scene in frames[at]]
    palette = picture(samples, cell).quantize(COLOURS, Image.Quantize.FASTOCTREE)
    first, *rest = (_drawn(frame, cell, palette) for frame in frames)
    each = min(max(PLAYING // len(frames), QUICKEST), SLOWEST)
    buffer = io.BytesIO()
    durations = [each for _ in rest] + [RESTING]
    first.save(buffer, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return buffer.getvalue()


def write_gif(scene: Scene, settings: Settings) -> bytes:
    """The knight walks the route, by several moves a frame if it must. With none, it is still."""
    scene = settled(scene, cell_for([scene], settings.gif_pixels))
    walking = replace(scene, in_play=True, closes=False, planned=len(scene.route))
    steps = evenly(len(scene.route), settings.gif_frames - 1)
    frames = [[replace(walking, route=scene.route[: step + 1])] for step in steps]
    return write_frames([*frames, [scene]], settings)
