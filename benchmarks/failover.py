"""Two servers behind the nginx set-up in the docs, with one killed while a person draws."""

import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.measure import Line, require
from knightweb.puzzle.board import Board
from knightweb.puzzle.model import Puzzle
from tests.support.browsers import Visitor, launch
from tests.support.servers import eventually, is_ready, serving

SITE = Path(__file__).parents[1] / "docs" / "nginx.conf"
KINDS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def _nginx(first: str, second: str) -> Iterator[str]:
    site, front = SITE.read_text(), f"127.0.0.1:{_free_port()}"
    for port, address in (("8080", front), ("8001", first), ("8002", second)):
        site = site.replace(f"127.0.0.1:{port};", f"{address.removeprefix('http://')};")
    with tempfile.TemporaryDirectory() as folder:
        temporary = "".join(f"{kind}_temp_path {kind};" for kind in KINDS)
        main = "daemon off; master_process off; pid pid; events {}"
        Path(folder, "conf").write_text(f"{main} http {{ access_log off; {temporary}\n{site} }}")
        process = subprocess.Popen(["nginx", "-p", folder, "-c", "conf", "-e", "log"])
        try:
            eventually(lambda: is_ready(f"http://{front}/knights"))
            yield f"http://{front}/knights"
        finally:
            process.terminate()
            process.wait()


def run() -> Iterator[Line]:
    work = "Two servers behind nginx, one killed in mid-edit"
    if not shutil.which("nginx"):
        yield Line(work, "not run: there is no nginx on PATH")
        return
    clicked = [(row, col) for row in (0, 2, 4, 7) for col in range(1, 6)]
    with (
        serving("--proxies", "1") as first,
        serving("--proxies", "1") as second,
        _nginx(first.url, second.url) as site,
        sync_playwright() as playwright,
    ):
        user = Visitor(launch(playwright).new_page(), site)
        user.open(Puzzle(Board.plain(8, 8), (7, 0), (0, 7)), show="path").slow_network(200)
        user.click(*clicked[:10])
        shared = all("POST" in server.log.read_text() for server in (first, second))
        first.process.kill()
        user.click(*clicked[10:])
        user.sees("barrier", *clicked)
        user.reads("The shortest path takes")
        require(shared, "one server took every request")
    yield Line(work, f"all {len(clicked)} edits kept, and the path shown")
