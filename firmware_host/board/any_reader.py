"""For a table that names no reader: whichever is found, at any time, is everybody's pad."""

import logging
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from firmware_host.board.ports_to_try import PortsToTry
from firmware_host.board.readers import Readers
from firmware_host.model.cues import Reaction
from firmware_host.model.inputs import Input, PadsWired, Tick
from hardware.readers.kinds import Plug
from hardware.readers.survey import Survey

log = logging.getLogger(__name__)

_PAD = 1
_BACK_WITHIN = 2.0  # seconds, for which a table that starts waits for its last reader


class AnyReader(Readers):
    """A reader that is lost is looked for again, and may come back in another socket."""

    def __init__(
        self,
        post: Callable[[Input], None],
        clock: Callable[[], float],
        plugs: Callable[[], Mapping[int, Plug]],
        spare_ports: Callable[[], Iterable[str]],
        state: Path,
        ports_are_named: bool,
    ) -> None:
        """`plugs` gives the seats' own readers. If there are any, no other is looked for."""
        super().__init__(post, clock, lambda: plugs() or self._found, spare_ports)
        self._ports = PortsToTry(spare_ports, state, ports_are_named)
        self._found: Mapping[int, Plug] = {}
        # By now a keyboard reader's socket may have a person's keyboard, which must not be grabbed.
        self._last = last if (last := self._ports.last) and last.kind.bus != "keyboard" else None
        self._why_lost = ""
        self._first_card: str | None = None  # by which the reader was found
        self._search: Survey | None = None
        self._has_news, self._is_starting = False, True

    @property
    def is_looking(self) -> bool:
        return self._search is not None

    @property
    def unusable_ports(self) -> Mapping[str, str]:
        """Of those on which a reader is being looked for, each with why."""
        return {port: why for port, why in dict(self._search.ports).items() if why} if self._search else {}

    @property
    def silent(self) -> Mapping[str, str]:
        """The port of a reader that has stopped answering and is still plugged in, with why."""
        lost = self._last if self._search and self._why_lost else None
        is_there = lost and lost.kind.mode == "polled" and lost.port in self._spare_ports()
        return {lost.port: self._why_lost} if lost and is_there else {}

    def wire(self) -> None:
        is_starting, self._is_starting = self._is_starting, False
        super().wire()
        if self.kinds or not self._ports.may_be_any:
            return
        # A keyboard reader that is back is grabbed at once, or its next card would be typed in the open.
        expected = [self._last] if self._last else []
        self._search = Survey(
            self._ports, self._on_found, expected, self._on_found, _warn, on_card=self._on_found
        )
        if is_starting and expected:
            self._search.wait_until_listening(_BACK_WITHIN)
            if self._found:
                self._has_news = False
                super().wire()

    def close(self) -> None:
        if self._search:
            self._search.close()
        self._search = None
        super().close()

    def rewire(self, reaction: Reaction) -> PadsWired | None:
        was_wanted, self._ports.is_wanted = self._ports.is_wanted, reaction.wants_a_reader
        if reaction.surveying or self.survey:
            return super().rewire(reaction)
        # The search begins, or lets go of the ports that it may no longer hold.
        if was_wanted != reaction.wants_a_reader and (was_wanted or not self._search) and not self.kinds:
            self._has_news = True
        if not self._has_news:
            return None
        self._has_news = False
        self.wire()
        return PadsWired(self.kinds)

    def health(self, pad: int, trouble: str | None) -> None:
        if trouble and self._found:
            self._found, self._why_lost, self._has_news = {}, trouble, True
        super().health(pad, trouble)
        uid, self._first_card = self._first_card, None
        if uid and not trouble:
            self.looked(pad, (uid,), self._clock())

    def _on_found(self, plug: Plug, uid: str | None = None) -> None:
        if self._found:
            return
        log.info("Found a reader: %s on %s.", plug.kind.title, plug.port)
        self._last, self._first_card = plug, uid
        self._found, self._has_news = {_PAD: plug}, True
        self._ports.remember(plug)
        self._post(Tick())


def _warn(trouble: str) -> None:
    log.warning("A port cannot be tried for a reader: %s", trouble)
