"""The address that goes in links."""

import shlex
import subprocess
import sys

import pytest

from knightweb.settings import Settings
from knightweb.web import create_app

LINK = {"size": [3, 3]}
IN_A_NETWORK = """
import json, re, sys
from tests.support.servers import direct, eventually, subprocess
command = [sys.executable, "-m", "knightweb", "serve", "--lan", "--port", "0", "--workers", "1"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        url = server.stdout.readline().split()[-1]
        local = url.replace("192.168.7.5", "127.0.0.1")
        print(url, json.load(direct.open(local + "api/v1/link", b'{"size": [3, 3]}'))["url"])
    finally:
        server.terminate()
"""


def test_a_host_with_an_underscore_is_kept(client):
    reply = client.post("/api/v1/link", json=LINK, headers={"Host": "room_7:8000"})
    assert reply.json["url"].startswith("http://room_7:8000/p/")


def test_the_site_setting_is_in_every_link_and_ends_the_warning():
    app = create_app(Settings(site="https://example.org/knights/"))
    app.extensions["pool"].close()
    client = app.test_client()
    assert (
        client.post("/api/v1/link", json=LINK)
        .json["url"]
        .startswith("https://example.org/knights/p/")
    )
    assert 'data-site="https://example.org/knights" ' in client.get("/results").text
    assert "data-local" not in client.get("/results").text


def test_lan_finds_its_address_in_a_network_of_its_own():
    network = "ip link set lo up && ip address add 192.168.7.5/24 dev lo"
    isolated = ["unshare", "--map-root-user", "--net", "sh", "-c"]
    try:
        subprocess.run([*isolated, network], check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("no network namespace can be made here")
    script = f"{network} && {shlex.join([sys.executable, '-c', IN_A_NETWORK])}"
    printed, link = subprocess.check_output([*isolated, script], text=True, timeout=60).split()
    assert printed.startswith("http://192.168.7.5:") and link.startswith(f"{printed}p/")
