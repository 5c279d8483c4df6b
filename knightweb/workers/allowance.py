"""A quantity that requests share, so that however many come, only so much is held at once."""

import threading

from knightweb.workers.gate import Busy


class Allowance:
    def __init__(self, total: int, most_waiting: int, seconds: float) -> None:
        self._total = self._left = total
        self._most_waiting, self._seconds = most_waiting, seconds
        self.waiting = 0
        self._changed = threading.Condition()

    def take(self, amount: int) -> int:
        """Wait for this much, or for all there is. Returns what must be given back."""
        amount = min(amount, self._total)
        with self._changed:
            crowded = self.waiting >= self._most_waiting
            self.waiting += 1
            free = self._changed.wait_for(
                lambda: amount <= self._left, 0 if crowded else self._seconds
            )
            self.waiting -= 1
            if not free:
                raise Busy("The server is busy with other large boards.")
            self._left -= amount
        return amount

    def give_back(self, amount: int) -> None:
        with self._changed:
            self._left += amount
            self._changed.notify_all()
