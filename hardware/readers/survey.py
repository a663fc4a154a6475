"""Finds out which reader is on which port, from a card that is tapped on it."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing

from hardware import PartError
from hardware.readers import KindName
from hardware.readers.kinds import KINDS, Plug, Reader, polled_readers
from hardware.readers.port import Port

RESCAN = 1.0

_SPEEDS = (2400, 9600, 115_200)
_USUAL_SPEED = 9600
_QUIET = 0.35  # seconds that part one burst of bytes from the next; longer than any reader's repeat
_RESETTING = 2.0  # an Arduino, after its port is opened
_ENOUGH_TO_JUDGE = 48  # bytes
_BETWEEN_LOOKS = 0.02
_EMPTY_LOOKS = 3


class Survey:
    """Listens on every port. A card that already lay on a pad is no tap."""

    def __init__(
        self,
        find_ports: Callable[[], Iterable[str]],
        on_tap: Callable[[Plug], None],
        speeds: Mapping[str, int] | None = None,
        on_answer: Callable[[Plug], None] = lambda plug: None,
        on_trouble: Callable[[str], None] = lambda trouble: None,
    ) -> None:
        """`speeds` has the speed to try first on some ports. The callbacks run on the ports' threads.

        `on_answer` is told of a reader that can be asked what it is, with no card.
        """
        self._on_answer, self._on_trouble = on_answer, on_trouble
        self._find_ports, self._on_tap, self._speeds = find_ports, on_tap, speeds or {}
        #: What is wrong with each port that is being listened to, or could not be; None if nothing.
        self.ports: dict[str, str | None] = {}
        self._threads: dict[str, threading.Thread] = {}
        self._one_field, self._closing = threading.Lock(), threading.Event()
        self._settled = threading.Condition()
        self._scan()
        self._scanner = threading.Thread(target=self._rescan, name="survey", daemon=True)
        self._scanner.start()

    def wait_until_listening(self, patience: float = 5.0) -> None:
        with self._settled:
            self._settled.wait_for(lambda: len(self.ports) >= len(self._threads), patience)

    def close(self, patience: float = 1.5) -> None:
        self._closing.set()
        deadline = time.monotonic() + patience
        self._scanner.join(patience)
        for thread in self._threads.values():
            thread.join(max(0, deadline - time.monotonic()))

    def _rescan(self) -> None:
        while not self._closing.wait(RESCAN):
            self._scan()

    def _scan(self) -> None:
        for path in self._find_ports():
            if path not in self._threads or not self._threads[path].is_alive():
                self._threads[path] = threading.Thread(
                    target=self._serve, args=(path,), name=path, daemon=True
                )
                self._threads[path].start()

    def _serve(self, path: str) -> None:
        try:
            for plug, reader in polled_readers(path):
                with closing(reader):
                    if reader.answers():
                        self._on_answer(plug)
                        self._poll(plug, reader)
            if not self._closing.is_set():
                speed = self._speeds.get(path, _USUAL_SPEED)
                with closing(Port(path, speed, read_wait=_QUIET)) as port:
                    self._listen(port, speed)
        except PartError as error:
            if self.ports.get(path) != str(error):
                self._on_trouble(str(error))
            self._report(path, str(error))

    def _report(self, path: str, trouble: str | None = None) -> None:
        with self._settled:
            self.ports[path] = trouble
            self._settled.notify_all()

    def _poll(self, plug: Plug, reader: Reader) -> None:
        empty_looks = 0
        while not self._closing.wait(_BETWEEN_LOOKS):
            with self._one_field:
                occupied = bool(list(reader.look()))
            if occupied and empty_looks >= _EMPTY_LOOKS:
                self._on_tap(plug)
            empty_looks = 0 if occupied else empty_looks + 1
            if occupied or empty_looks == _EMPTY_LOOKS:
                self._report(plug.port)

    def _listen(self, port: Port, speed: int) -> None:
        opened_at, lone_read = time.monotonic(), None
        burst, told = Burst(speed), True  # nothing is a tap until the line has once been quiet
        while not self._closing.is_set():
            data = port.receive()
            self._report(port.path)
            kind = burst.hear(data)
            if not data and burst.lone_read:
                kind = burst.lone_read[0] if burst.lone_read == lone_read else None
                lone_read = burst.lone_read
            if kind and not told:
                self._on_tap(Plug(kind, port.path, None if speed == KINDS[kind].baud else speed))
                told = True
            if not data or burst.size >= _ENOUGH_TO_JUDGE:
                better = burst.better_speed()
                # What a boot loader says is garbled too, and is no reason to go faster.
                if better < speed or (better > speed and time.monotonic() - opened_at > _RESETTING):
                    port.change_speed(better)
                    speed, burst = better, Burst(better)
            if not data:
                burst, told = Burst(speed), False


class Burst:
    """Bytes that a reader sent with no pause between them, as they were heard at one speed."""

    def __init__(self, speed: int) -> None:
        self.size = 0
        self._speed, self._latest = speed, b""
        self._parsers = {name: kind.parser() for name, kind in KINDS.items() if kind.parser}
        self._reads: Counter[tuple[KindName, str]] = Counter()

    def hear(self, data: bytes) -> KindName | None:
        """The kind of reader, once it is sure. Of one that repeats, a single frame may be a ghost."""
        self.size += len(data)
        self._latest = (self._latest + data)[-4 * _ENOUGH_TO_JUDGE :]
        self._reads.update(self._frames(data))
        sure = (kind for (kind, _), reads in self._reads.items() if reads > (KINDS[kind].mode == "repeats"))
        return next(sure, None)

    @property
    def lone_read(self) -> tuple[KindName, str] | None:
        """A single frame from a kind that should repeat, and the kind to work such a make as."""
        reads = ((KINDS[kind].if_heard_once, uid) for kind, uid in self._reads if self._reads.total() == 1)
        return next(((kind, uid) for kind, uid in reads if kind), None)

    def better_speed(self) -> int:
        """Every reader sends text. Heard too fast it becomes long runs of bits, and too slow, noise."""
        heard = self._latest
        if self._reads or sum(32 <= byte < 127 or byte in b"\r\n\2\3" for byte in heard) >= 0.8 * len(heard):
            return self._speed
        in_runs = sum(((byte ^ byte >> 1) & 0x7F).bit_count() <= 2 for byte in heard) >= 0.8 * len(heard)
        if in_runs:
            return max((speed for speed in _SPEEDS if speed < self._speed), default=_USUAL_SPEED)
        return min((speed for speed in _SPEEDS if speed > self._speed), default=_USUAL_SPEED)

    def _frames(self, data: bytes) -> Iterator[tuple[KindName, str]]:
        for name, parser in self._parsers.items():
            yield from (
                (name, uid) for uid in parser.feed(data) if KINDS[name].sounds_like(self._speed, self._latest)
            )
