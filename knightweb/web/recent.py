"""The screens lately sent, so that they can be drawn again without a search.

Only a cache: a page whose screen has gone, or is on another server, searches again.
"""

import secrets
import threading
from dataclasses import replace

from cachetools import LRUCache
from flask import Flask, current_app

from knightweb.screens.state import Shown
from knightweb.settings import Settings

LEAST_WEIGHT = 10_000  # squares, so that small screens are bounded in number too
MARK_WEIGHT = 50


def _weight(shown: Shown) -> int:
    puzzle = shown.scene.puzzle
    return max(puzzle.board.size + MARK_WEIGHT * len(puzzle.marks), LEAST_WEIGHT)


def _copy(shown: Shown) -> Shown:
    """Without the large tables that drawing works out in its scene."""
    return shown._replace(scene=replace(shown.scene))


class RecentScreens:
    def __init__(self, most_squares: int) -> None:
        self._screens: LRUCache[str, Shown] = LRUCache(most_squares, _weight)
        self._lock = threading.Lock()

    def keep(self, shown: Shown) -> str:
        """Returns a key that nobody else can guess."""
        key = secrets.token_urlsafe()
        if _weight(shown) <= self._screens.maxsize:
            with self._lock:
                self._screens[key] = _copy(shown)
        return key

    def find(self, key: str) -> Shown | None:
        with self._lock:
            shown = self._screens.get(key)
        return shown and _copy(shown)


def attach(app: Flask, settings: Settings) -> None:
    app.extensions["recent"] = RecentScreens(settings.path_squares * 3 // 2)


def recent_screens() -> RecentScreens:
    current: RecentScreens = current_app.extensions["recent"]
    return current
