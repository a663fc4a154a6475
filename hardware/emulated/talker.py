"""What the readers that only talk have in common: cards come and go, and the reader says what it sees."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable


class EmulatedTalker(ABC):
    baud = 9600
    uid_bytes: tuple[int, ...] = (5,)  # as on a 125 kHz card
    #: Seconds between reports of a card that stays, or None if it is reported once.
    repeats_every: float | None = None

    def __init__(self) -> None:
        self.clock: Callable[[], float] = time.perf_counter
        self.on_card: Callable[[], None] = lambda: None
        self._lock = threading.Lock()
        self._cards: list[bytes] = []
        self._to_send = b""
        self._spoke_at = 0.0

    @abstractmethod
    def report(self, uid: bytes) -> bytes: ...

    def _readable(self, cards: list[bytes]) -> list[bytes]:
        """Which cards in the field it can make out. On most readers, two drown each other out."""
        return cards if len(cards) == 1 else []

    def place(self, uid: str) -> None:
        """A card of another band is not seen."""
        self.lift(uid)
        if len(card := bytes.fromhex(uid)) in self.uid_bytes:
            self._rearrange(lambda cards: [*cards, card])

    def lift(self, uid: str | None = None) -> None:
        """That card, or everything."""
        self._rearrange(lambda cards: [card for card in cards if uid and card != bytes.fromhex(uid)])

    def send(self, data: bytes) -> None:
        """Bytes that no card caused: a banner, noise, or a ghost's report."""
        with self._lock:
            self._to_send += data
        self.on_card()

    @property
    def speaks_in(self) -> float | None:
        if self.repeats_every is None or not self._readable(self._cards):
            return None
        return max(0, self._spoke_at + self.repeats_every - self.clock())

    def exchange(self, received: bytes) -> bytes:
        with self._lock:
            if self.speaks_in == 0:
                self._tell_of(self._readable(self._cards))
            sent, self._to_send = self._to_send, b""
            return sent

    def _rearrange(self, change: Callable[[list[bytes]], list[bytes]]) -> None:
        with self._lock:
            before, self._cards = self._readable(self._cards), change(self._cards)
            self._tell_of([card for card in self._readable(self._cards) if card not in before])
        self.on_card()

    def _tell_of(self, cards: list[bytes]) -> None:
        for card in cards:
            self._to_send += self.report(card)
            self._spoke_at = self.clock()
