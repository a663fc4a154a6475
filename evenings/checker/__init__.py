"""Knows the true cards, and watches what the table stores, says and shows.

It is handed plain JSON and text, and imports nothing of the product, so it cannot share a mistake with it.
"""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from evenings.checker.hands import Hands
from evenings.checker.ledger import Broken, Ledger, Told
from evenings.checker.moves import Moves
from evenings.checker.naming import Naming
from evenings.checker.punishments import Punishments
from evenings.checker.reads import Reads
from evenings.checker.resting import Resting
from evenings.checker.secrets import Secrets
from evenings.checker.true_cards import TrueCards
from evenings.checker.verdicts import Verdicts

__all__ = ["Broken", "Checker"]


class Checker:
    def __init__(self, ledger: Ledger, real: TrueCards, clock: Callable[[], float], seed: int) -> None:
        self.ledger, self.real, self.reads = (
            ledger,
            real,
            Reads({card.uid for card in real.box}, clock),
        )
        self.resting, self.punishments = Resting(clock), Punishments()
        self.moves = Moves(ledger, random.Random(seed))
        self.hands, self.naming = Hands(ledger), Naming(ledger, clock)
        self.verdicts = Verdicts(ledger, real, self.reads, self.resting, self.naming, clock)
        self.secrets = Secrets(real, random.Random(seed))  # of its own, so that twins change no evening

    def stored(self, entry: Told) -> None:
        self.ledger.stored(entry)
        self.hands.stored(entry, self.moves.course)
        self.naming.stored(entry)
        self.real.follow(entry)
        self.verdicts.stored(entry)
        self.moves.stored(entry)
        self.punishments.stored(entry)
        self.resting.begin_again(perhaps_too=True)

    def pads_for(self, pads: Mapping[int, int | None]) -> None:
        if any(self.reads.sent_to.get(seat, (None,))[0] != pad for seat, pad in pads.items()):
            self.resting.begin_again(perhaps_too=False)
        self.reads.pads_for(pads)

    def read(self, pad: int, uid: str, began: float, whole: bool, seats: Sequence[int]) -> None:
        """On the wire. `seats` are those that are told to use this pad."""
        self.reads.note(pad, uid, began, whole, seats)
        if not self._is_asking_to_show:
            self.resting.perhaps[pad].add(uid)
        elif uid not in self.resting.surely[pad]:
            self.resting.asked_for.add(uid)

    def reported(self, pad: int, uids: Sequence[str], began: float) -> None:
        """By a driver."""
        self.reads.reported(pad, uids, began)
        if self.ledger.plays_are_spoken:
            self.resting.reported(pad, uids, began, self._is_asking_to_show)

    @property
    def _is_asking_to_show(self) -> bool:
        return any(step == "show" for step, _ in self.reads.prompts.values())

    def announced(self, event: Told) -> None:
        self.ledger.announced(event)
        self.moves.announced(event)
        self.punishments.announced(event)
        self.reads.announced(event)
        self.naming.announced(event)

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
        self.reads.prompts.clear()
        self.resting.begin_again(perhaps_too=True)
        self.punishments.restarted()
        self.secrets.restarted()
