"""The speech process. It takes orders on standard input until that ends, and reports on standard output."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import BinaryIO

import msgspec

from firmware_host import Fault
from firmware_host.config import ESPEAK
from firmware_host.outputs.voice import sounds, speech
from firmware_host.outputs.voice.orders import Clip, Health, Order, Report
from firmware_host.outputs.voice.schedule import Schedule, Utterance
from firmware_host.outputs.voice.speaker import open_speaker

CACHED_LINES = 128  # of about 100 KiB each

_Report = Callable[[Report], None]


def main(voice: str, language: str, state: str, device: str) -> None:
    reports, inbox, to_make = SimpleQueue[Report](), SimpleQueue[list[Order]](), SimpleQueue[Utterance]()
    speaker = (
        open_speaker(device, lambda trouble: reports.put(Health("speaker", trouble))) if device else None
    )

    def begin(sound: bytes) -> None:
        if speaker:
            speaker.begin(sound)
        reports.put(Clip(sound and sounds.as_wav(sound)))

    load = partial(_load, speech.voice_for(voice, language), language, Path(state), reports.put)
    make = partial(_make, load, to_make, inbox, reports.put)
    for job in (partial(_read, _take_standard_input(), inbox), partial(_write, reports), make):
        threading.Thread(target=job, daemon=True).start()
    schedule, being_made = Schedule(sounds.effects(), begin), None
    if speaker:
        speaker.begin(b"")  # so that the log tells of a missing one before the game begins
    while True:
        with suppress(Empty):
            due = schedule.wake_at
            for order in inbox.get(timeout=None if due is None else max(0.001, due - time.monotonic())):
                schedule.take(order, time.monotonic())
        schedule.advance(time.monotonic())
        if not (being_made and being_made.sound is None) and (being_made := schedule.to_make):
            to_make.put(being_made)


def _load(voice: str, language: str, state: Path, report: _Report) -> tuple[speech.Speech, str]:
    """The voice, or else espeak-ng and the reason why."""
    if speech.must_be_fetched(voice, state):
        report(Health("voice", f"The model {voice} is not here yet. It is being fetched"))
    try:
        return speech.load(voice, language, state), ""
    except Fault as error:
        return speech.load(ESPEAK, language, state), f"{error}. "


def _make(
    load: Callable[[], tuple[speech.Speech, str]],
    to_make: SimpleQueue[Utterance],
    inbox: SimpleQueue[list[Order]],
    report: _Report,
) -> None:
    if sys.platform == "linux":  # there it lowers only this thread, and not the speaker's
        os.nice(5)
    speak, trouble = load()
    speak = lru_cache(CACHED_LINES)(speak)
    # The first is never heard. It warms the engine up, and finds one that is missing.
    for line in chain([Utterance("1", 0)], iter(to_make.get, None)):
        try:
            line.sound = speak(line.words)
            report(Health("voice", trouble and f"{trouble}Until then espeak-ng speaks"))
        except Fault as error:
            line.sound = b""
            report(Health("voice", f"{trouble}{error}"))
        inbox.put([])  # wakes the main thread


def _take_standard_input() -> BinaryIO:
    """On Windows, Piper's libraries would hang as they load, for as long as a thread waits to read it."""
    orders = os.fdopen(os.dup(0), "rb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return orders


def _read(orders: BinaryIO, inbox: SimpleQueue[list[Order]]) -> None:
    for line in orders:
        inbox.put(msgspec.json.decode(line, type=list[Order]))
    os._exit(0)


def _write(reports: SimpleQueue[Report]) -> None:
    for report in iter(reports.get, None):
        sys.stdout.buffer.write(msgspec.json.encode(report) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # systemd sends it to all, and the table ends this itself
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # so does Windows, at Ctrl-C
    threading.excepthook = lambda _: os._exit(1)  # the table starts another
    main(*sys.argv[1:])
