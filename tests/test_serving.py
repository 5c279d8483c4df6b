"""The server as a process: how it starts, stops and is installed."""

import http.client
import json
import mimetypes
import os
import shutil
import signal
import subprocess
import sys
import urllib.error
import zipfile
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from knightweb.web import create_app
from tests.support.servers import direct, eventually, is_gone, serving

ROOT = Path(__file__).parents[1]
HOPELESS = {"size": [20, 20], "start": [9, 9], "algorithm": "backtracking", "time_limit": 60}


def tour(url, **body):
    with direct.open(f"{url}/api/v1/tour", json.dumps(body).encode()) as reply:
        return json.load(reply)


def refusal(url):
    try:
        tour(url, **HOPELESS | {"time_limit": 0.15})
    except urllib.error.HTTPError as error:
        return error
    return None


def begin_hopeless_search(url):
    connection = http.client.HTTPConnection(url.removeprefix("http://"))
    # Too large for the quick try, so it takes its place in the pool at once.
    connection.request("POST", "/api/v1/tour", json.dumps(HOPELESS | {"size": [300, 300]}))
    return closing(connection)


@pytest.mark.skipif(os.name != "posix", reason="signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_stopping_the_server_in_mid_search_leaves_no_worker(name):
    with serving("--workers", "1") as server, begin_hopeless_search(server.url):
        workers = psutil.Process(server.process.pid).children()
        assert tour(server.url, size=[5, 5])["status"] == "found"
        server.process.send_signal(getattr(signal, name))
        server.process.wait(20)
        assert len(workers) == 2
        eventually(lambda: all(map(is_gone, workers)))


def test_overload_is_a_503_and_hanging_up_frees_the_worker():
    with serving("--workers", "1", env=os.environ | {"KNIGHTWEB_QUEUE": "0"}) as server:
        with begin_hopeless_search(server.url):
            busy = eventually(lambda: refusal(server.url))
            assert (busy.code, busy.headers["Retry-After"]) == (503, "5")
            assert tour(server.url, size=[5, 5])["status"] == "found"
        eventually(lambda: not refusal(server.url), 10)
        assert "POST '/api/v1/tour' 503" in server.log.read_text()


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("pages/editor.js", "text/javascript"),
        ("styles/base.css", "text/css"),
        ("knight.svg", "image/svg+xml"),
    ],
)
def test_static_files_keep_their_type_whatever_the_system_calls_them(monkeypatch, name, kind):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))
    app = create_app()
    app.extensions["pool"].close()
    with app.test_client().get(f"{app.static_url_path}/{name}") as reply:
        assert reply.mimetype == kind


def test_flask_run_works():
    command = [sys.executable, "-m", "flask", "--app", "app", "run", "--port", "0"]
    with serving(command=command, cwd=ROOT, wait=False) as server:
        assert tour(server.url, size=[3, 4])["status"] == "found"


def test_a_built_wheel_serves_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    assert "__main__:main" in next(site.glob("*.dist-info/entry_points.txt")).read_text()
    # Lend it the compiled kernels, which numba trusts only with their sources' times.
    for source in (ROOT / "knightweb/solvers").rglob("*.py"):
        shutil.copystat(source, site / source.relative_to(ROOT))
    for cache in (ROOT / "knightweb/solvers").rglob("__pycache__"):
        shutil.copytree(cache, site / cache.relative_to(ROOT))
    (site / "knightweb/web/static/only-in-the-wheel.txt").write_text("here")
    with serving(cwd=tmp_path, wait=False, env=os.environ | {"PYTHONPATH": str(site)}) as server:
        page = direct.open(server.url).read().decode()
        static = page.split('stylesheet" href="')[1].split("styles/")[0]
        assert direct.open(f"{server.url}{static}only-in-the-wheel.txt").read() == b"here"
        assert direct.open(f"{server.url}{static}vendor/htmx-LICENSE.txt").status == 200
        assert tour(server.url, size=[3, 4])["status"] == "found"
