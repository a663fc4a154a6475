"""A driver for each part, and an emulator of each part at its wire. Knows no game. Internal."""


class PartError(Exception):
    """A part cannot be used. The message gives the fact, the likely cause and the next step."""


class NotYet(PartError):
    """The part's driver or its permission is missing. At boot, either can come after the table has started."""
