"""What the referee's parts yield to it. It carries out each effect before the part goes on."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from firmware_host.model.cues import Cue, Notice, Tell
from firmware_host.model.entries import Entry
from firmware_host.model.inputs import Command
from firmware_host.model.menu import MenuAction

# Both in seconds on a screen.
READING_TIME = 3.0
TROUBLE_TIME = 10.0


class Hint(Struct, frozen=True):
    """Words for a moment on a seat's screen. With no words, it takes away the last."""

    seat: int
    words: str = ""
    seconds: float = READING_TIME


class Announcement(Struct, frozen=True):
    """Words that every screen and page keeps on show for a while, whatever the game does meanwhile."""

    words: str


Effect = Cue | Hint | Announcement | Entry | MenuAction | Command
Effects = Iterator[Effect]


def to_every_seat(seats: Iterable[int], words: str, seconds: float = READING_TIME) -> list[Hint]:
    return [Hint(seat, words, seconds) for seat in seats]


def notice(seats: Iterable[int], words: str, seconds: float = READING_TIME) -> list[Effect]:
    """On every screen, and as an event."""
    return [Tell(Notice(words)), *to_every_seat(seats, words, seconds)]
