"""Between the page and its screens: read the state it posts, and render what has changed."""

import re
from typing import Any, Protocol

from flask import g, render_template, request
from markupsafe import Markup, escape

from knightweb.formats.links.address import Address
from knightweb.web.admission import take_turn
from knightweb.web.context import settings
from knightweb.web.sets.homework import progress_at
from knightweb.web.views import editor, playing
from knightweb.web.views.board import BoardView
from knightweb.web.views.links import tabs, with_made_set
from knightweb.web.views.screen import Banner, Memo, Screen, State

STATE_FIELDS = ("address", "memo", "window", "layout", "checksums", "scene")


class BoardPage(Protocol):
    """What the editor and the game have in common."""

    def edited(self, state: State, edit: str) -> State: ...
    def screen(self, state: State) -> Screen: ...
    def bare(self, state: State, banner: Banner) -> Screen: ...


def view_of(state: State) -> BoardPage:
    return playing if state.address.page == "play" else editor


def posted_state() -> State:
    form = request.form
    address = Address.parse(form.get("address", ""), settings()).stated()
    take_turn(address.puzzle.board.size)
    return State(address, Memo.parse(form.get("memo", "")), form.get("window", ""))


def unbroken(sentence: str) -> Markup:
    """Keeps each (row, col) on one line."""
    return Markup(re.sub(r"\(\d+, \d+\)", r"<span>\g<0></span>", str(escape(sentence))))


def screen_context(screen: Screen) -> dict[str, Any]:
    address, limits = screen.state.address, settings()
    take_turn(screen.scene.puzzle.board.size)
    scene = screen.scene.showing_attacks(address.shows_attacks)
    board = BoardView(scene, screen.state.window, limits, address.page == "play", address.view.mono)
    return {
        "screen": with_made_set(screen),
        "progress": progress_at(address),
        "address": address,
        "board": board,
        "tabs": tabs(address),
        "linkable": len(address.code) <= limits.link_characters,
    }


def render_screen(screen: Screen, **extras: Any) -> str:
    """The page says what it holds, so only the rows that differ are sent."""
    context = screen_context(screen)
    board, rows = context["board"], None
    posted = request.form.get("layout"), request.form.get("checksums", "").split(",")
    layout, held = g.get("drawn", posted)  # a stream may have sent a screen since
    if board.is_grid and layout == board.layout and len(held) == board.window.rows:
        rows = [row for row, old in zip(board.rows, held, strict=True) if row.checksum != old]
    if board.is_grid:
        g.drawn = board.layout, [row.checksum for row in board.rows]
    return render_template("_update.html", changed_rows=rows, **context, **extras)
