"""No edit is lost, whatever the browser or the server does."""

from playwright.sync_api import expect

from knightweb.formats.links.address import Address
from tests.support.reference import plain
from tests.support.servers import eventually

BOARD = plain(8, 8, start=(7, 0), target=(0, 7))
SAFARI = """
  window.historyCallsLeft = 100;
  for (const name of ["pushState", "replaceState"]) {
    const real = history[name].bind(history);
    history[name] = (...given) => {
      if (historyCallsLeft-- <= 0) throw new DOMException("Too many", "SecurityError");
      real(...given);
    };
  }
"""


def barriers_in_address(user):
    board = user.address.puzzle.board
    return board.size - board.open_count


def test_a_long_burst_of_addresses_stays_within_safaris_limit(user):
    user.page.add_init_script(SAFARI)
    user.open(BOARD)
    user.page.evaluate("""async () => {
      const { writeAddress, currentAddress } = await import(
        new URL("../core/address-bar.js", document.querySelector("[type=module]").src));
      const puzzle = currentAddress();
      for (let seed = 1; seed <= 150; seed++) writeAddress(`${puzzle}?seed=${seed}`);
    }""")
    eventually(lambda: user.address.view.seed == 150)
    assert user.page.evaluate("historyCallsLeft") > 0


def test_a_refused_address_catches_up_and_survives_a_reload_meanwhile(user):
    user.page.add_init_script(SAFARI)
    user.open(BOARD).page.evaluate("historyCallsLeft = 0")
    user.click((1, 1))
    user.sees("barrier", (1, 1))
    assert barriers_in_address(user) == 0
    user.page.evaluate("historyCallsLeft = 1")
    eventually(lambda: barriers_in_address(user) == 1)
    user.click((2, 2))
    user.sees("barrier", (1, 1), (2, 2))
    user.page.reload()
    user.sees("barrier", (1, 1), (2, 2))
    eventually(lambda: barriers_in_address(user) == 2)


def test_waiting_edits_are_announced_warned_of_and_kept_across_a_reload(user):
    warnings = []
    user.page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    user.open(BOARD).page.route("**/edit", lambda route: None, times=1)
    user.click((1, 1), (2, 2))
    user.is_told("not saved yet")
    user.page.reload()
    user.sees("barrier", (1, 1), (2, 2))
    expect(user.page.get_by_role("alert")).to_be_empty()
    user.page.reload()
    assert warnings == ["beforeunload"]


def test_the_whole_link_opens_in_the_tab_where_a_cut_off_one_did_not(user):
    code = Address(BOARD).code
    damaged = user.page.get_by_role("heading", name="damaged or cut off")
    for page in ("p", "play"):
        for cut in (-3, -2):
            user.page.goto(f"{user.site}/{page}/#{code[:cut]}")
            expect(damaged).to_be_visible()
        user.page.goto(f"{user.site}/{page}/#{code}")
        expect(user.square(7, 0)).to_be_visible()
        user.sees("start", (7, 0))
        expect(damaged).to_have_count(0)


def test_share_and_import_say_when_they_wait_or_fail_and_can_try_again(user):
    user.open(BOARD)
    for dialog, route, outcome in (
        ("Share", "**/share", "Copy link"),
        ("Import", "**/import", "Use this board"),
    ):
        held = []
        user.page.route(route, lambda request, _=None, held=held: held.append(request), times=1)
        user.press(dialog)
        if dialog == "Import":
            user.page.get_by_label("Paste a matrix").fill("S..\n...\n..T")
        box = user.page.get_by_role("dialog")
        expect(box).to_contain_text("Waiting for the server")
        held[0].abort()
        expect(box).to_contain_text("The server is not answering")
        user.press("Try again")
        expect(user.button(outcome)).to_be_visible()
        expect(box).not_to_contain_text("server")
        user.press("Close")
