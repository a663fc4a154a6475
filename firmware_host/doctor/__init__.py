"""Checks a table part by part, and says which wire is wrong."""

from collections.abc import Callable, Collection, Mapping

from firmware_host.config import Config
from firmware_host.doctor import bus, mqtt, panel, readers, revolver, sockets, speed, system, voice
from firmware_host.doctor.checking import Findings, TableUnderTest

#: In the order of the build.
CHECKS: Mapping[str, Callable[[TableUnderTest], Findings]] = {
    "system": system.check,
    "sockets": sockets.check,
    "screens": bus.check_screens,
    "buttons": panel.check_buttons,
    "lights": panel.check_lights,
    "buzzer": panel.check_buzzer,
    "readers": readers.check,
    "revolver": revolver.check,
    "voice": voice.check,
    "mqtt": mqtt.check,
    "speed": speed.check,
}
#: On the kit these pass over a seat that is not there, so the sockets are checked with them.
IN_SOCKETS = ("screens", "buttons", "lights", "readers", "speed")
ONLY_IF_NAMED = ("speed",)
WITH_NO_BOARD = ("readers", "voice", "mqtt")


def in_order(config: Config, parts: Collection[str]) -> list[str]:
    """The checks to run for those parts, or for the whole table if none is named."""
    named = {*parts, *(["sockets"] if config.sockets and set(parts) & set(IN_SOCKETS) else [])}
    return [name for name in CHECKS if name in named or not (named or name in ONLY_IF_NAMED)]
