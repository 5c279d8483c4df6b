"""The JSON body of a request. Parsed, it can take fifty times its size, so it is weighed first."""

import pickle
import re
from typing import Any, NamedTuple

from pydantic_core import from_json

from knightweb.puzzle.errors import PuzzleError, TooLarge
from knightweb.service.operations import prepare
from knightweb.service.operations.operation import Call
from knightweb.settings import MEGABYTE, Settings
from knightweb.solvers.budget import Budget

LIGHT_VALUES = 50_000
LIGHT_BYTES = 5 * MEGABYTE  # the largest board, as strings


class NotJson(PuzzleError):
    """The body is not a JSON object at all."""


def _values(body: bytes) -> int:
    """No fewer than it holds, since each value follows one of these marks."""
    return body.count(b",") + body.count(b"[") + body.count(b":")


def _field_in_the_middle(body: bytes) -> str | None:
    colon = body.rfind(b":", 0, len(body) // 2)
    name = re.search(rb'"(\w+)"\s*$', body[max(colon - 50, 0) : max(colon, 0)])
    return name[1].decode() if name else None


def is_light(body: bytes, settings: Settings) -> bool:
    """Whether it can be parsed in the server's own process. Refuses what is too heavy for any."""
    values = _values(body)
    if values > settings.body_values:
        message = f"The request is too large: the limit is {settings.body_values:,} values."
        raise TooLarge(message, _field_in_the_middle(body))
    return values <= LIGHT_VALUES and len(body) <= LIGHT_BYTES


def _fields(body: bytes) -> dict[str, Any]:
    try:
        fields = from_json(body.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False)
    except ValueError as error:
        raise NotJson(f"The body is not valid JSON: {error}.") from None
    if not isinstance(fields, dict):
        raise NotJson("The body must be a JSON object.")
    return fields


def call_in(name: str, body: bytes, settings: Settings, site: str) -> Call:
    return prepare(name, _fields(body), settings, site=site)


def seconds_for(call: Call) -> float:
    return min(call.seconds, call.settings.max_seconds)


class PackedCall(NamedTuple):
    """A call that one worker has read and another may run. The server holds only its bytes."""

    pickled: bytes
    seconds: float

    def as_json(self, budget: Budget) -> bytes:
        call: Call = pickle.loads(self.pickled)
        return call.as_json(budget)


def packed_call_in(
    name: str, body: bytes, settings: Settings, site: str, budget: Budget
) -> PackedCall:
    budget.check("Reading the request")
    call = call_in(name, body, settings, site)
    return PackedCall(pickle.dumps(call, pickle.HIGHEST_PROTOCOL), seconds_for(call))
