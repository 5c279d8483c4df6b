"""The limits that a host can change: the name of each, its default and what it means."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

MEGABYTE = 1 << 20
HOST, PORT = "127.0.0.1", 8000
LOCAL_SITE = f"http://{HOST}:{PORT}"


def _setting(default: int, meaning: str, least: int = 1) -> Any:
    return field(default=default, metadata={"help": meaning, "least": least})


@dataclass(frozen=True)
class Settings:
    workers: int = _setting(2, "Long searches that run at once. One more worker takes quick ones.")
    queue: int = _setting(16, "Long searches that may wait for a worker.", least=0)
    queue_seconds: int = _setting(20, "Longest wait for a worker.")
    client_searches: int = _setting(2, "Long searches that one browser may have under way.")
    address_percent: int = _setting(75, "Share of the workers and queue open to one address.")
    quick_ms: int = _setting(100, "Time a search gets before it counts as long.")
    short_seconds: int = _setting(3, "The same for other work, such as Next or a download.")
    default_seconds: int = _setting(10, "Time limit of a search that names none.")
    max_seconds: int = _setting(60, "Longest time limit that a request may ask for.")
    memory_mb: int = _setting(1024, "Memory that one worker may use.")
    body_mb: int = _setting(32, "Largest request body or imported file.")
    body_values: int = _setting(10_000_000, "Most numbers, strings and lists in a JSON body.")
    path_squares: int = _setting(4_194_304, "Most squares on any board.")
    tour_squares: int = _setting(1_048_576, "Most squares on a board to tour.")
    grid_squares: int = _setting(10_000, "Most squares shown as one grid, or replayed.")
    make_squares: int = _setting(2_500, "Most squares on a board to make a puzzle on or print.")
    stars: int = _setting(128, "Most stars in a puzzle.")
    enemies: int = _setting(64, "Most enemies in a puzzle.")
    capture_stars: int = _setting(20, "Most stars in a puzzle with captures; in order, captures.")
    link_characters: int = _setting(200_000, "Longest code that is offered as a link.")
    unpacked_mb: int = _setting(32, "Most that a workbook may unpack to.")
    picture_pixels: int = _setting(25_000_000, "Most pixels in an imported picture.")
    nesting: int = _setting(16, "Deepest nesting of brackets in imported text.")
    answers: int = _setting(1_000, "Most answers in one check.")
    edits: int = _setting(200, "Most edits in one request from the page.")
    replay_steps: int = _setting(3_000, "Most steps of a search that a replay shows.")
    gif_frames: int = _setting(150, "Most frames in an animated GIF.", least=2)
    gif_pixels: int = _setting(800, "Most pixels along an animated GIF's longer side.", least=64)
    worksheet_puzzles: int = _setting(12, "Most puzzles made at once for a worksheet.")
    set_puzzles: int = _setting(30, "Most puzzles in a set.")
    result_links: int = _setting(500, "Most pupils' results marked at once.")
    connections: int = _setting(500, "Most open connections.")
    proxies: int = _setting(0, "Reverse proxies in front, whose X-Forwarded headers count.", 0)
    site: str = field(default="", metadata={"help": "The address that links to this server have."})

    def __post_init__(self) -> None:
        for setting in fields(self):
            least = setting.metadata.get("least")
            if least is not None and getattr(self, setting.name) < least:
                raise ValueError(f"The setting {setting.name} must be at least {least}.")
        if self.site and not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", self.site):
            raise ValueError("The setting site is an address, such as https://example.org/knights.")

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> Self:
        given: dict[str, Any] = {}
        for setting in fields(cls):
            variable = variable_name(setting.name)
            if text := environment.get(variable):
                try:
                    given[setting.name] = text if setting.type is str else int(text)
                except ValueError:
                    raise ValueError(f"{variable} must be a whole number, not {text!r}.") from None
        return cls(**given)


def variable_name(setting: str) -> str:
    return f"KNIGHTWEB_{setting.upper()}"


DEFAULTS = Settings()
