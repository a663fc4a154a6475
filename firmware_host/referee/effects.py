"""What the referee's parts yield to it. It carries out each effect before the part goes on."""

from collections.abc import Iterator

from msgspec import Struct

from firmware_host.model.cues import Cue
from firmware_host.model.entries import Entry
from firmware_host.model.menu import MenuAction


class Hint(Struct, frozen=True):
    """Words for a moment on a seat's screen. With no words, it takes away the last."""

    seat: int
    words: str = ""


class Announcement(Struct, frozen=True):
    """Words that every screen and page keeps on show for a while, whatever the game does meanwhile."""

    words: str


Effect = Cue | Hint | Announcement | Entry | MenuAction
Effects = Iterator[Effect]
