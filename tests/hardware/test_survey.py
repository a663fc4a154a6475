"""Telling the readers apart on ports of which nothing is known."""

import queue
from contextlib import closing

import pytest

from hardware.emulated.arduino import EmulatedArduino
from hardware.emulated.readers import EMULATORS
from hardware.emulated.serial_line import SerialLine
from hardware.emulated.uart import overheard
from hardware.readers import survey
from hardware.readers.kinds import KINDS, Plug
from hardware.readers.survey import Burst, Survey
from tests.command import PATIENCE, tap_until


@pytest.mark.posix  # a socket has no speed
def test_every_kind_is_told_apart_and_a_resting_card_or_a_ghost_is_no_tap(stack, monkeypatch):
    monkeypatch.setattr(survey, "_RESETTING", 0)
    readers = [(kind, EMULATORS[kind](), None) for kind in KINDS if KINDS[kind].bus == "serial"]
    readers += [
        ("lines", EmulatedArduino("pn532", 115_200), 115_200),
        ("lines", EmulatedArduino("bare"), None),
    ]
    readers.append(("id12", once := EMULATORS["rdm6300"](), None))
    once.repeats_every = None
    resting = [EMULATORS[kind]() for kind in ("pn532", "rdm6300", "parallax")]
    for reader in resting:
        reader.place("0A0012D687")
        reader.place("04A1B2C3")
    ports = [
        stack.enter_context(closing(SerialLine(reader))).path
        for reader in (*(r for _, r, _ in readers), *resting)
    ]
    taps = queue.SimpleQueue()
    listening = stack.enter_context(closing(Survey(lambda: [*ports, "/no/such/port"], taps.put)))
    listening.wait_until_listening(PATIENCE)
    assert [port for port, trouble in listening.ports.items() if trouble] == ["/no/such/port"]
    readers[1][1].send(readers[1][1].report(bytes.fromhex("B59A99E5A9")))
    for (kind, reader, baud), port in zip(readers, ports, strict=False):
        tap_until(reader, lambda: not taps.empty())
        assert taps.get() == Plug(kind, port, baud)
    assert taps.empty()


@pytest.mark.parametrize("heard_at", [2400, 9600, 115_200])
@pytest.mark.parametrize(
    "reader", [EMULATORS["parallax"](), EMULATORS["id12"](), EmulatedArduino(baud=115_200)]
)
def test_garbled_bytes_say_which_way_the_true_speed_lies(reader, heard_at):
    burst = Burst(heard_at)
    burst.hear(
        overheard(
            reader.report(bytes.fromhex("04A1B2C3D4E5F6")[: reader.uid_bytes[-1]]) * 3, reader.baud, heard_at
        )
    )
    better = burst.better_speed()
    assert (better > heard_at, better < heard_at) == (reader.baud > heard_at, reader.baud < heard_at)
