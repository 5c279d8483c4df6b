"""Chromium, and a page object that speaks in a user's actions."""

import shutil

from playwright.sync_api import expect

from knightweb.formats.links.address import Address
from tests.support.pages import link


def launch(playwright):
    # The headless shell opens a page in a fraction of the time that the whole browser takes.
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    found = next(filter(None, map(shutil.which, names)), None)
    quiet = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
    return playwright.chromium.launch(executable_path=found, args=quiet)


class Visitor:
    def __init__(self, page, site):
        self.page, self.site = page, site
        self.status = page.get_by_role("status")

    def open(self, puzzle=None, page="p", **view):
        self.page.goto(self.site + (link(puzzle, page, **view) if puzzle else "/"))
        return self

    def square(self, row, col):
        return self.page.locator(f'[data-square="{row},{col}"]')

    def centre(self, row, col):
        box = self.square(row, col).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, *squares):
        for square in squares:
            # Held, as a person's click is: an instant one hides squares replaced under it.
            self.page.mouse.click(*self.centre(*square), delay=70)

    def drag(self, *points):
        self.page.mouse.move(*points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def reach(self, control):
        """Opens the fold that holds it, if it is in one."""
        fold = self.page.locator("details:not([open])").filter(has=control)
        control.first.wait_for(state="attached")
        if not control.first.is_visible() and fold.count():
            fold.first.locator("summary").first.click()
        return control

    def field(self, label):
        return self.reach(self.page.get_by_label(label))

    def press(self, name):
        if not self.button(name).count():
            anywhere = self.page.get_by_role("button", name=name, exact=True, include_hidden=True)
            self.reach(anywhere)
        self.button(name).click()

    def unfold(self, name):
        fold = self.page.locator("details", has=self.page.locator("summary", has_text=name))
        fold = fold.filter(visible=True).first
        if fold.get_attribute("open") is None:
            fold.locator("summary").first.click()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def having(self, attribute):
        return self.page.locator(f"[role=gridcell][data-{attribute}]")

    def sees(self, attribute, *squares):
        expect(self.having(attribute)).to_have_count(len(squares))
        for square in squares:
            expect(self.square(*square).and_(self.having(attribute))).to_have_count(1)

    def reads(self, words):
        expect(self.status).to_contain_text(words)

    def is_told(self, words):
        expect(self.page.locator(".notice", has_text=words)).to_be_visible()

    def slow_network(self, milliseconds):
        session = self.page.context.new_cdp_session(self.page)
        session.send("Network.enable")
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        session.send("Network.emulateNetworkConditions", unlimited | {"latency": milliseconds})

    @property
    def address(self):
        return Address.parse(self.page.evaluate("location.href"))
