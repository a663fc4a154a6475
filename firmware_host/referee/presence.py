"""Which seats' phones have fallen silent."""

from collections.abc import Mapping

# Both in seconds of silence.
AWAY_AFTER = 15.0
GONE_AFTER = AWAY_AFTER + 60.0  # the others may then go on without its player


class Presence:
    """None of it is stored, so after a power cut every phone has its full time to be heard from."""

    def __init__(self) -> None:
        self.silent = self.long_silent = frozenset[int]()
        self.wake_at: float | None = None
        self._heard_at: dict[tuple[int, str], float] = {}

    def hear(self, phone: str, now: float) -> None:
        self._heard_at |= {(seat, own): now for seat, own in self._heard_at if own == phone}

    def follow(self, phones: Mapping[int, str], now: float) -> None:
        """`phones` is by seat, and has an empty one for a seat that needs a phone and has none."""
        self._heard_at = {each: self._heard_at.get(each, now) for each in phones.items()}
        last = {seat: at for (seat, _phone), at in self._heard_at.items()}
        self.silent = frozenset(seat for seat, at in last.items() if now >= at + AWAY_AFTER)
        self.long_silent = frozenset(seat for seat, at in last.items() if now >= at + GONE_AFTER)
        changes = (at + silence for at in last.values() for silence in (AWAY_AFTER, GONE_AFTER))
        self.wake_at = min((at for at in changes if at > now), default=None)
