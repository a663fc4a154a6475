"""One error for a pin that cannot be had, whichever back end refuses it."""

from collections.abc import Iterator
from contextlib import contextmanager

from hardware import PartError
from hardware.layout import header_pin


@contextmanager
def claiming(pin: int) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # each back end has errors of its own
        raise PartError(
            f"{header_pin(pin)} cannot be claimed ({error}). Stop any other program that uses it. "
            "`liars-table doctor system` names a line of config.txt that takes it."
        ) from None
