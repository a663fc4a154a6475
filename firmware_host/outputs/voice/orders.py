"""What passes between the table and its speech process."""

from typing import Literal

from msgspec import Struct

SoundEffect = Literal["cylinder", "click", "bang", "drum-roll"]


class Speak(Struct, frozen=True, tag=True):
    words: str


class PlayEffect(Struct, frozen=True, tag=True):
    """At once, in place of all else."""

    effect: SoundEffect


class Forget(Struct, frozen=True, tag=True):
    """Drops the lines that have not begun."""


class Hush(Struct, frozen=True, tag=True):
    """As Forget, and the line that is being said stops too."""


Order = Speak | PlayEffect | Forget | Hush


class Clip(Struct, frozen=True, tag=True):
    """It begins now, and cuts the last one short."""

    wav: bytes = b""  # none is silence


class Health(Struct, frozen=True, tag=True):
    part: Literal["voice", "speaker", "speech process"]
    trouble: str = ""  # the cause, and then the next step


Report = Clip | Health
