"""Trying a reader, for a person: each id once, and a word on whatever comes that is no id."""

import time
from collections.abc import Callable
from contextlib import closing, suppress

from hardware import PartError
from hardware.readers.burst import ENOUGH_TO_JUDGE, USUAL_SPEED, Burst
from hardware.readers.kinds import Plug
from hardware.readers.port import SYSTEM, Port
from hardware.readers.sketch_lines import SketchLines

_MOST_REMARKS = 12  # a noisy line would make them without end
_LONGEST_BURST = 16 * ENOUGH_TO_JUDGE
_LONGEST_WAIT, _QUIET = 5.0, 0.3  # seconds


class Trial:
    def __init__(self, plug: Plug, on_id: Callable[[str], None], on_remark: Callable[[str], None]) -> None:
        self.seen: set[str] = set()
        self._plug, self._on_id, self._on_remark = plug, on_id, on_remark
        self._driver = plug.driver(SYSTEM._replace(overhear=self._overhear))
        self._lines = SketchLines(self._doubt) if plug.reader == "lines" else None
        self._remarks: set[str] = set()
        self._has_answered = False  # a polled reader's bytes are then not examined, which would slow it
        self._burst, self._explained, self._is_quiet = Burst(plug.speed), False, True

    @property
    def heard_something(self) -> bool:
        return bool(self._remarks)

    def begin(self, patience: float) -> None:
        """Raises PartError. If a reader that should answer does not, it first listens for another kind."""
        try:
            self._driver.check()
        except PartError:
            self._driver.close()
            if self._plug.kind.mode == "polled" and self._plug.kind.bus == "serial":
                with suppress(PartError):
                    self._listen_for_another_kind(min(patience, _LONGEST_WAIT))
            raise
        self._burst, self._has_answered = Burst(self._plug.speed), self._plug.kind.mode == "polled"

    def look(self) -> None:
        """Raises PartError."""
        for uid in self._driver.look():
            self._explained = True
            if uid not in self.seen:
                self.seen.add(uid)
                self._on_id(uid)
        if self._is_quiet or self._explained or self._burst.size > _LONGEST_BURST:
            self._end_the_burst()

    def close(self) -> None:
        self._driver.close()
        self._end_the_burst()

    def _listen_for_another_kind(self, seconds: float) -> None:
        if not self._burst.holds_an_id:
            at_its_own_speed, self._burst = self._burst, Burst(USUAL_SPEED)
            with closing(Port(self._plug.port, USUAL_SPEED, _QUIET)) as port:
                end = time.monotonic() + seconds
                while time.monotonic() < end and not self._burst.holds_an_id:
                    self._overhear(port.receive())
            self._burst = self._burst if self._burst.size else at_its_own_speed
        self._end_the_burst()

    def _overhear(self, data: bytes) -> None:
        if self._has_answered:
            return
        self._is_quiet = not data
        self._burst.hear(data)
        if self._lines:
            self._lines.feed(data)

    def _doubt(self, words: str) -> None:
        self._explained = True
        self._remark(words)

    def _end_the_burst(self) -> None:
        if self._burst.size and not self._explained:
            self._remark(str(self._burst.no_id(self._plug.reader)))
        # What follows an id with no pause, such as a dump of the card, is explained too.
        self._burst, self._explained = Burst(self._plug.speed), self._explained and not self._is_quiet

    def _remark(self, words: str) -> None:
        if words not in self._remarks and len(self._remarks) < _MOST_REMARKS:
            self._remarks.add(words)
            self._on_remark(words)
