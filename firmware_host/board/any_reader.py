"""For a table that names no reader: whichever is plugged in, at any time, is everybody's pad."""

import logging
from collections.abc import Callable, Iterable, Mapping

from firmware_host.board.readers import Readers
from firmware_host.model.cues import Reaction
from firmware_host.model.inputs import Input, PadsWired, Tick
from hardware.readers.kinds import Plug
from hardware.readers.survey import Survey

log = logging.getLogger(__name__)

_PAD = 1


class AnyReader(Readers):
    """A reader that is lost is looked for again on every port, since it may come back in another socket."""

    def __init__(
        self,
        post: Callable[[Input], None],
        clock: Callable[[], float],
        plugs: Callable[[], Mapping[int, Plug]],
        spare_ports: Callable[[], Iterable[str]],
    ) -> None:
        """If the seats' own readers are found, `plugs` has them, and they win."""
        super().__init__(post, clock, lambda: plugs() or self._found, spare_ports)
        self._found: Mapping[int, Plug] = {}
        self._lost: Mapping[int, Plug] = {}
        self._search: Survey | None = None
        self._has_news = False

    @property
    def unusable_ports(self) -> Mapping[str, str]:
        return {port: why for port, why in dict(self._search.ports).items() if why} if self._search else {}

    def wire(self) -> None:
        super().wire()
        if not self.kinds:
            # A keyboard reader that is back is grabbed at once, or its next card would be typed in the open.
            self._search = Survey(self._spare_ports, self._take_up, self._lost.values(), self._take_up, _warn)

    def close(self) -> None:
        if self._search:
            self._search.close()
        self._search = None
        super().close()

    def rewire(self, reaction: Reaction) -> PadsWired | None:
        if reaction.surveying or self.survey or not self._has_news:
            return super().rewire(reaction)
        self._has_news = False
        self.wire()
        return PadsWired(self.kinds)

    def health(self, pad: int, trouble: str | None) -> None:
        if trouble and self._found:
            self._lost, self._found, self._has_news = self._found, {}, True
        super().health(pad, trouble)

    def _take_up(self, plug: Plug) -> None:
        if not self._found:
            log.info("Found a reader: %s on %s.", plug.kind.title, plug.port)
            self._found, self._has_news = {_PAD: plug}, True
            self._post(Tick())


def _warn(trouble: str) -> None:
    log.warning("A port cannot be tried for a reader: %s", trouble)
