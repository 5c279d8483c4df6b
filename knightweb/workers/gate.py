"""Who may run a long search, and who goes next.

A classroom shares one address, so an address may use every worker when nobody else wants
one. It cannot fill the queue, and a caller from elsewhere goes ahead of it.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from knightweb.settings import Settings


class Busy(Exception):
    """There is no room for this search now."""

    retry_after = 5


@dataclass(frozen=True)
class Caller:
    address: str = ""
    browser: str = ""  # a random name that the page gives itself; programs have none


@dataclass(eq=False)
class Ticket:
    caller: Caller
    running: bool = False


class Gate:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._tickets: list[Ticket] = []
        self._changed = threading.Condition()

    @contextmanager
    def ticket(self, caller: Caller) -> Iterator[Ticket]:
        ticket = Ticket(caller)
        with self._changed:
            self._require_room(caller)
            self._tickets.append(ticket)
            self._admit()
        try:
            yield ticket
        finally:
            with self._changed:
                self._tickets.remove(ticket)
                self._admit()

    def wait(self, ticket: Ticket, seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: ticket.running, seconds)

    def _require_room(self, caller: Caller) -> None:
        settings, callers = self._settings, [ticket.caller for ticket in self._tickets]
        if caller.browser and callers.count(caller) >= settings.client_searches:
            raise Busy("You already have long searches under way in other tabs.")
        places = settings.workers + settings.queue
        share = max(1, places * settings.address_percent // 100)
        if len(callers) >= places or sum(c.address == caller.address for c in callers) >= share:
            raise Busy("The server is busy with other long searches.")

    def _admit(self) -> None:
        workers = self._settings.workers
        while len(running := [t.caller for t in self._tickets if t.running]) < workers:
            waiting = [t for t in self._tickets if not t.running]
            allowed = [t for t in waiting if running.count(t.caller) < max(1, workers - 1)]
            if not allowed:
                break
            addresses = [caller.address for caller in running]
            min(allowed, key=lambda ticket: addresses.count(ticket.caller.address)).running = True
        self._changed.notify_all()
