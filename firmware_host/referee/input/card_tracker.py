"""Which cards have come to which pad, and which have been lifted.

A ghost is an id that noise has made. It can pass a checksum, but it does not come several times running.
"""

from collections.abc import Callable, Container

from msgspec import Struct

from firmware_host.model.inputs import READS_TO_BELIEVE, Glimpse, Look
from firmware_host.referee.input.pads import Pads

# All in seconds.
_SECOND_TAP_WITHIN = 10.0  # where a reader tells of a card once, the second read is a second tap
_HINT_AGAIN_AFTER = 1.0  # with no read of the card


class _Stay(Struct):
    """An id's time on a pad."""

    reads: int = 0
    believed: bool = False
    lapses_at: float = 0


class CardTracker:
    def __init__(self, pads: Pads) -> None:
        self.pads = pads
        self.unheard_at: dict[int, float] = {}  # when a card last came to a pad that was not listened to
        self.nearly_known = ""  # the last id in a game that is an enrolled one but for its form
        self._stays: dict[tuple[int, str], _Stay] = {}
        self._listeners: dict[int, object] = {}
        self._doubted: dict[int, tuple[set[str], float]] = {}
        self._hinted_at: dict[str, float] = {}

    def arrivals(self, look: Look | Glimpse, enrolled: Container[str], listener: object) -> list[str]:
        """Each card once, however long it then rests there. To a new listener, every card is new."""
        kind, pad, arrived = self.pads.kinds[look.pad], look.pad, []
        if self._listeners.get(pad) != listener:
            self._listeners[pad] = listener
            self._doubted.pop(pad, None)
            self._end(pad, lambda *_: True)
        self._end(pad, lambda _, stay: look.began >= stay.lapses_at)
        for uid in look.uids:
            if kind.mode != "polled":
                self._interrupt(pad, by=uid)
            stay = self._stays.setdefault((pad, uid), _Stay())
            stay.reads += 1
            if not stay.believed and (uid in enrolled or stay.reads >= READS_TO_BELIEVE[kind.mode]):
                stay.believed = True
                arrived.append(uid)
            awaited = kind.mode == "once" and not stay.believed
            stay.lapses_at = look.began + (_SECOND_TAP_WITHIN if awaited else kind.lifted_after)
        return arrived

    def doubted(self, look: Look | Glimpse) -> set[str]:
        """Those of its ids that may be ghosts."""
        return {uid for uid in look.uids if not self._stays.get((look.pad, uid), _Stay()).believed}

    def was_lifted_too_soon(self, look: Look) -> bool:
        """Whether a doubted id has come back, after too short a stay to be believed."""
        before, at = self._doubted.get(look.pad, (None, 0))
        self._doubted[look.pad] = self.doubted(look), look.began
        return before == self.doubted(look) and look.began - at >= self.pads.kinds[look.pad].lifted_after

    def needs_its_hint(self, uid: str, now: float) -> bool:
        """A card that rests on a pad gets its hint once, and not at every look."""
        recent = {each: at for each, at in self._hinted_at.items() if now - at < _HINT_AGAIN_AFTER}
        self._hinted_at = recent | {uid: now}
        return uid not in recent

    def pass_over(self, look: Look) -> None:
        """These must be lifted before they can arrive."""
        for uid in look.uids:
            self._stays[look.pad, uid].believed = True

    def lifted(self, pad: int) -> None:
        self._end(pad, lambda _, stay: stay.believed)

    def _interrupt(self, pad: int, by: str) -> None:
        self._end(pad, lambda uid, stay: uid != by and not stay.believed)

    def _end(self, pad: int, over: Callable[[str, _Stay], bool]) -> None:
        stays = self._stays.items()
        self._stays = {(on, uid): stay for (on, uid), stay in stays if on != pad or not over(uid, stay)}
