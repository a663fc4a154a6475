"""The buttons, the LEDs and the buzzer."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from queue import SimpleQueue

from firmware_host.doctor import kit_parts, sockets
from firmware_host.doctor.bus import check_expander, switched_on
from firmware_host.doctor.checking import Builder, Findings, Subject, TableUnderTest, is_noticed
from firmware_host.model.finding import Finding
from hardware import PartError
from hardware.expander import Expander
from hardware.layout import BUTTONS, COLOURS, Button, Colour, header_pin
from hardware.pins import PushButton

_SeatsButton = tuple[int, Button]

_NO_QUESTIONS = "its pin is free; only a person can tell more"
_TONE, _TONE_TIME = 2093, 0.5
_SETTLING = 0.05  # for a pull-up to charge a metre of ribbon, many times over


def check_buttons(table: TableUnderTest) -> Findings:
    presses: SimpleQueue[_SeatsButton] = SimpleQueue()
    buttons: dict[_SeatsButton, PushButton] = {}

    def on_change(which: _SeatsButton, down: bool) -> None:
        if down:
            presses.put(which)

    with ExitStack() as stack:
        try:
            pins = table.wires.pins()
        except PartError as error:
            yield Subject("pins", table.config.backend).unusable(error)
            return
        if not (seats := sockets.present(table, table.config.panels)) and table.config.sockets:
            yield sockets.none_present("buttons")
        for which in ((seat, button) for seat in seats for button in BUTTONS):
            try:
                opened = pins.button(table.config.wiring.button(*which), partial(on_change, which))
                buttons[which] = stack.enter_context(closing(opened))
            except PartError as error:
                yield _button(table, which).unusable(error)
        time.sleep(_SETTLING)
        stuck = [which for which, button in buttons.items() if button.is_active]
        for which in buttons:
            if which in stuck:
                cause = "Its wire touches ground, or both wires are on legs that the button joins inside"
                yield _button(table, which).fail(
                    "stuck", "is down", cause, "On four legs, use opposite corners"
                )
            elif table.builder:
                yield _press(table, table.builder, which, presses)
            else:
                yield _button(table, which).ok("is up")
        if table.is_in_the_table and table.builder:  # which takes a button that it finds down for stuck
            _wait_until_let_go(table, [button for which, button in buttons.items() if which not in stuck])


def _wait_until_let_go(table: TableUnderTest, buttons: list[PushButton]) -> None:
    def are_up() -> bool:
        time.sleep(_SETTLING)
        return not any(button.is_active for button in buttons)

    table.wait_for(are_up)


def check_lights(table: TableUnderTest) -> Findings:
    seats = sockets.present(table, table.config.panels)
    if table.config.sockets:
        if not (seats and sockets.has_lights(table)):
            yield Subject("lights", "the sockets").untested("they need a seat, and their expander")
            return
    elif expander := check_expander(table):
        yield expander
        if expander.status == "fail":
            return
    for seat, colour in ((seat, colour) for seat in seats for colour in COLOURS):
        name = f"{colour} LED of {table.seat(seat)}"
        part = table.part(
            Subject(name, table.config.wiring.led_wire(seat, colour)), kit_parts.light(seat, name)
        )
        yield part.tried(partial(_try_a_light, table, part, seat, colour))


def check_buzzer(table: TableUnderTest) -> Findings:
    part = table.part(Subject("buzzer", header_pin(table.config.buzzer_pin)), kit_parts.BUZZER)
    yield part.tried(lambda: _try_the_buzzer(table, part))


def _try_the_buzzer(table: TableUnderTest, part: Subject) -> Finding:
    def beep() -> None:
        buzzer.tone(_TONE)
        time.sleep(_TONE_TIME)
        buzzer.stop()

    with closing(table.wires.buzzer(table.config)) as buzzer:
        if not table.builder:
            return part.untested(_NO_QUESTIONS)
        if is_noticed(table.builder, "Listen to the buzzer.", beep, "Did the buzzer sound?"):
            return part.ok("sounds")
    cure = "Check it from that pin, through 470 Ω, to ground"
    return part.fail("silent", "makes no sound", "A wire is loose", cure)


def _button(table: TableUnderTest, which: _SeatsButton) -> Subject:
    seat, button = which
    name, pin = f"{button.upper()} of {table.seat(seat)}", table.config.wiring.button(seat, button)
    return table.part(Subject(name, header_pin(pin)), kit_parts.button(seat, name))


def _press(
    table: TableUnderTest, builder: Builder, which: _SeatsButton, presses: SimpleQueue[_SeatsButton]
) -> Finding:
    part, (seat, button) = _button(table, which), which
    while not presses.empty():
        presses.get()
    builder.do(f"Press {button.upper()} at {table.seat(seat)}.")
    if (came := table.next_in(presses)) is None:
        cause = "Its wire or its ground is loose, or it is on another pin"
        return part.fail(
            "dead", "was not heard", cause, "Check it from that pin, through 470 Ω and the button, to ground"
        )
    if came == which:
        return part.ok("was heard")
    other = _button(table, came)
    whole_plug = came[1] == button
    cause = f"Its plug is in the socket of seat {came[0]}" if whole_plug else "Two wires are crossed"
    cure = f"Move it to socket {seat}" if whole_plug else f"Move its wire from {other.where} to {part.where}"
    return part.fail("swapped", f"came in as {other.name}", cause, cure)


@contextmanager
def _lit(table: TableUnderTest, seat: int, colour: Colour) -> Iterator[None]:
    pin = table.config.wiring.led(seat, colour)
    if not table.config.wiring.leds_on_expander:
        with closing(table.wires.pins().output(pin, high=True)) as led:
            try:
                yield
            finally:
                led.value = 0
        return
    expander = Expander(table.wires.led_bus)
    expander.set_pin(pin, True)
    with switched_on(expander):
        yield


def _try_a_light(table: TableUnderTest, part: Subject, seat: int, colour: Colour) -> Finding:
    answers = {"g": "green", "r": "red", "b": "both", "e": "one at another seat", "n": "none"}
    with _lit(table, seat, colour):
        if not table.builder:
            return part.untested(_NO_QUESTIONS)
        seen = table.builder.choose(f"Which light is on at {table.seat(seat)}?", answers)
    if seen == colour[0]:
        return part.ok("lights")
    if seen == "n":
        return part.fail(
            "dark", "stays dark", "It is in backwards, or a wire is loose", "Its long leg goes to that pin"
        )
    if seen == "b":
        return part.fail(
            "bridged", "lights with the other", "Their wires touch", "Look for a bridge of solder"
        )
    if seen == "e":
        return part.fail(
            "swapped", "lights at another seat", "The plugs are in each other's sockets", f"Use socket {seat}"
        )
    return part.fail("swapped", f"lights {answers[seen]}", "Green and red are crossed", "Swap their wires")
