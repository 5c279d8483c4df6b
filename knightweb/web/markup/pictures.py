"""Small pictures that the templates put in a page."""

import segno
from markupsafe import Markup

from knightweb.formats.scene import Scene
from knightweb.formats.writers.svg import write_svg
from knightweb.play.set_links import game_of
from knightweb.puzzle.sets import Exercise

MOST_QR_CHARACTERS = 1_000  # a denser code does not scan at this size


def of_scene(scene: Scene, printed: bool = False) -> Markup:
    return Markup(write_svg(scene, printed=printed, labelled=printed))


def of_exercise(exercise: Exercise) -> Markup:
    return of_scene(Scene(exercise.puzzle, game_of(exercise).notation))


def qr_code(url: str) -> Markup:
    if len(url) > MOST_QR_CHARACTERS:
        return Markup()
    code = segno.make_qr(url)
    return Markup(code.svg_inline(omitsize=True, border=2, title="QR code of the puzzle's link"))
