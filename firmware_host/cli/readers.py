"""liars-table read, and the options by which a command is given a reader."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import Any, TypeVar, get_args

import click

from firmware_host.cli.terminal import complain, interrupt_on_stop_signals, say, warn
from hardware import PartError
from hardware.readers import FASTEST_BAUD, SLOWEST_BAUD, KindName, is_phone
from hardware.readers.em4100_frames import printed_number
from hardware.readers.fitting import why_unfit
from hardware.readers.kinds import KINDS, Plug
from hardware.readers.trial import Trial

Command = TypeVar("Command", bound=Callable[..., Any])

WITH_NO_READER = " To try the table with no reader, enrol made-up cards: liars-table cards sample"

_RETRY = 0.2


def reader_options(required: bool) -> Callable[[Command], Command]:
    speeds, kinds = click.IntRange(SLOWEST_BAUD, FASTEST_BAUD), click.Choice(get_args(KindName), False)
    reader = click.option("--reader", type=kinds, required=required, help="The kind of reader.")
    port = click.option("--port", required=required, metavar="PORT", help="Its device file, or COM port.")
    baud = click.option("--baud", type=speeds, metavar="N", help="If not the kind's usual speed.")
    return lambda command: reader(port(baud(command)))


def named_plug(reader: KindName, port: str, baud: int | None) -> Plug:
    if baud and KINDS[reader].speed_is_fixed:
        raise click.UsageError(f"a {KINDS[reader].title}'s speed is fixed. Leave --baud out.")
    if why := why_unfit(reader, port):
        raise PartError(why)
    return Plug(reader, port, baud)


@click.command()
@reader_options(required=True)
@click.option("--seconds", type=click.FloatRange(0), metavar="N", help="How long.  [default: until Ctrl-C]")
def read(reader: KindName, port: str, baud: int | None, seconds: float | None) -> None:
    """Print each id that a reader sees, once."""
    plug = named_plug(reader, port, baud)
    interrupt_on_stop_signals()
    with (
        closing(Trial(plug, partial(_tell_of, reader), warn)) as trial,
        suppress(KeyboardInterrupt),
    ):
        trial.begin(patience=1 if seconds is None else seconds)
        complain(f"Reading {port}. Tap a card.")
        end, lost = time.monotonic() + (float("inf") if seconds is None else seconds), False
        while time.monotonic() < end:
            try:
                trial.look()
                lost = False
            except PartError as error:
                if not lost:
                    warn(f"{error} Still trying.")
                lost = True
                trial.close()
                time.sleep(_RETRY)
        if lost:
            trial.begin(patience=0)
    if not trial.seen:
        advice = " If one was on the pad, check the kind of reader and of tag, and the wiring."
        complain("No card was read." + ("" if trial.heard_something else advice))


def _tell_of(kind: KindName, uid: str) -> None:
    say(uid)
    if len(uid) == 10 and not (uid.isdigit() and kind in ("keyboard", "lines")):  # it may be that number
        complain(f"  The number printed on that card is {printed_number(uid)}.")
    elif is_phone(uid):
        complain("  That is a phone, whose id changes at every tap.")
