import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsers import Visitor, launch
from tests.support.servers import serving

PATIENCE = int(os.environ.get("KNIGHTWEB_PATIENCE_MS", 15_000))
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def site():
    # Under a prefix, so that any address that forgets it fails.
    with serving("--workers", "1", "--prefix", "/club") as server:
        yield server.url


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def newcomer(browser, site):
    """Makes visitors, each in a browser context of their own."""
    contexts, problems = [], []

    def watch_request(request):
        if not request.url.startswith((site, "data:", "blob:")):
            problems.append(f"loaded {request.url}")

    def arrive(**options):
        permissions = ["clipboard-read", "clipboard-write"]
        contexts.append(browser.new_context(permissions=permissions, **options))
        contexts[-1].set_default_timeout(PATIENCE)
        page = contexts[-1].new_page()
        page.on("pageerror", problems.append)
        page.on("console", lambda m: "Security Policy" in m.text and problems.append(m.text))
        page.on("request", watch_request)
        return Visitor(page, site)

    yield arrive
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def user(newcomer):
    return newcomer()
