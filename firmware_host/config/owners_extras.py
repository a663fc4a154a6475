"""The voice and the broker, as they are chosen on the owner's page. Each checks itself, even in a backup."""

import re

from msgspec import Struct

from engine.shapes import Malformed, quoted
from firmware_host.broker import Broker, broker_at

ESPEAK, PIPER = "espeak-ng", "piper"
ANY_SPEAKER = "auto"
A_PIPER_VOICE = re.compile(r"[a-z]{2,3}_[A-Z]{2}-\w{1,40}-(x_low|low|medium|high)")
A_SPEAKER = re.compile(r"\w[ -~]{0,199}")


class VoiceChoice(Struct, frozen=True, forbid_unknown_fields=True):
    voice: str | None  # None is off
    speaker: str | None = ANY_SPEAKER  # None leaves the sound to the TV's page

    def __post_init__(self) -> None:
        if self.voice not in (None, ESPEAK, PIPER) and not A_PIPER_VOICE.fullmatch(self.voice or ""):
            raise ValueError(f"there is no voice {quoted(self.voice)}")
        if self.speaker is not None and not A_SPEAKER.fullmatch(self.speaker):
            raise ValueError(f"the speaker {quoted(self.speaker)} is no sound device")


class BrokerChoice(Struct, frozen=True, forbid_unknown_fields=True):
    address: str | None = None  # None is off
    user: str | None = None
    password: str | None = None
    ca: str | None = None  # the certificate itself

    def __post_init__(self) -> None:
        try:
            self.broker  # noqa: B018
        except Malformed as error:
            raise ValueError(str(error)) from None

    def __repr__(self) -> str:
        return f"BrokerChoice({self.broker})"

    @property
    def broker(self) -> Broker | None:
        return None if self.address is None else broker_at(self.address, self.user, self.password, self.ca)
