"""The host's own speaker, by whatever its system has for that."""

import sys
from collections.abc import Callable
from typing import Protocol


class Speaker(Protocol):
    @property
    def device(self) -> str:
        """Where the sound went last, in words for the doctor."""

    def begin(self, sound: bytes) -> None:
        """Cuts the last sound short, and does not wait."""

    def close(self) -> None:
        """Frees the device."""


def open_speaker(device: str, health: Callable[[str], object]) -> Speaker:
    """`health` is told the trouble, or "" once the device has taken sound."""
    if sys.platform == "linux":
        from firmware_host.outputs.voice.alsa import AlsaSpeaker

        return AlsaSpeaker(device, health)
    else:  # noqa: RET505 (mypy skips only a branch)
        from firmware_host.outputs.voice.laptop import LaptopSpeaker

        return LaptopSpeaker(health)
