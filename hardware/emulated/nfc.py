"""What the NFC readers have in common: a radio field, and cards that take a moment to wake and to forget."""

import math
import threading
from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

_POWER_UP = _POWER_DOWN = 0.005  # seconds that a card needs in the field, and out of it


class NfcCard(Protocol):
    uid: bytes
    landed: float

    def power_up(self) -> None: ...


C = TypeVar("C", bound=NfcCard)


class EmulatedNfcReader(Generic[C]):
    uid_bytes: tuple[int, ...] = (4, 7, 10)

    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock, self._lock = clock, threading.Lock()
        self.on_card: Callable[[], None] = lambda: None  # so that a waiting poll can end
        self._cards: list[C] = []
        self._field_since: float | None = None
        self._dark_since = -math.inf

    @property
    def field_is_on(self) -> bool:
        return self._field_since is not None

    def lift(self, uid: str | None = None) -> None:
        """That card, or everything."""
        with self._lock:
            self._cards = [card for card in self._cards if uid and card.uid != bytes.fromhex(uid)]

    def _place(self, uid: str, make_card: Callable[[bytes, float], C]) -> None:
        """A card of another band is not seen."""
        self.lift(uid)
        if len(uid_bytes := bytes.fromhex(uid)) in self.uid_bytes:
            with self._lock:
                self._cards.append(make_card(uid_bytes, self.clock()))
            self.on_card()

    def _switch_field(self, on: bool) -> None:
        if on and not self.field_is_on:
            self._field_since = self.clock()
            for card in self._cards if self._field_since >= self._dark_since + _POWER_DOWN else ():
                card.power_up()
        elif self.field_is_on and not on:
            self._field_since, self._dark_since = None, self.clock()

    def _awake_cards(self) -> list[C]:
        if (since := self._field_since) is None:
            return []
        return [card for card in self._cards if self.clock() >= max(since, card.landed) + _POWER_UP]
