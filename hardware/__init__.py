"""A driver for each part, and an emulator of each part at its wire. Knows no game. Internal."""

import traceback


class PartError(Exception):
    """A part cannot be used. The message gives the fact, the likely cause and the next step."""


class NotYet(PartError):
    """The part's driver or its permission is missing. At boot, either can come after the table starts."""


def unexpected(error: BaseException) -> str:
    """Where a bug struck. Its message is left out, since that may hold a card or a die."""
    frame, line = list(traceback.walk_tb(error.__traceback__))[-1]
    return f"This is a bug: {type(error).__name__} in {frame.f_globals['__name__']}, line {line}."
