"""The readers: is each on its seat's port, of the kind that the table expects, and reading well?"""

import time
from contextlib import closing, suppress
from functools import partial
from queue import SimpleQueue

from firmware_host.doctor import kit_parts, sockets
from firmware_host.doctor.checking import Builder, Findings, Subject, TableUnderTest
from firmware_host.model.finding import Finding
from hardware import PartError
from hardware.readers.burst import NoId
from hardware.readers.kinds import KINDS, Plug, PolledReader, polled_readers, seat_on
from hardware.readers.shared_line import SocketPlug, SocketReader
from hardware.readers.survey import Survey

_LOOKS = 20
_LISTENING = 1.0
_WORST_FAIR_RATE = 0.8

_FIND_THEM = 'Pick "Find the seats" in the lobby\'s menu, or run `liars-table setup`'


def check(table: TableUnderTest) -> Findings:
    if table.config.sockets:
        yield from _in_the_sockets(table)
    elif not table.plugs:
        yield _no_readers(table.spare_ports())
    for seat, plug in _on_ports(table).items():
        part = Subject(f"reader of {table.seat(seat)}", plug.port)
        yield part.tried(partial(_try_it, table, part, seat))


def _on_ports(table: TableUnderTest) -> dict[int, Plug]:
    return {seat: plug for seat, plug in table.plugs.items() if seat not in table.config.readers_in_sockets}


def _in_the_sockets(table: TableUnderTest) -> Findings:
    faults, seats = [], sockets.present(table, table.config.readers_in_sockets, powered=True)
    if not seats:
        yield sockets.none_present("readers")
    for seat in seats:
        part = kit_parts.reader(seat, f"reader of {table.seat(seat)}")
        yield (finding := part.tried(partial(_try_a_socket, table, part, seat, seats)))
        faults.append(finding.fault)
    if set(faults) == {"silent"} and len(faults) > 1:
        yield kit_parts.UART_SWITCHES.fail("silent", "no reader answers through them")


def _try_a_socket(table: TableUnderTest, part: Subject, seat: int, seats: list[int]) -> Finding:
    plug = table.plugs[seat]
    assert isinstance(plug, SocketPlug)
    with closing(plug.driver()) as reader:
        try:
            reader.check()
        except PartError:
            plug.line.open()  # which raises if the fault is the UART's
            return _silent(part, plug)
        finding = _time_its_looks(part, plug, reader)
    if not table.builder:
        return finding
    table.builder.do("Take every card off the pads.")
    table.wait_for(lambda: not _with_cards(table, seats))
    table.builder.do(f"Lay a card on the pad of {table.seat(seat)}.")
    if seat in (seen_by := table.wait_for(lambda: _with_cards(table, seats))):
        return _rate(part, plug, finding)
    return part.fail("swapped", f"came in on socket {seen_by[0]}") if seen_by else _blind(part)


def _with_cards(table: TableUnderTest, seats: list[int]) -> list[int]:
    found = []
    for seat in seats:
        with closing(table.plugs[seat].driver()) as reader, suppress(PartError):
            found += [seat] if list(reader.look()) else []
    return found


def _blind(part: Subject) -> Finding:
    cause = "The tag is not NFC, metal is near, or this board misses such tags"
    return part.fail("blind", "answers, but saw no card", cause, "Try another tag, then another board")


def _try_it(table: TableUnderTest, part: Subject, seat: int) -> Finding:
    finding = _without_a_card(table, part, seat)
    if table.builder and finding.fault in (None, "silent"):
        return _with_a_card(table, table.builder, part, seat, finding)
    return finding


def _no_readers(ports: list[str]) -> Finding:
    part, fact = Subject("readers", ", ".join(ports) or "/dev/serial/by-path"), "no seat has one"
    if ports:
        return part.fail("none", fact, "The seats have not been found yet", _FIND_THEM)
    cause = "No reader is plugged in, or its lead only charges"
    return part.fail("none", fact, cause, "Plug a reader in, and run `liars-table setup`")


def _without_a_card(table: TableUnderTest, part: Subject, seat: int) -> Finding:
    plug = table.plugs[seat]
    for found, reader in polled_readers(plug.port, plug.kind.bus):
        with closing(reader):
            if not reader.answers():
                continue
            if found.reader == plug.reader:
                return _time_its_looks(part, plug, reader)
            return _wrong_kind(table, part, seat, found)
    if plug.kind.mode != "polled":
        if plug.kind.bus != "serial":  # a serial port was opened above, and each opening resets an Arduino
            with closing(plug.driver()) as talker:
                talker.check()
        return part.untested("its port opens; it says nothing without a card")
    if plug.kind.bus != "serial":
        return _silent(part, plug)
    # If a card happens to lie there, a reader that repeats gives itself away.
    repeating = (Plug(name, plug.port) for name, kind in KINDS.items() if kind.mode == "repeats")
    talking = next(filter(_reads_a_second, repeating), None)
    return _wrong_kind(table, part, seat, talking) if talking else _silent(part, plug)


def _time_its_looks(part: Subject, plug: Plug, reader: PolledReader | SocketReader) -> Finding:
    began = time.monotonic()
    for _ in range(_LOOKS):
        list(reader.look())
    rate = _LOOKS / (time.monotonic() - began)
    return part.ok(f"{plug.kind.title}, firmware {reader.firmware()}, {rate:.0f} looks a second")


def _reads_a_second(plug: Plug) -> float:
    with closing(plug.driver()) as reader:
        began, reads = time.monotonic(), 0
        while (seconds := time.monotonic() - began) < _LISTENING:
            reads += len(list(reader.look()))
    return reads / seconds


def _with_a_card(
    table: TableUnderTest, builder: Builder, part: Subject, seat: int, so_far: Finding
) -> Finding:
    plug, taps = table.plugs[seat], SimpleQueue[Plug]()
    plugs = _on_ports(table).values()
    ports = [*(each.port for each in plugs), *table.spare_ports()]
    no_ids = dict[str, NoId]()
    builder.do("Take every card off the pads.")
    with closing(Survey(lambda: ports, taps.put, plugs, on_no_id=no_ids.__setitem__)) as survey:
        survey.wait_until_listening()
        no_ids.clear()
        builder.do(
            f"Lay a card on the pad of {table.seat(seat)}. If nothing happens, lift it and lay it again."
        )
        tapped = table.next_in(taps)
    if tapped is None:
        if no_id := no_ids.get(plug.port):
            return part.fail("no-id", no_id.fact, no_id.cause, no_id.next_step)
        if so_far.status != "ok":
            return _silent(part, plug)
        return _blind(part)
    if (owner := seat_on(tapped.port, table.plugs)) != seat:
        whose = f"the port of seat {owner}" if owner else "a port that no seat has"
        cure = _cure(table, seat, f'port = "{tapped.port}"')
        return part.fail("swapped", f"is on {whose}, {tapped.port}", "Its USB plug has moved", cure)
    if (tapped.reader, tapped.speed) != (plug.reader, plug.speed):
        return _wrong_kind(table, part, seat, tapped)
    return _rate(part, plug, so_far)


def _rate(part: Subject, plug: Plug, so_far: Finding) -> Finding:
    if plug.kind.mode == "once":
        return part.ok(f"{plug.reader}, read the card. It tells of a card once, so it has no rate")
    if plug.kind.mode == "repeats":
        rate = _reads_a_second(plug)
        fact, fair = f"{plug.reader}, {rate:.0f} reads a second", rate * plug.kind.lifted_after > 1
    else:
        with closing(plug.driver()) as reader:
            reads = sum(bool(list(reader.look())) for _ in range(_LOOKS))
        fact, fair = f"{so_far.fact}; saw the card in {reads} of {_LOOKS}", reads >= _WORST_FAIR_RATE * _LOOKS
    cause = "The card was lifted, metal or another pad is near, or the reader is short of power"
    return part.ok(fact) if fair else part.warning("weak", fact, cause, "Move the pad, and use a powered hub")


def _silent(part: Subject, plug: Plug) -> Finding:
    fact = "does not answer" if plug.kind.mode == "polled" else "said nothing of the card"
    return part.fail("silent", fact, *plug.kind.if_silent)


def _wrong_kind(table: TableUnderTest, part: Subject, seat: int, found: Plug) -> Finding:
    expected, keys = table.plugs[seat], f'reader = "{found.reader}"'
    keys += f" and baud = {found.baud}" if found.baud else " and no baud" if expected.baud else ""
    fact = f"is {found.reader}" + (f" at {found.speed} baud" if found.speed else "")
    return part.fail("kind", fact, f"The table expects {expected.reader} there", _cure(table, seat, keys))


def _cure(table: TableUnderTest, seat: int, keys: str) -> str:
    return f"In the config, give seat {seat} {keys}" if table.config.seats[seat].reader else _FIND_THEM
