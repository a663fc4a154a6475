"""What the three games share: rounds, their openers, mishaps and the last one left."""

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from evenings.checker.ledger import Told

HAND = 5  # cards, or dice


class Course(ABC):
    #: Every kind of move that the players should make in a run.
    KINDS: ClassVar[tuple[str, ...]] = (
        "misdeal",
        "the opener leaves",
        "another seat leaves",
        "take-back",
        "forced challenge",
    )
    CLOCKWISE: ClassVar[bool] = False

    def __init__(self, header: Told) -> None:
        self.rules, self.seats, self.living = header["rules"], header["seats"], sorted(header["seats"])
        self.phase = "start"
        self.round = self.opener = self.turn = 0
        self.owing: list[int] = []  # the seats that have yet to be punished, in their order
        self.winner: int | None = None
        self.kinds: list[str] = []  # of the latest move

    def is_legal(self, move: Told) -> bool:
        if self.winner or (self.phase == "start") != (move["do"] == "start"):
            return False
        if "seat" in move and move["seat"] not in self.living:
            return False
        return move["do"] in ("start", "leave") or self._is_legal(move)

    def after(self, move: Told) -> list[Told]:
        """The events that a legal move must lead to, in their order."""
        self.kinds = []
        if move["do"] == "misdeal":
            self.kinds.append("misdeal after a verdict" if self.owing else "misdeal")
            events = [{"event": "misdealt"}, *self._end_the_round(self.opener)]
        elif move["do"] == "leave":
            self.living.remove(move["seat"])
            events = [{"event": "left", "seat": move["seat"]}, *self._go_on_without(move["seat"])]
        else:
            events = self._follow(move)
        if len(self.living) == 1:
            self.phase, self.owing, self.winner = "over", [], self.living[0]
        return [*events, {"event": "won", "seat": self.winner}] if self.winner else events

    def trials(self, rng: random.Random) -> Iterator[Told]:
        """Moves that are legal now or nearly so, for the engine to allow or refuse."""
        seat = rng.choice((self.turn or self.seats[0], rng.choice(self.seats)))
        yield from ({"do": "misdeal"}, {"do": "leave", "seat": seat})
        yield from self._trials(seat, rng)

    def could_deal(self, hands: Mapping[int, Counter[str]]) -> bool:
        return False

    def pack(self, seat: int) -> Counter[str]:
        """The cards from which that seat is dealt."""
        return Counter()

    @abstractmethod
    def facts(self, viewer: int | None) -> Told:
        """What that seat, or an onlooker, must be told, beside who is in and who has won."""

    @abstractmethod
    def askable(self) -> Mapping[str, Sequence[int]]:
        """By step, the seats that the table may ask."""

    @abstractmethod
    def _is_legal(self, move: Told) -> bool: ...

    @abstractmethod
    def _follow(self, move: Told) -> list[Told]: ...

    @abstractmethod
    def _trials(self, seat: int, rng: random.Random) -> Iterator[Told]: ...

    def _end_the_round(self, opener: int) -> list[Told]:
        self.phase, self.owing = "between rounds", []
        self.opener = self.turn = opener if opener in self.living else self.following(opener)[0]
        return []

    def _go_on_without(self, seat: int) -> list[Told]:
        if len(self.living) == 1:
            return []
        self.kinds.append("the opener leaves" if seat == self.opener else "another seat leaves")
        return self._end_the_round(self.opener)

    def _begin_a_round(self, phase: str) -> Told:
        self.phase, self.round = phase, self.round + 1
        return {"event": "round", "number": self.round, "opener": self.opener}

    def following(self, seat: int) -> list[int]:
        """The other living seats, in the order of their turns."""
        step, places = 1 if self.CLOCKWISE else -1, max(self.seats)
        others = ((seat - 1 + step * away) % places + 1 for away in range(1, places))
        return [each for each in others if each in self.living]

    def _note(self, kinds: Mapping[str, object]) -> None:
        self.kinds += [kind for kind, it_is in kinds.items() if it_is]
