"""From a command to its first answers, with nothing compiled. Every run has an empty cache."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from benchmarks.measure import Line, duration, median_and_worst, require
from knightweb.formats.fields import fields_of
from knightweb.screens.gallery import FIRST
from tests.support.servers import direct, serving

RUNS = 3

Environment = dict[str, str]


def _post(url: str, operation: str, body: str) -> Any:
    with direct.open(f"{url}/api/v1/{operation}", body.encode()) as reply:
        return json.load(reply)


def _first_page(environment: Environment) -> None:
    with serving(wait=False, env=environment) as server:
        fields = fields_of(FIRST)
        path = _post(server.url, "path", json.dumps(fields))
        tour = _post(server.url, "tour", json.dumps({"board": fields["board"]}))
        require(path["status"] == tour["status"] == "found", "the first page's path and tour")
        require("puzzle" in _post(server.url, "import", "S..\n...\n..T"), "an import")


def _python(arguments: list[str], environment: Environment) -> None:
    subprocess.run([sys.executable, *arguments], env=environment, check=True, capture_output=True)


def _until_compiled(environment: Environment) -> None:
    with serving(env=environment):
        pass


def _cold(work: Callable[[Environment], None]) -> float:
    with tempfile.TemporaryDirectory() as cache:
        began = time.perf_counter()
        work(os.environ | {"NUMBA_CACHE_DIR": cache})
        return time.perf_counter() - began


def run() -> Iterator[Line]:
    command = ["-m", "knightweb", "tour", "--size", "8x8", "--closed"]
    script = ["-c", "import knightweb; assert knightweb.tour(size=(8, 8), closed=True)['path']"]
    works: dict[str, Callable[[Environment], None]] = {
        "`knightweb serve` to the first page's path and tour, and an import": _first_page,
        "A closed 8×8 tour on the command line": partial(_python, command),
        "A closed 8×8 tour from Python": partial(_python, script),
    }
    for name, work in works.items():
        seconds = [_cold(work) for _ in range(RUNS)]
        yield Line(name, median_and_worst(seconds))
    yield Line("`knightweb serve` until all is compiled, once", duration(_cold(_until_compiled)))
