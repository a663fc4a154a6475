"""Tells a card from a ghost. A ghost id can pass a checksum, but it does not come several times running."""

from collections.abc import Callable, Container

from msgspec import Struct

from firmware_host.referee.inputs import Look
from firmware_host.referee.pads import PadKind

READS_TO_BELIEVE = {"polled": 2, "repeats": 3, "once": 2}

_SECOND_TAP_WITHIN = 10.0  # seconds. Where a reader tells of a card once, the second read is a second tap


class _Streak(Struct):
    pad: int
    uid: str
    reads: int = 0
    believed: bool = False
    lapses_at: float = 0


class Sightings:
    def __init__(self) -> None:
        self._streaks: dict[tuple[int, str], _Streak] = {}

    def note(self, look: Look, kind: PadKind, enrolled: Container[str]) -> list[str]:
        """The ids that this look has made believable: each once, however long it then rests on the pad."""
        self._drop(lambda streak: look.began >= streak.lapses_at)
        arrived = []
        for uid in look.uids:
            if kind.habit != "polled":
                self._interrupt(look.pad, by=uid)
            streak = self._streaks.setdefault((look.pad, uid), _Streak(look.pad, uid))
            streak.reads += 1
            if not streak.believed and (uid in enrolled or streak.reads >= READS_TO_BELIEVE[kind.habit]):
                streak.believed = True
                arrived.append(uid)
            awaited = kind.habit == "once" and not streak.believed
            streak.lapses_at = look.began + (_SECOND_TAP_WITHIN if awaited else kind.lifted_after)
        return arrived

    def believes(self, pad: int, uid: str) -> bool:
        return (pad, uid) in self._streaks and self._streaks[pad, uid].believed

    def pass_over(self, look: Look) -> None:
        """These must be lifted before they can arrive."""
        for uid in look.uids:
            self._streaks[look.pad, uid].believed = True

    def lifted(self) -> None:
        self._drop(lambda streak: streak.believed)

    def _interrupt(self, pad: int, by: str) -> None:
        self._drop(lambda streak: streak.pad == pad and streak.uid != by and not streak.believed)

    def _drop(self, over: Callable[[_Streak], bool]) -> None:
        self._streaks = {key: streak for key, streak in self._streaks.items() if not over(streak)}
