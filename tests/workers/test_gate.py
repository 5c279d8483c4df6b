from contextlib import ExitStack

import pytest

from knightweb.settings import Settings
from knightweb.workers.gate import Busy, Caller, Gate


@pytest.fixture
def enter():
    gate = Gate(Settings(workers=2, queue=6))
    with ExitStack() as tickets:
        yield lambda *caller, within=tickets: within.enter_context(gate.ticket(Caller(*caller)))


def test_one_browser_cannot_hold_every_worker(enter):
    assert [enter("school", "a").running for _ in range(2)] == [True, False]
    with pytest.raises(Busy):
        enter("school", "a")
    assert enter("school", "b").running


def test_one_address_cannot_fill_the_queue(enter):
    for pupil in "abcdef":
        enter("school", pupil)
    with pytest.raises(Busy):
        enter("school", "g")
    enter("home", "x")
    enter("office", "y")
    with pytest.raises(Busy):
        enter("library", "z")


def test_another_address_goes_ahead_of_one_that_has_a_worker(enter):
    enter("school", "a")
    with ExitStack() as briefly:
        enter("school", "b", within=briefly)
        earlier, later = enter("school", "c"), enter("home", "x")
    assert (earlier.running, later.running) == (False, True)
