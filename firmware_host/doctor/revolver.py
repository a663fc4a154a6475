"""The servo: holding it at rest for its horn, trying a click and a bang, and setting the positions."""

import time
from collections.abc import Mapping
from contextlib import closing
from functools import partial

from engine.game import plain
from firmware_host.config.pulses import PULSES
from firmware_host.doctor import kit_parts
from firmware_host.doctor.checking import Builder, Findings, Subject, TableUnderTest, is_noticed
from firmware_host.doctor.power import Supply
from firmware_host.model.finding import Finding
from hardware import PartError
from hardware.layout import header_pin
from hardware.servo import LONGEST_PULSE, SHORTEST_PULSE, Servo, time_to_reach

Pulses = Mapping[str, int]

_A_LOOK = 1.0  # seconds at each position, for the builder to see it
_A_CLICK_AND_A_BANG = ("cock", "click", "rest", "cock", "bang")
_AT_REST = {
    "y": "yes, try it",
    "n": "not yet",
    "+": "turn the horn a little, to meet the mark",
    "-": "turn it the other way",
}
_VERDICTS = {
    "y": "yes",
    "a": "again",
    "r": "no, the flag comes out when the hammer should go back",
    "s": "no, set each position",
    "d": "no, try the default positions",
    "q": "no, give up",
}
_AIMS = {
    "rest": "the hammer should be down, and the flag hidden",
    "cock": "the hammer should be fully back",
    "click": "the hammer should have fallen, with the flag still hidden",
    "bang": "the whole word BANG should be out",
}
#: By its key: the microseconds from `cock` towards `bang`, and the words.
_NUDGES = {
    "+": (25, "a little forward"),
    "-": (-25, "a little back"),
    "++": (100, "a lot forward"),
    "--": (-100, "a lot back"),
}


def check(table: TableUnderTest) -> Findings:
    part = table.part(Subject("servo", header_pin(table.config.servo_pin)), kit_parts.SERVO)
    if not table.config.servo:
        yield part.untested("the config says that there is none")
        return
    supply = Supply(table) if table.builder and table.config.board == "pi" else None
    try:
        with closing(table.wires.servo(table.config)) as servo:
            finding = _try_it(table, part, servo)
    except PartError as error:
        yield part.unusable(error)
        return
    yield finding
    if supply:
        yield supply.after_the_servo_moved()


def _try_it(table: TableUnderTest, part: Subject, servo: Servo) -> Finding:
    if not (builder := table.builder):
        return part.untested("its PWM opens; it moves only when a person is watching")
    pulses = _to_begin_with(builder, table.pulses)
    swing = partial(_show, table, servo, pulses, "cock")
    if not is_noticed(builder, "Watch the servo, and keep your fingers clear.", swing, "Did the servo move?"):
        cause = "Its own supply is off or has no ground in common with the Pi, or its plug is reversed"
        return part.fail(
            "still", "does not move", cause, "Brown goes to ground, red to 5 V, and orange to that pin"
        )
    builder.do("The servo is now held at rest. If its horn is off, fit it now, pointing at the frame's mark.")
    while (key := builder.choose("Is the revolver put together?", _AT_REST)) in _NUDGES:
        pulses = _shifted(pulses, _NUDGES[key][0])  # the horn's teeth allow only every 18 degrees
        servo.move(pulses["rest"])
    if key == "n":
        return part.ok("moves") if pulses == table.pulses else _keep(table, part, "moves", pulses)
    if right := _adjusted(table, builder, servo, pulses):
        return _keep(table, part, "clicks and bangs", right)
    return part.fail(
        "misaligned",
        "moves, but the revolver does not click and bang",
        "Its horn was not fitted at rest, or a moving part rubs",
        "Take the horn off, see that the hammer and the flag move freely, and run this check again",
    )


def _to_begin_with(builder: Builder, pulses: Pulses) -> Pulses:
    """Asked first, or a new revolver's horn would be fitted at the old one's rest."""
    if pulses == _shifted(PULSES, pulses["rest"] - PULSES["rest"]):
        return pulses
    question = f"This table has its own positions: {_as_keys(pulses)}. Keep them?"
    answers = {"y": "yes", "d": "no, use the defaults, as for a newly printed revolver"}
    return pulses if builder.choose(question, answers) == "y" else PULSES


def _adjusted(table: TableUnderTest, builder: Builder, servo: Servo, pulses: Pulses) -> Pulses | None:
    """The positions that looked right, unless the builder gave up."""
    defaults = _shifted(PULSES, pulses["rest"] - PULSES["rest"])  # the horn was fitted at that rest
    question = "Did the hammer go back and fall twice, and the whole flag come out only the second time?"
    while True:
        builder.do("Watch the revolver: first a click, and then a bang.")
        _show(table, servo, pulses, *_A_CLICK_AND_A_BANG)
        match builder.choose(question, _VERDICTS):
            case "y":
                return pulses
            case "q":
                return None
            case "r":
                # About rest, so that the horn can stay as it is.
                pulses = {position: _limited(2 * pulses["rest"] - each) for position, each in pulses.items()}
            case "s":
                pulses = _set_each(builder, servo, pulses)
            case "d":
                pulses = defaults


def _set_each(builder: Builder, servo: Servo, before: Pulses) -> Pulses:
    builder.do("Forward lowers the hammer and then brings the flag out. Back does the opposite.")
    answers = {"y": "yes", **{key: words for key, (_, words) in _NUDGES.items()}}
    pulses, forward = dict(before), 1 if before["bang"] >= before["cock"] else -1
    try:
        for position, aim in _AIMS.items():
            if position == "click" and before["click"] == before["rest"]:
                pulses["click"] = pulses["rest"]
                continue
            while True:
                servo.move(pulse := pulses[position])
                question = f"{position}, {pulse} µs: {aim}, with no buzz of strain. Is that so?"
                if (key := builder.choose(question, answers)) == "y":
                    break
                pulses[position] = _limited(pulse + forward * _NUDGES[key][0])
    finally:
        _move(servo, pulses["rest"])
    return pulses


def _keep(table: TableUnderTest, part: Subject, fact: str, pulses: Pulses) -> Finding:
    if table.save_pulses:
        table.save_pulses(pulses)
    overruled = plain(table.config.revolver).items() - pulses.items()
    if overruled or not (table.save_pulses or pulses == table.pulses):
        cause = "The config's [revolver] wins" if overruled else "No state folder was given"
        next_step = f"Under [revolver], write {_as_keys(pulses)}"
        return part.warning("not-saved", "will not use these positions", cause, next_step)
    return part.ok(f"{fact}. Saved: {_as_keys(pulses)}" if table.save_pulses else fact)


def _show(table: TableUnderTest, servo: Servo, pulses: Pulses, *positions: str) -> None:
    """From rest to rest, even if it is stopped. The servo is then held there."""
    try:
        _move(servo, pulses["rest"])
        for position in positions:
            table.go_on()
            _move(servo, pulses[position], stay=_A_LOOK)
    finally:
        _move(servo, pulses["rest"])


def _move(servo: Servo, pulse: int, stay: float = 0) -> None:
    servo.move(pulse)
    time.sleep(time_to_reach(pulse) + stay)


def _shifted(pulses: Pulses, by: int) -> Pulses:
    return {position: _limited(pulse + by) for position, pulse in pulses.items()}


def _limited(pulse: int) -> int:
    return min(LONGEST_PULSE, max(SHORTEST_PULSE, pulse))


def _as_keys(pulses: Pulses) -> str:
    return ", ".join(f"{position} = {pulse}" for position, pulse in pulses.items())
