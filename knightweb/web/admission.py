"""Large requests take turns, so that the server's own process stays small and quick.

A request needs a turn while it reads a large body, or edits or draws a large board. It gives the
turn up when a worker takes over. Small requests never wait.
"""

import ctypes
import platform

from flask import Flask, current_app, g, request

from knightweb.settings import MEGABYTE, Settings
from knightweb.workers.allowance import Allowance

MOST_WAITING_LARGE = 48
SMALL_WORK = 100_000  # squares, or bytes of a body
SMALL_BODY = 2 * MEGABYTE
BODIES_AT_ONCE = 3  # of the largest size
M_MMAP_THRESHOLD = -3  # from malloc.h


def _return_large_blocks_when_freed() -> None:
    """glibc otherwise keeps a pool for each thread, and each grows to fit the largest request."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, MEGABYTE // 2)


def install(app: Flask, settings: Settings) -> None:
    def allowance(total: int) -> Allowance:
        return Allowance(total, MOST_WAITING_LARGE, settings.max_seconds)

    # One of the largest boards, with room beside it so that middling ones need not queue.
    app.extensions["work"] = allowance(settings.path_squares * 3 // 2)
    app.extensions["bodies"] = allowance(BODIES_AT_ONCE * settings.body_mb * MEGABYTE)
    _return_large_blocks_when_freed()
    app.before_request(_admit_body)
    app.teardown_request(_give_back)


def take_turn(size: int) -> None:
    """Call before work on this many squares."""
    if size > max(g.get("turn", 0), SMALL_WORK):
        end_turn()  # or two requests that both want more would wait for each other
        g.turn = current_app.extensions["work"].take(size)


def end_turn() -> None:
    if turn := g.pop("turn", 0):
        current_app.extensions["work"].give_back(turn)


def _admit_body() -> None:
    """Until now the body has waited in a temporary file."""
    size = request.content_length or 0
    if size > current_app.config["MAX_CONTENT_LENGTH"]:
        return  # it is refused unread
    if size > SMALL_BODY:
        g.body = current_app.extensions["bodies"].take(size)
    take_turn(size)


def _give_back(_: BaseException | None) -> None:
    end_turn()
    if body := g.pop("body", 0):
        current_app.extensions["bodies"].give_back(body)
