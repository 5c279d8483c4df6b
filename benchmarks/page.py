"""What a person waits for: the server starting, a square painted, a tour drawn again."""

import json
import time
from collections.abc import Iterator
from statistics import median

import numpy as np
from playwright.sync_api import expect, sync_playwright

from benchmarks.measure import Line, duration, require
from knightweb.formats.exports import export
from knightweb.formats.scene import Scene
from knightweb.puzzle.board import Board, Square
from knightweb.puzzle.model import Puzzle
from tests.support.browsers import Visitor, launch
from tests.support.servers import direct, serving

CLICKS = 15
# From the press until the frame after the one that first shows the selector.
STOPWATCH = """selector => { window.shown = new Promise(resolve => {
  addEventListener("pointerdown", ({ timeStamp }) => {
    const look = () => document.querySelector(selector)
      ? setTimeout(() => resolve((performance.now() - timeStamp) / 1000))
      : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, { once: true });
}); }"""


def _first_answer() -> float:
    began = time.perf_counter()
    with serving(wait=False) as server:
        with direct.open(f"{server.url}/api/v1/tour", b'{"size": [8, 8]}') as reply:
            require(len(json.load(reply)["path"]) == 64, "the first tour")
        return time.perf_counter() - began


def _until(user: Visitor, square: Square, selector: str) -> float:
    user.page.evaluate(STOPWATCH, selector)
    user.page.mouse.click(*user.centre(*square))
    seconds = float(user.page.evaluate("window.shown"))
    expect(user.having("pending")).to_have_count(0)
    user.page.wait_for_timeout(100)
    return seconds


def _painting(user: Visitor, side: int, target: float) -> Line:
    barriers, middle = np.random.default_rng(0).random((side, side)) < 0.2, side // 2
    barriers[middle : middle + 2] = False
    user.open().press("Import")
    saved = export(Scene(Puzzle(Board(barriers))), "file")
    user.page.get_by_label("choose or drop").set_input_files(
        {"name": "board.json", "mimeType": "application/json", "buffer": saved}
    )
    user.press("Use this board")
    if side > 100:
        user.page.locator(".picture").click()
    painted, confirmed = (
        median(
            _until(user, (row, col), f'[data-square="{row},{col}"]{state}')
            for col in range(middle - CLICKS // 2, middle + CLICKS // 2 + 1)
        )
        for row, state in (
            (middle, ":is([data-pending], [data-barrier])"),
            (middle + 1, "[data-barrier]"),
        )
    )
    result = f"{duration(painted)}; the server's reply shows at {duration(confirmed)}"
    return Line(f"Click to paint, {side}×{side}", result, "", duration(target), painted < target)


def _solving_again(user: Visitor) -> Line:
    user.open(Puzzle(Board.plain(20, 20), (0, 0)), show="tour").reads("all 400")
    without = 'body:not(.stale):has([data-barrier]) [data-step="398"]'
    whole = 'body:not(.stale) [data-step="399"]'
    seconds = median(_until(user, (9, 10), (without, whole)[turn % 2]) for turn in range(CLICKS))
    user.reads("all 399")
    return Line(
        "Edit to a new tour on screen, 20×20", duration(seconds), "", "100 ms", seconds < 0.1
    )


def run() -> Iterator[Line]:
    seconds = median(_first_answer() for _ in range(5))
    yield Line("`knightweb serve` to first answer", duration(seconds), "", "3 s", seconds < 3)
    with serving() as server, sync_playwright() as playwright:
        time.sleep(5)  # until the last worker has loaded
        user = Visitor(launch(playwright).new_page(), server.url)
        for side, target in ((30, 0.05), (100, 0.1), (512, 0.1), (2048, 0.1)):
            yield _painting(user, side, target)
        yield _solving_again(user)
