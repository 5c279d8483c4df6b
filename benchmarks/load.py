"""A class at work on loopback, while hopeless searches run and workers are killed.

Then a class that does everything at once, and the largest requests that the server takes
or refuses.
"""

import http.client
import json
import random
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from statistics import median
from typing import Any
from urllib.parse import urlencode

import networkx as nx
import psutil

from benchmarks import classroom, large_requests
from benchmarks.measure import Line, duration, percentile
from knightweb.formats.links import codes
from knightweb.formats.links.address import Address, View
from knightweb.puzzle.board import Board, as_squares
from knightweb.puzzle.checker import first_fault
from knightweb.puzzle.model import GoalName, Puzzle
from knightweb.settings import MEGABYTE
from tests.support.pages import data_in
from tests.support.reference import move_graph
from tests.support.servers import direct, serving

PUPILS, HOPELESS, SECONDS, KILL_EVERY = 40, 10, 36, 6
SIDE = 12
ENDLESS = {"size": [20, 20], "start": [9, 9], "algorithm": "backtracking"}


@dataclass
class Classroom:
    host: str
    ends_at: float
    edits: list[float] = field(default_factory=list)
    solves: list[float] = field(default_factory=list)
    events: list[str] = field(default_factory=list)

    @property
    def in_session(self) -> bool:
        return time.monotonic() < self.ends_at


class Client:
    def __init__(self, room: Classroom, name: str) -> None:
        self.room, self.name = room, name
        self.connection = http.client.HTTPConnection(room.host, timeout=60)

    def post(self, path: str, body: str) -> tuple[int, str]:
        form = "application/x-www-form-urlencoded"
        self.connection.request(
            "POST", path, body, {"X-Knightweb-Browser": self.name, "Content-Type": form}
        )
        reply = self.connection.getresponse()
        text = reply.read().decode()
        if reply.status == 500 or "Something went wrong" in text:
            self.room.events.append("500")
        return reply.status, text

    def state_after(self, path: str, **fields: str) -> dict[str, Any]:
        _, page = self.post(path, urlencode(fields))
        return dict(data_in(page))


def _is_right(puzzle: Puzzle, kind: GoalName, code: str) -> bool:
    """The boards are drawn so that each has a tour, and a path is compared with NetworkX's."""
    route = codes.decode_route(code, puzzle)
    if kind == "tour":
        return not first_fault(puzzle.in_force, kind, route)
    known = nx.single_source_shortest_path_length(move_graph(puzzle), puzzle.start)
    if not len(route):
        return puzzle.target not in known
    return not first_fault(puzzle.in_force, kind, route) and len(route) - 1 == known[puzzle.target]


def pupil(room: Classroom, number: int) -> None:
    """Edits about once a second with an answer showing, so that each edit is solved too."""
    rng, client = random.Random(number), Client(room, f"pupil{number}")
    kind: GoalName = "tour" if number % 2 else "path"
    puzzle = Puzzle(Board.plain(SIDE, SIDE), (0, 0), (SIDE - 1, SIDE - 1))
    puzzle = replace(puzzle, goal=kind, end_on_target=False)
    address = Address(puzzle, View(show=kind)).path
    while room.in_session:
        time.sleep(rng.uniform(0.5, 1.5))
        square = (rng.randrange(1, SIDE - 1), rng.randrange(1, SIDE - 1))
        if kind == "tour":  # one hole at a time, on the colour that the start is not on
            holes = [(row, col) for row in range(3, 9) for col in range(3, 9) if (row + col) % 2]
            square = next((h for h in holes if not puzzle.board.is_open(h)), rng.choice(holes))
        block = puzzle.board.is_open(square)
        puzzle = replace(puzzle, board=puzzle.board.painted(as_squares([square]), block))
        strokes = json.dumps([["{} {},{}".format("block" if block else "open", *square)]])
        began = time.perf_counter()
        state = client.state_after("/edit", address=address, strokes=strokes)
        room.edits.append(time.perf_counter() - began)
        address = state["visited"][-1]["address"]
        while state["pending"]:
            state = client.state_after("/solve", address=address)
            if state["pending"]:  # its worker was killed or there was no room, so the page retries
                room.events.append("retry")
                time.sleep(1)
        room.solves.append(time.perf_counter() - began)
        if Address.parse(address).puzzle != puzzle:
            room.events.append("lost edit")
        if state["tone"] == "undecided":
            room.events.append("unanswered")
        elif not _is_right(puzzle, kind, state["echo"]["route"]):
            room.events.append("wrong answer")


def hopeless(room: Classroom, number: int) -> None:
    client = Client(room, f"hopeless{number}")
    while room.in_session:
        status, text = client.post("/api/v1/tour", json.dumps(ENDLESS))
        if status == 200 and json.loads(text)["status"] != "undecided":
            room.events.append("wrong answer")
        time.sleep(status == 503)


def _watch(room: Classroom, server: psutil.Process) -> list[float]:
    """Kill a worker now and then. Returns the memory in use at each second."""
    rng, megabytes = random.Random(0), list[float]()
    while room.in_session:
        time.sleep(1)
        with suppress(psutil.Error):
            workers = server.children()
            megabytes.append(sum(p.memory_info().rss for p in [server, *workers]) / MEGABYTE)
            if len(megabytes) % KILL_EVERY == 0:
                rng.choice(workers).kill()
                room.events.append("kill")
    return megabytes


def _lesson() -> Iterator[Line]:
    with serving() as server, ThreadPoolExecutor(PUPILS + HOPELESS) as threads:
        time.sleep(5)  # until the last worker has loaded
        direct.open(server.url).close()  # so that the templates are compiled, as for a real class
        room = Classroom(server.url.removeprefix("http://"), time.monotonic() + SECONDS)
        clients = [threads.submit(pupil, room, number) for number in range(PUPILS)]
        clients += [threads.submit(hopeless, room, number) for number in range(HOPELESS)]
        memory = _watch(room, psutil.Process(server.process.pid))
        for client in clients:
            client.result()
    seen, third = Counter(room.events), len(memory) // 3
    faults = {name: seen[name] for name in ("lost edit", "wrong answer", "500")}
    edits, solves = (
        f"median {duration(median(taken))}, 95% within {duration(percentile(taken, 0.95))}"
        for taken in (room.edits, room.solves)
    )
    yield Line(f"{len(room.edits):,} edits", edits)
    yield Line(
        "From each edit to its answer",
        f"{solves}; {seen['retry']} retried, {seen['unanswered']} undecided",
    )
    listed = ", ".join(f"{name}: {count}" for name, count in faults.items())
    yield Line(f"Faults, with {seen['kill']} workers killed", listed)
    early, late = median(memory[:third]), median(memory[-third:])
    level = f"{early:.0f} MB in the first third, {late:.0f} MB in the last"
    yield Line("Memory of server and workers", level)


def run() -> Iterator[Line]:
    yield from _lesson()
    yield from classroom.run()
    yield from large_requests.run()
