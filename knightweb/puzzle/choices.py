"""Words that a request may choose from. The command line lists them, so this loads nothing slow."""

from typing import Literal, get_args

TurnName = Literal["half", "quarter"]
ThemeName = Literal["stars", "captures", "enemies"]

TURN_NAMES: tuple[TurnName, ...] = get_args(TurnName)
THEME_NAMES: tuple[ThemeName, ...] = get_args(ThemeName)
DRAWINGS = ("line", "numbers", "both")  # of a route
