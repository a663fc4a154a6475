"""Knows the true cards, and watches what the table stores, says and shows.

It is handed plain JSON and text, and imports nothing of the product, so it cannot share a mistake with it.
"""

import random
from collections.abc import Callable, Sequence
from typing import Any

from evenings.checker.felt import Felt
from evenings.checker.ledger import Broken, Ledger, Told
from evenings.checker.punishments import Punishments
from evenings.checker.reads import Reads
from evenings.checker.secrets import Secrets
from evenings.checker.verdicts import Verdicts

__all__ = ["Broken", "Checker"]


class Checker:
    def __init__(self, ledger: Ledger, felt: Felt, clock: Callable[[], float], seed: int) -> None:
        self.ledger, self.felt, self.reads = ledger, felt, Reads({card.uid for card in felt.box}, clock)
        self.verdicts, self.punishments = Verdicts(ledger, felt, self.reads, clock), Punishments(ledger)
        self.secrets = Secrets(felt, random.Random(seed))  # of its own, so that twins change no evening

    def stored(self, entry: Told) -> None:
        self.ledger.stored(entry)
        self.felt.follow(entry)
        self.verdicts.stored(entry)
        self.punishments.stored(entry)

    def announced(self, event: Told) -> None:
        self.ledger.announced(event)
        self.punishments.announced(event)
        self.reads.announced(event)

    def button(self, seat: int, button: str, down: bool) -> None:
        self.reads.button(seat, button, down)
        self.secrets.button(seat, button, down)

    def restarted(self, journal: Sequence[Told], before: Any, after: Any) -> None:
        """`before` and `after` are how the game stood as it was last stored, and as it has been resumed."""
        if journal != self.ledger.entries:
            raise Broken("lost", "the journal is not what was stored")
        if before is not None and before != after:
            raise Broken("lost", f"the game stood at {before}, and is resumed at {after}")
        self.ledger.restarted()
        self.punishments.restarted()
        self.secrets.restarted()
