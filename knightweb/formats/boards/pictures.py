"""A picture, thresholded: dark is a barrier."""

import io
import warnings

import numpy as np
from PIL import Image, ImageOps

from knightweb.formats.boards.common import Options, Reading
from knightweb.puzzle.board import Array, Board, Mask, require_size
from knightweb.puzzle.errors import PuzzleError, TooLarge
from knightweb.puzzle.model import Puzzle

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")
TINY = 64  # up to this many pixels a side, a pixel is a square
USUAL_SIDE = 32
NOISE = 1 / 8  # shades within this share of the lightest are one shade
PALE = 200
THINNEST = 0.1  # the share of a square's width that a line must have to be kept


def is_picture(data: bytes) -> bool:
    signatures = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*")
    bitmap = data[:2] == b"BM" and data[6:10] == bytes(4)
    return data.startswith(signatures) or bitmap or data[:4] + data[8:12] == b"RIFFWEBP"


def _greys(data: bytes, most_pixels: int) -> Image.Image:
    too_large = TooLarge(f"The picture is too large: the limit is {most_pixels:,} pixels.", "file")
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
            if image.width * image.height > most_pixels:
                raise too_large
            image = ImageOps.exif_transpose(image)
            if image.mode[0] in "IF":  # more than 8 bits a pixel, which "L" would clip
                return Image.fromarray(np.nan_to_num(np.asarray(image, np.float32)))
            grey, alpha = image.convert("RGBA").convert("LA").split()
            on_white = Image.composite(grey, Image.new("L", grey.size, 255), alpha)
            if np.asarray(on_white).min() > PALE and np.ptp(np.asarray(alpha)) > 128:
                return ImageOps.invert(alpha).convert("F")  # a pale shape on nothing is the ink
            return on_white.convert("F")
    except (TooLarge, Image.DecompressionBombError):
        raise too_large from None
    except Exception as error:  # Pillow's decoders raise many kinds
        raise PuzzleError("This picture is damaged, and cannot be read.", "file") from error


def _lines(ink: Array) -> Mask:
    """The squares along thin lines, given the share of each square that is inked."""
    around = np.lib.stride_tricks.sliding_window_view(np.pad(ink, 1), (3, 3))
    ridge = np.zeros(ink.shape, np.bool_)
    for before, after in (
        (around[..., 0, 1], around[..., 2, 1]),
        (around[..., 1, 0], around[..., 1, 2]),
    ):
        # A line may straddle two squares. Ink that every square has, as ruling does, is no line.
        width = (
            ink
            + np.maximum(before, after)
            - 2 * np.maximum(np.minimum(before, after), np.median(ink))
        )
        ridge |= (ink > before) & (ink >= after) & (width >= THINNEST)
    goes_on = (around > np.median(ink) + THINNEST / 2).sum(axis=(2, 3)) >= 3  # unlike a letter
    edges_a_shape = around.max(axis=(2, 3)) > 0.9
    lines: Mask = ridge & goes_on & ~edges_a_shape
    return lines


def _dark(image: Image.Image, rows: int, cols: int) -> Mask:
    """Judged by the picture's own range, since a mask may hold only 0 and 1."""
    pixels, shades = np.asarray(image), np.asarray(image.resize((cols, rows), Image.Resampling.BOX))
    darkest, lightest = float(pixels.min()), float(pixels.max())
    if lightest - darkest <= NOISE * lightest and len(image.getcolors(2) or ()) != 2:
        return np.full((rows, cols), lightest < 128 and lightest != 1)
    ink = (lightest - shades) / (lightest - darkest)
    dark: Mask = ink > ((ink.min() + ink.max()) / 2 if np.ptp(ink) > NOISE else 0.5)
    if image.size == (cols, rows):
        return dark
    return dark | _lines(ink) if np.median(ink) < 0.5 else dark & ~_lines(1 - ink)


def read_picture(data: bytes, options: Options) -> Reading:
    image = _greys(data, options.settings.picture_pixels)
    longer = max(image.size)
    side = longer if longer <= TINY else USUAL_SIDE
    side = side if options.side is None else options.side
    require_size(side, 1, options.settings.path_squares, "side")
    cols, rows = (max(1, round(length * side / longer)) for length in image.size)
    require_size(rows, cols, options.settings.path_squares, "side")
    swapped = options.legend.get("dark") == "open" or options.legend.get("light") == "barrier"
    dark, light = ("open", "barrier") if swapped else ("barrier", "open")
    scale = "read one pixel to a square" if side == longer else f"scaled to {rows}×{cols} squares"
    notes = [f"The picture is {scale}, with dark as {dark} and light as {light}."]
    board = Board(_dark(image, rows, cols) != swapped)
    return Reading(Puzzle(board), "picture", notes, {"dark": dark, "light": light})
