"""What every check is given, and what it gives back."""

import threading
import time
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Protocol, TypeVar

from msgspec import Struct, field

from firmware_host.board.wires import Wires, spare_ports
from firmware_host.config import Config
from firmware_host.doctor.kernel_log import KernelLog, LogOfDips
from firmware_host.model.finding import Finding, Stopped
from hardware import PartError
from hardware.readers.kinds import Plug, seat_on

#: Seconds that the builder has for a press or a tap.
PATIENCE = 20.0
_GLANCE = 0.05

_Seen = TypeVar("_Seen")

#: A generator, so that closing it releases the parts of a check that was interrupted.
Findings = Generator[Finding, None, None]


class Subject(Struct, frozen=True):
    """The part or the setting that a finding is about."""

    name: str
    where: str
    #: By fault, a cause and a next step that win over the check's own, which are for wiring by hand.
    advice: Mapping[str, tuple[str, str]] = {}

    def ok(self, fact: str) -> Finding:
        return Finding("ok", self.name, self.where, fact)

    def untested(self, fact: str) -> Finding:
        return Finding("untested", self.name, self.where, fact)

    def warning(self, fault: str, fact: str, cause: str, next_step: str) -> Finding:
        return Finding(
            "warning", self.name, self.where, fact, fault, *self.advice.get(fault, (cause, next_step))
        )

    def fail(self, fault: str, fact: str, cause: str = "", next_step: str = "") -> Finding:
        return Finding(
            "fail", self.name, self.where, fact, fault, *self.advice.get(fault, (cause, next_step))
        )

    def unusable(self, why: object, fact: str = "it cannot be used") -> Finding:
        """A driver's error gives the cause in its first sentence, and then the next step."""
        cause, _, next_step = str(why).partition(". ")
        return self.fail("unusable", fact, cause.removesuffix("."), next_step.removesuffix("."))

    def tried(self, check: Callable[[], Finding]) -> Finding:
        """What the check finds, or else why the driver failed."""
        try:
            return check()
        except PartError as error:
            return self.unusable(error)


class Builder(Protocol):
    """The person at the table, who can look, listen and press."""

    def do(self, request: str) -> None: ...

    def choose(self, question: str, answers: Mapping[str, str]) -> str:
        """Returns the key of an answer."""


def is_noticed(builder: Builder, request: str, action: Callable[[], None], question: str) -> bool:
    """Repeats the action for as long as the builder wants it again."""
    while True:
        builder.do(request)
        action()
        if (answer := builder.choose(question, {"y": "yes", "n": "no", "a": "again"})) != "a":
            return answer == "y"


class TableUnderTest(Struct, frozen=True):
    config: Config
    wires: Wires
    plugs: Mapping[int, Plug]  # the config's, and those that were found
    builder: Builder | None = None  # None asks no questions
    pulses: Mapping[str, int] = {}
    save_pulses: Callable[[Mapping[str, int]], None] | None = None
    state: Path | None = None
    open_kernel_log: Callable[[], LogOfDips] = KernelLog
    find_spare_ports: Callable[[], Iterable[str]] | None = None  # if not every port may be tried
    is_in_the_table: bool = False  # the checks run in the daemon, and so in its sandbox if it has one
    stopping: threading.Event = field(default_factory=threading.Event)

    def go_on(self) -> None:
        """Raises Stopped, as do the two that wait."""
        if self.stopping.is_set():
            raise Stopped

    def wait_for(self, look: Callable[[], _Seen]) -> _Seen:
        """Looks until it sees something, or the builder's time is up."""
        deadline = time.monotonic() + PATIENCE
        while not (seen := look()) and time.monotonic() < deadline:
            self.go_on()
        return seen

    def next_in(self, queue: SimpleQueue[_Seen]) -> _Seen | None:
        def look() -> _Seen | None:
            with suppress(Empty):
                return queue.get(timeout=_GLANCE)
            return None

        return self.wait_for(look)

    def spare_ports(self) -> list[str]:
        ports = self.find_spare_ports() if self.find_spare_ports else spare_ports(self.plugs)
        return [port for port in ports if not seat_on(port, self.plugs)]

    def part(self, by_hand: Subject, on_the_kit: Subject) -> Subject:
        return on_the_kit if self.config.sockets else by_hand

    def seat(self, number: int) -> str:
        name = self.config.names[number]
        return f"seat {number}" + ("" if name == f"Seat {number}" else f" ({name})")


def text_of(file: Path) -> str:
    try:
        return file.read_text(errors="replace").strip()
    except OSError:
        return ""
