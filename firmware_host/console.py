"""The console: commands on standard input, and events on standard output."""

import json
import os
import re
import select
import threading
import tomllib
from collections.abc import Callable, Iterator, Mapping
from queue import Empty, Queue
from typing import Any, cast

from msgspec import Struct

from engine.game import plain
from engine.shapes import Malformed, quoted, unknown
from firmware_host.card_list import read_uid
from firmware_host.daemon import Daemon
from firmware_host.referee.cues import Tell
from firmware_host.referee.inputs import (
    Button,
    CallMisdeal,
    EndGame,
    Gesture,
    Input,
    Leaves,
    Lifted,
    Look,
    Nonsense,
    StartGame,
    TakeBack,
    Tick,
    TypedBid,
    Unreadable,
)
from firmware_host.referee.sightings import READS_TO_BELIEVE
from hardware.emulated.readers import EmulatedReader
from hardware.layout import BUTTONS
from hardware.readers import is_phone

LONGEST_LINE = 4096
_STALLED_AFTER = 0.5

_USAGE = {
    "start": "start GAME [SETTING=VALUE ...]",
    "press": "press SEAT next|ok|liar",
    "hold": "hold SEAT next|ok|liar",
    "menu": "menu SEAT",
    "tap": "tap SEAT UID",
    "bid": "bid SEAT COUNT ANIMAL [TOTAL wings|legs] [why], or bid SEAT COUNT FACE",
    "undo": "undo",
    "misdeal": "misdeal",
    "leave": "leave SEAT",
    "unreadable": "unreadable SEAT",
    "end": "end",
    "quit": "quit",
}


class Tap(Struct, frozen=True):
    seat: int
    uid: str


class _Touch(Struct):
    pad: int
    uid: str
    since: float
    reads_to_go: int


class Quit:
    pass


Command = Input | Tap | Quit

_ONE_WORD: dict[str, Command] = {
    "undo": TakeBack(),
    "misdeal": CallMisdeal(),
    "end": EndGame(),
    "quit": Quit(),
}


class Console:
    """Each command has had its effect before the next is taken, so a script can be piped in."""

    def __init__(
        self, daemon: Daemon, emulated_pads: Mapping[int, EmulatedReader], stopping: Callable[[], bool]
    ) -> None:
        self.finished = self._deaf = False
        self._stopping = stopping
        self._daemon, self._emulated_pads = daemon, emulated_pads
        self._commands: Queue[Command] = Queue(maxsize=64)
        self._next: Command | None = None
        self._touching: _Touch | None = None
        daemon.listeners.append(self._print)
        threading.Thread(target=self._read, name="console", daemon=True).start()

    def advance(self, last: Input) -> bool:
        """Takes one command if the table is ready for it, and says whether it did."""
        if self._touching and not self._lift_once_read(last):
            return False
        try:
            command = self._next = self._next or self._commands.get_nowait()
        except Empty:
            return False
        if isinstance(command, Tap):
            taken = self._daemon.referee.takes_cards
        else:
            taken = self._daemon.referee.takes(None if isinstance(command, Quit) else command)
        if not taken:
            return False
        self._next = None
        if isinstance(command, Tap):
            self._touch(command)
        elif isinstance(command, Quit):
            self.finished = True
        else:
            self._daemon.handle(command)
        return True

    def _touch(self, tap: Tap) -> None:
        referee = self._daemon.referee
        pad = referee.pad_for(tap.seat)
        if pad is None or pad not in self._emulated_pads:
            self._daemon.handle(Nonsense(f"seat {tap.seat} has no emulated pad. Put the card on its reader."))
        elif len(tap.uid) / 2 not in (lengths := self._emulated_pads[pad].uid_bytes):
            reads = " or ".join(map(str, lengths))
            self._daemon.handle(Nonsense(f"the pad of seat {pad} reads ids of {reads} bytes, and no others."))
        elif pad in self._daemon.listening_to and not is_phone(tap.uid):
            # A card that is being enrolled must stay for more than one read.
            habit = referee.pads.kinds[pad].habit
            reads_to_go = READS_TO_BELIEVE[habit] if tap.seat in referee.menus and habit != "once" else 1
            self._daemon.handle(Lifted(pad))
            self._touching = _Touch(pad, tap.uid, self._daemon.clock(), reads_to_go)
            self._emulated_pads[pad].place(tap.uid)

    def _lift_once_read(self, last: Input) -> bool:
        touch = self._touching
        assert touch
        if isinstance(last, Look) and last.pad == touch.pad and last.began >= touch.since:
            touch.reads_to_go -= touch.uid in last.uids
        if not touch.reads_to_go or touch.pad not in self._daemon.listening_to:
            self._emulated_pads[touch.pad].lift(touch.uid)
            self._touching = None
        return self._touching is None

    def _print(self, tell: Tell) -> None:
        line = json.dumps(plain(tell.event)).encode() + b"\n"
        try:
            # A reader that has stalled may hold up the game, but not the shutdown.
            while line and not self._deaf:
                if select.select([], [1], [], _STALLED_AFTER)[1]:
                    line = line[os.write(1, line) :]
                else:
                    self._deaf = self._stopping()
        except OSError:
            self.finished = self._deaf = True  # nobody is listening any more

    def _read(self) -> None:
        seats = len(self._daemon.referee.setup.names)
        for line in _lines():
            if command := read_command(line, seats):
                self._commands.put(command)
                self._daemon.inbox.put(Tick())
        self._commands.put(Quit())
        self._daemon.inbox.put(Tick())


def _lines() -> Iterator[bytes]:
    """Read without Python's buffer, whose lock would be held at exit. An overlong line is not kept whole."""
    unfinished = b""
    while True:
        try:
            data = os.read(0, 65_536)
        except OSError:
            data = b""
        if not data:
            yield unfinished
            return
        *lines, unfinished = (unfinished + data).split(b"\n")
        yield from lines
        unfinished = unfinished[: LONGEST_LINE + 1]


def read_command(line: bytes, seats: int) -> Command | None:
    """None for an empty line."""
    if len(line) > LONGEST_LINE:
        return Nonsense(f"the line is longer than {LONGEST_LINE} bytes.")
    try:
        words = line.decode("utf-8-sig").split()
        return _command(words[0].lower(), words[1:], seats) if words else None
    except UnicodeDecodeError:
        return Nonsense("the line is not UTF-8 text.")
    except Malformed as error:
        return Nonsense(str(error))


def _command(verb: str, words: list[str], seats: int) -> Command:
    match verb, words:
        case "start", [game, *settings]:
            return StartGame(game.lower(), read_settings(" ".join(settings)))
        case (("press" | "hold"), [seat, button]) if button.lower() in BUTTONS:
            return Gesture(_seat(seat, seats), cast(Button, button.lower()), held=verb == "hold")
        case "tap", [seat, first, *rest]:
            return Tap(_seat(seat, seats), read_uid(" ".join((first, *rest))))
        case "menu", [seat]:
            return Gesture(_seat(seat, seats), "menu")
        case "leave", [seat]:
            return Leaves(_seat(seat, seats))
        case "unreadable", [seat]:
            return Unreadable(_seat(seat, seats))
        case "bid", [seat, *bid]:
            return TypedBid(_seat(seat, seats), tuple(word.lower() for word in bid))
        case _, [] if verb in _ONE_WORD:
            return _ONE_WORD[verb]
    raise Malformed(f"write it as: {_USAGE[verb]}" if verb in _USAGE else unknown("command", verb, _USAGE))


def _seat(word: str, seats: int) -> int:
    if word not in map(str, range(1, seats + 1)):
        raise Malformed(f"there is no seat {quoted(word)}. The seats are 1 to {seats}.")
    return int(word)


def read_settings(text: str) -> dict[str, Any]:
    """As in the config, but a plain word needs no quotes, and spaces part the settings."""
    settings = re.findall(r"(?:\{.*\}|\S)+", text)
    lines = (re.sub(r"=(?!(true|false)$)([A-Za-z][\w-]*)$", r'="\2"', setting) for setting in settings)
    try:
        return tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError):
        raise Malformed(
            f"cannot read the settings {quoted(text)}. Give each once, as SETTING=VALUE."
        ) from None
