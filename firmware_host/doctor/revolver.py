"""The servo, and the setting of the hammer's four positions."""

import time

from engine.game import plain
from firmware_host.config.shape import LONGEST_PULSE, SHORTEST_PULSE
from firmware_host.doctor.exam import Builder, Exam, Finding, Findings, Part
from firmware_host.doctor.power import Supply
from firmware_host.model.cues import HAMMER_TRAVEL
from hardware import PartError
from hardware.layout import header_pin
from hardware.servo import Servo

_AIMS = {
    "rest": "touch nothing",
    "cock": "be drawn back past the clicker",
    "click": "have fallen, short of the latch",
    "bang": "have tripped the latch",
}
_STEPS = {"+": 25, "-": -25, "++": 100, "--": -100}


def check(exam: Exam) -> Findings:
    part = Part("servo", header_pin(exam.config.servo_pin))
    if not exam.config.servo:
        yield part.untested("the config says that there is none")
        return
    supply = Supply(exam) if exam.builder and exam.config.board == "pi" else None
    try:
        servo = exam.wires.servo(exam.config)
        try:
            finding = _try_it(exam, exam.builder, part, servo) if exam.builder else None
        finally:
            servo.close()
    except PartError as error:
        yield part.unusable(error)
        return
    yield finding or part.untested("its PWM opens; it moves only when a person is watching")
    if supply:
        yield supply.after_the_servo_moved()


def _try_it(exam: Exam, builder: Builder, part: Part, servo: Servo) -> Finding:
    seen = "a"
    while seen == "a":
        builder.do("Watch the revolver, and keep your fingers clear.")
        _swing(servo, exam.pulses["rest"], exam.pulses["cock"], exam.pulses["rest"])
        seen = builder.choose("Did the servo move?", {"y": "yes", "n": "no", "a": "again"})
    if seen == "n":
        cause = "Its own supply is off or has no ground in common with the Pi, or its plug is reversed"
        return part.fail(
            "still", "does not move", cause, "Brown goes to ground, red to 5 V, and orange to that pin"
        )
    if builder.choose("Set its four positions now?", {"y": "yes", "n": "no"}) == "n":
        return part.ok("moves")
    pulses = {position: _set(builder, servo, position, exam.pulses[position]) for position in _AIMS}
    _swing(servo, pulses["rest"])
    as_keys = ", ".join(f"{position} = {pulse}" for position, pulse in pulses.items())
    overruled = [
        position for position, pulse in plain(exam.config.revolver).items() if pulse != pulses[position]
    ]
    if exam.save_pulses:
        exam.save_pulses(pulses)
    if overruled or not exam.save_pulses:
        cause = "The config's [revolver] wins" if overruled else "No state folder was given"
        return part.warning(
            "not-saved", "will not use these positions", cause, f"Under [revolver], write {as_keys}"
        )
    return part.ok(f"moves. Saved: {as_keys}")


def _set(builder: Builder, servo: Servo, position: str, pulse: int) -> int:
    answers = {"y": "yes", **{key: f"{step:+} µs" for key, step in _STEPS.items()}}
    while True:
        servo.move(pulse)
        question = f"{position}, {pulse} µs: the hammer should {_AIMS[position]}, without strain. Does it?"
        if (key := builder.choose(question, answers)) == "y":
            return pulse
        pulse = min(LONGEST_PULSE, max(SHORTEST_PULSE, pulse + _STEPS[key]))


def _swing(servo: Servo, *pulses: int) -> None:
    for pulse in pulses:
        servo.move(pulse)
        time.sleep(2 * HAMMER_TRAVEL)
    servo.close()
