"""A part that the table can start without, since at boot its driver or its permission may come later."""

import logging
from collections.abc import Callable
from typing import Generic, TypeVar

from hardware import NotYet, PartError

log = logging.getLogger(__name__)

Driver = TypeVar("Driver")


class LatePart(Generic[Driver]):
    def __init__(self, name: str, opener: Callable[[float], Driver], vital: bool = False) -> None:
        """`opener` is told how long it may wait. A lasting fault of a `vital` part stops the table."""
        self.name, self._opener, self._vital = name, opener, vital
        self.driver: Driver | None = None
        self.trouble: str | None = None

    def try_to_open(self, patience: float = 0) -> bool:
        """Says whether this try opened it."""
        if self.driver is not None:
            return False
        try:
            self.driver = self._opener(patience)
        except PartError as error:
            if self._vital and not isinstance(error, NotYet):
                raise
            self._warn("Going on without %s for now: %s", error)
            return False
        if self.trouble:
            log.info("Found %s.", self.name)
        return True

    def use(self, action: Callable[[Driver], object]) -> None:
        """Nothing is done while it is missing."""
        try:
            if self.driver is not None:
                action(self.driver)
        except PartError as error:
            self._warn("Could not work %s: %s", error)

    def _warn(self, words: str, error: PartError) -> None:
        if self.trouble != str(error):
            log.warning(words, self.name, error)
        self.trouble = str(error)
