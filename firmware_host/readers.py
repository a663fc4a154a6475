"""The table's serial ports: wired to the seats as pads, or all listened to while the seats are found."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from firmware_host.referee.entries import FoundReader
from firmware_host.referee.inputs import Glimpse, Input, Look, PadHealth, PortTapped, Unheard
from firmware_host.referee.pads import PadKind
from hardware.readers.kinds import Kind, Plug
from hardware.readers.pads import Pads

if TYPE_CHECKING:
    from hardware.readers.survey import Survey

_CLOSING_TIME = 1.5


def pad_kind(kind: Kind) -> PadKind:
    return PadKind(kind.habit, kind.uid_bytes, kind.lifted_after)


class Readers:
    """Turns their news into the referee's inputs."""

    def __init__(self, post: Callable[[Input], None], clock: Callable[[], float]) -> None:
        self._post, self._clock = post, clock
        self.pads = Pads({}, self, clock)
        self.survey: Survey | None = None
        self.kinds: Mapping[int, PadKind] = {}

    def wire(self, plugs: Mapping[int, Plug]) -> None:
        self.close()
        self.pads = Pads(plugs, self, self._clock)
        self.kinds = {pad: pad_kind(plug.kind) for pad, plug in plugs.items()}

    def begin_survey(self, find_ports: Callable[[], Iterable[str]]) -> "Survey":
        from hardware.readers.survey import Survey

        self.wire({})
        self.survey = Survey(find_ports, self._tapped)
        return self.survey

    def close(self) -> None:
        self.pads.close(_CLOSING_TIME)
        if self.survey:
            self.survey.close(_CLOSING_TIME)
        self.survey = None

    def glimpsed(self, pad: int, uid: str, began: float) -> None:
        self._post(Glimpse(pad, (uid,), began))

    def looked(self, pad: int, uids: tuple[str, ...], began: float) -> None:
        self._post(Look(pad, uids, began))

    def unheard(self, pad: int) -> None:
        self._post(Unheard(pad))

    def health(self, pad: int, trouble: str | None) -> None:
        self._post(PadHealth(pad, working=trouble is None, trouble=trouble))

    def _tapped(self, plug: Plug) -> None:
        self._post(PortTapped(FoundReader(plug.reader, plug.port, plug.baud)))
