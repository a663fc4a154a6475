"""The buttons, the LEDs and the buzzer."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue

from firmware_host.doctor import exam as limits
from firmware_host.doctor.bus import check_expander
from firmware_host.doctor.exam import Builder, Exam, Finding, Findings, Part
from hardware import PartError
from hardware.expander import Expander
from hardware.layout import BUTTONS, COLOURS, Button, Colour, header_pin
from hardware.pins import PushButton

Key = tuple[int, Button]

_NO_QUESTIONS = "its pin is free; only a person can tell more"
_TONE, _TONE_TIME = 2093, 0.5
_SETTLING = 0.05  # for a pull-up to charge a metre of ribbon, many times over


def check_buttons(exam: Exam) -> Findings:
    presses: SimpleQueue[Key] = SimpleQueue()
    buttons: dict[Key, PushButton] = {}

    def on_change(key: Key, down: bool) -> None:
        if down:
            presses.put(key)

    with ExitStack() as stack:
        try:
            pins = exam.wires.pins()
        except PartError as error:
            yield Part("pins", exam.config.backend).unusable(error)
            return
        for key in ((seat, button) for seat in exam.config.panels for button in BUTTONS):
            try:
                opened = pins.button(exam.config.wiring.button(*key), partial(on_change, key))
                buttons[key] = stack.enter_context(closing(opened))
            except PartError as error:
                yield _button(exam, key).unusable(error)
        time.sleep(_SETTLING)
        stuck = [key for key, button in buttons.items() if button.is_active]
        for key in buttons:
            if key in stuck:
                cause = "Its wire touches ground, or both wires are on legs that the button joins inside"
                yield _button(exam, key).fail("stuck", "is down", cause, "On four legs, use opposite corners")
            elif exam.builder:
                yield _press(exam, exam.builder, key, presses)
            else:
                yield _button(exam, key).ok("is up")


def check_lights(exam: Exam) -> Findings:
    if expander := check_expander(exam):
        yield expander
        if expander.status == "fail":
            return
    for seat, colour in ((seat, colour) for seat in exam.config.panels for colour in COLOURS):
        part = Part(f"{colour} LED of {exam.seat(seat)}", exam.config.wiring.led_wire(seat, colour))
        try:
            with _lit(exam, seat, colour):
                finding = (
                    _look(exam, exam.builder, part, seat, colour)
                    if exam.builder
                    else part.untested(_NO_QUESTIONS)
                )
        except PartError as error:
            finding = part.unusable(error)
        yield finding


def check_buzzer(exam: Exam) -> Findings:
    part, heard = Part("buzzer", header_pin(exam.config.buzzer_pin)), "a"
    try:
        with closing(exam.wires.buzzer(exam.config)) as buzzer:
            while exam.builder and heard == "a":
                buzzer.tone(_TONE)
                exam.builder.do("Listen to the buzzer.")
                time.sleep(_TONE_TIME)
                buzzer.stop()
                heard = exam.builder.choose("Did the buzzer sound?", {"y": "yes", "n": "no", "a": "again"})
    except PartError as error:
        yield part.unusable(error)
        return
    if heard == "n":
        yield part.fail(
            "silent", "makes no sound", "A wire is loose", "Check it from that pin, through 470 Ω, to ground"
        )
    else:
        yield part.ok("sounds") if exam.builder else part.untested(_NO_QUESTIONS)


def _button(exam: Exam, key: Key) -> Part:
    seat, button = key
    return Part(f"{button.upper()} of {exam.seat(seat)}", header_pin(exam.config.wiring.button(seat, button)))


def _press(exam: Exam, builder: Builder, key: Key, presses: SimpleQueue[Key]) -> Finding:
    part, (seat, button) = _button(exam, key), key
    while not presses.empty():
        presses.get()
    builder.do(f"Press {button.upper()} at {exam.seat(seat)}.")
    try:
        came = presses.get(timeout=limits.PATIENCE)
    except Empty:
        cause = "Its wire or its ground is loose, or it is on another pin"
        return part.fail(
            "dead", "was not heard", cause, "Check it from that pin, through 470 Ω and the button, to ground"
        )
    if came == key:
        return part.ok("was heard")
    other = _button(exam, came)
    whole_plug = came[1] == button
    cause = f"Its plug is in the socket of seat {came[0]}" if whole_plug else "Two wires are crossed"
    cure = f"Move it to socket {seat}" if whole_plug else f"Move its wire from {other.where} to {part.where}"
    return part.fail("swapped", f"came in as {other.name}", cause, cure)


@contextmanager
def _lit(exam: Exam, seat: int, colour: Colour) -> Iterator[None]:
    pin = exam.config.wiring.led(seat, colour)
    if not exam.config.wiring.leds_on_expander:
        with closing(exam.wires.pins().output(pin, high=True)) as led:
            try:
                yield
            finally:
                led.value = 0
        return
    expander = Expander(exam.wires.bus)
    expander.set_pin(pin, True)
    try:
        with suppress(OSError):  # then it is dark, and the builder will say so
            expander.set_up()
        yield
    finally:
        with suppress(OSError):
            expander.switch_off()


def _look(exam: Exam, builder: Builder, part: Part, seat: int, colour: Colour) -> Finding:
    answers = {"g": "green", "r": "red", "b": "both", "e": "one at another seat", "n": "none"}
    seen = builder.choose(f"Which light is on at {exam.seat(seat)}?", answers)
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
