"""What a check of one part found, for the doctor and for the owner's page."""

from typing import Literal

from msgspec import Struct


class Finding(Struct, frozen=True, omit_defaults=True):
    status: Literal["ok", "untested", "warning", "fail"]
    part: str
    where: str  # the pin, port, address or file
    fact: str
    fault: str | None = None  # a short name for programs
    cause: str | None = None
    next_step: str | None = None


class Stopped(BaseException):
    """The builder has stopped a check. It passes through as Ctrl-C does, so the parts come to rest."""
