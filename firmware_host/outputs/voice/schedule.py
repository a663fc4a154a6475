"""What sounds when. One thing sounds at a time, and a line that has waited too long is dropped."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from firmware_host.outputs.voice.orders import Forget, Order, PlayEffect, SoundEffect, Speak
from firmware_host.outputs.voice.sounds import seconds

STALE_AFTER, _BREATH = 12.0, 0.15  # seconds
MOST_WAITING = 8  # lines


class Utterance(Struct, eq=False):
    words: str
    stale_at: float
    sound: bytes | None = None  # once it is made


class Schedule:
    def __init__(self, effects: Mapping[SoundEffect, bytes], begin: Callable[[bytes], object]) -> None:
        """`begin` cuts the last sound short."""
        self._effects, self._begin = effects, begin
        self._waiting: list[Utterance] = []
        self._free_at = 0.0

    @property
    def to_make(self) -> Utterance | None:
        return next((line for line in self._waiting if line.sound is None), None)

    @property
    def wake_at(self) -> float | None:
        return self._free_at if self._waiting and self._waiting[0].sound is not None else None

    def take(self, order: Order, now: float) -> None:
        if isinstance(order, Speak):
            self._waiting = [*self._waiting, Utterance(order.words, now + STALE_AFTER)][-MOST_WAITING:]
            return
        self._waiting = []
        if not isinstance(order, Forget):
            self._sound(self._effects[order.effect] if isinstance(order, PlayEffect) else b"", now)

    def advance(self, now: float) -> None:
        self._waiting = [line for line in self._waiting if now < line.stale_at and line.sound != b""]
        if self._waiting and now >= self._free_at and (sound := self._waiting[0].sound):
            del self._waiting[0]
            self._sound(sound, now)

    def _sound(self, sound: bytes, now: float) -> None:
        self._free_at = now + seconds(sound) + _BREATH * bool(sound)
        self._begin(sound)
