"""What the table does when nothing happens: it chirps at a seat that is awaited, and it rests its screens."""

from collections.abc import Hashable

from firmware_host.model.cues import earliest
from firmware_host.model.view import Brightness

# All in seconds. In a game people talk, so the screens wait longer.
CHIRP_AFTER, _CHIRPS = 30.0, 3
_DIM_AND_BLANK = {False: (120.0, 600.0), True: (900.0, 3600.0)}


class Idle:
    def __init__(self) -> None:
        self.stirred_at = 0.0
        self.brightness: Brightness = "full"
        self.chirps = 0
        self._awaited: Hashable = None
        self._awaited_since = 0.0
        self._rests_at: float | None = None

    @property
    def wake_at(self) -> float | None:
        return earliest(self._rests_at, self._chirps_at)

    def stir(self, now: float) -> None:
        self.stirred_at, self.brightness = now, "full"

    def rest(self, now: float, in_play: bool) -> None:
        dim_at, blank_at = (self.stirred_at + seconds for seconds in _DIM_AND_BLANK[in_play])
        self.brightness = "full" if now < dim_at else "dim" if now < blank_at else "blank"
        self._rests_at = dim_at if now < dim_at else blank_at if now < blank_at else None

    def is_time_to_chirp(self, awaited: Hashable, now: float) -> bool:
        """`awaited` is whatever changes when the game moves, or None when nobody keeps it waiting."""
        if awaited != self._awaited:
            self._awaited, self._awaited_since, self.chirps = awaited, now, 0
        due = self._chirps_at is not None and now >= self._chirps_at
        if due:
            self._awaited_since, self.chirps = now, self.chirps + 1
        return due

    @property
    def _chirps_at(self) -> float | None:
        return None if self._awaited is None or self.chirps == _CHIRPS else self._awaited_since + CHIRP_AFTER
