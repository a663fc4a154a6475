"""Tells the cards that come to a pad from those that lay there before it was listened to."""

from collections.abc import Container

from firmware_host.model.inputs import LOOKS, Glimpse, Look, PadKind

_LIFTED_FROM_A_POLLED_PAD = 0.25  # seconds, since six looks can take less time than a shaky read lasts


class RestingCards:
    def __init__(self, pad: int, kind: PadKind, now: float) -> None:
        self.pad, self._since, self._polled = pad, now, kind.mode == "polled"
        self._lifted_after = _LIFTED_FROM_A_POLLED_PAD if self._polled else kind.lifted_after
        self.are_known = False  # until then, whatever is read lay there already
        self.was_clear = True
        self._looks = 0
        self._last_read: dict[str, tuple[int, float]] = {}  # by id: at which look, and when

    @property
    def known_at(self) -> float | None:
        """A pad that only talks is given the time in which it repeats a card."""
        return None if self.are_known or self._polled else self._since + self._lifted_after

    def follow(self, now: float) -> None:
        self.are_known |= self.known_at is not None and now >= self.known_at

    def lifted(self) -> None:
        self.are_known, self._last_read = True, {}

    def among(self, look: Look | Glimpse, cards: Container[str]) -> set[str]:
        """Those of its `cards` that have not been lifted since the pad was first listened to."""
        if look.began < self._since:
            return set(look.uids)
        self.follow(look.began)
        self._last_read = {
            uid: (number, at)
            for uid, (number, at) in self._last_read.items()
            if look.began - at < self._lifted_after or (self._polled and self._looks - number < LOOKS)
        }
        resting = {uid for uid in look.uids if uid in self._last_read or not self.are_known}
        self._looks += isinstance(look, Look)
        self._last_read |= {uid: (self._looks, look.began) for uid in resting if uid in cards}
        self.was_clear &= not self._last_read
        self.are_known |= self._polled and self._looks >= LOOKS
        return resting
