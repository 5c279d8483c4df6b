"""The other addresses of the puzzle on screen: its three views, and the ways to share it."""

from dataclasses import replace

from knightweb.formats.address import Address, View
from knightweb.puzzle.model import Kind
from knightweb.web.views.editor import kind_of


def _looks(address: Address) -> View:
    return View(labels=address.view.labels, first=address.view.first)


def kind_shown(address: Address) -> Kind:
    if address.page == "play":
        return "path" if address.view.kind == "path" else "tour"
    if address.page == "watch":
        return "tour" if address.view.run in ("backtracking", "warnsdorff") else "path"
    return kind_of(address)


def in_editor(address: Address) -> Address:
    """With no answer showing."""
    view = address.view
    binds = address.page == "play" and view.kind != "path" and address.puzzle.target is not None
    return address.on("p", replace(_looks(address), end=view.end or binds, free=view.free))


def as_challenge(address: Address, kind: Kind) -> Address:
    view = replace(_looks(address), kind=kind)
    puzzle = address.posed(kind)
    return address.on("play", view) if puzzle == address.puzzle else Address(puzzle, view, "play")


def tabs(address: Address) -> dict[str, Address]:
    kind, editor = kind_shown(address), in_editor(address)
    run = "bfs" if kind == "path" else "warnsdorff"
    others = {
        "Solve": editor,
        "Watch": editor.on("watch", replace(editor.view, run=run)),
        "Play": as_challenge(address, kind),
    }
    return {name: address if to.page == address.page else to for name, to in others.items()}
