"""Tells a card that was laid on a pad from one that brushed it, or that lies at the edge of its field."""

from collections.abc import Collection

from msgspec import Struct

from firmware_host.model.inputs import Look, PadKind

# Both in seconds.
_LAID_AFTER = 0.25
_CERTAIN_AFTER = 1.0  # with no break, whatever came before

_FEWEST_READS = 3  # two looks on a slow line may lie far apart, and yet find the same brush
_MOST_TIME_OFF = 0.25  # as a share, since even a card that lies well misses a read now and then


class _Reads(Struct):
    first: float
    last: float
    unbroken_since: float
    count: int = 0
    time_off: float = 0
    missed_at: float | None = None
    doubted: bool = False
    certain: bool = False

    @property
    def are_steady(self) -> bool:
        span = self.last - self.first
        laid = span >= _LAID_AFTER and self.count >= _FEWEST_READS and self.time_off <= _MOST_TIME_OFF * span
        return self.certain or (laid and not self.doubted)


class Steadiness:
    """Of the cards that are counted on one pad."""

    def __init__(self, kind: PadKind) -> None:
        self._kind = kind
        self._reads: dict[str, _Reads] = {}

    def see(self, look: Look, counted: Collection[str]) -> None:
        at = look.began
        for uid in counted:
            if uid in look.uids:
                self._read(self._reads.setdefault(uid, _Reads(at, at, at)), at)
            elif self._kind.mode == "polled" and (reads := self._reads.get(uid)) and reads.missed_at is None:
                reads.missed_at = at

    def is_steady(self, uid: str) -> bool:
        """A reader that tells of a card once cannot say how long it stayed."""
        return uid in self._reads and (self._kind.mode == "once" or self._reads[uid].are_steady)

    def doubt_the_rest(self) -> None:
        """Or a card on the edge would start and stop the drum roll by turns."""
        for reads in self._reads.values():
            reads.doubted = not reads.are_steady

    def _read(self, reads: _Reads, at: float) -> None:
        if self._kind.mode == "repeats" and at - reads.last > self._kind.lifted_after / 3:
            reads.missed_at = reads.last
        if reads.missed_at is not None:
            reads.time_off += at - reads.missed_at
            reads.unbroken_since, reads.missed_at = at, None
        reads.last, reads.count = at, reads.count + 1
        reads.certain |= at - reads.unbroken_since >= _CERTAIN_AFTER
