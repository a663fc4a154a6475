"""Finds out which reader is on which port, from a card that is tapped on it."""

import math
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import closing

from hardware import PartError
from hardware.readers import bus_of
from hardware.readers.burst import ENOUGH_TO_JUDGE, USUAL_SPEED, Burst, NoId
from hardware.readers.keyboard import APersonsKeyboard, KeyboardPort, TypedIds
from hardware.readers.kinds import KINDS, Plug, Reader, polled_readers
from hardware.readers.port import Port

RESCAN = 1.0

_QUIET = 0.35  # seconds that part one burst of bytes from the next; longer than any reader's repeat
_RESETTING = 2.0  # an Arduino, after its port is opened
_ASK_AGAIN_AFTER = 3.0  # of silence, where a reader that must be asked is expected
_BETWEEN_LOOKS = 0.02
_EMPTY_LOOKS = 3


class Survey:
    """Listens on every port. A card that already lay on a pad is no tap."""

    def __init__(
        self,
        find_ports: Callable[[], Iterable[str]],
        on_tap: Callable[[Plug], None],
        expected: Iterable[Plug] = (),
        on_answer: Callable[[Plug], None] = lambda plug: None,
        on_trouble: Callable[[str], None] = lambda trouble: None,
        on_no_id: Callable[[str, NoId], None] = lambda port, no_id: None,
        on_card: Callable[[Plug, str], None] = lambda plug, uid: None,
    ) -> None:
        """`expected` says what to try first on some ports. The callbacks run on the ports' threads.

        `on_answer` is told of a reader that is known with no card: by asking it, or as an expected keyboard.
        `on_card` is told of a tap on a reader that only talks, with the id, which it may not send again.
        """
        self._on_answer, self._on_trouble, self._on_no_id = on_answer, on_trouble, on_no_id
        self._find_ports, self._on_tap, self._on_card = find_ports, on_tap, on_card
        self._expected = {plug.port: plug for plug in expected}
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
        expected = self._expected.get(path)
        try:
            while not self._closing.is_set():
                self._try_each_kind(path, expected)
        except PartError as error:
            if self.ports.get(path) != str(error) and not isinstance(error, APersonsKeyboard):
                self._on_trouble(str(error))
            self._report(path, str(error))

    def _try_each_kind(self, path: str, expected: Plug | None) -> None:
        bus = expected.kind.bus if expected else bus_of(path)
        for plug, reader in polled_readers(path, bus):
            with closing(reader):
                if bus == "spi":
                    reader.check()  # nothing else could be there
                if reader.answers():
                    self._on_answer(plug)
                    self._poll(plug, reader)
        if bus == "keyboard":
            with closing(KeyboardPort(path, _QUIET, grab=False)) as keyboard:
                if expected:
                    self._on_answer(expected)
                self._watch(keyboard)
        elif not self._closing.is_set():
            with closing(Port(path, _first_speed(expected), read_wait=_QUIET)) as port:
                self._listen(port, expected)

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

    def _watch(self, keyboard: KeyboardPort) -> None:
        """It may be a person's, so it is not grabbed, and what it types goes nowhere."""
        self._report(keyboard.path)
        while not self._closing.is_set():
            typed = " ".join(each.digits for each in keyboard.typed() if each.by_machine)
            for uid in TypedIds().feed(typed.encode())[:1]:
                self._tapped(Plug("keyboard", keyboard.path), uid)

    def _tapped(self, plug: Plug, uid: str) -> None:
        self._on_card(plug, uid)
        self._on_tap(plug)

    def _listen(self, port: Port, expected: Plug | None) -> None:
        """If the expected reader is one that must be asked, it returns after a silence."""
        opened_at = heard_at = time.monotonic()
        speed, lone_read, puzzled = _first_speed(expected), None, False
        patience = _ASK_AGAIN_AFTER if expected and expected.kind.mode == "polled" else math.inf
        burst, told = Burst(speed), True  # nothing is a tap until the line has once been quiet
        while not self._closing.is_set() and time.monotonic() - heard_at < patience:
            data = port.receive()
            heard_at = time.monotonic() if data else heard_at
            self._report(port.path)
            read = burst.hear(data)
            if not data and burst.lone_read:
                is_no_ghost = burst.lone_read == lone_read or (
                    expected and expected.reader == burst.lone_read[0]
                )
                read, lone_read = burst.lone_read if is_no_ghost else None, burst.lone_read
            if read and not told:
                kind, uid = read
                self._tapped(Plug(kind, port.path, None if speed == KINDS[kind].baud else speed), uid)
                told = True
            if not data or burst.size >= ENOUGH_TO_JUDGE:
                better, has_started = burst.better_speed(), time.monotonic() - opened_at > _RESETTING
                # What a boot loader says is garbled too, and is no reason to go faster.
                change = better < speed or (better > speed and has_started)
                if burst.size and not burst.holds_an_id and not puzzled and (change or better == speed):
                    self._on_no_id(port.path, burst.no_id())
                    puzzled = True
                if change:
                    port.change_speed(better)
                    speed, burst = better, Burst(better)
            if not data:
                burst, told, puzzled = Burst(speed), False, False


def _first_speed(expected: Plug | None) -> int:
    return expected.speed if expected and not expected.kind.speed_is_fixed else USUAL_SPEED
