"""What the scripts are told of a screen. `static/core/state.js` gives each part's type."""

from collections.abc import Sequence
from typing import Any

from knightweb.formats.links.address import Address, View
from knightweb.play.daily import is_daily
from knightweb.play.game import Game
from knightweb.play.homework import Run
from knightweb.screens.screen import Screen
from knightweb.screens.state import PlayerState
from knightweb.web.markup.board import BoardView

KEY_CHARACTERS = 40  # enough to tell puzzles apart, since a code ends in its checksum


def puzzle_key(address: Address) -> str:
    return address.code[-KEY_CHARACTERS:]


def _visit(address: Address) -> dict[str, str]:
    notation = View(labels=address.view.labels, first=address.view.first)
    return {"address": address.path, "restore": address.with_page("p", notation).path}


def _controls(address: Address) -> dict[str, Any]:
    puzzle, view = address.puzzle, address.view
    return {
        "rows": puzzle.board.rows,
        "columns": puzzle.board.cols,
        "title": puzzle.title,
        "goal": puzzle.goal,
        "leaper": puzzle.leaper.name if puzzle.leaper.name.isalpha() else "other",
        "short": puzzle.leaper.short,
        "long": puzzle.leaper.long,
        "closed": puzzle.closed,
        "symmetry": puzzle.symmetry or "",
        "clued": bool(puzzle.clues),
        "lettered": bool(puzzle.letters or puzzle.phrase),
        # It is part of the answer, so it is shown only with that.
        "phrase": puzzle.phrase if address.page == "p" and view.show == "tour" else "",
        "hide_lengths": puzzle.hide_lengths,
        "end_on_target": puzzle.in_force.target is not None,
        "free_start": puzzle.free_start,
        "in_order": puzzle.in_order,
        **{
            name: getattr(view, name)
            for name in ("attacks", "labels", "first", "legal", "show", "draw", "mono")
        },
    }


def entry_data(game: Game) -> dict[str, Any]:
    """An attempt as the browser keeps it."""
    return {**vars(game.attempt), "merit": game.merit, "stars": game.stars}


def run_data(run: Run) -> dict[str, Any]:
    homework = run.homework
    return {
        "key": run.key,
        "who": run.who,
        "name": homework.name,
        "position": homework.position,
        "total": len(homework.attempts),
        "isCourse": run.is_course,
        "carried": [attempt.moves for attempt in homework.attempts],
    }


def _game(state: PlayerState, board: BoardView) -> dict[str, Any]:
    address, game, is_own = state.address, state.game, not state.someone_else
    return {
        "knight": board.scene.knight,
        "entry": entry_data(game),
        "run": run_data(run) if is_own and (run := state.run_so_far) else None,
        "isDaily": is_daily(address.puzzle),
        "link": address.with_view(who="").path if address.view.who else None,
        "viewing": None if is_own else {"length": game.length, "back": address.view.back},
    }


def script_data(screen: Screen, board: BoardView, earlier: Sequence[Address]) -> dict[str, Any]:
    state, address = screen.state, screen.state.address
    return {
        "visited": [_visit(one) for one in (*earlier, address)],
        "echo": state.fields(),
        "puzzle": puzzle_key(address),
        "linkable": len(address.code) <= state.settings.link_characters,
        "pending": screen.pending,
        "tone": screen.banner.tone,
        "notice": "",
        "done": 0,
        "drawing": {
            "layout": board.layout,
            "part": board.window._asdict(),
            "where": board.where,
            "span": board.span,
            "digits": board.digits,
        },
        "numberedFrom": board.numbered_from,
        "controls": _controls(address),
        "game": _game(state, board) if isinstance(state, PlayerState) else None,
    }
